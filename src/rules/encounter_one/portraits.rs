//! An Encounter One ship's figures as pictures.

use super::{design::Item, explain, movement, state::State, tactics};
use crate::game::{
    ShipId, Sum, Unit,
    diagram::{Addition, Against, Bar, Drawing, Gauge, GaugeKind, Part},
};

pub(super) fn of(state: &State, unit: Unit, fact: Option<&str>) -> Vec<Part> {
    let Unit::Ship(id) = unit else { return Vec::new() };
    let (spec, ship, sheet) = (state.spec(id), state.ship(id), state.sheet(id));
    let fixed = state.roster.options.ships_tactical_factor;
    match fact {
        _ if state.hides(id) => Vec::new(),
        _ if spec.flight => flight(state, id),
        None | Some("hull" | "mass") => {
            let hull =
                Gauge::new("Hull boxes", GaugeKind::Hull, [spec.full_hull, sheet.hull, sheet.hull]);
            let shield = |(slot, strength)| {
                Gauge::steady(
                    format!("Shield, {}", sheet.system(slot).arc),
                    GaugeKind::Shields,
                    strength,
                )
            };
            let gauges = Drawing::Gauges(sheet.shields().map(shield).chain([hull]).collect());
            vec![gauges.headed(format!("{}, of Mass {}", spec.name, spec.mass))]
        }
        Some("speed" | "acceleration" | "turns") if !fixed => {
            let speeds = movement::speeds(state, id);
            let bars =
                [("Slowest", *speeds.start()), ("Now", ship.speed), ("Fastest", *speeds.end())]
                    .map(|(label, speed)| {
                        Bar::new(spec.side, label, speed)
                            .reading(format!("{speed} M"))
                            .lit_if(label == "Now")
                    });
            vec![
                Drawing::bars(bars, Against::None).headed(format!(
                    "{} may change speed by {}",
                    spec.name,
                    sheet.acceleration()
                )),
                Drawing::Gauges(vec![Gauge::steady("Turns", GaugeKind::Other, sheet.turns())])
                    .headed("And may turn on the way"),
            ]
        }
        Some("tf") if fixed => {
            let (factor, change) = (tactics::ships_factor(state, id), sheet.acceleration());
            let sum = Addition::default()
                .plus(format!("For Acc/Dec {change}"), factor.saturating_sub(sheet.turns()))
                .plus("Turns", sheet.turns());
            vec![
                Drawing::chart(explain::speed_change(state, change.into()))
                    .headed(format!("Its full Acc/Dec of {change}")),
                sum.total("Tactical Factor")
                    .headed(format!("{}’s factor, however it moves", spec.name)),
            ]
        }
        Some("tf") => {
            let factor: Sum<_> = tactics::as_target(state, id);
            vec![
                Addition::of(&factor)
                    .total("Tactical Factor")
                    .headed(format!("How hard {} is to hit", spec.name)),
            ]
        }
        Some("mounts") => Vec::from_iter(mounts(state, id, 0)),
        _ => Vec::new(),
    }
}

pub(super) fn flight(state: &State, id: ShipId) -> Vec<Part> {
    let (spec, left) = (state.spec(id), state.sheet(id).hull);
    let fighters = Gauge::new("Fighters", GaugeKind::Hull, [spec.full_hull, left, left]);
    vec![
        Drawing::Gauges(vec![fighters])
            .headed(format!("{}: each fighter is a beam of strength 1", spec.name)),
    ]
}

/// Of which so many have just `fired`.
pub(super) fn mounts(state: &State, id: ShipId, fired: usize) -> Option<Part> {
    let sheet = state.sheet(id);
    let all = sheet.count(Item::PointDefence);
    let free = sheet.free_mounts().count();
    let gauge = Gauge::new(
        "Point defence mounts ready",
        GaugeKind::Other,
        [all, (free + fired).min(all), free].map(|count| count as u32),
    );
    (!state.hides(id)).then(|| Drawing::Gauges(vec![gauge]).headed("Each mount fires once a round"))
}
