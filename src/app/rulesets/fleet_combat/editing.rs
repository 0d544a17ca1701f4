//! Fleet Combat in the referee's edit mode.

use bevy::prelude::Vec2;
use bevy_egui::egui::Ui;

use super::ControlContext;
use super::View;
use crate::app::panels::referee::editor::offer;
use crate::{
    app::{
        tabletop::Editable,
        widgets::{self, forms},
    },
    game::{Modifier, Modifiers, ShipId},
    rules::fleet_combat::{
        FleetCombat,
        edit::{Edit, Stat},
        scenario::Class,
    },
};
use bevy_egui::egui::Button;

impl Editable for FleetCombat {
    type Stat = Stat;
    const STATS: &[Stat] = &Stat::ALL;

    fn settings(view: &View, ship: ShipId) -> Vec<Edit> {
        let wing = view.wing_of(ship).map(|wing| Edit::Move(ship, wing));
        [Edit::SetDamage(ship, view.damage(ship))].into_iter().chain(wing).collect()
    }

    fn form(ui: &mut Ui, view: &View, setting: &mut Edit) {
        match setting {
            Edit::SetDamage(ship, damage) => {
                let size = view.roster.ship(*ship).size;
                widgets::caption(ui, "Damage");
                forms::number(ui, &format!("of Size {size} lost"), damage, 0..=size);
            }
            Edit::Move(ship, wing) => {
                widgets::caption(ui, "Its wing");
                let wings = || view.commanded_by(view.roster.ship(*ship).seat);
                *wing = widgets::drop_down(ui, "its wing", *wing, wings, |wing| {
                    view.name(wing).to_owned()
                })
                .unwrap_or(*wing);
            }
            _ => {}
        }
    }

    fn put(_: &View, _: ShipId, _: Vec2) -> Option<Edit> {
        None
    }

    fn modifiers(view: &View, ship: ShipId) -> Option<&Modifiers<Stat>> {
        Some(&view.wing(view.wing_of(ship)?).modifiers)
    }

    fn modify(view: &View, ship: ShipId, stat: Stat, modifier: Modifier) -> Option<Edit> {
        Some(Edit::Modify(view.wing_of(ship)?, stat, modifier))
    }

    fn referees_options(ui: &mut Ui, context: &mut ControlContext) {
        widgets::caption(ui, "As the Narrator");
        let (label, seat) = match context.view.narrator {
            Some(_) => ("Leave the hits to the dice", None),
            None => ("Choose which ships are hit", context.turn),
        };
        offer(ui, context, Button::new(label), Ok(vec![Edit::Narrate(seat)]));
    }

    fn remove(ship: ShipId) -> Edit {
        Edit::Remove(ship)
    }

    fn bring_in(view: &View, beside: ShipId, class: &Class, name: &str) -> Option<Edit> {
        Some(Edit::BringIn {
            wing: view.wing_of(beside)?,
            class: class.clone(),
            name: (!name.is_empty()).then(|| name.to_owned()),
        })
    }
}
