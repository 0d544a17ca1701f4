use clap::Subcommand;

use super::Output;
use crate::{
    Error,
    calc::{Answer, battle_cry, encounter_one, fleet_combat, quick_battle, star_cruiser},
    content::{self, Content},
    game::chance,
    rules::{battle_cry::BattleCry, encounter_one::EncounterOne, fleet_combat::FleetCombat},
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
    BattleCry(ForBattleCry),
    /// Beams
    #[command(subcommand)]
    EncounterOne(ForEncounterOne),
    /// Maneuvers and volleys
    #[command(subcommand)]
    FleetCombat(ForFleetCombat),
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
    Land(quick_battle::Land),
    /// One fleet's odds, and the result of its roll
    Naval(quick_battle::Naval),
}

#[derive(Subcommand)]
enum ForStarCruiser {
    /// A task force's transit points
    Transit(star_cruiser::Transit),
}

#[derive(Subcommand)]
enum ForBattleCry {
    /// The hits and the HP left, when ships fire in turn at one target
    Volley(battle_cry::Volley),
    /// A ship's Space and cost
    Design(battle_cry::Design),
}

#[derive(Subcommand)]
enum ForEncounterOne {
    /// A volley's path through the Fire Chart, and its hits
    Beam(encounter_one::Beam),
}

#[derive(Subcommand)]
enum ForFleetCombat {
    /// The chance of flying a pattern
    Maneuver(fleet_combat::Maneuver),
    /// The damage of a hit, a near miss and a wide miss, and the chance of each
    Volley(fleet_combat::Volley),
}

pub fn run(args: &Args) -> Result<(), Error> {
    let answer = match &args.ruleset {
        Ruleset::BattleCry(ForBattleCry::Volley(volley)) => {
            volley.answer(BattleCry::specimen()?.tables())
        }
        Ruleset::BattleCry(ForBattleCry::Design(design)) => {
            design.answer(BattleCry::specimen()?.tables())
        }
        Ruleset::EncounterOne(ForEncounterOne::Beam(beam)) => {
            beam.answer(EncounterOne::specimen()?.chart())
        }
        Ruleset::FleetCombat(ForFleetCombat::Maneuver(maneuver)) => {
            Ok(maneuver.answer(FleetCombat::specimen()?.tables()))
        }
        Ruleset::FleetCombat(ForFleetCombat::Volley(volley)) => {
            Ok(volley.answer(FleetCombat::specimen()?.tables()))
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
