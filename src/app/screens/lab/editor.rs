//! Making a variant: its options, its fleets, and any number in its tables.
//!
//! It works on the set-up as a JSON tree, so that one editor serves every rule system.

use bevy_egui::egui::{
    Align, Context, DragValue, Layout, RichText, ScrollArea, Sides, TextEdit, Ui, vec2,
};
use serde_json::Value;

use crate::lab::outline::{self, entries};
use crate::{
    Error,
    app::{
        tabletop::Tabletop,
        theme,
        widgets::{self, forms, muted},
    },
    content::to_value,
    game::{Side, View},
    lab,
};

const ROW: f32 = 28.0;

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Options,
    Fleets,
    Tables,
}

#[derive(Clone)]
pub struct Editor<R: Tabletop> {
    /// Always one that can be played.
    pub setup: R::Setup,
    /// How it differs from the scenario, in words.
    pub changes: Vec<String>,
    original: Value,
    tree: Value,
    /// Where in the tree each number of the tables is, and its name.
    numbers: Vec<(String, String)>,
    page: Page,
    search: String,
    refusal: Option<String>,
}

impl<R: Tabletop> Editor<R> {
    pub fn new(setup: R::Setup) -> Result<Self, Error> {
        let tree = lab::tree::<R>(&setup)?;
        let numbers = outline::numbers(&tree);
        let (changes, search, refusal) = Default::default();
        Ok(Self {
            setup,
            changes,
            original: tree.clone(),
            tree,
            numbers,
            page: Page::Options,
            search,
            refusal,
        })
    }

    /// Returns whether the variant has changed, and whether the dialog is finished with.
    pub fn dialog(&mut self, ctx: &Context) -> (bool, bool) {
        let (mut edited, mut closed) = (None, false);
        let dismissed = widgets::dialog(ctx, "Change this variant", 760.0, |ui| {
            let pages =
                [(Page::Options, "Options"), (Page::Fleets, "Fleets"), (Page::Tables, "Tables")];
            let pages = Vec::from_iter(
                pages
                    .into_iter()
                    .filter(|page| page.0 != Page::Fleets || R::GAME.tabletop().is_some()),
            );
            forms::tabs(ui, &mut self.page, &pages);
            ui.vertical(|ui| {
                ui.set_height((ctx.viewport_rect().height() - 290.0).min(460.0));
                edited = match self.page {
                    Page::Options => self.options(ui),
                    Page::Fleets => self.fleets(ui),
                    Page::Tables => self.tables(ui),
                };
            });
            ui.label(RichText::new(self.refusal.as_deref().unwrap_or_default()).color(theme::GOLD));
            ui.horizontal(|ui| {
                closed = ui.add(widgets::filled("Done", theme::BLUE)).clicked();
                if !self.changes.is_empty() && ui.button("Put everything back").clicked() {
                    edited = Some(self.original.clone());
                }
            });
        });
        (edited.is_some_and(|tree| self.adopt(tree)), closed || dismissed)
    }

    /// Makes the change, unless the result could not be played.
    fn adopt(&mut self, tree: Value) -> bool {
        let setup =
            serde_json::from_value::<R::Setup>(tree.clone()).map_err(|cause| cause.to_string());
        let setup = setup.and_then(|setup| {
            View::<R>::opening(&setup).map(|_| setup).map_err(|cause| cause.to_string())
        });
        self.refusal = setup.as_ref().err().map(|cause| format!("That was not changed: {cause}."));
        let Ok(setup) = setup else { return false };
        self.changes = outline::changes(&self.original, &tree);
        (self.setup, self.tree) = (setup, tree);
        true
    }

    fn with(&self, pointer: &str, change: impl FnOnce(&mut Value)) -> Value {
        let mut tree = self.tree.clone();
        tree.pointer_mut(pointer).map(change);
        tree
    }

    fn options(&self, ui: &mut Ui) -> Option<Value> {
        let (mut setup, mut changed) = (self.setup.clone(), false);
        for option in R::options(&mut setup) {
            changed |= ui.checkbox(option.on, option.title).changed();
            ui.label(muted(option.summary));
        }
        changed.then(|| {
            self.with("/scenario/options", |options| {
                *options = to_value(&setup)["scenario"]["options"].take()
            })
        })
    }

    fn fleets(&self, ui: &mut Ui) -> Option<Value> {
        let mut rows = Vec::new();
        for side in Side::BOTH {
            for kind in ["squadrons", "wings"] {
                for (place, group) in
                    entries(&self.tree["scenario"]["sides"][side.index()][kind]).iter().enumerate()
                {
                    let list = format!("/scenario/sides/{}/{kind}/{place}/ships", side.index());
                    rows.extend(
                        (0..entries(&group["ships"]).len())
                            .map(|ship| (side, group, list.clone(), ship)),
                    );
                }
            }
        }
        let mut edited = None;
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, rows.len(), |ui, shown| {
            for (side, group, list, place) in &rows[shown] {
                let name = group["ships"][place]["name"]
                    .as_str()
                    .map(|name| format!(": {name}"))
                    .unwrap_or_default();
                let name = widgets::of_side(
                    *side,
                    &format!("{}{name}", group["name"].as_str().unwrap_or_default()),
                );
                let controls = |ui: &mut Ui| {
                    ui.push_id((list, place), |ui| {
                        self.ship(ui, list, *place, &group["ships"][place])
                    })
                    .inner
                };
                let (_, tree) = Sides::new().height(ROW).shrink_left().truncate().show(
                    ui,
                    |ui| ui.label(name),
                    controls,
                );
                edited = edited.take().or(tree);
            }
        });
        edited
    }

    /// From the right.
    fn ship(&self, ui: &mut Ui, list: &str, place: usize, ship: &Value) -> Option<Value> {
        let set = |field: &str, value: Value| {
            Some(self.with(&format!("{list}/{place}/{field}"), |old| *old = value))
        };
        let in_list = |change: &dyn Fn(&mut Vec<Value>)| {
            Some(self.with(list, |ships| ships.as_array_mut().into_iter().for_each(change)))
        };
        let mut edited = None;
        ui.add_space(12.0);
        if ui.add(widgets::choice("Remove", false)).clicked() {
            edited = in_list(&|ships| drop(ships.remove(place)));
        }
        if let Some(mut count) = ship["count"].as_u64().filter(|_| ship["name"].is_null()) {
            if ui
                .add_sized([104.0, 26.0], DragValue::new(&mut count).range(1..=9999).prefix("× "))
                .changed()
            {
                edited = set("count", count.into());
            }
        } else if ui.add_sized([104.0, 26.0], widgets::choice("Add another", false)).clicked() {
            edited = in_list(&|ships| ships.push(same_class(ship, ships.len())));
        }
        let classes = || {
            entries(&self.tree["scenario"]["classes"])
                .iter()
                .filter_map(|class| class["name"].as_str())
        };
        let held = ship["class"].as_str()?;
        let list = |ui: &mut Ui| widgets::drop_down(ui, "class", held, classes, str::to_owned);
        let class =
            ui.allocate_ui_with_layout(vec2(190.0, ROW), Layout::top_down(Align::Min), list).inner;
        edited.or_else(|| set("class", class?.into()))
    }

    fn tables(&mut self, ui: &mut Ui) -> Option<Value> {
        ui.add(
            TextEdit::singleline(&mut self.search)
                .hint_text("Find a number, as in “laser range”")
                .margin(6)
                .desired_width(f32::INFINITY),
        );
        let search = self.search.to_lowercase();
        let wanted = |(_, name): &&(String, String)| {
            search.split_whitespace().all(|word| name.to_lowercase().contains(word))
        };
        let (found, mut edited): (Vec<_>, _) = (self.numbers.iter().filter(wanted).collect(), None);
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, found.len(), |ui, shown| {
            for (pointer, name) in &found[shown] {
                let Some(Value::Number(held)) = self.tree.pointer(pointer) else { continue };
                let mut number = held.as_f64().unwrap_or_default();
                // Only shields and armor are not whole, and they go in halves.
                let step = if held.is_f64() { 0.5 } else { 1.0 };
                let field = |ui: &mut Ui| {
                    ui.add_space(12.0);
                    ui.add_sized(
                        [70.0, 26.0],
                        DragValue::new(&mut number)
                            .speed(0.1)
                            .max_decimals(held.is_f64().into())
                            .update_while_editing(false),
                    )
                    .changed()
                };
                if Sides::new()
                    .height(ROW)
                    .shrink_left()
                    .truncate()
                    .show(ui, |ui| ui.label(name), field)
                    .1
                {
                    let number = (number / step).round() * step;
                    edited = Some(self.with(pointer, |old| {
                        *old = if held.is_f64() { number.into() } else { (number as i64).into() }
                    }));
                }
            }
        });
        edited
    }
}

/// A plain ship of the same class, in the same place.
fn same_class(ship: &Value, number: usize) -> Value {
    let mut same_class = serde_json::json!({ "name": format!("{} {}", ship["name"].as_str().unwrap_or_default(), number + 1) });
    for field in ["class", "at"].into_iter().filter(|&field| !ship[field].is_null()) {
        same_class[field] = ship[field].clone();
    }
    same_class
}
