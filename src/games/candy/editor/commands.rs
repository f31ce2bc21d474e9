//! Carrying out the editor's commands.

use bevy::prelude::*;

use super::{
    EDITOR,
    area::{Area, Mirror},
    balancing::{balance, rate},
    changing::change,
    draft::Draft,
    opening,
    painting::{self, Painter},
    palette::{Paint, Palette},
    parse::{Edit, EditorCommand, Parser},
    rating::Rater,
    review::{problems_in_words, require_sound},
    reviewer::Reviewer,
    saving,
};
use crate::arcade::{
    refusal::Refusal,
    registry::{Change, Edited, Reply},
    session,
};

pub(super) fn carry_out(world: &mut World, line: &str) -> Result<Edited, Refusal> {
    let draft = world.resource::<Draft>();
    let parser =
        Parser { catalogue: world.resource(), palette: world.resource(), file: draft.file() };
    let reply = match parser.parse(line)? {
        EditorCommand::Edit(edit) => change(world, |world| apply(world, edit))?,
        EditorCommand::Undo => change(world, |world| world.resource_mut::<Draft>().undo())?,
        EditorCommand::Redo => change(world, |world| world.resource_mut::<Draft>().redo())?,
        EditorCommand::Discard => change(world, saving::discard)?,
        EditorCommand::ChooseBrush(which) => choose_brush(world, &which)?,
        EditorCommand::Mirror(mirror) => {
            let mirror = mirror.unwrap_or(world.resource::<Mirror>().next());
            world.insert_resource(mirror);
            Reply::says(format!("Mirror: {}.", mirror.name()))
        }
        EditorCommand::Test => {
            require_sound(world)?;
            return Ok(Edited::Test(world.resource::<Reviewer>().blank.with_text(draft.text())));
        }
        EditorCommand::Rate => Reply::says(rate(world)?.words(world.resource::<Rater>().aim)),
        EditorCommand::Aim(percent) => {
            world.resource_mut::<Rater>().aim_at(percent);
            Reply::says(format!("The suggested moves now aim at {percent}%."))
        }
        EditorCommand::Balance => balance(world)?,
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

fn apply(world: &mut World, edit: Edit) -> Result<(), Refusal> {
    let mut file = world.resource::<Draft>().file().clone();
    let (palette, mirror) = (world.resource::<Palette>(), *world.resource::<Mirror>());
    match edit {
        Edit::Put(area, paint) => Painter::new(&mut file, palette, area, mirror)?.put(&paint)?,
        Edit::Brush(area) => {
            Painter::new(&mut file, palette, area, mirror)?.brush(&palette.paint_in_hand())?
        }
        Edit::Stroke(cells) => {
            let paint = palette.paint_in_hand();
            let areas = match (&paint, &cells[..]) {
                (Paint::Track(_), &[from, .., to]) => vec![Area { from, to }],
                _ => cells.into_iter().map(Area::of_cell).collect(),
            };
            for area in areas {
                Painter::new(&mut file, palette, area, mirror)?.brush(&paint)?;
            }
        }
        Edit::Erase(area) => Painter::new(&mut file, palette, area, mirror)?.erase()?,
        Edit::Set(key, value) => file.set(&key, value),
        Edit::Unset(key) => file.unset(&key),
        Edit::Count(counts, what, count) => counts.set(&mut file, &what, count),
        Edit::Resize(size) => painting::resize(&mut file, palette, size),
        Edit::SwitchPuzzle => painting::switch_puzzle(&mut file),
    }
    world.resource_mut::<Draft>().edit(&file)
}

fn choose_brush(world: &mut World, which: &str) -> Result<Reply, Refusal> {
    let is_puzzle = world.resource::<Draft>().file().is_puzzle();
    let mut palette = world.resource_mut::<Palette>();
    palette.choose(which)?;
    let (_, name) = palette.paint_in_hand().describe(is_puzzle);
    let has_variants = palette.brushes[palette.chosen].has_variants();
    Ok(Reply::says(format!(
        "Brush: {name}.{}",
        if has_variants { " Choose it again for another." } else { "" }
    )))
}

fn link(world: &World) -> Result<Reply, Refusal> {
    require_sound(world)?;
    let link = session::link::link_to(world.resource::<Draft>().text())?;
    let mut reply = Reply::says(if cfg!(target_family = "wasm") {
        "The address bar has a link to the level as it is now. Copy it from there.".to_owned()
    } else {
        format!("Put this after the address of a Glyphcade page: {link}")
    });
    reply.share = Some(link.clone());
    reply.link = Some(link);
    Ok(reply)
}
