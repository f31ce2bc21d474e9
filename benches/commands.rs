//! What each command costs in memory, on the smallest and the largest board. Use it to compare a
//! change with what came before: `cargo bench --bench commands`.

use criterion::Criterion;
use glyphcade::{SavedFilesPlugin, Testbed};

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
    for drops in [0, 200_000] {
        let mut game = Testbed::new(|_| {}).unwrap();
        game.start_level(&format!("drops = \"{}\"", "R Y G B O ".repeat(drops / 5))).unwrap();
        let swap = game.json()["legal"][0].take();
        game.send(swap.as_str().unwrap()).unwrap();
        let mut group = criterion.benchmark_group(format!("{drops} drops"));
        group.bench_function("hint", |bench| bench.iter(|| game.send("hint").unwrap()));
        group.bench_function("undo and redo", |bench| {
            bench.iter(|| ["undo", "redo"].map(|line| game.send(line).unwrap()))
        });
    }
    for replays in [10, 10_000] {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("replays")).unwrap();
        for number in 0..replays {
            let replay = include_str!("../tests/fixtures/v1/replays/candy.json");
            std::fs::write(folder.path().join(format!("replays/{number}.json")), replay).unwrap();
        }
        let files = SavedFilesPlugin::in_folder(folder.path());
        let mut game = Testbed::new(move |app| _ = app.add_plugins(files.clone())).unwrap();
        game.press("Esc 8");
        criterion.bench_function(&format!("a key in a list of {replays}"), |bench| {
            bench.iter(|| (game.press("Down"), game.frames()))
        });
    }
    criterion.final_summary();
}
