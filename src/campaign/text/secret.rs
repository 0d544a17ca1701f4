//! What only the side itself knows.

use super::{build_points, face, lost_port, places, ships};
use crate::{
    campaign::{edit, events::Event, state::State},
    game::{Report, counted, listed},
    rules::star_cruiser::map::Place,
};

pub fn report(state: &State, event: &Event) -> Option<Report> {
    let roster = &state.roster;
    let (name, place) = (|force| roster.force_name(force), |at| roster.place_name(at));
    let (side, text) = match *event {
        Event::Edited(side, edit) => return Some(edit::report(state, side, edit)),
        Event::Moved { side, force, to, bound_for, .. } => {
            let onward = if to == bound_for {
                String::new()
            } else {
                format!(", bound for {}", place(bound_for))
            };
            (side, format!("{} moves to {}{onward}.", name(force), place(to)))
        }
        Event::Detected { side, at } if !roster.options().open_table => {
            (side.enemy(), format!("Sensors pick up an unidentified contact at {}.", place(at)))
        }
        Event::Vanished { side, force, from } if !roster.options().open_table => (
            side.enemy(),
            format!(
                "{} leaves {}, and {} loses sight of it.",
                name(force),
                place(from),
                roster.lineup.side_name(side.enemy())
            ),
        ),
        Event::Caught { side, force, at } => {
            (side, format!("An enemy patrol finds {} at {}.", name(force), place(at)))
        }
        Event::StoodBy { side, force } => (side, format!("{} does not attack.", name(force))),
        Event::Built { side, force, ship } => {
            let cost = build_points(roster.kind(ship).cost);
            (
                side,
                format!(
                    "{} is built for {cost}, and lies in {}.",
                    roster.ship_name(ship),
                    name(force)
                ),
            )
        }
        Event::Preferred { side, turn } => {
            let (name, turn) = (roster.lineup.side_name(side), turn.in_words());
            (side, format!("{name} will act {turn} when it wins the initiative."))
        }
        Event::MinesLaid { side, force, star, supplies } => {
            let star = roster.star_name(star);
            (
                side,
                format!(
                    "{} lays mines and drones in {star}, with {supplies} supplies.",
                    name(force)
                ),
            )
        }
        Event::LostPort { side, force, .. } => (side, lost_port(&name(force))),
        Event::Stranded { side, planet, troops } => {
            let planet = place(Place::Orbit(planet));
            (side, format!("With no ship to take them off {planet}, {troops} troops surrender."))
        }
        Event::Listened { side, force, at, ref contacts } => {
            let result = match contacts.len() {
                0 => "no contact".to_owned(),
                1 => format!("a contact at {}", places(state, contacts)),
                count => {
                    let is_first = |&(index, at): &(usize, &Place)| !contacts[..index].contains(at);
                    let distinct = contacts.iter().enumerate().filter(is_first).map(|(_, &at)| at);
                    format!("{count} contacts, at {}", places(state, &Vec::from_iter(distinct)))
                }
            };
            (side, format!("{} makes a recon from {}, and has {result}.", name(force), place(at)))
        }
        Event::PatrolBegan { side, force, ref beat } => {
            (side, format!("{} patrols {}.", name(force), places(state, beat)))
        }
        Event::RepairsBegan { side, force } => (side, format!("{} begins repairs.", name(force))),
        Event::Resupplied { side, force, supplies, salvos, troops } => {
            let loads = [(supplies, "supplies"), (salvos, "salvos"), (troops, "troops")];
            let loads: Vec<_> = loads
                .iter()
                .filter(|load| load.0 > 0)
                .map(|(count, what)| format!("{count} {what}"))
                .collect();
            let loads = if loads.is_empty() {
                "fresh crew".to_owned()
            } else {
                listed(loads.iter().map(String::as_str))
            };
            (side, format!("{} takes on {loads}.", name(force)))
        }
        Event::Scouted { side, force, at, ref roll, ref found, heading } => {
            let result = found.as_ref().map_or("cannot make the contact out".to_owned(), |found| {
                let bound = heading.map(|to| format!(", bound for {}", place(to)));
                let (ships, speed) = (ships(state, found), roster.speed(found));
                format!("finds {ships}, of speed {speed}{}", bound.unwrap_or_default())
            });
            let needed = roster.setup.tables.recon.target;
            let text = format!("{} scans {}, and {result}.", name(force), place(at));
            let title = format!("{} · recon · {needed} or more", name(force));
            return Some(
                Report::by(side, text)
                    .with_working(format!("{roll}, needing {needed}"))
                    .citing(roll)
                    .with_roll(title, [(face(roll), found.is_some())], roll.to_string()),
            );
        }
        Event::Searched { side, force, die, percent, ref found } => {
            let result = if found.is_empty() {
                "It finds nothing".to_owned()
            } else {
                format!("It finds {}", ships(state, found))
            };
            let report = Report::by(side, format!("{} searches. {result}.", name(force)))
                .with_working(format!("It rolled {die} against {percent}%"));
            return Some(report.with_roll(
                format!("{} · patrol · {percent}%", name(force)),
                [(die, die <= percent)],
                result,
            ));
        }
        Event::Swept { side, star, .. } if !state.is_privy_to(side) => (
            side.enemy(),
            format!("The mines and drones in {} fall silent.", roster.star_name(star)),
        ),
        Event::Swept { side, force, star } => (
            side,
            format!("{} clears the mines and drones from {}.", name(force), roster.star_name(star)),
        ),
        Event::Repaired { side, force, points, supplies, left } => {
            let using =
                if supplies > 0 { format!(", with {supplies} supplies") } else { String::new() };
            let rest = if left > 0 {
                format!("{left} more to repair")
            } else {
                "No damage is left".to_owned()
            };
            (
                side,
                format!(
                    "{} repairs {}{using}. {rest}.",
                    name(force),
                    counted(points, "point", "points")
                ),
            )
        }
        Event::TeamUsed { side, ship } => (
            side,
            format!("{} fills its crew from its damage control team.", roster.ship_name(ship)),
        ),
        _ => return None,
    };
    Some(Report::by(side, text))
}
