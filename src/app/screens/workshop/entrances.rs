//! The forms for ambushes, reinforcements and story.

use std::mem::discriminant;

use bevy_egui::egui::{TextEdit, Ui};

use super::inspector::clear_group_places;
use crate::{
    app::{
        tabletop::{Buildable, Pick},
        widgets::{self, forms, muted},
    },
    game::{
        Edge, FleetParts, GroupParts, MOST_SURPRISES, Named, Scenario, Side, StoryLine, Trigger,
    },
};

/// How that squadron or wing comes into the battle.
pub fn of_group<R: Buildable>(ui: &mut Ui, scenario: &mut Scenario<R>, pick: Pick) {
    let before = scenario.sides[pick.side.index()].groups()[pick.group].entrance();
    let mut entrance = before.clone();
    let (label, meaning) = match entrance.when {
        Some(_) => ("Secret", "The other side is not told that it is coming."),
        None => (
            "Hidden",
            "It lies still and unseen until its side springs the ambush, an enemy comes near, or the referee reveals it.",
        ),
    };
    ui.checkbox(&mut entrance.hidden, label).on_hover_text(meaning);
    let usual = || Trigger::Round(scenario.round_limit.min(3));
    if let Some(when) = forms::optional(ui, "Reinforcement", &mut entrance.when, usual) {
        trigger(ui, when, scenario, (2, pick.side.enemy()));
        if R::HAS_TABLE {
            let name = |edge: Option<Edge>| {
                edge.map_or("Where I put it".to_owned(), |edge| format!("By the {edge} edge"))
            };
            let edges = || [None].into_iter().chain(Edge::ALL.map(Some));
            entrance.by =
                widgets::drop_down(ui, "edge", entrance.by, edges, name).unwrap_or(entrance.by);
        }
    }
    if entrance != before {
        entrance.by = entrance.by.filter(|_| entrance.when.is_some());
        let has_new_edge = entrance.by.is_some() && entrance.by != before.by;
        scenario.sides[pick.side.index()].groups_mut()[pick.group].set_entrance(entrance);
        if has_new_edge {
            clear_group_places(scenario, pick);
        }
    }
}

pub fn story<R: Buildable>(ui: &mut Ui, scenario: &mut Scenario<R>) {
    widgets::caption(ui, "Story");
    let mut story = std::mem::take(&mut scenario.story);
    let mut number = 0;
    story.retain_mut(|line| {
        number += 1;
        let fields = |ui: &mut Ui| {
            let text = TextEdit::multiline(&mut line.text).hint_text("What everyone is told");
            forms::lines(
                ui,
                text.desired_rows(2).desired_width(f32::INFINITY).char_limit(1000).margin(6),
            );
            trigger(ui, &mut line.when, scenario, (1, Side::First));
            !ui.add(forms::small("Remove the line")).clicked()
        };
        ui.push_id(("story", number), fields).inner
    });
    if story.len() < MOST_SURPRISES && ui.add(forms::small("Add a line of story")).clicked() {
        story.push(StoryLine { when: Trigger::Round(1), text: String::new() });
    }
    scenario.story = story;

    let hides =
        |group: &R::Group| group.entrance().hidden || group.ships().iter().any(R::is_hidden);
    if let Some((width, height)) =
        R::table_size(&scenario.setting).filter(|_| scenario.groups().any(hides))
    {
        let mut range = scenario.sighting_range.unwrap_or(R::SIGHTING_RANGE);
        widgets::caption(ui, "Hidden ships");
        forms::number(ui, "is the range at which they are seen", &mut range, 0..=width.max(height));
        scenario.sighting_range = Some(range).filter(|&range| range != R::SIGHTING_RANGE);
    }
}

/// `side` is the one that a new trigger is about.
fn trigger<R: Buildable>(
    ui: &mut Ui,
    when: &mut Trigger,
    scenario: &Scenario<R>,
    (first_round, side): (u16, Side),
) {
    let names: Vec<_> = scenario.ships().map(Named::name).filter(|name| !name.is_empty()).collect();
    let (table, last_round) =
        (R::table_size(&scenario.setting), scenario.round_limit.max(first_round));
    let middle = |(width, height): (u16, u16)| Trigger::Reached {
        side,
        at: (width as i16 / 2, height as i16 / 2),
        radius: height / 6,
    };
    let kinds = [
        (Some(Trigger::Round(last_round.min(3))), "In a certain round"),
        (names.first().map(|&name| Trigger::Lost(name.to_owned())), "When a ship is lost"),
        (table.map(middle), "When a place is reached"),
        (Some(Trigger::Referee), "At the referee’s word"),
    ];
    let kinds: Vec<_> =
        kinds.into_iter().filter_map(|(kind, title)| Some((kind?, title))).collect();
    let held =
        kinds.iter().position(|kind| discriminant(&kind.0) == discriminant(when)).unwrap_or(0);
    let chosen =
        widgets::drop_down(ui, "trigger", held, || 0..kinds.len(), |kind| kinds[kind].1.to_owned());
    if let Some(kind) = chosen.filter(|&kind| kind != held) {
        when.clone_from(&kinds[kind].0);
    }
    match when {
        Trigger::Round(round) => forms::number(ui, "is the round", round, first_round..=last_round),
        Trigger::Lost(ship) => {
            let chosen = widgets::drop_down(
                ui,
                "ship",
                ship.as_str(),
                || names.iter().copied(),
                str::to_owned,
            )
            .map(str::to_owned);
            chosen.into_iter().for_each(|name| *ship = name);
        }
        Trigger::Reached { side, radius, .. } => {
            let sides = scenario.side_names();
            forms::one_of(
                ui,
                side,
                &Side::BOTH.map(|side| (side, format!("By {}", sides[side.index()]))),
            );
            forms::number(
                ui,
                "is its radius",
                radius,
                0..=table.map_or(0, |(width, height)| width.max(height)),
            );
            ui.label(muted("Drag its flag on the table."));
        }
        Trigger::Referee => {}
    }
}
