//! Supply: every so many moves, a piece comes in with the refill.

use bevy::prelude::*;
use glyphcade::{
    InGame,
    candy::{LevelKey, LevelWarnings},
    counted,
    prelude::*,
};

const HELP: &str = "# Supply

In this level, a piece other than a plain candy drops in every few moves.

    G B Y  ->  G % Y";

/// What the editor offers for an entry's keys.
const COLUMNS: &[(&str, &[&str])] = &[
    ("piece", &["?-", "?|", "?+", "@", "%", "?9", "?7", "?5", "?3"]),
    ("every", &["3"]),
    ("most", &["2"]),
];

struct Entry {
    kind: &'static Kind,
    /// With none, it keeps that of the candy whose place it takes.
    colour: Option<Colour>,
    /// It comes in each move whose number is a multiple of this.
    every: u64,
    /// None comes while the board has so many of its group.
    most: u64,
}

/// The level's entries. It is an entity, so that it goes with the level that it came from.
#[derive(Component)]
struct Supply(Vec<Entry>);

pub struct SupplyPlugin;

impl Plugin for SupplyPlugin {
    fn build(&self, app: &mut App) {
        let supply = app.add_mechanic(self, HELP);
        let key = LevelKey::new("supply").entries(COLUMNS).supplying(tokens_in).not_in_puzzles();
        app.add_level_key(self, key, read_supply)
            .add_systems(Step::Start, warn_if_too_slow.ambiguous_with_all().in_set(supply))
            .add_systems(Step::Refill, bring_pieces.after(Core).in_set(supply));
    }
}

/// The `piece` token of each entry, with `R` in place of the `?` that means any colour. Faulty
/// entries are skipped here, and refused later by `read_supply`.
fn tokens_in(list: &LevelValue) -> Vec<String> {
    let values = list.items().iter().flat_map(|table| table.entries().unwrap_or_default());
    let pieces = values.filter(|value| value.key().eq_ignore_ascii_case("piece"));
    pieces.flat_map(LevelValue::text).map(|token| token.trim().replace('?', "R")).collect()
}

/// Reads the level's `[[supply]]` tables into `Supply`.
fn read_supply(
    In(list): In<LevelValue>,
    level: Res<Level>,
    goals: Res<Goals>,
    mut commands: Commands,
) -> Result<(), Refusal> {
    if list.items().is_empty() {
        return Err(list.refuse(
            "start each entry with the line [[supply]], and give it `piece`, `every` and `most`.",
        ));
    }
    let entries = list.items().iter().map(|table| read_entry(table, &level, &goals));
    commands.spawn((Supply(entries.collect::<Result<_, _>>()?), InGame));
    Ok(())
}

/// Reads one `[[supply]]` table: which `piece` comes, `every` how many moves, and the `most` that
/// the board may hold.
fn read_entry(table: &LevelValue, level: &Level, goals: &Goals) -> Result<Entry, Refusal> {
    let values = table.entries()?;
    let is_known = |key: &str| matches!(key.to_lowercase().as_str(), "piece" | "every" | "most");
    if let Some(stray) = values.iter().find(|value| !is_known(value.key())) {
        return Err(stray.refuse("a supply has only `piece`, `every` and `most`. Other keys belong above the line [[supply]]."));
    }
    let get = |key: &str| {
        let value = values.iter().find(|value| value.key().eq_ignore_ascii_case(key));
        value.ok_or_else(|| table.refuse(format!("this supply needs `{key}`.")))
    };
    let token = get("piece")?;
    let text = token.text()?.trim();
    // `?` means any colour. One of the level's colours stands in for it, to look the kind up.
    let piece = level.piece(&text.replace('?', level.colours()[0].letter()));
    let is_burnt_fuse =
        |piece: &Piece| piece.kind().group() == Some("fuses") && text.ends_with('0');
    let Some(piece) = piece.filter(|piece| can_be_supplied(*piece, level) && !is_burnt_fuse(piece))
    else {
        return Err(
            token.refuse("that cannot be supplied. Use % (cherry), @ (bomb), ?- or ?| (striped), ?+ (wrapped), or ?1 to ?9 (fuse).")
        );
    };
    let group = piece.kind().group().unwrap_or_default();
    // A piece that is not a candy, such as a cherry, is there to be collected, so it needs a goal.
    if !piece.is_candy() && goals.get(group).is_none() {
        return Err(
            token.refuse(format!("to supply {group}, say how many to collect: {group} = 3."))
        );
    }
    let colour = if text.starts_with('?') { None } else { piece.colour() };
    Ok(Entry {
        kind: piece.kind(),
        colour,
        every: get("every")?.number(1..=10_000)?,
        // The largest board has 26 x 26 = 676 cells.
        most: get("most")?.number(1..=676)?,
    })
}

/// A supplied piece must fall, have no colour that the level lacks, and be in a group, since that
/// is what `most` counts.
fn can_be_supplied(piece: Piece, level: &Level) -> bool {
    let has_colour_in_play = piece.colour().is_none_or(|colour| level.colours().contains(&colour));
    piece.falls() && piece.kind().group().is_some() && has_colour_in_play
}

/// Tells the editor of an entry that never comes, and of a goal that the supply cannot meet in time.
fn warn_if_too_slow(
    supply: Single<&Supply>,
    level: Res<Level>,
    goals: Res<Goals>,
    pieces: Query<&Piece>,
    warnings: Option<ResMut<LevelWarnings>>,
) {
    let Some(mut warnings) = warnings else { return };
    let moves = u64::from(level.moves());
    let in_time = counted(moves, "move");
    for entry in supply.0.iter().filter(|entry| entry.every > moves) {
        warnings
            .add(format!("A supply of every {} moves never comes in {in_time}.", entry.every), []);
    }
    for goal in goals.iter() {
        let is_of_goal = |kind: &Kind| kind.group() == Some(goal.name());
        // Specials are also made in play, so their supply sets no limit.
        let entries = supply
            .0
            .iter()
            .filter(|entry| is_of_goal(entry.kind) && !Piece::colourless(entry.kind).is_special());
        let Some(supplied) = entries.map(|entry| moves / entry.every).reduce(u64::saturating_add)
        else {
            continue;
        };
        let most = supplied + pieces.iter().filter(|piece| is_of_goal(piece.kind())).count() as u64;
        if most < goal.total() {
            let (wanted, name) = (goal.total(), goal.name());
            warnings.add(
                format!("The goal is {wanted} {name}, but at most {most} come in {in_time}."),
                [],
            );
        }
    }
}

/// In a move's first refill, brings in each supplied piece that is due. It takes the place of the
/// topmost new candy of a random column.
fn bring_pieces(
    wave: Res<Wave>,
    moves: Res<Moves>,
    goals: Res<Goals>,
    supply: Single<&Supply>,
    mut board: BoardMut,
    mut rng: ResMut<GameRng>,
) {
    if !wave.is_first_refill() {
        return;
    }
    // The topmost new candy of each column, from left to right.
    let mut tops: Vec<Cell> = wave.refilled().iter().collect();
    tops.sort_by_key(|cell| cell.column());
    tops.dedup_by_key(|cell| cell.column());
    let move_number = u64::from(moves.made());
    for entry in supply.0.iter().filter(|entry| move_number.is_multiple_of(entry.every)) {
        let group = entry.kind.group();
        let on_board = board.find(|piece| piece.kind().group() == group).len() as u64;
        // A piece to be collected, such as a cherry, comes only while the goal needs more of it.
        let goal = group.and_then(|group| goals.get(group));
        let is_collected = !Piece::colourless(entry.kind).is_candy();
        let has_enough = is_collected && goal.is_some_and(|goal| goal.left() <= on_board);
        if on_board >= entry.most || has_enough {
            continue;
        }
        let Some(cell) = rng.pick(&tops) else { return };
        tops.retain(|top| *top != cell);
        // An entry with no colour of its own takes that of the candy which it replaces.
        if let Some(colour) = entry.colour.or_else(|| board.piece(cell)?.colour()) {
            board.put(cell, Piece::new(entry.kind, colour));
        }
    }
}
