//! The frame time of a huge battle beside that of a small one, in one window, or with
//! `--no-window` in a picture.

use std::time::Duration;

/// Each small battle, and then a huge one under the same rules.
const PAIRS: [[&str; 2]; 3] = [
    ["fleet-combat/task-force", "fleet-combat/armada"],
    ["battle-cry/mirror", "battle-cry/wall"],
    ["battle-cry/corsair-duel", "benches/largest-map.ron"],
];

fn main() -> Result<(), starboard::Error> {
    let both_ways =
        |pair: [&'static str; 2]| [false, true].map(|playing| pair.map(|id| (id, playing)));
    let battles: Vec<_> = PAIRS.into_iter().flat_map(both_ways).flatten().collect();
    let measure = match std::env::args().any(|argument| argument == "--no-window") {
        true => starboard::bench::frame_times_with_no_window,
        false => starboard::bench::frame_times,
    };
    let times = measure(&battles, Duration::from_secs(15))?;
    for (index, (&(scenario, playing), time)) in battles.iter().zip(&times).enumerate() {
        let small = times[index - index % 2];
        println!(
            "{scenario:24} {:8} {:5.1} ms, {:.2} times the small battle",
            if playing { "playing" } else { "waiting" },
            time.as_secs_f64() * 1000.0,
            time.div_duration_f64(small),
        );
    }
    Ok(())
}
