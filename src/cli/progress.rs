//! How far a drawing has got: a bar on a terminal, and elsewhere a line for each twentieth.

use indicatif::ProgressBar;

pub struct Progress(ProgressBar);

impl Progress {
    pub fn new() -> Self {
        Self(ProgressBar::new(100))
    }

    pub fn set(&self, share: f32) {
        let percent = (share * 100.0) as u64;
        if self.0.is_hidden() && percent / 5 > self.0.position() / 5 {
            eprintln!("Drawing: {percent}%");
        }
        self.0.set_position(percent);
    }
}
