//! A task force's figures as pictures.

use super::{quick, state::State};
use crate::game::{
    ShipId, Unit,
    diagram::{Addition, Against, Bar, Drawing, Part},
};

pub(super) fn of(state: &State, unit: Unit, fact: Option<&str>) -> Vec<Part> {
    let Unit::Squadron(id) = unit else { return Vec::new() };
    // A contact's ships are unknown.
    let Some(force) = state.force(id).filter(|force| !force.ships.is_empty()) else {
        return Vec::new();
    };
    let (name, roster) = (state.known_name(id), &state.roster);
    let bars = |of: &dyn Fn(ShipId) -> f64, line| {
        Drawing::bars(
            force.ships.iter().map(|&ship| Bar::new(force.side, roster.ship_name(ship), of(ship))),
            line,
        )
    };
    let sum = |of: &dyn Fn(ShipId) -> f64| {
        let ships = force.ships.iter().filter(|&&ship| of(ship) > 0.0);
        ships.fold(Addition::default(), |sum, &ship| sum.plus(roster.ship_name(ship), of(ship)))
    };
    let speeds = || {
        let slowest =
            Against::Line(state.speed(force) as f32, format!("Speed {}", state.speed(force)));
        bars(&|ship| roster.speed(&[ship]), slowest)
            .headed(format!("{name} is as fast as its slowest ship"))
    };
    vec![match fact {
        None | Some("speed") => speeds(),
        Some("points") => {
            let cell = roster.setup.tables.transit.cell(state.speed(force));
            Drawing::chart(cell)
                .headed(format!("That gives {} transit points", state.points(force).exactly()))
        }
        Some("signature") => {
            let average = Against::Line(
                state.signature(id).into(),
                format!("Average {}", state.signature(id)),
            );
            bars(&|ship| roster.kind(ship).entry.signature.into(), average)
                .headed(format!("{name}’s signature, which a scan must overcome"))
        }
        Some("value") => {
            let value = |ship| {
                f64::from(roster.setup.quick.naval.value([roster.kind(ship).entry.role.rate()]).0)
                    / 2.0
            };
            sum(&value)
                .making("Fighting value", f64::from(quick::value(state, &[id]).0) / 2.0)
                .drawn()
                .headed(name)
        }
        Some("troops") => sum(&|ship| state.ship(ship).troops.into())
            .total("Troops")
            .headed(format!("Aboard {name}")),
        _ => return Vec::new(),
    }]
}
