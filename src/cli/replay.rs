use std::{path::PathBuf, task::Poll};

use indicatif::ProgressBar;
use serde::Serialize;

use super::Output;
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
    #[command(flatten)]
    output: Output,
}

pub fn run(args: &Args) -> Result<(), Error> {
    let mut summary = crate::api::read_save(&args.save, args.verify, args.log)?;
    if args.verify {
        summary.description += "\nThe rules agree with every saved event.";
    }
    if !args.review {
        return args.output.print_summary(&summary);
    }
    let save = Document::open(&args.save)?;
    with_game!(save.as_save()?.ruleset, R => print_review::<R>(args, &summary, &save))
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
