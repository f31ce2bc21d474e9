//! The ways in which a plugin can change Candy's rules.

use bevy::prelude::*;
use glyphcade::{
    candy::{LegalSwaps, Veto},
    prelude::*,
};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::support::*;

fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

/// Starts `three_reds` with a plugin, and crushes the reds.
fn after_the_reds(keys: &str, build: fn(&mut App, &Named)) -> Testbed {
    let mut game = with(build).unwrap();
    game.start_level(&three_reds(keys)).unwrap();
    game.send("d1 c1").unwrap();
    game
}

#[derive(Resource, Default)]
struct Count(u32);

#[test]
fn end_can_hit_cells_and_still_runs_once() {
    fn strike(mut wave: ResMut<Wave>, mut ends: ResMut<Count>) {
        ends.0 += 1;
        wave.hit_next(cell("i1"));
    }
    let mut game = after_the_reds("", |app, _| {
        _ = app.init_resource::<Count>().add_systems(Step::End, strike)
    });
    assert_eq!([&game.json()["waves"], &game.json()["gained"]], [2, 90 + 40]);
    assert_eq!(game.world().resource::<Count>().0, 1);
}

#[test]
fn a_run_made_in_end_is_matched_only_if_asked() {
    fn paint(mut board: BoardMut) {
        board.put(cell("h9"), Piece::plain(Colour::Red));
    }
    let mut settled = after_the_reds("", |app, _| {
        app.add_systems(Step::End, (paint, |mut wave: ResMut<Wave>| wave.settle()));
    });
    assert!(settled.json()["gained"].as_u64() >= Some(90 + 120));
    let state = after_the_reds("", |app, _| _ = app.add_systems(Step::End, paint)).json();
    assert_eq!([&state["gained"], &state["shuffled"]], [&json!(90), &json!(true)]);
}

#[test]
fn a_command_that_spends_a_move_is_followed_by_end() {
    fn pass(_: In<String>, mut moves: ResMut<Moves>) -> Result<Reply, Refusal> {
        moves.spend();
        Ok(Reply::moved("pass"))
    }
    let mut game = with(|app, plugin| {
        app.add_command(plugin, CANDY, "pass", pass)
            .add_systems(Step::End, |mut score: ResMut<Score>| score.add(7));
    })
    .unwrap();
    game.start_level(&three_reds("moves = 1")).unwrap();
    game.send("pass").unwrap();
    let save = game.save();
    game.load(&save).unwrap();
    assert_eq!([&game.json()["score"], &game.json()["status"]], [&json!(7), &json!("lost")]);
}

#[test]
fn a_wave_can_go_on_with_no_run() {
    fn three_waves(mut wave: ResMut<Wave>) {
        if wave.number() <= 3 {
            wave.keep_going();
        }
    }
    let state = after_the_reds("", |app, _| _ = app.add_systems(Step::Match, three_waves)).json();
    assert_eq!([&state["waves"], &state["gained"]], [3, 90]);
}

static TOFFEE: Kind = Kind::candy("t", "toffee");

#[test]
fn an_absorbed_hit_crushes_nothing_and_moves_the_reward() {
    fn shield(mut wave: ResMut<Wave>, mut board: BoardMut) {
        for cell in wave.hit().iter() {
            if board.piece(cell).is_some_and(|piece| piece.is(&TOFFEE)) {
                wave.absorb(cell);
                board.put(cell, Piece::plain(Colour::Red));
            }
        }
    }
    let mut game = with(|app, plugin| {
        _ = app.add_piece(plugin, &TOFFEE).add_systems(Step::Crush, shield.before(Core))
    })
    .unwrap();
    game.start_level(&format!(
        "drops = \"O G\"\n{}",
        calm_board("a1=R b1=R d1=R c2=Rt f9=R g9=R i9=R")
    ))
    .unwrap();
    game.send("c2 c1").unwrap();
    assert_eq!(
        [&game.json()["board"][0], &game.json()["score"]],
        [&json!("R| O R G G Y B O G"), &json!(90)]
    );
}

#[test]
fn a_coloured_piece_need_not_be_special() {
    #[derive(Resource, Default)]
    struct Crushed(Vec<String>);
    let mut game = with(|app, plugin| {
        let note = |wave: On<WaveCrushed>, mut all: ResMut<Crushed>| {
            all.0.push(wave.crushed.iter().map(|(_, piece)| format!("{piece} ")).collect());
        };
        app.add_piece(plugin, &TOFFEE).init_resource::<Crushed>().add_observer(note);
    })
    .unwrap();
    game.start_level(&calm_board("a1=Rt b1=G- e5=R h9=Rt i9=@")).unwrap();
    assert_eq!(game.send("a1 b1").unwrap_err().code(), "no_match");
    assert_has(game.screen(), &["Rt toffee"]);
    game.send("i9 h9").unwrap();
    assert_eq!(game.world().resource::<Crushed>().0[0], "Rt R @ Rt ", "the plain one stays plain");
}

fn keep_top_row_still(mut legal: ResMut<LegalSwaps>) {
    for swap in legal.list().into_iter().filter(|swap| swap.from.row() == 0) {
        legal.veto(swap, "The top row is frozen.");
    }
}

#[test]
fn a_vetoed_swap_is_refused_with_its_reason_and_never_listed() {
    let mut game = with(|app, _| _ = app.add_systems(Veto, keep_top_row_still)).unwrap();
    game.start_level(&three_reds("")).unwrap();
    let save = game.save();
    game.load(&save).unwrap();
    assert_eq!(game.json()["legal"], json!(["h9 i9"]));
    assert_eq!(game.send("d1 c1").unwrap_err().to_string(), "The top row is frozen.");
    game.start_level(&calm_board("a1=R b1=R d1=R")).unwrap();
    assert_eq!(game.json()["shuffled"], true, "its only swap is vetoed");
    assert_eq!(game.check_consistency(&[]), Ok(()));
}

#[test]
fn pieces_can_be_put_into_the_refill() {
    fn supply(wave: Res<Wave>, mut board: BoardMut) {
        board.put(wave.refilled().iter().last().unwrap(), Piece::colourless(&Kind::BOMB));
    }
    let mut game =
        after_the_reds("", |app, _| _ = app.add_systems(Step::Refill, supply.after(Core)));
    assert_eq!(game.json()["board"][0], "G Y @ B G Y B O G");
}

#[test]
fn a_game_can_be_lost_with_a_reason() {
    fn melt(mut verdict: Verdict) {
        if verdict.status() == Status::Playing {
            verdict.lose("It all melted.");
        }
    }
    let mut game = after_the_reds("", |app, _| _ = app.add_systems(Step::Judge, melt.after(Core)));
    let save = game.save();
    game.load(&save).unwrap();
    assert_eq!([&game.json()["status"], &game.json()["reason"]], ["lost", "It all melted."]);
    assert_has(game.screen(), &["You lost.", "It all melted."]);
    let mut won =
        after_the_reds("target = 90", |app, _| _ = app.add_systems(Step::Judge, melt.after(Core)));
    assert_eq!([&won.json()["status"], &won.json()["reason"]], [&json!("won"), &json!(null)]);
}

#[test]
fn a_game_can_be_won_with_its_target_unmet_in_any_step_and_on_the_last_move() {
    fn win(mut verdict: Verdict) {
        verdict.win();
    }
    let builds: [fn(&mut App, &Named); 3] = [
        |app, _| {
            app.add_systems(Step::Crush, win.after(Core));
        },
        |app, _| {
            app.add_systems(Step::Judge, win.before(Core));
        },
        |app, _| {
            app.add_systems(Step::Judge, win.after(Core));
        },
    ];
    for build in builds {
        for keys in ["target = 5000", "target = 5000\nmoves = 1"] {
            let mut game = after_the_reds(keys, build);
            assert_eq!(game.json()["status"], "won", "{keys}");
            let save = game.save();
            game.load(&save).unwrap();
            assert_eq!(game.json()["status"], "won", "{keys}");
            game.send("undo").unwrap();
            assert_eq!(game.json()["status"], "playing", "{keys}");
        }
    }
}

static DART: Kind = Kind::special(">", "dart", |blast| {
    let targets = Vec::from(blast.goals().wanted() & blast.untouched());
    if let Some(cell) = blast.rng().pick(&targets) {
        blast.hit(cell);
    }
})
.firing_last();

#[test]
fn a_blast_finds_what_the_goals_want_and_sets_specials_off() {
    let mut game = with(|app, plugin| _ = app.add_piece(plugin, &DART)).unwrap();
    // The striped candy takes e1's jelly first, so the dart goes for the wrapped one's.
    let board = calm_board("a1=R> b1=R- d1=R e7=R+");
    game.start_level(&format!("{board}{}", jelly("e1=1 e7=1"))).unwrap();
    let save = game.save();
    game.load(&save).unwrap();
    assert_has(game.send("hint").unwrap(), &["sets off 3 specials", "crushes 18 candies"]);
    game.send("d1 c1").unwrap();
    assert_eq!(game.json()["status"], "won");
}

#[derive(Component, Clone, Serialize, Deserialize)]
struct Countdown(u8);

#[test]
fn the_floor_is_kept_apart_from_the_candy_above() {
    fn light(board: Board, mut commands: Commands) {
        commands.entity(board.entity(cell("a1")).unwrap()).insert(Countdown(5));
        commands.spawn((OnFloor(cell("a1")), Countdown(9)));
    }
    let mut game = with(|app, plugin| {
        app.save_component::<Countdown>(plugin, CANDY, "riding")
            .save_floor::<Countdown>(plugin, CANDY, "lying")
            .add_systems(Step::Start, light);
    })
    .unwrap();
    game.start_level(&format!(
        "drops = \"O B Y\"\n{}{}",
        calm_board("a2=R b2=R d2=R f9=R g9=R i9=R"),
        jelly("i1=1 a2=2")
    ))
    .unwrap();
    game.send("d2 c2").unwrap();
    let save = game.save();
    game.load(&save).unwrap();
    let world = game.world();
    let mut places = world.query::<(Option<&Cell>, Option<&OnFloor>, &Countdown)>();
    let mut places: Vec<_> = places
        .iter(world)
        .map(|(on, under, it)| (on.copied(), under.map(|under| under.0), it.0))
        .collect();
    places.sort();
    assert_eq!(places, [(None, Some(cell("a1")), 9), (Some(cell("a2")), None, 5)]);
    assert_eq!(world.query::<&OnFloor>().iter(world).count(), 3, "two of them are jelly");
    assert_eq!(game.check_consistency(&[]), Ok(()));
}

static SQUARE: Shape = Shape::new(&["XX", "XX"], &DART);

#[derive(Resource, Clone, Default, PartialEq, Serialize, Deserialize)]
struct Darts(u32);

fn darts(app: &mut App, plugin: &Named) {
    let darts = app.add_mechanic(plugin, "# Darts");
    let count = |mut darts: ResMut<Darts>, mut score: ResMut<Score>| {
        darts.0 += 1;
        score.add(1);
    };
    app.add_piece(plugin, &DART)
        .add_shape(plugin, &SQUARE)
        .add_level_key(plugin, "darts", |In(value): In<LevelValue>| value.switch().map(drop))
        .add_command(plugin, CANDY, "throw", |_: In<String>| -> Result<Reply, Refusal> {
            Ok(Reply::says("Thrown."))
        })
        .add_key(plugin, CANDY, "X", "throw")
        .save_resource::<Darts>(plugin, CANDY, "darts")
        .add_systems(Step::End, count.in_set(darts));
}

#[test]
fn a_mechanic_changes_nothing_in_a_level_that_does_not_use_it() {
    let (mut plain, mut modded) = (testbed(), with(darts).unwrap());
    for level in Home::new().run("levels --json", "").objects().into_iter().take(32) {
        let [without, with] = [&mut plain, &mut modded].map(|game| {
            game.start(&format!("candy --seed 3 --level {}", level["name"].as_str().unwrap()))
                .unwrap();
            play(game, 2);
            let mut save: serde_json::Value = serde_json::from_str(&game.save()).unwrap();
            (save["id"], save["saved_at"]) = default();
            (save, game.screen(), game.send("help"), game.send("throw"), game.frames())
        });
        assert_eq!(without, with);
    }
}

#[test]
fn a_mechanic_is_switched_on_by_a_piece_a_key_or_its_name() {
    let mut game = with(darts).unwrap();
    for level in
        [calm_board("a1=R>"), "darts = true".to_owned(), "plugins = [\"toffee\"]".to_owned()]
    {
        game.start_level(&level).unwrap();
        play(&mut game, 1);
        assert_has(
            game.screen() + &game.send("help").unwrap() + &game.send("throw").unwrap(),
            &["Darts", "Thrown."],
        );
        assert_has(game.save(), &["\"darts\": 1", "\"Toffee\""]);
    }
}

#[test]
fn a_plugins_levels_follow_the_menus_own_entries_and_lead_to_each_other() {
    let mut game = with(|app, plugin| {
        app.add_levels(
            plugin,
            "Tasters",
            &[("one", &three_reds("target = 90")), ("two", "name = \"Second\"")],
        );
    })
    .unwrap();
    assert_has(game.screen(), &["8. Replays", "15. Tasters              0 of 2 levels won"]);
    for line in ["15", "1", "d1 c1", "next"] {
        game.send(line).unwrap();
    }
    assert_eq!(game.json()["level"], "Second");
    assert_has(game.save(), &["\"plugins\": []"]);
}

#[test]
fn the_consistency_check_copes_with_an_observer_that_sends_lines() {
    fn answer(
        _: On<MovePlayed>,
        moves: Res<Moves>,
        legal: Res<LegalSwaps>,
        mut commands: Commands,
    ) {
        if moves.made() % 2 == 1
            && let Some(swap) = legal.list().last()
        {
            commands.send_line(&swap.to_string());
        }
    }
    fn look(_: On<MovePlayed>, mut commands: Commands) {
        commands.send_line("board");
    }
    fn go_on(_: On<GameEnded>, mut commands: Commands) {
        commands.play("prizes");
    }
    let observers: [fn(&mut App); 3] = [
        |app| {
            app.add_observer(answer);
        },
        |app| {
            app.add_observer(look);
        },
        |app| {
            app.add_observer(go_on);
        },
    ];
    for add_observer in observers {
        let mut game = Testbed::new(add_observer).unwrap();
        game.start_level("moves = 4\ntarget = 100000").unwrap();
        game.check_consistency(&[]).unwrap();

        let mut forgetful = Testbed::new(move |app| {
            add_observer(app);
            app.add_systems(Step::End, |mut score: ResMut<Score>, mut moves: Local<u64>| {
                *moves += 1;
                score.add(*moves);
            });
        })
        .unwrap();
        forgetful.start_level("moves = 4\ntarget = 100000").unwrap();
        assert!(forgetful.check_consistency(&[]).is_err());
    }
}
