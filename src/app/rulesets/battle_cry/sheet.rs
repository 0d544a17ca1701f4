//! The record sheet of the selected ship, with the orders that it can be given.

use bevy_egui::egui::{CollapsingHeader, Color32, Key, Panel, RichText, Ui};

use super::{
    ControlContext,
    components::{CommandShip, ShipSheetItem, Speed, WeaponSheetItem},
    controls::{BattleCryControls, WeaponChoice, decision},
    volley,
};
use crate::{
    app::{
        panels::sheet,
        theme,
        widgets::{self, Gauge, muted},
    },
    game::{Fate, Input, ShipId, counted},
    rules::battle_cry::{
        command,
        design::Heirloom,
        orders::Order,
        state::{Decision, ReactionPolicy, Stage},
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
    let Some((id, record)) = controls.ship.and_then(|id| Some((id, context.sheets.ship(id)?)))
    else {
        ui.label(muted("Click a ship to see its record sheet."));
        return;
    };
    let (view, ship) = (context.view, &context.ships[&id]);
    let commanded = controls.commanded(context).is_some();
    let acting = commanded && decision(context) != Some(Decision::Deploy);
    let target = controls.target.filter(|_| acting);
    if let Some(target) = target {
        widgets::foot(ui, Panel::bottom("fire"), |ui| trigger(ui, controls, context, target));
    }
    widgets::body(ui, |ui| {
        sheet::heading(ui, ship);
        // An attack's working needs the room.
        if target.is_none() {
            sheet::facts(ui, ship, record.command.map_or(Vec::new(), rank), &statline(&record));
        }
        gauges(ui, &record);
        if commanded
            && view.members(view.spec(id).squadron).nth(1).is_some()
            && let Some(together) = sheet::scope(ui, controls.together)
        {
            controls.set_together(together);
        }
        if acting {
            stances(ui, controls, context, id, record.stance.0);
            special_orders(ui, context, id);
        }
        let armed = context.sheets.weapons(id).next().is_some();
        widgets::caption(ui, if armed { "Weapons" } else { "Unarmed" });
        if acting {
            weapon_choices(ui, controls, context, id);
        }
        let Some(target) = target else {
            context.sheets.weapons(id).for_each(|mount| weapon(ui, &mount));
            return particulars(ui, context, id, &record);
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

fn rank(command: &CommandShip) -> Vec<String> {
    let aboard = command.commander_aboard.then(|| "commander aboard".to_owned());
    let bonus = (command.bonus > 0).then(|| format!("command ship +{}", command.bonus));
    aboard.into_iter().chain(bonus).collect()
}

pub fn statline(ship: &ShipSheetItem) -> String {
    let Speed { base, declared, .. } = *ship.speed;
    let bonus = if declared > base { format!(" + {}", declared - base) } else { String::new() };
    format!(
        "Speed {base}{bonus} · ECM {} · AA {} · Init {}",
        ship.ecm.0, ship.anti_air.0, ship.init.0
    )
}

pub fn layers(ship: &ShipSheetItem) -> [(&'static str, Gauge, Color32); 3] {
    [
        ("Shields", Gauge::new(ship.shields.left, ship.shields.full), theme::SHIELDS),
        ("Armor", Gauge::new(ship.armor.left, ship.armor.full), theme::ARMOR),
        ("HP", Gauge::new(ship.hull.left, ship.hull.full), theme::HULL),
    ]
}

/// Its dice, range and ammunition.
pub fn weapon_facts(mount: &WeaponSheetItem) -> String {
    let range = match mount.weapon.row.range {
        (0, furthest) => format!("range {furthest}"),
        (least, furthest) => format!("range {least} to {furthest}"),
    };
    let salvos = mount.readiness.salvos.map(|left| counted(left, "salvo", "salvos"));
    let facts = [counted(mount.dice.0, "die", "dice"), range].into_iter().chain(salvos);
    facts.collect::<Vec<_>>().join(", ")
}

/// It is dimmed, and says why, if it cannot fire.
fn weapon(ui: &mut Ui, mount: &WeaponSheetItem) {
    let ink = if mount.readiness.can_fire.is_ok() { theme::TEXT } else { theme::MUTED };
    widgets::row(ui, RichText::new(&mount.weapon.row.name).color(ink), muted(weapon_facts(mount)));
    if let Err(why) = mount.readiness.can_fire {
        ui.label(muted(why.to_string()).size(12.0));
    }
}

fn gauges(ui: &mut Ui, ship: &ShipSheetItem) {
    for (label, gauge, colour) in layers(ship).into_iter().filter(|(_, gauge, _)| gauge.full > 0.0)
    {
        widgets::pips(ui, label, gauge, colour);
    }
}

fn stances(
    ui: &mut Ui,
    controls: &BattleCryControls,
    context: &mut ControlContext,
    id: ShipId,
    current: Stance,
) {
    let (view, group) = (context.view, controls.group(context));
    if group.iter().all(|&ship| view.ship(ship).stage != Stage::Fresh) {
        return widgets::caption(ui, &format!("Stance locked: {current}"));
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
        let held = current == stance;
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
        for (mount, slot) in context.sheets.weapons(ship).zip(0..) {
            let can_fire = mount.readiness.can_fire.map_err(|refusal| refusal.to_string());
            let choice = if controls.together {
                WeaponChoice::Kind(mount.weapon.kind)
            } else {
                WeaponChoice::Slot(slot)
            };
            match choices.iter_mut().find(|(listed, ..)| *listed == choice) {
                Some((.., ready)) => *ready = ready.clone().or(can_fire),
                None => choices.push((choice, &mount.weapon.row.name, can_fire)),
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

fn particulars(ui: &mut Ui, context: &mut ControlContext, id: ShipId, ship: &ShipSheetItem) {
    let (view, spec) = (context.view, context.view.spec(id));
    if !ship.heirlooms.0.is_empty() {
        widgets::caption(ui, "Heirlooms");
        for heirloom in &ship.heirlooms.0 {
            context.rules.hint(ui.label(heirloom.to_string()), "Heirlooms");
        }
    }
    if ship.status.0 != Fate::InAction {
        return;
    }
    widgets::caption(ui, &view.roster.squadron(spec.squadron).commander.name);
    let skills = command::skills(view, spec.squadron);
    let skills = [skills.speed, command::weapon_skill(view, id), skills.command];
    let skills = skills.map(|skill| format!("{} {}", skill.name, skill.rating));
    context.rules.hint(ui.label(muted(skills.join(" · "))), "Commanders");

    if context.people.contains(&spec.seat) && context.turn.is_some() {
        let policies = [
            ("Ask me", ReactionPolicy::Ask),
            ("Always", ReactionPolicy::Always),
            ("Never", ReactionPolicy::Never),
        ];
        let mut button = |ui: &mut Ui, &(label, policy): &(&str, ReactionPolicy)| {
            let held = ship.reaction_fire.0 == policy;
            if context.rules.hint(ui.add(widgets::choice(label, held)), "Reaction fire").clicked()
                && !held
            {
                context.inputs.push((spec.seat, Input::Order(Order::SetPolicy(vec![id], policy))));
            }
        };
        CollapsingHeader::new("Reaction fire")
            .show_unindented(ui, |ui| widgets::cells(ui, &policies, &mut button));
    }
}
