//! Prize hunt: five turns to find prizes in a 6x6 room.

mod view;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::prelude::*;

const PRIZES: GameId = GameId::new("prizes");
const SIDE: usize = 6;
const ROOM: Size = Size::new(SIDE, SIDE);
const TURNS: usize = 5;

const CLASSIC_ROOM: [[bool; SIDE]; SIDE] = [
    [true, false, false, false, false, true],
    [false, true, false, false, false, true],
    [false, false, true, false, false, false],
    [false, true, false, false, false, true],
    [false, false, false, true, false, false],
    [true, false, false, true, false, false],
];

/// Whether a prize is still hidden in this cell. It is not saved, so that a save gives nothing
/// away at a glance: the seed hides the prizes again, and the searches take theirs.
#[derive(Component, Clone, Copy)]
struct Prize(bool);

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Search {
    cell: Cell,
    found: bool,
    /// The unfound prizes around it at the time, if clues are on.
    clue: Option<usize>,
}

#[derive(Resource, Clone, Default, PartialEq, Serialize, Deserialize)]
struct Hunt {
    searches: Vec<Search>,
    /// A stack of the turns' lines, the latest on top.
    history: Vec<String>,
}

impl Hunt {
    fn found(&self) -> usize {
        self.searches.iter().filter(|search| search.found).count()
    }

    fn rating(&self) -> &'static str {
        ["try again", "ok", "sad", "good", "super", "excellent"][self.found()]
    }

    fn push(&mut self, search: Search) {
        self.searches.push(search);
        self.history.push(view::result_line(self.searches.len(), search, self.found()));
    }

    fn status(&self) -> Status {
        if self.searches.len() == TURNS { Status::Over } else { Status::Playing }
    }
}

pub(crate) struct PrizesPlugin;

impl Plugin for PrizesPlugin {
    fn build(&self, app: &mut App) {
        let about = "five turns to find prizes in a 6x6 room";
        let variants = [
            MenuEntry::new("Classic", "the prizes are always in the same places"),
            MenuEntry::new("Random", "the ten prizes are hidden anew").with("random", "true"),
            MenuEntry::new("Clues", "random, and each search counts the prizes around it")
                .with("random", "true")
                .with("clues", "true"),
        ];
        let game = Game::new(PRIZES, "Prize hunt", about)
            .option(GameOption::switch("random", "Hide the ten prizes anew"))
            .option(GameOption::switch(
                "clues",
                "Tell how many prizes lie around each searched cell",
            ))
            .fixed_seed(|setup| (!setup.has("random")).then_some(0))
            .menu_entry(MenuEntry::new("Prize hunt", about).choices(variants))
            .on_start(hide_prizes)
            .on_command(take_turn)
            .controls(Controls::Press("search", |cell| format!("{} {}", cell.row(), cell.column())))
            .view(
                (view::show_room, view::ask_for_a_cell, view::show_rating, view::show_history)
                    .chain(),
            )
            .report(view::report)
            .summary(view::summary);
        app.add_game(self, game)
            .save_resource::<Hunt>(self, PRIZES, "hunt")
            .on_load(PRIZES, take_found_prizes)
            .add_help(PRIZES, include_str!("../../../assets/help/prizes.txt"));
    }
}

fn hide_prizes(
    setup: Res<Setup>,
    mut rng: ResMut<GameRng>,
    mut commands: Commands,
) -> Result<(), Refusal> {
    let mut room = CLASSIC_ROOM;
    if setup.has("random") {
        rng.shuffle(room.as_flattened_mut());
    }
    commands
        .spawn_batch(ROOM.cells().map(move |cell| (cell, Prize(room[cell.row()][cell.column()]))));
    Ok(())
}

fn take_turn(
    In(line): In<String>,
    (setup, medium): (Res<Setup>, Res<Medium>),
    mut room: Query<(&Cell, &mut Prize)>,
    mut hunt: ResMut<Hunt>,
    mut status: ResMut<Status>,
) -> Result<Reply, Refusal> {
    if line == "hint" {
        return Err(Refusal::new(
            "no_hint",
            "Prize hunt has no hint, which would give the prizes away.",
        ));
    }
    let numbers = read_numbers(&line)?;
    status.require_playing()?;
    let [row, column] = numbers[..] else { return Ok(Reply::asks("Column (0 to 5):")) };
    let search = search(Cell::new(row, column), setup.has("clues"), &mut room);
    hunt.push(search);
    *status = hunt.status();
    Ok(Reply::moved(format!("{row} {column}")).saying(view::show_result(&hunt, search, *medium)))
}

/// Reads `2 3`, `2,3`, `[2],[3]`, or a row alone.
fn read_numbers(line: &str) -> Result<Vec<usize>, Refusal> {
    let words: Vec<&str> =
        line.split([' ', ',', '[', ']']).filter(|word| !word.is_empty()).collect();
    let is_number = |word: &&str| word.strip_prefix('-').unwrap_or(word).parse::<u128>().is_ok();
    if !(1..=2).contains(&words.len()) || !words.iter().all(is_number) {
        return Err(Refusal::unknown_command(line, "2 3"));
    }
    let outside =
        || Refusal::new("off_board", "That is outside the room. Rows and columns run from 0 to 5.");
    words
        .iter()
        .map(|word| word.parse().ok().filter(|number| *number < SIDE).ok_or_else(outside))
        .collect()
}

fn search(cell: Cell, with_clue: bool, room: &mut Query<(&Cell, &mut Prize)>) -> Search {
    let (mut found, mut around) = (false, 0);
    for (other, mut prize) in room {
        match other.row().abs_diff(cell.row()).max(other.column().abs_diff(cell.column())) {
            0 => found = std::mem::take(&mut prize.0),
            1 => around += usize::from(prize.0),
            _ => {}
        }
    }
    Search { cell, found, clue: with_clue.then_some(around) }
}

/// Repeats a loaded game's searches in the freshly dealt room, and checks that they agree.
fn take_found_prizes(
    setup: Res<Setup>,
    hunt: Res<Hunt>,
    status: Res<Status>,
    mut room: Query<(&Cell, &mut Prize)>,
) -> Result<(), Refusal> {
    let mut again = Hunt::default();
    for stored in hunt.searches.iter().take(TURNS) {
        again.push(search(ROOM.check(stored.cell)?, setup.has("clues"), &mut room));
    }
    if again == *hunt && again.status() == *status {
        Ok(())
    } else {
        Err(Refusal::bad_save("the turns do not fit the room."))
    }
}
