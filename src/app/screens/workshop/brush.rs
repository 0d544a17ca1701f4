//! Painting terrain, deployment zones and places to hold on a scenario's table.

use bevy::math::Vec2;
use bevy_egui::egui::Ui;

use crate::{
    app::{
        table::{board::Board, scenery::Scenery},
        tabletop::Buildable,
        theme,
        widgets::{self, forms, muted},
    },
    game::{
        Area, FleetParts, GroupParts, MOST_PATCHES, MOST_PLACES, Objective, Patch, Place, Scenario,
        Side, Terrain, Zone,
    },
    workshop::fleets::unused_name,
};

/// The points that win, for each place of a new objective.
const POINTS_A_PLACE: u16 = 3;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tool {
    #[default]
    Ships,
    Terrain(Terrain),
    Zone(Side),
    Place,
    Erase,
}

#[derive(Default)]
pub struct Brush {
    pub tool: Tool,
    /// Until it is changed, it suits the table.
    radius: Option<u16>,
    /// With what it was made from, since its edges are slow to find.
    scenery: Option<(Painted, Scenery)>,
}

type Painted = (Vec2, Vec<Patch>, Vec<Zone>, Vec<Place>);

fn places<R: Buildable>(scenario: &Scenario<R>) -> &[Place] {
    if let Some(Objective::Hold { places, .. }) = &scenario.objective { places } else { &[] }
}

impl Brush {
    pub fn scenery<R: Buildable>(&mut self, board: &Board, scenario: &Scenario<R>) -> &Scenery {
        let Scenario { terrain, zones, .. } = scenario;
        let painted =
            (board.bounds.size(), terrain.clone(), zones.clone(), places(scenario).to_vec());
        self.scenery.take_if(|(old, _)| *old != painted);
        &self
            .scenery
            .get_or_insert_with(|| (painted, Scenery::new(board, terrain, zones, places(scenario))))
            .1
    }

    pub fn buttons(&mut self, ui: &mut Ui, (width, height): (u16, u16)) {
        let zones =
            Side::BOTH.map(|side| (Tool::Zone(side), format!("{} Zone", theme::side_mark(side))));
        let terrain = Terrain::ALL.map(|kind| (Tool::Terrain(kind), kind.title().to_owned()));
        let tools = [(Tool::Ships, "Ships".to_owned())].into_iter().chain(terrain).chain(zones);
        let tools =
            tools.chain([(Tool::Place, "Place".to_owned()), (Tool::Erase, "Erase".to_owned())]);
        ui.horizontal_wrapped(|ui| {
            (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (3.0, 7.0);
            for (tool, label) in tools {
                if ui.add(widgets::choice(&label, tool == self.tool)).clicked() {
                    self.tool = tool;
                }
            }
        });
        let (most, radius) = (width.max(height) / 2, self.radius.get_or_insert(height / 12));
        *radius = most.min(*radius);
        ui.horizontal(|ui| {
            ui.set_min_height(26.0);
            if !matches!(self.tool, Tool::Ships | Tool::Erase) {
                ui.label("Radius");
                forms::stepper(ui, radius, 0..=most, f64::from((height / 48).max(1)));
            }
            ui.label(muted(match self.tool {
                Tool::Ships => "Drag a ship to move it.",
                Tool::Terrain(Terrain::Planet) => "Click to put one down.",
                Tool::Terrain(_) => "Click or drag to paint.",
                Tool::Zone(_) => "Paint where that side deploys.",
                Tool::Place => "Click to add a place to hold.",
                Tool::Erase => "Click or drag over what should go.",
            }));
        });
    }

    /// What a click there would cover.
    pub fn area(&self, board: &Board, point: Vec2) -> Area {
        Area {
            at: board.at(point),
            radius: self.radius.filter(|_| self.tool != Tool::Erase).unwrap_or(0),
        }
    }

    /// A planet or a place takes a click, so that a drag does not leave a row of them.
    pub fn paint<R: Buildable>(
        &self,
        board: &Board,
        scenario: &mut Scenario<R>,
        point: Vec2,
        clicked: bool,
    ) {
        let area @ Area { at, radius } = self.area(board, point);
        if !R::table_size(&scenario.setting).is_some_and(|size| area.is_on(size)) {
            return;
        }
        // A stroke leaves a patch each time that it has gone most of the brush's reach.
        let is_near = |other: Area| {
            other.radius >= radius
                && board.point(other.at).distance(board.point(at)) <= 0.7 * board.reach(area)
        };
        let Scenario { terrain, zones, objective, .. } = scenario;
        match self.tool {
            Tool::Terrain(kind) if clicked || kind != Terrain::Planet => {
                let is_there =
                    terrain.iter().any(|patch| patch.kind == kind && is_near(patch.area()));
                terrain.extend(
                    (!is_there && terrain.len() < MOST_PATCHES).then(|| Patch::new(kind, area)),
                );
            }
            Tool::Zone(side) => {
                let is_there = Zone::areas_of(zones, side).any(is_near);
                zones.extend((!is_there && zones.len() < MOST_PATCHES).then_some(Zone {
                    side,
                    at,
                    radius,
                }));
            }
            Tool::Place if clicked => add_place(objective, area),
            Tool::Erase => remove(scenario, |area| board.covers(area, point)),
            Tool::Ships | Tool::Terrain(_) | Tool::Place => {}
        }
    }
}

/// It takes the place of any other kind of objective.
fn add_place(objective: &mut Option<Objective>, Area { at, radius }: Area) {
    objective.take_if(|objective| !matches!(objective, Objective::Hold { .. }));
    let empty = Objective::Hold { places: Vec::new(), points: POINTS_A_PLACE };
    if let Objective::Hold { places, points } = objective.get_or_insert(empty)
        && places.len() < MOST_PLACES
    {
        let name = unused_name("Beacon", |name| places.iter().any(|place| place.name == name));
        places.push(Place { name, at, radius });
        *points = (POINTS_A_PLACE * places.len() as u16).max(*points);
    }
}

pub fn remove<R: Buildable>(scenario: &mut Scenario<R>, goes: impl Fn(Area) -> bool) {
    scenario.terrain.retain(|patch| !goes(patch.area()));
    scenario.zones.retain(|zone| !goes(zone.area()));
    if let Some(Objective::Hold { places, .. }) = &mut scenario.objective {
        places.retain(|place| !goes(place.area()));
    }
}

impl Brush {
    /// After a stroke: deploys afresh each ship that is in a planet, or that a new zone leaves outside.
    pub fn move_ships_aside<R: Buildable>(&self, board: &Board, scenario: &mut Scenario<R>) {
        let Scenario { sides, terrain, zones, .. } = scenario;
        for (fleet, side) in sides.iter_mut().zip(Side::BOTH) {
            for group in fleet.groups_mut() {
                let deploys =
                    self.tool == Tool::Zone(side) && group.entrance() == Default::default();
                for ship in group.ships_mut() {
                    let Some(at) = R::place_of(ship).map(|at| board.point(at)) else { continue };
                    let in_planet = terrain.iter().any(|patch| {
                        patch.kind == Terrain::Planet && board.covers(patch.area(), at)
                    });
                    let is_outside = deploys
                        && !R::is_hidden(ship)
                        && !Zone::areas_of(zones, side).any(|zone| board.covers(zone, at));
                    if in_planet || is_outside {
                        R::set_place(ship, None);
                    }
                }
            }
        }
        R::deploy(scenario);
    }
}
