//! Edit mode: controls that change the battle by the referee's hand, and give no orders.

use bevy::prelude::Vec2;
use bevy_egui::egui::{Button, DragValue, Stroke, TextEdit, Ui};

use super::surprises::Surprises;
use crate::app::tabletop::Tabletop;
use crate::app::widgets::forms;
use crate::{
    Error,
    app::{
        table::{surface::Surface, units::Focus},
        tabletop::{Buildable, ControlContext, Controls, Force},
        theme,
        widgets::{self, muted},
    },
    game::{Input, Modifier, Modifiers, Named, Seat, ShipId, SquadronId, View},
};

pub struct Editor<R: Buildable> {
    /// With only the ships that are in action.
    forces: Vec<Force>,
    /// How many ships there have been, so that a new one can be selected.
    ships: usize,
    ship: Option<ShipId>,
    settings: Vec<R::Edit>,
    modifier: (String, i8, R::Stat),
    classes: Vec<R::Class>,
    recruit: (String, usize),
    surprises: Surprises<R>,
}

/// A button that makes the edit, or says why it cannot be made.
pub fn offer<R: Tabletop>(
    ui: &mut Ui,
    context: &mut ControlContext<R>,
    button: Button,
    edits: Result<Vec<R::Edit>, String>,
) {
    let allowed = edits
        .and_then(|edits| edits.iter().try_for_each(|edit| check(context, edit)).map(|()| edits));
    if widgets::action(ui, button, allowed.clone().map(drop), None) {
        allowed.into_iter().flatten().for_each(|edit| make(context, edit));
    }
}

pub fn check<R: Tabletop>(context: &ControlContext<R>, edit: &R::Edit) -> Result<(), String> {
    context.turn.ok_or("Edits wait for a person’s turn.")?;
    R::edit(context.view, edit, &mut Vec::new()).map_err(|cause| cause.sentence())
}

pub fn make<R: Tabletop>(context: &mut ControlContext<R>, edit: R::Edit) {
    context.inputs.extend(context.turn.map(|seat| (seat, Input::Edit(edit))));
}

impl<R: Buildable> Editor<R> {
    pub fn new(setup: &R::Setup) -> Result<Self, Error> {
        let mut classes = R::scenario(setup).classes.to_vec();
        for class in R::library()? {
            if classes.iter().all(|own| own.name() != class.name()) {
                classes.push(class);
            }
        }
        Ok(Self {
            forces: Vec::new(),
            ships: usize::MAX,
            ship: None,
            settings: Vec::new(),
            modifier: (String::new(), 1, R::STATS[0]),
            classes,
            recruit: (String::new(), 0),
            surprises: Surprises::new(setup),
        })
    }

    fn force_of(&self, ship: ShipId) -> Option<&Force> {
        self.forces.iter().find(|force| force.ships.iter().any(|member| member.ship.id == ship))
    }

    fn take(&mut self, ship: Option<ShipId>, view: &View<R>) {
        self.ship = ship.filter(|&ship| self.force_of(ship).is_some());
        self.settings = self.ship.map(|ship| R::settings(view, ship)).unwrap_or_default();
    }

    fn heading(&mut self, ui: &mut Ui, ship: ShipId, view: &View<R>) {
        let Some(force) = self.force_of(ship) else { return };
        ui.label(widgets::of_side(force.side, &force.squadron.name));
        let ships = || force.ships.iter().map(|member| &member.ship);
        let name = |id| {
            ships().find(|ship| ship.id == id).map(|ship| ship.name.clone()).unwrap_or_default()
        };
        if let Some(other) =
            widgets::drop_down(ui, "edited ship", ship, || ships().map(|ship| ship.id), name)
        {
            self.take(Some(other), view);
        }
    }

    fn condition(&mut self, ui: &mut Ui, ship: ShipId, context: &mut ControlContext<R>) {
        self.settings.iter_mut().for_each(|setting| R::form(ui, context.view, setting));
        let now = R::settings(context.view, ship);
        // Damage comes first in the form and last here, since it may end the ship.
        let changed: Vec<_> =
            self.settings.iter().rev().filter(|setting| !now.contains(setting)).cloned().collect();
        let changed =
            widgets::unless(!changed.is_empty(), "Change something first.").map(|()| changed);
        ui.horizontal(|ui| {
            offer(ui, context, widgets::filled("Apply", theme::BLUE), changed);
            offer(ui, context, Button::new("Remove the ship"), Ok(vec![R::remove(ship)]));
        });
    }

    fn modifiers(&mut self, ui: &mut Ui, ship: ShipId, context: &mut ControlContext<R>) {
        widgets::caption(ui, "Named modifiers");
        let view = context.view;
        let edit = |stat, modifier| Vec::from_iter(R::modify(view, ship, stat, modifier));
        for (stat, modifier) in R::modifiers(view, ship).into_iter().flat_map(Modifiers::iter) {
            offer(
                ui,
                context,
                Button::new(format!("End {modifier} to {stat}")),
                Ok(edit(stat, Modifier { value: 0, ..modifier })),
            );
        }
        let (name, value, stat) = &mut self.modifier;
        ui.add(TextEdit::singleline(name).hint_text("Tractor beam, nebula…").margin(6));
        ui.horizontal(|ui| {
            ui.add(DragValue::new(value).range(-99..=99).speed(0.1));
            *stat = widgets::drop_down(
                ui,
                "stat",
                *stat,
                || R::STATS.iter().copied(),
                |stat| format!("to {stat}"),
            )
            .unwrap_or(*stat);
        });
        let added = match name.trim().try_into() {
            _ if *value == 0 => Err("Give it a value other than 0.".to_owned()),
            Ok(name) => Ok(edit(*stat, Modifier { name, value: *value })),
            Err(_) => Err("That name is too long.".to_owned()),
        };
        offer(ui, context, Button::new("Add the modifier"), added);
    }

    fn reinforcement(&mut self, ui: &mut Ui, ship: ShipId, context: &mut ControlContext<R>) {
        widgets::caption(ui, "A new ship, to join this one");
        let (name, class) = &mut self.recruit;
        ui.add(
            TextEdit::singleline(name)
                .hint_text("The new ship’s name")
                .char_limit(forms::LONGEST_NAME)
                .margin(6),
        );
        let class_name = |class: usize| self.classes[class].name().to_owned();
        *class = widgets::drop_down(ui, "class", *class, || 0..self.classes.len(), class_name)
            .unwrap_or(*class);
        let arrival = R::bring_in(context.view, ship, &self.classes[*class], name.trim());
        offer(ui, context, Button::new("Bring it in"), Ok(Vec::from_iter(arrival)));
    }
}

impl<R: Buildable> Controls<R> for Editor<R> {
    fn refresh(&mut self, context: &ControlContext<R>) {
        self.forces = R::forces(context.view);
        let ships = self.forces.iter().flat_map(|force| &force.ships).map(|member| member.ship.id);
        let newest = ships.max();
        let ships = newest.map_or(0, |newest| newest.index() + 1);
        let arrived = std::mem::replace(&mut self.ships, ships) < ships;
        for force in &mut self.forces {
            force.ships.retain(|member| member.in_action);
        }
        // Whoever has brought on a whole group is likely to go on with the panel that did it.
        let arrived = arrived && self.ship.is_some();
        if arrived {
            self.recruit.0.clear();
        }
        self.take(if arrived { newest } else { self.ship }, context.view);
    }

    fn focus(&self) -> Focus {
        let wing = self
            .ship
            .and_then(|ship| self.force_of(ship))
            .filter(|force| force.formation.is_some())
            .map(|force| force.squadron.id);
        Focus { ship: self.ship.filter(|_| wing.is_none()), target: None, wing }
    }

    fn deselect(&mut self) {
        self.ship = None;
    }

    fn pick(&mut self, ship: ShipId, context: &mut ControlContext<R>) {
        self.take(Some(ship), context.view);
    }

    fn pick_wing(&mut self, wing: SquadronId, context: &mut ControlContext<R>) {
        let first = self
            .forces
            .iter()
            .find(|force| force.squadron.id == wing)
            .and_then(|force| force.ships.first());
        self.take(first.map(|member| member.ship.id), context.view);
    }

    fn chips(&self, _: &ControlContext<R>) -> Vec<(String, bool)> {
        vec![("Editing".to_owned(), true)]
    }

    fn prompt(&mut self, _: &mut Ui, _: Seat, context: &mut ControlContext<R>) -> String {
        match self.ship {
            None => "click what you want to change, or use the panel on the right.",
            Some(ship) if R::put(context.view, ship, Vec2::ZERO).is_some() => {
                "click the table to move the ship there, or change it on the right."
            }
            Some(_) => "choose a ship of this wing on the right, and change it.",
        }
        .to_owned()
    }

    fn sheet(&mut self, ui: &mut Ui, context: &mut ControlContext<R>) {
        // Until it is a person's turn again, the selected ship may be one that an undo has taken away.
        let Some(ship) = self.ship.filter(|_| context.turn.is_some()) else {
            return widgets::body(ui, |ui| {
                widgets::sheet_title(ui, muted("Every edit goes in the log, and can be undone."));
                self.surprises.show(ui, &self.classes, context);
            });
        };
        widgets::body(ui, |ui| {
            self.heading(ui, ship, context.view);
            if self.ship == Some(ship) {
                self.condition(ui, ship, context);
                self.modifiers(ui, ship, context);
                self.reinforcement(ui, ship, context);
            }
            if ui.add(forms::small("Surprises and story (Esc)")).clicked() {
                self.ship = None;
            }
            context.rules.link(ui, "The referee");
        });
    }

    fn table(&mut self, surface: &Surface, context: &mut ControlContext<R>) {
        let bounds = R::board(context.view).bounds;
        surface.line(
            [
                bounds.min,
                bounds.min.with_x(bounds.max.x),
                bounds.max,
                bounds.min.with_y(bounds.max.y),
                bounds.min,
            ],
            Stroke::new(1.0, theme::GOLD),
        );
        match (surface.hovered, surface.hovered_wing(), self.ship.zip(surface.pointer)) {
            (Some(ship), ..) if surface.clicked => self.pick(ship, context),
            (_, Some(wing), _) if surface.clicked => self.pick_wing(wing, context),
            (None, None, Some((ship, pointer))) => {
                let Some(edit) =
                    R::put(context.view, ship, pointer).filter(|edit| check(context, edit).is_ok())
                else {
                    return;
                };
                surface.course(
                    surface
                        .counters
                        .get(&ship)
                        .map(|counter| counter.at)
                        .into_iter()
                        .chain([pointer]),
                    theme::GOLD,
                );
                if surface.clicked {
                    make(context, edit);
                }
            }
            _ => {}
        }
    }
}
