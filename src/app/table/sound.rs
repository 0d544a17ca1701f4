//! What the table sounds like. `scripts/make-sounds` makes the files.

use bevy::{platform::collections::HashMap, prelude::*};
use rodio::Source;

use crate::app::{
    Screen,
    battle::cue::{Cue, ShotLook, WingCue},
    shell::{art::Art, settings::Settings, speaker::Speaker},
};

/// Many of one sound at once would only be a roar.
const LEAST_SECONDS_APART: f32 = 0.12;

fn sound_of(cue: &Cue) -> Option<&'static str> {
    Some(match cue {
        Cue::Dice => "dice",
        Cue::Shot { look, .. } | Cue::Wing(_, WingCue::Fires { look, .. }) => match look {
            ShotLook::Beam => "beam",
            ShotLook::HeavyBeam => "heavy-beam",
            ShotLook::Lance => "lance",
            ShotLook::Plasma => "plasma",
            ShotLook::Missile => "missile",
        },
        Cue::Impact { on_shields: true, .. } => "shield",
        Cue::Impact { .. } | Cue::Wing(_, WingCue::ShipHit { destroyed: false, .. }) => "hit",
        Cue::Explosion { .. } | Cue::Wing(_, WingCue::ShipHit { .. }) => "explosion",
        Cue::Flight { .. } | Cue::Callout { .. } | Cue::Wing(..) => return None,
    })
}

pub fn play(
    mut cues: MessageReader<Cue>,
    (art, settings, time, screen): (Res<Art>, Res<Settings>, Res<Time<Real>>, Res<State<Screen>>),
    sources: Res<Assets<AudioSource>>,
    mut speaker: Local<Option<Speaker>>,
    mut last_played: Local<HashMap<&'static str, f32>>,
    mut last_volume: Local<Option<u8>>,
) {
    // The title screen's battle is silent.
    let mut sounds: Vec<_> =
        cues.read().filter(|_| *screen == Screen::Battle).filter_map(sound_of).collect();
    // A change of volume gives a sample of it.
    sounds.extend(
        last_volume
            .replace(settings.volume)
            .filter(|&last| last != settings.volume)
            .map(|_| "dice"),
    );
    // The ear hears a square as an even scale.
    let volume = (f32::from(settings.volume) / 100.0).powi(2);
    for sound in sounds.into_iter().filter(|_| settings.volume > 0) {
        let last = last_played.entry(sound).or_insert(f32::MIN);
        let source = art.sounds.get(sound).and_then(|handle| sources.get(handle));
        if let Some(source) = source.filter(|_| time.elapsed_secs() >= *last + LEAST_SECONDS_APART)
        {
            *last = time.elapsed_secs();
            let sound = source.decoder().amplify(volume).speed(rand::random_range(0.94..1.06));
            speaker.get_or_insert_with(Speaker::start).play(sound);
        }
    }
}
