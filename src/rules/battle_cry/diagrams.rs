//! Battle Cry's events as pictures.

use super::{
    BattleCry,
    damage::Layers,
    events::{Check, Event, Fired},
    firing,
    map::Cell,
    movement, portraits,
    state::Course,
    state::{Shot, State},
    tables::{Counter, Stance},
};
use crate::game::{
    D10, ParleyEvent, Ruleset, ShipId, SquadronId, capitalised,
    chance::binomial,
    counted,
    diagram::{
        Addition, Against, Bar, Diagram, Drawing, Gauge, GaugeKind, Mark, Part, Scene, Spot,
    },
    hit_count,
};

pub(super) fn of_event(scene: &Scene<BattleCry>) -> Vec<Diagram> {
    let state = scene.after;
    let name = |ship| &state.spec(ship).name;
    vec![match *scene.event() {
        Event::InitiativeRolled { squadron, ref roll, tie_break } => {
            let spec = state.roster.squadron(squadron);
            let sum = Addition::rolled(roll).total("Initiative");
            let bar = |event: &Event| match *event {
                Event::InitiativeRolled { squadron: id, ref roll, tie_break: tied }
                    if tied == tie_break =>
                {
                    let spec = state.roster.squadron(id);
                    Some(Bar::new(spec.side, &spec.name, roll.total()).lit_if(id == squadron))
                }
                _ => None,
            };
            let ranking = Drawing::bars(scene.so_far().iter().filter_map(bar), Against::Ranking);
            Diagram::of([
                sum.headed(format!("{} rolls for initiative", spec.name)),
                ranking.headed("The highest goes first"),
            ])
            .marked([Mark::Tag(
                spec.commanders_ship().into(),
                format!("Initiative {}", roll.total()),
            )])
        }
        Event::SpeedDeclared { squadron, check, bonus } => speed(state, squadron, check, bonus),
        Event::Moved { ship, hexes: 1.., moved, arrived, .. } => moves(scene, ship, moved, arrived),
        Event::Parley(ParleyEvent::Scored(scoring)) => scoring.diagram(&state.roster.lineup),
        Event::SpecialOrderTested { ship, check: Some(check), passed } => {
            let (result, then) = match passed {
                true => ("One success passes", ["Fire", "And move on"]),
                false => ("No success, so it fails", ["Either fire", "Or move on, but not both"]),
            };
            let steps = ["Move part of the way", "Make the command check", then[0], then[1]];
            let steps = Drawing::Steps { steps: steps.map(str::to_owned).into(), taken: 2 };
            Diagram::of([
                pool(name(ship), check, result.to_owned()),
                steps.headed("A Special Order"),
            ])
            .marked([Mark::Tag(
                ship.into(),
                if passed { "May fire and move on" } else { "May fire or move on" }.to_owned(),
            )])
        }
        Event::RolledOff { ship, target, ref defender, ref mover, won } => {
            let sums =
                [(ship, defender, "tries to fire out of turn"), (target, mover, "is on the move")]
                    .map(|(ship, roll, role)| {
                        Addition::rolled(roll)
                            .total("Roll-off")
                            .headed(format!("{} {role}", name(ship)))
                    });
            let bars = [(ship, defender, won), (target, mover, !won)].map(|(ship, roll, lit)| {
                Bar::new(state.spec(ship).side, name(ship), roll.total()).lit_if(lit)
            });
            let result = format!(
                "{} {}",
                name(ship),
                if won { "wins, and fires at once" } else { "is too slow to fire" }
            );
            let parts =
                sums.into_iter().chain([Drawing::bars(bars, Against::None).headed(&result)]);
            Diagram::of(parts).marked([range(state, ship, target)]).ending(result + ".")
        }
        Event::Fired(ref fired) => shot(scene, fired),
        Event::Damaged { shot, before, after, .. } => damage(scene, shot, [before, after]),
        Event::Restored { ship, before, after, .. } => {
            let how = if state.ship(ship).stance == Stance::Rebubble {
                "rebubbles, and holds its fire"
            } else {
                "recovers"
            };
            let gauges = Drawing::Gauges(portraits::layers(state, ship, [before, after]));
            Diagram::of([gauges.headed(format!("{} {how}", name(ship)))])
        }
        _ => return Vec::new(),
    }]
}

fn spot(Cell(column, row): Cell) -> Spot {
    Spot([column.into(), row.into()])
}

pub(super) fn range(state: &State, ship: ShipId, target: ShipId) -> Mark {
    let lengths = state.ship(ship).at.distance(state.ship(target).at);
    Mark::Range { ends: [ship.into(), target.into()], lengths, label: format!("Range {lengths}") }
}

fn pool(who: &str, check: Check, result: String) -> Part {
    let faces: Vec<_> = check.roll.faces().collect();
    let terms = vec![(check.skill.to_string(), faces.len() as i32)];
    Drawing::Pool { terms, faces, needs: check.target.into(), result }
        .headed(format!("{who}: a die for each point of {}", check.skill))
}

fn speed(state: &State, squadron: SquadronId, check: Check, bonus: u16) -> Diagram {
    let gauge = |ship| {
        let [base, declared] =
            [movement::base_speed, movement::declared_speed].map(|speed| speed(state, ship));
        Gauge::new(&state.spec(ship).name, GaugeKind::Other, [declared, base, declared])
    };
    let speeds = Drawing::Gauges(state.members(squadron).map(gauge).collect());
    let result = format!("{}: +{bonus} speed", counted(bonus, "success", "successes"));
    Diagram::of([
        pool(&state.roster.squadron(squadron).name, check, result),
        speeds.headed("Speed this round, in hexes"),
    ])
}

fn moves(scene: &Scene<BattleCry>, ship: ShipId, moved: u16, arrived: bool) -> Diagram {
    let (mut gauges, mut marks, state) = (Vec::new(), Vec::new(), scene.after);
    for event in scene.step {
        let Event::Moved { ship, to, hexes: 1.., ref way, .. } = *event else { continue };
        let speed = movement::declared_speed(state, ship);
        let [before, left] = [scene.before, state].map(|state| movement::speed_left(state, ship));
        gauges.push(Gauge::new(&state.spec(ship).name, GaugeKind::Other, [speed, before, left]));
        let course = Course { ship, from: scene.before.ship(ship).at, to, way: way.clone() };
        let spots = [course.from].into_iter().chain(course.hexes()).map(spot).collect();
        marks.push(Mark::Trail { spots, counted: true, label: String::new() });
    }
    let heading = match state.ship(ship).slowed {
        0 => "Each hex moved uses a point of speed".to_owned(),
        _ => format!(
            "A hex of asteroids uses {} speed, and any other 1",
            state.tables().terrain.asteroid_speed
        ),
    };
    let mut parts = vec![Drawing::Gauges(gauges).headed(heading)];
    let is_enemy = |&other: &ShipId| {
        state.ship(other).in_action() && state.spec(other).side != state.spec(ship).side
    };
    let watchers = state.roster.ship_ids().filter(is_enemy).filter(|_| !arrived);
    if let Some(enemy) =
        watchers.min_by_key(|&enemy| state.ship(enemy).at.distance(state.ship(ship).at))
    {
        let steps = vec![
            format!("It moves {}", counted(moved, "hex", "hexes")),
            format!("It comes into {}’s range", state.spec(enemy).name),
            "A roll-off for reaction fire".to_owned(),
            "It moves on".to_owned(),
        ];
        parts.push(
            Drawing::Steps { steps, taken: 2 }
                .headed(format!("{}’s move is interrupted", state.spec(ship).name)),
        );
        marks.push(range(state, enemy, ship));
    }
    Diagram::of(parts).marked(marks)
}

fn shot(
    scene: &Scene<BattleCry>,
    Fired { shot, range: range_in_hexes, dice, target_number, roll, hits, aa_spent, .. }: &Fired,
) -> Diagram {
    let (state, needs) = (scene.after, target_number.total());
    let [ship, target] = [shot.ship, shot.target].map(|ship| &state.spec(ship).name);
    let terms = dice.lines().into_iter().map(|line| (line.label, line.value)).collect();
    let faces: Vec<_> = roll.faces().collect();
    let successes = faces.iter().filter(|&&face| i32::from(face) >= needs).count();
    let chances = binomial(
        faces.len() as u16,
        f64::from((i32::from(D10) + 1 - needs).clamp(0, D10.into())) / f64::from(D10),
    );
    let result = match usize::from(*hits) == successes {
        true => capitalised(&hit_count(*hits)),
        false => {
            format!("{}: {}", counted(successes as i64, "success", "successes"), hit_count(*hits))
        }
    };
    let weapon = &firing::weapon_of(state, *shot).row.name;
    let mut parts = vec![
        Drawing::Pool { terms, faces, needs, result }
            .headed(format!("{ship}’s {weapon} on {target}")),
    ];
    parts.extend(defence(scene, *shot, *range_in_hexes, *aa_spent));
    if target_number.modifiers().next().is_some() {
        parts
            .push(Addition::of(target_number).total("Target number").headed("What each die needs"));
    }
    parts
        .push(Drawing::Odds { chances, rolled: Some(successes) }.headed("Exact odds of successes"));
    Diagram::of(parts).marked([range(scene.before, shot.ship, shot.target)])
}

/// The target's ECM or AA, if it has what counters the weapon.
fn defence(scene: &Scene<BattleCry>, shot: Shot, range: u16, aa_spent: u8) -> Option<Part> {
    let (state, spec) = (scene.before, scene.before.spec(shot.target));
    match firing::weapon_of(state, shot).row.counter? {
        Counter::Ecm if spec.ecm > 0 => {
            let lost = i32::from(state.tables().fire.ecm_lost_at(range)).min(spec.ecm.into());
            let sum =
                Addition::default().plus("ECM", spec.ecm).plus(format!("At range {range}"), -lost);
            Some(sum.total("Dice taken").headed(format!("{}’s ECM", spec.name)))
        }
        Counter::AntiAir if spec.aa > 0 => {
            let left = [0, state.ship(shot.target).this_round.aa_spent, aa_spent]
                .map(|spent| spec.aa.saturating_sub(spent));
            let gauge = Drawing::Gauges(vec![Gauge::new("AA", GaugeKind::Other, left)]);
            Some(gauge.headed(format!("{}’s AA is spent until the next round", spec.name)))
        }
        Counter::Ecm | Counter::AntiAir => None,
    }
}

fn damage(scene: &Scene<BattleCry>, shot: Shot, layers: [Layers; 2]) -> Diagram {
    let state = scene.after;
    let (stance, weapon) = (state.ship(shot.target).stance, &firing::weapon_of(state, shot).row);
    let mut gauges = portraits::layers(state, shot.target, layers);
    for gauge in &mut gauges {
        gauge.label += &match gauge.kind {
            GaugeKind::Shields if weapon.hit.ignores_shields => ", ignored".to_owned(),
            GaugeKind::Shields if stance == Stance::Steady => {
                format!(", {} a hit", state.tables().stances.shield_loss(stance))
            }
            GaugeKind::Shields => {
                format!(", {} a hit in {stance}", state.tables().stances.shield_loss(stance))
            }
            GaugeKind::Armor => format!(", {} a hit", weapon.hit.armor),
            GaugeKind::Hull | GaugeKind::Other => String::new(),
        };
    }
    let hits = hit_count(scene.before.hits.map_or(0, |(_, hits)| hits));
    let heading = format!(
        "{}: {hits} from {} drain it from the top",
        state.spec(shot.target).name,
        weapon.name
    );
    let outcome = BattleCry::report(state, scene.event()).map(|report| report.text);
    Diagram { outcome, ..Diagram::of([Drawing::Gauges(gauges).headed(heading)]) }.marked([
        Mark::Arrow { ends: [shot.ship.into(), shot.target.into()], label: capitalised(&hits) },
    ])
}
