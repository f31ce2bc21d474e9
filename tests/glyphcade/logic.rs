//! Prize hunt by logic, as it is played.

use glyphcade::prelude::*;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::{
    logic_proofs::{hidden_prizes, hinted},
    support::*,
};

const LESSON: &str = "prizes --lesson --console";
/// Five closed cells of the lesson's room that are empty.
const EMPTY: [&str; 5] = ["0 2", "0 5", "1 3", "1 4", "3 0"];

fn find_all(game: &mut Testbed) {
    for cell in hidden_prizes(game) {
        game.send(&format!("{} {}", cell.row(), cell.column())).unwrap();
    }
}

#[test]
fn searches_and_notes_show_in_the_room() {
    let mut game = started(LESSON);
    assert_has(game.screen(), &["Unlike in Minesweeper"]);
    assert_eq!(game.send("2 0").unwrap(), "Prize 1 of 10. Its clue is 1.");
    assert_eq!(game.send("[3],[0]").unwrap(), "Empty: miss 1 of 5. Its clue is 2.");
    for line in ["note 3 1", "note 2 1", "note 2 1"] {
        game.send(line).unwrap();
    }
    let state = game.json();
    assert_eq!(strings(&state["room"])[2..4], ["*1 ? 3 3 ? 3", "2 x ? ? ? ?"]);
    assert_eq!(json!([state["game"], state["found"], state["misses"]]), json!(["prizes", 1, 1]));
    for (line, code) in [
        ("2 0", "already_open"),
        ("0 0", "already_open"),
        ("note 0 0", "already_open"),
        ("note 6 0", "off_board"),
        ("note z9", "unknown_command"),
        ("undo", "no_undo"),
    ] {
        assert_eq!(game.send(line).unwrap_err().code(), code, "{line}");
    }
    assert_eq!(game.json()["room"], state["room"]);
}

#[test]
fn misses_cost_stars_and_the_fifth_loses() {
    for (misses, stars) in [(0, 3), (1, 2), (2, 1), (4, 1)] {
        let mut game = started(LESSON);
        for cell in &EMPTY[..misses] {
            game.send(cell).unwrap();
        }
        find_all(&mut game);
        assert_eq!(json!([game.json()["status"], game.json()["stars"]]), json!(["won", stars]));
    }
    let mut game = started(LESSON);
    for cell in EMPTY {
        game.send(cell).unwrap();
    }
    assert_eq!(game.json()["status"], "lost");
    assert_has(game.screen(), &["missed prize"]);
    assert_eq!(game.send("2 0").unwrap_err().code(), "game_over");
}

#[test]
fn hints_give_every_sort_of_reason() {
    let mut game = started(LESSON);
    let first = "Clue 2 at 1,0 needs 2 more, so the 2 cells that can still hold one are prizes";
    assert_has(game.send("hint").unwrap(), &[first]);
    let mut said = String::new();
    for seed in 0..30 {
        game.start(&format!("prizes --logic hard --seed {seed} --console")).unwrap();
        while game.json()["status"] == "playing" {
            said += &game.send("hint").unwrap();
            let search = hinted(&mut game);
            game.send(&search).unwrap();
        }
    }
    let reasons =
        ["need no more", "hold at most", "That is all that", "accounts for only", "needs as many"];
    assert_has(said, &reasons);
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn hints_win_from_any_position_that_is_not_lost(
        seed in 0..1000u64,
        lines in prop::collection::vec("(note )?[0-5] [0-5]", 0..14),
    ) {
        let mut game = started(&format!("prizes --logic hard --seed {seed} --console"));
        for line in lines {
            if game.json()["misses"] != 4 {
                // A cell that is open already is refused.
                let _ = game.send(&line);
            }
        }
        let misses = game.json()["misses"].clone();
        while game.json()["status"] == "playing" {
            let search = hinted(&mut game);
            game.send(&search).unwrap();
        }
        prop_assert_eq!(json!([game.json()["status"], game.json()["misses"]]), json!(["won", misses]));
    }
}

#[test]
fn a_save_holds_only_what_was_done_and_must_fit_the_room() {
    let mut game = started(LESSON);
    game.send("2 0").unwrap();
    game.send("note 3 1").unwrap();
    let save: Value = serde_json::from_str(&game.save()).unwrap();
    let parts: Vec<_> = save["state"].as_object().unwrap().keys().collect();
    assert_eq!(json!(parts), json!(["random", "progress"]));
    assert_eq!(save["progress"], "1 found, no miss");
    for (place, value) in [
        ("/progress/searches/0/found", json!(false)),
        ("/progress/searches/0/cell", json!("z9")),
        ("/progress/notes/0", json!("a1")),
    ] {
        let mut edited = save.clone();
        *edited["state"].pointer_mut(place).unwrap() = value;
        assert_eq!(game.load(&edited.to_string()).unwrap_err().code(), "bad_save", "{place}");
    }
    let mut claims_a_win = save;
    claims_a_win["state"]["status"] = json!("won");
    assert_eq!(game.load(&claims_a_win.to_string()).unwrap_err().code(), "bad_save");
    started("prizes --logic medium").check_consistency(&[]).unwrap();
}

#[test]
fn a_script_continues_wins_and_is_ranked_by_misses() {
    let home = Home::new();
    for (seed, misses) in [(1, 1), (2, 0)] {
        let mut script = home.script(&format!("prizes --logic easy --seed {seed}"));
        let mut same = started(&format!("prizes --logic easy --seed {seed}"));
        let prizes = hidden_prizes(&mut same);
        let empty = Size::new(6, 6).cells().filter(|cell| !prizes.contains(cell));
        let empty = empty.map(|cell| format!("{} {}", cell.row(), cell.column()));
        let mut closed = empty.filter(|cell| same.send(cell).is_ok());
        let first = closed.next().unwrap();
        let line = if misses == 1 { first } else { format!("note {first}") };
        let before = script.send(&line).clone();
        drop(script);

        let mut script = home.script("prizes --continue");
        assert_eq!(script.send("board")["room"], before["room"]);
        assert_eq!(script.send("share")["link"], format!("?game=prizes&logic=easy&seed={seed}"));
        for _ in 0..10 {
            let search = script.send("hint")["hint"].as_str().unwrap().to_owned();
            script.send(&search);
        }
        script.quit();
    }
    let scores = home.run("scores --data-dir data", "").out;
    assert_has(
        scores,
        &["Prize hunt, easy", "1. 10 found, no miss, 3 stars", "2. 10 found, 1 miss"],
    );
    assert_eq!(home.run("stats --json --data-dir data", "").last()["prizes-logic"]["won"], 2);
    let replay = format!("replay {} --json", home.files("data/replays")[0]);
    assert_eq!(home.run(&replay, "").last()["status"], "won");
}

#[test]
fn flags_and_links_choose_between_the_two_hunts() {
    let home = Home::new();
    let linked = home.run("?game=prizes&logic=HARD&seed=5 --json", "").last();
    assert_eq!(linked["room"], started("prizes --logic hard --seed 5").json()["room"]);
    home.run("prizes --logic easy --clues --json", "").assert_refused(&["has no --clues"]);
    home.run("prizes --logic tough --json", "").assert_refused(&["easy, medium or hard"]);
    home.run("prizes --logic easy --lesson --json", "").assert_refused(&["has no --logic"]);
}

#[test]
fn three_clean_wins_lead_to_the_next_difficulty() {
    let home = Home::new();
    let mut game = testbed_in(&home);
    game.start("prizes --lesson").unwrap();
    find_all(&mut game);
    game.send("next").unwrap();
    for (uses_hint, next) in [(false, "Easy"), (true, "Easy"), (false, "Easy"), (false, "Medium")] {
        assert_has(game.screen(), &["Prize hunt, easy"]);
        if uses_hint {
            game.send("hint").unwrap();
        }
        find_all(&mut game);
        game.send("menu").unwrap();
        assert_has(game.screen(), &[&format!("won; next: {next}")]);
        game.start("prizes --logic easy").unwrap();
    }
    #[cfg(feature = "window")]
    {
        game.settings("theme = 'plain'");
        game.send("menu").unwrap();
        assert_has(shown_words(&mut game), &["5 won; next: Medium"]);
        game.click("Prize hunt");
        assert_has(shown_words(&mut game), &["4 won, 3 clean", "Classic"]);
        game.press("Enter");
        assert_has(shown_words(&mut game), &["Prize hunt, medium"]);
    }
}

#[cfg(feature = "window")]
#[test]
fn keys_clicks_and_fingers_search_and_note() {
    use bevy::{
        input::{ButtonState, touch::TouchPhase},
        prelude::MouseButton,
    };

    use crate::sight::*;

    let row = |game: &mut Testbed, row: usize| strings(&game.json()["room"])[row].clone();
    let mut game = started("prizes --lesson");
    game.press("Enter Down Down Enter Down x");
    assert_eq!([row(&mut game, 2), row(&mut game, 3)], ["*1 ? 3 3 ? 3", "x ? ? ? ? ?"]);
    // A press on a noted cell only takes its note away.
    game.press("Enter");
    game.frames();
    game.point_at("b4");
    for state in [ButtonState::Pressed, ButtonState::Released] {
        game.set_button(MouseButton::Right, state);
    }
    game.click("c4");
    assert_eq!(row(&mut game, 3), "? x *1 ? ? ?");

    game.frames();
    let point = game.place_of("e4").center();
    game.touch(1, TouchPhase::Started, point);
    std::thread::sleep(std::time::Duration::from_millis(400));
    run_frame(&mut game);
    game.touch(1, TouchPhase::Ended, point);
    assert_eq!(row(&mut game, 3), "? x *1 ? x ?");

    // The cursor on a clue lights the cells around it.
    game.start("prizes --lesson").unwrap();
    let [near, far] = ["f4", "a6"].map(|cell| game.place_of(cell));
    let layers = |game: &mut Testbed| {
        game.frames();
        [near, far].map(|place| prints_in(game, place).len())
    };
    let [near_before, far_before] = layers(&mut game);
    game.press("Down Down Right Right Right Right Right");
    assert_eq!(layers(&mut game), [near_before + 1, far_before]);

    find_all(&mut game);
    assert_has(shown_words(&mut game), &["All ten found", "Next: Easy"]);
    game.press("Enter");
    find_all(&mut game);
    assert_has(shown_words(&mut game), &["another"]);
}

#[test]
fn one_seeds_rooms_do_not_give_each_other_away() {
    let mut game = testbed();
    for seed in 100..105 {
        let [easy, medium, hard] = ["easy", "medium", "hard"].map(|level| {
            game.start(&format!("prizes --logic {level} --seed {seed}")).unwrap();
            hidden_prizes(&mut game)
        });
        assert!(easy != medium && medium != hard && hard != easy, "{seed}");
    }
}
