//! The calls with which a plugin adds to Candy.

use std::sync::Arc;

use bevy::{
    ecs::{component::Mutable, schedule::ScheduleLabel},
    prelude::*,
};
use serde::{Serialize, de::DeserializeOwned};

use super::{
    board::{CANDY, Kind, Piece, Shape},
    bots::{Bot, Bots},
    campaign,
    level::{Catalogue, Holds, LevelKey, LevelValue, PluginKey},
    rules::{Carried, Step, Veto, Watch},
};
use crate::arcade::{
    refusal::Refusal,
    registry::{
        ArcadeApp, Claim, Document, Mechanic, MenuEntry, NameOf, Owners, PluginId, Switches,
        registry,
    },
    screen::{Draw, Report, Span},
};

/// Adds to Candy from [`Plugin::build`]. Pass `self` as `plugin`, as for
/// [`ArcadeApp`].
pub trait CandyApp {
    /// Makes the plugin a mechanic: it is on only in levels that draw one of its pieces, give one
    /// of its keys, or list it in `plugins`. In any other it changes no deal, save, legend or score.
    ///
    /// This applies to all that the plugin registers, to its section of the `help`, and to the
    /// systems that you put in the returned set: `my_system.after(Core).in_set(mechanic)`.
    fn add_mechanic(&mut self, plugin: &impl Plugin, help: &'static str) -> Mechanic;

    /// Ships levels, each as its name and its text. They get an entry called `title` in the menu,
    /// with stars and `next`, and `--level` finds each by its name.
    fn add_levels(
        &mut self,
        plugin: &impl Plugin,
        title: &str,
        levels: &[(&str, &str)],
    ) -> &mut Self;

    /// Runs `check` on the drawn board of each level that uses the plugin, before its keys are
    /// read. It may refuse the level, or add a goal.
    fn check_board<M>(
        &mut self,
        plugin: &impl Plugin,
        check: impl IntoSystem<In<LevelValue>, Result<(), Refusal>, M> + 'static,
    ) -> &mut Self;

    /// Adds a kind of piece, so that levels and saves can hold its token. Kinds of one group that
    /// are added one after another share a brush in the editor, in that order.
    fn add_piece(&mut self, plugin: &impl Plugin, kind: &'static Kind) -> &mut Self;

    /// Adds a shape that counts as a run. Add its reward with [`add_piece`](Self::add_piece) first.
    fn add_shape(&mut self, plugin: &impl Plugin, shape: &'static Shape) -> &mut Self;

    /// Claims a key in level files. When a level has the key, `reader` gets its value, once the
    /// board is dealt and before [`Step::Start`]. `key` is a name, or a [`LevelKey`] that also
    /// describes the value.
    fn add_level_key<M>(
        &mut self,
        plugin: &impl Plugin,
        key: impl Into<LevelKey>,
        reader: impl IntoSystem<In<LevelValue>, Result<(), Refusal>, M> + 'static,
    ) -> &mut Self;

    /// Saves a resource as [`save_resource`](crate::ArcadeApp::save_resource) does, and also keeps
    /// it when [`NextLevel`](crate::candy::NextLevel) deals another level. If a mechanic with such
    /// a resource is on in a game's first level, it stays on in all the others.
    fn carry_resource<R>(&mut self, plugin: &impl Plugin, name: &'static str) -> &mut Self
    where
        R: Resource<Mutability = Mutable>
            + Default
            + Clone
            + PartialEq
            + Serialize
            + DeserializeOwned;

    /// Adds a bot for `glyphcade sim --bot NAME`.
    fn add_bot(&mut self, plugin: &impl Plugin, name: &'static str, bot: impl Bot) -> &mut Self;
}

fn catalogue(app: &mut App) -> Mut<'_, Catalogue> {
    app.world_mut().resource_mut::<Catalogue>()
}

/// Claims the token of each colour of a kind for the plugin. It stops at the first mistake, since
/// the other colours would only repeat it.
fn claim_tokens(owners: &mut Owners, plugin: &impl Plugin, kind: &'static Kind) {
    for token in kind.pieces().map(|piece| piece.to_string().to_uppercase()) {
        // In a level, `.` is a hole and `?` is a random candy, so no piece may have either.
        let fits = (1..=2).contains(&token.chars().count()) && !token.contains(char::is_whitespace);
        if !fits || token == "." || token == "?" {
            let cause =
                format!("has the token `{token}`; use one or two characters, not `.` or `?`.");
            owners.mistake(plugin, cause);
            return;
        }
        if !owners.claim(plugin, Claim::in_game(CANDY, NameOf::Token, token)) {
            return;
        }
    }
}

/// Makes these tokens look the same in the help's drawings as they do on the board.
fn paint_in_help(app: &mut App, owner: PluginId, tokens: impl Iterator<Item = Span>) {
    registry(app).additions_mut(CANDY).help_tokens.extend(tokens.map(|token| (owner, token)));
}

/// Claims a level key that Candy reads itself, before any plugin's.
pub(super) fn add_own_key(app: &mut App, plugin: &impl Plugin, key: &'static str) {
    let owners = &mut registry(app).into_inner().owners;
    owners.claim(plugin, Claim::in_game(CANDY, NameOf::LevelKey, key));
    let owner = owners.note(plugin, CANDY);
    catalogue(app).own_keys.push((owner, key));
}

impl CandyApp for App {
    fn add_mechanic(&mut self, plugin: &impl Plugin, help: &'static str) -> Mechanic {
        let id = registry(self).owners.note(plugin, CANDY);
        registry(self).additions_mut(CANDY).help.push((Some(id), help));
        self.world_mut().resource_mut::<Switches>().add(id);
        // The mechanic is a system set. In each of Candy's schedules, it runs only while it is on.
        let mechanic = Mechanic(id);
        let steps = Step::ALL.iter().flat_map(|step| [step.intern(), Watch(*step).intern()]);
        for schedule in steps.chain([Veto.intern(), Draw(CANDY).intern(), Report(CANDY).intern()]) {
            self.configure_sets(schedule, mechanic.run_if(mechanic.is_on()));
        }
        mechanic
    }

    fn add_levels(
        &mut self,
        plugin: &impl Plugin,
        title: &str,
        levels: &[(&str, &str)],
    ) -> &mut Self {
        let mut registry = registry(self);
        for (name, text) in levels {
            campaign::claim_name(&mut registry, plugin, name);
            registry.additions_mut(CANDY).documents.push(Document::built_in(*name, *text));
        }
        let entries = campaign::menu_entries(levels);
        if !levels.is_empty() {
            registry.additions_mut(CANDY).entries.push(MenuEntry::new(title, "").series(entries));
        }
        self
    }

    fn check_board<M>(
        &mut self,
        plugin: &impl Plugin,
        check: impl IntoSystem<In<LevelValue>, Result<(), Refusal>, M> + 'static,
    ) -> &mut Self {
        let owner = registry(self).owners.note(plugin, CANDY);
        let check = self.world_mut().register_system(check);
        catalogue(self).board_checks.push((owner, check));
        self
    }

    fn add_piece(&mut self, plugin: &impl Plugin, kind: &'static Kind) -> &mut Self {
        claim_tokens(&mut registry(self).owners, plugin, kind);
        let owner = registry(self).owners.note(plugin, CANDY);
        catalogue(self).kinds.push((owner, kind));
        paint_in_help(self, owner, kind.pieces().map(Piece::span));
        self
    }

    fn add_shape(&mut self, plugin: &impl Plugin, shape: &'static Shape) -> &mut Self {
        if catalogue(self).owner_of(shape.reward).is_none() {
            registry(self)
                .owners
                .mistake(plugin, "must add a shape's reward with add_piece before the shape.");
        }
        let owner = registry(self).owners.note(plugin, CANDY);
        catalogue(self).shapes.push((owner, shape));
        self
    }

    fn add_level_key<M>(
        &mut self,
        plugin: &impl Plugin,
        key: impl Into<LevelKey>,
        reader: impl IntoSystem<In<LevelValue>, Result<(), Refusal>, M> + 'static,
    ) -> &mut Self {
        let key = key.into();
        registry(self).owners.claim(plugin, Claim::in_game(CANDY, NameOf::LevelKey, key.name));
        let owner = registry(self).owners.note(plugin, CANDY);
        // A key that draws a floor, as `jelly` does, has marks that the help may show.
        if let Holds::Floor { marks } = &key.holds {
            paint_in_help(self, owner, marks.iter().map(|(_, look)| look.clone()));
        }
        let reader = self.world_mut().register_system(reader);
        catalogue(self).plugin_keys.push(PluginKey { owner, key, reader });
        self
    }

    fn carry_resource<R>(&mut self, plugin: &impl Plugin, name: &'static str) -> &mut Self
    where
        R: Resource<Mutability = Mutable>
            + Default
            + Clone
            + PartialEq
            + Serialize
            + DeserializeOwned,
    {
        let owner = registry(self).owners.note(plugin, CANDY);
        self.world_mut().resource_mut::<Carried>().resources.push((owner, name));
        self.save_resource::<R>(plugin, CANDY, name)
    }

    fn add_bot(&mut self, plugin: &impl Plugin, name: &'static str, bot: impl Bot) -> &mut Self {
        // The plugin is not noted as part of Candy: a bot changes no rule, so saves do not need it.
        registry(self).owners.claim(plugin, Claim::everywhere(NameOf::Bot, name));
        let bots = &mut self.world_mut().resource_mut::<Bots>().into_inner().0;
        // A built-in bot of the same name is replaced.
        bots.retain(|(built_in, _)| *built_in != name);
        bots.push((name, Arc::new(bot)));
        self
    }
}
