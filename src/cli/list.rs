use serde_json::json;

use super::Output;
use crate::{Error, ScenarioInfo};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    output: Output,
}

pub fn run(args: &Args) -> Result<(), Error> {
    let (scenarios, lessons) = (crate::scenarios()?, crate::api::lessons()?);
    let width = scenarios.iter().chain(&lessons).map(|entry| entry.id.len()).max().unwrap_or(0);
    let lines = |entries: &[ScenarioInfo]| -> String {
        entries.iter().map(|entry| format!("\n  {:width$}  {}", entry.id, entry.title)).collect()
    };
    let text = format!("Scenarios{}\n\nLessons{}", lines(&scenarios), lines(&lessons));
    args.output.print(&json!({ "scenarios": scenarios, "lessons": lessons }), &text)
}
