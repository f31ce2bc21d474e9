//! The editor's typed commands.

use toml_edit::{Array, Value};

use super::{
    level_file::LevelFile,
    painting::{Area, Mirror},
    palette::{Paint, Palette},
};
use crate::{
    arcade::{
        grid::{Cell, Size},
        refusal::Refusal,
        text::{parse_number, quoted, suggestion},
    },
    games::candy::{
        board::{Colour, Slot},
        level::{Catalogue, TARGET_RANGE, parse_size},
    },
};

/// A change to the level.
pub(super) enum Edit {
    Put(Area, Paint),
    Brush(Area),
    /// The brush on each of these cells, as a drag has crossed them.
    Stroke(Vec<Cell>),
    Erase(Area),
    Set(String, Value),
    Unset(String),
    Order(String, u64),
    Resize(Size),
    SwitchPuzzle,
}

pub(super) enum EditorCommand {
    Edit(Edit),
    Undo,
    Redo,
    Discard,
    ChooseBrush(String),
    /// With none, the next.
    Mirror(Option<Mirror>),
    Test,
    Rate,
    Aim(u64),
    Balance,
    Save {
        name: String,
        overwrites: bool,
    },
    /// An empty name is a new level.
    Open(String),
    Look(Cell),
    Problems,
    Link,
}

/// The first word, and the rest.
fn split(line: &str) -> (&str, &str) {
    line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim()))
}

fn unquoted(text: &str) -> String {
    text.strip_prefix('"').and_then(|text| text.strip_suffix('"')).unwrap_or(text).to_owned()
}

pub(super) struct Parser<'a> {
    pub catalogue: &'a Catalogue,
    pub palette: &'a Palette,
    pub file: &'a LevelFile,
}

impl Parser<'_> {
    pub fn parse(&self, line: &str) -> Result<EditorCommand, Refusal> {
        let (word, rest) = split(line);
        let (word, small) = (word.to_lowercase(), rest.to_lowercase());
        Ok(match (&*word, &*small) {
            ("undo", "") => EditorCommand::Undo,
            ("redo", "") => EditorCommand::Redo,
            ("discard", "") => EditorCommand::Discard,
            ("brush", _) => EditorCommand::ChooseBrush(small),
            ("mirror", "") => EditorCommand::Mirror(None),
            ("mirror", _) => {
                let unknown =
                    || Refusal::new("unknown_command", "A mirror is across, down, both or none.");
                EditorCommand::Mirror(Some(
                    Mirror::ALL.into_iter().find(|it| it.name() == small).ok_or_else(unknown)?,
                ))
            }
            ("test", "") => EditorCommand::Test,
            ("rate", "") => EditorCommand::Rate,
            ("aim", _) => EditorCommand::Aim(parse_number(rest.trim_end_matches('%'), 1..=100)?),
            ("balance", "") => EditorCommand::Balance,
            ("save" | "overwrite", _) => {
                EditorCommand::Save { name: unquoted(rest), overwrites: word == "overwrite" }
            }
            ("new", "") => EditorCommand::Open(String::new()),
            ("open", _) if !rest.is_empty() => EditorCommand::Open(unquoted(rest)),
            ("link" | "share", "") => EditorCommand::Link,
            ("problems", "") => EditorCommand::Problems,
            (_, "") if word.parse::<Cell>().is_ok() => EditorCommand::Look(word.parse()?),
            _ => EditorCommand::Edit(
                self.edit(&word, rest)?
                    .ok_or_else(|| Refusal::unknown_command(line, "put e4 R-"))?,
            ),
        })
    }

    fn edit(&self, word: &str, rest: &str) -> Result<Option<Edit>, Refusal> {
        let ((first, value), (before_last, last)) =
            (split(rest), rest.rsplit_once(char::is_whitespace).unwrap_or((rest, "")));
        let incomplete = |example| {
            Refusal::new("incomplete_command", format!("That is not all of it. Try `{example}`."))
        };
        Ok(Some(match word {
            "put" if last.is_empty() => return Err(incomplete("put e4 R-".to_owned())),
            "put" => Edit::Put(area(before_last)?, self.token(last)?),
            "paint" if rest.split_whitespace().count() > 2 && area(rest).is_err() => {
                Edit::Stroke(rest.split_whitespace().map(str::parse).collect::<Result<_, _>>()?)
            }
            "paint" => Edit::Brush(area(rest)?),
            "erase" => Edit::Erase(area(rest)?),
            "belt" => Edit::Put(area(rest)?, Paint::Belt),
            "size" => Edit::Resize(parse_size(rest)?),
            "set" if value.is_empty() => return Err(incomplete("set moves 20".to_owned())),
            "set" if first.eq_ignore_ascii_case("size") => {
                Edit::Resize(parse_size(&unquoted(value))?)
            }
            "set" => self.key(first).map(|key| Edit::Set(key.clone(), toml_value(&key, value)))?,
            "unset" => Edit::Unset(self.key(rest)?),
            "order" => self.order(first, value)?,
            "puzzle" if rest.is_empty() => Edit::SwitchPuzzle,
            _ => match self.palette.floor(word) {
                Some(floor) if last.is_empty() => {
                    return Err(incomplete(format!("{} e4 1", floor.key)));
                }
                Some(floor) => {
                    Edit::Put(area(before_last)?, Paint::Floor(floor.key, floor.word(last)?))
                }
                None => return Ok(None),
            },
        }))
    }

    /// `?` in place of a colour, as in `?&`, takes any that makes no run.
    fn token(&self, token: &str) -> Result<Paint, Refusal> {
        if let Some(piece) = token
            .strip_prefix('?')
            .filter(|mark| !mark.is_empty())
            .and_then(|mark| self.catalogue.piece(&format!("R{mark}")))
        {
            return Ok(Paint::Piece(piece.kind(), None));
        }
        match self.catalogue.slot(token, &Colour::ALL, token == "_") {
            Ok(Slot::Piece(piece)) => Ok(Paint::Piece(piece.kind(), piece.colour())),
            Ok(Slot::Hole) => Ok(Paint::Hole),
            Ok(Slot::Open) => Ok(Paint::Blank),
            Err(cause) => Err(Refusal::new("bad_level", cause)),
        }
    }

    /// A key that the rules know, or that the file has already.
    fn key(&self, word: &str) -> Result<String, Refusal> {
        let known = self.catalogue.all_keys();
        match known.iter().find(|key| key.eq_ignore_ascii_case(word)) {
            Some(key) => Ok((*key).to_owned()),
            None if self.file.get(word).is_some() => Ok(word.to_owned()),
            None => Err(Refusal::new(
                "bad_level",
                format!("{} is an unknown key. {}", quoted(word), suggestion(word, known)),
            )),
        }
    }

    /// With no count, it asks for all that are drawn.
    fn order(&self, what: &str, count: &str) -> Result<Edit, Refusal> {
        let mut groups: Vec<&str> =
            self.catalogue.kinds.iter().filter_map(|(_, kind)| kind.group()).collect();
        groups.dedup();
        let is_there = |(own, _): &(String, _)| own.eq_ignore_ascii_case(what);
        let what = match (
            what.parse::<Colour>(),
            groups.iter().find(|group| group.eq_ignore_ascii_case(what)),
        ) {
            (Ok(colour), _) => colour.letter(),
            (_, Some(group)) => group,
            _ if self.file.orders().iter().any(is_there) => what,
            _ => {
                let fix =
                    suggestion(what, Colour::ALL.map(Colour::letter).into_iter().chain(groups));
                return Err(Refusal::new(
                    "bad_level",
                    format!("{} cannot be ordered. {fix}", quoted(what)),
                ));
            }
        };
        let board = self.file.board();
        let pieces = board.iter().filter_map(|(_, token)| self.catalogue.piece(token));
        let count = match pieces.filter(|piece| piece.kind().group() == Some(what)).count() {
            drawn @ 1.. if count.is_empty() => drawn as u64,
            _ => parse_number(count, 0..=*TARGET_RANGE.end())?,
        };
        Ok(Edit::Order(what.to_owned(), count))
    }
}

fn area(text: &str) -> Result<Area, Refusal> {
    match text.split([' ', '\t', ',', '-']).filter(|word| !word.is_empty()).collect::<Vec<_>>()[..]
    {
        [cell] => Ok(Area(cell.parse()?, cell.parse()?)),
        [first, second] => Ok(Area(first.parse()?, second.parse()?)),
        _ => Err(Refusal::new(
            "incomplete_command",
            "Give a cell such as `e4`, or two corners such as `a1 c3`.",
        )),
    }
}

/// What was typed as TOML if it is that, as numbers if it is those, and else as text.
fn toml_value(key: &str, typed: &str) -> Value {
    let number =
        |word| parse_number(word, 0..=i64::MAX as u64).map(|number| Value::from(number as i64));
    let numbers: Result<Array, _> = typed.split_whitespace().map(number).collect();
    let is_text = ["name", "tip"].contains(&key);
    match (typed.parse::<Value>(), number(typed), numbers) {
        (Ok(value), ..) if !is_text || value.is_str() => value.decorated(" ", ""),
        (_, Ok(number), _) if !is_text => number,
        (_, _, Ok(numbers)) if !is_text => numbers.into(),
        _ => typed.into(),
    }
}
