//! A stop in play: the charms beside the board, each wave's sum, and the ending.

use bevy::prelude::*;

use super::{TourView, earnings, rule};
use crate::{
    arcade::{
        registry::Status,
        screen::{Line, LineKind, Medium, Role, Screen, Span},
        text::{counted, grouped},
    },
    games::candy::{
        level::Level,
        rules::{Moves, Wave},
        tour::{
            Charm, STOPS,
            pay::{Account, Act},
        },
        view::Moment,
    },
};

/// The charms that are lit in the frame being drawn, with what they did. A wave has two frames:
/// the crush, then the fall. Each lights the charms that have acted in the wave so far, except that
/// multiplying is shown only in the fall.
fn lit(account: &Account, wave: &Wave, moment: &Moment) -> Vec<(&'static Charm, Act)> {
    if !moment.shows_wave() {
        return Vec::new();
    }
    // Nothing has been refilled yet in the frame of the crush.
    let is_falling = !wave.refilled().is_empty();
    let mut acts = account.acts.clone();
    acts.retain(|(_, act)| is_falling || !matches!(act, Act::Multiplied(_)));
    // If a charm acted several times in a row, only the first of those acts is kept.
    acts.dedup_by_key(|(charm, _)| charm.name);
    acts
}

/// Such as "+300" or "×1.5", or "!" for a rule that was changed.
fn act_in_signs(act: Act) -> String {
    match act {
        Act::Added(points) if points < 0 => format!("-{}", grouped(points.unsigned_abs())),
        Act::Added(points) => format!("+{}", grouped(points.unsigned_abs())),
        Act::Multiplied(percent) => format!("×{}", f64::from(percent) / 100.0),
        Act::ChangedRule => "!".to_owned(),
    }
}

/// Adds the stop's number, its handicap and the held charms. Before the first move, also the route.
pub(super) fn draw_stop(
    game: TourView,
    level: Res<Level>,
    moves: Res<Moves>,
    account: Res<Account>,
    wave: Res<Wave>,
    moment: Res<Moment>,
    medium: Res<Medium>,
    mut screen: ResMut<Screen>,
) {
    let board = level.name.as_deref().unwrap_or_default();
    screen.title = format!("Tour: {board}, stop {} of {STOPS}", game.tour.stop());
    // A stop has no stars.
    screen.status.retain(|line| line.kind != LineKind::Aside);
    if let Some(name) = &game.tour.handicap {
        let handicap = game.charms.named(name);
        let words = format!("{}: {}", handicap.name, handicap.about);
        // A listener hears it once, and not after every move.
        let is_due = *medium != Medium::Speech || moves.made() == 0;
        if is_due && screen.banner.is_none() {
            screen.notes.push(Span::new(words, Role::Red).into());
        }
    }
    let lit = lit(&account, &wave, &moment);
    let mut rules = Vec::new();
    for (charm, held) in game.held() {
        let (name_role, remark) = match lit.iter().find(|(it, _)| it.name == charm.name) {
            Some((_, act)) => (Role::Yellow, Span::new(act_in_signs(*act), Role::Strong)),
            None => (Role::Text, Span::new(earnings(held), Role::Dim)),
        };
        let glyph = if *medium == Medium::Speech { Span::default() } else { charm.span() };
        let line = Line::from(glyph).then(Span::new(format!(" {} ", charm.name), name_role));
        screen.status.push(line.then(remark).with_kind(LineKind::Aside));
        rules.push(Line::legend(charm.span(), rule(charm, held)));
    }
    screen.legend.splice(..0, rules);
    if game.tour.stops_won == 0 && moves.made() == 0 {
        let route = game.route();
        let mut names = Vec::new();
        for stop in &route.stops {
            names.push(match stop.handicap {
                Some(handicap) => format!("{} ({})", stop.board.name, handicap.name),
                None => stop.board.name.to_owned(),
            });
        }
        let names = names.join(", ");
        let words =
            format!("The route: {names}. Up to {} spare moves carry over.", route.most_carried());
        screen.notes.push(Span::new(words, Role::Dim).into());
    }
}

/// While a wave is shown, its note is its points times its multiplier, and the charms that acted.
pub(super) fn draw_wave(
    account: Res<Account>,
    wave: Res<Wave>,
    moment: Res<Moment>,
    mut screen: ResMut<Screen>,
) {
    if !moment.shows_wave() {
        return;
    }
    let (sum, total) = (wave.points_before_multiplying(), wave.total_points());
    // All the multipliers together, to two decimal places.
    let multiplier = (total as f64 / sum.max(1) as f64 * 100.0).round() / 100.0;
    let words =
        format!("Wave {}: {} × {multiplier} = {}", wave.number(), grouped(sum), grouped(total));
    let mut line = Line::from(Span::new(words, Role::Strong));
    for (charm, act) in lit(&account, &wave, &moment) {
        line = line.then("  ").then(charm.span()).then(format!(" {}", act_in_signs(act)));
    }
    screen.notes = vec![line];
}

/// Sums up the whole tour, in place of the words about its last stop.
pub(super) fn draw_ending(game: TourView, status: Res<Status>, mut screen: ResMut<Screen>) {
    if screen.banner.is_none() {
        return;
    }
    let banner = if *status == Status::Won {
        screen.notes.clear();
        format!("Tier {} won!", game.route().tier)
    } else {
        format!("Lost at stop {}", game.tour.stop())
    };
    screen.banner = Some(Span::new(banner, Role::Strong).into());
    for (charm, held) in game.held() {
        let line = Line::from(charm.span()).then(format!(" {} ", charm.name));
        screen.notes.push(line.then(Span::new(earnings(held), Role::Dim)));
    }
    let best = game.tour.best_move;
    if best.points > 0 {
        let (points, waves) = (grouped(best.points), counted(best.waves.into(), "wave"));
        screen.notes.push(format!("Best move: {points} in {waves}, at stop {}.", best.stop).into());
    }
}
