//! Two editors, one data folder, and a text editor beside them: whatever they do, nothing is lost.
//!
//! Each edit gives a level a title that no other text has had, by which its text is followed.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use bevy::utils::default;
use glyphcade::prelude::*;
use proptest::prelude::*;

use crate::{own_levels::my_levels, support::*};

#[derive(Debug, Clone)]
enum Deed {
    Edit,
    /// A line for the editor.
    Type(String),
    /// A line for My levels, or for the first thing in it.
    Arrange {
        is_inside: bool,
        line: String,
    },
    ChangeOutside(String),
    Restart(String),
}

fn any_deed() -> impl Strategy<Value = (usize, Deed)> {
    let deed = prop_oneof![
        6 => Just(Deed::Edit),
        4 => "(save|overwrite)( a| b| p/a| p/b)?".prop_map(Deed::Type),
        3 => "new|discard|open (a|b|p/a|moat)".prop_map(Deed::Type),
        3 => (any::<bool>(), "[123]|delete [123] yes|move [12] down|rename [12] (a|b|p/a|p/c|q)")
            .prop_map(|(is_inside, line)| Deed::Arrange { is_inside, line }),
        1 => "a|b|p/a".prop_map(Deed::ChangeOutside),
        2 => "(a|p/a|moat)?".prop_map(Deed::Restart),
    ];
    (0..2usize, deed)
}

fn title_in(text: &str) -> Option<String> {
    let start = text.find("Title ")?;
    Some(text[start..start + 9].to_owned())
}

fn title_in_hand(editor: &mut Testbed) -> Option<String> {
    title_in(editor.json()["text"].as_str()?)
}

fn title_of_file(path: impl AsRef<Path>) -> Option<String> {
    title_in(&fs::read_to_string(path).ok()?)
}

/// The titles of all that opens from a list of My levels, and from the lists within it.
fn listed_titles(visitor: &mut Testbed, way: &[String]) -> BTreeSet<String> {
    let go_there = |visitor: &mut Testbed| {
        let is_there = !my_levels(visitor).is_empty();
        way.iter().for_each(|line| drop(visitor.send(line).unwrap()));
        is_there
    };
    let mut titles = BTreeSet::new();
    if !go_there(visitor) {
        return titles;
    }
    let list = visitor.json();
    for (at, label) in strings(&list["menu"]).iter().enumerate() {
        let number = (at + 1).to_string();
        go_there(visitor);
        if label == "Deleted" {
            continue;
        }
        visitor.send(&number).unwrap();
        let state = visitor.json();
        if state["menu"].is_array() {
            titles.extend(listed_titles(visitor, &[number]));
        } else if let Some(name) = list["names"][at].as_str() {
            let title = title_in(state["level"].as_str().unwrap_or_default());
            visitor.start("edit puddle").unwrap();
            visitor.send(&format!("open {name}")).unwrap();
            let file = visitor.json()["file"].as_str().unwrap().to_owned();
            assert_eq!(title_of_file(file), title, "{name}");
            titles.extend(title);
        } else {
            titles.extend(title_in_hand(visitor));
        }
    }
    titles
}

/// Brings back all that is deleted, as a player would, and then looks through the lists.
fn all_titles(home: &Home) -> BTreeSet<String> {
    let mut visitor = testbed_in(home);
    while my_levels(&mut visitor).last().is_some_and(|label| label == "Deleted") {
        visitor.send("deleted").unwrap();
        visitor.send("1").unwrap();
    }
    listed_titles(&mut visitor, &[])
}

struct Desk {
    home: Home,
    editors: [Testbed; 2],
    /// The titles that someone would miss.
    wanted: BTreeSet<String>,
    /// The titles that have never been in a level's file.
    unsaved: BTreeSet<String>,
    /// For each title, those that its text grew from.
    grew_from: BTreeMap<String, Vec<String>>,
}

impl Desk {
    fn carry_out(&mut self, who: usize, deed: &Deed, new_title: String) {
        let editor = &mut self.editors[who];
        let in_hand = title_in_hand(editor).unwrap_or_default();
        let its_file = editor.json()["file"].as_str().map(str::to_owned);
        let in_its_file = its_file.as_ref().and_then(title_of_file).unwrap_or_default();
        let mut forebears = self.grew_from.get(&in_hand).cloned().unwrap_or_default();
        match deed {
            Deed::Edit => {
                editor.send(&format!("set name {new_title}")).unwrap();
                if self.unsaved.contains(&in_hand) {
                    self.wanted.remove(&in_hand);
                }
                forebears.push(in_hand);
                self.grew_from.insert(new_title.clone(), forebears);
                self.unsaved.insert(new_title.clone());
                self.wanted.insert(new_title);
            }
            Deed::Type(line) => {
                let Ok(reply) = editor.send(line) else { return };
                if line == "discard" && self.unsaved.contains(&in_hand) {
                    self.wanted.remove(&in_hand);
                }
                if reply.starts_with("Saved") {
                    self.unsaved.remove(&in_hand);
                }
                // A save may replace the text that it grew from, and no other.
                let is_same_file = editor.json()["file"].as_str() == its_file.as_deref();
                if line.starts_with("save") && is_same_file && forebears.contains(&in_its_file) {
                    self.wanted.remove(&in_its_file);
                }
            }
            Deed::Arrange { is_inside, line } => {
                let first = my_levels(editor).first().cloned();
                if *is_inside && first.is_some() {
                    let _ = editor.send("1");
                }
                // Deleting from Deleted is for good.
                let is_for_good =
                    editor.screen().contains("bring it back") && line.starts_with('d');
                if editor.json()["names"].is_array() && !is_for_good {
                    let _ = editor.send(line);
                }
                editor.start("edit").unwrap();
            }
            Deed::ChangeOutside(name) => {
                let file = format!("data/levels/{name}.toml");
                if self.home.path(&file).is_file() {
                    self.wanted.remove(&title_of_file(self.home.path(&file)).unwrap_or_default());
                    self.home.write(&file, format!("name = \"{new_title}\"\r\n"));
                    self.wanted.insert(new_title);
                }
            }
            Deed::Restart(level) => {
                *editor = testbed_in(&self.home);
                if editor.start(&format!("edit {level}")).is_err() {
                    editor.start("edit").unwrap();
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn no_text_is_lost_and_all_that_is_saved_opens(deeds in prop::collection::vec(any_deed(), 5..40)) {
        let home = Home::new();
        let mut editors = [testbed_in(&home), testbed_in(&home)];
        editors.iter_mut().for_each(|editor| editor.start("edit").unwrap());
        let mut desk = Desk { home, editors, wanted: default(), unsaved: default(), grew_from: default() };
        for (step, (who, deed)) in deeds.iter().enumerate() {
            desk.carry_out(*who, deed, format!("Title {step:03}"));
            let on_disk = text_under(&desk.home.path("data"));
            for title in &desk.wanted {
                prop_assert!(on_disk.contains(title), "{title} is gone after step {step}");
            }
        }
        let Desk { home, editors, wanted, .. } = desk;
        drop(editors);
        let listed = all_titles(&home);
        prop_assert!(wanted.is_subset(&listed), "{wanted:?} are not all among {listed:?}");
    }
}

fn text_under(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| text_under(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path).unwrap_or_default(),
    }
}
