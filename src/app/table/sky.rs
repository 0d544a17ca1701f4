//! What lies behind the ships: the sky, its nearer stars, and the grid.

use bevy::{
    image::ImageSampler,
    mesh::{MeshTag, MeshVertexBufferLayoutRef},
    prelude::*,
    render::{
        render_resource::{
            AsBindGroup, CompareFunction, RenderPipelineDescriptor, SpecializedMeshPipelineError,
        },
        renderer::RenderAdapterInfo,
    },
    shader::ShaderRef,
    sprite_render::{Material2d, Material2dKey, Material2dPlugin},
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    TableSystems,
    board::{Board, Grid},
    camera::TableCamera,
    glow::{Glows, Shape},
    layer,
    materials::{colour_bytes, texture},
};
use crate::app::{
    art::sky::{SIZE, Sky},
    screen::Screen,
    shell::{idle::Redraw, settings::Settings},
};

/// The sky is this much larger than the window, so that it can drift.
const OVERSCAN: f32 = 1.06;
const NEAR_STARS: usize = 70;
const GRID_BRIGHTNESS: f32 = 0.022;

pub fn plugin(app: &mut App) {
    app.add_plugins(Material2dPlugin::<SkyMaterial>::default());
    app.init_resource::<Backdrop>().add_systems(OnExit(Screen::Loading), spawn);
    // With no renderer, nobody would see it.
    let systems = (paint.run_if(resource_exists::<RenderAdapterInfo>), drift, rule_grid);
    app.add_systems(Update, systems.chain().after(TableSystems));
}

#[derive(Resource)]
pub struct Backdrop {
    /// What should be shown. The last one stays until this has been painted.
    pub sky: Sky,
    /// Where the player is looking, around which the grid is brighter.
    pub focus: Option<Vec2>,
    shown: Option<Sky>,
    painting: Option<(Sky, Task<Image>)>,
}

impl Default for Backdrop {
    fn default() -> Self {
        let sky = Sky { seed: rand::random(), is_plain: false };
        Self { sky, focus: None, shown: None, painting: None }
    }
}

impl Backdrop {
    pub fn is_painted(&self) -> bool {
        self.shown == Some(self.sky)
    }
}

#[derive(Asset, AsBindGroup, Clone, PartialEq, TypePath)]
#[bind_group_data(Lines)]
struct SkyMaterial {
    lines: Lines,
    #[uniform(0)]
    bounds: Vec4,
    #[uniform(1)]
    grid: Vec4,
    #[uniform(2)]
    focus: Vec4,
    #[texture(3)]
    #[sampler(4)]
    sky: Handle<Image>,
}

/// Each has a shader of its own, since a software renderer runs both sides of a branch.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Lines {
    None,
    Squares,
    Hexes,
}

impl From<&SkyMaterial> for Lines {
    fn from(material: &SkyMaterial) -> Self {
        material.lines
    }
}

impl Material2d for SkyMaterial {
    fn specialize(
        pipeline: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let names = &["GRID", "HEXES"][..key.bind_group_data as usize];
        pipeline
            .fragment
            .iter_mut()
            .for_each(|stage| stage.shader_defs.extend(names.iter().map(|&name| name.into())));
        // It is behind everything.
        pipeline.depth_stencil.iter_mut().for_each(|depth| {
            (depth.depth_write_enabled, depth.depth_compare) =
                (Some(false), Some(CompareFunction::Always));
        });
        Ok(())
    }

    fn fragment_shader() -> ShaderRef {
        "embedded://shaders/sky.wgsl".into()
    }
}

#[derive(Component)]
struct NearStar {
    /// As shares of the window.
    at: Vec2,
    /// From 0 to 1. The nearer, the more it moves with the table.
    nearness: f32,
    colour: Vec3,
}

fn spawn(world: &mut World) -> Result {
    let camera = world.query_filtered::<Entity, With<Camera>>().single(world)?;
    let sky = world.add_asset(texture([1, 1], 1, vec![11, 14, 23, 255]));
    let material = SkyMaterial {
        lines: Lines::None,
        bounds: Vec4::ZERO,
        grid: Vec4::ZERO,
        focus: Vec4::ZERO,
        sky,
    };
    let (mesh, material) = (world.add_asset(Rectangle::new(1.0, 1.0)), world.add_asset(material));
    world.spawn((Mesh2d(mesh), MeshMaterial2d::<SkyMaterial>(material), ChildOf(camera)));
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..NEAR_STARS {
        let star = NearStar {
            at: Vec2::new(rng.random(), rng.random()),
            nearness: rng.random::<f32>().powi(3),
            colour: Vec3::new(1.0, 0.85, 0.7).lerp(Vec3::new(0.65, 0.8, 1.0), rng.random()),
        };
        let glow = world.resource::<Glows>().square();
        world.spawn((star, glow, ChildOf(camera)));
    }
    Ok(())
}

fn paint(
    mut backdrop: ResMut<Backdrop>,
    material: Single<&MeshMaterial2d<SkyMaterial>>,
    mut materials: ResMut<Assets<SkyMaterial>>,
    mut images: ResMut<Assets<Image>>,
    adapter: Res<RenderAdapterInfo>,
    mut redraw: ResMut<Redraw>,
) {
    if backdrop.is_painted() {
        return;
    }
    redraw.request();
    let wanted = backdrop.sky;
    backdrop.painting.take_if(|(sky, _)| *sky != wanted);
    let (_, task) = backdrop.painting.get_or_insert_with(|| {
        let work = async move {
            texture(
                SIZE,
                1,
                wanted
                    .paint()
                    .into_iter()
                    .flat_map(|pixel| colour_bytes(pixel.extend(1.0)))
                    .collect(),
            )
        };
        (wanted, AsyncComputeTaskPool::get().spawn(work))
    });
    if let Some((image, mut material)) =
        check_ready(task).and_then(|image| Some((image, materials.get_mut(*material)?)))
    {
        // Smoothing the whole window costs a software renderer a good part of its frame.
        let in_software = adapter.device_type == wgpu::DeviceType::Cpu;
        let sampler = if in_software { ImageSampler::nearest() } else { ImageSampler::linear() };
        material.sky = images.add(Image { sampler, ..image });
        (backdrop.shown, backdrop.painting) = (Some(wanted), None);
    }
}

/// The sky and its stars belong to the camera, and move a little as it does.
fn drift(
    backdrop: Res<Backdrop>,
    (camera, board, settings): (Res<TableCamera>, Option<Res<Board>>, Res<Settings>),
    window: Single<&Window>,
    mut sky: Single<&mut Transform, With<MeshMaterial2d<SkyMaterial>>>,
    mut stars: Query<
        (&NearStar, &mut Transform, &mut MeshTag),
        Without<MeshMaterial2d<SkyMaterial>>,
    >,
) {
    let (window, pixels) = (window.size(), Vec2::from(SIZE.map(|side| side as f32)));
    let panned = board.filter(|_| !settings.reduced_motion).map_or(Vec2::ZERO, |board| {
        ((board.bounds.center() - camera.middle()) / board.bounds.width())
            .clamp(Vec2::NEG_ONE, Vec2::ONE)
    });
    let scale = (window / pixels).max_element() * OVERSCAN;
    let shift = panned * window * (OVERSCAN - 1.0) / 2.0;
    sky.set_if_neq(
        super::in_world(shift, 0.0, layer::SKY).with_scale((pixels * scale).extend(1.0)),
    );
    let body = backdrop.shown.and_then(Sky::body);
    for (star, mut place, mut tag) in &mut stars {
        let at = ((star.at + panned * (0.06 + 0.14 * star.nearness)).fract_gl() - 0.5) * window;
        let hidden = body.is_some_and(|(centre, radius)| {
            ((at - shift) / scale + pixels / 2.0).distance(centre) < radius
        });
        let size = Vec3::splat((5.0 + 8.0 * star.nearness) * scale.max(1.0));
        place.set_if_neq(super::in_world(at, 0.0, layer::STARS).with_scale(size));
        tag.set_if_neq(
            Shape::Spot.tag(star.colour, if hidden { 0.0 } else { 0.25 + 0.45 * star.nearness }),
        );
    }
}

fn rule_grid(
    mut backdrop: ResMut<Backdrop>,
    board: Option<Res<Board>>,
    camera: Res<TableCamera>,
    handle: Single<&MeshMaterial2d<SkyMaterial>>,
    mut materials: ResMut<Assets<SkyMaterial>>,
) {
    let Some(shown) = materials.get(*handle) else { return };
    let (mut wanted, zoom) =
        (SkyMaterial { lines: Lines::None, ..shown.clone() }, camera.shown.zoom);
    if let Some(board) = board.filter(|board| !matches!(board.grid, Grid::None)) {
        let (lines, step) = if let Grid::Squares(step) = board.grid {
            (Lines::Squares, step)
        } else {
            (Lines::Hexes, 1.0)
        };
        wanted.lines = lines;
        // Lines that are only a few points apart would be a haze.
        let legible = ((step * zoom - 4.0) / 24.0).clamp(0.0, 1.0);
        wanted.bounds = board.bounds.min.extend(board.bounds.max.x).extend(board.bounds.max.y);
        wanted.grid = Vec4::new(step, step.recip(), zoom / 1.1, GRID_BRIGHTNESS * legible);
        wanted.focus =
            backdrop.focus.take().map_or(Vec4::ZERO, |at| at.extend(0.2 / step).extend(3.0));
    }
    if wanted != *shown
        && let Some(mut material) = materials.get_mut(*handle)
    {
        *material = wanted;
    }
}
