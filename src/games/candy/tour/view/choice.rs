//! The choice between two stops: cards for the window, and sentences for the rest.

use bevy::prelude::*;

use super::{TourView, earnings, held_in_words, rule};
use crate::{
    arcade::{
        grid::Size,
        screen::{Choice, ChoiceCard, Line, Look, Medium, Milepost, Role, Screen, Span, Tiles},
        text::{counted, grouped},
    },
    games::candy::{
        level::{Catalogue, text_of, texts_of},
        tour::{
            Route,
            boards::TourBoard,
            state::{MOST_HELD, MOVES_FOR_SKIPPING},
        },
        view::Moment,
    },
};

/// Shows the choice, once the move that won the stop has been animated.
pub(super) fn draw(
    game: TourView,
    catalogue: Res<Catalogue>,
    moment: Res<Moment>,
    medium: Res<Medium>,
    mut screen: ResMut<Screen>,
) {
    if !game.tour.is_at_choice() || moment.is_playing() {
        return;
    }
    let route = game.route();
    let carried = counted(game.tour.carried.into(), "move");
    let heading = format!("Stop {} won, {carried} to carry", game.tour.stops_won);
    let next_stop = next_stop_in_words(&game, &route);
    if *medium == Medium::Window {
        screen.choice = Some(Choice {
            heading,
            route: mileposts(&game, &route),
            next_board: sketch(route.stops[game.tour.stops_won].board, &catalogue),
            next_stop,
            offer: offer_as_cards(&game),
            held: held_as_cards(&game),
            most_held: MOST_HELD,
            other_commands: other_commands(&game),
        });
        return;
    }
    screen.notes = vec![format!("{heading}.").into()];
    screen.notes.extend(next_stop);
    for (number, charm) in (1..).zip(game.offer()) {
        screen.notes.push(format!("Take {number}. {}: {}", charm.name, charm.about).into());
    }
    let mut take = "`take 1`";
    if game.tour.held.len() == MOST_HELD {
        screen.notes.extend(held_in_words(&game).iter().map(|it| format!("Drop {it}").into()));
        take = "`take 1 drop 5`";
    }
    let how = format!("Type {take}, `skip` for two more moves, or `reroll` for one fewer.");
    screen.notes.push(how.into());
}

/// Two lines: the next stop's target and moves, and then its handicap or its board's tip.
fn next_stop_in_words(game: &TourView, route: &Route) -> Vec<Line> {
    let stop = &route.stops[game.tour.stops_won];
    let moves = counted(route.moves(&game.tour, &game.charms).into(), "move");
    let next = format!("Next: {}, {} in {moves}.", stop.board.name, grouped(stop.target));
    let about = match stop.handicap {
        Some(handicap) => Span::new(format!("{}: {}", handicap.name, handicap.about), Role::Red),
        None => Span::new(text_of(stop.board.text, "tip").unwrap_or_default(), Role::Dim),
    };
    vec![Span::new(next, Role::Strong).into(), about.into()]
}

/// The route, as a sign, a name and a target for each stop. A handicap takes its board's place.
fn mileposts(game: &TourView, route: &Route) -> Vec<Milepost> {
    let mut posts = Vec::new();
    for (at, stop) in route.stops.iter().enumerate() {
        let is_won = at < game.tour.stops_won;
        let is_next = at == game.tour.stops_won;
        let role = if is_next { Role::Strong } else { Role::Dim };
        let sign = match stop.handicap {
            _ if is_won => Span::new("✓", Role::Green),
            Some(handicap) => handicap.span(),
            None => Span::new("●", role),
        };
        let name = stop.handicap.map_or(stop.board.name, |handicap| handicap.name);
        let name = Span::new(name, if is_won { Role::Green } else { role });
        posts.push(Milepost { sign, name, target: grouped(stop.target) });
    }
    posts
}

/// A board as its file draws it, with no candies dealt.
fn sketch(board: TourBoard, catalogue: &Catalogue) -> Tiles {
    let size = Size::new(9, 9);
    let [pieces, jelly] = texts_of(board.text, ["board", "jelly"]);
    let mut tiles = Tiles::new(size);
    for (cell, token) in size.cells().zip(pieces.split_whitespace()) {
        let span = match catalogue.piece(token) {
            Some(piece) => piece.span(),
            None if token == "." => Span::new(".", Role::Dim).look(Look::Gap),
            None => Span::new("·", Role::Dim),
        };
        tiles.put(cell, span, "");
    }
    for (cell, layers) in size.cells().zip(jelly.split_whitespace()) {
        if let (Some(tile), Ok(layers @ 1..)) = (tiles.get_mut(cell), layers.parse()) {
            tile.add_floor(Span::new("~", Role::Violet).look(Look::Floor(layers)));
        }
    }
    tiles
}

fn offer_as_cards(game: &TourView) -> Vec<ChoiceCard> {
    let cards = (1..).zip(game.offer()).map(|(number, charm)| ChoiceCard {
        icon: charm.span(),
        name: charm.name,
        about: charm.about.to_owned(),
        remark: charm.sort.words().to_owned(),
        command: format!("take {number}"),
    });
    cards.collect()
}

fn held_as_cards(game: &TourView) -> Vec<ChoiceCard> {
    let cards = (1..).zip(game.held()).map(|(number, (charm, held))| ChoiceCard {
        icon: charm.span(),
        name: charm.name,
        about: rule(charm, held),
        remark: earnings(held),
        command: format!("drop {number}"),
    });
    cards.collect()
}

fn other_commands(game: &TourView) -> Vec<(String, &'static str)> {
    let mut commands = vec![(format!("Skip: +{MOVES_FOR_SKIPPING} moves"), "skip")];
    if game.tour.carried > 0 {
        commands.push(("Reroll: -1 move".to_owned(), "reroll"));
    }
    commands
}
