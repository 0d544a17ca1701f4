//! Battle Cry's squadrons and ships, listed.

use super::layout;
use crate::{
    app::{
        battle::spawn::{Force, Member},
        table::units::{Position, Ship, Squadron, arriving},
    },
    game::ShipId,
    rules::battle_cry::state::State,
};

pub fn all(view: &State) -> Vec<Force> {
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

fn member(view: &State, id: ShipId) -> Member {
    let (spec, ship) = (view.spec(id), view.ship(id));
    Member {
        ship: Ship {
            id,
            name: spec.name.clone(),
            class: spec.class.clone(),
            silhouette: spec.silhouette.clone(),
        },
        position: Position { at: layout::centre(ship.at), heading: None },
        in_action: ship.in_action(),
    }
}
