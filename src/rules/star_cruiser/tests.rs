use super::{
    map::{Map, Place, Zone},
    *,
};

fn tables() -> Tables {
    crate::content::star_cruiser_tables().unwrap()
}

#[test]
fn all_twenty_transit_rows_and_the_curve_between_them() {
    let printed = "1 1.5 2 2.5 3 3.5 3.5 4 4 4.5 4.5 4.5 5 5 5 5.5 5.5 5.5 5.5 5.5";
    let transit = tables().transit;
    // A hair off each row, the curve is used in place of the table.
    for off in [0.0, 1e-9] {
        let points = |row| transit.points(f64::from(row) / 2.0 + off).exactly().to_string();
        assert_eq!((1..=20).map(points).collect::<Vec<_>>().join(" "), printed);
    }
    assert_eq!([1, 2, 3].map(|week| transit.points(8.0).steps_in(week)), [5, 6, 5]);
    assert_eq!(
        [(4.3, 1.0), (7.1, 1.0), (9.0, 0.5)].map(|(far, speed)| weeks_to_cross(far, speed)),
        [1, 2, 3]
    );
}

#[test]
fn earth_to_tirane_costs_four_and_a_long_link_two_more() {
    let stars = [[0.0; 3], [-1.63, -1.36, -3.79], [0.0, 0.0, 7.8], [50.0; 3]];
    let map = Map::new(
        &stars,
        (0..4).map(|star| (star, Zone::Inner)).collect(),
        9.4,
        Some(&tables().links),
    );
    let from_earth = map.routes(Place::Orbit(0));
    assert_eq!(
        [0, 1, 2, 3].map(|planet| from_earth.steps(Place::Orbit(planet))),
        [0, 4, 6, usize::MAX]
    );
    let outer = |star| Place::Space(star, Zone::Outer);
    assert_eq!(
        from_earth.path(Place::Orbit(1)),
        [outer(0), Place::Deep(0, 0), outer(1), Place::Orbit(1)]
    );
    assert_eq!(map.routes(Place::Orbit(1)).links(Place::Orbit(2)), 2);
}

#[test]
fn initiative_takes_every_modifier() {
    let Tables { initiative, transit, .. } = tables();
    let total = |won_last, speeds: [f64; 2], mines| {
        let fastest = speeds.map(|speed| transit.points(speed));
        initiative.test(5, &Readiness { fleet_tactics: 1, won_last, fastest, mines }).total()
    };
    assert_eq!([None, Some(true), Some(false)].map(|won| total(won, [4.0; 2], false)), [6, 8, 4]);
    assert_eq!(
        [[4.0, 2.0], [4.0, 1.5], [8.0, 1.0], [1.0, 8.0]].map(|pair| total(None, pair, false)),
        [6, 7, 8, 6]
    );
    assert_eq!(total(None, [4.0; 2], true), 8);
    assert_eq!([[0, 0], [10, 0]].map(Initiative::chance), [0.5, 1.0]);
}

#[test]
fn the_printed_recon_and_patrol() {
    let (recon, scout) =
        (tables().recon, Scout { crew_quality: 0, short_handed: false, sensor: Sensor::Moderate });
    let modifier = recon.test(0, &scout, average_signature([4, 4, 4].into_iter())).total();
    assert_eq!((modifier, recon.chance(modifier)), (6, 0.3));
    assert_eq!(average_signature([3, 4].into_iter()), 4);
    assert_eq!([1, 2, 3].map(patrol_percent), [100, 50, 33]);
}

#[test]
fn an_assault_takes_every_modifier_and_needs_twice_the_total() {
    let (assault, even) = (tables().assault, Landing { troops: [500; 2], ..Landing::default() });
    for (landing, wanted) in [
        (Landing { orbit_secured: true, ..even }, [3, 0]),
        (Landing { fortified: true, anti_air: true, ..even }, [0, 5]),
        (Landing { troops: [999, 500], ..even }, [0, 0]),
        (Landing { troops: [1500, 500], ..even }, [6, 0]),
        (Landing { troops: [500, 1000], tie: Some(0), ..even }, [2, 3]),
    ] {
        assert_eq!(assault.tests([0; 2], &landing).map(|test| test.total()), wanted);
    }
    use Decision::*;
    assert_eq!([[8, 4], [7, 4], [4, 4], [4, 8]].map(Decision::of), [Taken, GoesOn, Tied, Repulsed]);
    assert_eq!(
        [Taken, GoesOn, Tied, Repulsed].map(|end| end.chance([0; 2])),
        [0.25, 0.4, 0.1, 0.25]
    );
}
