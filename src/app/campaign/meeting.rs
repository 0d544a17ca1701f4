//! Choosing how a meeting of task forces is fought.

use bevy_egui::egui::Ui;

use super::{Desk, sheet};
use crate::{
    app::{
        theme,
        widgets::{self, muted, percent},
    },
    campaign::{
        orders::Order,
        quick,
        state::{Meeting, Method},
    },
    game::Side,
};

pub fn show(ui: &mut Ui, meeting: Meeting, side: Side, desk: &mut Desk) {
    let (view, sides) = (desk.view, [side, side.enemy()]);
    let [own, enemys] = sides.map(|side| meeting.forces[side.index()]);
    ui.heading(format!("{} meets {}", view.known_name(own), view.known_name(enemys)));
    if let Some(method) = meeting.methods[side.enemy().index()] {
        ui.colored_label(
            theme::GOLD,
            format!("{} would {}.", view.roster.lineup.side_name(side.enemy()), method.in_words()),
        );
    }
    let tabletop = format!("Fight it out in {}", view.roster.setup.scenario.tabletop.title());
    let choices = [
        (Method::Table, widgets::filled(&tabletop, theme::BLUE)),
        (Method::Computer, widgets::choice("Let the computer command my ships", false)),
        (Method::Quick, widgets::choice("Quick battle, if they agree", false)),
    ];
    for (method, button) in choices {
        if widgets::wide(ui, |ui| ui.add(button)).clicked() {
            desk.give(Order::Fight(method));
        }
    }
    let values = [own, enemys].map(|force| quick::value(view, force));
    widgets::caption(ui, &format!("A quick battle, at {} against {}", values[0], values[1]));
    for (place, whose) in [(0, "They suffer"), (1, "You suffer")] {
        let chances =
            view.roster.setup.quick.naval.chances(values[place].lead_over(values[1 - place]));
        let chances: Vec<_> = chances
            .iter()
            .map(|(result, &chance)| format!("{result} {}", percent(chance)))
            .collect();
        ui.label(muted(format!("{whose}: {}", chances.join(", "))).color(theme::TEXT));
    }
    ui.label(muted("NE is no effect, and D is a damage rating.").size(12.0));
    desk.rules.link(ui, "Quick Battle at sea");
    for (id, caption) in [(own, "Your ships"), (enemys, "Their ships")] {
        view.force(id).into_iter().for_each(|force| sheet::ships(ui, view, force, caption));
    }
}
