//! Passes a touch screen to egui: a tap clicks, a drag drags, two fingers pinch, and a long press
//! points, as a mouse does that is not clicked.
//!
//! bevy_egui presses the button as soon as a finger lands, so nothing could be pointed at.

use bevy::{input::touch::TouchPhase, prelude::*};
use bevy_egui::{
    EguiGlobalSettings, EguiInputSet, EguiPreUpdateSet, EguiZoomFactor,
    egui::{self, Event, PointerButton, Pos2},
    input::EguiInputEvent,
};

use super::idle::Redraw;

const LONG_PRESS_SECONDS: f32 = 0.5;
/// A finger that moves less than this many points has kept still.
const SLACK: f32 = 10.0;

pub fn plugin(app: &mut App) {
    let mut settings = app.world_mut().resource_mut::<EguiGlobalSettings>();
    settings.input_system_settings.run_write_window_touch_messages_system = false;
    let between = pass_on.after(EguiInputSet::FocusContext).before(EguiInputSet::ReadBevyMessages);
    app.add_systems(PreUpdate, between.in_set(EguiPreUpdateSet::ProcessInput));
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Gesture {
    #[default]
    None,
    /// A finger has landed there, and kept still for that many seconds.
    Undecided(Pos2, f32),
    Dragging,
    /// The pointer stays when the finger lifts, so that what it shows can be read.
    Pointing,
    /// Until every finger has lifted.
    Pinching,
    /// The pointer goes in the next frame, once egui has seen what it was on.
    Lifted,
}

#[derive(Default)]
struct Fingers {
    down: usize,
    gesture: Gesture,
}

fn button(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: default() }
}

impl Fingers {
    fn touch(&mut self, phase: TouchPhase, at: Pos2) -> Vec<Event> {
        use {Gesture::*, TouchPhase::*};
        self.down = match phase {
            Started => self.down + 1,
            Moved => self.down,
            Ended | Canceled => self.down.saturating_sub(1),
        };
        let moved = Event::PointerMoved(at);
        let events;
        (self.gesture, events) = match (self.gesture, phase) {
            (_, Started) if self.down == 1 => (Undecided(at, 0.0), vec![moved]),
            (Dragging, Started) => (Pinching, vec![button(at, false)]),
            (_, Started) => (Pinching, Vec::new()),
            (Undecided(start, _), Moved) if start.distance(at) > SLACK => {
                (Dragging, vec![button(start, true), moved])
            }
            (Dragging | Pointing, Moved) => (self.gesture, vec![moved]),
            (Undecided(start, _), Ended) => {
                (Lifted, vec![button(start, true), button(start, false)])
            }
            (Dragging, Ended | Canceled) => (Lifted, vec![button(at, false)]),
            (Pointing, Ended) => (None, Vec::new()),
            (_, Ended | Canceled) if self.down == 0 => (Lifted, Vec::new()),
            (gesture, _) => (gesture, Vec::new()),
        };
        events
    }

    fn pass(&mut self, seconds: f32) -> Option<Event> {
        let was_lifted = self.gesture == Gesture::Lifted;
        self.gesture = match self.gesture {
            Gesture::Undecided(_, held) if held >= LONG_PRESS_SECONDS => Gesture::Pointing,
            Gesture::Undecided(at, held) => Gesture::Undecided(at, held + seconds),
            Gesture::Lifted => Gesture::None,
            other => other,
        };
        was_lifted.then_some(Event::PointerGone)
    }
}

fn pass_on(
    mut touches: MessageReader<TouchInput>,
    mut to_egui: MessageWriter<EguiInputEvent>,
    egui: Single<(Entity, &EguiZoomFactor)>,
    (time, mut redraw): (Res<Time<Real>>, ResMut<Redraw>),
    mut fingers: Local<Fingers>,
) {
    let (context, zoom) = *egui;
    // One slow frame must not turn a tap into a long press.
    let mut events = Vec::from_iter(fingers.pass(time.delta_secs().min(LONG_PRESS_SECONDS / 3.0)));
    for touch in touches.read() {
        let pos = Pos2::from((touch.position / zoom.zoom_factor).to_array());
        events.extend(fingers.touch(touch.phase, pos));
        let phase = match touch.phase {
            TouchPhase::Started => egui::TouchPhase::Start,
            TouchPhase::Moved => egui::TouchPhase::Move,
            TouchPhase::Ended => egui::TouchPhase::End,
            TouchPhase::Canceled => egui::TouchPhase::Cancel,
        };
        let (device_id, id) = (egui::TouchDeviceId(0), touch.id.into());
        events.push(Event::Touch { device_id, id, phase, pos, force: None });
    }
    if matches!(fingers.gesture, Gesture::Undecided(..) | Gesture::Lifted) {
        redraw.request();
    }
    to_egui.write_batch(events.into_iter().map(|event| EguiInputEvent { context, event }));
}
