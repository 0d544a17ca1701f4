//! Draws diagrams, in a row or in a column. Every length is in ems, and no text is smaller than one.

mod beam;
pub mod chart;
mod pen;
mod rolls;
mod rows;
pub mod what_if;

use bevy_egui::egui::{Rect, Sense, Ui, vec2};

use super::theme;
use crate::game::{
    RulesTable,
    diagram::{Diagram, Drawing, Part},
};
use chart::Grid;
use pen::Pen;
pub use pen::ShownDie;

/// How long a diagram takes to build up.
pub const SECONDS: f32 = 1.8;
const BODY_HEIGHT: f32 = 8.4;
/// With a heading of one line.
pub const USUAL_HEIGHT: f32 = BODY_HEIGHT + 1.6;
const GAP: f32 = 1.5;

#[derive(Clone, Copy)]
pub struct Style<'a> {
    /// The size of its text, in points.
    pub em: f32,
    /// In seconds.
    pub age: f32,
    pub tables: &'a [RulesTable],
}

impl<'a> Style<'a> {
    fn pen(self, ui: &Ui) -> Pen {
        let progress =
            if ui.style().animation_time == 0.0 { 1.0 } else { (self.age / SECONDS).min(1.0) };
        if progress < 1.0 {
            ui.ctx().request_repaint();
        }
        Pen { painter: ui.painter().clone(), em: self.em, progress, dice: Vec::new() }
    }

    fn grid(self, drawing: &'a Drawing) -> Option<Grid<'a>> {
        let Drawing::Chart { table, lit } = drawing else { return None };
        Some(Grid::sized(self.tables.iter().find(|known| known.title == table)?, lit, self.em))
    }

    /// The least width that it can do with, and the most that it has a use for.
    fn widths(self, pen: &Pen, drawing: &Drawing) -> [f32; 2] {
        let ems = |least: f32, most: f32| [least * self.em, most * self.em];
        match drawing {
            Drawing::Sum(_) | Drawing::Bars { .. } | Drawing::Steps { .. } | Drawing::Gauges(_) => {
                rows::widths(pen, drawing)
            }
            Drawing::Pool { .. } => ems(19.0, 30.0),
            Drawing::Scale { bands, .. } => ems(15.0, 20.0 + 2.0 * bands.len() as f32),
            Drawing::Dice { .. } => ems(10.0, 15.0),
            Drawing::Odds { .. } => ems(11.0, 18.0),
            Drawing::Beam { gates, .. } => ems(3.4 * gates.len() as f32, 5.5 * gates.len() as f32),
            Drawing::Chart { .. } => self
                .grid(drawing)
                .map_or([0.0; 2], |grid| grid.widths().map(|width| width.max(10.0 * self.em))),
        }
    }

    fn draw(self, pen: &mut Pen, drawing: &Drawing, area: Rect) {
        match drawing {
            Drawing::Sum(terms) => rows::sum(pen, area, terms),
            Drawing::Bars { bars, against } => rows::bars(pen, area, bars, against),
            Drawing::Steps { steps, taken } => rows::steps(pen, area, steps, *taken),
            Drawing::Gauges(gauges) => rows::gauges(pen, area, gauges),
            Drawing::Pool { terms, faces, needs, result } => {
                rolls::pool(pen, area, terms, (faces, *needs), result)
            }
            Drawing::Scale { bands, rolls } => rolls::scale(pen, area, bands, rolls),
            Drawing::Dice { dice, result } => rolls::dice(pen, area, dice, result),
            Drawing::Odds { chances, rolled } => rolls::odds(pen, area, chances, *rolled),
            Drawing::Beam { gates, passed } => beam::draw(pen, area, gates, *passed),
            Drawing::Chart { .. } => {
                self.grid(drawing).iter().for_each(|grid| grid.excerpt(&pen.painter, area))
            }
        }
    }
}

/// As many of its parts as fit side by side in `room`. Returns the dice that it shows.
pub fn row(ui: &mut Ui, diagram: &Diagram, room: f32, style: Style) -> Vec<ShownDie> {
    let (mut pen, gap) = (style.pen(ui), GAP * style.em);
    let (mut parts, mut spare) = (Vec::<(&Part, [f32; 2])>::new(), room + gap);
    for part in &diagram.parts {
        let [least, most] = style.widths(&pen, &part.drawing);
        if least + gap <= spare || parts.is_empty() {
            let least = least.min(room);
            parts.push((
                part,
                [least, most.max(pen.width_of(&part.heading).min(24.0 * style.em)).max(least)],
            ));
            spare -= least + gap;
        }
    }
    let wanted: f32 = parts.iter().map(|(_, [least, most])| most - least).sum();
    let share = (spare / wanted.max(1.0)).clamp(0.0, 1.0);
    let parts: Vec<_> = parts
        .into_iter()
        .map(|(part, [least, most])| {
            let width = least + share * (most - least);
            (part, width, pen.heading(&part.heading, width))
        })
        .collect();
    let top =
        parts.iter().map(|(.., heading)| heading.size().y).fold(0.0, f32::max) + 0.3 * style.em;
    let width = parts.iter().map(|(_, width, _)| width + gap).sum::<f32>() - gap;
    let (rect, _) =
        ui.allocate_exact_size(vec2(width.max(0.0), top + BODY_HEIGHT * style.em), Sense::hover());
    let mut corner = rect.min;
    for (part, width, heading) in parts {
        if corner.x > rect.left() {
            pen.painter.vline(corner.x - gap / 2.0, rect.y_range(), (1.0, theme::LINE));
        }
        pen.painter.galley(corner, heading, theme::TEXT);
        style.draw(
            &mut pen,
            &part.drawing,
            Rect::from_min_size(corner + vec2(0.0, top), vec2(width, BODY_HEIGHT * style.em)),
        );
        corner.x += width + gap;
    }
    pen.dice
}

/// The first `most` of its parts that are narrow enough, one above another.
pub fn column(ui: &mut Ui, diagram: &Diagram, most: usize, style: Style) {
    let (pen, room) = (style.pen(ui), ui.available_width());
    let narrow = diagram.parts.iter().filter(|part| style.widths(&pen, &part.drawing)[0] <= room);
    for part in narrow.take(most) {
        row(ui, &Diagram::of([part.clone()]), room, style);
    }
}
