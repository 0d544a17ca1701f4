//! Tabletop space battles, with the rules enforced and the working shown.
//!
//! The `starboard` program is the game. This library plays and replays battles with no window:
//!
//! ```
//! let summary = starboard::run("battle-cry/corsair-duel", 7, &["cadet", "random"], None)?;
//! assert!(summary.rounds <= 12);
//! # Ok::<(), starboard::Error>(())
//! ```

// Odds, log text and undo are called by the window alone, though their tests need none.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

mod ai;
mod api;
#[cfg(feature = "gui")]
mod app;
mod calc;
mod campaign;
mod cli;
mod content;
mod disk;
mod error;
mod file_names;
mod game;
mod lab;
mod lesson;
mod rules;
mod sheets;
mod simulation;
mod workshop;

pub use api::{ScenarioInfo, Summary, replay, run, scenarios, verify};
/// The `starboard` program's entry point, which promises nothing to other programs.
#[doc(hidden)]
pub use cli::main;
pub use error::Error;
pub use lab::Estimate;
pub use simulation::{Results, ShipResults, Simulation};

/// What the benchmarks need. It promises nothing to other programs.
#[doc(hidden)]
pub mod bench {
    #[cfg(feature = "gui")]
    pub use crate::app::{frame_times, order_times};
    pub use crate::{ai::timing::admirals_rounds, calc::battle_cry::volley_timer};
}
