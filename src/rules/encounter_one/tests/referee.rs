use rand::{RngExt, seq::IndexedRandom};

use super::*;
use crate::{
    ai,
    game::{
        Controller, History, Input, Terms, UndoRefusal,
        conformance::{self, any_modifier},
    },
    rules::encounter_one::{
        edit::{Edit, Stat},
        scenario::Wear,
        state::Placing,
    },
};

#[test]
fn a_battle_survives_typed_dice_and_any_edits() {
    assert!((0..8).map(refereed("convoy")).sum::<usize>() > 40);
    for name in ["ambush", "blockade", "carrier-strike"] {
        assert!((0..2).map(refereed(name)).sum::<usize>() > 0, "{name}");
    }
}

/// From a seed, to how many edits were made.
fn refereed(name: &str) -> impl FnMut(u64) -> usize {
    let mut setup = built_in(name);
    move |seed| {
        setup.scenario.options.hidden_sheets = seed % 2 == 1;
        conformance::check_refereed::<EncounterOne>(&setup, seed, |state, rng| {
            let ship = ShipId(rng.random_range(0..=state.ships.len() as u16));
            let at = Point::at(rng.random_range(-10..380), rng.random_range(-10..250));
            let placing = Placing {
                at,
                speed: *[0, 9, u16::MAX].choose(rng).unwrap(),
                ..state.ships[0].placing()
            };
            let items = vec![*[Item::Bridge, Item::Drive, Item::Hangar].choose(rng).unwrap()];
            match rng.random_range(0..5) {
                0 => Edit::Place(ship, placing),
                1 => {
                    Edit::SetWear(ship, Wear { hull: rng.random_range(0..20), items, fighters: 0 })
                }
                2 => Edit::Modify(ship, Stat::TacticalFactor, any_modifier(rng)),
                3 => Edit::Remove(ship),
                _ => Edit::BringIn {
                    squadron: SquadronId(rng.random_range(0..4)),
                    class: setup.scenario.classes.choose(rng).unwrap().clone(),
                    name: format!("{at:?}"),
                    placing,
                },
            }
        })
    }
}

#[test]
fn damage_can_be_set_and_mended_until_it_disables() {
    let mut state = Table::example(Options::default()).state;
    let mut set = |hull, items| {
        conformance::edit::<EncounterOne>(
            &mut state,
            &Edit::SetWear(MIAMI, Wear { hull, items, fighters: 0 }),
        )
        .unwrap();
        (state.sheet(MIAMI).hull, state.sheet(MIAMI).acceleration(), state.ship(MIAMI).fate)
    };
    assert_eq!(set(5, vec![Item::Drive; 2]), (13, 6, Fate::InAction));
    assert_eq!(set(0, Vec::new()), (18, 12, Fate::InAction));
    assert_eq!(set(0, vec![Item::Bridge]), (18, 12, Fate::Disabled));
}

#[test]
fn the_dice_statistics_expect_what_fair_dice_give() {
    assert_eq!(
        conformance::check_luck::<EncounterOne>(&built_in("mirror"), 12),
        ["Beams on shields", "Lock-ons", "Point defence"]
    );
}

#[test]
fn a_typed_roll_off_against_the_computer_can_be_undone_but_not_the_order_before_it() {
    let terms = Terms::new(1, false, vec![Controller::Human, Controller::Cadet]);
    let mut history = History::<EncounterOne>::new(built_in("deep-raid"), terms).unwrap();
    history.give(Seat(0), Input::RealDice(true)).unwrap();
    history.play(Seat(0), Order::EndAlignment).unwrap();
    ai::play_on(&mut history).unwrap();
    let (before, asked) = (history.state().clone(), history.wanted_in_words(history.state()));
    assert_eq!(asked.unwrap(), "1d10 (Empire, for the roll-off: the higher die moves second)");
    history.give(Seat(0), Input::Faces(vec![3])).unwrap();
    ai::play_on(&mut history).unwrap();
    assert_eq!((history.undo(), history.state()), (Ok(()), &before));
    assert_eq!(history.undo(), Err(UndoRefusal::DiceRolled));
}
