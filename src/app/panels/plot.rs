//! Plots of percentages that stay where they are put.

use bevy_egui::egui::{Id, Sense, Ui};
use egui_plot::{GridInput, GridMark, Line, LineStyle, MarkerShape, Plot, Points};

use crate::{app::theme, game::Side};

const HEIGHT: f32 = 130.0;

pub fn still<'a>(id: Id) -> Plot<'a> {
    let plot = Plot::new(id)
        .height(HEIGHT)
        .sense(Sense::hover())
        .show_background(false)
        .grid_color(theme::LINE);
    let plot = plot
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false);
    plot.show_x(false)
        .show_y(false)
        .y_axis_formatter(|mark, _| format!("{}%", mark.value.abs()))
        .y_axis_min_width(34.0)
}

/// A mark at each multiple of `step` that is in sight.
pub fn every(step: f64) -> impl Fn(GridInput) -> Vec<GridMark> {
    move |GridInput { bounds: (low, high), .. }| {
        let multiples = (low / step).ceil() as i32..=(high / step).floor() as i32;
        // The plot fades the marks that it takes to be close together.
        multiples
            .map(|multiple| GridMark { value: f64::from(multiple) * step, step_size: high - low })
            .collect()
    }
}

/// Each side's percentage at the start and after each round. They differ in line and mark too.
pub fn scores(ui: &mut Ui, rounds: &[[f64; 2]]) {
    let step =
        [1, 2, 5, 10, 50, 100].into_iter().find(|step| rounds.len() <= 16 * step).unwrap_or(200);
    let plot = still(Id::new("scores")).include_y(0.0).include_y(100.0).include_x(1.0);
    plot.x_grid_spacer(every(step as f64)).y_grid_spacer(every(50.0)).show(ui, |plot| {
        for side in Side::BOTH {
            let points: Vec<_> = (0..)
                .zip(rounds)
                .map(|(round, shares)| [f64::from(round), shares[side.index()]])
                .collect();
            let (colour, (style, mark)) = (
                theme::side_colour(side),
                [
                    (LineStyle::Solid, MarkerShape::Up),
                    (LineStyle::dashed_dense(), MarkerShape::Diamond),
                ][side.index()],
            );
            plot.line(Line::new("", points.clone()).color(colour).style(style).width(2.0_f32));
            let marked: Vec<_> = points.into_iter().step_by(step).collect();
            plot.points(Points::new("", marked).color(colour).shape(mark).radius(5.0_f32));
        }
    });
}
