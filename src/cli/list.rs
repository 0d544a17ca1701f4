use serde_json::json;

use super::Output;
use crate::Error;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    output: Output,
}

pub fn run(args: &Args) -> Result<(), Error> {
    let scenarios = crate::scenarios()?;
    let width = scenarios.iter().map(|scenario| scenario.id.len()).max().unwrap_or(0);
    let lines: Vec<_> = scenarios
        .iter()
        .map(|scenario| format!("{:width$}  {}", scenario.id, scenario.title))
        .collect();
    args.output.print(&json!({ "scenarios": scenarios, "lessons": [] }), &lines.join("\n"))
}
