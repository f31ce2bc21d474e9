//! The plugin API: what it lets a plugin do, and the mistakes that it names.

use bevy::{
    ecs::schedule::{LogLevel, ScheduleBuildSettings},
    prelude::*,
};
use glyphcade::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{candy_cases::case, support::*};

static STONE: Kind = Kind::blocker("S", "stone").falling();

fn echo(In(line): In<String>) -> Result<Reply, Refusal> {
    Ok(Reply::says(line))
}

pub fn game(name: &'static str) -> Game {
    Game::new(GameId::new(name), "A game", "")
        .on_start(|| -> Result<(), Refusal> { Ok(()) })
        .on_command(echo)
        .view(|| {})
}

fn ignore(_: In<LevelValue>) -> Result<(), Refusal> {
    Ok(())
}

#[test]
fn two_plugins_that_claim_one_thing_are_both_named() {
    let claims: [(fn(&mut App, &Named), &str); 4] = [
        (|app, plugin| _ = app.add_piece(plugin, &STONE), "the token `S`"),
        (|app, plugin| _ = app.add_level_key(plugin, "nuts", ignore), "the level key `nuts`"),
        (|app, plugin| _ = app.add_key(plugin, CANDY, "x", "goals"), "the key `X`"),
        (|app, plugin| _ = app.add_game(plugin, game("chess")), "the game name `chess`"),
    ];
    for (claim, what) in claims {
        let both = Testbed::new(move |app| {
            app.add_plugins((Named("a::Toffee", claim), Named("b::fudge::plugin", claim)));
        });
        assert_has(both.err().unwrap(), &[&format!("Toffee and fudge both claim {what}")]);
    }
}

#[test]
fn a_mistake_names_its_plugin() {
    static RED_TOO: Kind = Kind::blocker("r", "rock");
    static LONG: Kind = Kind::blocker("ROCK", "rock");
    static CORNER: Shape = Shape::new(&["XX", "X."], &STONE);
    let mistakes: [(fn(&mut App, &Named), &str); 15] = [
        (
            |app, plugin| _ = app.add_piece(plugin, &RED_TOO),
            "CandyPlugin and Toffee both claim the token `R`",
        ),
        (|app, plugin| _ = app.add_piece(plugin, &LONG), "one or two characters"),
        (|app, plugin| _ = app.add_shape(plugin, &CORNER), "add_piece"),
        (|app, plugin| _ = app.add_level_key(plugin, "moves", ignore), "the level key `moves`"),
        (|app, plugin| _ = app.add_key(plugin, CANDY, "q", "goals"), "the key `Q`"),
        (|app, plugin| _ = app.add_key(plugin, CANDY, "Banana", "goals"), "not a key"),
        (
            |app, plugin| _ = app.save_resource::<Seen>(plugin, CANDY, "score"),
            "the saved name `score`",
        ),
        (
            |app, plugin| _ = app.changes_rules(plugin, GameId::new("cnady")),
            "`cnady`, which is not a game",
        ),
        (|app, plugin| _ = app.add_command(plugin, CANDY, "undo", echo), "the command `undo`"),
        (|app, plugin| _ = app.add_command(plugin, CANDY, "e4", echo), "small letters"),
        (
            |app, plugin| _ = app.add_levels(plugin, "Mine", &[("moat", "")]),
            "the level name `moat`",
        ),
        (|app, plugin| _ = app.add_game(plugin, game("candy")), "the game name `candy`"),
        (|app, plugin| _ = app.add_game(plugin, game("../x")), "small letters"),
        (
            |app, plugin| {
                _ = app.add_game(plugin, game("go").option(GameOption::switch("json", "")))
            },
            "`json`",
        ),
        (
            |app, plugin| _ = app.add_game(plugin, Game::new(GameId::new("go"), "Go", "")),
            "on_start",
        ),
    ];
    for (mistake, cause) in mistakes {
        assert_has(with(mistake).err().unwrap(), &["Toffee", cause]);
    }
}

#[test]
fn the_rule_schedules_have_one_order() {
    let mut game = with(|app, _| {
        for &step in Step::ALL {
            let strict =
                ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..default() };
            app.get_schedule_mut(step).unwrap().set_build_settings(strict);
        }
    })
    .unwrap();
    game.start(ENDLESS).unwrap();
    assert_eq!(play(&mut game, 1).len(), 1);
}

#[derive(Resource, Clone, Default, PartialEq, Serialize, Deserialize)]
struct Seen(Vec<String>);

#[test]
fn a_system_can_join_each_step_and_read_the_wave() {
    let mut game = with(|app, _| {
        app.init_resource::<Seen>();
        for &step in Step::ALL {
            let note = move |wave: Res<Wave>, mut seen: ResMut<Seen>| {
                let counts = [
                    wave.matched().len(),
                    wave.fired().len(),
                    wave.crushed().len(),
                    wave.rewards().len(),
                ];
                seen.0.push(format!("{step:?} {counts:?}"));
            };
            app.add_systems(step, note.after(Core));
        }
    })
    .unwrap();
    let case = case("a match of four with a special fires it and earns a reward");
    game.start_level(&case.level()).unwrap();
    game.send(&case.swap).unwrap();
    assert_eq!(game.world().resource::<Wave>().swap().to_string(), case.swap);
    insta::assert_snapshot!(game.world().resource::<Seen>().0.join("\n"));
}

#[test]
fn a_falling_piece_can_be_a_goal() {
    fn collect(mut board: BoardMut, mut goals: ResMut<Goals>) {
        for cell in board.cells().iter().filter(|cell| cell.row() == 1) {
            if board.piece(cell).is_some_and(|piece| piece.is(&STONE)) {
                board.remove(cell);
                goals.advance("stones", 1);
            }
        }
    }
    let mut game = with(|app, plugin| {
        let add_goal = |mut goals: ResMut<Goals>| goals.add("stones", 1);
        app.add_piece(plugin, &STONE)
            .add_systems(Step::Start, add_goal)
            .add_systems(Step::End, collect);
    })
    .unwrap();
    game.start_level(&format!("drops = \"G Y O B\"\n{}", calm_board("a1=S a2=R b2=R d2=R")))
        .unwrap();
    assert_eq!(game.send("a1 a2").unwrap_err().code(), "not_swappable");
    game.send("d2 c2").unwrap();
    assert_eq!([&game.json()["status"], &game.json()["target"]], [&json!("won"), &json!(null)]);
    assert!(!game.json()["board"].to_string().contains(['S', '?']));
}

#[derive(Component, Clone, Serialize, Deserialize)]
struct Lucky;

#[test]
fn a_saved_component_follows_its_candy_through_falls_undo_saves_and_look_ahead() {
    fn bless(board: Board, mut commands: Commands) {
        commands.entity(board.entity(Cell::new(0, 0)).unwrap()).insert(Lucky);
    }
    fn pay(lucky: Query<&Cell, With<Lucky>>, mut score: ResMut<Score>) {
        score.add(lucky.iter().map(|cell| 100_000 * cell.row() as u64).sum());
    }
    let mut game = with(|app, plugin| {
        app.save_component::<Lucky>(plugin, CANDY, "lucky")
            .add_systems(Step::Start, bless)
            .add_systems(Step::End, pay);
    })
    .unwrap();
    let board = calm_board("a2=R b2=R d2=R d9=Y e9=O f9=O h9=O i9=O g8=O");
    game.start_level(&format!("target = 1000000\n{board}")).unwrap();
    // Only a bot that sees the lucky candy fall prefers three reds to five oranges.
    assert_has(game.send("hint").unwrap(), &["c2 d2"]);
    game.send("c2 d2").unwrap();
    let save = game.save();
    let lucky = |game: &mut Testbed| {
        let world = game.world();
        world
            .query_filtered::<&Cell, With<Lucky>>()
            .iter(world)
            .map(Cell::to_string)
            .collect::<Vec<_>>()
    };
    game.send("undo").unwrap();
    assert_eq!(lucky(&mut game), ["a1"]);
    game.load(&save).unwrap();
    assert_eq!(lucky(&mut game), ["a2"]);
}

#[test]
fn a_plugin_can_grant_moves_and_the_save_still_opens() {
    let mut game =
        with(|app, _| _ = app.add_systems(Step::End, |mut moves: ResMut<Moves>| moves.grant(2)))
            .unwrap();
    game.start_level(&three_reds("moves = 1")).unwrap();
    game.send("d1 c1").unwrap();
    let save = game.save();
    game.load(&save).unwrap();
    assert_eq!(
        [&game.json()["status"], &game.json()["moves_left"]],
        [&json!("playing"), &json!(2)]
    );
    game.start_level(&three_reds("moves = 9999")).unwrap();
    game.send("d1 c1").unwrap();
    assert_eq!(game.json()["moves_left"], 9999, "a game has 10,000 moves at most");
}

#[test]
fn an_entity_that_moves_or_loses_its_marker_is_saved_as_it_stands() {
    fn spawn(mut commands: Commands) -> Result<(), Refusal> {
        commands.spawn((Cell::new(0, 0), Lucky));
        Ok(())
    }
    fn walk(
        In(line): In<String>,
        walker: Single<(Entity, &mut Cell)>,
        mut commands: Commands,
    ) -> Result<Reply, Refusal> {
        let (entity, mut cell) = walker.into_inner();
        match line.as_str() {
            "curse" => _ = commands.entity(entity).remove::<Lucky>(),
            to => *cell = to.parse()?,
        }
        Ok(Reply::moved(line))
    }
    let mut walked = with(|app, plugin| {
        let walk = game("walk").on_start(spawn).on_command(walk).with_undo();
        app.add_game(plugin, walk).save_component::<Lucky>(plugin, GameId::new("walk"), "walker");
    })
    .unwrap();
    let long_walk = "b1 c2 ".repeat(17) + "undo";
    for (lines, cell, is_lucky) in
        [(long_walk.as_str(), "b1", true), ("curse", "a1", false), ("curse c3", "c3", false)]
    {
        walked.start("walk").unwrap();
        lines.split(' ').for_each(|line| drop(walked.send(line).unwrap()));
        let save = walked.save();
        walked.load(&save).unwrap();
        let world = walked.world();
        let entities: Vec<_> = world.query::<(&Cell, Has<Lucky>)>().iter(world).collect();
        assert_eq!(entities, [(&cell.parse().unwrap(), is_lucky)]);
    }
}

#[test]
#[should_panic(expected = "`S` must be registered with add_piece")]
fn a_piece_that_was_never_registered_is_named_at_once() {
    let drop_stone = |app: &mut App, _: &Named| {
        app.add_systems(Step::End, |mut board: BoardMut| {
            board.put(Cell::new(4, 4), Piece::colourless(&STONE))
        });
    };
    let mut game = with(drop_stone).unwrap();
    game.start(ENDLESS).unwrap();
    play(&mut game, 1);
}

#[test]
fn control_characters_in_a_plugins_json_are_escaped() {
    let mut json = Json::default();
    json.set("name", "\u{1b}\u{9b}\u{7f}");
    assert_eq!(json.to_string(), r#"{"name":"\u001b\u009b\u007f"}"#);
}

#[test]
fn wide_tiles_keep_their_columns() {
    fn draw(mut screen: ResMut<Screen>) {
        let mut tiles = Tiles::new(Size::new(2, 3)).with_width(3);
        for (cell, token) in Size::new(2, 3).cells().zip(["2048", "2", "16", "4", "128", "8"]) {
            tiles.put(cell, token, token);
        }
        screen.board = Some(tiles);
    }
    let mut wide = with(|app, plugin| _ = app.add_game(plugin, game("wide").view(draw))).unwrap();
    wide.start("wide").unwrap();
    assert_has(wide.screen(), &["    a    b    c\n 1  2048 2    16\n 2  4    128  8\n"]);
    assert_has(wide.frames().concat(), &[" 1  [2048] 2   16\n"]);
    let [long, short] = ["a1", "a2"].map(|cell| wide.place_of(cell));
    assert!(long.width() > long.height() && (long.min.x, long.max.x) == (short.min.x, short.max.x));
}
