//! How a scenario's squadrons come into its battle, and the story that goes with it. All of it is ours.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{
    Area, Edge, FleetParts, GroupParts, Lineup, List, Named, Objective, Problem, Scenario,
    SetupError, ShipParts, ShipRules, Side, did_you_mean, from_the_middle,
};

/// Of groups that are held back, and of lines of story.
pub const MOST_SURPRISES: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Trigger {
    /// That round begins.
    Round(u16),
    /// The ship of that name is destroyed or disabled.
    Lost(String),
    /// A ship of that side ends a move there.
    Reached {
        side: Side,
        at: (i16, i16),
        #[serde(default)]
        radius: u16,
    },
    /// The referee says so.
    Referee,
}

impl Trigger {
    /// As in "when Tern is lost".
    pub fn in_words(&self, sides: [&str; 2]) -> String {
        match *self {
            Self::Round(round) => format!("in round {round}"),
            Self::Lost(ref ship) => format!("when {ship} is lost"),
            Self::Reached { side, at, radius } => {
                let place = Area::in_words([Area { at, radius }].into_iter()).unwrap_or_default();
                format!("when a ship of {} is {place}", sides[side.index()])
            }
            Self::Referee => "at the referee’s word".to_owned(),
        }
    }
}

/// Words that everyone is shown, once.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoryLine {
    pub when: Trigger,
    pub text: String,
}

/// How a squadron or wing comes into the battle.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entrance {
    /// The other side knows nothing of it until then.
    pub hidden: bool,
    /// If it is a reinforcement. A hidden group with none lies in wait.
    pub when: Option<Trigger>,
    /// Where those of its ships that have no place are put.
    pub by: Option<Edge>,
}

impl Entrance {
    pub fn round(&self) -> Option<u16> {
        let Some(Trigger::Round(round)) = self.when else { return None };
        Some(round)
    }

    /// Whether it stays out of the roster until it enters. A reinforcement that everyone expects in
    /// a certain round does not.
    pub fn is_held_back(&self) -> bool {
        self.hidden || !matches!(self.when, None | Some(Trigger::Round(_)))
    }

    /// As in "Arrives in secret in round 3, by the top edge", unless it is simply there.
    pub fn in_words(&self, sides: [&str; 2]) -> Option<String> {
        let Some(when) = &self.when else { return self.hidden.then(|| "Hidden".to_owned()) };
        let secret = if self.hidden { " in secret" } else { "" };
        let edge = self.by.map(|edge| format!(", by the {edge} edge")).unwrap_or_default();
        Some(format!("Arrives{secret} {}{edge}", when.in_words(sides)))
    }
}

/// A fleet of one squadron or wing, with the classes that it uses.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct Detachment<R: ShipRules> {
    fleet: R::Fleet,
    pub classes: Vec<R::Class>,
}

impl<R: ShipRules> Detachment<R> {
    /// `fleet` lends it what a side gives all its ships.
    pub fn new(fleet: &R::Fleet, group: R::Group, classes: &[R::Class]) -> Self {
        let is_used =
            |class: &&R::Class| group.ships().iter().any(|ship| ship.class() == class.name());
        let (classes, mut fleet) =
            (classes.iter().filter(is_used).cloned().collect(), fleet.clone());
        *fleet.groups_mut() = vec![group];
        Self { fleet, classes }
    }

    pub fn fleet(&self) -> &R::Fleet {
        &self.fleet
    }

    /// Only one that was read from a damaged file can lack it.
    pub fn group(&self) -> Result<&R::Group, SetupError> {
        self.fleet.groups().first().ok_or_else(|| SetupError::new(Problem::NoShip))
    }

    /// The same ships, coming in by that edge.
    pub(super) fn by_edge(&self, edge: Edge) -> Self {
        let mut moved = self.clone();
        R::clear_places(&mut moved.fleet);
        for group in moved.fleet.groups_mut() {
            group.set_entrance(Entrance { by: Some(edge), ..group.entrance() });
        }
        moved
    }
}

/// What a battle starts with, and each side's groups that are held back from it.
pub struct Parted<'a, R: ShipRules> {
    pub present: Cow<'a, Scenario<R>>,
    pub held_back: Vec<(Side, Detachment<R>)>,
}

impl<R: ShipRules> Scenario<R> {
    pub fn side_names(&self) -> [&str; 2] {
        [0, 1].map(|side| self.sides.get(side).map_or("", Named::name))
    }

    fn holds_back(group: &R::Group) -> bool {
        group.entrance().is_held_back() || group.ships().iter().any(R::is_hidden)
    }

    /// Nothing of a group that is held back is left in what is present, not even its classes.
    pub fn parted(&self) -> Result<Parted<'_, R>, SetupError> {
        self.check_entrances()?;
        if !self.groups().any(Self::holds_back) {
            return Ok(Parted { present: Cow::Borrowed(self), held_back: Vec::new() });
        }
        let (mut present, mut held_back) = (self.clone(), Vec::new());
        for (fleet, side) in present.sides.iter_mut().zip(Side::BOTH) {
            let all = std::mem::take(fleet.groups_mut())
                .into_iter()
                .flat_map(with_hidden_ships_apart::<R>);
            let (held, rest): (Vec<_>, _) = all.partition(|group| group.entrance().is_held_back());
            SetupError::unless_at_most(
                held_back.len() + held.len(),
                ("a battle", MOST_SURPRISES, "hidden or triggered groups"),
            )?;
            SetupError::unless_distinct(
                "sides",
                "hidden or triggered groups",
                held.iter().map(Named::name),
            )?;
            held_back.extend(
                held.into_iter().map(|group| (side, Detachment::new(fleet, group, &self.classes))),
            );
            *fleet.groups_mut() = rest;
        }
        let used: Vec<_> = present.ships().map(|ship| ship.class().to_owned()).collect();
        present.classes.retain(|class| used.iter().any(|name| name == class.name()));
        let parted = Parted { present: Cow::Owned(present), held_back };
        parted.check().map(|()| parted)
    }

    fn check_entrances(&self) -> Result<(), SetupError> {
        const STORY: List = List { field: "story", noun: "line of story" };
        for fleet in &self.sides {
            let starts = fleet.groups().iter().any(|group| group.entrance().when.is_none());
            SetupError::unless(starts, || Problem::NoShipAtStart)
                .map_err(|error| error.within(List::SIDES, fleet.name()))?;
            for group in fleet.groups() {
                self.check_entrance(group)
                    .map_err(|error| error.within(R::GROUPS, group.name()))?;
            }
        }
        SetupError::unless_at_most(
            self.story.len(),
            ("a battle", MOST_SURPRISES, "lines of story"),
        )
        .map_err(|error| error.at("story"))?;
        self.story.iter().enumerate().try_for_each(|(place, line)| {
            SetupError::unless_at("text", !line.text.trim().is_empty(), || Problem::NoStory)
                .and_then(|()| self.check_trigger(&line.when).map_err(|error| error.at("when")))
                .map_err(|error| error.in_entry(STORY, place))
        })
    }

    fn check_entrance(&self, group: &R::Group) -> Result<(), SetupError> {
        let Entrance { when, by, .. } = group.entrance();
        SetupError::unless_at("arrives_when", !group.has_two_arrivals(), || Problem::TwoArrivals)?;
        SetupError::unless_at("arrives_by", by.is_none() || R::HAS_TABLE, || {
            Problem::NeedsTable("edges")
        })?;
        match when {
            Some(Trigger::Round(round)) => {
                SetupError::unless_at("arrives", (2..=self.round_limit).contains(&round), || {
                    Problem::ArrivalRound
                })
            }
            Some(trigger) => self.check_trigger(&trigger).map_err(|error| error.at("arrives_when")),
            None => Ok(()),
        }
    }

    fn check_trigger(&self, trigger: &Trigger) -> Result<(), SetupError> {
        match *trigger {
            Trigger::Round(round) => SetupError::unless_up_to("Round", round, self.round_limit),
            Trigger::Lost(ref name) => {
                let names = || self.ships().map(Named::name).filter(|name| !name.is_empty());
                SetupError::unless(names().any(|known| known == name), || Problem::Unknown {
                    noun: "ship",
                    name: name.clone(),
                    hint: did_you_mean(name, names()),
                })
            }
            Trigger::Reached { at, radius, .. } => {
                SetupError::unless(R::HAS_TABLE, || Problem::NeedsTable("places to reach"))?;
                Area { at, radius }.check(R::table_size(&self.setting))
            }
            Trigger::Referee => Ok(()),
        }
    }

    /// The same battle with every ship on the table from the start, for its record sheets.
    pub fn with_nothing_held_back(mut self) -> Self {
        for fleet in &mut self.sides {
            fleet.ships_mut().filter_map(R::hidden_mut).for_each(|hidden| *hidden = false);
            for group in fleet.groups_mut() {
                group.set_entrance(Entrance { by: group.entrance().by, ..Entrance::default() });
            }
        }
        self
    }

    /// Gives a place to each ship with none whose group does not start with the rest of its side.
    pub fn place_latecomers(&mut self, may_stand: impl Fn((i16, i16)) -> bool) {
        let Some(table) = R::table_size(&self.setting) else { return };
        for group in self.sides.iter_mut().flat_map(FleetParts::groups_mut) {
            if group.entrance() != Entrance::default() {
                place_together::<R>(group, table, None, &may_stand);
            }
        }
    }
}

impl<R: ShipRules> Parted<'_, R> {
    fn check(&self) -> Result<(), SetupError> {
        let shows =
            |fleet: &R::Fleet| fleet.groups().iter().any(|group| group.entrance().when.is_none());
        let showing = self.present.sides.iter().filter(|fleet| shows(fleet)).count();
        SetupError::unless_at("sides", showing > 0, || Problem::AllHidden)?;
        SetupError::unless_at("sides", showing > 1 || R::HAS_TABLE, || {
            Problem::SideHiddenWithoutTable
        })?;
        let mut objective = self.present.objective.clone();
        let named = objective.as_mut().and_then(Objective::ships_mut).map(|(names, _)| &names[..]);
        let mut held =
            self.held_back.iter().flat_map(|(_, held)| held.fleet.ships()).map(Named::name);
        match held.find(|&name| named.is_some_and(|names| names.iter().any(|named| named == name)))
        {
            Some(name) => Err(SetupError::new(Problem::ObjectiveWithHeldShip(name.to_owned()))
                .at_text(name)
                .at("objective")),
            None => Ok(()),
        }
    }
}

/// A ship that hides while the rest of its group does not is a group of its own. The commander goes
/// with the first ship.
fn with_hidden_ships_apart<R: ShipRules>(mut group: R::Group) -> Vec<R::Group> {
    let hidden = Entrance { hidden: true, ..group.entrance() };
    if !group.ships().iter().any(R::is_hidden) {
        return vec![group];
    }
    if group.entrance().hidden || group.ships().iter().all(R::is_hidden) {
        group.set_entrance(hidden);
        return vec![group];
    }
    let (ships, mut apart) = (std::mem::take(group.ships_mut()), Vec::new());
    let is_first_hidden = R::is_hidden(&ships[0]);
    let empty = group.clone();
    for (place, ship) in ships.into_iter().enumerate() {
        if !R::is_hidden(&ship) {
            group.ships_mut().push(ship);
            continue;
        }
        let mut alone = empty.clone();
        alone.rename(ship.name());
        alone.set_entrance(hidden.clone());
        alone.ships_mut().push(ship);
        if place > 0 {
            R::dismiss(&mut alone);
        }
        apart.push(alone);
    }
    if is_first_hidden {
        R::dismiss(&mut group);
    }
    [group].into_iter().chain(apart).collect()
}

/// Puts each ship that has no place along the group's edge, or else beside its first that has one,
/// or else along the `usual` edge.
pub fn place_together<R: ShipRules>(
    group: &mut R::Group,
    (width, height): (u16, u16),
    usual: Option<Edge>,
    may_stand: impl Fn((i16, i16)) -> bool,
) {
    /// Only this many ranks are tried, since a scenario is checked after it is deployed.
    const RANKS: i32 = 20;
    let mut taken: Vec<_> = group.ships().iter().filter_map(R::place_of).collect();
    let (step, [right, bottom]) =
        (i32::from(R::SPACING), [width, height].map(|size| i32::from(size) - 1));
    let edge = group.entrance().by.or(usual.filter(|_| taken.is_empty()));
    let (middle, inwards) = match (edge, taken.first()) {
        (Some(Edge::Left), _) => ((step / 2, bottom / 2), (1, 0)),
        (Some(Edge::Right), _) => ((right - step / 2, bottom / 2), (-1, 0)),
        (Some(Edge::Top), _) => ((right / 2, step / 2), (0, 1)),
        (Some(Edge::Bottom), _) => ((right / 2, bottom - step / 2), (0, -1)),
        (None, Some(&(x, y))) => {
            ((x.into(), y.into()), (if i32::from(x) < right / 2 { 1 } else { -1 }, 0))
        }
        (None, None) => return,
    };
    let abreast = 2 * (group.ships().len().min(MOST_SURPRISES) as u16 / 4).max(3) + 1;
    let spots = (0..RANKS).flat_map(|rank| {
        from_the_middle(abreast).filter_map(move |file| {
            let file = i32::from(file) - i32::from(abreast / 2);
            let x = middle.0 + step * (rank * inwards.0 + file * inwards.1);
            let y = middle.1 + step * (rank * inwards.1 + file * inwards.0);
            Some((i16::try_from(x).ok()?, i16::try_from(y).ok()?))
        })
    });
    let spots: Vec<_> = spots
        .filter(|&at| Area { at, radius: 0 }.is_on((width, height)) && may_stand(at))
        .collect();
    taken.sort_unstable();
    let mut free =
        spots.iter().filter(|at| taken.binary_search(at).is_err()).chain(spots.iter().cycle());
    for ship in group.ships_mut().iter_mut().filter(|ship| R::place_of(ship).is_none()) {
        R::set_place(ship, free.next().copied());
    }
}

impl Lineup {
    pub fn side_names(&self) -> [&str; 2] {
        Side::BOTH.map(|side| self.side_name(side))
    }
}
