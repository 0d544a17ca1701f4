//! The default audio device, which may come and go.
//!
//! Bevy's own output holds on to a device that has gone, and then spins and reports it without end.

use std::{
    io::Cursor,
    sync::mpsc::{self, Sender},
    thread,
    time::Duration,
};

use rodio::{Decoder, DeviceSinkBuilder, MixerDeviceSink, Source, cpal::StreamError};

use super::Sound;

enum News {
    Sound(Box<dyn Source + Send>),
    DeviceLost,
}

/// It has a thread of its own, which lets go of a lost device even while the window is idle.
pub struct Speaker(Sender<News>);

impl Speaker {
    pub fn start() -> Self {
        let (sender, inbox) = mpsc::channel();
        let speaker = Self(sender.clone());
        thread::spawn(move || {
            // With no audio device the game is silent, and ALSA should be so too.
            #[cfg(target_os = "linux")]
            alsa::Output::local_error_handler().ok();
            let mut device = None;
            for news in inbox {
                match news {
                    News::Sound(sound) => {
                        device = device.or_else(|| open(sender.clone()));
                        if let Some(device) = &device {
                            device.mixer().add(sound);
                        }
                    }
                    News::DeviceLost => device = None,
                }
            }
        });
        speaker
    }

    pub fn play(&self, Sound { source, volume, speed, delay, .. }: Sound) {
        let Ok(sound) = Decoder::new_wav(Cursor::new(source.0.clone())) else { return };
        let sound = sound.amplify(volume).speed(speed).delay(Duration::from_secs_f32(delay));
        self.0.send(News::Sound(Box::new(sound))).ok();
    }
}

fn open(sender: Sender<News>) -> Option<MixerDeviceSink> {
    let mut untold = Some(sender);
    let on_error = move |error| {
        if let Some(sender) = untold.take_if(|_| !matches!(error, StreamError::BufferUnderrun)) {
            sender.send(News::DeviceLost).ok();
        }
    };
    let device = DeviceSinkBuilder::from_default_device().ok()?;
    device.with_error_callback(on_error).open_sink_or_fallback().ok()
}
