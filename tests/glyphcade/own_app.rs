//! The plugin group in someone else's `App`, and the events that it triggers.

use bevy::{ecs::reflect::ReflectComponent, prelude::*};
use glyphcade::{Answered, SavedFilesPlugin, TextWindowPlugin, candy::Watch, prelude::*};
use serde::{Deserialize, Serialize};

use crate::{
    examples::{hammer::HammerPlugin, own_app::AchievementsPlugin},
    plugins::game,
    support::*,
};

fn app_with(plugins: GlyphcadePlugins) -> App {
    let mut app = App::new();
    app.add_plugins((
        MinimalPlugins,
        plugins.build().disable::<SavedFilesPlugin>().disable::<TextWindowPlugin>(),
    ));
    app
}

/// Does what a system would, and lets a frame pass.
fn act(app: &mut App, action: impl FnOnce(&mut Commands)) {
    action(&mut app.world_mut().commands());
    app.world_mut().flush();
    app.update();
}

fn status(app: &App) -> String {
    app.world().resource::<Screen>().status.iter().map(|line| format!("{line}\n")).collect()
}

#[derive(Resource, Default)]
struct Heard(Vec<String>);

#[derive(Event)]
struct Swapped;

fn listen(app: &mut App) {
    app.init_resource::<Heard>()
        .add_systems(Watch(Step::Swap), |mut announcer: ResMut<Announcer>| {
            announcer.announce(Swapped)
        })
        .add_observer(|_: On<Swapped>, mut heard: ResMut<Heard>| heard.0.push("swapped".into()))
        .add_observer(|it: On<GameStarted>, mut heard: ResMut<Heard>| {
            heard.0.push(format!("{} {}", it.game.name(), it.seed))
        })
        .add_observer(|it: On<WaveCrushed>, mut heard: ResMut<Heard>| {
            heard.0.push(format!("wave {}: {}", it.number, it.crushed.len()))
        })
        .add_observer(|it: On<MovePlayed>, mut heard: ResMut<Heard>| {
            heard.0.push(it.command.clone())
        })
        .add_observer(|it: On<GameEnded>, mut heard: ResMut<Heard>| {
            heard.0.push(format!("{:?} {} in {}", it.status, it.score, it.moves))
        });
}

#[test]
fn events_fire_once_for_what_really_happens() {
    let mut game = Testbed::new(listen).unwrap();
    let heard = |game: &mut Testbed| std::mem::take(&mut game.world().resource_mut::<Heard>().0);
    game.start_level(&three_reds("target = 90")).unwrap();
    assert_eq!(heard(&mut game), ["candy 0"]);
    game.send("hint").unwrap();
    game.send("a1 a2").unwrap_err();
    game.press("Right Right Shift+Right");
    assert_eq!(heard(&mut game), ["swapped", "wave 1: 3", "c1 d1", "Won 90 in 1"]);

    let save = game.save();
    assert!(!save.contains("mods"), "watching is no change to the rules");
    game.send("undo").unwrap();
    game.send("redo").unwrap();
    game.load(&save).unwrap();
    game.replay(&save).unwrap();
    game.send("d1 c1").unwrap_err();
    game.send("next").unwrap();
    assert_eq!(heard(&mut game), [""; 0]);

    game.start("prizes").unwrap();
    (0..5).for_each(|_| drop(game.send("0 0").unwrap()));
    assert_eq!(heard(&mut game), ["prizes 0", "0 0", "0 0", "0 0", "0 0", "0 0", "Over 1 in 5"]);
    game.start("doors --rooms 3 --rounds 3").unwrap();
    assert_eq!(heard(&mut game)[1..], ["Over 0 in 0"]);
}

#[test]
fn an_update_system_shows_achievements_that_undo_does_not_earn() {
    let mut app = app_with(GlyphcadePlugins::default());
    app.add_plugins(AchievementsPlugin).update();
    act(&mut app, |commands| commands.send_line("new 1"));
    act(&mut app, |commands| commands.send_line("hint"));
    assert!(!status(&app).contains("First crush"));
    for swap in play(&mut started("candy --level ripple --seed 1"), 14) {
        act(&mut app, |commands| commands.send_line(&swap));
    }
    assert_eq!(status(&app).matches("First crush").count(), 1);
    assert_has(status(&app), &["Winner"]);
}

#[test]
fn the_screen_is_a_state_that_can_be_set() {
    let mut app = app_with(GlyphcadePlugins::default());
    let state = |app: &App| *app.world().resource::<State<ScreenState>>().get();
    app.update();
    assert_eq!(state(&app), ScreenState::Menu);
    act(&mut app, |commands| commands.play("doors"));
    assert_eq!(state(&app), ScreenState::Questions);
    act(&mut app, |commands| commands.play("prizes"));
    for (wanted, reached) in
        [(ScreenState::Replay, ScreenState::Game), (ScreenState::Menu, ScreenState::Menu)]
    {
        act(&mut app, |commands| commands.set_state(wanted));
        app.update();
        assert_eq!(state(&app), reached);
    }
    assert_eq!(app.world().resource::<Screen>().title, "Glyphcade");
}

#[test]
fn a_refusal_is_told_and_an_observer_can_send_the_next_line() {
    let mut app = app_with(GlyphcadePlugins::default());
    app.init_resource::<Heard>()
        .add_observer(|answer: On<Answered>, mut heard: ResMut<Heard>| {
            heard.0.extend(answer.result().err().map(|why| why.code().to_owned()))
        })
        .add_observer(|_: On<GameStarted>, mut commands: Commands| commands.send_line("0 0"));
    act(&mut app, |commands| commands.play("candy --level nowhere"));
    act(&mut app, |commands| commands.play("prizes"));
    assert_eq!(app.world().resource::<Heard>().0, ["no_file"]);
    assert_has(status(&app), &["Prizes 1"]);
}

#[test]
fn rules_outside_with_rules_are_refused_by_the_bots_aloud() {
    let mut app = app_with(GlyphcadePlugins::default());
    app.add_plugins(HammerPlugin).init_resource::<Heard>().add_observer(
        |answer: On<Answered>, mut heard: ResMut<Heard>| {
            heard.0.extend(answer.result().err().map(|why| why.to_string()))
        },
    );
    act(&mut app, |commands| commands.play("candy --level smithy"));
    act(&mut app, |commands| commands.send_line("hint"));
    assert_has(app.world().resource::<Heard>().0.concat(), &["inside `with_rules`"]);
}

#[test]
fn a_plugins_mistake_ends_the_app() {
    let mut app = app_with(GlyphcadePlugins::with_rules(|app| {
        app.add_plugins(Named("Clumsy", |app, plugin| {
            _ = app.add_key(plugin, CANDY, "q", "goals")
        }));
    }));
    app.update();
    assert_eq!(app.should_exit(), Some(AppExit::error()));
}

#[test]
fn an_inspector_can_read_the_public_components() {
    let app = app_with(GlyphcadePlugins::default());
    let types = app.world().resource::<AppTypeRegistry>().read();
    for name in ["Cell", "OnFloor", "InGame", "Piece", "Prize", "Door"] {
        let found = types.get_with_short_type_path(name);
        assert!(found.is_some_and(|it| it.data::<ReflectComponent>().is_some()), "{name}");
    }
}

#[derive(Resource, Clone, Default, PartialEq, Serialize, Deserialize)]
struct Points(u64);

#[test]
fn a_game_can_rank_by_score_in_a_folder_of_its_own() {
    fn add(
        In(line): In<String>,
        mut points: ResMut<Points>,
        mut status: ResMut<Status>,
    ) -> Result<Reply, Refusal> {
        match parse_number(&line, 0..=9999)? {
            0 => *status = Status::Over,
            more => points.0 += more,
        }
        Ok(Reply::moved(line))
    }
    let (home, mut app) = (Home::new(), App::new());
    let rules = GlyphcadePlugins::with_rules(|app| {
        app.add_plugins(Named("Sums", |app, plugin| {
            let sums = game("sums")
                .on_command(add)
                .summary(|points: Res<Points>| Summary::new(points.0).ranked_by_score());
            app.add_game(plugin, sums).save_resource::<Points>(
                plugin,
                GameId::new("sums"),
                "points",
            );
        }));
    });
    app.add_plugins((MinimalPlugins, rules.set(SavedFilesPlugin::in_folder(home.path("data")))));
    for lines in ["708 0", "2000 276 0"] {
        act(&mut app, |commands| commands.play("sums"));
        lines.split(' ').for_each(|line| act(&mut app, |commands| commands.send_line(line)));
    }
    let rows = home.run("scores --json --data-dir data", "").objects();
    assert_eq!([&rows[0]["score"], &rows[1]["score"]], [2276, 708]);
    assert_eq!(rows[0]["table"], "sums");
}
