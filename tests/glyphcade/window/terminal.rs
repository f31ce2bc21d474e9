//! The console on an 80x24 terminal, under tmux.

use std::process::Command;

use super::display::wait_until;
use crate::support::*;

struct Terminal(Home);

impl Terminal {
    fn run(arguments: &str) -> Self {
        let terminal = Self(Home::new());
        let command = format!(
            "'{}' --console --data-dir . {arguments}; cat",
            env!("CARGO_BIN_EXE_glyphcade")
        );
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
