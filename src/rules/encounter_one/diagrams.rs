//! Encounter One's events as pictures.

use super::{
    EncounterOne,
    design::Weapon,
    events::{Event, Loss, Volley},
    explain,
    firing::Aim,
    geometry::Point,
    movement::Course,
    odds, portraits,
    state::{Inbound, State, Strike},
    tactics,
};
use crate::game::{
    DieLook, Explained, ParleyEvent, Ruleset, ShipId, Sum, TableCell, Unit, capitalised, counted,
    diagram::{Addition, Diagram, Drawing, Gate, Gauge, GaugeKind, Mark, Part, Scene, Spot},
    hit_count,
};

pub(super) fn of_event(scene: &Scene<EncounterOne>) -> Vec<Diagram> {
    let (state, event) = (scene.after, scene.event());
    let cells = EncounterOne::cells(state, event);
    let outcome = EncounterOne::report(state, event).map(|report| report.text);
    let last = match *event {
        Event::Moved(ref course) => moved(scene, course, cells[0]),
        Event::BeamsFired(ref volley) | Event::Strafed(ref volley) => {
            return beams(scene.before, volley, &cells);
        }
        Event::MissilesFired { ref aim, percent, ref rolls } => {
            let mut stages = aiming(scene.before, aim, &gates(state, aim));
            let heading = format!("Each {:?} rolls a d100 to lock on", aim.strike.weapon);
            let parts = [
                Drawing::percentile(percent, ["locks on", "misses"], rolls).headed(heading),
                Drawing::chart(cells[3])
                    .headed(format!("Fire Factor {} gives {percent}%", aim.fire_factor)),
            ];
            stages.push(Diagram {
                outcome,
                ..Diagram::of(parts)
                    .marked([range(state, aim.strike.ship, aim.strike.target)])
                    .reading(cells[3])
            });
            return stages;
        }
        Event::Met { inbound, ref rolls, stopped } => {
            defence(scene, inbound, (rolls, stopped), cells.first().copied())
        }
        Event::Damaged { ship, red, black, rolled, loss } if !state.hides(ship) => {
            let result = if loss.is_at(rolled) {
                rolled.to_string()
            } else {
                format!("{rolled}, which it lacks, so the hit passes down")
            };
            let dice =
                Drawing::Dice { dice: vec![(red, DieLook::Red), (black, DieLook::Black)], result };
            let name = &state.spec(ship).name;
            Diagram::of([
                dice.headed(format!("Where the hit lands on {name}")),
                Drawing::chart(cells[0])
                    .headed(format!("Red {red} is the row, and black {black} the column")),
                Drawing::Gauges(vec![lost(scene, ship, loss)])
                    .headed(format!("{name} crosses off a box")),
            ])
        }
        Event::Parley(ParleyEvent::Scored(scoring)) => scoring.diagram(&state.roster.lineup),
        Event::StruckRocks { ship, speed, .. } => {
            let rules = &state.tables().terrain;
            let excess = Addition::default()
                .plus("Speed", speed)
                .plus("Safe speed", -i32::from(rules.safe_speed));
            let heading = format!(
                "{} takes a hit for each full {} M",
                state.spec(ship).name,
                rules.speed_per_hit
            );
            Diagram::of([excess.total("Too fast by").headed(heading)])
        }
        Event::FightersLost { ship, lost, left } => {
            let gauge = Gauge::new(
                "Fighters",
                GaugeKind::Hull,
                [state.spec(ship).full_hull, left.saturating_add(lost), left],
            );
            Diagram::of([Drawing::Gauges(vec![gauge])
                .headed(format!("Each hit kills one of {}", state.spec(ship).name))])
        }
        _ => return Vec::new(),
    };
    vec![Diagram { outcome, ..last }]
}

fn ends(Strike { ship, target, .. }: Strike) -> [Unit; 2] {
    [ship.into(), target.into()]
}

pub(super) fn range(state: &State, ship: ShipId, target: ShipId) -> Mark {
    let range = state.range(ship, target);
    Mark::Range {
        ends: [ship.into(), target.into()],
        lengths: range.div_ceil(10),
        label: format!("Range {range} M"),
    }
}

fn moved(scene: &Scene<EncounterOne>, course: &Course, cell: TableCell) -> Diagram {
    let (state, before) = (scene.after, scene.before.ship(course.ship));
    let points = [before.at].into_iter().chain(course.via.iter().copied()).chain([course.to]);
    let spots = points.map(|Point(x, y)| Spot([x, y])).collect();
    let (name, turns) =
        (&state.spec(course.ship).name, counted(course.evasion.turns, "turn", "turns"));
    if state.spec(course.ship).flight {
        let trail = Mark::Trail {
            spots,
            counted: false,
            label: format!("{} M, in any direction", course.speed),
        };
        return Diagram::of(portraits::flight(state, course.ship)).marked([trail]);
    }
    let change = i32::from(course.speed) - i32::from(before.speed);
    let speed = Addition::default().plus("Speed last round", before.speed).plus("Change", change);
    let factor: Sum<_> = tactics::as_target_after(state, course);
    Diagram::of([
        speed.total("It must move, in M").headed(format!("{name} keeps or changes its speed")),
        Drawing::chart(cell)
            .headed(format!("The factor for a change of {}", course.evasion.speed_change)),
        Addition::of(&factor)
            .total("Tactical Factor")
            .headed(format!("How hard {name} now is to hit")),
    ])
    .marked([Mark::Trail {
        spots,
        counted: false,
        label: format!("{} M, with {turns}", course.speed),
    }])
}

/// Up to the shields.
fn gates(state: &State, aim: &Aim) -> Vec<Gate> {
    let gate = |label, strength: u16| Gate {
        label,
        strength: strength.into(),
        text: format!("FF {strength}"),
        roll: None,
        is_shield: false,
    };
    let weapon = aim.strike.weapon;
    let start = match weapon.missile_row() {
        Some(_) => {
            Gate { text: String::new(), ..gate(format!("{weapon:?}"), aim.after_range.into()) }
        }
        None => gate(capitalised(weapon.plural()), aim.entry_row),
    };
    vec![
        start,
        gate(format!("Range\n{} M", aim.range), aim.after_range.into()),
        gate(format!("Mass\n{}", state.spec(aim.strike.target).mass), aim.after_mass.into()),
        gate(format!("TF\n{}", aim.tactical_factor.total()), aim.fire_factor.into()),
    ]
}

/// The shot as it is once it has passed so many of its gates, beside the cell that it last read.
fn stage(
    state: &State,
    aim: &Aim,
    (gates, passed): (&[Gate], usize),
    cell: TableCell,
    reading: String,
) -> Diagram {
    let [ship, target] = [aim.strike.ship, aim.strike.target].map(|ship| &state.spec(ship).name);
    let beam = Drawing::Beam { gates: gates.to_vec(), passed };
    let heading =
        format!("The Fire Factor (FF) of {ship}’s {} on {target}", aim.strike.weapon.plural());
    Diagram::of([beam.headed(heading), Drawing::chart(cell).headed(reading)])
        .marked([
            range(state, aim.strike.ship, aim.strike.target),
            Mark::Beam { ends: ends(aim.strike), gates: gates.to_vec(), passed },
        ])
        .reading(cell)
}

/// Before any point defence. A hidden sheet gives none.
fn odds_of(state: &State, aim: &Aim, rolled: Option<usize>) -> Option<Part> {
    let odds = || Drawing::Odds { chances: odds::of_strike(state, aim), rolled };
    (!state.hides(aim.strike.target)).then(|| odds().headed("Exact odds of hits"))
}

/// A stage each for range, Mass and the Tactical Factor.
fn aiming(state: &State, aim: &Aim, gates: &[Gate]) -> Vec<Diagram> {
    let readings = [
        format!(
            "{} at {} M",
            if gates[0].text.is_empty() { &gates[0].label } else { &gates[0].text },
            aim.range
        ),
        format!("FF {} against Mass {}", aim.after_range, state.spec(aim.strike.target).mass),
        format!("FF {} at TF {}", aim.after_mass, aim.tactical_factor.total()),
    ];
    let cells = explain::path(state, aim).into_iter().zip(readings).zip(2..);
    let mut stages: Vec<_> = cells
        .map(|((cell, reading), passed)| stage(state, aim, (gates, passed), cell, reading))
        .collect();
    stages[2]
        .parts
        .push(Addition::of(&aim.tactical_factor).total("TF").headed("The Tactical Factor (TF)"));
    stages.iter_mut().for_each(|stage| stage.parts.extend(odds_of(state, aim, None)));
    stages
}

fn beams(
    state: &State,
    Volley { aim, shields, hits }: &Volley,
    cells: &[TableCell],
) -> Vec<Diagram> {
    let (mut gates, mut outcomes) = (gates(state, aim), Vec::new());
    for (place, test) in shields.iter().enumerate() {
        let (next, succeeded) =
            (shields.get(place + 1).map(|next| next.fire_factor), test.roll <= test.cell.percent);
        let (strength, text, outcome) = match (next, *hits) {
            (Some(next), _) if succeeded => {
                (next, format!("FF {next}"), format!("That succeeds, so the beam keeps FF {next}."))
            }
            (Some(next), _) => (
                next,
                format!("FF {next}"),
                format!(
                    "That fails, so the beam drops up the column to the next cell with a star, at FF {next}."
                ),
            ),
            (None, 0) => {
                (0, "No hit".to_owned(), "That fails, and the beam is stopped.".to_owned())
            }
            (None, hits) => (
                test.fire_factor,
                hit_count(hits),
                format!("The beam gets through, for {}.", hit_count(hits)),
            ),
        };
        let label =
            test.strength.map_or("No\nshield".to_owned(), |strength| format!("Shield\n{strength}"));
        gates.push(Gate {
            label,
            strength: strength.into(),
            text,
            roll: Some((test.roll, succeeded)),
            is_shield: test.strength.is_some(),
        });
        outcomes.push(outcome);
    }
    let mut stages = aiming(state, aim, &gates);
    for (((test, &cell), outcome), passed) in shields.iter().zip(&cells[3..]).zip(outcomes).zip(5..)
    {
        let sure = match test.cell.sure_hits {
            sure if sure == 0 || passed < gates.len() => String::new(),
            sure => format!(", and H is {}", counted(sure, "sure hit", "sure hits")),
        };
        let next = cells
            .get(passed - 1)
            .map(|next| TableCell { row: next.row, ..cell })
            .filter(|next| *next != cell);
        let reading = match next {
            Some(_) => {
                format!("Over {}, so it drops to the next cell with a star", test.cell.percent)
            }
            None => format!("The d100 needs {} or less{sure}", test.cell.percent),
        };
        let mut stage = stage(state, aim, (&gates, passed), cell, reading).ending(outcome);
        if let Drawing::Chart { lit, .. } = &mut stage.parts[1].drawing {
            lit.extend(next);
        }
        stage.parts.extend(odds_of(state, aim, (passed == gates.len()).then_some((*hits).into())));
        stages.push(stage);
    }
    stages
}

fn defence(
    scene: &Scene<EncounterOne>,
    inbound: Inbound,
    (rolls, stopped): (&[u8], u8),
    cell: Option<TableCell>,
) -> Diagram {
    let (state, Inbound { strike, percent, .. }) = (scene.after, inbound);
    let (name, weapon) = (&state.spec(strike.target).name, strike.weapon);
    let (threat, words, result) = match weapon {
        Weapon::Fighters => (
            "the fighters".to_owned(),
            ["kills a fighter", "misses"],
            format!("{} shot down", strike.size.min(stopped.into())),
        ),
        _ => (
            format!("a {weapon:?}"),
            ["shoots it down", "misses"],
            format!("{weapon:?} {}", if stopped > 0 { "shot down" } else { "strikes" }),
        ),
    };
    let heading = format!(
        "{name} fires {} at {threat}",
        counted(rolls.len() as i64, "point defence mount", "point defence mounts")
    );
    let mut parts = vec![Drawing::percentile(percent, words, rolls).headed(heading)];
    parts.extend(cell.map(|cell| Drawing::chart(cell).headed("Its chance, by range")));
    parts.extend(portraits::mounts(state, strike.target, rolls.len()));
    Diagram::of(parts).marked([Mark::Arrow { ends: ends(strike), label: capitalised(&result) }])
}

fn lost(scene: &Scene<EncounterOne>, ship: ShipId, loss: Loss) -> Gauge {
    match loss {
        Loss::Hull { left } => Gauge::new(
            "Hull boxes",
            GaugeKind::Hull,
            [scene.after.spec(ship).full_hull, left.saturating_add(1), left],
        ),
        Loss::System { item, .. } => {
            let alike =
                scene.before.sheet(ship).systems.iter().filter(|system| system.item == item);
            let (all, working) = (
                alike.clone().count() as u32,
                alike.filter(|system| system.working).count() as u32,
            );
            let is_alike = |event: &&Event| matches!(event, Event::Damaged { loss: Loss::System { item: other, .. }, .. } if *other == item);
            let left =
                working.saturating_sub(scene.so_far().iter().filter(is_alike).count() as u32);
            Gauge::new(
                capitalised(&item.to_string()),
                GaugeKind::Armor,
                [all.max(left + 1), left + 1, left],
            )
        }
    }
}
