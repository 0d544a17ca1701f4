use rand::{RngExt, seq::IndexedRandom};

use super::*;
use crate::{
    game::{
        Modifier,
        conformance::{self, any_modifier},
    },
    rules::battle_cry::{
        edit::{Edit, Stat},
        movement,
        numbers::Points,
        scenario::{ShipEntry, Wear},
    },
};

#[test]
fn a_battle_survives_typed_dice_and_any_edits() {
    let setup = built_in("first-contact");
    let edits = |seed| {
        conformance::check_refereed::<BattleCry>(&setup, seed, |state, rng| {
            let ship = ShipId(rng.random_range(0..=state.ships.len() as u16));
            let at = Cell(rng.random_range(-1..22), rng.random_range(-1..13));
            let wear = Wear {
                shields: Points::whole(rng.random_range(0..3)),
                hp: rng.random_range(0..8),
                salvos: rng.random_range(0..2),
                ..Wear::default()
            };
            match rng.random_range(0..5) {
                0 => Edit::Move(ship, at),
                1 => Edit::SetWear(ship, wear),
                2 => Edit::Modify(ship, *Stat::ALL.choose(rng).unwrap(), any_modifier(rng)),
                3 => Edit::Remove(ship),
                _ => {
                    let class = setup.scenario.classes.choose(rng).unwrap().clone();
                    let entry =
                        ShipEntry { wear, ..ShipEntry::new(&at.to_string(), &class, Some(at)) };
                    Edit::BringIn(SquadronId(rng.random_range(0..3)), Box::new((class, entry)))
                }
            }
        })
    };
    assert!((0..6).map(edits).sum::<usize>() > 60);
}

#[test]
fn each_edit_changes_the_next_shot_or_move() {
    let mut table = Table::new(&[ship("Battleship", 0)], &[ship("Heavy Cruiser", 7)]);
    let edit =
        |table: &mut Table, edit| conformance::edit::<BattleCry>(&mut table.state, &edit).unwrap();
    let modify = |stat, name: &str, value| {
        Edit::Modify(ShipId(0), stat, Modifier { name: name.try_into().unwrap(), value })
    };
    assert_eq!(table.shot(0, 0, 1), (10, 6));
    edit(&mut table, Edit::Move(ShipId(1), Cell(1, 4)));
    assert_eq!(table.shot(0, 0, 1), (12, 6));
    edit(&mut table, Edit::SetWear(ShipId(0), Wear { hp: 10, ..Wear::default() }));
    edit(&mut table, modify(Stat::Dice, "Ace", 2));
    edit(&mut table, modify(Stat::TargetNumber, "Nebula", 1));
    edit(&mut table, modify(Stat::Speed, "Tow", 3));
    assert_eq!(
        (table.shot(0, 0, 1), movement::declared_speed(&table.state, ShipId(0))),
        ((8, 7), 4)
    );
    edit(&mut table, modify(Stat::Dice, "Hangover", -2));
    let aim = table.aim(0, 0, 1).unwrap();
    assert_eq!(aim.dice.to_string(), "12 − 6 degraded + 2 Ace − 2 Hangover = 6");
    assert_eq!(aim.target_number.to_string(), "6 + 1 Nebula = 7");
    edit(&mut table, Edit::Remove(ShipId(1)));
    assert_eq!(table.aim(0, 0, 1), Err(Refusal::NoSuchShip));
}

#[test]
fn the_dice_statistics_expect_what_fair_dice_give() {
    assert_eq!(
        conformance::check_luck::<BattleCry>(&built_in("first-contact"), 20),
        ["Attack dice", "Skill dice"]
    );
}
