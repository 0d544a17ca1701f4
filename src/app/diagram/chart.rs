//! One of the rules' tables, whole or in part, with the cells that were read lit.

use std::ops::Range;

use bevy_egui::egui::{Align2, Painter, Pos2, Rect, ScrollArea, Sense, Ui, vec2};

use crate::{
    app::theme,
    game::{RulesTable, TableCell, capitalised},
};

/// In ems.
const LETTER_WIDTH: f32 = 0.573;
const ROWS_IN_EXCERPT: usize = 5;

pub struct Grid<'a> {
    table: &'a RulesTable,
    lit: &'a [TableCell],
    font_size: f32,
    heading_width: f32,
    widths: Vec<f32>,
}

/// Says where the table is from.
pub fn legend(table: &RulesTable) -> String {
    if table.printed.is_empty() {
        format!("{}.", capitalised(&table.source.to_string()))
    } else {
        format!("Cells with • are printed, the rest {}.", table.source)
    }
}

impl<'a> Grid<'a> {
    pub fn new(table: &'a RulesTable, lit: &'a [TableCell]) -> Self {
        Self::sized(table, lit, 11.0)
    }

    pub fn sized(table: &'a RulesTable, lit: &'a [TableCell], font_size: f32) -> Self {
        let width = |texts: &mut dyn Iterator<Item = &str>| {
            let letters = texts.map(|text| text.chars().count()).max().unwrap_or(0);
            (letters as f32 * LETTER_WIDTH + 1.3).max(2.7) * font_size
        };
        let column = |(column, heading): (usize, &String)| {
            let cells = table.rows.iter().filter_map(|(_, cells)| cells.get(column));
            width(&mut cells.chain([heading]).map(String::as_str))
        };
        let heading_width = width(
            &mut table.rows.iter().map(|(heading, _)| heading.as_str()).chain([table.corner]),
        );
        Self {
            table,
            lit,
            font_size,
            heading_width,
            widths: table.columns.iter().enumerate().map(column).collect(),
        }
    }

    /// The least width that shows its lit columns and a neighbour, and the width of all that is worth showing.
    pub fn widths(&self) -> [f32; 2] {
        let of = |count| {
            self.heading_width
                + self.columns(count).iter().map(|&column| self.widths[column]).sum::<f32>()
        };
        [of(self.lit.len().clamp(2, 3)), of(7)]
    }

    fn columns(&self, count: usize) -> Vec<usize> {
        around(self.lit.iter().map(|cell| cell.column), count, self.widths.len())
    }

    /// As much around the lit cells as fits in the area.
    pub fn excerpt(&self, painter: &Painter, area: Rect) {
        let room = area.width() - self.heading_width + 0.5;
        let fits = |columns: &Vec<usize>| {
            columns.iter().map(|&column| self.widths[column]).sum::<f32>() <= room
        };
        let columns = (1..=self.widths.len())
            .rev()
            .map(|count| self.columns(count))
            .find(fits)
            .unwrap_or_else(|| self.columns(1));
        let rows =
            around(self.lit.iter().map(|cell| cell.row), ROWS_IN_EXCERPT, self.table.rows.len());
        self.paint(
            painter,
            area.min,
            area.height() / (ROWS_IN_EXCERPT + 1) as f32,
            &rows,
            &columns,
        );
    }

    /// Scrolls by whole cells, which keeps the headings in view.
    pub fn whole(&self, ui: &mut Ui) {
        const ROW_HEIGHT: f32 = 22.0;
        let widest = self.widths.iter().copied().fold(1.0, f32::max);
        let size = vec2(
            self.heading_width + self.widths.iter().sum::<f32>() + widest / 2.0,
            (self.table.rows.len() + 2) as f32 * ROW_HEIGHT,
        );
        ScrollArea::both().id_salt(self.table.title).auto_shrink(false).show_viewport(
            ui,
            |ui, seen| {
                let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
                let top = (seen.top() / ROW_HEIGHT) as usize;
                let rows: Vec<_> = (top..self.table.rows.len())
                    .take((seen.height() / ROW_HEIGHT) as usize)
                    .collect();
                let mut passed = 0.0;
                let hidden = self
                    .widths
                    .iter()
                    .take_while(|&&width| {
                        passed += width;
                        passed - width / 2.0 <= seen.left()
                    })
                    .count();
                let columns: Vec<_> = (hidden..self.widths.len()).collect();
                self.paint(
                    ui.painter(),
                    rect.min + seen.min.to_vec2(),
                    ROW_HEIGHT,
                    &rows,
                    &columns,
                );
            },
        );
    }

    fn paint(
        &self,
        painter: &Painter,
        corner: Pos2,
        height: f32,
        rows: &[usize],
        columns: &[usize],
    ) {
        let write = |rect: Rect, text: &str, font, ink| {
            painter.text(rect.center(), Align2::CENTER_CENTER, text, font, ink)
        };
        let heading = |rect, text, on_path: bool| {
            write(
                rect,
                text,
                theme::bold(self.font_size),
                if on_path { theme::GOLD } else { theme::MUTED },
            )
        };
        let down =
            |rect: Rect, place: usize| rect.translate(vec2(0.0, height * (place + 1) as f32));
        let mut top = Rect::from_min_size(corner, vec2(self.heading_width, height));
        heading(top, self.table.corner, false);
        for (place, &row) in rows.iter().enumerate() {
            heading(
                down(top, place),
                &self.table.rows[row].0,
                self.lit.iter().any(|cell| cell.row == row),
            );
        }
        for &column in columns {
            top = Rect::from_min_size(top.right_top(), vec2(self.widths[column], height));
            heading(
                top,
                &self.table.columns[column],
                self.lit.iter().any(|cell| cell.column == column),
            );
            for (place, &row) in rows.iter().enumerate() {
                let Some(text) = self.table.rows[row].1.get(column) else { continue };
                let lit = self.lit.iter().any(|cell| (cell.row, cell.column) == (row, column));
                let leads_there = self.lit.iter().any(|cell| {
                    cell.row == row && column < cell.column
                        || cell.column == column && row < cell.row
                });
                let printed = self.table.printed.contains(&(row, column));
                let (fill, ink) = match (lit, leads_there) {
                    (true, _) => (theme::GOLD, theme::SPACE),
                    (_, true) => (theme::LINE, theme::TEXT),
                    _ => (
                        theme::CARD,
                        if printed || self.lit.is_empty() { theme::TEXT } else { theme::MUTED },
                    ),
                };
                let rect = down(top, place).shrink(0.5);
                painter.rect_filled(rect, 2.0, fill);
                write(
                    rect,
                    &format!("{text}{}", if printed { "•" } else { "" }),
                    if lit { theme::bold(self.font_size) } else { theme::regular(self.font_size) },
                    ink,
                );
            }
        }
    }
}

/// `count` of `all` indices with the wanted ones in their middle, or only those if they lie too far apart.
fn around(wanted: impl Iterator<Item = usize>, count: usize, all: usize) -> Vec<usize> {
    let mut wanted: Vec<_> = wanted.filter(|&index| index < all).collect();
    wanted.sort_unstable();
    wanted.dedup();
    let span: Range<usize> =
        wanted.first().zip(wanted.last()).map_or(0..0, |(&first, &last)| first..last + 1);
    if span.len() > count {
        wanted.truncate(count);
        return wanted;
    }
    let start = span.start.saturating_sub((count - span.len()) / 2).min(all.saturating_sub(count));
    (start..all).take(count).collect()
}
