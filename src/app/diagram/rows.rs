//! The drawings that are lists: sums, bars, steps and gauges.

use std::{cmp::Ordering, ops::Range};

use bevy::prelude::FloatExt;
use bevy_egui::egui::{Align2, Color32, Rect, Shape, Stroke, StrokeKind, pos2, vec2};

use super::pen::{Pen, ShownDie};
use crate::{
    app::theme,
    game::{
        diagram::{Against, Bar, Drawing, Gauge, GaugeKind, Term},
        signed,
    },
};

/// More would be less than an em apart.
const MOST_ROWS: usize = 7;
const TALLEST_ROW: f32 = 2.5;
const WIDEST_BOX: f32 = 2.0;
const PADDING: f32 = 0.4;

pub fn widths(pen: &Pen, drawing: &Drawing) -> [f32; 2] {
    let both = |label: &str, text: &str| pen.width_of(label) + pen.width_of(text);
    let (widths, besides, useful): (Vec<_>, _, _) = match drawing {
        Drawing::Sum(terms) => {
            (terms.iter().map(|term| both(&term.label, &term.text)).collect(), 2.2, 4.0)
        }
        Drawing::Bars { bars, .. } => {
            (bars.iter().map(|bar| both(&bar.label, &bar.text)).collect(), 4.0, 8.0)
        }
        Drawing::Steps { steps, .. } => {
            (steps.iter().map(|step| pen.width_of(step)).collect(), 2.0, 0.0)
        }
        Drawing::Gauges(gauges) => {
            let boxes = gauges.iter().map(|gauge| gauge.full * WIDEST_BOX).fold(0.0, f32::max);
            (
                gauges.iter().map(|gauge| both(&gauge.label, &change(gauge))).collect(),
                2.0 + boxes.min(6.0),
                (boxes - 6.0).clamp(0.0, 20.0),
            )
        }
        _ => Default::default(),
    };
    let least = (widths.into_iter().fold(0.0, f32::max) + besides * pen.em).max(10.0 * pen.em);
    [least, least + useful * pen.em]
}

/// The rectangle of each of so many rows, which may be a place between two.
fn grid(pen: &Pen, area: Rect, rows: usize) -> impl Fn(f32) -> Rect + use<> {
    let height = (area.height() / rows as f32).min(TALLEST_ROW * pen.em);
    move |row| {
        Rect::from_min_size(area.min + vec2(0.0, row * height), vec2(area.width(), height))
            .shrink2(vec2(0.0, 0.05 * height))
    }
}

/// As many of `all` rows as fit, with that one among them.
fn window(all: usize, wanted: usize, most: usize) -> Range<usize> {
    let first = (wanted + 1).saturating_sub(most);
    first..all.min(first + most)
}

/// Where each of those values, and 0, lies along the rows.
fn axis(area: Rect, values: impl Iterator<Item = f32> + Clone) -> impl Fn(f32) -> f32 {
    let (least, most) = (values.clone().fold(0.0, f32::min), values.fold(f32::EPSILON, f32::max));
    move |value| area.left() + area.width() * (value - least) / (most - least)
}

fn span(pen: &Pen, row: Rect, [from, to]: [f32; 2], colour: Color32) {
    pen.painter.rect_filled(row, 0.2 * pen.em, theme::CARD.gamma_multiply(0.6));
    let bar = Rect::from_x_y_ranges(from.min(to)..=from.max(to), row.y_range());
    pen.painter.rect_filled(bar, 0.2 * pen.em, theme::PANEL.lerp_to_gamma(colour, 0.42));
}

/// Returns where the value is written.
fn write(pen: &Pen, row: Rect, label: &str, value: &str, ink: Color32) -> Rect {
    let row = row.shrink2(vec2(PADDING * pen.em, 0.0));
    pen.text(row.left_center(), Align2::LEFT_CENTER, label, ink);
    pen.strong(row.right_center(), Align2::RIGHT_CENTER, value, ink)
}

/// Each term's bar starts where the last one's ended.
pub fn sum(pen: &mut Pen, area: Rect, terms: &[Term]) {
    let mut terms = terms.to_vec();
    if terms.len() > MOST_ROWS {
        let rest: Vec<_> = terms.drain(MOST_ROWS - 2..terms.len() - 1).collect();
        let (before, running) = (terms[MOST_ROWS - 3].running, rest[rest.len() - 1].running);
        let text = signed(running - before);
        terms.insert(
            MOST_ROWS - 2,
            Term { label: format!("{} more", rest.len()), text, running, die: None },
        );
    }
    let (row, x) =
        (grid(pen, area, terms.len()), axis(area, terms.iter().map(|term| term.running)));
    let mut before = 0.0;
    for (place, term) in terms.iter().enumerate() {
        let (arrival, is_total, row) =
            (pen.arrival(place, terms.len()), place + 1 == terms.len(), row(place as f32));
        if arrival == 0.0 {
            break;
        }
        let (from, colour) = match term.running < before {
            _ if is_total => (0.0, theme::GOLD),
            true => (before, theme::LOSS),
            false => (before, theme::BLUE),
        };
        span(pen, row, [from, from.lerp(term.running, arrival)].map(&x), colour);
        let value = write(pen, row, &term.label, &term.text, theme::TEXT);
        if let Some(face) = term.die {
            let rect = value.expand2(vec2(0.3 * pen.em, 0.0));
            pen.painter.rect_stroke(rect, 0.25 * pen.em, (1.5, theme::GOLD), StrokeKind::Middle);
            pen.dice.push(ShownDie { rect, face });
        }
        before = term.running;
    }
}

pub fn bars(pen: &mut Pen, area: Rect, bars: &[Bar], against: &Against) {
    let line = if let Against::Line(value, label) = against { Some((*value, label)) } else { None };
    let mut order: Vec<_> = bars.iter().collect();
    if *against == Against::Ranking {
        order.sort_by(|a, b| b.value.total_cmp(&a.value));
    }
    let lit = order.iter().position(|bar| bar.lit).unwrap_or(0);
    let shown = window(order.len(), lit, MOST_ROWS - usize::from(line.is_some()));
    let row = grid(pen, area, shown.len() + usize::from(line.is_some()));
    let values = bars.iter().map(|bar| bar.value).chain(line.map(|line| line.0));
    // The line stops short of the values, which are written at the right.
    let x = axis(
        area.with_max_x(area.right() - if line.is_some() { 3.6 * pen.em } else { 0.0 }),
        values,
    );
    let (grown, sorted) = (pen.arrival(0, 2), pen.arrival(1, 2));
    for place in shown.clone() {
        let (bar, end) = (order[place], (place - shown.start) as f32);
        // The one that is lit comes in at the foot, and climbs to its place.
        let start = match place.cmp(&lit) {
            _ if *against != Against::Ranking => end,
            Ordering::Less => end,
            Ordering::Equal => (shown.len() - 1) as f32,
            Ordering::Greater => end - 1.0,
        };
        let row = row(start.lerp(end, sorted));
        span(pen, row, [0.0, bar.value * grown].map(&x), theme::side_colour(bar.side));
        let rank =
            if *against == Against::Ranking { format!("{}. ", place + 1) } else { String::new() };
        write(
            pen,
            row,
            &format!("{rank}{} {}", theme::side_mark(bar.side), bar.label),
            &bar.text,
            theme::TEXT,
        );
        if bar.lit {
            pen.painter.rect_stroke(row, 0.2 * pen.em, (1.5, theme::GOLD), StrokeKind::Inside);
        }
    }
    if let Some((value, label)) = line.filter(|_| sorted > 0.0) {
        let foot = row(shown.len() as f32);
        let ends = [pos2(x(value), area.top()), pos2(x(value), foot.top() + 0.1 * pen.em)];
        pen.painter.extend(Shape::dashed_line(
            &ends,
            Stroke::new(2.0, theme::GOLD),
            0.3 * pen.em,
            0.2 * pen.em,
        ));
        let half = (pen.width_of(label) / 2.0).min(area.width() / 2.0);
        let middle = x(value).min(area.right() - half).max(area.left() + half);
        pen.strong(pos2(middle, foot.center().y), Align2::CENTER_CENTER, label, theme::GOLD);
    }
}

pub fn steps(pen: &mut Pen, area: Rect, steps: &[String], taken: usize) {
    let shown = window(steps.len(), taken, MOST_ROWS);
    let (row, taken) =
        (grid(pen, area, shown.len()), (pen.progress * taken as f32).ceil() as usize);
    for place in shown.clone() {
        let row = row((place - shown.start) as f32);
        let (disc, radius) =
            (row.left_center() + vec2(0.7 * pen.em, 0.0), (0.7 * pen.em).min(0.55 * row.height()));
        let (fill, figure, ink) = match place + 1 {
            number if number == taken => (theme::GOLD, theme::SPACE, theme::GOLD),
            number if number < taken => (theme::BLUE, theme::SPACE, theme::TEXT),
            _ => (theme::CARD, theme::MUTED, theme::MUTED),
        };
        pen.painter.circle_filled(disc, radius, fill);
        pen.strong(disc, Align2::CENTER_CENTER, place + 1, figure);
        pen.text(disc + vec2(1.1 * pen.em, 0.0), Align2::LEFT_CENTER, &steps[place], ink);
    }
}

fn change(gauge: &Gauge) -> String {
    if gauge.before == gauge.after {
        gauge.after.to_string()
    } else {
        format!("{} → {}", gauge.before, gauge.after)
    }
}

/// A box for each point. What is lost is struck out, and what is gained is gold.
pub fn gauges(pen: &mut Pen, area: Rect, gauges: &[Gauge]) {
    const MOST_BOXES: f32 = 40.0;
    let gauges = &gauges[gauges.len().saturating_sub(MOST_ROWS)..];
    let widest = |text: fn(&Gauge) -> String| {
        gauges.iter().map(|gauge| pen.width_of(&text(gauge))).fold(0.0, f32::max) + pen.em
    };
    let (left, right) =
        (area.left() + widest(|gauge| gauge.label.clone()), area.right() - widest(change));
    let most = gauges.iter().map(|gauge| gauge.full).fold(1.0, f32::max);
    let (row, unit) =
        (grid(pen, area, gauges.len()), ((right - left).max(0.0) / most).min(WIDEST_BOX * pen.em));
    for (place, gauge) in gauges.iter().enumerate() {
        let (row, now) =
            (row(place as f32), gauge.before.lerp(gauge.after, pen.arrival(place, gauges.len())));
        let colour = match gauge.kind {
            GaugeKind::Shields => theme::SHIELDS,
            GaugeKind::Armor => theme::ARMOR,
            GaugeKind::Hull => theme::HULL,
            GaugeKind::Other => theme::BLUE,
        };
        let between = |from: f32, to: f32| {
            Rect::from_x_y_ranges(
                left + from * unit..=left + to * unit,
                row.shrink(0.12 * row.height()).y_range(),
            )
        };
        let (kept, changed) = (now.min(gauge.before), now.max(gauge.before));
        let change_colour = if now < gauge.before { theme::RED } else { theme::GOLD };
        for (to, colour) in [(gauge.full, theme::CARD), (changed, change_colour), (kept, colour)] {
            pen.painter.rect_filled(between(0.0, to), 0.0, colour);
        }
        for point in (0..gauge.full.ceil() as u16).map(f32::from).filter(|_| most <= MOST_BOXES) {
            pen.painter.vline(
                left + point * unit,
                row.y_range(),
                (0.14 * unit.min(pen.em), theme::PANEL),
            );
            let lost = between(point.max(now), (point + 1.0).min(gauge.before));
            if lost.width() > 0.0 {
                pen.painter
                    .line_segment([lost.left_bottom(), lost.right_top()], (1.5, theme::TEXT));
            }
        }
        write(pen, row, &gauge.label, &change(gauge), theme::TEXT);
    }
}
