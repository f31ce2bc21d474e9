//! The built-in levels.

use std::collections::BTreeSet;

use crate::support::*;

fn names() -> Vec<String> {
    Home::new()
        .run("levels --json", "")
        .objects()
        .iter()
        .map(|level| level["name"].as_str().unwrap().to_owned())
        .collect()
}

fn wins(level: &str, bot: &str, games: u64) -> u64 {
    Home::new().run(&format!("sim --level {level} --bot {bot} --games {games} --json"), "").last()["wins"].as_u64().unwrap()
}

#[test]
fn every_level_file_is_in_the_campaign_with_a_title_and_tip_of_its_own() {
    let levels = Home::new().run("levels --json", "").objects();
    let files = std::fs::read_dir(in_repository("assets/levels"))
        .unwrap()
        .filter(|entry| entry.as_ref().unwrap().path().is_file());
    assert!(levels.len() == 80 && levels.len() == files.count());
    for field in ["name", "title", "tip"] {
        let different: BTreeSet<&str> = levels
            .iter()
            .map(|level| level[field].as_str().unwrap())
            .filter(|text| !text.is_empty())
            .collect();
        assert_eq!(different.len(), levels.len(), "{field}");
    }
}

#[test]
fn every_level_and_every_days_level_can_be_won() {
    for level in names().into_iter().chain((21..=27).map(|day| format!("daily-2026-12-{day}"))) {
        assert!(wins(&level, "greedy", 20) > 0, "{level}");
    }
}

#[test]
fn the_campaign_starts_easy_and_ends_hard() {
    let names = names();
    assert!(wins(&names[0], "greedy", 200) >= 180);
    assert!((20..=70).contains(&wins(&names[31], "greedy", 200)));
    for chapter in names[32..].chunks(8) {
        assert!(wins(&chapter[0], "greedy", 100) >= 80, "{}", chapter[0]);
        assert!((15..=45).contains(&wins(&chapter[7], "greedy", 100)), "{}", chapter[7]);
    }
}

#[test]
fn a_level_is_not_played_by_the_rules_of_a_plugin_that_took_its_mechanics_token() {
    static RIVAL: glyphcade::candy::Kind = glyphcade::candy::Kind::blocker("C", "a rival");
    let mut game =
        with(|app, plugin| _ = glyphcade::candy::CandyApp::add_piece(app, plugin, &RIVAL)).unwrap();
    assert_has(
        game.start("candy --level first-square").unwrap_err(),
        &["without the built-in chocolate"],
    );
    game.start("candy --level latch").unwrap();
}

#[test]
fn the_swaps_that_tips_name_make_what_they_promise() {
    for (level, swap, made) in [
        ("stripes", "e4 down", "striped"),
        ("gift-wrap", "f5 left", "wrapped"),
        ("rainbow", "e4 down", "colour bomb"),
    ] {
        let mut game = started(&format!("candy --level {level} --seed 1 --speak"));
        assert_has(game.screen(), &[swap]);
        assert_has(game.send(swap).unwrap(), &[made]);
    }
}

#[test]
fn a_win_shows_in_the_menu_and_leads_to_the_next_level() {
    let home = Home::new();
    let mut script = home.script("candy --level first-bite --seed 1");
    script.write("next");
    script.read();
    assert_eq!(script.state["error_code"], "no_next");
    while script.state["status"] == "playing" {
        script.play(0);
    }
    script.write("next");
    script.read();
    assert_eq!(script.state["level"], "Ripple");
    let menu = home.run("--console --data-dir data", "2").out;
    assert_has(&menu, &[&format!("1 of {} levels won", names().len())]);
    assert_eq!(
        menu.lines().filter(|line| line.contains('*')).map(str::trim).collect::<Vec<_>>().len(),
        1
    );
}

#[test]
fn the_daily_level_is_seeded_by_the_utc_date() {
    let today = || jiff::Timestamp::now().strftime("%Y%m%d").to_string();
    let (home, before) = (Home::new(), today());
    let mut command = home.command("candy --level daily --json");
    command.env("TZ", "Pacific/Kiritimati");
    let seed = finish(command, "").last()["seed"].take();
    assert!(seed == before || seed == today());
    assert_eq!(started("candy --level daily-2026-12-25").json()["seed"], "20261225");
}
