//! Dividing a fleet into wings, with their characteristics in view.

use std::cmp::Reverse;

use bevy_egui::egui::{Button, Context, DragValue, Grid, Key, ScrollArea, TextEdit, Ui};

use super::{ControlContext, View};
use crate::{
    app::{
        theme,
        widgets::{self, Scrolling, muted},
    },
    game::{Seat, ShipId},
    rules::fleet_combat::{
        division::{self, KeyShip, WingPlan},
        figures::Figures,
        orders::Order,
        scenario::KeyBonus,
        victory,
    },
};

const COLUMN: f32 = 128.0;

pub struct Dividing {
    seat: Seat,
    wings: Vec<WingPlan>,
    /// Ships that are alike. A named ship is a lot by itself.
    lots: Vec<Vec<ShipId>>,
    open: bool,
}

impl Dividing {
    pub fn new(view: &View, seat: Seat) -> Self {
        let likeness = |id| {
            let ship = view.roster.ship(id);
            (&ship.name, &view.roster.class(id).name, ship.crew, ship.command, ship.starting_damage)
        };
        let mut ships: Vec<_> = view.roster.ships_of(seat).collect();
        ships.sort_by_key(|&ship| {
            (likeness(ship).0.is_none(), Reverse(view.roster.ship(ship).size), likeness(ship))
        });
        let lots = ships.chunk_by(|&a, &b| likeness(a) == likeness(b)).map(<[_]>::to_vec).collect();
        Self { seat, wings: division::current(view, seat), lots, open: false }
    }

    pub fn prompt(&mut self, ui: &mut Ui, context: &mut ControlContext) -> String {
        if widgets::action(
            ui,
            widgets::filled("Keep these wings (Space)", theme::BLUE),
            Ok(()),
            Some(Key::Space),
        ) {
            context.give(Order::KeepWings);
        }
        self.open |= widgets::action(ui, Button::new("Divide the fleet (D)"), Ok(()), Some(Key::D));
        match victory::can_anyone_be_hurt(context.view) {
            true => "keep your wings as they are, or divide the fleet anew.",
            false => "as the fleets are now divided, no wing can hurt any other.",
        }
        .to_owned()
    }

    pub fn dialog(&mut self, ctx: &Context, context: &mut ControlContext) {
        if !self.open {
            return;
        }
        let (view, room) = (context.view, ctx.viewport_rect().size());
        let allowed = division::allowance(view, self.seat);
        let width = (220.0 + (COLUMN + 10.0) * allowed.wings as f32).max(720.0).min(room.x - 90.0);
        let dismissed = widgets::dialog(ctx, "Divide the fleet", width, |ui| {
            ScrollArea::both().max_height(room.y - 220.0).reaching(ui, |ui| {
                ui.spacing_mut().button_padding.y = 2.0;
                Grid::new("wings").min_col_width(COLUMN).spacing([10.0, 3.0]).show(ui, |ui| {
                    let disbanded = self.names(ui);
                    self.commanders(ui, view, &allowed);
                    self.special_ships(ui, view, &allowed);
                    disbanded.into_iter().for_each(|index| self.disband(index));
                    self.characteristics(ui, view);
                    self.ships(ui, view);
                });
            });
            let order = Order::Divide(self.wings.clone());
            let sound = context.check(&order);
            ui.colored_label(theme::GOLD, sound.clone().err().unwrap_or_default());
            ui.horizontal(|ui| {
                if widgets::action(
                    ui,
                    widgets::filled("Form these wings", theme::BLUE),
                    sound,
                    None,
                ) {
                    context.give(order);
                }
                if ui.button("Divide sensibly").clicked() {
                    self.wings = division::sensible(view, self.seat);
                }
                let room = widgets::unless(
                    self.wings.len() < allowed.wings,
                    "This scenario allows you no more wings.",
                );
                if widgets::action(ui, Button::new("Add a wing"), room, None) {
                    self.wings.push(WingPlan {
                        name: division::fresh_name(&self.wings),
                        ..WingPlan::default()
                    });
                }
                self.open &= !ui.button("Close").clicked();
            });
        });
        self.open &= !dismissed;
    }

    fn row(
        &mut self,
        ui: &mut Ui,
        label: &str,
        mut cell: impl FnMut(&mut Ui, &mut Vec<WingPlan>, usize),
    ) {
        ui.label(muted(label));
        for index in 0..self.wings.len() {
            ui.push_id((label, index), |ui| cell(ui, &mut self.wings, index));
        }
        ui.end_row();
    }

    /// Returns the wing whose cross was clicked.
    fn names(&mut self, ui: &mut Ui) -> Option<usize> {
        let mut disbanded = None;
        self.row(ui, "Wing", |ui, wings, index| {
            ui.horizontal(|ui| {
                ui.add(
                    TextEdit::singleline(&mut wings[index].name)
                        .char_limit(24)
                        .font(theme::bold(14.0))
                        .desired_width(COLUMN - 30.0),
                );
                if wings.len() > 1
                    && ui
                        .add(Button::new("×").frame(false))
                        .on_hover_text("Disband it into the next wing")
                        .clicked()
                {
                    disbanded = Some(index);
                }
            });
        });
        disbanded
    }

    fn commanders(&mut self, ui: &mut Ui, view: &View, allowed: &division::Allowance) {
        let commanders = &view.roster.fleet(view.roster.lineup.side_of(self.seat)).commanders;
        self.row(ui, "Commander", |ui, wings, index| {
            let title =
                |one: usize| format!("{} ({})", commanders[one].name, commanders[one].command);
            if let Some(chosen) =
                pick(ui, wings[index].commander, || allowed.commanders.clone(), title)
            {
                // A commander who led another wing changes places with this one's.
                let displaced = wings[index].commander;
                wings
                    .iter_mut()
                    .filter(|wing| chosen.is_some() && wing.commander == chosen)
                    .for_each(|wing| wing.commander = displaced);
                wings[index].commander = chosen;
            }
        });
    }

    fn special_ships(&mut self, ui: &mut Ui, view: &View, allowed: &division::Allowance) {
        let (lots, name) = (self.lots.clone(), |ship| view.roster.ship_name(ship));
        // Two of each lot, so that the command ship and the key ship can differ.
        let candidates = |wing: &WingPlan| -> Vec<ShipId> {
            lots.iter()
                .flat_map(|lot| {
                    lot.iter().copied().filter(|ship| wing.ships.contains(ship)).take(2)
                })
                .collect()
        };
        self.row(ui, "Command ship", |ui, wings, index| {
            let wing = &mut wings[index];
            wing.command_ship =
                pick(ui, wing.command_ship, || candidates(wing), name).unwrap_or(wing.command_ship);
        });
        if allowed.flagship {
            self.row(ui, "It is the flagship", |ui, wings, index| {
                if ui.radio(wings[index].flagship, "").clicked() {
                    wings
                        .iter_mut()
                        .enumerate()
                        .for_each(|(other, wing)| wing.flagship = other == index);
                }
            });
        }
        if allowed.key_points > 0 {
            let fresh = KeyBonus { bonus: 1, maneuverability: false };
            self.row(ui, "Key ship", |ui, wings, index| {
                let wing = &mut wings[index];
                if let Some(ship) =
                    pick(ui, wing.key_ship.map(|key| key.ship), || candidates(wing), name)
                {
                    wing.key_ship = ship.map(|ship| KeyShip {
                        ship,
                        key: wing.key_ship.map_or(fresh, |key| key.key),
                    });
                }
            });
            self.row(
                ui,
                &format!("Its bonus, of {} in all", allowed.key_points),
                |ui, wings, index| {
                    let Some(KeyShip { key, .. }) = &mut wings[index].key_ship else { return };
                    ui.horizontal(|ui| {
                        ui.add(
                            DragValue::new(&mut key.bonus)
                                .range(1..=view.tables().wings.largest_key_bonus)
                                .speed(0.05)
                                .prefix("+"),
                        );
                        ui.checkbox(&mut key.maneuverability, "Man.")
                            .on_hover_text("Add it to Maneuverability too");
                    });
                },
            );
        }
    }

    /// Its ships join the next wing.
    fn disband(&mut self, index: usize) {
        let gone = self.wings.remove(index);
        let heir = index % self.wings.len();
        let heir = &mut self.wings[heir];
        heir.ships.extend(gone.ships);
        if gone.flagship {
            (heir.flagship, heir.command_ship) = (true, gone.command_ship);
        }
    }

    fn characteristics(&mut self, ui: &mut Ui, view: &View) {
        let figures: Vec<_> =
            self.wings.iter().map(|wing| Figures::at_start(&view.roster, wing).listed()).collect();
        for (line, (label, _)) in Figures::default().listed().into_iter().enumerate() {
            self.row(ui, label, |ui, _, index| {
                drop(ui.label(widgets::strong(&figures[index][line].1).color(theme::HULL)))
            });
        }
    }

    fn ships(&mut self, ui: &mut Ui, view: &View) {
        let mut homes = vec![0; view.roster.ship_ids().len()];
        for (index, wing) in self.wings.iter().enumerate() {
            wing.ships.iter().for_each(|ship| homes[ship.index()] = index);
        }
        for lot in self.lots.clone() {
            let (first, class) = (view.roster.ship(lot[0]), view.roster.class(lot[0]));
            let label = format!(
                "{}, Size {}",
                first.name.as_ref().unwrap_or(&class.name),
                class.size - first.starting_damage
            );
            let homes = &homes;
            let held = |index| lot.iter().copied().filter(move |ship| homes[ship.index()] == index);
            ui.label(label).on_hover_text(format!(
                "{}: Threshold {}, damage {}, impulse .{}c, crew {}",
                class.name, class.threshold, class.weapon.damage, class.impulse, first.crew
            ));
            for index in 0..self.wings.len() {
                let (before, wings) = (held(index).count(), self.wings.len());
                let mut count = before;
                if lot.len() == 1 {
                    count = count.max(ui.radio(before == 1, "").clicked().into());
                } else {
                    let hint = "Drag, or click and type. Ships come from the wings to the right, and go to the next.";
                    ui.add(
                        DragValue::new(&mut count)
                            .range(0..=lot.len())
                            .speed(0.1)
                            .update_while_editing(false),
                    )
                    .on_hover_text(hint);
                }
                let others = (1..wings).flat_map(|step| held((index + step) % wings).rev());
                for ship in others.take(count.saturating_sub(before)) {
                    self.transfer(ship, index);
                }
                for ship in held(index).rev().take(before.saturating_sub(count)) {
                    self.transfer(ship, (index + 1) % wings);
                }
            }
            ui.end_row();
        }
    }

    /// The ship leaves its ranks behind.
    fn transfer(&mut self, ship: ShipId, to: usize) {
        for wing in &mut self.wings {
            wing.ships.retain(|&other| other != ship);
            wing.command_ship.take_if(|other| *other == ship);
            wing.key_ship.take_if(|key| key.ship == ship);
        }
        self.wings[to].ships.push(ship);
    }
}

/// A drop-down list with a line for none. Returns the line that was clicked.
fn pick<T: Copy + PartialEq>(
    ui: &mut Ui,
    held: Option<T>,
    all: impl FnOnce() -> Vec<T>,
    name: impl Fn(T) -> String,
) -> Option<Option<T>> {
    ui.set_max_width(COLUMN);
    let all = || [None].into_iter().chain(all().into_iter().map(Some));
    widgets::drop_down(ui, "list", held, all, |choice| choice.map_or("None".to_owned(), &name))
}
