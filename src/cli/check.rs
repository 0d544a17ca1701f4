use serde::Serialize;
use serde_json::json;

use super::Output;
use crate::{Error, any_file, content::Document, game::counted, workshop::user_files::UserFiles};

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
}

pub fn run(args: &Args) -> Result<(), Error> {
    let user_files = UserFiles::of_user()?;
    let mut findings = Vec::new();
    for file in &args.files {
        let checked = check(file, &user_files).inspect_err(|fault| eprintln!("{fault}"));
        let ok = checked.is_ok();
        let (message, notice) = checked.unwrap_or_else(|fault| (fault.to_string(), None));
        findings.push(Finding { file, ok, message, notice });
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

/// The message, and any notice that it ends with.
fn check(file: &str, user_files: &UserFiles) -> Result<(String, Option<String>), Error> {
    let document = Document::find(file)?;
    let (kind, ruleset) = any_file::identify(&document, user_files)?;
    let (title, notice) = any_file::check(&document, (kind, ruleset), user_files)?;

    let more = notice.as_ref().map_or(String::new(), |notice| format!(". {notice}"));
    let (noun, system) = (kind.noun(), ruleset.title());
    Ok((format!("{file}: \"{title}\" is a sound {noun} for {system}{more}"), notice))
}
