use clap::Subcommand;

use super::Output;
use crate::{
    Error,
    content::{self, Content},
    game::{Answer, ShipRules, chance},
    rules::{
        battle_cry::BattleCry, encounter_one::EncounterOne, fleet_combat::FleetCombat,
        quick_battle, star_cruiser,
    },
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
    /// Volleys and ship designs
    #[command(subcommand)]
    BattleCry(<BattleCry as ShipRules>::Calculation),
    /// Beams
    #[command(subcommand)]
    EncounterOne(<EncounterOne as ShipRules>::Calculation),
    /// Maneuvers and volleys
    #[command(subcommand)]
    FleetCombat(<FleetCombat as ShipRules>::Calculation),
    /// Battles on land and at sea
    #[command(subcommand)]
    QuickBattle(ForQuickBattle),
    /// Transit points
    #[command(subcommand)]
    StarCruiser(ForStarCruiser),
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
        Ruleset::BattleCry(question) => BattleCry::calculate(question, &BattleCry::specimen()?),
        Ruleset::EncounterOne(question) => {
            EncounterOne::calculate(question, &EncounterOne::specimen()?)
        }
        Ruleset::FleetCombat(question) => {
            FleetCombat::calculate(question, &FleetCombat::specimen()?)
        }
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
