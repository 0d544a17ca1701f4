//! Hidden ships and reinforcements, as the screen shows them to whoever may know of them.

use bevy::math::Vec2;

use super::Forms;
use crate::{
    app::art::Look,
    game::{AmbushOrder, Area, GroupParts, Ruleset, ShipParts, Side, View, Waiting, find_class},
};

pub struct Reserves<R: Ruleset> {
    pub groups: Vec<WaitingGroup<R>>,
    /// The order to stay hidden, in a rule system that has one.
    pub wait: Option<R::Order>,
}

pub struct WaitingGroup<R: Ruleset> {
    pub name: String,
    pub side: Side,
    /// How it will come into the battle.
    pub entrance: String,
    /// How many ships it has.
    pub size: usize,
    /// Each with its place and its heading.
    pub ships: Vec<(Look, Vec2, f32)>,
    /// An enemy that ends a move in one of these sees it.
    pub exposed_in: Vec<Area>,
    pub spring: Option<R::Order>,
}

impl<R: Forms> Reserves<R> {
    pub fn of(view: &View<R>) -> Self {
        let group = |waiting: &Waiting<R>| {
            let (entry, classes) = (waiting.detachment.group().ok()?, &waiting.detachment.classes);
            let placed = |ship: &R::Ship| {
                let (at, heading) = R::place(entry, ship, waiting.side)?;
                Some((R::look(find_class(classes, ship.class())?), at, heading))
            };
            Some(WaitingGroup {
                name: waiting.name.clone(),
                side: waiting.side,
                entrance: waiting.entrance().in_words(R::lineup(view).side_names())?,
                size: entry.ships().iter().map(|ship| usize::from(ship.count())).sum(),
                ships: entry.ships().iter().filter_map(placed).collect(),
                exposed_in: waiting
                    .exposed_in
                    .iter()
                    .map(|&at| Area { at, radius: waiting.sighting_range })
                    .collect(),
                spring: waiting
                    .lies_in_wait()
                    .then(|| R::ambush_order(AmbushOrder::Spring(waiting.name.clone()))),
            })
        };
        Self {
            groups: R::reserve(view).waiting().filter_map(group).collect(),
            wait: Some(R::ambush_order(AmbushOrder::Wait)),
        }
    }
}
