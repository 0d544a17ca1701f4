//! A campaign's events as pictures.

use super::{
    StarCruiser,
    events::Event,
    state::{ForceId, State},
};
use crate::{
    game::{
        D10, Explained, Ruleset, Side, capitalised, counted,
        diagram::{
            Addition, Against, Band, Bar, Diagram, Drawing, Fortune, Gauge, GaugeKind, Mark, Scene,
            Spot,
        },
        signed,
    },
    rules::{
        quick_battle::{land::Fought, naval::Value},
        star_cruiser::{Decision, Test, map::Place, patrol_percent},
    },
};

impl State {
    /// A place is marked by its number on the map.
    fn spot(&self, place: Place) -> Spot {
        Spot([self.roster.map.places().position(|other| other == place).unwrap_or(0) as i32, 0])
    }

    pub fn place_at(&self, Spot([number, _]): Spot) -> Option<Place> {
        self.roster.map.places().nth(number.try_into().ok()?)
    }
}

pub(super) fn of_event(scene: &Scene<StarCruiser>) -> Vec<Diagram> {
    let (state, event) = (scene.after, scene.event());
    // What the log keeps from this view has no picture either.
    let Some(report) = StarCruiser::report(state, event) else { return Vec::new() };
    let (name, side_bar) = (
        |force| state.roster.force_name(force),
        |side, value: i32| Bar::new(side, state.roster.lineup.side_name(side), value),
    );
    let diagram = match *event {
        Event::Initiative { side, ref roll } => {
            let bar = |event: &Event| match *event {
                Event::Initiative { side: of, ref roll } => {
                    Some(side_bar(of, roll.total()).lit_if(of == side))
                }
                _ => None,
            };
            let mut bars: Vec<_> = scene.so_far().iter().filter_map(bar).collect();
            // A tie is rolled again.
            bars.drain(..(bars.len() - 1) / 2 * 2);
            Diagram::of([
                Addition::rolled(roll)
                    .total("Initiative")
                    .headed(format!("{} rolls for the week", state.roster.lineup.side_name(side))),
                Drawing::bars(bars, Against::Ranking).headed("The higher may act first"),
            ])
        }
        Event::Moved { force, to, bound_for, .. } => {
            return Vec::from_iter(transit(scene, force, [to, bound_for]));
        }
        Event::Scouted { force, ref roll, .. } => {
            let needed = state.roster.setup.tables.recon.target;
            let bands = vec![
                Band::new(
                    (i32::from(needed) - 1 - (roll.total() - roll.first())).clamp(0, D10.into()),
                    "the scout is given away",
                    Fortune::Bad,
                ),
                Band::new(D10, "the ships are found", Fortune::Good),
            ];
            let scale =
                Drawing::Scale { bands, rolls: vec![(roll.first(), vec![roll.first() as u8])] };
            Diagram::of([
                Addition::rolled(roll)
                    .total("Total")
                    .headed(format!("{} scans, and needs {needed}", name(force))),
                scale.headed("What each face of the d10 would do"),
            ])
        }
        Event::PatrolBegan { force, ref beat, .. } => {
            let percent = patrol_percent(beat.len());
            let places = Drawing::Steps {
                steps: beat.iter().map(|&place| state.roster.place_name(place)).collect(),
                taken: 0,
            };
            Diagram::of([
                places.headed(format!("{} divides its time", name(force))),
                Drawing::percentile(percent, ["finds any intruder", "finds nothing"], &[])
                    .headed(format!("100% ÷ {}", counted(beat.len() as i64, "place", "places"))),
            ])
            .marked([Mark::Trail {
                spots: beat.iter().map(|&place| state.spot(place)).collect(),
                counted: false,
                label: "Patrol".to_owned(),
            }])
        }
        Event::Searched { force, die, percent, .. } => {
            let scale =
                Drawing::percentile(percent, ["finds any intruder", "finds nothing"], &[die]);
            Diagram::of([scale
                .headed(format!("{}’s patrol rolls a d100 at the end of the week", name(force)))])
        }
        Event::Repaired { force, points, left, .. } => {
            let gauge = Gauge::new(
                "Damage to repair",
                GaugeKind::Armor,
                [points + left, points + left, left],
            );
            Diagram::of([Drawing::Gauges(vec![gauge])
                .headed(format!("A week of repairs for {}", name(force)))])
        }
        Event::Assaulted { side, planet, ref rolls, decision } => {
            assault(state, side, planet, rolls, decision)
        }
        Event::Engaged { side, values, die, result } => {
            let value = |(side, value): (Side, Value)| side_bar(side, value.0).reading(value);
            let bars = [(side, values[0]), (side.enemy(), values[1])].map(value);
            let dice = Drawing::Dice {
                dice: vec![(die, result.rating().is_some().into())],
                result: capitalised(&result.in_words()),
            };
            let lead = signed(values[0].lead_over(values[1]));
            let chart = StarCruiser::cells(state, event)
                .into_iter()
                .take(1)
                .map(|cell| Drawing::chart(cell).headed(format!("The column for {lead}")));
            let parts = [
                Drawing::bars(bars, Against::None)
                    .headed(format!("Fighting values: a lead of {lead}")),
                dice.headed("One roll for the whole fleet"),
            ];
            Diagram::of(parts.into_iter().chain(chart))
        }
        Event::FateRolled { ship, die, .. } => {
            let dice = Drawing::Dice {
                dice: vec![(die, true.into())],
                result: report.roll.iter().map(|roll| &roll.result[..]).collect(),
            };
            Diagram::of([dice.headed(format!(
                "{} rolls, since its fleet is damaged",
                state.roster.ship_name(ship)
            ))])
        }
        Event::LandBattle { side, planet, ref fought } => return land(scene, side, planet, fought),
        _ => return Vec::new(),
    };
    vec![diagram.ending(report.text)]
}

fn transit(
    scene: &Scene<StarCruiser>,
    id: ForceId,
    [to, bound_for]: [Place; 2],
) -> Option<Diagram> {
    let (state, force) = (scene.before, scene.before.force(id)?);
    let (map, points) = (&state.roster.map, state.points(force));
    let way = map.routes(force.at).path(bound_for);
    let taken =
        way.iter().position(|&place| map.share_a_zone(place, to)).map_or(0, |last| last + 1);
    let spots = [force.at]
        .into_iter()
        .chain(way[..taken].iter().copied())
        .map(|place| state.spot(place))
        .collect();
    let steps = way.iter().map(|&place| capitalised(&state.roster.place_name(place))).collect();
    let usable = points.steps_in(state.world.week) as f64;
    let mut sum = Addition::default()
        .plus(format!("Points for speed {}", state.speed(force)), points.exactly());
    if usable != points.exactly() {
        sum = sum.plus(
            if usable > points.exactly() {
                "A half, in an even week"
            } else {
                "A half, in an odd week"
            },
            usable - points.exactly(),
        );
    }
    let parts = [
        sum.total("Steps this week")
            .headed(format!("{}’s transit points", state.roster.force_name(id))),
        Drawing::Steps { steps, taken }.headed(format!(
            "Each step towards {} costs a point",
            state.roster.place_name(bound_for)
        )),
    ];
    Some(Diagram::of(parts).marked([Mark::Trail { spots, counted: true, label: String::new() }]))
}

fn assault(
    state: &State,
    side: Side,
    planet: usize,
    [attack, defence]: &[Test; 2],
    decision: Decision,
) -> Diagram {
    let planet = state.roster.place_name(Place::Orbit(planet));
    let bars = [(side, "Attacker", attack), (side.enemy(), "Defender", defence)]
        .map(|(side, name, roll)| Bar::new(side, name, roll.total()));
    let twice = 2 * attack.total().min(defence.total());
    let result = match decision {
        Decision::Taken => "The planet falls",
        Decision::Repulsed => "The landing is beaten",
        Decision::Tied | Decision::GoesOn => "The fight goes on",
    };
    Diagram::of([
        Addition::rolled(attack).total("Attacker").headed(format!("The assault on {planet}")),
        Addition::rolled(defence).total("Defender").headed("Its defence"),
        Drawing::bars(bars, Against::Line(twice as f32, format!("Twice the lower is {twice}")))
            .headed(result),
    ])
}

/// The roll, and then the losses.
fn land(scene: &Scene<StarCruiser>, side: Side, planet: usize, fought: &Fought) -> Vec<Diagram> {
    let (before, cells) = (scene.before, StarCruiser::cells(scene.after, scene.event()));
    let troops = [before.front(side, planet).troops, before.world.planets[planet].troops.into()];
    let armies = [(side, "Attackers", 0), (side.enemy(), "Defenders", 1)];
    let ratio = format!(
        "The troops make odds of {}",
        before.roster.setup.quick.land.heading(fought.column)
    );
    let modifiers = fought.modifiers.iter().flat_map(|sum| sum.modifiers());
    let sum = modifiers
        .fold(Addition::default().plus("d10", fought.die).by_die(fought.die), |sum, line| {
            sum.plus(line.label, line.value)
        });
    let roll = Diagram::of([
        Drawing::bars(
            armies.map(|(side, name, army)| Bar::new(side, name, troops[army])),
            Against::None,
        )
        .headed(ratio),
        sum.total("Row").headed("Low is good for the attacker"),
        Drawing::chart(cells[0]).headed(capitalised(&fought.result.in_words())),
    ]);
    let left = |army: usize| troops[army].saturating_sub(fought.losses[army].total());
    let gauges = armies.map(|(_, name, army)| {
        Gauge::new(name, GaugeKind::Hull, [troops[army], troops[army], left(army)])
    });
    let chart = Drawing::Chart { table: cells[1].table.to_owned(), lit: cells[1..].to_vec() };
    let losses = Diagram::of([
        chart.headed("The result sets the losses"),
        Drawing::Gauges(gauges.into()).headed("Troops"),
    ]);
    vec![roll.reading(cells[0]), losses.reading(cells[1])]
}
