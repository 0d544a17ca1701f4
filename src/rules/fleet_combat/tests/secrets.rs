use super::*;
use crate::{game::UndoRefusal, rules::fleet_combat::plans::Habit};

#[test]
fn the_other_side_sees_neither_a_sealed_plan_nor_a_standing_pattern() {
    let after = |open_table, name| {
        let mut setup = fleets(&[SMALL, SMALL], &[SMALL, SMALL]);
        setup.scenario.options.open_table = open_table;
        let mut table = Table::of(&setup);
        let plan = table.begin_round().attack(0, 2).plan(name, name);
        let orders =
            StandingOrders { evasion: Habit::Always(plan.evasion), ..StandingOrders::BY_THE_ODDS };
        table.give(Order::SetStandingOrders(vec![(W(1), Some(orders))]));
        table.give(Order::Seal(vec![(W(0), plan)]));
        assert_eq!(FleetCombat::has_secrets(&table.state), !open_table);
        [0, 1].map(|seat| {
            let view = FleetCombat::view(&table.state, Seat(seat));
            let log: Vec<_> =
                table.events.iter().map(|event| FleetCombat::report(&view, event)).collect();
            (view, log)
        })
    };
    let ([own, enemy], [other_own, other_enemy]) = (after(false, "Alpha"), after(false, "Theta"));
    assert!(own != other_own && enemy == other_enemy);
    assert!(after(true, "Alpha")[1] != after(true, "Theta")[1]);
}

#[test]
fn undo_cannot_take_back_the_reveal() {
    let mut history = game::History::<FleetCombat>::new(
        fleets(&[SMALL], &[SMALL]),
        game::Terms::new(1, false, vec![game::Controller::Human; 2]),
    )
    .unwrap();
    let mut refusals = Vec::new();
    while let Some((seat, _)) = history.state().decision().filter(|_| history.state().round < 2) {
        history.play(seat, FleetCombat::offers(history.state()).remove(0)).unwrap();
        refusals.push(history.undo_point().err());
    }
    assert_eq!(refusals[4..], [None, Some(UndoRefusal::DiceRolled)]);
}

#[test]
fn a_sealed_plan_and_a_standing_pattern_are_kept_byte_for_byte_until_the_reveal() {
    let twins = [0, 1].map(|choice| {
        let mut battle =
            game::conformance::battle::<FleetCombat>(&fleets(&[SMALL, SMALL], &[SMALL, SMALL]), 1);
        while let Some((seat, _)) =
            battle.state().decision().filter(|asked| asked.1 != Decision::Patterns)
        {
            battle.play(seat, FleetCombat::offers(battle.state()).remove(0)).unwrap();
        }
        let plan = plans::legal(battle.state(), W(0)).nth(1 + choice).unwrap();
        let orders =
            StandingOrders { evasion: Habit::Always(plan.evasion), ..StandingOrders::BY_THE_ODDS };
        battle
            .play(Seat(0), Order::SetStandingOrders(vec![(W(0), None), (W(1), Some(orders))]))
            .unwrap();
        battle.play(Seat(0), Order::Seal(vec![(W(0), plan)])).unwrap();
        battle
    });
    game::conformance::secret_is_kept(twins, Seat(1), FleetCombat::reveals);
}
