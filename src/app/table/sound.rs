//! What the table sounds like. `scripts/make-sounds` makes the files.

use bevy::{ecs::system::SystemParam, platform::collections::HashMap, prelude::*};

use super::cues::{
    DiceRolled, PointDefenceFired, ShipExploded, ShipFired, ShipHit, ShotLook, WingFired,
    WingShipHit,
};
use crate::app::{
    screen::Screen,
    shell::{
        art::{Art, RawFile},
        settings::Settings,
        speaker::{Sound, Speaker},
    },
};

/// Many of one sound at once would only be a roar.
const LEAST_SECONDS_APART: f32 = 0.12;

pub fn plugin(app: &mut App) {
    app.init_resource::<Output>();
    app.add_systems(Update, sample_volume.run_if(not(in_state(Screen::Loading))));
    play_on(app, 0.0, |_: &DiceRolled| "dice");
    play_on(app, ShipFired::LEAD_SECONDS, |shot: &ShipFired| sound_of(shot.look));
    play_on(app, 0.3, |volley: &WingFired| sound_of(volley.look));
    play_on(app, 0.3, |_: &PointDefenceFired| "point-defence");
    play_on(app, 0.0, |hit: &ShipHit| if hit.on_hull { "hit" } else { "shield" });
    play_on(app, 0.0, |hit: &WingShipHit| if hit.destroyed { "explosion" } else { "hit" });
    play_on(app, 0.0, |_: &ShipExploded| "explosion");
    play_on(app, 0.0, |_: &YourTurn| "turn");
}

/// At a table online, where the player may be looking elsewhere.
#[derive(Event)]
pub struct YourTurn;

/// `delay` is how long after the cue its effect is seen.
fn play_on<E: Event>(app: &mut App, delay: f32, sound: fn(&E) -> &'static str) {
    app.add_observer(
        move |cue: On<E>,
              screen: Res<State<Screen>>,
              time: Res<Time<Virtual>>,
              mut sounds: Sounds| {
            // The title screen's battle is silent.
            if *screen == Screen::Battle {
                sounds.play(sound(&cue), delay / time.relative_speed());
            }
        },
    );
}

fn sound_of(look: ShotLook) -> &'static str {
    match look {
        ShotLook::Beam => "beam",
        ShotLook::LongBeam => "long-beam",
        ShotLook::Pulse => "pulse",
        ShotLook::Shell => "shell",
        ShotLook::HeavyBeam => "heavy-beam",
        ShotLook::Lance => "lance",
        ShotLook::Plasma => "plasma",
        ShotLook::Missile => "missile",
    }
}

/// A change of volume gives a sample of it.
fn sample_volume(mut sounds: Sounds, mut last_volume: Local<Option<u8>>) {
    let volume = sounds.settings.volume;
    if last_volume.replace(volume).is_some_and(|last| last != volume) {
        sounds.play("dice", 0.0);
    }
}

#[derive(Resource, Default)]
struct Output {
    speaker: Option<Speaker>,
    last_played: HashMap<&'static str, f32>,
}

#[derive(SystemParam)]
struct Sounds<'w> {
    output: ResMut<'w, Output>,
    art: Res<'w, Art>,
    sources: Res<'w, Assets<RawFile>>,
    settings: Res<'w, Settings>,
    time: Res<'w, Time<Real>>,
}

impl Sounds<'_> {
    fn play(&mut self, name: &'static str, delay: f32) {
        let (Output { speaker, last_played }, now) = (&mut *self.output, self.time.elapsed_secs());
        let last = last_played.entry(name).or_insert(f32::MIN);
        if self.settings.volume > 0
            && now >= *last + LEAST_SECONDS_APART
            && let Some(source) =
                self.art.sounds.get(name).and_then(|sound| self.sources.get(sound))
        {
            *last = now;
            // The ear hears a square as an even scale.
            let volume = (f32::from(self.settings.volume) / 100.0).powi(2);
            let sound =
                Sound { name, source, volume, speed: rand::random_range(0.94..1.06), delay };
            speaker.get_or_insert_with(Speaker::start).play(sound);
        }
    }
}
