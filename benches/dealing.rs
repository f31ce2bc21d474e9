//! How long the slowest of 1,000 proven puzzles takes to deal: `cargo bench --bench dealing`.

use std::time::{Duration, Instant};

use glyphcade::Testbed;

const SEEDS: usize = 1000;

fn main() {
    let mut game = Testbed::new(|_| {}).unwrap();
    let mut time = |flags: &str| -> Vec<Duration> {
        let mut times = Vec::new();
        for seed in 0..SEEDS {
            let began = Instant::now();
            game.start(&format!("{flags} --seed {seed} --json")).unwrap();
            times.push(began.elapsed());
        }
        times.sort();
        times
    };
    let classic = time("prizes --random")[SEEDS / 2];
    println!("A classic hunt takes a median {classic:.2?}.");
    let rooms = ["easy", "medium", "hard"].map(|level| format!("prizes --logic {level}"));
    let puzzles = [3, 4, 5, 6].map(|visitors| format!("doors --puzzle {visitors}"));
    for flags in rooms.iter().chain(&puzzles) {
        let times = time(flags);
        let (median, slowest) = (times[SEEDS / 2], times[SEEDS - 1]);
        let ratio = slowest.div_duration_f64(classic);
        println!("{flags}: median {median:.2?}, slowest {slowest:.2?} ({ratio:.0} classic hunts)");
    }
}
