//! A link that is typed in the menu, or given on the command line.

use bevy::prelude::*;

use super::{bad_link, read_link};
use crate::arcade::{refusal::Refusal, session::Mode};

/// Whether a line has a link in it. It may have other words too, as a shared result does.
pub(crate) fn has_link(line: &str) -> bool {
    line.split_whitespace().any(|word| parts_of(word).is_some())
}

/// Opens the first link in this line, as the web page would. Nothing is fetched from its address.
pub(crate) fn open_link_in(world: &mut World, line: &str) -> Result<Mode, Refusal> {
    let opened = match line.split_whitespace().find_map(parts_of) {
        Some(parts) => read_link(world, parts).and_then(|launch| launch.open(world)),
        None => Err(bad_link("it has nothing after a ? or a #.")),
    };
    opened.map_err(|refusal| refusal.at("This link cannot be opened"))
}

/// The query (from `?`) and the fragment (from `#`), if this word is a link. Either may be empty.
fn parts_of(word: &str) -> Option<[&str; 2]> {
    // Mail programs put a link in brackets.
    let word = word.trim_matches(['<', '>', '"']);
    let (address, parameters) = word.split_at(word.find(['?', '#'])?);
    // These tests keep ordinary words, such as `what?` or `#3`, from being taken for links.
    let could_be_address = address.is_empty() || address.contains(['/', '.']);
    let starts_with_a_name =
        parameters.trim_start_matches(['?', '#']).starts_with(char::is_alphabetic);
    if !could_be_address || !starts_with_a_name {
        return None;
    }
    let fragment_start = parameters.find('#').unwrap_or(parameters.len());
    let (query, fragment) = parameters.split_at(fragment_start);
    Some([query, fragment])
}
