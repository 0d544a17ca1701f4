//! The exact odds of a volley, beside a script that asks another program the same question.
//!
//! The script is named as an argument. It is run by `python3`, and must print the chance that no
//! HP is lost to 12 places, and a line such as "median 9000 microseconds".

use std::{env, error::Error, hint::black_box, process::Command, time::Instant};

const TARGET: [u8; 3] = [10, 8, 20];

/// The median of 21 batches, in microseconds for each query.
fn time(query: impl Fn() -> Vec<f64>, batch: u32) -> f64 {
    let mut times = [(); 21].map(|()| {
        let start = Instant::now();
        (0..batch).for_each(|_| drop(black_box(query())));
        start.elapsed().as_secs_f64() * 1e6 / f64::from(batch)
    });
    times.sort_by(f64::total_cmp);
    times[10]
}

fn main() -> Result<(), Box<dyn Error>> {
    let volley = starboard::bench::volley_timer(&[12, 12, 10, 10, 8, 8], TARGET)?;
    let (unhurt, ours) = (format!("{:.12}", volley()[20]), time(&volley, 2000));
    println!("six pools: P(no HP lost) {unhurt}, {ours:.2} microseconds");
    let huge = starboard::bench::volley_timer(&[500; 6], TARGET)?;
    println!("six pools of 500 dice: {:.0} microseconds", time(huge, 5));

    let Some(script) = env::args().skip(1).find(|argument| !argument.starts_with("--")) else {
        return Ok(());
    };
    let output = Command::new("python3").arg(script).output()?;
    let said = String::from_utf8(output.stdout)?;
    if !said.contains(&unhurt) {
        return Err(
            format!("the script disagrees: {said}{}", String::from_utf8(output.stderr)?).into()
        );
    }
    let median = said.split_whitespace().skip_while(|&word| word != "median").nth(1);
    let theirs: f64 = median.ok_or("the script gave no median")?.parse()?;
    println!(
        "the script: the same answer in {theirs} microseconds, {:.0} times as long",
        theirs / ours
    );
    Ok(())
}
