//! The schedule in which a rule system's systems take the battle's steps, one at a time.

use bevy::{
    ecs::{
        schedule::{ScheduleLabel, SingleThreadedExecutor},
        system::SystemParam,
    },
    prelude::*,
};

use super::{
    Battle, ShownLog,
    components::{Mounts, Refresh},
    spawn::{respawn_units, restart, restart_if_stale},
};
use crate::app::table::cues::ShipsEntered;
use crate::{
    app::{
        table::{
            cues::{Cue, DiceRolled},
            pace::Pace,
            units::UnitIndex,
        },
        tabletop::Tabletop,
    },
    game::{Phase, Ruleset, ShipId, SquadronId, View},
};

/// One rule system's schedule. Each run takes at most one step.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Resolve(&'static str);

impl Resolve {
    pub fn of<R: Ruleset>() -> Self {
        Self(R::GAME.key())
    }
}

/// The parts of [`Resolve`], in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StepSystems {
    /// Takes the events of an order or a referee's edit.
    Order,
    Phase(Phase),
    /// Derives what the table draws from the rule system's own components.
    Present,
}

pub const PHASES: [Phase; 4] = [Phase::Initiative, Phase::Movement, Phase::Firing, Phase::Damage];

/// Whether this run of [`Resolve`] has taken its step.
#[derive(Resource, Default)]
pub struct StepTaken(bool);

pub fn plugin<R: Tabletop>(app: &mut App) {
    let [initiative, movement, firing, damage] = PHASES.map(StepSystems::Phase);
    let mut schedule = Schedule::new(Resolve::of::<R>());
    // Its systems are tiny, and a great battle runs it hundreds of times in a frame.
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.configure_sets(
        (StepSystems::Order, initiative, movement, firing, damage, StepSystems::Present).chain(),
    );
    schedule.add_systems(restart_if_stale::<R>.before(StepSystems::Order));
    app.init_resource::<StepTaken>().add_schedule(schedule);
}

/// Runs [`Resolve`] until a decision is awaited, or a step needs time to be seen.
pub fn resolve<R: Tabletop>(world: &mut World) {
    loop {
        world.run_schedule(Resolve::of::<R>());
        let StepTaken(taken) = std::mem::take(&mut *world.resource_mut::<StepTaken>());
        if !taken || !world.resource::<Battle<R>>().has_step() {
            return;
        }
    }
}

#[derive(SystemParam)]
pub struct Steps<'w, 's, R: Tabletop> {
    commands: Commands<'w, 's>,
    battle: ResMut<'w, Battle<R>>,
    taken: ResMut<'w, StepTaken>,
    log: ResMut<'w, ShownLog>,
    pace: ResMut<'w, Pace>,
    index: Res<'w, UnitIndex>,
    mounts: Query<'w, 's, &'static Mounts>,
}

impl<R: Tabletop> Steps<'_, '_, R> {
    /// The next step's events, if it is of this phase and the last has been seen.
    pub fn take(&mut self, phase: Phase) -> Option<(Vec<R::Event>, Step<'_, R>)> {
        if self.pace.is_free() { self.take_next(Some(phase)) } else { None }
    }

    /// The events of the order or edit that has just been given, if one has.
    pub fn take_order(&mut self) -> Option<(Vec<R::Event>, Step<'_, R>)> {
        self.take_next(None)
    }

    fn take_next(&mut self, phase: Option<Phase>) -> Option<(Vec<R::Event>, Step<'_, R>)> {
        if self.taken.0 {
            return None;
        }
        let events = self.battle.take_step(phase)?;
        self.taken.0 = true;
        // The end of a battle shows what was hidden, which no event describes.
        if self.battle.take_stale() {
            self.commands.run_system_cached(restart::<R>);
            return None;
        }
        let mut step = Step::<R> {
            view: self.battle.view(),
            commands: self.commands.reborrow(),
            index: &self.index,
            mounts: self.mounts.as_readonly(),
            pace: &mut self.pace,
            respawning: false,
        };
        if events.iter().any(R::is_entrance) {
            step.respawn_units();
            step.show(ShipsEntered);
        }
        for event in &events {
            if let Some(roll) =
                self.log.log.add::<R>(step.view, event).and_then(|line| line.roll.clone())
            {
                step.show(DiceRolled(roll));
            }
        }
        Some((events, step))
    }
}

/// What a system needs to act on the step that it has taken.
pub struct Step<'a, R: Tabletop> {
    /// It already shows the step.
    pub view: &'a View<R>,
    pub commands: Commands<'a, 'a>,
    pub index: &'a UnitIndex,
    pub mounts: Query<'a, 'a, &'static Mounts>,
    pace: &'a mut Pace,
    respawning: bool,
}

impl<R: Tabletop> Step<'_, R> {
    /// Brings the components that the query names up to date, for one ship.
    pub fn update_ship<D: Refresh<View<R>, ShipId>>(&self, ships: &mut Query<D>, id: ShipId) {
        if let Ok(components) = ships.get_mut(self.index.ship(id)) {
            D::refresh(components, self.view, id);
        }
    }

    /// As [`Self::update_ship`], for a squadron or a wing.
    pub fn update_squadron<D: Refresh<View<R>, SquadronId>>(
        &self,
        squadrons: &mut Query<D>,
        id: SquadronId,
    ) {
        if let Ok(components) = squadrons.get_mut(self.index.squadron(id)) {
            D::refresh(components, self.view, id);
        }
    }

    pub fn update_all_ships<D: Refresh<View<R>, ShipId>>(&self, ships: &mut Query<D>) {
        self.index.ships.keys().for_each(|&id| self.update_ship(ships, id));
    }

    pub fn update_all_squadrons<D: Refresh<View<R>, SquadronId>>(&self, squadrons: &mut Query<D>) {
        self.index.squadrons.keys().for_each(|&id| self.update_squadron(squadrons, id));
    }

    /// As [`Self::update_ship`], for each thing that is mounted on it.
    pub fn update_mounts<D: Refresh<View<R>, (ShipId, u8)>>(
        &self,
        mounted: &mut Query<D>,
        ship: ShipId,
    ) {
        let Ok(mounts) = self.mounts.get(self.index.ship(ship)) else { return };
        for (entity, slot) in mounts.iter().zip(0..=u8::MAX) {
            if let Ok(components) = mounted.get_mut(entity) {
                D::refresh(components, self.view, (ship, slot));
            }
        }
    }

    /// For a step that adds, removes or regroups units.
    pub fn respawn_units(&mut self) {
        if !std::mem::replace(&mut self.respawning, true) {
            self.commands.run_system_cached(respawn_units::<R>);
        }
    }

    /// If so, the entities in the index will be gone before any further command runs.
    pub fn is_respawning(&self) -> bool {
        self.respawning
    }

    /// Triggers the cue, and holds the next step back until it has been seen.
    pub fn show(&mut self, cue: impl Cue) {
        if self.pace.is_watched() {
            self.pace.hold(cue.seconds() / R::tempo(self.view));
            self.commands.trigger(cue);
        }
    }
}
