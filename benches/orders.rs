//! The time for an order late in a long armada battle, beside that for an early one.

const ROUNDS: u16 = 200;
const COMPARED: usize = 20;

fn main() -> Result<(), starboard::Error> {
    let rounds = starboard::bench::order_times(ROUNDS)?;
    println!("The battle lasted {} rounds.", rounds.len());
    for (kind, name) in ["a change of standing orders", "a whole round"].into_iter().enumerate() {
        let [early, late] =
            [&rounds[..COMPARED], &rounds[rounds.len() - COMPARED..]].map(|rounds| {
                let mut times: Vec<_> = rounds.iter().map(|times| times[kind]).collect();
                times.sort();
                times[COMPARED / 2].as_secs_f64() * 1000.0
            });
        println!(
            "{name}: {early:.1} ms early, {late:.1} ms late, {:.2} times as long",
            late / early
        );
    }
    Ok(())
}
