use rand::{RngExt, seq::IndexedRandom};

use super::*;
use crate::{
    game::{
        Modifier,
        conformance::{self, any_modifier},
    },
    rules::fleet_combat::edit::{Edit, Stat},
};

#[test]
fn a_battle_survives_typed_dice_and_any_edits() {
    let setup = built_in("task-force");
    let edits = |seed| {
        conformance::check_refereed::<FleetCombat>(&setup, seed, |state, rng| {
            let (ship, wing) = (
                ShipId(rng.random_range(0..=state.damage.len() as u16)),
                W(rng.random_range(0..6)),
            );
            match rng.random_range(0..6) {
                5 => Edit::Narrate(rng.random_bool(0.7).then(|| Seat(rng.random_range(0..3)))),
                0 => Edit::Move(ship, wing),
                1 => Edit::SetDamage(ship, rng.random_range(0..8)),
                2 => Edit::Modify(wing, *Stat::ALL.choose(rng).unwrap(), any_modifier(rng)),
                3 => Edit::Remove(ship),
                _ => Edit::BringIn {
                    wing,
                    class: setup.scenario.classes.choose(rng).unwrap().clone(),
                    name: rng.random_bool(0.5).then(|| format!("{ship:?}")),
                },
            }
        })
    };
    assert!((0..60).map(edits).sum::<usize>() > 30);
}

#[test]
fn each_edit_changes_the_wings_figures_or_volley() {
    let setup = fleets(&[SMALL, LARGE], &[LARGE]);
    let mut table = Table::of(&setup);
    let mut sizes_after = |edit| {
        conformance::edit::<FleetCombat>(&mut table.state, &edit).unwrap();
        [table.size(0), table.size(1)]
    };
    assert_eq!(sizes_after(Edit::Move(ShipId(19), W(0))), [28, 72]);
    assert_eq!(sizes_after(Edit::SetDamage(ShipId(19), 3)), [25, 72]);
    assert_eq!(sizes_after(Edit::Remove(ShipId(18))), [25, 64]);
    let class = setup.scenario.classes[0].clone();
    assert_eq!(sizes_after(Edit::BringIn { wing: W(1), class, name: None }), [25, 66]);
    sizes_after(Edit::Modify(
        W(0),
        Stat::Volleys,
        Modifier { name: "Ace".try_into().unwrap(), value: 7 },
    ));
    assert_eq!(table.round(&[]).skills()[..2], [67, 60]);
    assert_eq!(table.volleys()[0].aim.skill.to_string(), "60 + 7 Ace = 67");
}

#[test]
fn the_dice_statistics_expect_what_fair_dice_give() {
    assert_eq!(
        conformance::check_luck::<FleetCombat>(&built_in("task-force"), 40),
        ["Initiative", "Patterns", "Volleys"]
    );
}

#[test]
fn the_narrator_chooses_which_ships_take_a_volley() {
    let mut table = Table::between(&[SMALL], &[LARGE]);
    conformance::edit::<FleetCombat>(&mut table.state, &Edit::Narrate(Some(Seat(0)))).unwrap();
    table.round(&[]);
    assert_eq!(table.state.decision(), Some((Seat(0), Decision::Damage(W(1)))));
    assert_eq!(table.state.next_damage(), Some(5));
    assert_eq!(table.check(Order::Strike(vec![ShipId(0)])), Err(Refusal::CannotBeHit));
    table.give(Order::Strike(vec![ShipId(17)]));
    assert_eq!((table.state.left(ShipId(17)), table.size(1)), (3, 75));
    table.give(Order::Strike(Vec::new()));
    assert_eq!(table.size(0), 2);
}

#[test]
fn real_dice_are_counted_apart_from_the_games() {
    let mut history = conformance::battle::<FleetCombat>(&built_in("task-force"), 1);
    history.give(Seat(0), game::Input::RealDice(true)).unwrap();
    while let game::Status::Awaiting(seat) = history.status() {
        let input = match history.wanted() {
            Some(wanted) => {
                game::Input::Faces(vec![
                    wanted.sides.min(3 + history.entries().len() as u8 % 5);
                    wanted.count.into()
                ])
            }
            None if history.state().round == 2
                && history
                    .entries()
                    .iter()
                    .all(|entry| entry.input != game::Input::RealDice(false)) =>
            {
                game::Input::RealDice(false)
            }
            None => game::Input::Order(
                FleetCombat::offers(&FleetCombat::view(history.state(), seat)).remove(0),
            ),
        };
        history
            .give(if matches!(input, game::Input::Order(_)) { seat } else { Seat(0) }, input)
            .unwrap();
    }
    let luck = game::Luck::of(&history.record_for(game::Role::Referee));
    let kinds = |seat| Vec::from_iter(luck.of_seat(Seat(seat)).map(|(real, _)| real));
    assert_eq!([kinds(0), kinds(1)], [vec![false, true], vec![false]]);
    let real = &luck.of_seat(Seat(0)).last().unwrap().1.faces[&100];
    assert!(real[7..].iter().all(|&count| count == 0));
}
