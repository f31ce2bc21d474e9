//! Making the links that `share` gives.

use bevy::prelude::*;

use super::{link_to, within_limit};
use crate::arcade::{
    player::{Notices, Settings},
    refusal::Refusal,
    registry::{Document, Registry, Reply, Setup, Takes},
};

/// The address of the web page that links lead to, without any `?` or `#`. The program inserts it
/// when it runs in a page.
#[derive(Resource, Clone)]
pub(crate) struct PageAddress(pub String);

impl PageAddress {
    /// The address of the page that the program runs in, or else the address in the settings.
    fn of(world: &World) -> Option<Self> {
        let in_settings = || world.resource::<Settings>().page_address.clone().map(Self);
        world.get_resource::<Self>().cloned().or_else(in_settings)
    }
}

/// The answer to `share` in the editor: a link that carries the text `level`. If the page's address
/// is not known, the player is told to put it in front.
pub(crate) fn share_level(world: &World, level: &str) -> Result<Reply, Refusal> {
    let link = link_to(level)?;
    let mut reply = match PageAddress::of(world) {
        Some(PageAddress(address)) => Reply::shares(address + &link),
        None => Reply::shares(link.clone())
            .saying(format!("Put this after the address of a Glyphcade page: {link}")),
    };
    reply.link = Some(link);
    Ok(reply)
}

/// The answer to `share` in a game: `words`, and a link to the same deal. The link is added to the
/// words only if the page's address is known.
pub(crate) fn share_result(world: &mut World, setup: &Setup, mut words: String) -> Reply {
    let link = link_to_deal(world, setup);
    match (PageAddress::of(world), &link) {
        (Some(PageAddress(address)), Ok(link)) => words += &format!(" {address}{link}"),
        (Some(_), Err(_)) => {
            world.resource_mut::<Notices>().tell("This level is too long for a link.");
        }
        (None, _) => {}
    }
    let mut reply = Reply::shares(words);
    reply.link = link.ok();
    reply
}

/// What follows the page's address in a link that deals this set-up again.
fn link_to_deal(world: &World, setup: &Setup) -> Result<String, Refusal> {
    let game = &setup.game;
    let mut query = form_urlencoded::Serializer::new(String::new());
    let mut fragment = String::new();
    // A link to a level of the first game need not name the game.
    let first_game = &world.resource::<Registry>().games[0].0;
    if setup.document().is_none() || first_game.id != game.id {
        query.append_pair("game", game.public_name());
    }
    for option in &game.options {
        // A built-in level is given by its name, and any other by its whole text. A switch needs no
        // value, and an option that is not set is left out.
        match (&option.takes, setup.text(option.name), setup.document()) {
            (Takes::Document(_), _, Some(level)) => {
                if let Some(name) = built_in_name(world, setup, option.name, level) {
                    query.append_pair(option.name, name);
                } else {
                    fragment = link_to(level.text())?;
                }
            }
            (Takes::Nothing, Some(_), _) => {
                query.append_key_only(option.name);
            }
            (_, Some(value), _) => {
                query.append_pair(option.name, value);
            }
            (_, None, _) => {}
        }
    }
    // A seed that the set-up fixes by itself, as a daily level does, need not be in the link.
    if game.seed_matters(&setup.key()) && (game.fixed_seed)(setup) != Some(setup.seed()) {
        query.append_pair("seed", &setup.seed().to_string());
    }
    let query = query.finish();
    let link = if query.is_empty() { fragment } else { format!("?{query}{fragment}") };
    within_limit(link.len())?;
    Ok(link)
}

/// The name of a built-in level, if that name still opens the same text. A save may hold an earlier
/// version of the level.
fn built_in_name<'a>(
    world: &World,
    setup: &Setup,
    option: &str,
    level: &'a Document,
) -> Option<&'a str> {
    let name = level.built_in.as_deref()?;
    let mut by_name = Setup::new(setup.game.clone());
    by_name.give_from_link(option, name, world).ok()?;
    let found = by_name.document()?;
    if found.built_in.is_some() && found.text == level.text { Some(name) } else { None }
}
