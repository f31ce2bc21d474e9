//! Changes the keys of a level file, and leaves its comments, its order and all else as they are.

use toml_edit::{Array, DocumentMut, Item, TableLike, Value};

use crate::{
    arcade::{grid::Size, refusal::Refusal},
    games::candy::{
        board::{Colour, Swap},
        level::{DEFAULT_SIZE, REFILL, SIDE_RANGE, parse_size},
        tools::Drawing,
    },
};

pub(super) const BOARD: &str = "board";
pub(super) const ORDERS: &str = "orders";
pub(super) const BELTS: &str = "belts";
/// Where a new key goes: these first, then any other, and drawings last.
const FIRST_KEYS: [&str; 4] = ["name", "tip", "moves", "stars"];

#[derive(Clone)]
pub(super) struct LevelFile(DocumentMut);

/// A string without its quotes, and anything else as TOML on one line.
fn shown(item: &Item) -> String {
    let value = item.clone().into_value().map(|value| value.decorated("", "").to_string());
    let text = item.as_str().map_or(value.unwrap_or_default(), str::to_owned);
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Gives a key its value, and keeps the comment beside the old one.
fn replace(table: &mut dyn TableLike, key: &str, mut value: Value) {
    match table.get_mut(key) {
        Some(Item::Value(old)) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        _ => _ = table.insert(key, value.into()),
    }
}

/// Removes a key, and returns the comments that stood above it and beside it.
fn remove(table: &mut dyn TableLike, key: &str) -> String {
    let above = table.key(key).and_then(|key| key.leaf_decor().prefix()?.as_str());
    let (heading, beside) = match table.get(key) {
        Some(Item::Value(value)) => (None, value.decor().suffix()),
        Some(Item::Table(inner)) => (inner.decor().prefix(), inner.decor().suffix()),
        _ => (None, None),
    };
    let around =
        above.into_iter().chain([heading, beside].into_iter().filter_map(|text| text?.as_str()));
    let comments = around.flat_map(str::lines).filter(|line| line.contains('#'));
    let comments = comments.map(|line| format!("{}\n", line.trim())).collect();
    table.remove(key);
    comments
}

impl LevelFile {
    pub fn parse(text: &str) -> Result<Self, Refusal> {
        // Text copied from a web page has no-break spaces, which TOML does not take for spaces.
        let text = text.replace('\u{a0}', " ");
        text.parse().map(Self).map_err(|error| {
            let before = text.get(..error.span().unwrap_or_default().start).unwrap_or_default();
            let (line, cause) = (before.matches('\n').count() + 1, error.message().trim());
            Refusal::new(
                "bad_level",
                format!("line {line}: this is not TOML ({cause}). Mend it in a text editor."),
            )
        })
    }

    pub fn text(&self) -> String {
        self.0.to_string()
    }

    /// A key as the file spells it.
    fn spelling(&self, key: &str) -> Option<String> {
        self.0
            .iter()
            .map(|(own, _)| own)
            .find(|own| own.eq_ignore_ascii_case(key))
            .map(str::to_owned)
    }

    fn item(&self, key: &str) -> Option<&Item> {
        self.0.get(&self.spelling(key)?)
    }

    pub fn get(&self, key: &str) -> Option<String> {
        self.item(key).map(shown)
    }

    pub fn set(&mut self, key: &str, value: impl Into<Value>) {
        let Some(own) = self.spelling(key) else { return self.insert(key, value.into()) };
        replace(self.0.as_table_mut(), &own, value.into());
    }

    fn insert(&mut self, key: &str, value: Value) {
        let rank = |key: &str, item: &Item| match FIRST_KEYS.iter().position(|first| *first == key)
        {
            Some(place) => place,
            None => {
                FIRST_KEYS.len()
                    + usize::from(item.as_str().is_some_and(|text| text.contains('\n')))
            }
        };
        let (item, mut order) = (Item::from(value), Vec::new());
        let values = self.0.iter().filter(|(_, other)| other.is_value());
        order.extend(values.map(|(other, item)| (other.to_owned(), rank(other, item))));
        let place =
            order.iter().position(|(_, other)| *other > rank(key, &item)).unwrap_or(order.len());
        self.0.insert(key, item);
        // The file's opening comment belongs to its first key, and should stay on top.
        if let Some((first, _)) = order.first().filter(|_| place == 0) {
            let decor = self.0.key_mut(first).map(|mut key| std::mem::take(key.leaf_decor_mut()));
            self.0
                .key_mut(key)
                .zip(decor)
                .into_iter()
                .for_each(|(mut key, decor)| *key.leaf_decor_mut() = decor);
        }
        order.insert(place, (key.to_owned(), 0));
        let place_of = |key: &str| order.iter().position(|(other, _)| other == key);
        self.0.sort_values_by(|a, _, b, _| place_of(a).cmp(&place_of(b)));
    }

    /// Its comments go to the key after it, or else to the end of the file.
    pub fn unset(&mut self, key: &str) {
        let Some(key) = self.spelling(key) else { return };
        let later = self.0.iter().skip_while(|(other, _)| *other != key).skip(1);
        let next =
            later.filter(|(_, item)| item.is_value()).map(|(next, _)| next.to_owned()).next();
        let comments = remove(self.0.as_table_mut(), &key);
        match next.and_then(|next| self.0.key_mut(&next)) {
            Some(mut next) => {
                let own =
                    next.leaf_decor().prefix().and_then(|text| text.as_str()).unwrap_or_default();
                let both = comments + own;
                next.leaf_decor_mut().set_prefix(both);
            }
            None => self.keep_at_end(&comments),
        }
    }

    fn keep_at_end(&mut self, comments: &str) {
        self.0
            .set_trailing(format!("{comments}{}", self.0.trailing().as_str().unwrap_or_default()));
    }

    pub fn is_puzzle(&self) -> bool {
        self.get(REFILL).is_some_and(|refill| refill.eq_ignore_ascii_case("false"))
    }

    pub fn colours(&self) -> Vec<Colour> {
        let named = self.get("colours").unwrap_or_default();
        let colours: Vec<Colour> =
            named.split(|c: char| !c.is_alphabetic()).flat_map(str::parse).collect();
        if colours.is_empty() { Colour::ALL.to_vec() } else { colours }
    }

    /// The words of a drawing as they are written, however ragged.
    fn words(&self, key: &str) -> Vec<Vec<&str>> {
        let rows: Vec<&str> = match self.item(key).and_then(Item::as_value) {
            Some(Value::String(text)) => text.value().lines().collect(),
            Some(Value::Array(rows)) => rows.iter().filter_map(Value::as_str).collect(),
            _ => Vec::new(),
        };
        let words = rows.into_iter().map(|row| row.split(|c: char| c.is_whitespace() || c == ','));
        let rows = words.map(|row| row.filter(|word| !word.is_empty()).collect::<Vec<_>>());
        rows.filter(|row| !row.is_empty()).collect()
    }

    pub fn size(&self) -> Size {
        let rows = self.words(BOARD);
        let side = |length: usize| length.clamp(*SIDE_RANGE.start(), *SIDE_RANGE.end());
        match rows.iter().map(Vec::len).max() {
            Some(columns) => Size::new(side(rows.len()), side(columns)),
            None => {
                self.get("size").and_then(|size| parse_size(&size).ok()).unwrap_or(DEFAULT_SIZE)
            }
        }
    }

    /// A drawing at any size, with `blank` wherever the file has no word.
    pub fn drawing(&self, key: &str, size: Size, blank: &str) -> Drawing {
        let rows = self.words(key);
        Drawing::new(size, |cell| {
            *rows.get(cell.row()).and_then(|row| row.get(cell.column())).unwrap_or(&blank)
        })
    }

    /// The token of a cell that nothing is drawn on.
    pub fn blank_token(&self) -> &'static str {
        if self.is_puzzle() { "_" } else { "?" }
    }

    pub fn board(&self) -> Drawing {
        self.drawing(BOARD, self.size(), self.blank_token())
    }

    pub fn set_drawing(&mut self, key: &str, drawing: &Drawing) {
        let rows = drawing.rows(if key == BOARD { 2 } else { 1 });
        match self.spelling(key).and_then(|key| self.0[&key].as_array_mut()) {
            // Rows in a list may have comments between them.
            Some(list) => {
                (rows.len()..list.len()).rev().for_each(|at| _ = list.remove(at));
                for (at, row) in rows.into_iter().enumerate() {
                    if at < list.len() { _ = list.replace(at, row) } else { list.push(row) }
                }
            }
            None => self.set(key, rows.join("\n") + "\n"),
        }
    }

    /// Each order's key and count, as they are written.
    pub fn orders(&self) -> Vec<(String, String)> {
        let orders =
            self.item(ORDERS).and_then(Item::as_table_like).into_iter().flat_map(TableLike::iter);
        orders.map(|(what, count)| (what.to_owned(), shown(count))).collect()
    }

    /// A count of 0 takes the order away.
    pub fn set_order(&mut self, what: &str, count: u64) {
        let colour = |word: &str| word.parse::<Colour>().ok();
        let is_it = |own: &String| {
            own.eq_ignore_ascii_case(what) || (colour(own).is_some() && colour(own) == colour(what))
        };
        let what =
            self.orders().into_iter().map(|(own, _)| own).find(is_it).unwrap_or(what.to_owned());
        let key = self.spelling(ORDERS).unwrap_or(ORDERS.to_owned());
        if !self.item(ORDERS).is_some_and(Item::is_table_like) {
            self.0.insert(&key, toml_edit::table());
        }
        let Some(orders) = self.0[&key].as_table_like_mut() else { return };
        if count > 0 {
            return replace(orders, &what, (count as i64).into());
        }
        let comments = remove(orders, &what);
        self.keep_at_end(&comments);
        if self.orders().is_empty() {
            self.unset(ORDERS);
        }
    }

    pub fn belts(&self) -> Vec<Swap> {
        let list = self.item(BELTS).and_then(Item::as_array).into_iter().flatten();
        list.filter_map(|ends| ends.as_str()?.parse().ok()).collect()
    }

    /// Takes away the belts that `goes` names, and adds the `new` ones.
    pub fn change_belts(&mut self, goes: impl Fn(Swap) -> bool, new: &[Swap]) {
        let mut list =
            self.item(BELTS).and_then(Item::as_array).cloned().unwrap_or_else(Array::new);
        list.retain(|ends| !ends.as_str().and_then(|ends| ends.parse().ok()).is_some_and(&goes));
        list.extend(new.iter().map(Swap::to_string));
        if list.is_empty() { self.unset(BELTS) } else { self.set(BELTS, list) }
    }
}
