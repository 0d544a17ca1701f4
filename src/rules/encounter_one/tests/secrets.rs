use super::*;
use crate::{
    game::{Controller, History, Parley, Terms, UndoRefusal, conformance},
    rules::encounter_one::{odds, sheet::System, shields},
};

/// The state with all that `side` keeps secret changed to something else.
fn with_other_secrets(state: &State, side: Side) -> State {
    let mut other = state.clone();
    for id in state
        .roster
        .ship_ids()
        .filter(|&id| state.spec(id).side == side && state.has_own_secrets(id))
    {
        let sheet = &mut other.ships[id.index()].sheet;
        (sheet.class, sheet.points, sheet.full_acceleration, sheet.full_turns) =
            ("Other".into(), 1, 1, 1);
        sheet.hull += 1;
        sheet.systems.retain(|system| system.seen.is_some());
        sheet.systems.reverse();
        for system in &mut sheet.systems {
            (system.arc, system.working) =
                (Arc::ALL[(system.arc as usize + 1) % 4], !system.working);
        }
        sheet.systems.insert(
            0,
            System {
                item: Item::Shield(9),
                arc: Arc::Fore,
                working: true,
                used: false,
                seen: None,
            },
        );
    }
    for seat in state.roster.lineup.seats_of(side) {
        other.standing_orders[seat.index()].automatic_defence ^= true;
    }
    other
}

#[test]
fn a_seats_view_holds_none_of_the_others_secrets_at_any_point_of_a_battle() {
    let mut setup = built_in("convoy");
    setup.scenario.options = HIDDEN;
    let played = conformance::check::<EncounterOne>(&setup, 2);
    let (mut state, mut seen) = (EncounterOne::start(&setup).unwrap(), 0);
    for event in played.events() {
        for (seat, enemy) in [(Seat(0), Side::Second), (Seat(1), Side::First)] {
            let (view, other) =
                (EncounterOne::view(&state, seat), with_other_secrets(&state, enemy));
            assert!(view == EncounterOne::view(&other, seat), "before {event:?}");
            assert!(view != EncounterOne::view(&with_other_secrets(&state, enemy.enemy()), seat));
            if let Event::Aligned { ship, .. } | Event::Damaged { ship, .. } = *event {
                assert_eq!(
                    EncounterOne::report(&view, event).is_none(),
                    state.spec(ship).side == enemy && !state.ship(ship).probed
                );
                seen += 1;
            }
        }
        state.apply(event);
    }
    assert!(seen > 20);
    assert!(*EncounterOne::view(&state, Seat(0)) == state, "the sheets are shown at the end");
}

#[test]
fn the_enemy_learns_a_system_when_it_is_used_and_odds_follow_what_it_knows() {
    let mut table = Table::example(HIDDEN);
    let known = |table: &Table, seat, ship| -> Vec<Item> {
        EncounterOne::view(&table.state, seat)
            .sheet(ship)
            .systems
            .iter()
            .map(|system| system.item)
            .collect()
    };
    assert_eq!(known(&table, Seat(0), LEVIATHON), []);
    let guess = odds::of_strike(
        &EncounterOne::view(&table.state, Seat(0)),
        &table.aim(MIAMI, LEVIATHON, Weapon::Beam),
    );
    assert_eq!(guess.len(), 8, "as if it had no shields");

    // The hit takes a shield, but the Empire is not told.
    let events = table.give(table.attack(MIAMI, LEVIATHON, &[Weapon::Beam]), &[52, 78, 8, 1, 10]);
    assert_eq!(
        table.log(Seat(0), &events)[1..],
        ["Leviathon takes 1 hit. What it loses is on its hidden sheet."]
    );
    assert_eq!(
        table.log(Seat(1), &events)[1..],
        ["Leviathon loses one Shield 4. (Red 1, black 10.)"]
    );
    assert_eq!(known(&table, Seat(1), MIAMI), [Item::Beam(5, Arc::Fore); 3]);
    assert_eq!(
        shields::in_arc(&EncounterOne::view(&table.state, Seat(0)), LEVIATHON, Arc::Fore).len(),
        3
    );
}

#[test]
fn undo_stops_at_a_revealed_secret() {
    let mut setup = built_in("deep-raid");
    setup.scenario.options = HIDDEN;
    setup.scenario.first_initiative = Some(Side::First);
    setup.scenario.sides[0].squadrons[0].ships[1].at = Some((214, 120));
    let terms = Terms::new(1, false, vec![Controller::Human; 2]);
    let mut history = History::<EncounterOne>::new(setup, terms).unwrap();
    while let Some((seat, Decision::Align | Decision::Move)) = history.state().decision() {
        history.play(seat, EncounterOne::offers(history.state()).remove(0)).unwrap();
    }
    // Fighters alone show nothing, and roll nothing until they have been met.
    let strafe = salvo::broadside(history.state(), FLIGHT, LEVIATHON).unwrap();
    history.play(Seat(0), Order::Attack(SquadronId(0), vec![strafe])).unwrap();
    assert!(history.undo_point().is_ok());
    history.play(Seat(1), Parley::Concede.into()).unwrap();
    assert_eq!(history.undo_point(), Err(UndoRefusal::SecretRevealed), "the end shows every sheet");
}

#[test]
fn a_ships_class_and_its_shields_are_kept_from_the_enemy_until_a_system_is_used() {
    let mut setup = built_in("mirror");
    setup.scenario.options = HIDDEN;
    let is_used = |event: &Event| matches!(event, Event::SystemUsed { .. });
    let mut refitted = setup.clone();
    let mut class = refitted.scenario.classes[0].clone();
    let ships =
        refitted.scenario.sides[1].squadrons.iter_mut().flat_map(|squadron| &mut squadron.ships);
    ships
        .filter(|ship| ship.class == class.name)
        .for_each(|ship| ship.class = "Refitted".to_owned());
    (class.name, class.acceleration) = ("Refitted".to_owned(), class.acceleration + 1);
    class.items.reverse();
    refitted.scenario.classes.push(class);
    let twins = [&setup, &refitted].map(|setup| conformance::battle::<EncounterOne>(setup, 1));
    assert!(conformance::secret_is_kept(twins, Seat(0), is_used) > 2);

    // The last offers align shields in different ways.
    let aligned = [1, 2].map(|from_last| {
        let mut battle = conformance::battle::<EncounterOne>(&setup, 1);
        let mut offers = EncounterOne::offers(battle.state());
        battle.play(Seat(0), offers.remove(offers.len() - from_last)).unwrap();
        battle
    });
    assert!(conformance::secret_is_kept(aligned, Seat(1), is_used) > 2);
}
