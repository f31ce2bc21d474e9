//! The level editor. It edits only the text of the level file: each command makes a new text. The
//! game's own rules then find that text's problems, and bots rate how hard it is.

mod area;
mod balancing;
mod changing;
mod commands;
mod copying;
mod counts;
mod draft;
mod drawings;
mod entries;
mod fields;
mod floors;
mod history;
mod idle_pieces;
mod keeping;
mod level_file;
mod line_ends;
mod losses;
mod opening;
mod painting;
mod palette;
mod parse;
mod rater;
mod rating;
mod rating_job;
mod review;
mod reviewer;
mod saving;
mod toml_text;
mod tracks;
mod view;
mod watching;

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*};

use crate::arcade::{
    labels::GameId,
    refusal::Refusal,
    registry::{Editor, ToEdit, registry},
    screen::{Draw, Report},
};

/// The editor draws its screen under this id, as a game does. The space keeps it from clashing with
/// a game's name, which cannot have one.
const EDITOR: GameId = GameId::new("level editor");

pub(super) fn plugin(app: &mut App) {
    registry(app).editor = Some(Editor {
        id: EDITOR,
        subcommand: Some("edit"),
        help: include_str!("../../../../assets/help/editor.txt"),
        open,
        command: commands::carry_out,
        put_down: keeping::put_down,
    });
}

/// Opens a level in the editor, and sets the editor up first if this is its first use.
fn open(world: &mut World, level: &ToEdit) -> Result<(), Refusal> {
    if !world.contains_resource::<palette::Palette>() {
        set_up(world)?;
    }
    opening::open(world, level)
}

/// Adds the editor's resources and schedules on first use, so that trial worlds go without them.
fn set_up(world: &mut World) -> Result<(), Refusal> {
    let (registry, factory) = (world.resource(), world.resource());
    let mut reviewer = reviewer::Reviewer::new(registry, factory)?;
    let catalogue = world.resource();
    world.insert_resource(palette::Palette::new(catalogue, &mut reviewer));
    world.insert_resource(reviewer);
    world.init_resource::<area::Mirror>();
    world.init_resource::<copying::Clipboard>();
    world.init_resource::<losses::ShowsLosses>();
    world.init_resource::<rater::Rater>();
    world.init_resource::<review::Review>();

    let mut draw = Schedule::new(Draw(EDITOR));
    draw.set_executor(SingleThreadedExecutor::new()).add_systems(
        (
            rater::follow_edits,
            view::draw_rating,
            fields::draw_keys,
            fields::draw_choices,
            view::draw_palette,
            view::draw_board,
            view::draw_note,
            view::draw_warnings,
            losses::draw,
        )
            .chain(),
    );
    world.add_schedule(draw);
    let mut report = Schedule::new(Report(EDITOR));
    report.set_executor(SingleThreadedExecutor::new()).add_systems(view::report);
    world.add_schedule(report);
    Ok(())
}
