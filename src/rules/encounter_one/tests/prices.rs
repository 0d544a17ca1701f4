//! What designs score against the built-in classes, when both sides spend the same.

use std::ops::Range;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use rayon::prelude::*;

use super::*;
use crate::{
    game::ShipRules,
    rules::encounter_one::{
        design::{Class, MOST_TURNS},
        geometry::Arcs,
        scenario::SquadronEntry,
    },
    workshop::files::HouseRules,
};

const BIG_BEAM: &str = include_str!("../../../../tests/cases/big-beam.ron");
const OLD_RULES: &str =
    include_str!("../../../../tests/format-1/workshop/house-rules-encounter-one.ron");

/// No design may score more, as a mean over the armed classes.
const LIMIT: f64 = 0.70;
const NEEDLE: u32 = 229;
const FRIGATE: u32 = 123;

struct Yard {
    setup: Setup,
    rivals: Vec<Class>,
}

impl Yard {
    fn new() -> Self {
        let rivals = EncounterOne::library().unwrap().into_iter().filter(EncounterOne::is_armed);
        Self { setup: built_in("mirror"), rivals: rivals.collect() }
    }

    fn price(&self, class: &Class) -> u32 {
        class.points(&self.setup.tables.points)
    }

    /// How many of each come nearest to the same points, in fleets of about the usual size.
    fn numbers(&self, classes: [&Class; 2]) -> [u32; 2] {
        let gap = |one: u32, other: u32| f64::from(one.max(other)) / f64::from(one.min(other));
        let [own, theirs] = classes.map(|class| self.price(class));
        let pairs = (1..=40).flat_map(|count| (1..=40).map(move |other| [count, other]));
        let misfit = |[count, other]: [u32; 2]| {
            gap(count * own, other * theirs) + 0.03 * gap(count * own, EncounterOne::USUAL_BUDGET)
        };
        pairs.min_by(|&a, &b| misfit(a).total_cmp(&misfit(b))).unwrap()
    }

    fn opening(&self, classes: [&Class; 2]) -> State {
        let mut setup = self.setup.clone();
        let (scenario, numbers) = (&mut setup.scenario, self.numbers(classes));
        scenario.classes.clear();
        for side in 0..2 {
            let class = Class { name: side.to_string(), ..classes[side].clone() };
            let ship = |number| EncounterOne::new_ship(&format!("{side}.{number}"), &class, &());
            let ships: Vec<_> = (0..numbers[side]).map(ship).collect();
            let squadron = |ships: &[_]| SquadronEntry {
                ships: ships.to_vec(),
                ..EncounterOne::new_group("Squadron")
            };
            scenario.sides[side].squadrons = ships.chunks(6).map(squadron).collect();
            scenario.classes.push(class);
        }
        EncounterOne::deploy(scenario);
        EncounterOne::start(&setup).unwrap()
    }

    /// Between cadets, with half of the battles from each side. A draw counts as half.
    fn score(&self, design: &Class, rival: &Class, seeds: Range<u64>) -> f64 {
        let openings = [self.opening([design, rival]), self.opening([rival, design])];
        let result = |seed: u64| {
            let own = Side::BOTH[seed as usize % 2];
            let end = by_cadets(&openings[own.index()], seed, |_, _| {});
            end.standing.verdict.unwrap().winner.map_or(0.5, |winner| f64::from(winner == own))
        };
        seeds.clone().map(result).sum::<f64>() / seeds.count() as f64
    }

    fn scores(&self, design: &Class, seeds: Range<u64>) -> Vec<f64> {
        self.rivals.iter().map(|rival| self.score(design, rival, seeds.clone())).collect()
    }

    /// The best first.
    fn ranked(&self, designs: Vec<Class>, seeds: Range<u64>) -> Vec<(Vec<f64>, Class)> {
        let scored =
            designs.into_par_iter().map(|design| (self.scores(&design, seeds.clone()), design));
        let mut scored: Vec<_> = scored.collect();
        scored.sort_by(|a, b| mean(&b.0).total_cmp(&mean(&a.0)));
        scored
    }

    /// A legal design that differs by that many changes.
    fn altered(&self, design: &Class, changes: u8, rng: &mut Xoshiro256PlusPlus) -> Class {
        loop {
            let mut altered = design.clone();
            (0..changes).for_each(|_| change(&mut altered, rng));
            let is_legal =
                altered.check(&self.setup.tables, self.setup.chart.strongest_shield()).is_ok();
            if is_legal && EncounterOne::is_armed(&altered) && self.price(&altered) <= 1600 {
                return altered;
            }
        }
    }
}

fn mean(scores: &[f64]) -> f64 {
    scores.iter().sum::<f64>() / scores.len() as f64
}

fn change(design: &mut Class, rng: &mut Xoshiro256PlusPlus) {
    let strength = *[2, 3, 4, 5, 6, 8, 12, 20, 40].choose(rng).unwrap();
    let (line, all_round) =
        (rng.random_range(0..design.items.len()), Arcs::from(Arc::ALL.to_vec()));
    let items = [
        Item::Beam(strength, Arc::Fore),
        Item::Turret(strength, all_round),
        Item::Bolt(Arc::Fore),
        Item::Dart(Arc::Fore),
        Item::Shield(rng.random_range(1..=10)),
        Item::PointDefence,
        Item::Cargo,
    ];
    let (count, item) = &mut design.items[line];
    let is_vital = matches!(item, Item::Bridge | Item::Reactor | Item::Drive);
    match rng.random_range(0..7) {
        0 => {
            design.acceleration =
                design.acceleration.saturating_add_signed(rng.random_range(-6..=6))
        }
        1 => design.turns = rng.random_range(0..=MOST_TURNS as u8),
        2 => *count = count.saturating_add(rng.random_range(1..=2)),
        3 | 4 => *count = count.saturating_sub(rng.random_range(1..=3)).max(is_vital.into()),
        5 if !is_vital => *item = *items.choose(rng).unwrap(),
        _ => design.items.push((1, *items.choose(rng).unwrap())),
    }
    design.items.retain(|&(count, _)| count > 0);
}

fn big_beam() -> Setup {
    EncounterOne::read_setup(&Document::new("big-beam", BIG_BEAM)).unwrap()
}

#[test]
fn one_great_beam_pays_for_its_strength_and_its_agility() {
    let (yard, scenario) = (Yard::new(), big_beam().scenario);
    let [needle, frigate] = ["Needle", "Frigate"].map(|name| scenario.class(name).unwrap());
    assert_eq!([needle, frigate].map(|class| yard.price(class)), [NEEDLE, FRIGATE]);
    assert!(yard.score(needle, frigate, 0..100) < 0.5);

    let bill = EncounterOne::bill(&yard.setup, needle, &Default::default()).unwrap();
    let lines = bill.lines.iter().map(|line| line.1[1].parse::<u32>().unwrap());
    assert_eq!((lines.sum::<u32>(), &*bill.lines[5].0), (NEEDLE, "Acc/Dec"));
}

#[test]
fn a_new_design_pays_for_how_far_it_is_from_a_built_in_class() {
    let (yard, scenario) = (Yard::new(), big_beam().scenario);
    let surcharge = |class: &Class| class.surcharges(&yard.setup.tables.points)[3].1;
    assert!(yard.rivals.iter().all(|class| surcharge(class) == 0));
    let mut refit = scenario.class("Frigate").unwrap().clone();
    refit.items.push((1, Item::PointDefence));
    assert_eq!(surcharge(&refit), 2);
    assert_eq!(surcharge(scenario.class("Needle").unwrap()), 46);
}

/// Each scored over 80% while only its parts were priced.
#[test]
fn no_tuned_design_is_a_bargain() {
    let designs = [
        "acceleration: 2, turns: 3, items: [(10, Dart(Fore)), (1, Bolt(Fore)), (1, Shield(3)), (1, Drive), (1, Reactor), (1, Bridge)]",
        "acceleration: 1, turns: 2, items: [(2, Beam(5, Fore)), (7, Dart(Fore)), (2, Shield(3)), (1, PointDefence), (1, Drive), (1, Reactor), (1, Bridge)]",
    ];
    let class =
        |rest| Document::new("design", &format!("(name: \"Tuned\", {rest})")).parse().unwrap();
    for (scores, design) in Yard::new().ranked(designs.map(class).into(), 0..40) {
        assert!(mean(&scores) < LIMIT, "{design:?}: {scores:?}");
    }
}

#[test]
fn a_stored_table_of_costs_keeps_its_prices() {
    let mut scenario = big_beam().scenario;
    let file: HouseRules<EncounterOne> = Document::new("old", OLD_RULES).parse().unwrap();
    scenario.house_rules = file.house_rules;
    let state = EncounterOne::start(&EncounterOne::set_up(scenario).unwrap()).unwrap();
    assert_eq!([0, 3].map(|ship| state.sheet(ShipId(ship)).points), [124, 125]);
}

#[test]
fn no_built_in_class_is_a_bargain() {
    let yard = Yard::new();
    for (scores, class) in yard.ranked(yard.rivals.clone(), 0..24) {
        assert!((0.25..LIMIT).contains(&mean(&scores)), "{}: {scores:?}", class.name);
    }
}

#[test]
fn fighters_are_no_bargain() {
    let (yard, flight) =
        (Yard::new(), built_in("deep-raid").scenario.class("Fighter Flight").cloned().unwrap());
    let mut setup = built_in("mirror");
    // Three Frigates make way for as many flights as their points will buy.
    let flights = 3 * FRIGATE / yard.price(&flight);
    let ship = |number| EncounterOne::new_ship(&format!("Flight {number}"), &flight, &());
    setup.scenario.sides[0].squadrons[1].ships = (0..flights).map(ship).collect();
    setup.scenario.classes.push(flight.clone());
    EncounterOne::deploy(&mut setup.scenario);
    let opening = Table::of(&setup).state;
    let wins = |&seed: &u64| {
        by_cadets(&opening, seed, |_, _| {}).standing.verdict.unwrap().winner == Some(Side::First)
    };
    assert!((10..70).contains(&(0..100).filter(wins).count()));
}

/// Breeds designs from the built-in classes and the Needle, and measures the best afresh.
#[test]
#[ignore = "plays about 120,000 battles"]
fn search_for_a_design_that_is_too_cheap() {
    const GENERATIONS: u64 = 14;
    let (yard, rng) = (Yard::new(), &mut Xoshiro256PlusPlus::seed_from_u64(0));
    let mut parents = [&yard.rivals[..], &big_beam().scenario.classes[..1]].concat();
    for generation in 0..GENERATIONS {
        let (brood, changes) = if generation == 0 { (16, 8) } else { (5, 2) };
        let mut designs = parents.clone();
        for parent in &parents {
            designs.extend((0..brood).map(|_| yard.altered(parent, changes, rng)));
        }
        let ranked = yard.ranked(designs, generation * 100..generation * 100 + 14);
        parents = ranked.into_iter().take(8).map(|(_, design)| design).collect();
    }
    let finalists = yard.ranked(parents, 10_000..10_250);
    println!("Against {:?}", Vec::from_iter(yard.rivals.iter().map(|class| &class.name)));
    for (scores, design) in &finalists {
        let Class { acceleration, turns, items, .. } = design;
        let (points, mean) = (yard.price(design), mean(scores));
        println!(
            "{mean:.3} {scores:.2?}: {points} points, Acc/Dec {acceleration}, Turns {turns}, {items:?}"
        );
    }
    assert!(mean(&finalists[0].0) <= LIMIT);
}
