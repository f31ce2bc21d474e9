//! Checks the rooms of Prize hunt by logic with searches that share no code with the game's.

use glyphcade::{prelude::*, prizes::Prize};

use crate::support::*;

/// A cell is its index in reading order, and a set of cells has a bit for each.
const ALL: u64 = (1 << 36) - 1;

/// These cells hold so many prizes.
type Sum = (u64, u32);

fn around(cell: usize) -> u64 {
    let is_near = |other: &usize| {
        *other != cell && (other / 6).abs_diff(cell / 6) <= 1 && (other % 6).abs_diff(cell % 6) <= 1
    };
    (0..36).filter(is_near).map(|other| 1 << other).sum()
}

fn cells_of(set: u64) -> impl Iterator<Item = usize> {
    (0..36).filter(move |cell| set >> cell & 1 == 1)
}

/// The prizes that are still hidden.
pub fn hidden_prizes(game: &mut Testbed) -> Vec<Cell> {
    let world = game.world();
    let mut room = world.query::<(&Cell, &Prize)>();
    let hidden = room.iter(world).filter(|(_, prize)| prize.hidden).map(|(cell, _)| *cell);
    hidden.collect::<CellSet>().iter().collect()
}

/// The prizes and the open cells of a new room, whose clues are checked on the way.
fn dealt(game: &mut Testbed) -> (u64, u64) {
    let prizes: u64 = hidden_prizes(game).iter().map(|it| 1 << (it.row() * 6 + it.column())).sum();
    let mut open = 0;
    for (cell, token) in strings(&game.json()["room"]).join(" ").split(' ').enumerate() {
        if token != "?" {
            assert_eq!(token, (around(cell) & prizes).count_ones().to_string());
            open |= 1 << cell;
        }
    }
    assert!(prizes.count_ones() == 10 && open != 0 && open & prizes == 0);
    (prizes, open)
}

/// What the open cells' clues say about the `undecided` cells, and perhaps the total too.
fn sums(prizes: u64, open: u64, undecided: u64, with_total: bool) -> Vec<Sum> {
    let regions = cells_of(open).map(around).chain(with_total.then_some(ALL));
    regions.map(|cells| (cells & undecided, (cells & undecided & prizes).count_ones())).collect()
}

/// Whether prizes can be put in some of the `free` cells, beside the `placed`, to meet every sum.
fn can_be_met(sums: &[Sum], free: u64, placed: u64) -> bool {
    let is_possible = |&(cells, count): &Sum| {
        ((cells & placed).count_ones()..=(cells & (placed | free)).count_ones()).contains(&count)
    };
    if !sums.iter().all(is_possible) {
        return false;
    }
    let Some(&(cells, _)) = sums.iter().find(|(cells, _)| cells & free != 0) else { return true };
    let next = 1 << (cells & free).trailing_zeros();
    can_be_met(sums, free - next, placed) || can_be_met(sums, free - next, placed | next)
}

/// Whether, at every point, some cell is a prize in all the rooms that fit the clues on show.
fn needs_no_guess(prizes: u64, mut open: u64) -> bool {
    while prizes & !open != 0 {
        let closed = ALL - open;
        let sums = sums(prizes, open, closed, true);
        let is_sure = |cell: &usize| !can_be_met(&sums, closed - (1 << cell), 0);
        let Some(cell) = cells_of(prizes & closed).find(is_sure) else { return false };
        open |= 1 << cell;
    }
    true
}

/// The cells that are alike in every way to meet both sums, found by trying each number of prizes
/// in the cells that they share.
fn decided_by((one, in_one): Sum, (other, in_other): Sum) -> u64 {
    let parts = [one & other, one & !other, other & !one];
    let mut ways = Vec::new();
    for shared in 0..=in_one.min(in_other) {
        let way = [shared, in_one - shared, in_other - shared];
        if (0..3).all(|part| way[part] <= parts[part].count_ones()) {
            ways.push(way);
        }
    }
    let always = |part: usize, count| ways.iter().all(|way| way[part] == count);
    let is_decided = |part: &usize| always(*part, 0) || always(*part, parts[*part].count_ones());
    (0..3).filter(is_decided).map(|part| parts[part]).sum()
}

/// How many comparisons clear the room, when one is made only if no single sum helps.
fn comparisons(prizes: u64, mut open: u64, with_total: bool) -> Option<usize> {
    let (mut undecided, mut count) = (ALL - open, 0);
    while prizes & !open != 0 {
        let sums = sums(prizes, open, undecided, with_total);
        let mut decided = sums.iter().fold(0, |all, sum| all | decided_by(*sum, *sum));
        if decided == 0 {
            let pairs = sums.iter().flat_map(|one| sums.iter().map(|other| (*one, *other)));
            decided = pairs.map(|(one, other)| decided_by(one, other)).find(|it| *it != 0)?;
            count += 1;
        }
        undecided -= decided;
        open |= decided & prizes;
    }
    Some(count)
}

fn check_rooms(seeds: u64) {
    let mut game = testbed();
    for (level, wanted) in [("easy", 0..=0), ("medium", 1..=3), ("hard", 4..=99)] {
        for seed in 0..seeds {
            game.start(&format!("prizes --logic {level} --seed {seed}")).unwrap();
            let (prizes, open) = dealt(&mut game);
            assert!(needs_no_guess(prizes, open), "{level} {seed}");
            let count = |open| comparisons(prizes, open, level == "hard");
            assert!(wanted.contains(&count(open).unwrap()), "{level} {seed}");
            for cell in cells_of(open) {
                let without = count(open - (1 << cell));
                let is_needed = without.is_none() || (level == "easy" && without != Some(0));
                assert!(is_needed, "{level} {seed} can do without cell {cell}");
            }
            for _ in 0..10 {
                let hint = hinted(&mut game);
                game.send(&hint).unwrap();
            }
            assert_eq!(game.json()["stars"], 3, "{level} {seed}");
        }
    }
}

/// The search that a hint ends with, outside the window.
pub fn hinted(game: &mut Testbed) -> String {
    game.send("hint").unwrap().rsplit_once("Search ").unwrap().1[..3].to_owned()
}

#[test]
fn rooms_need_no_guess_and_are_as_hard_as_they_say() {
    check_rooms(25);
    let (prizes, open) = dealt(&mut started("prizes --lesson"));
    assert_eq!(comparisons(prizes, open, false), Some(0));
    assert!(needs_no_guess(prizes, open) && !needs_no_guess(prizes, 0));
}

#[test]
#[ignore = "takes a minute"]
fn a_thousand_rooms_of_each_difficulty() {
    check_rooms(1000);
}
