//! How well the computer plays each mirror from each side, and how long the admiral thinks.
//!
//! The admiral plays 200 battles from each side, or as many as are given after `--`.

use std::fs;

use starboard::{Error, Simulation};

/// The score of the player on that side, counting a draw as half, and the share of draws.
fn score(scenario: &str, players: [&str; 2], side: usize, battles: u64) -> Result<[f64; 2], Error> {
    let mut simulation = Simulation::new(scenario, battles);
    simulation.players = [players[side], players[1 - side]].map(str::to_owned).into();
    let results = simulation.run()?;
    let percent = |count| 100.0 * count as f64 / battles as f64;
    Ok([percent(results.wins[side]) + percent(results.draws) / 2.0, percent(results.draws)])
}

/// The most ships that a file may have, in squadrons of that size, with terrain between them.
fn largest(ruleset: &str, class: &str, (ships, size): (usize, usize), rest: &str) -> String {
    let commander = if ruleset == "battle-cry" { "commander: (name: \"C\")," } else { "" };
    let side = |side| {
        let ship = |number| format!("(name: \"{side} {number}\", class: \"{class}\")");
        let all: Vec<_> = (0..ships / 2).map(ship).collect();
        let squadrons = all.chunks(size).zip(0..).map(|(ships, number)| {
            format!("(name: \"{side} {number}\", {commander} ships: [{}])", ships.join(", "))
        });
        format!("(name: \"{side}\", squadrons: [{}])", squadrons.collect::<Vec<_>>().join(", "))
    };
    let sides = ["Blue", "Amber"].map(side).join(", ");
    format!(
        "(ruleset: \"{ruleset}\", title: \"Largest\", round_limit: 6, {rest}, sides: [{sides}])"
    )
}

fn time_the_largest() -> Result<(), Box<dyn std::error::Error>> {
    let map = "map: (columns: 40, rows: 120, deployment_depth: 12), \
               terrain: [(kind: Asteroids, at: (20, 60), radius: 6)]";
    let table = "table: (width: 600, height: 1400), options: (hidden_sheets: true), \
                 terrain: [(kind: Asteroids, at: (300, 700), radius: 90)]";
    let battles = [
        ("Battle Cry", largest("battle-cry", "Heavy Cruiser", (2000, 50), map)),
        ("Encounter One", largest("encounter-one", "Frigate", (400, 4), table)),
        ("Fleet Combat", include_str!("largest-fleets.ron").to_owned()),
    ];
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("largest.ron");
    for (system, text) in battles {
        fs::write(&path, text)?;
        let rounds = starboard::bench::admirals_rounds(&path.to_string_lossy(), 1)?;
        let longest = rounds.into_iter().max().unwrap_or_default();
        println!(
            "the largest battle of {system}: the admiral thinks {longest:.2?} at most in a round"
        );
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    time_the_largest()?;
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
    Ok(())
}
