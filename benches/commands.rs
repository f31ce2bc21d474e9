//! What each command costs in memory, on the smallest and the largest board. Use it to compare a
//! change with what came before: `cargo bench --bench commands`.

use criterion::Criterion;
use glyphcade::Testbed;

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    for size in ["9x9", "26x26"] {
        let mut game = Testbed::new(|_| {}).unwrap();
        game.start(&format!("candy --seed 1 --target 1000000000 --moves 100 --size {size}"))
            .unwrap();
        for _ in 0..48 {
            let swap = game.json()["legal"][0].take();
            game.send(swap.as_str().unwrap()).unwrap();
        }
        let save = game.save();

        let mut group = criterion.benchmark_group(size);
        group.bench_function("hint", |bench| bench.iter(|| game.send("hint").unwrap()));
        group.bench_function("undo and redo", |bench| {
            bench.iter(|| ["undo", "redo"].map(|line| game.send(line).unwrap()))
        });
        group.bench_function("save", |bench| bench.iter(|| game.save()));
        group.bench_function("load", |bench| bench.iter(|| game.load(&save).unwrap()));
        group.bench_function("screen", |bench| bench.iter(|| game.screen()));
    }
    criterion.final_summary();
}
