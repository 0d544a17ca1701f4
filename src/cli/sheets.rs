use std::path::PathBuf;

use super::Output;
use crate::{
    Error,
    content::{Content, Document},
    rules::with_ruleset,
    sheets,
};

#[derive(clap::Args)]
pub struct Args {
    /// A built-in scenario's id, or a scenario file
    scenario: String,
    /// Where to write them. A file that is there is kept as FILE.bak
    #[arg(value_name = "FILE.pdf")]
    file: PathBuf,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: &Args, hulls: sheets::Hulls) -> Result<(), Error> {
    Error::unless_spared(&args.scenario, &args.file)?;
    let document = Document::find(&args.scenario)?;
    let pdf = with_ruleset!(document.ruleset()?, R => sheets::pdf::<R>(&R::read_setup(&document)?, hulls)?);
    args.output.write(&args.file, &pdf)
}
