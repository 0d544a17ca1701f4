//! Hulls for record sheets and counters.

use std::any::Any;

use bevy::color::{ColorToPacked, LinearRgba, Srgba};
use image::RgbaImage;

use crate::{
    app::{art::bake::EXTENT, tabletop::Forms},
    game::{RulesetId, ShipRules, Side},
    rules::with_ruleset,
};

const WIDTH: usize = 480;

/// A [`crate::sheets::Hulls`]. The room that the maps leave for engine flames is cut off.
pub fn printed_hull(ruleset: RulesetId, class: &dyn Any, side: Side) -> Option<RgbaImage> {
    let look =
        with_ruleset!(ruleset, R => R::look(class.downcast_ref::<<R as ShipRules>::Class>()?));
    let pixels: Vec<_> = look.maps(side, WIDTH).lit().collect();
    let kept = (WIDTH as f32 * 2.0 * EXTENT.max.x / EXTENT.width()) as usize;
    let (left, top) = (WIDTH - kept, (WIDTH - kept) / 4);
    Some(RgbaImage::from_fn(kept as u32, kept as u32 / 2, |x, y| {
        let pixel = pixels[(top + y as usize) * WIDTH + left + x as usize];
        let colour = (pixel / pixel.w.max(0.01)).min(bevy::math::Vec4::ONE);
        Srgba::from(LinearRgba::new(colour.x, colour.y, colour.z, pixel.w)).to_u8_array().into()
    }))
}
