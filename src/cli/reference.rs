use std::path::PathBuf;

use super::Output;
use crate::{Error, game::GameId, sheets};

#[derive(clap::Args)]
pub struct Args {
    /// A game's key, such as battle-cry
    game: String,
    #[arg(value_name = "FILE.pdf")]
    file: PathBuf,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: &Args) -> Result<(), Error> {
    let game =
        GameId::try_from(args.game.clone()).map_err(|cause| Error::new("no reference", cause))?;
    args.output.write(&args.file, &sheets::reference(game)?)
}
