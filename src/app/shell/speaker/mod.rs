//! Plays sounds.

#[cfg_attr(browser, path = "browser.rs")]
#[cfg_attr(desktop, path = "desktop.rs")]
mod platform;

pub use platform::Speaker;

use super::art::RawFile;

pub struct Sound<'a> {
    #[cfg_attr(desktop, expect(dead_code, reason = "a page keeps its decoded sounds by name"))]
    pub name: &'a str,
    pub source: &'a RawFile,
    pub volume: f32,
    pub speed: f32,
    /// In seconds.
    pub delay: f32,
}
