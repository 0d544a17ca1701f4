//! The course that a wing flies for each pattern.

use std::f32::consts::TAU;

use bevy::{math::cubic_splines::CubicCardinalSpline, prelude::*};

use crate::{app::table::cues::Attitude, rules::fleet_combat::patterns::Figure};

const POINTS: usize = 48;

/// In hundredths: of the way to the foe, of a table's unit to port, of the greatest climb, and of a roll.
type Waypoint = [i16; 4];

const FALTERING: &[Waypoint] = &[[4, 6, 0, 4], [2, -6, 0, -4]];

#[rustfmt::skip]
fn waypoints(figure: Figure) -> &'static [Waypoint] {
    match figure {
        Figure::Lunge => &[[15, 10, 0, 0], [42, 25, 0, 0], [30, -25, 0, 0]],
        Figure::Arc => &[[25, 120, 0, 0], [80, 150, 0, 0], [115, 135, 0, 0], [55, 100, 0, 0]],
        Figure::Swoop => &[[40, -140, 30, 0], [95, -100, 80, 0], [100, 30, 100, 0], [95, 140, 0, 0], [105, 0, -100, 0], [80, -120, -40, 0]],
        Figure::Sweep => &[[20, -130, 0, 0], [55, -90, 0, 0], [62, 0, 0, 0], [55, 90, 0, 0], [20, 130, 0, 0]],
        Figure::Rock => &[[12, 30, 0, 22], [24, -30, 0, -22], [36, 30, 0, 22], [44, -30, 0, -22], [15, -40, 0, 0]],
        Figure::Loop => &[[45, 0, -80, 0], [100, 10, -100, 0], [135, 20, 0, 25], [100, 10, 100, 50], [45, 0, 80, 100]],
        Figure::Thread => &[[50, 20, 20, 0], [80, -40, 30, 25], [100, 45, 30, 50], [120, -30, 30, 100], [100, -60, 30, 100], [55, 30, 20, 100]],
        Figure::Orbit => &[[40, 130, 40, 0], [100, 170, 70, 0], [155, 0, 0, 0], [100, -170, -70, 0], [40, -130, -40, 0]],
        Figure::Slant => &[[40, -100, 50, 0], [85, -35, 100, 0], [130, 90, 100, 0], [70, 130, 40, 0]],
        Figure::Triangle => &[[60, 90, 0, 0], [125, 170, 0, 0], [140, 0, 0, 0], [125, -170, 0, 0], [60, -90, 0, 0]],
        Figure::Pounce => &[[35, 120, 0, 0], [100, 170, 0, 0], [100, 90, 0, 0], [55, 75, 0, 0], [60, 0, 0, 0]],
        Figure::Rings => &[[70, 70, 30, 0], [125, 50, 30, 0], [120, -70, 30, 0], [70, -40, 30, 0], [85, 80, 30, 0], [130, 0, 30, 0], [75, -80, 30, 0]],
        Figure::Dive => &[[5, -70, 0, 0], [18, -85, -100, 0], [10, -30, -70, 0]],
        Figure::Break => &[[10, 0, 40, 0], [16, 10, 50, 10], [14, 120, 40, 15]],
        Figure::Dash => &[[5, 0, -40, 0], [10, 35, -40, 0], [48, 40, -20, 0], [25, -20, 0, 0]],
        Figure::Plunge => &[[10, 0, -100, 0], [16, 50, -100, 0], [22, -50, -90, 0], [26, 45, -70, 0], [10, -45, -40, 0]],
        Figure::Slalom => &[[8, 25, 0, 0], [16, -25, 0, 0], [24, 25, 0, 0], [32, -25, 0, 0]],
        Figure::FallBack => &[[4, -100, 0, 0], [-25, -90, 0, 0], [-28, -20, 0, 0]],
        Figure::Feint => &[[10, 50, 60, 0], [20, 70, 30, 0], [24, 40, -100, 0]],
        Figure::WingOver => &[[6, 0, 0, 22], [12, -60, -60, 22], [10, -120, -100, 20]],
        Figure::Roll => &[[8, 25, 30, 25], [16, 0, 40, 50], [24, -25, 30, 75], [30, 0, 0, 100]],
        Figure::Tangle => &[[20, 70, 50, 15], [5, -60, -50, -15], [30, -50, 50, 15], [-10, 60, 0, 0], [28, 30, -60, -15], [-8, -50, 40, 10]],
        Figure::Peel => &[[10, 100, 0, 15], [55, 140, -70, 0], [95, 30, -100, 0], [50, -30, -40, 0]],
        Figure::Crest => &[[12, 50, 70, 0], [22, 90, 100, 10], [16, 130, -70, 20]],
        Figure::Steps => &[[8, 60, -35, 0], [16, -60, -100, 0], [8, -35, -50, 0]],
        Figure::Jink => &[[10, 40, 20, 0], [4, -40, -20, 0], [16, -10, 20, 0], [6, 30, 0, 0]],
        Figure::Curl => &[[8, -55, 30, 0], [20, 10, 70, 0], [5, 90, 100, 0], [-20, 60, 80, 0]],
    }
}

/// It ends where it began, level and upright. With no figure, the wing only falters.
pub fn course(figure: Option<Figure>, home: Vec2, foe: Vec2) -> (Vec<Vec2>, Vec<Attitude>) {
    let waypoints = figure.map_or(FALTERING, waypoints).iter();
    let mut through = vec![Vec4::ZERO];
    through.extend(waypoints.map(|point| Vec4::from(point.map(f32::from)) / 100.0));
    through.push(Vec4::W * through[through.len() - 1].w.round());
    let curve = CubicCardinalSpline::new_catmull_rom(through).to_curve().expect("it has two ends");
    let (ahead, port) = (foe - home, (foe - home).normalize_or(Vec2::X).perp());
    let flown = |point: Vec4| {
        (home + ahead * point.x + port * point.y, Attitude { height: point.z, roll: point.w * TAU })
    };
    curve.iter_positions(POINTS).skip(1).map(flown).unzip()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{content::Playable, rules::fleet_combat::FleetCombat};

    #[test]
    fn each_pattern_has_a_course_of_its_own_that_comes_home() {
        let view = FleetCombat::example().unwrap();
        let patterns = &view.tables().patterns.rows;
        let (home, foe) = (Vec2::new(-3.0, 1.0), Vec2::new(2.0, 0.0));
        for (place, pattern) in patterns.iter().enumerate() {
            let (path, attitudes) = course(Some(pattern.figure), home, foe);
            let last = attitudes[POINTS - 1];
            assert!(path[POINTS - 1].distance(home) < 0.001, "{}", pattern.name);
            assert!(last.height.abs() < 0.001 && last.roll.cos() > 0.999, "{}", pattern.name);
            // Close Maneuvering is one pattern, in both tables.
            for other in patterns[..place].iter().filter(|other| other.name != "Close Maneuvering")
            {
                assert_ne!(waypoints(other.figure), waypoints(pattern.figure), "{}", pattern.name);
            }
        }
    }
}
