//! What the side panel says of a task force, and of the war.

use bevy_egui::egui::{AsIdSalt, CollapsingHeader, RichText, Ui};

use super::{ControlContext, View, controls::acting};
use crate::{
    app::{
        theme,
        widgets::{self, muted, percent},
    },
    campaign::{
        orders::Order,
        places,
        state::{Duty, Force, ForceId, Turn},
        week,
    },
    game::{ShipId, Side, counted, listed, signed},
    rules::star_cruiser::{Initiative, map::Place},
};

/// It starts from the top for each new `subject`.
pub fn scrolling(ui: &mut Ui, subject: impl AsIdSalt, contents: impl FnOnce(&mut Ui)) {
    ui.push_id(subject, |ui| {
        widgets::body(ui, |ui| {
            ui.set_max_width(ui.available_width() - 8.0);
            contents(ui);
        })
    });
}

pub fn whereabouts(view: &View, force: &Force) -> String {
    let doing = match &force.duty {
        _ if force.lay_up > 0 => {
            let port = force.heading().map_or("port".to_owned(), |to| view.roster.place_name(to));
            format!(
                ", making for {port}, to be laid up for {}",
                counted(force.lay_up, "week", "weeks")
            )
        }
        _ if view.is_laid_up(force) => {
            format!(", laid up, and ready for orders in week {}", force.free_in)
        }
        _ if force.free_in > view.world.week => format!(", held until week {}", force.free_in),
        Duty::Idle | Duty::Assault(_) => String::new(),
        Duty::Bound(to) => format!(", bound for {}", view.roster.place_name(*to)),
        Duty::Patrol(beat) => format!(", patrolling {}", places(view, beat)),
        Duty::Repair => ", under repair".to_owned(),
    };
    format!("At {}{doing}.", view.roster.place_name(force.at))
}

pub fn heading(ui: &mut Ui, view: &View, id: ForceId, force: &Force) {
    widgets::sheet_title(
        ui,
        widgets::of_side(force.side, &view.known_name(id)).font(theme::bold(19.0)),
    );
    ui.label(muted(whereabouts(view, force)).color(theme::TEXT));
    if view.is_out_of_action(force) {
        ui.label(muted("A quick battle damaged it. Until its time in port is over, it takes no orders and joins no battle, but defends itself, and denies the orbit to a landing. If its port falls, it sails to another.").color(theme::GOLD));
    }
    let signature = view.signature(id);
    if force.ships.is_empty() {
        let until = force.contact_until.unwrap_or(view.world.week);
        ui.label(muted(format!("Not yet found, with an average signature of {signature}. It is a contact until the end of week {until}.")));
        return;
    }
    if view.hidden.as_ref().is_some_and(|hidden| hidden.viewer == Some(force.side)) {
        match force.identified {
            true => ui.label(muted("The enemy has found it.").color(theme::GOLD)),
            false => ui.label(muted("Unseen, as far as you know.")),
        };
    }
    let (speed, points) = (view.speed(force), view.points(force).exactly());
    ui.label(muted(format!("Speed {speed} · {points} transit points · signature {signature}")));
    let (troops, supplies) =
        (view.total(force, |ship| ship.troops), view.total(force, |ship| ship.supplies));
    ui.label(muted(format!("{troops} troops · {supplies} supplies")));
}

pub fn ships(ui: &mut Ui, view: &View, ships: &[ShipId], caption: &str) {
    if !ships.is_empty() {
        widgets::caption(ui, caption);
        ship_rows(ui, view, ships);
    }
}

/// As [`ships`], behind a heading that opens.
pub fn folded_ships(ui: &mut Ui, view: &View, force: &Force) {
    let worn =
        force.ships.iter().filter(|&&id| view.ship(id).wear != view.roster.kind(id).whole).count();
    let damaged = if worn > 0 { format!(", {worn} damaged") } else { String::new() };
    if !force.ships.is_empty() {
        let heading = counted(force.ships.len() as i64, "ship", "ships") + &damaged;
        CollapsingHeader::new(heading)
            .id_salt("ships")
            .show(ui, |ui| ship_rows(ui, view, &force.ships));
    }
}

fn ship_rows(ui: &mut Ui, view: &View, ships: &[ShipId]) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for &id in ships {
            let (ship, kind) = (view.ship(id), view.roster.kind(id));
            widgets::row(ui, view.roster.ship_name(id), muted(&kind.entry.name))
                .on_hover_text(format!("It fights as a {}.", kind.class));
            let wear = ship.wear.to_string();
            let troubles = [
                (ship.wear != kind.whole, &*wear),
                (ship.short_handed, "short-handed"),
                (!ship.has_team, "no damage control"),
            ];
            let troubles: Vec<_> =
                troubles.iter().filter(|trouble| trouble.0).map(|trouble| trouble.1).collect();
            if !troubles.is_empty() {
                ui.label(RichText::new(troubles.join(", ")).size(12.0).color(theme::GOLD));
            }
        }
    });
}

pub fn war(ui: &mut Ui, context: &mut ControlContext) {
    let (view, roster) = (context.view, &context.view.roster);
    widgets::caption(ui, "The war");
    let tests = Side::BOTH.map(|side| week::initiative_test(view, side, 0));
    for side in Side::BOTH {
        widgets::row(
            ui,
            widgets::of_side(side, roster.lineup.side_name(side)),
            muted(format!("planets worth {}", view.score(side))),
        );
        let prizes: Vec<_> = roster.objectives[side.index()]
            .iter()
            .map(|&planet| roster.place_name(Place::Orbit(planet)))
            .collect();
        if !prizes.is_empty() {
            ui.label(muted(format!(
                "Wins by holding {}.",
                listed(prizes.iter().map(String::as_str))
            )));
        }
        let [own, enemys] = [side, side.enemy()].map(|side| &tests[side.index()]);
        let chance = percent(Initiative::chance([own.total(), enemys.total()]));
        let terms =
            own.terms().iter().skip(1).map(|(rule, value)| format!(", {} {rule}", signed(value)));
        let line =
            ui.label(muted(format!("Next initiative {chance}: d10{}.", terms.collect::<String>())));
        context.rules.hint(line, "A week");
    }
    ui.label(muted(format!(
        "After week {}, the side whose planets are worth more wins.",
        roster.lineup.round_limit
    )));
    let Some(side) = acting(context) else { return };
    widgets::caption(ui, "When you win the initiative");
    widgets::cells(ui, &[Turn::First, Turn::Second], |ui, &turn| {
        let chosen = view.world.records[side.index()].turn == turn;
        if ui.add(widgets::choice(&format!("Act {}", turn.in_words()), chosen)).clicked() && !chosen
        {
            context.give(Order::Prefer(turn));
        }
    });
}
