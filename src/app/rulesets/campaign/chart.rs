//! The star chart: where each place is drawn.

use std::f32::consts::PI;

use bevy::prelude::{Rect, Vec2};

use super::View;
use crate::{
    app::table::board::{Board, Grid},
    game::Side,
    rules::star_cruiser::map::{Place, Zone},
};

/// A system's radius, as a share of the gap between the nearest two.
const SYSTEM: f32 = 0.38;
/// The inner system's, as a share of that.
pub const INNER: f32 = 0.6;

pub struct Chart<'a> {
    pub(super) view: &'a View,
    pub(super) stars: Vec<Vec2>,
    pub(super) radius: f32,
}

impl<'a> Chart<'a> {
    pub fn of(view: &'a View) -> Self {
        let shown = view
            .roster
            .setup
            .scenario
            .stars
            .iter()
            .map(|star| star.shown.unwrap_or([star.at[0], star.at[1]]));
        let stars: Vec<_> = shown.map(|[x, y]| Vec2::new(x as f32, y as f32)).collect();
        let gaps = stars
            .iter()
            .enumerate()
            .flat_map(|(place, star)| stars[..place].iter().map(|other| other.distance(*star)));
        let radius = SYSTEM * gaps.reduce(f32::min).unwrap_or(1.0).max(0.1);
        Self { view, stars, radius }
    }

    pub fn board(&self) -> Board {
        let bounds = self.stars.iter().fold(Rect::EMPTY, |bounds, &star| bounds.union_point(star));
        Board {
            bounds: bounds.inflate(self.radius * 1.35),
            counter: self.radius * 0.5,
            grid: Grid::None,
        }
    }

    /// Planets are in a system's upper half, and task forces in open space in the lower.
    pub fn point(&self, place: Place) -> Vec2 {
        let map = &self.view.roster.map;
        match (place, map.zone(place)) {
            (_, Place::Space(star, zone)) => {
                let angle = match place {
                    Place::Orbit(planet) => {
                        let (before, all) = (
                            map.planets_at(place).filter(|&other| other < planet),
                            map.planets_at(place),
                        );
                        let turn = if zone == Zone::Outer { 0.28 } else { 0.0 };
                        -PI * ((before.count() as f32 + 0.5) / all.count() as f32 - turn)
                    }
                    _ => PI / 2.0,
                };
                self.stars[star]
                    + Vec2::from_angle(angle) * self.radius * [0.38, 0.8][zone as usize]
            }
            (Place::Deep(link, leg), _) => {
                let [from, to] = self.ends(link);
                // Links that cross would otherwise have their middle dots on one spot.
                let stagger = [-0.28, 0.28, 0.0][link % 3];
                let step = f32::from(leg) + 1.0 + stagger;
                from.lerp(to, step / (f32::from(map.links[link].legs) + 1.0))
            }
            _ => Vec2::ZERO,
        }
    }

    pub(super) fn ends(&self, link: usize) -> [Vec2; 2] {
        let [from, to] = self.view.roster.map.links[link].stars.map(|star| self.stars[star]);
        let rim = (to - from).normalize_or_zero() * self.radius;
        [from + rim, to - rim]
    }

    /// The points of the way, which crosses each outer system where it meets the link.
    pub fn route(&self, from: Place, to: Place) -> Vec<Vec2> {
        let path = self.view.roster.map.routes(from).path(to);
        let passed = path.into_iter().filter(|&place| matches!(place, Place::Deep(..)));
        [from].into_iter().chain(passed).chain([to]).map(|place| self.point(place)).collect()
    }

    /// The place that a click there means.
    pub fn place_at(&self, pointer: Vec2) -> Option<Place> {
        let spots =
            self.view.roster.map.places().filter(|place| !matches!(place, Place::Space(..)));
        let near = spots
            .map(|place| (place, self.point(place).distance(pointer)))
            .filter(|spot| spot.1 < 0.2 * self.radius);
        near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|spot| spot.0).or_else(|| {
            let star = self.stars.iter().position(|star| star.distance(pointer) < self.radius)?;
            let inner = self.stars[star].distance(pointer) < INNER * self.radius;
            Some(Place::Space(star, if inner { Zone::Inner } else { Zone::Outer }))
        })
    }

    /// What there is to know about the place.
    pub fn facts(&self, place: Place) -> Vec<String> {
        let roster = &self.view.roster;
        match place {
            Place::Orbit(planet) => {
                let (spec, holding) = (&roster.planets[planet], self.view.world.planets[planet]);
                let owner = holding.owner.map_or("Neutral", |side| roster.lineup.side_name(side));
                let works = [(spec.fortified, ", fortified"), (spec.anti_air, ", anti-air")];
                let works: String = works.iter().filter(|work| work.0).map(|work| work.1).collect();
                let builder = holding
                    .owner
                    .filter(|&side| roster.yard(side).is_some_and(|yard| yard.capital == planet));
                let front = |side| {
                    let (front, name) =
                        (self.view.front(side, planet), roster.lineup.side_name(side));
                    match front.troops {
                        0 => (front.open_in > self.view.world.week)
                            .then(|| format!("{name} cannot land before week {}", front.open_in)),
                        troops => Some(format!("{name} has landed {troops} troops")),
                    }
                };
                [
                    format!("{owner} · worth {}", spec.value),
                    format!("{} troops{works}", holding.troops),
                ]
                .into_iter()
                .chain(builder.map(|side| {
                    format!("The capital of {}, where it builds", roster.lineup.side_name(side))
                }))
                .chain(Side::BOTH.into_iter().filter_map(front))
                .collect()
            }
            Place::Deep(link, _) => {
                vec![format!("{:.1} light years", roster.map.links[link].light_years)]
            }
            Place::Space(..) => Vec::new(),
        }
    }
}
