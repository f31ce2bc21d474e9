//! Links: making them, pasting them, and keeping the levels that they carry.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use bevy::prelude::*;
use glyphcade::prelude::*;

use crate::support::*;

const RELEASED_LINK: &str = include_str!("../fixtures/v1-page/link.txt");
const ADDRESS: &str = "https://example.org/Play/";

fn link_of(game: &mut Testbed) -> String {
    game.send("share").unwrap();
    game.json()["link"].as_str().unwrap().to_owned()
}

fn pasted(line: &str) -> Testbed {
    let mut game = testbed();
    game.send(line).unwrap();
    game
}

fn packed(text: &str) -> String {
    let bytes = miniz_oxide::deflate::compress_to_vec_zlib(text.as_bytes(), 6);
    format!("#z={}", BASE64_URL_SAFE_NO_PAD.encode(bytes))
}

#[test]
fn a_levels_link_is_short_and_opens_with_or_without_an_address() {
    let link = link_of(&mut started("edit assembly-line"));
    assert!(link.starts_with("#z=") && link.len() < 400, "{link}");
    for line in [link.clone(), format!("{ADDRESS}{link}"), format!("Try <{ADDRESS}{link}> now")] {
        assert_eq!(pasted(&line).json()["level"], "Assembly line");
    }
    let ran = Home::new().run(&format!("--json {ADDRESS}{link}"), "");
    assert_eq!(ran.last()["level"], "Assembly line");
}

#[test]
fn a_released_link_opens_and_says_when_it_may_have_been_cut() {
    assert_eq!(pasted(RELEASED_LINK.trim()).json()["level"], "Harbour");
    let refusal = testbed().send(&RELEASED_LINK[..200]).unwrap_err().to_string();
    assert_has(&refusal, &["may have been cut short", "line "]);
    assert!(!refusal.contains("not TOML"), "{refusal}");
}

#[test]
fn a_cut_or_altered_link_is_damaged() {
    let link = link_of(&mut started("edit assembly-line"));
    let mut broken: Vec<String> = (2..link.len()).map(|end| link[..end].to_owned()).collect();
    for at in [10, 100, 200, link.len() - 3] {
        let other = if link[at..].starts_with('A') { "B" } else { "A" };
        broken.push(format!("{}{other}{}", &link[..at], &link[at + 1..]));
    }
    let mut game = testbed();
    for link in broken {
        let refusal = game.send(&link).unwrap_err();
        assert_eq!(refusal.code(), "bad_link");
        assert_has(refusal, &["damaged"]);
    }
}

#[test]
fn a_link_unpacks_to_no_more_than_a_level_file() {
    let link = packed(&" ".repeat(2 << 20));
    assert_has(testbed().start(&link).unwrap_err(), &["limit of 1 MiB"]);
}

#[test]
fn a_link_opens_the_players_levels_and_no_other_file() {
    let home = Home::new();
    for file in ["outside.toml", "data/levels/sweets/oak.toml"] {
        home.write(file, three_reds("name = \"Oak\""));
    }
    let run = |level: &str| home.run(&format!("?level={level} --json --data-dir data"), "");
    for level in ["sweets/oak", "sweets"] {
        assert_eq!(run(level).last()["level"], "Oak");
    }
    for level in ["outside.toml", "../../outside", "data/levels/sweets/oak.toml"] {
        run(level).assert_refused(&["No built-in level"]);
    }
}

#[test]
fn a_results_link_deals_the_same_game() {
    for (flags, link) in [
        ("candy --level puddle --seed 7", "?level=puddle&seed=7"),
        ("candy --level puddle --moves 40 --seed 7", "?moves=40&level=puddle&seed=7"),
        ("candy --level daily", "?level=daily-2027-01-05"),
        ("candy --level daily --seed 3", "?level=daily-2027-01-05&seed=3"),
        ("candy --level puzzles/last-word", "?level=puzzles%2Flast-word"),
        ("candy --endless --size 10x12", "?game=candy&size=10x12&endless&seed="),
        ("candy --target 500 --moves 5", "target=500&moves=5&seed="),
        ("prizes --random --seed 9", "?game=prizes&random&seed=9"),
    ] {
        let mut game = testbed();
        game.set_clock("2027-01-05T12:00:00Z");
        game.start(flags).unwrap();
        let mut dealt = game.json();
        let shared = link_of(&mut game);
        assert_has(&shared, &[link]);
        let mut opened = pasted(&shared).json();
        // Whether a daily counts depends on the day.
        dealt["daily"].take();
        opened["daily"].take();
        // A puzzle is the same whatever its seed, so its link has none.
        if flags.contains("puzzles/") {
            opened["seed"] = dealt["seed"].clone();
        }
        assert_eq!(opened, dealt, "{flags}");
    }
    assert_eq!(link_of(&mut started("prizes")), "?game=prizes");
}

#[test]
fn a_level_file_goes_in_the_link_without_its_path() {
    let home = Home::new();
    home.write("secret/oak.toml", "name = \"Oak\"\nmoves = 9\n");
    home.write("data/settings.toml", format!("page_address = {ADDRESS:?}"));
    let ran = home.run("candy --level secret/oak.toml --seed 5 --json --data-dir data", "share\n");
    let shared = ran.last();
    let (text, link) = (shared["share"].as_str().unwrap(), shared["link"].as_str().unwrap());
    assert!(link.starts_with("?seed=5#z=") && !text.contains("secret"), "{text}");
    assert!(text.ends_with(&format!("seed 5 {ADDRESS}{link}")), "{text}");
    assert_eq!(pasted(text).json()["board"], shared["board"]);
}

#[test]
fn the_address_is_checked_and_leads_the_editors_link() {
    let mut game = started("edit");
    for bad in ["javascript:alert(1)", "ftp://a/", "https://", "https://a/?b", "https://me:pw@a/"] {
        assert_has(game.settings(&format!("page_address = {bad:?}")).concat(), &["page_address"]);
    }
    assert_eq!(game.settings(&format!("page_address = {ADDRESS:?}")), [""; 0]);
    let link = link_of(&mut game);
    assert_eq!(game.json()["share"], format!("{ADDRESS}{link}"));
}

#[test]
fn a_level_from_a_link_is_kept_once_and_replaces_none() {
    let (home, text) = (Home::new(), three_reds("name = \"Oak\"\n"));
    home.write("data/levels/oak.toml", "moves = 3\n");
    let mut game = testbed_in(&home);
    game.send(&packed(&text)).unwrap();
    assert_eq!(game.send("keep").unwrap(), "Kept in My levels, as oak-2.");
    assert_has(game.send("keep").unwrap(), &["already", "oak-2"]);
    game.send("edit").unwrap();
    assert_eq!(game.json()["text"], text);
    assert_eq!(home.files("data/levels").len(), 2);
    assert_eq!(home.read("data/levels/oak.toml"), "moves = 3\n");
    assert_eq!(home.read("data/levels/oak-2.toml"), text);
}

#[test]
fn the_window_offers_to_keep_it_under_a_name_that_is_not_hidden() {
    let home = Home::new();
    let mut game = testbed_in(&home);
    game.send(&packed(&three_reds("name = \"Puddle\""))).unwrap();
    game.press("i");
    game.click("keep in My levels");
    assert_eq!(home.files("data/levels"), ["data/levels/puddle-2.toml"]);
}

#[test]
fn a_plugins_own_keep_command_wins() {
    let mut game = with(|app, plugin| {
        app.add_command(plugin, CANDY, "keep", |_: In<String>| Ok(Reply::says("Mine.")));
    })
    .unwrap();
    game.start_level(&three_reds("")).unwrap();
    assert_eq!(game.send("keep").unwrap(), "Mine.");
}
