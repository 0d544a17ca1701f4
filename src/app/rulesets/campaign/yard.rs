//! Build points, and the ships that they buy.

use bevy_egui::egui::{Key, Panel, Ui};

use super::{ControlContext, sheet};
use crate::{
    app::widgets::{self, muted},
    campaign::{build_points, orders::Order},
    game::Side,
};

/// Its part of a task force's sheet. Returns whether the player wants to build.
pub fn summary(ui: &mut Ui, side: Side, context: &mut ControlContext) -> bool {
    points(ui, side, context).is_some() && ui.add(widgets::choice("Build ships…", false)).clicked()
}

/// A page of its own, on which no button moves when a ship is built. Returns whether it stays open.
pub fn page(ui: &mut Ui, side: Side, context: &mut ControlContext) -> bool {
    let is_done = widgets::foot(ui, Panel::bottom("yard").show_separator_line(false), |ui| {
        widgets::action(ui, widgets::choice("Done (Esc)", false), Ok(()), Some(Key::Escape))
    });
    sheet::scrolling(ui, "yard", |ui| {
        widgets::sheet_title(ui, widgets::strong("Build ships"));
        points(ui, side, context);
        offers(ui, side, context);
    });
    !is_done
}

fn points(ui: &mut Ui, side: Side, context: &mut ControlContext) -> Option<()> {
    let (view, roster) = (context.view, &context.view.roster);
    let yard = roster.yard(side)?;
    widgets::caption(ui, &format!("Building at {}", roster.planets[yard.capital].name));
    widgets::row(ui, "Build points", widgets::strong(view.build_points(side).to_string()));
    let income = match view.next_yield() {
        Some(week) => format!("Your planets will yield {} after week {week}.", view.score(side)),
        None => "Your planets yield no more before the war ends.".to_owned(),
    };
    let line = ui.label(muted(format!("{income} Building is a rule that Starboard adds.")));
    context.rules.hint(line, "Building");
    Some(())
}

fn offers(ui: &mut Ui, side: Side, context: &mut ControlContext) {
    let view = context.view;
    for (number, kind) in view.roster.kinds.iter().enumerate() {
        let (order, left) = (Order::Build { kind: number }, view.unbuilt(side, number).count());
        let label = format!("{} for {} · {left} left", kind.entry.name, kind.cost);
        let tip = format!(
            "It costs {}, fights as a {}, and has speed {}. You can build {left} more in this war.",
            build_points(kind.cost),
            kind.class,
            kind.entry.speed,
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
