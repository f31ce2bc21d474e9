//! The chart of a pack's win rates, above the map of its levels.

use bevy::prelude::*;

use super::choosing::Selection;
use crate::{
    arcade::{
        screen::{Line, Role, Span},
        session::Mode,
    },
    frontend::window::{state::style::Style, widgets::words::Words},
};

const BARS: [&str; 8] = ["▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];
/// A level is a spike if its win rate is this far below that of the levels on both sides of it.
const SPIKE: f64 = 0.25;
/// How many times as large as ordinary text the bars are.
const BAR_SIZE: f32 = 1.8;

/// Which part of the chart a text is.
#[derive(Component, PartialEq)]
pub(super) enum Chart {
    Bars,
    Caption,
}

fn is_spike(rates: &[Option<f64>], at: usize) -> bool {
    let rate_at = |at: Option<usize>| *rates.get(at?)?;
    match [at.checked_sub(1), Some(at), Some(at + 1)].map(rate_at) {
        [Some(before), Some(rate), Some(after)] => rate + SPIKE <= before.min(after),
        _ => false,
    }
}

/// Shows a bar for each level near the selected one, and that level's rate in words.
pub(super) fn show_chart(
    mut parts: Query<(&Chart, &mut Words)>,
    mode: Res<Mode>,
    selection: Res<Selection>,
    style: Res<Style>,
) {
    let Mode::Menu(menu) = &*mode else { return };
    let rates = &menu.win_rates.known;
    let most_bars = (style.columns() as f32 / BAR_SIZE) as usize - 1;
    let first =
        selection.item.saturating_sub(most_bars / 2).min(rates.len().saturating_sub(most_bars));
    let mut bars = Line::default();
    for (at, rate) in rates.iter().enumerate().skip(first).take(most_bars) {
        let bar = rate.map_or("·", |rate| BARS[(rate * (BARS.len() - 1) as f64).round() as usize]);
        let role = if at == selection.item {
            Role::Strong
        } else if is_spike(rates, at) {
            Role::Orange
        } else {
            Role::Blue
        };
        bars = bars.then(Span::new(bar, role));
        // The bars of a short pack have room for gaps between them.
        if 2 * rates.len() <= most_bars {
            bars = bars.then(" ");
        }
    }
    let mut caption = match rates.get(selection.item) {
        Some(Some(rate)) => format!("Bot wins level {}: {:.0}%", selection.item + 1, rate * 100.0),
        Some(None) => format!("Level {} has no win rate", selection.item + 1),
        None => "Win rates".to_owned(),
    };
    if let Some(spike) = (0..rates.len()).find(|at| is_spike(rates, *at)) {
        caption += &format!("; spike at {}", spike + 1);
    }
    if menu.win_rates.is_working() {
        caption += "; rating...";
    }
    for (part, mut words) in &mut parts {
        words.set_if_neq(match part {
            // The space keeps the line's height until there is a bar.
            Chart::Bars => Words::new(bars.clone().then(" ")).sized(BAR_SIZE),
            Chart::Caption => Words::dim(caption.clone()),
        });
    }
}
