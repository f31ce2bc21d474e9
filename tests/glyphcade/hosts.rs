//! What a plugin or a host's `App` can see of the window, send to it and add to it.

use std::time::Duration;

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput},
    },
    prelude::*,
};
use glyphcade::{
    Action, GameResumed, Layers, Look,
    candy::WaveShown,
    prelude::*,
    window::{Pointing, View, Words, widget},
};

use crate::{plugins::game, sight::*, support::*};

#[derive(Resource, Default)]
struct Heard(Vec<String>);

fn heard(game: &mut Testbed) -> Vec<String> {
    std::mem::take(&mut game.world().resource_mut::<Heard>().0)
}

/// Three reds, and then three more, which fall into their places.
fn two_waves() -> Testbed {
    let mut game = Testbed::new(|app| {
        app.init_resource::<Heard>().add_observer(
            |wave: On<WaveShown>, mut heard: ResMut<Heard>| {
                heard.0.push(format!("wave {}", wave.number))
            },
        );
    })
    .unwrap();
    game.start_level(&three_reds("").replace("G Y B\"", "R R R G Y B\"")).unwrap();
    game
}

fn level_with(keys: &str, build: fn(&mut App, &Named)) -> Testbed {
    let mut game = with(build).unwrap();
    game.start_level(&three_reds(keys)).unwrap();
    game
}

fn command(game: &mut Testbed, give: impl FnOnce(&mut Commands)) {
    give(&mut game.world().commands());
    game.world().flush();
}

#[test]
fn a_host_sees_the_cell_and_the_drag_under_the_pointer() {
    let mut game = level(&three_reds(""));
    let cell = |game: &mut Testbed| game.world().resource::<Pointing>().cell();
    game.point_at("hint");
    assert_eq!(cell(&mut game), None);
    game.point_at("e4");
    assert_eq!(cell(&mut game), Some(Cell::new(3, 4)));
    game.set_button(MouseButton::Left, ButtonState::Pressed);
    game.point_at("e6");
    let drag = game.world().resource::<Pointing>().drag().unwrap();
    assert_eq!((drag.from, drag.cells.len(), drag.side), (Cell::new(3, 4), 3, Some(Side::Down)));
}

#[test]
fn a_host_sends_actions_and_keys() {
    let mut game = level(&three_reds(""));
    run_frame(&mut game);
    command(&mut game, |commands| {
        commands.act(Action::ChooseCell(Cell::new(0, 3)));
        commands.act(Action::Move(Side::Left));
    });
    assert_eq!(game.json()["score"], 90);
    let window = the_window(&mut game);
    game.world().write_message(KeyboardInput {
        key_code: KeyCode::KeyU,
        logical_key: Key::Character("u".into()),
        state: ButtonState::Pressed,
        text: None,
        repeat: false,
        window,
    });
    run_frame(&mut game);
    assert_eq!(game.json()["score"], 0);
}

#[test]
fn each_wave_is_told_in_the_frame_that_shows_it_popping() {
    let mut game = two_waves();
    // An `Update` system sees the screen that the window is about to show.
    let note_score = |screen: Res<Screen>, mut heard: ResMut<Heard>| {
        if let Some(wave) = heard.0.last_mut().filter(|wave| !wave.contains(',')) {
            let score = screen.status.iter().find(|line| line.to_string().starts_with("Score"));
            *wave += &format!(", {}", score.unwrap());
        }
    };
    game.world().resource_mut::<Schedules>().add_systems(Update, note_score);
    game.drag("d1", "c1");
    assert_eq!(heard(&mut game), [""; 0], "the candies are still changing places");
    game.frames();
    assert_eq!(heard(&mut game), ["wave 1, Score 90 of 10,000", "wave 2, Score 180 of 10,000"]);
}

#[test]
fn waves_that_are_skipped_not_animated_or_replayed_are_told_once() {
    let mut game = two_waves();
    game.press("Right Right Shift+Right Down");
    assert_eq!(heard(&mut game), ["wave 1", "wave 2"], "skipped");
    let save = game.save();
    game.press("u");
    game.frames();
    assert_eq!(heard(&mut game), [""; 0]);

    game.settings("animation = \"off\"");
    game.drag("d1", "c1");
    assert_eq!(heard(&mut game), ["wave 1", "wave 2"], "not animated");

    game.settings("");
    game.replay(&save).unwrap();
    assert_eq!(heard(&mut game), [""; 0]);
    game.press(".");
    game.frames();
    assert_eq!(heard(&mut game), ["wave 1", "wave 2"], "replayed");
}

#[test]
fn a_delayed_line_is_sent_when_it_is_due_unless_another_game_has_opened() {
    let mut game = level(&three_reds(""));
    run_frame(&mut game);
    command(&mut game, |commands| {
        commands.send_line_after("undo", Duration::from_secs(3600));
        commands.send_line_after("d1 c1", Duration::ZERO);
    });
    assert_eq!(game.json()["score"], 0);
    game.frames();
    assert_eq!(game.json()["score"], 90);

    command(&mut game, |commands| commands.send_line_after("d1 c1", Duration::ZERO));
    game.start_level(&three_reds("")).unwrap();
    game.frames();
    assert_eq!(game.json()["score"], 0);
}

#[test]
fn a_resumed_game_is_told_but_no_new_one_preview_or_replay() {
    let mut game = level_with("", |app, _| {
        app.init_resource::<Heard>().add_observer(
            |it: On<GameResumed>, mut heard: ResMut<Heard>| {
                heard.0.push(format!("{} after {}", it.game.name(), it.moves))
            },
        );
    });
    game.send("d1 c1").unwrap();
    let save = game.save();
    game.replay(&save).unwrap();
    game.send("menu").unwrap();
    game.frames();
    assert_eq!(heard(&mut game), [""; 0]);
    game.load(&save).unwrap();
    assert_eq!(heard(&mut game), ["candy after 1"]);
}

#[test]
fn changed_text_keeps_its_meters_and_colours() {
    let mut translated = level_with("", |app, _| {
        app.add_systems(Update, |mut screen: ResMut<Screen>| {
            screen.change_text(|text| text.replace("Score", "Punkt").replace("Moves", "Zuege"))
        });
    });
    let mut plain = level(&three_reds(""));
    assert_eq!(
        shown(&mut translated),
        shown(&mut plain).replace("Score", "Punkt").replace("Moves", "Zuege")
    );
    let colours = |game: &mut Testbed| {
        let world = game.world();
        let mut colours: Vec<_> =
            world.query::<&TextColor>().iter(world).map(|it| it.to_srgba().to_hex()).collect();
        colours.sort();
        colours
    };
    assert_eq!(colours(&mut translated), colours(&mut plain));
}

#[test]
fn a_goal_has_the_icon_of_its_pieces_or_the_one_it_is_given() {
    let orders = "[orders]\nR = 20";
    assert_has(shown(&mut level(&three_reds(orders))), &["R Red 20 to go"]);
    let mut game = level_with(orders, |app, _| {
        let give_icon =
            |mut screen: ResMut<Screen>| screen.set_goal_icon("red", Span::new("☂", Role::Red));
        app.add_systems(Draw(CANDY), give_icon.after(Core));
    });
    assert_has(shown(&mut game), &["☂ Red 20 to go"]);
}

#[test]
fn a_tile_shows_all_of_its_floors_and_edges() {
    fn draw_moss(layers: &mut Layers) {
        layers.add(Layer::corner("♣", Role::Green));
    }
    fn draw_sand(layers: &mut Layers) {
        layers.add(Layer::corner("∴", Role::Yellow));
    }
    fn decorate(mut screen: ResMut<Screen>) {
        let tile = screen.tile(Cell::new(4, 4)).unwrap();
        tile.add_floor(Span::from("m").look(Look::Drawn(draw_moss)));
        tile.add_floor(Span::from("s").look(Look::Drawn(draw_sand)));
        tile.add_layer(Layer::edge(Side::Right, Role::Strong));
        tile.add_layer(Layer::edge(Side::Down, Role::Strong));
    }
    let mut game = level_with("", |app, _| {
        app.add_systems(Draw(CANDY), decorate.after(Core));
    });
    let [tile, right, below, left] = ["e5", "f5", "e6", "d5"].map(|cell| game.place_of(cell));
    let on_tile = prints_in(&mut game, tile);
    let [moss, sand] =
        ["♣", "∴"].map(|sign| on_tile.iter().find(|print| print.text == sign).unwrap().place);
    assert!(!overlap(moss, sand), "each has a corner of its own");
    let all = prints::<()>(&mut game);
    let has_bar_towards = |other: Rect| {
        all.iter().any(|print| print.place.contains(tile.center().midpoint(other.center())))
    };
    assert_eq!([right, below, left].map(has_bar_towards), [true, true, false]);
}

#[test]
fn a_plugin_adds_a_panel_that_opens_a_screen_of_its_own() {
    const SHOP: View = View::Own("shop");
    fn spawn_panel(mut commands: Commands) {
        commands.spawn((
            widget::panel(),
            DespawnOnExit(View::Game),
            children![widget::text("12 coins"), widget::button("Shop", Action::Open("shop"))],
        ));
    }
    fn spawn_shop(mut commands: Commands) {
        commands.spawn((widget::offer("refund", Action::send("undo")), DespawnOnExit(SHOP)));
        commands.spawn((
            widget::page("The shop"),
            DespawnOnExit(SHOP),
            children![
                widget::button("Buy a move", Action::send("d1 c1")),
                widget::button("Leave", Action::Cancel),
            ],
        ));
    }
    let mut game = level_with("", |app, _| {
        app.add_systems(OnEnter(View::Game), spawn_panel).add_systems(OnEnter(SHOP), spawn_shop);
    });
    assert_has(shown(&mut game), &["12 coins"]);
    game.click("Shop");
    assert_has(shown(&mut game), &["The shop", "[Buy a move]"]);
    for (button, score) in [("Buy a move", 90), ("refund", 0)] {
        game.click(button);
        assert_eq!(game.json()["score"], score);
    }
    game.resize(390.0, 844.0, 1.0);
    game.press("Down Enter");
    game.frames();
    let words = prints::<With<Words>>(&mut game);
    assert_eq!(words.iter().filter(|print| print.text == "12 coins").count(), 1);
}

#[test]
fn a_plugins_entry_gets_a_card_or_a_place_in_a_group() {
    let mut game = with(|app, plugin| {
        let chess = MenuEntry::new("Chess", "kings and queens").with_icon(Span::from("♞"));
        let draughts = MenuEntry::new("Draughts", "on the dark squares").in_group("Parlour");
        app.add_game(plugin, game("chess").menu_entry(chess))
            .add_game(plugin, game("draughts").menu_entry(draughts));
    })
    .unwrap();
    assert_has(shown(&mut game), &["♞", "kings and queens"]);
    game.click("Chess");
    assert_eq!(game.json()["game"], "chess");
    game.press("Esc");
    game.click("Parlour");
    game.click("Draughts");
    assert_eq!(game.json()["game"], "draughts");
}
