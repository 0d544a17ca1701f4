//! The record sheet of the selected ship, with the orders that it can be given.

use bevy_egui::egui::{Color32, Frame, Key, Panel, ScrollArea, Ui};

use super::{
    ControlContext,
    controls::{BattleCryControls, WeaponChoice, decision},
    volley,
};
use crate::{
    app::{
        battle::components::{Gauge, ShipDataItem},
        panels::sheet,
        theme,
        widgets::{self, Scrolling, muted},
    },
    game::{Input, ShipId},
    rules::battle_cry::{
        command,
        design::Heirloom,
        movement,
        orders::Order,
        state::{Decision, ReactionPolicy, Stage, State},
        tables::Stance,
    },
};

const NUMBER_KEYS: [Key; 9] = [
    Key::Num0,
    Key::Num1,
    Key::Num2,
    Key::Num3,
    Key::Num4,
    Key::Num5,
    Key::Num6,
    Key::Num7,
    Key::Num8,
];

pub fn show(ui: &mut Ui, controls: &mut BattleCryControls, context: &mut ControlContext) {
    let Some(id) = controls.ship else {
        ui.label(muted("Click a ship to see its record sheet."));
        return;
    };
    let (view, ship) = (context.view, &context.ships[&id]);
    let commanded = controls.commanded(context).is_some();
    let acting = commanded && decision(context) != Some(Decision::Deploy);
    let target = controls.target.filter(|_| acting);
    if let Some(target) = target {
        Panel::bottom("fire")
            .frame(Frame::NONE)
            .show(ui, |ui| trigger(ui, controls, context, target));
    }
    ScrollArea::vertical().auto_shrink(false).reaching(ui, |ui| {
        sheet::heading(ui, ship, &statline(view, id));
        gauges(ui, ship);
        if commanded
            && view.members(view.spec(id).squadron).nth(1).is_some()
            && let Some(together) = sheet::scope(ui, controls.together)
        {
            controls.set_together(together);
        }
        if acting {
            stances(ui, controls, context, id);
            special_orders(ui, context, id);
        }
        widgets::caption(ui, if ship.weapons.0.is_empty() { "Unarmed" } else { "Weapons" });
        if acting {
            weapon_choices(ui, controls, context, id);
        }
        let Some(target) = target else {
            sheet::weapons(ui, ship);
            return particulars(ui, context, id);
        };
        if let Some(volley) = controls.volley(context, target) {
            volley.modifiers(ui, context);
        }
        if !controls.together || controls.attacks(context, target).is_empty() {
            for obstacle in volley::obstacles(view, id, target, |slot| {
                controls.weapons.includes(view, id, slot)
            }) {
                ui.label(muted(obstacle).size(12.0));
            }
        }
    });
}

pub fn statline(view: &State, id: ShipId) -> String {
    let spec = view.spec(id);
    let (base, declared) = (movement::base_speed(view, id), movement::declared_speed(view, id));
    let bonus = if declared > base { format!(" + {}", declared - base) } else { String::new() };
    format!("Speed {base}{bonus} · ECM {} · AA {} · Init {}", spec.ecm, spec.aa, spec.init)
}

pub fn layers(ship: &ShipDataItem) -> [(&'static str, Gauge, Color32); 3] {
    [
        ("Shields", ship.shields.0, theme::SHIELDS),
        ("Armor", ship.armor.0, theme::ARMOR),
        ("HP", ship.hull.0, theme::HULL),
    ]
}

fn gauges(ui: &mut Ui, ship: &ShipDataItem) {
    for (label, gauge, colour) in layers(ship).into_iter().filter(|(_, gauge, _)| gauge.full > 0.0)
    {
        widgets::pips(ui, label, gauge, colour);
    }
}

fn stances(ui: &mut Ui, controls: &BattleCryControls, context: &mut ControlContext, id: ShipId) {
    let (view, group) = (context.view, controls.group(context));
    if group.iter().all(|&ship| view.ship(ship).stage != Stage::Fresh) {
        return widgets::caption(ui, &format!("Stance locked: {}", view.ship(id).stance));
    }
    widgets::caption(ui, "Stance · locked once the ship acts");
    let stances = [
        ("None", Stance::Steady),
        ("Attack", Stance::FullAttack),
        ("Defense", Stance::FullDefense),
        ("Rebubble", Stance::Rebubble),
        ("Zohar", Stance::Zohar),
    ];
    let offered = if view.spec(id).has(Heirloom::Zohar) { &stances[..] } else { &stances[..4] };
    let mut button = |ui: &mut Ui, &(label, stance): &(&str, Stance)| {
        let able = |&ship: &ShipId| context.check(&Order::TakeStance(vec![ship], stance)).is_ok();
        let takers: Vec<_> = group.iter().copied().filter(able).collect();
        let held = view.ship(id).stance == stance;
        let button = ui.add_enabled(held || !takers.is_empty(), widgets::choice(label, held));
        let why_not = context.check(&Order::TakeStance(vec![id], stance)).err().unwrap_or_default();
        let topic = if stance == Stance::Zohar { "Heirlooms" } else { "Stances" };
        if context.rules.hint(button, topic).on_disabled_hover_text(why_not).clicked()
            && !takers.is_empty()
        {
            context.give(Order::TakeStance(takers, stance));
        }
    };
    offered
        .chunks(if offered.len() > 4 { 3 } else { 4 })
        .for_each(|row| widgets::cells(ui, row, &mut button));
}

/// Each is shown only while it can be given.
fn special_orders(ui: &mut Ui, context: &mut ControlContext, id: ShipId) {
    let orders = [
        ("Special Order: try to fire and move on", "Special Orders", Order::TrySpecial(id)),
        ("Sound the Song of Nephilim", "Heirlooms", Order::Sing(id)),
    ];
    for (label, topic, order) in orders {
        if context.check(&order).is_ok() {
            let button =
                ui.vertical_centered_justified(|ui| ui.add(widgets::choice(label, false))).inner;
            if context.rules.hint(button, topic).clicked() {
                context.give(order);
            }
        }
    }
}

fn weapon_choices(
    ui: &mut Ui,
    controls: &mut BattleCryControls,
    context: &ControlContext,
    id: ShipId,
) {
    let mut choices = vec![(WeaponChoice::All, "All", Ok(()))];
    for ship in controls.group(context) {
        let mounts =
            context.view.spec(ship).weapons.iter().zip(&context.ships[&ship].weapons.0).zip(0..);
        for ((weapon, mount), slot) in mounts {
            let choice = if controls.together {
                WeaponChoice::Kind(weapon.kind)
            } else {
                WeaponChoice::Slot(slot)
            };
            match choices.iter_mut().find(|(listed, ..)| *listed == choice) {
                Some((.., ready)) => *ready = ready.clone().or(mount.ready.clone()),
                None => choices.push((choice, &mount.name, mount.ready.clone())),
            }
        }
    }
    let numbered: Vec<_> = choices.into_iter().zip(NUMBER_KEYS).collect();
    // "All" leaves out missiles that AA would stop, so even on their own they need a button.
    let has_missiles = controls
        .group(context)
        .into_iter()
        .any(|ship| context.view.spec(ship).weapons.iter().any(|weapon| weapon.meets_anti_air()));
    if numbered.len() > 2 || context.view.spec(id).weapons.len() > 1 || has_missiles {
        for row in numbered.chunks(if numbered.len() == 4 { 2 } else { 3 }) {
            widgets::cells(ui, row, |ui, ((choice, name, ready), key)| {
                let button = widgets::choice(name, controls.weapons == *choice);
                if widgets::action(ui, button.truncate(), ready.clone(), Some(*key)) {
                    controls.weapons = *choice;
                }
            });
        }
    }
}

fn trigger(
    ui: &mut Ui,
    controls: &mut BattleCryControls,
    context: &mut ControlContext,
    target: ShipId,
) {
    let height = (ui.ctx().viewport_rect().height() * 0.16).min(150.0);
    let volley = controls.volley(context, target);
    volley.inspect(|volley| volley.odds(ui, context.view, height));
    let order = volley.map(|volley| Order::Fire(volley.attacks.clone()));
    let allowed = order
        .as_ref()
        .map_or(Err("No chosen weapon bears on it.".to_owned()), |order| context.check(order));
    ui.add_space(4.0);
    let button = widgets::filled(&format!("Fire on {} (Enter)", context.name(target)), theme::GOLD);
    if widgets::wide(ui, |ui| widgets::action(ui, button, allowed, Some(Key::Enter))) {
        order.into_iter().for_each(|order| context.give(order));
    }
    context.rules.link(ui, "Firing");
}

fn particulars(ui: &mut Ui, context: &mut ControlContext, id: ShipId) {
    let (view, spec) = (context.view, context.view.spec(id));
    if !spec.heirlooms.is_empty() {
        widgets::caption(ui, "Heirlooms");
        for heirloom in &context.ships[&id].systems.0 {
            context.rules.hint(ui.label(&heirloom.name), "Heirlooms");
        }
    }
    if !view.ship(id).in_action() {
        return;
    }
    widgets::caption(ui, &view.roster.squadron(spec.squadron).commander.name);
    let skills = command::skills(view, spec.squadron);
    let skills = [skills.speed, command::weapon_skill(view, id), skills.command];
    let skills = skills.map(|skill| format!("{} {}", skill.name, skill.rating));
    context.rules.hint(ui.label(muted(skills.join(" · "))), "Commanders");

    if context.people.contains(&spec.seat) && context.turn.is_some() {
        widgets::caption(ui, "Reaction fire");
        let policies = [
            ("Ask me", ReactionPolicy::Ask),
            ("Always", ReactionPolicy::Always),
            ("Never", ReactionPolicy::Never),
        ];
        widgets::cells(ui, &policies, |ui, &(label, policy)| {
            let held = view.ship(id).policy == policy;
            if context.rules.hint(ui.add(widgets::choice(label, held)), "Reaction fire").clicked()
                && !held
            {
                context.inputs.push((spec.seat, Input::Order(Order::SetPolicy(vec![id], policy))));
            }
        });
    }
}
