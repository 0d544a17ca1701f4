//! What task forces and their ships are made of.

use bevy::prelude::*;

use super::View;
use crate::{
    campaign::state::{Duty, ForceId},
    game::ShipId,
    rules::star_cruiser::map::Place,
};

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Location(pub Place);

#[derive(Component, Clone, Debug, PartialEq)]
pub struct Assignment {
    pub duty: Duty,
    /// In this week.
    pub acted: bool,
}

/// Why a task force can take no action.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub enum Unavailable {
    MakingForPort,
    LaidUp,
    Held,
}

/// Marks the task forces of the side that lost this week's initiative.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct ActsSecond;

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Hull {
    pub left: u8,
    pub full: u8,
}

pub fn equip_squadron(view: &View, id: ForceId, entity: &mut EntityCommands) {
    let Some(force) = view.force(id) else { return };
    entity
        .insert((Location(force.at), Assignment { duty: force.duty.clone(), acted: force.acted }));
    entity.insert_if(ActsSecond, || view.world.first == Some(force.side.enemy()));
    if force.lay_up > 0 {
        entity.insert(Unavailable::MakingForPort);
    } else if view.is_laid_up(force) {
        entity.insert(Unavailable::LaidUp);
    } else if force.free_in > view.world.week {
        entity.insert(Unavailable::Held);
    }
}

pub fn equip_ship(view: &View, id: ShipId, entity: &mut EntityCommands) {
    let full = view.roster.kind(id).hull;
    entity.insert(Hull { left: full.saturating_sub(view.ship(id).wear.harm().hull), full });
}
