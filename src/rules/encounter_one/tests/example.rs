//! The printed combat example, through the real rules with its printed dice.

use super::*;
use crate::rules::encounter_one::{odds, tactics};

#[test]
fn miami_against_leviathon_gives_every_printed_number() {
    let mut table = Table::example(Options::default());
    let state = &table.state;
    assert_eq!(
        (state.spec(MIAMI).mass, state.spec(LEVIATHON).mass, state.range(MIAMI, LEVIATHON)),
        (18, 20, 92)
    );

    let aim = table.aim(MIAMI, LEVIATHON, Weapon::Beam);
    assert_eq!(aim.tactical_factor.to_string(), "5 + 2 target’s turns + 1 half own turns = 8");
    assert_close(&odds::of_strike(state, &aim), &[0.16192, 0.74592, 0.09216]);
    let events = table.give(table.attack(MIAMI, LEVIATHON, &[Weapon::Beam]), &[52, 78, 8, 2, 9]);
    assert_eq!(
        table.log(Seat(0), &events),
        [
            "Miami’s Beams break through Leviathon’s 3 shields, for 1 hit. (FF 15, 12 at 92 M, 7 for Mass, 6 at TF 5 + 2 target’s turns + 1 half own turns = 8; \
             FF 6 on St 3 is H90*, rolled 52; FF 6 on St 4 is H32, rolled 78; FF 4 on St 4 is 84*, rolled 08.)",
            "Leviathon loses one Hull box. (Red 2, black 9: Probe, which it lacks.)",
        ]
    );
    assert_eq!(table.state.sheet(LEVIATHON).hull, 19);

    // The example gives no dice for Leviathon's beams, only that they do nothing.
    let bolts = table.aim(LEVIATHON, MIAMI, Weapon::Bolt).tactical_factor;
    assert_eq!(bolts.to_string(), "4 + 1 target’s turns + 1 half own turns + 3 missile = 9");
    let everything = table.attack(LEVIATHON, MIAMI, &[Weapon::Beam, Weapon::Bolt, Weapon::Dart]);
    let events = table.give(everything, &[100, 27, 63]);
    let log = table.log(Seat(0), &events);
    assert!(log[0].starts_with("Leviathon’s Beams are stopped by Miami’s shield."));
    assert_eq!(
        log[1..],
        [
            "Leviathon launches 2 Bolts at Miami, and 1 locks on. (FF 10 at 92 M, 6 for Mass, 5 at TF 4 + 1 target’s turns + 1 half own turns + 3 missile = 9; each needs 38 or less, and rolled 27, 63.)"
        ]
    );

    assert_eq!(table.state.decision(), Some((Seat(0), Decision::Defend)));
    let events = table.give(Order::Defend(vec![(MIAMI, 2)]), &[95, 2, 3, 3, 4]);
    assert_eq!(
        table.log(Seat(0), &events),
        [
            "Miami’s point defence shoots down a Bolt. (Each mount needs 60 or less, and rolled 95, 02.)",
            "Leviathon launches 1 Dart at Miami, and it locks on. (FF 7 at 92 M, 4 for Mass, 3 at TF 4 + 1 target’s turns + 1 half own turns + 1 missile = 7; each needs 22 or less, and rolled 03.)",
            "Miami is struck by a Dart, with no point defence against it.",
            "Miami loses one fore Dart launcher. (Red 3, black 4.)",
            "Round 2",
        ]
    );
    assert!(
        events
            .iter()
            .any(|event| matches!(event, Event::Met { inbound, .. } if inbound.percent == 15))
    );
    let darts = table
        .state
        .sheet(MIAMI)
        .working()
        .filter(|(_, system)| system.item == Item::Dart(Arc::Fore));
    assert_eq!(darts.count(), 1);
}

#[test]
fn the_printed_ships_tactical_factors() {
    let (raid, convoy) =
        (Table::of(&built_in("deep-raid")).state, Table::of(&built_in("convoy")).state);
    let vadastra = convoy.roster.ship_ids().find(|&id| convoy.spec(id).name == "Vadastra").unwrap();
    let factors = [(&raid, MIAMI), (&raid, LEVIATHON), (&convoy, vadastra)].map(|(state, ship)| {
        (
            state.sheet(ship).acceleration(),
            state.sheet(ship).turns(),
            tactics::ships_factor(state, ship),
        )
    });
    assert_eq!(factors, [(12, 3, 11), (9, 3, 10), (10, 5, 12)]);
}
