//! An order as advice, with the reason for it.

use super::planner::Planner;
use crate::{
    campaign::{
        forecast::Forecast,
        muster,
        orders::Order,
        state::{ForceId, State},
        text::{build_points, places, ships},
    },
    game::{capitalised, chance::percent, counted},
    rules::star_cruiser::map::Place,
};

pub(super) fn of(view: &State, order: &Order) -> String {
    let (name, place) = (|force| view.known_name(force), |at| view.roster.place_name(at));
    let at = |force| view.force(force).map(|force| place(force.at)).unwrap_or_default();
    match *order {
        Order::Move { force, to } => {
            let purpose = purpose(view, force, to).map(|purpose| format!(", {purpose}"));
            format!("Send {} to {}{}.", name(force), place(to), purpose.unwrap_or_default())
        }
        Order::Confront { force, target } => {
            let [own, theirs] = muster::foreseen(view, force, target)
                .unwrap_or_default()
                .map(|fleet| view.ships_of(&fleet).len() as i64);
            format!(
                "Confront {} at {} with {}: {} against the {theirs} that you know of.",
                name(target),
                at(target),
                name(force),
                counted(own, "ship", "ships")
            )
        }
        Order::Recon { force, .. } => {
            format!("Make a recon with {}, to find any enemy in the system.", name(force))
        }
        Order::LayMines { force } => format!(
            "Lay mines with {}, to gain on initiative while you attack the system.",
            name(force)
        ),
        Order::Show { force } => {
            format!("Show {} to the enemy, to deny the orbit to its landing.", name(force))
        }
        Order::Prefer(turn) => format!("Act {} on winning the initiative.", turn.in_words()),
        Order::Build { kind } => view.roster.kinds.get(kind).map_or_else(String::new, |kind| {
            let why =
                if kind.entry.assault { "to carry more troops" } else { "to strengthen the fleet" };
            format!("Build one {} for {}, {why}.", kind.entry.name, build_points(kind.cost))
        }),
        Order::StandBy => "Let them be.".to_owned(),
        Order::Patrol { force, ref beat } => {
            format!(
                "Patrol {} with {}, to find any enemy that comes.",
                places(view, beat),
                name(force)
            )
        }
        Order::Resupply { force, .. } => format!("Resupply {}.", name(force)),
        Order::Repair { force } => format!("Repair {}.", name(force)),
        Order::Assault { force, planet } => {
            let odds =
                view.force(force).map(|army| Forecast::of(view, army.side, planet, Some(force)));
            let odds = odds.map(|odds| {
                format!(
                    ": {} to take it this week, and {} to be beaten off",
                    percent(odds.taken),
                    percent(odds.repulsed)
                )
            });
            format!(
                "Land on {} from {}{}.",
                place(Place::Orbit(planet)),
                name(force),
                odds.unwrap_or_default()
            )
        }
        Order::Split { force, ships: ref some } => {
            let is_transport = |&ship: &_| !view.roster.kind(ship).is_warship;
            let gain = if some.iter().all(is_transport) {
                ", which keeps transports out of battle"
            } else {
                ""
            };
            format!("Split {} from {}{gain}.", ships(view, some), name(force))
        }
        Order::Merge { force, into } => {
            format!("Merge {} into {}, to move as one.", name(force), name(into))
        }
        Order::Fight(method) => format!("{}.", capitalised(method.in_words())),
        Order::EndTurn => "End the turn.".to_owned(),
        Order::Begin | Order::Conclude | Order::Table(_) | Order::Parley(_) => "Go on.".to_owned(),
    }
}

/// What the task force could do there. A review tells a person's orders by it too, so it claims no intent.
fn purpose(view: &State, id: ForceId, to: Place) -> Option<String> {
    let (force, map) = (view.force(id)?, &view.roster.map);
    let planner = Planner { view, side: force.side };
    let is_port =
        map.planets_at(to).any(|planet| view.world.planets[planet].owner == Some(force.side));
    let company =
        planner.main_body().find(|&(other, met)| other != id && map.share_a_zone(met.at, to));
    let troops = planner.troops(force);
    Some(match to {
        Place::Space(..) if planner.is_scout(force) => "where it can look for the enemy".to_owned(),
        Place::Orbit(planet) if troops > 0 && !is_port => {
            format!(
                "where it can land {troops} troops against {}",
                view.world.planets[planet].troops
            )
        }
        _ if is_port && troops < planner.berths(force) => "where it can embark troops".to_owned(),
        _ if view.has_warship(force) && view.is_invading(force.side.enemy(), to) => {
            "where it can oppose the enemy’s landing".to_owned()
        }
        _ if view.has_warship(force) && view.is_invading(force.side, to) => {
            "where it can hold the orbit for your landing".to_owned()
        }
        _ if is_port && view.has_warship(force) && company.is_none() => {
            "where it can stand guard".to_owned()
        }
        _ => format!("where it can join {}", view.known_name(company?.0)),
    })
}
