//! Links to the page: `?level=puddle&seed=7`, `?game=prizes`, or a whole level after `#z=`.
//!
//! A link gives its game's options under the names of their flags. Anyone can write a link, so it
//! may open no file but the player's own levels.

mod packing;
mod pasted;
mod sharing;

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::Launch;
use crate::arcade::{
    number::parse_number,
    player::Notices,
    refusal::Refusal,
    registry::{Registry, Setup, Takes},
    text::{quoted, strip_byte_order_mark, suggestion},
};
pub(crate) use pasted::{has_link, open_link_in};
pub(crate) use sharing::{PageAddress, share_level, share_result};

/// The longest link, in bytes. The largest board with jelly, uncompressed, takes about a tenth of
/// it.
const LINK_LIMIT: usize = 64 * 1024;
/// The longest value in a link, in bytes. It does not apply to a level's text.
const VALUE_LIMIT: usize = 200;
/// The name of the parameter that carries a compressed level.
const PACKED: &str = "z";
/// The name of the parameter that carries a level as plain text.
const SPELT_OUT: &str = "text";

fn bad_link(cause: impl AsRef<str>) -> Refusal {
    Refusal::new("bad_link", cause)
}

/// Refuses a link of `length` bytes if that is more than [`LINK_LIMIT`].
fn within_limit(length: usize) -> Result<(), Refusal> {
    if length > LINK_LIMIT {
        let limit = LINK_LIMIT / 1024;
        let cause = format!("a link may have {limit} KiB at most, and this one is longer.");
        return Err(bad_link(cause));
    }
    Ok(())
}

/// The `#z=...` part of a link, which carries this level's text. Browsers do not send that part to
/// the server.
fn link_to(level: &str) -> Result<String, Refusal> {
    let link = format!("#{PACKED}={}", packing::pack(level)?);
    within_limit(link.len())?;
    Ok(link)
}

/// Works out what a link opens: a game, or the menu if the link has no parameter that is known.
/// `parts` are its query (from `?`) and its fragment (from `#`).
pub(crate) fn read_link(world: &mut World, parts: [&str; 2]) -> Result<Launch, Refusal> {
    let mut values = values_of(parts)?;
    // Each value is removed from `values` as it is used.
    let given_count = values.len();
    let registry = world.resource::<Registry>();
    // A link that names no game is for the first one that was registered.
    let game = match values.remove("game") {
        Some(name) => registry.find(&name.to_lowercase())?,
        None => registry.games[0].0.clone(),
    };
    let game = registry.variant_for(game, |option| values.contains_key(option));
    let mut setup = Setup::new(game.clone());
    if game.has_seed
        && let Some(seed) = values.remove("seed")
    {
        setup.seed = Some(parse_number(&seed, 0..=u64::MAX).map_err(|refusal| refusal.at("seed"))?);
    }
    for option in &game.options {
        if let Some(value) = values.remove(option.name) {
            // A switch may be given by its name alone, as in `?endless`.
            let is_switch = matches!(option.takes, Takes::Nothing) && value.is_empty();
            let value = if is_switch { "true" } else { &value };
            setup.give_from_link(option.name, value, world)?;
        }
    }
    let takes_text = game.options.iter().any(|option| matches!(option.takes, Takes::Document(_)));
    if takes_text && let Some(text) = take_text(&mut values)? {
        if setup.document().is_some() {
            return Err(bad_link("it names a level, and carries one too."));
        }
        // Levels are TOML, but another game's document may be any text.
        if game.level_entry.is_some() {
            packing::check_syntax(&text)?;
        }
        setup = setup.with_text(&text);
    }
    // Other sites add parameters to links, so an unknown one gets a notice and is not refused.
    if let Some(name) = values.keys().next() {
        let known = game.options.iter().map(|option| option.name).chain(["game", "seed"]);
        let notice =
            format!("The link's {} was left out. {}", quoted(name), suggestion(name, known));
        world.resource_mut::<Notices>().tell(notice);
    }
    let has_used_none = values.len() == given_count;
    Ok(if has_used_none { Launch::Menu } else { Launch::Start(setup) })
}

/// Removes the level that a link carries from `values`, and returns its text with plain line ends.
/// It is `None` if the link carries no level.
fn take_text(values: &mut BTreeMap<String, String>) -> Result<Option<String>, Refusal> {
    let text = match (values.remove(PACKED), values.remove(SPELT_OUT)) {
        (Some(_), Some(_)) => return Err(bad_link("it carries two levels.")),
        (Some(packed), None) => packing::unpack(&packed)?,
        (None, Some(text)) => text,
        (None, None) => return Ok(None),
    };
    Ok(Some(strip_byte_order_mark(&text).replace("\r\n", "\n")))
}

/// The parameters of a link's query and fragment, by their names in lower case. Refuses a link or a
/// value that is too long, and a name that is given twice.
fn values_of(parts: [&str; 2]) -> Result<BTreeMap<String, String>, Refusal> {
    within_limit(parts[0].len() + parts[1].len())?;
    let mut values = BTreeMap::new();
    for part in parts {
        let parameters = part.trim_start_matches(['?', '#']);
        for (name, value) in form_urlencoded::parse(parameters.as_bytes()) {
            let name = name.to_lowercase();
            let refuse = |cause| Err(bad_link(format!("its {} {cause}.", quoted(&name))));
            let carries_level = name == PACKED || name == SPELT_OUT;
            if !carries_level && value.len() > VALUE_LIMIT {
                return refuse(format!("is longer than {VALUE_LIMIT} bytes"));
            }
            if values.insert(name.clone(), value.into_owned()).is_some() {
                return refuse("is given twice".to_owned());
            }
        }
    }
    Ok(values)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Testbed,
        arcade::{screen::Medium, session::execute},
    };

    /// A new program that has opened this link, as a page does when it loads.
    fn open(link: &str) -> Result<Testbed, Refusal> {
        let mut game = Testbed::new(|_| {})?;
        let parts = link.split_at(link.find('#').unwrap_or(link.len()));
        read_link(game.world(), parts.into())?.enter(game.world())?;
        Ok(game)
    }

    #[test]
    fn a_link_opens_what_its_flags_would() {
        for (link, flags) in [
            ("?level=puddle&seed=7", "candy --level puddle --seed 7"),
            (
                "?LEVEL=puzzles%2Flast-word&seed=1&fbclid=x",
                "candy --level puzzles/last-word --seed 1",
            ),
            ("?endless&size=10x12&seed=1", "candy --endless --size 10x12 --seed 1"),
            ("?game=doors&rooms=30&rounds=2", "doors --rooms 30 --rounds 2"),
        ] {
            let mut started = Testbed::new(|_| {}).unwrap();
            started.start(flags).unwrap();
            assert_eq!(open(link).unwrap().json(), started.json(), "{link}");
        }
        assert!(open("").unwrap().json()["menu"].is_array());
    }

    #[test]
    fn the_editors_link_carries_its_level() {
        let mut editor = Testbed::new(|_| {}).unwrap();
        editor.start("edit the-crown").unwrap();
        let name = "100% + <b>Zoë</b> & #1?";
        editor.send(&format!("set name {name}")).unwrap();
        editor.send("link").unwrap();
        let state = editor.json();
        let mut game = open(state["link"].as_str().unwrap()).unwrap();
        assert_eq!(game.json()["level"], name);
        assert_eq!(game.world().resource::<Setup>().document().unwrap().text(), state["text"]);
    }

    #[test]
    fn a_bad_link_names_its_fault() {
        let [long_text, long_name] = [("#text=", LINK_LIMIT), ("?level=", VALUE_LIMIT + 1)]
            .map(|(start, length)| start.to_owned() + &"a".repeat(length));
        for (link, cause) in [
            ("?level=nowhere", "No built-in level"),
            ("?level=puddle&seed=-1", "seed"),
            ("?seed=1&Seed=2", "`seed` is given twice"),
            ("?game=chess", "`chess`"),
            ("?level=puddle#text=", "carries one too"),
            ("#text=moves+%3D+%FF", "line 1"),
            (&long_text, "64 KiB"),
            (&long_name, "200 bytes"),
        ] {
            let refusal = open(link).err().unwrap().to_string();
            assert!(refusal.contains(cause), "{refusal}");
        }
        // Random digits compress badly, so this level is too long for a link even when packed.
        let noise: String = (0..LINK_LIMIT).map(|_| rand::random::<u16>().to_string()).collect();
        assert_eq!(link_to(&noise).unwrap_err().code(), "bad_link");
    }

    /// A dialogue is a game, such as Doors, that is over as soon as it starts and then offers
    /// another. The test poses as the window, since elsewhere `share` would count as a no to that.
    #[test]
    fn a_page_shares_a_dialogue_under_its_own_address() {
        let mut game = open("?game=doors&rooms=30&rounds=2").unwrap();
        let world = game.world();
        world.insert_resource(Medium::Window);
        world.insert_resource(PageAddress("https://example.org/play/".to_owned()));
        let reply = execute(world, "share").unwrap();
        let link = reply.link.unwrap();
        assert_eq!(link, "?game=doors&rooms=30&rounds=2");
        assert!(reply.share.unwrap().ends_with(&format!(" https://example.org/play/{link}")));
    }

    #[test]
    fn a_misspelt_name_is_told() {
        let mut game = open("?levle=puddle").unwrap();
        let notices = game.world().resource_mut::<Notices>().take();
        assert_eq!(notices, ["The link's `levle` was left out. Did you mean `level`?"]);
    }
}
