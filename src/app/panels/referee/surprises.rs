//! The referee's hand in the story: revealing, calling in, adding a squadron or wing, and telling.

use std::collections::HashSet;

use bevy_egui::egui::{Button, TextEdit, Ui};

use super::editor::offer;
use crate::{
    app::{
        tabletop::{Buildable, ControlContext},
        widgets::{self, forms, muted},
    },
    game::{
        Detachment, Edge, Entrance, GroupParts, Named, ReserveEdit, Seat, ShipParts, Unit,
        capitalised,
    },
    workshop::fleets::{USUAL_GROUP, spare_ship_name, unused_name},
};

pub struct Surprises<R: Buildable> {
    /// As the scenario has them, for what each side gives its ships.
    sides: Vec<R::Fleet>,
    /// In place of the scenario's, or the side's own.
    edge: Option<Edge>,
    words: String,
    name: String,
    seat: Seat,
    class: usize,
    ships: u16,
}

impl<R: Buildable> Surprises<R> {
    pub fn new(setup: &R::Setup) -> Self {
        let sides = R::scenario(setup).sides.clone();
        Self {
            sides,
            edge: None,
            words: String::new(),
            name: String::new(),
            seat: Seat(0),
            class: 0,
            ships: 3,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, classes: &[R::Class], context: &mut ControlContext<R>) {
        self.waiting(ui, context);
        self.story(ui, context);
        self.new_group(ui, classes, context);
        if R::HAS_TABLE {
            let name = |edge: Option<Edge>| {
                edge.map_or("Ships come as planned".to_owned(), |edge| {
                    format!("Ships come by the {edge} edge")
                })
            };
            self.edge = widgets::drop_down(
                ui,
                "edge",
                self.edge,
                || [None].into_iter().chain(Edge::ALL.map(Some)),
                name,
            )
            .unwrap_or(self.edge);
        }
        R::referees_options(ui, context);
    }

    fn waiting(&self, ui: &mut Ui, context: &mut ControlContext<R>) {
        let (view, sides) = (context.view, R::lineup(context.view).side_names());
        for (waiting, number) in R::reserve(view).waiting().zip(0..) {
            if number == 0 {
                widgets::caption(ui, "Waiting");
            }
            let (label, by) =
                if waiting.lies_in_wait() { ("Reveal", None) } else { ("Bring on", self.edge) };
            let call = ReserveEdit::Call { side: waiting.side, name: waiting.name.clone(), by };
            ui.horizontal_wrapped(|ui| {
                offer(ui, context, forms::small(label), Ok(vec![R::reserve_edit(call)]));
                ui.label(widgets::of_side(waiting.side, &waiting.name));
            });
            ui.label(muted(waiting.entrance().in_words(sides).unwrap_or_default()).size(12.0));
        }
    }

    fn story(&mut self, ui: &mut Ui, context: &mut ControlContext<R>) {
        let (view, tell) = (context.view, |text: &str| {
            Ok(vec![R::reserve_edit(ReserveEdit::Tell(text.to_owned()))])
        });
        widgets::caption(ui, "Story");
        for line in R::reserve(view).story() {
            ui.label(muted(format!("“{}”", line.text)).italics());
            ui.horizontal_wrapped(|ui| {
                offer(ui, context, forms::small("Tell it now"), tell(&line.text));
                ui.label(
                    muted(capitalised(&line.when.in_words(R::lineup(view).side_names())))
                        .size(12.0),
                );
            });
        }
        ui.add(TextEdit::singleline(&mut self.words).hint_text("A line of your own").margin(6));
        let given = context.inputs.len();
        offer(ui, context, forms::small("Tell everyone"), tell(&self.words));
        if context.inputs.len() > given {
            self.words.clear();
        }
    }

    fn new_group(&mut self, ui: &mut Ui, classes: &[R::Class], context: &mut ControlContext<R>) {
        let lineup = R::lineup(context.view);
        widgets::caption(ui, &format!("A new {}", R::GROUP));
        forms::text(ui, &format!("The new {}’s name", R::GROUP), &mut self.name);
        let player = |seat| format!("For {}", lineup.player(seat));
        self.seat = widgets::drop_down(ui, "player", self.seat, || lineup.seats(), player)
            .unwrap_or(self.seat);
        let class_name = |class: usize| classes[class].name().to_owned();
        self.class =
            widgets::drop_down(ui, "group's class", self.class, || 0..classes.len(), class_name)
                .unwrap_or(self.class);
        forms::number(
            ui,
            "ships",
            &mut self.ships,
            1..=if R::HAS_TABLE { USUAL_GROUP as u16 } else { 500 },
        );
        let added = ReserveEdit::Add(self.seat, self.detachment(&classes[self.class], context));
        offer(
            ui,
            context,
            Button::new(format!("Bring on the {}", R::GROUP)),
            Ok(vec![R::reserve_edit(added)]),
        );
    }

    fn detachment(&self, class: &R::Class, context: &ControlContext<R>) -> Detachment<R> {
        let (lineup, units) = (R::lineup(context.view), R::units(context.view));
        let is_taken = |name: &str| {
            units.iter().any(|(unit, taken)| matches!(unit, Unit::Squadron(_)) && taken == name)
        };
        let name =
            Some(self.name.trim()).filter(|name| !name.is_empty()).unwrap_or("Reinforcements");
        let mut group = R::new_group(&unused_name(name, is_taken));
        lineup.player(self.seat).clone_into(group.player_mut());
        group.set_entrance(Entrance { by: self.edge, ..Entrance::default() });
        let mut alike = R::new_ship("", class, &Default::default());
        if let Some(count) = alike.count_mut() {
            *count = self.ships;
            group.ships_mut().push(alike);
        } else {
            let planned =
                self.sides.iter().flat_map(crate::game::FleetParts::ships).map(Named::name);
            let known: HashSet<_> =
                units.iter().map(|(_, name)| name.as_str()).chain(planned).collect();
            for _ in 0..self.ships {
                let name = spare_ship_name(
                    &known.iter().copied().chain(group.ships().iter().map(Named::name)).collect(),
                );
                group.ships_mut().push(R::new_ship(&name, class, &Default::default()));
            }
        }
        Detachment::new(
            &self.sides[lineup.side_of(self.seat).index()],
            group,
            std::slice::from_ref(class),
        )
    }
}
