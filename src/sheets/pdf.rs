//! Laying cards out in two columns, on pages that fit both A4 and Letter. Lengths are in points.

use krilla::{
    Document,
    color::luma,
    geom::{PathBuilder, Point, Rect},
    metadata::Metadata,
    page::PageSettings,
    paint::{Fill, Stroke},
    surface::Surface,
    text::{Font, TextDirection},
};
use rustybuzz::Face;

use crate::{
    content::ASSETS,
    game::record_sheet::{Card, Line},
};

/// As wide as A4, and as tall as Letter.
const PAGE: (f32, f32) = (595.0, 792.0);
const MARGIN: f32 = 36.0;
const TOP: f32 = 62.0;
const GAP: f32 = 10.0;
const PADDING: f32 = 7.0;
const COLUMN: f32 = (PAGE.0 - 2.0 * MARGIN - GAP) / 2.0;
const INSIDE: f32 = COLUMN - 2.0 * PADDING;
const TITLE_BAR: f32 = 19.0;
const ROW: f32 = 12.5;
const TEXT_SIZE: f32 = 8.0;
const LABEL: f32 = 112.0;
const BOX: f32 = 9.0;
const BOXES_IN_A_ROW: u16 = 10;

struct Typeface {
    font: Font,
    face: Face<'static>,
}

impl Typeface {
    fn named(name: &str) -> Option<Self> {
        let bytes = ASSETS.get_file(format!("fonts/Inter-{name}.otf"))?.contents();
        Some(Self { font: Font::new(bytes.into(), 0)?, face: Face::from_slice(bytes, 0)? })
    }

    fn width(&self, text: &str, size: f32) -> f32 {
        let advance =
            |letter| self.face.glyph_hor_advance(self.face.glyph_index(letter).unwrap_or_default());
        text.chars().filter_map(advance).map(f32::from).sum::<f32>() * size
            / self.font.units_per_em()
    }

    /// On one line, and cut short if it is wider than `room`.
    fn fitted(&self, text: &str, size: f32, room: f32) -> String {
        let mut fitted = String::new();
        for letter in text.chars() {
            fitted.push(if letter.is_control() { ' ' } else { letter });
            if self.width(&fitted, size) > room {
                fitted.pop();
                fitted.pop();
                return fitted + "…";
            }
        }
        fitted
    }

    fn wrapped(&self, text: &str) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split(' ') {
            match lines.last_mut() {
                Some(line) if self.width(&format!("{line} {word}"), TEXT_SIZE) <= INSIDE => {
                    line.extend([" ", word]);
                }
                _ => lines.push(word.to_owned()),
            }
        }
        lines
    }

    fn write(&self, surface: &mut Surface, (x, y): (f32, f32), size: f32, room: f32, text: &str) {
        ink(surface, Some(0), None);
        let text = self.fitted(text, size, room);
        surface.draw_text(
            Point::from_xy(x, y),
            self.font.clone(),
            size,
            &text,
            false,
            TextDirection::Auto,
        );
    }

    /// Ending at `right`. Returns its width.
    fn write_right(
        &self,
        surface: &mut Surface,
        (right, y): (f32, f32),
        room: f32,
        text: &str,
    ) -> f32 {
        let width = self.width(&self.fitted(text, TEXT_SIZE, room), TEXT_SIZE);
        self.write(surface, (right - width, y), TEXT_SIZE, room, text);
        width
    }
}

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
fn rows(card: &Card, regular: &Typeface) -> Vec<Line> {
    let broken = |line: &Line| match *line {
        Line::Text(ref text) => {
            regular.wrapped(text).into_iter().map(Line::Text).collect::<Vec<_>>()
        }
        Line::Boxes { ref label, boxes, lost } => (0..boxes)
            .step_by(BOXES_IN_A_ROW.into())
            .map(|first| {
                let label = if first == 0 { label.as_str() } else { "" };
                Line::boxes(label, (boxes - first).min(BOXES_IN_A_ROW), lost - f32::from(first))
            })
            .collect(),
    };
    card.lines.iter().flat_map(broken).collect()
}

/// A card is split only if no column could hold it.
fn pages<'a>(cards: &'a [Card], regular: &Typeface) -> Vec<Vec<Piece<'a>>> {
    let (mut pages, mut column, mut y) = (vec![Vec::new()], 0, TOP);
    let room = |y: f32| ((PAGE.1 - MARGIN - y - height(0)) / ROW) as usize;
    for card in cards {
        let mut rows = rows(card, regular);
        while !rows.is_empty() {
            if rows.len() > room(y) && (rows.len() <= room(TOP) || room(y) < 8) {
                (column, y) = (column + 1, TOP);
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

#[derive(Debug, thiserror::Error)]
pub enum Unprintable {
    #[error("a font is missing")]
    NoFont,
    #[error("a page has no size")]
    NoSize,
    #[error(transparent)]
    Pdf(#[from] krilla::error::KrillaError),
}

/// Each part has a heading, and begins a page.
pub fn write(title: &str, parts: &[(String, Vec<Card>)]) -> Result<Vec<u8>, Unprintable> {
    let (regular, bold) =
        Typeface::named("Regular").zip(Typeface::named("SemiBold")).ok_or(Unprintable::NoFont)?;
    let mut document = Document::new();
    document.set_metadata(Metadata::new().title(title.to_owned()));
    for (heading, cards) in parts {
        let pages = pages(cards, &regular);
        for (pieces, number) in pages.iter().zip(1..) {
            let settings = PageSettings::from_wh(PAGE.0, PAGE.1).ok_or(Unprintable::NoSize)?;
            let mut page = document.start_page_with(settings);
            let surface = &mut page.surface();
            bold.write(surface, (MARGIN, TOP - 12.0), 15.0, 1.6 * COLUMN, heading);
            let count = format!("Page {number} of {}", pages.len());
            regular.write_right(surface, (PAGE.0 - MARGIN, TOP - 12.0), COLUMN, &count);
            pieces.iter().for_each(|piece| draw(surface, piece, &regular, &bold));
        }
    }
    Ok(document.finish()?)
}

fn draw(surface: &mut Surface, piece: &Piece, regular: &Typeface, bold: &Typeface) {
    let ((x, y), card) = (piece.corner, piece.card);
    ink(surface, Some(228), None);
    shape(surface, |path| rectangle(path, x, y, COLUMN, TITLE_BAR - 2.0));
    ink(surface, None, Some(60));
    shape(surface, |path| rectangle(path, x, y, COLUMN, height(piece.rows.len())));
    let left = x + PADDING;
    let taken = regular.write_right(surface, (left + INSIDE, y + 12.0), INSIDE / 2.0, &card.note);
    bold.write(surface, (left, y + 12.0), 10.0, INSIDE - taken - PADDING, &card.title);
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

fn rectangle(path: &mut PathBuilder, x: f32, y: f32, width: f32, height: f32) {
    Rect::from_xywh(x, y, width, height).into_iter().for_each(|rect| path.push_rect(rect));
}

fn shape(surface: &mut Surface, build: impl FnOnce(&mut PathBuilder)) {
    let mut path = PathBuilder::new();
    build(&mut path);
    path.finish().iter().for_each(|path| surface.draw_path(path));
}

/// In greys, from black at 0.
fn ink(surface: &mut Surface, fill: Option<u8>, stroke: Option<u8>) {
    let paint = |grey| luma::Color::new(grey).into();
    surface.set_fill(fill.map(|grey| Fill { paint: paint(grey), ..Fill::default() }));
    surface.set_stroke(stroke.map(|grey| Stroke {
        paint: paint(grey),
        width: 0.6,
        ..Stroke::default()
    }));
}
