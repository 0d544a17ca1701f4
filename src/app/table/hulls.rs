//! The lit hulls that ships are drawn with.

use bevy::{
    ecs::system::SystemParam, mesh::MeshTag, platform::collections::HashMap, prelude::*,
    render::render_resource::AsBindGroup, sprite_render::Material2dPlugin,
};

use super::{
    board::Board,
    materials::{bytes, colour_bytes, tagged_material, texture},
    units::{Activity, Bars},
};
use crate::{
    app::{
        art::{
            self, Look,
            bake::{self, Texel},
        },
        shell::idle::Redraw,
        widgets::Gauge,
    },
    game::{Fate, Side},
};

const MAP_WIDTH: usize = 384;
const MIPMAPS: usize = 7;
/// Between these lengths on the screen a hull turns into a plain counter in its side's colour.
const PLAIN_AND_DETAILED: [f32; 2] = [12.0, 26.0];

pub fn plugin(app: &mut App) {
    app.add_plugins(Material2dPlugin::<HullMaterial>::default()).init_resource::<Baked>();
    let forget = |mut baked: ResMut<Baked>| baked.materials.clear();
    app.add_systems(PreUpdate, forget.run_if(resource_removed::<Board>));
}

#[derive(Asset, AsBindGroup, Clone, TypePath)]
pub struct HullMaterial {
    #[uniform(0)]
    paint: Vec4,
    #[texture(1)]
    #[sampler(2)]
    colour: Handle<Image>,
    #[texture(3)]
    relief: Handle<Image>,
}

tagged_material!(HullMaterial, "embedded://shaders/hull.wgsl");

#[derive(Resource)]
struct Baked {
    /// For a hull of length 1.
    mesh: Handle<Mesh>,
    /// Each with its place in the order of baking.
    materials: HashMap<(Look, Side), (Handle<HullMaterial>, usize)>,
}

impl FromWorld for Baked {
    fn from_world(world: &mut World) -> Self {
        let [size, centre] =
            [bake::EXTENT.size(), bake::EXTENT.center()].map(|part| part / bake::LENGTH);
        let mesh = Mesh::from(Rectangle::from_size(size)).translated_by(centre.extend(0.0));
        Self { mesh: world.add_asset(mesh), materials: default() }
    }
}

/// How far in front of its layer a hull lies. Like hulls share a depth, so that they are drawn in one batch.
#[derive(Component)]
pub struct Depth(pub f32);

#[derive(SystemParam)]
pub struct Hulls<'w> {
    baked: ResMut<'w, Baked>,
    images: ResMut<'w, Assets<Image>>,
    materials: ResMut<'w, Assets<HullMaterial>>,
    redraw: ResMut<'w, Redraw>,
}

impl Hulls<'_> {
    /// It is unseen until it is given a [`Condition`]'s tag.
    pub fn of(&mut self, look: &Look, side: Side) -> impl Bundle + use<> {
        let Baked { mesh, materials } = &mut *self.baked;
        let count = materials.len();
        let (material, place) = materials.entry((look.clone(), side)).or_insert_with(|| {
            self.redraw.request();
            let levels =
                std::iter::successors(Some(look.maps(side, MAP_WIDTH)), |maps| Some(maps.halved()));
            let texels: Vec<_> = levels.take(MIPMAPS).flat_map(|maps| maps.texels).collect();
            let mut map = |pixel: fn(&Texel) -> [u8; 4]| {
                self.images.add(texture(
                    [MAP_WIDTH, MAP_WIDTH / 2],
                    MIPMAPS,
                    texels.iter().flat_map(pixel).collect(),
                ))
            };
            let colour = map(|texel| colour_bytes(texel.colour));
            let relief = map(|texel| {
                bytes((texel.normal * 0.5 + 0.5).extend(texel.glow).extend(texel.frailty))
            });
            (
                self.materials.add(HullMaterial {
                    paint: art::paint(side).extend(look.lanes()),
                    colour,
                    relief,
                }),
                count,
            )
        });
        (
            Mesh2d(mesh.clone()),
            MeshMaterial2d(material.clone()),
            MeshTag(0),
            Depth(*place as f32 / 1024.0),
        )
    }
}

/// How one ship differs from its class. Each part is from 0 to 1.
#[derive(Clone, Copy)]
pub struct Condition {
    /// At 1 it is a wreck.
    pub damage: f32,
    pub thrust: f32,
    pub opacity: f32,
}

impl Condition {
    pub fn of(activity: Activity, bars: &Bars, thrust: f32) -> Self {
        let lost = |gauge: Gauge| {
            if gauge.full > 0.0 { 1.0 - gauge.share() } else { 0.0 }
        };
        let damage = (0.3 * lost(bars.armor) + 0.85 * lost(bars.hull)).min(0.95);
        match activity {
            Activity::Out(Fate::Destroyed) => Self { damage: 1.0, thrust: 0.0, opacity: 0.9 },
            Activity::Out(Fate::Disabled) => Self { damage: 0.98, thrust: 0.0, opacity: 1.0 },
            Activity::Out(_) => Self { damage, thrust, opacity: 0.0 },
            _ => Self { damage, thrust, opacity: 1.0 },
        }
    }

    /// For a hull that is so many points long on the screen.
    pub fn tag(self, length: f32) -> MeshTag {
        let [plain, detailed] = PLAIN_AND_DETAILED;
        let plainness = (detailed - length) / (detailed - plain);
        MeshTag(u32::from_le_bytes(bytes(Vec4::new(
            self.damage,
            self.thrust,
            self.opacity,
            plainness,
        ))))
    }
}
