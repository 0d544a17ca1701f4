//! A campaign's present battle as a battle by itself, which the tabletop's own screen can play.
//! Its entries are the campaign's latest, one for one.

use super::{
    StarCruiser,
    events::Event,
    orders::Order,
    state::{Method, Stage},
};
use crate::{
    game::{Controller, Entry, History, Input, Ruleset, Terms},
    rules::{
        AnyEdit, AnyEvent, AnyOrder, BySystem, battle_cry::BattleCry, encounter_one::EncounterOne,
        fleet_combat::FleetCombat,
    },
};

/// A tabletop system whose orders and events a campaign wraps.
pub trait Wrapped: Ruleset {
    fn wrapped(entry: &Entry<Self>) -> Entry<StarCruiser>;
    fn unwrapped(entry: &Entry<StarCruiser>) -> Option<Entry<Self>>;
    fn setup_of(war: &History<StarCruiser>, began: &Event) -> Option<Self::Setup>;
    fn on_table(war: &History<StarCruiser>) -> Option<&Self::State>;
}

macro_rules! wrapped {
    ($($R:ident),*) => {$(
        impl Wrapped for $R {
            fn wrapped(entry: &Entry<Self>) -> Entry<StarCruiser> {
                let order = |order: &Self::Order| Some(Order::Table(Box::new(AnyOrder::$R(order.clone()))));
                let event = |event: &Self::Event| Some(Event::Table(Box::new(AnyEvent::$R(event.clone()))));
                let wrapped = entry.translated(order, |edit| Some(AnyEdit::$R(edit.clone())), event);
                wrapped.expect("every part has been given a translation")
            }

            fn unwrapped(entry: &Entry<StarCruiser>) -> Option<Entry<Self>> {
                let order = |order: &Order| {
                    if let Order::Table(order) = order && let AnyOrder::$R(order) = &**order { Some(order.clone()) } else { None }
                };
                let event = |event: &Event| {
                    if let Event::Table(event) = event && let AnyEvent::$R(event) = &**event { Some(event.clone()) } else { None }
                };
                entry.translated(order, |edit| if let AnyEdit::$R(edit) = edit { Some(edit.clone()) } else { None }, event)
            }

            fn setup_of(war: &History<StarCruiser>, began: &Event) -> Option<Self::Setup> {
                let Event::BattleBegan(scenario) = began else { return None };
                match (&war.setup().blank_battle, &**scenario) {
                    (BySystem::$R(blank_battle), BySystem::$R(scenario)) => {
                        Some(super::battle::setup::<Self>(blank_battle, scenario))
                    }
                    _ => None,
                }
            }

            fn on_table(war: &History<StarCruiser>) -> Option<&Self::State> {
                if let BySystem::$R(battle) = war.state().battle.as_deref()? { Some(battle) } else { None }
            }
        }
    )*};
}

wrapped!(BattleCry, EncounterOne, FleetCombat);

/// The campaign around a battle that is being played by itself.
#[derive(Clone)]
pub struct Surroundings {
    pub war: History<StarCruiser>,
    /// How many of its entries come before the battle's.
    before: usize,
}

/// Who commands each side on the table, while there is a battle on it.
pub fn commanders(war: &History<StarCruiser>) -> Option<Vec<Controller>> {
    let Stage::Table(meeting) = war.state().stage else { return None };
    let commander = |(&player, method)| match (player, method) {
        (Controller::Human, Some(Method::Computer)) => Controller::Cadet,
        _ => player,
    };
    let over = war.state().standing.verdict.is_some() || war.state().battle.is_none();
    (!over).then(|| war.terms().controllers.iter().zip(meeting.methods).map(commander).collect())
}

impl Surroundings {
    /// With the battle that is on the campaign's table, if it is of that system.
    pub fn of<R: Wrapped>(mut war: History<StarCruiser>) -> Option<(Self, History<R>)> {
        let setup =
            |entry: &Entry<StarCruiser>| entry.events().find_map(|event| R::setup_of(&war, event));
        let (began, setup) = war
            .entries()
            .iter()
            .enumerate()
            .rev()
            .find_map(|(place, entry)| Some((place, setup(entry)?)))?;
        let (players, fresh) = (commanders(&war)?, war.entries().len() == began + 1);
        // A battle by itself starts from a seed, so the campaign takes new dice from the same one.
        if fresh {
            war.reseed(
                xxhash_rust::xxh3::xxh3_64_with_seed(&(began as u64).to_le_bytes(), war.seed())
                    >> 44,
            )
            .ok()?;
            war.mark_automatic();
        }
        let before =
            began + 1 + usize::from(matches!(war.entries()[began + 1].input, Input::Reseed(_)));
        let mut battle =
            History::<R>::new(setup, Terms::new(war.seed(), war.terms().friendly, players)).ok()?;
        battle.set_by_file(war.terms().by_file);
        // A forged save can mix the map's orders and events with the battle's.
        let mut entries = war.entries()[before..].iter().filter_map(R::unwrapped);
        entries.try_for_each(|entry| battle.append_vetted(entry)).ok()?;
        R::on_table(&war).filter(|&state| state == battle.state())?;
        for seat in
            R::lineup(battle.state()).seats().filter(|&seat| fresh && war.has_real_dice(seat))
        {
            battle.give(seat, Input::RealDice(true)).ok()?;
            battle.mark_automatic();
        }
        Some((Self { war, before }, battle))
    }

    /// Brings the campaign up to the battle. Call it after every order, undo and redo.
    pub fn follow<R: Wrapped>(&mut self, battle: &History<R>) {
        self.war.truncate(self.before + battle.entries().len());
        let known = self.war.entries().len() - self.before;
        battle.entries()[known..].iter().for_each(|entry| self.war.append(R::wrapped(entry)));
    }
}
