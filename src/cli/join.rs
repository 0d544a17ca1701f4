use std::{io::Write, path::PathBuf, time::Duration};

use super::{Launch, OpenWindow, Output, serve::read_link};
use crate::{Error, api::computer_players, disk, online::client::bot::Bot};

#[derive(clap::Args)]
pub struct Args {
    /// The link that you were sent, with all that follows its #
    link: String,
    /// What the others see you called
    #[arg(long)]
    name: Option<String>,
    /// Let this computer player take the seat, with no window
    #[arg(long, value_name = "PLAYER")]
    ai: Option<String>,
    /// Write each message that comes to this file, a line each
    #[arg(long, value_name = "FILE", requires = "ai")]
    record: Option<PathBuf>,
    /// Wait this long before each order
    #[arg(long, value_name = "MS", requires = "ai")]
    pause: Option<u32>,
    /// Save the finished battle to this file
    #[arg(long, value_name = "FILE", requires = "ai")]
    save: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: &Args, open_window: OpenWindow) -> Result<(), Error> {
    let link = read_link(&args.link)?;
    let Some(ai) = &args.ai else { return open_window(Launch::Table(link, args.name.clone())) };
    let player = computer_players(&[ai])?[0];
    if let Some((record, save)) = args.record.as_ref().zip(args.save.as_ref()) {
        Error::unless_spared(record, save)?;
    }
    let begin = |path| disk::begin_log(path).map_err(|cause| Error::unsaved(path, cause));
    let (mut file, mut written) = (args.record.as_deref().map(begin).transpose()?, Ok(()));
    let mut record = |message: &str| {
        if let Some(file) = file.as_mut().filter(|_| written.is_ok()) {
            written = file.write_all(format!("{}\n", message.replace('\n', " ")).as_bytes());
        }
    };
    let pause = Duration::from_millis(args.pause.unwrap_or(0).into());
    let name = args.name.as_deref().unwrap_or(player.title());
    let played = Bot { player, name, pause, record: &mut record }.play(link)?;
    played.doubt.iter().for_each(|doubt| eprintln!("starboard: {doubt}"));
    if let Some(path) = &args.save {
        disk::write(path, played.save.as_bytes()).map_err(|cause| Error::unsaved(path, cause))?;
    }
    written.map_err(|cause| Error::new("the record is not whole", cause))?;
    args.output
        .print(&played, &format!("{}\nOrders confirmed: {}.", played.description, played.orders))
}
