//! Battles between fleets that are drawn at random.

use std::ops::RangeInclusive;

use rand::{
    Rng, RngExt, SeedableRng,
    rngs::Xoshiro256PlusPlus,
    seq::{IndexedRandom, SliceRandom},
};

use super::{
    balance::{FAIR, balance},
    files::{self, Design},
    fleets,
};
use crate::{
    Error,
    content::{Content, hulls::Faction},
    game::{
        ClassParts, FleetParts, Named, Objective, Place, Scenario, ShipParts, ShipRules, Side,
        Terrain, figure,
    },
};

/// Ships a side.
pub const SIZES: RangeInclusive<usize> = 2..=24;

const FEWEST_ON_TRIAL: usize = 4;
/// The most ships that stand against a design, and how many such fleets are drawn to choose from.
const MOST_RIVALS: usize = 60;
const DRAWS: usize = 400;

/// How many battles are drawn from one seed, in search of one that can be made fair.
const MOST_ATTEMPTS: usize = 6;

/// How the fight should go for the first side, between cadets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Difficulty {
    Easier,
    #[default]
    Fair,
    Harder,
}

impl Difficulty {
    pub fn share(self) -> RangeInclusive<f64> {
        match self {
            Self::Easier => 0.65..=0.85,
            Self::Fair => FAIR,
            Self::Harder => 0.15..=0.35,
        }
    }
}

/// Two factions, terrain and an objective, all from the seed. The fleets start at about `ships` a
/// side, and the lab adjusts them.
pub async fn skirmish<R: ShipRules>(
    ships: usize,
    difficulty: Difficulty,
    seed: u64,
) -> Result<R::Setup, Error> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut balanced = balance::<R>(drawn::<R>(ships, seed, &mut rng)?, difficulty.share()).await;
    for _ in 1..MOST_ATTEMPTS {
        if balanced.is_err() {
            balanced = balance::<R>(drawn::<R>(ships, seed, &mut rng)?, difficulty.share()).await;
        }
    }
    Ok(balanced?.setup)
}

pub(super) fn drawn<R: ShipRules>(
    ships: usize,
    seed: u64,
    rng: &mut impl Rng,
) -> Result<R::Setup, Error> {
    let (warships, tables) = (warships::<R>()?, files::blank::<R>()?);
    let navy = |faction| {
        let own = warships.iter().filter(|one| Faction::of(one.design.silhouette()) == faction);
        Some((faction, priced(own, &tables).ok()?)).filter(|(_, designs)| !designs.is_empty())
    };
    let mut navies: Vec<_> = Faction::ALL.into_iter().filter_map(navy).collect();
    navies.shuffle(rng);
    // The player, who has the first side, should have a choice of ships.
    navies.truncate(2);
    navies.sort_by_key(|(_, designs)| designs.len() < 2);
    let [(own, designs), (theirs, rivals)] = &navies[..] else {
        return Err(Error::new("a skirmish", "the built-in classes are not of two factions"));
    };
    let fleet: Vec<_> = (0..ships).filter_map(|_| designs.choose(rng)).collect();
    let (enemy, _) = costing(rivals, fleet.iter().map(|one| one.1).sum(), rng);
    let fleet: Vec<_> = fleet.iter().map(|one| one.0).collect();
    let blank = Scenario::<R>::blank(&format!("Skirmish {seed}"), [own.title(), theirs.title()]);
    let mut scenario = between(blank, [&fleet, &enemy]);
    R::fit_table(&mut scenario);
    let kinds =
        Terrain::ALL.sample(rng, 1 + usize::from(R::HAS_TABLE)).copied().collect::<Vec<_>>();
    kinds.into_iter().for_each(|kind| scenario.scatter(kind, rng));
    for planet in
        scenario.terrain.iter_mut().filter(|patch| !R::HAS_TABLE && patch.kind == Terrain::Planet)
    {
        planet.held_by = Side::BOTH.choose(rng).copied();
    }
    scenario.objective = objective(&scenario, rng);
    R::set_up(scenario)
}

/// Places to hold along the middle of the table, or else each side's first ship to protect.
fn objective<R: ShipRules>(scenario: &Scenario<R>, rng: &mut impl Rng) -> Option<Objective> {
    let Some((width, height)) = R::table_size(&scenario.setting).filter(|_| rng.random_bool(0.7))
    else {
        let firsts =
            scenario.sides.iter().map(|fleet| Some(fleet.ships().next()?.name().to_owned()));
        return Some(Objective::Protect { ships: firsts.collect::<Option<_>>()?, needed: 1 });
    };
    let has_planet = scenario.terrain.iter().any(|patch| patch.kind == Terrain::Planet);
    // Each is that many sixths of the way down.
    let chosen: &[(&str, u16)] = match has_planet || rng.random() {
        true => &[("the North Beacon", 1), ("the South Beacon", 5)],
        false => &[("the North Beacon", 1), ("the Relay", 3), ("the South Beacon", 5)],
    };
    let place = |&(name, sixths): &(&str, u16)| {
        let at = ((width - 1) / 2, (height - 1) * sixths / 6);
        Place { name: name.to_owned(), at: (at.0 as i16, at.1 as i16), radius: height / 8 }
    };
    Some(Objective::Hold {
        places: chosen.iter().map(place).collect(),
        points: 3 * chosen.len() as u16,
    })
}

type Priced<'a, R> = (&'a Design<R>, f64);

fn priced<'a, R: ShipRules>(
    designs: impl Iterator<Item = &'a Design<R>>,
    tables: &R::Setup,
) -> Result<Vec<Priced<'a, R>>, Error> {
    let price = |design: &'a Design<R>| match design.bill(tables) {
        Ok(bill) => Ok((design, bill.cost)),
        Err(cause) => Err(Error::new(design.design.name(), cause)),
    };
    designs.map(price).collect()
}

/// A fleet that costs as nearly that much as can be found, and its cost.
fn costing<'a, R: ShipRules>(
    designs: &[Priced<'a, R>],
    budget: f64,
    rng: &mut impl Rng,
) -> (Vec<&'a Design<R>>, f64) {
    let (mut fleet, mut spent) = (Vec::new(), f64::MAX);
    for _ in 0..DRAWS {
        let (mut drawn, mut total) = (Vec::new(), 0.0);
        while let Some(&(design, cost)) =
            designs.choose(rng).filter(|_| total < budget && drawn.len() < MOST_RIVALS)
        {
            drawn.push(design);
            total += cost;
            if (total - budget).abs() < (spent - budget).abs() {
                (fleet, spent) = (drawn.clone(), total);
            }
        }
    }
    (fleet, spent)
}

/// A few ships of the design, against built-in ones that cost as nearly the same as can be found.
pub fn trial<R: ShipRules>(design: &Design<R>) -> Result<R::Setup, Error> {
    let (warships, name) = (warships::<R>()?, design.design.name());
    let tables = files::blank::<R>()?;
    let others = priced(warships.iter().filter(|rival| rival.design.name() != name), &tables)?;
    let each = priced([design].into_iter(), &tables)?[0].1;
    let cheapest = others.iter().map(|rival| rival.1).fold(f64::MAX, f64::min);
    let copies = (FEWEST_ON_TRIAL as f64 * cheapest / each).ceil() as usize;
    let own = vec![design; copies.clamp(FEWEST_ON_TRIAL, *SIZES.end())];
    let budget = each * own.len() as f64;
    let (rivals, spent) = costing(&others, budget, &mut Xoshiro256PlusPlus::seed_from_u64(0));
    let sides = [(format!("{} × {name}", own.len()), budget), ("Built-in ships".to_owned(), spent)]
        .map(|(side, cost)| format!("{side}, {} {}", figure(cost.round()), R::CURRENCY));
    let blank = Scenario::<R>::blank(&format!("Trial of {name}"), [&sides[0], &sides[1]]);
    let mut scenario = between(blank, [&own, &rivals]);
    // The lab lists ships by name, which should show what the design was up against.
    let ships = scenario.sides.iter_mut().flat_map(FleetParts::ships_mut);
    ships.zip(1..).for_each(|(ship, number)| ship.rename(&format!("{} {number}", ship.class())));
    R::set_up(scenario)
}

pub(super) fn warships<R: ShipRules>() -> Result<Vec<Design<R>>, Error> {
    Ok(R::library()?.into_iter().filter(R::is_warship).map(Design::of).collect())
}

pub(super) fn between<R: ShipRules>(
    mut scenario: Scenario<R>,
    fleets: [&[&Design<R>]; 2],
) -> Scenario<R> {
    for (designs, side) in fleets.into_iter().zip(Side::BOTH) {
        let groups = fleets::form_groups::<R>(&mut scenario.sides[side.index()], designs.len());
        for (design, group) in designs.iter().zip(groups) {
            fleets::add_ship(&mut scenario, side, group, design);
        }
    }
    scenario
}
