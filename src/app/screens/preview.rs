//! A scenario at a glance: its table as it opens, and each side's classes.

use std::f32::consts::PI;

use bevy_egui::egui::{Align2, Painter, Rect, Sense, StrokeKind, Ui, vec2};

use crate::{
    app::{
        panels::pictures,
        table::{board::Board, framing::Framing, scenery::Scenery, units::Ship},
        tabletop::{Force, Tabletop},
        theme,
        widgets::muted,
    },
    game::{Side, View, counted},
};

/// A ship that would be narrower than this is drawn as a dot.
const SMALLEST_PICTURE: f32 = 7.0;
const CLASS_WIDTH: f32 = 52.0;
const CLASS_HEIGHT: f32 = 40.0;

pub fn show<R: Tabletop>(ui: &mut Ui, opening: &View<R>, scenery: &Scenery) {
    let (forces, lineup) = (R::forces(opening), R::lineup(opening));
    // A table with anything on it is the more worth seeing.
    let is_bare = !R::HAS_TABLE || lineup.terrain.is_empty() && lineup.places().is_empty();
    if is_bare {
        face_off(ui, &forces);
    }
    let height = if is_bare { 108.0 } else { 214.0 };
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    table(&ui.painter_at(rect), (&R::board(opening), scenery), &forces);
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
    let to_win = || {
        let rule = "If time runs out, the side that has lost the smaller share of its fleet wins.";
        muted(format!("Put every enemy out of action. {rule} {}", R::WHAT_IS_A_LOSS))
    };
    ui.label(
        lineup
            .mission
            .as_ref()
            .map_or_else(to_win, |aim| aim.briefing(lineup, R::HAS_TABLE).into()),
    );
    for (kind, effect) in R::terrain(opening) {
        ui.label(muted(format!("{} (ours). {effect}", kind.title())));
    }
}

/// Each side's largest ship, bow to bow.
pub fn face_off(ui: &mut Ui, forces: &[Force]) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 100.0), Sense::hover());
    let painter = ui.painter_at(rect.expand2(vec2(0.0, 20.0)));
    for (side, along) in Side::BOTH.into_iter().zip([0.25, 0.75]) {
        let ships = forces.iter().filter(|force| force.side == side).flat_map(|force| &force.ships);
        let largest =
            ships.map(|member| &member.ship.look).max_by(|a, b| a.length().total_cmp(&b.length()));
        let (centre, length) = (rect.lerp_inside([along, 0.5]), (0.44 * rect.width()).min(150.0));
        pictures::glow(&painter, centre, 76.0, theme::side_colour(side).gamma_multiply(0.3));
        largest.into_iter().for_each(|look| {
            pictures::hull(&painter, look, side, centre, length, PI * side.index() as f32)
        });
    }
}

fn table(painter: &Painter, (board, scenery): (&Board, &Scenery), forces: &[Force]) {
    let framing = Framing::fitting(board.bounds, painter.clip_rect().shrink(10.0));
    painter.rect_filled(painter.clip_rect(), 8.0, theme::SPACE);
    if board.hexes().is_empty() {
        let [corner, opposite] =
            [board.bounds.min, board.bounds.max].map(|at| framing.to_screen(at));
        painter.rect_stroke(
            Rect::from_two_pos(corner, opposite),
            0.0,
            (1.0, theme::LINE),
            StrokeKind::Middle,
        );
    }
    for &hex in board.hexes() {
        painter.circle_filled(framing.to_screen(hex), 1.0, theme::LINE);
    }
    pictures::scenery(painter, framing, scenery);
    for force in forces {
        let (side, wing) = (force.side, force.formation);
        let (colour, width) = (theme::side_colour(side), board.counter * framing.zoom * 1.5);
        for ship in &force.ships {
            let at = framing
                .to_screen(wing.map_or(ship.position.at, |wing| wing.station(ship.position.at)));
            let heading = ship.position.heading.unwrap_or(PI * side.index() as f32);
            if width < SMALLEST_PICTURE {
                painter.circle_filled(at, (width / 3.0).max(0.6), colour);
            } else {
                pictures::hull(
                    painter,
                    &ship.ship.look,
                    side,
                    at,
                    width * ship.ship.look.length(),
                    heading,
                );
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
        ui.set_height(CLASS_HEIGHT);
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.colored_label(colour, format!("{} ", theme::side_mark(side)));
        for (ship, count) in
            classes.into_iter().take((ui.available_width() / (CLASS_WIDTH + 2.0)) as usize)
        {
            let (rect, response) =
                ui.allocate_exact_size(vec2(CLASS_WIDTH, CLASS_HEIGHT), Sense::hover());
            let (centre, length) =
                (rect.center() - vec2(0.0, 6.0), CLASS_WIDTH * ship.look.length().min(1.25) / 1.3);
            pictures::hull(ui.painter(), &ship.look, side, centre, length, 0.0);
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
