//! The lab's results, drawn.

use bevy_egui::egui::{Align2, Color32, Id, Rect, Sense, Ui, vec2};
use egui_plot::{Bar, BarChart, FilledArea, Line};

use super::run::Findings;
use crate::{
    app::{
        panels::plot::{every, still},
        theme,
        widgets::{self, muted, percent},
    },
    game::Side,
    lab::{Estimate, Tally},
};

/// As in "10,000".
pub fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

pub fn results(ui: &mut Ui, Findings { tally, seconds, .. }: &Findings) {
    widgets::caption(ui, "Results, with 95% confidence intervals");
    for side in Side::BOTH {
        let label = format!("{} {} wins", theme::side_mark(side), tally.side_names[side.index()]);
        estimate(ui, &label, tally.win_rate(side), theme::side_colour(side));
    }
    estimate(ui, "Drawn", tally.draw_rate(), theme::MUTED);
    ui.label(muted(format!(
        "{} played in {seconds:.1} seconds. {}.",
        grouped(tally.battles),
        tally.length_in_words()
    )));
}

fn estimate(ui: &mut Ui, label: &str, estimate: Estimate, colour: Color32) {
    widgets::row(ui, label, widgets::strong(estimate.in_words()));
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 8.0), Sense::hover());
    widgets::bar(ui.painter(), rect, estimate.share as f32, colour);
    let [low, high] =
        [estimate.low, estimate.high].map(|share| rect.left() + rect.width() * share as f32);
    ui.painter().hline(low..=high, rect.center().y, (1.5, theme::TEXT));
    for end in [low, high] {
        ui.painter().vline(end, rect.y_range().expand(2.0), (1.5, theme::TEXT));
    }
}

pub fn trend_and_length(ui: &mut Ui, variant: usize, Findings { tally, trend, .. }: &Findings) {
    widgets::halves(ui, |[left, right]| {
        widgets::caption(
            left,
            &format!("{} wins, by {}s played", theme::side_mark(Side::First), tally.game.contest()),
        );
        let powers: Vec<_> = trend.iter().map(|&(battles, _)| (battles as f64).log10()).collect();
        let series = |of: fn(&Estimate) -> f64| {
            trend.iter().map(|(_, rate)| 100.0 * of(rate)).collect::<Vec<_>>()
        };
        let plot = still(Id::new(("trend", variant)))
            .include_y(0.0)
            .include_y(100.0)
            .include_x(0.0)
            .include_x(2.0);
        let plot = plot.x_grid_spacer(every(1.0)).y_grid_spacer(every(50.0));
        let short = |power: f64| {
            format!(
                "{}{}",
                10_u32.pow(power as u32 % 3),
                ["", "k", "M", "G"][power as usize / 3 % 4]
            )
        };
        plot.x_axis_formatter(move |mark, _| short(mark.value)).show(left, |plot| {
            if powers.len() > 1 {
                let band = FilledArea::new(
                    "",
                    &powers,
                    &series(|rate| rate.low),
                    &series(|rate| rate.high),
                );
                plot.add(band.fill_color(theme::BLUE.gamma_multiply(0.25)));
            }
            let points: Vec<_> =
                powers.iter().zip(series(|rate| rate.share)).map(|(&x, y)| [x, y]).collect();
            plot.line(Line::new("", points).color(theme::BLUE).width(2.0_f32));
        });

        widgets::caption(right, &format!("{}s that it takes", tally.round));
        let share = |battles: u64| 100.0 * battles as f64 / tally.battles.max(1) as f64;
        let rounds = tally.lengths.iter().zip(0..).filter(|&(&battles, _)| battles > 0);
        let bars = rounds.map(|(&battles, round)| {
            Bar::new(round.into(), share(battles)).width(0.8).fill(theme::GOLD)
        });
        let last = (tally.lengths.len() - 1) as u32;
        let tallest = share(tally.lengths.iter().copied().max().unwrap_or(0));
        let plot =
            still(Id::new(("length", variant))).include_y(0.0).include_x(0.0).include_x(last);
        let plot = plot
            .x_grid_spacer(every(((last / 25 + 1) * 5).into()))
            .y_grid_spacer(every(if tallest > 40.0 { 25.0 } else { 10.0 }));
        plot.show(right, |plot| {
            plot.bar_chart(BarChart::new("", bars.collect()).color(theme::GOLD))
        });
    });
}

pub fn most_damage(tally: &Tally) -> f64 {
    tally.ships.iter().map(|row| row.mean_damage(tally.battles)).fold(0.0, f64::max)
}

/// The bars of damage are drawn to the scale of `most_damage`.
pub fn ships(ui: &mut Ui, tally: &Tally, most_damage: f64) {
    widgets::caption(ui, "Each ship");
    ui.label(muted(format!("Its chance to survive, and the {} that it deals.", tally.damage_unit)));
    ui.spacing_mut().item_spacing.y = 2.0;
    for row in &tally.ships {
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 17.0), Sense::hover());
        if !ui.is_rect_visible(rect) {
            continue;
        }
        let (name, bars) = rect.split_left_right_at_fraction(0.32);
        let (painter, font) = (ui.painter(), theme::regular(12.5));
        let label = format!("{} {}", theme::side_mark(row.side), row.label());
        let ink = theme::side_colour(row.side);
        let label = widgets::fitted(painter, &label, font.clone(), ink, name.width());
        painter.galley(name.left_center() - vec2(0.0, label.size().y / 2.0), label, ink);
        let (survival, damage) = (row.survival(tally.battles), row.mean_damage(tally.battles));
        let gauge = |cell: Rect, share: f64, reading: String, colour| {
            let track = cell.shrink2(vec2(6.0, 4.5)).with_min_x(cell.left() + 52.0);
            painter.text(
                track.left_center() - vec2(6.0, 0.0),
                Align2::RIGHT_CENTER,
                reading,
                font.clone(),
                theme::TEXT,
            );
            widgets::bar(painter, track, share as f32, colour);
        };
        let (left, right) = bars.split_left_right_at_fraction(0.5);
        gauge(left, survival, percent(survival), theme::HULL);
        gauge(
            right,
            damage / most_damage.max(f64::MIN_POSITIVE),
            format!("{damage:.1}"),
            theme::GOLD,
        );
    }
}
