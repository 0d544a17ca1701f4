//! What the table sounds like. `scripts/make-sounds` makes the files.

use bevy::{ecs::system::SystemParam, platform::collections::HashMap, prelude::*};
use rodio::Source;

use super::cues::{DiceRolled, ShipExploded, ShipFired, ShipHit, ShotLook, WingFired, WingShipHit};
use crate::app::{
    screen::Screen,
    shell::{art::Art, settings::Settings, speaker::Speaker},
};

/// Many of one sound at once would only be a roar.
const LEAST_SECONDS_APART: f32 = 0.12;

pub fn plugin(app: &mut App) {
    app.init_resource::<Output>();
    app.add_systems(Update, sample_volume.run_if(not(in_state(Screen::Loading))));
    play_on(app, |_: &DiceRolled| "dice");
    play_on(app, |shot: &ShipFired| sound_of(shot.look));
    play_on(app, |volley: &WingFired| sound_of(volley.look));
    play_on(app, |hit: &ShipHit| if hit.on_shields { "shield" } else { "hit" });
    play_on(app, |hit: &WingShipHit| if hit.destroyed { "explosion" } else { "hit" });
    play_on(app, |_: &ShipExploded| "explosion");
}

fn play_on<E: Event>(app: &mut App, sound: fn(&E) -> &'static str) {
    app.add_observer(move |cue: On<E>, screen: Res<State<Screen>>, mut sounds: Sounds| {
        // The title screen's battle is silent.
        if *screen == Screen::Battle {
            sounds.play(sound(&cue));
        }
    });
}

fn sound_of(look: ShotLook) -> &'static str {
    match look {
        ShotLook::Beam => "beam",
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
        sounds.play("dice");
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
    sources: Res<'w, Assets<AudioSource>>,
    settings: Res<'w, Settings>,
    time: Res<'w, Time<Real>>,
}

impl Sounds<'_> {
    fn play(&mut self, name: &'static str) {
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
            let sound = source.decoder().amplify(volume).speed(rand::random_range(0.94..1.06));
            speaker.get_or_insert_with(Speaker::start).play(sound);
        }
    }
}
