//! A wing's record sheet, and the working of a volley.

use bevy_egui::egui::{CollapsingHeader, Label, RichText, Ui};

use super::ControlContext;
use crate::{
    app::{
        theme,
        widgets::{self, muted, percent},
    },
    rules::fleet_combat::{WingId, firing::Shot, odds},
};

pub fn record(ui: &mut Ui, context: &ControlContext, id: WingId) {
    let Some((data, wing)) =
        context.squadrons.get(&id).and_then(|data| Some((data, data.wing.as_ref()?)))
    else {
        return;
    };
    ui.horizontal(|ui| {
        ui.label(widgets::of_side(data.allegiance.0, ""));
        ui.add(Label::new(RichText::new(&data.squadron.name).heading()).truncate());
    });
    ui.label(muted(&data.squadron.led_by).size(12.0));
    widgets::pips(ui, "Size", wing.strength.size, theme::HULL);
    let (first, second) = wing.strength.characteristics[1..].split_at(3);
    widgets::halves(ui, |columns| {
        for (ui, figures) in columns.iter_mut().zip([first, second]) {
            ui.spacing_mut().item_spacing.y = 2.0;
            for (name, value) in figures {
                context.rules.hint(widgets::row(ui, muted(*name), value), "Wings");
            }
        }
    });
}

/// Its ships of interest, and the rest by class.
pub fn ships(ui: &mut Ui, context: &ControlContext, id: WingId, open: bool) {
    let (view, plan) = (context.view, &context.view.wing(id).plan);
    CollapsingHeader::new("Ships").id_salt(open).default_open(open).show_unindented(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let mut classes: Vec<(&str, usize, usize)> = Vec::new();
        for &ship in &plan.ships {
            let (class, left) = (view.roster.class(ship), view.left(ship));
            let roles = [
                (
                    plan.command_ship == Some(ship),
                    if plan.flagship { ", flagship" } else { ", command ship" },
                ),
                (plan.key_ship.is_some_and(|key| key.ship == ship), ", key ship"),
            ];
            let roles: String =
                roles.into_iter().filter(|(has, _)| *has).map(|(_, role)| role).collect();
            if view.roster.ship(ship).name.is_some() || !roles.is_empty() {
                let name = muted(format!("{}{roles}", view.roster.ship_name(ship)));
                let name = if left == 0 { name.strikethrough() } else { name.color(theme::TEXT) };
                widgets::row(ui, name, muted(format!("{} {left}/{}", class.name, class.size)));
                continue;
            }
            let living = usize::from(left > 0);
            match classes.iter_mut().find(|(name, ..)| *name == class.name) {
                Some((_, alive, all)) => (*alive, *all) = (*alive + living, *all + 1),
                None => classes.push((&class.name, living, 1)),
            }
        }
        for (name, alive, all) in classes {
            widgets::row(
                ui,
                muted(name).color(theme::TEXT),
                muted(format!("{alive} of {all} ships")),
            );
        }
    });
}

/// The volley's modifiers and exact odds, before any pattern.
pub fn volley(ui: &mut Ui, context: &mut ControlContext, shot: Shot) {
    let (view, aim) = (context.view, shot.aim(context.view));
    widgets::caption(ui, &format!("Volley at {}, before patterns", view.name(shot.target)));
    context.rules.working(ui, &aim.skill, "To hit", " or less");
    context.rules.working(
        ui,
        &aim.offense,
        "Offense",
        &format!(" against Defense {}", view.figures(shot.target).defense),
    );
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
