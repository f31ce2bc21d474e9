//! Charms for a player who hunts one colour.

use bevy::prelude::*;
use glyphcade::{
    candy::{Charm, Pay, Sort, TourApp},
    prelude::*,
};

static SWEETHEART: Charm =
    Charm::new("Sweetheart", Sort::Adds, "Each red crushed pays 12 for every red left standing.")
        .glyph("♥", Role::Red);
static ROSE: Charm = Charm::new("Rose", Sort::Multiplies, "A wave with a run of reds pays ×3.")
    .glyph("✿", Role::Red);
static RUBY: Charm =
    Charm::new("Ruby", Sort::Grows, "Waves pay +70% for each swap in a row that matches reds.")
        .glyph("◈", Role::Red);
static JEALOUSY: Charm =
    Charm::new("Jealousy", Sort::Bargain, "Reds pay 250 more, but greens and blues pay nothing.")
        .glyph("❥", Role::Green);
static SUNSET: Charm =
    Charm::new("Sunset", Sort::Rule, "Yellows that fall into the middle three columns turn red.")
        .glyph("◒", Role::Red);
static CUPID: Charm =
    Charm::new("Cupid", Sort::Rule, "A line of three reds leaves a wrapped one, in waves 1 to 3.")
        .glyph("➳", Role::Red);

pub fn add(app: &mut App, plugin: &impl Plugin) {
    app.add_charm(plugin, &SWEETHEART).after(Step::Reward, sweetheart);
    app.add_charm(plugin, &ROSE).after(Step::Reward, rose);
    app.add_charm(plugin, &RUBY).after(Step::Reward, ruby);
    app.add_charm(plugin, &JEALOUSY).after(Step::Reward, jealousy);
    app.add_charm(plugin, &SUNSET).after(Step::Refill, sunset);
    app.add_charm(plugin, &CUPID).after(Step::Reward, cupid);
}

fn red_runs(wave: &Wave) -> impl Iterator<Item = &Run> {
    wave.runs().iter().filter(|run| run.colour() == Colour::Red)
}

fn sweetheart(mut pay: Pay, pieces: Query<&Piece>) {
    let standing = pieces.iter().filter(|piece| piece.colour() == Some(Colour::Red)).count();
    pay.add(&SWEETHEART, 12 * standing as i64 * pay.crushed(Colour::Red));
}

fn rose(mut pay: Pay) {
    if red_runs(&pay.wave).count() > 0 {
        pay.multiply(&ROSE, 300);
    }
}

fn ruby(mut pay: Pay) {
    // Only the swap's own wave lengthens the streak, or breaks it.
    if pay.wave.number() == 1 {
        if red_runs(&pay.wave).count() > 0 {
            pay.grow(&RUBY, 70);
        } else {
            pay.forget_growth(&RUBY);
        }
    }
    pay.multiply(&RUBY, 100 + pay.growth(&RUBY));
}

fn jealousy(mut pay: Pay) {
    let mut points = 250 * pay.crushed(Colour::Red);
    for colour in [Colour::Green, Colour::Blue] {
        points -= colour.points() as i64 * pay.crushed(colour);
    }
    pay.add(&JEALOUSY, points);
}

fn sunset(mut pay: Pay, mut board: BoardMut) {
    for cell in pay.wave.refilled().iter().filter(|cell| (3..=5).contains(&cell.column())) {
        if let Some(candy) = board.piece(cell)
            && candy.colour() == Some(Colour::Yellow)
        {
            board.put(cell, Piece::new(candy.kind(), Colour::Red));
            pay.note(&SUNSET);
        }
    }
}

fn cupid(mut pay: Pay, mut board: BoardMut) {
    if pay.wave.number() > 3 {
        return;
    }
    let lines_of_three = red_runs(&pay.wave).filter(|run| run.cells().count() == 3);
    let middles: CellSet = lines_of_three.filter_map(|run| run.cells().nth(1)).collect();
    // A cell is not empty if the match has left a special there, or if it had a lock.
    for cell in (middles & board.gaps()).iter() {
        board.put(cell, Piece::new(&Kind::WRAPPED, Colour::Red));
        pay.note(&CUPID);
    }
}
