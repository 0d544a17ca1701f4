//! What both sides know.

use super::{build_points, by_type, face, lost_port};
use crate::{
    campaign::{
        events::Event,
        quick,
        state::{Method, State},
    },
    game::{DieLook, Report, ShipId, Side, capitalised, counted, listed, signed},
    rules::{
        quick_battle::naval::CrippledFate,
        star_cruiser::{Decision, Rule},
    },
};

pub fn report(state: &State, event: &Event) -> Option<Report> {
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
                    "{side_name} has mines in {star}, which harm no ship, but add to its initiative while it attacks there."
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
                format!("does damage of rating {rating} out of 4")
            });
            let needed = quick::least_that_tells(state, own.lead_over(enemys));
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
                    "is damaged. From next week it makes for its nearest port by itself, which at present is {port}, and is laid up there for {time}"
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
