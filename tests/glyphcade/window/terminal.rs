//! The console on an 80x24 terminal, under tmux.

use std::process::Command;

use super::display::wait_until;
use crate::support::*;

struct Terminal(Home);

impl Terminal {
    fn run(arguments: &str) -> Self {
        Self::shell(&format!("glyphcade --console --data-dir . {arguments}"))
    }

    /// Runs a line of a shell that outlasts Ctrl+C, and then shows its exit status.
    fn shell(line: &str) -> Self {
        let terminal = Self(Home::new());
        let line = line.replace("glyphcade", &format!("'{}'", env!("CARGO_BIN_EXE_glyphcade")));
        let command = format!("export HOME=\"$PWD\"; trap : INT; {line}; echo status $?; cat");
        terminal.tmux(&["new-session", "-d", "-x", "80", "-y", "24", &command]);
        terminal
    }

    fn tmux(&self, arguments: &[&str]) -> String {
        let mut tmux = Command::new("tmux");
        tmux.args(["-f", "/dev/null", "-S", "socket"]).args(arguments).current_dir(self.0.path(""));
        String::from_utf8(tmux.output().expect("tmux is installed").stdout).unwrap()
    }

    /// Sends keys, and returns the screen once it has all these on it.
    #[track_caller]
    fn after(&self, keys: &str, parts: &[&str]) -> String {
        keys.split_whitespace().for_each(|key| drop(self.tmux(&["send-keys", key])));
        let mut screen = String::new();
        wait_until(&format!("the terminal shows {parts:?}"), || {
            screen = self.tmux(&["capture-pane", "-p"]);
            parts.iter().all(|part| screen.contains(part))
        });
        screen
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.tmux(&["kill-server"]);
    }
}

#[test]
#[ignore = "needs tmux"]
fn the_campaign_and_the_help_start_in_sight() {
    let terminal = Terminal::run("");
    terminal.after("", &["or quit:"]);
    terminal.after("2 Enter", &["Campaign\n", " 1. First bite", "32. The crown"]);
    terminal.after("1 Enter", &["Moves left 14"]);
    terminal.after("help Enter", &["Swap two neighbouring", "Enter for more"]);
    terminal.after("Enter", &["Swapping specials"]);
}

#[test]
#[ignore = "needs tmux"]
fn a_large_board_keeps_the_score_in_sight_and_the_prompt_has_history() {
    let terminal = Terminal::run(&format!("{ENDLESS} --size 26x26"));
    terminal.after("", &["Score 0 of", "\n26  ", "\n>"]);
    terminal.after("gols Left Left a Enter", &["10,000 moves left."]);
    let screen = terminal.after("Up", &["moves left.\n> goals"]);
    assert!(!screen.contains("^["));
}

#[test]
#[ignore = "needs tmux"]
fn door_names_do_not_break() {
    let screen = Terminal::run("doors --rooms 60 --rounds 1").after("", &["Second Floor: none"]);
    assert!(
        (1..=30)
            .all(|door| screen.split_whitespace().any(|word| word == format!("Door{}", 2 * door)))
    );
}

const HAS_PROGRESS: &str = "Ctrl+C stops.";

#[test]
#[ignore = "needs tmux"]
fn pasted_lines_are_played_one_by_one() {
    // With `-p`, tmux marks the paste if the program has asked for that.
    for flags in [&[][..], &["-p"]] {
        let terminal = Terminal::run("edit");
        terminal.after("", &["\n>"]);
        // More than the line editor reads at once.
        let lines: String = (1..=120).map(|moves| format!("set moves {moves}\n")).collect();
        terminal
            .tmux(&["set-buffer", &format!("{lines}{}save mine\nquit\n", "undo\n".repeat(119))]);
        terminal.tmux(&[&["paste-buffer"], flags].concat());
        terminal.after("", &["status 0"]);
        assert_has(terminal.0.read("levels/mine.toml"), &["moves = 1\n"]);
    }
}

#[test]
#[ignore = "needs tmux"]
fn ctrl_c_stops_a_rating_and_leaves_the_level_as_it_was() {
    let level = "moves = 10000\ntarget = 1000000000\nsize = \"26x26\"";
    let terminal = Terminal::shell(&format!(
        "echo '{level}' > slow.toml; glyphcade --console --data-dir . edit slow.toml"
    ));
    terminal.after("", &["\n>"]);
    for command in ["balance", "rate"] {
        terminal.after(&format!("C-l {command} Enter"), &["Rating the level", HAS_PROGRESS]);
        terminal.after("C-c", &["Stopped, and the level is unchanged.", ".\n>"]);
    }
    terminal.after("undo Enter", &["no edit to undo"]);
}

#[test]
#[ignore = "needs tmux"]
fn a_stopped_simulation_prints_what_it_has() {
    let sim = "glyphcade sim --games 1000000000";
    for (flags, parts) in [
        ("", ["This report is partial", "Win rate"]),
        ("--json", ["\"partial\":true", "\"win_rate\""]),
        ("--pack campaign", ["First bite", "partial: "]),
    ] {
        let terminal = Terminal::shell(&format!("{sim} {flags} > report"));
        wait_until("some games are played", || {
            !terminal.after("", &["/1,000,000,000", HAS_PROGRESS]).contains(" 0/")
        });
        terminal.after("C-c", &["stopped, so", "status 130"]);
        assert_has(terminal.0.read("report"), &parts);
    }
}

#[test]
#[ignore = "needs tmux"]
fn making_a_level_shows_progress_and_stops() {
    let terminal = Terminal::shell("glyphcade generate --seed 1 --size 26x26 --threads 1");
    terminal.after("", &["Playing design", HAS_PROGRESS]);
    terminal.after("C-c", &["status 130"]);
}
