//! The battle lab's speed: on one core, on two, in memory, and as the fleets grow.

use std::{error::Error, fs, num::NonZeroUsize};

use starboard::{Results, Simulation};

/// A shared machine is often slowed by its neighbours, so each figure is the median of this many runs.
const RUNS: usize = 15;

fn play(scenario: &str, battles: u64, threads: usize) -> Result<Results, starboard::Error> {
    let mut simulation = Simulation::new(scenario, battles);
    simulation.threads = NonZeroUsize::new(threads);
    simulation.run()
}

/// The median, the least and the most.
fn spread(
    mut measure: impl FnMut() -> Result<f64, starboard::Error>,
) -> Result<[f64; 3], starboard::Error> {
    let mut figures = (0..RUNS).map(|_| measure()).collect::<Result<Vec<_>, _>>()?;
    figures.sort_by(f64::total_cmp);
    Ok([figures[RUNS / 2], figures[0], figures[RUNS - 1]])
}

/// In kB, where the system says.
fn peak_memory() -> Option<String> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    Some(status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.trim().to_owned())
}

/// A mirror of that many ships a side, at the same density whatever the number.
fn mirror(ruleset: &str, ships: usize) -> String {
    let side = |side: usize| {
        let ship = |number: usize| match ruleset {
            "battle-cry" => {
                let at = ([10 - number % 5, 29 + number % 5][side], number / 5);
                format!("(name: \"{side} {number}\", class: \"Heavy Cruiser\", at: {at:?})")
            }
            "encounter-one" => format!(
                "(name: \"{side} {number}\", class: \"Frigate\", at: {:?})",
                ([70, 290][side], 45 + 25 * number)
            ),
            _ => "(class: \"Cresset\")".to_owned(),
        };
        let (kind, size, outline) = match ruleset {
            "battle-cry" => (
                "squadrons",
                ships,
                "commander: (name: \"C\", squadron: (formation: 1), fleet: (formation: 1))"
                    .to_owned(),
            ),
            "encounter-one" => ("squadrons", 3, format!("heading: {}, speed: 20", 180 * side)),
            _ => ("crew: 90, command: 90, wings", 10, "player: \"\"".to_owned()),
        };
        let all: Vec<_> = (0..ships).map(ship).collect();
        let groups = all.chunks(size).zip(0..).map(|(group, number)| {
            format!("(name: \"{side} {number}\", {outline}, ships: [{}])", group.join(", "))
        });
        format!("(name: \"{side}\", {kind}: [{}])", groups.collect::<Vec<_>>().join(", "))
    };
    let table = match ruleset {
        "battle-cry" => format!("map: (columns: 40, rows: {}, deployment_depth: 12),", ships / 5),
        "encounter-one" => format!("table: (width: 360, height: {}),", 65 + 25 * ships),
        _ => String::new(),
    };
    format!(
        "(ruleset: \"{ruleset}\", title: \"Scale\", round_limit: 15, {table} sides: [{}, {}])",
        side(0),
        side(1)
    )
}

fn main() -> Result<(), Box<dyn Error>> {
    for battles in [30_000, 600_000] {
        play("fleet-combat/task-force", battles, 2)?;
        println!("peak memory after {battles} battles: {}", peak_memory().unwrap_or_default());
    }

    for (scenario, battles) in [
        ("fleet-combat/task-force", 30_000),
        ("battle-cry/mirror", 5000),
        ("encounter-one/mirror", 5000),
    ] {
        let rate = |threads| Ok(battles as f64 / play(scenario, battles, threads)?.seconds);
        println!(
            "{scenario}: {:.0?} battles a second on one thread (median, least, most)",
            spread(|| rate(1))?
        );
        println!("{scenario}: {:.2?} times that on two", spread(|| Ok(rate(2)? / rate(1)?))?);
    }

    let folder = tempfile::tempdir()?;
    for (ruleset, ships, battles) in
        [("battle-cry", 20, 800), ("encounter-one", 6, 2500), ("fleet-combat", 30, 8000)]
    {
        let files =
            [ships, ships * 10].map(|ships| (folder.path().join(format!("{ships}.ron")), ships));
        files.iter().try_for_each(|(path, ships)| fs::write(path, mirror(ruleset, *ships)))?;
        let round = |size: usize| {
            let results = play(&files[size].0.to_string_lossy(), [battles, battles / 15][size], 1)?;
            Ok(results.seconds / results.battles as f64 / results.mean_rounds)
        };
        let ratio = spread(|| Ok(round(1)? / round(0)?))?;
        println!(
            "{ruleset}: a round of {} ships a side takes {ratio:.1?} times one of {ships}",
            ships * 10
        );
    }
    Ok(())
}
