//! The task forces in sight and their ships, listed.

use bevy::prelude::{Vec2, default};

use super::{View, chart::Chart};
use crate::{
    app::{
        art::Look,
        table::units::{Formation, Position, Ship, Squadron},
        tabletop::{Force, Member},
    },
    campaign::state,
    game::ShipId,
};

pub fn all(view: &View) -> Vec<Force> {
    let chart = Chart::of(view);
    let force = |(id, force): (_, &state::Force)| Force {
        squadron: Squadron {
            id,
            seat: state::seat(force.side),
            name: view.known_name(id),
            led_by: view.roster.lineup.side_name(force.side).to_owned(),
        },
        side: force.side,
        formation: Some(Formation {
            at: chart.point(force.at),
            heading: 0.0,
            spacing: 0.0,
            radius: 0.0,
            fighting: false,
        }),
        ships: force.ships.iter().map(|&ship| member(view, ship)).collect(),
    };
    view.forces().map(force).collect()
}

fn member(view: &View, id: ShipId) -> Member {
    let (name, kind) = (view.roster.ship_name(id).to_owned(), view.roster.kind(id));
    Member {
        ship: Ship {
            id,
            name,
            class: kind.entry.name.clone(),
            look: Look::of(&kind.silhouette, default()),
        },
        position: Position { at: Vec2::ZERO, heading: None },
        in_action: true,
    }
}
