//! The command line: a file for each subcommand.

mod balance;
mod calc;
mod check;
mod export;
#[cfg(feature = "online")]
mod join;
mod lesson;
mod list;
mod play;
mod progress;
mod reference;
mod replay;
mod rules;
mod run;
#[cfg(feature = "online")]
mod serve;
mod sheets;
mod sim;

use std::{
    io::{self, Write},
    path::Path,
    process::ExitCode,
};

use clap::{Parser, Subcommand};
use serde::Serialize;

use crate::{
    Error, Summary, disk,
    game::{GameId, erased},
};

pub use play::{Launch, OpenWindow};

/// Tabletop space battles on screen. With no command, opens the game.
#[derive(Parser)]
#[command(name = "starboard", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Args)]
struct Game {
    /// A game's key, which is the first part of its scenarios' ids
    game: String,
}

impl Game {
    fn id(&self) -> Result<GameId, Error> {
        GameId::try_from(self.game.clone()).map_err(|cause| Error::new("no such game", cause))
    }
}

#[derive(Subcommand)]
enum Command {
    /// Open the game on a scenario or a save
    Play(play::Args),
    /// Keep tables open for players elsewhere, with no window
    #[cfg(feature = "online")]
    Serve(serve::Args),
    /// Open another table on a running server
    #[cfg(feature = "online")]
    Open(serve::OpenArgs),
    /// Take a place at a table, by its link
    #[cfg(feature = "online")]
    Join(join::Args),
    /// List the built-in scenarios and lessons
    List(list::Args),
    /// Let computer players fight a scenario to its end
    Run(run::Args),
    /// Play a scenario or a position many times, and say how it tends to go
    Sim(sim::Args),
    /// Find the smallest change that makes a scenario a fair fight, and write it to a file
    Balance(balance::Args),
    /// Say where a saved battle stands, or film it
    Replay(replay::Args),
    /// Print a lesson's steps, or draw them
    Lesson(lesson::Args),
    /// Work out exact odds, or a ship's cost
    Calc(calc::Args),
    /// Write a scenario, or a rule system's tables, as a commented file to start from
    Export(export::Args),
    /// Find the mistakes in files, and say where they are
    Check(check::Args),
    /// Write a scenario's record sheets as a PDF
    Sheets(sheets::Args),
    /// Write a game's quick reference as a PDF of one page
    Reference(reference::Args),
    /// Print a game's whole rulebook, as Markdown
    Rules(rules::Args),
}

#[derive(clap::Args)]
struct Output {
    /// Print JSON, for programs
    #[arg(long, global = true)]
    json: bool,
}

impl Output {
    fn print(&self, data: &impl Serialize, for_people: &str) -> Result<(), Error> {
        let json =
            serde_json::to_string(erased(data)).map_err(|cause| Error::new("JSON", cause))?;
        match writeln!(io::stdout(), "{}", if self.json { &json } else { for_people }) {
            Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
                Err(Error::new("output", cause))
            }
            _ => Ok(()),
        }
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), Error> {
        disk::write(path, bytes).map_err(|cause| Error::unsaved(path, cause))?;
        let file = path.display().to_string();
        self.print(&serde_json::json!({ "file": file }), &format!("Wrote {file}"))
    }

    fn print_summary(&self, summary: &Summary) -> Result<(), Error> {
        if let Some(notice) = &summary.notice {
            eprintln!("{notice}");
        }
        self.print(summary, &format!("{}\nState {}", summary.description, summary.state))
    }
}

pub fn main(open_window: OpenWindow, hulls: crate::sheets::Hulls) -> ExitCode {
    let done = match Cli::parse().command {
        None => open_window(Launch::Menu),
        Some(Command::Play(args)) => open_window(Launch::Battle(args)),
        #[cfg(feature = "online")]
        Some(Command::Serve(args)) => serve::run(&args),
        #[cfg(feature = "online")]
        Some(Command::Open(args)) => serve::open(&args),
        #[cfg(feature = "online")]
        Some(Command::Join(args)) => join::run(&args, open_window),
        Some(Command::List(args)) => list::run(&args),
        Some(Command::Run(args)) => run::run(&args),
        Some(Command::Balance(args)) => balance::run(&args),
        Some(Command::Sim(args)) => sim::run(&args),
        Some(Command::Replay(args)) => replay::run(&args, open_window),
        Some(Command::Reference(args)) => reference::run(&args),
        Some(Command::Rules(args)) => rules::run(&args),
        Some(Command::Lesson(args)) => lesson::run(&args, open_window),
        Some(Command::Calc(args)) => calc::run(&args),
        Some(Command::Export(args)) => export::run(&args),
        Some(Command::Check(args)) => check::run(&args),
        Some(Command::Sheets(args)) => sheets::run(&args, hulls),
    };
    match done {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("starboard: {error}");
            ExitCode::FAILURE
        }
    }
}
