//! The record sheet of the ship in hand, with the orders that it can be given.

use bevy_egui::egui::{Color32, Frame, Key, Panel, ScrollArea, Ui};

use super::{
    Desk,
    controls::{Helm, WeaponChoice, decision},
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
        tables::{Counter, Stance},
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

pub fn show(ui: &mut Ui, helm: &mut Helm, desk: &mut Desk) {
    let Some(id) = helm.ship else {
        ui.label(muted("Click a ship to see its record sheet."));
        return;
    };
    let (view, ship) = (desk.view, &desk.ships[&id]);
    let commanded = helm.commanded(desk).is_some();
    let acting = commanded && decision(desk) != Some(Decision::Deploy);
    let target = helm.target.filter(|_| acting);
    if let Some(target) = target {
        Panel::bottom("fire").frame(Frame::NONE).show(ui, |ui| trigger(ui, helm, desk, target));
    }
    ScrollArea::vertical().auto_shrink(false).reaching(ui, |ui| {
        sheet::heading(ui, ship, &statline(view, id));
        gauges(ui, ship);
        if commanded
            && view.members(view.spec(id).squadron).nth(1).is_some()
            && let Some(together) = sheet::scope(ui, helm.together)
        {
            helm.set_together(together);
        }
        if acting {
            stances(ui, helm, desk, id);
            special_orders(ui, desk, id);
        }
        widgets::caption(ui, if ship.weapons.0.is_empty() { "Unarmed" } else { "Weapons" });
        if acting {
            weapon_choices(ui, helm, desk, id);
        }
        let Some(target) = target else {
            sheet::weapons(ui, ship);
            return particulars(ui, desk, id);
        };
        if let Some(volley) = helm.volley(desk, target) {
            volley.modifiers(ui, desk);
        }
        if !helm.together || helm.attacks(desk, target).is_empty() {
            for obstacle in
                volley::obstacles(view, id, target, |slot| helm.weapons.includes(view, id, slot))
            {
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

fn stances(ui: &mut Ui, helm: &Helm, desk: &mut Desk, id: ShipId) {
    let (view, group) = (desk.view, helm.group(desk));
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
        let able = |&ship: &ShipId| desk.check(&Order::TakeStance(vec![ship], stance)).is_ok();
        let takers: Vec<_> = group.iter().copied().filter(able).collect();
        let held = view.ship(id).stance == stance;
        let button = ui.add_enabled(held || !takers.is_empty(), widgets::choice(label, held));
        let why_not = desk.check(&Order::TakeStance(vec![id], stance)).err().unwrap_or_default();
        let topic = if stance == Stance::Zohar { "Heirlooms" } else { "Stances" };
        if desk.rules.hint(button, topic).on_disabled_hover_text(why_not).clicked()
            && !takers.is_empty()
        {
            desk.give(Order::TakeStance(takers, stance));
        }
    };
    offered
        .chunks(if offered.len() > 4 { 3 } else { 4 })
        .for_each(|row| widgets::cells(ui, row, &mut button));
}

/// Each is shown only while it can be given.
fn special_orders(ui: &mut Ui, desk: &mut Desk, id: ShipId) {
    let orders = [
        ("Special Order: try to fire and move on", "Special Orders", Order::TrySpecial(id)),
        ("Sound the Song of Nephilim", "Heirlooms", Order::Sing(id)),
    ];
    for (label, topic, order) in orders {
        if desk.check(&order).is_ok() {
            let button =
                ui.vertical_centered_justified(|ui| ui.add(widgets::choice(label, false))).inner;
            if desk.rules.hint(button, topic).clicked() {
                desk.give(order);
            }
        }
    }
}

fn weapon_choices(ui: &mut Ui, helm: &mut Helm, desk: &Desk, id: ShipId) {
    let mut choices = vec![(WeaponChoice::All, "All", Ok(()))];
    for ship in helm.group(desk) {
        let mounts = desk.view.spec(ship).weapons.iter().zip(&desk.ships[&ship].weapons.0).zip(0..);
        for ((weapon, mount), slot) in mounts {
            let choice = if helm.together {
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
    let has_missiles = helm.group(desk).into_iter().any(|ship| {
        desk.view
            .spec(ship)
            .weapons
            .iter()
            .any(|weapon| weapon.row.counter == Some(Counter::AntiAir))
    });
    if numbered.len() > 2 || desk.view.spec(id).weapons.len() > 1 || has_missiles {
        for row in numbered.chunks(if numbered.len() == 4 { 2 } else { 3 }) {
            widgets::cells(ui, row, |ui, ((choice, name, ready), key)| {
                let button = widgets::choice(name, helm.weapons == *choice);
                if widgets::action(ui, button.truncate(), ready.clone(), Some(*key)) {
                    helm.weapons = *choice;
                }
            });
        }
    }
}

fn trigger(ui: &mut Ui, helm: &mut Helm, desk: &mut Desk, target: ShipId) {
    let height = (ui.ctx().viewport_rect().height() * 0.16).min(150.0);
    let volley = helm.volley(desk, target);
    volley.inspect(|volley| volley.odds(ui, desk.view, height));
    let order = volley.map(|volley| Order::Fire(volley.attacks.clone()));
    let allowed = order
        .as_ref()
        .map_or(Err("No chosen weapon bears on it.".to_owned()), |order| desk.check(order));
    ui.add_space(4.0);
    let button = widgets::filled(&format!("Fire on {} (Enter)", desk.name(target)), theme::GOLD);
    if widgets::wide(ui, |ui| widgets::action(ui, button, allowed, Some(Key::Enter))) {
        order.into_iter().for_each(|order| desk.give(order));
    }
    desk.rules.link(ui, "Firing");
}

fn particulars(ui: &mut Ui, desk: &mut Desk, id: ShipId) {
    let (view, spec) = (desk.view, desk.view.spec(id));
    if !spec.heirlooms.is_empty() {
        widgets::caption(ui, "Heirlooms");
        for heirloom in &desk.ships[&id].systems.0 {
            desk.rules.hint(ui.label(&heirloom.name), "Heirlooms");
        }
    }
    if !view.ship(id).in_action() {
        return;
    }
    widgets::caption(ui, &view.roster.squadron(spec.squadron).commander.name);
    let skills = command::skills(view, spec.squadron);
    let skills = [skills.speed, command::weapon_skill(view, id), skills.command];
    let skills = skills.map(|skill| format!("{} {}", skill.name, skill.rating));
    desk.rules.hint(ui.label(muted(skills.join(" · "))), "Commanders");

    if desk.people.contains(&spec.seat) && desk.turn.is_some() {
        widgets::caption(ui, "Reaction fire");
        let policies = [
            ("Ask me", ReactionPolicy::Ask),
            ("Always", ReactionPolicy::Always),
            ("Never", ReactionPolicy::Never),
        ];
        widgets::cells(ui, &policies, |ui, &(label, policy)| {
            let held = view.ship(id).policy == policy;
            if desk.rules.hint(ui.add(widgets::choice(label, held)), "Reaction fire").clicked()
                && !held
            {
                desk.inputs.push((spec.seat, Input::Order(Order::SetPolicy(vec![id], policy))));
            }
        });
    }
}
