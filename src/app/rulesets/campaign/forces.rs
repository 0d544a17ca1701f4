//! Task forces and their ships as components.

use bevy::prelude::Vec2;

use super::chart::Chart;
use crate::{
    app::battle::components::{
        Activity, Allegiance, Armor, Badges, Force, Formation, Gauge, Hull, Position, Shields,
        Ship, ShipBundle, Squadron, Strength, Systems, TurnOrder, Weapons, Wing, WingBundle,
    },
    campaign::state::{self, Duty, State},
    game::ShipId,
};

pub fn all(view: &State) -> Vec<Force> {
    let chart = Chart::of(view);
    let force = |(id, force): (_, &state::Force)| {
        let ships: Vec<_> = force.ships.iter().map(|&ship| (bundle(view, ship), None)).collect();
        let hulls = ships.iter().map(|(ship, _)| ship.hull.0);
        let size = hulls.fold(Gauge::default(), |sum, hull| {
            Gauge::new(sum.left + hull.left, sum.full + hull.full)
        });
        let count = ships.len() as f32;
        let bundle = WingBundle {
            formation: Formation {
                at: chart.point(force.at),
                heading: 0.0,
                spacing: 0.0,
                radius: 0.0,
            },
            strength: Strength {
                ships: Gauge::new(count, count),
                size,
                characteristics: Vec::new(),
            },
            activity: activity(view, force),
            badges: Badges(Vec::new()),
        };
        Force {
            squadron: Squadron {
                id,
                seat: state::seat(force.side),
                name: view.known_name(id),
                led_by: view.roster.lineup.side_name(force.side).to_owned(),
            },
            allegiance: Allegiance(force.side),
            turn_order: TurnOrder {
                place: usize::from(view.world.first == Some(force.side.enemy())),
                roll: view.roster.place_name(force.at),
            },
            wing: Some(Wing { bundle, key_ship: None }),
            ships,
        }
    };
    view.forces().map(force).collect()
}

fn activity(view: &State, force: &state::Force) -> Activity {
    match force.duty {
        _ if force.lay_up > 0 => Activity::Acting("to port"),
        _ if view.is_laid_up(force) => Activity::Acting("laid up"),
        _ if force.free_in > view.world.week => Activity::Acting("held"),
        Duty::Patrol(_) => Activity::Acting("patrol"),
        Duty::Repair => Activity::Acting("repair"),
        _ if force.acted => Activity::Done,
        Duty::Bound(_) => Activity::Acting("en route"),
        Duty::Idle | Duty::Assault(_) => Activity::Waiting,
    }
}

fn bundle(view: &State, id: ShipId) -> ShipBundle {
    let (ship, kind) = (view.ship(id), view.roster.kind(id));
    let name = view.roster.ship_name(id).to_owned();
    ShipBundle {
        ship: Ship {
            id,
            name,
            class: kind.entry.name.clone(),
            silhouette: kind.silhouette.clone(),
        },
        allegiance: Allegiance(ship.side),
        position: Position { at: Vec2::ZERO, heading: None },
        shields: Shields(Gauge::default()),
        armor: Armor(Gauge::default()),
        hull: Hull(Gauge::new(kind.hull.saturating_sub(ship.wear.harm().hull), kind.hull)),
        weapons: Weapons(Vec::new()),
        systems: Systems(Vec::new()),
        activity: Activity::Waiting,
        badges: Badges(Vec::new()),
    }
}
