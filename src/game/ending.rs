//! How battles end: verdicts, conceding, agreed draws, and what is left afterwards.

use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::{LineKind, Lineup, Report, Scoring, Seat, ShipId, Side, Status, is_default};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verdict {
    pub winner: Option<Side>,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reason {
    NoShipsLeft,
    Conceded,
    DrawAgreed,
    SmallerLosses,
    NearerCentre,
    Level,
    ObjectiveMet,
    ObjectiveDenied,
    NoShipsOnEitherSide,
    SmallerLossesInStalemate,
    LevelInStalemate,
    RicherPlanets,
    MorePoints,
}

impl Verdict {
    pub fn headline(self, lineup: &Lineup) -> String {
        match self.winner {
            Some(side) => format!("Victory for {}", lineup.team(side)),
            None => "A draw".to_owned(),
        }
    }

    /// Why, with the sides named.
    pub fn explanation(self, lineup: &Lineup) -> String {
        let winner = self.winner.unwrap_or(Side::First);
        let [winner, loser] = [winner, winner.enemy()].map(|side| lineup.team(side));
        match self.reason {
            Reason::NoShipsLeft => format!("No ship of {loser} is left in action."),
            Reason::Conceded => format!("{loser} conceded."),
            Reason::DrawAgreed => "Both sides agreed to it.".to_owned(),
            Reason::SmallerLosses => format!(
                "At the round limit, {winner} had lost a smaller share of the fleet than {loser}."
            ),
            Reason::NearerCentre => format!(
                "At the round limit losses were level, and {winner} stood nearer the centre."
            ),
            Reason::ObjectiveMet => format!("{winner} achieved the objective."),
            Reason::ObjectiveDenied => format!("{winner} kept {loser} from the objective."),
            Reason::NoShipsOnEitherSide => "Neither side has a ship left in action.".to_owned(),
            Reason::SmallerLossesInStalemate => format!(
                "The fighting died away, and {winner} had lost a smaller share of the fleet than {loser}."
            ),
            Reason::LevelInStalemate => {
                "The fighting died away, and nothing separated the sides.".to_owned()
            }
            Reason::RicherPlanets => {
                format!("When the war ended, the planets of {winner} were worth more.")
            }
            Reason::MorePoints => {
                format!("At the round limit, {winner} had scored more points than {loser}.")
            }
            Reason::Level => "At the round limit nothing separated the sides.".to_owned(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fate {
    InAction,
    Withdrawn,
    /// Adrift, and counted as lost.
    Disabled,
    Destroyed,
    /// By the referee. It counts as never having been there.
    Removed,
    /// A reinforcement that has yet to arrive.
    Expected,
    /// A flight in its carrier.
    Aboard,
}

impl Fate {
    /// That of a ship which arrives in that round, or is there from the start.
    pub fn at_start(arrives: Option<u16>) -> Self {
        if arrives.is_some() { Fate::Expected } else { Fate::InAction }
    }

    pub fn survives(self) -> bool {
        !matches!(self, Fate::Destroyed | Fate::Disabled)
    }

    /// Whether it is still its side's after the battle.
    pub fn comes_home(self) -> bool {
        self.survives() && self != Fate::Removed
    }
}

/// What a battle leaves behind. `Wear` is in the form that a scenario takes as starting damage,
/// so that battles can be chained.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome<Wear> {
    pub verdict: Verdict,
    pub rounds: u16,
    pub ships: Vec<ShipOutcome<Wear>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ShipOutcome<Wear> {
    pub ship: ShipId,
    pub fate: Fate,
    pub wear: Wear,
}

/// Orders that end a battle by talk. A seat may give them out of turn, and speaks for its side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Parley {
    Concede,
    OfferDraw,
    AcceptDraw,
    DeclineDraw,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ParleyEvent {
    DrawOffered(Side),
    DrawDeclined(Side),
    Ended(Verdict),
    Scored(Scoring),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum ParleyRefusal {
    #[error("The other side has not offered a draw.")]
    NoOffer,
    #[error("A draw has been offered, and awaits its answer.")]
    OfferOpen,
}

/// Whether the battle is over, or a draw is on offer, and the score. Every rule system's state holds one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    pub verdict: Option<Verdict>,
    pub draw_offered_by: Option<Side>,
    /// The last count of the places held.
    #[serde(default, skip_serializing_if = "is_default")]
    pub score: Scoring,
}

impl Standing {
    /// The status that overrides the rule system's own, if any.
    #[inline]
    pub fn status(self, lineup: &Lineup) -> Option<Status> {
        if self.verdict.is_some() {
            return Some(Status::Over);
        }
        let answering: Seat = lineup.seats_of(self.draw_offered_by?.enemy()).next()?;
        Some(Status::Awaiting(answering))
    }

    pub fn check(self, side: Side, parley: Parley) -> Result<(), ParleyRefusal> {
        match parley {
            Parley::OfferDraw if self.draw_offered_by.is_some() => Err(ParleyRefusal::OfferOpen),
            Parley::AcceptDraw | Parley::DeclineDraw
                if self.draw_offered_by != Some(side.enemy()) =>
            {
                Err(ParleyRefusal::NoOffer)
            }
            _ => Ok(()),
        }
    }

    pub fn apply(&mut self, event: ParleyEvent) {
        self.draw_offered_by = None;
        match event {
            ParleyEvent::DrawOffered(side) => self.draw_offered_by = Some(side),
            ParleyEvent::DrawDeclined(_) => {}
            ParleyEvent::Scored(scoring) => self.score = scoring,
            ParleyEvent::Ended(verdict) => self.verdict = Some(verdict),
        }
    }
}

impl Parley {
    pub fn event(self, side: Side) -> ParleyEvent {
        let ended = |winner, reason| ParleyEvent::Ended(Verdict { winner, reason });
        match self {
            Parley::Concede => ended(Some(side.enemy()), Reason::Conceded),
            Parley::OfferDraw => ParleyEvent::DrawOffered(side),
            Parley::AcceptDraw => ended(None, Reason::DrawAgreed),
            Parley::DeclineDraw => ParleyEvent::DrawDeclined(side),
        }
    }
}

impl ParleyEvent {
    pub fn report(self, lineup: &Lineup) -> Report {
        match self {
            ParleyEvent::DrawOffered(side) => {
                Report::by(side, format!("A draw is offered by {}.", lineup.team(side)))
            }
            ParleyEvent::DrawDeclined(side) => {
                Report::by(side, format!("The draw is declined by {}.", lineup.team(side)))
            }
            ParleyEvent::Scored(scoring) => scoring.report(lineup),
            ParleyEvent::Ended(verdict) => {
                let text = format!("{}. {}", verdict.headline(lineup), verdict.explanation(lineup));
                Report { kind: LineKind::Verdict, ..Report::heading(text) }
            }
        }
    }
}
