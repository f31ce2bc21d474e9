//! `duel = "friend"`, or a bot's name: two players take turns, and the higher score wins.

use bevy::prelude::*;
use glyphcade::{candy::ask_bot, prelude::*};
use serde::{Deserialize, Serialize};

#[derive(Resource, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Duel {
    opponent: String,
    pub points: [u64; 2],
}

pub struct DuelPlugin;

impl Plugin for DuelPlugin {
    fn build(&self, app: &mut App) {
        let on = app.add_mechanic(self, "# Duel\n\nTake turns. Player 1 must score the most.");
        app.add_level_key(self, "duel", read)
            .save_resource::<Duel>(self, CANDY, "duel")
            .add_systems(Step::Judge, tally.after(Core).in_set(on))
            .add_systems(Draw(CANDY), show.after(Core).in_set(on))
            .add_observer(answer);
    }
}

fn read(In(value): In<LevelValue>, mut duel: ResMut<Duel>) -> Result<(), Refusal> {
    value.text()?.clone_into(&mut duel.opponent);
    Ok(())
}

fn tally(moves: Res<Moves>, score: Res<Score>, mut duel: ResMut<Duel>, mut verdict: Verdict) {
    let mover = (moves.made() as usize + 1) % 2;
    duel.points[mover] = score.points() - duel.points[1 - mover];
    if moves.left() == 0 && duel.points[0] > duel.points[1] {
        verdict.win();
    } else if moves.left() == 0 {
        verdict.lose("Player 2 wins.");
    }
}

fn answer(_: On<MovePlayed>, duel: Res<Duel>, moves: Res<Moves>, mut commands: Commands) {
    let opponent = duel.opponent.clone();
    if moves.made() % 2 == 1 {
        commands.queue(move |world: &mut World| {
            // No bot is called `friend`.
            if let Ok(line) = ask_bot(world, &opponent) {
                world.commands().send_line(&line);
            }
        });
    }
}

fn show(duel: Res<Duel>, moves: Res<Moves>, mut screen: ResMut<Screen>) {
    for (player, points) in duel.points.iter().enumerate() {
        let turn = if moves.made() as usize % 2 == player { ">" } else { " " };
        screen.status.push(format!("{turn} Player {}: {}", player + 1, grouped(*points)).into());
    }
}
