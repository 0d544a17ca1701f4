//! What each side can see of the other: recon, patrols and mines.

use super::*;

const RECON: Order = Order::Recon { force: SCOUT, target: None };

/// How many ships of it the side can see: none of a contact's, and `None` if it is unseen.
fn seen(war: &War, by: Side, id: ForceId) -> Option<usize> {
    war.view(by).force(id).map(|force| force.ships.len())
}

fn scouting() -> War {
    War::of(&crisis(placed(&[(0, 1, "Alpha Centauri")])))
}

#[test]
fn a_task_force_is_unseen_even_in_orbit_of_an_enemy_planet_until_it_is_shown() {
    let mut war = War::of(&crisis(placed(&[(1, 1, "Earth")])));
    let events = war.give(Order::Move { force: SCOUT, to: RIME }, &[]);
    assert_eq!(war.told(Side::Second, &events), "");
    assert_eq!([seen(&war, Side::First, OUTRIDERS), seen(&war, Side::Second, SCOUT)], [None; 2]);
    let attack = Order::Confront { force: FLEET, target: OUTRIDERS };
    assert_eq!(war.refusal(attack.clone()), Refusal::Unseen);

    let events = war.give(Order::Show { force: SCOUT }, &[]);
    assert_eq!(war.told(Side::Second, &events), "Far Watch shows itself at Rime.");
    assert_eq!(seen(&war, Side::Second, SCOUT), Some(1));
    assert_eq!(war.refusal(Order::Show { force: SCOUT }), Refusal::Shown);
    war.end_week(&[]);
    war.give(Order::Move { force: SCOUT, to: TIRANE }, &[]);
    assert_eq!(seen(&war, Side::Second, SCOUT), Some(1));
    war.end_week(&[]);
    let events = war.give(Order::Move { force: SCOUT, to: EARTH }, &[]);
    assert_eq!(seen(&war, Side::Second, SCOUT), None);
    assert_eq!(
        war.told(Side::Second, &events),
        "Far Watch leaves Tirane, and Centauri League loses sight of it."
    );
}

#[test]
fn the_enemy_hears_of_a_split_or_a_merger_only_if_it_has_found_the_task_force() {
    for (is_shown, told) in [
        (false, ["", ""]),
        (true, ["Detachment 1 is split from Home Fleet.", "Detachment 1 joins Home Fleet."]),
    ] {
        let mut war = War::of(&crisis(|_| ()));
        is_shown.then(|| war.give(Order::Show { force: FLEET }, &[]));
        let ships = war.0.force(FLEET).unwrap().ships[1..].to_vec();
        assert_eq!(war.heard_of(Order::Split { force: FLEET, ships }), told[0]);
        let (new, _) = war.0.forces_of(Side::First).last().unwrap();
        assert_eq!(war.heard_of(Order::Merge { force: new, into: FLEET }), told[1]);
    }
}

#[test]
fn recon_makes_contacts_until_the_end_of_next_week_and_a_failure_gives_the_scout_away() {
    let mut war = scouting();
    // Sensor 12 and crew quality 1 need a 6 against the fleet's signature of 5, and a 2 against 1.
    war.give(RECON, &[5, 1]);
    let contacts = |war: &War| [ENEMY, OUTRIDERS].map(|id| seen(war, Side::First, id));
    assert_eq!((contacts(&war), seen(&war, Side::Second, SCOUT)), ([Some(0); 2], Some(1)));
    war.end_week(&[]);
    assert_eq!(contacts(&war), [Some(0); 2]);
    assert_eq!(war.refusal(Order::Confront { force: SCOUT, target: ENEMY }), Refusal::NotFound);
    war.end_week(&[]);
    assert_eq!(contacts(&war), [None; 2]);
}

#[test]
fn a_successful_recon_goes_unnoticed_and_gives_ships_speed_and_heading_for_good() {
    let mut war = scouting();
    war.0.alter(ENEMY, |force| force.duty = Duty::Bound(EARTH));
    let before = war.view(Side::Second);
    let events = war.give(RECON, &[6, 2]);
    assert!(war.told(Side::First, &events).contains("and 7 others, of speed 3, bound for Earth."));
    assert_eq!(war.view(Side::First).force(ENEMY).unwrap().heading(), Some(EARTH));
    assert!(war.view(Side::Second) == before && war.told(Side::Second, &events).is_empty());

    war.end_week(&[]);
    war.give(Order::Move { force: SCOUT, to: EARTH }, &[]);
    (0..3).for_each(|_| _ = war.end_week(&[]));
    assert_eq!([ENEMY, OUTRIDERS].map(|id| seen(&war, Side::First, id)), [None, Some(1)]);
}

#[test]
fn a_stored_recon_may_name_any_target_and_rolls_for_it_first() {
    for (target, found) in [(3, [0, 1]), (2, [8, 0]), (0, [8, 0]), (999, [8, 0])] {
        let order = crate::game::ron_text::typed_ron()
            .from_str(&format!("Recon(force: 1, target: {target})"));
        let mut war = scouting();
        war.give(order.unwrap(), &[10, 1]);
        assert_eq!([ENEMY, OUTRIDERS].map(|id| seen(&war, Side::First, id)), found.map(Some));
    }
}

#[test]
fn a_found_task_force_cannot_hide_by_merging() {
    let mut war = War::of(&crisis(placed(&[(0, 1, "Earth")])));
    war.find(SCOUT);
    war.give(Order::Merge { force: SCOUT, into: FLEET }, &[]);
    assert_eq!(seen(&war, Side::Second, FLEET), Some(9));
}

#[test]
fn a_patrol_of_two_places_finds_on_fifty_and_a_failure_tells_nobody_anything() {
    let patrol = Order::Patrol { force: FLEET, beat: vec![EARTH, Place::Space(0, Zone::Inner)] };
    let [(mut war, missed), (_, empty)] = ["Earth", "Rime"].map(|at| {
        let mut war = War::of(&crisis(placed(&[(1, 1, at)])));
        war.give(patrol.clone(), &[]);
        let events = war.end_week(&[51]);
        let logs = Side::BOTH.map(|side| war.told(side, &events));
        (war, logs)
    });
    assert!(missed == empty && !missed[1].contains("patrol"), "{missed:?}");
    assert_eq!(seen(&war, Side::First, OUTRIDERS), None);

    war.give(Order::EndTurn, &[]);
    let events = war.give(Order::EndTurn, &[50]);
    assert_eq!(war.told(Side::Second, &events), "An enemy patrol finds Outriders at Earth.");
    assert_eq!(
        [seen(&war, Side::First, OUTRIDERS), seen(&war, Side::Second, FLEET)],
        [Some(1), None]
    );
    assert_eq!(war.refusal(Order::Confront { force: SCOUT, target: OUTRIDERS }), Refusal::OffBeat);
    war.give(Order::StandBy, &[10, 1]);
    assert_eq!((war.0.world.week, war.0.stage), (3, Stage::Orders(Side::First)));
}

#[test]
fn a_patrol_confronts_a_landing_before_it_is_rolled() {
    let mut war = War::of(&crisis(placed(&[(1, 0, "Earth")])));
    war.give(Order::Patrol { force: FLEET, beat: vec![EARTH] }, &[]);
    war.give(Order::EndTurn, &[]);
    war.give(Order::Assault { force: ENEMY, planet: 0 }, &[]);
    war.give(Order::EndTurn, &[100]);
    assert_eq!(war.0.stage, Stage::Intercepting(Side::First, FLEET));
    // Two rolls for the fleets, two for the assault, and two for the next initiative.
    let events = war.quick_battle(&[1, 1, 6, 4, 10, 1]);
    let rolls = events.iter().find_map(|event| match event {
        Event::Assaulted { rolls, .. } => Some(rolls.each_ref().map(|roll| roll.total())),
        _ => None,
    });
    assert_eq!((rolls, war.0.world.week), (Some([6, 7]), 2), "the patrol has denied the orbit");
}

#[test]
fn mines_take_an_action_and_supplies_and_count_in_an_open_attack_until_they_are_cleared() {
    let mut war = War::of(&crisis(placed(&[(0, 0, "Alpha Centauri")])));
    war.give(Order::Move { force: SCOUT, to: RIME }, &[]);
    assert_eq!(war.0.world.mines, [[false; 2]; 4], "arriving lays none");
    let before = war.view(Side::Second);
    war.give(Order::LayMines { force: FLEET }, &[]);
    assert_eq!((war.0.world.mines[1], war.0.world.ships[7].supplies), ([true, false], 15));
    assert_eq!(war.refusal(Order::Move { force: FLEET, to: EARTH }), Refusal::HasActed);
    assert!(war.view(Side::Second) == before);

    let bonus = |state: &State| week::initiative_test(state, Side::First, 0).total();
    let plain = bonus(&war.0);
    let heard = war.heard_of(Order::Show { force: FLEET });
    assert!(heard.contains("Earth Union has mines in Alpha Centauri"), "{heard}");
    assert_eq!([bonus(&war.0), bonus(&war.view(Side::Second))], [plain + 2; 2]);
    war.end_week(&[]);
    assert_eq!(war.refusal(Order::LayMines { force: FLEET }), Refusal::Mined);
    war.give(Order::EndTurn, &[]);
    war.give(Order::Patrol { force: ENEMY, beat: vec![TIRANE] }, &[]);
    let events = war.give(Order::EndTurn, &[10, 1]);
    assert!(
        war.told(Side::First, &events).starts_with("The mines and drones in Alpha Centauri fall")
    );
    assert_eq!(bonus(&war.0), plain);
    assert_eq!(war.refusal(Order::LayMines { force: SCOUT }), Refusal::NoMines(5));
}

#[test]
fn undo_takes_back_a_move_but_not_a_recon_that_found_nothing() {
    let terms = Terms::new(1, false, vec![Controller::Human; 2]);
    let mut war = History::<StarCruiser>::new(crisis(|_| {}), terms).unwrap();
    war.play(Seat(0), Order::Begin).unwrap();
    if war.status() != Status::Awaiting(Seat(0)) {
        war.play(Seat(1), Order::EndTurn).unwrap();
    }
    war.play(Seat(0), Order::Move { force: SCOUT, to: RIME }).unwrap();
    war.undo().unwrap();
    war.play(Seat(0), RECON).unwrap();
    assert!(war.undo().is_err());
}

/// Changes all that the side has no right to know.
fn with_other_secrets(state: &State, side: Side, rng: &mut Xoshiro256PlusPlus) -> State {
    let (mut other, places) = (state.clone(), state.roster.map.places().collect::<Vec<_>>());
    for (id, force) in state.forces() {
        if force.side != side && !state.is_seen(force) {
            *other.world.ships[force.ships[0].index()].wear.hull_lost() = 1;
            other.alter(id, |force| {
                (force.at, force.acted) = (*places.choose(rng).unwrap(), rng.random());
                force.duty = Duty::Patrol(vec![force.at]);
            });
        } else if force.side == side && !force.shown && !state.is_invading(side.enemy(), force.at) {
            let found = rng.random();
            other.alter(id, |force| (force.identified, force.contact_until) = (found, None));
        }
    }
    other.world.records[side.enemy().index()].turn = Turn::Second;
    // A transport, since every roll for initiative shows the speed of the fastest.
    if other.fastest(side.enemy()).exactly() > 3.5 {
        crate::campaign::building::build(&mut other, side.enemy(), 4);
    }
    other
}

#[test]
fn no_view_refusal_chance_or_undo_depends_on_a_secret() {
    let mut compared = 0;
    for seed in 0..12 {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut war =
            conformance::battle::<StarCruiser>(&skirmish(RulesetId::FleetCombat, seed), seed);
        while let Status::Awaiting(by) = war.status() {
            let state = war.state();
            let (view, side) = (StarCruiser::view(state, by), state.roster.lineup.side_of(by));
            let offers = StarCruiser::offers(&view);
            if state.stage == Stage::Orders(side) {
                let other = with_other_secrets(state, side, &mut rng);
                assert!(StarCruiser::view(&other, by) == view, "seed {seed}");
                let attacks = state.forces_of(side).flat_map(|(force, _)| {
                    (0..8).map(move |target| Order::Confront { force, target: SquadronId(target) })
                });
                for order in offers.iter().cloned().chain(attacks) {
                    let answers =
                        [state, &other, &view].map(|of| StarCruiser::check(of, by, &order));
                    assert!(answers.iter().all(|answer| *answer == answers[0]), "{order:?}");
                    if answers[0].is_err() {
                        continue;
                    }
                    // What can be undone must leave the two alike.
                    let [(undoable, after), (alike, others)] = [state, &other].map(|of| {
                        let (mut after, mut events) = (of.clone(), Vec::new());
                        StarCruiser::accept(of, by, &order, &mut events);
                        events.iter().for_each(|event| StarCruiser::apply(&mut after, event));
                        (!events.iter().any(StarCruiser::reveals), StarCruiser::view(&after, by))
                    });
                    assert!(undoable == alike && (!undoable || after == others), "{order:?}");
                    compared += 1;
                }
            }
            war.play(by, conformance::any_order::<StarCruiser>(&offers, &mut rng)).unwrap();
        }
    }
    assert!(compared > 1000, "{compared}");
}

#[test]
fn a_detachments_name_does_not_count_the_enemys() {
    let names = [false, true].map(|enemy_splits| {
        let mut war = War::of(&crisis(|_| {}));
        if enemy_splits {
            war.give(Order::Split { force: FLEET, ships: vec![ShipId(0)] }, &[]);
        }
        war.give(Order::EndTurn, &[]);
        let events = war.give(Order::Split { force: ENEMY, ships: vec![ShipId(9)] }, &[]);
        war.told(Side::Second, &events)
    });
    assert_eq!(names[0], names[1]);
}

#[test]
fn an_unseen_start_or_order_is_kept_byte_for_byte_until_something_is_found() {
    let is_found = |event: &Event| {
        matches!(
            event,
            Event::Listened { .. }
                | Event::Searched { .. }
                | Event::Showed { .. }
                | Event::Caught { .. }
                | Event::Landed { .. }
                | Event::Swept { .. }
        )
    };
    let mut kept = 0;
    for seed in 0..6 {
        let starts =
            ["Tirane", "Rime"].map(|at| conformance::battle(&crisis(placed(&[(1, 1, at)])), seed));
        kept += conformance::secret_is_kept::<StarCruiser>(starts, Seat(0), is_found);

        // Not even the number of orders shows.
        let mut orders = [0; 2].map(|_| conformance::battle::<StarCruiser>(&crisis(|_| ()), seed));
        orders[1].play(Seat(1), Order::Prefer(Turn::Second)).unwrap();
        orders[1].play(Seat(1), Order::Prefer(Turn::First)).unwrap();
        kept += conformance::secret_is_kept(orders, Seat(0), is_found);
    }
    assert!(kept > 24, "{kept}");
}
