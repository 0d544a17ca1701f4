//! How well the computer plays each mirror from each side, and how long the admiral thinks.
//!
//! The admiral plays 200 battles from each side, or as many as are given after `--`.

use starboard::{Error, Simulation};

/// The score of the player on that side, counting a draw as half, and the share of draws.
fn score(scenario: &str, players: [&str; 2], side: usize, battles: u64) -> Result<[f64; 2], Error> {
    let mut simulation = Simulation::new(scenario, battles);
    simulation.players = [players[side], players[1 - side]].map(str::to_owned).into();
    let results = simulation.run()?;
    let percent = |count| 100.0 * count as f64 / battles as f64;
    Ok([percent(results.wins[side]) + percent(results.draws) / 2.0, percent(results.draws)])
}

fn main() -> Result<(), Error> {
    let admirals = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(200);
    for scenario in ["battle-cry/mirror", "encounter-one/mirror", "fleet-combat/mirror"] {
        let [even, draws] = score(scenario, ["cadet"; 2], 0, 20_000)?;
        println!("{scenario}: cadet against cadet {even:.1}%, with {draws:.1}% drawn");
        let pairs = [
            (["cadet", "random"], 1000),
            (["recruit", "random"], 1000),
            (["cadet", "recruit"], 1000),
            (["admiral", "recruit"], admirals),
            (["admiral", "cadet"], admirals),
        ];
        for (players, battles) in pairs {
            let [first, second] = [
                score(scenario, players, 0, battles)?[0],
                score(scenario, players, 1, battles)?[0],
            ];
            println!(
                "{scenario}: {} scores {first:.1}% and {second:.1}% in {battles} battles a side",
                players.join(" against ")
            );
        }
        let mut turns = starboard::bench::admirals_rounds(scenario, 5)?;
        turns.sort();
        println!(
            "{scenario}: the admiral thinks {:.2?} in a median round, and {:.2?} at most",
            turns[turns.len() / 2],
            turns[turns.len() - 1]
        );
    }
    let largest = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/largest-fleets.ron");
    let longest =
        starboard::bench::admirals_rounds(largest, 1)?.into_iter().max().unwrap_or_default();
    println!("the largest fleets: the admiral thinks {longest:.2?} at most in a round");
    Ok(())
}
