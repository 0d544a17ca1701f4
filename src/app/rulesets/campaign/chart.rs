//! The star chart: where each place is drawn, and how.

use std::f32::consts::PI;

use bevy::prelude::{Rect, Vec2};
use bevy_egui::egui::{self, Align2, Color32, Painter, Stroke, vec2};

use super::View;
use crate::{
    app::{
        table::{board::Board, framing::Framing},
        theme,
    },
    game::Side,
    rules::star_cruiser::map::{Place, Zone},
};

/// A system's radius, as a share of the gap between the nearest two.
const SYSTEM: f32 = 0.38;
/// The inner system's, as a share of that.
const INNER: f32 = 0.6;
/// In a system with a smaller radius on the screen, planets are not named.
const ROOM_FOR_NAMES: f32 = 75.0;

pub struct Chart<'a> {
    view: &'a View,
    stars: Vec<Vec2>,
    radius: f32,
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
            hexes: Vec::new(),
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

    fn ends(&self, link: usize) -> [Vec2; 2] {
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

    /// `lit` says which zones to light up.
    pub fn draw(&self, painter: &Painter, framing: Framing, lit: impl Fn(Place) -> bool) {
        let (roster, radius) = (&self.view.roster, self.radius * framing.zoom);
        for (number, link) in roster.map.links.iter().enumerate() {
            painter.line_segment(
                self.ends(number).map(|end| framing.to_screen(end)),
                (1.5, theme::LINE),
            );
            for place in (0..link.legs).map(|leg| Place::Deep(number, leg)) {
                let ink = if lit(place) { theme::BLUE } else { theme::MUTED.gamma_multiply(0.6) };
                painter.circle_filled(
                    framing.to_screen(self.point(place)),
                    (radius * 0.04).clamp(2.0, 5.0),
                    ink,
                );
            }
        }
        for (star, &at) in self.stars.iter().enumerate() {
            let centre = framing.to_screen(at);
            for (zone, share, fill) in
                [(Zone::Outer, 1.0, theme::PANEL), (Zone::Inner, INNER, theme::CARD)]
            {
                let (fill, edge) = match lit(Place::Space(star, zone)) {
                    true => {
                        (fill.lerp_to_gamma(theme::BLUE, 0.14), theme::BLUE.gamma_multiply(0.7))
                    }
                    false => (fill, theme::LINE),
                };
                painter.circle(centre, radius * share, fill, Stroke::new(1.0, edge));
            }
            for (share, glow) in [(0.11, 0.12), (0.075, 0.3), (0.045, 1.0)] {
                painter.circle_filled(centre, radius * share, theme::GOLD.gamma_multiply(glow));
            }
        }
        self.name_stars(painter, framing);
        for (planet, holding) in self.view.world.planets.iter().enumerate() {
            let (centre, size) = (
                framing.to_screen(self.point(Place::Orbit(planet))),
                (radius * 0.13).clamp(3.0, 13.0),
            );
            let colour = holding.owner.map_or(theme::MUTED, theme::side_colour);
            painter.circle_filled(centre, size, colour);
            if roster.objectives.iter().flatten().any(|&prize| prize == planet) {
                painter.circle_stroke(centre, size + 3.0, (1.5, theme::GOLD));
            }
            let mark = holding.owner.map(theme::side_mark).map(String::from).unwrap_or_default();
            painter.text(
                centre,
                Align2::CENTER_CENTER,
                mark,
                theme::regular(size * 1.1),
                Color32::BLACK,
            );
            // Each side's troops on the ground are an arc, on its own side of the planet.
            for side in
                Side::BOTH.into_iter().filter(|side| holding.fronts[side.index()].troops > 0)
            {
                let middle = PI * (1 - side.index()) as f32;
                let point = |step: i8| {
                    centre + egui::Vec2::angled(middle + f32::from(step) * 0.2) * (size + 6.5)
                };
                painter.line(
                    (-5..=5).map(point).collect(),
                    Stroke::new(3.5, theme::side_colour(side)),
                );
            }
            if radius >= ROOM_FOR_NAMES {
                let above = centre - vec2(0.0, size + 6.0);
                painter.text(
                    above,
                    Align2::CENTER_BOTTOM,
                    &roster.planets[planet].name,
                    theme::bold(12.0),
                    colour,
                );
            }
        }
    }

    /// In a crowd, a name gives way to those before it.
    fn name_stars(&self, painter: &Painter, framing: Framing) {
        let (radius, mut taken) = (self.radius * framing.zoom, Vec::new());
        for (star, &at) in self.stars.iter().enumerate() {
            let mined =
                Side::BOTH.into_iter().filter(|side| self.view.world.mines[star][side.index()]);
            let mines: String = mined.map(theme::side_mark).collect();
            let mines = if mines.is_empty() { mines } else { format!(" · {mines} mines") };
            let (name, font) = (
                format!("{}{mines}", self.view.roster.star_name(star)),
                theme::bold((radius * 0.2).clamp(9.0, 15.0)),
            );
            let name = painter.layout_no_wrap(name, font, theme::TEXT);
            let rect = Align2::CENTER_BOTTOM
                .anchor_size(framing.to_screen(at) - vec2(0.0, radius + 2.0), name.size());
            if !taken.iter().any(|&other| rect.intersects(other)) {
                painter.galley(rect.min, name, theme::TEXT);
                taken.push(rect);
            }
        }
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
