//! The editor's typed commands.

use toml_edit::{Array, Value};

use super::{
    area::{Area, Mirror},
    counts::Counts,
    entries::{Entries, EntryEdit},
    level_file::{LevelFile, TEXT_KEYS},
    palette::{Paint, Palette},
};
use crate::{
    arcade::{
        grid::{Cell, Side, Size},
        number::parse_number,
        refusal::Refusal,
        text::{quoted, suggestion},
    },
    games::candy::{
        board::{Colour, Slot},
        level::{Catalogue, TARGET_RANGE, parse_size},
    },
};

/// A change to the level.
pub(super) enum Edit {
    /// Puts the paint that the command names on an area.
    Put(Area, Paint),
    /// Paints an area with the chosen brush.
    Brush(Area),
    /// Paints with the chosen brush on the cells that a drag crossed, in that order.
    Stroke(Vec<Cell>),
    Erase(Area),
    /// Pastes what was copied, with its top left corner at this cell.
    Paste(Cell),
    Shift(Side),
    Set(String, Value),
    Unset(String),
    /// Sets an entry in a table of counts: the table, the colour or group, and the number.
    Count(Counts, String, u64),
    Entry(Entries, EntryEdit),
    Resize(Size),
    SwitchPuzzle,
}

pub(super) enum EditorCommand {
    Edit(Edit),
    Undo,
    Redo,
    Discard,
    Copy(Area),
    ChooseBrush(String),
    /// Sets the mirror. `None` steps to the next one.
    Mirror(Option<Mirror>),
    Test,
    /// Has the bot of this name play a game.
    Watch(String),
    /// Shows or hides where lost games left their goals.
    Losses,
    Rate,
    /// Sets the win rate to suggest a move limit for, in percent.
    Aim(u64),
    Balance,
    /// Takes the suggested stars.
    Stars,
    Save {
        name: String,
        overwrites: bool,
    },
    /// Opens a level by name. An empty name opens a new, blank level.
    Open(String),
    /// Describes a cell in words.
    Look(Cell),
    Problems,
    Link,
}

/// The first word, and all that follows it, which is empty if there is only one word.
fn first_and_rest(words: &str) -> (&str, &str) {
    match words.split_once(char::is_whitespace) {
        Some((first, rest)) => (first, rest.trim()),
        None => (words, ""),
    }
}

/// All that comes before the last word, and that word. `None` if there is only one word.
fn rest_and_last(words: &str) -> Option<(&str, &str)> {
    words.rsplit_once(char::is_whitespace)
}

fn unquoted(text: &str) -> String {
    text.strip_prefix('"').and_then(|text| text.strip_suffix('"')).unwrap_or(text).to_owned()
}

pub(super) struct Parser<'a> {
    pub catalogue: &'a Catalogue,
    pub palette: &'a Palette,
    pub file: &'a LevelFile,
    /// Whether `set KEY` with no value takes the key away, as emptying a field in the window should.
    pub unsets_when_empty: bool,
}

impl Parser<'_> {
    /// The command that a typed line stands for. A cell alone, such as `e4`, describes that cell.
    pub fn parse(&self, line: &str) -> Result<EditorCommand, Refusal> {
        let (word, rest) = first_and_rest(line);
        let word = word.to_lowercase();
        Ok(match (word.as_str(), rest) {
            ("undo", "") => EditorCommand::Undo,
            ("redo", "") => EditorCommand::Redo,
            ("discard", "") => EditorCommand::Discard,
            ("copy", cells) => EditorCommand::Copy(area(cells)?),
            ("brush", which) => EditorCommand::ChooseBrush(which.to_lowercase()),
            ("mirror", "") => EditorCommand::Mirror(None),
            ("mirror", name) => EditorCommand::Mirror(Some(parse_mirror(name)?)),
            ("test", "") => EditorCommand::Test,
            ("watch", "") => EditorCommand::Watch("greedy".to_owned()),
            ("watch", bot) => EditorCommand::Watch(bot.to_lowercase()),
            ("losses", "") => EditorCommand::Losses,
            ("rate", "") => EditorCommand::Rate,
            ("aim", _) => EditorCommand::Aim(parse_number(rest.trim_end_matches('%'), 1..=100)?),
            ("balance", "") => EditorCommand::Balance,
            ("stars", "") => EditorCommand::Stars,
            ("save", name) => EditorCommand::Save { name: unquoted(name), overwrites: false },
            ("overwrite", name) => EditorCommand::Save { name: unquoted(name), overwrites: true },
            ("new", "") => EditorCommand::Open(String::new()),
            ("open", name) if !name.is_empty() => EditorCommand::Open(unquoted(name)),
            ("link" | "share", "") => EditorCommand::Link,
            ("problems", "") => EditorCommand::Problems,
            (cell, "") if cell.parse::<Cell>().is_ok() => EditorCommand::Look(cell.parse()?),
            _ => match self.edit(&word, rest)? {
                Some(edit) => EditorCommand::Edit(edit),
                None => return Err(Refusal::unknown_command(line, "put e4 R-")),
            },
        })
    }

    /// Parses a command that changes the level. Returns `None` if the line is no such command.
    /// `word` is the line's first word in lower case, and `rest` is all that follows it.
    fn edit(&self, word: &str, rest: &str) -> Result<Option<Edit>, Refusal> {
        Ok(Some(match word {
            "put" => {
                let (cells, token) = rest_and_last(rest).ok_or_else(|| incomplete("put e4 R-"))?;
                Edit::Put(area(cells)?, self.token(token)?)
            }
            // Three or more cells are a drag. One or two are an area. Counting words is not enough
            // to tell them apart, since the area `a1 - c3` has three.
            "paint" if rest.split_whitespace().count() > 2 && area(rest).is_err() => {
                Edit::Stroke(rest.split_whitespace().map(str::parse).collect::<Result<_, _>>()?)
            }
            "paint" => Edit::Brush(area(rest)?),
            "erase" => Edit::Erase(area(rest)?),
            "paste" if rest.is_empty() => return Err(incomplete("paste e5")),
            "paste" => Edit::Paste(rest.parse()?),
            "shift" => {
                let side =
                    Side::ALL.into_iter().find(|side| side.name().eq_ignore_ascii_case(rest));
                Edit::Shift(side.ok_or_else(|| incomplete("shift left"))?)
            }
            "size" => Edit::Resize(parse_size(rest)?),
            "set" => self.set(rest)?,
            "unset" => Edit::Unset(self.key(rest)?),
            "puzzle" if rest.is_empty() => Edit::SwitchPuzzle,
            _ => return self.edit_plugins_key(word, rest),
        }))
    }

    /// Parses a command that edits a plugin's key, such as `jelly e4 1` or `order R 20`. Returns
    /// `None` if no plugin's key has a command named `word`.
    fn edit_plugins_key(&self, word: &str, rest: &str) -> Result<Option<Edit>, Refusal> {
        let is_named = |name: &str| name.eq_ignore_ascii_case(word);
        if let Some(tracks) = self.palette.tracks.iter().find(|tracks| is_named(tracks.noun)) {
            return Ok(Some(Edit::Put(area(rest)?, Paint::Track(*tracks))));
        }
        if let Some(counts) = self.palette.counts.iter().find(|counts| is_named(counts.noun)) {
            return self.count(*counts, rest).map(Some);
        }
        if let Some(entries) = self.palette.entries.iter().find(|entries| is_named(entries.key)) {
            return Ok(Some(Edit::Entry(*entries, self.entry_edit(*entries, rest)?)));
        }
        if let Some(floor) = self.palette.floors.iter().find(|floor| is_named(floor.key)) {
            let example = format!("{} e4 1", floor.key);
            let (cells, mark) = rest_and_last(rest).ok_or_else(|| incomplete(&example))?;
            return Ok(Some(Edit::Put(
                area(cells)?,
                Paint::Floor(floor.clone(), floor.word(mark)?),
            )));
        }
        Ok(None)
    }

    /// Parses the rest of a command like `supply add`, `supply 1 every 4` or `supply 1 remove`.
    fn entry_edit(&self, entries: Entries, rest: &str) -> Result<EntryEdit, Refusal> {
        if rest.eq_ignore_ascii_case("add") {
            return Ok(EntryEdit::Add);
        }
        let count = entries.all_in(self.file).len() as u64;
        if count == 0 || rest.is_empty() {
            return Err(incomplete(&format!("{} add", entries.key)));
        }
        let (number, rest) = first_and_rest(rest);
        let at = parse_number(number, 1..=count)? as usize - 1;
        let (word, typed) = first_and_rest(rest);
        let columns = entries.columns.iter().map(|(column, _)| *column);
        match columns.clone().find(|column| column.eq_ignore_ascii_case(word)) {
            Some(column) => Ok(EntryEdit::Set(at, column, unquoted(typed))),
            None if rest.eq_ignore_ascii_case("remove") => Ok(EntryEdit::Remove(at)),
            None => {
                let message = format!(
                    "After the number, give {} a value, or say `remove`.",
                    columns.collect::<Vec<_>>().join(" or ")
                );
                Err(Refusal::new("incomplete_command", message))
            }
        }
    }

    /// Parses the rest of a command like `set moves 20`.
    fn set(&self, rest: &str) -> Result<Edit, Refusal> {
        let (key, typed) = first_and_rest(rest);
        if typed.is_empty() && self.unsets_when_empty {
            return Ok(Edit::Unset(self.key(key)?));
        }
        if typed.is_empty() {
            return Err(incomplete("set moves 20"));
        }
        // Setting the key alone would leave the drawings and the tracks at the old size.
        if key.eq_ignore_ascii_case("size") {
            return Ok(Edit::Resize(parse_size(&unquoted(typed))?));
        }
        let key = self.key(key)?;
        let value = toml_value(&key, typed);
        Ok(Edit::Set(key, value))
    }

    /// The paint for a typed token. A `?` in place of the colour, as in `?-`, lets the editor pick
    /// a colour that makes no run.
    fn token(&self, token: &str) -> Result<Paint, Refusal> {
        // Red stands in for the colour, only to look the kind up.
        if let Some(mark) = token.strip_prefix('?')
            && !mark.is_empty()
            && let Some(piece) = self.catalogue.piece(&format!("R{mark}"))
        {
            return Ok(Paint::Piece(piece.kind(), None));
        }
        // Either blank may be typed, whether or not the level is a puzzle.
        let as_in_puzzle = token == "_";
        match self.catalogue.slot(token, &Colour::ALL, as_in_puzzle) {
            Ok(Slot::Piece(piece)) => Ok(Paint::Piece(piece.kind(), piece.colour())),
            Ok(Slot::Hole) => Ok(Paint::Hole),
            Ok(Slot::Open) => Ok(Paint::Blank),
            Err(cause) => Err(Refusal::new("bad_level", cause)),
        }
    }

    /// The key that `word` names. Refuses it unless the rules know it or the file has it already.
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

    /// Parses the rest of a command like `order R 20` or `order icing`. If it names a group of
    /// pieces and gives no number, the count is how many pieces of that group the board has.
    fn count(&self, counts: Counts, rest: &str) -> Result<Edit, Refusal> {
        let (what, number) = first_and_rest(rest);
        let what = self.what_to_count(counts, what)?;
        let board = self.file.board();
        let pieces = board.iter().filter_map(|(_, token)| self.catalogue.piece(token));
        let drawn = pieces.filter(|piece| piece.kind().group() == Some(what)).count() as u64;
        let count = if number.is_empty() && drawn > 0 {
            drawn
        } else {
            parse_number(number, 0..=*TARGET_RANGE.end())?
        };
        Ok(Edit::Count(counts, what.to_owned(), count))
    }

    /// The entry name that `typed` stands for: a colour's letter, a group of pieces, or a name that
    /// the table has already. Refuses anything else.
    fn what_to_count<'t>(&self, counts: Counts, typed: &'t str) -> Result<&'t str, Refusal> {
        if let Ok(colour) = typed.parse::<Colour>() {
            return Ok(colour.letter());
        }
        let mut groups: Vec<&'static str> =
            self.catalogue.kinds.iter().filter_map(|(_, kind)| kind.group()).collect();
        groups.dedup();
        if let Some(&group) = groups.iter().find(|group| group.eq_ignore_ascii_case(typed)) {
            return Ok(group);
        }
        if counts.all_in(self.file).iter().any(|(what, _)| what.eq_ignore_ascii_case(typed)) {
            return Ok(typed);
        }
        let fix = suggestion(typed, Colour::ALL.map(Colour::letter).into_iter().chain(groups));
        let message = format!("There can be no {} for {}. {fix}", counts.noun, quoted(typed));
        Err(Refusal::new("bad_level", message))
    }
}

/// The refusal for a command that lacks a part. `example` is the command written in full.
fn incomplete(example: &str) -> Refusal {
    Refusal::new("incomplete_command", format!("That is not all of it. Try `{example}`."))
}

fn parse_mirror(name: &str) -> Result<Mirror, Refusal> {
    let found = Mirror::ALL.into_iter().find(|mirror| mirror.name().eq_ignore_ascii_case(name));
    found.ok_or_else(|| Refusal::new("unknown_command", "A mirror is across, down, both or none."))
}

/// Parses one cell, or two opposite corners.
fn area(text: &str) -> Result<Area, Refusal> {
    let words: Vec<&str> =
        text.split([' ', '\t', ',', '-']).filter(|word| !word.is_empty()).collect();
    match words[..] {
        [cell] => Ok(Area::of_cell(cell.parse()?)),
        [from, to] => Ok(Area { from: from.parse()?, to: to.parse()? }),
        _ => Err(Refusal::new(
            "incomplete_command",
            "Give a cell such as `e4`, or two corners such as `a1 c3`.",
        )),
    }
}

/// The value for `set KEY typed`. Valid TOML is taken as it is. Otherwise, one or more numbers
/// become a number or a list, and anything else becomes a string. A text key always gets a string.
fn toml_value(key: &str, typed: &str) -> Value {
    let is_text = TEXT_KEYS.contains(&key);
    if let Ok(value) = typed.parse::<Value>()
        && (value.is_str() || !is_text)
    {
        return value.decorated(" ", "");
    }
    if is_text {
        return typed.into();
    }
    if let Some(number) = toml_number(typed) {
        return number;
    }
    match typed.split_whitespace().map(toml_number).collect::<Option<Array>>() {
        Some(numbers) => numbers.into(),
        None => typed.into(),
    }
}

fn toml_number(word: &str) -> Option<Value> {
    let number = parse_number(word, 0..=i64::MAX as u64).ok()?;
    Some(Value::from(number as i64))
}
