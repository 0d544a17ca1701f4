use clap::{ArgMatches, Command, FromArgMatches, Subcommand, error::ErrorKind};

use super::Output;
use crate::{
    Error,
    content::{self, Playable},
    game::{Answer, RulesetId, SetupError, ShipRules, chance},
    rules::{quick_battle, star_cruiser, with_ruleset},
};

/// The tallest bar of a plot, in characters.
const BAR_WIDTH: f64 = 40.0;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    ruleset: Ruleset,
    #[command(flatten)]
    output: Output,
}

#[derive(Subcommand)]
enum Ruleset {
    #[command(flatten)]
    Tabletop(Tabletop),
    /// Battles on land and at sea
    #[command(subcommand)]
    QuickBattle(ForQuickBattle),
    /// Transit points
    #[command(subcommand)]
    StarCruiser(ForStarCruiser),
}

/// A subcommand for each tabletop system. It holds the function that answers the question.
struct Tabletop(Box<dyn Fn() -> Result<Result<Answer, SetupError>, Error>>);

impl Tabletop {
    fn named(key: &str) -> Option<RulesetId> {
        RulesetId::ALL.into_iter().find(|ruleset| ruleset.key() == key)
    }

    fn asking<R: ShipRules>(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let question = R::Calculation::from_arg_matches(matches)?;
        Ok(Self(Box::new(move || Ok(R::calculate(&question, &*R::example()?)))))
    }
}

impl Subcommand for Tabletop {
    fn augment_subcommands(calc: Command) -> Command {
        calc.subcommands(RulesetId::ALL.map(|ruleset| {
            let command =
                Command::new(ruleset.key()).subcommand_required(true).arg_required_else_help(true);
            with_ruleset!(ruleset, R => <R as ShipRules>::Calculation::augment_subcommands(command))
        }))
    }

    fn augment_subcommands_for_update(calc: Command) -> Command {
        Self::augment_subcommands(calc)
    }

    fn has_subcommand(key: &str) -> bool {
        Self::named(key).is_some()
    }
}

impl FromArgMatches for Tabletop {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let chosen = matches.subcommand().and_then(|(key, own)| Some((Self::named(key)?, own)));
        let (ruleset, own) =
            chosen.ok_or_else(|| clap::Error::new(ErrorKind::InvalidSubcommand))?;
        with_ruleset!(ruleset, R => Self::asking::<R>(own))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|updated| *self = updated)
    }
}

#[derive(Subcommand)]
enum ForQuickBattle {
    /// The column, the odds, and the result of a roll
    Land(quick_battle::calc::Land),
    /// One fleet's odds, and the result of its roll
    Naval(quick_battle::calc::Naval),
}

#[derive(Subcommand)]
enum ForStarCruiser {
    /// A task force's transit points
    Transit(star_cruiser::calc::Transit),
}

pub fn run(args: &Args) -> Result<(), Error> {
    let answer = match &args.ruleset {
        Ruleset::Tabletop(Tabletop(answer)) => answer()?,
        Ruleset::QuickBattle(ForQuickBattle::Land(land)) => {
            Ok(land.answer(&content::quick_battle_tables()?))
        }
        Ruleset::QuickBattle(ForQuickBattle::Naval(naval)) => {
            Ok(naval.answer(&content::quick_battle_tables()?))
        }
        Ruleset::StarCruiser(ForStarCruiser::Transit(transit)) => {
            transit.answer(&content::star_cruiser_tables()?)
        }
    };
    let answer = answer.map_err(|cause| Error::new("cannot work that out", cause))?;
    args.output.print(&answer.json, &in_words(&answer))
}

fn in_words(answer: &Answer) -> String {
    let mut lines: Vec<_> =
        answer.lines.iter().map(|(name, value)| format!("{name}: {value}")).collect();
    for plot in &answer.plots {
        lines.push(format!("\n{}", plot.title));
        let tallest = plot.chances.iter().copied().fold(0.0, f64::max);
        for (count, &odds) in
            plot.chances.iter().enumerate().filter(|&(_, &odds)| odds >= chance::FAINTEST)
        {
            let bar = "#".repeat((BAR_WIDTH * odds / tallest).ceil() as usize);
            lines.push(format!("{count:5} {:>6} {bar}", chance::percent(odds)));
        }
    }
    lines.join("\n")
}
