use std::path::PathBuf;

use super::{Game, Output};
use crate::{Error, sheets};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: Game,
    #[arg(value_name = "FILE.pdf")]
    file: PathBuf,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: &Args) -> Result<(), Error> {
    args.output.write(&args.file, &sheets::reference(args.game.id()?)?)
}
