//! A run of three levels in one saved game, with a charm taken between them: `run`, or `candy --run`.

use bevy::prelude::*;
use glyphcade::{candy::NextLevel, prelude::*};
use serde::{Deserialize, Serialize};

pub const RUN: GameId = GameId::new("run");
const LEVELS: usize = 3;
const CHARMS: [(&str, &str); 4] = [
    ("blues", "blues score double"),
    ("cross", "stripes fire a cross"),
    ("fours", "four in a row gives a move back"),
    ("twice", "every wave scores double"),
];

#[derive(Resource, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Charms(pub Vec<String>);

impl Charms {
    fn has(&self, name: &str) -> bool {
        self.0.iter().any(|held| held == name)
    }
}

pub struct CharmsPlugin;

impl Plugin for CharmsPlugin {
    fn build(&self, app: &mut App) {
        let on = app.add_mechanic(self, "# Charms\n\nThey last for the whole run.");
        let run = Game::new(RUN, "Charm run", "three levels").based_on(CANDY).with_undo();
        app.add_game(self, run.on_start(deal_first))
            .add_option(self, CANDY, GameOption::switch("run", "Go on to two more levels"))
            .carry_resource::<Charms>(self, "charms")
            .add_command(self, CANDY, "take", take)
            .add_systems(Step::Match, (cross.before(Core), refund.after(Core)).in_set(on))
            .add_systems(Step::Crush, pay.after(Core).in_set(on))
            .add_systems(Step::Judge, offer.after(Core).in_set(on))
            .add_systems(Draw(CANDY), show.after(Core).in_set(on));
    }
}

/// Each level has a mechanic that the one before has not.
fn level(number: usize) -> String {
    let mechanic = ["", "fish = true", "[orders]\nR = 3"][number - 1];
    format!("name = \"Level {number}\"\ntarget = {}\nmoves = 10\n{mechanic}", 300 * number)
}

fn deal_first(mut next: ResMut<NextLevel>) -> Result<(), Refusal> {
    next.deal(level(1));
    Ok(())
}

fn offer(charms: Res<Charms>, mut verdict: Verdict) {
    if verdict.status() == Status::Won && charms.0.len() + 1 < LEVELS {
        verdict.pause("Take a charm: `take blues`, `cross`, `fours` or `twice`.");
    }
}

fn take(
    In(name): In<String>,
    verdict: Verdict,
    mut charms: ResMut<Charms>,
    mut next: ResMut<NextLevel>,
) -> Result<Reply, Refusal> {
    if !verdict.is_paused() || charms.has(&name) || CHARMS.iter().all(|charm| charm.0 != name) {
        return Err(Refusal::new("no_charm", "That charm is not on offer."));
    }
    charms.0.push(name.clone());
    next.deal(level(charms.0.len() + 1));
    Ok(Reply::moved(format!("take {name}")))
}

pub fn hit_cross(blast: &mut Blast) {
    if blast.specials().iter().all(|special| special.kind().group() == Some("striped")) {
        blast.hit_rows(0);
        blast.hit_columns(0);
    }
}

fn cross(charms: Res<Charms>, mut wave: ResMut<Wave>) {
    if charms.has("cross") {
        wave.change_blasts(hit_cross);
    }
}

fn refund(charms: Res<Charms>, wave: Res<Wave>, mut moves: ResMut<Moves>) {
    let has_four = wave.runs().iter().any(|run| run.cells().count() == 4);
    if charms.has("fours") && wave.number() == 1 && has_four {
        moves.grant(1);
    }
}

fn pay(charms: Res<Charms>, mut wave: ResMut<Wave>) {
    if charms.has("blues") {
        let blues = wave.crushed().iter().filter(|(_, candy)| candy.colour() == Some(Colour::Blue));
        let points = Colour::Blue.points() * blues.count() as u64;
        wave.add_points(points as i64);
    }
    if charms.has("twice") {
        wave.multiply_points(200);
    }
}

fn show(charms: Res<Charms>, mut screen: ResMut<Screen>) {
    for (_, about) in CHARMS.iter().filter(|charm| charms.has(charm.0)) {
        screen.legend.push(Line::legend(Span::new("*", Role::Yellow), about));
    }
}
