//! How a game stands, as one parameter for the systems that show it.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    arcade::registry::Status,
    games::candy::{
        board::Goals,
        level::Level,
        rules::{Moves, Score},
    },
};

#[derive(SystemParam)]
pub(crate) struct Standing<'w> {
    pub level: Res<'w, Level>,
    pub score: Res<'w, Score>,
    pub goals: Res<'w, Goals>,
    pub moves: Res<'w, Moves>,
    pub status: Res<'w, Status>,
}
