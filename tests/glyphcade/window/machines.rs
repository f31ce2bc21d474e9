//! Other people's keyboards and screens.

use std::{
    fs,
    os::unix::{
        fs::{MetadataExt, chown},
        process::CommandExt,
    },
    process::{Command, Stdio},
};

use super::display::{Display, Process, take_turn, wait_until};
use crate::support::*;

const LEVEL: &str = "candy --level level.toml";

fn home_with_level() -> Home {
    let home = Home::new();
    home.write("level.toml", three_reds(""));
    home
}

#[test]
#[ignore = "needs Xvfb"]
fn letter_keys_work_by_their_place_on_other_alphabets() {
    let display = Display::new();
    display.run("xdotool", "key Shift_L");
    for layout in ["ru", "gr", "il"] {
        let home = home_with_level();
        display.run("setxkbmap", layout);
        let window = display.open(&home, LEVEL);
        // By key code: 37 is Ctrl and 50 Shift, and 52, 30, 27 and 24 are the places of Z, U, R and Q.
        for (keys, score) in
            [("Right Right 50+114", 90), ("37+52", 0), ("37+50+52", 90), ("30", 0), ("27", 90)]
        {
            window.keys(keys);
            window.wait_for_title(&format!("Score {score} "));
        }
        window.keys("24");
        assert_eq!(window.wait_for_exit(), Some(0), "{layout}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn alt_shortcuts_are_left_alone_and_sticky_keys_hold() {
    let (display, home) = (Display::new(), home_with_level());
    // Left Shift latches, as Sticky Keys make it do.
    let keymap = display.run("setxkbmap", "us -print").replace(
        "xkb_symbols   {",
        "xkb_symbols { override key <LFSH> { actions[Group1] = [ LatchMods(modifiers=Shift) ] }; ",
    );
    home.write("sticky.xkb", keymap.replace("include \"pc+", "augment \"pc+"));
    display.run("xdotool", "key Shift_L");
    let applied = Command::new("xkbcomp")
        .arg(home.path("sticky.xkb"))
        .arg(&display.name)
        .stderr(Stdio::null())
        .status();
    assert!(applied.unwrap().success());
    let window = display.open(&home, &format!("{LEVEL} --seed 5"));
    window.keys("alt+q alt+n 114 114 50 114");
    window.wait_for_title("Score 90");
    window.wait_for_title("Seed 5");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_window_fits_the_monitor() {
    for (screen, scale, size) in
        [("1366x768x24", "1", "1180,675"), ("1920x1080x24", "1.5", "1770,949")]
    {
        let (display, home) = (Display::of_size(screen), Home::new());
        let window = display.open_with(&home, "prizes", &[("WINIT_X11_SCALE_FACTOR", scale)]);
        wait_until(&format!("the window is {size}"), || window.picture("%w,%h") == size);
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn its_size_and_full_screen_are_remembered() {
    let (display, home) = (Display::new(), Home::new());
    let window = display.open(&home, "prizes");
    window.resize(900, 600);
    window.keys("F11");
    window.wait_for_text_to_fill(1920, 1080);
    window.keys("q");
    window.wait_for_exit();
    let window = display.open_with(&home, "prizes", &[]);
    window.wait_for_text_to_fill(1920, 1080);
    window.keys("F11");
    window.wait_for_text_to_fill(900, 600);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_display_of_few_colours_gets_the_console() {
    let (display, home) = (Display::of_size("1280x800x16"), Home::new());
    let mut command = home.command("prizes");
    command.env("DISPLAY", &display.name);
    let ran = finish(command, "0 0");
    let said = ran.err.lines().filter(|line| line.starts_with("glyphcade:"));
    assert_eq!((ran.code, said.count()), (Some(0), 1), "{}", ran.err);
    assert_has(ran.err + &ran.out, &["cannot draw on this display", "Prize found is true"]);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_stale_wayland_display_does_not_hide_x11_and_the_record_has_the_deal_shown() {
    let (display, home) = (Display::new(), Home::new());
    let window = display.open_with(
        &home,
        "candy --level ripple --record game.json",
        &[("WAYLAND_DISPLAY", "gone")],
    );
    let recorded = home.run("replay game.json --json", "").last();
    window.wait_for_title(&format!("Seed {}", recorded["seed"].as_str().unwrap()));
}

#[test]
#[ignore = "needs Xvfb"]
fn chinese_is_drawn_from_the_systems_fonts() {
    let display = Display::new();
    // Boxes would make the two names look the same.
    let pictures = ["糖果", "关卡"].map(|name| {
        let home = Home::new();
        home.write("level.toml", format!("name = {name:?}\nseed = 1"));
        let window = display.open(&home, LEVEL);
        window.settled();
        window.picture("%#")
    });
    assert_ne!(pictures[0], pictures[1]);
}

#[test]
#[ignore = "needs sway"]
fn keys_and_saves_work_on_wayland() {
    let (_turn, home, runtime) = (take_turn(), home_with_level(), tempfile::tempdir().unwrap());
    let mut sway = Command::new("sway");
    sway.args(["--config", "/dev/null"])
        .env_remove("DISPLAY")
        .env("XDG_RUNTIME_DIR", runtime.path());
    sway.envs([
        ("WLR_BACKENDS", "headless"),
        ("WLR_RENDERER", "pixman"),
        ("WLR_LIBINPUT_NO_DEVICES", "1"),
    ]);
    // sway refuses to run as root.
    if fs::metadata(runtime.path()).unwrap().uid() == 0 {
        const NOBODY: u32 = 65534;
        chown(runtime.path(), Some(NOBODY), Some(NOBODY)).unwrap();
        sway.uid(NOBODY).gid(NOBODY).current_dir(runtime.path());
    }
    let _sway = Process(sway.stderr(Stdio::null()).spawn().expect("sway is installed"));
    let socket = |stem: &str| {
        let names = fs::read_dir(runtime.path()).unwrap().map(|entry| entry.unwrap().path());
        names.into_iter().find(|path| {
            path.file_name().unwrap().to_string_lossy().starts_with(stem)
                && path.extension().is_none_or(|it| it != "lock")
        })
    };
    wait_until("sway listens", || socket("wayland-").is_some() && socket("sway-ipc").is_some());
    let on_wayland = |mut command: Command| {
        command
            .env("XDG_RUNTIME_DIR", runtime.path())
            .env("WAYLAND_DISPLAY", socket("wayland-").unwrap());
        command.env("SWAYSOCK", socket("sway-ipc").unwrap());
        command
    };
    let tool = |name: &str, arguments: &str| {
        on_wayland(Command::new(name)).args(arguments.split(' ')).output().unwrap().stdout
    };
    let tree = || String::from_utf8(tool("swaymsg", "-t get_tree")).unwrap();

    let mut game = Process(
        on_wayland(home.command(&format!("{LEVEL} --data-dir data")))
            .stdin(Stdio::null())
            .spawn()
            .unwrap(),
    );
    wait_until("the window has its app id", || {
        tree().contains("\"app_id\": \"glyphcade\"") && tree().contains("Score 0")
    });
    wait_until("text is drawn", || {
        let picture = tool("grim", "-t ppm -");
        picture.chunks(3).skip(100_000).collect::<std::collections::HashSet<_>>().len() > 20
    });
    tool("wtype", "-s 500 -k Right -k Right -M shift -k Right -m shift -s 100 -k q -s 100");
    wait_until("the program ends", || game.0.try_wait().unwrap().is_some());
    assert_eq!(home.run("--continue --json --data-dir data", "").last()["score"], 90);
}
