//! What Fleet Combat's wings and ships are made of.

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    prelude::*,
};

use super::View;
use crate::{
    app::{
        battle::components::FromView,
        table::units::{Ship, UnitIndex},
    },
    game::{Fate, Modifiers, ShipId},
    rules::fleet_combat::{
        WingId, command,
        edit::Stat,
        figures::Figures,
        maneuver::Posture,
        pairing,
        scenario::{Armament, KeyBonus},
        state::Stage,
    },
};

/// A ship's. With none left, it is destroyed.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Size {
    pub left: u8,
    pub full: u8,
}

impl FromView<View, ShipId> for Size {
    fn of(view: &View, id: ShipId) -> Self {
        Self { left: view.left(id), full: view.roster.ship(id).size }
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Threshold(pub u16);

/// The main weapon, and any second.
#[derive(Component, Clone, Debug, PartialEq)]
pub struct Weapons(pub Vec<Armament>);

/// Marks a ship with a name of its own.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Named;

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct CommandShip;

/// Marks the command ship that is the fleet's too.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Flagship;

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct KeyShip(pub KeyBonus);

/// A wing's, as are all that follow.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Status(pub Fate);

impl FromView<View, WingId> for Status {
    fn of(view: &View, id: WingId) -> Self {
        Self(view.wing(id).fate)
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct WingSize {
    pub ships: u16,
    pub size: u32,
}

impl FromView<View, WingId> for WingSize {
    fn of(view: &View, id: WingId) -> Self {
        let Figures { ships, size, .. } = view.figures(id);
        Self { ships, size }
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct StartingSize(pub WingSize);

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Offense {
    /// With the main weapon, and with the second.
    pub by_weapon: [u16; 2],
    pub key_bonus: u8,
}

impl FromView<View, WingId> for Offense {
    fn of(view: &View, id: WingId) -> Self {
        let figures = view.figures(id);
        Self { by_weapon: figures.offense, key_bonus: figures.key[0] }
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Defense(pub u16);

impl FromView<View, WingId> for Defense {
    fn of(view: &View, id: WingId) -> Self {
        Self(view.figures(id).defense)
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Handling {
    pub movement: u8,
    /// With any key ship's bonus.
    pub maneuverability: u8,
}

impl FromView<View, WingId> for Handling {
    fn of(view: &View, id: WingId) -> Self {
        let figures = view.figures(id);
        Self { movement: figures.movement, maneuverability: figures.bulk() }
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Skills {
    pub fleet: u8,
    pub tactical: u8,
}

impl FromView<View, WingId> for Skills {
    fn of(view: &View, id: WingId) -> Self {
        let Figures { fleet, tactical, .. } = view.figures(id);
        Self { fleet, tactical }
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Initiative {
    /// Once it has been rolled for this round.
    pub margin: Option<i16>,
    pub place: u8,
    /// Whether it has won the planet for this round.
    pub holds_planet: bool,
}

impl FromView<View, WingId> for Initiative {
    fn of(view: &View, id: WingId) -> Self {
        let turn = view.wing(id).turn;
        Self { margin: turn.margin, place: turn.place, holds_planet: turn.holds_planet }
    }
}

/// Those that it has flown in this round.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Patterns(pub Posture);

impl FromView<View, WingId> for Patterns {
    fn of(view: &View, id: WingId) -> Self {
        Self(view.wing(id).turn.posture)
    }
}

#[derive(Component, Clone, Debug, PartialEq)]
pub struct EngagedWith {
    /// The wings that it attacks, or is attacked by.
    pub wings: Vec<WingId>,
    /// The engagement that is being fought is one of its own.
    pub fighting: bool,
}

impl FromView<View, WingId> for EngagedWith {
    fn of(view: &View, id: WingId) -> Self {
        let current = match view.stage {
            Stage::Fighting(number, _) => view.engagements.get(usize::from(number)),
            _ => None,
        };
        Self {
            wings: pairing::opponents(view, id).collect(),
            fighting: current.is_some_and(|engagement| engagement.involves(id)),
        }
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Orders {
    pub withdrawing: bool,
    pub standing: bool,
    pub sent_to_planet: bool,
}

impl FromView<View, WingId> for Orders {
    fn of(view: &View, id: WingId) -> Self {
        let wing = view.wing(id);
        Self {
            withdrawing: wing.withdrawing,
            standing: wing.standing_orders.is_some(),
            sent_to_planet: view.is_sent_to_planet(id),
        }
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Leaderless(pub bool);

impl FromView<View, WingId> for Leaderless {
    fn of(view: &View, id: WingId) -> Self {
        Self(command::is_leaderless(view, id))
    }
}

/// The referee's.
#[derive(Component, Clone, Debug, PartialEq)]
pub struct NamedModifiers(pub Modifiers<Stat>);

pub fn equip_squadron(view: &View, id: WingId, entity: &mut EntityCommands) {
    let wing = view.wing(id);
    let Figures { ships, size, .. } = Figures::at_start(&view.roster, &wing.plan);
    entity.insert((
        (Status::of(view, id), WingSize::of(view, id), StartingSize(WingSize { ships, size })),
        (
            Offense::of(view, id),
            Defense::of(view, id),
            Handling::of(view, id),
            Skills::of(view, id),
        ),
        (Initiative::of(view, id), Patterns::of(view, id), EngagedWith::of(view, id)),
        (Orders::of(view, id), Leaderless::of(view, id), NamedModifiers(wing.modifiers.clone())),
    ));
}

pub fn equip_ship(view: &View, wing: WingId, id: ShipId, entity: &mut EntityCommands) {
    let (class, plan) = (view.roster.class(id), &view.wing(wing).plan);
    let weapons = [&class.weapon].into_iter().chain(&class.second_weapon).cloned().collect();
    entity.insert((Size::of(view, id), Threshold(class.threshold), Weapons(weapons)));
    entity.insert_if(Named, || view.roster.ship(id).name.is_some());
    if plan.command_ship == Some(id) {
        entity.insert(CommandShip).insert_if(Flagship, || plan.flagship);
    }
    if let Some(key) = plan.key_ship.filter(|key| key.ship == id) {
        entity.insert(KeyShip(key.key));
    }
}

#[derive(QueryData)]
pub struct ShipSheet {
    pub ship: &'static Ship,
    pub size: &'static Size,
    pub threshold: &'static Threshold,
    pub weapons: &'static Weapons,
    pub named: Has<Named>,
    pub command_ship: Has<CommandShip>,
    pub flagship: Has<Flagship>,
    pub key: Option<&'static KeyShip>,
}

#[derive(QueryData)]
pub struct WingSheet {
    pub offense: &'static Offense,
    pub defense: &'static Defense,
    pub handling: &'static Handling,
    pub skills: &'static Skills,
}

#[derive(SystemParam)]
pub struct Sheets<'w, 's> {
    index: Res<'w, UnitIndex>,
    ships: Query<'w, 's, ShipSheet>,
    wings: Query<'w, 's, WingSheet>,
}

impl<'s> Sheets<'_, 's> {
    pub fn ship(&self, id: ShipId) -> Option<ShipSheetItem<'_, 's>> {
        self.ships.get(self.index.ship(id)).ok()
    }

    pub fn wing(&self, id: WingId) -> Option<WingSheetItem<'_, 's>> {
        self.wings.get(self.index.squadron(id)).ok()
    }
}
