//! Starts the game in a web page, on what its address names.

use std::process::ExitCode;

use bevy::{
    prelude::*,
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};
use bevy_egui::{
    EguiFullOutput, EguiPostUpdateSet,
    egui::{self, Event, Key, Modifiers, WidgetType, output::OutputEvent},
    input::EguiInputEvent,
};
use clap::ValueEnum;
use wasm_bindgen::prelude::*;

use super::{
    battle::Opening,
    screen::Screen,
    screens::online::Join,
    shell::{idle::Redraw, notice::Notice, storage::Storage},
};
use crate::{
    Error,
    content::{Document, lesson::LessonFile},
    game::Controller,
    page,
    workshop::user_files::UserFiles,
};

pub fn run() -> ExitCode {
    std::panic::set_hook(Box::new(|failure| page::note_failure(&failure.to_string())));
    let (opening, storage) = (opening(), Storage { user_files: UserFiles { folder: default() } });
    let fault = opening.as_ref().err().cloned();
    let mut app = super::windowed(opening.unwrap_or_default(), storage);
    fault.into_iter().for_each(|fault| app.world_mut().resource_mut::<Notice>().warn(fault));
    if let Ok(link) = page::address().parse() {
        app.insert_resource(Join { link, name: None });
    }
    let event_loop = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    let wake = move || _ = event_loop.send_event(WinitUserEvent::WakeUp);
    page::set_waker(Closure::<dyn Fn()>::new(wake).into_js_value());
    app.add_systems(OnExit(Screen::Loading), page::note_started);
    let typing = type_by_prompt.after(EguiPostUpdateSet::EndPass);
    app.add_systems(PostUpdate, typing.before(EguiPostUpdateSet::ProcessOutput));
    app.run();
    ExitCode::SUCCESS
}

/// For `?lesson=ID`, or `?play=ID` with any `seed` and `seats`.
fn opening() -> Result<Option<Opening>, Error> {
    if let Some(lesson) = page::parameter("lesson") {
        return Opening::of_lesson(&LessonFile::find(&lesson)?).map(Some);
    }
    let Some(scenario) = page::parameter("play") else { return Ok(None) };
    let seed = page::parameter("seed").map(|seed| seed.parse()).transpose();
    let seed = seed.map_err(|cause| Error::new("the link’s seed", cause))?;
    let seats = page::parameter("seats").unwrap_or("human,cadet".to_owned());
    let seats: Result<Vec<_>, _> =
        seats.split(',').map(|seat| Controller::from_str(seat, true)).collect();
    let seats = seats.map_err(|cause| Error::new("the link’s seats", cause))?;
    Opening::of(&Document::find(&scenario)?, seed, &seats).map(Some)
}

/// A canvas brings up no keyboard, so a field that is tapped is filled in through the browser's dialog.
fn type_by_prompt(
    egui: Single<(Entity, &EguiFullOutput)>,
    (touches, mut redraw): (Res<Touches>, ResMut<Redraw>),
    mut to_egui: MessageWriter<EguiInputEvent>,
) {
    let (context, output) = *egui;
    let events = output.0.iter().flat_map(|output| &output.platform_output.events);
    for event in events.filter(|_| touches.any_just_released()) {
        let OutputEvent::Clicked(field) = event else { continue };
        let held = match field.typ {
            WidgetType::TextEdit => field.current_text_value.clone(),
            WidgetType::DragValue => field.value.map(|value| value.to_string()),
            _ => None,
        };
        let question = field.hint_text.clone().unwrap_or_default();
        let Some(text) = held.and_then(|held| page::prompt(&question, &held)) else { continue };
        let press = |modifiers, key| {
            [true, false].map(|pressed| egui::Event::Key {
                key,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers,
            })
        };
        let typing = [press(Modifiers::COMMAND, Key::A), press(Modifiers::NONE, Key::Backspace)];
        let typing = typing.into_iter().flatten().chain([Event::Text(text)]);
        to_egui.write_batch(typing.map(|event| EguiInputEvent { context, event }));
        redraw.request();
    }
}

/// The save of that scenario as two cadets play it, by which a test compares the two programs.
#[wasm_bindgen]
pub fn play_out(scenario: &str, seed: u32) -> Result<String, JsError> {
    let scenario = Document::find(scenario)?;
    crate::campaign::with_game!(scenario.game()?, R => {
        let host = crate::host::Host::<R>::of_scenario(&scenario, seed.into(), &[Controller::Cadet; 2])?;
        Ok(host.played_on()?.save_text())
    })
}
