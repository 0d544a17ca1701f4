//! Two fleets of sailing ships, and what becomes of each ship.

use bevy_egui::egui::Ui;

use crate::{
    app::{
        theme,
        widgets::{self, forms::number, muted, percent},
    },
    game::{D10, Side, counted, signed},
    rules::quick_battle::{
        Tables,
        naval::{Cell, CrippledFate, Prospects, Rate},
    },
};

const NAMES: [&str; 2] = ["Blue", "Amber"];

pub struct Sea {
    fleets: [Fleet; 2],
    /// Each fleet's.
    dice: Option<[u8; 2]>,
}

struct Fleet {
    /// By rate.
    ships: [u8; 5],
    seas: u8,
    /// A die for each ship.
    dice: Vec<u8>,
}

impl Default for Sea {
    fn default() -> Self {
        let fleets = [[1, 1, 1, 0, 0], [0, 1, 1, 2, 0]].map(|ships| Fleet {
            ships,
            seas: 0,
            dice: Vec::new(),
        });
        Self { fleets, dice: None }
    }
}

impl Fleet {
    fn ships(&self) -> impl Iterator<Item = Rate> + use<> {
        Rate::ALL
            .into_iter()
            .zip(self.ships)
            .flat_map(|(rate, count)| std::iter::repeat_n(rate, count.into()))
    }

    fn suffer(&mut self, ui: &mut Ui, tables: &Tables, result: Cell) {
        let (Some(rating), Some(damage)) = (result.rating(), tables.damage.of(result)) else {
            ui.label("It is unharmed.");
            return;
        };
        let time = counted(rating, "season", "seasons");
        ui.label(format!("{result}: {time} in port, and repairs at {}% of each ship’s cost. The same goes for prizes.", damage.repair_percent));
        let [sunk, captured, _] =
            CrippledFate::ALL.map(|fate| percent(damage.chance_of(fate, self.seas)));
        ui.label(muted(format!("Each ship: {sunk} sunk, {captured} captured.")));
        let ships = self.ships();
        self.dice.resize_with(self.ships().count(), super::any_face);
        for (rate, die) in ships.zip(&mut self.dice) {
            number(
                ui,
                &format!("{} {}", rate.name(), damage.fate(*die, self.seas).in_words()),
                die,
                1..=D10,
            );
        }
    }
}

impl Sea {
    pub fn show(&mut self, [left, right]: &mut [Ui; 2], tables: &Tables) {
        let (chart, title) =
            (&tables.naval, |side: Side| widgets::of_side(side, NAMES[side.index()]));
        let values = self.fleets.each_ref().map(|fleet| chart.value(fleet.ships()));
        let leads = [values[0].lead_over(values[1]), values[1].lead_over(values[0])];
        widgets::halves(left, |columns| {
            for ((ui, fleet), side) in columns.iter_mut().zip(&mut self.fleets).zip(Side::BOTH) {
                ui.add_space(6.0);
                widgets::row(ui, title(side), format!("fighting value {}", values[side.index()]));
                for (rate, count) in Rate::ALL.into_iter().zip(&mut fleet.ships) {
                    number(
                        ui,
                        &format!("{}, worth {}", rate.name(), chart.value([rate])),
                        count,
                        0..=50,
                    );
                }
                number(ui, "seas from a port", &mut fleet.seas, 0..=9);
                let lead = leads[side.enemy().index()];
                widgets::caption(ui, &format!("With the enemy at {}, it suffers", signed(lead)));
                let prospects = Prospects::of(tables, lead, fleet.seas);
                let results = prospects.results.iter();
                super::odds(ui, results.map(|(cell, &chance)| (cell.to_string(), chance)));
                widgets::caption(ui, "So each of its ships is");
                let fates = [("Sunk", prospects.sunk), ("Captured", prospects.captured)];
                super::odds(ui, fates.map(|(fate, chance)| (fate.to_owned(), chance)));
            }
        });
        let lit = self
            .dice
            .into_iter()
            .flatten()
            .zip(leads)
            .filter_map(|(die, lead)| chart.cell(lead, die));
        widgets::caption(right, "Each fleet’s result falls on the other");
        super::chart(right, &chart.as_text(), &lit.collect::<Vec<_>>());
        right.label(muted(
            "D is a damage rating. SUNK is rating 4, and each ship still rolls for itself.",
        ));
        if self.fleets.iter().any(|fleet| fleet.ships().next().is_none()) {
            right.colored_label(theme::GOLD, "Each fleet needs a ship.");
            return;
        }
        if super::roll_button(right) {
            self.dice = Some([super::any_face(), super::any_face()]);
            self.fleets.iter_mut().for_each(|fleet| fleet.dice.clear());
        }
        let Some(dice) = &mut self.dice else { return };
        let results = [0, 1].map(|place| chart.result(leads[place], dice[place]));
        widgets::halves(right, |columns| {
            for ((ui, fleet), side) in columns.iter_mut().zip(&mut self.fleets).zip(Side::BOTH) {
                ui.label(title(side));
                number(
                    ui,
                    &format!("inflicts {}", results[side.index()]),
                    &mut dice[side.index()],
                    1..=D10,
                );
                fleet.suffer(ui, tables, results[side.enemy().index()]);
            }
        });
    }
}
