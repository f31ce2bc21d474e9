//! The real binary, killed in the middle of play.

use std::time::Duration;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::support::*;

#[test]
fn after_sigkill_continue_gives_the_last_answered_state_or_the_next() {
    let (home, mut rng) = (Home::new(), Xoshiro256PlusPlus::seed_from_u64(1));
    // The same game in memory says what the state must be.
    let (mut twin, mut script) = (started(ENDLESS), home.script(ENDLESS));
    for _ in 0..120 {
        for _ in 0..rng.random_range(1..4) {
            let swap = a_legal_swap(&script.state, rng.random_range(0..99)).unwrap();
            script.write(&swap);
            script.read();
            twin.send(&swap).unwrap();
        }
        let (answered, save) = (twin.json(), twin.save());
        assert_eq!(script.state, answered);
        let last = if rng.random_bool(0.3) {
            "undo".to_owned()
        } else {
            a_legal_swap(&answered, 0).unwrap()
        };
        twin.send(&last).unwrap();

        script.write(&last);
        // Spreads the kills over the command, the write, the flush and the rename.
        std::thread::sleep(Duration::from_micros(rng.random_range(0..40u64).pow(2) * 2));
        drop(script);

        script = home.script("candy --continue");
        if script.state != twin.json() {
            assert_eq!(script.state, answered);
            twin.load(&save).unwrap();
        }
    }
    script.play(0);
    assert_eq!(home.files("data/saves").len(), 1, "no copies and no litter");
}
