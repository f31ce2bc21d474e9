//! Where a game is played: the board, its facts, legend and notes, in a window of any shape.

use bevy::prelude::*;

use super::{
    board::{
        grid::{BoardView, extent},
        pad_place,
        zoom::Zoom,
    },
    card::{Card, spawn_card},
    facts::spawn_strip,
    page::frame::{self, Page},
    rows::{Row, Rows, Setting},
    words::{Words, clamp_notes},
};
use crate::{
    arcade::{
        grid::Cell,
        screen::{Line, LineKind, Mark, Screen},
    },
    frontend::window::state::{playback::Playback, sets::Showing, style::Style},
};

/// The width of a panel beside the board, in characters.
const PANEL_COLUMNS: usize = 24;
/// The width of an ending's card, in characters.
const CARD_COLUMNS: usize = 36;

/// The widget that shows the `Screen` resource. The open screen sets these fields to add to it.
#[derive(Component, Default)]
pub(crate) struct PlayArea {
    /// The cell to keep in sight, if no cell has the cursor's mark.
    pub focus: Option<Cell>,
    pub card: Option<Card>,
    /// Rows to show in place of the plain status lines. The editor puts its fields here.
    pub fields: Option<Rows>,
    /// In a tall window, whether those rows take the board's place.
    pub shows_fields: bool,
    /// The most lines that the notes have needed so far. That much room is kept, so that the board
    /// does not move when a note disappears.
    note_lines: usize,
}

/// Which part of the play area a node is.
#[derive(Component, Clone, Copy, PartialEq)]
enum Place {
    /// Holds every part except the notes.
    Middle,
    /// Holds the facts, the strip and plugins' panels.
    Side,
    /// The status as a column beside the board.
    Facts,
    /// The status in compact form above the board.
    Strip,
    Board,
    Legend,
    Card,
    Notes,
}

/// The lines that the strip was last spawned from.
#[derive(Component, Default, PartialEq)]
struct ShownStrip(Vec<Line>);

/// The card that was last spawned, and its width in characters.
#[derive(Component, Default, PartialEq)]
struct ShownCard(Option<(Card, usize)>);

/// The node that becomes the parent of every [`panel`].
#[derive(Component)]
struct PanelSlot;

#[derive(Component)]
struct Panel;

/// A node for your own widgets, among a game's facts. Spawn it with no parent when [`View::Game`]
/// is entered.
///
/// [`View::Game`]: crate::window::View::Game
pub fn panel() -> impl Bundle {
    let node = Node {
        flex_direction: FlexDirection::Column,
        align_items: AlignItems::Start,
        row_gap: vmin(1),
        ..default()
    };
    (Panel, node)
}

/// The tree of a [`PlayArea`], with an empty node for each [`Place`]. This file's systems fill the
/// nodes, and [`arrange`] sizes them and chooses which are shown.
pub(crate) fn play_area(style: &Style) -> impl Bundle {
    let gap = px(style.margin());
    let column = Node {
        flex_direction: FlexDirection::Column,
        row_gap: gap,
        min_height: px(0),
        ..default()
    };
    let growing = Node { flex_grow: 1.0, flex_basis: px(0), min_width: px(0), ..column.clone() };
    let middle = Node {
        justify_content: JustifyContent::Center,
        column_gap: gap,
        padding: UiRect::horizontal(if style.is_tall { px(0) } else { gap }),
        ..growing.clone()
    };
    let strip_alignment = if style.is_tall { AlignItems::Stretch } else { AlignItems::Center };
    let side = (
        Place::Side,
        column.clone(),
        children![
            (
                Place::Strip,
                ShownStrip::default(),
                Node {
                    row_gap: px(style.line() * 0.2),
                    align_items: strip_alignment,
                    ..column.clone()
                }
            ),
            (Place::Facts, Rows::default()),
            (PanelSlot, Node { flex_shrink: 0.0, ..column.clone() }),
        ],
    );
    let card = Node { justify_content: JustifyContent::Center, flex_shrink: 0.0, ..column.clone() };
    let notes = Node { justify_content: JustifyContent::Center, flex_shrink: 0.0, ..default() };
    (
        PlayArea::default(),
        Node { width: percent(100), ..growing.clone() },
        children![
            (
                Place::Middle,
                middle,
                children![
                    side,
                    (Place::Board, BoardView::default(), growing),
                    (Place::Legend, Rows::default()),
                    (Place::Card, ShownCard::default(), card),
                ]
            ),
            (Place::Notes, notes, children![(NoteWords, Words::new(""))]),
        ],
    )
}

#[derive(Component)]
struct NoteWords;

pub(super) fn plugin(app: &mut App) {
    let title = show_title.before(frame::show_title);
    let systems =
        (title, show_notes, arrange, show_board, show_rows, show_strip, show_card, adopt_panels);
    app.add_systems(
        PostUpdate,
        systems.chain().run_if(any_with_component::<PlayArea>).in_set(Showing::Frames),
    );
}

/// Gives the page the title of the game's screen.
fn show_title(screen: Res<Screen>, mut page: Single<&mut Page>) {
    page.set_if_neq(Page { title: screen.title.clone() });
}

/// Whether the facts go above the board and not beside it. They do in a tall window. They also do
/// for a wide, low board or a building, unless there are fields or a banner to show.
fn is_stacked(screen: &Screen, style: &Style) -> bool {
    let shape = screen.board.as_ref().map_or(Vec2::ONE, extent);
    let is_building = screen.board.as_ref().is_some_and(|board| !board.storeys.is_empty());
    // A board counts as low if its shape is a fifth wider than the window's.
    let is_low = shape.x / shape.y > 1.2 * style.size.x / style.size.y || is_building;
    let has_fields = screen.status.iter().any(|line| matches!(line.kind, LineKind::Field(_)));
    style.is_tall || (is_low && !has_fields && screen.banner.is_none())
}

/// The width of an ending's card, in characters. Beside the board it takes two fifths of the page
/// at most, and below the board all of it.
fn card_columns(style: &Style) -> usize {
    if style.is_tall { style.columns() } else { CARD_COLUMNS.min(style.columns() * 2 / 5) }
}

/// Sizes each part, and hides those that do not fit. The More screen still shows their text.
fn arrange(
    area: Single<&PlayArea>,
    mut places: Query<(&Place, &mut Node)>,
    screen: Res<Screen>,
    zoom: Res<Zoom>,
    style: Res<Style>,
) {
    let panel_width = PANEL_COLUMNS as f32 * style.advance();
    let shape = screen.board.as_ref().map_or(Vec2::ONE, extent);
    // Estimate the board's size: about 7 lines go to the header and the footer, a cell is at most
    // 132 pixels high, and 6 characters are allowed for the labels.
    let board_height = style.size.y - (7 + area.note_lines) as f32 * style.line();
    let board_width = (board_height / shape.y).min(132.0) * shape.x + 6.0 * style.advance();
    // The board may shrink by a fifth to make room for a second panel, but not below 20 pixels a
    // cell, near which it would have to scroll.
    let least_width = (0.8 * board_width).max(20.0 * shape.x + 6.0 * style.advance());
    // Whether panels of this total width, and the margins, leave the board its least width.
    let has_room_for = |panels: f32| style.size.x - panels - 6.0 * style.margin() >= least_width;
    let card_width = card_columns(&style) as f32 * style.advance();
    let is_stacked = is_stacked(&screen, &style);
    let has_card = area.card.is_some();
    let fields_replace_board = style.is_tall && area.shows_fields;
    // A top margin puts the panels roughly level with the board's first row.
    let top_margin = UiRect::top(px(style.line()));
    for (place, mut node) in &mut places {
        let mut new = node.clone();
        let is_shown = match place {
            Place::Middle => {
                new.flex_direction =
                    if is_stacked { FlexDirection::Column } else { FlexDirection::Row };
                true
            }
            Place::Side if is_stacked => {
                new.width = auto();
                new.margin = UiRect::ZERO;
                new.flex_grow = f32::from(fields_replace_board);
                new.flex_basis = if fields_replace_board { px(0) } else { auto() };
                new.flex_shrink = 0.0;
                !has_card
            }
            Place::Side => {
                new.width = px(panel_width);
                new.flex_shrink = 0.0;
                new.margin = top_margin;
                new.flex_grow = 0.0;
                new.flex_basis = auto();
                !has_card || has_room_for(panel_width + card_width)
            }
            Place::Strip => is_stacked && !fields_replace_board,
            Place::Facts => !is_stacked || fields_replace_board,
            Place::Board => {
                // The board's node is no wider than it needs, so that the panels stay close to it.
                let pad = if zoom.is_offered { pad_place::room_taken(&style).x } else { 0.0 };
                let room = board_width * style.zoom.max(1.0) + 2.0 * style.advance() + pad;
                new.max_width = if is_stacked || zoom.is_on() { auto() } else { px(room) };
                !fields_replace_board
            }
            Place::Legend => {
                new.width = px(panel_width);
                new.flex_basis = auto();
                new.flex_grow = 0.0;
                new.flex_shrink = 0.0;
                new.margin = top_margin;
                !is_stacked
                    && !has_card
                    && !screen.legend.is_empty()
                    && has_room_for(2.0 * panel_width)
            }
            Place::Card => {
                new.width = if style.is_tall { auto() } else { px(card_width) };
                has_card
            }
            Place::Notes => {
                new.height = px(area.note_lines as f32 * style.line());
                !has_card
            }
        };
        new.display = if is_shown { Display::Flex } else { Display::None };
        node.set_if_neq(new);
    }
}

/// Hands the screen's tiles to the board widget, with the cell to keep in sight and the progress of
/// the animation. Beside an ending's card, the whole board is shown.
fn show_board(
    area: Single<&PlayArea>,
    mut board: Single<&mut BoardView>,
    screen: Res<Screen>,
    playback: Res<Playback>,
) {
    let marked = screen.board.as_ref().and_then(|board| board.find(Mark::Cursor));
    board.tiles.clone_from(&screen.board);
    board.focus = marked.or(area.focus);
    board.progress = playback.progress();
    board.is_whole = area.card.is_some();
}

/// Fills the legend's panel with the screen's legend, and the panel of facts with its status. The
/// play area's `fields`, if it has any, take the place of the status.
fn show_rows(area: Single<&PlayArea>, mut panels: Query<(&Place, &mut Rows)>, screen: Res<Screen>) {
    for (place, mut rows) in &mut panels {
        let mut lines =
            if *place == Place::Legend { screen.legend.clone() } else { screen.status.clone() };
        // Counters come first, as `false` sorts before `true`.
        lines.sort_by_key(|line| !matches!(line.kind, LineKind::Counter { .. }));
        let plain = Rows {
            rows: lines.into_iter().map(Row::from).collect(),
            focus: None,
            setting: Setting::Panel,
        };
        rows.set_if_neq(match &area.fields {
            Some(fields) if *place == Place::Facts => fields.clone(),
            _ => plain,
        });
    }
}

/// Respawns the compact status above the board, if the layout uses it and its lines have changed.
fn show_strip(
    strip: Single<(Entity, &mut ShownStrip)>,
    screen: Res<Screen>,
    style: Res<Style>,
    mut commands: Commands,
) {
    let (entity, mut shown) = strip.into_inner();
    // The strip also shows any highlighted legend line, such as the editor's current brush.
    let lines = screen
        .status
        .iter()
        .chain(screen.legend.iter().filter(|line| line.stands_out()))
        .cloned()
        .collect();
    if is_stacked(&screen, &style) && shown.set_if_neq(ShownStrip(lines)) {
        commands
            .entity(entity)
            .despawn_children()
            .with_children(|strip| spawn_strip(strip, &shown.0, &style));
    }
}

/// Respawns the ending's card when it or its width has changed, and removes it when there is none.
fn show_card(
    area: Single<&PlayArea>,
    slot: Single<(Entity, &mut ShownCard)>,
    style: Res<Style>,
    mut commands: Commands,
) {
    let (entity, mut shown) = slot.into_inner();
    if shown.set_if_neq(ShownCard(area.card.clone().map(|card| (card, card_columns(&style))))) {
        commands.entity(entity).despawn_children().with_children(|slot| {
            if let Some((card, columns)) = &shown.0 {
                spawn_card(slot, card, *columns, &style);
            }
        });
    }
}

/// Writes the screen's banner and notes under the board, unless an ending's card is shown, and
/// works out how many lines to keep free for them.
fn show_notes(
    mut area: Single<&mut PlayArea>,
    mut words: Single<&mut Words, With<NoteWords>>,
    screen: Res<Screen>,
    style: Res<Style>,
) {
    let columns = style.columns();
    let lines_high = style.size.y / style.line();
    let shape = screen.board.as_ref().map_or(Vec2::ONE, extent);
    // The notes get a share of the window's height, or more if a wide, low board leaves it free.
    // The board is taken to be as wide as the window, and the rest of the page to need 15 lines.
    let board_lines = style.size.x * shape.y / shape.x / style.line();
    let left_by_board = lines_high - 15.0 - board_lines;
    let usual_share = lines_high / if style.is_tall { 8.0 } else { 3.2 };
    let most_lines = usual_share.max(left_by_board).max(2.0) as usize;
    let mut notes: Vec<Line> = Vec::new();
    if area.card.is_none() {
        notes.extend(screen.banner.iter().chain(&screen.notes).cloned());
    }
    let lines = clamp_notes(&notes, columns, most_lines);
    // On a phone, spare room is set aside from the start, so that no tile moves under a finger.
    let set_aside = if style.is_tall { left_by_board as usize } else { 0 };
    area.note_lines = area.note_lines.max(lines.len()).max(set_aside).clamp(1, most_lines);
    words.set_if_neq(Words::of_lines(lines).centred());
}

/// Moves each newly spawned [`panel`] into the play area.
fn adopt_panels(
    slot: Single<Entity, With<PanelSlot>>,
    panels: Query<Entity, (With<Panel>, Without<ChildOf>)>,
    mut commands: Commands,
) {
    for panel in &panels {
        commands.entity(panel).insert(ChildOf(*slot));
    }
}
