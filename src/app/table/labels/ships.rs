//! Each counter's name and state, and the words that rise from it.

use bevy_egui::egui::{self, Align2, Painter, Pos2, Rect, Shape, Stroke, pos2, vec2};

use super::{Label, Rank};
use crate::{
    app::{
        table::{
            effects::Callout,
            surface::Surface,
            units::{Activity, Focus, ShipDataItem, Ships},
        },
        theme, widgets,
    },
    game::ShipId,
};

/// Below this radius on screen, only the selected ships are named.
const SMALLEST_NAMED: f32 = 11.0;
/// With more counters than this in sight, names wait until the table is zoomed twice as far in.
const CROWD: usize = 24;

pub fn show(surface: &Surface, ships: &Ships, focus: Focus, firing: Option<[ShipId; 2]>) {
    let painter = &surface.painter;
    let discs =
        surface.counters.iter().filter_map(|(&id, counter)| Some((id, counter, surface.disc(id)?)));
    let discs: Vec<_> = discs
        .filter(|&(.., (centre, radius))| painter.clip_rect().expand(radius).contains(centre))
        .collect();
    let (smallest_named, usual) = if discs.len() > CROWD {
        (2.0 * SMALLEST_NAMED, Rank::Minor)
    } else {
        (SMALLEST_NAMED, Rank::Name)
    };
    for (id, counter, (centre, radius)) in discs {
        let ship = &ships[&id];
        if focus.ship == Some(id) {
            painter.circle_stroke(
                centre,
                radius + 3.0,
                Stroke::new(1.5, theme::TEXT.gamma_multiply(0.75)),
            );
        }
        // On an open table ranges are measured from this point, so it is marked if the hull stands aside.
        let pin = surface.framing.to_screen(ship.position.at);
        if ship.position.heading.is_some() && (6.0..1.5 * radius).contains(&pin.distance(centre)) {
            painter.line_segment([centre, pin], (1.0, theme::TEXT));
            painter.circle(pin, 3.0, theme::side_colour(ship.allegiance.0), (1.0, theme::TEXT));
        }
        // A hull is about half as wide as it is long.
        let body = Rect::from_center_size(
            centre,
            (egui::Vec2::angled(counter.heading).abs() * 0.8 + vec2(1.1, 1.1)) * radius,
        );
        surface.keep_clear(body);
        let chosen = firing
            .map_or([focus.ship, focus.target, surface.hovered].contains(&Some(id)), |ends| {
                ends.contains(&id) || surface.hovered == Some(id)
            });
        if !chosen && radius < smallest_named {
            marks(painter, centre, radius, ship);
            continue;
        }
        let loss = surface.likely_loss(id);
        let amounts = loss.as_ref().map_or([0.0; 3], |loss| loss.amounts);
        let layers = ship
            .bars
            .layers()
            .into_iter()
            .zip(counter.draining)
            .zip(amounts)
            .filter(|(((gauge, _), _), _)| gauge.full > 0.0);
        let bars: Vec<_> = layers
            .map(|(((gauge, colour), draining), lost)| {
                (gauge.less(lost).share(), draining.max(gauge.share()), colour)
            })
            .collect();
        let notes: Vec<_> =
            ship.badges.0.iter().cloned().chain(loss.map(|loss| loss.note)).collect();
        let leads = if ship.insignia.flag.is_some() { " ⚑" } else { "" };
        let name = format!("{} {}{leads}", theme::side_mark(ship.allegiance.0), ship.ship.name);
        let ink = theme::side_colour(ship.allegiance.0)
            .gamma_multiply(if *ship.activity == Activity::Done { 0.75 } else { 1.0 });
        let rank = if chosen { Rank::Chosen } else { usual };
        surface.label(Label::plate(painter, rank, body, (&name, ink), &bars, &notes));
    }
}

/// For a ship with no name plate: its side, which must not be told by colour alone, and any damage.
fn marks(painter: &Painter, centre: Pos2, radius: f32, ship: &ShipDataItem) {
    let (side, font) = (ship.allegiance.0, theme::regular((radius * 0.6).round().clamp(7.0, 11.0)));
    painter.text(
        centre - vec2(0.7, 0.7) * radius,
        Align2::CENTER_CENTER,
        theme::side_mark(side),
        font,
        theme::side_colour(side),
    );
    if ship.insignia.flag.is_some() {
        flag(painter, centre + vec2(0.55, -0.5) * radius, 12.0);
    }
    if ship.bars.hull.share() < 1.0 {
        let track =
            Rect::from_center_size(centre + vec2(0.0, 0.8 * radius), vec2(1.3 * radius, 2.0));
        widgets::bar(painter, track, ship.bars.hull.share(), theme::HULL);
    }
}

pub fn flag(painter: &Painter, foot: Pos2, size: f32) {
    let top = pos2(foot.x, foot.y - size * 0.65);
    painter.line_segment([foot, top], Stroke::new(1.5, theme::GOLD));
    let cloth = vec![top, top + vec2(0.5, 0.2) * size, top + vec2(0.0, 0.4) * size];
    painter.add(Shape::convex_polygon(cloth, theme::GOLD, Stroke::NONE));
}

pub fn callouts<'a>(surface: &Surface, callouts: impl Iterator<Item = &'a Callout>) {
    let mut callouts: Vec<_> = callouts.filter(|callout| callout.progress >= 0.0).collect();
    // The oldest keeps its place.
    callouts.sort_by(|a, b| b.progress.total_cmp(&a.progress));
    for Callout { over, text, colour, progress } in callouts {
        let subject = surface.square(over.at, over.length * 0.4).expand(1.0 + 10.0 * progress);
        let label = Label::words(&surface.painter, Rank::Callout, subject, text, 15.0, *colour);
        surface.label(Label { opacity: (4.0 * (1.0 - progress)).min(1.0), ..label });
    }
}
