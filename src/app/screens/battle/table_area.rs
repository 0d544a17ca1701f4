//! The middle of the battle screen: the table, with its own tools.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, Align, Key, Layout, PointerButton, Sense, Ui, UiBuilder};

use crate::app::{
    battle::{components::ShipData, units::UnitIndex},
    table::{
        board::Board, camera::Lens, counters::Counter, effects::Callout, formations::Drawn,
        ghosts::Ghosts, labels, surface::Surface, wing_labels,
    },
    tabletop::{Controls, Desk, Squadrons, Tabletop},
    theme, widgets,
};
use crate::game::Unit;

#[derive(SystemParam)]
pub struct TableArea<'w, 's> {
    board: Res<'w, Board>,
    lens: ResMut<'w, Lens>,
    ghosts: ResMut<'w, Ghosts>,
    /// The drag in progress is the ruler's or the controls'.
    grabbed: Local<'s, bool>,
    counters: Query<'w, 's, &'static Counter>,
    callouts: Query<'w, 's, &'static Callout>,
    index: Res<'w, UnitIndex>,
    wings: Query<'w, 's, &'static Drawn>,
    ships: Query<'w, 's, ShipData>,
}

#[derive(Default)]
pub struct Ruler {
    in_hand: bool,
    ends: Option<[Vec2; 2]>,
}

impl TableArea<'_, '_> {
    pub fn show<R: Tabletop>(
        &mut self,
        ui: &mut Ui,
        ruler: &mut Ruler,
        controls: &mut dyn Controls<R>,
        desk: &mut Desk<R>,
        lit: &[Unit],
        hinted: &[R::Order],
    ) {
        let rect = ui.available_rect_before_wrap();
        let area = ui.allocate_rect(rect, Sense::CLICK | Sense::DRAG);
        let drag = ui.input(|input| input.pointer.press_origin().zip(input.pointer.latest_pos()));
        let drag = drag.filter(|_| area.dragged_by(PointerButton::Primary));
        let drag = drag.map(|(from, to)| [from, to].map(|point| self.lens.shown.to_table(point)));
        if area.drag_started() {
            *self.grabbed =
                drag.is_some_and(|[from, _]| ruler.in_hand || controls.grabs(from, desk));
        }
        let drag = drag.filter(|_| *self.grabbed);
        self.lens.steer(ui, &area, &self.board, drag.is_none());
        let framing = self.lens.shown;
        let on_table = desk.ships.iter().filter(|(_, ship)| ship.activity.on_table());
        let counters =
            on_table.filter_map(|(&id, ship)| Some((id, self.counters.get(ship.entity).ok()?)));
        // Nothing should cover an order while it plays out.
        let at_rest = desk.turn.is_some() || R::standing(desk.view).verdict.is_some();
        let input = (at_rest && !ruler.in_hand).then_some(&area);
        let mut surface = Surface::new(ui.painter_at(rect), framing, counters.collect(), input);

        let flying = desk
            .squadrons
            .iter()
            .filter(|(_, data)| data.wing.as_ref().is_some_and(|wing| wing.activity.on_table()));
        surface.wings = flying
            .filter_map(|(id, _)| {
                Some((*id, self.wings.get(*self.index.squadrons.get(id)?).ok()?.0))
            })
            .collect();
        if ruler.in_hand {
            ruler.ends = drag.or(ruler.ends);
        } else {
            surface.dragged = drag.map(|[_, to]| to);
        }

        controls.table(&surface, desk);
        hinted.iter().for_each(|order| R::sketch(&surface, desk.view, order));
        self.ghosts.0 = surface.ghosts.take();
        labels::counters(&surface, desk.ships, controls.focus());
        wing_labels::show(&surface, desk.squadrons, &self.ships, controls.focus());
        lit.iter().for_each(|&unit| self.light(&surface, unit, desk.squadrons));
        labels::callouts(&surface, self.callouts.iter());
        if let Some((ends, reading)) =
            R::MEASURE.zip(ruler.ends).map(|(measure, ends)| measure(ends))
        {
            labels::ruler(&surface, ends, &reading);
        }
        self.tools::<R>(ui, rect, ruler);
    }

    /// Rings what a lesson speaks of.
    fn light(&self, surface: &Surface, unit: Unit, squadrons: &Squadrons) {
        let stroke = egui::Stroke::new(2.5, theme::GOLD);
        let ring = |at, radius: f32| {
            surface.painter.circle_stroke(
                surface.framing.to_screen(at),
                (radius * surface.framing.zoom).max(8.0),
                stroke,
            );
        };
        for (&id, data) in squadrons {
            let (whole, wing) = (unit == Unit::Squadron(id), surface.wings.get(&id));
            if let Some(wing) = wing.filter(|_| whole) {
                return ring(wing.at, wing.radius);
            }
            for ship in self
                .ships
                .iter_many(data.members.iter())
                .filter(|ship| whole || unit == Unit::Ship(ship.ship.id))
            {
                match wing {
                    Some(wing) => ring(wing.station(ship.position.at), wing.spacing * 0.55),
                    None => surface.reticle(ship.ship.id, stroke),
                }
            }
        }
    }

    fn tools<R: Tabletop>(&mut self, ui: &mut Ui, table: egui::Rect, ruler: &mut Ruler) {
        let corner =
            UiBuilder::new().max_rect(table.shrink(8.0)).layout(Layout::right_to_left(Align::Max));
        let ui = &mut ui.new_child(corner);
        if R::MEASURE.is_some()
            && widgets::action(
                ui,
                widgets::choice("Ruler (R)", ruler.in_hand),
                Ok(()),
                Some(Key::R),
            )
        {
            *ruler = Ruler { in_hand: !ruler.in_hand, ends: None };
        }
        if self.lens.steered
            && widgets::action(ui, widgets::choice("Fit (F)", false), Ok(()), Some(Key::F))
        {
            self.lens.steered = false;
        }
        if ruler.in_hand {
            ui.label(widgets::strong("Drag to measure. Put the ruler away to give orders."));
        }
    }
}
