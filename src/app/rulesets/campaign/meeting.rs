//! Choosing whether a patrol attacks, and how a meeting of task forces is fought.

use bevy_egui::egui::Ui;

use super::{ControlContext, orders, sheet};
use crate::{
    app::{
        theme,
        widgets::{self, muted, percent},
    },
    campaign::{
        detection,
        orders::Order,
        quick,
        state::{ForceId, Meeting, Method},
    },
    game::{Side, capitalised, counted},
};

pub fn interception(ui: &mut Ui, patrol: ForceId, context: &mut ControlContext) {
    let (view, intruders) = (context.view, detection::intruders(context.view, patrol));
    ui.heading(format!("{} has found the enemy", view.known_name(patrol)));
    let line = ui.label(muted("It may attack now, before any landing is rolled."));
    context.rules.hint(line, "Patrols");
    for &target in &intruders {
        let button = widgets::filled(&format!("Confront {}", view.known_name(target)), theme::GOLD);
        widgets::wide(ui, |ui| {
            orders::offer(ui, context, button, Order::Confront { force: patrol, target })
        });
    }
    widgets::wide(ui, |ui| {
        orders::offer(ui, context, widgets::choice("Let them be", false), Order::StandBy)
    });
    orders::show_itself(ui, context, patrol);
    for id in intruders.into_iter().chain([patrol]) {
        view.force(id)
            .into_iter()
            .for_each(|force| sheet::ships(ui, view, force, &view.known_name(id)));
    }
}

pub fn show(ui: &mut Ui, meeting: Meeting, side: Side, context: &mut ControlContext) {
    let (view, sides) = (context.view, [side, side.enemy()]);
    let [own, enemys] = sides.map(|side| meeting.forces[side.index()]);
    ui.heading(format!("{} meets {}", view.known_name(own), view.known_name(enemys)));
    if let Some(method) = meeting.methods[side.enemy().index()] {
        ui.colored_label(
            theme::GOLD,
            format!(
                "{} offers to {}.",
                view.roster.lineup.side_name(side.enemy()),
                method.in_words()
            ),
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
            context.give(Order::Fight(method));
        }
    }
    let [value, enemys_value] = quick::values(view, meeting, side);
    widgets::caption(ui, &format!("A quick battle, at {value} against {enemys_value}"));
    for (side, whose) in [(side.enemy(), "They suffer"), (side, "You suffer")] {
        let prospects = quick::prospects(view, meeting, side);
        ui.label(widgets::strong(whose));
        for (result, &chance) in &prospects.results {
            widgets::row(ui, muted(capitalised(&result.in_words())), percent(chance));
        }
        ui.label(muted(format!("Each ship: {}.", prospects.for_each_ship())).color(theme::TEXT));
    }
    let season = counted(view.roster.options().season, "week", "weeks");
    ui.label(
        muted(format!("A damaged fleet is laid up for {season} a point of its rating.")).size(12.0),
    );
    context.rules.link(ui, "Quick Battle between fleets");
    for (id, caption) in [(own, "Your ships"), (enemys, "Their ships")] {
        view.force(id).into_iter().for_each(|force| sheet::ships(ui, view, force, caption));
    }
}
