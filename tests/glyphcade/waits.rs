//! Long work in the console, and what is said of it. Those on a terminal are in `window/terminal`.

use serde_json::json;

use crate::support::*;

/// A rating plays few games on a board this large, and the holes make them quick.
fn small_level(keys: &str) -> String {
    let row = |candies: usize| format!("{}{}\n", "? ".repeat(candies), ". ".repeat(26 - candies));
    let rows = row(5).repeat(5) + &row(0).repeat(21);
    format!("colours = 'R Y G B'\nmoves = 1\n{keys}\nboard = '''\n{rows}'''\n")
}

#[test]
fn the_editor_finds_a_limit_that_is_far_above_the_levels_own() {
    let home = Home::new();
    home.write("far.toml", small_level("target = 50000"));
    let rated = home.run("edit far.toml --json", "rate\n").last();
    assert_has(&rated["message"], &["60% takes"]);
    let simulated = home.run("sim --level far.toml --games 20 --suggest 60 --json", "").last();
    let [rated, simulated] = [rated, simulated].map(|it| it["suggested_moves"].as_u64().unwrap());
    assert!(rated > 100 && rated.abs_diff(simulated) < 10, "{rated}, {simulated}");
}

#[test]
fn the_editor_says_out_of_reach_when_no_limit_helps() {
    let home = Home::new();
    home.write("never.toml", small_level("target = 1000000000").replacen("? ? ?", "R1 G1 B1", 1));
    let rated = home.run("edit never.toml --json", "rate\n").last();
    assert_has(&rated["message"], &["60% is out of reach"]);
    assert_eq!(rated["suggested_moves"], json!(null));
}

#[test]
fn a_pack_with_no_level_that_plays_is_bad_input() {
    let home = Home::new();
    home.write("shop/1.toml", "moves = 0");
    home.write("shop/2.toml", "movs = 3");
    for flags in ["", "--json"] {
        let ran = home.run(&format!("sim --pack shop --games 2 {flags}"), "");
        ran.assert_refused(&["1.toml", "2.toml", "no level of `shop`"]);
    }
    home.write("shop/3.toml", "moves = 3");
    let ran = home.run("sim --pack shop --games 2 --json", "");
    assert_eq!((ran.code, &ran.last()["partial"]), (Some(0), &json!(false)));
}

#[test]
fn a_faulty_theme_is_told_in_plain_words() {
    let home = Home::new();
    let sound = "background = '#000000'\ntext = '#ffffff'\n";
    home.write("data/themes/a.toml", "text = '#ffffff'");
    home.write("data/themes/b.toml", format!("{sound}bold = 3"));
    home.write("data/themes/c.toml", format!("{sound}yelow = '#ffff00'"));
    home.write("data/themes/d.toml", format!("{sound}red = #ff0000"));
    assert_has(
        home.run("--console --data-dir data", "").err,
        &[
            "`background` is missing.",
            "line 3: it must be true or false.",
            "`yelow` is an unknown key. Did you mean `yellow`?",
            "line 3: this is not TOML.",
        ],
    );
}

#[cfg(target_os = "linux")]
#[test]
fn output_that_cannot_be_written_is_told_in_plain_words() {
    let home = Home::new();
    let full = std::fs::File::create("/dev/full").unwrap();
    let ran = home.command("levels").stdout(full).output().unwrap();
    assert_eq!(ran.status.code(), Some(1));
    assert_has(String::from_utf8_lossy(&ran.stderr), &["the output: the disk is full.\n"]);
}
