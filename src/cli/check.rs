use serde::Serialize;
use serde_json::json;

use super::Output;
use crate::{
    Error, any_file,
    content::{Content, Document, Kind},
    game::{FleetParts, counted},
    rules::with_ruleset,
    workshop::{fleets, user_files::UserFiles},
};

#[derive(clap::Args)]
pub struct Args {
    /// Scenarios, campaigns, designs, fleets, CSV rosters, house rules, lessons or saves
    #[arg(value_name = "FILE", required = true)]
    files: Vec<String>,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Finding<'a> {
    file: &'a str,
    ok: bool,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    notice: Option<String>,
    /// A scenario's, by side.
    #[serde(skip_serializing_if = "Option::is_none")]
    costs: Option<[f64; 2]>,
}

pub fn run(args: &Args) -> Result<(), Error> {
    let user_files = UserFiles::of_user()?;
    let mut findings = Vec::new();
    for file in &args.files {
        let checked = check(file, &user_files).inspect_err(|fault| eprintln!("{fault}"));
        findings.push(checked.unwrap_or_else(|fault| Finding {
            file,
            ok: false,
            message: fault.to_string(),
            notice: None,
            costs: None,
        }));
    }
    let valid: Vec<_> =
        findings.iter().filter(|one| one.ok).map(|one| one.message.as_str()).collect();
    if args.output.json || !valid.is_empty() {
        args.output.print(&json!({ "files": findings }), &valid.join("\n"))?;
    }
    match findings.len() - valid.len() {
        0 => Ok(()),
        faulty => Err(Error::new(
            "check",
            counted(faulty as i64, "file has a mistake", "files have mistakes"),
        )),
    }
}

fn check<'a>(file: &'a str, user_files: &UserFiles) -> Result<Finding<'a>, Error> {
    let document = Document::find(file)?;
    let (kind, ruleset) = any_file::identify(&document, user_files)?;
    let (title, notice) = any_file::check(&document, (kind, ruleset), user_files)?;

    let more = notice.as_ref().map_or(String::new(), |notice| format!(". {notice}"));
    let (noun, system) = (kind.noun(), ruleset.title());
    let message = format!("{file}: \"{title}\" is a sound {noun} for {system}{more}");
    let costs = match ruleset.tabletop().filter(|_| kind == Kind::Scenario) {
        Some(ruleset) => with_ruleset!(ruleset, R => {
            let setup = R::read_setup(&document)?;
            Some([0, 1].map(|side| fleets::cost::<R>(&setup, setup.scenario.sides[side].ships())))
        }),
        None => None,
    };
    Ok(Finding { file, ok: true, message, notice, costs })
}
