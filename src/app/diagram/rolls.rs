//! The drawings of dice: a pool, a scale, a bare roll, and the odds.

use bevy_egui::egui::{Align2, Color32, Rect, Stroke, TextFormat, pos2, text::LayoutJob, vec2};

use super::pen::{DIE, Pen};
use crate::{
    app::theme,
    game::{
        DieLook,
        chance::{self, percent},
        counted,
        diagram::{Band, Fortune},
        signed,
    },
};

/// For the terms that add dice, in turn.
const SOURCES: [Color32; 3] = [theme::TEXT, theme::BLUE, theme::HULL];

fn colour_of(place: usize, value: i32) -> Color32 {
    if value < 0 { theme::LOSS } else { SOURCES[place % SOURCES.len()] }
}

/// The dice are laid out term by term, some are struck out, and then the rest land.
pub fn pool(
    pen: &mut Pen,
    area: Rect,
    terms: &[(String, i32)],
    (faces, needs): (&[u8], i32),
    result: &str,
) {
    let stages = terms.len() + 1;
    // Each die's colour, and whether it has been taken away.
    let (mut dice, mut sum) = (Vec::<(Color32, bool)>::new(), LayoutJob::default());
    for (place, (label, value)) in
        terms.iter().enumerate().filter(|&(place, _)| pen.arrival(place, stages) > 0.0)
    {
        let (count, colour) = (
            (value.abs() as f32 * pen.arrival(place, stages)).ceil() as usize,
            colour_of(place, *value),
        );
        match *value < 0 {
            true => {
                dice.iter_mut().rev().filter(|die| !die.1).take(count).for_each(|die| die.1 = true)
            }
            false => dice.extend(vec![(colour, false); count]),
        }
        let value = if place == 0 { value.to_string() } else { signed(value) };
        let words = format!("{value} {label}").replace(' ', "\u{a0}") + "  ";
        sum.append(&words, 0.0, TextFormat::simple(theme::bold(pen.em), colour));
    }
    sum.wrap.max_width = area.width();
    let sum = pen.painter.layout_job(sum);
    let tray = Rect::from_x_y_ranges(
        area.x_range(),
        area.top() + sum.size().y + 0.1 * pen.em..=area.bottom() - 1.3 * pen.em,
    );
    pen.painter.galley(area.min, sum, theme::TEXT);

    let all = terms.iter().map(|term| term.1.max(0) as usize).sum::<usize>().max(1);
    let size_in = |rows: usize| {
        (tray.height() / rows as f32 / 1.12)
            .min(tray.width() / all.div_ceil(rows) as f32)
            .min(1.3 * DIE * pen.em)
    };
    let rows =
        (1..=all.isqrt() + 1).rev().max_by(|&a, &b| size_in(a).total_cmp(&size_in(b))).unwrap_or(1);
    let (size, across, landing) =
        (size_in(rows), all.div_ceil(rows), pen.arrival(terms.len(), stages));
    let mut landed = faces.iter().take((faces.len() as f32 * landing).ceil() as usize);
    for (place, (colour, taken)) in dice.into_iter().enumerate() {
        let centre = tray.min
            + vec2((place % across) as f32 + 0.5, 1.12 * (place / across) as f32 + 0.5) * size;
        pen.painter.hline(
            centre.x - 0.3 * size..=centre.x + 0.3 * size,
            centre.y + 0.54 * size,
            (0.08 * size, colour),
        );
        if taken {
            pen.painter.circle_stroke(centre, 0.4 * size, (1.0, theme::LINE));
            for slant in [vec2(0.25, 0.25), vec2(0.25, -0.25)] {
                pen.painter.line_segment(
                    [centre - slant * size, centre + slant * size],
                    (0.08 * size, theme::LOSS),
                );
            }
        } else {
            pen.die(
                centre,
                size / pen.em,
                landed.next().map(|&face| (face, (i32::from(face) >= needs).into())),
            );
        }
    }
    if landing == 1.0 {
        let words =
            format!("{}, needing {needs}+. {result}", counted(faces.len() as i64, "die", "dice"));
        let fits = pen.width_of(&words) <= area.width();
        pen.strong(
            area.left_bottom(),
            Align2::LEFT_BOTTOM,
            if fits { &words } else { result },
            theme::GOLD,
        );
    }
}

pub fn scale(pen: &mut Pen, area: Rect, bands: &[Band], rolls: &[(i32, Vec<u8>)]) {
    let (em, most) = (pen.em, bands.last().map_or(1, |band| band.up_to.max(1)) as f32);
    let x = |value: f32| area.left() + area.width() * (value / most).clamp(0.0, 1.0);
    let bar = Rect::from_x_y_ranges(area.x_range(), area.top() + 3.1 * em..=area.top() + 4.5 * em);
    let (mut below, mut key) = (0, area.left_top() + vec2(0.0, 4.75 * em));
    for band in
        bands.iter().filter(move |band| band.up_to > std::mem::replace(&mut below, band.up_to))
    {
        let colour = [theme::HULL, theme::ARMOR, theme::LOSS][band.luck as usize];
        let rect = Rect::from_x_y_ranges(
            x(below as f32) + 1.0..=x(band.up_to as f32) - 1.0,
            bar.y_range(),
        );
        pen.painter.rect_filled(rect, 0.2 * em, colour);
        let span = if below + 1 == band.up_to {
            band.up_to.to_string()
        } else {
            format!("{}–{}", below + 1, band.up_to)
        };
        // Many bands are named within, and a few in a key below.
        let within = if bands.len() > 3 { &band.label } else { &span };
        if pen.width_of(within) <= rect.width() {
            pen.strong(rect.center(), Align2::CENTER_CENTER, within, theme::SPACE);
        }
        if bands.len() > 3 {
            pen.text(rect.right_bottom(), Align2::RIGHT_TOP, band.up_to, theme::MUTED);
        } else {
            key.y +=
                pen.text(key, Align2::LEFT_TOP, format!("{span}: {}", band.label), colour).height();
        }
        below = band.up_to;
    }
    let mut order: Vec<_> = rolls.iter().collect();
    order.sort_by_key(|roll| roll.0);
    let count: usize = rolls.iter().map(|roll| roll.1.len()).sum();
    let size = (area.width() / count as f32).min(DIE * em);
    let (mut free, mut to_come) = (area.left(), count as f32 * size);
    for (total, faces) in order {
        let (at, width) = (x((*total as f32 - 0.5) * pen.progress), faces.len() as f32 * size);
        let left = (at - width / 2.0).min(area.right() - to_come).max(free);
        let band = bands.iter().find(|band| *total <= band.up_to);
        let look =
            DieLook::from(band.is_some_and(|band| band.luck == Fortune::Good) || bands.len() > 3);
        for (place, &face) in faces.iter().enumerate() {
            let centre = pos2(left + (place as f32 + 0.5) * size, area.top() + DIE / 2.0 * em);
            pen.die(centre, size / em, (pen.progress == 1.0).then_some((face, look)));
        }
        let pointer = vec![
            pos2(left + width / 2.0, area.top() + DIE * em),
            pos2(at, bar.top() - 0.3 * em),
            pos2(at, bar.top()),
        ];
        pen.painter.line(pointer, Stroke::new(0.14 * em, theme::GOLD));
        pen.painter.circle(
            pos2(at, bar.top() - 0.1 * em),
            0.22 * em,
            theme::GOLD,
            (1.0, theme::SPACE),
        );
        (free, to_come) = (left + width, to_come - width);
    }
}

pub fn dice(pen: &mut Pen, area: Rect, dice: &[(u8, DieLook)], result: &str) {
    let size = (area.width() / dice.len() as f32).min(4.2 * pen.em);
    for (place, &die) in dice.iter().enumerate() {
        let across = (place as f32 + 0.5 - dice.len() as f32 / 2.0) * size;
        let landed = (pen.arrival(place, dice.len() + 1) == 1.0).then_some(die);
        pen.die(area.center_top() + vec2(across, size / 2.0), size / pen.em, landed);
    }
    if pen.progress == 1.0 {
        pen.paragraph(
            area.center_top() + vec2(0.0, size + 0.3 * pen.em),
            area.width(),
            result,
            theme::GOLD,
        );
    }
}

pub fn odds(pen: &mut Pen, area: Rect, chances: &[f64], rolled: Option<usize>) {
    let rolled = rolled.filter(|_| pen.progress == 1.0);
    let shown = |count: &usize| chances[*count] >= 0.005 || Some(*count) == rolled;
    let (Some(first), Some(last)) =
        ((0..chances.len()).find(shown), (0..chances.len()).rfind(shown))
    else {
        return;
    };
    let (em, step) = (pen.em, (area.width() / (last - first + 1) as f32).min(4.0 * pen.em));
    let (floor, tallest) = (area.bottom() - 2.5 * em, chances.iter().copied().fold(0.0, f64::max));
    for (count, &chance) in chances.iter().enumerate().take(last + 1).skip(first) {
        let left = area.left() + step * (count - first) as f32;
        let top = floor - ((floor - area.top() - 1.3 * em) * (chance / tallest) as f32).max(1.0);
        let (bar, came) = (
            Rect::from_x_y_ranges(left + 0.08 * step..=left + 0.92 * step, top..=floor),
            Some(count) == rolled,
        );
        pen.painter.rect_filled(bar, 0.15 * em, if came { theme::GOLD } else { theme::BLUE });
        if step >= 2.6 * em {
            pen.text(
                bar.center_top(),
                Align2::CENTER_BOTTOM,
                percent(chance),
                if came { theme::GOLD } else { theme::MUTED },
            );
        }
        if count % (1.5 * em / step).ceil() as usize == 0 {
            pen.text(bar.center_bottom(), Align2::CENTER_TOP, count, theme::MUTED);
        }
    }
    let mean = format!("{:.1} expected", chance::mean(chances));
    pen.strong(
        area.left_bottom(),
        Align2::LEFT_BOTTOM,
        rolled.map_or(mean.clone(), |rolled| format!("Got {rolled}; {mean}")),
        theme::TEXT,
    );
}
