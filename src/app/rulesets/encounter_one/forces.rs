//! Encounter One's ships as components, and its events as changes to them.

use super::{place, radians};
use crate::{
    app::battle::{
        components::{
            Activity, Allegiance, Armor, Badges, CommandRank, Force, Gauge, Hull, Mount, Position,
            Shields, Ship, ShipBundle, Squadron, Systems, TurnOrder, Weapons, arriving,
        },
        units::Units,
    },
    game::{Fate, ShipId, SquadronId, capitalised},
    rules::encounter_one::{
        design::Item,
        events::Event,
        geometry::{Arc, Arcs},
        sheet::System,
        state::{Stage, State},
    },
};

pub fn all(view: &State) -> Vec<Force> {
    let force = |id| {
        let spec = view.roster.squadron(id);
        let rank = |ship| {
            view.spec(ship).flagship.then_some(CommandRank {
                flagship: true,
                commander_aboard: false,
                bonus: 0,
            })
        };
        Force {
            squadron: Squadron {
                id,
                seat: spec.seat,
                name: spec.name.clone(),
                led_by: arriving(view.roster.lineup.player(spec.seat).to_owned(), spec.arrives),
            },
            allegiance: Allegiance(spec.side),
            turn_order: turn_order(view, id),
            wing: None,
            ships: spec.ships().map(|ship| (bundle(view, ship), rank(ship))).collect(),
        }
    };
    view.roster.squadron_ids().map(force).collect()
}

pub fn project(view: &State, event: &Event, units: &mut Units) {
    match *event {
        Event::RoundBegan { .. } => {
            for ship in view.roster.ship_ids() {
                units.ship(ship).insert(fittings(view, ship));
            }
        }
        Event::StageBegan { .. }
        | Event::TurnGiven { .. }
        | Event::SquadronDone { .. }
        | Event::CourseSet(_) => {
            for squadron in view.roster.squadron_ids() {
                units.squadron(squadron).insert(turn_order(view, squadron));
                for ship in view.members(squadron) {
                    units.ship(ship).insert(activity(view, ship));
                }
            }
        }
        Event::Moved(ref course) => {
            let position =
                Position { at: place(course.to), heading: Some(radians(course.heading)) };
            units.ship(course.ship).insert((position, activity(view, course.ship)));
        }
        Event::Aligned { ship, .. } | Event::SystemUsed { ship, .. } => {
            units.ship(ship).insert(fittings(view, ship));
        }
        Event::HitsTaken { ship, .. } | Event::FightersLost { ship, .. } => {
            units.ship(ship).insert((hull(view, ship), fittings(view, ship)));
        }
        Event::Edited(..) | Event::Arrived { .. } => units.rebuild(all(view)),
        Event::Withdrew { ship, .. } | Event::Disabled { ship } | Event::Destroyed { ship } => {
            units.ship(ship).insert((activity(view, ship), badges(view, ship)));
        }
        _ => {}
    }
}

/// The list keeps its order, since the sides alternate.
fn turn_order(view: &State, id: SquadronId) -> TurnOrder {
    let leads = view.roster.squadron(id).side == view.first_side;
    TurnOrder { place: 0, roll: if leads { "goes first" } else { "" }.to_owned() }
}

fn bundle(view: &State, id: ShipId) -> ShipBundle {
    let (spec, ship) = (view.spec(id), view.ship(id));
    let (shields, weapons, systems) = fittings(view, id);
    let class = if view.hides(id) {
        format!("Mass {} ship", spec.mass)
    } else {
        ship.sheet.class.to_string()
    };
    ShipBundle {
        ship: Ship { id, name: spec.name.clone(), class, silhouette: spec.silhouette.clone() },
        allegiance: Allegiance(spec.side),
        position: Position { at: place(ship.at), heading: Some(radians(ship.heading)) },
        shields,
        armor: Armor(Gauge::default()),
        hull: hull(view, id),
        weapons,
        systems,
        activity: activity(view, id),
        badges: badges(view, id),
    }
}

fn hull(view: &State, id: ShipId) -> Hull {
    Hull(Gauge::new(view.sheet(id).hull, view.spec(id).full_hull))
}

fn fittings(view: &State, id: ShipId) -> (Shields, Weapons, Systems) {
    let (mut shields, mut weapons, mut others) = (Gauge::default(), Vec::new(), Vec::new());
    for (system, slot) in view.sheet(id).systems.iter().zip(0..) {
        if let Item::Shield(strength) = system.item {
            shields.full += f32::from(strength);
            shields.left += if system.working { f32::from(strength) } else { 0.0 };
        }
        if system.item.weapon().is_some() { &mut weapons } else { &mut others }
            .push(mount(system, slot));
    }
    (Shields(shields), Weapons(weapons), Systems(others))
}

pub fn arrow(arc: Arc) -> char {
    ['↑', '→', '↓', '←'][arc as usize]
}

fn mount(system: &System, slot: u8) -> Mount {
    let shield = matches!(system.item, Item::Shield(_));
    let arcs = system.item.weapon().map(|(.., arcs)| arcs).or(shield.then(|| system.arc.into()));
    let arcs: Vec<Arc> = arcs.into_iter().flat_map(Arcs::iter).collect();
    let arrows: String = arcs.iter().copied().map(arrow).collect();
    let names: Vec<_> = arcs.iter().map(Arc::to_string).collect();
    Mount {
        name: format!("{} {arrows}", system.item.name()).trim_end().to_owned(),
        detail: capitalised(&names.join(", ")),
        ready: match (system.working, system.used && !shield) {
            (false, _) => Err("Destroyed.".to_owned()),
            (true, true) => Err("Fired this round.".to_owned()),
            (true, false) => Ok(()),
        },
        lost: !system.working,
        slot,
    }
}

fn activity(view: &State, id: ShipId) -> Activity {
    let (ship, squadron) = (view.ship(id), view.spec(id).squadron);
    let to_go = view.turn.is_some_and(|seat| view.waiting(seat).any(|waiting| waiting == squadron));
    match view.stage {
        _ if !ship.in_action() => Activity::Out(ship.fate),
        Stage::Shields => Activity::Waiting,
        Stage::Moves if ship.moved => Activity::Done,
        Stage::Moves if to_go => Activity::Acting("to move"),
        Stage::Attacks if view.is_done(squadron) => Activity::Done,
        Stage::Attacks if to_go => Activity::Acting("to fire"),
        Stage::Moves | Stage::Attacks => Activity::Waiting,
    }
}

fn badges(view: &State, id: ShipId) -> Badges {
    let ship = view.ship(id);
    let disabled = (ship.fate == Fate::Disabled).then(|| "disabled".to_owned());
    Badges(
        disabled
            .into_iter()
            .chain(ship.factors.iter().map(|(_, factor)| factor.to_string()))
            .collect(),
    )
}
