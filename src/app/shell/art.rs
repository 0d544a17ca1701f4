//! Fonts, shaders and sound, which `bevy_asset_loader` loads from the bytes that `content` embeds.

use std::{io, sync::Arc};

use bevy::{
    asset::{AssetLoader, LoadContext, io::Reader, io::embedded::EmbeddedAssetRegistry},
    platform::collections::HashMap,
    prelude::*,
};
use bevy_asset_loader::{mapped::AssetFileStem, prelude::*};
use bevy_egui::EguiContexts;

use super::idle::keep_drawing;
use crate::{
    app::{screen::Screen, theme},
    content::ASSETS,
};

pub fn plugin(app: &mut App) {
    let registry = app.world().resource::<EmbeddedAssetRegistry>();
    let folders =
        ["fonts", "shaders", "sound"].into_iter().filter_map(|folder| ASSETS.get_dir(folder));
    for file in folders.flat_map(|folder| folder.files()) {
        registry.insert_asset(file.path().to_owned(), file.path(), file.contents());
    }
    app.init_asset::<RawFile>().register_asset_loader(RawFileLoader);
    app.add_loading_state(
        LoadingState::new(Screen::Loading).continue_to_state(Screen::Menu).load_collection::<Art>(),
    );
    app.add_systems(Update, keep_drawing.run_if(in_state(Screen::Loading)));
    app.add_systems(OnExit(Screen::Loading), install_theme);
}

fn install_theme(mut contexts: EguiContexts, art: Res<Art>, files: Res<Assets<RawFile>>) -> Result {
    let bytes = |face| files.get(face).map(|face| face.0.to_vec()).ok_or("a font is missing");
    theme::install(contexts.ctx_mut()?, bytes(&art.regular)?, bytes(&art.bold)?);
    Ok(())
}

#[derive(AssetCollection, Resource)]
pub struct Art {
    /// An idle window would not draw again when they arrive, so they are loaded before the first screen.
    #[asset(path = "embedded://shaders", collection(typed))]
    _shaders: Vec<Handle<Shader>>,
    #[asset(path = "embedded://fonts/Inter-Regular.otf")]
    pub regular: Handle<RawFile>,
    #[asset(path = "embedded://fonts/Inter-SemiBold.otf")]
    pub bold: Handle<RawFile>,
    #[asset(path = "embedded://sound", collection(typed, mapped))]
    pub sounds: HashMap<AssetFileStem, Handle<RawFile>>,
}

/// The bytes of a font or a sound, which egui or the speaker decodes.
#[derive(Asset, TypePath)]
pub struct RawFile(pub Arc<[u8]>);

#[derive(TypePath)]
struct RawFileLoader;

impl AssetLoader for RawFileLoader {
    type Asset = RawFile;
    type Settings = ();
    type Error = io::Error;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        _: &mut LoadContext<'_>,
    ) -> io::Result<RawFile> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Ok(RawFile(bytes.into()))
    }

    fn extensions(&self) -> &[&str] {
        &["otf", "wav"]
    }
}
