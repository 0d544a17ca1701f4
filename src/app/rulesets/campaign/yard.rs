//! Build points, and the ships that they buy.

use bevy_egui::egui::Ui;

use super::ControlContext;
use crate::{
    app::widgets::{self, muted},
    campaign::{build_points, orders::Order},
    game::Side,
};

pub fn show(ui: &mut Ui, side: Side, context: &mut ControlContext) {
    let (view, roster) = (context.view, &context.view.roster);
    let Some(yard) = roster.yard(side) else { return };
    widgets::caption(ui, &format!("Building at {}", roster.planets[yard.capital].name));
    widgets::row(ui, "Build points", widgets::strong(view.build_points(side).to_string()));
    let income = match view.next_yield() {
        Some(week) => format!("Your planets will yield {} after week {week}.", view.score(side)),
        None => "Your planets yield no more before the war ends.".to_owned(),
    };
    let line = ui.label(muted(format!("{income} Building is a rule that Starboard adds.")));
    context.rules.hint(line, "Building");
    for (number, kind) in roster.kinds.iter().enumerate() {
        let (order, label) =
            (Order::Build { kind: number }, format!("Build {} for {}", kind.entry.name, kind.cost));
        let tip = format!(
            "It costs {}, fights as a {}, and has speed {}. You can build {} more.",
            build_points(kind.cost),
            kind.class,
            kind.entry.speed,
            view.unbuilt(side, number).count(),
        );
        let allowed = context.check(&order);
        let button = ui.add_enabled(allowed.is_ok(), widgets::choice(&label, false).truncate());
        if button
            .on_hover_text(tip)
            .on_disabled_hover_text(allowed.err().unwrap_or_default())
            .clicked()
        {
            context.give(order);
        }
    }
}
