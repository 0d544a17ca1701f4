//! How the built-in campaigns go between cadets, and how well the computer plays them.
//!
//! The admiral plays 100 wars from each side, or as many as are given after `--`.

use starboard::{Error, bench::Survey};

fn main() -> Result<(), Error> {
    let admirals = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(100);
    for campaign in ["star-cruiser/centauri-crisis", "star-cruiser/near-stars"] {
        for tabletop in ["battle-cry", "encounter-one", "fleet-combat"] {
            println!(
                "{campaign} in {tabletop}: {}",
                Survey::of(campaign, tabletop, ["cadet"; 2], 0..400)?
            );
        }
        for (players, wars) in [(["cadet", "random"], 100), (["admiral", "cadet"], admirals)] {
            for side in 0..2 {
                let seated = [players[side], players[1 - side]];
                let survey = Survey::of(campaign, "battle-cry", seated, 0..wars)?;
                println!("{campaign}, {}: {survey}", seated.join(" against "));
            }
        }
    }
    Ok(())
}
