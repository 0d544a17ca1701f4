use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use super::*;
use crate::{
    game::conformance,
    rules::fleet_combat::{pairing, plans::Habit},
};

#[test]
fn the_printed_initiative_and_pairing() {
    let mut setup = built_in("task-force");
    // The example names no command ship.
    setup.tables.command.bonus = 0;
    let mut table = Table::of(&setup);
    table.load("initiative", &[60, 91, 16, 27, 28]).begin_round();
    let turns: Vec<_> = table.state.wing_ids().map(|wing| table.state.wing(wing).turn).collect();
    assert!(turns.iter().map(|turn| turn.margin.unwrap()).eq([30, -12, 73, 38, 43]));
    assert!(turns.iter().map(|turn| turn.place).eq([3, 4, 0, 2, 1]));

    table.attack(2, 3);
    assert_eq!(table.state.decision(), Some((Seat(1), Decision::Target(W(4)))));
    assert_eq!(
        table.check(Order::Attack { wing: W(4), target: W(2) }),
        Err(Refusal::AlreadyEngaged)
    );
    table.attack(4, 1).attack(0, 4).fight(&[]);
    let fired = table.volleys().into_iter().map(|volley| (volley.wing.0, volley.target.0));
    assert!(fired.eq([(2, 3), (3, 2), (4, 1), (1, 4), (0, 4)]), "no counter-volley at the last");
}

#[test]
fn ties_are_rolled_off_until_they_part() {
    let mut table = Table::between(&[SMALL], &[SMALL]);
    table.load("initiative", &[40, 40]).load("a tie in initiative", &[5, 5, 2, 9]).round(&[]);
    assert_eq!(table.volleys()[0].wing, W(1));
}

#[test]
fn free_targeting_lets_wings_gang_up() {
    for free in [false, true] {
        let mut setup = fleets(&[SMALL; 3], &[SMALL; 3]);
        setup.scenario.options.free_targeting = free;
        let mut table = Table::of(&setup);
        let again = Order::Attack { wing: W(1), target: W(3) };
        assert_eq!(table.begin_round().attack(0, 3).check(again).is_ok(), free);
    }
}

#[test]
fn the_third_wing_is_evaded_one_step_harder_and_not_answered() {
    let mut table = Table::between(&[LARGE], &[SMALL, SMALL, SMALL]);
    table.round(&[(0, "", "Delta")]);
    let complexities = table.tests().into_iter().map(|test| test.difficulty.complexity);
    assert!(complexities.eq([
        Complexity::Challenging,
        Complexity::Difficult,
        Complexity::Difficult
    ]));
    assert!(table.volleys().iter().map(|volley| volley.wing.0).eq([0, 1, 2, 3]));
}

#[test]
fn a_wing_withdraws_if_it_is_faster_or_left_alone() {
    let after = |fleeing: &str, enemy: &str, covered: bool| {
        let own = [fleeing, LARGE];
        let mut table = Table::between(&own[..1 + usize::from(covered)], &[enemy]);
        table.give(Order::Withdraw { wing: W(0), withdrawing: true }).round(&[]);
        assert!(table.volleys().iter().all(|volley| volley.wing != W(0)), "it holds its fire");
        table.state.wing(W(0)).fate
    };
    assert_eq!(after(SMALL, LARGE, false), Fate::Withdrawn);
    assert_eq!(after(LARGE, LARGE, false), Fate::InAction);
    assert_eq!(after(LARGE, SMALL, true), Fate::Withdrawn);
}

#[test]
fn with_standing_orders_a_round_asks_only_for_ready() {
    let mut table = Table::between(&[LARGE, LARGE], &[LARGE, LARGE]);
    let (delta, by_the_odds) = (table.pattern("Evasive Delta"), StandingOrders::BY_THE_ODDS);
    let fixed = StandingOrders {
        attack: Habit::Always(None),
        evasion: Habit::Always(Some(delta)),
        ..by_the_odds
    };
    for (wings, orders) in [([0, 1], by_the_odds), ([2, 3], fixed)] {
        table.give(Order::SetStandingOrders(wings.map(|wing| (W(wing), Some(orders))).to_vec()));
        table.give(Order::Ready);
    }
    assert_eq!((table.state.round, table.volleys().len()), (2, 4));
    assert!(table.tests().iter().all(|test| (test.pattern == delta) == (test.wing > W(1))));
    assert!(table.tests().iter().any(|test| test.wing == W(0)));
}

#[test]
fn the_first_initiative_is_a_bonus_in_round_1() {
    let mut setup = fleets(&[SMALL], &[SMALL]);
    setup.scenario.first_initiative = Some(Side::Second);
    (setup.scenario.classes[0].threshold, setup.scenario.classes[0].size) = (1000, 8);
    let (mut table, bonus) =
        (Table::of(&setup), setup.tables.rulings.first_initiative_bonus.unwrap());
    let mut margins = |rolls: &[u8]| {
        table.load("initiative", rolls).round(&[]);
        let margin = |event: &Event| match *event {
            Event::InitiativeRolled { margin, .. } => Some(margin),
            _ => None,
        };
        let first = table.volleys()[0].wing;
        (table.events.iter().filter_map(margin).collect::<Vec<_>>(), first)
    };
    assert_eq!(margins(&[1, 60]), (vec![59, bonus.into()], W(0)));
    assert_eq!(margins(&[1, 60]), (vec![59, 0], W(0)));
}

#[test]
fn a_forced_pairing_always_comes_about() {
    let (setup, mut foreseen) = (built_in("task-force"), 0);
    for seed in 0..20 {
        let (mut battle, mut rng) = (
            conformance::battle::<FleetCombat>(&setup, seed),
            Xoshiro256PlusPlus::seed_from_u64(seed),
        );
        let mut forced = Vec::new();
        while let Some((seat, decision)) = battle.state().decision() {
            let (state, order) = (
                battle.state(),
                conformance::any_order::<FleetCombat>(
                    &FleetCombat::offers(battle.state()),
                    &mut rng,
                ),
            );
            match (decision, &order) {
                (_, &Order::Attack { wing, target }) => {
                    forced.extend(pairing::forced(state, wing, target))
                }
                (Decision::Patterns, _)
                    if state.wing_ids().all(|wing| !state.wing(wing).withdrawing) =>
                {
                    foreseen += forced.len();
                    assert!(forced.drain(..).all(|[one, other]| {
                        pairing::opponents(state, one).any(|foe| foe == other)
                    }));
                }
                (Decision::Combine(_), _) => {}
                _ => forced.clear(),
            }
            battle.play(seat, order).unwrap();
        }
    }
    assert!(foreseen > 10, "{foreseen}");
}
