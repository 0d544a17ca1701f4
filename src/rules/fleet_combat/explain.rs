//! Fleet Combat's figures, tables and dice, for the rulebook, the lessons and the referee.

use super::{
    FleetCombat, diagrams,
    events::Event,
    figures::impulse_in_words,
    firing::{self, Accuracy},
    maneuver::{Difficulty, Grade},
    patterns::{Complexity, Effect, Pattern, Role},
    portraits,
    skill::SkillRoll,
    state::{Decision, Stage, State},
    tables::Tables,
};
use crate::game::{
    D10, D100, End, Explained, Losses, Luck, PER_POINT, RulesTable, ShipId, Side, TableCell, Unit,
    diagram::{self, Diagram, Scene},
    duration,
};

const COMPLEXITY: &str = "Complexity";
const SPREAD: &str = "Spread of damage";
const FATES: &str = "Fates";

fn patterns_title(role: Role) -> &'static str {
    ["Attack patterns", "Evasive patterns"][role as usize]
}

impl Explained for FleetCombat {
    fn units(state: &State) -> Vec<(Unit, String)> {
        let named = state
            .roster
            .ship_ids()
            .filter_map(|id| Some((Unit::Ship(id), state.roster.ship(id).name.clone()?)));
        state
            .wing_ids()
            .map(|id| (Unit::Squadron(id), state.name(id).to_owned()))
            .chain(named)
            .collect()
    }

    fn facts(state: &State, unit: Unit) -> Vec<(&'static str, String)> {
        match unit {
            Unit::Ship(id) => {
                let class = state.roster.class(id);
                vec![
                    ("Size", class.size.to_string()),
                    ("Movement", impulse_in_words(class.impulse)),
                    ("Threshold", class.threshold.to_string()),
                    ("weapon", class.weapon.damage.to_string()),
                ]
            }
            Unit::Squadron(id) => {
                let more = [
                    ("ships", state.figures(id).ships.to_string()),
                    ("fleet", state.roster.fleet(state.wing(id).side).ships.to_string()),
                    ("place", (state.wing(id).turn.place + 1).to_string()),
                    (
                        "extreme",
                        Difficulty::of(state, id, Complexity::Extreme).skill.total().to_string(),
                    ),
                    ("length", state.minutes.map(duration).unwrap_or_default()),
                ];
                state.figures(id).listed().into_iter().chain(more).collect()
            }
        }
    }

    fn question(state: &State) -> Option<&'static str> {
        Some(match state.decision()?.1 {
            Decision::Divide => "Divide",
            Decision::Declare => "Declare",
            Decision::Target(_) => "Target",
            Decision::Combine(_) => "Combine",
            Decision::Patterns => "Patterns",
            Decision::Damage(_) => "Damage",
            Decision::AnswerDraw => "AnswerDraw",
        })
    }

    fn note_losses(_: &State, event: &Event, losses: &mut Losses) {
        match *event {
            Event::Fired(ref volley) => match volley.impact {
                Some(impact) => losses.send(Some(volley.wing.into()), volley.target, impact.damage),
                None => losses.join_pool(volley.wing),
            },
            Event::Pooled { target, impact, .. } => losses.send(None, target, impact.damage),
            Event::Collided { wing, damage } => losses.send(None, wing, damage.into()),
            Event::ShipHit { wing, taken, .. } => {
                losses.strike_by_volley(wing, taken.into());
                losses.lose(wing, ["Size"; 2], taken);
            }
            Event::Recalculated { wing, ships_lost, .. } => {
                losses.spend_volley(wing);
                losses.lose(wing, ["ship", "ships"], ships_lost);
            }
            Event::WingDestroyed { wing } => losses.end(wing, End::Destroyed),
            Event::Withdrew { wing } => losses.end(wing, End::Left),
            _ => {}
        }
    }

    fn who(state: &State, unit: Unit) -> (Side, String) {
        match unit {
            Unit::Ship(id) => (state.roster.side_of(id), state.roster.ship_name(id)),
            Unit::Squadron(id) => (state.wing(id).side, state.name(id).to_owned()),
        }
    }

    fn tables(state: &State) -> Vec<RulesTable> {
        let Tables { maneuvers, patterns, spread, fates, .. } = state.tables();
        let of_role = |role| {
            let rows = patterns.rows.iter().filter(|pattern| pattern.role == role);
            RulesTable::new(
                patterns_title(role),
                patterns.source,
                ["Pattern", "Complexity", "Benefit", "Goes (ours)"],
                rows.map(|pattern| {
                    [
                        pattern.name.clone(),
                        format!("{:?}", pattern.complexity),
                        benefit(pattern),
                        pattern.goes().to_string(),
                    ]
                }),
            )
        };
        let complexity = |complexity| {
            [format!("{complexity:?}"), format!("{}%", maneuvers.percent_off[complexity as usize])]
        };
        let sharing = spread.rows.iter().map(|row| {
            [
                row.up_to.to_string(),
                if row.die == 0 {
                    row.ships.to_string()
                } else {
                    format!("{} + 1d{}", row.ships, row.die)
                },
            ]
        });
        let fate = fates.rows.iter().map(|row| {
            [
                row.name.clone(),
                row.defeat_up_to.to_string(),
                row.victory_up_to.to_string(),
                format!("{} to {}%", row.percent_lost.0, row.percent_lost.1),
            ]
        });
        vec![
            RulesTable::new(
                COMPLEXITY,
                maneuvers.source,
                ["Complexity", "Off the skill"],
                Complexity::ALL.map(complexity),
            ),
            of_role(Role::Attack),
            of_role(Role::Evasion),
            RulesTable::new(SPREAD, spread.source, ["d100, up to", "Ships that share"], sharing),
            RulesTable::new(
                FATES,
                fates.source,
                ["Fate", "Beaten, up to", "Otherwise, up to", "Lost"],
                fate,
            ),
        ]
    }

    fn cells(state: &State, event: &Event) -> Vec<TableCell> {
        let (tables, cell) =
            (state.tables(), |table, row, column| TableCell { table, row, column });
        match *event {
            Event::Flown(ref test) => {
                let role = state.roster.pattern(test.pattern).role;
                let row = tables
                    .patterns
                    .rows
                    .iter()
                    .take(test.pattern.0.into())
                    .filter(|earlier| earlier.role == role)
                    .count();
                vec![
                    cell(COMPLEXITY, test.difficulty.complexity as usize, 0),
                    cell(patterns_title(role), row, 1),
                ]
            }
            Event::Spread { roll, .. } => {
                vec![cell(SPREAD, tables.spread.rows.partition_point(|row| row.up_to < roll), 0)]
            }
            Event::FateTold(fate) => vec![cell(FATES, fate.row.into(), 2)],
            _ => Vec::new(),
        }
    }

    fn diagrams(scene: &Scene<Self>) -> Vec<Diagram> {
        diagrams::of_event(scene)
    }

    fn portrait(state: &State, unit: Unit, fact: Option<&str>) -> Vec<diagram::Part> {
        portraits::of(state, unit, fact)
    }

    /// Fates are left out, since only the last of their rolls is kept.
    fn tally(state: &State, event: &Event, luck: &mut Luck) {
        let (seat, tables) = (|wing| state.wing(wing).seat, state.tables());
        let mut skill = |seat, purpose, roll: SkillRoll, chance, succeeded| {
            roll.faces()
                .for_each(|digit| luck.die(seat, D10, if digit == 0 { D10 } else { digit }));
            luck.trial(seat, purpose, chance, succeeded);
        };
        match *event {
            Event::Flown(ref test) => skill(
                seat(test.wing),
                "Patterns",
                test.roll,
                test.difficulty.chances(&tables.maneuvers)[0],
                test.grade == Grade::Success,
            ),
            Event::Fired(ref volley) => skill(
                seat(volley.wing),
                "Volleys",
                volley.roll,
                firing::chances(&tables.volleys, volley.aim.skill.total())[0],
                volley.accuracy == Accuracy::Hit,
            ),
            Event::InitiativeRolled { wing, roll, ref skill, .. } => {
                luck.test(seat(wing), "Initiative", (D100, roll), |face| {
                    i32::from(face) <= skill.total()
                })
            }
            Event::TieRolled { wing, roll } => luck.die(seat(wing), D10, roll),
            Event::Spread { wing, roll, .. } => luck.die(seat(wing), D100, roll),
            _ => {}
        }
    }

    const DAMAGE_UNIT: &'static str = "share of its wing’s damage";

    fn ship_labels(state: &State) -> Vec<(Side, String)> {
        let roster = &state.roster;
        let name = |id| roster.ship(id).name.as_ref().unwrap_or(&roster.class(id).name).clone();
        roster.ship_ids().map(|id| (roster.side_of(id), name(id))).collect()
    }

    fn waiting_labels(state: &State) -> Vec<(crate::game::Side, String)> {
        state.reserve.ship_labels()
    }

    /// A wing fires as one, so its damage is kept at the wing's index and shared among its ships.
    #[inline]
    fn credit_damage(state: &State, event: &Event, dealt: &mut [u64]) {
        match event {
            Event::Fired(volley) => {
                dealt[volley.wing.index()] +=
                    volley.impact.map_or(0, |impact| u64::from(impact.damage) * PER_POINT);
            }
            Event::Pooled { impact, .. } => {
                let Stage::Fighting(number, _) = state.stage else { return };
                let pack = &state.engagements[usize::from(number)].attackers;
                let share = u64::from(impact.damage) * PER_POINT / pack.len() as u64;
                pack.iter().for_each(|wing| dealt[wing.index()] += share);
            }
            _ => {}
        }
    }

    fn ship_results(state: &State, dealt: &[u64], mut each: impl FnMut(ShipId, bool, u64)) {
        for wing in state.wing_ids() {
            let ships = &state.wing(wing).plan.ships;
            let share = dealt[wing.index()] / ships.len().max(1) as u64;
            ships.iter().for_each(|&ship| each(ship, state.fate(wing, ship).survives(), share));
        }
    }
}

fn benefit(pattern: &Pattern) -> String {
    let benefit = match pattern.effect {
        Effect::Benefit(benefit) => benefit.to_string(),
        Effect::Nimble { benefit, when_small } => {
            format!("{benefit}, and {when_small} more if small")
        }
        Effect::Surround { per_success, .. } => format!("{per_success} for each wing"),
        Effect::Envelop { wings, benefit } => format!("{benefit}, with {wings} wings"),
        Effect::Pack { percent, .. } => format!("pooled Offense, at {percent}%"),
        Effect::Close { attack, evasion, .. } => format!("+{attack}, and −{evasion} to the foe"),
    };
    if pattern.exclusive { format!("{benefit}; no other pattern") } else { benefit }
}
