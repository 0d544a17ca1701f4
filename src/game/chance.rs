//! Exact distributions, as the chance of each count from 0.

/// The successes among `tries`, each with that chance.
pub fn binomial(tries: u16, success: f64) -> Vec<f64> {
    let mut chances = vec![1.0];
    // Adding one try at a time stays accurate where powers and factorials would not.
    for _ in 0..tries {
        chances.push(0.0);
        for count in (1..chances.len()).rev() {
            chances[count] = chances[count] * (1.0 - success) + chances[count - 1] * success;
        }
        chances[0] *= 1.0 - success;
    }
    chances
}

/// Adds `chance` to that of `count`, which may lie past the end.
pub fn add(chances: &mut Vec<f64>, count: usize, chance: f64) {
    if chance > 0.0 {
        chances.resize(chances.len().max(count + 1), 0.0);
        chances[count] += chance;
    }
}

/// The total of two independent counts.
pub fn sum(first: &[f64], second: &[f64]) -> Vec<f64> {
    let mut chances = Vec::new();
    for (count, chance) in first.iter().enumerate() {
        second
            .iter()
            .enumerate()
            .for_each(|(more, then)| add(&mut chances, count + more, chance * then));
    }
    chances
}

pub fn mean(chances: &[f64]) -> f64 {
    chances.iter().zip(0..).map(|(chance, count)| chance * f64::from(count)).sum()
}

pub fn of_percent(percent: u8) -> f64 {
    f64::from(percent.min(100)) / 100.0
}
