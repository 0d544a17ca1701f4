//! What is drawn on the open table in every stage: its edge, headings, arcs and shields.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use bevy::prelude::Vec2;
use bevy_egui::egui::{self, Color32, Stroke};

use super::{ControlContext, View, components::ShieldArcs, place, radians, sheet};
use crate::{
    app::{table::surface::Surface, theme},
    game::{Edge, ShipId, counted},
    rules::encounter_one::{
        design::Weapon,
        firing,
        geometry::{Arc, Heading, Point},
        movement,
        state::Stage,
    },
};

/// Shields would smother a counter with a smaller radius on the screen.
const SMALLEST_SHIELDED: f32 = 12.0;

pub fn table(surface: &Surface, context: &ControlContext) {
    let (view, extent) = (context.view, context.view.roster.extent);
    let far = place(Point::at(extent.width, extent.height));
    let corners = [Vec2::ZERO, far.with_y(0.0), far, far.with_x(0.0), Vec2::ZERO];
    surface.line(corners, Stroke::new(1.5, theme::LINE));
    if let Some(mission) = &view.roster.lineup.mission
        && let Some((exit, side)) = mission.exit().zip(mission.side)
    {
        let first = [Edge::Top, Edge::Right, Edge::Bottom, Edge::Left]
            .iter()
            .position(|&edge| edge == exit)
            .unwrap_or(0);
        let (ends, colour) = ([corners[first], corners[first + 1]], theme::side_colour(side));
        surface.line(ends, Stroke::new(4.0, colour));
        let inward =
            (ends[1] - ends[0]).normalize().perp() * Vec2::new(76.0, 16.0) / surface.framing.zoom;
        surface.tag(surface.framing.to_screen(ends[0].midpoint(ends[1]) + inward), "Exit", colour);
    }
    for (&id, counter) in surface
        .counters
        .iter()
        .filter(|&(&id, _)| view.ship(id).in_action() && !view.spec(id).flight)
    {
        if view.stage != Stage::Attacks && !view.ship(id).moved {
            let ahead = place(movement::course(view, id, &movement::coasting(view, id)).to);
            surface.line(
                [counter.at, ahead],
                Stroke::new(1.0, theme::side_colour(view.spec(id).side).gamma_multiply(0.4)),
            );
        }
        if let Some(ship) = context.sheets.ship(id) {
            // Where a hidden ship's shields were last seen is drawn faintly.
            shield_arcs(
                surface,
                id,
                ship.shields,
                counter.heading,
                if ship.hidden { 0.3 } else { 0.8 },
            );
        }
    }
}

/// The bearings across an arc, short of its edges by `margin` radians.
fn sweep(heading: f32, arc: Arc, margin: f32) -> impl Iterator<Item = f32> {
    let (middle, half) = (heading + FRAC_PI_2 * f32::from(arc as u8), FRAC_PI_4 - margin);
    (-6..=6_i8).map(move |step| middle + half * f32::from(step) / 6.0)
}

/// A line for each shield, in its arc.
fn shield_arcs(surface: &Surface, ship: ShipId, shields: &ShieldArcs, heading: f32, opacity: f32) {
    let Some((centre, radius)) = surface.disc(ship).filter(|disc| disc.1 >= SMALLEST_SHIELDED)
    else {
        return;
    };
    for arc in Arc::ALL {
        for layer in (1..=shields.working[arc as usize].len()).map(|layer| layer as f32) {
            let line = sweep(heading, arc, 0.08)
                .map(|angle| centre + egui::Vec2::angled(angle) * (radius + 4.0 + 3.0 * layer));
            surface
                .painter
                .line(line.collect(), Stroke::new(1.5, theme::SHIELDS.gamma_multiply(opacity)));
        }
    }
}

/// Fills an arc between two ranges, and returns its middle.
pub fn sector(
    surface: &Surface,
    at: Point,
    heading: Heading,
    arc: Arc,
    ranges: [f32; 2],
    fill: Color32,
) -> Vec2 {
    let across = sweep(radians(heading), arc, 0.02)
        .map(|angle| ranges.map(|range| place(at) + Vec2::from_angle(angle) * range));
    let edges: Vec<_> = across.collect();
    surface.band(&edges, fill);
    let [near, far] = edges[edges.len() / 2];
    near.lerp(far, 0.62)
}

/// The lines between the four arcs, with the fore arc tinted.
pub fn arcs(surface: &Surface, at: Point, heading: Heading, length: f32) {
    sector(surface, at, heading, Arc::Fore, [0.0, length], theme::GOLD.gamma_multiply(0.03));
    for boundary in Arc::ALL.into_iter().filter_map(|arc| sweep(radians(heading), arc, 0.0).next())
    {
        let line = [0.0, length].map(|range| place(at) + Vec2::from_angle(boundary) * range);
        surface.line(line, Stroke::new(1.0, theme::GOLD.gamma_multiply(0.25)));
    }
}

pub fn range_ring(surface: &Surface, view: &View, centre: Vec2, weapon: Weapon) {
    let reach = firing::reach(view, weapon);
    let radius = f32::from(reach) * surface.framing.zoom;
    surface.painter.circle_stroke(
        surface.framing.to_screen(centre),
        radius,
        (1.0, theme::GOLD.gamma_multiply(0.25)),
    );
    let middle = place(Point::at(view.roster.extent.width, view.roster.extent.height)) / 2.0;
    let label = centre
        + Vec2::from_angle(-0.3).rotate((middle - centre).normalize_or(Vec2::X)) * f32::from(reach);
    surface.tag(
        surface.framing.to_screen(label),
        &format!("{} {reach} M", weapon.plural()),
        theme::GOLD.gamma_multiply(0.7),
    );
}

/// A ship's facts, after any `lines` on attacking it, and how it lies from the selected ship.
pub fn describe(
    surface: &Surface,
    context: &ControlContext,
    id: ShipId,
    from: Option<ShipId>,
    mut lines: Vec<String>,
) {
    let (view, ship) = (context.view, &context.ships[&id]);
    let edge = if lines.is_empty() { theme::LINE } else { theme::GOLD };
    let Some(record) = context.sheets.ship(id) else { return };
    lines.push(sheet::statline(&record));
    let (boxes, flight) = (record.hull.left, record.flight.is_some());
    let free_mounts = context
        .sheets
        .equipment(id)
        .filter(|mount| mount.point_defence && mount.condition.working && !mount.condition.used);
    lines.push(match (flight, record.hidden) {
        (true, _) => counted(boxes, "fighter", "fighters"),
        (_, true) => format!("Hull at least {boxes}"),
        _ => format!(
            "Hull {boxes} · {}",
            counted(
                free_mounts.count() as i64,
                "point defence mount free",
                "point defence mounts free"
            )
        ),
    });
    if let Some(from) = from.filter(|&from| view.spec(from).side != view.spec(id).side && !flight) {
        let arc = view.ship(id).arc_to(view.ship(from).at);
        let facing: Vec<_> =
            record.shields.working[arc as usize].iter().map(u8::to_string).collect();
        let facing = match (facing.join(", "), record.hidden) {
            (none, true) if none.is_empty() => "no shield seen".to_owned(),
            (none, false) if none.is_empty() => "no shield".to_owned(),
            (strengths, true) => format!("shields seen: {strengths}"),
            (strengths, false) => format!("shields {strengths}"),
        };
        lines.push(format!(
            "{} M from {}, showing its {arc} arc: {facing}",
            view.range(from, id),
            context.name(from)
        ));
    }
    surface.tip(ship.position.at, &format!("{} · {}", ship.ship.name, ship.kind()), &lines, edge);
}
