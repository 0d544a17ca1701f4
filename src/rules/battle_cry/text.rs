//! Events in words.

use super::{
    damage::{Condition, Layers},
    events::{Check, Event, Fired},
    roster::Roster,
    state::ReactionPolicy,
    tables::Stance,
};
use crate::game::{Pool, Report, ShipId, SquadronId, capitalised, counted, hit_count};

pub(super) fn report(roster: &Roster, event: &Event) -> Option<Report> {
    let name = |ship: ShipId| roster.ship(ship).name.as_str();
    let of_ship =
        |ship, what: &str| Report::by(roster.ship(ship).side, format!("{}{what}", name(ship)));
    let of_squadron = |squadron: SquadronId, what: String| {
        let spec = roster.squadron(squadron);
        Report::by(spec.side, format!("{}{what}", spec.name))
    };
    Some(match *event {
        Event::DeploymentEnded { seat, .. } => {
            let lineup = &roster.lineup;
            Report::by(lineup.side_of(seat), format!("{} has deployed.", lineup.player(seat)))
        }
        Event::Arrived { squadron } => of_squadron(squadron, " arrives.".to_owned()),
        Event::RoundBegan { round } => Report::heading(format!("Round {round}")),
        Event::InitiativeRolled { squadron, ref roll, tie_break } => {
            let purpose = if tie_break { "to break the tie" } else { "for initiative" };
            let title = format!("{} · initiative", roster.squadron(squadron).name);
            of_squadron(squadron, format!(" rolls {roll} {purpose}.")).citing(roll).with_roll(
                title,
                [(roll.first() as u8, true)],
                roll.to_string(),
            )
        }
        Event::SpeedDeclared { squadron, check, bonus } if !check.roll.is_empty() => {
            let gain =
                if bonus == 0 { "no extra speed".to_owned() } else { format!("+{bonus} speed") };
            let report =
                of_squadron(squadron, format!(", {} check: {gain} this round.", check.skill));
            with_check(
                report,
                &roster.squadron(squadron).name,
                check,
                format!("{}.", capitalised(&gain)),
            )
        }
        Event::Restored { ship, before, after, .. } => {
            of_ship(ship, &format!(" recovers: {}.", changes(before, after)))
        }
        Event::StanceTaken { ship, stance: Stance::Steady, .. } => {
            of_ship(ship, " drops its stance.")
        }
        Event::StanceTaken { ship, stance, .. } => of_ship(ship, &format!(" declares {stance}.")),
        Event::PolicySet { ship, policy } => of_ship(
            ship,
            match policy {
                ReactionPolicy::Ask => " will ask before reacting.",
                ReactionPolicy::Always => " will always react.",
                ReactionPolicy::Never => " will never react.",
            },
        ),
        Event::Moved { ship, hexes, .. } if hexes > 0 => {
            of_ship(ship, &format!(" moves {}.", counted(hexes, "hex", "hexes")))
        }
        Event::Withdrew { ship } => of_ship(ship, " withdraws from the battle."),
        Event::SpecialOrderTested { ship, check, passed } => {
            let result = if passed {
                "It may fire, then move on."
            } else {
                "It may fire or move on, not both."
            };
            let verb = if passed { "passes" } else { "fails" };
            let report = of_ship(ship, &format!(" {verb} a Special Order. {result}"));
            match check {
                Some(check) => with_check(report, name(ship), check, result.to_owned()),
                None => report,
            }
        }
        Event::RolledOff { ship, target, ref defender, ref mover, won } => {
            let result = if won { "reacts to" } else { "is too slow for" };
            let result = format!(" {result} {}", name(target));
            of_ship(ship, &format!("{result} ({defender} against {mover})."))
                .citing(defender)
                .citing(mover)
                .with_roll(
                    format!("{} against {} · roll-off", name(ship), name(target)),
                    [(defender.first() as u8, won), (mover.first() as u8, !won)],
                    format!("{}{result}, {} to {}.", name(ship), defender.total(), mover.total()),
                )
        }
        Event::SongRolled { ship, range } => {
            let result = format!("No weapon reaches past {}.", counted(range, "hex", "hexes"));
            of_ship(ship, &format!(" sounds the Song of Nephilim. {result}")).with_roll(
                "Song of Nephilim".to_owned(),
                [(range, true)],
                result,
            )
        }
        Event::SongEnded { ship } => of_ship(ship, "’s Song of Nephilim ends."),
        Event::ShotHeld(shot) => {
            let weapon = &roster.ship(shot.ship).weapons[usize::from(shot.weapon)].row.name;
            of_ship(shot.ship, &format!(" holds its {weapon}: {} is gone.", name(shot.target)))
        }
        Event::Fired(ref fired) => shot_report(roster, fired),
        Event::Damaged { shot, flux, before, after } => {
            let saves = |face| face <= roster.tables.heirlooms.flux_saves_up_to;
            let saved = flux.faces().filter(|&face| saves(face)).count();
            let mut text = format!(": {}.", changes(before, after));
            if !flux.is_empty() {
                text += &format!(" Its Flux Capacitor rolls {} and saves {saved}.", listed(flux));
            }
            of_ship(shot.target, &text)
        }
        Event::Impaired { ship, condition: Condition::Crippled } => {
            of_ship(ship, " is crippled: its weapons and engines are failing.")
        }
        Event::Impaired { ship, .. } => of_ship(ship, " is degraded: its weapons roll fewer dice."),
        Event::Destroyed { ship } => {
            let squadron = roster.squadron(roster.ship(ship).squadron);
            if squadron.commanders_ship() == ship {
                of_ship(ship, &format!(" is destroyed, with {} aboard.", squadron.commander.name))
            } else {
                of_ship(ship, " is destroyed.")
            }
        }
        Event::Edited(ship, ref change) => super::edit::report(roster, ship, change),
        Event::Parley(event) => event.report(&roster.lineup),
        _ => return None,
    })
}

fn shot_report(roster: &Roster, fired: &Fired) -> Report {
    let Fired { shot, dice, target_number, .. } = fired;
    let (ship, target) = (roster.ship(shot.ship), &roster.ship(shot.target).name);
    let weapon = &ship.weapons[usize::from(shot.weapon)].row.name;
    let attack = format!("{}’s {weapon} on {target}", ship.name);
    let hits = hit_count(fired.hits);
    let needed = target_number.total();
    Report::by(ship.side, format!("{attack}: {hits} (dice {dice}; TN {target_number})."))
        .citing(dice)
        .citing(target_number)
        .with_roll(
            format!("{attack} · TN {needed}"),
            fired.roll.faces().map(|face| (face, i32::from(face) >= needed)),
            format!("{}.", capitalised(&hits)),
        )
}

fn with_check(report: Report, who: &str, check: Check, result: String) -> Report {
    let dice = check.roll.faces().map(|face| (face, face >= check.target));
    report.with_roll(format!("{who} · {} check · TN {}", check.skill, check.target), dice, result)
}

fn changes(before: Layers, after: Layers) -> String {
    let changes = [
        (before.shields != after.shields)
            .then(|| format!("shields {} to {}", before.shields, after.shields)),
        (before.armor != after.armor).then(|| format!("armor {} to {}", before.armor, after.armor)),
        (before.hp != after.hp).then(|| format!("HP {} to {}", before.hp, after.hp)),
    ];
    let changes: Vec<String> = changes.into_iter().flatten().collect();
    if changes.is_empty() { "no damage".to_owned() } else { changes.join(", ") }
}

fn listed(pool: Pool) -> String {
    pool.faces().map(|face| face.to_string()).collect::<Vec<_>>().join(", ")
}
