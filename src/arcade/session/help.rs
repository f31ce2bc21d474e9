//! Turns help texts into lines.
//!
//! Blank lines divide a text into blocks. A block that is indented by four spaces is a drawing. A
//! block that is indented by two keeps its line breaks. A block that starts with `# ` is a heading.
//! Any other block is a paragraph.

use super::Mode;
use crate::arcade::{
    registry::{Registry, Switches},
    screen::{Line, Medium, Role, Span},
};

const MENU_HELP: &str = include_str!("../../../assets/help/menu.txt");
const COMMON_HELP: &str = include_str!("../../../assets/help/common.txt");

/// The help for the open game, the editor or the menu. Each paragraph is one line, for the front
/// end to wrap.
pub(crate) fn help_page(
    registry: &Registry,
    switches: &Switches,
    mode: &Mode,
    medium: Medium,
) -> Vec<Line> {
    let sections = sections_for(mode, registry, switches);
    let paint = |word: &str| registry.paint_help(mode.game()?, word, switches);
    let mut lines = Vec::new();
    for block in sections.iter().flat_map(|section| section.trim_matches('\n').split("\n\n")) {
        if block.starts_with("    ") {
            // A drawing says nothing to a screen reader; the sentences around it say the same.
            if medium == Medium::Speech {
                continue;
            }
            lines.extend(block.lines().map(|line| drawing(line, paint)));
        } else if block.starts_with("  ") {
            lines.extend(block.lines().map(|line| Line::from(line.to_owned())));
        } else if let Some(heading) = block.strip_prefix("# ") {
            lines.push(Span::new(heading.to_owned(), Role::Strong).into());
        } else {
            lines.push(block.replace('\n', " ").into());
        }
        lines.push(Line::default());
    }
    // No blank line follows the last block.
    lines.pop();
    lines
}

/// The help texts for the editor, the menu or the open game. Mechanics that are off are left out.
fn sections_for(mode: &Mode, registry: &Registry, switches: &Switches) -> Vec<&'static str> {
    if let Mode::Editing(editor) = mode {
        return vec![editor.help];
    }
    let Some(setup) = mode.setup() else { return vec![MENU_HELP] };
    let game = &setup.game;
    // A game that is based on another has that game's help.
    let mut sections = match registry.find(game.rules.name()) {
        Ok(rules) => (rules.help)(setup),
        Err(_) => Vec::new(),
    };
    for &(mechanic, text) in &registry.additions(game.rules).help {
        if mechanic.is_none_or(|mechanic| switches.is_on(mechanic)) {
            sections.push(text);
        }
    }
    // The common help is about commands such as `new` and `retry`, which a saved game takes.
    if game.is_saved {
        sections.push(COMMON_HELP);
    }
    sections
}

/// One line of a drawing. `paint` gives a word the look that it has on the board, or returns `None`
/// to leave it plain.
fn drawing(line: &str, paint: impl Fn(&str) -> Option<Span>) -> Line {
    let mut drawn = Line::default();
    for (at, word) in line.split(' ').enumerate() {
        if at > 0 {
            drawn.spans.push(" ".into());
        }
        drawn.spans.push(paint(word).unwrap_or_else(|| word.to_owned().into()));
    }
    drawn
}
