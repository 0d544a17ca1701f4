//! Counters to cut out: an inch square for each ship or wing, with its bow to the right.

use krilla::{image::Image, surface::Surface};

use super::{
    Unprintable,
    map::side_mark,
    pdf::{Booklet, Faces, MARGIN, TOP, draw_hull, ink, rectangle, shape},
};
use crate::game::Side;

const SIDE: f32 = 72.0;
const ACROSS: usize = 7;
const DOWN: usize = 9;
const NAME_SIZE: f32 = 7.0;
const MOST_LINES: usize = 3;

pub struct Counter {
    pub name: String,
    pub side: Side,
    pub hull: Option<Image>,
}

pub fn write(booklet: &mut Booklet, counters: &[Counter]) -> Result<(), Unprintable> {
    let pages = counters.chunks(ACROSS * DOWN);
    pages.clone().zip(1..).try_for_each(|(counters, number)| {
        booklet.page("Counters to cut out", [number, pages.len()], |surface, faces| {
            for (place, counter) in counters.iter().enumerate() {
                let corner =
                    (MARGIN + (place % ACROSS) as f32 * SIDE, TOP + (place / ACROSS) as f32 * SIDE);
                draw(surface, counter, corner, faces);
            }
        })
    })
}

fn draw(surface: &mut Surface, counter: &Counter, (x, y): (f32, f32), (_, bold): Faces) {
    ink(surface, None, Some(120));
    shape(surface, |path| rectangle(path, x, y, SIDE, SIDE));
    ink(surface, Some(0), None);
    shape(surface, |path| side_mark(path, counter.side, (x + 8.0, y + 8.0), 4.0));
    let (middle, level) = (x + SIDE / 2.0, y + 29.0);
    match counter.hull.clone() {
        Some(hull) => draw_hull(surface, hull, (middle, level), SIDE),
        None => shape(surface, |path| {
            path.move_to(middle + 22.0, level);
            [(-18.0, -11.0), (-10.0, 0.0), (-18.0, 11.0)]
                .into_iter()
                .for_each(|(right, down)| path.line_to(middle + right, level + down));
            path.close();
        }),
    }
    let mut lines = bold.wrapped(&counter.name, NAME_SIZE, SIDE - 6.0);
    if lines.len() > MOST_LINES {
        let rest = lines.split_off(MOST_LINES - 1).join(" ");
        lines.push(rest);
    }
    for (line, above) in lines.iter().rev().zip(0_u8..) {
        bold.write_centred(
            surface,
            (middle, y + SIDE - 5.0 - 8.0 * f32::from(above)),
            NAME_SIZE,
            SIDE - 6.0,
            line,
        );
    }
}
