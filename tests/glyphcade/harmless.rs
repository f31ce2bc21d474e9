//! A plugin spoils nothing: not undo, saves, bots or another program's results.

use std::collections::HashSet;

use bevy::prelude::*;
use glyphcade::{InGame, prelude::*};
use serde::{Deserialize, Serialize};

use crate::support::*;

fn checked(build: fn(&mut App, &Named)) -> Result<(), Refusal> {
    let mut game = with(build).unwrap();
    game.start(ENDLESS).unwrap();
    game.check_consistency(&[])
}

#[derive(Resource, Clone, Default, PartialEq, Serialize, Deserialize)]
struct Awkward {
    fraction: f64,
    cells: HashSet<Cell>,
}

#[test]
fn fractions_and_hash_sets_can_be_undone_after_a_restart() {
    fn note(wave: Res<Wave>, mut state: ResMut<Awkward>) {
        state.fraction = (state.fraction + wave.points() as f64).sqrt() / 7.0;
        state.cells.extend(wave.hit().iter());
    }
    let mut game = with(|app, plugin| {
        app.save_resource::<Awkward>(plugin, CANDY, "awkward")
            .add_systems(Step::Crush, note.after(Core));
    })
    .unwrap();
    game.start(ENDLESS).unwrap();
    for _ in 0..40 {
        play(&mut game, 1);
        let save = game.save();
        game.load(&save).unwrap();
        game.send("undo").unwrap();
        game.send("redo").unwrap();
    }
}

#[test]
fn however_a_plugin_handles_candies_the_save_opens() {
    const MIDDLE: Cell = Cell::new(4, 4);
    fn despawn(board: Board, mut commands: Commands) {
        board.entity(MIDDLE).into_iter().for_each(|candy| commands.entity(candy).despawn());
    }
    fn remove(mut board: BoardMut) {
        board.remove(MIDDLE);
    }
    fn spawn(mut commands: Commands) {
        commands.spawn((MIDDLE, Piece::plain(Colour::Red)));
        commands.spawn((Cell::new(20, 20), Piece::plain(Colour::Red)));
    }
    fn mirror(mut cells: Query<&mut Cell>) {
        cells.iter_mut().for_each(|mut cell| *cell = Cell::new(cell.row(), 8 - cell.column()));
    }
    fn make_run(mut board: BoardMut) {
        (0..3).for_each(|column| board.put(Cell::new(0, column), Piece::plain(Colour::Red)));
    }
    let plugins: [fn(&mut App, &Named); 8] = [
        |app, _| _ = app.add_systems(Step::Crush, despawn.after(Core)),
        |app, _| _ = app.add_systems(Step::End, despawn),
        |app, _| _ = app.add_systems(Step::Shuffle, despawn.after(Core)),
        |app, _| _ = app.add_systems(Step::Refill, remove.after(Core)),
        |app, _| _ = app.add_systems(Step::Judge, remove.after(Core)),
        |app, _| _ = app.add_systems(Step::End, spawn),
        |app, _| _ = app.add_systems(Step::End, mirror),
        |app, _| _ = app.add_systems(Step::Shuffle, make_run.after(Core)),
    ];
    for (at, plugin) in plugins.into_iter().enumerate() {
        assert_eq!(checked(plugin), Ok(()), "plugin {at}");
    }
}

#[test]
fn entities_spawned_at_the_start_do_not_pile_up() {
    let piles = checked(|app, _| {
        app.add_systems(Step::Start, |mut commands: Commands| _ = commands.spawn(InGame))
            .add_systems(Step::End, |all: Query<&InGame>, mut score: ResMut<Score>| {
                score.add(all.count() as u64)
            });
    });
    assert_eq!(piles, Ok(()));
}

#[derive(Resource, Default)]
struct Forgotten(u64);

#[test]
fn state_that_was_not_registered_is_found_and_named() {
    let refusal = checked(|app, _| {
        app.init_resource::<Forgotten>().add_systems(
            Step::End,
            |mut moves: ResMut<Forgotten>, mut score: ResMut<Score>| {
                moves.0 += 1;
                score.add(moves.0);
            },
        );
    });
    assert_has(refusal.unwrap_err(), &["With seed 0: undo to move 11 differs", "`score`"]);
}

#[derive(Resource, Clone, Default, PartialEq, Serialize, Deserialize)]
struct LuckyRow(usize);

#[test]
fn a_bots_trial_gets_what_on_load_derives() {
    fn derive(row: Res<LuckyRow>, mut derived: ResMut<Forgotten>) -> Result<(), Refusal> {
        derived.0 = row.0 as u64;
        Ok(())
    }
    fn pay(wave: Res<Wave>, row: Res<Forgotten>, mut score: ResMut<Score>) {
        score.add(if wave.swap().to.row() as u64 == row.0 { 100_000 } else { 0 });
    }
    let mut game = with(|app, plugin| {
        app.init_resource::<Forgotten>()
            .save_resource::<LuckyRow>(plugin, CANDY, "row")
            .on_load(CANDY, derive)
            .add_systems(Step::End, pay);
    })
    .unwrap();
    game.start_level(&three_reds("target = 1000000")).unwrap();
    for (row, swap) in [(0, "c1 d1"), (8, "h9 i9")] {
        game.world().insert_resource(LuckyRow(row));
        assert_has(game.send("hint").unwrap(), &[swap]);
    }
}

#[test]
fn a_system_added_late_runs_and_marks_the_game_as_modded() {
    let mut game = level(&three_reds(""));
    let bonus = |mut score: ResMut<Score>| score.add(5);
    game.world().resource_mut::<Schedules>().add_systems(Step::End, bonus);
    game.send("d1 c1").unwrap();
    assert_eq!(game.json()["score"], 95);
    assert_has(game.save(), &["\"mods\""]);
}

#[test]
fn jelly_that_only_a_mod_could_reach_is_not_refused() {
    static MORTAR: Kind = Kind::special("m", "mortar", |blast| blast.hit(Cell::new(8, 8)));
    let far = island(&["? ? ? ?"]).replace(". .\"", ". ?\"") + &jelly("i9=1");
    assert_has(testbed().start_level(&far).unwrap_err(), &["ever reach"]);
    assert_eq!(
        with(|app, plugin| _ = app.add_piece(plugin, &MORTAR)).unwrap().start_level(&far),
        Ok(())
    );
}

#[test]
fn named_candies_are_kept_and_not_respawned() {
    #[derive(Resource, Default)]
    struct Spawned(usize);
    fn name(added: On<Add, Piece>, mut spawned: ResMut<Spawned>, mut commands: Commands) {
        spawned.0 += 1;
        commands.entity(added.entity).insert(Name::new("Candy"));
    }
    let mut game = with(|app, _| _ = app.init_resource::<Spawned>().add_observer(name)).unwrap();
    game.start(ENDLESS).unwrap();
    let save = game.save();
    game.load(&save).unwrap();
    assert_eq!(game.world().resource::<Spawned>().0, 2 * 81, "a deal for each game, and no more");
}
