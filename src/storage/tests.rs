//! A disk that fails or fills up, and two copies on one disk, lose nothing.

use std::{
    io,
    ops::Range,
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use super::disk::{Disk, Folders};
use crate::{
    SavedFilesPlugin, Testbed,
    arcade::{
        player::{
            LevelFiles, ListedSave, Save, Score, Setting, Shelf, Storage, Store, Write, ranked,
        },
        refusal::Refusal,
        session::{Mode, Play},
    },
};

/// A disk on which some writes fail: before they do anything, or once they have done it all.
struct Flaky {
    disk: Disk,
    /// How many writes have been tried.
    writes: Arc<AtomicUsize>,
    /// Which writes fail, counted from 0.
    failing: Range<usize>,
    /// Whether a failing write reaches the disk before it reports its error.
    fails_late: bool,
}

impl Store for Flaky {
    fn write(&mut self, write: &Write) -> io::Result<()> {
        let number = self.writes.fetch_add(1, Relaxed);
        let fails = self.failing.contains(&number);
        if !fails || self.fails_late {
            self.disk.write(write)?;
        }
        if fails { Err(io::ErrorKind::StorageFull.into()) } else { Ok(()) }
    }

    fn read_text(&self, path: &Path, limit: u64) -> Result<String, Refusal> {
        self.disk.read_text(path, limit)
    }

    fn list(&self, folder: &Path) -> Result<Option<Vec<PathBuf>>, Refusal> {
        self.disk.list(folder)
    }

    fn data_folder(&self) -> Option<&Path> {
        self.disk.data_folder()
    }

    fn settings_folder(&self) -> Option<&Path> {
        self.disk.settings_folder()
    }

    fn write_file(&self, path: &Path, text: &str) -> io::Result<()> {
        self.disk.write_file(path, text)
    }

    fn read_lines(&self, file: &str) -> Result<String, Refusal> {
        self.disk.read_lines(file)
    }

    fn level_files(&self) -> &dyn LevelFiles {
        self.disk.level_files()
    }

    fn shelf(&self, shelf: Shelf) -> Result<Vec<Result<ListedSave, Refusal>>, Refusal> {
        self.disk.shelf(shelf)
    }

    fn read_scores(&self, will_tell: bool) -> (Vec<Score>, Option<Refusal>) {
        self.disk.read_scores(will_tell)
    }

    fn read_note(&self, name: &str) -> Option<String> {
        self.disk.read_note(name)
    }

    fn keeps_games(&self) -> bool {
        true
    }

    fn is_recording(&self) -> bool {
        true
    }

    fn adopt(&mut self, id: &str, path: PathBuf, text: &str) {
        self.disk.adopt(id, path, text);
    }

    fn file_of(&self, id: &str) -> Option<&Path> {
        self.disk.file_of(id)
    }

    fn delete(&mut self, path: &Path) -> io::Result<()> {
        self.disk.delete(path)
    }
}

/// Wins a game, undoes the win and wins again. Then it plays a second game, leaves and continues a
/// third, and changes the theme. Returns what is on the disk afterwards, and the number of writes.
fn play(failing: Range<usize>, fails_late: bool) -> (Vec<String>, usize) {
    let (folder, writes) = (tempfile::tempdir().unwrap(), Arc::new(AtomicUsize::new(0)));
    let (path, record) = (folder.path(), folder.path().join("record.json"));
    let disk = || Disk::new(Some(Folders::new(path, path)), true);
    let mut flaky =
        Flaky { disk: disk(), writes: writes.clone(), failing: failing.clone(), fails_late };
    flaky.disk.record_to(&record).unwrap();

    let mut game = Testbed::new(|_| {}).unwrap();
    game.world().insert_resource(Storage::new(flaky));
    game.start("candy --seed 1 --target 900 --moves 9").unwrap();
    // A number stands for that entry of the legal swaps, where there is one. Any other step is
    // typed.
    for step in "0 0 0 0 0 undo 0 new 0 0 0 0 0 0 new 0 menu 1 1 undo".split(' ') {
        let swap = step
            .parse()
            .ok()
            .and_then(|at: usize| game.json()["legal"][at].as_str().map(str::to_owned));
        // A step may be refused, as when the game has ended early. Only the disk is compared.
        let _ = game.send(swap.as_deref().unwrap_or(step));
    }
    // Taking the next theme writes the settings.
    Setting::Theme.step(game.world(), 1);
    // The counter jumps past the failing writes, so the disk works again as the player leaves.
    let count = writes.fetch_max(failing.end, Relaxed);
    drop(game);

    let moves = |path: &Path| {
        format!("{:?}", Save::parse(&std::fs::read_to_string(path).unwrap()).unwrap().commands)
    };
    let mut found =
        vec![moves(&record), std::fs::read_to_string(path.join("settings.toml")).unwrap()];
    for shelf in [Shelf::Unfinished, Shelf::Finished] {
        let saves = disk().shelf(shelf).unwrap().into_iter();
        found.extend(saves.map(|save| format!("{shelf:?} {}", moves(&save.unwrap().path))));
    }
    let (scores, fault) = disk().read_scores(true);
    assert_eq!(fault, None);
    found.extend(ranked(&scores).concat().iter().map(|score| format!("scored {}", score.score)));
    found.sort();
    (found, count)
}

#[test]
fn a_failure_at_any_write_loses_nothing() {
    // A run in which no write fails shows what the disk should hold: a line for each file or score.
    let (expected, writes) = play(0..0, false);
    // That run must leave enough to lose: two or more scores, a replay for each, and one save.
    let count = |start| expected.iter().filter(|line| line.starts_with(start)).count();
    assert!(
        count("scored") >= 2 && count("scored") == count("Finished") && count("Unfinished") == 1,
        "{expected:#?}"
    );
    for first in 0..writes {
        // `length` writes in a row fail. With 10,000, the disk stays full until the player leaves.
        for (length, fails_late) in [(1, false), (1, true), (5, false), (10_000, false)] {
            assert_eq!(
                play(first..first + length, fails_late).0,
                expected,
                "{length} from write {first}"
            );
        }
    }
}

/// Writes one replay and one save of Prize hunt, and then makes every write fail as on a full disk.
/// After that it finishes the saved game, begins another and goes to the menu. Storing 0 in the
/// returned counter of writes makes the disk work again.
fn with_a_full_disk(folder: &Path) -> (Testbed, Arc<AtomicUsize>) {
    // The writes with these numbers fail. Play alone does not bring the counter this far.
    const FULL: Range<usize> = 1000..2000;
    let (disk, writes) = (Disk::new(Some(Folders::new(folder, folder)), true), Arc::default());
    let flaky = Flaky { disk, writes: Arc::clone(&writes), failing: FULL, fails_late: false };
    let mut game = Testbed::new(|_| {}).unwrap();
    game.world().insert_resource(Storage::new(flaky));
    game.start("prizes").unwrap();
    // A pair of numbers searches that cell, and five searches end a game.
    for line in ["0 0", "0 1", "0 2", "0 3", "0 4", "new", "1 1"] {
        game.send(line).unwrap();
    }
    // The counter jumps to the failing writes, so the disk is full from here on.
    writes.store(FULL.start, Relaxed);
    for line in ["1 2", "1 3", "1 4", "1 5", "new", "2 2", "menu"] {
        game.send(line).unwrap();
    }
    (game, writes)
}

#[test]
fn games_can_be_deleted_from_a_full_disk_whether_or_not_they_were_written() {
    let folder = tempfile::tempdir().unwrap();
    let count = |shelf| std::fs::read_dir(folder.path().join(shelf)).unwrap().count();
    let (mut game, writes) = with_a_full_disk(folder.path());
    assert!(game.json()["unsaved"].as_str().unwrap().contains("delete games under Replays"));
    game.send("replays").unwrap();
    assert_eq!(game.send("delete all yes").unwrap(), "Deleted 2 games.");
    assert_eq!(count("replays"), 0);
    game.send("continue").unwrap();
    assert_eq!(game.send("delete 1 yes").unwrap(), "Deleted 1 game.");

    writes.store(0, Relaxed);
    game.send("menu").unwrap();
    assert!(game.json()["unsaved"].is_null());
    assert_eq!([count("replays"), count("saves")], [0, 0]);
    assert_eq!(Storage::scores(game.world()).len(), 2, "scores stay");
}

#[test]
fn a_reload_finds_each_tabs_own_branch() {
    let folder = tempfile::tempdir().unwrap();
    let new_tab = || {
        let files = SavedFilesPlugin::in_folder(folder.path());
        Testbed::new(move |app| {
            app.add_plugins(files.clone());
        })
        .unwrap()
    };
    let mut tabs = [new_tab(), new_tab()];
    tabs[0].start("prizes").unwrap();
    tabs[0].send("0 0").unwrap();
    tabs[1].start("--continue").unwrap();
    tabs[1].send("1 1").unwrap();
    tabs[0].send("2 2").unwrap();
    for (tab, last_move) in tabs.iter_mut().zip(["2 2", "1 1"]) {
        let world = tab.world();
        let Mode::Playing(play) = world.resource::<Mode>() else { panic!("no game is open") };
        let file =
            Play::save_at(new_tab().world(), &play.place(world.resource::<Storage>())).unwrap();
        let save = Save::parse(&std::fs::read_to_string(file).unwrap()).unwrap();
        assert_eq!(save.commands, ["0 0", last_move]);
    }
}
