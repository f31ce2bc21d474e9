//! The level's keys as a panel of fields, with the commands that change each.

use bevy::prelude::*;

use super::{
    area::Mirror,
    counts::Counts,
    draft::Draft,
    entries::Entries,
    level_file::{LevelFile, TEXT_KEYS},
    losses::ShowsLosses,
    palette::Palette,
    rater::Rater,
    rating::Rating,
    review::Review,
};
use crate::{
    arcade::{
        grid::Size,
        number::parse_number,
        screen::{Field, Line, LineKind, Role, Screen, Span},
        text::{printable, shortened},
    },
    games::candy::{
        board::Colour,
        level::{Catalogue, SIDE_RANGE},
        view::capitalised,
    },
};

/// How far Left and Right move the aim, in percentage points.
const AIM_STEP: u64 = 5;
/// How far Left and Right move the target score.
const TARGET_STEP: u64 = 500;
/// A field shortens a value that is longer than this.
const LONGEST_VALUE: usize = 40;

/// Adds a field to the panel for each key of the level that is not painted on the board.
pub(super) fn draw_keys(
    draft: Res<Draft>,
    review: Res<Review>,
    palette: Res<Palette>,
    catalogue: Res<Catalogue>,
    rater: Res<Rater>,
    mut screen: ResMut<Screen>,
) {
    let file = draft.file();
    let score_goal = review.goals.iter().find(|goal| goal.name() == "score");
    let target = score_goal.map_or(0, |goal| goal.total());
    screen.status.extend([
        Line::default().with_kind(LineKind::Aside),
        key_field(file, "name", ""),
        key_field(file, "author", ""),
        key_field(file, "tip", ""),
        size_field(file.size()),
        key_field(file, "moves", &review.moves.to_string()),
        key_field(file, "target", &target.to_string()),
    ]);
    for counts in &palette.counts {
        screen.status.extend(count_fields(file, counts));
    }
    screen.status.extend([
        key_field(file, "stars", ""),
        suggested_stars_field(&rater.rating(&review)),
        key_field(file, "colours", ""),
        key_field(file, "seed", "0"),
    ]);
    for entries in &palette.entries {
        screen.status.extend(entry_fields(file, entries, &catalogue));
    }
    for field in &palette.fields {
        screen.status.push(key_field(file, field.key, field.when_unset));
    }
    screen.status.extend([key_field(file, "drops", ""), key_field(file, "plugins", "")]);
    let is_puzzle = if file.is_puzzle() { "yes" } else { "no" };
    screen.status.push(field("Puzzle", is_puzzle, toggled_by("puzzle")));
}

/// Adds the fields that are not keys of the file, such as the mirror, the aim (the win rate to suggest
/// a move limit for) and saving.
pub(super) fn draw_choices(
    draft: Res<Draft>,
    mirror: Res<Mirror>,
    shows_losses: Res<ShowsLosses>,
    rater: Res<Rater>,
    mut screen: ResMut<Screen>,
) {
    let mirrors =
        [mirror.previous(), mirror.next()].map(|other| format!("mirror {}", other.name()));
    let lower_aim = if rater.aim > AIM_STEP { rater.aim - AIM_STEP } else { rater.aim };
    let higher_aim = (rater.aim + AIM_STEP).min(100);
    let aims = [lower_aim, higher_aim].map(|aim| format!("aim {aim}"));
    screen.status.extend([
        field("Mirror", mirror.name(), Field { steps: Some(mirrors), ..default() }),
        field("Shift", "across", stepped_by(["shift left", "shift right"])),
        field("Shift", "down", stepped_by(["shift up", "shift down"])),
        field("Aim", &format!("{}% won", rater.aim), typed_or_stepped("aim ", aims)),
        field("Problems", "list", toggled_by("problems")),
        field("Losses", if shows_losses.0 { "shown" } else { "hidden" }, toggled_by("losses")),
        field("Watch", "greedy", toggled_by("watch greedy")),
        field("Watch", "casual", toggled_by("watch casual")),
        save_field(&draft),
    ]);
    // In a web page there is no file to give to someone, so a level is shared as a link.
    if cfg!(target_family = "wasm") {
        screen.status.push(field("Share", "as a link", toggled_by("share")));
    }
}

/// A line of the panel, which shows a label and a value, and sends `commands` to change the value.
fn field(label: &str, value: &str, commands: Field) -> Line {
    Line::from(Span::new(format!("{:<8} ", printable(label)), Role::Dim))
        .then(shortened(&printable(value), LONGEST_VALUE))
        .with_kind(LineKind::Field(commands.into()))
}

/// A field on which Enter opens the prompt, with `start` already typed.
fn typed(start: &str) -> Field {
    Field { typed: Some(start.to_owned()), ..default() }
}

/// A typed field whose prompt opens with the present `value` after `start`, to be edited.
fn edited(start: &str, value: &str) -> Field {
    Field { value: printable(value), ..typed(start) }
}

/// A typed field on which Left sends the first of `steps`, and Right the second.
fn typed_or_stepped(start: &str, steps: [String; 2]) -> Field {
    Field { steps: Some(steps), ..typed(start) }
}

/// A field on which Left sends the first command, and Right the second.
fn stepped_by(commands: [&str; 2]) -> Field {
    Field { steps: Some(commands.map(str::to_owned)), ..default() }
}

/// A field on which Left and Right both send this command.
fn toggled_by(command: &str) -> Field {
    stepped_by([command, command])
}

/// A field on which Left and Right change `number` by `step`. The new number is sent after the
/// prefix `set`. Where it would be 0 or less, the command `unset` is sent instead.
fn stepped_number(set: &str, unset: &str, number: u64, step: u64) -> Field {
    let less = if number > step { format!("{set}{}", number - step) } else { unset.to_owned() };
    typed_or_stepped(set, [less, format!("{set}{}", number.saturating_add(step))])
}

/// The field for a key of Candy's or a plugin's. A switch toggles, a number steps, and the rest is
/// typed. If the file lacks the key, changes start from the value `when_unset`.
fn key_field(file: &LevelFile, key: &str, when_unset: &str) -> Line {
    let written = file.in_plain_words(key);
    let value = written.as_deref().unwrap_or(when_unset);
    let (set, unset) = (format!("set {key} "), format!("unset {key}"));
    let commands = if TEXT_KEYS.contains(&key) {
        edited(&set, value)
    } else if value == "true" {
        toggled_by(&unset)
    } else if value == "false" {
        toggled_by(&format!("{set}true"))
    } else if let Ok(number) = parse_number(value, 0..=u64::MAX) {
        stepped_number(&set, &unset, number, if key == "target" { TARGET_STEP } else { 1 })
    } else if key == "colours" {
        Field { steps: Some(colour_steps(&file.colours())), ..edited(&set, value) }
    } else {
        edited(&set, value)
    };
    field(&capitalised(key), written.as_deref().unwrap_or("-"), commands)
}

fn size_field(size: Size) -> Line {
    // Left and Right take away or add one row and one column.
    let side = |length: usize, by| {
        length.saturating_add_signed(by).clamp(*SIDE_RANGE.start(), *SIDE_RANGE.end())
    };
    let steps =
        [-1, 1].map(|by| format!("size {}x{}", side(size.rows(), by), side(size.columns(), by)));
    field("Size", &size.to_string(), typed_or_stepped("size ", steps))
}

/// The commands that go to the choices of colours before and after this one. The choices are all five
/// colours, and then each four of them.
fn colour_steps(colours: &[Colour]) -> [String; 2] {
    let mut left_out = vec![None];
    left_out.extend(Colour::ALL.into_iter().rev().map(Some));
    let missing = Colour::ALL.into_iter().find(|colour| !colours.contains(colour));
    let at = left_out.iter().position(|choice| *choice == missing).unwrap_or_default();
    neighbours(&left_out, at).map(|choice| match choice {
        None => "unset colours".to_owned(),
        Some(missing) => {
            let others = Colour::ALL.into_iter().filter(|colour| *colour != missing);
            format!("set colours {}", others.map(Colour::letter).collect::<Vec<_>>().join(" "))
        }
    })
}

/// The items before and after the one at this index, going round at the ends.
fn neighbours<T: Copy>(items: &[T], at: usize) -> [T; 2] {
    [items[(at + items.len() - 1) % items.len()], items[(at + 1) % items.len()]]
}

/// The field that shows the stars which suit the level's moves, and takes them.
fn suggested_stars_field(rating: &Rating) -> Line {
    let value = match rating.stars_for_own_moves() {
        Some([two, three]) => format!("take {two} {three}"),
        None => "ask".to_owned(),
    };
    field("  advice", &value, toggled_by("stars"))
}

/// For each entry of a list of tables, a field that removes it and one for each of its values. A last
/// field adds an entry.
fn entry_fields(file: &LevelFile, entries: &Entries, catalogue: &Catalogue) -> Vec<Line> {
    let (key, label) = (entries.key, capitalised(entries.key));
    let mut fields = Vec::new();
    for (number, entry) in (1..).zip(entries.all_in(file)) {
        let remove = format!("{key} {number} remove");
        fields.push(field(&format!("{label} {number}"), "(remove)", toggled_by(&remove)));
        for (column, choices) in entries.columns {
            let value = Entries::shown(file, entry, column);
            let set = format!("{key} {number} {column} ");
            let commands = if let Ok(number) = value.parse() {
                stepped_number(&set, &format!("{set}1"), number, 1)
            } else if choices.len() > 1 {
                let at = choices.iter().position(|choice| *choice == value).unwrap_or_default();
                typed_or_stepped(
                    &set,
                    neighbours(choices, at).map(|choice| format!("{set}{choice}")),
                )
            } else {
                edited(&set, &value)
            };
            fields.push(field(&format!("  {column}"), &value, commands));
            fields.extend(explanation(&value, catalogue));
        }
    }
    fields.push(field(&label, "(add one)", toggled_by(&format!("{key} add"))));
    fields
}

/// If the value is a token, a line that names its kind of piece. `?` stands for any colour.
fn explanation(value: &str, catalogue: &Catalogue) -> Option<Line> {
    let piece = catalogue.piece(&value.replace('?', Colour::Red.letter()))?;
    let name = Span::new(format!("    {}", piece.kind().name), Role::Dim);
    Some(Line::from(name).with_kind(LineKind::Aside))
}

/// A field for each entry of a table of counts, and a last field that adds an entry.
fn count_fields(file: &LevelFile, counts: &Counts) -> Vec<Line> {
    let label = capitalised(counts.noun);
    let mut fields = Vec::new();
    for (what, count) in counts.all_in(file) {
        let set = format!("{} {what} ", counts.noun);
        let commands = match count.parse() {
            Ok(number) => stepped_number(&set, &format!("{set}0"), number, 1),
            Err(_) => typed(&set),
        };
        fields.push(field(&label, &format!("{what} {count}"), commands));
    }
    fields.push(field(&label, "(add one)", typed(&format!("{} ", counts.noun))));
    fields
}

/// The "Save as" field. It shows the pack and the file's name, or a placeholder if it has no file.
fn save_field(draft: &Draft) -> Line {
    let placeholder = if draft.pack.is_some() { "-" } else { "(pack/level)" };
    let name =
        draft.origin.file().and_then(|path| path.file_stem()).unwrap_or(placeholder.as_ref());
    let pack = draft.pack.as_ref().map(|pack| format!("{pack}/")).unwrap_or_default();
    field("Save as", &format!("{pack}{}", name.display()), edited("save ", &pack))
}
