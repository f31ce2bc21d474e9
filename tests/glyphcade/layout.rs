//! Every screen in windows of every shape, and what its entities cost.

use bevy::prelude::*;
use glyphcade::{Look, prelude::*, window::Words};

use crate::{sight::*, support::*, tour};

/// Opens each screen in turn, and has `check` look at it.
fn visit_every_screen(size: Vec2, mut check: impl FnMut(&mut Testbed, &str)) {
    let home = Home::new();
    home.write("data/replays/one.json", include_str!("../fixtures/v1/replays/candy.json"));
    home.write("all.toml", EVERY_MECHANIC);
    let mut game = testbed_in(&home);
    game.resize(size.x, size.y, 1.0);
    let mut look = |game: &mut Testbed, name: &str, keys: &str| {
        game.press(keys);
        // The editor's frames would wait for its rating.
        if game.json()["text"].is_null() {
            game.frames();
        }
        game.draw_glyphs();
        check(game, name);
    };
    for (name, keys) in [
        ("welcome", ""),
        ("lesson", "Right Right Right Enter"),
        ("home", "Esc Esc"),
        ("map", "2"),
        ("scores", "Esc 7"),
        ("replays", "Esc 8"),
        ("replay", "Enter End"),
        ("questions", "Esc Esc 6"),
        ("doors", "3 0 Enter 5 Enter End"),
        ("prize hunt", "Esc 5 Enter Space"),
    ] {
        look(&mut game, name, keys);
    }
    game.start_level(EVERY_MECHANIC).unwrap();
    for (name, keys) in [("candy", "h"), ("more", "i"), ("help", "Esc ?")] {
        look(&mut game, name, keys);
    }
    game.start_level(&three_reds("target = 90")).unwrap();
    look(&mut game, "ending", "Right Right Shift+Right Esc");
    tour::reach_choice(&mut game, &tour::FIVE);
    for (name, keys) in [("choice", ""), ("dropping", "1 Right"), ("tour", "Enter")] {
        look(&mut game, name, keys);
    }
    for (start, keys) in [
        ("prizes --lesson", ""),
        ("prizes --logic hard --seed 1", "h"),
        ("doors --lesson", "Down"),
        ("doors --puzzle 6 --seed 1", "h"),
        ("doors --puzzle 3 --seed 1", "h h h"),
    ] {
        game.start(start).unwrap();
        look(&mut game, start, keys);
    }
    game.send("menu").unwrap();
    look(&mut game, "home with a game to continue", "");
    game.send("settings").unwrap();
    look(&mut game, "settings", "");
    // This August has days in six weeks.
    game.set_clock("2027-08-31T12:00:00Z");
    for name in ["calendar", "stats"] {
        game.send("menu").unwrap();
        game.send(name).unwrap();
        look(&mut game, name, "");
    }
    game.send("menu").unwrap();
    game.send("editor").unwrap();
    for (name, keys) in [("editor", ""), ("fields", "Tab")] {
        look(&mut game, name, keys);
    }
    game.click("Name");
    look(&mut game, "keypad", "");
}

/// What lies outside the window, or over something that it should not.
fn untidy(game: &mut Testbed, size: Vec2) -> Vec<String> {
    let window = Rect::from_corners(Vec2::ZERO, size).inflate(1.0);
    let is_outside = |place: Rect| window.union(place) != window;
    let mut faults = Vec::new();
    for print in prints::<()>(game).iter().filter(|print| is_outside(print.place)) {
        faults.push(format!("{:?} is cut off at {:?}", print.text, print.place));
    }
    for button in game.buttons() {
        if is_outside(button) || (size.y > size.x && button.size().min_element() < 44.0) {
            faults.push(format!("a button is cut off or too small at {button:?}"));
        }
    }
    let (words, tiles) = (prints::<With<Words>>(game), tiles(game));
    for (at, print) in words.iter().enumerate() {
        if let Some(other) = words[..at].iter().find(|other| overlap(print.place, other.place)) {
            faults.push(format!("{:?} lies over {:?}", print.text, other.text));
        }
        if tiles.iter().any(|tile| overlap(print.place, *tile)) {
            faults.push(format!("{:?} lies over the board", print.text));
        }
    }
    faults
}

/// Checks the open screen in a window of this size.
pub fn assert_fits(game: &mut Testbed, size: Vec2) {
    game.resize(size.x, size.y, 1.0);
    game.frames();
    game.draw_glyphs();
    assert_eq!(untidy(game, size), [""; 0], "at {size}");
}

/// The node that holds the ending's heading.
fn card(game: &mut Testbed) -> Rect {
    let words = prints::<With<Words>>(game);
    let heading = words.iter().find(|print| print.text == "You won!").unwrap();
    let card = game.world().get::<ChildOf>(heading.entity).unwrap().parent();
    place_of_node(game.world(), card)
}

fn assert_every_screen_fits(width: f32, height: f32) {
    let (size, mut faults) = (Vec2::new(width, height), Vec::new());
    visit_every_screen(size, |game, name| {
        faults.extend(untidy(game, size).iter().take(4).map(|fault| format!("{name}: {fault}")));
        if name == "ending" {
            let (card, tiles) = (card(game), tiles(game));
            if tiles.len() != 81 || tiles.iter().any(|tile| overlap(*tile, card)) {
                faults.push("the card hides a part of the board".to_owned());
            }
        }
    });
    assert!(faults.is_empty(), "at {width}x{height}:\n{}", faults.join("\n"));
}

#[test]
fn every_screen_fits_a_small_phone() {
    assert_every_screen_fits(320.0, 568.0);
}

#[test]
fn every_screen_fits_a_phone() {
    assert_every_screen_fits(390.0, 844.0);
}

#[test]
fn every_screen_fits_a_phone_on_its_side() {
    assert_every_screen_fits(568.0, 320.0);
}

#[test]
fn every_screen_fits_a_large_phone_on_its_side() {
    assert_every_screen_fits(844.0, 390.0);
}

#[test]
fn every_screen_fits_a_small_window() {
    assert_every_screen_fits(640.0, 480.0);
}

#[test]
fn every_screen_fits_a_monitor() {
    assert_every_screen_fits(1920.0, 1080.0);
}

#[test]
fn every_screen_fits_4k() {
    assert_every_screen_fits(3840.0, 2160.0);
}

#[test]
fn only_text_is_painted() {
    visit_every_screen(Vec2::new(1180.0, 760.0), |game, name| {
        let world = game.world();
        let mut others =
            world.query_filtered::<(), Or<(With<ImageNode>, With<Outline>, With<BoxShadow>)>>();
        assert_eq!(others.iter(world).count(), 0, "{name}");
        let mut nodes = world.query::<(&BackgroundColor, &BorderColor)>();
        assert!(nodes.iter(world).count() > 5, "{name}");
        for (background, border) in nodes.iter(world) {
            assert!(background.0.is_fully_transparent() && border.is_fully_transparent(), "{name}");
        }
    });
}

#[test]
fn the_cursor_stays_in_sight_and_nothing_is_cut_off_at_any_size_of_text() {
    for (board, corner) in [("9x9", "i9"), ("9x26", "z9"), ("26x26", "z26")] {
        let mut game = started(&format!("{ENDLESS} --size {board}"));
        game.press(&"Right Down ".repeat(25));
        for (width, height, scale, text_size) in
            [(640.0, 480.0, 1.5, 8), (600.0, 1000.0, 1.0, 8), (1366.0, 768.0, 2.0, -4)]
        {
            game.settings(&format!("text_size = {text_size}"));
            game.resize(width, height, scale);
            game.place_of(corner);
            let faults = untidy(&mut game, Vec2::new(width, height) * scale);
            assert_eq!(faults, [""; 0], "{board} in {width}x{height}");
        }
    }
}

#[test]
fn nine_by_nine_never_scrolls_and_takes_half_of_the_window() {
    let mut game = started(ENDLESS);
    for (width, height) in
        [(320.0, 568.0), (568.0, 320.0), (640.0, 480.0), (1366.0, 768.0), (2560.0, 1080.0)]
    {
        game.resize(width, height, 1.0);
        let board = game.place_of("a1").union(game.place_of("i9"));
        assert!(board.height() > f32::min(width, height) / 2.0, "{width}x{height}: {board:?}");
    }
}

#[test]
fn a_gap_has_no_tile_but_a_dot_has_one() {
    fn put_dots(mut screen: ResMut<Screen>) {
        screen.tile(Cell::new(4, 0)).unwrap().token = Span::from(".").look(Look::Gap);
        screen.tile(Cell::new(4, 1)).unwrap().token = Span::from(".");
    }
    let mut game = Testbed::new(|app| {
        app.add_systems(Draw(CANDY), put_dots.after(Core));
    })
    .unwrap();
    game.start(ENDLESS).unwrap();
    let [gap, dot] = ["a5", "b5"].map(|cell| game.place_of(cell));
    assert!(ground_at(&mut game, gap).is_none() && ground_at(&mut game, dot).is_some());
}

#[test]
fn a_token_slides_from_its_neighbours_place_to_its_own() {
    let mut game = level(&three_reds(""));
    let [from, to] = ["d1", "c1"].map(|cell| game.place_of(cell));
    let letter = |game: &mut Testbed, place: Rect| {
        prints_in(game, place).into_iter().find(|print| print.text.len() == 1).unwrap()
    };
    game.drag("d1", "c1");
    let sliding = letter(&mut game, from);
    let world = game.world();
    let token = world.get::<ChildOf>(sliding.entity).unwrap().parent();
    let tile = world.get::<ChildOf>(token).unwrap().parent();
    assert_eq!((sliding.text.as_str(), place_of_node(world, tile)), ("R", to));
}

#[test]
fn entities_are_flat_over_resizes_and_games() {
    let mut game = testbed();
    let counts = [(); 3].map(|()| {
        for (width, height) in [(390.0, 844.0), (1180.0, 760.0), (1100.0, 740.0)] {
            game.resize(width, height, 1.0);
            game.start_level(&three_reds("target = 90")).unwrap();
            game.drag("d1", "c1");
            game.frames();
            game.press("? Esc Esc");
            game.frames();
        }
        game.world().query::<()>().iter(game.world()).count()
    });
    assert_eq!(counts[1], counts[2]);
}

#[test]
fn a_cursor_move_touches_few_entities() {
    #[derive(Resource, Default)]
    struct Touched(usize);
    type Changes = Or<(Changed<Node>, Changed<Text>, Changed<TextColor>, Changed<UiTransform>)>;
    fn count(changed: Query<(), Changes>, mut touched: ResMut<Touched>) {
        touched.0 += changed.count();
    }
    // On a large board, the cursor's row is lit.
    for (board, most) in [("9x9", 25), ("26x26", 90)] {
        let mut game = Testbed::new(|app| {
            app.init_resource::<Touched>().add_systems(Last, count);
        })
        .unwrap();
        game.start(&format!("{ENDLESS} --size {board}")).unwrap();
        game.resize(1900.0, 1000.0, 1.0);
        let mut touched_by = |keys| {
            game.press(keys);
            game.frames();
            std::mem::take(&mut game.world().resource_mut::<Touched>().0)
        };
        let [_, idle, moved] = ["", "", "Down"].map(&mut touched_by);
        assert!(idle == 0 && (1..most).contains(&moved), "{board}: {idle} and {moved}");
    }
}

#[test]
fn the_arrows_of_a_large_board_fit_a_finger() {
    for size in [Vec2::new(390.0, 844.0), Vec2::new(320.0, 568.0)] {
        let mut game = started("candy --endless --seed 7 --size 26x26");
        game.resize(size.x, size.y, 1.0);
        assert!(game.place_of("►").size().min_element() >= 44.0, "at {size}");
        assert_eq!(untidy(&mut game, size), Vec::<String>::new(), "at {size}");
    }
}

#[test]
fn a_phone_on_its_side_has_buttons_for_a_finger() {
    let mut game = started(ENDLESS);
    game.resize(844.0, 390.0, 3.0);
    game.frames();
    let buttons = game.buttons();
    assert!(buttons.len() >= 6, "{buttons:?}");
    assert!(buttons.iter().all(|button| button.size().min_element() >= 44.0), "{buttons:?}");
}

#[test]
fn a_phones_board_stays_where_it_is_through_a_hunt() {
    let mut game = started("prizes --clues");
    game.resize(390.0, 844.0, 3.0);
    game.frames();
    let at_start = tiles(&mut game);
    for column in 0..4 {
        game.send(&format!("2 {column}")).unwrap();
        game.frames();
        assert_eq!(tiles(&mut game), at_start);
    }
}
