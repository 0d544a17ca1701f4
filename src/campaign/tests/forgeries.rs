//! Saves with right checksums and wrong contents.

use super::{
    old_files::{load, text},
    *,
};
use crate::{
    campaign::events::Change,
    game::{Entry, save::forgery},
};

/// By random orders. With `quick`, it never leaves the map.
fn random_war(setup: &Setup, seed: u64, quick: bool) -> History<StarCruiser> {
    let mut war = conformance::battle::<StarCruiser>(setup, seed);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    while let Status::Awaiting(by) = war.status() {
        let offers = StarCruiser::offers(&StarCruiser::view(war.state(), by));
        let order = match war.state().stage {
            Stage::Asking(..) => Order::Fight(if quick { Method::Quick } else { Method::Table }),
            _ => conformance::any_order::<StarCruiser>(&offers, &mut rng),
        };
        war.play(by, order).unwrap();
    }
    war
}

#[test]
fn a_forged_save_of_the_map_is_refused_or_safe() {
    (0..3).for_each(|seed| {
        forgery::check(&random_war(&skirmish(RulesetId::FleetCombat, seed), seed, true))
    });
}

#[test]
fn a_forged_save_of_a_war_with_battles_in_any_system_is_refused_or_safe() {
    for tabletop in RulesetId::ALL {
        let mut wars = (0..20).map(|seed| random_war(&skirmish(tabletop, seed), seed, false));
        let fights =
            |war: &History<StarCruiser>| war.events().any(|event| matches!(event, Event::Table(_)));
        forgery::check(&wars.find(fights).unwrap());
    }
}

#[test]
fn a_forged_old_save_is_refused_or_safe() {
    ["finished", "mid-battle"].into_iter().for_each(|name| forgery::check(&load(&text(name))));
}

#[test]
fn each_kind_of_flaw_is_named() {
    let war = load(&text("mid-assault"));
    let (fleet, ship) = (war.state().force(FLEET).unwrap(), war.state().ship(ShipId(0)));
    let changed = |change| Event::Changed(vec![change]);
    let with = |force| changed(Change::Force(0, Some(force)));
    let meeting = state::Meeting {
        attacker: Side::First,
        forces: [FLEET; 2],
        methods: [None; 2],
        intercepted: false,
    };
    let of_a_battle = load(&text("mid-battle")).events().last().unwrap().clone();
    for (event, cause) in [
        (Event::PlanetTaken { side: Side::First, planet: 7, garrison: None }, "no planet 7"),
        (changed(Change::Force(usize::MAX, None)), "no task force"),
        (changed(Change::Week(9, None)), "out of order"),
        (
            changed(Change::Ship(0, state::Ship { troops: 1, ..ship.clone() })),
            "more than it has room",
        ),
        (changed(Change::Force(0, None)), "not in just one task force"),
        (with(state::Force { at: Place::Deep(0, 9), ..fleet.clone() }), "no such place"),
        (Event::StageBegan(Stage::Quick(meeting)), "cannot have reached"),
        (of_a_battle, "no such battle"),
    ] {
        let entry = Entry { steps: vec![vec![event]], ..war.entries()[0].clone() };
        let flaw = war.clone().append_vetted(entry).unwrap_err().to_string();
        assert!(flaw.contains(cause), "{flaw}");
    }
}

#[test]
fn a_battle_whose_entries_are_mixed_with_the_maps_is_not_lifted_out() {
    type R = crate::rules::battle_cry::BattleCry;
    let mut war = load(&text("mid-battle"));
    assert!(Host::from(war.clone()).join::<R>().is_some());
    let last = war.entries().last().unwrap().clone();
    war = war.branch(war.steps().count() - last.steps.len());
    war.append_vetted(Entry { input: Input::Order(Order::EndTurn), ..last }).unwrap();
    assert!(Host::from(war).join::<R>().is_none());
}
