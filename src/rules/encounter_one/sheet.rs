//! A ship's record sheet: all that hidden sheets keep from the enemy.

use serde::{Deserialize, Serialize};

use super::{design::Item, geometry::Arc, problem::RuleProblem, scenario::Wear};
use crate::game::SetupError;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sheet {
    pub class: std::sync::Arc<str>,
    pub points: u32,
    /// With every Drive working.
    pub(super) full_acceleration: u8,
    pub(super) full_turns: u8,
    /// A flight's are its fighters.
    pub hull: u8,
    /// A system's place here is its slot.
    pub systems: Vec<System>,
    /// In an enemy's view, where the Drives are unknown: the Ship's Tactical Factor, as announced.
    pub(super) announced_factor: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct System {
    pub item: Item,
    /// Where a shield is aligned.
    pub arc: Arc,
    pub working: bool,
    /// This round.
    pub used: bool,
    /// Its `arc` when it was last used, which is all that the enemy knows of it.
    pub(super) seen: Option<Arc>,
}

impl System {
    pub(super) fn new(item: Item) -> Self {
        Self { item, arc: Arc::Fore, working: true, used: false, seen: None }
    }

    /// Whether it is a Probe that has had its one use.
    pub fn is_spent(&self) -> bool {
        self.item == Item::Probe && self.seen.is_some()
    }
}

impl Sheet {
    /// Each system that works, with its slot.
    pub fn working(&self) -> impl Iterator<Item = (u8, &System)> {
        let systems = self.systems.iter().enumerate().filter(|(_, system)| system.working);
        systems.map(|(slot, system)| (slot as u8, system))
    }

    /// The slot and strength of each shield that works.
    pub fn shields(&self) -> impl Iterator<Item = (u8, u8)> {
        self.working().filter_map(|(slot, system)| match system.item {
            Item::Shield(strength) => Some((slot, strength)),
            _ => None,
        })
    }

    /// The slots of the point defence mounts that can still fire this round.
    pub fn free_mounts(&self) -> impl Iterator<Item = u8> {
        self.working()
            .filter(|(_, system)| matches!(system.item, Item::PointDefence) && !system.used)
            .map(|(slot, _)| slot)
    }

    /// How many of them work.
    pub fn count(&self, item: Item) -> usize {
        self.working().filter(|(_, system)| system.item == item).count()
    }

    pub fn unspent_probe(&self) -> Option<u8> {
        let mut probes = self.working().filter(|(_, system)| system.item == Item::Probe);
        probes.find(|(_, probe)| !probe.is_spent()).map(|(slot, _)| slot)
    }

    pub fn system(&self, slot: u8) -> &System {
        &self.systems[usize::from(slot)]
    }

    pub fn acceleration(&self) -> u8 {
        self.agility().0
    }

    pub fn turns(&self) -> u8 {
        self.agility().1
    }

    /// Repairs it, and then crosses off what `wear` lists.
    pub(super) fn wear(&mut self, full_hull: u8, wear: &Wear) -> Result<(), SetupError> {
        self.hull = full_hull.saturating_sub(wear.hull).saturating_sub(wear.fighters);
        self.systems.iter_mut().for_each(|system| system.working = true);
        for &item in &wear.items {
            let lost = self.systems.iter_mut().find(|system| system.working && system.item == item);
            lost.ok_or_else(|| SetupError::new(RuleProblem::NothingToLose(item)).at("wear"))?
                .working = false;
        }
        Ok(())
    }

    pub fn is_disabled(&self) -> bool {
        disables(self.working().map(|(_, system)| system.item))
    }

    /// The share of its full Acc/Dec and Turns that the working Drives give, rounded up.
    pub fn agility(&self) -> (u8, u8) {
        let drives = self.systems.iter().filter(|system| matches!(system.item, Item::Drive));
        let (all, working) = drives
            .fold((0, 0), |(all, working), drive| (all + 1, working + u32::from(drive.working)));
        let driven = |full: u8| (u32::from(full) * working).div_ceil(all.max(1)) as u8;
        (driven(self.full_acceleration), driven(self.full_turns))
    }
}

/// Whether a ship with only these items left is disabled.
pub(super) fn disables(items: impl Iterator<Item = Item>) -> bool {
    let has = |(bridge, reactor), item| {
        (bridge || item == Item::Bridge, reactor || item == Item::Reactor)
    };
    items.fold((false, false), has) != (true, true)
}
