//! Carrying out the editor's commands.

use bevy::prelude::*;

use super::{
    EDITOR,
    area::{Area, Mirror},
    balancing::{balance, rate, take_suggested_stars},
    changing::change,
    copying::{self, Clip, Clipboard},
    draft::Draft,
    losses, opening,
    painting::{self, Painter},
    palette::{Paint, Palette},
    parse::{Edit, EditorCommand, Parser},
    rater::Rater,
    review::{problems_in_words, require_sound},
    reviewer::Reviewer,
    saving, watching,
};
use crate::arcade::{
    grid::Cell,
    refusal::Refusal,
    registry::{Change, Edited, Reply},
    screen::Medium,
    session,
};

/// Why the editor's systems cannot fail to run: their resources exist while a level is open.
const IS_OPEN: &str = "a level is open";

/// Parses a line as an editor's command, and runs it.
pub(super) fn carry_out(world: &mut World, line: &str) -> Result<Edited, Refusal> {
    let draft = world.resource::<Draft>();
    let parser = Parser {
        catalogue: world.resource(),
        palette: world.resource(),
        file: draft.file(),
        unsets_when_empty: *world.resource::<Medium>() == Medium::Window,
    };
    let reply = match parser.parse(line)? {
        EditorCommand::Edit(Edit::Paste(corner)) => paste(world, corner)?,
        EditorCommand::Edit(edit) => make_edit(world, edit)?,
        EditorCommand::Undo => change(world, |world| world.resource_mut::<Draft>().undo())?,
        EditorCommand::Redo => change(world, |world| world.resource_mut::<Draft>().redo())?,
        EditorCommand::Discard => change(world, saving::discard)?,
        EditorCommand::Copy(area) => {
            let clip = Clip::copy(draft.file(), world.resource(), area)?;
            let words = format!("Copied {} cells, with their floors.", clip.size());
            world.insert_resource(Clipboard(Some(clip)));
            Reply::says(words)
        }
        EditorCommand::ChooseBrush(which) => {
            world.run_system_cached_with(choose_brush, which).expect(IS_OPEN)?
        }
        EditorCommand::Mirror(mirror) => {
            let mirror = mirror.unwrap_or(world.resource::<Mirror>().next());
            world.insert_resource(mirror);
            Reply::says(format!("Mirror: {}.", mirror.name()))
        }
        EditorCommand::Test => {
            require_sound(world)?;
            return Ok(Edited::Test(world.resource::<Reviewer>().blank.with_text(draft.text())));
        }
        EditorCommand::Watch(bot) => return watching::watch(world, &bot),
        EditorCommand::Losses => losses::toggle(world)?,
        EditorCommand::Rate => {
            let rating = rate(world)?;
            let warning = rating.warning().map(|warning| format!(" {}", warning.text));
            Reply::says(rating.words(world.resource::<Rater>().aim) + &warning.unwrap_or_default())
        }
        EditorCommand::Aim(percent) => {
            world.resource_mut::<Rater>().aim_at(percent);
            Reply::says(format!("The suggested moves now aim at {percent}%."))
        }
        EditorCommand::Balance => balance(world)?,
        EditorCommand::Stars => take_suggested_stars(world)?,
        EditorCommand::Save { name, overwrites } => {
            Reply::says(saving::save(world, &name, overwrites)?)
        }
        EditorCommand::Open(_) if draft.is_modified() => {
            return Err(Refusal::new(
                "unsaved",
                "This level has changes. Save it first, or type `discard`.",
            ));
        }
        EditorCommand::Open(name) => {
            if name.is_empty() {
                opening::open_blank(world);
            } else {
                opening::open_named(world, &name)?;
            }
            Reply::changed(Change::Screen)
        }
        EditorCommand::Look(cell) => {
            draft.file().size().check(cell)?;
            let words =
                session::draw(world, EDITOR, "").board.and_then(|board| board.describe(cell));
            Reply::says(format!("{}.", words.unwrap_or_default()))
        }
        EditorCommand::Link => link(world)?,
        EditorCommand::Problems => Reply::says(problems_in_words(world)),
    };
    Ok(Edited::Reply(reply))
}

/// Makes an edit, and does all that follows a change to the draft.
fn make_edit(world: &mut World, edit: Edit) -> Result<Reply, Refusal> {
    change(world, |world| world.run_system_cached_with(apply, edit).expect(IS_OPEN))
}

/// Pastes, and tells the player if some of the copy did not fit.
fn paste(world: &mut World, corner: Cell) -> Result<Reply, Refusal> {
    let reply = make_edit(world, Edit::Paste(corner))?;
    let board = world.resource::<Draft>().file().size();
    if world.resource::<Clipboard>().0.as_ref().is_some_and(|clip| clip.fits_at(corner, board)) {
        return Ok(reply);
    }
    let words = format!("Part of the copy lay off the board, and was left out. {}", reply.text);
    Ok(reply.saying(words.trim_end()))
}

/// Makes an edit to the draft. It works on a copy of the file, so that a refused edit leaves the
/// draft as it was.
fn apply(
    In(edit): In<Edit>,
    palette: Res<Palette>,
    mirror: Res<Mirror>,
    clipboard: Res<Clipboard>,
    mut draft: ResMut<Draft>,
) -> Result<(), Refusal> {
    let (palette, mirror) = (&*palette, *mirror);
    let mut file = draft.file().clone();
    match edit {
        Edit::Put(area, paint) => Painter::new(&mut file, palette, area, mirror)?.put(&paint)?,
        Edit::Brush(area) => {
            Painter::new(&mut file, palette, area, mirror)?.brush(&palette.paint_in_hand())?
        }
        Edit::Stroke(cells) => {
            let paint = palette.paint_in_hand();
            let areas = match (&paint, &cells[..]) {
                // A drag lays one track, from its first cell to its last.
                (Paint::Track(_), &[from, .., to]) => vec![Area { from, to }],
                _ => cells.into_iter().map(Area::of_cell).collect(),
            };
            for area in areas {
                Painter::new(&mut file, palette, area, mirror)?.brush(&paint)?;
            }
        }
        Edit::Erase(area) => Painter::new(&mut file, palette, area, mirror)?.erase()?,
        Edit::Paste(corner) => {
            let nothing = || Refusal::new("nothing_to_paste", "Nothing has been copied yet.");
            clipboard.0.as_ref().ok_or_else(nothing)?.paste(&mut file, palette, corner, mirror)?
        }
        Edit::Shift(side) => copying::shift(&mut file, palette, side)?,
        Edit::Set(key, value) => file.set(&key, value),
        Edit::Unset(key) => file.unset(&key),
        Edit::Count(counts, what, count) => counts.set(&mut file, &what, count),
        Edit::Entry(entries, edit) => entries.edit(&mut file, edit),
        Edit::Resize(size) => painting::resize(&mut file, palette, size),
        Edit::SwitchPuzzle => painting::switch_puzzle(&mut file),
    }
    draft.edit(&file)
}

/// Carries out the `brush` command, and replies with what the brush now paints. `which` is the word
/// after `brush`, such as `3` or `next`.
fn choose_brush(
    In(which): In<String>,
    draft: Res<Draft>,
    mut palette: ResMut<Palette>,
) -> Result<Reply, Refusal> {
    palette.choose(&which)?;
    let (_, name) = palette.paint_in_hand().describe(draft.file().is_puzzle());
    let has_variants = palette.brushes[palette.chosen].has_variants();
    let more = if has_variants { " Choose it again for another." } else { "" };
    Ok(Reply::says(format!("Brush: {name}.{more}")))
}

/// Replies with a web link that holds the whole level.
fn link(world: &World) -> Result<Reply, Refusal> {
    require_sound(world)?;
    session::link::share_level(world, world.resource::<Draft>().text())
}
