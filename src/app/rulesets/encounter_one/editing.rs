//! Encounter One in the referee's edit mode.

use bevy::prelude::Vec2;
use bevy_egui::egui::{Ui, vec2};

use super::{View, point};
use crate::{
    app::{
        tabletop::Editable,
        widgets::{self, forms},
    },
    game::{Modifier, Modifiers, ShipId, capitalised},
    rules::encounter_one::{
        EncounterOne,
        design::Class,
        edit::{Edit, Stat},
        scenario::Wear,
        state::Placing,
        victory,
    },
};

impl Editable for EncounterOne {
    type Stat = Stat;
    const STATS: &[Stat] = &[Stat::TacticalFactor];

    /// A hidden sheet is left to its owner's turn, when it can be seen.
    fn settings(view: &View, ship: ShipId) -> Vec<Edit> {
        let wear = (!view.hides(ship)).then(|| Edit::SetWear(ship, victory::wear(view, ship)));
        wear.into_iter().chain([Edit::Place(ship, view.ship(ship).placing())]).collect()
    }

    fn form(ui: &mut Ui, view: &View, setting: &mut Edit) {
        match setting {
            Edit::SetWear(ship, wear) => damage(ui, view, *ship, wear),
            Edit::Place(_, Placing { heading, speed, .. }) => {
                widgets::caption(ui, "Course");
                ui.horizontal(|ui| {
                    for (label, steps) in [("Port", -1), ("Starboard", 1)] {
                        if ui.button(label).clicked() {
                            *heading = heading.turned(steps);
                        }
                    }
                    ui.label(format!("heading {}°", heading.degrees()));
                });
                forms::number(ui, "speed", speed, 0..=u8::MAX.into());
            }
            _ => {}
        }
    }

    fn put(view: &View, ship: ShipId, at: Vec2) -> Option<Edit> {
        Some(Edit::Place(ship, Placing { at: point(at), ..view.ship(ship).placing() }))
    }

    fn modifiers(view: &View, ship: ShipId) -> Option<&Modifiers<Stat>> {
        Some(&view.ship(ship).factors)
    }

    fn modify(_: &View, ship: ShipId, stat: Stat, modifier: Modifier) -> Option<Edit> {
        Some(Edit::Modify(ship, stat, modifier))
    }

    fn remove(ship: ShipId) -> Edit {
        Edit::Remove(ship)
    }

    fn bring_in(view: &View, beside: ShipId, class: &Class, name: &str) -> Option<Edit> {
        Some(Edit::BringIn {
            squadron: view.spec(beside).squadron,
            class: class.clone(),
            name: name.to_owned(),
            placing: view.ship(beside).placing(),
        })
    }
}

fn damage(ui: &mut Ui, view: &View, ship: ShipId, wear: &mut Wear) {
    let spec = view.spec(ship);
    widgets::caption(ui, "Damage");
    let (lost, boxes) =
        if spec.flight { (&mut wear.fighters, "fighters") } else { (&mut wear.hull, "Hull boxes") };
    forms::number(ui, &format!("of {} {boxes} lost", spec.full_hull), lost, 0..=spec.full_hull);
    let mut uncrossed = std::mem::take(&mut wear.items);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
        ui.spacing_mut().button_padding = vec2(5.0, 2.0);
        for system in &view.sheet(ship).systems {
            let lost = uncrossed
                .iter()
                .position(|&item| item == system.item)
                .map(|place| uncrossed.remove(place))
                .is_some();
            let name = format!(
                "{}{}",
                if lost { "× " } else { "" },
                capitalised(&system.item.to_string())
            );
            if lost
                != ui
                    .add(widgets::choice(&name, lost))
                    .on_hover_text("Click to cross it off, or to repair it.")
                    .clicked()
            {
                wear.items.push(system.item);
            }
        }
    });
}
