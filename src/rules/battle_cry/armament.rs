//! A ship's weapons as pools of dice, from the mounts that its class lists.

use serde::{Deserialize, Serialize};

use super::{
    design::{Class, Heirloom},
    problem::RuleProblem,
    roster::Roster,
    tables::{WeaponKind, WeaponRow},
};
use crate::game::SetupError;

/// A ship's weapons are named by the bits of one byte.
pub const MOST_WEAPONS: usize = 8;
pub(super) const MOST_DICE: usize = MOST_WEAPONS * u8::MAX as usize;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Weapon {
    pub kind: WeaponKind,
    pub dice: u16,
    pub magazine: Option<u8>,
    pub row: WeaponRow,
}

impl Weapon {
    pub fn meets_anti_air(&self) -> bool {
        self.row.counter == Some(super::tables::Counter::AntiAir)
    }
}

/// How mounts become weapons. A save names weapons by slot, so its battle must keep its way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mounts {
    /// Each is a weapon, as in the saves that do not say.
    #[default]
    Separate,
    /// Those of one kind are one weapon.
    Pooled,
}

pub(super) fn weapons(
    roster: &Roster,
    class: &Class,
    space: u32,
    heirlooms: &[Heirloom],
) -> Result<Vec<Weapon>, SetupError> {
    let (options, tables) = (roster.options, &roster.tables);
    let dice: usize = class.weapons.iter().map(|mount| usize::from(mount.dice)).sum();
    SetupError::unless_at_most(dice, ("a ship", MOST_DICE, "dice"))?;
    let of_the_wall = space >= tables.options.ship_of_the_wall_space;
    let mut pools: Vec<(WeaponKind, u16, Option<u8>)> = Vec::new();
    for mount in &class.weapons {
        let (kind, magazine) =
            (kind_in_play(roster, mount.kind, of_the_wall), mount.magazine(&tables.building));
        let joins = |pool: &&mut (_, _, _)| {
            roster.mounts == Mounts::Pooled && (pool.0, pool.2) == (kind, magazine)
        };
        match pools.iter_mut().find(joins) {
            Some((_, dice, _)) => *dice += u16::from(mount.dice),
            None => pools.push((kind, mount.dice.into(), magazine)),
        }
    }
    let battery = pools.iter().position(|pool| pool.0 == WeaponKind::HiVector);
    if let Some(main) = battery.filter(|_| roster.mounts == Mounts::Pooled) {
        let quick = pools[main].1 / 2;
        pools[main].1 -= quick;
        pools
            .splice(main + 1..main + 1, (quick > 0).then_some((WeaponKind::QfVector, quick, None)));
    }
    SetupError::unless_at_most(pools.len(), ("a ship", MOST_WEAPONS, "weapons"))?;
    SetupError::unless(pools.iter().filter(|pool| pool.2.is_some()).count() <= 1, || {
        RuleProblem::MixedSalvos
    })?;

    let weapon = |(kind, dice, magazine): (WeaponKind, u16, Option<u8>)| {
        let mut row = (tables.weapons.get(&kind).cloned())
            .ok_or_else(|| SetupError::new(RuleProblem::NotInTable(kind)))?;
        if let Some(fastest) = row.fastest_hull.filter(|&fastest| class.speed > fastest) {
            let listed = if kind == WeaponKind::RayBeam { WeaponKind::FortCannon } else { kind };
            return Err(SetupError::new(RuleProblem::TooFast { weapon: listed, fastest }));
        }
        if heirlooms.contains(&Heirloom::Epitaph) {
            row.range.1 = row.range.1.saturating_add(row.epitaph_range);
        }
        let least = if options.four_salvos { tables.options.salvos } else { 0 };
        Ok(Weapon { kind, dice, magazine: magazine.map(|salvos| salvos.max(least)), row })
    };
    pools.into_iter().map(weapon).collect()
}

/// Under the options. Half of a pool of HI beams are still to become QF.
fn kind_in_play(roster: &Roster, listed: WeaponKind, of_the_wall: bool) -> WeaponKind {
    match listed {
        WeaponKind::Lance if roster.options.early_lances => WeaponKind::EarlyLance,
        _ if !roster.options.great_rescheme => listed,
        WeaponKind::ErLaser if roster.mounts == Mounts::Separate => WeaponKind::HiVector,
        WeaponKind::Laser | WeaponKind::ErLaser if of_the_wall => WeaponKind::HiVector,
        WeaponKind::Laser | WeaponKind::ErLaser => WeaponKind::QfVector,
        WeaponKind::FortCannon => WeaponKind::RayBeam,
        _ => listed,
    }
}
