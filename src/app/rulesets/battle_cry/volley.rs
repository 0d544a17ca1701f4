//! A volley before it is fired: its modifiers and its exact odds.

use bevy_egui::egui::Ui;

use super::{ControlContext, View};
use crate::{
    app::{
        panels::odds,
        table::surface::LikelyLoss,
        theme,
        widgets::{self, muted, percent, strong},
    },
    game::{Citation, ShipId, counted},
    rules::battle_cry::{
        armament::Weapon,
        damage::Layers,
        firing::{self, Aim},
        map::Cell,
        numbers::Points,
        odds::{Forecast, forecast, worst_case},
        prospects::Prospects,
        state::{Attack, WeaponSet},
    },
};

pub struct Volley {
    pub attacks: Vec<Attack>,
    target: ShipId,
    forecast: Forecast,
    /// The target after each number of hits, from 1.
    depths: Vec<Layers>,
}

impl Volley {
    /// `at` is where the target will stand.
    pub fn weigh(view: &View, attacks: Vec<Attack>, at: Cell) -> Option<Self> {
        let target = attacks.first()?.target;
        let forecast = forecast(view, &attacks, target, at).ok()?;
        Some(Self { depths: worst_case(view, &forecast.aims), attacks, target, forecast })
    }

    pub fn headline(&self, view: &View) -> String {
        match &self.forecast.aims[..] {
            [aim] => {
                format!("{}, {}", firing::weapon_of(view, aim.shot).row.name, dice_and_target(aim))
            }
            aims => format!(
                "{} weapons, {} dice",
                aims.len(),
                aims.iter().map(|aim| aim.dice.total()).sum::<i32>()
            ),
        }
    }

    /// The expected hits, and the chance of each result that matters.
    pub fn prospects(&self, view: &View) -> Vec<String> {
        let (now, forecast) = (view.ship(self.target).layers, &self.forecast);
        let shields_down =
            forecast.chance(|after| now.shields > Points::ZERO && after.shields == Points::ZERO);
        let chances = [
            (shields_down, "shields down"),
            (forecast.chance(|after| after.hp < now.hp), "reaches the hull"),
            (forecast.chance_to_destroy(), "destroyed"),
        ];
        let possible = chances.into_iter().filter(|&(chance, _)| chance > 0.0);
        let mean = format!("{:.1} hits expected", forecast.mean_hits());
        [mean]
            .into_iter()
            .chain(possible.map(|(chance, result)| format!("{} {result}", percent(chance))))
            .collect()
    }

    pub fn likely_loss(&self, view: &View) -> LikelyLoss {
        let amounts = self.forecast.mean_loss(view.ship(self.target).layers);
        let lost = amounts.iter().zip(Layers::MEASURES).filter(|&(&amount, _)| amount >= 0.05);
        let mut notes: Vec<_> =
            lost.map(|(amount, [_, many])| format!("−{amount:.1} {many}")).collect();
        notes.push(format!("{} to destroy", percent(self.forecast.chance_to_destroy())));
        LikelyLoss { amounts, note: notes.join(" · ") }
    }

    /// A line for each modifier where there is room, or else a line for each weapon.
    pub fn modifiers(&self, ui: &mut Ui, context: &mut ControlContext) {
        let view = context.view;
        let weapon = |aim: &Aim| &firing::weapon_of(view, aim.shot).row.name;
        let aims = &self.forecast.aims;
        let lines: usize = aims
            .iter()
            .map(|aim| aim.dice.lines().len() + aim.target_number.lines().len() + 3)
            .sum();
        if aims.len() == 1
            || self.attacks.len() == 1
                && lines as f32 * 20.0 <= 0.25 * ui.ctx().viewport_rect().height()
        {
            for aim in aims {
                widgets::caption(
                    ui,
                    &format!(
                        "{} on {}, range {}",
                        weapon(aim),
                        context.name(self.target),
                        aim.range
                    ),
                );
                context.rules.working(ui, &aim.dice, "Dice", "");
                context.rules.working(ui, &aim.target_number, "Target number", "+");
            }
            return;
        }
        widgets::caption(ui, &format!("Volley on {}", context.name(self.target)));
        ui.spacing_mut().item_spacing.y = 2.0;
        self.by_weapon(ui, context);
        if self.attacks.len() > 1 {
            ui.label(
                muted("Each ship that hits raises the later ships’ TN. The odds allow for that.")
                    .size(12.0),
            );
        }
    }

    /// Each weapon's dice, with their modifiers in small print.
    pub fn by_weapon(&self, ui: &mut Ui, context: &mut ControlContext) {
        for aim in &self.forecast.aims {
            let weapon = &firing::weapon_of(context.view, aim.shot).row.name;
            let name = match self.attacks[..] {
                [_] => format!("{weapon}, range {}", aim.range),
                _ => format!("{}’s {weapon}", context.name(aim.shot.ship)),
            };
            widgets::row(ui, name, strong(dice_and_target(aim)));
            context.rules.small_print(
                ui,
                &format!("Dice {}; TN {}", aim.dice, aim.target_number),
                Citation::all_in(&aim.dice).chain(Citation::all_in(&aim.target_number)),
            );
            ui.add_space(3.0);
        }
    }

    pub fn odds(&self, ui: &mut Ui, view: &View, height: f32) {
        let now = view.ship(self.target).layers;
        widgets::caption(ui, "Exact odds of hits");
        odds::histogram(ui, &self.forecast.hits, height, |hits| {
            match hits.checked_sub(1).map(|hit| self.depths[hit]) {
                None => ("", theme::MUTED),
                Some(after) if after.hp == 0 => ("destroyed", theme::GOLD),
                Some(after) if after.hp < now.hp => ("hull", theme::HULL),
                Some(after) if after.armor < now.armor => ("armor", theme::ARMOR),
                Some(_) => ("shields", theme::SHIELDS),
            }
        });
        ui.label(muted(self.prospects(view).join(" · ")).size(12.0).color(theme::TEXT));
    }
}

fn dice_and_target(aim: &Aim) -> String {
    format!("{} at TN {}", counted(aim.dice.total(), "die", "dice"), aim.target_number.total())
}

/// Why each of the ship's chosen weapons cannot fire on the target.
pub fn obstacles(
    view: &View,
    ship: ShipId,
    target: ShipId,
    chosen: impl Fn(u8) -> bool,
) -> Vec<String> {
    let slots = view.spec(ship).weapons.iter().zip(0..).filter(|&(_, slot)| chosen(slot));
    let obstacle = |(weapon, slot): (&Weapon, u8)| {
        let attack = Attack { ship, weapons: WeaponSet::only(slot), target };
        let futile = || firing::without_waste(view, vec![attack], view.ship(target).at).is_empty();
        let refusal = match firing::check(view, attack) {
            Err(refusal) => refusal.to_string(),
            Ok(()) if futile() => {
                "AA would stop every die. Choose this weapon to fire it anyway.".to_owned()
            }
            Ok(()) => return None,
        };
        Some(format!("{}: {refusal}", weapon.row.name))
    };
    slots.filter_map(obstacle).collect()
}

/// What a ship could fire after a move, and what could strike back.
pub fn from_there(view: &View, Prospects { attacks, threats }: &Prospects) -> Vec<String> {
    const MOST_LISTED: usize = 3;
    let outlook = |forecast: &Forecast| match forecast.chance_to_destroy() {
        0.0 => format!("{:.1} hits", forecast.mean_hits()),
        kill => format!("{:.1} hits, {} to destroy", forecast.mean_hits(), percent(kill)),
    };
    let mut lines = Vec::from_iter(attacks.is_empty().then(|| "Nothing to fire at.".to_owned()));
    for (target, forecast) in attacks.iter().take(MOST_LISTED) {
        lines.push(format!("Fire on {}: {}", view.spec(*target).name, outlook(forecast)));
        lines.extend(forecast.aims.iter().map(|aim| {
            format!("    {}: {}", firing::weapon_of(view, aim.shot).row.name, dice_and_target(aim))
        }));
    }
    lines.push(match threats.len() {
        0 => "No enemy can close and fire on it.".to_owned(),
        _ => "If they close in Full Attack:".to_owned(),
    });
    let threat = |(enemy, forecast): &(ShipId, Forecast)| {
        format!("    {} strikes back: {}", view.spec(*enemy).name, outlook(forecast))
    };
    lines.extend(threats.iter().take(MOST_LISTED).map(threat));
    lines.extend((threats.len() > MOST_LISTED).then(|| "    And others, more lightly".to_owned()));
    lines
}
