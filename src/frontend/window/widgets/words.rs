//! Lines of text, in the theme's colours.

use bevy::prelude::*;

use crate::{
    arcade::screen::{Line, Role, Span},
    frontend::window::state::{
        font::{Faces, FontStep},
        sets::Showing,
        style::Style,
    },
};

/// On a light background, text below this size is drawn bold. Bevy blends in linear light, which
/// makes small dark text look faint.
const SMALLEST_THIN_PRINT: f32 = 20.0;

/// What a [`text`] or a [`heading`] says. Query for it to change that.
#[derive(Component, Clone, PartialEq)]
#[require(Text, Pickable = Pickable::IGNORE)]
pub struct Words {
    pub(crate) lines: Vec<Line>,
    /// As a multiple of the usual size.
    size: f32,
    fit: Fit,
    is_centred: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Fit {
    AsItIs,
    Wrapped,
    /// Wrapped to its node's width, and cut after this many lines.
    Clamped(usize),
}

/// Some text, which wraps where it must.
pub fn text(line: impl Into<Line>) -> impl Bundle {
    (Words::new(line).wrapped(), Node { max_width: percent(100), ..default() })
}

/// A large heading in the theme's strong colour, which wraps where it must.
pub fn heading(words: impl Into<String>) -> impl Bundle {
    (Words::strong(words, 1.5).wrapped(), Node { max_width: percent(100), ..default() })
}

impl Words {
    /// Replaces the text.
    pub fn set(&mut self, line: impl Into<Line>) {
        self.lines = vec![line.into()];
    }

    pub(crate) fn new(line: impl Into<Line>) -> Self {
        Self::of_lines(vec![line.into()])
    }

    pub(crate) fn of_lines(lines: Vec<Line>) -> Self {
        Self { lines, size: 1.0, fit: Fit::AsItIs, is_centred: false }
    }

    /// Words in the theme's strong colour, at `size` times the usual size.
    pub(crate) fn strong(words: impl Into<String>, size: f32) -> Self {
        Self::new(Span::new(words.into(), Role::Strong)).sized(size)
    }

    pub(crate) fn dim(words: impl Into<String>) -> Self {
        Self::new(Span::new(words.into(), Role::Dim))
    }

    /// The same words at `size` times the usual size.
    pub(crate) fn sized(self, size: f32) -> Self {
        Self { size, ..self }
    }

    pub(crate) fn wrapped(self) -> Self {
        Self { fit: Fit::Wrapped, ..self }
    }

    pub(crate) fn centred(self) -> Self {
        Self { is_centred: true, ..self }
    }

    /// Takes the whole width of its parent, and is cut after `lines` lines.
    pub(crate) fn clamped(self, lines: usize) -> impl Bundle {
        let node = Node { width: percent(100), min_width: px(0), ..default() };
        (Self { fit: Fit::Clamped(lines), ..self }, node)
    }
}

/// Wraps the lines to `columns` and keeps at most `most`. If any are dropped, the last ends in
/// dots.
pub(crate) fn clamp(lines: &[Line], columns: usize, most: usize) -> Vec<Line> {
    let mut wrapped: Vec<Line> = lines.iter().flat_map(|line| line.wrap(columns)).collect();
    if wrapped.len() > most && most > 0 {
        // Fill the last line that is kept with the start of the first one that is dropped.
        let next = wrapped[most].clone();
        let mut last = wrapped[most - 1].clone().then(" ");
        last.spans.extend(next.spans);
        // The padding makes the line too long, so that `cut` always adds its dots.
        wrapped[most - 1] = last.then(" ".repeat(columns)).cut(columns);
    }
    wrapped.truncate(most);
    wrapped
}

/// Like [`clamp`], but makes room by first dropping blank lines, and then the earliest notes.
pub(crate) fn clamp_notes(notes: &[Line], columns: usize, most: usize) -> Vec<Line> {
    let height = |notes: &[Line]| notes.iter().map(|line| line.wrap(columns).len()).sum::<usize>();
    let mut notes = notes.to_vec();
    if height(&notes) > most {
        notes.retain(|line| line.width() > 0);
    }
    while notes.len() > 1 && height(&notes) > most {
        notes.remove(0);
    }
    clamp(&notes, columns, most)
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, show_words.in_set(Showing::Parts));
}

/// What a node shows now. It is kept so that the text is rebuilt only when the result would differ.
#[derive(Component)]
pub(crate) struct ShownLines {
    pub lines: Vec<Line>,
    made_from: Words,
}

/// Rebuilds a node's text spans when its words, the style or its wrapping have changed.
fn show_words(
    all_words: Query<(Entity, Ref<Words>, Ref<ComputedNode>, Option<&ShownLines>)>,
    faces: Res<Faces>,
    style: Res<Style>,
    mut commands: Commands,
) {
    let theme = &style.inks.theme;
    for (entity, words, node, shown) in &all_words {
        let is_new = words.is_changed() && shown.is_none_or(|shown| shown.made_from != *words);
        let is_stale = is_new || style.is_changed();
        if !is_stale && !node.is_changed() {
            continue;
        }
        let font = FontStep::at_most(style.font.size() * words.size);
        let lines = match words.fit {
            // The width is not known until the first layout, so show one blank line until then.
            Fit::Clamped(_) if node.size().x == 0.0 => vec![" ".into()],
            Fit::Clamped(most) => clamp(&words.lines, font.columns(node.size().x), most),
            _ => words.lines.clone(),
        };
        // Only the node has changed, and the lines come out as they were.
        if !is_stale && shown.is_some_and(|shown| shown.lines == lines) {
            continue;
        }
        let is_faint =
            theme.background.srgba().luminance() > 0.5 && font.size() < SMALLEST_THIN_PRINT;
        let look_of = |role: Role| {
            let is_bold = is_faint || (theme.bold && role == Role::Strong);
            let text_font = faces.text_font(font.size(), is_bold, style.scale);
            (text_font, font.line_height(), TextColor(theme.ink(role).into()))
        };
        // Unwrapped lines are centred with spaces. Bevy would put some between two pixels, blurring
        // them.
        let is_padded = words.is_centred && words.fit != Fit::Wrapped;
        let widest = lines.iter().map(Line::width).max().unwrap_or_default();
        let justify = if words.is_centred && !is_padded { Justify::Center } else { Justify::Left };
        let breaks =
            if words.fit == Fit::Wrapped { LineBreak::WordOrCharacter } else { LineBreak::NoWrap };
        let mut text = commands.entity(entity);
        text.despawn_children().insert((
            look_of(Role::Text),
            font.hinting(),
            TextLayout::new(justify, breaks),
        ));
        for (at, line) in lines.iter().enumerate() {
            let padding = " ".repeat(if is_padded { (widest - line.width()) / 2 } else { 0 });
            // One span holds the break from the line before, and the spaces that centre this line.
            if at > 0 || !padding.is_empty() {
                let start = if at > 0 { format!("\n{padding}") } else { padding };
                text.with_child((TextSpan::new(start), look_of(Role::Text)));
            }
            for span in line.spans.iter().filter(|span| !span.text.is_empty()) {
                text.with_child((TextSpan::new(span.shown(theme.symbols)), look_of(span.role)));
            }
        }
        text.insert(ShownLines { lines, made_from: Words::clone(&words) });
    }
}
