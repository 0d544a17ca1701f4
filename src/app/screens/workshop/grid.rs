//! House rules as a spreadsheet: one table at a time, with a selected cell.

use bevy_egui::egui::{
    Align2, Event, Id, Key, Modifiers, Panel, Rect, ScrollArea, Sense, Stroke, StrokeKind,
    TextEdit, Ui, vec2,
};

use crate::{
    Error,
    app::{
        theme,
        widgets::{self, Scrolling, forms, muted},
    },
    game::{ShipRules, Source},
    workshop::grid::{Change, Grid, Tables},
};

const ROW: f32 = 24.0;
const WIDEST: f32 = 320.0;

pub struct GridEditor<R> {
    /// With the text that they were read from.
    tables: Option<(String, Result<Tables<R>, Error>)>,
    /// A place among them, with its cells and the width of each column.
    open: usize,
    grid: Option<(Grid, Vec<f32>)>,
    /// By row and column, with what has been typed for it.
    selected: Option<((usize, usize), String)>,
    refusal: Option<String>,
}

impl<R> Default for GridEditor<R> {
    fn default() -> Self {
        Self { tables: None, open: 0, grid: None, selected: None, refusal: None }
    }
}

impl<R: ShipRules> GridEditor<R> {
    /// `first` adds what goes above the list of tables.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        text: &mut String,
        first: impl FnOnce(&mut Ui, &mut String),
    ) {
        if self.tables.as_ref().is_none_or(|(read, _)| read != text) {
            (self.tables, self.grid) = (Some((text.clone(), Tables::of(text))), None);
        }
        let Some((read, tables)) = self.tables.take() else { return };
        let names = tables.as_ref().map(Tables::names).unwrap_or_default();
        forms::column(ui, Panel::left("tables"), 240.0, |ui| {
            first(ui, text);
            widgets::caption(ui, "Tables");
            ui.spacing_mut().item_spacing.y = 2.0;
            for (place, (name, title)) in names.iter().enumerate() {
                let is_changed = tables.as_ref().is_ok_and(|tables| tables.is_changed(name));
                if widgets::option(
                    ui,
                    place == self.open,
                    title,
                    if is_changed { "changed" } else { "" },
                )
                .clicked()
                {
                    (self.open, self.grid, self.selected, self.refusal) = (place, None, None, None);
                }
            }
        });
        bevy_egui::egui::Frame::new().inner_margin(14).show(ui, |ui| match (&tables, names.get(self.open)) {
            (Ok(tables), Some((name, title))) => {
                if let Some(change) = self.table(ui, tables, name, title) {
                    let changed = tables.changed(text, name, &change);
                    self.refusal = changed.as_ref().err().map(ToString::to_string);
                    *text = changed.unwrap_or_else(|_| text.clone());
                }
            }
            _ => _ = ui.label("The text has a mistake, which must be fixed there before the tables can be shown."),
        });
        self.tables = Some((read, tables));
    }

    fn table(
        &mut self,
        ui: &mut Ui,
        tables: &Tables<R>,
        name: &str,
        title: &str,
    ) -> Option<Change> {
        let (grid, widths) = self.grid.take().unwrap_or_else(|| {
            let grid = tables.grid(name);
            // What is typed gives way to what the cell now holds, unless it has been refused.
            self.selected = self.selected.take().and_then(|(at, _)| select(&grid, at));
            let widths = widths(ui, &grid);
            (grid, widths)
        });
        let (mut change, size) = (None, (grid.cells.len() - 1, grid.cells[0].len() - 1));
        ui.heading(title);
        ui.horizontal_wrapped(|ui| {
            for (source, label) in
                [(Source::House, "A house rule"), (Source::Printed, "From the rulebook")]
            {
                let held = tables.source(name);
                if held.is_some() && ui.add(widgets::choice(label, held == Some(source))).clicked()
                {
                    change = Some(Change::Source(source));
                }
            }
            if ui.add(forms::small("Copy the table")).clicked() {
                ui.ctx().copy_text(grid.as_text());
            }
            if tables.is_changed(name) && ui.add(forms::small("Put it back")).clicked() {
                change = Some(Change::Restore);
            }
            if grid.is_chart {
                let (mut rows, mut columns) = size;
                forms::number(ui, "rows", &mut rows, 1..=256);
                forms::number(ui, "columns", &mut columns, 1..=256);
                change = change
                    .take()
                    .or(((rows, columns) != size).then_some(Change::Resize(rows, columns)));
            }
        });
        let whole = if grid.is_chart {
            " Pasted in the corner with their headings, they replace the whole chart."
        } else {
            ""
        };
        let help = format!(
            "Click a cell, type, and press Enter. Cells pasted from a spreadsheet fill in from there.{whole}"
        );
        ui.label(
            self.refusal.as_ref().map_or(muted(help), |refusal| muted(refusal).color(theme::GOLD)),
        );
        let typed = ScrollArea::both()
            .id_salt(name)
            .auto_shrink(false)
            .reaching(ui, |ui| self.cells(ui, &grid, &widths))
            .inner;
        self.grid = Some((grid, widths));
        change.or(typed)
    }

    fn cells(&mut self, ui: &mut Ui, grid: &Grid, widths: &[f32]) -> Option<Change> {
        let (area, response) = ui.allocate_exact_size(
            vec2(widths.iter().sum(), ROW * grid.cells.len() as f32),
            Sense::click(),
        );
        let rect_of = |(row, column): (usize, usize)| {
            Rect::from_min_size(
                area.min + vec2(widths[..column].iter().sum(), ROW * row as f32),
                vec2(widths[column], ROW),
            )
        };
        let mut next = None;
        for (row, cells) in
            grid.cells.iter().enumerate().filter(|&(row, _)| {
                ui.clip_rect().y_range().intersects(rect_of((row, 0)).y_range())
            })
        {
            for (column, cell) in cells.iter().enumerate() {
                let (rect, is_heading) = (rect_of((row, column)), row == 0 || column == 0);
                let ink = if cell.is_editable() { theme::TEXT } else { theme::MUTED };
                ui.painter().rect(
                    rect,
                    0.0,
                    if is_heading { theme::CARD } else { theme::SPACE },
                    Stroke::new(0.5, theme::LINE),
                    StrokeKind::Inside,
                );
                let words = widgets::fitted(
                    ui.painter(),
                    &cell.text,
                    theme::regular(13.0),
                    ink,
                    rect.width() - 8.0,
                );
                ui.painter().galley(
                    Align2::LEFT_CENTER
                        .anchor_size(rect.left_center() + vec2(5.0, 0.0), words.size())
                        .min,
                    words,
                    ink,
                );
                if response.clicked()
                    && response.interact_pointer_pos().is_some_and(|at| rect.contains(at))
                {
                    next = Some((row, column));
                }
            }
        }
        let (id, mut change) = (Id::new("selected cell"), None);
        if let Some((at, typed)) = &mut self.selected {
            let (row, column) = *at;
            let (cell, has_keys) =
                (&grid.cells[row][column], ui.memory(|memory| memory.has_focus(id)));
            let is_block = |event: &mut Event| matches!(event, Event::Paste(text) if has_keys && text.contains(['\t', '\n']));
            let pasted = ui.input_mut(|input| input.events.extract_if(.., is_block).last());
            let moves = [
                (Key::Enter, (1, 0)),
                (Key::ArrowDown, (1, 0)),
                (Key::ArrowUp, (-1, 0)),
                (Key::Tab, (0, 1)),
            ];
            let pressed = moves.into_iter().find(|&(key, _)| {
                has_keys && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key))
            });
            let moved = pressed.map(|(_, (down, right))| {
                (row.saturating_add_signed(down), column.saturating_add_signed(right))
            });
            next = next.or(moved.map(|to| select(grid, to).map_or(*at, |_| to)));
            let field = TextEdit::singleline(typed)
                .id(id)
                .font(theme::regular(13.0))
                .margin(4)
                .lock_focus(true);
            let is_left = ui.put(rect_of(*at), field).lost_focus() || next.is_some();
            forms::takes_lines(ui, id);
            change = match pasted {
                Some(Event::Paste(block)) => Some(Change::Paste(*at, block)),
                _ => (is_left && cell.is_editable() && *typed != cell.text)
                    .then(|| Change::Type(*at, typed.clone())),
            };
        }
        if let Some((at, text)) = next.and_then(|at| select(grid, at)) {
            forms::select_all(ui, id, &text);
            ui.scroll_to_rect(rect_of(at), None);
            self.selected = Some((at, text));
        }
        change
    }
}

fn select(grid: &Grid, (row, column): (usize, usize)) -> Option<((usize, usize), String)> {
    Some(((row, column), grid.cells.get(row)?.get(column)?.text.clone()))
}

fn widths(ui: &Ui, grid: &Grid) -> Vec<f32> {
    let width = |column: usize| {
        let longest = grid.cells.iter().map(|row| &row[column].text).max_by_key(|text| text.len());
        widgets::fitted(
            ui.painter(),
            longest.map_or("", |text| text),
            theme::regular(13.0),
            theme::TEXT,
            WIDEST,
        )
        .size()
        .x
        .max(28.0)
            + 20.0
    };
    (0..grid.cells[0].len()).map(width).collect()
}
