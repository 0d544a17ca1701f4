use super::*;
use crate::rules::battle_cry::{
    odds::forecast,
    reaction::{chance_to_win, prompt},
};

/// Destroyers (Init 5) ten hexes from Jardin cruisers (Init 2), whose lasers reach seven.
fn approach(movers: usize, defenders: usize, policy: ReactionPolicy) -> Table {
    let ships = |class, column, count| (0..count).map(|_| ship(class, column)).collect::<Vec<_>>();
    let mut table =
        Table::new(&ships("Destroyer", 0, movers), &ships("Jardin Cruiser", 10, defenders));
    table.state.ships[movers..].iter_mut().for_each(|ship| ship.policy = policy);
    table
}

#[test]
fn the_winner_fires_where_the_mover_came_into_range_and_the_move_goes_on() {
    let mut table = approach(1, 1, ReactionPolicy::Ask);
    table.give(go(0, 5), &[]);
    assert_eq!(table.state.decision(), Some((Seat(1), Decision::React)));
    assert_eq!(
        table.check(Order::React(vec![attack(1, &[0, 1], 0)])),
        Err(Refusal::NoSuchReaction)
    );
    let events = table.give(Order::React(vec![attack(1, &[0], 0)]), &[5, 1, 10, 1]);
    assert!(
        events.iter().any(
            |event| matches!(event, Event::Fired(fired) if (fired.range, fired.hits) == (7, 1))
        )
    );
    let mover = table.state.ship(ShipId(0));
    assert_eq!((mover.at, mover.moved, table.seat()), (Cell(5, 4), 5, Seat(0)));
    table.give(Order::EndTurn, &[]);
    assert_eq!(table.check(fire(1, 0, 0)), Err(Refusal::AlreadyFired));
    assert_eq!(table.check(stance(1, Stance::Rebubble)), Err(Refusal::FiredBeforeRebubble));
    assert_eq!(table.check(go(1, 9)), Ok(()));
}

#[test]
fn the_mover_wins_ties_and_the_loser_keeps_its_shot() {
    let mut table = approach(1, 1, ReactionPolicy::Always);
    assert_eq!(chance_to_win(&table.state, attack(1, &[0], 0)), 0.21);
    table.give(go(0, 5), &[4, 1]);
    assert!(table.aim(1, 0, 0).is_ok());
}

#[test]
fn nothing_is_asked_of_a_ship_that_never_reacts_has_fired_or_was_already_in_range() {
    let mut never = approach(1, 1, ReactionPolicy::Never);
    let mut fired = approach(1, 1, ReactionPolicy::Ask);
    fired.state.ships[1].this_round.fired = true;
    let mut in_range = approach(1, 1, ReactionPolicy::Ask);
    in_range.state.ships[0].at = Cell(3, 4);
    for table in [&mut never, &mut fired, &mut in_range] {
        table.give(go(0, 5), &[]);
        assert_eq!(table.seat(), Seat(0));
    }
}

#[test]
fn a_group_move_is_one_prompt_and_one_roll_off_for_each_defender() {
    let mut table = approach(2, 2, ReactionPolicy::Ask);
    table.give(Order::Move(vec![(ShipId(0), Cell(4, 4)), (ShipId(1), Cell(4, 4))]), &[]);
    let choices: Vec<_> =
        prompt(&table.state, Seat(1)).iter().map(|(_, chances)| chances.len()).collect();
    assert_eq!(choices, [2, 2]);
    let greedy = Order::React(vec![attack(2, &[0], 0), attack(2, &[0], 1)]);
    assert_eq!(table.check(greedy), Err(Refusal::EmptyOrRepeated));
    table.give(Order::React(vec![attack(2, &[0], 0), attack(3, &[0], 1)]), &[1, 1, 1, 1]);
    assert_eq!((table.seat(), table.state.ship(ShipId(1)).at), (Seat(0), Cell(4, 4)));
}

#[test]
fn a_mover_destroyed_on_the_way_stops_there_and_later_reactions_lapse() {
    let mut table = approach(2, 2, ReactionPolicy::Always);
    table.state.ships[0].layers.hp = 1;
    table.state.squadrons[0].speed_bonus = Some(2);
    let events = table.give(go(0, 5), &[10, 1, 10, 10]);
    assert!(events.contains(&Event::ReactionLapsed { ship: ShipId(3) }));
    let mover = table.state.ship(ShipId(0));
    assert_eq!((mover.fate, mover.at), (Fate::Destroyed, Cell(3, 4)));
}

#[test]
fn a_standing_order_to_react_spends_no_salvo_on_no_dice() {
    let declared = |mover| {
        let mut table = Table::new(&[ship(mover, 0)], &[ship("Missile Destroyer", 16)]);
        table.state.ships[1].policy = ReactionPolicy::Always;
        let mut events = Vec::new();
        BattleCry::accept(&table.state, Seat(0), &go(0, 2), &mut events);
        events.iter().any(|event| matches!(event, Event::ReactionDeclared(_)))
    };
    assert_eq!(["Jardin Cruiser", "Heavy Cruiser"].map(declared), [false, true], "AA 3 and AA 1");
}

#[test]
fn a_reactions_shown_chance_and_dice_are_what_the_rules_then_give() {
    let mut table = approach(1, 1, ReactionPolicy::Ask);
    table.give(go(0, 5), &[]);
    let chance = prompt(&table.state, Seat(1))[0].1[0];
    let shown =
        forecast(&table.state, &[chance.attack], ShipId(0), chance.at).unwrap().aims.remove(0);
    let mut won = 0;
    for faces in (0..100).map(|both| [both / 10 + 1, both % 10 + 1, 1, 1]) {
        let (mut state, mut dice) = (table.state.clone(), ScriptedDice(faces.into()));
        let order = Order::React(vec![chance.attack]);
        for event in crate::game::conformance::give::<BattleCry>(&mut state, &order, &mut dice) {
            let Event::Fired(fired) = event else { continue };
            assert_eq!((&fired.dice, &fired.target_number), (&shown.dice, &shown.target_number));
            won += 1;
        }
    }
    assert_eq!(f64::from(won) / 100.0, chance_to_win(&table.state, chance.attack));
}
