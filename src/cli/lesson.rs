use std::{fs, path::PathBuf};

use serde_json::json;

use super::{Launch, OpenWindow, Output, progress::Progress};
use crate::{
    Error,
    campaign::with_game,
    content::lesson::LessonFile,
    disk,
    lesson::{self, Changes, Slide},
    sheets,
};

#[derive(clap::Args)]
pub struct Args {
    /// A built-in lesson's id, or a lesson file
    #[arg(value_name = "ID")]
    lesson: String,
    /// Open it on the table instead
    #[arg(long, conflicts_with = "json")]
    show: bool,
    /// Write a PNG of each step into this folder instead
    #[arg(long, value_name = "DIR", conflicts_with = "show")]
    pictures: Option<PathBuf>,
    /// Write a page or two to print instead
    #[arg(long, value_name = "FILE.pdf", conflicts_with = "show")]
    handout: Option<PathBuf>,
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
    if args.pictures.is_some() || args.handout.is_some() {
        return draw(args, &file, &steps, open_window);
    }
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

fn draw(args: &Args, lesson: &LessonFile, slides: &[Slide], draw: OpenWindow) -> Result<(), Error> {
    let pictures = |captions| {
        let (progress, steps, mut pictures) = (Progress::new(), slides.len(), Vec::new());
        let mut each = |picture| {
            pictures.push(picture);
            progress.set(pictures.len() as f32 / steps as f32);
            Ok(())
        };
        draw(Launch::Slides { lesson, steps, captions, each: &mut each }).map(|()| pictures)
    };
    let mut files = Vec::new();
    if let Some(folder) = &args.pictures {
        fs::create_dir_all(folder).map_err(|cause| Error::unsaved(folder, cause))?;
        for (picture, number) in pictures(true)?.iter().zip(1..) {
            let path = folder.join(format!("step-{number:02}.png"));
            files.push((sheets::png(picture).map_err(|cause| Error::unsaved(&path, cause))?, path));
        }
    }
    if let Some(path) = &args.handout {
        Error::unless_spared(&args.lesson, path)?;
        let steps: Vec<_> = pictures(false)?
            .into_iter()
            .zip(slides.iter().map(|slide| slide.caption.clone()))
            .collect();
        let pdf = sheets::handout::write(&lesson.synopsis.scenario.title, &steps);
        files.push((pdf.map_err(|cause| Error::unsaved(path, cause))?, path.clone()));
    }
    for (bytes, path) in &files {
        disk::write(path, bytes).map_err(|cause| Error::unsaved(path, cause))?;
    }
    let names: Vec<_> = files.iter().map(|(_, path)| path.display().to_string()).collect();
    args.output.print(&json!({ "files": names }), &format!("Wrote {}", names.join("\nWrote ")))
}
