//! Two armies, and what one roll does to them.

use bevy_egui::egui::Ui;

use crate::{
    app::{
        rulebook::RulesWindow,
        theme,
        widgets::{
            self,
            forms::{number, one_of, stepped},
            muted,
        },
    },
    game::{D10, capitalised, signed},
    rules::quick_battle::{
        Tables,
        land::{Army, Battle, General, QUALITIES, Supply, Terrain, Weather},
    },
};

const ARMIES: [&str; 2] = ["Attacker", "Defender"];

pub struct Land {
    battle: Battle,
    /// The battle's die, and each general's.
    dice: Option<(u8, [u8; 2])>,
}

impl Default for Land {
    fn default() -> Self {
        let armies =
            [[20, 60, 140, 20], [0, 20, 100, 40]].map(|troops| Army { troops, ..Army::default() });
        Self { battle: Battle { armies, ..Battle::default() }, dice: None }
    }
}

impl Land {
    pub fn show(&mut self, [left, right]: &mut [Ui; 2], tables: &Tables, rules: &mut RulesWindow) {
        self.form(left, tables, rules);
        let battle = self.battle;
        if battle.armies.iter().any(|army| army.points() == 0) {
            right.colored_label(theme::GOLD, "Each army needs some troops.");
            return;
        }
        let (odds, modifier) =
            (tables.land.heading(battle.column(tables)), battle.modifier(tables));
        widgets::caption(right, &format!("Odds of {odds}, and {} to the die", signed(modifier)));
        let fought = self.dice.map(|(die, generals)| battle.with_dice(tables, die, generals));
        super::chart(
            right,
            &tables.land.as_text(),
            &Vec::from_iter(fought.as_ref().map(|fought| fought.cell())),
        );
        super::odds(
            right,
            battle
                .chances(tables)
                .into_iter()
                .map(|(cell, chance)| (format!("{cell}, {}", cell.in_words()), chance)),
        );
        if super::roll_button(right) {
            self.dice = Some((super::any_face(), [super::any_face(), super::any_face()]));
        }
        let (Some(fought), Some((die, generals))) = (fought, &mut self.dice) else { return };
        number(right, &format!("gives {}", fought.result.in_words()), die, 1..=D10);
        widgets::halves(right, |columns| {
            for (place, ui) in columns.iter_mut().enumerate() {
                let losses = fought.losses[place];
                widgets::caption(ui, &format!("{} loses {}", ARMIES[place], losses.total()));
                let each: Vec<_> = QUALITIES
                    .iter()
                    .zip(losses.by_quality)
                    .filter(|lost| lost.1 > 0)
                    .map(|(quality, lost)| format!("{lost} {quality}"))
                    .collect();
                ui.label(muted(each.join(", ")));
                ui.label(muted(format!("{} of them are prisoners.", losses.prisoners)));
                let fate = if fought.generals[place].1 {
                    "the general is killed"
                } else {
                    "the general lives"
                };
                number(ui, fate, &mut generals[place], 1..=D10);
            }
        });
    }

    fn form(&mut self, ui: &mut Ui, tables: &Tables, rules: &mut RulesWindow) {
        let battle = &mut self.battle;
        widgets::caption(ui, "The field");
        let terrain = [
            (Terrain::Open, "Open"),
            (Terrain::WoodsOrHills, "Woods or hills"),
            (Terrain::ForestOrMountains, "Forest or mountains"),
        ];
        one_of(ui, &mut battle.terrain, &terrain);
        one_of(
            ui,
            &mut battle.weather,
            &[(Weather::Fair, "Fair"), (Weather::Rain, "Rain"), (Weather::Snow, "Snow")],
        );
        ui.checkbox(&mut battle.entrenched, "The defender is entrenched");
        ui.checkbox(&mut battle.capped, "No army loses more than its enemy brought");
        let modifiers = battle.modifiers(tables);
        widgets::halves(ui, |columns| {
            for (place, (ui, army)) in columns.iter_mut().zip(&mut battle.armies).enumerate() {
                widgets::caption(ui, &format!("{}: {} points", ARMIES[place], army.points()));
                for (quality, points) in QUALITIES.iter().zip(&mut army.troops) {
                    stepped(ui, &capitalised(quality), points, 0..=1_000_000, 10.0);
                }
                one_of(
                    ui,
                    &mut army.supply,
                    &[
                        (Supply::Full, "Supplied"),
                        (Supply::Half, "Half rations"),
                        (Supply::Out, "No supply"),
                    ],
                );
                ui.label(muted("Its general, and its season so far"));
                one_of(
                    ui,
                    &mut army.general,
                    &[
                        (General::Poor, "Poor"),
                        (General::Average, "Average"),
                        (General::Good, "Good"),
                    ],
                );
                number(ui, "victories", &mut army.victories, 0..=20);
                number(ui, "defeats", &mut army.defeats, 0..=20);
                rules.modifiers(ui, &modifiers[place], "To the die");
            }
        });
    }
}
