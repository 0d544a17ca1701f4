//! Fleet Combat's wings and ships as components, and its events as changes to them.

use bevy::prelude::Vec2;

use super::layout;
use crate::{
    app::battle::{
        components::{
            Activity, Allegiance, Armor, Badges, CommandRank, Force, Gauge, Hull, KeyShip, Mount,
            Position, Shields, Ship, ShipBundle, Squadron, Strength, Systems, TurnOrder, Weapons,
            Wing, WingBundle, arriving,
        },
        units::Units,
    },
    game::{Fate, ShipId, signed},
    rules::fleet_combat::{
        WingId, command,
        events::Event,
        figures::Figures,
        maneuver::Grade,
        state::{Stage, State},
    },
};

pub fn all(view: &State) -> Vec<Force> {
    let force = |id| {
        let wing = view.wing(id);
        let (plan, player) = (&wing.plan, view.roster.lineup.player(wing.seat));
        let commander =
            plan.commander.map(|one| &view.roster.fleet(wing.side).commanders[one].name);
        let rank = CommandRank {
            flagship: plan.flagship,
            commander_aboard: false,
            bonus: view.tables().command.bonus,
        };
        let ship = |(ship, station)| {
            (bundle(view, id, ship, station), (plan.command_ship == Some(ship)).then_some(rank))
        };
        Force {
            squadron: Squadron {
                id,
                seat: wing.seat,
                name: plan.name.clone(),
                led_by: arriving(
                    commander.map_or(player.to_owned(), |name| format!("{player} · {name}")),
                    view.roster.ship(plan.ships[0]).arrives,
                ),
            },
            allegiance: Allegiance(wing.side),
            turn_order: turn_order(view, id),
            wing: Some(Wing {
                bundle: wing_bundle(view, id),
                key_ship: plan.key_ship.map(|key| (key.ship, KeyShip { bonus: key.key.bonus })),
            }),
            ships: layout::stations(view, id).map(ship).collect(),
        }
    };
    view.wing_ids().map(force).collect()
}

pub fn project(view: &State, event: &Event, units: &mut Units) {
    match *event {
        Event::Divided { .. } | Event::Edited(..) | Event::Arrived { .. } => {
            units.rebuild(all(view))
        }
        Event::ShipHit { wing, ship, .. } => {
            units.ship(ship).insert(condition(view, wing, ship));
        }
        Event::Withdrew { wing } => {
            for &ship in &view.wing(wing).plan.ships {
                units.ship(ship).insert(condition(view, wing, ship));
            }
        }
        Event::StandingOrdersSet { wing, .. }
        | Event::WithdrawalDeclared { wing, .. }
        | Event::Recalculated { wing, .. } => {
            units.squadron(wing).insert(wing_bundle(view, wing));
        }
        Event::StageBegan(_)
        | Event::RoundBegan { .. }
        | Event::Targeted { .. }
        | Event::Combined(_) => {
            for wing in view.wing_ids() {
                units.squadron(wing).insert((wing_bundle(view, wing), turn_order(view, wing)));
            }
        }
        _ => {}
    }
}

fn turn_order(view: &State, id: WingId) -> TurnOrder {
    let turn = view.wing(id).turn;
    match turn.margin {
        Some(margin) => TurnOrder { place: turn.place.into(), roll: signed(margin) },
        None => TurnOrder { place: usize::MAX, roll: String::new() },
    }
}

fn wing_bundle(view: &State, id: WingId) -> WingBundle {
    let wing = view.wing(id);
    let (now, before) = (wing.figures, Figures::at_start(&view.roster, &wing.plan));
    let fighting = matches!(view.stage, Stage::Fighting(number, _) if view.engagements[usize::from(number)].involves(id));
    let posture = wing.turn.posture;
    let flown = posture
        .attack
        .into_iter()
        .chain(posture.evasion)
        .filter(|&(_, grade)| grade == Grade::Success);
    let troubles =
        [(wing.withdrawing, "withdrawing"), (command::is_leaderless(view, id), "leaderless")];
    let troubles = troubles.into_iter().filter(|(has, _)| *has).map(|(_, word)| word.to_owned());
    WingBundle {
        formation: layout::formation(view, id),
        strength: Strength {
            ships: Gauge::new(now.ships, before.ships),
            size: Gauge::new(now.size as f32, before.size as f32),
            characteristics: now.listed().to_vec(),
        },
        activity: match wing.fate {
            Fate::InAction if fighting => Activity::Acting("fighting"),
            Fate::InAction if wing.standing_orders.is_some() => Activity::Acting("standing"),
            Fate::InAction => Activity::Waiting,
            fate => Activity::Out(fate),
        },
        badges: Badges(
            flown
                .map(|(pattern, _)| view.roster.pattern(pattern).name.clone())
                .chain(troubles)
                .chain(wing.modifiers.iter().map(|(_, modifier)| modifier.to_string()))
                .collect(),
        ),
    }
}

fn condition(view: &State, wing: WingId, id: ShipId) -> (Hull, Activity) {
    let activity = match view.fate(wing, id) {
        Fate::InAction => Activity::Waiting,
        fate => Activity::Out(fate),
    };
    (Hull(Gauge::new(view.left(id), view.roster.ship(id).size)), activity)
}

fn bundle(view: &State, wing: WingId, id: ShipId, station: Vec2) -> ShipBundle {
    let (class, (hull, activity)) = (view.roster.class(id), condition(view, wing, id));
    let weapons =
        [&class.weapon].into_iter().chain(&class.second_weapon).zip(0..).map(|(weapon, slot)| {
            Mount {
                name: weapon.name.clone(),
                detail: weapon.damage.to_string(),
                ready: Ok(()),
                lost: false,
                slot,
            }
        });
    ShipBundle {
        ship: Ship {
            id,
            name: view.roster.ship_name(id),
            class: class.name.clone(),
            silhouette: class.silhouette.clone(),
        },
        allegiance: Allegiance(view.wing(wing).side),
        position: Position { at: station, heading: None },
        shields: Shields(Gauge::new(class.threshold, class.threshold)),
        armor: Armor(Gauge::default()),
        hull,
        weapons: Weapons(weapons.collect()),
        systems: Systems(Vec::new()),
        activity,
        // Only a ship with a name of its own has it written on the table.
        badges: Badges(view.roster.ship(id).name.iter().cloned().collect()),
    }
}
