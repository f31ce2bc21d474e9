//! What plugins have added to Candy.

use std::sync::Arc;

use bevy::{ecs::system::SystemId, prelude::*};

use super::{CANDY, level};
use crate::{arcade::registry::registry, prelude::*};

pub(super) type KeyReader = SystemId<In<LevelValue>, Result<(), Refusal>>;

#[derive(Resource, Default)]
pub(crate) struct Catalogue {
    pub kinds: Vec<&'static Kind>,
    pub shapes: Vec<&'static Shape>,
    pub level_keys: Vec<(&'static str, KeyReader)>,
    pub bots: Vec<(&'static str, Arc<dyn Bot>)>,
}

impl Catalogue {
    /// The piece that a token stands for, in either letter case.
    pub fn piece(&self, token: &str) -> Option<Piece> {
        self.kinds.iter().flat_map(|kind| kind.pieces()).find(|piece| piece.is_written(token))
    }
}

/// Adds to Candy from [`Plugin::build`]. Pass `self` as `plugin`, as for [`ArcadeApp`].
pub trait CandyApp {
    /// Adds a kind of piece, so that levels and saves can hold its token.
    fn add_piece(&mut self, plugin: &impl Plugin, kind: &'static Kind) -> &mut Self;

    /// Adds a shape that counts wherever the rules say "run". Add its reward with
    /// [`add_piece`](Self::add_piece) first.
    fn add_shape(&mut self, plugin: &impl Plugin, shape: &'static Shape) -> &mut Self;

    /// Owns a key in level files. When a level has it, `reader` gets its value, once the board is
    /// dealt and before [`Step::Start`].
    fn add_level_key<M>(
        &mut self,
        plugin: &impl Plugin,
        key: &'static str,
        reader: impl IntoSystem<In<LevelValue>, Result<(), Refusal>, M> + 'static,
    ) -> &mut Self;

    /// Adds a bot for `glyphcade sim --bot NAME`.
    fn add_bot(&mut self, plugin: &impl Plugin, name: &'static str, bot: impl Bot) -> &mut Self;
}

fn catalogue(app: &mut App) -> Mut<'_, Catalogue> {
    app.world_mut().resource_mut::<Catalogue>()
}

impl CandyApp for App {
    fn add_piece(&mut self, plugin: &impl Plugin, kind: &'static Kind) -> &mut Self {
        let owners = &mut registry(self).into_inner().owners;
        for token in kind.pieces().map(|piece| piece.to_string().to_uppercase()) {
            let fits =
                (1..=2).contains(&token.chars().count()) && !token.contains(char::is_whitespace);
            if !fits || token == "." || token == "?" {
                owners.mistake(
                    plugin,
                    format!("has the token `{token}`; use one or two characters, not `.` or `?`."),
                );
                break;
            }
            if !owners.claim(plugin, Some(CANDY), format!("the token `{token}`")) {
                break;
            }
        }
        catalogue(self).kinds.push(kind);
        self
    }

    fn add_shape(&mut self, plugin: &impl Plugin, shape: &'static Shape) -> &mut Self {
        if !catalogue(self).kinds.contains(&shape.reward) {
            registry(self)
                .owners
                .mistake(plugin, "must add a shape's reward with add_piece before the shape.");
        }
        catalogue(self).shapes.push(shape);
        self.changes_rules(plugin, CANDY)
    }

    fn add_level_key<M>(
        &mut self,
        plugin: &impl Plugin,
        key: &'static str,
        reader: impl IntoSystem<In<LevelValue>, Result<(), Refusal>, M> + 'static,
    ) -> &mut Self {
        let owners = &mut registry(self).into_inner().owners;
        let what = format!("the level key `{}`", key.to_lowercase());
        if level::KEYS.iter().any(|own| own.eq_ignore_ascii_case(key)) {
            owners.mistake(plugin, format!("and CandyPlugin both claim {what}."));
        }
        owners.claim(plugin, Some(CANDY), what);
        let reader = self.world_mut().register_system(reader);
        catalogue(self).level_keys.push((key, reader));
        self
    }

    fn add_bot(&mut self, plugin: &impl Plugin, name: &'static str, bot: impl Bot) -> &mut Self {
        // A bot changes no rule, so saves do not need it.
        registry(self).owners.claim(plugin, None, format!("the bot name `{name}`"));
        catalogue(self).bots.push((name, Arc::new(bot)));
        self
    }
}
