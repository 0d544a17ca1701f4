//! What many battles add up to.

use std::collections::HashMap;

use serde::Serialize;

use crate::game::{GameId, PER_POINT, Reason, Side, Tactics, Verdict, chance::percent};

/// Standard errors either way for 95% confidence.
const Z: f64 = 1.96;

/// One battle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Record {
    pub battle: u64,
    pub seed: u64,
    pub verdict: Verdict,
    pub rounds: u16,
    /// By side.
    pub ships_lost: [u32; 2],
}

/// Won by a loss or an objective, and not judged at the round limit or in a stalemate.
pub(super) fn is_decisive(verdict: Verdict) -> bool {
    use Reason::{Conceded, NoShipsLeft, ObjectiveDenied, ObjectiveMet};
    matches!(verdict.reason, NoShipsLeft | Conceded | ObjectiveMet | ObjectiveDenied)
}

/// One ship, or all of a side's nameless ships of one class.
#[derive(Clone, Debug, PartialEq)]
pub struct ShipRow {
    pub side: Side,
    pub name: String,
    pub ships: u32,
    survivals: u64,
    dealt: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tally {
    pub battles: u64,
    pub wins: [u64; 2],
    pub decisive: u64,
    /// How many battles ended in each round, from 0.
    pub lengths: Vec<u64>,
    pub ships: Vec<ShipRow>,
    pub side_names: [String; 2],
    pub damage_unit: &'static str,
    pub game: GameId,
    /// What the game calls a round.
    pub round: &'static str,
}

/// A share of the battles, with its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    pub share: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// Wilson's interval, which holds up near 0 and 1.
    pub(crate) fn of(count: u64, battles: u64) -> Self {
        if battles == 0 {
            return Self { share: 0.0, low: 0.0, high: 1.0 };
        }
        let (battles, share) = (battles as f64, count as f64 / battles as f64);
        let centre = share + Z * Z / (2.0 * battles);
        let spread = Z * ((share * (1.0 - share) + Z * Z / (4.0 * battles)) / battles).sqrt();
        let [low, high] =
            [centre - spread, centre + spread].map(|end| end / (1.0 + Z * Z / battles));
        Self { share, low: low.clamp(0.0, share), high: high.clamp(share, 1.0) }
    }

    /// How much greater than `other` it is, with Newcombe's interval for that.
    pub(super) fn less(self, other: Self) -> Self {
        let share = self.share - other.share;
        let low = share - (self.share - self.low).hypot(other.high - other.share);
        Self { share, low, high: share + (self.high - self.share).hypot(other.share - other.low) }
    }

    /// As in "52.1% (51.1 to 53.1)".
    pub(crate) fn in_words(self) -> String {
        format!("{:.1}% ({:.1} to {:.1})", self.share * 100.0, self.low * 100.0, self.high * 100.0)
    }
}

impl ShipRow {
    /// The share of its ships that were neither destroyed nor disabled.
    pub fn survival(&self, battles: u64) -> f64 {
        self.survivals as f64 / (battles.max(1) as f64 * f64::from(self.ships))
    }

    /// For each ship in each battle.
    pub fn mean_damage(&self, battles: u64) -> f64 {
        self.dealt as f64 / (PER_POINT as f64 * battles.max(1) as f64 * f64::from(self.ships))
    }

    pub fn label(&self) -> String {
        if self.ships > 1 { format!("{} ×{}", self.name, self.ships) } else { self.name.clone() }
    }
}

/// The row of the tally that each ship counts towards.
pub(super) struct Rows {
    /// By id.
    present: Vec<usize>,
    waiting: Vec<usize>,
}

impl Rows {
    pub fn ships(&self) -> usize {
        self.present.len() + self.waiting.len()
    }
}

impl Tally {
    /// Also gives each ship's row.
    pub(super) fn blank<R: Tactics>(state: &R::State) -> (Self, Rows) {
        let (mut ships, mut places) = (Vec::<ShipRow>::new(), HashMap::new());
        let mut row = |(side, name): (Side, String)| {
            let place = *places.entry((side, name.clone())).or_insert_with(|| {
                ships.push(ShipRow { side, name, ships: 0, survivals: 0, dealt: 0 });
                ships.len() - 1
            });
            ships[place].ships += 1;
            place
        };
        let [present, waiting] = [R::ship_labels(state), R::waiting_labels(state)]
            .map(|labels| labels.into_iter().map(&mut row).collect());
        let (rows, lineup) = (Rows { present, waiting }, R::lineup(state));
        let tally = Self {
            battles: 0,
            wins: [0; 2],
            decisive: 0,
            lengths: vec![0; usize::from(lineup.round_limit) + 1],
            ships,
            side_names: Side::BOTH.map(|side| lineup.side_name(side).to_owned()),
            damage_unit: R::DAMAGE_UNIT,
            game: R::GAME,
            round: R::ROUND,
        };
        (tally, rows)
    }

    /// Counts a finished battle.
    pub(super) fn count<R: Tactics>(
        &mut self,
        state: &R::State,
        dealt: &[u64],
        rows: &Rows,
    ) -> Option<Record> {
        let (verdict, rounds, mut ships_lost) =
            (R::standing(state).verdict?, R::round(state), [0; 2]);
        self.battles += 1;
        verdict.winner.into_iter().for_each(|side| self.wins[side.index()] += 1);
        self.decisive += u64::from(is_decisive(verdict));
        self.lengths[usize::from(rounds)] += 1;
        // A ship that never entered has survived. Those that did have ids in the order that they came.
        rows.present.iter().chain(&rows.waiting).for_each(|&row| self.ships[row].survivals += 1);
        let labels = if rows.waiting.is_empty() { Vec::new() } else { R::ship_labels(state) };
        R::ship_results(state, dealt, |ship, survived, dealt| {
            let has_its_label = |&&row: &&usize| {
                let (row, (side, name)) = (&self.ships[row], &labels[ship.index()]);
                row.side == *side && row.name == *name
            };
            let row =
                rows.present.get(ship.index()).or_else(|| rows.waiting.iter().find(has_its_label));
            let Some(row) = row.map(|&row| &mut self.ships[row]) else { return };
            row.survivals -= u64::from(!survived);
            row.dealt = row.dealt.saturating_add(dealt);
            ships_lost[row.side.index()] += u32::from(!survived);
        });
        Some(Record { battle: 0, seed: 0, verdict, rounds, ships_lost })
    }

    /// Adds the other's counts, and leaves it blank.
    pub(super) fn take_from(&mut self, other: &mut Self) {
        for (own, theirs) in self.counts().zip(other.counts()) {
            *own = own.saturating_add(std::mem::take(theirs));
        }
    }

    fn counts(&mut self) -> impl Iterator<Item = &mut u64> {
        let ships = self.ships.iter_mut().flat_map(|row| [&mut row.survivals, &mut row.dealt]);
        [&mut self.battles, &mut self.decisive]
            .into_iter()
            .chain(&mut self.wins)
            .chain(&mut self.lengths)
            .chain(ships)
    }

    pub fn draws(&self) -> u64 {
        self.battles - self.wins[0] - self.wins[1]
    }

    pub fn win_rate(&self, side: Side) -> Estimate {
        Estimate::of(self.wins[side.index()], self.battles)
    }

    pub fn draw_rate(&self) -> Estimate {
        Estimate::of(self.draws(), self.battles)
    }

    pub fn mean_rounds(&self) -> f64 {
        let rounds: f64 = self
            .lengths
            .iter()
            .zip(0..)
            .map(|(&battles, round)| battles as f64 * f64::from(round))
            .sum();
        rounds / self.battles.max(1) as f64
    }

    /// What a variant B does to the first side's wins, and whether that could be chance.
    pub fn compared_with(&self, b: &Self) -> String {
        let Estimate { share, low, high } =
            b.win_rate(Side::First).less(self.win_rate(Side::First));
        let [share, low, high] = [share, low, high].map(|share| share * 100.0);
        let verdict =
            if low > 0.0 || high < 0.0 { "is more than chance" } else { "could be chance" };
        let side = &self.side_names[0];
        format!(
            "In B, wins for {side} change by {share:+.1} points ({low:+.1} to {high:+.1}), which {verdict}."
        )
    }

    /// As in "7.2 rounds on average, and 98% fought to a decision".
    pub fn length_in_words(&self) -> String {
        let decisive = percent(Estimate::of(self.decisive, self.battles).share);
        let (mean, round) = (self.mean_rounds(), self.round);
        format!("{mean:.1} {round}s on average, and {decisive} fought to a decision")
    }
}
