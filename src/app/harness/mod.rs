//! Runs the game for tests and benchmarks.

pub mod frame_timing;
pub mod headless;
pub mod order_timing;
