use std::path::PathBuf;

use super::Output;
use crate::{
    Error,
    campaign::StarCruiser,
    content::{Content, Document, Kind, Playable, writing},
    game::{GameId, RulesetId},
    rules::with_ruleset,
    workshop::files::{self, HouseRules},
};

#[derive(clap::Args)]
pub struct Args {
    /// A built-in scenario's id, a scenario file, or RULESET/house-rules for a system's tables
    scenario: String,
    /// Where to write it. A file that is there is kept as FILE.bak
    file: PathBuf,
    /// Put these house rules into the scenario
    #[arg(long, value_name = "FILE")]
    house_rules: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: &Args) -> Result<(), Error> {
    let text =
        match args.scenario.strip_suffix("/house-rules").filter(|_| args.house_rules.is_none()) {
            Some(key) => {
                let ruleset = RulesetId::try_from(key.to_owned())
                    .map_err(|cause| Error::new(&args.scenario, cause))?;
                with_ruleset!(ruleset, R => writing::house_rules::<R>()?)
            }
            None => scenario(args)?,
        };
    args.output.write(&args.file, text.as_bytes())
}

fn scenario(args: &Args) -> Result<String, Error> {
    let document = Document::find(&args.scenario)?;
    if document.game()? == GameId::StarCruiser && args.house_rules.is_none() {
        return Ok(writing::file(
            Kind::Campaign.noun(),
            &StarCruiser::setup_in(&document)?.scenario,
        ));
    }
    let ruleset = document.ruleset()?;
    with_ruleset!(ruleset, R => {
        let mut setup = R::read_setup(&document)?;
        if let Some(path) = &args.house_rules {
            Error::unless_spared(path, &args.file)?;
            let rules = Document::open(path)?;
            if rules.identify()? != (Kind::HouseRules, GameId::Tabletop(ruleset)) {
                return Err(rules.error(format!("these are not house rules for {}", ruleset.title())));
            }
            setup = HouseRules::<R>::read(&rules)?.applied_to(setup.scenario)?;
            R::checked(&setup).map_err(|cause| document.fault(&cause))?;
        }
        Ok(files::scenario_text::<R>(&setup))
    })
}
