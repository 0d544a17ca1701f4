//! Battle Cry in the referee's edit mode.

use bevy::prelude::Vec2;
use bevy_egui::egui::Ui;

use super::{View, layout};
use crate::{
    app::{
        tabletop::Editable,
        widgets::{self, forms},
    },
    game::{Modifier, Modifiers, ShipId},
    rules::battle_cry::{
        BattleCry,
        design::Class,
        edit::{Edit, Stat},
        numbers::Points,
        scenario::ShipEntry,
        victory,
    },
};

impl Editable for BattleCry {
    type Stat = Stat;
    const STATS: &[Stat] = &Stat::ALL;

    fn settings(view: &View, ship: ShipId) -> Vec<Edit> {
        vec![Edit::SetWear(ship, victory::wear(view, ship))]
    }

    fn form(ui: &mut Ui, view: &View, setting: &mut Edit) {
        let Edit::SetWear(ship, wear) = setting else { return };
        let spec = view.spec(*ship);
        widgets::caption(ui, "Damage");
        for (layer, lost, full) in [
            ("shields", &mut wear.shields, spec.full.shields),
            ("armor", &mut wear.armor, spec.full.armor),
        ] {
            let mut points = f32::from(*lost);
            let label = format!("of {full} {layer} lost");
            forms::stepped(ui, &label, &mut points, 0.0..=full.into(), 0.5);
            *lost = Points::try_from(points).or(Points::try_from(points.round())).unwrap_or(*lost);
        }
        forms::number(ui, &format!("of {} HP lost", spec.full.hp), &mut wear.hp, 0..=spec.full.hp);
        if let Some(salvos) = spec.weapons.iter().filter_map(|weapon| weapon.magazine).min() {
            forms::number(ui, &format!("of {salvos} salvos fired"), &mut wear.salvos, 0..=salvos);
        }
    }

    fn put(_: &View, ship: ShipId, at: Vec2) -> Option<Edit> {
        Some(Edit::Move(ship, layout::cell_at(at)))
    }

    fn modifiers(view: &View, ship: ShipId) -> Option<&Modifiers<Stat>> {
        Some(&view.ship(ship).modifiers)
    }

    fn modify(_: &View, ship: ShipId, stat: Stat, modifier: Modifier) -> Option<Edit> {
        Some(Edit::Modify(ship, stat, modifier))
    }

    fn remove(ship: ShipId) -> Edit {
        Edit::Remove(ship)
    }

    fn bring_in(view: &View, beside: ShipId, class: &Class, name: &str) -> Option<Edit> {
        let entry = ShipEntry::new(name, class, Some(view.ship(beside).at));
        Some(Edit::BringIn(view.spec(beside).squadron, Box::new((class.clone(), entry))))
    }
}
