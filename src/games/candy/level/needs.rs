//! Whether this program has all that a level needs.

use super::{Catalogue, LevelValue, file::Keys};
use crate::{
    arcade::{
        refusal::Refusal,
        registry::{Document, NameOf, PluginId, Registry},
        text::{closest, quoted},
    },
    games::candy::board::CANDY,
};

/// The version of the format that this program reads.
const VERSION: u64 = 1;

/// Refuses a level that needs a newer program, a missing plugin or an unknown key. Returns the
/// plugins that it lists under `plugins`.
pub(super) fn check(
    level: &Document,
    keys: &Keys,
    registry: &Registry,
    catalogue: &Catalogue,
) -> Result<Vec<PluginId>, Refusal> {
    if let Some(version) = keys.get("version")
        && version.number(1..=u64::MAX)? > VERSION
    {
        return Err(version.refuse(format!(
            "this level needs a newer Glyphcade; this one reads version {VERSION}."
        )));
    }
    // A built-in mechanic is left out when an outside plugin claims one of its names. A built-in
    // level that uses that mechanic must not be played by the other plugin's rules.
    if catalogue.has_any_left_out() && is_built_in(level, registry) {
        check_built_in_mechanics(keys, catalogue)?;
    }
    let mut listed = Vec::new();
    for plugin in keys.read("plugins", LevelValue::words)?.unwrap_or_default() {
        listed.push(plugin.read(|name| registry.owners.require_for_level(name))?);
    }
    for value in &keys.0 {
        check_key(value, catalogue)?;
    }
    Ok(listed)
}

/// Whether the level comes with the program, and not with a plugin or from a file.
fn is_built_in(level: &Document, registry: &Registry) -> bool {
    let of_plugins = &registry.additions(CANDY).documents;
    level.built_in.is_some() && of_plugins.iter().all(|other| other.built_in != level.built_in)
}

/// Refuses a built-in level that needs a mechanic which was left out. Otherwise it would be
/// played by the rules of the plugin that has that mechanic's tokens or keys now.
fn check_built_in_mechanics(keys: &Keys, catalogue: &Catalogue) -> Result<(), Refusal> {
    let drawn = keys.read("board", LevelValue::words)?.unwrap_or_default();
    let tokens = drawn.iter().flat_map(LevelValue::text).map(|token| (NameOf::Token, token));
    let key_names = keys.0.iter().map(|value| (NameOf::LevelKey, value.key()));
    let mut names = tokens.chain(key_names);
    match names.find_map(|(of, name)| catalogue.why_left_out(of, name)) {
        Some(why) => Err(Refusal::new("bad_level", format!("This level cannot be played. {why}"))),
        None => Ok(()),
    }
}

/// Refuses a key that neither Candy nor any plugin reads, and suggests a fix.
fn check_key(value: &LevelValue, catalogue: &Catalogue) -> Result<(), Refusal> {
    let known = catalogue.all_keys();
    if known.iter().any(|key| key.eq_ignore_ascii_case(value.key())) {
        return Ok(());
    }
    let fix = if let Some(why) = catalogue.why_left_out(NameOf::LevelKey, value.key()) {
        why.to_owned()
    } else if let Some(near) = closest(value.key(), known.iter().copied()) {
        format!("Did you mean `{near}`?")
    } else {
        format!("It may need a plugin that is missing. The keys here are: {}.", known.join(", "))
    };
    Err(value.refuse(format!("{} is an unknown key. {fix}", quoted(value.key()))))
}
