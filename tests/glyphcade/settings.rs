//! The settings file, and the keys that it binds.

use crate::{levels::forms, support::*};

#[test]
fn settings_load_the_same_in_every_form() {
    let home = Home::new();
    for (form, bytes) in
        forms("# Réglages\ntext_size = 2\nspeak = true\n[keys]\nundo = [\n\"B\",\n\"Ctrl+Z\"]\n")
    {
        home.write("mes réglages/settings.toml", bytes);
        let mut command = home.command("prizes --data-dir");
        command.arg(home.path("mes réglages"));
        let ran = finish(command, "");
        assert_eq!(ran.err, "", "{form}");
        assert_has(ran.out, &["6 rows, 6 columns"]);
    }
}

#[test]
fn a_wrong_line_is_named_and_skipped_and_the_file_is_kept() {
    let (home, text) = (
        Home::new(),
        "theme = \"papre\"\nanimaton = \"off\"\ntext_size = [\nspeak = true\ntext_size = 99\n",
    );
    home.write("settings.toml", text);
    let ran = home.run("prizes --data-dir .", "0 0");
    assert_has(
        &ran.err,
        &[
            "settings.toml, line 1: `papre`",
            "`paper`",
            "line 2: `animaton`",
            "line 3:",
            "line 5:",
            "-4 to 8",
        ],
    );
    assert_eq!(ran.err.lines().count(), 4);
    assert_has(ran.out, &["6 rows, 6 columns"]);
    assert_eq!(home.read("settings.toml"), text);
}

#[test]
fn every_example_in_the_template_is_right() {
    let examples = include_str!("../../assets/settings.toml")
        .lines()
        .map(|line| line.strip_prefix("# ").filter(|rest| rest.contains(" = ")).unwrap_or(line));
    let mut game = started(ENDLESS);
    assert_eq!(game.settings(&examples.collect::<Vec<_>>().join("\n")), [""; 0]);
    assert_has(game.frames().concat(), &["G hint"]);
}

#[test]
fn the_ready_sets_move_the_cursor_and_the_help_shows_them() {
    for (set, keys, shown) in [
        ("vim", "j j l l l k h", ["HJKL move", "I hint"]),
        ("wasd", "s s d d d w a", ["WASD move", "H hint"]),
    ] {
        let mut game = started(ENDLESS);
        assert_eq!(game.settings(&format!("key_set = \"{set}\"")), [""; 0]);
        game.press(&format!("{keys} Down"));
        assert_has(game.frames().concat(), &["c3: ", shown[0], shown[1]]);
        game.press("?");
        assert_has(
            game.frames().concat(),
            &[&format!("{} Left", &keys[keys.len() - 1..].to_uppercase())],
        );
    }
}

#[test]
fn a_clash_is_reported_and_the_old_keys_stay() {
    let mut game = started(ENDLESS);
    let faults = game.settings("[keys]\nhint = \"U\"\nnew = \"Ctrl+N\"\nquit = \"Banana\"\njump = \"J\"\ntheme = \"paper\"");
    assert_eq!(faults.len(), 4);
    assert_has(
        faults.concat(),
        &[
            "line 2: the key U for `hint` clashes with `undo`",
            "line 4: `Banana` is not a key",
            "line 5: `jump`",
        ],
    );
    assert_has(&faults[3], &["line 6", "above the line [keys]"]);
    game.press("n Ctrl+n");
    assert_has(game.frames().concat(), &["U undo", "H hint", "Seed 8"]);
}

#[test]
fn two_actions_can_trade_keys_and_the_theme_key_can_move() {
    let mut game = started(ENDLESS);
    assert_eq!(game.settings("[keys]\nhint = \"U\"\nundo = \"H\"\ntheme = \"F2\""), [""; 0]);
    assert_has(game.frames().concat(), &["H undo", "U hint", "F2 changes the look"]);
}

#[test]
fn any_valid_toml_is_read_and_what_is_no_setting_is_named() {
    for (name, told) in [
        ("bracket-comment", ""),
        ("bracket-key", ""),
        ("crlf", ""),
        ("latin1", ""),
        ("longlist", ""),
        ("triple", ""),
        ("subtable", "line 2: there is no section `keys.candy`"),
        ("hashval", "line 1: `#102030` is not a choice"),
    ] {
        let (home, file) =
            (Home::new(), in_repository(&format!("tests/faults/settings-{name}.toml")));
        home.write("data/settings.toml", std::fs::read(&file).unwrap());
        let err = home.run("prizes --json --data-dir data", "").err;
        assert!(err.contains(told) && err.is_empty() == told.is_empty(), "{name}: {err}");

        // Changing the theme touches nothing else, and it is the one that is read next time.
        let before = std::fs::read(file).unwrap();
        testbed_in(&home).press("t");
        let after =
            String::from_utf8_lossy(&std::fs::read(home.path("data/settings.toml")).unwrap())
                .into_owned();
        let before = String::from_utf8_lossy(&before);
        let expected = match name {
            "crlf" => before.replace("paper", "colour"),
            "latin1" => before.into_owned(),
            "triple" => "theme = \"colour\"\n".to_owned(),
            "hashval" => before.replace("#102030", "paper"),
            _ => format!("theme = \"paper\"\n{before}"),
        };
        assert_eq!(after, expected, "{name}");
    }
}

#[test]
fn a_changed_file_is_utf_8_and_keeps_its_layout_and_permissions() {
    let text = "# Réglages\ntheme = \"paper\" # by day\n[keys]\nnonsense\n";
    let changed = text.replace("paper", "colour");
    for ((form, before), (_, mut after)) in forms(text).into_iter().zip(forms(&changed)) {
        if form.contains("UTF-16") {
            after = format!("\u{feff}{}", changed.replace('\n', "\r\n")).into();
        }
        let home = Home::new();
        home.write("data/settings.toml", before);
        let file = home.path("data/settings.toml");
        #[cfg(unix)]
        std::fs::set_permissions(&file, std::os::unix::fs::PermissionsExt::from_mode(0o600))
            .unwrap();
        let permissions = std::fs::metadata(&file).unwrap().permissions();
        testbed_in(&home).press("t");
        assert_eq!(std::fs::read(&file).unwrap(), after, "{form}");
        assert_eq!(std::fs::metadata(&file).unwrap().permissions(), permissions);
    }
}

#[test]
fn a_file_that_would_lose_bytes_is_left_alone_until_it_is_utf_8() {
    let (home, latin_1) = (Home::new(), b"# R\xe9glages\ntheme = \"paper\"\n");
    home.write("data/settings.toml", latin_1);
    let mut game = testbed_in(&home);
    game.start(ENDLESS).unwrap();
    game.press("t");
    assert_has(shown_words(&mut game), &["Save it again as UTF-8"]);
    play(&mut game, 1);
    assert_eq!(std::fs::read(home.path("data/settings.toml")).unwrap(), latin_1);
    assert_eq!(home.files("data/saves").len(), 1);

    home.write("data/settings.toml", "# Réglages\ntheme = \"paper\"\n");
    play(&mut game, 1);
    assert_eq!(home.read("data/settings.toml"), "# Réglages\ntheme = \"colour\"\n");
}

#[test]
fn what_is_set_twice_or_left_open_spoils_no_other_line() {
    let mut game = started(ENDLESS);
    let text = "theme = \"shapes\"\ntheme = \"paper\"\nspeak = [\n[keys]\nundo = [\n\"B\"]\n[keys]\nhint = \"Delete\"\n";
    assert_has(
        game.settings(text).join("\n"),
        &["line 2: `theme` is set twice.\nline 3: `speak = [` is not TOML"],
    );
    assert_has(shown(&mut game), &["♥", "B undo", "Delete hint"]);
    assert_eq!(game.settings(&"a = [\n".repeat(5000)).len(), 5000);
}

#[test]
fn a_mistake_spoils_no_value_that_spans_lines() {
    let mut game = started(ENDLESS);
    let text = "theme = \"\"\"\nshapes\"\"\"\noops\n[keys]\nundo = [ # see [docs]\n\"B\",\n\"]\",\n]\nhint [\"G\"]\n";
    let faults = game.settings(text);
    assert_eq!(faults.len(), 2, "{faults:?}");
    assert_has(faults.concat(), &["line 3: `oops`", "line 9: `hint"]);
    assert_has(shown(&mut game), &["♥", "B undo"]);
}
