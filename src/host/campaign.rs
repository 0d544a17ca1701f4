//! A campaign's battle, hosted as the latest part of the campaign's own history.

use std::borrow::Cow;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Host, PartOf, Refusal};
use crate::{
    campaign::{
        StarCruiser,
        battle::{self, commanders},
        events::Event,
        orders::Order,
        scenario::Setup,
        state::State,
    },
    game::{Entry, History, Input, InputRefusal, Seat, Terms},
    rules::Wrapped,
};

impl<R: Wrapped> PartOf<StarCruiser> for R {
    fn state_in(war: &State) -> &R::State {
        battle::on_table::<R>(war)
    }

    fn wrap(input: Input<R>) -> Input<StarCruiser> {
        let order = |order: &R::Order| Some(Order::Table(Box::new(R::any_order(order.clone()))));
        let wrapped = input.translated(order, |edit| Some(R::any_edit(edit.clone()).into()));
        wrapped.expect("every part has been given a translation")
    }

    fn events_in(events: &[Event]) -> Cow<'_, [R::Event]> {
        events.iter().filter_map(own_event::<R>).collect()
    }

    fn entry_in(entry: &Entry<StarCruiser>) -> Option<Cow<'_, Entry<R>>> {
        let order = |order: &Order| match order {
            Order::Table(order) => R::order_of(order).cloned(),
            _ => None,
        };
        entry
            .translated(
                order,
                |edit| R::edit_of(&edit.clone().of_battle().ok()?).cloned(),
                own_event::<R>,
            )
            .map(Cow::Owned)
    }

    fn begins_in(events: &[Event]) -> bool {
        events.iter().any(|event| matches!(event, Event::BattleBegan(_) | Event::BattleSeen(_)))
    }

    fn setup_in(war: &Setup) -> Option<&R::Setup> {
        R::setup_of(&war.blank_battle)
    }
}

fn own_event<R: Wrapped>(event: &Event) -> Option<R::Event> {
    let Event::Table(event) = event else { return None };
    R::event_of(event).cloned()
}

impl Host<StarCruiser> {
    /// Turns to the battle on the table, if there is one of that system.
    pub fn join<R: Wrapped>(mut self) -> Option<Host<R, StarCruiser>> {
        let (first, setup, opening, terms) = self.find_battle::<R>()?;
        // An order of the map's that was undone cannot be redone from inside the battle.
        self.history.forget_undone();
        let Self { history, journal, autosave_failure, .. } = self;
        Some(Host { history, first, setup, opening, terms, journal, autosave_failure })
    }

    fn find_battle<R: Wrapped>(&mut self) -> Option<(usize, R::Setup, R::State, Terms)> {
        let war = &mut self.history;
        let players = commanders(war.state(), &war.terms().controllers)?;
        let setup_in = |entry: &Entry<StarCruiser>| {
            entry.events().find_map(|event| {
                let Event::BattleBegan(began) = event else { return None };
                let tabletop = R::setup_of(&war.setup().blank_battle)?;
                Some(battle::setup::<R>(tabletop, R::scenario_of(&began.scenario)?))
            })
        };
        let mut entries = war.entries().iter().enumerate().rev();
        let (began, setup) = entries.find_map(|(place, entry)| Some((place, setup_in(entry)?)))?;
        if war.entries().len() == began + 1 {
            take_new_dice(war, began).ok()?;
        }
        let first =
            began + 1 + usize::from(matches!(war.entries()[began + 1].input, Input::Reseed(_)));
        let terms = Terms {
            by_file: war.terms().by_file,
            ..Terms::new(war.seed(), war.terms().friendly, players)
        };
        // A forged save can mix the map's orders and events with the battle's.
        let mut alone = History::<R>::new(setup.clone(), terms.clone()).ok()?;
        for entry in &war.entries()[first..] {
            alone.append_vetted(<R as PartOf<StarCruiser>>::entry_in(entry)?.into_owned()).ok()?;
        }
        war.state()
            .battle
            .as_deref()
            .and_then(R::state_of)
            .filter(|&state| state == alone.state())?;
        Some((first, setup, alone.opening().clone(), terms))
    }

    /// Puts a finished battle's outcome on the map.
    pub fn conclude_battle(&mut self) -> Result<(), Refusal> {
        let seat = self.awaited().first().copied().ok_or(Refusal::Busy)?;
        self.begin(seat, Input::Order(Order::Conclude))?;
        self.history.settle();
        self.autosave();
        Ok(())
    }
}

/// A battle starts from a seed and says who has real dice, so that it can be branched off by itself.
fn take_new_dice(war: &mut History<StarCruiser>, began: usize) -> Result<(), InputRefusal> {
    war.reseed(xxh3_64_with_seed(&(began as u64).to_le_bytes(), war.seed()) >> 44)?;
    war.mark_automatic();
    for seat in [Seat(0), Seat(1)] {
        if war.has_real_dice(seat) {
            war.give(seat, Input::RealDice(true))?;
            war.mark_automatic();
        }
    }
    Ok(())
}
