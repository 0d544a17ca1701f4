//! Events in words. In a seat's view, what is on a hidden sheet is left out.

use super::{
    design::{Item, Weapon},
    events::{Event, Loss, Rolls, Volley},
    firing::Aim,
    initiative,
    movement::Course,
    state::{Inbound, Stage, State, Strike},
    tactics,
};
use crate::game::{DieLook, Report, ShipId, Sum, capitalised, counted, hit_count, ordinal};

pub(super) fn report(state: &State, event: &Event) -> Option<Report> {
    let lineup = &state.roster.lineup;
    Some(match *event {
        Event::RoundBegan { round } => Report::round("round", round),
        Event::Arrived { squadron } => {
            let spec = state.roster.squadron(squadron);
            Report::by(spec.side, format!("{} arrives.", spec.name))
        }
        Event::RolledOff { stage, dice } => roll_off(state, stage, dice),
        Event::StandingOrdersSet { seat, orders }
            if !state.hidden[lineup.side_of(seat).index()] =>
        {
            let way = |automatic| if automatic { "automatic" } else { "by hand" };
            let (shields, defence) =
                (way(orders.shields_face_nearest), way(orders.automatic_defence));
            Report::by(
                lineup.side_of(seat),
                format!("{}: shields {shields}, point defence {defence}.", lineup.player(seat)),
            )
        }
        Event::Edited(ship, ref change) => super::edit::report(state, ship, change).about(ship),
        Event::Aligned { ship, strength, arc, .. } if !state.hides(ship) => {
            of_ship(state, ship, &format!(" aligns a Shield {strength} to its {arc} arc."))
        }
        Event::Moved(ref course) => moved(state, course),
        Event::Launched { flight, carrier, .. } => {
            of_ship(state, carrier, &format!(" launches {}.", state.spec(flight).name))
                .about(flight)
        }
        Event::Recovered { flight, carrier } => {
            of_ship(state, carrier, &format!(" recovers {}.", state.spec(flight).name))
                .about(flight)
        }
        Event::LostAboard { flight, carrier } => {
            of_ship(state, flight, &format!(" is lost aboard {}.", state.spec(carrier).name))
                .about(carrier)
        }
        Event::Probed { ship, target } => {
            let text =
                format!(" sends a Probe, which shows {}’s record sheet.", state.spec(target).name);
            of_ship(state, ship, &text).about(target)
        }
        Event::StruckRocks { ship, speed, hits } => {
            let rules = &state.tables().terrain;
            of_ship(
                state,
                ship,
                &format!(" runs through asteroids too fast, for {}.", hit_count(hits)),
            )
            .with_working(format!(
                "Its speed is {speed}, and each full {} over {} is a hit",
                rules.speed_per_hit, rules.safe_speed
            ))
        }
        Event::Crashed { ship } => {
            of_ship(state, ship, " crashes into a planet, and is destroyed.")
        }
        Event::Withdrew { ship, escaped } => of_ship(
            state,
            ship,
            if escaped { " gets through." } else { " leaves the table, and the battle." },
        ),
        Event::FireHeld { squadron } => {
            let squadron = state.roster.squadron(squadron);
            Report::by(squadron.side, format!("{} does not fire.", squadron.name))
        }
        Event::StrikeLapsed(strike) => {
            let target = &state.spec(strike.target).name;
            of_strike(
                state,
                strike,
                format!(
                    "{} have no target: {target} is already out of action.",
                    weapons(state, strike)
                ),
            )
        }
        Event::BeamsFired(ref volley) | Event::Strafed(ref volley) => beams(state, volley),
        Event::MissilesFired { ref aim, percent, ref rolls } => {
            let locks = super::firing::locks(rolls, percent);
            let (title, result) =
                (title(state, aim.strike), format!("{locks} of {} locked on", rolls.len()));
            let [ship, target] =
                [aim.strike.ship, aim.strike.target].map(|ship| &state.spec(ship).name);
            let fired = counted(
                rolls.len() as i64,
                &format!("{:?}", aim.strike.weapon),
                aim.strike.weapon.plural(),
            );
            let locked = match (locks, rolls.len()) {
                (0, 1) => "it fails to lock on".to_owned(),
                (_, 1) => "it locks on".to_owned(),
                (0, _) => "none locks on".to_owned(),
                _ => counted(locks as i64, "locks on", "lock on"),
            };
            of_strike(
                state,
                aim.strike,
                format!("{ship} launches {fired} at {target}, and {locked}."),
            )
            .with_working(format!(
                "{}; each needs {percent} or less, and rolled {}",
                path(aim),
                listed(rolls)
            ))
            .citing(&aim.tactical_factor)
            .with_roll(
                format!("{title} · needs {percent} or less"),
                against(rolls, percent),
                format!("{result}."),
            )
        }
        Event::Met { inbound, ref rolls, stopped } => met(state, inbound, rolls, stopped)?,
        Event::HitsTaken { ship, hits, .. } if state.hides(ship) => of_ship(
            state,
            ship,
            &format!(
                " takes {}. What it loses is on its hidden sheet.",
                counted(hits, "hit", "hits")
            ),
        ),
        Event::Damaged { ship, red, black, rolled, loss } if !state.hides(ship) => {
            let lost = match loss {
                Loss::Hull { .. } => "Hull box".to_owned(),
                Loss::System { item, .. } => item.to_string(),
            };
            let passed = if loss.is_at(rolled) {
                String::new()
            } else {
                format!(": {rolled}, which it lacks")
            };
            let title = format!("Where {} is hit, on the damage table", state.spec(ship).name);
            of_ship(state, ship, &format!(" loses one {lost}."))
                .with_working(format!("Red {red}, black {black}{passed}"))
                .with_roll(
                    title,
                    [(red, DieLook::Red), (black, DieLook::Black)],
                    format!("One {lost}."),
                )
        }
        Event::FightersLost { ship, lost, .. } => {
            of_ship(state, ship, &format!(" loses {}.", counted(lost, "fighter", "fighters")))
        }
        Event::Disabled { ship } => of_ship(
            state,
            ship,
            &format!(
                " has lost its last {}, so it is disabled, and drifts.",
                vital_loss(state, ship)
            ),
        ),
        Event::Destroyed { ship } => of_ship(state, ship, " is destroyed."),
        Event::Parley(event) => event.report(lineup),
        Event::Reserve(ref event) => event.report(lineup, |force| force.names())?,
        _ => return None,
    })
}

/// What a disabled ship lacks, as far as the view can tell.
pub fn vital_loss(state: &State, ship: ShipId) -> &'static str {
    let has = |item| state.sheet(ship).working().any(|(_, system)| system.item == item);
    match [Item::Bridge, Item::Reactor].map(has) {
        [false, true] => "Bridge",
        [true, false] => "Reactor",
        _ => "Bridge or Reactor",
    }
}

fn of_ship(state: &State, ship: ShipId, what: &str) -> Report {
    Report::by(state.spec(ship).side, format!("{}{what}", state.spec(ship).name)).about(ship)
}

fn of_strike(state: &State, Strike { ship, target, .. }: Strike, text: String) -> Report {
    Report::by(state.spec(ship).side, text).about(ship).about(target)
}

/// As in "Miami’s Beams".
fn weapons(state: &State, strike: Strike) -> String {
    format!("{}’s {}", state.spec(strike.ship).name, strike.weapon.plural())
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
    if state.ground().asteroids.contains(course.to) {
        text += ", and ends among asteroids";
    }
    let report = of_ship(state, course.ship, &format!("{text}."));
    if state.spec(course.ship).flight || state.roster.options.ships_tactical_factor {
        return report;
    }
    let mut factor: Sum<_> = tactics::earned(state, course.evasion);
    tactics::add_cover(state, course.to, &mut factor);
    report
        .with_working(format!("Its Tactical Factor, which makes it harder to hit, is {factor}"))
        .citing(&factor)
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
    let needs: Vec<_> = volley.shields.iter().map(|test| test.cell.percent.to_string()).collect();
    of_strike(state, volley.aim.strike, beams_in_words(state, volley))
        .with_working(working)
        .citing(&volley.aim.tactical_factor)
        .with_roll(
            format!("{title} · needs {} or less", needs.join(", then ")),
            dice,
            format!("{}.", capitalised(&hits)),
        )
}

fn beams_in_words(state: &State, volley: &Volley) -> String {
    let (weapons, target) =
        (weapons(state, volley.aim.strike), &state.spec(volley.aim.strike.target).name);
    let (met, hits) = (
        volley.shields.iter().filter(|test| test.strength.is_some()).count(),
        hit_count(volley.hits),
    );
    match (volley.hits, met) {
        (0, 0) => format!("{weapons} miss {target}."),
        (0, 1) => format!("{weapons} are stopped by {target}’s shield."),
        (0, _) => format!("{weapons} are stopped by {target}’s {} shield.", ordinal(met - 1)),
        (_, 0) if volley.aim.strike.weapon == Weapon::Fighters => {
            format!("{weapons} slip inside {target}’s shields, for {hits}.")
        }
        (_, 0) => format!("{weapons} strike {target} where it has no shield, for {hits}."),
        (_, 1) => format!("{weapons} break through {target}’s shield, for {hits}."),
        (_, _) => format!("{weapons} break through {target}’s {met} shields, for {hits}."),
    }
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
        return (strike.weapon != Weapon::Fighters).then(|| unopposed.about(strike.ship));
    }
    let result = match (stopped, strike.weapon) {
        (0, Weapon::Fighters) => format!("misses {threat}"),
        (0, _) => format!("misses {threat}, which strikes home"),
        (_, Weapon::Fighters) => format!("hits {threat}"),
        _ => format!("shoots down {threat}"),
    };
    let title =
        format!("{}’s point defence · needs {percent} or less", state.spec(strike.target).name);
    let report = of_ship(state, strike.target, &format!("’s point defence {result}."))
        .about(strike.ship)
        .with_working(format!("Each mount needs {percent} or less, and rolled {}", listed(rolls)));
    Some(report.with_roll(title, against(rolls, percent), format!("It {result}.")))
}

fn against(rolls: &Rolls, percent: u8) -> impl Iterator<Item = (u8, bool)> {
    rolls.iter().map(move |&roll| (roll, roll <= percent))
}

fn listed(rolls: &Rolls) -> String {
    rolls.iter().map(|roll| format!("{roll:02}")).collect::<Vec<_>>().join(", ")
}
