use super::*;
use crate::rules::battle_cry::firing::reach;

#[test]
fn overthruster_holocron_and_epitaph_change_the_statline() {
    let heirlooms = "heirlooms: [OscillationOverthruster, JediHolocron, Epitaph]";
    let ships =
        [ship("Heavy Cavalry", 0).with(heirlooms), ship("Reaver Corsair", 0).with(heirlooms)];
    let state = Table::new(&ships, &[ship("Destroyer", 30)]).state;
    let ranges = |ship| {
        state
            .spec(ShipId(ship))
            .weapons
            .iter()
            .map(|weapon| reach(&state, weapon).1)
            .collect::<Vec<_>>()
    };
    assert_eq!((state.spec(ShipId(0)).speed, state.spec(ShipId(0)).command), (5, 1));
    assert_eq!((ranges(0), ranges(1)), (vec![10, 3], vec![10, 5, 15]));
}

#[test]
fn polyalloy_and_crystals_regenerate_each_turn_up_to_full() {
    let worn = "heirlooms: [MimeticPolyalloy, DilithiumCrystals], wear: (shields: 7, armor: 1.5)";
    let mut table = Table::new(&[ship("Battleship", 0).with(worn)], &[ship("Destroyer", 30)]);
    assert_eq!(table.layers(0), (8.0, 7.5, 20));
    table.next_round();
    assert_eq!(table.layers(0), (10.0, 8.0, 20));
}

#[test]
fn the_flux_capacitor_rolls_for_each_point_of_shields_and_not_for_armor() {
    let target = [ship("Battleship", 0).with("heirlooms: [FluxCapacitor], wear: (shields: 7)")];
    let mut table = Table::new(&[ship("Heavy Cruiser", 0)], &target);
    let mut exposed = table.clone();
    table.fire(0, 0, 1, &[10, 10, 10, 1, 2, 3, 1]);
    assert_eq!(table.layers(1), (2.0, 8.0, 20));
    exposed.set_stance(1, Stance::FullAttack);
    exposed.fire(0, 0, 1, &[10, 10, 10, 1, 1, 9, 9, 9]);
    assert_eq!(exposed.layers(1), (0.0, 7.5, 20));
}

#[test]
fn the_zohar_gives_every_benefit_for_one_turn_once() {
    let host = [ship("Heavy Cavalry", 0).with("heirlooms: [Zohar], wear: (shields: 6)")];
    let mut table = Table::new(&host, &[ship("Battleship", 2)]);
    table.give(stance(0, Stance::Zohar), &[]);
    assert_eq!(table.layers(0).0, 3.0);
    table.give(go(0, 1), &[]);
    table.give(Order::TrySpecial(ShipId(0)), &[]);
    table.fire(0, 0, 1, &roll(0, 10));
    table.give(go(0, 2), &[]);
    table.give(Order::EndTurn, &[]);
    table.fire(1, 0, 0, &roll(2, 10));
    assert_eq!(table.layers(0).0, 2.0);
    table.next_round();
    assert_eq!((table.layers(0).0, table.shot(0, 0, 1).0), (5.0, 5));
    assert_eq!(table.check(stance(0, Stance::Zohar)), Err(Refusal::NoHeirloom));
}

#[test]
fn the_song_caps_every_range_until_its_hosts_next_turn() {
    let host = [ship("Battleship", 0).with("heirlooms: [SongOfNephilim]")];
    let mut table = Table::new(&host, &[ship("Battleship", 4)]);
    table.give(Order::Sing(ShipId(0)), &[3]);
    let capped = Err(Refusal::OutOfRange { range: 4, reach: 3 });
    assert_eq!(table.check(fire(0, 0, 1)), capped);
    table.give(Order::EndTurn, &[]);
    assert_eq!(table.check(fire(1, 1, 0)), capped);
    table.next_round();
    assert_eq!(table.check(fire(0, 0, 1)), Ok(()));
    assert_eq!(table.check(Order::Sing(ShipId(0))), Err(Refusal::NoHeirloom));
}
