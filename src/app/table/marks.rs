//! A diagram's marks among the ships: ranges, arrows, beams, trails and tags.

use bevy::prelude::{FloatExt, Vec2};
use bevy_egui::egui::{self, Align2, Pos2, Rect, Shape, Stroke};

use super::{
    labels::{Label, Rank},
    surface::Surface,
};
use crate::{
    app::theme,
    game::{
        Unit,
        diagram::{Gate, Mark, Spot},
    },
};

const TEXT_SIZE: f32 = 13.0;
/// More ticks than this on a range would be a blur.
const MOST_TICKS: u16 = 30;

/// `progress` is how far they are drawn, from 0 to 1.
pub fn draw(surface: &Surface, marks: &[Mark], progress: f32, spot: impl Fn(Spot) -> Option<Vec2>) {
    let beamed = marks.iter().any(|mark| matches!(mark, Mark::Beam { .. }));
    // The numbers of a whole squadron's trails would hide its ships.
    let lone_trail = marks.iter().filter(|mark| matches!(mark, Mark::Trail { .. })).count() == 1;
    for mark in marks {
        match mark {
            Mark::Range { ends, lengths, label } => {
                range(surface, *ends, (*lengths, label), if beamed { 1.0 } else { progress })
            }
            Mark::Arrow { ends, label } => arrow(surface, *ends, label, progress),
            Mark::Beam { ends, gates, passed } => beam(surface, *ends, (gates, *passed), progress),
            Mark::Trail { spots, counted, label } => trail(
                surface,
                &surface.points(spots.iter().filter_map(|&at| spot(at))),
                (*counted && lone_trail, label),
                progress,
            ),
            Mark::Tag(unit, text) => {
                let Some((at, radius)) = disc(surface, *unit) else { continue };
                words(surface, Rect::from_pos(at).expand(0.6 * radius), text);
            }
        }
    }
}

/// Its centre and radius on the screen, if it is on the table.
fn disc(surface: &Surface, unit: Unit) -> Option<(Pos2, f32)> {
    match unit {
        Unit::Ship(ship) => surface.disc(ship),
        Unit::Squadron(wing) => {
            let wing = surface.wings.get(&wing)?;
            Some((surface.framing.to_screen(wing.at), wing.radius * surface.framing.zoom))
        }
    }
}

/// From the edge of one to the edge of the other.
fn between(surface: &Surface, [from, to]: [Unit; 2]) -> Option<[Pos2; 2]> {
    let ((from, near), (to, far)) = (disc(surface, from)?, disc(surface, to)?);
    let (ahead, most) = ((to - from).normalized(), 0.35 * from.distance(to));
    Some([from + ahead * near.min(most), to - ahead * far.min(most)])
}

fn words(surface: &Surface, beside: Rect, text: &str) {
    if !text.is_empty() {
        surface.label(Label::words(
            &surface.painter,
            Rank::Chosen,
            beside,
            text,
            TEXT_SIZE,
            theme::GOLD,
        ));
    }
}

/// It runs from centre to centre, as the rules measure, and to one side of any shot.
fn range(surface: &Surface, [from, to]: [Unit; 2], (lengths, label): (u16, &str), progress: f32) {
    let Some(((from, near), (to, far))) = disc(surface, from).zip(disc(surface, to)) else {
        return;
    };
    let aside = (to - from).normalized().rot90();
    let aside = aside * -aside.y.signum();
    let [start, end] = [from, to].map(|centre| centre + aside * (0.55 * near.max(far) + 6.0));
    let (stroke, ticks) =
        (Stroke::new(1.5, theme::GOLD), if lengths > MOST_TICKS { 1 } else { lengths.max(1) });
    surface.painter.line_segment([start, start.lerp(end, progress)], stroke);
    for tick in (0..=ticks).filter(|&tick| f32::from(tick) <= progress * f32::from(ticks)) {
        let (at, reach) = (
            start.lerp(end, f32::from(tick) / f32::from(ticks)),
            if tick % ticks == 0 { 7.0 } else { 3.5 },
        );
        surface.painter.line_segment([at - aside * reach, at + aside * reach], stroke);
    }
    words(surface, Rect::from_pos(start.lerp(end, 0.5) + aside * 12.0), label);
}

fn arrow(surface: &Surface, ends: [Unit; 2], label: &str, progress: f32) {
    let Some([tail, tip]) = between(surface, ends) else { return };
    surface.arrow([tail, tail.lerp(tip, (3.0 * progress).clamp(0.1, 1.0))], theme::GOLD);
    words(surface, Rect::from_pos(tail.lerp(tip, 0.5)).expand(4.0), label);
}

fn beam(surface: &Surface, ends: [Unit; 2], (gates, passed): (&[Gate], usize), progress: f32) {
    let Some([from, to]) = between(surface, ends) else { return };
    let (aside, strongest) = (
        (to - from).normalized().rot90(),
        gates.iter().map(|gate| gate.strength).fold(1.0, f32::max),
    );
    let (at, half) = (
        |gates_along: f32| from.lerp(to, gates_along / gates.len() as f32),
        |gate: &Gate| 11.0 * gate.strength / strongest,
    );
    for (place, gate) in gates.iter().enumerate() {
        let (start, through) = (
            at(place as f32),
            if place + 1 == passed { progress } else { f32::from(place < passed) },
        );
        let (wide, end) = (half(&gates[place.saturating_sub(1)]), at(place as f32 + through));
        let narrow = wide.lerp(half(gate), through);
        if through > 0.0 && gate.strength > 0.0 {
            for (share, colour) in [(1.0, theme::BLUE.gamma_multiply(0.7)), (0.35, theme::TEXT)] {
                let corners = vec![
                    start + aside * wide * share,
                    end + aside * narrow * share,
                    end - aside * narrow * share,
                    start - aside * wide * share,
                ];
                surface.painter.add(Shape::convex_polygon(corners, colour, Stroke::NONE));
            }
        }
        if gate.is_shield {
            let point = |step: i8| {
                start
                    + aside * f32::from(step) * 3.0
                    + (to - from).normalized() * f32::from(step * step) * 0.2
            };
            let lit = if place < passed { 1.0 } else { 0.4 };
            surface.painter.line(
                (-5..=5).map(point).collect(),
                Stroke::new(2.5, theme::SHIELDS.gamma_multiply(lit)),
            );
        }
    }
    if progress == 1.0 {
        words(
            surface,
            Rect::from_pos(at(passed as f32 - 0.5)).expand(12.0),
            &gates[passed - 1].text,
        );
    }
}

fn trail(surface: &Surface, points: &[Pos2], (counted, label): (bool, &str), progress: f32) {
    let drawn = &points[..((points.len() as f32 * progress).ceil() as usize).min(points.len())];
    surface.painter.extend(Shape::dashed_line(drawn, Stroke::new(2.0, theme::GOLD), 6.0, 4.0));
    for (number, &point) in drawn.iter().enumerate() {
        let (numbered, spot) =
            (counted && number > 0, Rect::from_center_size(point, egui::Vec2::splat(15.0)));
        if surface.labels.borrow().worded.iter().any(|counter| counter.intersects(spot)) {
            numbered.then(|| words(surface, spot, &number.to_string()));
            continue;
        }
        surface.painter.circle(
            point,
            if numbered { 7.5 } else { 3.5 },
            theme::GOLD,
            (1.0, theme::SPACE),
        );
        if numbered {
            surface.painter.text(
                point,
                Align2::CENTER_CENTER,
                number,
                theme::bold(11.0),
                theme::SPACE,
            );
            surface.keep_clear(spot);
        }
    }
    if let [first, second, ..] = *points {
        words(surface, Rect::from_pos(first.lerp(second, 0.5)).expand(6.0), label);
    }
}
