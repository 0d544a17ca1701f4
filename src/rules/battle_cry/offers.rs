//! The orders from which the computer chooses.

use super::{
    firing, movement,
    orders::{self, Order},
    reaction,
    state::{Attack, Decision, State, WeaponSet},
    tables::Stance,
};
use crate::game::{Parley, ShipId, SquadronId};

/// Every legal order for one ship, and the plainest group orders. Deployment offers only steps
/// to a neighbouring hex, and reactions are offered singly, all together, or not at all.
pub(super) fn offers(state: &State) -> Vec<Order> {
    let Some((seat, decision)) = state.decision() else { return Vec::new() };
    let mut offers = Vec::new();
    match decision {
        Decision::AnswerDraw => offers.push(Parley::DeclineDraw.into()),
        Decision::Ambush => {}
        Decision::Deploy => {
            offers.push(Order::EndDeployment);
            for ship in state.roster.ship_ids().filter(|&ship| state.spec(ship).seat == seat) {
                offers.extend(
                    state.ship(ship).at.within(1).map(|at| Order::Deploy(vec![(ship, at)])),
                );
            }
        }
        Decision::Activate(squadron) => offers.extend(state.waiting(squadron).map(Order::Activate)),
        Decision::React => {
            let prompt = reaction::prompt(state, seat);
            offers.push(Order::React(Vec::new()));
            if prompt.len() > 1 {
                offers.push(Order::React(
                    prompt.iter().map(|(_, chances)| chances[0].attack).collect(),
                ));
            }
            let chances = prompt.iter().flat_map(|(_, chances)| chances);
            offers.extend(chances.map(|chance| Order::React(vec![chance.attack])));
        }
        Decision::Act(squadron) => {
            offers.push(Order::EndTurn);
            state.acting(squadron).for_each(|ship| for_ship(state, ship, &mut offers));
            for_squadron(state, squadron, &mut offers);
        }
    }
    offers.extend(state.reserve.offers(state, seat).map(Order::Ambush));
    offers.retain(|order| orders::check(state, seat, order).is_ok());
    offers
}

fn for_ship(state: &State, ship: ShipId, offers: &mut Vec<Order>) {
    offers.extend(Stance::ALL.map(|stance| Order::TakeStance(vec![ship], stance)));
    offers.extend([Order::TrySpecial(ship), Order::Sing(ship)]);
    offers.extend(movement::destinations(state, ship).map(|to| Order::Move(vec![(ship, to)])));
    let enemies = state.fleet(state.spec(ship).side.enemy());
    for attack in enemies.filter_map(|target| firing::broadside(state, ship, target)) {
        let singly = attack.weapons.iter().map(WeaponSet::only);
        offers.extend(singly.map(|weapons| Order::Fire(vec![Attack { weapons, ..attack }])));
    }
}

fn for_squadron(state: &State, squadron: SquadronId, offers: &mut Vec<Order>) {
    for target in state.fleet(state.roster.squadron(squadron).side.enemy()) {
        let volley =
            state.acting(squadron).filter_map(|ship| firing::broadside(state, ship, target));
        offers.push(Order::Fire(volley.collect()));
    }
    if let (Some(leader), Some(_)) = (state.acting(squadron).next(), state.acting(squadron).nth(1))
    {
        let on_map =
            movement::destinations(state, leader).filter(|&to| state.roster.map.contains(to));
        offers.extend(on_map.map(|to| Order::Move(movement::in_formation(state, leader, to))));
    }
}
