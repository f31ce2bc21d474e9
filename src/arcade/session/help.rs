//! Turns help texts into lines.

use super::Mode;
use crate::arcade::{
    registry::{Registry, Switches},
    screen::{Line, Medium, Role, Span},
};

const MENU_HELP: &str = include_str!("../../../assets/help/menu.txt");
const COMMON_HELP: &str = include_str!("../../../assets/help/common.txt");

/// The help for a game, or for the menu. Each paragraph is one line, for the front end to wrap.
pub(crate) fn help_page(
    registry: &Registry,
    switches: &Switches,
    mode: &Mode,
    medium: Medium,
) -> Vec<Line> {
    let game = mode.game();
    let sections = match (mode, game) {
        (Mode::Editing(editor), _) => vec![editor.help],
        (_, Some(game)) => {
            let own = registry.additions(game.rules).help.iter().filter_map(|(mechanic, text)| {
                mechanic.is_none_or(|mechanic| switches.is_on(mechanic)).then_some(*text)
            });
            own.chain(game.is_saved.then_some(COMMON_HELP)).collect()
        }
        _ => vec![MENU_HELP],
    };
    let by_ear = medium == Medium::Speech;
    let paint = |word: &str| registry.paint_help(game?, word, switches);
    let mut lines = Vec::new();
    for block in sections.iter().flat_map(|section| section.trim_matches('\n').split("\n\n")) {
        if block.starts_with("    ") {
            // A drawing says nothing to a screen reader; the sentences around it say the same.
            if by_ear {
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
    lines.pop();
    lines
}

fn drawing(line: &str, paint: impl Fn(&str) -> Option<Span>) -> Line {
    let mut drawn = Line::default();
    for (at, word) in line.split(' ').enumerate() {
        drawn.spans.extend((at > 0).then(|| " ".into()));
        drawn.spans.push(paint(word).unwrap_or_else(|| word.to_owned().into()));
    }
    drawn
}
