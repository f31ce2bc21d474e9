//! Characters with roles.

use std::{borrow::Cow, fmt};

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::{LineKind, Look};

/// What some characters are for. A theme may colour them by their role, or may not, so never show a
/// fact by a role alone.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Role {
    /// Ordinary text.
    #[default]
    Text,
    /// Labels and other things that the eye may pass over.
    Dim,
    /// Headings, the cursor and news.
    Strong,
    /// Something red.
    Red,
    /// Something yellow.
    Yellow,
    /// Something green.
    Green,
    /// Something blue.
    Blue,
    /// Something orange.
    Orange,
    /// Something violet.
    Violet,
}

impl Role {
    pub(crate) const ALL: [Self; 9] = {
        use Role::*;
        [Text, Dim, Strong, Red, Yellow, Green, Blue, Orange, Violet]
    };
}

/// Some characters with one role.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Span {
    pub(crate) text: Cow<'static, str>,
    pub(crate) role: Role,
    pub(crate) symbol: Option<char>,
    pub(crate) look: Look,
}

impl Span {
    /// This text in this role.
    pub fn new(text: impl Into<Cow<'static, str>>, role: Role) -> Self {
        Self { text: text.into(), role, symbol: None, look: Look::Plain }
    }

    /// Gives themes such as `shapes` a symbol to show in place of the first character. It must be
    /// one that DejaVu Sans Mono has.
    pub fn symbol(self, symbol: char) -> Self {
        Self { symbol: Some(symbol), ..self }
    }

    /// Says how the window draws it as a token.
    pub fn look(self, look: Look) -> Self {
        Self { look, ..self }
    }

    /// Its width in terminal columns. A wide character, such as a Chinese one, takes two.
    pub(crate) fn width(&self) -> usize {
        self.text.width()
    }
}

impl From<String> for Span {
    fn from(text: String) -> Self {
        Self::new(text, Role::Text)
    }
}

impl From<&'static str> for Span {
    fn from(text: &'static str) -> Self {
        Self::new(text, Role::Text)
    }
}

/// A line of spans. Make one from a string or a [`Span`] with `.into()`.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Line {
    pub(crate) spans: Vec<Span>,
    pub(crate) kind: LineKind,
    /// The command that a click on this line sends.
    pub(crate) command: Option<String>,
}

impl Line {
    /// A legend line: something from the board, then what it means.
    pub fn legend(token: impl Into<Span>, meaning: impl fmt::Display) -> Self {
        let token = token.into();
        // The token is padded to three columns, and always has at least one space after it.
        let gap = " ".repeat(3usize.saturating_sub(token.width()).max(1));
        Self::from(token).then(format!("{gap}{meaning}")).with_kind(LineKind::Legend)
    }

    /// Tells the window to show this line of the status as a large number under `label`, with a
    /// warning while it `is_low`.
    pub fn as_counter(self, label: &'static str, number: u64, is_low: bool) -> Self {
        self.with_kind(LineKind::Counter { label: label.to_owned(), number, is_low })
    }

    /// Makes this line of the status or the legend a button. A click in the window sends `command`.
    pub fn as_button(self, command: impl Into<String>) -> Self {
        Self { command: Some(command.into()), ..self }
    }

    /// Changes its words and nothing else, so it keeps its roles, symbols and meter. `change` gets
    /// each span's text, and the labels that the window shows in their place. A legend's token is
    /// left alone.
    pub fn change_text(&mut self, mut change: impl FnMut(&str) -> String) {
        // A legend's first span is its token, which is skipped.
        let spans_to_skip = if self.kind == LineKind::Legend { 1 } else { 0 };
        for span in self.spans.iter_mut().skip(spans_to_skip) {
            span.text = change(&span.text).into();
        }
        match &mut self.kind {
            LineKind::Counter { label, .. } => *label = change(label),
            LineKind::Meter(meter) => {
                meter.label = change(&meter.label);
                meter.reading = change(&meter.reading);
            }
            _ => {}
        }
    }

    pub(crate) fn with_kind(self, kind: LineKind) -> Self {
        Self { kind, ..self }
    }

    /// Whether the words after a legend's token are highlighted, as for the editor's current brush.
    pub(crate) fn stands_out(&self) -> bool {
        self.spans.iter().skip(1).any(|span| span.role == Role::Strong)
    }

    /// The line with more at its end.
    pub fn then(mut self, span: impl Into<Span>) -> Self {
        self.spans.push(span.into());
        self
    }

    pub(crate) fn width(&self) -> usize {
        self.spans.iter().map(Span::width).sum()
    }

    /// Breaks it into lines of at most `width` columns, between words where it can. A line that
    /// fits is kept as it is.
    pub(crate) fn wrap(&self, width: usize) -> Vec<Self> {
        if self.width() <= width {
            return vec![self.clone()];
        }
        let text = self.to_string();
        let options = textwrap::Options::new(width.max(1))
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        let mut lines = Vec::new();
        let mut end = 0;
        // Each part is found again in the text, so that it can keep the roles of its spans.
        for part in textwrap::wrap(&text, options) {
            let start = end + text[end..].find(part.as_ref()).unwrap_or_default();
            end = start + part.len();
            lines.push(self.slice(start, end));
        }
        lines
    }

    /// At most `width` characters of it, ending in dots if some were cut.
    pub(crate) fn cut(&self, width: usize) -> Self {
        if self.width() <= width {
            return self.clone();
        }
        let mut kept_bytes = 0;
        let mut used_columns = 0;
        for character in self.to_string().chars() {
            used_columns += character.width().unwrap_or_default();
            // The last column is left for the dots.
            if used_columns >= width {
                break;
            }
            kept_bytes += character.len_utf8();
        }
        self.slice(0, kept_bytes).then(Span::new("…", Role::Dim))
    }

    /// The part of the line between two byte offsets of its whole text. The spans keep their roles.
    fn slice(&self, start: usize, end: usize) -> Self {
        let mut line = Self::default();
        let mut span_start = 0;
        for span in &self.spans {
            // `from` and `to` are byte offsets within this span.
            let from = start.saturating_sub(span_start);
            let to = end.saturating_sub(span_start).min(span.text.len());
            if from < to {
                let text = span.text[from..to].to_owned().into();
                line.spans.push(Span {
                    text,
                    role: span.role,
                    look: span.look,
                    // A symbol replaces the span's first character, so only the start keeps it.
                    symbol: if from == 0 { span.symbol } else { None },
                });
            }
            span_start += span.text.len();
        }
        line
    }

    /// Sets short items side by side, on as few lines of `width` characters as hold them.
    pub(crate) fn flow(items: &[Self], width: usize) -> Vec<Self> {
        const GAP: &str = "   ";
        let mut lines: Vec<Self> = Vec::new();
        for item in items.iter().filter(|item| item.width() > 0) {
            match lines.last_mut() {
                Some(line) if line.width() + GAP.len() + item.width() <= width => {
                    line.spans.push(GAP.into());
                    line.spans.extend(item.spans.iter().cloned());
                }
                _ => lines.extend(item.wrap(width)),
            }
        }
        lines
    }
}

impl<T: Into<Span>> From<T> for Line {
    fn from(span: T) -> Self {
        Self { spans: vec![span.into()], ..Self::default() }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.spans.iter().try_for_each(|span| f.write_str(&span.text))
    }
}
