//! Rows that scroll: a list, a panel of facts, or paragraphs. Only those in sight are entities.

use std::ops::Range;

use bevy::prelude::*;

use super::{
    button::{Pressable, Selected, centred},
    facts::{heights, spawn_fact},
    scroll::{Scroll, pager, pager_height},
    words::Words,
};
use crate::{
    arcade::{
        grid::Side,
        registry::Action,
        screen::{Line, LineKind, Role, Span},
    },
    frontend::window::state::{sets::Showing, style::Style},
};

/// Longer lines of prose are hard to follow.
const READING_WIDTH: usize = 78;

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Row {
    pub line: Line,
    /// A second line, for a window that is too narrow to show everything on one.
    pub below: Option<Line>,
    pub action: Option<Action>,
    /// Small buttons at its end.
    pub buttons: Vec<(&'static str, Action)>,
}

impl From<Line> for Row {
    /// A row that shows the line. If the line has a command, pressing the row sends it.
    fn from(line: Line) -> Self {
        Self { action: line.command.clone().map(Action::send), line, ..default() }
    }
}

/// How the rows are laid out.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Setting {
    /// As wide as the node, starting at the top, and packed more tightly when room is short.
    #[default]
    Panel,
    /// Centred, and about as wide as the widest row.
    List,
    /// Centred, and wrapped like running text, with no space between the lines.
    Prose,
}

#[derive(Component, Clone, Default, PartialEq)]
#[require(Scroll = Scroll::with_notch(3.0), ShownRows, Node = Rows::node())]
pub(crate) struct Rows {
    pub rows: Vec<Row>,
    /// The row that is selected, and kept in sight.
    pub focus: Option<usize>,
    pub setting: Setting,
}

impl Rows {
    /// Selects the next row above or below that has an action. If there is none, selects the first
    /// or last row, so that the rest scrolls into sight.
    pub fn move_focus(&mut self, side: Side) {
        let (at, last) = (self.focus.unwrap_or_default(), self.rows.len().saturating_sub(1));
        let has_action = |at: &usize| self.rows[*at].action.is_some();
        self.focus = Some(match side {
            Side::Up => (0..at).rfind(has_action).unwrap_or(0),
            _ => (at + 1..=last).find(has_action).unwrap_or(last),
        });
    }

    /// A node that takes all the room left in its parent, whatever its contents.
    pub fn node() -> Node {
        Node {
            flex_direction: FlexDirection::Column,
            align_items: AlignItems::Center,
            width: percent(100),
            flex_grow: 1.0,
            flex_basis: px(0),
            min_height: px(0),
            ..default()
        }
    }
}

/// Lines that wrap to a width that is easy to read, and scroll by the arrows or the wheel.
pub fn paragraphs(lines: impl IntoIterator<Item: Into<Line>>) -> impl Bundle {
    let rows = lines.into_iter().map(|line| Row::from(line.into())).collect();
    Rows { rows, focus: None, setting: Setting::Prose }
}

/// A row with its size and state worked out.
#[derive(Clone, PartialEq)]
struct Entry {
    row: Row,
    columns: usize,
    height: f32,
    is_selected: bool,
    /// Whether its text has a margin of one character on each side.
    is_padded: bool,
}

/// The entities that are spawned now.
#[derive(Component, Default)]
struct ShownRows {
    entries: Vec<(Entry, Entity)>,
    /// The scroll buttons, with whether there were more rows above and below when they were
    /// spawned.
    pager: Option<([bool; 2], Entity)>,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, show_rows.in_set(Showing::Contents));
}

/// The width of each small button at the end of a row, in logical pixels.
fn button_side(style: &Style) -> f32 {
    style.button_height(1.0).max(2.0 * style.advance())
}

impl Entry {
    /// The columns that its buttons and its padding leave.
    fn text_columns(&self, style: &Style) -> usize {
        let buttons = (self.row.buttons.len() as f32 * button_side(style) / style.advance()).ceil();
        self.columns.saturating_sub(buttons as usize + 2 * usize::from(self.is_padded)).max(1)
    }
}

/// Works out every row's size, for a node of size `room`. A paragraph becomes one entry for each
/// wrapped line. Rows get their minimum height, and then grow towards their preferred one.
fn lay_out(rows: &Rows, room: Vec2, style: &Style) -> Vec<Entry> {
    // The 0.01 keeps a rounding error from losing a column.
    let columns_that_fit = (room.x / style.advance() + 0.01) as usize;
    let button_columns =
        |row: &Row| row.buttons.len() * (button_side(style) / style.advance()).ceil() as usize;
    let widest = rows
        .rows
        .iter()
        .map(|row| row.line.width() + button_columns(row))
        .max()
        .unwrap_or_default();
    let columns = match rows.setting {
        Setting::Prose => columns_that_fit.min(READING_WIDTH).min(widest),
        // The widest row and its padding, but 40 columns at least.
        Setting::List if !style.is_tall => columns_that_fit.min((widest + 2).max(40)),
        _ => columns_that_fit,
    };
    let mut entries = Vec::new();
    // For each entry, how far its preferred height is above its minimum.
    let mut wanted_growth = Vec::new();
    for (at, row) in rows.rows.iter().enumerate() {
        let is_selected = rows.focus == Some(at);
        let is_padded = rows.setting == Setting::List;
        let entry =
            Entry { row: row.clone(), columns, height: style.line(), is_selected, is_padded };
        let is_text = matches!(row.line.kind, LineKind::Text | LineKind::Aside);
        if is_text && row.action.is_none() && rows.setting != Setting::Panel {
            let lines = row.line.wrap(entry.text_columns(style));
            entries
                .extend(lines.into_iter().map(|line| Entry { row: line.into(), ..entry.clone() }));
            // The lines of a paragraph do not grow.
            wanted_growth.resize(entries.len(), 0.0);
            continue;
        }
        // The minimum (`x`) and preferred (`y`) height, in lines of text.
        let lines = match rows.setting {
            Setting::List if is_text => Vec2::splat(if row.below.is_some() { 2.5 } else { 1.5 }),
            _ => heights(&row.line, entry.text_columns(style)),
        };
        let in_pixels = |lines| {
            if row.action.is_some() { style.button_height(lines) } else { lines * style.line() }
        };
        let (minimum, preferred) = (in_pixels(lines.x), in_pixels(lines.y));
        entries.push(Entry { height: minimum, ..entry });
        wanted_growth.push(preferred - minimum);
    }
    // Every entry gets the same share of the growth that it wants, in whole physical pixels.
    let least: f32 = entries.iter().map(|entry| entry.height).sum();
    let share_granted =
        ((room.y - least) / wanted_growth.iter().sum::<f32>().max(1.0)).clamp(0.0, 1.0);
    for (entry, growth) in entries.iter_mut().zip(wanted_growth) {
        entry.height =
            ((entry.height + share_granted * growth) * style.scale).floor() / style.scale;
    }
    entries
}

/// The largest number of consecutive entries that fits in `height` at every scroll position.
fn count_that_fits(entries: &[Entry], height: f32) -> usize {
    // Slide the run `start..=end` along the entries. Whenever it is too high, only one entry fewer
    // can be counted on. Half a pixel is allowed for rounding.
    let (mut count, mut start, mut used) = (entries.len(), 0, 0.0);
    for (end, entry) in entries.iter().enumerate() {
        used += entry.height;
        while used > height + 0.5 && start <= end {
            count = count.min(end - start);
            used -= entries[start].height;
            start += 1;
        }
    }
    count
}

/// Extends the range with as many later entries as fit in `height`. If that reaches the last entry,
/// it is extended with earlier ones too.
fn widened(mut range: Range<usize>, entries: &[Entry], height: f32) -> Range<usize> {
    // Half a pixel is allowed for rounding, as in `count_that_fits`.
    let mut spare_height =
        height + 0.5 - entries[range.clone()].iter().map(|entry| entry.height).sum::<f32>();
    while let Some(next) = entries.get(range.end).filter(|next| next.height <= spare_height) {
        spare_height -= next.height;
        range.end += 1;
    }
    while range.end == entries.len()
        && range.start > 0
        && entries[range.start - 1].height <= spare_height
    {
        range.start -= 1;
        spare_height -= entries[range.start].height;
    }
    range
}

/// Spawns the rows in sight and the scroll buttons, reusing the entity of any unchanged row.
fn show_rows(
    mut all_rows: Query<(
        Entity,
        Ref<Rows>,
        Ref<ComputedNode>,
        &mut Node,
        &mut Scroll,
        &mut ShownRows,
    )>,
    style: Res<Style>,
    mut commands: Commands,
) {
    for (entity, rows, computed, mut node, mut scroll, mut shown) in &mut all_rows {
        let has_changed = rows.is_changed() || computed.is_changed() || scroll.is_changed();
        if !has_changed || computed.is_empty() {
            continue;
        }
        // In logical pixels, as the heights of the entries are.
        let room = computed.size() / style.scale;
        let mut entries = lay_out(&rows, room, &style);
        let all = entries.len();
        let do_all_fit = count_that_fits(&entries, room.y) == all;
        let height = if do_all_fit { room.y } else { room.y - pager_height(&style) };
        let focus = entries.iter().position(|entry| entry.is_selected);
        // Scrolling counts entries, but their heights differ. So take as many as fit at every
        // scroll position, and then fill the height that is left at this one.
        let sure_to_fit = scroll.down.window(count_that_fits(&entries, height), all, focus);
        let in_sight = widened(sure_to_fit, &entries, height);
        // A list that fits is centred vertically, except in the phone layout.
        let is_short_list = rows.setting == Setting::List && do_all_fit && !style.is_tall;
        node.justify_content =
            if is_short_list { JustifyContent::Center } else { JustifyContent::Start };

        // Whether there are more entries above and below, or `None` if no pager is needed.
        let has_more = (!do_all_fit).then_some([in_sight.start > 0, in_sight.end < all]);
        let mut unused = std::mem::take(&mut shown.entries);
        for entry in entries.drain(in_sight) {
            let child = match unused.iter().position(|(known, _)| *known == entry) {
                Some(at) => unused.swap_remove(at).1,
                None => spawn_entry(&mut commands, &entry, &style),
            };
            shown.entries.push((entry, child));
        }
        // The pager (the scroll buttons) is kept for as long as it shows the right arrows.
        if shown.pager.map(|(had_more, _)| had_more) != has_more {
            let mut new_pager = None;
            if let Some(has_more) = has_more {
                new_pager = Some((has_more, commands.spawn(pager(entity, has_more, &style)).id()));
            }
            if let Some((_, old_pager)) = shown.pager {
                commands.entity(old_pager).despawn();
            }
            shown.pager = new_pager;
        }
        for (_, child) in unused {
            commands.entity(child).despawn();
        }
        let children = shown.entries.iter().map(|(_, child)| *child);
        let children: Vec<Entity> = children.chain(shown.pager.map(|(_, pager)| pager)).collect();
        commands.entity(entity).replace_children(&children);
    }
}

/// Spawns the node for one row: its text, and then its small buttons. A row that has an action can
/// be pressed.
fn spawn_entry(commands: &mut Commands, entry: &Entry, style: &Style) -> Entity {
    let (row, columns) = (&entry.row, entry.text_columns(style));
    let mut node = commands.spawn(Node {
        width: px(entry.columns as f32 * style.advance()),
        height: px(entry.height),
        padding: UiRect::left(px(if entry.is_padded { style.advance() } else { 0.0 })),
        align_items: AlignItems::Center,
        flex_shrink: 0.0,
        ..default()
    });
    if let Some(action) = &row.action {
        node.insert((Pressable::flat(action.clone()), Selected(entry.is_selected)));
    }
    node.with_children(|parts| {
        // An item of a list (only those are padded) has a fixed height, so it is cut, not wrapped.
        if entry.is_padded && row.action.is_some() && row.line.kind == LineKind::Text {
            let lines = [&row.line].into_iter().chain(&row.below).map(|line| line.cut(columns));
            parts.spawn(Words::of_lines(lines.collect()));
        } else {
            spawn_fact(parts, &row.line, columns, entry.height / style.line(), style);
        }
        for (at, (sign, action)) in row.buttons.iter().enumerate() {
            // The first button's automatic margin pushes them all to the row's right end.
            let margin = UiRect::left(if at == 0 { auto() } else { px(0) });
            let node = Node {
                margin,
                min_width: px(button_side(style)),
                height: percent(100),
                ..centred(0.0)
            };
            parts.spawn((
                Pressable::flat(action.clone()),
                node,
                children![Words::new(Span::new(*sign, Role::Dim))],
            ));
        }
    });
    node.id()
}
