use serde_json::json;

use super::{Launch, OpenWindow, Output};
use crate::{
    Error,
    campaign::with_game,
    content::lesson::LessonFile,
    lesson::{self, Changes},
};

#[derive(clap::Args)]
pub struct Args {
    /// A built-in lesson's id, or a lesson file
    #[arg(value_name = "ID")]
    lesson: String,
    /// Open it on the table instead
    #[arg(long, conflicts_with = "json")]
    show: bool,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: &Args, open_window: OpenWindow) -> Result<(), Error> {
    let file = LessonFile::find(&args.lesson)?;
    if args.show {
        return open_window(Launch::Lesson(Box::new(file)));
    }
    let (steps, coach) = with_game!(file.synopsis.scenario.ruleset, R => {
        let performed = lesson::perform(&file.read::<R>()?, &Changes::default());
        performed.map(|performed| (performed.slides, performed.coach))
    })
    .map_err(|cause| file.document.fault(&cause))?;
    let tips: Vec<_> = coach.into_iter().flat_map(|coach| coach.tips).map(|tip| tip.say).collect();

    let title = &file.synopsis.scenario.title;
    let mut text = title.clone();
    for (step, number) in steps.iter().zip(1..) {
        text += &format!("\n\n{number}. {}", step.caption);
        text.extend(step.log.iter().map(|line| format!("\n   > {line}")));
    }
    text.extend(tips.iter().map(|tip| format!("\n\nTip: {tip}")));
    args.output.print(&json!({ "title": title, "steps": steps, "tips": tips }), &text)
}
