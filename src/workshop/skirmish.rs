//! Battles between equal fleets that are drawn at random.

use std::ops::RangeInclusive;

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use super::{
    files::{self, Design},
    fleets,
};
use crate::{
    Error,
    content::Content,
    game::{FleetParts, Named, Scenario, ShipParts, ShipRules, Side, figure},
};

/// Ships a side.
pub const SIZES: RangeInclusive<usize> = 2..=24;

const FEWEST_ON_TRIAL: usize = 4;
/// The most ships that stand against a design, and how many such fleets are drawn to choose from.
const MOST_RIVALS: usize = 60;
const DRAWS: usize = 400;

/// Both sides get the same ships, so they are equal by any measure.
pub fn skirmish<R: ShipRules>(ships: usize, seed: u64) -> Result<R::Setup, Error> {
    let (warships, mut rng) = (warships::<R>()?, Xoshiro256PlusPlus::seed_from_u64(seed));
    let drawn: Vec<_> = (0..ships).filter_map(|_| warships.choose(&mut rng)).collect();
    let mut scenario =
        between(Scenario::<R>::blank("Skirmish", ["Blue", "Amber"]), [&drawn, &drawn]);
    R::fit_table(&mut scenario);
    R::set_up(scenario)
}

/// A few ships of the design, against built-in ones that cost as nearly the same as can be found.
pub fn trial<R: ShipRules>(design: &Design<R>) -> Result<R::Setup, Error> {
    let (warships, name) = (warships::<R>()?, design.design.name());
    let tables = files::blank::<R>()?;
    let cost = |design: &Design<R>| {
        design.bill(&tables).map(|bill| bill.cost).map_err(|cause| Error::new(name, cause))
    };
    let priced = warships.iter().filter(|rival| rival.design.name() != name);
    let priced: Vec<_> =
        priced.map(|rival| Ok((rival, cost(rival)?))).collect::<Result<_, Error>>()?;
    let (each, cheapest) =
        (cost(design)?, priced.iter().map(|rival| rival.1).fold(f64::MAX, f64::min));
    let copies = (FEWEST_ON_TRIAL as f64 * cheapest / each).ceil() as usize;
    let own = vec![design; copies.clamp(FEWEST_ON_TRIAL, *SIZES.end())];
    let (budget, mut rng) = (each * own.len() as f64, Xoshiro256PlusPlus::seed_from_u64(0));
    let (mut rivals, mut spent) = (Vec::new(), f64::MAX);
    for _ in 0..DRAWS {
        let (mut drawn, mut total) = (Vec::new(), 0.0);
        while let Some(&(rival, cost)) =
            priced.choose(&mut rng).filter(|_| total < budget && drawn.len() < MOST_RIVALS)
        {
            drawn.push(rival);
            total += cost;
            if (total - budget).abs() < (spent - budget).abs() {
                (rivals, spent) = (drawn.clone(), total);
            }
        }
    }
    let sides = [(format!("{} × {name}", own.len()), budget), ("Built-in ships".to_owned(), spent)]
        .map(|(side, cost)| format!("{side}, {} {}", figure(cost.round()), R::CURRENCY));
    let blank = Scenario::<R>::blank(&format!("Trial of {name}"), [&sides[0], &sides[1]]);
    let mut scenario = between(blank, [&own, &rivals]);
    // The lab lists ships by name, which should show what the design was up against.
    let ships = scenario.sides.iter_mut().flat_map(FleetParts::ships_mut);
    ships.zip(1..).for_each(|(ship, number)| ship.rename(&format!("{} {number}", ship.class())));
    R::set_up(scenario)
}

fn warships<R: ShipRules>() -> Result<Vec<Design<R>>, Error> {
    Ok(R::library()?.into_iter().filter(R::is_warship).map(Design::of).collect())
}

fn between<R: ShipRules>(mut scenario: Scenario<R>, fleets: [&[&Design<R>]; 2]) -> Scenario<R> {
    for (designs, side) in fleets.into_iter().zip(Side::BOTH) {
        let groups = fleets::form_groups::<R>(&mut scenario.sides[side.index()], designs.len());
        for (design, group) in designs.iter().zip(groups) {
            fleets::add_ship(&mut scenario, side, group, design);
        }
    }
    scenario
}
