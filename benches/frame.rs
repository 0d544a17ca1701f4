//! The frame time of a huge battle beside that of a small one, in one window.

use std::time::Duration;

const SMALL: &str = "fleet-combat/task-force";
const HUGE: &str = "fleet-combat/armada";

fn main() -> Result<(), starboard::Error> {
    let battles = [(SMALL, false), (HUGE, false), (SMALL, true), (HUGE, true)];
    let times = starboard::bench::frame_times(&battles, Duration::from_secs(15))?;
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
