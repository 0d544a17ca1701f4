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
    #[command(flatten)]
    output: Output,
}

pub fn run(args: &Args) -> Result<(), Error> {
    let mut summary =
        if args.verify { crate::verify(&args.save)? } else { crate::replay(&args.save)? };
    if args.verify {
        summary.description += "\nThe rules agree with every saved event.";
    }
    args.output.print_summary(&summary)
}
