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
// A browser has no command line and no server.
#![cfg_attr(browser, allow(dead_code, unused_imports))]

mod ai;
mod any_file;
mod api;
#[cfg(feature = "gui")]
mod app;

mod campaign;
#[cfg(desktop)]
mod cli;
mod content;
mod disk;
mod error;
mod file_names;
mod game;
mod host;
mod lab;
#[cfg(test)]
mod layout_tests;
mod lesson;
#[cfg(feature = "online")]
mod online;
#[cfg(browser)]
mod page;
mod review;
mod rules;
mod sheets;
mod simulation;
mod workshop;

pub use api::{ScenarioInfo, Summary, replay, run, scenarios, verify};

pub use error::Error;
pub use lab::Estimate;
pub use simulation::{Results, ShipResults, Simulation};

/// The `starboard` program's entry point, which promises nothing to other programs.
#[doc(hidden)]
pub fn main() -> std::process::ExitCode {
    #[cfg(browser)]
    return app::run();
    #[cfg(all(desktop, feature = "gui"))]
    return cli::main(app::run, app::printed_hull);
    #[cfg(not(feature = "gui"))]
    cli::main(
        |_| {
            Err(Error::new(
                "cannot open the game",
                "this program was built without its `gui` feature",
            ))
        },
        sheets::no_hulls,
    )
}

/// What the benchmarks need. It promises nothing to other programs.
#[cfg(desktop)]
#[doc(hidden)]
pub mod bench {
    #[cfg(feature = "gui")]
    pub use crate::app::{frame_times, frame_times_with_no_window, order_times};
    #[cfg(feature = "online")]
    pub use crate::online::timing::{save_after, time_to_join};
    use crate::{
        Error,
        content::Playable,
        rules::battle_cry::{BattleCry, calc},
    };
    pub use crate::{ai::timing::admirals_rounds, campaign::survey::Survey};

    pub fn volley_timer(
        dice: &[u16],
        layers: [u8; 3],
    ) -> Result<impl Fn() -> Vec<f64> + use<>, Error> {
        Ok(calc::volley_timer((*BattleCry::example()?).clone(), dice, layers))
    }
}
