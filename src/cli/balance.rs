use std::path::PathBuf;

use serde_json::json;

use super::Output;
use crate::{
    Error,
    content::{Content, Document},
    disk,
    game::{Job, Named, Ruleset, job_of},
    rules::with_ruleset,
    workshop::{
        balance::{Balanced, FAIR, balance},
        files,
    },
};

#[derive(clap::Args)]
pub struct Args {
    /// A built-in scenario's id, or a scenario file
    scenario: String,
    /// Where to write the fair one. A file that is there is kept as FILE.bak
    file: PathBuf,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: &Args) -> Result<(), Error> {
    Error::unless_spared(&args.scenario, &args.file)?;
    let document = Document::find(&args.scenario)?;
    with_ruleset!(document.ruleset()?, R => {
        let setup = R::read_setup(&document)?;
        let Balanced { setup, before, after, changes } = job_of(balance::<R>(setup, FAIR)).finish()?;
        disk::write(&args.file, files::scenario_text::<R>(&setup).as_bytes())
            .map_err(|cause| Error::unsaved(&args.file, cause))?;
        let (file, sides) = (args.file.display().to_string(), [0, 1].map(|side| setup.scenario.sides[side].name()));
        let outcome = match changes.is_empty() {
            true => "It is fair as it is.".to_owned(),
            false => format!("{}\nAfter: {}", changes.join("\n"), after.in_words(sides, R::GAME)),
        };
        args.output.print(
            &json!({ "before": before.share, "after": after.share, "changes": changes, "file": file }),
            &format!("Before: {}\n{outcome}\nWrote {file}", before.in_words(sides, R::GAME)),
        )
    })
}
