//! Themes as files, the first visit, and the settings screen.

use crate::support::*;

#[test]
fn the_first_visit_offers_the_themes_once_and_enter_takes_plain() {
    for (keys, theme) in [("Enter", "plain"), ("Right Right Right Enter", "shapes")] {
        let home = Home::new();
        let mut game = testbed_in(&home);
        assert_has(shown(&mut game), &["Choose a look", "plain: letters", "symbols"]);
        game.press(keys);
        assert_has(home.read("data/settings.toml"), &[&format!("\ntheme = \"{theme}\"")]);
        assert_has(shown(&mut testbed_in(&home)), &["Campaign"]);
    }
}

#[test]
fn a_players_theme_is_found_and_a_wrong_one_is_named() {
    let home = Home::new();
    home.write(
        "data/themes/Amber.toml",
        "\u{feff}symbols = true\r\nbackground = \"#000000\"\r\ntext = \"FFB000\"\r\n",
    );
    home.write(
        "data/themes/faint.toml",
        "background = \"#000000\"\ntext = \"#ffffff\"\nblue = \"#0000ff\"",
    );
    home.write("data/themes/typo.toml", "background = \"#000000\"\ntext = \"white\"");
    home.write("data/settings.toml", "theme = \"amber\"");
    let said = home.run("--console --data-dir data", "").err;
    assert_has(
        &said,
        &[
            "faint.toml",
            "`blue` on `background` has a contrast of 2.44",
            "line 2: `white` is not a colour",
        ],
    );
    assert_eq!(said.lines().count(), 2, "{said}");
    let mut game = testbed_in(&home);
    game.start(ENDLESS).unwrap();
    game.frames();
    game.press("Esc");
    assert_has(shown(&mut game), &["♥"]);
}

#[test]
fn the_settings_screen_changes_each_setting_at_once_and_keeps_it() {
    let home = Home::new();
    home.write("data/settings.toml", "theme = \"plain\"\n[keys]\nundo = \"Z\"\n");
    let mut game = testbed_in(&home);
    game.press("Up Right Right Right Enter Left Down Enter Down Right Right Down Right k");
    assert_has(shown(&mut game), &["symbols", "slow", "► 3. Text size  +2", "vim", "HJKL"]);
    let file = home.read("data/settings.toml");
    assert_has(
        &file,
        &[
            "theme = \"symbols\"",
            "animation = \"slow\"",
            "text_size = 2",
            "key_set = \"vim\"",
            "undo = \"Z\"",
        ],
    );
    assert_has(
        home.run("--console --data-dir data", "settings\n2\n").out,
        &["Speed      slow", "Speed      off"],
    );
}
