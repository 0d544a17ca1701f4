//! The classes that can be added to a fleet.

use bevy_egui::egui::{Sense, Ui, vec2};

use super::pictures;
use crate::{
    Error,
    app::{
        tabletop::{Buildable, Pick},
        widgets,
    },
    game::{FleetParts, GroupParts, Named, Side, figure},
    workshop::{
        files::Design,
        fleets::{self, USUAL_GROUP},
        user_files::UserFiles,
    },
};

pub struct Palette<R: Buildable>(Vec<Design<R>>);

impl<R: Buildable> Palette<R> {
    /// A class in the file replaces a built-in one of the same name.
    pub fn of(user_files: &UserFiles, setup: &R::Setup) -> Result<Self, Error> {
        let (mut designs, library) = (user_files.palette::<R>()?, R::library()?);
        for class in &R::scenario(setup).classes {
            match designs.iter_mut().find(|design| design.design.name() == class.name()) {
                Some(design) if library.contains(&design.design) => design.design = class.clone(),
                Some(_) => {}
                None => designs.insert(0, Design::of(class.clone())),
            }
        }
        Ok(Self(designs))
    }

    /// A click adds a ship to the selected group, or else to one of that side's that has room.
    pub fn show(&self, ui: &mut Ui, setup: &mut R::Setup, side: Side, picked: &mut Option<Pick>) {
        ui.spacing_mut().item_spacing.y = 2.0;
        for design in &self.0 {
            let cost = design.bill(setup).map(|bill| figure(bill.cost.round())).unwrap_or_default();
            let row = ui.horizontal(|ui| {
                let (rect, _) = ui.allocate_exact_size(vec2(34.0, 26.0), Sense::hover());
                pictures::hull(
                    ui.painter(),
                    &R::look(&design.design),
                    side,
                    rect.center(),
                    rect.width(),
                    0.0,
                );
                let row = widgets::option(ui, false, design.design.name(), cost);
                row.on_hover_ui(|ui| about(ui, design.design.name(), design, setup)).clicked()
            });
            if row.inner {
                let scenario = R::scenario_mut(setup);
                let fleet = &mut scenario.sides[side.index()];
                let has_room = |&group: &usize| {
                    fleet.groups()[group].ships().len() < USUAL_GROUP || !R::SMALL_GROUPS
                };
                let selected = picked.filter(|pick| pick.side == side).map(|pick| pick.group);
                let group = selected.or(fleet.groups().len().checked_sub(1)).filter(has_room);
                let group = group.unwrap_or_else(|| fleets::add_group::<R>(fleet));
                *picked =
                    Some(Pick { side, group, ship: Some(fleet.groups()[group].ships().len()) });
                fleets::add_ship(scenario, side, group, design);
            }
        }
    }
}

/// A tooltip: the whole name, and the figures of its record sheet.
pub fn about<R: Buildable>(ui: &mut Ui, name: &str, design: &Design<R>, setup: &R::Setup) {
    ui.set_max_width(360.0);
    ui.label(widgets::strong(name));
    design.figures(setup).into_iter().for_each(|line| _ = ui.label(widgets::muted(line)));
}
