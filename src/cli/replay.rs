use std::{
    ops::RangeInclusive,
    path::{Path, PathBuf},
    task::Poll,
};

use indicatif::ProgressBar;
use serde::Serialize;

use super::{Launch, OpenWindow, Output, progress::Progress};
use crate::{
    Error, Summary,
    campaign::with_game,
    content::{Document, Playable},
    game::{Job, Tactics},
    host::Host,
};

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
    /// Say why it went as it did: each side's chances, the dice, the mistakes and the turning points
    #[arg(long)]
    review: bool,
    /// Write it as an animation of at most 10 MB, with no secret of an unfinished battle
    #[arg(long, value_name = "FILE", conflicts_with_all = ["log", "review"])]
    gif: Option<PathBuf>,
    /// The rounds to film, such as 2-4 or 3 [default: all]
    #[arg(long, value_name = "A-B", requires = "gif", value_parser = rounds)]
    rounds: Option<RangeInclusive<u16>>,
    #[command(flatten)]
    output: Output,
}

fn rounds(text: &str) -> Result<RangeInclusive<u16>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (first.parse(), last.parse()) {
        (Ok(first @ 1..), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("write a round, or a first and a last, such as 2-4"),
    }
}

pub fn run(args: &Args, draw: OpenWindow) -> Result<(), Error> {
    let (mut summary, findings) = crate::api::read_save(&args.save, args.verify, args.log)?;
    if let Some(file) = &args.gif {
        return film(args, file, summary.rounds, draw);
    }
    summary.description.extend(findings.iter().map(|finding| format!("\n{finding}")));
    if !args.review {
        return args.output.print_summary(&summary);
    }
    let save = Document::open(&args.save)?;
    with_game!(save.as_save()?.ruleset, R => print_review::<R>(args, &summary, &save))
}

fn film(args: &Args, file: &Path, played: u32, draw: OpenWindow) -> Result<(), Error> {
    Error::unless_spared(&args.save, file)?;
    let (save, rounds) =
        (&Document::open(&args.save)?, args.rounds.clone().unwrap_or(1..=u16::MAX));
    if u32::from(*rounds.start()) > played {
        return Err(save.error(format!("it has not reached round {}", rounds.start())));
    }
    let (mut gif, progress) = (Vec::new(), Progress::new());
    draw(Launch::Film { save, rounds, progress: &mut |share| progress.set(share), gif: &mut gif })?;
    drop(progress);
    args.output.write(file, &gif)
}

fn print_review<R: Tactics + Playable>(
    args: &Args,
    summary: &Summary,
    save: &Document,
) -> Result<(), Error> {
    #[derive(Serialize)]
    struct Both<'a, T> {
        #[serde(flatten)]
        summary: &'a Summary,
        #[serde(flatten)]
        review: T,
    }
    let (host, _) = Host::<R>::of_save(save, &[])?;
    let (mut job, bar) = (host.review_job(), ProgressBar::new(100));
    let review = loop {
        match job.resume() {
            Poll::Ready(review) => break review?,
            Poll::Pending => bar.set_position((job.progress.share() * 100.0) as u64),
        }
    };
    bar.finish_and_clear();
    summary.notice.iter().for_each(|notice| eprintln!("{notice}"));
    let text = format!("{}\n\n{}", summary.description, review.text(&host.view()));
    args.output.print(&Both { summary, review }, &text)
}
