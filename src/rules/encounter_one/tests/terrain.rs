use super::*;
use crate::{
    game::{
        Area, Assignment, Objective, Patch, Place, ShipRules, Tactics, Terrain, Zone, conformance,
        tactics::cadets_plan,
    },
    rules::encounter_one::{
        deployment::{self, Berth},
        edit::Edit,
        forecast,
        geometry::{Circle, Heading},
        movement,
        state::Placing,
        tactics::Rule,
        terrain::{self, Mishap},
    },
};

const ROCKS: i16 = 2;
const HAZE: i16 = 4;

/// The Deep Raid, with Miami at (115, 120) and Leviathon at (244, 120).
fn with(patches: &[(Terrain, (i16, i16), u16)]) -> Setup {
    let mut setup = built_in("deep-raid");
    let patch = |&(kind, at, radius)| Patch::new(kind, Area { at, radius });
    setup.scenario.terrain = patches.iter().map(patch).collect();
    setup
}

fn cadets_move(table: &Table, heeds_terrain: bool) -> Order {
    let assignment = Assignment { heeds_terrain, ..Assignment::whole(table.seat()) };
    cadets_plan::<EncounterOne>(&table.state, assignment, &mut ()).remove(0)
}

#[test]
fn a_circle_meets_a_line_that_touches_it_and_none_that_stops_short() {
    let circle = Circle::from(Area { at: (50, 50), radius: 10 });
    let meets = |(x, y), (to_x, to_y)| {
        let ends: [Point; 2] = [Point(x, y), Point(to_x, to_y)];
        assert_eq!(circle.meets(ends[0], ends[1]), circle.meets(ends[1], ends[0]));
        circle.meets(ends[0], ends[1])
    };
    assert!(meets((0, 4000), (9000, 4000)) && !meets((0, 3999), (9000, 3999)));
    assert!(meets((0, 5000), (4000, 5000)) && !meets((0, 0), (4200, 4200)));
    assert!(meets((5000, 5000), (5000, 5000)) && meets((i32::MIN, 5000), (i32::MAX, 5000)));
}

#[test]
fn asteroids_shelter_a_target_and_a_nebula_spoils_both_ways_however_many_overlap() {
    let rocks = [(Terrain::Asteroids, (230, 120), 12), (Terrain::Asteroids, (232, 120), 12)];
    let haze = [(Terrain::Nebula, (170, 120), 10), (Terrain::Nebula, (190, 120), 10)];
    let terms = |table: &Table, ship, target| {
        let factor = table.aim(ship, target, Weapon::Beam).tactical_factor;
        let is_terrain = |term: &&(Rule, i16)| matches!(term.0, Rule::Asteroids | Rule::Nebula);
        factor.terms().iter().filter(is_terrain).copied().collect::<Vec<_>>()
    };
    for tactical_computers in [false, true] {
        let mut setup = with(&[rocks, haze].concat());
        setup.scenario.options.tactical_computers = tactical_computers;
        let table = Table::example_in(&setup);
        assert_eq!(
            terms(&table, MIAMI, LEVIATHON),
            [(Rule::Asteroids, ROCKS), (Rule::Nebula, HAZE)]
        );
        assert_eq!(terms(&table, LEVIATHON, MIAMI), [(Rule::Nebula, HAZE)]);
    }
}

#[test]
fn a_move_through_asteroids_costs_hits_for_its_speed_and_the_rest_of_the_squadron_still_moves() {
    let setup = with(&[(Terrain::Asteroids, (125, 125), 6)]);
    let hits = [20, 29, 30, 39, 40].map(|speed| setup.tables.terrain.asteroid_hits(speed));
    assert_eq!(hits, [0, 0, 1, 1, 2]);
    let mut table = Table::moving_in(&setup);
    let foreseen = |(ship, manoeuvre)| {
        terrain::mishap(&table.state, &movement::course(&table.state, ship, &manoeuvre))
    };
    let through = (FLIGHT, Manoeuvre::Fly(Point::at(140, 115)));
    assert_eq!(foreseen(steer(MIAMI, 30, &[])), Some(Mishap::Rocks { hits: 1 }));
    assert_eq!([steer(MIAMI, 29, &[]), through.clone()].map(foreseen), [None; 2]);

    let events = table.give(Order::Move(vec![steer(MIAMI, 30, &[]), through]), &[1, 2]);
    assert!(
        table.log(Seat(1), &events)[1]
            .starts_with("Miami runs through asteroids too fast, for 1 hit.")
    );
    assert_eq!(
        (table.state.sheet(MIAMI).hull, table.state.ship(FLIGHT).at),
        (17, Point::at(140, 115))
    );
}

#[test]
fn a_planet_blocks_fire_both_ways_and_the_preview_says_so() {
    let setup = with(&[(Terrain::Planet, (185, 120), 10)]);
    let table = Table::moving_in(&setup);
    let course = movement::course(&table.state, MIAMI, &movement::coasting(&table.state, MIAMI));
    let foreseen = forecast::exchanges(&table.state, &course)[0];
    assert_eq!((foreseen.is_blocked, foreseen.dealt, foreseen.taken), (true, 0.0, 0.0));
    for (ship, target) in [(MIAMI, LEVIATHON), (LEVIATHON, MIAMI)] {
        let salvo = Salvo { ship, target, slots: [0].into_iter().collect() };
        assert_eq!(salvo::check(&table.state, &salvo), Err(Refusal::Blocked));
    }
}

#[test]
fn a_ship_that_meets_a_planet_is_lost_at_its_rim_and_a_flight_stops_short() {
    let mut table = Table::moving_in(&with(&[(Terrain::Planet, (130, 120), 5)]));
    let centre = Point::at(130, 120);
    assert_eq!(
        table.check(Order::Move(vec![(FLIGHT, Manoeuvre::Fly(centre))])),
        Err(Refusal::InPlanet)
    );
    let short = movement::flying_towards(&table.state, FLIGHT, centre);
    let placing = Placing { at: centre, ..table.state.ship(MIAMI).placing() };
    let refused = conformance::edit::<EncounterOne>(&mut table.state, &Edit::Place(MIAMI, placing));
    assert!(refused.unwrap_err().to_string().contains("inside a planet"));

    let events = table.give(Order::Move(vec![steer(MIAMI, 30, &[]), (FLIGHT, short)]), &[]);
    let miami = table.state.ship(MIAMI);
    assert_eq!((miami.fate, miami.at.range_to(centre)), (Fate::Destroyed, 5));
    assert!(
        table
            .log(Seat(1), &events)
            .contains(&"Miami crashes into a planet, and is destroyed.".to_owned())
    );
}

#[test]
fn only_a_ship_that_is_alone_in_a_place_scores() {
    let scored = |at, radius| {
        let mut setup = with(&[]);
        let places = vec![Place { name: "the Buoy".to_owned(), at, radius }];
        setup.scenario.objective = Some(Objective::Hold { places, points: 1 });
        let mut table = Table::example_in(&setup);
        table.hold();
        table.hold();
        let standing = table.state.standing;
        (standing.score.points, standing.verdict.and_then(|verdict| verdict.winner))
    };
    assert_eq!(scored((230, 120), 10), ([0, 1], Some(Side::Second)));
    assert_eq!(scored((185, 120), 60), ([0, 0], None), "both are in it");
    assert_eq!(scored((120, 145), 5), ([0, 0], None), "only a flight is in it");
}

#[test]
fn a_side_with_zones_deploys_in_them_and_clear_of_planets() {
    let mut setup = with(&[(Terrain::Planet, (250, 40), 10)]);
    setup.scenario.zones = vec![Zone { side: Side::Second, at: (250, 40), radius: 30 }];
    assert!(
        !EncounterOne::start(&setup).unwrap().may_redeploy(LEVIATHON),
        "it is outside the zone"
    );
    setup.scenario.sides[1].squadrons[0].ships[0].at = Some((250, 45));
    assert!(EncounterOne::start(&setup).unwrap_err().to_string().contains("inside a planet"));
    let start = |y| deployment::nearest_start(&setup.scenario, Point::at(250, y));
    assert_eq!([70, 200, 45].map(start), [(250, 70), (250, 200), (250, 52)].map(Some));
    EncounterOne::clear_places(&mut setup.scenario.sides[1]);
    EncounterOne::deploy(&mut setup.scenario);

    let mut table = Table::of(&setup);
    assert_eq!(table.state.decision(), Some((Seat(1), Decision::Deploy)));
    let heading = Heading::default().turned(6);
    let put = |ship, x, y| Order::Deploy(vec![Berth { ship, at: Point::at(x, y), heading }]);
    assert_eq!(table.check(put(LEVIATHON, 250, 71)), Err(Refusal::OutsideZones));
    assert_eq!(table.check(put(LEVIATHON, 250, 45)), Err(Refusal::InPlanet));
    assert_eq!(table.check(put(MIAMI, 250, 70)), Err(Refusal::NotYourShip));
    table.give(put(LEVIATHON, 250, 70), &[]);
    table.give(Order::EndDeployment, &[]);
    let ship = table.state.ship(LEVIATHON);
    assert_eq!((ship.at, ship.heading), (Point::at(250, 70), heading));
    assert_eq!((table.state.round, table.state.decision()), (1, Some((Seat(0), Decision::Align))));
}

#[test]
fn the_cadet_deploys_once_and_the_admiral_weighs_each_zone() {
    let mut table = Table::of(&built_in("ambush"));
    assert!(EncounterOne::plans(&table.state, Assignment::whole(Seat(1)), &mut ()).len() >= 4);
    let first = cadets_move(&table, true);
    assert!(matches!(first, Order::Deploy(_)));
    table.give(first, &[]);
    assert_eq!(cadets_move(&table, true), Order::EndDeployment);
}

#[test]
fn the_cadet_slows_for_asteroids_unless_it_is_careless_and_even_then_misses_a_planet() {
    let mishaps = |kind, radius| {
        let table = Table::moving_in(&with(&[(kind, (150, 120), radius)]));
        [true, false].map(|heeds_terrain| {
            let Order::Move(moves) = cadets_move(&table, heeds_terrain) else { panic!() };
            terrain::mishap(&table.state, &movement::course(&table.state, MIAMI, &moves[0].1))
                .is_some()
        })
    };
    assert_eq!(mishaps(Terrain::Asteroids, 30), [false, true]);
    assert_eq!(mishaps(Terrain::Planet, 15), [false, false]);
}

#[test]
fn cadets_fight_round_a_planet_and_seldom_hit_it() {
    let mut setup = built_in("mirror");
    setup.scenario.terrain = vec![Patch::new(Terrain::Planet, Area { at: (180, 120), radius: 24 })];
    let (opening, mut crashes, mut decided) = (Table::of(&setup).state, 0, 0);
    for seed in 0..40 {
        let end = by_cadets(&opening, seed, |state, event| {
            // A wreck that drifts into it is no fault of the cadet's.
            crashes +=
                u32::from(matches!(*event, Event::Crashed { ship } if state.ship(ship).in_action()))
        });
        decided += u32::from(end.standing.verdict.unwrap().reason == Reason::NoShipsLeft);
    }
    assert!(crashes <= 5 && decided >= 20, "{crashes} crashes, and {decided} decided");
}

#[test]
fn a_record_sheet_says_what_the_terrain_does() {
    let state = Table::of(&with(&[(Terrain::Nebula, (170, 120), 10)])).state;
    assert_eq!(
        EncounterOne::table_in_words(&state).unwrap(),
        format!(
            "A table of 360 by 240 M. Nebula, within 10 of (170, 120): TF +{HAZE} for a shot that crosses it."
        )
    );
}
