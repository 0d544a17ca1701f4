//! What waits to come into a battle: hidden ships, triggered reinforcements and lines of story. All
//! of it is ours.
//!
//! A group is in no roster and has no id until it enters, so a view keeps its secret by leaving it out.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::{
    Area, Assignment, Detachment, Edge, Entrance, Flaw, GroupParts, LineKind, Lineup, Named,
    Problem, Report, Role, Scenario, Seat, SetupError, ShipParts, ShipRules, Side, StoryLine,
    Trigger, listed,
};

const LONGEST_STORY: usize = 2000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Reserve<R: ShipRules> {
    waiting: Vec<Arc<Waiting<R>>>,
    /// Only the referee's view has any.
    story: Vec<Arc<StoryLine>>,
    /// By side: whether all know that it fights on with no ship on the table.
    lurking: [bool; 2],
    /// The side that is being asked whether it springs an ambush.
    asking: Option<Side>,
    /// By side: the last round in which it was.
    asked: [u16; 2],
}

impl<R: ShipRules> Default for Reserve<R> {
    fn default() -> Self {
        Self {
            waiting: Vec::new(),
            story: Vec::new(),
            lurking: [false; 2],
            asking: None,
            asked: [0; 2],
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Waiting<R: ShipRules> {
    pub name: String,
    pub side: Side,
    pub seat: Seat,
    pub detachment: Detachment<R>,
    hidden: bool,
    when: Option<Trigger>,
    /// If it lies in wait: an enemy in any of these sees it.
    pub exposed_in: Vec<(i16, i16)>,
    pub sighting_range: u16,
}

impl<R: ShipRules> Waiting<R> {
    pub fn entrance(&self) -> Entrance {
        self.detachment.group().map(GroupParts::entrance).unwrap_or_default()
    }

    pub fn lies_in_wait(&self) -> bool {
        self.when.is_none()
    }

    fn has_enemy_within(&self, state: &R::State, radius: u16) -> bool {
        self.exposed_in
            .iter()
            .any(|&at| R::has_ship_in(state, self.side.enemy(), Area { at, radius }))
    }

    fn enter(&self, state: &R::State, how: How) -> ReserveEvent<R::Force> {
        let (name, seat) = (self.name.clone(), self.seat);
        match R::muster(state, seat, &self.detachment) {
            Ok(force) => ReserveEvent::Entered { name, seat, how, force },
            // The referee has given one of its names to another ship, or has filled the battle.
            Err(cause) => ReserveEvent::Barred { name, seat, cause: cause.sentence() },
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum How {
    /// As its round begins.
    OnTime,
    Triggered,
    /// By its own side, and so it acts at once.
    Sprung,
    Sighted,
    ByReferee,
}

/// Everyone sees each of these whole.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ReserveEvent<Force> {
    Entered { name: String, seat: Seat, how: How, force: Force },
    Barred { name: String, seat: Seat, cause: String },
    Told(StoryLine),
    Lurks(Side),
    Asked { side: Side, round: u16 },
    Waited,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum AmbushOrder {
    /// Brings out the side's hidden group of that name.
    Spring(String),
    /// For a side with no ship on the table, which is asked at the end of each round.
    Wait,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum AmbushRefusal {
    #[error("Your side has no such group lying in wait.")]
    NotInWait,
    #[error("Nobody has asked whether you stay hidden.")]
    NotAsked,
    #[error("That group cannot come into the battle as it now stands.")]
    Barred,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub enum ReserveEdit<R: ShipRules> {
    /// Reveals or brings on a group that waits, by another edge if one is given.
    Call {
        side: Side,
        name: String,
        by: Option<Edge>,
    },
    /// Brings on a group that the scenario does not have.
    Add(Seat, Detachment<R>),
    Tell(String),
}

impl<R: ShipRules> Reserve<R> {
    /// For a battle that opens in that state.
    pub fn new(
        state: &R::State,
        scenario: &Scenario<R>,
        held_back: Vec<(Side, Detachment<R>)>,
    ) -> Result<Self, SetupError> {
        let mut reserve = Self {
            story: scenario.story.iter().cloned().map(Arc::new).collect(),
            ..Self::default()
        };
        for (side, detachment) in held_back {
            let group = detachment.group()?;
            let seat = R::lineup(state).clone().seat_for(group.player(), side);
            R::muster(state, seat, &detachment)
                .map_err(|error| error.within(R::GROUPS, group.name()))?;
            let Entrance { hidden, when, .. } = group.entrance();
            reserve.waiting.push(Arc::new(Waiting {
                name: group.name().to_owned(),
                exposed_in: group
                    .ships()
                    .iter()
                    .filter_map(R::place_of)
                    .filter(|_| when.is_none())
                    .collect(),
                sighting_range: scenario.sighting_range.unwrap_or(R::SIGHTING_RANGE),
                side,
                seat,
                hidden,
                when,
                detachment,
            }));
        }
        reserve.lurking = Side::BOTH.map(|side| reserve.begins_to_lurk(state, side));
        Ok(reserve)
    }

    /// Whether it could be that of a battle that opens in that state, which is sound.
    pub fn vet_opening(&self, state: &R::State) -> Result<(), Flaw> {
        let lineup = R::lineup(state);
        for waiting in self.waiting() {
            Flaw::unless_seated(lineup, waiting.seat)?;
            Flaw::unless_opening(lineup.side_of(waiting.seat) == waiting.side)?;
            R::muster(state, waiting.seat, &waiting.detachment)?;
        }
        Flaw::unless_opening(self.asking.is_none())
    }

    pub fn waiting(&self) -> impl Iterator<Item = &Waiting<R>> {
        self.waiting.iter().map(Arc::as_ref)
    }

    pub fn story(&self) -> impl Iterator<Item = &StoryLine> {
        self.story.iter().map(Arc::as_ref)
    }

    /// Each ship that waits, by its side and its name, or its class if it has none.
    pub fn ship_labels(&self) -> Vec<(Side, String)> {
        let mut labels = Vec::new();
        for waiting in self.waiting() {
            for ship in waiting.detachment.group().into_iter().flat_map(GroupParts::ships) {
                let label = if ship.name().is_empty() { ship.class() } else { ship.name() };
                labels.extend(std::iter::repeat_n(
                    (waiting.side, label.to_owned()),
                    ship.count().into(),
                ));
            }
        }
        labels
    }

    #[inline]
    pub fn has_secrets(&self) -> bool {
        self.waiting.iter().any(|waiting| waiting.hidden)
    }

    pub fn conceal(&mut self, role: Role, lineup: &Lineup) {
        let kept = role.kept_from(lineup);
        self.waiting.retain(|waiting| !(waiting.hidden && kept[waiting.side.index()]));
        self.story.retain(|_| role == Role::Referee);
    }

    #[inline]
    pub fn is_lurking(&self, side: Side) -> bool {
        self.lurking[side.index()]
    }

    /// The seat that is being asked whether its side springs an ambush.
    #[inline]
    pub fn asked_seat(&self, lineup: &Lineup) -> Option<Seat> {
        lineup.seats_of(self.asking?).next()
    }

    /// Whether something is sure to come that keeps the side from being beaten.
    pub fn keeps_in(&self, state: &R::State, side: Side) -> bool {
        self.waiting().filter(|waiting| waiting.side == side).any(|waiting| match &waiting.when {
            None | Some(Trigger::Round(_)) => true,
            Some(trigger) => has_happened::<R>(trigger, state),
        })
    }

    fn begins_to_lurk(&self, state: &R::State, side: Side) -> bool {
        !self.is_lurking(side) && self.keeps_in(state, side) && !R::has_ship(state, side)
    }

    fn due_line(&self, state: &R::State) -> Option<&StoryLine> {
        self.story().find(|line| has_happened::<R>(&line.when, state))
    }

    fn due_group(&self, state: &R::State) -> Option<(&Waiting<R>, How)> {
        self.waiting().find_map(|waiting| {
            let how = match &waiting.when {
                Some(Trigger::Round(_)) => None,
                Some(trigger) => has_happened::<R>(trigger, state).then_some(How::Triggered),
                // With no table there is nowhere to go on hiding.
                None if !R::HAS_TABLE => {
                    (!R::has_ship(state, waiting.side)).then_some(How::Sighted)
                }
                None => {
                    waiting.has_enemy_within(state, waiting.sighting_range).then_some(How::Sighted)
                }
            };
            Some((waiting, how?))
        })
    }

    /// Whether [`Self::next_event`] has one.
    #[inline]
    pub fn is_due(&self, state: &R::State) -> bool {
        !(self.waiting.is_empty() && self.story.is_empty()) && self.has_due(state)
    }

    // Kept apart, so that it does not slow a battle in which nothing waits.
    #[inline(never)]
    fn has_due(&self, state: &R::State) -> bool {
        self.due_line(state).is_some()
            || self.due_group(state).is_some()
            || Side::BOTH.into_iter().any(|side| self.begins_to_lurk(state, side))
    }

    pub fn next_line(&self, state: &R::State) -> Option<ReserveEvent<R::Force>> {
        self.due_line(state).cloned().map(ReserveEvent::Told)
    }

    /// What follows from the battle as it stands. Story comes first, to herald what it tells of.
    #[inline]
    pub fn next_event(&self, state: &R::State) -> Option<ReserveEvent<R::Force>> {
        if !self.is_due(state) {
            return None;
        }
        let lurker = || Side::BOTH.into_iter().find(|&side| self.begins_to_lurk(state, side));
        (self.next_line(state))
            .or_else(|| self.due_group(state).map(|(waiting, how)| waiting.enter(state, how)))
            .or_else(|| lurker().map(ReserveEvent::Lurks))
    }

    /// The next group that is to arrive by that round.
    #[inline]
    pub fn next_arrival(&self, state: &R::State, round: u16) -> Option<ReserveEvent<R::Force>> {
        let is_due = |waiting: &&Waiting<R>| matches!(waiting.when, Some(Trigger::Round(due)) if due <= round);
        self.waiting().find(is_due).map(|waiting| waiting.enter(state, How::OnTime))
    }

    /// As a round ends, a side with no ship to take a turn gets its chance to strike.
    #[inline]
    pub fn next_question(&self, state: &R::State) -> Option<ReserveEvent<R::Force>> {
        let round = R::round(state);
        let is_owed = |&side: &Side| {
            self.is_lurking(side) && self.asked[side.index()] < round && !R::has_ship(state, side)
        };
        Side::BOTH.into_iter().find(is_owed).map(|side| ReserveEvent::Asked { side, round })
    }

    fn find(&self, side: Side, name: &str) -> Option<&Waiting<R>> {
        self.waiting().find(|waiting| waiting.side == side && waiting.name == name)
    }

    /// The order's event, unless it is refused. The rule system says at which decisions it may come.
    pub fn follow(
        &self,
        state: &R::State,
        seat: Seat,
        order: &AmbushOrder,
    ) -> Result<ReserveEvent<R::Force>, AmbushRefusal> {
        let side = R::lineup(state).side_of(seat);
        let AmbushOrder::Spring(name) = order else {
            return (self.asking == Some(side))
                .then_some(ReserveEvent::Waited)
                .ok_or(AmbushRefusal::NotAsked);
        };
        let waiting = self.find(side, name).filter(|waiting| waiting.lies_in_wait());
        match waiting.ok_or(AmbushRefusal::NotInWait)?.enter(state, How::Sprung) {
            ReserveEvent::Barred { .. } => Err(AmbushRefusal::Barred),
            entered => Ok(entered),
        }
    }

    /// Each ambush that the seat could spring, after waiting if it may do that.
    pub fn offers(&self, state: &R::State, seat: Seat) -> impl Iterator<Item = AmbushOrder> {
        let springs = self.waiting().map(|waiting| AmbushOrder::Spring(waiting.name.clone()));
        [AmbushOrder::Wait]
            .into_iter()
            .chain(springs)
            .filter(move |order| self.follow(state, seat, order).is_ok())
    }

    /// The cadet strikes once an enemy is within `reach`, or a third of the battle has gone by.
    #[inline]
    pub fn cadets_order(
        &self,
        view: &R::State,
        assignment: Assignment,
        reach: u16,
    ) -> Option<AmbushOrder> {
        if self.waiting.is_empty() && self.asking.is_none() || assignment.squadrons.is_some() {
            return None;
        }
        let (lineup, seat) = (R::lineup(view), assignment.seat);
        let is_impatient = R::round(view) > if R::HAS_TABLE { lineup.round_limit / 3 } else { 0 };
        let is_own = |waiting: &Waiting<R>| waiting.seat == seat || self.asking.is_some();
        let is_time = |waiting: &&Waiting<R>| {
            is_own(waiting) && (is_impatient || waiting.has_enemy_within(view, reach))
        };
        let springs =
            self.waiting().filter(is_time).map(|waiting| AmbushOrder::Spring(waiting.name.clone()));
        springs.chain([AmbushOrder::Wait]).find(|order| self.follow(view, seat, order).is_ok())
    }

    pub fn edit(
        &self,
        state: &R::State,
        edit: &ReserveEdit<R>,
    ) -> Result<ReserveEvent<R::Force>, SetupError> {
        let enter = |seat, detachment: &Detachment<R>| {
            let (name, force) =
                (detachment.group()?.name().to_owned(), R::muster(state, seat, detachment)?);
            SetupError::unless(!name.trim().is_empty(), || Problem::Nameless(R::GROUP))?;
            Ok(ReserveEvent::Entered { name, seat, how: How::ByReferee, force })
        };
        match edit {
            ReserveEdit::Call { side, name, by } => {
                let waiting = self
                    .find(*side, name)
                    .ok_or_else(|| SetupError::unknown(R::GROUP, name, []))?;
                match by {
                    Some(edge) => enter(waiting.seat, &waiting.detachment.by_edge(*edge)),
                    None => enter(waiting.seat, &waiting.detachment),
                }
            }
            ReserveEdit::Add(seat, detachment) => {
                let (lineup, name) = (R::lineup(state), detachment.group()?.name());
                SetupError::unless(lineup.has(*seat), || Problem::NoSuchPlayer)?;
                SetupError::unless(self.find(lineup.side_of(*seat), name).is_none(), || {
                    Problem::Repeated { things: "groups", name: name.to_owned() }
                })?;
                enter(*seat, detachment)
            }
            ReserveEdit::Tell(text) => {
                SetupError::unless(!text.trim().is_empty(), || Problem::NoStory)?;
                SetupError::unless_at_most(
                    text.chars().count(),
                    ("a line of story", LONGEST_STORY, "letters"),
                )?;
                let written = self.story().find(|line| line.text == *text).cloned();
                Ok(ReserveEvent::Told(
                    written.unwrap_or(StoryLine { when: Trigger::Referee, text: text.clone() }),
                ))
            }
        }
    }

    /// The rule system itself enlists a force that has entered.
    pub fn apply(&mut self, event: &ReserveEvent<R::Force>, lineup: &Lineup) {
        match *event {
            ReserveEvent::Entered { ref name, seat, .. }
            | ReserveEvent::Barred { ref name, seat, .. } => {
                let side = lineup.side_of(seat);
                self.waiting.retain(|waiting| waiting.side != side || waiting.name != *name);
                self.lurking[side.index()] = false;
                self.asking.take_if(|asked| *asked == side);
            }
            ReserveEvent::Told(ref line) => self.story.retain(|other| **other != *line),
            ReserveEvent::Lurks(side) => self.lurking[side.index()] = true,
            ReserveEvent::Asked { side, round } => {
                (self.asking, self.asked[side.index()]) = (Some(side), round)
            }
            ReserveEvent::Waited => self.asking = None,
        }
    }
}

fn has_happened<R: ShipRules>(trigger: &Trigger, state: &R::State) -> bool {
    match *trigger {
        Trigger::Round(round) => R::round(state) >= round,
        Trigger::Lost(ref name) => R::fate_of(state, name).is_some_and(|fate| !fate.survives()),
        Trigger::Reached { side, at, radius } => R::has_ship_in(state, side, Area { at, radius }),
        Trigger::Referee => false,
    }
}

impl AmbushOrder {
    pub fn in_words(&self) -> String {
        match self {
            Self::Spring(name) => format!("Spring the ambush with {name}."),
            Self::Wait => "Stay hidden.".to_owned(),
        }
    }
}

impl<Force> ReserveEvent<Force> {
    /// Whether undo would leave a player knowing more than they should.
    pub fn reveals(&self) -> bool {
        matches!(self, Self::Entered { .. })
    }

    pub fn vet(
        &self,
        lineup: &Lineup,
        force: impl FnOnce(Seat, &Force) -> Result<(), Flaw>,
    ) -> Result<(), Flaw> {
        match self {
            Self::Entered { seat, force: entering, .. } => {
                Flaw::unless_seated(lineup, *seat).and_then(|()| force(*seat, entering))
            }
            Self::Barred { seat, .. } => Flaw::unless_seated(lineup, *seat),
            Self::Told(_) | Self::Lurks(_) | Self::Asked { .. } | Self::Waited => Ok(()),
        }
    }

    /// `ships` gives the names of a force's ships.
    pub fn report(
        &self,
        lineup: &Lineup,
        ships: impl FnOnce(&Force) -> Vec<String>,
    ) -> Option<Report> {
        Some(match self {
            Self::Entered { name, seat, how, force } => {
                let what = match how {
                    How::OnTime | How::Triggered => format!("{name} arrives"),
                    How::Sprung => format!("{name} springs an ambush"),
                    How::Sighted => format!("{name} is sighted"),
                    How::ByReferee => format!("The referee brings on {name}"),
                };
                let ships = listed(ships(force).into_iter());
                let text = if ships == *name {
                    format!("{what}.")
                } else {
                    format!("{what}, with {ships}.")
                };
                Report { kind: LineKind::News, ..Report::by(lineup.side_of(*seat), text) }
            }
            Self::Barred { name, seat, cause } => Report::by(
                lineup.side_of(*seat),
                format!("{name} cannot come into the battle. {cause}"),
            ),
            Self::Told(line) => {
                Report { kind: LineKind::Story, ..Report::heading(line.text.clone()) }
            }
            Self::Lurks(side) => Report::by(
                *side,
                format!("{} has no ship in sight, but fights on.", lineup.side_name(*side)),
            ),
            Self::Asked { .. } | Self::Waited => return None,
        })
    }
}
