//! Events in words.

use super::{
    WingId,
    aftermath::ShipFate,
    events::Event,
    firing::{Accuracy, Impact, Volley},
    maneuver::{Grade, Test},
    patterns::Role,
    reading::Guess,
    state::State,
};
use crate::game::{Citation, LineKind, Report, Unit, counted, duration, with_minus};

pub(super) fn report(state: &State, event: &Event) -> Option<Report> {
    let (lineup, name) = (&state.roster.lineup, |wing| state.name(wing));
    let by = |wing: WingId, text: String| Report::by(state.wing(wing).side, text).about(wing);
    let ship_name = |ship| state.roster.ship_name(ship);
    let news = |wing, text| Report { kind: LineKind::News, ..by(wing, text) };
    Some(match *event {
        Event::Divided { seat, ref wings } => {
            let ships: usize = wings.iter().map(|(plan, _)| plan.ships.len()).sum();
            let (ships, wings) = (
                counted(ships as i64, "ship", "ships"),
                counted(wings.len() as i64, "wing", "wings"),
            );
            Report::by(
                lineup.side_of(seat),
                format!("{} forms {ships} into {wings}.", lineup.player(seat)),
            )
        }
        Event::RoundBegan { round } => Report::round("round", round),
        Event::Arrived { wing } => by(wing, format!("{} arrives.", name(wing))),
        Event::StandingOrdersSet { wing, orders: Some(_) } => {
            by(wing, format!("{} has standing orders.", name(wing)))
        }
        Event::StandingOrdersSet { wing, orders: None } => {
            by(wing, format!("{}’s standing orders are cancelled.", name(wing)))
        }
        Event::WithdrawalDeclared { wing, withdrawing: true } => {
            by(wing, format!("{} will hold its fire and try to withdraw.", name(wing)))
        }
        Event::WithdrawalDeclared { wing, withdrawing: false } => {
            by(wing, format!("{} stays in the fight.", name(wing)))
        }
        Event::SentToPlanet { wing } => by(wing, format!("{} makes for the planet.", name(wing))),
        Event::PlanetHeld { wing } => {
            let bonus = state.tables().terrain.planet_defense;
            by(
                wing,
                format!("{} holds the planet, and has +{bonus} Defense this round.", name(wing)),
            )
        }
        Event::Guessed(guess) => by(guess.wing, guessed(state, guess)).about(guess.target),
        Event::Collided { wing, damage } => {
            by(wing, format!("{} runs into the asteroids, for {damage} damage.", name(wing)))
        }
        Event::InitiativeRolled { wing, ref skill, roll, margin } => {
            let result = format!("margin of {}", with_minus(margin));
            by(wing, format!("{} has an initiative of {}.", name(wing), with_minus(margin)))
                .with_working(format!("Its skill of {skill}, less a roll of {roll}"))
                .citing(skill)
                .with_roll(
                    format!("{}: initiative", name(wing)),
                    [(roll, margin >= 0)],
                    format!("A {result}"),
                )
        }
        Event::TieRolled { wing, roll } => {
            by(wing, format!("{} rolls {roll} to break a tie.", name(wing))).with_roll(
                format!("{}: tie", name(wing)),
                [(roll, true)],
                "The higher goes first".to_owned(),
            )
        }
        Event::Targeted { wing, target } => {
            by(wing, format!("{} attacks {}.", name(wing), name(target))).about(target)
        }
        Event::Withdrew { wing } if state.surroundings.nebula => {
            by(wing, format!("{} slips away into the nebula.", name(wing)))
        }
        Event::Withdrew { wing } => {
            by(wing, format!("{} breaks off, and leaves the battle.", name(wing)))
        }
        Event::Caught { wing, by: catcher } => {
            by(wing, format!("{} cannot outrun {}.", name(wing), name(catcher))).about(catcher)
        }
        Event::Combined(ref group) => {
            let wings: Vec<_> = group.attackers.iter().map(|&wing| name(wing)).collect();
            let pattern = &state.roster.pattern(group.combined?).name;
            by(
                group.attackers[0],
                format!("{} declare {pattern} against {}.", wings.join(", "), name(group.target)),
            )
        }
        Event::Revealed { wing, plan } => {
            by(wing, format!("{} reveals {}.", name(wing), plan.patterns_in_words(state)?))
        }
        Event::Flown(ref test) => flown(state, test),
        Event::Fired(ref volley) => fired(state, volley),
        Event::Pooled { target, wings, offense, impact } => {
            let hits = counted(wings, "hit", "hits");
            let text = format!(
                "The pack pools {hits} on {}, whose Defense counts only once, {}.",
                name(target),
                effect(impact)
            );
            let report = Report::by(state.wing(target).side.enemy(), text).about(target);
            report
                .with_working(format!("Offense {offense} becomes {}", against(impact)))
                .citing(&impact.defense_in_terms())
        }
        Event::Spread { wing, damage, roll, die, ships } => {
            let ships = counted(ships, "ship", "ships");
            by(wing, format!("{} takes {damage} damage.", name(wing)))
                .with_working(format!("A roll of {roll} shares it between {ships}, and what is more than they can take passes to others"))
                .with_roll(
                    format!("{}: where the damage falls", name(wing)),
                    [roll].into_iter().chain(die).map(|face| (face, true)),
                    format!("{damage} damage, shared by {ships}"),
                )
        }
        Event::Assigned { wing, damage, ships } => {
            let ships = counted(ships, "ship", "ships");
            by(
                wing,
                format!("{} takes {damage} damage, on {ships} that the referee chose.", name(wing)),
            )
        }
        Event::Narrated(seat) => Report::heading(match seat {
            Some(_) => "From now on the referee chooses which ships are hit.".to_owned(),
            None => "From now on the referee leaves it to the dice which ships are hit.".to_owned(),
        }),
        Event::ShipHit { wing, ship, taken, damage } => {
            let spec = state.roster.ship(ship);
            let result = match spec.size.saturating_sub(damage) {
                0 => "is destroyed".to_owned(),
                left => format!("has {left} of its Size {} left", spec.size),
            };
            by(wing, format!("{} takes {taken} damage, and {result}.", spec.name.as_ref()?))
                .about(ship)
        }
        Event::Recalculated { wing, ships_lost: lost @ 1.., figures } if figures.ships > 0 => by(
            wing,
            format!(
                "{} loses {}, and has {} left, of Size {}.",
                name(wing),
                counted(lost, "ship", "ships"),
                figures.ships,
                figures.size
            ),
        ),
        Event::CommandShipLost { wing, ship } if state.wing(wing).plan.flagship => news(
            wing,
            format!("The flagship {} is lost, and the whole fleet is shaken.", ship_name(ship)),
        ),
        Event::CommandShipLost { wing, ship } => {
            news(wing, format!("{} loses its command ship, {}.", name(wing), ship_name(ship)))
        }
        Event::KeyShipLost { wing, ship } => {
            by(wing, format!("{} loses its key ship, {}.", name(wing), ship_name(ship)))
        }
        Event::WingDestroyed { wing } => by(wing, format!("{} is destroyed.", name(wing))),
        Event::FateTold(fate) => told(state, fate),
        Event::Shortened { roll, hours } => {
            let time = duration(u16::from(roll) * if hours { 60 } else { 1 });
            Report::heading(format!("An advantage shortens the battle by {time}.")).with_roll(
                "The battle’s length".to_owned(),
                [(roll, true)],
                format!("{time} less"),
            )
        }
        Event::Timed { minutes, .. } => {
            Report::heading(format!("The battle lasted {}.", duration(minutes)))
        }
        Event::Retimed { minutes } => Report::heading(format!(
            "The referee rules that the battle lasted {}.",
            duration(minutes)
        )),
        Event::Edited(wing, ref change) => super::edit::report(state, wing, change).about(wing),
        Event::Parley(event) => event.report(lineup),
        Event::Reserve(ref event) => event.report(lineup, |force| force.names())?,
        _ => return None,
    })
}

fn flown(state: &State, Test { wing, pattern, difficulty, roll, grade, .. }: &Test) -> Report {
    let (name, pattern) = (state.name(*wing), state.roster.pattern(*pattern));
    let small = match difficulty.off_roll {
        0 => String::new(),
        off => format!(", less {off} since its ships are small,"),
    };
    let result = match (grade, pattern.role) {
        (Grade::Success, _) => "Success",
        (Grade::Failure, Role::Attack) => "Failure, and it cannot evade",
        (Grade::Failure, Role::Evasion) => "Failure",
        (Grade::Dramatic, _) => "Dramatic failure",
    };
    let (title, complexity, skill) = (pattern.title(), difficulty.complexity, &difficulty.skill);
    let text = match (grade, pattern.role) {
        (Grade::Success, Role::Attack) => {
            format!("{name} flies {title}, which strengthens its attack.")
        }
        (Grade::Success, Role::Evasion) => format!("{name} flies {title}, and is harder to hit."),
        (Grade::Failure, Role::Attack) => format!("{name} fails to fly {title}, and cannot evade."),
        (Grade::Failure, Role::Evasion) => {
            format!("{name} fails to fly {title}, and gains nothing.")
        }
        (Grade::Dramatic, _) => format!("{name} botches {title}, and is worse off for trying."),
    };
    Report::by(state.wing(*wing).side, text)
        .about(*wing)
        .with_working(format!("{complexity:?}: it rolled {roll}{small} against {skill}"))
        .citing(skill)
        .with_roll(
            format!("{name}: {title}"),
            roll.faces().map(|face| (face, *grade == Grade::Success)),
            format!("Rolled {roll}{small} against a skill of {}: {result}", skill.total()),
        )
}

fn guessed(state: &State, Guess { wing, target, attack, evasion, read }: Guess) -> String {
    let (name, target, percent) =
        (state.name(wing), state.name(target), state.tables().rulings.reading_percent);
    match (read, attack == evasion) {
        (true, _) => format!(
            "{name} reads {target}: both go {attack}. No evasion helps, and Offense is {percent}% more."
        ),
        (false, true) => {
            format!("{name} guesses that {target} goes {attack}, but has failed its pattern.")
        }
        (false, false) => format!("{name} goes {attack}, but {target} goes {evasion}."),
    }
}

fn fired(
    state: &State,
    Volley { wing, target, counter, aim, roll, accuracy, impact, .. }: &Volley,
) -> Report {
    let units = vec![Unit::Squadron(*wing), Unit::Squadron(*target)];
    let (name, target) = (state.name(*wing), state.name(*target));
    let verb = if *counter { "fires back at" } else { "fires at" };
    let result = ["A hit", "A near miss", "A wide miss"][*accuracy as usize];
    let (arrival, damage) = match impact {
        None => ("joins the pool".to_owned(), "for the pack".to_owned()),
        Some(impact) => {
            (format!("arrives as {}", against(*impact)), format!("for {} damage", impact.damage))
        }
    };
    let how = [
        "hits",
        "nearly hits, so part of its fire lands",
        "misses widely, so little of its fire lands",
    ][*accuracy as usize];
    let text = match impact {
        Some(Impact { damage: 0, .. }) => {
            let how = ["hits", "nearly hits", "misses widely"][*accuracy as usize];
            format!("{name} {verb} {target} and {how}, and nothing gets through its Defense.")
        }
        _ => format!("{name} {verb} {target} and {how}, {damage}."),
    };
    let citations = impact
        .iter()
        .flat_map(|impact| Citation::all_in(&impact.defense_in_terms()).collect::<Vec<_>>())
        .collect();
    Report { units, citations, ..Report::by(state.wing(*wing).side, text) }
        .with_working(format!(
            "It rolled {roll} against {}; Offense {} {arrival}",
            aim.skill, aim.offense
        ))
        .citing(&aim.skill)
        .citing(&aim.offense)
        .with_roll(
            format!("{name} {verb} {target}"),
            roll.faces().map(|face| (face, *accuracy == Accuracy::Hit)),
            format!("Rolled {roll} against a skill of {}: {result} {damage}", aim.skill.total()),
        )
}

fn effect(impact: Impact) -> String {
    match impact.damage {
        0 => "but none gets through its Defense".to_owned(),
        damage => format!("for {damage} damage"),
    }
}

fn against(impact @ Impact { offense, times, damage, .. }: Impact) -> String {
    let defense = impact.defense_in_terms();
    let massed = if times > 1 { format!(", times {times} for massed fire") } else { String::new() };
    format!("{offense}, less Defense {defense}{massed}, for {damage} damage")
}

fn told(state: &State, fate: ShipFate) -> Report {
    let ship = fate.ship;
    let (name, result) = (state.roster.ship_name(ship), &fate.row(state).name);
    let by = |text| Report::by(state.roster.side_of(ship), text).about(ship);
    let Some(roll) = fate.roll else { return by(format!("{name} was destroyed.")) };
    let rerolls = match fate.rerolls {
        0 => String::new(),
        rerolls => {
            format!(", after {} that its damage ruled out", counted(rerolls, "roll", "rolls"))
        }
    };
    by(format!("{name}’s own story: {}", fate.row(state).story))
        .with_working(format!("It rolled {roll} on the Fates table{rerolls}: {result}"))
        .with_roll(format!("{name}: fate"), [(roll, true)], result.clone())
}
