//! Battle Cry's calculators.

use clap::{Args, Subcommand, ValueEnum};
use serde_json::json;

use super::{
    damage::{Layers, Shielding},
    design::{Battery, Class},
    numbers::Points,
    odds,
    problem::RuleProblem,
    state::State,
    tables::{Stance, Tables, WeaponKind},
};
use crate::game::{Answer, D10, Plot, SetupError, chance::percent};

pub const MOST_DICE: u16 = 5000;

/// Volleys and ship designs
#[derive(Subcommand, Clone, PartialEq)]
pub enum Calculation {
    /// The hits and the HP left, when ships fire in turn at one target
    Volley(Volley),
    /// A ship's Space and cost
    Design(Design),
}

impl Calculation {
    pub fn answer(&self, state: &State) -> Result<Answer, SetupError> {
        match self {
            Self::Volley(volley) => volley.answer(state.tables()),
            Self::Design(design) => design.answer(state.tables()),
        }
    }
}

#[derive(Args, Clone, PartialEq)]
pub struct Volley {
    /// The final pool of each ship, in the order that they fire
    #[arg(long, value_name = "A,B", value_delimiter = ',', required = true)]
    pub dice: Vec<u16>,
    /// The target number, before hits raise it
    #[arg(long, default_value_t = 6)]
    pub tn: u8,
    #[arg(long, default_value = "laser", ignore_case = true)]
    pub weapon: Weapon,
    #[arg(long, value_name = "N", default_value_t = 0.0)]
    pub shields: f32,
    #[arg(long, value_name = "N", default_value_t = 0.0)]
    pub armor: f32,
    #[arg(long, value_name = "N")]
    pub hp: u8,
    /// The target's
    #[arg(long, ignore_case = true)]
    pub stance: Option<TargetStance>,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Weapon {
    Laser,
    Lance,
    Missile,
    Antimatter,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum TargetStance {
    FullAttack,
    FullDefense,
}

impl Volley {
    /// The chance of each number of hits, and of HP left.
    fn odds(&self, tables: &Tables) -> Result<[Vec<f64>; 2], SetupError> {
        let dice: usize = self.dice.iter().copied().map(usize::from).sum();
        SetupError::unless(dice <= MOST_DICE.into(), || RuleProblem::VolleyDice {
            most: MOST_DICE,
            dice,
        })?;
        SetupError::unless((1..=D10).contains(&self.tn), || RuleProblem::TargetNumber(self.tn))?;
        let points = |layer, points| {
            Points::try_from(points)
                .map_err(|cause: String| SetupError::new(RuleProblem::LayerPoints { layer, cause }))
        };
        let layers = Layers {
            shields: points("shields", self.shields)?,
            armor: points("armor", self.armor)?,
            hp: self.hp,
        };
        let kind =
            [WeaponKind::Laser, WeaponKind::Lance, WeaponKind::Missile, WeaponKind::Antimatter]
                [self.weapon as usize];
        let weapon = tables
            .weapons
            .get(&kind)
            .ok_or_else(|| SetupError::new(RuleProblem::NotInTable(kind)))?;
        let stance = self.stance.map_or(Stance::Steady, |stance| {
            [Stance::FullAttack, Stance::FullDefense][stance as usize]
        });
        Ok(odds::of_pools(
            tables,
            &self.dice,
            self.tn,
            weapon.hit,
            Shielding::in_stance(tables, stance),
            layers,
        ))
    }

    pub fn answer(&self, tables: &Tables) -> Result<Answer, SetupError> {
        let [hits, hp_left] = self.odds(tables)?;
        Ok(Answer {
            json: json!({ "hits": hits, "hp_left": hp_left }),
            lines: vec![
                Answer::mean("Hits expected", &hits),
                Answer::mean("HP expected to be left", &hp_left),
                Answer::line("No HP lost", percent(hp_left[usize::from(self.hp)])),
                Answer::line("Destroyed", percent(hp_left[0])),
            ],
            plots: vec![
                Plot { title: "Hits", chances: hits },
                Plot { title: "HP left", chances: hp_left },
            ],
        })
    }
}

#[derive(Args, Clone, Default, PartialEq)]
pub struct Design {
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub armor: u8,
    #[arg(long, value_name = "DICE", default_value_t = 0)]
    pub lasers: u8,
    #[arg(long, value_name = "DICE", default_value_t = 0)]
    pub lances: u8,
    /// With three salvos
    #[arg(long, value_name = "DICE", default_value_t = 0)]
    pub missiles: u8,
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub shields: u8,
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub aa: u8,
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub hp: u8,
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub ecm: u8,
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub speed: u8,
}

impl Design {
    pub fn answer(&self, tables: &Tables) -> Result<Answer, SetupError> {
        let Self { armor, lasers, lances, missiles, shields, aa, hp, ecm, speed } = *self;
        let weapons = [
            (WeaponKind::Laser, lasers),
            (WeaponKind::Lance, lances),
            (WeaponKind::Missile, missiles),
        ];
        let weapons = weapons
            .into_iter()
            .filter(|&(_, dice)| dice > 0)
            .map(|(kind, dice)| Battery { kind, dice, salvos: None })
            .collect();
        let (name, silhouette) = Default::default();
        let class = Class {
            name,
            silhouette,
            armor,
            shields,
            ecm,
            aa,
            hp,
            speed,
            init: None,
            command: 0,
            weapons,
        };
        let price = class.price(false, &tables.building)?;
        Ok(Answer {
            json: json!({ "space": price.space, "cost": price.cost.ducats() }),
            lines: vec![
                Answer::line("Space", price.space),
                Answer::line("Multiplier", price.multiplier()),
                Answer::line("Cost", price.cost.ducats()),
            ],
            plots: Vec::new(),
        })
    }
}

/// For the benchmark: a function that gives the chance of each number of HP left after lasers at TN 6.
pub fn volley_timer(
    state: State,
    dice: &[u16],
    [shields, armor, hp]: [u8; 3],
) -> impl Fn() -> Vec<f64> + use<> {
    let (shields, armor) = (shields.into(), armor.into());
    let volley = Volley {
        dice: dice.to_vec(),
        tn: 6,
        weapon: Weapon::Laser,
        shields,
        armor,
        hp,
        stance: None,
    };
    move || volley.odds(state.tables()).map(|[_, hp_left]| hp_left).unwrap_or_default()
}
