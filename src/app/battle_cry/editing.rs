//! Battle Cry in the referee's edit mode.

use bevy::prelude::Vec2;
use bevy_egui::egui::{DragValue, Ui};

use super::layout;
use crate::{
    app::{
        referee::editor::{Editable, field},
        widgets,
    },
    game::{Modifier, Modifiers, ShipId},
    rules::battle_cry::{
        BattleCry,
        design::Class,
        edit::{Edit, Stat},
        numbers::Points,
        scenario::ShipEntry,
        state::State,
        victory,
    },
};

impl Editable for BattleCry {
    type Stat = Stat;
    const STATS: &[Stat] = &Stat::ALL;

    fn settings(view: &State, ship: ShipId) -> Vec<Edit> {
        vec![Edit::SetWear(ship, victory::wear(view, ship))]
    }

    fn form(ui: &mut Ui, view: &State, setting: &mut Edit) {
        let Edit::SetWear(ship, wear) = setting else { return };
        let spec = view.spec(*ship);
        widgets::caption(ui, "Damage");
        for (layer, lost, full) in [
            ("shields", &mut wear.shields, spec.full.shields),
            ("armor", &mut wear.armor, spec.full.armor),
        ] {
            let mut points = f32::from(*lost);
            field(
                ui,
                &format!("of {full} {layer} lost"),
                DragValue::new(&mut points)
                    .range(0.0..=f32::from(full))
                    .speed(0.05)
                    .custom_formatter(|points, _| points.to_string()),
            );
            *lost = Points::try_from(points).or(Points::try_from(points.round())).unwrap_or(*lost);
        }
        field(
            ui,
            &format!("of {} HP lost", spec.full.hp),
            DragValue::new(&mut wear.hp).range(0..=spec.full.hp).speed(0.05),
        );
        if let Some(salvos) = spec.weapons.iter().filter_map(|weapon| weapon.magazine).min() {
            field(
                ui,
                &format!("of {salvos} salvos fired"),
                DragValue::new(&mut wear.salvos).range(0..=salvos).speed(0.05),
            );
        }
    }

    fn put(_: &State, ship: ShipId, at: Vec2) -> Option<Edit> {
        Some(Edit::Move(ship, layout::cell_at(at)))
    }

    fn modifiers(view: &State, ship: ShipId) -> Option<&Modifiers<Stat>> {
        Some(&view.ship(ship).modifiers)
    }

    fn modify(_: &State, ship: ShipId, stat: Stat, modifier: Modifier) -> Option<Edit> {
        Some(Edit::Modify(ship, stat, modifier))
    }

    fn remove(ship: ShipId) -> Edit {
        Edit::Remove(ship)
    }

    fn bring_in(view: &State, beside: ShipId, class: &Class, name: &str) -> Option<Edit> {
        let entry = ShipEntry::new(name, class, Some(view.ship(beside).at));
        Some(Edit::BringIn(view.spec(beside).squadron, Box::new((class.clone(), entry))))
    }
}
