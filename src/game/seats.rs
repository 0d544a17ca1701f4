//! Who sits at the table, and on which side.

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use super::{
    Edge, Flaw, Mission, Named, Objective, Patch, Problem, Scenario, Seat, SetupError, ShipId,
    ShipRules, Side, Terrain, Zone, holding, terrain,
};
use super::{FleetParts, GroupParts};

pub const MOST_ROUNDS: u16 = 1000;

/// Who gives a seat's orders.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
pub enum Controller {
    /// A person at the screen.
    Human,
    /// The computer, choosing any legal order.
    Random,
    /// The computer, making a beginner's mistakes.
    Recruit,
    /// The computer, by rules of thumb.
    Cadet,
    /// The computer, looking ahead.
    Admiral,
    /// The cadet, ignoring terrain and places to hold. It shows whether a scenario's terrain matters.
    Careless,
}

impl Controller {
    /// Those that a battle's seats are offered.
    pub const ALL: [Self; 5] =
        [Self::Human, Self::Recruit, Self::Cadet, Self::Admiral, Self::Random];

    pub fn title(self) -> &'static str {
        match self {
            Controller::Human => "Person",
            Controller::Random => "Random",
            Controller::Recruit => "Recruit",
            Controller::Cadet => "Cadet",
            Controller::Careless => "Careless",
            Controller::Admiral => "Admiral",
        }
    }
}

/// What every rule system's battle has: its names, its objective, and what lies on its table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lineup {
    pub title: String,
    pub round_limit: u16,
    pub mission: Option<Mission>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub terrain: Vec<Patch>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub zones: Vec<Zone>,
    side_names: [String; 2],
    players: Vec<(String, Side)>,
}

fn check_table(
    patches: &[Patch],
    zones: &[Zone],
    objective: Option<&Objective>,
    table: Option<(u16, u16)>,
) -> Result<(), SetupError> {
    terrain::check(patches, zones, table)?;
    let Some(Objective::Hold { places, points }) = objective else { return Ok(()) };
    holding::check(places, *points, table).map_err(|error| error.at("objective"))
}

impl Lineup {
    /// With no mission yet.
    pub fn of<R: ShipRules>(scenario: &Scenario<R>) -> Result<Self, SetupError> {
        let lineup = Self::new(
            &scenario.title,
            scenario.round_limit,
            scenario.sides.iter().map(Named::name),
        )?;
        let table = R::table_size(&scenario.setting);
        check_table(&scenario.terrain, &scenario.zones, scenario.objective.as_ref(), table)?;
        let mut lineup =
            Self { terrain: scenario.terrain.clone(), zones: scenario.zones.clone(), ..lineup };
        for (fleet, side) in scenario.sides.iter().zip(Side::BOTH) {
            fleet.groups().iter().for_each(|group| _ = lineup.seat_for(group.player(), side));
        }
        Ok(lineup)
    }

    pub fn new<'a>(
        title: &str,
        round_limit: u16,
        sides: impl Iterator<Item = &'a str>,
    ) -> Result<Self, SetupError> {
        let side_names = <[String; 2]>::try_from(sides.map(str::to_owned).collect::<Vec<_>>())
            .map_err(|sides| SetupError::new(Problem::SideCount(sides.len())).at("sides"))?;
        SetupError::unless_up_to("round_limit", round_limit, MOST_ROUNDS)?;
        Ok(Self {
            title: title.to_owned(),
            round_limit,
            mission: None,
            terrain: Vec::new(),
            zones: Vec::new(),
            side_names,
            players: Vec::new(),
        })
    }

    /// Whether a scenario could have given it, with that table and those ships for its objective to name.
    pub fn vet<'a>(
        &self,
        table: Option<(u16, u16)>,
        named: impl Iterator<Item = (ShipId, Side, &'a str)> + Clone,
    ) -> Result<(), Flaw> {
        let objective = self.mission.as_ref().map(Mission::objective);
        SetupError::unless_up_to("round_limit", self.round_limit, MOST_ROUNDS)?;
        check_table(&self.terrain, &self.zones, objective, table)?;
        let mission = objective.map(|objective| Mission::new(objective, named)).transpose()?;
        let is_seated = Side::BOTH.into_iter().all(|side| self.seats_of(side).next().is_some());
        Flaw::unless_opening(mission == self.mission && is_seated)
    }

    /// The kinds that it has any of.
    pub fn kinds_of_terrain(&self) -> impl Iterator<Item = Terrain> {
        Terrain::ALL.into_iter().filter(|&kind| self.terrain.iter().any(|patch| patch.kind == kind))
    }

    /// Whether the objective names this ship.
    #[inline]
    pub fn is_at_stake(&self, ship: ShipId) -> bool {
        self.mission.as_ref().is_some_and(|mission| mission.names(ship))
    }

    /// The edge by which this ship is to escape, if that is the objective.
    #[inline]
    pub fn exit_of(&self, ship: ShipId) -> Option<Edge> {
        self.mission.as_ref()?.exit().filter(|_| self.is_at_stake(ship))
    }

    /// The same battle, before anyone has sat down.
    pub fn unseated(&self) -> Self {
        Self { players: Vec::new(), ..self.clone() }
    }

    /// The seat of the named player on that side, added if it is new.
    /// A blank name stands for the side's own name.
    pub fn seat_for(&mut self, player: &str, side: Side) -> Seat {
        let name = match player.trim() {
            "" => self.side_name(side),
            name => name,
        };
        let player = (name.to_owned(), side);
        let index = self.players.iter().position(|seated| *seated == player).unwrap_or_else(|| {
            self.players.push(player);
            self.players.len() - 1
        });
        Seat(index as u16)
    }

    pub fn seats(&self) -> impl ExactSizeIterator<Item = Seat> + use<> {
        (0..self.players.len() as u16).map(Seat)
    }

    pub fn seats_of(&self, side: Side) -> impl Iterator<Item = Seat> {
        self.seats().filter(move |&seat| self.side_of(seat) == side)
    }

    pub fn has(&self, seat: Seat) -> bool {
        seat.index() < self.players.len()
    }

    pub fn side_of(&self, seat: Seat) -> Side {
        self.players[seat.index()].1
    }

    pub fn player(&self, seat: Seat) -> &str {
        &self.players[seat.index()].0
    }

    pub fn side_name(&self, side: Side) -> &str {
        &self.side_names[side.index()]
    }

    /// A player for each seat, from one for each side.
    pub fn by_seat(&self, players: [Controller; 2]) -> Vec<Controller> {
        self.players.iter().map(|(_, side)| players[side.index()]).collect()
    }

    /// A player for each seat, from a list that names one for each seat or one for each side.
    pub fn assign(&self, players: &[Controller]) -> Result<Vec<Controller>, SetupError> {
        match (players.len(), self.players.len()) {
            (named, seats) if named == seats => Ok(players.to_vec()),
            (2, _) => Ok(self.by_seat([players[0], players[1]])),
            (named, seats) => Err(SetupError::new(Problem::PlayerCount { seats, named })),
        }
    }

    /// The side's players by name, as in "Ada and Lin".
    pub fn team(&self, side: Side) -> String {
        self.seats_of(side).map(|seat| self.player(seat)).collect::<Vec<_>>().join(" and ")
    }
}
