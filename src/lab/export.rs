//! The battles as CSV, a row for each.

use std::io::Write;

use super::Record;

const COLUMNS: [&str; 8] =
    ["variant", "battle", "seed", "winner", "reason", "rounds", "ships_lost_0", "ships_lost_1"];

/// It holds no name from any scenario, so nothing in it can be taken for a formula.
pub struct BattleSheet<W: Write>(csv::Writer<W>);

impl<W: Write> BattleSheet<W> {
    pub fn new(out: W) -> Self {
        Self(csv::Writer::from_writer(out))
    }

    pub fn add_heading(&mut self) -> csv::Result<()> {
        self.0.write_record(COLUMNS)?;
        Ok(self.0.flush()?)
    }

    pub fn add(&mut self, variant: char, records: &[Record]) -> csv::Result<()> {
        for &Record { battle, seed, verdict, rounds, ships_lost } in records {
            let winner = verdict.winner.map(|side| side.index());
            self.0.serialize((
                variant,
                battle,
                seed,
                winner,
                verdict.reason,
                rounds,
                ships_lost,
            ))?;
        }
        Ok(self.0.flush()?)
    }
}
