//! What a scenario can ask of a side, besides beating the other. All of it is our ruling.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{
    Fate, Lineup, Place, Problem, Reason, SetupError, ShipId, Side, Verdict, did_you_mean, listed,
};

/// A named ship that leaves the battle counts as lost, unless it has escaped.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Objective {
    /// Their enemy wins once `needed` of these ships are lost, and loses at the round limit.
    Destroy { ships: Vec<String>, needed: u16 },
    /// A side loses once fewer than `needed` of its ships among these are left. If they are all
    /// one side's, that side wins at the round limit.
    Protect { ships: Vec<String>, needed: u16 },
    /// Their side wins once `needed` of these ships have left by that edge, and loses if they cannot.
    Escape {
        ships: Vec<String>,
        needed: u16,
        #[serde(default)]
        edge: Edge,
    },
    /// The side wins if it has any ship in action at the round limit.
    Survive { side: Side },
    /// The first side to score that many `points` from the places wins.
    Hold { places: Vec<Place>, points: u16 },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Edge {
    Left,
    #[default]
    Right,
    Top,
    Bottom,
}

impl Edge {
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Top, Self::Bottom];

    /// The one from which the side deploys.
    pub fn of(side: Side) -> Self {
        Self::ALL[side.index()]
    }
}

impl fmt::Display for Edge {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["left", "right", "top", "bottom"][*self as usize])
    }
}

impl Objective {
    /// The ships that it names, and how many of them are needed.
    pub fn ships_mut(&mut self) -> Option<(&mut Vec<String>, &mut u16)> {
        match self {
            Self::Destroy { ships, needed }
            | Self::Protect { ships, needed }
            | Self::Escape { ships, needed, .. } => Some((ships, needed)),
            Self::Survive { .. } | Self::Hold { .. } => None,
        }
    }
}

/// How a ship stands towards an objective.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    Left,
    Escaped,
    Lost,
}

impl Progress {
    pub fn of(fate: Fate, escaped: bool) -> Self {
        match fate {
            Fate::InAction | Fate::Expected => Progress::Left,
            Fate::Withdrawn if escaped => Progress::Escaped,
            _ => Progress::Lost,
        }
    }
}

/// An objective that has been checked against a battle's ships.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mission {
    objective: Objective,
    ships: Vec<(ShipId, Side)>,
    needed: usize,
    /// Whose it is, unless both sides have the same aim.
    pub side: Option<Side>,
}

impl Mission {
    /// `all` has each ship that an objective may name.
    pub fn new<'a>(
        objective: &Objective,
        all: impl Iterator<Item = (ShipId, Side, &'a str)> + Clone,
    ) -> Result<Self, SetupError> {
        Self::resolve(objective, all).map_err(|error| error.at("objective"))
    }

    fn resolve<'a>(
        objective: &Objective,
        all: impl Iterator<Item = (ShipId, Side, &'a str)> + Clone,
    ) -> Result<Self, SetupError> {
        let mut objective = objective.clone();
        let (names, needed) =
            objective.ships_mut().map(|(names, needed)| (names.clone(), *needed)).unzip();
        SetupError::unless(names.as_ref().is_none_or(|names| !names.is_empty()), || {
            Problem::ObjectiveWithoutShips
        })?;
        let names = names.unwrap_or_default();
        SetupError::unless_distinct("ships", "ships in the objective", names.iter())?;
        let find = |name: &String| {
            let found = all.clone().find(|ship| ship.2 == name).map(|(id, side, _)| (id, side));
            found.ok_or_else(|| {
                let hint = did_you_mean(name, all.clone().map(|ship| ship.2));
                SetupError::new(Problem::ObjectiveWithUnknownShip { name: name.clone(), hint })
                    .at_text(name)
            })
        };
        let ships: Vec<_> = names.iter().map(find).collect::<Result<_, _>>()?;
        let named = Side::BOTH.map(|side| ships.iter().filter(|ship| ship.1 == side).count());
        let owner = ships.first().map(|ship| ship.1).filter(|_| named.contains(&0));
        let side = match (&objective, owner) {
            (&Objective::Survive { side }, _) => Some(side),
            (Objective::Protect { .. } | Objective::Hold { .. }, _) => owner,
            (_, None) => return Err(SetupError::new(Problem::ObjectiveWithBothSides)),
            (Objective::Destroy { .. }, _) => owner.map(Side::enemy),
            (Objective::Escape { .. }, _) => owner,
        };
        let fewest = named.into_iter().filter(|&count| count > 0).min().unwrap_or(0);
        if let Some(needed) = needed.filter(|&needed| !(1..=fewest).contains(&needed.into())) {
            return Err(
                SetupError::new(Problem::ObjectiveNeeds { needed, named: fewest }).at("needed")
            );
        }
        Ok(Self { objective, ships, needed: needed.unwrap_or(0).into(), side })
    }

    pub fn objective(&self) -> &Objective {
        &self.objective
    }

    pub fn names(&self, ship: ShipId) -> bool {
        self.ships.iter().any(|named| named.0 == ship)
    }

    /// The edge by which ships are to escape, if any are.
    pub fn exit(&self) -> Option<Edge> {
        match self.objective {
            Objective::Escape { edge, .. } => Some(edge),
            _ => None,
        }
    }

    /// The places, and the points that win.
    pub fn to_hold(&self) -> Option<(&[Place], u16)> {
        let Objective::Hold { places, points } = &self.objective else { return None };
        Some((places, *points))
    }

    pub fn ships_of(&self, side: Side) -> impl Iterator<Item = ShipId> {
        self.ships.iter().filter(move |ship| ship.1 == side).map(|ship| ship.0)
    }

    fn count(&self, side: Side, wanted: Progress, progress: &impl Fn(ShipId) -> Progress) -> usize {
        self.ships_of(side).filter(|&ship| progress(ship) == wanted).count()
    }

    /// The verdict, as soon as the objective is met or cannot be.
    pub fn decided(&self, progress: impl Fn(ShipId) -> Progress) -> Option<Verdict> {
        let count = |side, wanted| self.count(side, wanted, &progress);
        let has_failed =
            |side| count(side, Progress::Left) + count(side, Progress::Escaped) < self.needed;
        match (&self.objective, self.side) {
            (Objective::Survive { .. } | Objective::Hold { .. }, _) => None,
            (Objective::Destroy { .. }, Some(side)) => {
                (count(side.enemy(), Progress::Lost) >= self.needed).then(|| met(side))
            }
            (_, Some(side)) if count(side, Progress::Escaped) >= self.needed => Some(met(side)),
            (_, Some(side)) => has_failed(side).then(|| denied(side)),
            (_, None) => {
                let alone = |&side: &Side| has_failed(side) && !has_failed(side.enemy());
                Side::BOTH.into_iter().find(alone).map(denied)
            }
        }
    }

    /// The verdict on an undecided battle that has run its course, if the objective gives one.
    pub fn at_round_limit(&self) -> Option<Verdict> {
        self.side.map(match self.objective {
            Objective::Destroy { .. } | Objective::Escape { .. } => denied,
            Objective::Protect { .. } | Objective::Survive { .. } | Objective::Hold { .. } => met,
        })
    }

    /// What is asked, as a sentence. Where there is no table, no edge is named.
    pub fn briefing(&self, lineup: &Lineup, has_edges: bool) -> String {
        let who = self.side.map_or("Each side", |side| lineup.side_name(side));
        let some_of = |names: &[String]| {
            let all = listed(names.iter().map(String::as_str));
            if self.needed == names.len() { all } else { format!("{} of {all}", self.needed) }
        };
        match &self.objective {
            Objective::Destroy { ships, .. } => format!("{who} must destroy {}.", some_of(ships)),
            Objective::Protect { ships, .. } if self.side.is_none() => {
                format!(
                    "Each side must keep {} of its own in action, among {}.",
                    self.needed,
                    listed(ships.iter())
                )
            }
            Objective::Protect { ships, .. } => format!("{who} must protect {}.", some_of(ships)),
            Objective::Escape { ships, edge, .. } if has_edges => {
                format!("{who} must get {} off the {edge} edge.", some_of(ships))
            }
            Objective::Escape { ships, .. } => format!("{who} must withdraw {}.", some_of(ships)),
            Objective::Hold { places, points } => {
                let names = listed(places.iter().map(|place| place.name.as_str()));
                let each = if places.len() > 1 { " for each" } else { "" };
                format!(
                    "Hold {names}: a side that is alone there scores a point a round{each}, and the first to {points} wins."
                )
            }
            Objective::Survive { .. } => {
                format!("{who} must survive to the end of round {}.", lineup.round_limit)
            }
        }
    }

    /// As in "1 of 2 through".
    pub fn progress(&self, progress: impl Fn(ShipId) -> Progress) -> Option<String> {
        let (side, needed) = (self.side?, self.needed);
        let count = |side, wanted| self.count(side, wanted, &progress);
        Some(match self.objective {
            Objective::Destroy { .. } => {
                format!("{} of {needed} down", count(side.enemy(), Progress::Lost))
            }
            Objective::Protect { .. } => format!("{} left", count(side, Progress::Left)),
            Objective::Escape { .. } => {
                format!("{} of {needed} through", count(side, Progress::Escaped))
            }
            Objective::Survive { .. } | Objective::Hold { .. } => return None,
        })
    }
}

fn met(side: Side) -> Verdict {
    Verdict { winner: Some(side), reason: Reason::ObjectiveMet }
}

fn denied(side: Side) -> Verdict {
    Verdict { winner: Some(side.enemy()), reason: Reason::ObjectiveDenied }
}
