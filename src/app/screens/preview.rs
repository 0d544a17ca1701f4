//! A scenario at a glance: its table as it opens, and each side's classes.

use std::f32::consts::PI;

use bevy_egui::egui::{Align2, Painter, Rect, Sense, StrokeKind, Ui, vec2};

use crate::{
    app::{
        panels::pictures,
        table::{board::Board, framing::Framing, units::Ship},
        tabletop::{Force, Tabletop},
        theme,
        widgets::muted,
    },
    game::{Side, View, counted},
};

/// A ship that would be narrower than this is drawn as a dot.
const SMALLEST_PICTURE: f32 = 7.0;
const CLASS_WIDTH: f32 = 42.0;

pub fn show<R: Tabletop>(ui: &mut Ui, opening: &View<R>) {
    let (forces, lineup) = (R::forces(opening), R::lineup(opening));
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 200.0), Sense::hover());
    table(&ui.painter_at(rect), &R::board(opening), &forces);
    let [first, second] = Side::BOTH.map(|side| {
        let forces = forces.iter().filter(|force| force.side == side);
        let ships: Vec<_> =
            forces.flat_map(|force| &force.ships).map(|member| &member.ship).collect();
        classes(ui, side, &ships);
        ships.len() as i64
    });
    let rounds = counted(lineup.round_limit, "round", "rounds");
    ui.label(muted(format!(
        "{} against {second} · at most {rounds}",
        counted(first, "ship", "ships")
    )));
    lineup.mission.as_ref().map(|mission| ui.label(mission.briefing(lineup, R::HAS_TABLE)));
}

fn table(painter: &Painter, board: &Board, forces: &[Force]) {
    let framing = Framing::fitting(board.bounds, painter.clip_rect().shrink(10.0));
    painter.rect_filled(painter.clip_rect(), 8.0, theme::SPACE);
    if board.hexes.is_empty() {
        let [corner, opposite] =
            [board.bounds.min, board.bounds.max].map(|at| framing.to_screen(at));
        painter.rect_stroke(
            Rect::from_two_pos(corner, opposite),
            0.0,
            (1.0, theme::LINE),
            StrokeKind::Middle,
        );
    }
    for &hex in &board.hexes {
        painter.circle_filled(framing.to_screen(hex), 1.0, theme::LINE);
    }
    for force in forces {
        let (side, wing) = (force.side, force.formation);
        let (colour, width) = (theme::side_colour(side), board.counter * framing.zoom * 1.3);
        for ship in &force.ships {
            let at = framing
                .to_screen(wing.map_or(ship.position.at, |wing| wing.station(ship.position.at)));
            let heading = ship.position.heading.unwrap_or(PI * side.index() as f32);
            if width < SMALLEST_PICTURE {
                painter.circle_filled(at, (width / 3.0).max(0.6), colour);
            } else {
                pictures::draw(painter, &ship.ship.silhouette, at, width, heading, colour);
            }
        }
    }
}

/// As many of them as fit in a row, each with its count.
fn classes(ui: &mut Ui, side: Side, ships: &[&Ship]) {
    let mut classes: Vec<(&Ship, usize)> = Vec::new();
    for ship in ships {
        match classes.iter_mut().find(|(first, _)| first.class == ship.class) {
            Some((_, count)) => *count += 1,
            None => classes.push((ship, 1)),
        }
    }
    let colour = theme::side_colour(side);
    ui.horizontal(|ui| {
        ui.set_height(CLASS_WIDTH);
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.colored_label(colour, format!("{} ", theme::side_mark(side)));
        for (ship, count) in
            classes.into_iter().take((ui.available_width() / (CLASS_WIDTH + 2.0)) as usize)
        {
            let (rect, response) =
                ui.allocate_exact_size(vec2(CLASS_WIDTH, CLASS_WIDTH), Sense::hover());
            pictures::draw(
                ui.painter(),
                &ship.silhouette,
                rect.center() - vec2(0.0, 4.0),
                CLASS_WIDTH,
                0.0,
                colour,
            );
            ui.painter().text(
                rect.center_bottom(),
                Align2::CENTER_BOTTOM,
                count,
                theme::regular(11.0),
                theme::TEXT,
            );
            response.on_hover_text(&ship.class);
        }
    });
}
