use super::*;

#[test]
fn a_near_miss_halves_offense_and_a_wide_one_thirds_it() {
    let damage = |roll| {
        80 - Table::between(&[LARGE], &[LARGE]).load_skill("a volley", &[roll]).round(&[]).size(1)
    };
    assert_eq!([60, 61, 90, 91].map(damage), [15, 5, 5, 1]);
}

#[test]
fn numbers_add_one_for_each_twenty_more_ships() {
    let offenses = |count| {
        let mut table =
            Table::between(&[&format!(r#"(class: "Small", count: {count})"#)], &[SMALL]);
        table
            .round(&[])
            .volleys()
            .iter()
            .map(|volley| volley.aim.offense.total())
            .collect::<Vec<_>>()
    };
    assert_eq!([19, 20, 60].map(offenses), [[10, 10], [11, 10], [13, 10]]);
}

#[test]
fn massed_fire_multiplies_by_a_fifth_of_the_ships() {
    let mut setup = fleets(&[r#"(class: "Large", count: 11)"#], &[LARGE]);
    setup.scenario.options.massed_fire = true;
    let mut table = Table::of(&setup);
    table.round(&[]);
    assert_eq!([88 - table.size(0), 80 - table.size(1)], [15 * 2, 15 * 3]);
}

/// The damage on each ship that is hit, when 27 falls on ships of that Size.
fn spread(size: u8, roll: u8, die: &[u8]) -> Vec<u8> {
    let mut setup = fleets(&[SMALL], &[LARGE]);
    (setup.scenario.classes[0].weapon.damage, setup.scenario.classes[1].size) = (32 * 20, size);
    let mut table = Table::of(&setup);
    table.load("the spread of damage", &[roll]).load("the ships hit", die).round(&[]);
    (10..20).map(|ship| table.state.damage(ShipId(ship))).filter(|&damage| damage > 0).collect()
}

#[test]
fn the_printed_spread_of_27_and_the_rest_of_the_table() {
    assert_eq!(spread(20, 18, &[]), [13, 13, 1]);
    assert_eq!(spread(20, 17, &[]), [20, 7]);
    assert_eq!(spread(8, 33, &[]), [8, 8, 8, 3]);
    assert_eq!(spread(20, 34, &[]), [9, 9, 9]);
    assert_eq!(spread(20, 67, &[]), [6, 6, 6, 6, 3]);
    assert_eq!(spread(20, 83, &[]), [5, 5, 5, 5, 5, 2]);
    assert_eq!(spread(20, 84, &[4]), [3; 9]);
}

#[test]
fn figures_fall_with_losses_but_never_rise() {
    let after = |ships: &str| {
        let mut table = Table::between(&[SMALL], &[ships]);
        let before = table.state.figures(W(1));
        [before, table.round(&[]).state.figures(W(1))]
            .map(|figures| (figures.ships, figures.offense[0]))
    };
    assert_eq!(
        after(r#"(class: "Large", wear: (damage: 2)), (class: "Small")"#),
        [(2, 15), (1, 10)]
    );
    assert_eq!(after(r#"(class: "Small"), (class: "Large")"#), [(2, 15), (1, 15)]);
}

#[test]
fn a_target_that_evades_fires_back_with_what_is_left() {
    let counter = |target: &str, evasion| {
        let mut table = Table::between(&[LARGE], &[target]);
        table.round(&[(1, "", evasion)]).volleys().get(1).map(|volley| volley.aim.offense.total())
    };
    let mixed = r#"(class: "Large", count: 2), (class: "Small", count: 2)"#;
    assert_eq!([counter(mixed, ""), counter(mixed, "Alpha")], [Some(15), Some(10)]);
    let doomed = r#"(class: "Small", count: 2)"#;
    assert_eq!([counter(doomed, ""), counter(doomed, "Alpha")], [Some(10), None]);
}

#[test]
fn at_the_round_limit_losses_within_5_points_are_a_draw() {
    let winner = |count| {
        let mut setup = fleets(&[LARGE], &[&format!(r#"(class: "Large", count: {count})"#)]);
        setup.scenario.round_limit = 1;
        Table::of(&setup).round(&[]).state.standing.verdict.unwrap().winner
    };
    // 15 of 80 is 18.8%, of 104 is 14.4%, and of 112 is 13.4%.
    assert_eq!([13, 14].map(winner), [None, Some(Side::Second)]);
}
