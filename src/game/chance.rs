//! Exact distributions, as the chance of each count from 0.

/// A long tail of chances below this is left off a plot, though not out of any total.
pub const FAINTEST: f64 = 0.000_5;

/// The successes among `tries`, each with that chance.
pub fn binomial(tries: u16, success: f64) -> Vec<f64> {
    let mut chances = Vec::with_capacity(usize::from(tries) + 1);
    chances.push(1.0);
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

/// Adds `weight` of the `other` distribution, with each of its counts raised by `shift`.
pub fn add_shifted(chances: &mut Vec<f64>, other: &[f64], shift: usize, weight: f64) {
    chances.resize(chances.len().max(shift + other.len()), 0.0);
    chances[shift..].iter_mut().zip(other).for_each(|(chance, more)| *chance += more * weight);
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

/// Never rounds a chance to certainty, either way.
pub fn percent(chance: f64) -> String {
    match chance * 100.0 {
        none if none <= 0.0 => "0%".to_owned(),
        sure if sure >= 100.0 - 1e-10 => "100%".to_owned(),
        slight if slight < 0.1 => "<0.1%".to_owned(),
        near if near > 99.9 => ">99.9%".to_owned(),
        edge if !(1.0..=99.0).contains(&edge) => format!("{edge:.1}%"),
        percent => format!("{percent:.0}%"),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_a_certainty_is_shown_as_one() {
        let shown = [0.0, 1e-9, 0.004, 0.254, 0.996, 0.999_999, 1.0].map(super::percent);
        assert_eq!(shown, ["0%", "<0.1%", "0.4%", "25%", "99.6%", ">99.9%", "100%"]);
    }
}
