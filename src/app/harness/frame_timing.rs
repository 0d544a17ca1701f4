//! Times frames, for the benchmark.

use std::{
    sync::mpsc,
    time::{Duration, Instant},
};

use bevy::{prelude::*, window::PresentMode};

use super::studio::{Scene, Studio};
use crate::{
    Error,
    app::{
        self,
        battle::Opening,
        screen::Screen,
        shell::{idle::keep_drawing, settings::Animation, storage::Storage},
    },
    content::Document,
    game::Controller,
    workshop::user_files::UserFiles,
};

const WARMING_UP: Duration = Duration::from_secs(2);

fn open(&(scenario, playing): &(&str, bool)) -> Result<Opening, Error> {
    let player = if playing { Controller::Cadet } else { Controller::Human };
    Opening::of(&Document::find(scenario)?, Some(1), &[player; 2])
}

/// As [`frame_times`], for a graphics card with no display. Each battle is drawn into a 1920x1080
/// picture, 16 ms of it to a frame, and the time runs until the last frame has been read back.
pub fn frame_times_with_no_window(
    battles: &[(&str, bool)],
    watched: Duration,
) -> Result<Vec<Duration>, Error> {
    const FRAME_MILLISECONDS: u64 = 16;
    let scene = Scene { size: UVec2::new(1920, 1080), layout: None, animation: Animation::Normal };
    let time = |battle| {
        let mut studio = Studio::drawing(&scene, open(battle)?)?;
        let mut mean = |span: Duration| {
            let (frames, started) =
                (span.as_millis() as u32 / FRAME_MILLISECONDS as u32, Instant::now());
            studio.set_pace(FRAME_MILLISECONDS);
            (1..frames).for_each(|_| studio.advance(true));
            studio.shoot().map(|_| started.elapsed() / frames)
        };
        mean(WARMING_UP).and_then(|_| mean(watched))
    };
    battles.iter().map(time).collect()
}

/// Opens each scenario in turn, and returns its mean frame time over `watched`. The computer plays
/// those that are marked `true`, and the others wait for a person.
pub fn frame_times(battles: &[(&str, bool)], watched: Duration) -> Result<Vec<Duration>, Error> {
    let mut waiting = battles.iter().map(open).collect::<Result<Vec<_>, _>>()?.into_iter();
    let folder =
        tempfile::tempdir().map_err(|cause| Error::new("no folder for autosaves", cause))?;
    let mut app = app::desktop::build(
        waiting.next(),
        Storage { user_files: UserFiles { folder: folder.path().to_owned() } },
    )?;
    let (sender, times) = mpsc::channel();
    let time = move |mut commands: Commands,
                     mut window: Single<&mut Window>,
                     mut exit: MessageWriter<AppExit>,
                     mut frames: Local<Vec<Instant>>| {
        window.present_mode = PresentMode::AutoNoVsync;
        frames.push(Instant::now());
        if frames[0].elapsed() < WARMING_UP + watched {
            return;
        }
        let warm = frames.partition_point(|&frame| frame < frames[0] + WARMING_UP) - 1;
        sender.send(frames[warm].elapsed() / (frames.len() - warm - 1) as u32).ok();
        frames.clear();
        match waiting.next() {
            Some(next) => commands.insert_resource(next),
            None => drop(exit.write(AppExit::Success)),
        }
    };
    let on_table = in_state(Screen::Battle).and_then(not(resource_exists::<Opening>));
    app.add_systems(Update, (time, keep_drawing).run_if(on_table)).run();
    Ok(times.try_iter().take(battles.len()).collect())
}
