//! What a side takes away from a battle, where each ship has a name and an entry of its own.

use super::{FleetParts, GroupParts, Named, ReserveEdit, Scenario, ShipRules, Side};

/// A side's entry in its scenario, with all that the referee added to it.
pub struct Returning<R: ShipRules> {
    side: Side,
    fleet: R::Fleet,
    classes: Vec<R::Class>,
}

impl<R: ShipRules> Returning<R> {
    pub fn of(scenario: &Scenario<R>, side: Side) -> Self {
        Self {
            side,
            fleet: scenario.sides[side.index()].clone(),
            classes: scenario.classes.clone(),
        }
    }

    /// To the group of the ship called `beside`, if that is this side's.
    pub fn add_ship(&mut self, beside: &str, ship: R::Ship, class: &R::Class) {
        let has_it = |group: &&mut R::Group| group.ships().iter().any(|ship| ship.name() == beside);
        if let Some(group) = self.fleet.groups_mut().iter_mut().find(has_it) {
            group.ships_mut().push(ship);
            self.classes.push(class.clone());
        }
    }

    /// If the edit gave this side one.
    pub fn add_group(&mut self, state: &R::State, edit: &ReserveEdit<R>) {
        let is_own = |seat| R::lineup(state).seats_of(self.side).any(|own| own == seat);
        if let ReserveEdit::Add(seat, added) = edit
            && is_own(*seat)
        {
            self.fleet.groups_mut().extend_from_slice(added.fleet().groups());
            self.classes.extend_from_slice(&added.classes);
        }
    }

    /// Those that come home, with their `wear`. One that never entered is as it was.
    pub fn after(
        mut self,
        state: &R::State,
        wear: impl Fn(&str) -> Option<R::Wear>,
    ) -> (R::Fleet, Vec<R::Class>) {
        for group in self.fleet.groups_mut() {
            group.ships_mut().retain_mut(|ship| {
                wear(ship.name()).into_iter().for_each(|wear| *R::wear_mut(ship) = wear);
                R::fate_of(state, ship.name()).is_none_or(|fate| fate.comes_home())
            });
        }
        (self.fleet, self.classes)
    }
}
