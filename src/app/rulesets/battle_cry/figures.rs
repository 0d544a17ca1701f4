//! What shows on a Battle Cry ship's hull.

use crate::{content::hulls::Figures, rules::battle_cry::tables::WeaponKind};

/// `weapons` gives each one's dice.
pub fn of(
    hp: u8,
    armor: f32,
    speed: u8,
    weapons: impl Iterator<Item = (WeaponKind, u16)>,
) -> Figures {
    let mut figures = Figures {
        size: (hp / 2).max(1),
        armor: (armor / 2.5) as u8,
        engines: speed.saturating_sub(1),
        ..Figures::default()
    };
    for (kind, dice) in weapons {
        let (mounts, dice_each) = match kind {
            WeaponKind::Missile | WeaponKind::Antimatter => (&mut figures.launchers, 2),
            WeaponKind::Lance
            | WeaponKind::EarlyLance
            | WeaponKind::SpinalCannon
            | WeaponKind::FortCannon => (&mut figures.lances, 5),
            _ => (&mut figures.guns, 2),
        };
        *mounts = mounts.saturating_add(u8::try_from(dice.div_ceil(dice_each)).unwrap_or(u8::MAX));
    }
    figures
}
