//! What is said of an order before and after it, and orders that are given on a watcher's view.

use super::*;
use crate::{
    game::{Assignment, Explained, Losses, Role, ShipRules, Tactics},
    rules::encounter_one::{forecast, movement, wishes},
};

#[test]
fn a_beam_names_the_shield_that_stopped_it() {
    let mut table = Table::example(Options::default());
    table.knock_out(MIAMI, Item::Beam(5, Arc::Fore), 1);
    let events = table.give(table.attack(MIAMI, LEVIATHON, &[Weapon::Beam]), &[1, 100]);
    assert!(
        table.log(Seat(0), &events)[0]
            .starts_with("Miami’s Beams are stopped by Leviathon’s second shield.")
    );
}

#[test]
fn the_harm_to_expect_agrees_with_the_exact_hits() {
    let mut table = Table::example(Options::default());
    let beams = [table.salvo(MIAMI, LEVIATHON, &[Weapon::Beam])];
    let harm = forecast::harm(&table.state, &beams, LEVIATHON);
    assert!(
        (harm.hull_boxes + harm.systems - 0.930_24).abs() < 0.05 && harm.knocked_out < 0.05,
        "{harm:?}"
    );

    // With nothing but one Hull box left, any hit destroys it, and 83.8% of volleys score one.
    let sheet = &mut table.state.ships[LEVIATHON.index()].sheet;
    sheet.hull = 1;
    sheet.systems.retain(|system| matches!(system.item, Item::Shield(_)));
    let harm = forecast::harm(&table.state, &beams, LEVIATHON);
    assert!((harm.knocked_out - 0.838).abs() < 0.04, "{harm:?}");
}

#[test]
fn the_fire_after_a_move_is_what_the_ship_then_has() {
    let mut table = Table::moving(Options::default());
    let (ship, manoeuvre) = steer(MIAMI, 24, &[1]);
    let foreseen =
        forecast::exchanges(&table.state, &movement::course(&table.state, ship, &manoeuvre))[0];
    table.give(
        Order::Move(vec![(ship, manoeuvre), (FLIGHT, Manoeuvre::Fly(Point::at(120, 145)))]),
        &[],
    );
    table.give(Order::Move(vec![steer(LEVIATHON, 20, &[])]), &[2, 1]);
    let hits = |ship, target| {
        forecast::mean_hits(&table.state, &salvo::broadside(&table.state, ship, target).unwrap())
    };
    assert_eq!((foreseen.dealt, foreseen.taken), (hits(MIAMI, LEVIATHON), hits(LEVIATHON, MIAMI)));
}

#[test]
fn a_wish_is_fitted_to_the_hidden_sheet() {
    let table = Table::moving(HIDDEN);
    let fitted = |wish| EncounterOne::fit(&table.state, Seat(0), Order::Move(vec![wish]));
    assert_eq!(fitted(steer(MIAMI, 25, &[1])), Order::Move(vec![steer(MIAMI, 25, &[1])]));
    assert_eq!(fitted(steer(MIAMI, 35, &[3; 5])), Order::Move(vec![steer(MIAMI, 32, &[3; 3])]));
    assert_eq!(table.check(fitted(steer(ShipId(9), 1, &[]))), Err(Refusal::NoSuchShip));

    let table = Table::example(HIDDEN);
    let wish = wishes::to_attack(
        &EncounterOne::view(&table.state, Role::Watcher),
        SquadronId(0),
        LEVIATHON,
    );
    let everything = Order::Attack(
        SquadronId(0),
        vec![salvo::broadside(&table.state, MIAMI, LEVIATHON).unwrap()],
    );
    assert_eq!(EncounterOne::fit(&table.state, Seat(0), wish), everything);
}

#[test]
fn a_ship_with_no_mount_has_one_answer_which_a_watcher_cannot_tell() {
    let mut table = Table::example(HIDDEN);
    table.hold();
    table.give(table.attack(LEVIATHON, MIAMI, &[Weapon::Bolt]), &[1, 1]);
    let answers = |table: &Table| {
        [Seat(0).into(), Role::Watcher]
            .map(|role| EncounterOne::has_one_answer(&EncounterOne::view(&table.state, role)))
    };
    assert_eq!(answers(&table), [false, false]);
    table.knock_out(MIAMI, Item::PointDefence, 2);
    assert_eq!(answers(&table), [true, false]);
}

#[test]
fn a_summary_tells_each_side_what_it_knows_was_lost() {
    let mut table = Table::example(HIDDEN);
    let before = table.state.clone();
    let events = table.give(table.attack(MIAMI, LEVIATHON, &[Weapon::Beam]), &[52, 78, 8, 2, 9]);
    let summary = |seat| {
        let (view, mut losses) = (EncounterOne::view(&before, seat), Losses::default());
        for event in EncounterOne::redact(&view, Role::Player(seat), &events, &table.state) {
            EncounterOne::note_losses(&view, &event, &mut losses);
        }
        losses.summary(|unit| EncounterOne::who(&view, unit)).remove(0).text
    };
    assert_eq!(summary(Seat(0)), "Leviathon lost 1 Hull box or system to Miami.");
    assert_eq!(summary(Seat(1)), "Leviathon lost 1 Hull box to Miami.");
}

#[test]
fn the_admiral_is_offered_fewer_plans_in_a_battle_too_large_to_try_them_in() {
    let plans = |squadrons: usize| {
        let mut setup = built_in("mirror");
        let class = setup.scenario.classes[0].clone();
        for side in &mut setup.scenario.sides {
            let squadron = |number| {
                let name = format!("{} {number}", side.name);
                let mut squadron = EncounterOne::new_group(&name);
                squadron.ships.push(EncounterOne::new_ship(&name, &class, &()));
                squadron
            };
            side.squadrons = (0..squadrons).map(squadron).collect();
        }
        EncounterOne::deploy(&mut setup.scenario);
        let table = Table::moving_in(&setup);
        EncounterOne::plans(&table.state, Assignment::whole(Seat(0)), &mut ()).len()
    };
    assert_eq!([6, 200].map(plans), [31, 3]);
}
