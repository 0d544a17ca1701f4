use std::path::PathBuf;

use super::Output;
use crate::Error;

#[derive(clap::Args)]
pub struct Args {
    /// A built-in scenario's id, or a scenario file
    scenario: String,
    /// The same seed gives the same battle
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// A computer player for each side, or for each seat
    #[arg(long, value_name = "A,B", value_delimiter = ',', default_value = "cadet,cadet")]
    ai: Vec<String>,
    /// Save the battle to this file. A file that is there is kept as FILE.bak
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: &Args) -> Result<(), Error> {
    let players: Vec<&str> = args.ai.iter().map(String::as_str).collect();
    args.output.print_summary(&crate::run(
        &args.scenario,
        args.seed,
        &players,
        args.save.as_deref(),
    )?)
}
