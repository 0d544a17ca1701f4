//! Art, fonts and sound, which `bevy_asset_loader` loads from the bytes that `content` embeds.

use std::{io, sync::Arc};

use bevy::{
    asset::{
        AssetLoader, LoadContext, RenderAssetUsages, io::Reader,
        io::embedded::EmbeddedAssetRegistry,
    },
    platform::collections::HashMap,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use bevy_asset_loader::{mapped::AssetFileStem, prelude::*};
use bevy_egui::EguiContexts;
use resvg::{tiny_skia, usvg};

use super::idle::keep_drawing;
use crate::{
    app::{screen::Screen, theme},
    content::{ASSETS, silhouette},
};

/// The largest of a drawing's mipmaps is this many pixels square.
pub const DRAWING_SIZE: u32 = 256;

pub fn plugin(app: &mut App) {
    let registry = app.world().resource::<EmbeddedAssetRegistry>();
    let folders = ["art", "art/ships", "fonts", "sound"]
        .into_iter()
        .filter_map(|folder| ASSETS.get_dir(folder));
    for file in folders.flat_map(|folder| folder.files()) {
        registry.insert_asset(file.path().to_owned(), file.path(), file.contents());
    }
    app.init_asset::<Typeface>()
        .register_asset_loader(Loader(["otf"], |bytes| Ok(Typeface(bytes))))
        .register_asset_loader(Loader(["svg"], drawn));
    app.add_loading_state(
        LoadingState::new(Screen::Loading).continue_to_state(Screen::Menu).load_collection::<Art>(),
    );
    app.add_systems(Update, keep_drawing.run_if(in_state(Screen::Loading)));
    app.add_systems(OnExit(Screen::Loading), install_theme);
}

fn install_theme(
    mut contexts: EguiContexts,
    art: Res<Art>,
    typefaces: Res<Assets<Typeface>>,
) -> Result {
    let bytes = |face| typefaces.get(face).map(|face| face.0.clone()).ok_or("a font is missing");
    theme::install(contexts.ctx_mut()?, bytes(&art.regular)?, bytes(&art.bold)?);
    Ok(())
}

#[derive(AssetCollection, Resource)]
pub struct Art {
    #[asset(path = "embedded://art/ships", collection(typed, mapped))]
    ships: HashMap<AssetFileStem, Handle<Image>>,
    #[asset(path = "embedded://art/ships/cruiser.svg")]
    any_ship: Handle<Image>,
    #[asset(path = "embedded://art/hex-outline.svg")]
    pub hex: Handle<Image>,
    #[asset(path = "embedded://art/ring.svg")]
    pub ring: Handle<Image>,
    #[asset(path = "embedded://art/glow.svg")]
    pub glow: Handle<Image>,
    #[asset(path = "embedded://art/beam.svg")]
    pub beam: Handle<Image>,
    #[asset(path = "embedded://fonts/Inter-Regular.otf")]
    pub regular: Handle<Typeface>,
    #[asset(path = "embedded://fonts/Inter-SemiBold.otf")]
    pub bold: Handle<Typeface>,
    #[asset(path = "embedded://sound", collection(typed, mapped))]
    pub sounds: HashMap<AssetFileStem, Handle<AudioSource>>,
    /// The players' own.
    pictures: HashMap<Arc<str>, Handle<Image>>,
}

impl Art {
    /// A class with no silhouette gets a plain one.
    pub fn ship(&self, silhouette: &str) -> Handle<Image> {
        self.ships
            .get(silhouette)
            .or(self.pictures.get(silhouette))
            .unwrap_or(&self.any_ship)
            .clone()
    }
}

/// Makes sprites of those silhouettes that are pictures, in place of the last battle's.
pub fn learn_pictures(world: &mut World, silhouettes: Vec<Arc<str>>) {
    let mut images = world.resource_mut::<Assets<Image>>();
    let sprite = |silhouette: Arc<str>| {
        let picture = silhouette::picture(&silhouette)?.ok()?;
        Some((silhouette, images.add(mipmapped(|size| scaled(&picture, size)))))
    };
    let pictures = silhouettes.into_iter().filter_map(sprite).collect();
    world.resource_mut::<Art>().pictures = pictures;
}

/// The silhouette at that size, for a panel.
pub fn ship_pixels(silhouette: &str, size: u32) -> Vec<u8> {
    if let Some(Ok(picture)) = silhouette::picture(silhouette) {
        return scaled(&picture, size);
    }
    let file = [silhouette, "cruiser"]
        .into_iter()
        .find_map(|name| ASSETS.get_file(format!("art/ships/{name}.svg")));
    let drawing = file.and_then(|file| usvg::Tree::from_data(file.contents(), &default()).ok());
    drawing.map_or_else(|| vec![0; (4 * size * size) as usize], |drawing| pixels(&drawing, size))
}

fn scaled(picture: &image::RgbaImage, size: u32) -> Vec<u8> {
    image::imageops::resize(picture, size, size, image::imageops::FilterType::Triangle).into_raw()
}

/// `pixels` draws it at any size.
fn mipmapped(pixels: impl Fn(u32) -> Vec<u8>) -> Image {
    let size = Extent3d { width: DRAWING_SIZE, height: DRAWING_SIZE, depth_or_array_layers: 1 };
    let (format, usage) = (TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::default());
    let mut image = Image::new_uninit(size, TextureDimension::D2, format, usage);
    let levels = DRAWING_SIZE.ilog2() + 1;
    image.texture_descriptor.mip_level_count = levels;
    image.data = Some((0..levels).flat_map(|level| pixels(DRAWING_SIZE >> level)).collect());
    image
}

/// A font file's bytes, for egui.
#[derive(Asset, TypePath)]
pub struct Typeface(pub Vec<u8>);

/// Makes an asset of each file that has this ending.
#[derive(TypePath)]
struct Loader<A: Asset>([&'static str; 1], fn(Vec<u8>) -> io::Result<A>);

impl<A: Asset> AssetLoader for Loader<A> {
    type Asset = A;
    type Settings = ();
    type Error = io::Error;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        _: &mut LoadContext<'_>,
    ) -> io::Result<A> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        self.1(bytes)
    }

    fn extensions(&self) -> &[&str] {
        &self.0
    }
}

/// Draws each mipmap from the vector art, so that it stays sharp at any zoom.
fn drawn(svg: Vec<u8>) -> io::Result<Image> {
    let drawing = usvg::Tree::from_data(&svg, &default()).map_err(io::Error::other)?;
    Ok(mipmapped(|size| pixels(&drawing, size)))
}

fn pixels(drawing: &usvg::Tree, size: u32) -> Vec<u8> {
    let Some(mut canvas) = tiny_skia::Pixmap::new(size, size) else { return Vec::new() };
    let scale = size as f32 / drawing.size().width();
    resvg::render(drawing, tiny_skia::Transform::from_scale(scale, scale), &mut canvas.as_mut());
    let straight = |pixel: &tiny_skia::PremultipliedColorU8| match pixel.demultiply() {
        // The art is white at its edges, and filtering must not mix black into them.
        clear if clear.alpha() == 0 => [255, 255, 255, 0],
        colour => [colour.red(), colour.green(), colour.blue(), colour.alpha()],
    };
    canvas.pixels().iter().flat_map(straight).collect()
}
