//! Encounter One's squadrons and ships, listed.

use super::{View, figures, place, radians};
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
        let led_by = arriving(view.roster.lineup.player(spec.seat).to_owned(), spec.arrives);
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
    let class = if view.hides(id) {
        format!("Mass {} ship", spec.mass)
    } else {
        ship.sheet.class.to_string()
    };
    let items = ship.sheet.systems.iter().filter(|_| !view.hides(id)).map(|system| system.item);
    let look = Look::of(&spec.silhouette, figures::of(spec.mass, spec.flight, items));
    Member {
        ship: Ship { id, name: spec.name.clone(), class, look },
        position: Position { at: place(ship.at), heading: Some(radians(ship.heading)) },
        in_action: ship.in_action(),
    }
}
