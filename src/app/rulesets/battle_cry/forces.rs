//! Battle Cry's squadrons and ships, listed.

use super::{View, figures, layout};
use crate::{
    app::{
        art::Look,
        table::units::{Position, Ship, Squadron, arriving},
        tabletop::{Force, Member},
    },
    game::ShipId,
};

pub fn all(view: &View) -> Vec<Force> {
    let force = |id| {
        let spec = view.roster.squadron(id);
        let led_by = format!("{} · {}", view.roster.lineup.player(spec.seat), spec.commander.name);
        let led_by = arriving(led_by, spec.arrives);
        Force {
            squadron: Squadron { id, seat: spec.seat, name: spec.name.clone(), led_by },
            side: spec.side,
            formation: None,
            ships: spec.ships().map(|ship| member(view, ship)).collect(),
        }
    };
    view.roster.squadron_ids().map(force).collect()
}

fn member(view: &View, id: ShipId) -> Member {
    let (spec, ship) = (view.spec(id), view.ship(id));
    let weapons = spec.weapons.iter().map(|weapon| (weapon.kind, weapon.dice));
    let figures = figures::of(spec.full.hp, spec.full.armor.into(), spec.speed, weapons);
    Member {
        ship: Ship {
            id,
            name: spec.name.clone(),
            class: spec.class.clone(),
            look: Look::of(&spec.silhouette, figures),
        },
        position: Position { at: layout::centre(ship.at), heading: None },
        in_action: ship.in_action(),
    }
}
