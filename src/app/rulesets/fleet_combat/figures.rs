//! What shows on a Fleet Combat ship's hull.

use crate::{content::hulls::Figures, rules::fleet_combat::scenario::Class};

pub fn of(class: &Class) -> Figures {
    let steps = |value: u16, step: u16| (value / step).min(9) as u8;
    Figures {
        size: class.size,
        guns: steps(class.weapon.damage.saturating_sub(100), 50),
        launchers: class
            .second_weapon
            .as_ref()
            .map_or(0, |weapon| steps(weapon.damage, 120).max(1)),
        armor: steps(class.threshold, 150),
        engines: class.impulse.saturating_sub(50) / 12,
        ..Figures::default()
    }
}
