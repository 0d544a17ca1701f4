//! Laying cards out in two columns, on pages that fit both A4 and Letter. Lengths are in points.

use krilla::{
    Document,
    color::luma,
    geom::{PathBuilder, Rect},
    metadata::Metadata,
    page::PageSettings,
    paint::{Fill, Stroke},
    surface::Surface,
};

use super::{Unprintable, typeface::Typeface};
use crate::game::record_sheet::{Card, Line};
use krilla::{
    geom::{Size, Transform},
    image::Image,
};

/// As wide as A4, and as tall as Letter.
pub const PAGE: (f32, f32) = (595.0, 792.0);
pub const MARGIN: f32 = 36.0;
pub const TOP: f32 = 62.0;
pub const GAP: f32 = 10.0;
const PADDING: f32 = 7.0;
pub const COLUMN: f32 = (PAGE.0 - 2.0 * MARGIN - GAP) / 2.0;
const INSIDE: f32 = COLUMN - 2.0 * PADDING;
const TITLE_BAR: f32 = 19.0;
const ROW: f32 = 12.5;
pub const TEXT_SIZE: f32 = 8.0;
const TITLE_SIZE: f32 = 10.0;
const LABEL: f32 = 112.0;
const BOX: f32 = 9.0;
const BOXES_IN_A_ROW: u16 = 10;
/// A hull is twice as long as it is wide.
const HULL: f32 = 44.0;

/// As much of a card as stands in one column.
struct Piece<'a> {
    card: &'a Card,
    corner: (f32, f32),
    rows: Vec<Line>,
}

fn height(rows: usize) -> f32 {
    TITLE_BAR + rows as f32 * ROW + PADDING
}

/// The card's lines, broken into rows that fit it.
fn rows(card: &Card, (regular, bold): Faces) -> Vec<Line> {
    let broken = |line: &Line| match *line {
        Line::Text(ref text) => {
            regular.wrapped(text, TEXT_SIZE, INSIDE).into_iter().map(Line::Text).collect::<Vec<_>>()
        }
        Line::Boxes { ref label, boxes, lost } if regular.width(label, TEXT_SIZE) > LABEL - 4.0 => {
            let own_line = Card {
                lines: vec![Line::Text(label.clone()), Line::boxes("", boxes, lost)],
                ..Card::default()
            };
            rows(&own_line, (regular, bold))
        }
        Line::Boxes { ref label, boxes, lost } => (0..boxes)
            .step_by(BOXES_IN_A_ROW.into())
            .map(|first| {
                let label = if first == 0 { label.as_str() } else { "" };
                Line::boxes(label, (boxes - first).min(BOXES_IN_A_ROW), lost - f32::from(first))
            })
            .collect(),
    };
    // Names that the title bar must shorten are given whole under it.
    let (note, title) = (regular.width(&card.note, TEXT_SIZE), bold.width(&card.title, TITLE_SIZE));
    let is_cut = note > INSIDE / 2.0 || note + title + PADDING + HULL > INSIDE;
    let names = is_cut.then(|| {
        Line::facts([&card.title, &card.note].into_iter().filter(|name| !name.is_empty()).cloned())
    });
    names
        .iter()
        .chain(&card.lines)
        .chain(&card.start.clone().map(Line::Text))
        .flat_map(broken)
        .collect()
}

/// A card is split only if no column could hold it.
/// On the first page they begin at `top`.
fn pages<'a>(cards: &'a [Card], faces: Faces, top: f32) -> Vec<Vec<Piece<'a>>> {
    let (mut pages, mut column, mut y) = (vec![Vec::new()], 0, top);
    let room = |y: f32| ((PAGE.1 - MARGIN - y - height(0)) / ROW) as usize;
    for card in cards {
        let mut rows = rows(card, faces);
        while !rows.is_empty() {
            while rows.len() > room(y) && (rows.len() <= room(TOP) || room(y) < 8) {
                (column, y) = (column + 1, if column == 0 { top } else { TOP });
                pages.resize_with(column / 2 + 1, Vec::new);
            }
            let here: Vec<_> = rows.drain(..rows.len().min(room(y))).collect();
            let corner = (MARGIN + (column % 2) as f32 * (COLUMN + GAP), y);
            y += height(here.len()) + GAP;
            pages[column / 2].push(Piece { card, corner, rows: here });
        }
    }
    pages
}

/// The regular and the bold.
pub type Faces<'a> = (&'a Typeface, &'a Typeface);

pub struct Booklet {
    document: Document,
    faces: (Typeface, Typeface),
}

impl Booklet {
    pub fn new(title: &str) -> Result<Self, Unprintable> {
        let mut document = Document::new();
        document.set_metadata(Metadata::new().title(title.to_owned()));
        Ok(Self { document, faces: Typeface::both()? })
    }

    /// `number` is its place among so many under that heading.
    pub fn page(
        &mut self,
        heading: &str,
        number: [usize; 2],
        fill: impl FnOnce(&mut Surface, Faces),
    ) -> Result<(), Unprintable> {
        let (mut page, faces) =
            (self.document.start_page_with(page_settings()?), (&self.faces.0, &self.faces.1));
        let surface = &mut page.surface();
        head(surface, faces, heading, number);
        fill(surface, faces);
        Ok(())
    }

    /// They begin a page, at `top`, under whatever `above` draws.
    pub fn cards(
        &mut self,
        heading: &str,
        cards: &[Card],
        hull: impl Fn(&Card) -> Option<Image>,
        top: f32,
        above: impl Fn(&mut Surface, Faces),
    ) -> Result<(), Unprintable> {
        let pages = pages(cards, (&self.faces.0, &self.faces.1), top);
        pages.iter().zip(1..).try_for_each(|(pieces, number)| {
            self.page(heading, [number, pages.len()], |surface, faces| {
                if number == 1 {
                    above(surface, faces);
                }
                pieces.iter().for_each(|piece| draw(surface, piece, hull(piece.card), faces));
            })
        })
    }

    pub fn finish(self) -> Result<Vec<u8>, Unprintable> {
        Ok(self.document.finish()?)
    }
}

/// Of that length, with its middle there.
pub fn draw_hull(surface: &mut Surface, hull: Image, (x, y): (f32, f32), length: f32) {
    let Some(size) = Size::from_wh(length, length / 2.0) else { return };
    surface.push_transform(&Transform::from_translate(x - length / 2.0, y - length / 4.0));
    surface.draw_image(hull, size);
    surface.pop();
}

pub fn page_settings() -> Result<PageSettings, Unprintable> {
    PageSettings::from_wh(PAGE.0, PAGE.1).ok_or(Unprintable::NoSize)
}

/// The line at the top of that one of so many pages.
pub fn head(
    surface: &mut Surface,
    (regular, bold): (&Typeface, &Typeface),
    heading: &str,
    [number, pages]: [usize; 2],
) {
    bold.write(surface, (MARGIN, TOP - 12.0), 15.0, 1.6 * COLUMN, heading);
    let count = format!("Page {number} of {pages}");
    regular.write_right(surface, (PAGE.0 - MARGIN, TOP - 12.0), TEXT_SIZE, COLUMN, &count);
}

fn draw(surface: &mut Surface, piece: &Piece, hull: Option<Image>, (regular, bold): Faces) {
    let ((x, y), card) = (piece.corner, piece.card);
    ink(surface, Some(228), None);
    shape(surface, |path| rectangle(path, x, y, COLUMN, TITLE_BAR - 2.0));
    ink(surface, None, Some(60));
    shape(surface, |path| rectangle(path, x, y, COLUMN, height(piece.rows.len())));
    let left = x + PADDING;
    let taken = regular.write_right(
        surface,
        (left + INSIDE, y + 12.0),
        TEXT_SIZE,
        INSIDE / 2.0,
        &card.note,
    );
    let indent = if hull.is_some() { HULL } else { 0.0 };
    hull.into_iter().for_each(|hull| {
        draw_hull(surface, hull, (x + HULL / 2.0 + 2.0, y + TITLE_BAR / 2.0 - 1.0), HULL)
    });
    bold.write(
        surface,
        (left + indent, y + 12.0),
        TITLE_SIZE,
        INSIDE - indent - taken - PADDING,
        &card.title,
    );
    for (row, number) in piece.rows.iter().zip(1_u16..) {
        let base = y + TITLE_BAR + f32::from(number) * ROW - 2.0;
        match *row {
            Line::Text(ref text) => regular.write(surface, (left, base), TEXT_SIZE, INSIDE, text),
            Line::Boxes { ref label, boxes, lost } => {
                regular.write(surface, (left, base), TEXT_SIZE, LABEL - 4.0, label);
                ink(surface, None, Some(0));
                shape(surface, |path| {
                    (0..boxes).for_each(|place| {
                        // A wider gap after five makes them easy to count.
                        let x = left
                            + LABEL
                            + f32::from(place) * (BOX + 3.5)
                            + f32::from(place / 5) * 5.0;
                        tick_box(path, x, base + 1.5 - BOX, lost - f32::from(place));
                    })
                });
            }
        }
    }
}

fn tick_box(path: &mut PathBuilder, x: f32, y: f32, lost: f32) {
    rectangle(path, x, y, BOX, BOX);
    for (share, from, to) in [(0.5, y + BOX, y), (1.0, y, y + BOX)] {
        if lost >= share {
            path.move_to(x, from);
            path.line_to(x + BOX, to);
        }
    }
}

pub fn rectangle(path: &mut PathBuilder, x: f32, y: f32, width: f32, height: f32) {
    Rect::from_xywh(x, y, width, height).into_iter().for_each(|rect| path.push_rect(rect));
}

pub fn shape(surface: &mut Surface, build: impl FnOnce(&mut PathBuilder)) {
    let mut path = PathBuilder::new();
    build(&mut path);
    path.finish().iter().for_each(|path| surface.draw_path(path));
}

/// In greys, from black at 0.
pub fn ink(surface: &mut Surface, fill: Option<u8>, stroke: Option<u8>) {
    let paint = |grey| luma::Color::new(grey).into();
    surface.set_fill(fill.map(|grey| Fill { paint: paint(grey), ..Fill::default() }));
    surface.set_stroke(stroke.map(|grey| Stroke {
        paint: paint(grey),
        width: 0.6,
        ..Stroke::default()
    }));
}
