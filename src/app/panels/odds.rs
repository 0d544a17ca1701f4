//! Exact odds, as a bar for each number of hits or points.

use bevy_egui::egui::{Align2, Color32, Rect, Sense, Ui, pos2, vec2};

use crate::{
    app::{theme, widgets::percent},
    game::chance::FAINTEST,
};

const MOST_BARS_WITH_TAILS: usize = 13;

/// `chances` starts from no hits. `depth` names and colours how far that many hits can go.
pub fn histogram(
    ui: &mut Ui,
    chances: &[f64],
    height: f32,
    depth: impl Fn(usize) -> (&'static str, Color32),
) {
    let shown = |&chance: &f64| chances.len() <= MOST_BARS_WITH_TAILS || chance >= FAINTEST;
    let (Some(first), Some(last)) =
        (chances.iter().position(shown), chances.iter().rposition(shown))
    else {
        return;
    };
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let (painter, font) = (ui.painter(), theme::regular(11.0));
    let step = rect.width() / (last - first + 1) as f32;
    let (floor, tallest) = (rect.bottom() - 32.0, chances.iter().copied().fold(0.0, f64::max));
    let left_of = |hits: usize| rect.left() + step * (hits - first) as f32;
    let pointed_at =
        response.hover_pos().map(|at| (first + ((at.x - rect.left()) / step) as usize).min(last));
    let counts: Vec<usize> = (first..=last).collect();
    for &hits in &counts {
        let top = floor - ((floor - rect.top() - 15.0) * (chances[hits] / tallest) as f32).max(1.0);
        let bar = Rect::from_x_y_ranges(
            left_of(hits) + step * 0.09..=left_of(hits) + step * 0.91,
            top..=floor,
        );
        painter.rect_filled(
            bar,
            2.0,
            if pointed_at == Some(hits) { theme::TEXT } else { depth(hits).1 },
        );
        if step >= 24.0 && chances[hits] >= 0.01 || chances[hits] == tallest {
            painter.text(
                bar.center_top(),
                Align2::CENTER_BOTTOM,
                percent(chances[hits]),
                theme::regular(10.0),
                theme::MUTED,
            );
        }
        if hits % (20.0 / step).ceil() as usize == 0 {
            painter.text(
                bar.center_bottom() + vec2(0.0, 3.0),
                Align2::CENTER_TOP,
                hits,
                font.clone(),
                theme::MUTED,
            );
        }
    }
    let mut free_from = rect.left();
    for run in counts.chunk_by(|&a, &b| depth(a) == depth(b)) {
        let (name, colour) = depth(run[0]);
        if !name.is_empty() {
            // It shows where one depth ends and the next begins, for those who cannot tell the colours.
            let span = left_of(run[0]) + 3.0..=left_of(run[0] + run.len()) - 3.0;
            painter.hline(span, floor + 17.5, (1.0, colour));
        }
        let name = painter.layout_no_wrap(name.to_owned(), font.clone(), colour);
        let centred = left_of(run[0]) + (step * run.len() as f32 - name.size().x) / 2.0;
        let left = centred.max(free_from).min(rect.right() - name.size().x);
        if left >= free_from && !name.is_empty() {
            free_from = left + name.size().x + 6.0;
            painter.galley(pos2(left, floor + 18.0), name, colour);
        }
    }
    if let Some(hits) = pointed_at {
        let (exactly, or_more) = (percent(chances[hits]), percent(chances[hits..].iter().sum()));

        response.on_hover_text_at_pointer(format!(
            "Exactly {hits}: {exactly}\n{hits} or more: {or_more}"
        ));
    }
}
