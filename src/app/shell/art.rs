//! Art and fonts, which `bevy_asset_loader` loads from the bytes that `content` embeds.

use std::io;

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
use resvg::{tiny_skia, usvg};

use super::idle::stay_awake;
use crate::{app::Screen, content::ASSETS};

/// The largest of a drawing's mipmaps is this many pixels square.
const DRAWING_SIZE: u32 = 256;

pub fn plugin(app: &mut App) {
    let registry = app.world().resource::<EmbeddedAssetRegistry>();
    let folders =
        ["art", "art/ships", "fonts"].into_iter().filter_map(|folder| ASSETS.get_dir(folder));
    for file in folders.flat_map(|folder| folder.files()) {
        registry.insert_asset(file.path().to_owned(), file.path(), file.contents());
    }
    app.init_asset::<Typeface>()
        .register_asset_loader(TypefaceLoader)
        .register_asset_loader(SvgLoader);
    app.add_loading_state(
        LoadingState::new(Screen::Loading).continue_to_state(Screen::Menu).load_collection::<Art>(),
    );
    app.add_systems(Update, stay_awake.run_if(in_state(Screen::Loading)));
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
}

impl Art {
    /// A class that names no drawing of ours gets a plain one.
    pub fn ship(&self, silhouette: &str) -> Handle<Image> {
        self.ships.get(silhouette).unwrap_or(&self.any_ship).clone()
    }
}

/// A font file's bytes, for egui.
#[derive(Asset, TypePath)]
pub struct Typeface(pub Vec<u8>);

#[derive(TypePath)]
struct TypefaceLoader;

impl AssetLoader for TypefaceLoader {
    type Asset = Typeface;
    type Settings = ();
    type Error = io::Error;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        _: &mut LoadContext<'_>,
    ) -> io::Result<Typeface> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Ok(Typeface(bytes))
    }

    fn extensions(&self) -> &[&str] {
        &["otf"]
    }
}

/// Draws each mipmap from the vector art, so that it stays sharp at any zoom.
#[derive(TypePath)]
struct SvgLoader;

impl AssetLoader for SvgLoader {
    type Asset = Image;
    type Settings = ();
    type Error = io::Error;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        _: &mut LoadContext<'_>,
    ) -> io::Result<Image> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let drawing =
            usvg::Tree::from_data(&bytes, &usvg::Options::default()).map_err(io::Error::other)?;
        let size = Extent3d { width: DRAWING_SIZE, height: DRAWING_SIZE, depth_or_array_layers: 1 };
        let (format, usage) = (TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::default());
        let mut image = Image::new_uninit(size, TextureDimension::D2, format, usage);
        let levels = DRAWING_SIZE.ilog2() + 1;
        image.texture_descriptor.mip_level_count = levels;
        image.data =
            Some((0..levels).flat_map(|level| pixels(&drawing, DRAWING_SIZE >> level)).collect());
        Ok(image)
    }

    fn extensions(&self) -> &[&str] {
        &["svg"]
    }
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
