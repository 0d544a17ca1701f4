//! The chronicle of the war.

use super::{
    events::Event,
    state::{Method, State, Turn},
};
use crate::{
    game::{DieLook, LineKind, Report, ShipId, Side, Unit, capitalised, counted, listed, signed},
    rules::{
        quick_battle::naval::CrippledFate,
        star_cruiser::{Decision, Rule, Test, map::Place},
    },
};

pub(super) fn ships(state: &State, ships: &[ShipId]) -> String {
    listed(ships.iter().map(|&ship| state.roster.ship_name(ship)))
}

pub fn places(state: &State, places: &[Place]) -> String {
    let names: Vec<_> = places.iter().map(|&place| state.roster.place_name(place)).collect();
    listed(names.iter().map(String::as_str))
}

pub fn build_points(count: u32) -> String {
    counted(count, "build point", "build points")
}

/// As in "1 cruiser and 2 escorts".
fn by_type(state: &State, ships: &[ShipId]) -> String {
    let counts = state.roster.kinds.iter().enumerate().filter_map(|(number, kind)| {
        let count = ships.iter().filter(|&&ship| state.roster.kind_number(ship) == number).count();
        let name = kind.entry.name.to_lowercase();
        (count > 0).then(|| counted(count as i64, &name, &format!("{name}s")))
    });
    listed(counts)
}

fn lost_port(force: &str) -> String {
    format!("{force} has lost the port in which it was laid up, and must make for another.")
}

fn face(test: &Test) -> u8 {
    test.first() as u8
}

pub fn report(state: &State, event: &Event) -> Option<Report> {
    let mut report = open_report(state, event).or_else(|| {
        secret_report(state, event)
            .filter(|report| report.side.is_none_or(|side| state.is_privy_to(side)))
    })?;
    if is_news(state, event) {
        report.kind = LineKind::News;
    }
    report.units.extend(units_in(event));
    // These are told to one side, of what the other has done.
    if let Event::Detected { side, .. } | Event::Vanished { side, .. } | Event::Swept { side, .. } =
        *event
    {
        report.side = Some(side);
    }
    Some(report)
}

/// Battles, captures, landings and sightings, which the next week opens with.
fn is_news(state: &State, event: &Event) -> bool {
    match event {
        Event::Scouted { found, .. } => found.is_some(),
        Event::Searched { found, .. } => !found.is_empty(),
        Event::Listened { contacts, .. } => !contacts.is_empty(),
        Event::FateRolled { fate, .. } => *fate == CrippledFate::Captured,
        Event::Chose { method, .. } => *method == Method::Computer,
        Event::Split { side, .. } | Event::Merged { side, .. } => !state.is_privy_to(*side),
        // What comes every week is no news.
        Event::Yielded(_) => state.roster.options().season > 1,
        Event::Confronted { .. }
        | Event::Joined { .. }
        | Event::Engaged { .. }
        | Event::BattleEnded { .. }
        | Event::Docked { .. }
        | Event::LostPort { .. }
        | Event::WipedOut { .. }
        | Event::FellBack { .. }
        | Event::LaidUp { .. }
        | Event::SentToPort { .. }
        | Event::Landed { .. }
        | Event::Assaulted { .. }
        | Event::LandBattle { .. }
        | Event::Stranded { .. }
        | Event::PlanetTaken { .. }
        | Event::Screened { .. }
        | Event::Detected { .. }
        | Event::Vanished { .. }
        | Event::Showed { .. }
        | Event::ScoutRevealed { .. }
        | Event::Caught { .. }
        | Event::MinesFound { .. }
        | Event::Swept { .. } => true,
        _ => false,
    }
}

/// Those that the line names.
fn units_in(event: &Event) -> Vec<Unit> {
    match *event {
        Event::Split { force, new: other, .. }
        | Event::Merged { force, into: other, .. }
        | Event::Confronted { force, target: other, .. } => vec![force.into(), other.into()],
        Event::Moved { force, .. }
        | Event::Vanished { force, .. }
        | Event::Showed { force, .. }
        | Event::MinesLaid { force, .. }
        | Event::PatrolBegan { force, .. }
        | Event::RepairsBegan { force, .. }
        | Event::Resupplied { force, .. }
        | Event::Listened { force, .. }
        | Event::Scouted { force, .. }
        | Event::ScoutRevealed { force, .. }
        | Event::LaidUp { force, .. }
        | Event::SentToPort { force, .. }
        | Event::Docked { force, .. }
        | Event::LostPort { force, .. }
        | Event::WipedOut { force, .. }
        | Event::FellBack { force, .. }
        | Event::Searched { force, .. }
        | Event::Caught { force, .. }
        | Event::StoodBy { force, .. }
        | Event::Joined { force, .. }
        | Event::Screened { force, .. }
        | Event::Repaired { force, .. } => vec![force.into()],
        Event::FateRolled { ship, .. } | Event::TeamUsed { ship, .. } => vec![ship.into()],
        Event::Built { force, ship, .. } => vec![force.into(), ship.into()],
        Event::BattleEnded { ref fought, .. } => {
            fought.iter().flatten().map(|&ship| ship.into()).collect()
        }
        _ => Vec::new(),
    }
}

/// What only the side itself knows.
fn secret_report(state: &State, event: &Event) -> Option<Report> {
    let roster = &state.roster;
    let (name, place) = (|force| roster.force_name(force), |at| roster.place_name(at));
    let (side, text) = match *event {
        Event::Edited(side, edit) => return Some(super::edit::report(state, side, edit)),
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
            format!("{} leaves {}, and is lost from sight.", name(force), place(from)),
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

/// What both sides know.
fn open_report(state: &State, event: &Event) -> Option<Report> {
    let roster = &state.roster;
    let (name, place) = (|force| roster.force_name(force), |at| roster.place_name(at));
    let (of, planet_name) =
        (|side| roster.lineup.side_name(side), |planet: usize| &roster.planets[planet].name);
    Some(match *event {
        Event::Parley(event) => event.report(&roster.lineup),
        Event::WeekBegan(week) => Report::round("week", week),
        Event::Initiative { side, ref roll } => {
            Report::by(side, format!("{} has an initiative of {}.", of(side), roll.total()))
                .with_working(roll.to_string())
                .citing(roll)
                .with_roll(
                    format!("{} · initiative", of(side)),
                    [(face(roll), true)],
                    format!(
                        "With {}, that is {}.",
                        signed(roll.total() - roll.first()),
                        roll.total()
                    ),
                )
        }
        Event::BattleBegan(ref battle) => {
            Report::heading(format!("The ships cannot be set out: {}.", battle.failure()?))
        }
        Event::Waited(side) => {
            Report::by(side, format!("{} wins the initiative, and acts second.", of(side)))
        }
        Event::Showed { side, force, at } => {
            Report::by(side, format!("{} shows itself at {}.", name(force), place(at)))
        }
        Event::Split { side, force, new } => {
            Report::by(side, format!("{} is split from {}.", name(new), name(force)))
        }
        Event::Merged { side, force, into } => {
            Report::by(side, format!("{} joins {}.", name(force), name(into)))
        }
        Event::Docked { side, force, at, weeks } => {
            let (force, at, time) = (name(force), place(at), counted(weeks, "week", "weeks"));
            Report::by(
                side,
                format!("{force} reaches port at {at}, and is laid up for {time} after this one."),
            )
        }
        Event::MinesFound { side, star } => {
            let (side_name, star) = (of(side), roster.star_name(star));
            Report::by(
                side,
                format!(
                    "{side_name} has mines in {star}, which add to its initiative while it attacks there."
                ),
            )
        }
        Event::ScoutRevealed { side, force, at } => {
            Report::by(side, format!("{} gives itself away at {}.", name(force), place(at)))
        }
        Event::Landed { side, planet, troops, garrison, .. } => {
            let against = match garrison {
                Some(0) => ", which has no garrison".to_owned(),
                Some(garrison) => format!(", against a garrison of {garrison}"),
                None => String::new(),
            };
            let planet = planet_name(planet);
            Report::by(side, format!("{} lands {troops} troops on {planet}{against}.", of(side)))
        }
        Event::Confronted { side, force, target, at } => Report::by(
            side,
            format!("{} confronts {} at {}.", name(force), name(target), place(at)),
        ),
        Event::Joined { side, force } => {
            Report::by(side, format!("{} is in the zone, and joins the battle.", name(force)))
        }
        Event::Screened { side, force } => Report::by(
            side,
            format!("{} has no warship, and is screened from the battle.", name(force)),
        ),
        Event::Yielded([first, second]) => {
            let [one, other] = Side::BOTH.map(of);
            Report::heading(format!(
                "The season’s yield is {} for {one}, and {second} for {other}.",
                build_points(first)
            ))
        }
        Event::Chose { side, method: Method::Computer } => Report::by(
            side,
            format!(
                "{} leaves its ships to the computer, which fights the battle out shot by shot.",
                of(side)
            ),
        ),
        Event::Chose { side, method } => {
            Report::by(side, format!("{} offers to {}.", of(side), method.in_words()))
        }
        Event::Engaged { side, values: [own, enemys], die, result } => {
            let lead = signed(own.lead_over(enemys));
            let harm = result.rating().map_or("does no harm".to_owned(), |rating| {
                format!("does damage of rating {rating}")
            });
            let needed = super::quick::least_that_tells(state, own.lead_over(enemys));
            let outcome = needed
                .map_or("is too weak to do harm with any roll".to_owned(), |least| {
                    format!("needs {least} or more. It rolls {die}, and {harm}")
                });
            let text =
                format!("With a fighting value of {own} against {enemys}, {} {outcome}.", of(side));
            let working = format!("At {lead}, the chart gives {result} for a roll of {die}");
            let title = format!("{} · fleet engagement · {lead}", of(side));
            Report::by(side, text).with_working(working).with_roll(
                title,
                [(die, result.rating().is_some())],
                format!("{}.", capitalised(&result.in_words())),
            )
        }
        Event::FateRolled { side, ship, die, seas, fate } => {
            let far =
                if seas > 0 { format!(", less {seas} for the way to port") } else { String::new() };
            // On the map it has yet to get there.
            let words = if fate == CrippledFate::ReachesPort {
                "is neither sunk nor captured"
            } else {
                fate.in_words()
            };
            let ship = roster.ship_name(ship);
            let title = format!("{ship} · sinking or capture");
            let (side, text) = if fate == CrippledFate::Captured {
                let captor = side.enemy();
                (
                    captor,
                    format!(
                        "{} captures {ship}, which goes into a new detachment of damaged prizes.",
                        of(captor)
                    ),
                )
            } else {
                (side, format!("After the battle, {ship} {words}."))
            };
            Report::by(side, text).with_working(format!("It rolled {die}{far}")).with_roll(
                title,
                [(die, fate == CrippledFate::ReachesPort)],
                format!("It {words}."),
            )
        }
        Event::LaidUp { side, force, at, weeks, repair_percent }
        | Event::SentToPort { side, force, to: at, weeks, repair_percent } => {
            let (port, time) = (place(at), counted(weeks, "week", "weeks"));
            let stay = match event {
                Event::LaidUp { .. } => {
                    format!("is damaged, and is laid up at {port} for {time} after this one")
                }
                _ => format!(
                    "is damaged. It will sail by itself to its nearest port, now {port}, and be laid up there for {time}"
                ),
            };
            Report::by(side, format!("{} {stay}.", name(force))).with_working(format!(
                "It has {repair_percent}% of each hull to repair, and takes no orders until that time is up. It defends itself if it is attacked"
            ))
        }
        Event::BeatenOff { side, planet, open_in } => Report::by(
            side,
            format!(
                "{} cannot land on {} again before week {open_in}.",
                of(side),
                planet_name(planet)
            ),
        ),
        Event::BattleEnded { at, winner, ref fought, ref lost } => {
            let with_type =
                |&ship: &ShipId| match (roster.ship_name(ship), &roster.kind(ship).entry.name) {
                    (name, kind) if name.contains(kind) => name.to_owned(),
                    (name, kind) => format!("the {} {name}", kind.to_lowercase()),
                };
            let losses = Side::BOTH.into_iter().filter(|side| !lost[side.index()].is_empty());
            let losses: String = losses
                .map(|side| {
                    format!(
                        " {} loses {}.",
                        of(side),
                        listed(lost[side.index()].iter().map(with_type))
                    )
                })
                .collect();
            let first = winner.unwrap_or(Side::First);
            let [own, enemys] =
                [first, first.enemy()].map(|side| by_type(state, &fought[side.index()]));
            let (at, enemy) = (place(at), of(first.enemy()));
            Report::heading(match winner {
                Some(side) => format!(
                    "{} wins the battle at {at}, with {own}, against {enemys}.{losses}",
                    of(side)
                ),
                None => format!(
                    "Neither side wins the battle at {at}, where {} had {own}, and {enemy} had {enemys}.{losses}",
                    of(first)
                ),
            })
        }
        Event::LostPort { side, force, is_found: true } => {
            Report::by(side, lost_port(&name(force)))
        }
        Event::WipedOut { side, force } => {
            let is_numbered = force.index() >= roster.named_forces();
            let reuse = if is_numbered { " A new detachment may take its number." } else { "" };
            Report::by(side, format!("{} has no ship left.{reuse}", name(force)))
        }
        Event::FellBack { side, force, to } => {
            Report::by(side, format!("{} falls back to {}.", name(force), place(to)))
        }
        Event::Assaulted { side, planet, ref rolls, decision } => {
            let [attack, defence] = &**rolls;
            let is_denied = roster.setup.tables.assault.orbit > 0
                && attack.modifiers().all(|line| line.rule != Rule::Orbit);
            let denial = is_denied.then(|| {
                format!(
                    " A warship of {} in the zone cost it the bonus for the orbit.",
                    of(side.enemy())
                )
            });
            let denial = denial.unwrap_or_default();
            let result = match decision {
                Decision::Taken => "succeeds: the defence breaks",
                Decision::Repulsed => "is beaten off, and all its troops are lost",
                Decision::Tied if is_denied => {
                    "ends in a tie, which gives the defender a bonus next week"
                }
                Decision::Tied => "ends in a tie, which gives the attacker a bonus next week",
                Decision::GoesOn => "is undecided, since a win takes twice the other’s score",
            };
            let dice = [(face(attack), DieLook::Red), (face(defence), DieLook::Black)];
            let totals = format!("{} against {}", attack.total(), defence.total());
            Report::by(
                side,
                format!(
                    "The assault on {} by {} scores {totals}, and {result}.{denial}",
                    planet_name(planet),
                    of(side)
                ),
            )
            .with_working(format!("{attack}, against {defence}"))
            .citing(attack)
            .citing(defence)
            .with_roll(format!("The assault on {}", planet_name(planet)), dice, totals)
        }
        Event::LandBattle { side, planet, ref fought } => {
            let (odds, modifier) = (
                roster.setup.quick.land.heading(fought.column),
                fought.modifiers.iter().map(|sum| sum.total()).sum::<i32>(),
            );
            let (result, planet) = (fought.result.in_words(), planet_name(planet));
            let working = format!("At {odds}, the die is {} with {}", fought.die, signed(modifier));
            let mut text = format!("The battle for {planet}: {result}.");
            for ((army, losses), (_, killed)) in
                ["attackers", "defenders"].iter().zip(fought.losses).zip(fought.generals)
            {
                let general = if killed { ", and their general" } else { "" };
                text += &format!(
                    " The {army} lose {} ({} captured){general}.",
                    losses.total(),
                    losses.prisoners
                );
            }
            let dice = [(fought.die, fought.result.winner() == Some(0))];
            Report::by(side, text).with_working(working).with_roll(
                format!("{planet} · {odds}"),
                dice,
                fought.result.to_string(),
            )
        }
        Event::PlanetTaken { side, planet, garrison } => {
            let (worth, planet) = (roster.planets[planet].value, planet_name(planet));
            let held = garrison.map(|troops| format!(", and leaves a garrison of {troops}"));
            let held = held.unwrap_or_default();
            Report::heading(format!("{} takes {planet}, which is worth {worth}{held}.", of(side)))
        }
        _ => return None,
    })
}

impl Method {
    pub fn in_words(self) -> &'static str {
        match self {
            Method::Table => "fight it out on the table",
            Method::Computer => "leave its ships to the computer",
            Method::Quick => "settle it by a quick battle",
        }
    }
}

impl Turn {
    pub fn in_words(self) -> &'static str {
        match self {
            Turn::First => "first",
            Turn::Second => "second",
        }
    }
}
