//! All that is written on the table. Each part asks for a label, and `Labels::draw` places them together.

mod layout;
pub mod ships;
pub mod wings;

use bevy_egui::egui::{
    Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, epaint::RectShape, pos2,
    text::LayoutJob, vec2,
};

pub use layout::Rank;

use crate::app::theme;
use layout::Request;

/// A longer name takes a second line.
const WIDEST_NAME: f32 = 150.0;
/// A label that is further than this from its subject, or this near to another, gets a line to it.
const UNTETHERED: f32 = 8.0;

pub struct Label {
    pub request: Request,
    /// With its top left corner at the origin.
    pub shapes: Vec<Shape>,
    pub opacity: f32,
}

/// A bar's share, the share that is still draining from it, and its colour.
pub type Bar = (f32, f32, Color32);

impl Label {
    pub fn new(rank: Rank, subject: Rect, shapes: Vec<Shape>, size: Vec2) -> Self {
        Self { request: Request { rank, subject, size }, shapes, opacity: 1.0 }
    }

    /// One line on a dark ground, so that it reads over anything.
    pub fn words(
        painter: &Painter,
        rank: Rank,
        subject: Rect,
        text: &str,
        size: f32,
        ink: Color32,
    ) -> Self {
        let words = painter.layout(text.to_owned(), theme::bold(size), ink, 320.0);
        let rect = Rect::from_min_size(Pos2::ZERO, words.size() + vec2(10.0, 3.0));
        let ground = Shape::rect_filled(rect, 4.0, theme::SPACE);
        Self::new(
            rank,
            subject,
            vec![ground, Shape::galley(pos2(5.0, 1.5), words, ink)],
            rect.size(),
        )
    }

    /// A unit's name, over its bars and any notes on it.
    pub fn plate(
        painter: &Painter,
        rank: Rank,
        subject: Rect,
        (name, ink): (&str, Color32),
        bars: &[Bar],
        notes: &[String],
    ) -> Self {
        let mut name = LayoutJob::simple(name.to_owned(), theme::bold(11.5), ink, WIDEST_NAME);
        name.wrap.max_rows = 2;
        let name = painter.layout_job(name);
        // Only what the player is looking at stands out.
        let small_print = if rank == Rank::Chosen { theme::GOLD } else { theme::MUTED };
        let notes = (!notes.is_empty()).then(|| {
            painter.layout(notes.join(" · "), theme::regular(11.0), small_print, WIDEST_NAME)
        });
        let width =
            name.size().x.max(notes.as_ref().map_or(0.0, |notes| notes.size().x)).max(54.0) + 12.0;
        let (mut y, centred) =
            (name.size().y + 3.0, |size: Vec2, y| pos2((width - size.x) / 2.0, y));
        let mut shapes = vec![Shape::galley(centred(name.size(), 2.0), name, ink)];
        let step = (width - 10.0) / bars.len() as f32;
        for (place, &(share, draining, colour)) in bars.iter().enumerate() {
            let track =
                Rect::from_min_size(pos2(6.0 + step * place as f32, y), vec2(step - 2.0, 4.0));
            for (share, colour) in [(1.0, theme::LINE), (draining, theme::LOSS), (share, colour)] {
                shapes.push(Shape::rect_filled(
                    track.with_max_x(track.left() + track.width() * share),
                    1.0,
                    colour,
                ));
            }
        }
        y += if bars.is_empty() { 0.0 } else { 6.0 };
        if let Some(notes) = notes {
            let height = notes.size().y;
            shapes.push(Shape::galley(centred(notes.size(), y), notes, small_print));
            y += height;
        }
        let rect = Rect::from_min_size(Pos2::ZERO, vec2(width, y + 2.0));
        let edge = Stroke::new(1.0, if rank == Rank::Chosen { ink } else { theme::LINE });
        let ground = RectShape::new(rect, 5.0, theme::SPACE, edge, StrokeKind::Inside);
        shapes.insert(0, ground.into());
        Self::new(rank, subject, shapes, rect.size())
    }

    /// A box of facts.
    pub fn tip(
        painter: &Painter,
        subject: Rect,
        title: &str,
        lines: &[String],
        edge: Color32,
    ) -> Self {
        let title = {
            let mut title =
                LayoutJob::simple(title.to_owned(), theme::bold(13.0), theme::TEXT, 280.0);
            title.wrap.max_rows = 3;
            painter.layout_job(title)
        };
        let body = painter.layout(lines.join("\n"), theme::regular(13.0), theme::MUTED, 280.0);
        let body_height = if lines.is_empty() { 0.0 } else { body.size().y + 4.0 };
        let size =
            vec2(title.size().x.max(body.size().x) + 22.0, title.size().y + body_height + 16.0);
        let rect = Rect::from_min_size(Pos2::ZERO, size);
        let shapes = vec![
            Shape::rect_filled(rect, 8.0, theme::PANEL),
            Shape::rect_stroke(rect, 8.0, Stroke::new(1.0, edge), StrokeKind::Inside),
            Shape::galley(pos2(11.0, title.size().y + 12.0), body, theme::MUTED),
            Shape::galley(pos2(11.0, 8.0), title, theme::TEXT),
        ];
        Self::new(Rank::Tip, subject, shapes, size)
    }
}

#[derive(Default)]
pub struct Labels {
    pub wanted: Vec<Label>,
    /// The ships, planets and counters that labels keep off.
    pub bodies: Vec<Rect>,
    /// Those of them that have words of their own, which not even a mark may cover.
    pub worded: Vec<Rect>,
    /// What only the dice keep off, since a name should not move for a passing shot.
    pub effects: Vec<Rect>,
}

impl Labels {
    /// Clear of the `panels`, and within what the painter may draw on.
    pub fn draw(self, painter: &Painter, panels: &[Rect]) {
        let in_sight = |label: &Label| {
            let subject = label.request.subject;
            let hidden = !painter.clip_rect().contains(subject.center())
                || panels.iter().any(|panel| panel.contains(subject.center()));
            !hidden || label.request.rank == Rank::Tip
        };
        let (requests, looks): (Vec<_>, Vec<_>) = self
            .wanted
            .into_iter()
            .filter(in_sight)
            .map(|label| (label.request, (label.shapes, label.opacity)))
            .unzip();
        let places = layout::lay_out(
            &requests,
            painter.clip_rect().shrink(3.0),
            panels,
            &self.bodies,
            &self.effects,
        );
        for (request, place) in
            requests.iter().zip(&places).filter(|(request, _)| request.rank <= Rank::Callout)
        {
            let Some(place) = place else { continue };
            let near = place.clamp(request.subject.center());
            let beside_another = |body: &Rect| {
                !body.contains(request.subject.center())
                    && body.intersects(place.expand(UNTETHERED))
            };
            if request.subject.distance_to_pos(near) > UNTETHERED
                || request.rank != Rank::Tag && self.bodies.iter().any(beside_another)
            {
                painter.line_segment(
                    [near, request.subject.center().lerp(near, 0.45)],
                    (1.0, theme::MUTED),
                );
            }
        }
        for ((shapes, opacity), place) in looks.into_iter().zip(places) {
            let (Some(place), mut painter) = (place, painter.clone()) else { continue };
            painter.multiply_opacity(opacity);
            painter.extend(shapes.into_iter().map(|mut shape| {
                shape.translate(place.min.round().to_vec2());
                shape
            }));
        }
    }
}
