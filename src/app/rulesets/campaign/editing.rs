//! The referee's controls on the map.

use bevy_egui::egui::{Button, Ui};

use super::{ControlContext, View, chart::Chart, controls::CampaignControls};
use crate::{
    app::{
        panels::referee::editor::{check, make, offer},
        table::surface::Surface,
        tabletop::Controls,
        theme,
        widgets::{self, forms, muted},
    },
    campaign::{
        StarCruiser,
        edit::{Edit, MapEdit},
        state::{Force, ForceId},
    },
    game::{Seat, ShipId, Side},
    rules::star_cruiser::map::Place,
};

#[derive(Default)]
pub struct MapEditor {
    /// It draws the counters, and holds the selected task force.
    map: CampaignControls,
    /// As the forms have them, until they are applied.
    planet: Option<MapEdit>,
    cargo: Option<MapEdit>,
}

fn planet_as_it_is(view: &View, planet: usize) -> MapEdit {
    let holding = view.world.planets[planet];
    let landed = holding.fronts.map(|front| front.troops.try_into().unwrap_or(u16::MAX));
    MapEdit::Planet { planet, owner: holding.owner, troops: holding.troops, landed }
}

fn cargo_as_it_is(view: &View, ship: ShipId) -> MapEdit {
    MapEdit::Load { ship, troops: view.ship(ship).troops, supplies: view.ship(ship).supplies }
}

fn button(ui: &mut Ui, context: &mut ControlContext, label: &str, edit: MapEdit) {
    offer(ui, context, forms::small(label), Ok(vec![Edit::Map(edit)]));
}

fn apply(ui: &mut Ui, context: &mut ControlContext, [wanted, now]: [MapEdit; 2]) {
    let changed =
        widgets::unless(wanted != now, "Change something first.").map(|()| vec![Edit::Map(wanted)]);
    offer(ui, context, widgets::filled("Apply", theme::BLUE), changed);
}

impl MapEditor {
    fn planet_form(ui: &mut Ui, edit: &mut MapEdit, context: &mut ControlContext) {
        let MapEdit::Planet { planet, owner, troops, landed } = edit else { return };
        let (view, sides) = (context.view, context.view.roster.lineup.side_names());
        widgets::sheet_title(ui, widgets::strong(&view.roster.planets[*planet].name));
        forms::one_of(
            ui,
            owner,
            &[(None, "Neutral"), (Some(Side::First), sides[0]), (Some(Side::Second), sides[1])],
        );
        forms::stepped(ui, "in its garrison", troops, 0..=u16::MAX, 50.0);
        for (side, landed) in Side::BOTH.into_iter().zip(landed) {
            match *owner == Some(side) {
                true => *landed = 0,
                false => forms::stepped(
                    ui,
                    &format!("landed by {}", sides[side.index()]),
                    landed,
                    0..=u16::MAX,
                    50.0,
                ),
            }
        }
        let now = planet_as_it_is(view, *planet);
        apply(ui, context, [*edit, now]);
    }

    fn force_form(
        &mut self,
        ui: &mut Ui,
        (id, force): (ForceId, &Force),
        context: &mut ControlContext,
    ) {
        let (view, roster) = (context.view, &context.view.roster);
        widgets::sheet_title(ui, widgets::of_side(force.side, &roster.force_name(id)));
        for &ship in &force.ships {
            let is_open =
                matches!(self.cargo, Some(MapEdit::Load { ship: open, .. }) if open == ship);
            if widgets::option(ui, is_open, roster.ship_name(ship), &roster.kind(ship).entry.name)
                .clicked()
            {
                self.cargo = (!is_open).then(|| cargo_as_it_is(view, ship));
            } else if let Some(edit) = self.cargo.as_mut().filter(|_| is_open) {
                Self::ship_form(ui, edit, context);
            }
        }
        // One of each type that is still to be built stands for them all.
        let unbuilt =
            (0..roster.kinds.len()).filter_map(|kind| view.unbuilt(force.side, kind).next());
        let others = view
            .built_ships()
            .filter(|ship| view.ship(*ship).side == force.side && !force.ships.contains(ship));
        let ships: Vec<_> = unbuilt.chain(others).collect();
        let name = |&id: &ShipId| match view.ship(id) {
            ship if ship.unbuilt => format!("A new {}", roster.kind(id).entry.name),
            ship if ship.lost => format!("{}, which was lost", roster.ship_name(id)),
            _ => roster.ship_name(id).to_owned(),
        };
        let names: Vec<_> = ships.iter().map(name).collect();
        if let Some(place) =
            forms::menu(ui, "Add a ship…", &Vec::from_iter(names.iter().map(String::as_str)))
        {
            make(context, Edit::Map(MapEdit::Join(ships[place], id)));
        }
        if let Place::Orbit(planet) = force.at
            && ui.add(Button::new(format!("Change {}", roster.planets[planet].name))).clicked()
        {
            (self.map.force, self.planet) = (None, Some(planet_as_it_is(view, planet)));
        }
    }

    fn ship_form(ui: &mut Ui, edit: &mut MapEdit, context: &mut ControlContext) {
        let MapEdit::Load { ship, troops, supplies } = edit else { return };
        let (view, ship) = (context.view, *ship);
        let (berths, hold) = (view.roster.berths(ship), view.roster.kind(ship).entry.hold);
        ui.label(muted(crate::game::capitalised(&view.ship(ship).wear.to_string())));
        if berths > 0 {
            forms::stepped(ui, "troops", troops, 0..=berths, 50.0);
        }
        if hold > 0 {
            forms::number(ui, "supplies", supplies, 0..=hold);
        }
        ui.horizontal_wrapped(|ui| {
            if berths > 0 || hold > 0 {
                apply(ui, context, [*edit, cargo_as_it_is(view, ship)]);
            }
            button(ui, context, "Repair", MapEdit::Repair(ship));
            button(ui, context, "Detach", MapEdit::Detach(ship));
            button(ui, context, "Remove", MapEdit::Remove(ship));
        });
    }
}

impl Controls<StarCruiser> for MapEditor {
    fn refresh(&mut self, context: &ControlContext) {
        self.map.force.take_if(|id| context.view.force(*id).is_none());
        for edit in [&mut self.planet, &mut self.cargo].into_iter().flatten() {
            *edit = match *edit {
                MapEdit::Planet { planet, .. } => planet_as_it_is(context.view, planet),
                MapEdit::Load { ship, .. } => cargo_as_it_is(context.view, ship),
                other => other,
            };
        }
    }

    fn focus(&self) -> crate::app::table::units::Focus {
        self.map.focus()
    }

    fn deselect(&mut self) {
        (self.map.force, self.planet) = (None, None);
    }

    fn pick_wing(&mut self, force: ForceId, _: &mut ControlContext) {
        (self.map.force, self.planet, self.cargo) = (Some(force), None, None);
    }

    fn chips(&self, _: &ControlContext) -> Vec<(String, bool)> {
        vec![("Editing".to_owned(), true)]
    }

    fn prompt(&mut self, _: &mut Ui, _: Seat, _: &mut ControlContext) -> String {
        match self.map.force {
            Some(_) => {
                "click a place to put the task force there, or change its ships on the right."
            }
            None => "click a task force or a planet to change it.",
        }
        .to_owned()
    }

    fn sheet(&mut self, ui: &mut Ui, context: &mut ControlContext) {
        let force = self.map.force.and_then(|id| Some((id, context.view.force(id)?)));
        widgets::body(ui, |ui| match (force, &mut self.planet) {
            (Some(force), _) => self.force_form(ui, force, context),
            (None, Some(edit)) => Self::planet_form(ui, edit, context),
            (None, None) => widgets::sheet_title(
                ui,
                muted("Every edit goes in the log of whoever may know of it, and can be undone."),
            ),
        });
    }

    fn table(&mut self, surface: &Surface, context: &mut ControlContext) {
        let (view, chart) = (context.view, Chart::of(context.view));
        chart.draw(surface, |_| false);
        let place = surface.pointer.and_then(|pointer| chart.place_at(pointer));
        match (
            self.map.counters.draw(surface, context, [self.map.force, None]),
            self.map.force,
            place,
        ) {
            (Some(force), ..) if surface.clicked => self.pick_wing(force, context),
            (None, Some(id), Some(to)) => {
                let (edit, from) =
                    (Edit::Map(MapEdit::Move(id, to)), view.force(id).map(|force| force.at));
                surface.course(
                    from.into_iter().chain([to]).map(|place| chart.point(place)),
                    theme::GOLD,
                );
                if surface.clicked && from != Some(to) && check(context, &edit).is_ok() {
                    make(context, edit);
                    self.map.force = None;
                }
            }
            (None, None, Some(Place::Orbit(planet))) if surface.clicked => {
                self.planet = Some(planet_as_it_is(view, planet))
            }
            _ => {}
        }
    }
}
