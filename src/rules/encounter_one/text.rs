//! Events in words. In a seat's view, what is on a hidden sheet is left out.

use super::{
    design::Weapon,
    events::{Event, Loss, Rolls, Volley},
    firing::Aim,
    initiative,
    movement::Course,
    state::{Inbound, Stage, State, Strike},
    tables::Location,
    tactics,
};
use crate::game::{DieLook, Report, ShipId, Total, capitalised, counted, hit_count};

pub(super) fn report(state: &State, event: &Event) -> Option<Report> {
    let lineup = &state.roster.lineup;
    Some(match *event {
        Event::RoundBegan { round } => Report::heading(format!("Round {round}")),
        Event::Arrived { squadron } => {
            let spec = state.roster.squadron(squadron);
            Report::by(spec.side, format!("{} arrives.", spec.name))
        }
        Event::RolledOff { stage, dice } => roll_off(state, stage, dice),
        Event::StandingOrdersSet { seat, orders }
            if state.hidden_side != Some(lineup.side_of(seat)) =>
        {
            let way = |automatic| if automatic { "automatic" } else { "by hand" };
            let (shields, defence) =
                (way(orders.shields_face_nearest), way(orders.automatic_defence));
            Report::by(
                lineup.side_of(seat),
                format!("{}: shields {shields}, point defence {defence}.", lineup.player(seat)),
            )
        }
        Event::Edited(ship, ref change) => super::edit::report(state, ship, change),
        Event::Aligned { ship, strength, arc, .. } if !state.hides(ship) => {
            of_ship(state, ship, &format!(" aligns a Shield {strength} to its {arc} arc."))
        }
        Event::Moved(ref course) => moved(state, course),
        Event::Withdrew { ship, escaped } => of_ship(
            state,
            ship,
            if escaped { " gets through." } else { " leaves the table, and the battle." },
        ),
        Event::FireHeld { squadron } => {
            let squadron = state.roster.squadron(squadron);
            Report::by(squadron.side, format!("{} holds its fire.", squadron.name))
        }
        Event::StrikeLapsed(strike) => Report::by(
            state.spec(strike.ship).side,
            format!("{}: it is already out of action.", title(state, strike)),
        ),
        Event::BeamsFired(ref volley) | Event::Strafed(ref volley) => beams(state, volley),
        Event::MissilesFired { ref aim, percent, ref rolls } => {
            let locks = super::firing::locks(rolls, percent);
            let (title, result) =
                (title(state, aim.strike), format!("{locks} of {} locked on", rolls.len()));
            let text =
                format!("{title}: {result} ({}; {percent}%, rolled {}).", path(aim), listed(rolls));
            Report::by(state.spec(aim.strike.ship).side, text)
                .citing(&aim.tactical_factor)
                .with_roll(
                    format!("{title} · {percent}%"),
                    against(rolls, percent),
                    format!("{result}."),
                )
        }
        Event::Met { inbound, ref rolls, stopped } => met(state, inbound, rolls, stopped)?,
        Event::HitsTaken { ship, hits, .. } if state.hides(ship) => of_ship(
            state,
            ship,
            &format!(" marks {} on its hidden sheet.", counted(hits, "hit", "hits")),
        ),
        Event::Damaged { ship, red, black, rolled, loss } if !state.hides(ship) => {
            let (lost, as_rolled) = match loss {
                Loss::Hull { .. } => ("Hull box".to_owned(), rolled == Location::Hull),
                Loss::System { item, .. } => (item.to_string(), rolled.holds(item)),
            };
            let passed =
                if as_rolled { String::new() } else { format!(": {rolled}, which it lacks") };
            let title = format!("Damage to {} · red {red}, black {black}", state.spec(ship).name);
            of_ship(state, ship, &format!(" loses one {lost} (red {red}, black {black}{passed})."))
                .with_roll(
                    title,
                    [(red, DieLook::Red), (black, DieLook::Black)],
                    format!("One {lost}."),
                )
        }
        Event::FightersLost { ship, lost, .. } => {
            of_ship(state, ship, &format!(" loses {}.", counted(lost, "fighter", "fighters")))
        }
        Event::Disabled { ship } => of_ship(state, ship, " is disabled, and drifts."),
        Event::Destroyed { ship } => of_ship(state, ship, " is destroyed."),
        Event::Parley(event) => event.report(lineup),
        _ => return None,
    })
}

fn of_ship(state: &State, ship: ShipId, what: &str) -> Report {
    Report::by(state.spec(ship).side, format!("{}{what}", state.spec(ship).name))
}

fn roll_off(state: &State, stage: Stage, dice: [u8; 2]) -> Report {
    let (for_what, prize) =
        if stage == Stage::Moves { ("move", "moves second") } else { ("attack", "attacks first") };
    let Some(winner) = initiative::roll_off_winner(dice) else {
        return Report::heading(format!(
            "The roll-off to {for_what} is level at {}, and is rolled again.",
            dice[0]
        ));
    };
    let (won, lost) = (dice[winner.index()], dice[winner.enemy().index()]);
    let name = state.roster.lineup.side_name(winner);
    Report::by(winner, format!("{name} wins the roll-off {won} to {lost}, and {prize}.")).with_roll(
        format!("Roll-off to {for_what}"),
        [(won, true), (lost, false)],
        format!("{name} {prize}."),
    )
}

fn moved(state: &State, course: &Course) -> Report {
    let mut text = format!(" moves {} M", course.speed);
    if course.evasion.turns > 0 {
        text += &format!(" with {}", counted(course.evasion.turns, "turn", "turns"));
    }
    if !state.spec(course.ship).flight && !state.roster.options.ships_tactical_factor {
        text +=
            &format!(", for Tactical Factor {}", tactics::earned::<Total>(state, course.evasion).0);
    }
    of_ship(state, course.ship, &format!("{text}."))
}

fn title(state: &State, strike: Strike) -> String {
    let (ship, target) = (&state.spec(strike.ship).name, &state.spec(strike.target).name);
    match strike.weapon {
        Weapon::Fighters => format!("{ship} on {target}"),
        weapon => format!("{ship}’s {} on {target}", weapon.plural()),
    }
}

/// The shot's path through the chart.
fn path(aim: &Aim) -> String {
    let Aim { range, after_range, after_mass, fire_factor, .. } = aim;
    let start = if aim.strike.weapon.missile_row().is_some() {
        String::new()
    } else {
        format!("{}, ", aim.entry_row)
    };
    format!(
        "FF {start}{after_range} at {range} M, {after_mass} for Mass, {fire_factor} at TF {}",
        aim.tactical_factor
    )
}

fn beams(state: &State, volley: &Volley) -> Report {
    let hits = hit_count(volley.hits);
    let mut working = path(&volley.aim);
    for test in &volley.shields {
        let shield =
            test.strength.map_or("no shield".to_owned(), |strength| format!("St {strength}"));
        working += &format!(
            "; FF {} on {shield} is {}, rolled {:02}",
            test.fire_factor, test.cell, test.roll
        );
    }
    let (title, dice) = (
        title(state, volley.aim.strike),
        volley.shields.iter().map(|test| (test.roll, test.roll <= test.cell.percent)),
    );
    let cells: Vec<_> = volley.shields.iter().map(|test| test.cell.to_string()).collect();
    Report::by(state.spec(volley.aim.strike.ship).side, format!("{title}: {hits} ({working})."))
        .citing(&volley.aim.tactical_factor)
        .with_roll(
            format!("{title} · {}", cells.join(", ")),
            dice,
            format!("{}.", capitalised(&hits)),
        )
}

fn met(
    state: &State,
    Inbound { strike, percent, .. }: Inbound,
    rolls: &Rolls,
    stopped: u8,
) -> Option<Report> {
    let threat = match strike.weapon {
        Weapon::Fighters => state.spec(strike.ship).name.clone(),
        missile => format!("a {missile:?}"),
    };
    if rolls.is_empty() {
        let unopposed = of_ship(
            state,
            strike.target,
            &format!(" is struck by {threat}, with no point defence against it."),
        );
        return (strike.weapon != Weapon::Fighters).then_some(unopposed);
    }
    let result = match (stopped, strike.weapon) {
        (0, _) => format!("misses {threat}"),
        (_, Weapon::Fighters) => format!("hits {threat}"),
        _ => format!("intercepts {threat}"),
    };
    let title = format!("{}’s point defence · {percent}%", state.spec(strike.target).name);
    let report = of_ship(
        state,
        strike.target,
        &format!("’s point defence {result} ({percent}%, rolled {}).", listed(rolls)),
    );
    Some(report.with_roll(title, against(rolls, percent), format!("It {result}.")))
}

fn against(rolls: &Rolls, percent: u8) -> impl Iterator<Item = (u8, bool)> {
    rolls.iter().map(move |&roll| (roll, roll <= percent))
}

fn listed(rolls: &Rolls) -> String {
    rolls.iter().map(|roll| format!("{roll:02}")).collect::<Vec<_>>().join(", ")
}
