//! Choosing a file: in a dialog, or by dropping it on the window.

#[cfg_attr(browser, path = "browser.rs")]
#[cfg_attr(desktop, path = "desktop.rs")]
mod platform;

pub use platform::{FilePicker, plugin};

pub const ANY: &[&str] = &["ron", "csv"];
