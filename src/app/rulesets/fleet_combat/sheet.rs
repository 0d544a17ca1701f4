//! A wing's record sheet, and the working of a volley.

use bevy_egui::egui::{CollapsingHeader, RichText, Ui};

use super::{
    ControlContext,
    components::{ShipSheetItem, Size, WingSheetItem},
};
use crate::{
    app::{
        theme,
        widgets::{self, muted, percent},
    },
    game::counted,
    rules::fleet_combat::{
        WingId,
        figures::Figures,
        firing::{Accuracy, Shot},
        odds, terrain,
    },
};

pub fn record(ui: &mut Ui, context: &ControlContext, id: WingId) {
    let Some((data, wing)) =
        context.squadrons.get(&id).and_then(|data| Some((data, data.wing.as_ref()?)))
    else {
        return;
    };
    ui.horizontal(|ui| {
        ui.label(widgets::of_side(data.allegiance.0, ""));
        widgets::sheet_title(ui, RichText::new(&data.squadron.name).heading());
    });
    ui.label(muted(&data.squadron.led_by).size(12.0));
    widgets::pips(ui, "Size", wing.strength.size, theme::HULL);
    let Some(figures) = context.sheets.wing(id).map(|wing| figures(&wing).listed()) else { return };
    // Size, which comes first, has its bar.
    let (first, second) = figures[1..].split_at(3);
    widgets::halves(ui, |columns| {
        for (ui, figures) in columns.iter_mut().zip([first, second]) {
            ui.spacing_mut().item_spacing.y = 2.0;
            for (name, value) in figures {
                context.rules.hint(widgets::row(ui, muted(*name), value), "Wings");
            }
        }
    });
    for effect in terrain::effects(context.view, id) {
        context.rules.hint(ui.label(muted(effect).size(12.0)), "Terrain");
    }
}

fn figures(wing: &WingSheetItem) -> Figures {
    Figures {
        movement: wing.handling.movement,
        maneuverability: wing.handling.maneuverability,
        offense: wing.offense.by_weapon,
        defense: wing.defense.0,
        fleet: wing.skills.fleet,
        tactical: wing.skills.tactical,
        key: [wing.offense.key_bonus, 0],
        ..Figures::default()
    }
}

pub fn ship_facts(ship: &ShipSheetItem) -> Vec<String> {
    let Size { left, full } = ship.size;
    let size = format!("Size {left} of {full} · Threshold {}", ship.threshold.0);
    let weapons = ship.weapons.0.iter().map(|weapon| format!("{} {}", weapon.name, weapon.damage));
    let key = ship.key.map(|key| format!("Key ship, +{} Offense", key.0.bonus));
    [size].into_iter().chain(weapons).chain(key).collect()
}

/// Its ships of interest, and the rest by class.
pub fn ships(ui: &mut Ui, context: &ControlContext, id: WingId, open: bool) {
    let ships = context.view.wing(id).plan.ships.iter().filter_map(|&id| context.sheets.ship(id));
    CollapsingHeader::new("Ships").id_salt(open).default_open(open).show_unindented(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let mut classes: Vec<(&str, usize, usize)> = Vec::new();
        for ship in ships {
            let (class, &Size { left, full }) = (&ship.ship.class, ship.size);
            let roles = [
                (ship.command_ship, if ship.flagship { ", flagship" } else { ", command ship" }),
                (ship.key.is_some(), ", key ship"),
            ];
            let roles: String =
                roles.into_iter().filter(|(has, _)| *has).map(|(_, role)| role).collect();
            if ship.named || !roles.is_empty() {
                let name = muted(format!("{}{roles}", ship.ship.name));
                let name = if left == 0 { name.strikethrough() } else { name.color(theme::TEXT) };
                widgets::row(ui, name, muted(format!("{class} {left}/{full}")));
                continue;
            }
            let living = usize::from(left > 0);
            match classes.iter_mut().find(|(name, ..)| name == class) {
                Some((_, alive, all)) => (*alive, *all) = (*alive + living, *all + 1),
                None => classes.push((class, living, 1)),
            }
        }
        for (name, alive, all) in classes {
            widgets::row(
                ui,
                muted(name).color(theme::TEXT),
                muted(format!("{alive} of {}", counted(all as i64, "ship", "ships"))),
            );
        }
    });
}

/// The volley's modifiers and exact odds, before any pattern.
pub fn volley(ui: &mut Ui, context: &mut ControlContext, shot: Shot) {
    let heading = format!("The volley at {}", context.view.name(shot.target));
    CollapsingHeader::new(heading)
        .id_salt("volley")
        .show_unindented(ui, |ui| working(ui, context, shot));
}

fn working(ui: &mut Ui, context: &mut ControlContext, shot: Shot) {
    let (view, aim) = (context.view, shot.aim(context.view));
    widgets::caption(ui, "Before patterns");
    context.rules.working(ui, &aim.skill, "To hit", " or less");
    context.rules.working(
        ui,
        &aim.offense,
        "Offense",
        &format!(" against Defense {}", terrain::defense(view, shot.target)),
    );
    if terrain::shelter(view, shot.target) > 0 {
        let defense = shot.impact(view, &aim, Accuracy::Hit).defense_in_terms();
        context.rules.working(ui, &defense, "Defense", "");
    }
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for (name, (chance, damage)) in
            ["Hit", "Near miss", "Wide miss"].into_iter().zip(odds::volley(view, shot))
        {
            widgets::row(
                ui,
                muted(format!("{name}: {}", percent(chance))),
                format!("{damage} damage"),
            );
        }
    });
}
