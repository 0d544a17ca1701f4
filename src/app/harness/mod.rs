//! Runs the game for tests, benchmarks and screenshots.

pub mod film;
pub mod frame_timing;
pub mod headless;
pub mod order_timing;
pub mod screenshot;
pub mod slides;
mod studio;
