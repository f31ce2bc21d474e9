//! What holds for a tour whichever five charms are held.

use glyphcade::prelude::*;
use proptest::{prelude::*, sample::subsequence};
use serde_json::json;

use crate::{
    support::*,
    tour::{at_choice, charm_names, edit_save, play_on, reach_choice},
};

/// A tour at its first choice, with charms that have grown fully and earned a hundred million each.
fn reach_choice_fully_grown(game: &mut Testbed, charms: &[&str]) {
    reach_choice(game, &[]);
    let grown = |name| json!({"name": name, "growth": 10_000, "earned": 100_000_000});
    edit_save(game, |state| state["tour"]["held"] = charms.iter().map(grown).collect()).unwrap();
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn neither_the_order_of_charms_nor_help_changes_a_tour(charms in subsequence(charm_names(), 5)) {
        let mut game = at_choice(&charms);
        let expected = play_on(&mut game, 14, false);
        let reversed: Vec<_> = charms.iter().rev().copied().collect();
        // The same program plays it again, so anything that outlived the last tour would show.
        reach_choice(&mut game, &reversed);
        prop_assert_eq!(play_on(&mut game, 14, true), expected);
    }

    #[test]
    fn a_save_at_a_choice_or_in_a_stop_plays_on_alike(charms in subsequence(charm_names(), 5)) {
        let mut game = at_choice(&charms);
        let mut restarted = testbed();
        for _ in 0..3 {
            restarted.load(&game.save()).unwrap();
            prop_assert_eq!(play_on(&mut restarted, 3, false), play_on(&mut game, 3, false));
        }
    }

    #[test]
    fn no_build_overflows_a_score_or_earns_moves_without_end(charms in subsequence(charm_names(), 5)) {
        let mut game = testbed();
        reach_choice_fully_grown(&mut game, &charms);
        game.send("skip").unwrap();
        // With the target out of reach, only the moves can end the stop.
        let save = game.save().replace("target = 5000", "target = 1000000000");
        game.load(&save).unwrap();
        prop_assert_eq!(&game.json()["target"], 1_000_000_000);
        let most_refunds = 8;
        let most_moves = game.json()["moves_left"].as_u64().unwrap() + most_refunds;
        let mut score = 0;
        for turn in 0..most_moves {
            let Some(swap) = a_legal_swap(&game.json(), turn as usize) else { break };
            game.send(&swap).unwrap();
            let new_score = game.json()["score"].as_u64().unwrap();
            // Up to 2^53, a reader of JSON holds a number exactly.
            prop_assert!((score..1 << 53).contains(&new_score));
            score = new_score;
        }
        prop_assert_eq!(&game.json()["legal"], &json!([]));
    }

    #[cfg(feature = "window")]
    #[test]
    fn no_build_breaks_a_layout(charms in subsequence(charm_names(), 5), shape in 0..3usize) {
        let size = [(320.0, 568.0), (568.0, 320.0), (1180.0, 760.0)][shape].into();
        let mut game = testbed();
        reach_choice_fully_grown(&mut game, &charms);
        crate::layout::assert_fits(&mut game, size);
        game.send("skip").unwrap();
        crate::layout::assert_fits(&mut game, size);
    }
}
