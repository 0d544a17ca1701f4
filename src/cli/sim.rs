use std::{
    io::Write,
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::Output;
use crate::{
    Error, Results, Simulation,
    disk::{self, NewFile},
    game::{Side, chance::percent, counted},
    lab::{BattleSheet, Tally},
    simulation::Prepared,
};

/// A longer list of ships is left to `--json`.
const MOST_ROWS: usize = 60;

#[derive(clap::Args)]
pub struct Args {
    /// A built-in scenario's id, a scenario file, or a save to play on from
    #[arg(value_name = "SCENARIO|SAVE")]
    battle: String,
    /// How many times to play it
    #[arg(long, value_name = "N", default_value_t = 1000)]
    battles: u64,
    /// The number of the first battle, for sharing a run between machines
    #[arg(long, value_name = "N", default_value_t = 0)]
    first: u64,
    /// The same seed gives the same battles
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// A computer player for each side, or for each seat
    #[arg(long, value_name = "A,B", value_delimiter = ',', default_value = "cadet,cadet")]
    ai: Vec<String>,
    /// [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Change the scenario, as in scenario.options.early_lances=true
    #[arg(long, value_name = "PATH=VALUE")]
    set: Vec<String>,
    /// Compare with a variant B that has this change too
    #[arg(long, value_name = "PATH=VALUE")]
    versus_set: Vec<String>,
    /// Compare with a variant B that is this scenario or save
    #[arg(long, value_name = "SCENARIO|SAVE")]
    versus: Option<String>,
    /// Compare with a variant B that has these players
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    versus_ai: Vec<String>,
    /// Write a row for each battle to this file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Save the first battle to this file, for `play FILE --replay`
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Comparison<'a> {
    #[serde(flatten)]
    first: &'a Results,
    #[serde(skip_serializing_if = "Option::is_none")]
    versus: Option<&'a Results>,
}

impl Args {
    fn variants(&self) -> Vec<Simulation> {
        let Self { first, seed, threads, .. } = *self;
        let (players, changes) = (self.ai.clone(), self.set.clone());
        let a = Simulation {
            first,
            seed,
            threads,
            players,
            changes,
            ..Simulation::new(&self.battle, self.battles)
        };
        let mut b = a.clone();
        b.battle = self.versus.clone().unwrap_or(b.battle);
        b.changes.extend(self.versus_set.iter().cloned());
        if !self.versus_ai.is_empty() {
            b.players.clone_from(&self.versus_ai);
        }
        let comparing =
            self.versus.is_some() || !self.versus_set.is_empty() || !self.versus_ai.is_empty();
        [a].into_iter().chain(comparing.then_some(b)).collect()
    }
}

pub fn run(args: &Args) -> Result<(), Error> {
    let variants = args.variants();
    for output in args.csv.iter().chain(&args.save) {
        variants.iter().try_for_each(|variant| Error::unless_spared(&variant.battle, output))?;
    }
    if let Some((rows, save)) = args.csv.as_ref().zip(args.save.as_ref()) {
        Error::unless_spared(rows, save).and(Error::unless_spared(save, rows))?;
    }
    let prepared: Vec<_> = variants.iter().map(Simulation::prepare).collect::<Result<_, _>>()?;
    if let Some(path) = &args.save {
        variants[0].save_battle(args.first, path)?;
    }
    let done = match &args.csv {
        Some(path) => play_into(path, &prepared, args.battles)?,
        None => play(&prepared, args.battles, None)?,
    };
    let comparison =
        Comparison { first: &done[0].1, versus: done.get(1).map(|(_, results)| results) };
    args.output.print(&comparison, &in_words(&variants, &done))
}

/// A pipe gets the rows as they come, and a file gets them all at the end.
fn play_into(
    path: &Path,
    variants: &[Prepared],
    battles: u64,
) -> Result<Vec<(Tally, Results)>, Error> {
    let failed = |cause| Error::unsaved(path, cause);
    if let Some(mut pipe) = disk::stream(path).map_err(failed)? {
        return play(variants, battles, Some((path, &mut pipe)));
    }
    let mut file = NewFile::at(path).map_err(failed)?;
    let done = play(variants, battles, Some((path, &mut file)))?;
    file.finish().map(|()| done).map_err(failed)
}

fn play(
    variants: &[Prepared],
    battles: u64,
    rows: Option<(&Path, &mut (dyn Write + Send))>,
) -> Result<Vec<(Tally, Results)>, Error> {
    let mut sheet = rows.map(|(path, out)| (path, BattleSheet::new(out)));
    if let Some((path, sheet)) = &mut sheet {
        sheet.add_heading().map_err(|cause| Error::unsaved(path, cause))?;
    }
    let bar = ProgressBar::new(battles.saturating_mul(variants.len() as u64));
    let style =
        ProgressStyle::with_template("{wide_bar} {human_pos} of {human_len} battles, {eta} to go");
    bar.set_style(style.map_err(|cause| Error::new("the progress bar", cause))?);
    let mut done = Vec::new();
    for (variant, letter) in variants.iter().zip('A'..) {
        done.push(variant.run(&mut |records| {
            bar.inc(records.len() as u64);
            let Some((path, sheet)) = &mut sheet else { return Ok(()) };
            sheet.add(letter, records).map_err(|cause| Error::unsaved(path, cause))
        })?);
    }
    bar.finish_and_clear();
    Ok(done)
}

fn in_words(variants: &[Simulation], done: &[(Tally, Results)]) -> String {
    let columns: Vec<_> = variants
        .iter()
        .zip(done)
        .map(|(variant, (tally, results))| column(variant, tally, results.seconds))
        .collect();
    let ([a, b], [(first, _), (second, _)]) = (&columns[..], done) else {
        return columns.concat().join("\n");
    };
    let width = a.iter().map(|line| line.chars().count()).max().unwrap_or(0) + 4;
    let mut text = format!("{:width$}B\n", "A");
    for row in 0..a.len().max(b.len()) {
        let [left, right] = [a, b].map(|column| column.get(row).map_or("", String::as_str));
        text += format!("{left:width$}{right}").trim_end();
        text.push('\n');
    }
    format!("{text}\n{}", first.compared_with(second))
}

fn column(variant: &Simulation, tally: &Tally, seconds: f64) -> Vec<String> {
    let mut lines = vec![format!("{}: {}", variant.battle, variant.players.join(" against "))];
    lines.extend(variant.changes.iter().cloned());
    lines.push(format!(
        "{} in {seconds:.2} seconds, with 95% intervals",
        counted(tally.battles.min(i64::MAX as u64) as i64, "battle", "battles")
    ));
    lines.extend(Side::BOTH.map(|side| {
        format!("{} wins {}", tally.side_names[side.index()], tally.win_rate(side).in_words())
    }));
    lines.extend([format!("Drawn {}", tally.draw_rate().in_words()), tally.length_in_words()]);
    if tally.ships.len() <= MOST_ROWS {
        let width = tally
            .ships
            .iter()
            .map(|row| row.label().chars().count())
            .chain(tally.side_names.iter().map(|name| name.chars().count()))
            .max()
            .unwrap_or(0);
        for side in Side::BOTH {
            lines.extend([
                String::new(),
                format!("{:width$}  Survives  Damage dealt", tally.side_names[side.index()]),
            ]);
            for row in tally.ships.iter().filter(|row| row.side == side) {
                let (survival, damage) =
                    (percent(row.survival(tally.battles)), row.mean_damage(tally.battles));
                lines.push(format!("{:width$}  {survival:>8}  {damage:>12.1}", row.label()));
            }
        }
    }
    lines
}
