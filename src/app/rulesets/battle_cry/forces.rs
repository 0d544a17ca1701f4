//! Battle Cry's ships as components, and its events as changes to them.

use super::layout;
use crate::{
    app::battle::{
        components::{
            Activity, Allegiance, Armor, Badges, CommandRank, Force, Gauge, Hull, Mount, Position,
            Shields, Ship, ShipBundle, Squadron, Systems, TurnOrder, Weapons, arriving,
        },
        units::Units,
    },
    game::{Fate, ShipId, SquadronId, capitalised, counted},
    rules::battle_cry::{
        damage::{Condition, Layers},
        design::Heirloom,
        events::Event,
        firing, initiative,
        map::Cell,
        state::{Stage, State},
        tables::Stance,
    },
};

pub fn all(view: &State) -> Vec<Force> {
    let force = |id| {
        let spec = view.roster.squadron(id);
        let led_by = format!("{} · {}", view.roster.lineup.player(spec.seat), spec.commander.name);
        let led_by = arriving(led_by, spec.arrives);
        Force {
            squadron: Squadron { id, seat: spec.seat, name: spec.name.clone(), led_by },
            allegiance: Allegiance(spec.side),
            turn_order: turn_order(view, id),
            wing: None,
            ships: spec.ships().map(|ship| (bundle(view, ship), rank(view, ship))).collect(),
        }
    };
    view.roster.squadron_ids().map(force).collect()
}

pub fn project(view: &State, event: &Event, units: &mut Units) {
    match *event {
        Event::Deployed { ship, at } | Event::Moved { ship, to: at, .. } => {
            units.ship(ship).insert(position(at));
        }
        Event::RoundBegan { .. } => {
            for id in view.roster.squadron_ids() {
                units.squadron(id).insert(turn_order(view, id));
            }
            for id in view.roster.ship_ids() {
                units.ship(id).insert((activity(view, id), weapons(view, id)));
            }
        }
        Event::Readied { ship, .. } => {
            units.ship(ship).insert((activity(view, ship), badges(view, ship)));
        }
        Event::TurnEnded { squadron } => {
            for ship in view.members(squadron) {
                units.ship(ship).insert(activity(view, ship));
            }
        }
        Event::StanceTaken { ship, .. } => {
            units.ship(ship).insert((badges(view, ship), weapons(view, ship)));
        }
        Event::Fired(ref fired) => {
            let ship = fired.shot.ship;
            units.ship(ship).insert((activity(view, ship), weapons(view, ship)));
        }
        Event::CourseSet { course, .. } => {
            units.ship(course.ship).insert(activity(view, course.ship));
        }
        Event::Restored { ship, after, .. } => {
            units.ship(ship).insert(gauges(view, ship, after));
        }
        Event::Damaged { shot, after, .. } => {
            units
                .ship(shot.target)
                .insert((gauges(view, shot.target, after), badges(view, shot.target)));
        }
        Event::Edited(..) | Event::Arrived { .. } => units.rebuild(all(view)),
        Event::Withdrew { ship } => {
            units.ship(ship).insert(Activity::Out(Fate::Withdrawn));
        }
        Event::Destroyed { ship } => {
            units.ship(ship).insert(Activity::Out(Fate::Destroyed));
        }
        _ => {}
    }
}

fn turn_order(view: &State, id: SquadronId) -> TurnOrder {
    let earlier = |&other: &SquadronId| {
        initiative::turn_order(view, other) < initiative::turn_order(view, id)
    };
    let roll = view
        .squadron(id)
        .initiative
        .map(|(die, total)| format!("{die} + {} = {total}", total - die));
    TurnOrder {
        place: view.roster.squadron_ids().filter(earlier).count(),
        roll: roll.unwrap_or_default(),
    }
}

fn bundle(view: &State, id: ShipId) -> ShipBundle {
    let spec = view.spec(id);
    let heirloom = |(heirloom, slot): (&Heirloom, u8)| Mount {
        name: heirloom.to_string(),
        detail: String::new(),
        ready: Ok(()),
        lost: false,
        slot,
    };
    let (shields, armor, hull) = gauges(view, id, view.ship(id).layers);
    ShipBundle {
        ship: Ship {
            id,
            name: spec.name.clone(),
            class: spec.class.clone(),
            silhouette: spec.silhouette.clone(),
        },
        allegiance: Allegiance(spec.side),
        position: position(view.ship(id).at),
        shields,
        armor,
        hull,
        weapons: weapons(view, id),
        systems: Systems(spec.heirlooms.iter().zip(0..).map(heirloom).collect()),
        activity: activity(view, id),
        badges: badges(view, id),
    }
}

fn rank(view: &State, id: ShipId) -> Option<CommandRank> {
    let spec = view.spec(id);
    let commander_aboard = view.roster.squadron(spec.squadron).commanders_ship() == id;
    let rank = CommandRank { flagship: spec.flagship, commander_aboard, bonus: spec.command };
    (rank.flagship || commander_aboard || rank.bonus > 0).then_some(rank)
}

fn position(cell: Cell) -> Position {
    Position { at: layout::centre(cell), heading: None }
}

fn gauges(view: &State, id: ShipId, left: Layers) -> (Shields, Armor, Hull) {
    let full = view.spec(id).full;
    (
        Shields(Gauge::new(left.shields, full.shields)),
        Armor(Gauge::new(left.armor, full.armor)),
        Hull(Gauge::new(left.hp, full.hp)),
    )
}

fn weapons(view: &State, id: ShipId) -> Weapons {
    let mounts = view.spec(id).weapons.iter().zip(&view.ship(id).weapons).zip(0..);
    let mounts = mounts.map(|((weapon, readiness), slot)| {
        let range = match weapon.row.range {
            (0, furthest) => format!("range {furthest}"),
            (least, furthest) => format!("range {least} to {furthest}"),
        };
        let salvos = readiness.salvos.map(|left| counted(left, "salvo", "salvos"));
        let facts: Vec<_> =
            [counted(weapon.dice, "die", "dice"), range].into_iter().chain(salvos).collect();
        Mount {
            name: weapon.row.name.clone(),
            detail: facts.join(", "),
            ready: firing::check_ready(view, id, slot).map_err(|refusal| refusal.to_string()),
            lost: false,
            slot,
        }
    });
    Weapons(mounts.collect())
}

fn activity(view: &State, id: ShipId) -> Activity {
    match (view.ship(id).fate, view.ship(id).stage) {
        (Fate::InAction, Stage::Waiting) => Activity::Waiting,
        (Fate::InAction, Stage::Done | Stage::Spent) => Activity::Done,
        (Fate::InAction, Stage::Fresh | Stage::Committed) => Activity::Acting("to act"),
        (Fate::InAction, Stage::FiredFirst) => Activity::Acting("fired"),
        (Fate::InAction, _) => Activity::Acting("moved"),
        (fate, _) => Activity::Out(fate),
    }
}

fn badges(view: &State, id: ShipId) -> Badges {
    let stance = view.ship(id).stance;
    let condition = match view.condition(id) {
        Condition::Sound => None,
        Condition::Degraded => Some("degraded".to_owned()),
        Condition::Crippled => Some("crippled".to_owned()),
    };
    Badges(
        (stance != Stance::Steady)
            .then(|| capitalised(&stance.to_string()))
            .into_iter()
            .chain(condition)
            .chain(view.ship(id).modifiers.iter().map(|(_, modifier)| modifier.to_string()))
            .collect(),
    )
}
