//! The embedded font has every character that the program can show, at one width.
#![cfg(feature = "window")]

use std::{collections::BTreeSet, fs, path::Path};

use crate::support::in_repository;

fn characters_under(path: &Path, found: &mut BTreeSet<char>) {
    match fs::read_dir(path) {
        Ok(entries) => entries.for_each(|entry| characters_under(&entry.unwrap().path(), found)),
        Err(_) => {
            found.extend(fs::read_to_string(path).unwrap().chars().filter(|c| !c.is_control()))
        }
    }
}

/// Reading the sources covers every theme, and any symbol that is added later.
#[test]
fn every_character_in_the_sources_has_a_glyph_of_one_width() {
    let mut used: BTreeSet<char> = (' '..='~').collect();
    ["src", "assets", "examples"]
        .iter()
        .for_each(|folder| characters_under(&in_repository(folder), &mut used));
    assert!(used.is_superset(&"♥▼■●◆".chars().collect()));
    let faces = [dejavu::sans_mono::regular(), dejavu::sans_mono::bold()];
    let faces = faces.map(|face| ttf_parser::Face::parse(face, 0).unwrap());
    for (face, &character) in faces.iter().flat_map(|face| used.iter().map(move |c| (face, c))) {
        let advance = face.glyph_index(character).and_then(|glyph| face.glyph_hor_advance(glyph));
        assert_eq!((advance, face.units_per_em()), (Some(1233), 2048), "{character}");
    }
}
