//! What Battle Cry's squadrons, ships and weapons are made of.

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
    game::{Fate, Modifiers, ShipId, SquadronId},
    rules::battle_cry::{
        damage::Condition,
        design::Heirloom,
        edit::Stat,
        firing, initiative,
        map::Cell,
        movement,
        numbers::Points,
        refusal::Refusal,
        state::{ReactionPolicy, Stage},
        tables::{self, WeaponKind, WeaponRow},
    },
};

/// A squadron's.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Initiative {
    /// The die, and the total with its modifiers.
    pub roll: Option<(i32, i32)>,
    pub place: usize,
}

impl FromView<View, SquadronId> for Initiative {
    fn of(view: &View, id: SquadronId) -> Self {
        let order = |squadron| initiative::turn_order(view, squadron);
        let earlier = view.roster.squadron_ids().filter(|&other| order(other) < order(id));
        Self { roll: view.squadron(id).initiative, place: earlier.count() }
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct HexPosition(pub Cell);

impl FromView<View, ShipId> for HexPosition {
    fn of(view: &View, id: ShipId) -> Self {
        Self(view.ship(id).at)
    }
}

/// In hexes.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Speed {
    pub base: u16,
    /// With this round's bonus.
    pub declared: u16,
    /// In this turn.
    pub moved: u16,
    /// The further speed that asteroids have taken.
    pub slowed: u16,
}

impl FromView<View, ShipId> for Speed {
    fn of(view: &View, id: ShipId) -> Self {
        Self {
            base: movement::base_speed(view, id),
            declared: movement::declared_speed(view, id),
            moved: view.ship(id).moved,
            slowed: view.ship(id).slowed,
        }
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Stance(pub tables::Stance);

impl FromView<View, ShipId> for Stance {
    fn of(view: &View, id: ShipId) -> Self {
        Self(view.ship(id).stance)
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct TurnStage(pub Stage);

impl FromView<View, ShipId> for TurnStage {
    fn of(view: &View, id: ShipId) -> Self {
        Self(view.ship(id).stage)
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Status(pub Fate);

impl FromView<View, ShipId> for Status {
    fn of(view: &View, id: ShipId) -> Self {
        Self(view.ship(id).fate)
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Shields {
    pub left: Points,
    pub full: Points,
}

impl FromView<View, ShipId> for Shields {
    fn of(view: &View, id: ShipId) -> Self {
        Self { left: view.ship(id).layers.shields, full: view.spec(id).full.shields }
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Armor {
    pub left: Points,
    pub full: Points,
}

impl FromView<View, ShipId> for Armor {
    fn of(view: &View, id: ShipId) -> Self {
        Self { left: view.ship(id).layers.armor, full: view.spec(id).full.armor }
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Hull {
    pub left: u8,
    pub full: u8,
    pub condition: Condition,
}

impl FromView<View, ShipId> for Hull {
    fn of(view: &View, id: ShipId) -> Self {
        Self {
            left: view.ship(id).layers.hp,
            full: view.spec(id).full.hp,
            condition: view.condition(id),
        }
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct ReactionFire(pub ReactionPolicy);

impl FromView<View, ShipId> for ReactionFire {
    fn of(view: &View, id: ShipId) -> Self {
        Self(view.ship(id).policy)
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Ecm(pub u8);

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct AntiAir(pub u8);

/// The ship's Init, for roll-offs.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Init(pub u8);

/// A flagship, a commander's own ship, or one that aids commanders.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct CommandShip {
    pub flagship: bool,
    pub commander_aboard: bool,
    pub bonus: u8,
}

#[derive(Component, Clone, Debug, PartialEq)]
pub struct Heirlooms(pub Vec<Heirloom>);

/// The referee's.
#[derive(Component, Clone, Debug, PartialEq)]
pub struct NamedModifiers(pub Modifiers<Stat>);

/// An entity of its own, mounted on a ship.
#[derive(Component, Clone, Debug, PartialEq)]
pub struct Weapon {
    pub kind: WeaponKind,
    pub row: WeaponRow,
}

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct DicePool(pub u16);

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Readiness {
    pub can_fire: Result<(), Refusal>,
    /// If it has a magazine.
    pub salvos: Option<u8>,
}

impl FromView<View, (ShipId, u8)> for Readiness {
    fn of(view: &View, (ship, slot): (ShipId, u8)) -> Self {
        let readiness = view.ship(ship).weapons.get(usize::from(slot));
        Self {
            can_fire: firing::check_ready(view, ship, slot),
            salvos: readiness.and_then(|readiness| readiness.salvos),
        }
    }
}

pub fn equip_squadron(view: &View, id: SquadronId, entity: &mut EntityCommands) {
    entity.insert(Initiative::of(view, id));
}

pub fn equip_ship(view: &View, id: ShipId, entity: &mut EntityCommands) {
    let spec = view.spec(id);
    entity.insert((
        (HexPosition::of(view, id), Speed::of(view, id), Stance::of(view, id)),
        (TurnStage::of(view, id), Status::of(view, id), ReactionFire::of(view, id)),
        (Shields::of(view, id), Armor::of(view, id), Hull::of(view, id)),
        (Ecm(spec.ecm), AntiAir(spec.aa), Init(spec.init)),
        (Heirlooms(spec.heirlooms.clone()), NamedModifiers(view.ship(id).modifiers.clone())),
    ));
    let commander_aboard = view.roster.squadron(spec.squadron).commanders_ship() == id;
    let command = CommandShip { flagship: spec.flagship, commander_aboard, bonus: spec.command };
    entity.insert_if(command, || spec.flagship || commander_aboard || spec.command > 0);
    for (weapon, slot) in spec.weapons.iter().zip(0..) {
        entity.with_related::<MountedOn>((
            Weapon { kind: weapon.kind, row: weapon.row.clone() },
            DicePool(weapon.dice),
            Readiness::of(view, (id, slot)),
        ));
    }
}

#[derive(QueryData)]
pub struct ShipSheet {
    pub speed: &'static Speed,
    pub stance: &'static Stance,
    pub stage: &'static TurnStage,
    pub status: &'static Status,
    pub shields: &'static Shields,
    pub armor: &'static Armor,
    pub hull: &'static Hull,
    pub ecm: &'static Ecm,
    pub anti_air: &'static AntiAir,
    pub init: &'static Init,
    pub reaction_fire: &'static ReactionFire,
    pub heirlooms: &'static Heirlooms,
    pub command: Option<&'static CommandShip>,
}

#[derive(QueryData)]
pub struct WeaponSheet {
    pub weapon: &'static Weapon,
    pub dice: &'static DicePool,
    pub readiness: &'static Readiness,
}

#[derive(SystemParam)]
pub struct Sheets<'w, 's> {
    index: Res<'w, UnitIndex>,
    ships: Query<'w, 's, ShipSheet>,
    mounts: Query<'w, 's, &'static Mounts>,
    weapons: Query<'w, 's, WeaponSheet>,
}

impl<'s> Sheets<'_, 's> {
    pub fn ship(&self, id: ShipId) -> Option<ShipSheetItem<'_, 's>> {
        self.ships.get(self.index.ship(id)).ok()
    }

    /// In the order of their slots.
    pub fn weapons(&self, id: ShipId) -> impl Iterator<Item = WeaponSheetItem<'_, 's>> {
        let mounts = self.mounts.get(self.index.ship(id));
        self.weapons.iter_many(mounts.into_iter().flat_map(Mounts::iter))
    }
}
