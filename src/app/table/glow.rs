//! Light on the table: beams, flames, sparks and the nearer stars.

use bevy::{
    mesh::MeshTag, prelude::*, render::render_resource::AsBindGroup,
    sprite_render::Material2dPlugin,
};

use super::materials::tagged_material;

pub fn plugin(app: &mut App) {
    app.add_plugins(Material2dPlugin::<GlowMaterial>::default()).init_resource::<Glows>();
}

#[derive(Asset, AsBindGroup, Clone, TypePath)]
pub struct GlowMaterial {}

tagged_material!(GlowMaterial, "embedded://shaders/glow.wgsl");

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Spot,
    Beam,
    /// Bright at its head, and fading behind.
    Streak,
    Ring,
    /// A bubble that has been struck at its front.
    Shield,
    Fire,
}

impl Shape {
    /// `colour` is sRGB, and `strength` from 0 to 1.
    pub fn tag(self, colour: Vec3, strength: f32) -> MeshTag {
        let [red, green, blue] =
            (colour.clamp(Vec3::ZERO, Vec3::ONE) * 127.0).as_uvec3().to_array();
        let strength = u32::from((strength * 255.0) as u8);
        MeshTag(red | green << 7 | blue << 14 | strength << 21 | (self as u32) << 29)
    }
}

#[derive(Resource)]
pub struct Glows(Mesh2d, MeshMaterial2d<GlowMaterial>);

impl FromWorld for Glows {
    fn from_world(world: &mut World) -> Self {
        Self(
            Mesh2d(world.add_asset(Rectangle::new(1.0, 1.0))),
            MeshMaterial2d(world.add_asset(GlowMaterial {})),
        )
    }
}

impl Glows {
    /// A square of width 1, which is dark until it is given a tag.
    pub fn square(&self) -> impl Bundle + use<> {
        (self.0.clone(), self.1.clone(), MeshTag(0))
    }
}
