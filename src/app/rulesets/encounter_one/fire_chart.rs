//! A shot's path through the Fire Chart.

use bevy_egui::egui::{Align2, CursorIcon, Rect, Sense, StrokeKind, Ui, vec2};

use super::{ControlContext, View};
use crate::{
    app::{diagram::chart::Grid, theme},
    game::TableCell,
    rules::encounter_one::{
        explain::{self, LOCK_ON, SHIELDS},
        firing::{self, Aim},
    },
};

const LEGEND: &str = "FIRE CHART   Cells with • are printed, the rest reconstructed. Click a table to see all of it.";

/// For each table that the shot passes through, a title and the cells that it reads there.
fn steps(view: &View, aim: &Aim) -> [(String, Vec<TableCell>); 4] {
    let [range, mass, tactics] = explain::path(view, aim).map(|cell| vec![cell]);
    let last = if aim.strike.weapon.missile_row().is_some() {
        (
            format!("Lock-on: {}%", firing::lock_on_percent(view, aim)),
            vec![explain::cell(LOCK_ON, aim.fire_factor, 0)],
        )
    } else {
        let barriers = firing::barriers(view, aim.strike);
        let strengths: Vec<_> =
            barriers.iter().filter_map(|barrier| Some(barrier.shield?.1.to_string())).collect();
        let title = if strengths.is_empty() {
            "No shield".to_owned()
        } else {
            format!("Shields {}", strengths.join(", "))
        };
        (
            title,
            barriers
                .iter()
                .map(|barrier| explain::cell(SHIELDS, aim.fire_factor, barrier.column))
                .collect(),
        )
    };
    [
        (format!("Range {} M: FF {}", aim.range, aim.after_range), range),
        (format!("Mass {}: FF {}", view.spec(aim.strike.target).mass, aim.after_mass), mass),
        (format!("TF {}: FF {}", aim.tactical_factor.total(), aim.fire_factor), tactics),
        last,
    ]
}

/// The part of each table that the shot passes through, from left to right.
pub fn trace(ui: &mut Ui, context: &mut ControlContext, aim: &Aim) {
    let area = ui.available_rect_before_wrap();
    ui.painter().text(
        area.left_bottom(),
        Align2::LEFT_BOTTOM,
        LEGEND,
        theme::regular(11.0),
        theme::MUTED,
    );
    let width = area.width() / 4.0;
    for ((title, cells), place) in steps(context.view, aim).into_iter().zip(0_u8..) {
        let Some(table) = cells.first().and_then(|cell| context.rules.table(cell.table)) else {
            continue;
        };
        let rect = Rect::from_min_size(
            area.min + vec2(width * f32::from(place), 0.0),
            vec2(width - 22.0, area.height() - 16.0),
        );
        let painter = ui.painter_at(rect.expand2(vec2(22.0, 2.0)));
        painter.text(rect.left_top(), Align2::LEFT_TOP, title, theme::bold(12.5), theme::TEXT);
        if place < 3 {
            painter.text(
                rect.right_center() + vec2(11.0, 8.0),
                Align2::CENTER_CENTER,
                "→",
                theme::bold(14.0),
                theme::GOLD,
            );
        }
        Grid::new(table, &cells).excerpt(&painter, rect.with_min_y(rect.top() + 18.0));
        let response =
            ui.allocate_rect(rect, Sense::CLICK).on_hover_cursor(CursorIcon::PointingHand);
        if response.hovered() {
            painter.rect_stroke(rect.expand(1.0), 4.0, (1.0, theme::LINE), StrokeKind::Outside);
        }
        if response.clicked() {
            context.rules.open_table(table.title, cells);
        }
    }
}
