use super::*;
use crate::rules::battle_cry::command;

/// What each initiative roll added to its die.
fn bonuses(sides: [&[Squad]; 2], dice: &[u8]) -> Vec<i32> {
    let events = Table::deployed(scenario("", sides)).give(Order::EndDeployment, dice);
    let bonus = |event: &Event| match event {
        Event::InitiativeRolled { roll, .. } => Some(roll.total() - roll.first()),
        _ => None,
    };
    events.iter().filter_map(bonus).collect()
}

fn acting(table: &Table) -> u16 {
    let Some((_, Decision::Act(SquadronId(squadron)))) = table.state.decision() else { panic!() };
    squadron
}

#[test]
fn lone_shadiyah_rolls_plus_six_and_a_corsair_plus_three() {
    let shadiyah = [ship("Heavy Cavalry", 0).with(SHADIYAH)];
    let corsair = [ship("Reaver Corsair", 30)];
    assert_eq!(bonuses([&[(FAIRIKA, &shadiyah)], &[("", &corsair)]], &[1, 10]), [6, 3]);
}

#[test]
fn the_brigade_rolls_plus_three_against_a_plain_die() {
    let mut brigade = vec![ship("Heavy Cavalry", 0).with(SHADIYAH), ship("Heavy Cavalry", 0)];
    brigade.extend((0..4).map(|_| ship("Missile Destroyer", 0)));
    let corsairs = [ship("Reaver Corsair", 30), ship("Reaver Corsair", 30)];
    assert_eq!(bonuses([&[(FAIRIKA, &brigade)], &[("", &corsairs)]], &[1, 10]), [3, 0]);
}

#[test]
fn only_the_best_command_ship_within_five_hexes_counts() {
    let enemy = [ship("Command Cruiser", 1), ship("Destroyer", 1)];
    let bonus = |shadiyah_at| {
        let friends = [
            ship("Destroyer", 0),
            ship("Command Cruiser", 1),
            ship("Heavy Cavalry", shadiyah_at).with(SHADIYAH),
        ];
        bonuses([&[("", &friends)], &[("", &enemy)]], &[1, 10])[0]
    };
    assert_eq!((bonus(5), bonus(6)), (2, 1));
}

#[test]
fn only_those_who_tie_roll_again() {
    let pair = || [ship("Destroyer", 0), ship("Destroyer", 0)];
    let sides: [&[Squad]; 2] = [&[("", &pair()), ("", &pair())], &[("", &pair())]];
    let mut table = Table::deployed(scenario("", sides)).begun(&[5, 6, 5, 9, 9, 1, 10]);
    let order = [(); 3].map(|()| {
        let squadron = acting(&table);
        table.give(Order::EndTurn, &[]);
        squadron
    });
    assert_eq!(order, [1, 2, 0]);
}

#[test]
fn initiative_stands_for_five_rounds() {
    let mut table = Table::new(&[ship("Destroyer", 0)], &[ship("Destroyer", 30)]);
    (0..4).for_each(|_| table.next_round());
    assert_eq!((table.state.round, acting(&table)), (5, 0));
    table.give(Order::EndTurn, &[]);
    table.give(Order::EndTurn, &[1, 10]);
    assert_eq!((table.state.round, acting(&table)), (6, 1));
}

#[test]
fn a_given_first_initiative_lasts_one_round() {
    let mut table =
        Table::with("first_initiative: Second", &[ship("Destroyer", 0)], &[ship("Destroyer", 30)]);
    assert_eq!(acting(&table), 1);
    table.next_round();
    assert_eq!(acting(&table), 0);
}

#[test]
fn skills_follow_the_size_of_the_group_and_die_with_the_commander() {
    let nine = "ship: (helmsman: 1, gunnery: 2, leadership: 3),
        squadron: (maneuver: 4, formation: 5, command: 6), fleet: (maneuver: 7, formation: 8, command: 9)";
    let in_force = |size: u16, commander: Fate| {
        let ships: Vec<_> = (0..size).map(|_| ship("Destroyer", 0)).collect();
        let mut state =
            Table::deployed(scenario("", [&[(nine, &ships)], &[("", &[ship("Destroyer", 30)])]]))
                .state;
        state.ships[0].fate = commander;
        let skills = command::skills(&state, SquadronId(0));
        [skills.speed, command::weapon_skill(&state, ShipId(size - 1)), skills.command]
            .map(|skill| skill.rating)
    };
    assert_eq!(in_force(2, Fate::InAction), [4, 5, 6]);
    assert_eq!(in_force(199, Fate::InAction), [4, 5, 6]);
    assert_eq!(in_force(200, Fate::InAction), [7, 8, 9]);
    assert_eq!(in_force(1, Fate::InAction), [1, 5, 3]);
    assert_eq!(in_force(3, Fate::Destroyed), [0, 0, 0]);
}

#[test]
fn a_fleet_stays_a_fleet_and_takes_the_higher_of_each_skill() {
    let skills = "squadron: (maneuver: 2, formation: 1), fleet: (formation: 3, command: 1)";
    let ships: Vec<_> = (0..200).map(|_| ship("Destroyer", 0)).collect();
    let sides: [&[Squad]; 2] = [&[(skills, &ships)], &[("", &[ship("Destroyer", 30)])]];
    let mut state = Table::deployed(scenario("", sides)).state;
    (50..200).for_each(|lost| state.apply(&Event::Destroyed { ship: ShipId(lost) }));
    let skills = command::skills(&state, SquadronId(0));
    let in_force = [skills.speed, command::weapon_skill(&state, ShipId(1)), skills.command];
    assert_eq!(in_force.map(|skill| skill.rating), [2, 3, 1]);
}
