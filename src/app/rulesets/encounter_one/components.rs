//! What Encounter One's ships, their equipment and their missiles are made of.

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    prelude::*,
};

use super::View;
use crate::{
    app::{
        battle::components::{FromView, MountedOn, Mounts},
        table::units::UnitIndex,
    },
    game::{Fate, Modifiers, ShipId, SquadronId, Total},
    rules::encounter_one::{
        design::{Item, Weapon},
        edit::Stat,
        geometry::{Arc, Arcs, Heading, Point},
        shields,
        state::{Stage, Strike},
        tactics,
    },
};

/// Whether the squadron's side goes first in this stage.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct GoesFirst(pub bool);

impl FromView<View, SquadronId> for GoesFirst {
    fn of(view: &View, id: SquadronId) -> Self {
        Self(view.roster.squadron(id).side == view.first_side)
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Course {
    pub at: Point,
    pub heading: Heading,
    pub speed: u16,
}

impl FromView<View, ShipId> for Course {
    fn of(view: &View, id: ShipId) -> Self {
        let ship = view.ship(id);
        Self { at: ship.at, heading: ship.heading, speed: ship.speed }
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Mass(pub u8);

/// What the working Drives can do. A hidden sheet's is unknown.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Drives {
    pub acceleration: u8,
    pub turns: u8,
}

impl FromView<View, ShipId> for Drives {
    fn of(view: &View, id: ShipId) -> Self {
        let (acceleration, turns) = view.sheet(id).agility();
        Self { acceleration, turns }
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct TacticalFactor {
    /// Unknown until the ship has moved, unless ships have fixed factors.
    pub as_target: Option<i32>,
    /// What its Tactical Computer gives its own shots.
    pub computer: Option<u8>,
}

impl FromView<View, ShipId> for TacticalFactor {
    fn of(view: &View, id: ShipId) -> Self {
        let ship = view.ship(id);
        let known = ship.moved || view.roster.options.ships_tactical_factor;
        Self {
            as_target: known.then(|| tactics::as_target::<Total>(view, id).0),
            computer: tactics::computed(view, id),
        }
    }
}

#[derive(Component, Clone, Debug, PartialEq)]
pub struct ShieldArcs {
    /// By arc, the strength of each working shield, from the weakest.
    pub working: [Vec<u8>; 4],
    /// Of all its shields, with those that it has lost.
    pub full_strength: u16,
}

impl FromView<View, ShipId> for ShieldArcs {
    fn of(view: &View, id: ShipId) -> Self {
        let in_arc = |arc| shields::in_arc(view, id, arc).iter().map(|shield| shield.1).collect();
        let strengths = view.sheet(id).systems.iter().map(|system| match system.item {
            Item::Shield(strength) => u16::from(strength),
            _ => 0,
        });
        Self { working: Arc::ALL.map(in_arc), full_strength: strengths.sum() }
    }
}

/// A flight's are its fighters. On a hidden sheet, `left` is the least that there can be.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct HullBoxes {
    pub left: u8,
    pub full: u8,
    pub hits_taken: u16,
}

impl FromView<View, ShipId> for HullBoxes {
    fn of(view: &View, id: ShipId) -> Self {
        Self {
            left: view.sheet(id).hull,
            full: view.spec(id).full_hull,
            hits_taken: view.ship(id).hits_taken,
        }
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Status(pub Fate);

impl FromView<View, ShipId> for Status {
    fn of(view: &View, id: ShipId) -> Self {
        Self(view.ship(id).fate)
    }
}

/// How far the ship is through this stage of the round.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Progress {
    pub stage: Stage,
    /// Its squadron can be given orders now.
    pub awaited: bool,
    pub done: bool,
}

impl FromView<View, ShipId> for Progress {
    fn of(view: &View, id: ShipId) -> Self {
        let squadron = view.spec(id).squadron;
        let done = match view.stage {
            Stage::Deployment | Stage::Shields => false,
            Stage::Moves => view.ship(id).moved,
            Stage::Attacks => view.is_done(squadron),
        };
        let awaited =
            view.turn.is_some_and(|seat| view.waiting(seat).any(|other| other == squadron));
        Self { stage: view.stage, awaited, done }
    }
}

/// The referee's.
#[derive(Component, Clone, Debug, PartialEq)]
pub struct NamedModifiers(pub Modifiers<Stat>);

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Flagship;

/// Marks a flight of fighters, with how far it moves and attacks, in M.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Flight {
    pub speed: u16,
    pub range: u16,
}

/// Marks an enemy ship, of which only the equipment that it has used is known.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct HiddenSheet;

/// A box on the record sheet. It is an entity of its own, mounted on the ship.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Equipment {
    pub slot: u8,
    pub item: Item,
}

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Condition {
    pub working: bool,
    /// In this round, or for a Probe in the whole battle.
    pub used: bool,
}

impl FromView<View, (ShipId, u8)> for Condition {
    fn of(view: &View, (ship, slot): (ShipId, u8)) -> Self {
        let system = view.sheet(ship).systems.get(usize::from(slot));
        Self {
            working: system.is_some_and(|system| system.working),
            used: system.is_some_and(|system| system.used || system.is_spent()),
        }
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Beam(pub Arcs);

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Launcher(pub Weapon, pub Arcs);

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct PointDefence;

/// With the arc that it is aligned to.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Shield(pub Arc);

impl FromView<View, (ShipId, u8)> for Shield {
    fn of(view: &View, (ship, slot): (ShipId, u8)) -> Self {
        Self(view.sheet(ship).systems.get(usize::from(slot)).map_or(Arc::Fore, |system| system.arc))
    }
}

/// A missile that has locked on, or a closing flight, until point defence has met it.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct InFlight(pub Strike);

#[derive(Component, Debug)]
#[relationship(relationship_target = Launched)]
pub struct LaunchedBy(pub Entity);

#[derive(Component, Debug, Default)]
#[relationship_target(relationship = LaunchedBy, linked_spawn)]
pub struct Launched(Vec<Entity>);

pub fn equip_squadron(view: &View, id: SquadronId, entity: &mut EntityCommands) {
    entity.insert(GoesFirst::of(view, id));
}

pub fn equip_ship(view: &View, id: ShipId, entity: &mut EntityCommands) {
    let (spec, fighters) = (view.spec(id), &view.tables().fighters);
    entity.insert((
        (Course::of(view, id), Mass(spec.mass)),
        (
            Status::of(view, id),
            Progress::of(view, id),
            NamedModifiers(view.ship(id).factors.clone()),
        ),
    ));
    entity.insert_if(Flagship, || spec.flagship).insert_if(HiddenSheet, || view.hides(id));
    entity.insert_if(Flight { speed: fighters.speed, range: fighters.range }, || spec.flight);
    read_sheet(view, id, entity);
    for inbound in view.inbound.iter().filter(|inbound| inbound.strike.ship == id) {
        entity.with_related::<LaunchedBy>(InFlight(inbound.strike));
    }
}

/// Adds the components, and mounts the equipment, that its record sheet gives.
pub fn read_sheet(view: &View, id: ShipId, ship: &mut EntityCommands) {
    ship.insert((Drives::of(view, id), TacticalFactor::of(view, id)));
    ship.insert((ShieldArcs::of(view, id), HullBoxes::of(view, id)));
    ship.with_related_entities::<MountedOn>(|mounts| {
        for (system, slot) in view.sheet(id).systems.iter().zip(0..=u8::MAX) {
            let mut entity = mounts
                .spawn((Equipment { slot, item: system.item }, Condition::of(view, (id, slot))));
            match (system.item, system.item.weapon()) {
                (_, Some((Weapon::Beam, _, arcs))) => entity.insert(Beam(arcs)),
                (_, Some((missile, _, arcs))) => entity.insert(Launcher(missile, arcs)),
                (Item::PointDefence, _) => entity.insert(PointDefence),
                (Item::Shield(_), _) => entity.insert(Shield::of(view, (id, slot))),
                _ => continue,
            };
        }
    });
}

#[derive(QueryData)]
pub struct ShipSheet {
    pub course: &'static Course,
    pub mass: &'static Mass,
    pub drives: &'static Drives,
    pub factor: &'static TacticalFactor,
    pub shields: &'static ShieldArcs,
    pub hull: &'static HullBoxes,
    pub flight: Option<&'static Flight>,
    pub hidden: Has<HiddenSheet>,
}

#[derive(QueryData)]
pub struct EquipmentSheet {
    pub equipment: &'static Equipment,
    pub condition: &'static Condition,
    pub beam: Option<&'static Beam>,
    pub launcher: Option<&'static Launcher>,
    pub shield: Option<&'static Shield>,
    pub point_defence: Has<PointDefence>,
}

impl EquipmentSheetItem<'_, '_> {
    /// What it fires, and where it bears.
    pub fn weapon(&self) -> Option<(Weapon, Arcs)> {
        let launcher = self.launcher.map(|&Launcher(missile, arcs)| (missile, arcs));
        self.beam.map(|beam| (Weapon::Beam, beam.0)).or(launcher)
    }
}

#[derive(SystemParam)]
pub struct Sheets<'w, 's> {
    index: Res<'w, UnitIndex>,
    ships: Query<'w, 's, ShipSheet>,
    mounts: Query<'w, 's, &'static Mounts>,
    equipment: Query<'w, 's, EquipmentSheet>,
    pub in_flight: Query<'w, 's, &'static InFlight>,
}

impl<'s> Sheets<'_, 's> {
    pub fn ship(&self, id: ShipId) -> Option<ShipSheetItem<'_, 's>> {
        self.ships.get(self.index.ship(id)).ok()
    }

    /// In the order of the record sheet.
    pub fn equipment(&self, id: ShipId) -> impl Iterator<Item = EquipmentSheetItem<'_, 's>> {
        let mounts = self.mounts.get(self.index.ship(id));
        self.equipment.iter_many(mounts.into_iter().flat_map(Mounts::iter))
    }
}
