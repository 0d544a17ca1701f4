//! Draws the star chart: territory, links, stars and planets, and their names.

use std::f32::consts::PI;

use bevy_egui::egui::{self, Color32, Rect, Stroke};
use xxhash_rust::xxh3::xxh3_64;

use super::chart::{Chart, INNER};
use crate::app::table::framing::Framing;
use crate::{
    app::{
        panels::pictures,
        table::{
            labels::{Label, Rank},
            surface::Surface,
        },
        theme,
    },
    campaign::looks::{Climate, Spectrum},
    game::Side,
    rules::star_cruiser::map::{Place, Zone},
};
use bevy_egui::egui::Painter;

/// A planet with a smaller radius on the screen is not named.
const SMALLEST_NAMED: f32 = 4.5;
pub const SMALLEST_IN_FULL: f32 = 10.0;

/// A star's colour, and its radius as a share of its system's.
fn star_look(spectrum: Spectrum) -> (Color32, f32) {
    let ([red, green, blue], size) = match spectrum {
        Spectrum::O => ([130, 160, 255], 0.19),
        Spectrum::B => ([160, 190, 255], 0.17),
        Spectrum::A => ([200, 218, 255], 0.15),
        Spectrum::F => ([255, 250, 235], 0.13),
        Spectrum::G => ([255, 232, 150], 0.115),
        Spectrum::K => ([255, 180, 100], 0.1),
        Spectrum::M => ([255, 110, 80], 0.075),
    };
    (Color32::from_rgb(red, green, blue), size)
}

impl Chart<'_> {
    /// Empty space that the whole chart fits, in the painter's part of a panel.
    pub fn in_panel(&self, painter: Painter) -> Surface<'static> {
        painter.rect_filled(painter.clip_rect(), 8.0, theme::SPACE);
        let framing = Framing::fitting(self.board().bounds, painter.clip_rect().shrink(10.0));
        Surface::new(painter, framing, Default::default(), None)
    }

    /// `lit` says which places to light up.
    pub fn draw(&self, surface: &Surface, lit: impl Fn(Place) -> bool) {
        (0..self.stars.len()).for_each(|star| self.territory(surface, star));
        (0..self.view.roster.map.links.len()).for_each(|link| self.link(surface, link, &lit));
        (0..self.stars.len()).for_each(|star| self.system(surface, star, &lit));
        (0..self.view.world.planets.len()).for_each(|planet| self.planet(surface, planet));
    }

    /// The sides that hold a planet there.
    fn holders(&self, star: usize) -> impl Iterator<Item = Side> {
        let is_here = move |planet| matches!(self.view.roster.map.zone(Place::Orbit(planet)), Place::Space(at, _) if at == star);
        Side::BOTH.into_iter().filter(move |&side| self.view.planets_of(side).any(is_here))
    }

    fn territory(&self, surface: &Surface, star: usize) {
        let area = surface.square(self.stars[star], self.radius * 2.4);
        for side in self.holders(star) {
            pictures::glow(
                &surface.painter,
                area.center(),
                area.width() / 2.0,
                theme::side_colour(side).gamma_multiply(0.55),
            );
        }
    }

    fn link(&self, surface: &Surface, number: usize, lit: impl Fn(Place) -> bool) {
        surface.line(self.ends(number), Stroke::new(1.5, theme::MUTED.gamma_multiply(0.5)));
        let size = (self.radius * surface.framing.zoom * 0.04).clamp(2.0, 5.0);
        for place in
            (0..self.view.roster.map.links[number].legs).map(|leg| Place::Deep(number, leg))
        {
            let (centre, ink) = (
                surface.framing.to_screen(self.point(place)),
                if lit(place) { theme::TEXT } else { theme::SPACE },
            );
            surface.painter.circle(centre, size, ink, Stroke::new(1.0, theme::MUTED));
            surface.keep_clear(Rect::from_pos(centre).expand(size));
        }
    }

    fn system(&self, surface: &Surface, star: usize, lit: impl Fn(Place) -> bool) {
        let (painter, roster) = (&surface.painter, &self.view.roster);
        let (centre, radius) =
            (surface.framing.to_screen(self.stars[star]), self.radius * surface.framing.zoom);
        for (zone, share) in [(Zone::Outer, 1.0), (Zone::Inner, INNER)] {
            let (fill, edge) =
                if lit(Place::Space(star, zone)) { (0.05, 0.7) } else { (0.0, 0.14) };
            painter.circle(
                centre,
                radius * share,
                theme::TEXT.gamma_multiply(fill),
                Stroke::new(1.0, theme::TEXT.gamma_multiply(edge)),
            );
        }
        let (colour, size) = star_look(roster.setup.scenario.stars[star].spectrum);
        let size = (radius * size).max(2.0);
        pictures::glow(painter, centre, size * 5.5, colour.gamma_multiply(0.8));
        painter.circle_filled(centre, size, colour);
        pictures::glow(painter, centre, size * 1.6, Color32::WHITE);
        let body = Rect::from_pos(centre).expand(size * 1.2);
        surface.keep_clear(body);

        let held: String =
            self.holders(star).map(|side| format!("{} ", theme::side_mark(side))).collect();
        let mined = Side::BOTH.into_iter().filter(|side| self.view.world.mines[star][side.index()]);
        let mines: String = mined.map(theme::side_mark).collect();
        let mines =
            if mines.is_empty() { mines } else { format!(" · {mines} mines, for initiative") };
        let (name, size) = (
            format!("{held}{}{mines}", roster.star_name(star)),
            (radius * 0.2).round().clamp(11.0, 15.0),
        );
        let subject = Rect::from_pos(centre).expand(radius * 0.2);
        surface.label(Label::words(painter, Rank::Name, subject, &name, size, theme::TEXT));
    }

    /// On the screen.
    pub fn planet_radius(&self, surface: &Surface) -> f32 {
        (self.radius * surface.framing.zoom * 0.17).clamp(3.5, 30.0)
    }

    fn planet(&self, surface: &Surface, planet: usize) {
        let (painter, roster) = (&surface.painter, &self.view.roster);
        let (spec, holding) = (&roster.planets[planet], self.view.world.planets[planet]);
        let centre = surface.framing.to_screen(self.point(Place::Orbit(planet)));
        let (size, seed) = (self.planet_radius(surface), xxh3_64(spec.name.as_bytes()));
        let climate = spec.climate.unwrap_or(Climate::ALL[seed as usize % Climate::ALL.len()]);
        pictures::planet(painter, climate, seed, centre, size);
        let colour = holding.owner.map_or(theme::MUTED, theme::side_colour);
        holding.owner.map(|_| painter.circle_stroke(centre, size + 2.0, (1.5, colour)));
        // Each side's troops on the ground are an arc, on its own side of the planet.
        for side in Side::BOTH.into_iter().filter(|side| holding.fronts[side.index()].troops > 0) {
            let middle = PI * (1 - side.index()) as f32;
            let point = |step: i8| {
                centre + egui::Vec2::angled(middle + f32::from(step) * 0.2) * (size + 6.5)
            };
            painter.line((-5..=5).map(point).collect(), Stroke::new(3.5, theme::side_colour(side)));
        }
        let body = Rect::from_pos(centre).expand(size + 2.0);
        surface.keep_clear(body);
        if size < SMALLEST_NAMED {
            return;
        }
        let name = holding
            .owner
            .map_or(spec.name.clone(), |side| format!("{} {}", theme::side_mark(side), spec.name));
        let wanted_by =
            Side::BOTH.into_iter().filter(|side| roster.objectives[side.index()].contains(&planet));
        let notes: Vec<_> =
            wanted_by.map(|side| format!("★ Objective for {}", theme::side_mark(side))).collect();
        // From afar there is room for a figure, and not for a word.
        let is_near = size >= SMALLEST_IN_FULL;
        let name = format!("{name} · {}{}", if is_near { "worth " } else { "" }, spec.value);
        surface.label(match notes[..] {
            [] if is_near => Label::words(painter, Rank::Name, body, &name, 12.0, colour),
            [] => Label::words(painter, Rank::Minor, body, &name, 11.0, colour),
            _ => Label::plate(painter, Rank::Chosen, body, (&name, colour), &[], &notes),
        });
    }
}
