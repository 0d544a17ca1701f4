//! Each player's dice: what they rolled, against what they could expect.

use bevy_egui::egui::{Align2, Rect, Sense, Stroke, Ui, pos2, vec2};

use crate::game::Rolls;
use crate::{
    app::{
        theme,
        widgets::{self, muted},
    },
    game::{Lineup, Luck, Side, counted},
};

/// A die with more sides has its faces counted in this many equal runs.
const MOST_BARS: usize = 10;

pub fn show(ui: &mut Ui, lineup: &Lineup, luck: &Luck) {
    widgets::halves(ui, |columns| {
        for (ui, side) in columns.iter_mut().zip(Side::BOTH) {
            ui.spacing_mut().item_spacing.y = 4.0;
            for seat in lineup.seats_of(side) {
                if luck.of_seat(seat).next().is_none() {
                    ui.label(widgets::of_side(side, lineup.player(seat)));
                    ui.label(muted("No dice yet."));
                }
                for (real, rolls) in luck.of_seat(seat) {
                    let dice = if real { "real dice" } else { "the game’s dice" };
                    ui.label(widgets::of_side(
                        side,
                        &format!("{}, with {dice}", lineup.player(seat)),
                    ));
                    of_player(ui, side, rolls);
                }
            }
        }
    });
    ui.label(muted("The line over the bars is what fair dice average. They fall within the “give or take” about 19 times in 20."));
}

fn of_player(ui: &mut Ui, side: Side, rolls: &Rolls) {
    for (purpose, trials) in &rolls.trials {
        widgets::row(ui, *purpose, format!("{} of {} succeeded", trials.successes, trials.rolled));
        let expected =
            format!("Expected {:.1}, give or take {:.1}", trials.expected, trials.usual_spread());
        ui.label(muted(expected).size(12.0));
    }
    rolls.faces.iter().for_each(|(&sides, counts)| faces(ui, side, sides, counts));
    ui.add_space(10.0);
}

fn faces(ui: &mut Ui, side: Side, sides: u8, counts: &[u32]) {
    let rolled: u32 = counts.iter().sum();
    let mean = f64::from(counts.iter().zip(1..).map(|(count, face)| count * face).sum::<u32>())
        / f64::from(rolled);
    let title = format!(
        "d{sides}: {}, mean {mean:.1} against {:.1}",
        counted(rolled, "roll", "rolls"),
        (f64::from(sides) + 1.0) / 2.0
    );
    widgets::caption(ui, &title);
    let run = counts.len().div_ceil(MOST_BARS);
    let bars: Vec<f32> =
        counts.chunks(run).map(|counts| counts.iter().sum::<u32>() as f32).collect();
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 84.0), Sense::hover());
    let (painter, step, floor) =
        (ui.painter(), rect.width() / bars.len() as f32, rect.bottom() - 15.0);
    let top_of = |count: f32| {
        floor - (floor - rect.top() - 14.0) * count / bars.iter().copied().fold(1.0, f32::max)
    };
    for (place, &count) in bars.iter().enumerate() {
        let middle = rect.left() + step * (place as f32 + 0.5);
        let bar =
            Rect::from_x_y_ranges(middle - step * 0.4..=middle + step * 0.4, top_of(count)..=floor);
        painter.rect_filled(bar, 2.0, theme::side_colour(side).gamma_multiply(0.7));
        painter.text(
            bar.center_top(),
            Align2::CENTER_BOTTOM,
            count,
            theme::regular(10.0),
            theme::MUTED,
        );
        let face = format!("{}{}", if run > 1 { "≤" } else { "" }, (place + 1) * run);
        painter.text(
            pos2(middle, floor + 2.0),
            Align2::CENTER_TOP,
            face,
            theme::regular(11.0),
            theme::TEXT,
        );
    }
    painter.hline(
        rect.x_range(),
        top_of(rolled as f32 * run as f32 / f32::from(sides)),
        Stroke::new(1.0, theme::TEXT),
    );
}
