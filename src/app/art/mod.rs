//! The game's pictures, made from shapes and noise when they are first needed.

pub mod bake;
mod factions;
mod noise;
pub mod planet;
mod plates;
pub mod scenery;
pub mod sky;

use std::sync::Arc;

use bevy::math::Vec3;

use crate::{
    content::{
        hulls::{Faction, Figures, NAMED},
        silhouette,
    },
    game::Side,
};
use bake::Maps;

/// Towards the star that lights the table. The shader `hull.wgsl` has the same.
pub const SUN: Vec3 = Vec3::new(-0.55, -0.62, 0.56);

/// How a ship is drawn.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Look {
    Hull(Faction, Figures),
    /// The player's own, as the class stores it, and the class's size.
    Picture(Arc<str>, u8),
}

impl Look {
    /// Of a class with that silhouette and those figures.
    pub fn of(silhouette: &Arc<str>, figures: Figures) -> Self {
        if silhouette::is_picture(silhouette) {
            return Self::Picture(silhouette.clone(), figures.size);
        }
        let named = NAMED.iter().find(|named| named.0 == &**silhouette);
        Self::Hull(Faction::of(silhouette), named.map_or(figures, |named| named.2))
    }

    /// In counter widths, so that size shows class.
    pub fn length(&self) -> f32 {
        let (Self::Hull(_, Figures { size, .. }) | Self::Picture(_, size)) = *self;
        let fills = if matches!(self, Self::Picture(..)) {
            bake::EXTENT.height() / bake::LENGTH
        } else {
            1.0
        };
        (0.7 + 0.055 * f32::from(size.clamp(1, 10))) / fills
    }

    /// How many of a flight's lanes would span its maps. A single ship has none.
    pub fn lanes(&self) -> f32 {
        match self {
            Self::Hull(_, Figures { flight: true, .. }) => bake::EXTENT.height() / factions::LANE,
            _ => 0.0,
        }
    }

    pub fn maps(&self, side: Side, width: usize) -> Maps {
        match self {
            &Self::Hull(faction, figures) => bake::hull(
                &factions::hull(faction, figures),
                &factions::materials(faction),
                paint(side),
                width,
            ),
            Self::Picture(stored, _) => {
                let picture = silhouette::picture(stored).and_then(Result::ok).unwrap_or_default();
                bake::picture(&picture, paint(side), width)
            }
        }
    }
}

/// The side's colour on a hull, which is deeper than on a panel because it is lit. It is linear.
pub fn paint(side: Side) -> Vec3 {
    [Vec3::new(0.02, 0.27, 0.95), Vec3::new(1.0, 0.25, 0.012)][side.index()]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn colours(look: &Look) -> Vec<bevy::math::Vec4> {
        look.maps(Side::First, 96).texels.iter().map(|texel| texel.colour).collect()
    }

    #[test]
    fn every_named_silhouette_is_a_hull_of_its_own_with_an_engine() {
        let mut seen = Vec::new();
        for (name, ..) in NAMED {
            let look = Look::of(&(*name).into(), Figures::default());
            let texels = look.maps(Side::First, 96).texels;
            assert!(texels.iter().filter(|texel| texel.colour.w == 1.0).count() > 40, "{name}");
            assert!(texels.iter().any(|texel| texel.colour.w == 0.0 && texel.glow > 0.5), "{name}");
            assert!(!seen.contains(&colours(&look)), "{name}");
            seen.push(colours(&look));
        }
    }

    #[test]
    fn each_figure_of_a_design_shows_in_each_factions_style() {
        let plain = Figures { size: 5, engines: 1, ..Figures::default() };
        let most = Figures {
            size: 255,
            guns: 255,
            launchers: 255,
            lances: 255,
            armor: 255,
            engines: 255,
            bays: 255,
            flight: true,
        };
        for faction in Faction::ALL {
            let drawn = |figures| colours(&Look::of(&faction.key().into(), figures));
            for changed in [
                Figures { size: 8, ..plain },
                Figures { guns: 2, ..plain },
                Figures { launchers: 2, ..plain },
                Figures { lances: 1, ..plain },
                Figures { armor: 2, ..plain },
                Figures { engines: 3, ..plain },
                Figures { bays: 2, ..plain },
                Figures::default(),
                most,
            ] {
                assert!(drawn(changed) != drawn(plain), "{faction:?} {changed:?}");
            }
        }
    }
}
