//! Flags, the console and JSON, on the real binary.

use std::process::Stdio;

use serde_json::json;

use crate::support::*;

#[test]
fn a_bad_flag_or_file_is_named_and_exits_with_2() {
    let home = Home::new();
    home.write("nine.toml", three_reds(""));
    home.write("huge.toml", vec![b'#'; (1 << 20) + 1]);
    for (arguments, cause) in [
        ("candy --size 8x9", "9 to 26"),
        ("candy --size 9x27", "9 to 26"),
        ("candy --size nine", "rows x columns"),
        ("candy --target 0", "1 to 1,000,000,000"),
        ("candy --moves 10001", "1 to 10,000"),
        ("candy --moves -4", "negative"),
        ("candy --seed 18446744073709551616", "--seed"),
        ("candy --level nowhere", "nowhere: there is no such file"),
        ("replay .", "cannot be read"),
        ("candy --level huge.toml", "1 MiB"),
        ("candy --level nine.toml --size 10x10", "drawn 9x9"),
        ("candy --continue", "no unfinished game"),
        ("candy --continue --seed 1", "leave out --seed"),
        ("candy --record nine.toml", "not a replay"),
        ("candy --record no/folder", "cannot record"),
        ("solve --record game.json", "being played"),
        ("candy --colour", "--colour"),
        ("candy --json --speak", "together"),
        ("doors --rooms 1000001", "1 to 1,000,000"),
        ("replay nine.toml", "not a saved game"),
        ("sim --bot gready", "`greedy`"),
        ("sim --games 0", "--games"),
        ("chess", "chess"),
    ] {
        home.run(arguments, "").assert_refused(&[cause]);
    }
    assert_eq!(home.read("nine.toml"), three_reds(""));
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_says_so_in_one_line_and_plays_in_the_console() {
    let ran = Home::new().run("prizes", "0 0\n");
    assert_eq!((ran.code, ran.err.lines().count()), (Some(0), 1));
    assert_has(&ran.err, &["display", "console"]);
    assert_has(&ran.out, &["Prize found is true"]);
}

#[test]
fn what_is_not_given_is_asked_and_enter_takes_the_default() {
    let ran = Home::new().run("candy --console --seed 1", "40x40\n12x12\n\n1_0\n");
    assert_has(
        &ran.out,
        &[
            "[9x9]:",
            "9 to 26",
            "Target score [18000]:",
            "[20]:",
            "Score 0 of 18,000   Moves left 10   Seed 1",
        ],
    );
    assert!(!Home::new().run("candy --console --target 5,000 --moves 3", "").out.contains("]:"));
}

#[test]
fn the_end_of_input_ends_the_program_at_any_prompt() {
    let home = Home::new();
    for (arguments, input) in [
        ("", ""),
        ("", "2\n"),
        ("candy", "\n"),
        ("prizes", "2\n"),
        ("doors", "3"),
        ("doors", "3\n3\n"),
        (ENDLESS, ""),
    ] {
        let ran = home.run(&format!("--console {arguments}"), input);
        assert_eq!((ran.code, ran.err.as_str()), (Some(0), ""), "{arguments}");
    }
}

#[test]
fn json_answers_each_line_that_is_not_blank_until_quit() {
    let home = Home::new();
    home.write("level.toml", three_reds("seed = 7"));
    let mut input =
        b"\xef\xbb\xbfD1 C1\r\n\n  \r\nnonsense\n\xff\xfe\nboard\nhelp\nhint\n".to_vec();
    input.extend([vec![b' '; 1 << 20], b"x\nundo\nquit\nboard\n".to_vec()].concat());
    let objects = home.run("--json candy --level level.toml", input).objects();
    let oks: Vec<_> = objects.iter().map(|object| object["ok"].as_bool().unwrap()).collect();
    assert_eq!(oks, [true, true, false, false, true, true, true, false, true]);
    for (field, value) in
        [("game", json!("candy")), ("seed", json!("7")), ("gained", json!(90)), ("waves", json!(1))]
    {
        assert_eq!(objects[2][field], value);
    }
    assert_eq!(objects[6]["hint"], objects[6]["legal"][0]);
    assert_eq!(objects[7]["error_code"], "line_too_long");
    assert_eq!(objects[8], objects[0]);
    assert_eq!(home.files("."), ["./level.toml"], "it writes no player data");
}

#[test]
fn a_line_may_be_4096_bytes_and_no_more() {
    let input = [4096, 4097].map(|length| format!("{:<length$}\r\n", "board")).concat();
    let objects = Home::new().run("prizes --json", input).objects();
    assert_eq!([&objects[1]["ok"], &objects[2]["ok"]], [true, false]);
}

#[test]
fn the_console_and_json_play_the_same_game() {
    let mut game = started(ENDLESS);
    let (home, input) = (Home::new(), play(&mut game, 10).join("\n"));
    assert_eq!(home.run(&format!("{ENDLESS} --json"), input.clone()).last(), game.json());
    assert_has(home.run(&format!("{ENDLESS} --console"), input).out, &[&game.screen()]);
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let home = Home::new();
    home.write(
        "level.toml",
        three_reds("target = 90\nname = \"../\\u001b[2J\\u009b\\n\"\ntip = \"\\u0007\""),
    );
    home.write("bad.toml", "\"\\u001b[2J\" = 1");
    let runs = [
        "candy --level level.toml",
        "scores",
        "",
        "candy --level bad.toml",
        "candy --level \u{1b}",
        "\u{1b}",
    ];
    for (arguments, medium) in
        runs.into_iter().flat_map(|arguments| [(arguments, "--console"), (arguments, "--json")])
    {
        let ran =
            home.run(&format!("{arguments} {medium} --data-dir data"), "\u{1b}[2J\nd1 c1\n8\n");
        assert!((ran.out + &ran.err).chars().all(|c| c == '\n' || !c.is_control()), "{arguments}");
    }
    assert!(home.files("data/replays").iter().all(|name| name.starts_with("data/replays/candy-2")));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for arguments in [
        "doors --rooms 9 --rounds 9 --console",
        "levels",
        "prizes --json",
        "sim --games 1",
        "--help",
    ] {
        let (home, (reader, writer)) = (Home::new(), std::io::pipe().unwrap());
        drop(reader);
        let output = home.command(arguments).stdin(Stdio::null()).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()), "{arguments}");
    }
}

#[test]
fn new_reads_the_level_file_again_and_keeps_the_game_if_it_is_broken() {
    let home = Home::new();
    home.write("level.toml", "moves = 5\nseed = 1");
    let mut script = home.script("candy --level level.toml");
    script.play(0);
    let board = script.state["board"].clone();
    let mut new_with = |level: String| {
        home.write("level.toml", level);
        script.write("new");
        script.read();
        script.state.clone()
    };
    let refused = new_with(jelly(""));
    assert_eq!(
        [&refused["error_code"], &refused["board"], &refused["moves_left"]],
        [&json!("bad_level"), &board, &json!(4)]
    );
    let dealt = new_with("moves = 9".to_owned());
    assert_eq!([&dealt["seed"], &dealt["moves_left"]], [&json!("2"), &json!(9)]);
}
