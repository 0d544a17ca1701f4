//! The table as the controls see it: where the pointer is, and a painter in the table's units.

use std::{cell::RefCell, collections::BTreeMap, f32::consts::TAU};

use bevy::prelude::Vec2;
use bevy_egui::egui::{self, Color32, Painter, PointerButton, Pos2, Rect, Shape, Stroke};

use super::{
    board::HEX_RADIUS,
    counters::Counter,
    framing::Framing,
    ghosts::Ghost,
    labels::{Label, Labels, Rank},
    units::Formation,
};
use crate::{
    app::theme,
    game::{ShipId, SquadronId, Unit},
};

pub struct Surface<'a> {
    pub painter: Painter,
    pub framing: Framing,
    /// Those on the table.
    pub counters: BTreeMap<ShipId, &'a Counter>,
    pub wings: BTreeMap<SquadronId, Formation>,
    pub pointer: Option<Vec2>,
    pub hovered: Option<ShipId>,
    pub clicked: bool,
    pub right_clicked: bool,
    /// Where the pointer is, in a drag that the controls have grabbed.
    pub dragged: Option<Vec2>,
    pub ghosts: RefCell<Vec<Ghost>>,
    pub labels: RefCell<Labels>,
    likely_losses: RefCell<Vec<(Unit, LikelyLoss)>>,
}

/// What an attack that is being weighed would do to its target.
#[derive(Clone, Default)]
pub struct LikelyLoss {
    /// From each of its bars, on average. A wing has only the last.
    pub amounts: [f32; 3],
    /// For its name plate.
    pub note: String,
}

impl<'a> Surface<'a> {
    /// `pointer` is where on the table it is, and any button that it has clicked.
    pub fn new(
        painter: Painter,
        framing: Framing,
        counters: BTreeMap<ShipId, &'a Counter>,
        pointer: Option<(Vec2, Option<PointerButton>)>,
    ) -> Self {
        let (pointer, click) = pointer.map_or((None, None), |(at, click)| (Some(at), click));
        let hovered = pointer.and_then(|pointer| {
            let offsets = counters
                .iter()
                .map(|(&id, counter)| (id, counter.at.distance(pointer) / counter.reach));
            offsets
                .filter(|&(_, offset)| offset < 1.0)
                .min_by(|a, b| a.1.total_cmp(&b.1))
                .map(|(id, _)| id)
        });
        let clicked_by = |button| click == Some(button);
        let (clicked, right_clicked) =
            (clicked_by(PointerButton::Primary), clicked_by(PointerButton::Secondary));
        Self {
            painter,
            framing,
            counters,
            wings: BTreeMap::new(),
            pointer,
            hovered,
            clicked,
            right_clicked,
            dragged: None,
            ghosts: RefCell::default(),
            labels: RefCell::default(),
            likely_losses: RefCell::default(),
        }
    }

    /// Marks it on the unit's bars.
    pub fn show_loss(&self, unit: impl Into<Unit>, loss: LikelyLoss) {
        self.likely_losses.borrow_mut().push((unit.into(), loss));
    }

    pub fn likely_loss(&self, unit: impl Into<Unit>) -> Option<LikelyLoss> {
        let unit = unit.into();
        self.likely_losses
            .borrow()
            .iter()
            .find(|(marked, _)| *marked == unit)
            .map(|(_, loss)| loss.clone())
    }

    pub fn hovered_wing(&self) -> Option<SquadronId> {
        let pointer = self.pointer?;
        self.wings
            .iter()
            .find(|(_, wing)| wing.at.distance(pointer) < wing.radius)
            .map(|(&id, _)| id)
    }

    pub fn points(&self, path: impl IntoIterator<Item = Vec2>) -> Vec<Pos2> {
        path.into_iter().map(|at| self.framing.to_screen(at)).collect()
    }

    /// The counter's centre and radius on the screen.
    pub fn disc(&self, ship: ShipId) -> Option<(Pos2, f32)> {
        let counter = self.counters.get(&ship)?;
        Some((self.framing.to_screen(counter.at), counter.width * self.framing.zoom * 0.52))
    }

    pub fn hex(&self, centre: Vec2, fill: Color32, stroke: Stroke) {
        let corners = (0..6_u8).map(|corner| centre + hex_corner(corner) * 0.94);
        self.painter.add(Shape::convex_polygon(self.points(corners), fill, stroke));
    }

    /// The area between two curves that have the same number of points.
    pub fn band(&self, edges: &[[Vec2; 2]], fill: Color32) {
        let mut mesh = egui::Mesh::default();
        for point in self.points(edges.iter().flatten().copied()) {
            mesh.colored_vertex(point, fill);
        }
        (2..mesh.vertices.len() as u32)
            .for_each(|last| mesh.add_triangle(last - 2, last - 1, last));
        self.painter.add(mesh);
    }

    pub fn line(&self, path: impl IntoIterator<Item = Vec2>, stroke: Stroke) {
        self.painter.line(self.points(path), stroke);
    }

    pub fn dashes(&self, path: impl IntoIterator<Item = Vec2>, colour: Color32) {
        self.painter.extend(Shape::dashed_line(
            &self.points(path),
            Stroke::new(2.0, colour),
            7.0,
            5.0,
        ));
    }

    /// From the edge of one counter to the edge of the other.
    pub fn line_of_fire(&self, ship: ShipId, target: ShipId) {
        let (Some(from), Some(to)) = (self.counters.get(&ship), self.counters.get(&target)) else {
            return;
        };
        let ahead = (to.at - from.at).normalize_or_zero() * 0.55;
        self.dashes([from.at + ahead * from.width, to.at - ahead * to.width], theme::GOLD);
    }

    pub fn arrow(&self, [tail, tip]: [Pos2; 2], colour: Color32) {
        let back = (tail - tip).normalized() * 13.0;
        self.painter.line_segment([tail, tip + back], Stroke::new(2.0, colour));
        let head = vec![tip, tip + back + back.rot90() * 0.4, tip + back - back.rot90() * 0.4];
        self.painter.add(Shape::convex_polygon(head, colour, Stroke::NONE));
    }

    /// A dotted course, ending in a ring.
    pub fn course(&self, path: impl IntoIterator<Item = Vec2>, colour: Color32) {
        let points = self.points(path);
        self.painter.extend(Shape::dotted_line(&points, colour, 8.0, 1.5));
        if let Some(&end) = points.last() {
            self.painter.circle_stroke(end, 6.0, Stroke::new(2.0, colour));
        }
    }

    /// Four arcs around a ship.
    pub fn reticle(&self, ship: ShipId, stroke: Stroke) {
        let Some((centre, radius)) = self.disc(ship) else { return };
        for quarter in 0..4_u8 {
            let angle = |step: u8| TAU * (f32::from(quarter) + 0.2 + 0.1 * f32::from(step)) / 4.0;
            let arc = (0..=6).map(|step| centre + egui::Vec2::angled(angle(step)) * (radius + 5.0));
            self.painter.line(arc.collect(), stroke);
        }
    }

    /// The part of the screen within `radius` of a point on the table.
    pub fn square(&self, at: Vec2, radius: f32) -> Rect {
        Rect::from_pos(self.framing.to_screen(at)).expand(radius * self.framing.zoom)
    }

    pub fn label(&self, label: Label) {
        self.labels.borrow_mut().wanted.push(label);
    }

    /// Labels are placed around it.
    pub fn keep_clear(&self, body: Rect) {
        self.labels.borrow_mut().bodies.push(body);
    }

    /// Small words at a point, or as near to it as there is room.
    pub fn tag(&self, at: Pos2, text: &str, colour: Color32) {
        self.label(Label::words(&self.painter, Rank::Tag, Rect::from_pos(at), text, 11.0, colour));
    }

    pub fn tag_above(&self, ship: ShipId, text: &str, colour: Color32) {
        if let Some((centre, radius)) = self.disc(ship) {
            let subject = Rect::from_pos(centre).expand(radius);
            self.label(Label::words(&self.painter, Rank::Tag, subject, text, 11.0, colour));
        }
    }

    /// A box of facts beside a point.
    pub fn tip(&self, beside: Vec2, title: &str, lines: &[String], edge: Color32) {
        let subject = self.square(beside, 0.0).expand(28.0);
        self.label(Label::tip(&self.painter, subject, title, lines, edge));
    }

    pub fn has_tip(&self) -> bool {
        self.labels.borrow().wanted.iter().any(|label| label.request.rank == Rank::Tip)
    }

    pub fn ruler(&self, ends: [Vec2; 2], reading: &str) {
        self.line(ends, Stroke::new(2.0, theme::TEXT));
        for end in self.points(ends) {
            self.painter.circle_filled(end, 4.0, theme::TEXT);
        }
        self.tip(ends[1], reading, &[], theme::TEXT);
    }
}

/// From a hex's centre to one of its six corners.
fn hex_corner(corner: u8) -> Vec2 {
    Vec2::from_angle(TAU * (f32::from(corner) + 0.5) / 6.0) * HEX_RADIUS
}
