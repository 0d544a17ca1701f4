//! The campaign editor's changes to a file, and the referee's to a war.

use super::*;
use crate::campaign::{
    drafting,
    edit::{Edit, MapEdit},
};

fn any_edit(state: &State, rng: &mut Xoshiro256PlusPlus) -> Edit {
    let (ship, force) = (
        ShipId(rng.random_range(0..=state.world.ships.len() as u16)),
        SquadronId(rng.random_range(0..7)),
    );
    let planet = rng.random_range(0..=state.world.planets.len());
    let owner = *[None, Some(Side::First), Some(Side::Second)].choose(rng).unwrap();
    let mut troops = || *[0, 0, 100, u16::MAX].choose(rng).unwrap();
    let edits = [
        MapEdit::Move(force, Place::Orbit(planet)),
        MapEdit::Join(ship, force),
        MapEdit::Detach(ship),
        MapEdit::Remove(ship),
        MapEdit::Repair(ship),
        MapEdit::Load { ship, troops: troops(), supplies: 0 },
        MapEdit::Planet { planet, owner, troops: troops(), landed: [troops(), troops()] },
    ];
    Edit::Map(*edits.choose(rng).unwrap())
}

#[test]
fn a_war_survives_any_edits() {
    let setup = campaign(content::CAMPAIGNS[0], |scenario| {
        (scenario.tabletop, scenario.turn_limit) = (RulesetId::FleetCombat, 5)
    });
    let edits = |seed| conformance::check_refereed::<StarCruiser>(&setup, seed, any_edit);
    assert!((0..12).map(edits).sum::<usize>() > 30);
}

#[test]
fn an_edit_changes_the_map_and_is_told_only_to_those_who_may_know() {
    let mut war = War::of(&crisis(|_| {}));
    let before = war.view(Side::Second);
    let edit = |war: &mut War, edit| conformance::edit::<StarCruiser>(&mut war.0, &Edit::Map(edit));
    edit(&mut war, MapEdit::Move(SCOUT, RIME)).unwrap();
    assert!(war.view(Side::Second) == before);
    edit(&mut war, MapEdit::Join(ShipId(0), SCOUT)).unwrap();
    assert_eq!((war.force(SCOUT).at, war.force(SCOUT).ships.last()), (RIME, Some(&ShipId(0))));

    edit(
        &mut war,
        MapEdit::Planet { planet: 3, owner: Some(Side::First), troops: 70, landed: [0, 20] },
    )
    .unwrap();
    let rime = war.view(Side::Second).world.planets[3];
    assert_eq!((rime.owner, rime.troops, rime.fronts[1].troops), (Some(Side::First), 70, 20));
    assert!(edit(&mut war, MapEdit::Join(ShipId(0), ENEMY)).is_err());
    assert!(
        edit(&mut war, MapEdit::Load { ship: ShipId(0), troops: u16::MAX, supplies: 0 }).is_err()
    );
}

#[test]
fn any_real_stars_make_a_campaign_that_can_be_played() {
    let (mut scenario, stars) =
        (Scenario::of_two_stars().unwrap(), drafting::real_stars().unwrap());
    scenario.tabletop = RulesetId::FleetCombat;
    for star in [&stars[stars.len() - 1], &stars[7]] {
        scenario.add_star(star.clone());
        scenario.add_planet(scenario.stars.len() - 1);
        let planet = scenario.planets().last().unwrap().name.clone();
        scenario.add_force(Side::Second);
        scenario.sides[1].forces.last_mut().unwrap().at.clone_from(&planet);
        scenario.sides[0].objective.push(planet);
    }
    scenario.remove_star(2);
    assert_eq!((scenario.stars.len(), scenario.sides[0].objective.len()), (3, 2));
    let text = content::writing::file("campaign", &scenario);
    let setup = StarCruiser::complete(Document::new("mine.ron", &text).parse().unwrap()).unwrap();
    assert!(played(&setup, [Controller::Cadet; 2], 1).state().standing.verdict.is_some());
}
