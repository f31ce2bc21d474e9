//! The public calls that no example and no other test has a need for.

use bevy::prelude::*;
use glyphcade::{Document, Stored, prelude::*};
use serde_json::Value;

use crate::support::*;

static CROSS: Kind = Kind::special("x", "cross", |blast| {
    blast.hit_rows(0);
    blast.hit_columns(0);
});
static BURST: Kind = Kind::special("*", "burst", |blast| blast.hit_square(1));
static DYE: Kind = Kind::special("d", "dye", |blast| blast.hit_colour(Colour::Red));

#[derive(Resource, Default)]
struct FirstHits(usize);

#[test]
fn a_blast_hits_lines_squares_and_colours() {
    let mut game = with(|app, plugin| {
        let note = |wave: Res<Wave>, mut hits: ResMut<FirstHits>| {
            if wave.number() == 1 {
                hits.0 = wave.hit().len();
            }
        };
        app.add_piece(plugin, &CROSS).add_piece(plugin, &BURST).add_piece(plugin, &DYE);
        app.init_resource::<FirstHits>().add_systems(Step::Crush, note.after(Core));
    })
    .unwrap();
    for (token, hits) in [("Rx", 17), ("R*", 5), ("Rd", 6)] {
        game.start_level(&calm_board(&format!("a1={token} b1=R d1=R f9=R g9=R i9=R"))).unwrap();
        game.send("d1 c1").unwrap();
        assert_eq!(game.world().resource::<FirstHits>().0, hits, "{token}");
    }
}

#[test]
fn a_rule_adds_a_hit_takes_points_and_lets_a_goal_grow() {
    let mut game = with(|app, _| {
        let hit_below = |mut wave: ResMut<Wave>| {
            if let Some(cell) = wave.swap().to.offset(1, 0).filter(|_| wave.number() == 1) {
                wave.add_hit(cell);
            }
        };
        let fine = |mut score: ResMut<Score>, mut goals: ResMut<Goals>| {
            score.subtract(u64::MAX);
            goals.set_left("debt", 7);
        };
        app.add_systems(Step::Start, |mut goals: ResMut<Goals>| goals.add("debt", 5))
            .add_systems(Step::Match, hit_below.after(Core))
            .add_systems(Step::End, fine);
    })
    .unwrap();
    game.start_level(&(three_reds("") + &jelly("c2=1"))).unwrap();
    game.send("d1 c1").unwrap();
    assert_has(game.screen(), &["Score 0", "Jelly left 0 of 1", "Debt left 7 of 5"]);
}

/// The cells of every run so far, saved as one string.
#[derive(Resource, Default)]
struct Trail(Vec<Cell>);

impl Stored for Trail {
    fn capture(world: &mut World) -> Self {
        Self(world.resource::<Self>().0.clone())
    }

    fn restore(&self, world: &mut World) {
        world.insert_resource(Self(self.0.clone()));
    }

    fn to_json(&self) -> Value {
        self.0.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ").into()
    }

    fn from_json(json: &Value, _: &mut World) -> Result<Self, Refusal> {
        let cells = json.as_str().unwrap_or_default().split_whitespace().map(str::parse);
        cells.collect::<Result<_, _>>().map(Self)
    }

    fn reset(world: &mut World) {
        world.insert_resource(Self::default());
    }
}

#[test]
fn state_can_be_saved_in_a_form_of_its_own() {
    let mut game = with(|app, plugin| {
        let follow = |wave: Res<Wave>, mut trail: ResMut<Trail>| {
            trail.0.extend(wave.runs().iter().flat_map(Run::cells));
        };
        app.save_state::<Trail>(plugin, CANDY, "trail").add_systems(Step::Crush, follow);
    })
    .unwrap();
    game.start_level(&three_reds("")).unwrap();
    game.send("d1 c1").unwrap();
    assert_has(game.save(), &["a1 b1 c1"]);
    assert_eq!(game.check_consistency(&[]), Ok(()));
}

#[test]
fn a_game_has_a_series_captions_and_fields_of_its_own() {
    const NOTES: GameId = GameId::new("notes");
    let mut game = with(|app, plugin| {
        let view = |setup: Res<Setup>, mut screen: ResMut<Screen>| {
            let mut tiles = Tiles::new(Size::new(2, 4)).captioned(2, "East");
            tiles.put(
                Cell::new(0, 0),
                "n",
                setup.document().map(Document::origin).unwrap_or_default(),
            );
            screen.notes.extend(tiles.describe(Cell::new(0, 0)).map(Line::from));
            screen.board = Some(tiles);
        };
        let page = |name: &str| MenuEntry::new(name, "").with("page", name);
        let notes = Game::new(NOTES, "Notes", "")
            .option(GameOption::document("page", "", |name| Some(Document::built_in(name, ""))))
            .option(GameOption::number("size", "", 1..=9).ask("Size?"))
            .skip_questions_if(|setup| setup.document().is_some())
            .menu_entry(MenuEntry::new("Book", "").series(["one", "two"].map(page)))
            .paint_help(|word| (word == "n").then(|| Span::from("n").symbol('♥')))
            .on_start(|| Ok(()))
            .on_command(|In(line): In<String>, mut status: ResMut<Status>| {
                *status = Status::Won;
                Ok(Reply::moved(&line).with_field("echo", line))
            })
            .view(view);
        app.add_game(plugin, notes).add_help(NOTES, "    n n");
    })
    .unwrap();
    for line in ["book", "one", "done"] {
        game.send(line).unwrap();
    }
    assert_eq!(game.json()["echo"], "done");
    game.send("next").unwrap();
    assert_has(game.screen(), &["East", "a1: two"]);
    assert_has(shown(&mut game), &["East"]);
    game.settings("theme = \"shapes\"");
    game.press("?");
    assert_has(shown(&mut game), &["♥ ♥"]);
}
