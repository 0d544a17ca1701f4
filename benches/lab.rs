//! The battle lab's speed: on one core, on two, in memory, and as the fleets grow.

use std::{error::Error, fs, num::NonZeroUsize, thread};

use starboard::{Results, Simulation};

/// A shared machine is often slowed by its neighbours, so each figure comes from many short runs.
const RUNS: usize = 41;

fn play(scenario: &str, battles: u64, threads: usize) -> Result<Results, starboard::Error> {
    let mut simulation = Simulation::new(scenario, battles);
    simulation.threads = NonZeroUsize::new(threads);
    simulation.run()
}

/// Takes the measurements in turn, again and again, and gives each one's median and best.
fn rates<const N: usize>(
    measure: impl Fn() -> Result<[f64; N], starboard::Error>,
) -> Result<[[f64; 2]; N], starboard::Error> {
    let runs = (0..RUNS).map(|_| measure()).collect::<Result<Vec<_>, _>>()?;
    Ok(std::array::from_fn(|place| {
        let mut figures: Vec<_> = runs.iter().map(|run| run[place]).collect();
        figures.sort_by(f64::total_cmp);
        [figures[RUNS / 2], figures[RUNS - 1]]
    }))
}

fn ratios([median, best]: [f64; 2], to: [f64; 2]) -> [f64; 2] {
    [median / to[0], best / to[1]]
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

    println!("Each pair is from the median run, and from the best.");
    for (scenario, battles) in [
        ("fleet-combat/task-force", 10_000),
        ("battle-cry/mirror", 2000),
        ("encounter-one/mirror", 1500),
    ] {
        let rate = |threads| {
            play(scenario, battles * threads as u64, threads)
                .map(|results| results.battles as f64 / results.seconds)
        };
        // Two runs that share nothing show what the machine itself gives for a second thread.
        let apart = || {
            let other = thread::spawn(move || play(scenario, battles, 1));
            let own = rate(1)?;
            Ok(own + battles as f64 / other.join().expect("a run has panicked")?.seconds)
        };
        let [one, two, apart] = rates(|| Ok([rate(1)?, rate(2)?, apart()?]))?;
        let [two, apart] = [two, apart].map(|rate| ratios(rate, one));
        println!(
            "{scenario}: {one:.0?} battles a second on one thread, {two:.2?} times that on two, and {apart:.2?} in two separate runs"
        );
    }

    let folder = tempfile::tempdir()?;
    for (ruleset, ships, battles) in
        [("battle-cry", 20, 450), ("encounter-one", 6, 1500), ("fleet-combat", 30, 4500)]
    {
        let files =
            [ships, ships * 10].map(|ships| (folder.path().join(format!("{ships}.ron")), ships));
        files.iter().try_for_each(|(path, ships)| fs::write(path, mirror(ruleset, *ships)))?;
        let rounds_a_second = |size: usize| {
            let results = play(&files[size].0.to_string_lossy(), [battles, battles / 15][size], 1)?;
            Ok(results.battles as f64 * results.mean_rounds / results.seconds)
        };
        let [small, large] = rates(|| Ok([rounds_a_second(0)?, rounds_a_second(1)?]))?;
        println!(
            "{ruleset}: a round of {} ships a side takes {:.1?} times one of {ships}",
            ships * 10,
            ratios(small, large)
        );
    }
    Ok(())
}
