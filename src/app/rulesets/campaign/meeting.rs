//! Choosing whether a patrol attacks, and how a meeting of task forces is fought.

use bevy_egui::egui::{RichText, Ui};

use super::{ControlContext, View, orders, sheet};
use crate::{
    app::{
        theme,
        widgets::{self, muted, percent},
    },
    campaign::{
        battle, battlefield, detection, muster,
        orders::Order,
        quick,
        state::{ForceId, Meeting, Method},
    },
    game::{Side, capitalised, counted, listed},
    rules::star_cruiser::map::Place,
};

/// Who would fight if that task force confronted the target. Returns the defenders that are known.
pub fn foretell(
    ui: &mut Ui,
    id: ForceId,
    target: ForceId,
    context: &mut ControlContext,
) -> Vec<ForceId> {
    let view = context.view;
    let [attackers, defenders] = muster::foreseen(view, id, target).unwrap_or_default();
    let [own, theirs] = [&attackers, &defenders].map(|fleet| quick::value(view, fleet));
    let line = ui.label(format!("Fighting value: yours {own}, theirs {theirs}."));
    ui.label(muted("That counts ships by their rate, and leaves out damage.").size(12.0));
    context.rules.hint(line, "Quick Battle between fleets");
    if view.roster.options().fight_together {
        line_up(ui, view, [&attackers, &defenders]);
        if !defenders.contains(&target) {
            ui.colored_label(
                theme::GOLD,
                format!("{} is screened, and stays out.", view.known_name(target)),
            );
        }
        let unseen = if view.hidden.is_some() { ", even unseen," } else { "" };
        let line = ui.label(muted(format!("By a rule that Starboard adds, all warships in the zone join in{unseen} unless laid up. They fight in place of any transports, which stay out. Yours use up their action.")).size(12.0));
        context.rules.hint(line, "Fighting together");
    }
    if let Some(enemy) = view.force(target) {
        terrain(ui, enemy.at, context);
    }
    defenders
}

/// Takes the player's task forces, and then the enemy's.
fn line_up(ui: &mut Ui, view: &View, fleets: [&[ForceId]; 2]) {
    let name =
        |&id: &ForceId| match view.force(id).is_some_and(|force| view.is_out_of_action(force)) {
            true => format!("{} (damaged, but it defends itself)", view.known_name(id)),
            false => view.known_name(id),
        };
    for (whose, fleet) in ["For you", "For them"].into_iter().zip(fleets) {
        ui.label(format!("{whose}: {}.", listed(fleet.iter().map(name))));
    }
}

fn terrain(ui: &mut Ui, at: Place, context: &ControlContext) {
    let kinds = battlefield::terrain(context.view, at);
    if !kinds.is_empty() {
        let line = ui.label(muted(format!(
            "Terrain on the table: {}.",
            listed(kinds.iter().map(|kind| kind.title()))
        )));
        context.rules.hint(line, "Where a battle is fought");
    }
}

pub fn interception(ui: &mut Ui, patrol: ForceId, context: &mut ControlContext) {
    let (view, intruders) = (context.view, detection::intruders(context.view, patrol));
    widgets::sheet_title(
        ui,
        RichText::new(format!("{} has found the enemy", view.known_name(patrol))).heading(),
    );
    let line = ui.label(muted("It may attack now, before any landing is rolled."));
    context.rules.hint(line, "Patrols");
    for &target in &intruders {
        foretell(ui, patrol, target, context);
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
            .for_each(|force| sheet::ships(ui, view, &force.ships, &view.known_name(id)));
    }
}

pub fn show(ui: &mut Ui, meeting: Meeting, side: Side, context: &mut ControlContext) {
    let (view, sides) = (context.view, [side, side.enemy()]);
    let (at, fleets) =
        (battle::place(view, meeting), sides.map(|side| muster::engaged(view, meeting, side)));
    let who = if meeting.attacker == side { "Your attack" } else { "Their attack" };
    widgets::sheet_title(
        ui,
        RichText::new(format!("{who} at {}", view.roster.place_name(at))).heading(),
    );
    line_up(ui, view, fleets.each_ref().map(Vec::as_slice));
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
    terrain(ui, at, context);
    let tabletop = format!("Fight it out in {}", view.roster.setup.scenario.tabletop.title());
    let choices = [
        (Method::Table, widgets::filled(&tabletop, theme::BLUE)),
        (Method::Computer, widgets::choice("Let the computer command my ships", false)),
        (Method::Quick, widgets::choice("Offer a quick battle: one roll each", false)),
    ];
    for (method, button) in choices {
        if widgets::wide(ui, |ui| ui.add(button)).clicked() {
            context.give(Order::Fight(method));
        }
    }
    let [value, enemys_value] = quick::values(view, meeting, side);
    widgets::caption(ui, "A quick battle");
    ui.label(format!("Fighting value: yours {value}, theirs {enemys_value}."));
    ui.label(
        muted("It is fought only if both sides offer it. Each fleet rolls once to damage the other, with a rating of up to 4, and the one that does more wins.")
            .size(12.0),
    );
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
        muted(format!("Far from port, more of a damaged fleet is lost. The rest is laid up: it sails to port, and takes no orders while it is repaired there, for {season} a point of its rating.")).size(12.0),
    );
    context.rules.link(ui, "Quick Battle between fleets");
    for (fleet, caption) in fleets.iter().zip(["Your ships", "Their ships"]) {
        sheet::ships(ui, view, &view.ships_of(fleet), caption);
    }
}
