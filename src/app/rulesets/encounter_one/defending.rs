//! Choosing how to spend point defence, with the odds of each choice.

use bevy_egui::egui::{Button, Key, Panel, Stroke, Ui};

use super::{ControlContext, View, attacking, components::InFlight};
use crate::{
    app::{
        table::surface::Surface,
        theme,
        widgets::{self, muted, percent},
    },
    game::{Seat, ShipId, chance, counted},
    rules::encounter_one::{
        defence, design::Weapon, firing, odds, orders::Order, state::StandingOrders,
    },
};

/// The mounts that each threatened ship fires.
pub struct DefencePlan(Vec<(ShipId, u8)>);

impl DefencePlan {
    pub fn new(view: &View, seat: Seat) -> Self {
        Self(defence::by_the_odds(view, seat))
    }

    pub fn sheet(&mut self, ui: &mut Ui, context: &mut ControlContext) {
        widgets::foot(ui, Panel::bottom("defend"), |ui| self.buttons(ui, context));
        ui.heading("Point defence");
        ui.label(muted(
            "Each mount fires once a round. One that you keep back can meet a later attack.",
        ));
        widgets::body(ui, |ui| {
            for (ship, mounts) in &mut self.0 {
                ui.separator();
                choices(ui, context, *ship, mounts);
            }
        });
    }

    fn buttons(&self, ui: &mut Ui, context: &mut ControlContext) {
        let (view, Some(seat)) = (context.view, context.turn) else { return };
        ui.add_space(8.0);
        widgets::wide(ui, |ui| {
            if widgets::action(
                ui,
                widgets::filled("Defend (Enter)", theme::GOLD),
                Ok(()),
                Some(Key::Enter),
            ) {
                context.give(Order::Defend(self.0.clone()));
            }
            if ui.button("Decide for me from now on").clicked() {
                context.give(Order::SetStandingOrders(StandingOrders {
                    automatic_defence: true,
                    ..view.standing_orders(seat)
                }));
                context.give(Order::Defend(self.0.clone()));
            }
        });
        context.rules.link(ui, "Point defence");
    }

    pub fn table(surface: &Surface, context: &ControlContext) {
        for InFlight(strike) in &context.sheets.in_flight {
            surface.line_of_fire(strike.ship, strike.target);
            surface.reticle(strike.target, Stroke::new(2.0, theme::GOLD));
        }
    }
}

fn choices(ui: &mut Ui, context: &ControlContext, ship: ShipId, chosen: &mut u8) {
    let view = context.view;
    ui.label(widgets::strong(context.name(ship)));
    for (_, inbound) in defence::spread(view, ship, *chosen) {
        let (strike, from) = (inbound.strike, context.name(inbound.strike.ship));
        let threat = match strike.weapon {
            Weapon::Fighters => attacking::name(strike),
            missile => format!("A {missile:?} from {from}"),
        };
        let mounts = counted(inbound.mounts, "mount", "mounts");
        widgets::row(
            ui,
            muted(threat).color(theme::TEXT),
            muted(format!("{mounts} at {}%", inbound.percent)),
        );
    }
    widgets::row(ui, muted("Mounts"), muted("What to expect"));
    for mounts in 0..=view.sheet(ship).free_mounts().count() as u8 {
        let hits = odds::defended(view, ship, mounts);
        let odds = match defence::spread(view, ship, mounts) {
            flights
                if flights.iter().any(|(_, inbound)| inbound.strike.weapon == Weapon::Fighters) =>
            {
                let kills: f64 =
                    flights.iter().map(|&(_, inbound)| odds::fighters_killed(inbound)).sum();
                format!("kills {kills:.1}, takes {:.1} hits", chance::mean(&hits))
            }
            _ => format!("{} unhurt, {:.1} hits", percent(hits[0]), chance::mean(&hits)),
        };
        let button = Button::selectable(*chosen == mounts, format!("Fire {mounts}"))
            .frame_when_inactive(true)
            .right_text(odds);
        if ui.add_sized([ui.available_width(), 28.0], button).clicked() {
            *chosen = mounts;
        }
    }
    for aim in view
        .strikes
        .iter()
        .filter(|strike| strike.target == ship)
        .filter_map(|&strike| firing::aim(view, strike).ok())
    {
        let lock =
            aim.strike.weapon.missile_row().map(|_| {
                format!("It locks on {}% of the time. ", firing::lock_on_percent(view, &aim))
            });
        let (name, mount) = (attacking::name(aim.strike), defence::percent(view, &aim));
        ui.label(
            muted(format!(
                "Still to come: {name}. {}Each mount has a {mount}% chance against it.",
                lock.unwrap_or_default()
            ))
            .size(12.0),
        );
    }
}
