//! The Fire Chart on screen: a shot's path through it, and each table whole.

use std::{fmt::Display, ops::Range};

use bevy_egui::egui::{
    Align2, Context, CursorIcon, Painter, Rect, ScrollArea, Sense, StrokeKind, Ui, Vec2, vec2,
};

use crate::{
    app::{
        theme,
        widgets::{self, muted},
    },
    game::Source,
    rules::encounter_one::{
        chart::Table,
        firing::{self, Aim},
        state::State,
    },
};

const LEGEND: &str = "• Printed. Every other cell is reconstructed.";
const ROWS_TRACED: usize = 5;

#[derive(Clone, Copy, PartialEq)]
enum Page {
    BeamRange,
    MissileRange,
    Mass,
    Tactics,
    Shields,
    LockOn,
    PointDefence,
    SpeedChange,
    Damage,
}

/// Any of the tables, as text.
struct Grid<'a> {
    corner: &'static str,
    rows: Vec<String>,
    columns: Vec<String>,
    cell: Box<dyn Fn(usize, usize) -> (String, Source) + 'a>,
    cell_width: f32,
}

impl<'a> Grid<'a> {
    fn of<Cell: Copy + Display>(table: &'a Table<Cell>, corner: &'static str) -> Self {
        Self {
            corner,
            rows: (0..=table.last_row()).map(|row| row.to_string()).collect(),
            columns: table.columns.iter().map(u16::to_string).collect(),
            cell: Box::new(|row, column| {
                (table.cell(row as u16, column).to_string(), table.source_of(row as u16, column))
            }),
            cell_width: 36.0,
        }
    }

    fn with_rows(self, names: &[&str]) -> Self {
        Self { rows: names.iter().map(|&name| name.to_owned()).collect(), ..self }
    }

    /// Paints these rows and columns under their headings, with the cells that a shot reads lit.
    fn paint(
        &self,
        painter: &Painter,
        area: Rect,
        size: Vec2,
        rows: Range<usize>,
        columns: &[usize],
        lit: &[(usize, usize)],
    ) {
        let at = |down: usize, across: usize| {
            Rect::from_min_size(area.min + vec2(across as f32, down as f32) * size, size)
        };
        let write = |rect: Rect, text: &str, font, ink| {
            painter.text(rect.center(), Align2::CENTER_CENTER, text, font, ink)
        };
        let heading = |rect, text, on_path: bool| {
            write(rect, text, theme::bold(11.0), if on_path { theme::GOLD } else { theme::MUTED })
        };
        heading(at(0, 0), self.corner, false);
        for (&column, across) in columns.iter().zip(1..) {
            heading(at(0, across), &self.columns[column], lit.iter().any(|cell| cell.1 == column));
        }
        for (row, down) in rows.zip(1..) {
            heading(at(down, 0), &self.rows[row], lit.iter().any(|cell| cell.0 == row));
            for (&column, across) in columns.iter().zip(1..) {
                let (rect, (text, source)) =
                    (at(down, across).shrink(0.5), (self.cell)(row, column));
                let leads_there =
                    lit.iter().any(|&(r, c)| r == row && column < c || c == column && row < r);
                let (fill, ink) = match (lit.contains(&(row, column)), leads_there) {
                    (true, _) => (theme::GOLD, theme::SPACE),
                    (_, true) => (theme::LINE, theme::TEXT),
                    _ => (theme::CARD, theme::MUTED),
                };
                painter.rect_filled(rect, 2.0, fill);
                let marked = if source == Source::Printed { format!("{text}•") } else { text };
                write(
                    rect,
                    &marked,
                    theme::regular(11.0),
                    if source == Source::Printed && fill == theme::CARD {
                        theme::TEXT
                    } else {
                        ink
                    },
                );
            }
        }
    }
}

impl Page {
    const ALL: [(Page, &str); 9] = [
        (Page::BeamRange, "Beam range"),
        (Page::MissileRange, "Missile range"),
        (Page::Mass, "Mass"),
        (Page::Tactics, "Tactical Factor"),
        (Page::Shields, "Shields"),
        (Page::LockOn, "Lock-on"),
        (Page::PointDefence, "Point defence"),
        (Page::SpeedChange, "Speed change"),
        (Page::Damage, "Damage"),
    ];

    fn grid(self, view: &State) -> Grid<'_> {
        let (chart, damage) = (view.chart(), &view.tables().damage);
        let faces = || (1..=10).map(|face: u8| face.to_string()).collect();
        match self {
            Page::BeamRange => Grid::of(&chart.beam_range, "FF"),
            Page::MissileRange => Grid::of(&chart.missile_range, "").with_rows(&["Bolt", "Dart"]),
            Page::Mass => Grid::of(&chart.mass, "FF"),
            Page::Tactics => Grid::of(&chart.tactics, "FF"),
            Page::Shields => Grid { cell_width: 48.0, ..Grid::of(&chart.shields, "FF") },
            Page::LockOn => {
                Grid { columns: vec!["%".to_owned()], ..Grid::of(&chart.lock_on, "FF") }
            }
            Page::PointDefence => Grid::of(&chart.point_defence, "").with_rows(&["Bolt", "Dart"]),
            Page::SpeedChange => Grid::of(&chart.speed_change, "By").with_rows(&["TF"]),
            Page::Damage => Grid {
                corner: "Red ↓ black →",
                rows: faces(),
                columns: faces(),
                cell: Box::new(|row, column| {
                    let dice = (row as u8 + 1, column as u8 + 1);
                    let source = if damage.printed.contains(&dice) {
                        Source::Printed
                    } else {
                        damage.source
                    };
                    (damage.cell(dice.0, dice.1).to_string(), source)
                }),
                cell_width: 84.0,
            },
        }
    }
}

/// One table that a shot passes through, and the cells that it reads there.
struct Step {
    page: Page,
    title: String,
    cells: Vec<(usize, usize)>,
}

fn steps(view: &State, aim: &Aim) -> [Step; 4] {
    let (chart, strike, mass, factor) =
        (view.chart(), aim.strike, view.spec(aim.strike.target).mass, aim.tactical_factor.total());
    let step =
        |page, title, row: u16, column| Step { page, title, cells: vec![(row.into(), column)] };
    let missile = strike.weapon.missile_row().is_some();
    let (range_page, range_table) = if missile {
        (Page::MissileRange, &chart.missile_range)
    } else {
        (Page::BeamRange, &chart.beam_range)
    };
    let last = if missile {
        let title = format!("Lock-on: {}%", firing::lock_on_percent(view, aim));
        step(Page::LockOn, title, aim.fire_factor.into(), 0)
    } else {
        let barriers = firing::barriers(view, strike);
        let strengths: Vec<_> =
            barriers.iter().filter_map(|barrier| Some(barrier.shield?.1.to_string())).collect();
        let title = if strengths.is_empty() {
            "No shield".to_owned()
        } else {
            format!("Shields {}", strengths.join(", "))
        };
        Step {
            page: Page::Shields,
            title,
            cells: barriers
                .iter()
                .map(|barrier| (aim.fire_factor.into(), barrier.column))
                .collect(),
        }
    };
    [
        step(
            range_page,
            format!("Range {} M: FF {}", aim.range, aim.after_range),
            aim.entry_row,
            range_table.band(aim.range).unwrap_or(0),
        ),
        step(
            Page::Mass,
            format!("Mass {mass}: FF {}", aim.after_mass),
            aim.after_range.into(),
            chart.mass.column(mass),
        ),
        step(
            Page::Tactics,
            format!("TF {factor}: FF {}", aim.fire_factor),
            aim.after_mass.into(),
            chart.tactics.column(factor as u16),
        ),
        last,
    ]
}

/// The part of each table that the shot passes through, from left to right.
pub fn trace(ui: &mut Ui, view: &State, aim: &Aim, window: &mut ChartWindow) {
    let area = ui.available_rect_before_wrap();
    let legend = format!("FIRE CHART   {LEGEND} Click a table to see all of it.");
    ui.painter().text(
        area.left_bottom(),
        Align2::LEFT_BOTTOM,
        legend,
        theme::regular(11.0),
        theme::MUTED,
    );
    let width = area.width() / 4.0;
    for (step, place) in steps(view, aim).into_iter().zip(0_u8..) {
        let rect = Rect::from_min_size(
            area.min + vec2(width * f32::from(place), 0.0),
            vec2(width - 22.0, area.height() - 16.0),
        );
        let (grid, painter) = (step.page.grid(view), ui.painter_at(rect.expand2(vec2(22.0, 2.0))));
        painter.text(
            rect.left_top(),
            Align2::LEFT_TOP,
            &step.title,
            theme::bold(12.5),
            theme::TEXT,
        );
        if place < 3 {
            painter.text(
                rect.right_center() + vec2(11.0, 8.0),
                Align2::CENTER_CENTER,
                "→",
                theme::bold(14.0),
                theme::GOLD,
            );
        }
        let (row, column) = step.cells[0];
        // A beam that fails against a shield moves to a lower row, so those are the ones to show.
        let rows = around(
            row,
            if step.page == Page::Shields { ROWS_TRACED - 1 } else { 2 },
            ROWS_TRACED,
            grid.rows.len(),
        );
        let fitting = ((rect.width() / grid.cell_width) as usize).max(2) - 1;
        let mut columns: Vec<_> =
            around(column, fitting / 2, fitting, grid.columns.len()).collect();
        if step.cells.iter().any(|cell| !columns.contains(&cell.1)) {
            columns = step.cells.iter().map(|cell| cell.1).collect();
            columns.dedup();
        }
        let size = vec2(
            (rect.width() / (columns.len() + 1) as f32).min(56.0),
            (rect.height() - 18.0) / (ROWS_TRACED + 1) as f32,
        );
        grid.paint(&painter, rect.with_min_y(rect.top() + 18.0), size, rows, &columns, &step.cells);
        let response =
            ui.allocate_rect(rect, Sense::CLICK).on_hover_cursor(CursorIcon::PointingHand);
        if response.hovered() {
            painter.rect_stroke(rect.expand(1.0), 4.0, (1.0, theme::LINE), StrokeKind::Outside);
        }
        if response.clicked() {
            window.0 = Some(step);
        }
    }
}

/// `count` of `all` indices, starting `before` short of `index` where they can.
fn around(index: usize, before: usize, count: usize, all: usize) -> Range<usize> {
    let start = index.saturating_sub(before).min(all.saturating_sub(count));
    start..(start + count).min(all)
}

/// The table that is open, if one is.
#[derive(Default)]
pub struct ChartWindow(Option<Step>);

impl ChartWindow {
    pub fn open(&mut self) {
        self.0 = Some(Step { page: Page::BeamRange, title: String::new(), cells: Vec::new() });
    }

    pub fn show(&mut self, ctx: &Context, view: &State) {
        let Some(open) = &mut self.0 else { return };
        let mut closed = false;
        let dismissed = widgets::dialog(ctx, "Fire Chart", 1010.0, |ui| {
            widgets::cells(ui, &Page::ALL, |ui, &(page, name)| {
                if ui.add(widgets::choice(name, open.page == page).truncate()).clicked() {
                    (open.page, open.cells) = (page, Vec::new());
                }
            });
            let (grid, height) =
                (open.page.grid(view), (ctx.viewport_rect().height() - 260.0).min(560.0));
            let size = vec2(grid.cell_width, 22.0);
            let scroll = ScrollArea::both()
                .id_salt(open.page as u8)
                .auto_shrink(false)
                .min_scrolled_height(height)
                .max_height(height);
            scroll.show_viewport(ui, |ui, seen| {
                let whole =
                    vec2(grid.columns.len() as f32 + 2.0, grid.rows.len() as f32 + 2.0) * size;
                let (rect, _) = ui.allocate_exact_size(whole, Sense::hover());
                // Scrolling by whole cells keeps the headings in view.
                let (first, count) = (seen.min.to_vec2() / size, seen.size() / size);
                let rows = around(
                    first.y as usize,
                    0,
                    (count.y as usize).saturating_sub(1),
                    grid.rows.len(),
                );
                let columns: Vec<_> = around(
                    first.x as usize,
                    0,
                    (count.x as usize).saturating_sub(1),
                    grid.columns.len(),
                )
                .collect();
                grid.paint(
                    ui.painter(),
                    rect.translate(seen.min.to_vec2()),
                    size,
                    rows,
                    &columns,
                    &open.cells,
                );
            });
            ui.horizontal(|ui| {
                closed = ui.button("Close").clicked();
                ui.label(muted(LEGEND));
            });
        });
        self.0.take_if(|_| closed || dismissed);
    }
}
