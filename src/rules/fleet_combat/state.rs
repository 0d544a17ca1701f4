//! Everything that changes in a battle.

use std::{collections::VecDeque, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    WingId, Wings,
    aftermath::ShipFate,
    division::WingPlan,
    edit::Stat,
    figures::Figures,
    maneuver::Posture,
    patterns::PatternId,
    plans::{self, Plan, StandingOrders},
    reading::Tally,
    roster::Roster,
    tables::Tables,
    terrain::Surroundings,
};
use crate::game::{
    Fate, Modifiers, Phase, Roll, Seat, Shared, ShipId, Side, Standing, Status, Unit,
};
use crate::game::{Reserve, is_default};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    #[serde(skip_serializing_if = "Shared::is_left_out")]
    pub roster: Shared<Roster>,
    /// In a view, by side: whether its plans and standing patterns have been taken out.
    pub(super) hidden: [bool; 2],
    pub round: u16,
    pub stage: Stage,
    pub standing: Standing,
    #[serde(default, skip_serializing_if = "is_default")]
    pub reserve: Reserve<super::FleetCombat>,
    pub(super) awaited: Option<(Seat, Decision)>,
    /// Where each seat answers in turn, the first that has not.
    pub(super) next_seat: Seat,
    /// Their ids hold from the end of the division on.
    pub(super) wings: Vec<Wing>,
    /// By ship.
    pub(super) damage: Vec<u8>,
    /// This round's, in the order in which they are fought.
    pub engagements: Vec<Engagement>,
    /// Volleys that have struck, and wait for the damage step.
    pub(super) hits: VecDeque<Hit>,
    pub(super) last_damage_round: u16,
    /// The round in which a named ship was last hit, and that ship.
    pub named_hit: Option<(u16, ShipId)>,
    pub fates: Vec<ShipFate>,
    /// How long the battle took, once it is over.
    pub minutes: Option<u16>,
    /// The scenario's. It is kept here so that a cadet who ignores terrain can be shown none.
    #[serde(default)]
    pub surroundings: Surroundings,
    /// By side.
    #[serde(default)]
    pub(super) sent_to_planet: [Option<WingId>; 2],
    #[serde(default)]
    pub(super) tallies: [Tally; 2],
    /// The seat that chooses which ships take each volley's damage, in place of the dice.
    #[serde(default, skip_serializing_if = "is_default")]
    pub narrator: Option<Seat>,
    /// Its choice for the next volley. With no ship, that is left to the dice.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) chosen: Option<Vec<ShipId>>,
    /// Varies the cadets' guesses in a battle that the admiral imagines. Without it it could work out
    /// a cadet's sealed patterns. It is 0 in any real battle.
    #[serde(skip)]
    pub(super) whim: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    Dividing,
    Declaring,
    Pairing,
    BreakingOff,
    Combining,
    Planning,
    /// The engagement at that place in the list.
    Fighting(u8, Beat),
    Ending,
}

/// The parts of an engagement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Beat {
    Maneuvers,
    Volleys,
    /// From a target that did not evade.
    PromptCounter,
    Damage,
    /// From one that did, with whatever it has left.
    LateCounter,
    LateDamage,
}

/// What the awaited seat is being asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Decision {
    Divide,
    /// Which wings withdraw this round.
    Declare,
    /// Whom this wing attacks.
    Target(WingId),
    /// Whether the wings that attack this one fly a pattern together.
    Combine(WingId),
    Patterns,
    /// The Narrator's: which of this wing's ships take the next volley's damage.
    Damage(WingId),
    AnswerDraw,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wing {
    pub plan: Arc<WingPlan>,
    pub seat: Seat,
    pub side: Side,
    pub figures: Figures,
    pub fate: Fate,
    /// The round in which its command ship was destroyed.
    pub command_lost: Option<u16>,
    pub withdrawing: bool,
    /// Damage, over the whole battle.
    pub dealt: u64,
    pub taken: u64,
    pub standing_orders: Option<StandingOrders>,
    pub turn: Turn,
    pub modifiers: Modifiers<Stat>,
    /// By role, the patterns that it flew in the round before this.
    #[serde(default)]
    pub last_flown: [Option<PatternId>; 2],
}

/// What a wing has done this round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    pub margin: Option<i16>,
    /// In the order of initiative, from 0.
    pub place: u8,
    /// Whether it attacks or is attacked, and how many wings attack it.
    pub(super) engaged: bool,
    pub(super) attackers: u8,
    /// Its attackers have said whether they combine.
    pub(super) attackers_settled: bool,
    pub plan: Option<Plan>,
    pub posture: Posture,
    /// Its volley has gone into a pool that has yet to strike.
    pub(super) pooling: bool,
    #[serde(default)]
    pub holds_planet: bool,
    /// It has sprung an ambush, and wins the initiative.
    #[serde(default, skip_serializing_if = "is_default")]
    pub has_surprise: bool,
}

/// One wing's attack on another, or that of several which fly a pattern together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Engagement {
    /// In the order of initiative. Only the first can draw a counter-volley.
    pub attackers: Wings,
    pub target: WingId,
    pub combined: Option<PatternId>,
}

impl Engagement {
    pub fn single(attacker: WingId, target: WingId) -> Self {
        Self { attackers: [attacker].into_iter().collect(), target, combined: None }
    }

    pub fn involves(&self, wing: WingId) -> bool {
        self.target == wing || self.attackers.contains(&wing)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Hit {
    pub wing: WingId,
    pub damage: u32,
}

impl Wing {
    pub(super) fn new(roster: &Roster, seat: Seat, plan: Arc<WingPlan>, figures: Figures) -> Self {
        Self {
            fate: Fate::at_start(plan.ships.first().and_then(|&ship| roster.ship(ship).arrives)),
            plan,
            seat,
            side: roster.lineup.side_of(seat),
            figures,
            command_lost: None,
            withdrawing: false,
            dealt: 0,
            taken: 0,
            standing_orders: None,
            turn: Turn::default(),
            modifiers: Modifiers::none(),
            last_flown: [None; 2],
        }
    }

    pub fn in_action(&self) -> bool {
        self.fate == Fate::InAction
    }

    pub fn is_expected(&self) -> bool {
        self.fate == Fate::Expected
    }

    /// Whether its ships read the Fates table's column for a victory, which is also for a draw.
    pub fn has_won(&self) -> bool {
        self.in_action() && self.dealt >= self.taken
    }

    /// Whether it has yet to be paired, and means to fight.
    pub fn is_free(&self) -> bool {
        !self.turn.engaged && self.in_action() && !self.withdrawing
    }
}

impl State {
    pub(super) fn new(roster: Arc<Roster>, wings: Vec<(Seat, WingPlan)>) -> Self {
        let wing = |(seat, plan)| {
            let figures = Figures::at_start(&roster, &plan);
            Wing::new(&roster, seat, Arc::new(plan), figures)
        };
        let wings: Vec<_> = wings.into_iter().map(wing).collect();
        let first = wings.iter().filter(|wing| wing.in_action()).map(|wing| wing.seat).min();
        Self {
            hidden: [false; 2],
            round: 0,
            stage: Stage::Dividing,
            standing: Standing::default(),
            reserve: Reserve::default(),
            awaited: first.map(|seat| (seat, Decision::Divide)),
            next_seat: Seat(0),
            wings,
            damage: roster.ship_ids().map(|ship| roster.ship(ship).starting_damage).collect(),
            engagements: Vec::new(),
            hits: VecDeque::new(),
            last_damage_round: 0,
            named_hit: None,
            fates: Vec::new(),
            minutes: None,
            surroundings: Surroundings::of(&roster.lineup.terrain),
            sent_to_planet: [None; 2],
            tallies: Default::default(),
            narrator: None,
            chosen: None,
            whim: 0,
            roster: roster.into(),
        }
    }

    #[inline]
    pub(super) fn status(&self) -> Status {
        if self.standing != Standing::default() {
            let aftermath = self.standing.verdict.is_some() && self.minutes.is_none();
            let ended = self.standing.status(&self.roster.lineup).filter(|_| !aftermath);
            return ended.unwrap_or(Status::Due(Phase::Damage));
        }
        if let Some((seat, _)) = self.awaited {
            return Status::Awaiting(seat);
        }
        Status::Due(match self.stage {
            Stage::BreakingOff | Stage::Fighting(_, Beat::Maneuvers) => Phase::Movement,
            Stage::Fighting(_, Beat::Damage | Beat::LateDamage) => Phase::Damage,
            Stage::Fighting(..) => Phase::Firing,
            _ => Phase::Initiative,
        })
    }

    #[inline]
    pub fn decision(&self) -> Option<(Seat, Decision)> {
        match self.standing.status(&self.roster.lineup) {
            None => self.awaited,
            Some(Status::Awaiting(seat)) => Some((seat, Decision::AnswerDraw)),
            Some(Status::Due(_) | Status::Over) => None,
        }
    }

    /// What that seat may answer now. Every seat that owes a plan may seal it without waiting.
    pub fn decision_of(&self, seat: Seat) -> Option<Decision> {
        let (asked, decision) = self.decision()?;
        let seals = || decision == Decision::Patterns && plans::owed(self, seat).next().is_some();
        (asked == seat || seals()).then_some(decision)
    }

    pub fn tables(&self) -> &Tables {
        &self.roster.tables
    }

    pub fn wing(&self, id: WingId) -> &Wing {
        &self.wings[id.index()]
    }

    #[inline]
    pub fn figures(&self, id: WingId) -> Figures {
        self.wing(id).figures
    }

    pub fn name(&self, id: WingId) -> &str {
        &self.wing(id).plan.name
    }

    pub fn wing_ids(&self) -> impl ExactSizeIterator<Item = WingId> + use<> {
        (0..self.wings.len() as u16).map(crate::game::SquadronId)
    }

    #[inline]
    pub fn wings_that(&self, are: impl Fn(&Wing) -> bool) -> impl Iterator<Item = WingId> {
        let wings = self.wings.iter().enumerate().filter(move |(_, wing)| are(wing));
        wings.map(|(place, _)| crate::game::SquadronId(place as u16))
    }

    pub fn wings_of(&self, side: Side) -> impl Iterator<Item = WingId> {
        self.wings_that(move |wing| wing.side == side)
    }

    pub fn in_action(&self, side: Side) -> impl Iterator<Item = WingId> {
        self.wings_that(move |wing| wing.side == side && wing.in_action())
    }

    /// The seat's wings that are in action.
    pub fn commanded_by(&self, seat: Seat) -> impl Iterator<Item = WingId> {
        self.wings_that(move |wing| wing.seat == seat && wing.in_action())
    }

    /// A ship that the referee has removed has none.
    pub fn wing_of(&self, ship: ShipId) -> Option<WingId> {
        self.wing_ids().find(|&id| self.wing(id).plan.ships.contains(&ship))
    }

    pub(super) fn roll(&self, wing: WingId, purpose: &'static str) -> Roll {
        Roll { seat: self.wing(wing).seat, by: Some(Unit::Squadron(wing)), purpose }
    }

    pub fn damage(&self, ship: ShipId) -> u8 {
        self.damage[ship.index()]
    }

    /// The Size that the ship has left. At 0 it is destroyed.
    pub fn left(&self, ship: ShipId) -> u8 {
        self.roster.ship(ship).size.saturating_sub(self.damage(ship))
    }

    /// What has become of a ship of that wing.
    pub fn fate(&self, wing: WingId, ship: ShipId) -> Fate {
        if self.left(ship) == 0 { Fate::Destroyed } else { self.wing(wing).fate }
    }

    /// The damage of the volley that is the next to be spread.
    pub fn next_damage(&self) -> Option<u32> {
        self.hits.front().map(|hit| hit.damage)
    }

    pub fn is_small(&self, wing: WingId) -> bool {
        self.figures(wing).bulk() <= self.tables().maneuvers.small
    }

    pub fn is_sent_to_planet(&self, wing: WingId) -> bool {
        self.sent_to_planet.contains(&Some(wing))
    }

    pub fn tally(&self, side: Side) -> Tally {
        self.tallies[side.index()]
    }

    /// Whether this view leaves out the wing's plan and standing patterns.
    pub fn hides(&self, wing: WingId) -> bool {
        self.hidden[self.wing(wing).side.index()]
    }
}
