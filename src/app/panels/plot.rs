//! Plots of percentages that stay where they are put.

use bevy_egui::egui::{Id, Sense, Ui};
use egui_plot::{GridInput, GridMark, Line, LineStyle, Plot, Points, Text};

use crate::{
    app::{theme, widgets},
    game::Side,
};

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

/// Each side's chance through a battle, from the first side's and the round of each. The sides differ in
/// line as well as colour. The places that are `marked` are numbered, on the line of `reader`.
pub fn chances(ui: &mut Ui, chances: &[f64], rounds: &[u16], reader: Side, marked: &[usize]) {
    // A round's moments are spread evenly from its own number to the next.
    let spread = |round: &[u16]| {
        Vec::from_iter(
            (0..round.len())
                .map(|moment| (f64::from(round[0]) + moment as f64 / round.len() as f64).max(1.0)),
        )
    };
    let times: Vec<_> = rounds.chunk_by(u16::eq).flat_map(spread).collect();
    let last = rounds.last().copied().unwrap_or(0);
    let step = [1, 2, 5, 10, 50, 100].into_iter().find(|step| last <= 12 * step).unwrap_or(200);
    let plot = still(Id::new("chances")).include_y(-8.0).include_y(108.0);
    let plot = plot.x_axis_formatter(|mark, _| {
        if mark.value > f64::from(last) { String::new() } else { mark.value.to_string() }
    });
    plot.x_grid_spacer(every(step.into())).y_grid_spacer(every(50.0)).show(ui, |plot| {
        let point = |side: Side, place: usize| {
            [times[place], 100.0 * [chances[place], 1.0 - chances[place]][side.index()]]
        };
        for (side, style, width) in
            [(reader.enemy(), LineStyle::dashed_dense(), 1.0_f32), (reader, LineStyle::Solid, 2.5)]
        {
            let points: Vec<_> = (0..chances.len()).map(|place| point(side, place)).collect();
            plot.line(
                Line::new("", points).color(theme::side_colour(side)).style(style).width(width),
            );
        }
        for (&place, number) in marked.iter().zip(1..) {
            // Halfway along the change, which runs from that place to the next.
            let [from, to] = [place, place + 1].map(|place| point(reader, place));
            let at = [0, 1].map(|axis| from[axis].midpoint(to[axis]));
            plot.points(Points::new("", vec![at]).color(theme::GOLD).radius(8.0_f32));
            plot.text(
                Text::new("", at.into(), widgets::strong(format!("{number}")).size(11.0))
                    .color(theme::SPACE),
            );
        }
    });
}
