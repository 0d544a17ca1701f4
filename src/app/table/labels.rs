//! What is written on the table: each counter's name and state, callouts, and the ruler.

use bevy::prelude::Vec2;
use bevy_egui::egui::{
    Align, Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, TextFormat, pos2, text::LayoutJob,
    vec2,
};

use super::{
    effects::Callout,
    surface::Surface,
    units::{Activity, Focus, ShipDataItem, Ships},
};
use crate::app::{theme, widgets};

/// Below this radius on screen, only the selected ships are named.
const SMALLEST_NAMED: f32 = 11.0;
const SMALLEST_BADGED: f32 = 17.0;
const SMALLEST_GAUGED: f32 = 13.0;
/// With more counters than this, names wait until the table is zoomed twice as far in.
const CROWD: usize = 24;

pub fn counters(surface: &Surface, ships: &Ships, focus: Focus) {
    let selected = |id| [focus.ship, focus.target, surface.hovered].contains(&Some(id));
    let discs = surface.counters.keys().filter_map(|&id| Some((id, surface.disc(id)?)));
    let mut discs: Vec<_> = discs.collect();
    discs.sort_by_key(|&(id, _)| !selected(id));
    let (painter, mut taken) = (&surface.painter, Vec::new());
    for &(id, (centre, radius)) in &discs {
        if focus.ship == Some(id) {
            painter.circle_stroke(centre, radius + 2.0, Stroke::new(2.0, theme::TEXT));
        }
        if ships[&id].insignia.flag.is_some() {
            flag(painter, centre + vec2(0.7, -0.6) * radius, radius.min(26.0));
        }
        let foot = gauges(painter, centre + vec2(0.0, radius * 0.9), radius * 1.3, &ships[&id]);
        taken.push(Rect::from_center_size(centre, vec2(1.6, 1.6) * radius).with_max_y(foot.y));
    }
    let smallest_named = SMALLEST_NAMED * if discs.len() > CROWD { 2.0 } else { 1.0 };
    for (place, &(id, (centre, radius))) in discs.iter().enumerate() {
        let (ship, foot) = (&ships[&id], taken[place].center_bottom());
        let spots = [
            (Align2::CENTER_TOP, foot),
            (Align2::CENTER_BOTTOM, centre - vec2(0.0, radius + 3.0)),
            (Align2::LEFT_CENTER, centre + vec2(radius + 5.0, 0.0)),
            (Align2::RIGHT_CENTER, centre - vec2(radius + 5.0, 0.0)),
            (Align2::LEFT_TOP, foot - vec2(0.65 * radius, 0.0)),
            (Align2::RIGHT_TOP, foot + vec2(0.65 * radius, 0.0)),
        ];
        let is_clear = |rect: &Rect| !taken.iter().any(|other| other.intersects(rect.shrink(1.0)));
        let fitted = |badged| {
            let words = painter.layout_job(name(ship, badged));
            let mut rects = spots.iter().map(|&(anchor, at)| anchor.anchor_size(at, words.size()));
            Some((rects.find(is_clear)?, words))
        };
        // In a crowd, only the selected ships are sure of a name and of their badges.
        let label = if selected(id) {
            fitted(true).or_else(|| {
                let words = painter.layout_job(name(ship, true));
                let rect = Align2::CENTER_TOP.anchor_size(foot, words.size());
                painter.rect_filled(rect.expand(2.0), 3.0, theme::SPACE);
                Some((rect, words))
            })
        } else if radius >= smallest_named {
            fitted(radius >= SMALLEST_BADGED).or_else(|| fitted(false))
        } else {
            None
        };
        if let Some((rect, words)) = label {
            painter.galley(rect.center_top(), words, theme::TEXT);
            taken.push(rect.expand2(vec2(3.0, 0.0)));
        } else {
            // The side must not be told by colour alone.
            let (corner, mark) =
                (centre - vec2(0.75, 0.75) * radius, theme::side_mark(ship.allegiance.0));
            let font = theme::regular((radius * 0.6).round().clamp(7.0, 11.0));
            painter.text(corner, Align2::CENTER_CENTER, mark, font, name_colour(ship));
        }
    }
}

fn name_colour(ship: &ShipDataItem) -> Color32 {
    let colour = theme::side_colour(ship.allegiance.0);
    if *ship.activity == Activity::Done { colour.gamma_multiply(0.7) } else { colour }
}

fn name(ship: &ShipDataItem, badged: bool) -> LayoutJob {
    let mut words = LayoutJob { halign: Align::Center, ..LayoutJob::default() };
    let name = format!("{} {}", theme::side_mark(ship.allegiance.0), ship.ship.name);
    words.append(&name, 0.0, TextFormat::simple(theme::bold(11.5), name_colour(ship)));
    for badge in ship.badges.0.iter().filter(|_| badged) {
        words.append(
            &format!("\n{badge}"),
            0.0,
            TextFormat::simple(theme::regular(10.5), theme::GOLD),
        );
    }
    words
}

/// Returns the point beneath them.
fn gauges(painter: &Painter, mut top: Pos2, width: f32, ship: &ShipDataItem) -> Pos2 {
    let layers = [
        (ship.bars.shields, theme::SHIELDS),
        (ship.bars.armor, theme::ARMOR),
        (ship.bars.hull, theme::HULL),
    ];
    let height = (width / 14.0).clamp(1.5, 4.0);
    // Three bars would hide a small counter, so that shows only its hull, and only once it is hurt.
    let hidden = if width >= SMALLEST_GAUGED {
        0
    } else if ship.bars.hull.share() < 1.0 {
        2
    } else {
        3
    };
    for (gauge, colour) in layers.into_iter().skip(hidden).filter(|(gauge, _)| gauge.full > 0.0) {
        widgets::bar(
            painter,
            Align2::CENTER_TOP.anchor_size(top, vec2(width, height)),
            gauge.share(),
            colour,
        );
        top.y += height + 1.0;
    }
    top
}

pub fn flag(painter: &Painter, foot: Pos2, size: f32) {
    let top = pos2(foot.x, foot.y - size * 0.65);
    painter.line_segment([foot, top], Stroke::new(1.5, theme::GOLD));
    let cloth = vec![top, top + vec2(0.5, 0.2) * size, top + vec2(0.0, 0.4) * size];
    painter.add(Shape::convex_polygon(cloth, theme::GOLD, Stroke::NONE));
}

/// Each is lifted clear of those that came after it.
pub fn callouts<'a>(surface: &Surface, callouts: impl Iterator<Item = &'a Callout>) {
    let mut callouts: Vec<_> = callouts.collect();
    callouts.sort_by(|a, b| a.progress.total_cmp(&b.progress));
    let mut taken: Vec<Rect> = Vec::new();
    for callout in callouts {
        let words = surface.painter.layout_no_wrap(
            callout.text.clone(),
            theme::bold(14.0),
            Color32::PLACEHOLDER,
        );
        let foot =
            surface.framing.to_screen(callout.at) - vec2(0.0, 24.0 + 44.0 * callout.progress);
        let mut rect = Align2::CENTER_BOTTOM.anchor_size(foot, words.size());
        while let Some(other) = taken.iter().find(|other| other.intersects(rect)) {
            rect = rect.translate(vec2(0.0, other.top() - rect.bottom() - 1.0));
        }
        taken.push(rect);
        let opacity = (3.0 * (1.0 - callout.progress)).clamp(0.0, 1.0);
        for (offset, colour) in [(1.5, theme::SPACE), (0.0, callout.colour)] {
            surface.painter.galley(
                rect.min + vec2(offset, offset),
                words.clone(),
                colour.gamma_multiply(opacity),
            );
        }
    }
}

pub fn ruler(surface: &Surface, ends: [Vec2; 2], reading: &str) {
    surface.line(ends, Stroke::new(2.0, theme::TEXT));
    for end in surface.points(ends) {
        surface.painter.circle_filled(end, 4.0, theme::TEXT);
    }
    surface.tip(ends[1], reading, &[], theme::TEXT);
}
