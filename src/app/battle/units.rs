//! The entities of a battle, found by the rules' ids.

use std::collections::BTreeMap;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::components::{Force, InFormation, MemberOf, Members};
use crate::game::{ShipId, SquadronId};

#[derive(Resource, Default)]
pub struct UnitIndex {
    pub ships: BTreeMap<ShipId, Entity>,
    pub squadrons: BTreeMap<SquadronId, Entity>,
}

#[derive(SystemParam)]
pub struct Units<'w, 's> {
    commands: Commands<'w, 's>,
    index: ResMut<'w, UnitIndex>,
}

impl Units<'_, '_> {
    pub fn ship(&mut self, id: ShipId) -> EntityCommands<'_> {
        self.commands.entity(self.index.ships[&id])
    }

    pub fn squadron(&mut self, id: SquadronId) -> EntityCommands<'_> {
        self.commands.entity(self.index.squadrons[&id])
    }

    /// Replaces every entity with these.
    pub fn rebuild(&mut self, forces: Vec<Force>) {
        for squadron in std::mem::take(&mut *self.index).squadrons.into_values() {
            self.commands.entity(squadron).despawn();
        }
        for Force { squadron, allegiance, turn_order, wing, ships } in forces {
            let id = squadron.id;
            let squadron =
                self.commands.spawn((squadron, allegiance, turn_order, Members::default())).id();
            self.index.squadrons.insert(id, squadron);
            for (bundle, rank) in ships {
                let id = bundle.ship.id;
                let mut ship = self.commands.spawn((bundle, MemberOf(squadron)));
                if let Some(rank) = rank {
                    ship.insert(rank);
                }
                ship.insert_if(InFormation, || wing.is_some());
                self.index.ships.insert(id, ship.id());
            }
            let Some(wing) = wing else { continue };
            self.squadron(id).insert(wing.bundle);
            if let Some((ship, key)) = wing.key_ship {
                self.ship(ship).insert(key);
            }
        }
    }
}
