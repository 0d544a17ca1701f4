//! What lies under the panels: the table, with its own tools.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{
    self, Align2, Frame, Key, Label, Margin, PointerButton, Response, Sense, Ui,
};

use super::{
    cursor::{Cursor, Mark},
    diagrams::Marks,
    panels::Panels,
};
use crate::app::panels::ambush;
use crate::{
    app::{
        panels::help::Help,
        panels::people,
        shell::network::Visit,
        shell::settings::Settings,
        table::{
            board::Board,
            camera::{Stage, TableCamera},
            counters::Counter,
            effects::Callout,
            formations::{Drawn, Swarming},
            framing::Framing,
            ghosts::Ghosts,
            labels, marks,
            scenery::{self, Scenery},
            sky::Backdrop,
            surface::Surface,
            throw::Throw,
            units::{ShipData, Squadrons, UnitIndex, WingDataItem},
        },
        tabletop::{ControlContext, Controls, Tabletop},
        theme,
        widgets::{self, Floats},
    },
    game::{Unit, View},
};

/// If showing every ship would make a counter fewer points wide, the camera shows only the decision.
const SMALLEST_USEFUL_COUNTER: f32 = 34.0;

#[derive(SystemParam)]
pub struct TableArea<'w, 's> {
    commands: Commands<'w, 's>,
    settings: Res<'w, Settings>,
    board: Res<'w, Board>,
    scenery: Res<'w, Scenery>,
    camera: ResMut<'w, TableCamera>,
    ghosts: ResMut<'w, Ghosts>,
    /// The drag in progress is the ruler's or the controls'.
    grabbed: Local<'s, bool>,
    counters: Query<'w, 's, &'static Counter>,
    callouts: Query<'w, 's, &'static Callout>,
    index: Res<'w, UnitIndex>,
    wings: Query<'w, 's, &'static Drawn>,
    ships: Query<'w, 's, ShipData>,
    swarming: Query<'w, 's, (ShipData, &'static Swarming)>,
    pub throw: Res<'w, Throw>,
    backdrop: ResMut<'w, Backdrop>,
    visit: Option<Res<'w, Visit>>,
}

#[derive(Default)]
pub struct TableTools {
    ruler: Ruler,
    pub cursor: Cursor,
    /// What was selected in the last frame.
    selected: Option<Unit>,
}

#[derive(Default)]
struct Ruler {
    active: bool,
    ends: Option<[Vec2; 2]>,
}

impl TableArea<'_, '_> {
    /// Comes before the panels, which would otherwise take Enter from the cursor.
    pub fn take_keys<R: Tabletop>(
        &mut self,
        ui: &Ui,
        tools: &mut TableTools,
        controls: &mut dyn Controls<R>,
        context: &mut ControlContext<R>,
    ) {
        let Some(seat) = context.turn else { return tools.cursor = default() };
        let (focus, own) = (controls.focus(), R::lineup(context.view).side_of(seat));
        let ships = context.ships.iter().filter(|(_, ship)| ship.activity.in_action());
        let ships = ships.map(|(&id, ship)| (Unit::Ship(id), ship.position.at, ship.allegiance.0));
        let wings = context.squadrons.iter().filter_map(|(&id, data)| {
            let wing = data.wing.as_ref().filter(|wing| wing.activity.in_action())?;
            Some((Unit::Squadron(id), wing.formation.at, data.allegiance.0))
        });
        let marks: Vec<_> = ships
            .chain(wings)
            .map(|(unit, at, side)| Mark { unit, at, hostile: side != own })
            .collect();
        let selected = focus.selected();
        let home = marks.iter().find(|mark| Some(mark.unit) == selected).map(|mark| mark.at);
        if let Some(home) = home.filter(|_| {
            std::mem::replace(&mut tools.selected, selected) != selected && self.settings.follows()
        }) {
            self.camera.reveal(home);
        }
        let middle = self.board.hexes().get(self.board.hexes().len() / 2).copied();
        let home = home.or(middle).unwrap_or(self.board.bounds.center());
        let cursor = &mut tools.cursor;
        if cursor.take_keys(ui, &self.board, home, marks) {
            self.camera.reveal(cursor.at.unwrap_or(home));
        }
        let clicked = cursor.click == Some(PointerButton::Primary) && !tools.ruler.active;
        if let Some(unit) = cursor.on.filter(|_| clicked) {
            controls.pick_unit(unit, context);
            // The next arrow starts from whatever is now selected.
            *cursor = default();
        }
    }

    pub fn show<R: Tabletop>(
        &mut self,
        ui: &mut Ui,
        TableTools { ruler, cursor, .. }: &mut TableTools,
        panels: &mut Panels<R>,
        (lit, marks): (&[Unit], Option<Marks>),
        hinted: &[R::Order],
    ) {
        let rect = ui.available_rect_before_wrap();
        let area = ui.allocate_rect(rect, Sense::CLICK | Sense::DRAG);
        let drag = self.take_drag(ui, &area, ruler, panels, marks.as_ref());
        let Panels { controls, context, clear, floats, .. } = panels;
        let framing = self.camera.shown;
        let on_table = context.ships.iter().filter(|(_, ship)| ship.activity.on_table());
        let counters =
            on_table.filter_map(|(&id, ship)| Some((id, self.counters.get(ship.entity).ok()?)));
        // Nothing should cover an order while it plays out.
        let at_rest = context.turn.is_some() || R::standing(context.view).verdict.is_some();
        let pointer = match cursor.at {
            _ if !at_rest || ruler.active || area.dragged() => None,
            Some(at) => Some((at, cursor.click)),
            None => {
                let click = [PointerButton::Primary, PointerButton::Secondary]
                    .into_iter()
                    .find(|&button| area.clicked_by(button));
                area.hover_pos().map(|point| (framing.to_table(point), click))
            }
        };
        let mut surface = Surface::new(ui.painter_at(rect), framing, counters.collect(), pointer);

        let flying = context
            .squadrons
            .iter()
            .filter(|(_, data)| data.wing.as_ref().is_some_and(|wing| wing.activity.on_table()));
        surface.wings = flying
            .filter_map(|(id, _)| {
                Some((*id, self.wings.get(*self.index.squadrons.get(id)?).ok()?.0))
            })
            .collect();
        if let Some(Unit::Ship(ship)) = cursor.on {
            surface.hovered = surface.hovered.and(Some(ship));
        }
        if ruler.active {
            // From the keyboard, it runs from the last click to the cursor.
            let start =
                |at| ruler.ends.filter(|_| cursor.click.is_none()).map_or(at, |ends| ends[0]);
            ruler.ends = drag.or(cursor.at.map(|at| [start(at), at])).or(ruler.ends);
        } else {
            surface.dragged = drag.map(|[_, to]| to);
        }

        let (lineup, score) = (R::lineup(context.view), R::standing(context.view).score);
        self.scenery.draw_edges(&surface.painter, framing, R::round(context.view) == 0, |place| {
            score.holder(place)
        });
        scenery::name_places(&surface, &self.board, lineup.places(), score);
        ambush::draw::<R>(&surface, &self.board, context.view);
        controls.table(&surface, context);
        self.explain_terrain::<R>(&surface, context.view);
        hinted.iter().for_each(|order| R::draw_hint(&surface, context.view, order));
        self.ghosts.0 = surface.ghosts.take();
        let focus = controls.focus();
        labels::ships::show(
            &surface,
            context.ships,
            focus,
            self.throw.between.filter(|_| context.turn.is_none()),
        );
        let facts = |ship| R::ship_facts(context.sheets, ship);
        labels::wings::show(&surface, context.squadrons, &self.swarming, focus, facts);
        lit.iter().for_each(|&unit| self.light(&surface, unit, context.squadrons));
        labels::ships::callouts(&surface, self.callouts.iter());
        match &marks {
            // A diagram has the dice.
            Some(Marks(marks, progress)) => {
                marks::draw(&surface, marks, *progress, |spot| R::spot(context.view, spot))
            }
            None => self.throw.show(&surface, clear.center_top()),
        }
        if let Some((ends, reading)) = R::RULER.zip(ruler.ends).map(|(measure, ends)| measure(ends))
        {
            surface.ruler(ends, &reading);
        }
        if let Some(visit) = &self.visit {
            let at = cursor.at.or(area.hover_pos().map(|point| framing.to_table(point)));
            people::point(ui, &surface, &visit.guest.lock(), lineup, at);
        }
        cursor.draw(&surface);
        surface.labels.take().draw(&surface.painter, &floats.covered);
        let selected = focus.ship.and_then(|ship| Some(context.ships.get(&ship)?.position.at));
        self.backdrop.focus = selected.filter(|_| context.turn.is_some());
    }

    /// Says what the terrain under the pointer does, unless there is something else to say there.
    fn explain_terrain<R: Tabletop>(&self, surface: &Surface, view: &View<R>) {
        let is_free = R::HAS_TABLE && surface.hovered.is_none() && !surface.has_tip();
        let Some(pointer) = surface.pointer.filter(|_| is_free) else { return };
        let patches = &R::lineup(view).terrain;
        let Some(patch) = patches.iter().rfind(|patch| self.board.covers(patch.area(), pointer))
        else {
            return;
        };
        for (kind, effect) in R::terrain(view).into_iter().filter(|(kind, _)| *kind == patch.kind) {
            surface.tip(
                pointer,
                &format!("{} (ours)", kind.title()),
                &[effect],
                scenery::colour_of(kind),
            );
        }
    }

    /// Steers the camera, and returns the ends of any drag that is not the camera's.
    fn take_drag<R: Tabletop>(
        &mut self,
        ui: &Ui,
        area: &Response,
        ruler: &Ruler,
        Panels { controls, context, clear, lesson, .. }: &mut Panels<R>,
        marks: Option<&Marks>,
    ) -> Option<[Vec2; 2]> {
        let drag = ui.input(|input| input.pointer.press_origin().zip(input.pointer.latest_pos()));
        let drag = drag.filter(|_| area.dragged_by(PointerButton::Primary));
        let drag = drag.map(|(from, to)| [from, to].map(|point| self.camera.shown.to_table(point)));
        if area.drag_started() {
            let ship =
                drag.filter(|_| !ruler.active).and_then(|[from, _]| self.ship_at(from, context));
            let picked_up = lesson.as_mut().is_some_and(|lesson| lesson.pick_up(ship));
            *self.grabbed = picked_up
                || drag.is_some_and(|[from, _]| ruler.active || controls.grabs(from, context));
        }
        let drag = drag.filter(|_| *self.grabbed);
        let mut scene = self.scene(*controls, context, *clear);
        if let Some(marks) = marks {
            scene = marks.scene(context, (self.board.counter, *clear), scene);
        }
        let stage = Stage { board: &self.board, scene, clear: *clear, explaining: marks.is_some() };
        match (lesson, drag) {
            // The camera keeps still, or the table would slide from under the pointer.
            (Some(lesson), Some([from, to])) if !ruler.active => lesson.drag_by(to - from),
            _ => self.camera.steer(ui, area, &stage, &self.settings, drag.is_none()),
        }
        if context.turn.is_some() {
            self.camera.stand_back();
        }
        drag
    }

    /// The name and the place of the ship whose counter is there.
    fn ship_at<'a, R: Tabletop>(
        &self,
        point: Vec2,
        context: &ControlContext<'a, R>,
    ) -> Option<(&'a str, Vec2)> {
        let is_there = |counter: &Counter| counter.at.distance(point) < counter.reach;
        let ship = context
            .ships
            .values()
            .find(|ship| self.counters.get(ship.entity).is_ok_and(is_there))?;
        Some((&ship.ship.name, ship.position.at))
    }

    /// What the camera should show: the wings that are fighting, or else every unit and what the controls ask for.
    fn scene<R: Tabletop>(
        &self,
        controls: &mut dyn Controls<R>,
        context: &ControlContext<R>,
        clear: egui::Rect,
    ) -> Option<Rect> {
        let wings = context.squadrons.values().filter_map(|data| data.wing.as_ref());
        let wings: Vec<_> =
            wings.filter(|wing| wing.formation.radius > 0.0 && wing.activity.on_table()).collect();
        let is_fighting = |wing: &&WingDataItem| wing.formation.fighting && context.turn.is_none();
        let fight = wings.iter().any(is_fighting);
        let wings = wings.iter().filter(|wing| !fight || is_fighting(wing));
        let wings = wings.map(|wing| {
            (wing.formation.at, wing.formation.radius + if fight { 0.55 } else { 0.2 })
        });
        let ships = context.ships.values().filter(|ship| ship.activity.on_table());
        let ships = ships.map(|ship| (ship.position.at, 1.1 * self.board.counter));
        let waiting = R::reserves(context.view).groups.into_iter().flat_map(|group| group.ships);
        let ships = ships.chain(waiting.map(|(_, at, _)| (at, 1.1 * self.board.counter)));
        let area = |(at, radius)| Rect::from_center_half_size(at, Vec2::splat(radius));
        let places =
            controls.places(context).into_iter().map(|at| area((at, 0.7 * self.board.counter)));
        let decision = places.reduce(|all, place| all.union(place));
        let to_hold = R::lineup(context.view).places().iter();
        let ships = ships.chain(
            to_hold.map(|place| (self.board.point(place.at), self.board.reach(place.area()))),
        );
        let all =
            wings.chain(ships).map(area).chain(decision).reduce(|all, unit| all.union(unit))?;
        let too_small =
            Framing::fitting(all, clear).zoom * self.board.counter < SMALLEST_USEFUL_COUNTER;
        decision.filter(|_| too_small).or(Some(all))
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
                // A task force has no formation, and its token shows that it is selected.
                return if wing.radius > 0.0 {
                    ring(wing.at, wing.radius)
                };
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

    /// In the corner of what the other panels leave clear.
    pub fn buttons<R: Tabletop>(
        &mut self,
        panels: &mut Panels<R>,
        TableTools { ruler, .. }: &mut TableTools,
        chart_open: &mut bool,
    ) {
        let chart = panels.controls.chart_name(&panels.context).filter(|_| panels.lesson.is_none());
        let row = |ui: &mut Ui| {
            let button = |ui: &mut Ui, label: &str, lit, key| {
                widgets::action(ui, widgets::choice(label, lit), Ok(()), Some(key))
            };
            ui.spacing_mut().button_padding = egui::vec2(8.0, 4.0);
            *chart_open ^=
                chart.is_some_and(|name| button(ui, &format!("{name} (C)"), *chart_open, Key::C));
            if self.camera.is_steered() && button(ui, "Fit (F)", false, Key::F) {
                self.camera.release();
            }
            if R::RULER.is_some() && button(ui, "Ruler (R)", ruler.active, Key::R) {
                *ruler = Ruler { active: !ruler.active, ends: None };
            }
            if button(ui, "Keys (F5)", false, Key::F5) {
                self.commands.insert_resource(Help::Keys(R::GAME));
            }
        };
        panels.floats.show(
            "table's buttons",
            (Align2::RIGHT_BOTTOM, panels.corner),
            Frame::NONE,
            |ui| ui.horizontal(row),
        );
        if ruler.active {
            let above =
                (Align2::RIGHT_BOTTOM, panels.floats.last().right_top() - egui::vec2(0.0, 40.0));
            let words = Label::new(widgets::strong("Drag to measure. Put it away to give orders."))
                .extend();
            panels
                .floats
                .show("ruler's note", above, Floats::frame(Margin::same(8)), |ui| ui.add(words));
        }
    }
}
