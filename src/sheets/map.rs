//! A plan of a scenario's table, with where each ship starts. Lengths are in points.

use std::f32::consts::TAU;

use krilla::{geom::PathBuilder, surface::Surface};

use super::pdf::{Faces, MARGIN, PAGE, TOP, ink, rectangle, shape};
use crate::game::{
    Area, FleetParts, GroupParts, Named, Objective, Scenario, ShipRules, Side, Terrain, Trigger,
};

const TALLEST: f32 = 380.0;
/// Room for the numbers along the top and the left.
const RULER: f32 = 14.0;
/// From one row of hexes to the next, where neighbours are 1 apart.
const ROW: f32 = 0.866;
const SMALLEST_HEX: f32 = 5.0;
/// With more ships than this, their names would hide them.
const MOST_NAMED: usize = 60;
const NAME_SIZE: f32 = 6.0;

pub struct Map<'a, R: ShipRules> {
    scenario: &'a Scenario<R>,
    size: (u16, u16),
    has_hexes: bool,
    /// Points for a hex or an M.
    scale: f32,
    shows_triggers: bool,
}

impl<'a, R: ShipRules> Map<'a, R> {
    pub fn of(scenario: &'a Scenario<R>, shows_triggers: bool) -> Option<Self> {
        let size = R::table_size(&scenario.setting)?;
        let has_hexes = R::hexes_in(&scenario.setting, Area::default()).is_some();
        let mut map = Self { scenario, size, has_hexes, scale: 1.0, shows_triggers };
        let (width, height) = map.extent();
        map.scale = ((PAGE.0 - 2.0 * MARGIN - RULER) / width).min(TALLEST / height);
        Some(map)
    }

    fn extent(&self) -> (f32, f32) {
        let (width, height) = (f32::from(self.size.0), f32::from(self.size.1));
        let (width, height) = if self.has_hexes {
            (width + 0.5, ROW * (height + 1.0 / 3.0))
        } else {
            (width, height)
        };
        (width * self.scale, height * self.scale)
    }

    pub fn height(&self) -> f32 {
        RULER + self.extent().1
    }

    fn point(&self, (column, row): (i16, i16)) -> (f32, f32) {
        let (x, y) = (f32::from(column), f32::from(row));
        let (x, y) = if self.has_hexes {
            (x + 0.5 + 0.5 * f32::from(row % 2), ROW * (y + 2.0 / 3.0))
        } else {
            (x, y)
        };
        (MARGIN + RULER + x * self.scale, TOP + RULER + y * self.scale)
    }

    fn cover(&self, path: &mut PathBuilder, area: Area) {
        match R::hexes_in(&self.scenario.setting, area).filter(|_| self.scale >= SMALLEST_HEX) {
            Some(hexes) => hexes
                .into_iter()
                .for_each(|hex| polygon(path, self.point(hex), self.scale / (2.0 * ROW), 6)),
            None => self.ring(path, area),
        }
    }

    fn ring(&self, path: &mut PathBuilder, area: Area) {
        polygon(path, self.point(area.at), (f32::from(area.radius) + 0.5) * self.scale, 48);
    }

    pub fn draw(&self, surface: &mut Surface, faces @ (regular, _): Faces) {
        let (scenario, (width, height)) = (self.scenario, self.extent());
        let mut frame = PathBuilder::new();
        rectangle(&mut frame, MARGIN + RULER, TOP + RULER, width, height);
        let Some(frame) = frame.finish() else { return };
        surface.push_clip_path(&frame, &Default::default());
        for (kind, grey) in
            [(Terrain::Nebula, 232), (Terrain::Asteroids, 200), (Terrain::Planet, 150)]
        {
            ink(surface, Some(grey), None);
            let patches = scenario.terrain.iter().filter(|patch| patch.kind == kind);
            shape(surface, |path| patches.for_each(|patch| self.cover(path, patch.area())));
        }
        ink(surface, None, Some(190));
        shape(surface, |path| self.grid(path));
        let marks = self.marks();
        ink(surface, None, Some(0));
        shape(surface, |path| marks.iter().for_each(|(area, _)| self.ring(path, *area)));
        surface.pop();
        surface.draw_path(&frame);
        // Grey alone does not tell the kinds apart, so the first patch of each is named.
        let named = Terrain::ALL.into_iter().filter_map(|kind| {
            Some((
                scenario.terrain.iter().find(|patch| patch.kind == kind)?.area(),
                kind.title().to_owned(),
            ))
        });
        for (area, name) in &Vec::from_iter(marks.into_iter().chain(named)) {
            let (x, y) = self.point(area.at);
            let top = (y - (f32::from(area.radius) + 0.5) * self.scale - 2.0)
                .max(TOP + RULER + NAME_SIZE);
            regular.write_centred(surface, (x, top), NAME_SIZE + 1.0, 140.0, name);
        }
        self.rulers(surface, faces);
        self.ships(surface, faces);
    }

    fn step(&self) -> usize {
        let steps = [1, 2, 5, 10, 20, 40, 100, 200].into_iter();
        steps.into_iter().find(|&step| step as f32 * self.scale >= 14.0).unwrap_or(500)
    }

    fn grid(&self, path: &mut PathBuilder) {
        if self.has_hexes && self.scale >= SMALLEST_HEX {
            return self.cover(path, Area { at: (0, 0), radius: self.size.0 + self.size.1 });
        }
        let (step, (width, height)) = (self.step(), self.extent());
        (0..self.size.0 as i16)
            .step_by(step)
            .for_each(|x| rectangle(path, self.point((x, 0)).0, TOP + RULER, 0.0, height));
        (0..self.size.1 as i16)
            .step_by(step)
            .for_each(|y| rectangle(path, MARGIN + RULER, self.point((0, y)).1, width, 0.0));
    }

    fn rulers(&self, surface: &mut Surface, (regular, _): Faces) {
        for x in (0..self.size.0 as i16).step_by(self.step()) {
            regular.write_centred(
                surface,
                (self.point((x, 0)).0, TOP + RULER - 3.0),
                NAME_SIZE,
                30.0,
                &x.to_string(),
            );
        }
        for y in (0..self.size.1 as i16).step_by(self.step()) {
            regular.write_right(
                surface,
                (MARGIN + RULER - 2.0, self.point((0, y)).1 + 2.0),
                NAME_SIZE,
                30.0,
                &y.to_string(),
            );
        }
    }

    /// The areas that are ringed, each with its name.
    fn marks(&self) -> Vec<(Area, String)> {
        let (scenario, sides) = (self.scenario, self.scenario.side_names());
        let mut marks: Vec<_> = scenario
            .zones
            .iter()
            .map(|zone| (zone.area(), format!("{} deploys", sides[zone.side.index()])))
            .collect();
        if let Some(Objective::Hold { places, .. }) = &scenario.objective {
            marks.extend(places.iter().map(|place| (place.area(), place.name.clone())));
        }
        let arrivals = scenario
            .groups()
            .filter_map(|group| Some((group.entrance().when?, format!("Brings {}", group.name()))));
        let story = scenario.story.iter().map(|line| (line.when.clone(), "Story".to_owned()));
        for (trigger, name) in arrivals.chain(story).filter(|_| self.shows_triggers) {
            if let Trigger::Reached { at, radius, .. } = trigger {
                marks.push((Area { at, radius }, name));
            }
        }
        marks
    }

    /// One that is hidden or still to arrive is hollow.
    fn ships(&self, surface: &mut Surface, (_, bold): Faces) {
        let (radius, is_named) =
            ((0.3 * self.scale).clamp(2.5, 5.0), self.scenario.ships().count() <= MOST_NAMED);
        for (fleet, side) in self.scenario.sides.iter().zip(Side::BOTH) {
            for (group, ship) in fleet
                .groups()
                .iter()
                .flat_map(|group| group.ships().iter().map(move |ship| (group, ship)))
            {
                let Some((x, y)) = R::place_of(ship).map(|at| self.point(at)) else { continue };
                let is_absent = group.entrance().hidden
                    || group.entrance().when.is_some()
                    || R::is_hidden(ship);
                ink(surface, Some(if is_absent { 255 } else { 0 }), Some(0));
                shape(surface, |path| side_mark(path, side, (x, y), radius));
                if is_named && x < PAGE.0 - MARGIN - 70.0 {
                    bold.write(surface, (x + radius + 2.0, y + 2.0), NAME_SIZE, 70.0, ship.name());
                } else if is_named {
                    bold.write_right(
                        surface,
                        (x - radius - 2.0, y + 2.0),
                        NAME_SIZE,
                        70.0,
                        ship.name(),
                    );
                }
            }
        }
    }
}

/// A square for the first side, and a circle for the second.
pub fn side_mark(path: &mut PathBuilder, side: Side, (x, y): (f32, f32), radius: f32) {
    match side {
        Side::First => rectangle(path, x - radius, y - radius, 2.0 * radius, 2.0 * radius),
        Side::Second => polygon(path, (x, y), radius, 24),
    }
}

/// With a corner at the top.
fn polygon(path: &mut PathBuilder, (x, y): (f32, f32), radius: f32, corners: u8) {
    path.move_to(x, y - radius);
    for corner in 1..corners {
        let (across, up) = (TAU * f32::from(corner) / f32::from(corners)).sin_cos();
        path.line_to(x + radius * across, y - radius * up);
    }
    path.close();
}
