//! Level files: the forms that load, and the faults that are named.

use crate::support::*;

/// The same text as editors and people save it.
pub fn forms(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    vec![
        ("a byte-order mark", format!("\u{feff}{text}").into()),
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("CR", text.replace('\n', "\r").into()),
        ("UTF-16 from Notepad", utf16(&windows, u16::to_le_bytes)),
        ("big-endian UTF-16", utf16(&windows, u16::to_be_bytes)),
        ("tabs", text.replace(' ', "\t").into()),
        ("no-break spaces", text.replace(' ', "\u{a0}").into()),
        ("indented rows", text.replace('\n', "\n    ").into()),
        ("empty lines", text.replace('\n', "\n\n").into()),
        ("lower case", text.to_lowercase().into()),
        (
            "numbers in quotes",
            text.replace("= 4000", "= \"4,000\"").replace("= 2\n", "= \"2\"\n").into(),
        ),
    ]
}

#[test]
fn a_level_loads_the_same_in_every_form() {
    let keys = "name = \"crème\"\nseed = 2\ntarget = 4000\nstars = [4, 8]\ncolours = \"R Y G B O\"\ndrops = \"R Y\"\n";
    let text = format!(
        "{keys}{}{}[orders]\nR = 2\n",
        calm_board("a1=R- b1=R d1=R e5=#2 g7=. i9=?"),
        jelly("c3=2")
    );
    let (home, mut game) = (Home::new(), level(&text));
    game.send("d1 c1").unwrap();
    for (form, bytes) in forms(&text) {
        home.write("niveaux d'été/a level.toml", bytes);
        let mut command = home.command("candy --json --level");
        command.arg(home.path("niveaux d'été/a level.toml"));
        assert_eq!(finish(command, "d1 c1\n").last(), game.json(), "{form}");
    }
}

#[test]
fn a_fault_is_refused_with_its_line_cause_and_fix() {
    let mut game = testbed();
    let four = "colours = \"Y G B O\"\n";
    for (level, told) in [
        ("\ntarjet = 5".to_owned(), ["line 2", "unknown key", "Did you mean `target`?"]),
        ("colors = \"R Y G B\"".to_owned(), ["line 1", "unknown key", "`colours`"]),
        ("licorice = 3".to_owned(), ["`licorice`", "plugin that is missing", "jelly, orders"]),
        ("size = 9x9".to_owned(), ["line 1", "not TOML", "quotes"]),
        ("moves = 0".to_owned(), ["line 1", "`moves`", "1 to 10,000"]),
        ("moves = 2.5".to_owned(), ["line 1", "`moves`", "whole number"]),
        ("moves = 2\nMOVES = 3".to_owned(), ["line 2", "twice", "Keep one"]),
        ("seed = -1".to_owned(), ["line 1", "`seed`", "negative"]),
        ("name = [1]".to_owned(), ["line 1", "`name`", "one value"]),
        ("stars = [8, 4]".to_owned(), ["line 1", "`stars`", "[4, 8]"]),
        ("colours = \"R R G B\"".to_owned(), ["line 1", "four or five different", "R Y G B"]),
        ("version = 2".to_owned(), ["line 1", "newer", "version 1"]),
        (calm_board("c4=X"), ["line 5", "`X` is not a token", "R- R| R+ @"]),
        (calm_board("").replacen("O G\n", "O\n", 1), ["line 2", "row 1", "8 tokens, not 9"]),
        (calm_board("c6=R d6=R- e6=R"), ["line 7", "run, red from c6 to e6", "Change one"]),
        ("board = \"R G\"".to_owned(), ["line 1", "1x2", "9 to 26"]),
        (format!("size = \"9x10\"\n{}", calm_board("")), ["line 2", "drawn 9x9", "9x10"]),
        (format!("{four}{}", calm_board("a2=R")), ["line 4", "R is not among", "`colours`"]),
        (format!("{four}drops = \"Y R\""), ["line 2", "R is not among", "`colours`"]),
        (island(&["? ? ?"]), ["line 1", "cannot be made ready", "more cells"]),
        (jelly(""), ["line 1", "empty", "leave `jelly` out"]),
        (jelly("b2=3"), ["line 3", "`jelly`", "0 to 2"]),
        (format!("size = \"10x9\"\n{}", jelly("a1=1")), ["line 2", "9 rows", "has 10"]),
        (calm_board("b2=.") + &jelly("b2=1"), ["line 14", "b2 is under a hole", "never"]),
        (
            island(&["? ? ? ?"]).replace(". .\"", ". ?\"") + &jelly("i9=1"),
            ["line 11", "ever reach the jelly at i9", "Join"],
        ),
        ("[orders]".to_owned(), ["line 1", "empty", "R = 20"]),
        ("[orders]\nR = 0".to_owned(), ["line 2", "too small", "1 to 1,000,000,000"]),
        (
            "[orders]\nR = 1\nmoves = 5".to_owned(),
            ["line 3", "not a colour", "above the line [orders]"],
        ),
        (format!("{four}[orders]\nR = 1"), ["line 3", "R is not among", "never be met"]),
    ] {
        assert_has(game.start_level(&level).expect_err(&level), &told);
    }
}

#[test]
fn a_fault_carries_its_cells() {
    let mut game = testbed();
    for (level, cells) in [
        (calm_board("c6=R d6=R- e6=R"), "c6 d6 e6"),
        (calm_board("c4=X"), "c4"),
        (jelly("b2=3"), "b2"),
        ("belts = [\"a5 i5\", \"c3 c7\"]".to_owned(), "c5"),
        ("name = \"e4\"\nmoves = \"e4\"".to_owned(), ""),
    ] {
        let refusal = game.start_level(&level).unwrap_err();
        let names: Vec<String> = refusal.cells().iter().map(ToString::to_string).collect();
        assert_eq!(names.join(" "), cells, "{level}");
    }
}

#[test]
fn a_fault_names_its_file() {
    let home = Home::new();
    home.write("mine.toml", "moves = 0");
    home.write("latin.toml", b"name = \"cr\xe8me\"");
    home.run("candy --level mine.toml", "").assert_refused(&["mine.toml, line 1"]);
    home.run("sim --level latin.toml", "").assert_refused(&["latin.toml", "UTF-8"]);
}

#[test]
fn utf_16_with_no_mark_is_named_in_each_file_that_people_edit() {
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let home = Home::new();
        let text: Vec<u8> = "# mine\n".encode_utf16().flat_map(bytes).collect();
        for file in ["level.toml", "data/settings.toml", "data/themes/dusk.toml"] {
            home.write(file, &text);
        }
        let advice = "this is not UTF-8 text. Save it again as UTF-8.";
        home.run("candy --level level.toml --json", "").assert_refused(&["level.toml", advice]);
        home.run("edit level.toml --json", "").assert_refused(&["level.toml", advice]);
        let told = home.run("prizes --json --data-dir data", "").err;
        assert_has(told, &[&format!("settings.toml: {advice}"), &format!("dusk.toml: {advice}")]);
    }
}

#[test]
fn flags_override_a_levels_values() {
    let home = Home::new();
    home.write(
        "level.toml",
        "seed = 18446744073709551615\ntarget = 500\nmoves = 5\nsize = \"9x12\"",
    );
    let own = home.run("candy --json --level level.toml", "").last();
    assert_eq!(
        own["board"],
        started("candy --json --seed 18446744073709551615 --size 9x12").json()["board"]
    );
    let flagged = home
        .run("candy --json --level level.toml --seed 1 --target 9 --moves 2 --size 10x9", "")
        .last();
    assert_eq!(flagged, started("candy --seed 1 --target 9 --moves 2 --size 10x9").json());
}

#[test]
fn an_empty_level_is_the_default_game() {
    assert_eq!(level("").json(), started("candy --json --seed 0").json());
}

#[test]
fn a_level_with_four_colours_never_shows_the_fifth() {
    let mut game = level("colours = \"R G B O\"\ntarget = 1000000000");
    for _ in 0..20 {
        play(&mut game, 1);
        assert!(!game.json()["board"].to_string().contains('Y'));
    }
}

#[test]
fn a_number_may_be_any_toml_integer() {
    for (written, seed) in
        [("0xBEEF", "48879"), ("0o17", "15"), ("0b1_01", "5"), ("+7", "7"), ("-0", "0")]
    {
        assert_eq!(level(&format!("seed = {written}")).json()["seed"], seed);
    }
}

#[test]
fn after_continue_new_reads_the_file_again_if_it_is_still_there() {
    let home = Home::new();
    home.write("level.toml", b"# caf\xe9\nmoves = 5\nseed = 1");
    home.script("candy --level level.toml --record game.json").play(0);
    assert!(
        !home.read("game.json").contains("level.toml"),
        "a record names no folder of the player's"
    );
    let moves_after_new =
        || home.run("--continue --json --data-dir data", "new").last()["moves_left"].take();
    home.write("level.toml", "moves = 9");
    assert_eq!(moves_after_new(), 9);
    std::fs::remove_file(home.path("level.toml")).unwrap();
    assert_eq!(moves_after_new(), 5);
}
