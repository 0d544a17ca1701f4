//! Runs the game for tests, benchmarks and screenshots.

pub mod frame_timing;
pub mod headless;
pub mod order_timing;
pub mod screenshot;
