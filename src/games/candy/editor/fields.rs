//! The level's keys as a panel of fields, with the commands that change each.

use bevy::prelude::*;

use super::{
    draft::Draft,
    level_file::{BELTS, LevelFile, ORDERS},
    painting::Mirror,
    palette::Palette,
    rating::Rater,
    review::Review,
};
use crate::{
    arcade::{
        grid::Size,
        screen::{Field, Line, LineKind, Role, Screen, Span},
        text::{parse_number, printable, shortened},
    },
    games::candy::{
        level::{Catalogue, SIDE_RANGE},
        view::capitalised,
    },
};

fn field(label: &str, value: &str, typed: Option<String>, steps: Option<[String; 2]>) -> Line {
    Line::from(Span::new(format!("{:<8} ", printable(label)), Role::Dim))
        .then(shortened(&printable(value), 40))
        .with_kind(LineKind::Field(Field { typed, steps }.into()))
}

/// The commands that take a number down and up by a step. Below one step, it gets `none`.
fn number_steps(set: &str, none: &str, number: u64, step: u64) -> [String; 2] {
    let less = if number > step { format!("{set}{}", number - step) } else { none.to_owned() };
    [less, format!("{set}{}", number.saturating_add(step))]
}

/// Any key, a plugin's too. A number steps, a switch turns, and anything else is typed.
fn key_field(file: &LevelFile, key: &str, usual: Option<u64>) -> Line {
    let (value, set) = (file.get(key), format!("set {key} "));
    let number = value.as_deref().map_or(usual, |value| parse_number(value, 0..=u64::MAX).ok());
    let (typed, steps) = match (key, value.as_deref(), number) {
        (_, Some("true"), _) => (None, Some([(); 2].map(|()| format!("unset {key}")))),
        (_, Some("false"), _) | ("fish", None, _) => {
            (None, Some([(); 2].map(|()| format!("{set}true"))))
        }
        (.., Some(number)) if !["name", "tip"].contains(&key) => {
            let step = if key == "target" { 500 } else { 1 };
            (Some(set.clone()), Some(number_steps(&set, &format!("unset {key}"), number, step)))
        }
        ("colours", ..) => {
            let other = if file.colours().len() == 5 {
                format!("{set}R Y G B")
            } else {
                "unset colours".to_owned()
            };
            (Some(set), Some([other.clone(), other]))
        }
        (_, value, _) => (Some(set + &printable(value.unwrap_or_default())), None),
    };
    field(&capitalised(key), value.as_deref().unwrap_or("-"), typed, steps)
}

fn size_field(size: Size) -> Line {
    let side = |length: usize, by| {
        length.saturating_add_signed(by).clamp(*SIDE_RANGE.start(), *SIDE_RANGE.end())
    };
    let steps =
        [-1, 1].map(|by| format!("size {}x{}", side(size.rows(), by), side(size.columns(), by)));
    field("Size", &size.to_string(), Some("size ".to_owned()), Some(steps))
}

pub(super) fn draw(
    draft: Res<Draft>,
    review: Res<Review>,
    catalogue: Res<Catalogue>,
    palette: Res<Palette>,
    mirror: Res<Mirror>,
    rater: Res<Rater>,
    mut screen: ResMut<Screen>,
) {
    let (file, status) = (draft.file(), &mut screen.status);
    status.push(Line::default().with_kind(LineKind::Aside));
    let score =
        review.goals.iter().find(|goal| goal.name() == "score").map_or(0, |goal| goal.total());
    status.extend([
        key_field(file, "name", None),
        key_field(file, "tip", None),
        size_field(file.size()),
        key_field(file, "moves", Some(review.moves.into())),
        key_field(file, "target", Some(score)),
    ]);
    for (what, count) in file.orders() {
        let set = format!("order {what} ");
        let steps =
            count.parse().ok().map(|count| number_steps(&set, &format!("{set}0"), count, 1));
        status.push(field("Order", &format!("{what} {count}"), Some(set), steps));
    }
    status.push(field("Order", "(add one)", Some("order ".to_owned()), None));
    status.extend(["stars", "colours"].map(|key| key_field(file, key, None)));
    let keys = catalogue.level_keys.iter().map(|(_, key, _)| *key);
    let keys = keys.filter(|key| ![ORDERS, BELTS].contains(key) && palette.floor(key).is_none());
    status.extend(keys.map(|key| key_field(file, key, None)));

    let is_puzzle = if file.is_puzzle() { "yes" } else { "no" };
    let mirrors =
        [Mirror::ALL.len() - 1, 1].map(|steps| format!("mirror {}", mirror.stepped(steps).name()));
    let aims = [rater.aim.saturating_sub(5).max(5), (rater.aim + 5).min(100)]
        .map(|aim| format!("aim {aim}"));
    let example = if draft.pack.is_some() { "-" } else { "(pack/level)" };
    let name = draft.origin.file().and_then(|path| path.file_stem()).unwrap_or(example.as_ref());
    let pack = draft.pack.as_ref().map(|pack| format!("{pack}/")).unwrap_or_default();
    status.extend([
        field("Puzzle", is_puzzle, None, Some([(); 2].map(|()| "puzzle".to_owned()))),
        field("Mirror", mirror.name(), None, Some(mirrors)),
        field("Aim", &format!("{}% won", rater.aim), Some("aim ".to_owned()), Some(aims)),
        field("Save as", &format!("{pack}{}", name.display()), Some(format!("save {pack}")), None),
    ]);
    // A page has no folder to pass on.
    if cfg!(target_family = "wasm") {
        status.push(field("Share", "as a link", None, Some([(); 2].map(|()| "share".to_owned()))));
    }
}
