//! Events in words.

use super::{
    damage::{Condition, Layers},
    events::{Check, Event, Fired},
    numbers::Points,
    roster::Roster,
    state::{ReactionPolicy, Shot},
    tables::Stance,
};
use crate::game::{
    self, Pool, Report, ShipId, SquadronId, amounts, capitalised, counted, hit_count,
};

pub(super) fn report(roster: &Roster, event: &Event) -> Option<Report> {
    let name = |ship: ShipId| roster.ship(ship).name.as_str();
    let of_ship = |ship, what: &str| {
        let report = Report::by(roster.ship(ship).side, format!("{}{what}", name(ship)));
        report.about(ship)
    };
    let of_squadron = |squadron: SquadronId, what: String| {
        let spec = roster.squadron(squadron);
        Report::by(spec.side, format!("{}{what}", spec.name)).about(squadron)
    };
    Some(match *event {
        Event::DeploymentEnded { seat, .. } => {
            let lineup = &roster.lineup;
            Report::by(lineup.side_of(seat), format!("{} has deployed.", lineup.player(seat)))
        }
        Event::Arrived { squadron } => of_squadron(squadron, " arrives.".to_owned()),
        Event::RoundBegan { round } => Report::round("round", round),
        Event::InitiativeRolled { squadron, ref roll, tie_break } => {
            let purpose = if tie_break { "to break the tie" } else { "for initiative" };
            let title = format!("{} · initiative", roster.squadron(squadron).name);
            of_squadron(squadron, format!(" rolls {} {purpose}.", roll.total()))
                .with_working(roll.to_string())
                .citing(roll)
                .with_roll(title, [(roll.first() as u8, true)], roll.to_string())
        }
        Event::SpeedDeclared { squadron, check, bonus } if !check.roll.is_empty() => {
            let gain =
                if bonus == 0 { "no extra speed".to_owned() } else { format!("+{bonus} speed") };
            let report = of_squadron(squadron, format!(" has {gain} this round."));
            with_check(
                report,
                &roster.squadron(squadron).name,
                check,
                format!("{}.", capitalised(&gain)),
            )
        }
        Event::Restored { ship, before, after, .. } => {
            let regained = losses(after, before).unwrap_or("nothing".to_owned());
            of_ship(ship, &format!(" regains {regained}.")).with_working(changes(before, after))
        }
        Event::StanceTaken { ship, stance: Stance::Steady, .. } => {
            of_ship(ship, " drops its stance.")
        }
        Event::StanceTaken { ship, stance, .. } => {
            of_ship(ship, &format!(" declares {stance}{}.", meaning(stance)))
        }
        Event::PolicySet { ship, policy } => of_ship(
            ship,
            match policy {
                ReactionPolicy::Ask => " will ask before reacting.",
                ReactionPolicy::Always => " will always react.",
                ReactionPolicy::Never => " will never react.",
            },
        ),
        Event::Moved { ship, hexes, to, .. } if hexes > 0 => {
            let ends_in = roster.terrain.at(to).iter().map(|kind| kind.title().to_lowercase());
            let ends_in = Some(game::listed(ends_in)).filter(|kinds| !kinds.is_empty());
            let place = ends_in.map_or(String::new(), |kinds| format!(", ending in the {kinds}"));
            of_ship(ship, &format!(" moves {}{place}.", counted(hexes, "hex", "hexes")))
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
            let result = match won {
                true => format!(" is quick enough to fire on {} as it moves.", name(target)),
                false => format!(" is too slow to fire on {} as it moves.", name(target)),
            };
            let score = format!(
                "With modifiers, {} {} and {} {}: {}.",
                name(ship),
                defender.total(),
                name(target),
                mover.total(),
                if won { "it fires" } else { "too slow" }
            );
            of_ship(ship, &result)
                .about(target)
                .with_working(format!("Reaction roll-off: {defender}, against {mover}"))
                .citing(defender)
                .citing(mover)
                .with_roll(
                    format!("{} reacts to {} · roll-off", name(ship), name(target)),
                    [(defender.first() as u8, won), (mover.first() as u8, !won)],
                    score,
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
            damage_report(roster, shot, flux, [before, after])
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
        Event::Edited(ship, ref change) => super::edit::report(roster, ship, change).about(ship),
        Event::Parley(event) => event.report(&roster.lineup),
        Event::Reserve(ref event) => event.report(&roster.lineup, |force| force.names())?,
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
    let text = match fired.hits {
        _ if fired.roll.is_empty() => {
            format!("{target}’s AA shoots down all of {}’s {weapon}.", ship.name)
        }
        0 => format!("{} fires {weapon} at {target}, and misses.", ship.name),
        _ => format!("{} fires {weapon} at {target}, for {hits}.", ship.name),
    };
    Report::by(ship.side, text)
        .about(shot.ship)
        .about(shot.target)
        .with_working(format!("Dice {dice}; each hits on {target_number} or more"))
        .citing(dice)
        .citing(target_number)
        .with_roll(
            format!("{attack} · TN {needed}"),
            fired.roll.faces().map(|face| (face, i32::from(face) >= needed)),
            format!("{}.", capitalised(&hits)),
        )
}

fn damage_report(roster: &Roster, shot: Shot, flux: Pool, [before, after]: [Layers; 2]) -> Report {
    let (target, row) =
        (roster.ship(shot.target), &roster.ship(shot.ship).weapons[usize::from(shot.weapon)].row);
    let (name, lost) = (&target.name, losses(before, after).unwrap_or("nothing".to_owned()));
    let saved =
        flux.faces().filter(|&face| face <= roster.tables.heirlooms.flux_saves_up_to).count();
    let burnt = row.hit.hp_through_armor > 0 && after.armor < before.armor;
    let mut text = if burnt {
        format!("{} burns through armor, so {name} loses {lost}.", row.name)
    } else if row.hit.ignores_shields && before.shields > Points::ZERO {
        format!("The hits pass through its shields, so {name} loses {lost}.")
    } else if (after.armor, after.hp) == (before.armor, before.hp) {
        format!("{name}’s shields take it all, and it loses {lost}.")
    } else if after.shields < before.shields {
        format!("{name}’s shields fail, and it loses {lost}.")
    } else {
        format!("{name} loses {lost}.")
    };
    let mut working = changes(before, after);
    if !flux.is_empty() {
        text += &format!(" Its Flux Capacitor saves {saved}.");
        working += &format!("; the Flux Capacitor rolled {}", listed(flux));
    }
    Report::by(target.side, text).about(shot.target).about(shot.ship).with_working(working)
}

/// What a stance does, for whoever meets it for the first time.
fn meaning(stance: Stance) -> &'static str {
    match stance {
        Stance::FullAttack => ": it rolls more dice, and its shields fall faster",
        Stance::FullDefense => ": it rolls fewer dice, and its shields last longer",
        Stance::Rebubble => ": it holds its fire to bring its shields back",
        Stance::Steady | Stance::Zohar => "",
    }
}

fn losses(before: Layers, after: Layers) -> Option<String> {
    amounts(after.lost_since(before).into_iter())
}

fn with_check(report: Report, who: &str, check: Check, result: String) -> Report {
    let dice = check.roll.faces().map(|face| (face, face >= check.target));
    let working = format!(
        "{} check: {}, each needing {} or more",
        check.skill,
        listed(check.roll),
        check.target
    );
    report.with_working(working).with_roll(
        format!("{who} · {} check · TN {}", check.skill, check.target),
        dice,
        result,
    )
}

fn changes(before: Layers, after: Layers) -> String {
    let changes = [
        (before.shields != after.shields)
            .then(|| format!("shields {} to {}", before.shields, after.shields)),
        (before.armor != after.armor).then(|| format!("armor {} to {}", before.armor, after.armor)),
        (before.hp != after.hp).then(|| format!("HP {} to {}", before.hp, after.hp)),
    ];
    let changes: Vec<String> = changes.into_iter().flatten().collect();
    if changes.is_empty() { "No change".to_owned() } else { capitalised(&changes.join(", ")) }
}

fn listed(pool: Pool) -> String {
    pool.faces().map(|face| face.to_string()).collect::<Vec<_>>().join(", ")
}
