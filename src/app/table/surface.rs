//! The table as the controls see it: where the pointer is, and a painter in the table's units.

use std::{cell::RefCell, collections::BTreeMap, f32::consts::TAU};

use bevy::prelude::Vec2;
use bevy_egui::egui::{
    self, Color32, Painter, PointerButton, Pos2, Rect, Shape, Stroke, StrokeKind,
};

use super::{
    board::HEX_RADIUS, counters::Counter, framing::Framing, ghosts::Ghost, units::Formation,
};
use crate::{
    app::theme,
    game::{ShipId, SquadronId},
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
                .map(|(&id, counter)| (id, counter.at.distance(pointer) / counter.width));
            offsets
                .filter(|&(_, offset)| offset < 0.55)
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
        }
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

    /// Small words on the table, on a dark ground so that they read over anything.
    pub fn tag(&self, at: Pos2, text: &str, colour: Color32) {
        let galley = self.painter.layout_no_wrap(text.to_owned(), theme::bold(11.0), colour);
        let rect = Rect::from_center_size(at, galley.size());
        self.painter.rect_filled(
            rect.expand2(egui::vec2(4.0, 1.0)),
            4.0,
            theme::SPACE.gamma_multiply(0.85),
        );
        self.painter.galley(rect.min, galley, colour);
    }

    pub fn tag_above(&self, ship: ShipId, text: &str, colour: Color32) {
        if let Some((centre, radius)) = self.disc(ship) {
            self.tag(centre - egui::vec2(0.0, radius + 15.0), text, colour);
        }
    }

    /// A box of facts beside a point, kept on the table.
    pub fn tip(&self, beside: Vec2, title: &str, lines: &[String], edge: Color32) {
        let area = self.painter.clip_rect().shrink(6.0);
        let layer = egui::LayerId::new(egui::Order::Middle, egui::Id::new("table tip"));
        let painter = self.painter.clone().with_layer_id(layer);
        let title = painter.layout(title.to_owned(), theme::bold(13.0), theme::TEXT, 280.0);
        let body = painter.layout(lines.join("\n"), theme::regular(13.0), theme::MUTED, 280.0);
        let body_height = if lines.is_empty() { 0.0 } else { body.size().y + 4.0 };
        let size = egui::vec2(
            title.size().x.max(body.size().x) + 22.0,
            title.size().y + body_height + 16.0,
        );
        let point = self.framing.to_screen(beside);
        let left = if point.x + 36.0 + size.x <= area.right() {
            point.x + 36.0
        } else {
            point.x - 36.0 - size.x
        };
        let top = if point.y - 26.0 - size.y >= area.top() {
            point.y - 26.0 - size.y
        } else {
            point.y + 26.0
        };
        let rect = Rect::from_min_size(egui::pos2(left.max(area.left()), top), size);
        painter.rect(rect, 8.0, theme::PANEL, Stroke::new(1.0, edge), StrokeKind::Inside);
        let corner = rect.min + egui::vec2(11.0, 8.0);
        painter.galley(corner + egui::vec2(0.0, title.size().y + 4.0), body, theme::MUTED);
        painter.galley(corner, title, theme::TEXT);
    }
}

/// From a hex's centre to one of its six corners.
fn hex_corner(corner: u8) -> Vec2 {
    Vec2::from_angle(TAU * (f32::from(corner) + 0.5) / 6.0) * HEX_RADIUS
}
