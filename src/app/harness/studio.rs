//! The game with no window, drawing into a picture.

use std::sync::mpsc::{self, Receiver, Sender};

use bevy::{
    camera::RenderTarget,
    prelude::*,
    render::{
        RenderPlugin,
        pipelined_rendering::PipelinedRenderingPlugin,
        render_resource::TextureFormat,
        view::screenshot::{Screenshot, ScreenshotCaptured},
    },
};
use bevy_egui::{EguiContext, EguiInput, egui};
use image::RgbImage;
use tempfile::TempDir;

use super::headless;
use crate::{
    Error,
    app::{
        self,
        battle::Opening,
        screen::Screen,
        shell::{
            idle::Redraw,
            preflight,
            presenting::Presenting,
            settings::{Animation, Settings},
        },
        table::{camera::TableCamera, sky::Backdrop},
        widgets::dice,
    },
    workshop::user_files::UserFiles,
};

const FAILURE: &str = "cannot draw the table";

pub struct Studio {
    game: App,
    canvas: Option<Handle<Image>>,
    taken: (Sender<Image>, Receiver<Image>),
    /// The player's own settings and saves are left alone.
    _folder: TempDir,
}

pub struct Scene {
    pub size: UVec2,
    /// With none, it has the panels of play.
    pub layout: Option<Presenting>,
    pub animation: Animation,
}

impl Studio {
    pub fn drawing(scene: &Scene, opening: Opening) -> Result<Self, Error> {
        preflight::check_driver(FAILURE)?;
        let renderer = RenderPlugin { synchronous_pipeline_compilation: true, ..default() };
        let engine = app::engine().set(renderer).disable::<PipelinedRenderingPlugin>();
        let mut studio = Self::of(|files| headless::on(engine, files))?;
        let world = studio.game.world_mut();
        let image = Image::new_target_texture(
            scene.size.x,
            scene.size.y,
            TextureFormat::Rgba8UnormSrgb,
            None,
        );
        let canvas = world.resource_mut::<Assets<Image>>().add(image);
        for mut target in world.query_filtered::<&mut RenderTarget, With<Camera>>().iter_mut(world)
        {
            *target = canvas.clone().into();
        }
        studio.canvas = Some(canvas);
        Ok(studio.showing(scene, opening))
    }

    /// It goes through the same motions, and draws nothing.
    pub fn rehearsing(scene: &Scene, opening: Opening) -> Result<Self, Error> {
        Ok(Self::of(headless::game)?.showing(scene, opening))
    }

    fn of(game: impl FnOnce(UserFiles) -> App) -> Result<Self, Error> {
        let folder = tempfile::tempdir().map_err(|cause| Error::new(FAILURE, cause))?;
        let game = game(UserFiles { folder: folder.path().to_owned() });
        Ok(Self { game, canvas: None, taken: mpsc::channel(), _folder: folder })
    }

    fn showing(mut self, scene: &Scene, opening: Opening) -> Self {
        let world = self.game.world_mut();
        for mut window in world.query::<&mut Window>().iter_mut(world) {
            window.resolution.set_physical_resolution(scene.size.x, scene.size.y);
        }
        world.resource_mut::<Settings>().animation = scene.animation;
        world.resource_mut::<TableCamera>().cuts = true;
        scene.layout.into_iter().for_each(|layout| world.insert_resource(layout));
        world.insert_resource(opening);
        while *self.game.world().resource::<State<Screen>>() != Screen::Battle {
            self.advance(false);
        }
        // The sky is painted on another thread, and the battle must not play on meanwhile.
        self.stop_time(|studio| {
            while studio.canvas.is_some()
                && !studio.game.world().resource::<Backdrop>().is_painted()
            {
                studio.advance(false);
            }
            (0..4).for_each(|_| studio.advance(true));
        });
        self
    }

    fn stop_time<T>(&mut self, meanwhile: impl FnOnce(&mut Self) -> T) -> T {
        headless::set_pace(&mut self.game, 0);
        let result = meanwhile(self);
        headless::set_pace(&mut self.game, headless::FRAME_MILLISECONDS);
        result
    }

    /// By one frame, which is much quicker if it is not `drawn`.
    pub fn advance(&mut self, drawn: bool) {
        let world = self.game.world_mut();
        world
            .query::<&mut Camera>()
            .iter_mut(world)
            .for_each(|mut camera| camera.is_active = drawn);
        self.game.update();
    }

    /// From now on, each frame is that much of the game's time.
    pub fn set_pace(&mut self, milliseconds: u64) {
        headless::set_pace(&mut self.game, milliseconds);
    }

    pub fn draw_for_a_negative(&mut self) {
        let world = self.game.world_mut();
        world
            .query::<&mut EguiContext>()
            .iter_mut(world)
            .for_each(|mut context| dice::draw_for_a_negative(context.get_mut()));
    }

    pub fn is_at_rest(&self) -> bool {
        self.game.world().resource::<Redraw>().is_at_rest()
    }

    pub fn press(&mut self, key: egui::Key) {
        let events = [true, false].map(|pressed| egui::Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: default(),
        });
        let world = self.game.world_mut();
        world
            .query::<&mut EguiInput>()
            .iter_mut(world)
            .for_each(|mut input| input.events.extend(events.clone()));
    }

    /// Advances by one frame, and returns it.
    pub fn shoot(&mut self) -> Result<RgbImage, Error> {
        let (canvas, sender) = (self.canvas.clone().unwrap_or_default(), self.taken.0.clone());
        let send =
            move |captured: On<ScreenshotCaptured>| drop(sender.send(captured.image.clone()));
        self.game.world_mut().spawn(Screenshot::image(canvas)).observe(send);
        self.advance(true);
        let image = self.stop_time(|studio| {
            loop {
                if let Ok(image) = studio.taken.1.try_recv() {
                    return Ok(image);
                } else if studio.game.should_exit().is_some() {
                    return Err(Error::new(FAILURE, "the graphics driver failed"));
                }
                studio.advance(false);
            }
        })?;
        Ok(image.try_into_dynamic().map_err(|cause| Error::new(FAILURE, cause))?.into_rgb8())
    }
}
