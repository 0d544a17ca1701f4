use std::path::PathBuf;

use super::Output;
use crate::Error;

#[derive(clap::Args)]
pub struct Args {
    /// A saved battle
    save: PathBuf,
    /// Rerun the rules on its orders, and name the first difference
    #[arg(long)]
    verify: bool,
    /// Print its whole log, secrets and all
    #[arg(long, conflicts_with = "json")]
    log: bool,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: &Args) -> Result<(), Error> {
    let mut summary = crate::api::read_save(&args.save, args.verify, args.log)?;
    if args.verify {
        summary.description += "\nThe rules agree with every saved event.";
    }
    args.output.print_summary(&summary)
}
