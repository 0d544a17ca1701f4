//! Wings that come into a battle that has begun.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    FleetCombat, MOST_WINGS,
    division::WingPlan,
    figures::Figures,
    problem::RuleProblem,
    roster::{self, MOST_SHIPS, Roster, ShipSpec},
    scenario::{Class, Commander},
    state::{Stage, State, Wing},
    vetting,
};
use crate::game::{
    Detachment, Entrance, Flaw, GroupParts, How, ReserveEvent, Seat, SetupError, ShipId, counted,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Force {
    /// Those that the battle lacks.
    pub(super) classes: Vec<Class>,
    pub(super) commander: Option<Commander>,
    pub(super) ships: Vec<ShipSpec>,
    plan: WingPlan,
    figures: Figures,
}

pub(super) fn muster(
    state: &State,
    seat: Seat,
    detachment: &Detachment<FleetCombat>,
) -> Result<Force, SetupError> {
    let (known, fleet, mut entry) =
        (&state.roster, detachment.fleet(), detachment.group()?.clone());
    let (side, mut roster) = (known.lineup.side_of(seat), Roster::clone(known));
    let count: usize = entry.ships.iter().map(|ship| usize::from(ship.count)).sum();
    SetupError::unless_ships_fit(known.ship_ids().len() + count, MOST_SHIPS)?;
    SetupError::unless(state.wings_of(side).count() < MOST_WINGS, || RuleProblem::WingCount)?;
    let names = known.ship_ids().filter_map(|id| known.ship(id).name.as_ref());
    SetupError::unless_distinct(
        "ships",
        "ships",
        names.chain(entry.ships.iter().filter_map(|ship| ship.name.as_ref())),
    )?;
    detachment.classes.iter().try_for_each(roster::check_class)?;

    entry.set_entrance(Entrance::default());
    let mut numbers = roster.make_room(&detachment.classes, side);
    let plan = roster::add_wing(fleet, &entry, seat, &mut roster, &mut numbers)?;
    let commander = plan.commander.map(|place| fleet.commanders[place].clone());
    // The fleet has its flagship already.
    let plan = WingPlan {
        commander: plan.commander.map(|_| known.fleet(side).commanders.len()),
        flagship: false,
        ..plan
    };
    let classes = roster.classes()[known.classes().len()..].to_vec();
    let ships = plan.ships.iter().map(|&ship| roster.ship(ship).clone()).collect();
    let mut force = Force { classes, commander, ships, plan, figures: Figures::default() };

    let mut joined = Roster::clone(known);
    joined.add_latecomers(side, &force);
    force.figures = Figures::at_start(&joined, &force.plan);
    Ok(force)
}

impl Force {
    pub(super) fn names(&self) -> Vec<String> {
        vec![counted(self.ships.len() as i64, "ship", "ships")]
    }

    pub(super) fn vet(&self, state: &State, seat: Seat) -> Result<(), Flaw> {
        let (roster, side, plan) = (&state.roster, state.roster.lineup.side_of(seat), &self.plan);
        let (first, end) = (roster.ship_ids().len(), roster.ship_ids().len() + self.ships.len());
        SetupError::unless_ships_fit(end, MOST_SHIPS)?;
        self.classes.iter().try_for_each(roster::check_class)?;
        let mut ranked = plan.command_ship.into_iter().chain(plan.key_ship.map(|key| key.ship));
        let is_possible = state.stage == Stage::Declaring
            && state.wings_of(side).count() < MOST_WINGS
            && !self.ships.is_empty()
            && self.ships.iter().all(|spec| {
                spec.seat == seat
                    && spec.arrives.is_none()
                    && roster.is_possible(spec, &self.classes)
            })
            && plan.ships.iter().copied().eq((first..end).map(|id| ShipId(id as u16)))
            && ranked.all(|ship| plan.ships.contains(&ship))
            && plan.commander
                == self.commander.as_ref().map(|_| roster.fleet(side).commanders.len());
        Flaw::unless(is_possible, "a new wing is not possible").and(vetting::figures(self.figures))
    }
}

impl State {
    #[cold]
    pub(super) fn apply_reserve(&mut self, event: &ReserveEvent<Force>) {
        self.reserve.apply(event, &self.roster.lineup);
        let &ReserveEvent::Entered { seat, how, ref force, .. } = event else { return };
        let side = self.roster.lineup.side_of(seat);
        self.roster.make_mut().add_latecomers(side, force);
        self.damage.extend(force.ships.iter().map(|spec| spec.starting_damage));
        let mut wing = Wing::new(&self.roster, seat, Arc::new(force.plan.clone()), force.figures);
        wing.turn.has_surprise = how == How::Sprung;
        self.wings.push(wing);
        // The lull before it came is no stalemate.
        self.last_damage_round = self.round;
    }
}
