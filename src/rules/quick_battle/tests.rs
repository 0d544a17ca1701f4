use super::{
    land::{Army, Battle, Cell, General, Supply, Terrain, Weather},
    naval::{CrippledFate, Prospects, Rate},
    *,
};

fn tables() -> Tables {
    crate::content::quick_battle_tables().unwrap()
}

#[test]
fn every_cell_of_the_land_chart() {
    let printed: [(&[i32], &str); 10] = [
        (&[-9, -1], "S aQ aL aM aD aD aD aD aD"),
        (&[0], "S S aQ aL aM aD aD aD aD"),
        (&[1], "dQ S S aQ aL aM aD aD aD"),
        (&[2, 3], "dL dQ S S aQ aL aM aD aD"),
        (&[4, 5], "dM dL dQ S S aQ aL aM aD"),
        (&[6, 7], "dD dM dL dQ S S aQ aL aM"),
        (&[8, 9], "dD dD dM dL dQ S S aQ aL"),
        (&[10], "dD dD dD dM dL dQ S S aQ"),
        (&[11], "dD dD dD dD dM dL dQ S S"),
        (&[12, 30], "dD dD dD dD dD dM dL dQ S"),
    ];
    let chart = tables().land;
    for (dice, row) in printed {
        for &die in dice {
            let read = [150, 200, 300, 400, 600, 900, 1200, 1800, 2400]
                .map(|attacker| chart.look_up(chart.column(attacker, 600), die).1.to_string());
            assert_eq!(read.join(" "), row, "{die}");
        }
    }
}

#[test]
fn odds_round_for_the_defender_and_give_the_known_chances() {
    let chart = tables().land;
    let heading = |attacker| chart.heading(chart.column(attacker, 200));
    assert_eq!([299, 300, 1, 9000].map(heading), ["1:1", "3:2", "1:4", "4:1"]);
    for (attacker, wanted) in [(100, [0, 30, 70]), (200, [30, 40, 30]), (400, [70, 30, 0])] {
        let chances = chart.chances(chart.column(attacker, 200), 0);
        let share = |winner| {
            let won = chances.iter().filter(|(cell, _)| cell.winner() == winner);
            (won.map(|(_, chance)| chance).sum::<f64>() * 100.0).round() as u8
        };
        assert_eq!([Some(0), None, Some(1)].map(share), wanted);
    }
}

#[test]
fn every_land_modifier() {
    let tables = tables();
    let plain = Battle { armies: [Army::of_regulars(100); 2], ..Battle::default() };
    type Change = fn(&mut Army);
    let armies: [(Change, i32); 13] = [
        (|army| army.troops = [12, 12, 76, 0], 0),
        (|army| army.troops = [12, 13, 75, 0], -1),
        (|army| army.troops = [0, 50, 50, 0], -1),
        (|army| army.troops = [51, 0, 49, 0], -2),
        (|army| army.troops = [0, 0, 75, 25], 1),
        (|army| army.troops = [0, 0, 49, 51], 2),
        (|army| army.troops = [0, 50, 0, 50], 0),
        (|army| army.supply = Supply::Half, 1),
        (|army| army.supply = Supply::Out, 2),
        (|army| army.general = General::Poor, 1),
        (|army| army.general = General::Good, -1),
        (|army| army.victories = 3, -3),
        (|army| army.defeats = 2, 2),
    ];
    for (change, for_attacker) in armies {
        let modifier = |place: usize| {
            let mut battle = plain;
            change(&mut battle.armies[place]);
            battle.modifier(&tables)
        };
        assert_eq!([0, 1].map(modifier), [for_attacker, -for_attacker]);
    }
    let fields = [
        Battle { terrain: Terrain::WoodsOrHills, ..plain },
        Battle { terrain: Terrain::ForestOrMountains, ..plain },
        Battle { entrenched: true, ..plain },
        Battle { weather: Weather::Rain, ..plain },
        Battle { weather: Weather::Snow, ..plain },
    ];
    assert_eq!(fields.map(|battle| battle.modifier(&tables)), [1, 2, 2, 1, 2]);
}

#[test]
fn losses_are_by_quality_with_prisoners_generals_and_a_cap() {
    let tables = tables();
    let even = Battle { armies: [Army::of_regulars(100); 2], ..Battle::default() };
    let lost = |result| even.losses(&tables, result).map(|losses| losses.total());
    let results = [Cell::S, Cell::aQ, Cell::dL, Cell::aM, Cell::dD];
    assert_eq!(results.map(lost), [[4, 4], [9, 12], [24, 12], [9, 36], [48, 4]]);

    let host = Army { troops: [10, 90, 800, 100], ..Army::default() };
    let rout = Battle { armies: [host, Army::of_regulars(20)], ..Battle::default() };
    let fought = rout.with_dice(&tables, 1, [2, 1]);
    assert_eq!((fought.result, fought.losses[0].by_quality), (Cell::aD, [0, 4, 32, 4]));
    assert_eq!(fought.losses.map(|losses| losses.prisoners), [8, 2]);
    assert_eq!(fought.generals.map(|(_, killed)| killed), [false, true]);
    assert_eq!(Battle { capped: true, ..rout }.losses(&tables, Cell::aD)[0].total(), 20);
}

#[test]
fn every_cell_of_the_naval_chart() {
    let printed: [(&[u8], &str); 6] = [
        (&[1, 2], "NE NE NE NE NE NE"),
        (&[3, 4], "NE NE NE NE NE D-2"),
        (&[5, 6], "NE NE NE NE D-1 D-2"),
        (&[7, 8], "NE NE NE D-1 D-2 D-3"),
        (&[9], "NE NE D-1 D-1 D-3 SUNK"),
        (&[10], "D-1 D-1 D-2 D-2 SUNK SUNK"),
    ];
    let chart = tables().naval;
    for (dice, row) in printed {
        for (&die, more) in dice.iter().flat_map(|die| [(die, 0), (die, 1)]) {
            let read =
                [-3, -1, 1, 3, 5, 7].map(|least| chart.result(least + more, die).to_string());
            assert_eq!(read.join(" "), row, "{die}");
            assert_eq!(chart.result(-4, die).rating(), None);
        }
    }
    assert_eq!(chart.as_text().rows[4].1[0], "A-2");
}

#[test]
fn a_fleets_prospects_count_capture_as_well_as_sinking() {
    // At +7: NE 20%, D-2 40%, D-3 20% and SUNK 20%.
    let shown = |seas| Prospects::of(&tables(), 7, seas).for_each_ship();
    assert_eq!([0, 1].map(shown), ["12% sunk, 20% captured", "20% sunk, 20% captured"]);
    assert_eq!(Prospects::of(&tables(), -4, 0).for_each_ship(), "0% sunk, 0% captured");
}

#[test]
fn the_chances_of_a_land_battle_are_those_of_its_ten_faces() {
    let tables = tables();
    for (points, weather) in
        [90, 160, 330].into_iter().zip([Weather::Fair, Weather::Snow, Weather::Rain])
    {
        let attacker =
            Army { troops: [points, 0, 60, 0], general: General::Good, ..Army::default() };
        let battle =
            Battle { armies: [attacker, Army::of_regulars(200)], weather, ..Battle::default() };
        let results: Vec<_> =
            (1..=10).map(|die| battle.with_dice(&tables, die, [5; 2]).result).collect();
        let share = |result| results.iter().filter(|&&other| other == result).count() as f64 / 10.0;
        assert_eq!(
            battle.chances(&tables),
            results.iter().map(|&result| (result, share(result))).collect()
        );
    }
}

#[test]
fn fighting_values_and_each_ships_fate() {
    let Tables { naval, damage, .. } = tables();
    assert_eq!(
        Rate::ALL.map(|rate| naval.value([rate]).to_string()),
        ["6", "4.5", "2", "1.5", "2"]
    );
    let (third, frigate) = (naval.value([Rate::Third]), naval.value([Rate::Frigate]));
    assert_eq!([third.lead_over(frigate), frigate.lead_over(third)], [2, -2]);
    use naval::Cell::*;
    for (result, repair, fates) in
        [(D1, 10, "SCRRRR"), (D2, 20, "SCCRRR"), (D3, 30, "SSCCCR"), (Sunk, 40, "SSCCCR")]
    {
        let damage = damage.of(result).unwrap();
        let read: String =
            (1..=6).map(|die| format!("{:?}", damage.fate(die, 0)).remove(0)).collect();
        assert_eq!((damage.repair_percent, read.as_str()), (repair, fates));
    }
    let light = damage.of(D1).unwrap();
    assert_eq!(CrippledFate::ALL.map(|fate| light.chance_of(fate, 3)), [0.4, 0.1, 0.5]);
}
