use super::*;
use crate::{
    game::Log,
    rules::battle_cry::{damage::Condition, movement::base_speed},
};

/// A battleship of 10 shields, 8 armor and 20 HP, after `hits` from the shooter's weapon.
fn battleship_after(
    shooter: &'static str,
    weapon: u8,
    hits: usize,
    wear: &'static str,
    stance: Stance,
) -> (f32, f32, u8) {
    let mut table = Table::new(&[ship(shooter, 0)], &[ship("Battleship", 1).with(wear)]);
    table.set_stance(1, stance);
    let dice = table.shot(0, weapon, 1).0 as usize;
    table.fire(0, weapon, 1, &roll(hits, dice - hits));
    table.layers(1)
}

#[test]
fn hits_go_through_shields_then_armor_then_hp() {
    let lasers = |hits, wear| battleship_after("Battleship", 0, hits, wear, Stance::Steady);
    assert_eq!(lasers(11, ""), (0.0, 7.5, 20));
    assert_eq!(lasers(6, "wear: (shields: 9, armor: 7)"), (0.0, 0.0, 17));
    assert_eq!(
        lasers(1, "wear: (shields: 9.5)"),
        (0.0, 8.0, 20),
        "half a shield stops a whole hit"
    );
}

#[test]
fn stances_change_what_a_hit_costs_the_shields_only() {
    let lasers = |hits, stance| battleship_after("Battleship", 0, hits, "", stance);
    assert_eq!(lasers(7, Stance::FullAttack), (0.0, 7.0, 20));
    assert_eq!(lasers(7, Stance::FullDefense), (6.5, 8.0, 20));
}

#[test]
fn lances_strip_armor_and_antimatter_burns_through_it() {
    let wear = "wear: (shields: 9, armor: 6.5)";
    assert_eq!(battleship_after("Heavy Cavalry", 1, 4, wear, Stance::Steady), (0.0, 0.0, 19));
    assert_eq!(battleship_after("Jardin Battleship", 1, 3, wear, Stance::Steady), (0.0, 0.5, 18));
    assert_eq!(battleship_after("Jardin Battleship", 1, 5, wear, Stance::Steady), (0.0, 0.0, 16));
}

#[test]
fn a_fourteen_hp_ship_is_degraded_at_seven_and_crippled_at_four() {
    let ghazi = |wear| {
        let table = Table::new(&[ship("Heavy Cavalry", 0).with(wear)], &[ship("Battleship", 0)]);
        (
            table.state.condition(ShipId(0)),
            table.shot(0, 0, 1).0,
            base_speed(&table.state, ShipId(0)),
        )
    };
    assert_eq!(ghazi("wear: (hp: 6)"), (Condition::Sound, 5, 4));
    assert_eq!(ghazi("wear: (hp: 7)"), (Condition::Degraded, 3, 4));
    assert_eq!(ghazi("wear: (hp: 9)"), (Condition::Degraded, 3, 4));
    assert_eq!(ghazi("wear: (hp: 10)"), (Condition::Crippled, 2, 2));
}

#[test]
fn stances_scale_the_base_pool_and_are_kept() {
    let sides: [&[Squad]; 2] =
        [&[("ship: (gunnery: 1)", &[ship("Heavy Cavalry", 0)])], &[("", &[ship("Battleship", 0)])]];
    let mut table = Table::deployed(scenario("", sides)).begun(&[10, 1]);
    table.give(stance(0, Stance::FullDefense), &[]);
    assert_eq!(table.shot(0, 0, 1).0, 3 + 1);
    table.give(stance(0, Stance::FullAttack), &[]);
    table.next_round();
    assert_eq!(table.shot(0, 0, 1).0, 10 + 1);
}

#[test]
fn rebubble_restores_half_now_and_the_rest_less_damage_and_fires_nothing() {
    let mut table =
        Table::new(&[ship("Battleship", 0).with("wear: (shields: 9)")], &[ship("Destroyer", 0)]);
    table.give(stance(0, Stance::Rebubble), &[]);
    assert_eq!(table.layers(0).0, 6.0);
    assert_eq!(table.check(fire(0, 0, 1)), Err(Refusal::Rebubbling));
    assert_eq!(table.check(stance(0, Stance::FullAttack)), Err(Refusal::StanceLocked));
    table.give(Order::EndTurn, &[]);
    table.fire(1, 0, 0, &roll(2, 1));
    table.next_round();
    assert_eq!((table.layers(0).0, table.state.ship(ShipId(0)).stance), (8.0, Stance::Steady));
    table.next_round();
    assert_eq!(table.layers(0).0, 8.0, "shields do not otherwise come back");
}

#[test]
fn antimatter_is_said_to_burn_through_armor_and_the_round_is_summed_up() {
    let mut table = Table::new(
        &[ship("Jardin Cruiser", 0)],
        &[ship("Battleship", 1).with("wear: (shields: 10)")],
    );
    let dice = table.shot(0, 1, 1).0 as usize;
    let mut log = Log::new::<BattleCry>(&table.state);
    let mut events = table.give(fire(0, 1, 1), &roll(2, dice - 2));
    events.push(Event::RoundBegan { round: 2 });
    events.iter().for_each(|event| {
        log.add::<BattleCry>(&table.state, event);
    });
    let lines: Vec<_> = log.lines().iter().map(|line| line.text.as_str()).collect();
    assert_eq!(
        lines,
        [
            "Round 1",
            "0 fires Antimatter at 1, for 2 hits.",
            "Antimatter burns through armor, so 1 loses 1 armor and 2 HP.",
            "1 lost 1 armor and 2 HP to 0.",
            "Round 2",
        ]
    );
}
