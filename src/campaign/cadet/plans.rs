//! What else might be done in place of the cadet's order.

use super::planner::Planner;
use crate::{
    campaign::{
        orders::Order,
        state::{Force, ForceId, Method, Stage, Turn},
    },
    rules::star_cruiser::map::Place,
};

/// Of each kind, so that every plan can be tried often enough.
const MOST_GOALS: usize = 3;

impl Planner<'_> {
    /// There are none for a scout's orders, for regrouping, or on the table.
    pub fn alternatives(&self, cadets: &Order) -> Vec<Vec<Order>> {
        let mut plans = match (self.view.stage, cadets) {
            // It weighs a quick battle that it is offered, and offers none.
            (Stage::Asking(..), Order::Fight(Method::Quick)) => {
                vec![vec![Order::Fight(Method::Table)]]
            }
            (Stage::Intercepting(_, patrol), _) => {
                self.attacks(patrol).into_iter().chain([vec![Order::StandBy]]).collect()
            }
            (_, Order::Build { .. }) => self.purchases(),
            // Or else it would change its preference, only to change it back as it ends the turn.
            (_, Order::Prefer(_)) => vec![vec![Order::EndTurn]],
            (_, Order::EndTurn) => {
                let turns = [Turn::First, Turn::Second]
                    .map(|turn| vec![Order::Prefer(turn), Order::EndTurn]);
                self.purchases().into_iter().chain(turns).collect()
            }
            (
                _,
                &(Order::Move { force, .. }
                | Order::Confront { force, .. }
                | Order::Recon { force, .. }
                | Order::Patrol { force, .. }
                | Order::Resupply { force, .. }
                | Order::Repair { force }
                | Order::LayMines { force }
                | Order::Assault { force, .. }),
            ) => self.actions(force, cadets),
            _ => Vec::new(),
        };
        plans.retain(|plan| plan[0] != *cadets && self.may(&plan[0]));
        plans
    }

    fn purchases(&self) -> Vec<Vec<Order>> {
        let kinds = self.view.roster.kinds.iter().enumerate();
        let useful = kinds.filter(|(_, kind)| kind.is_warship || kind.entry.assault);
        useful.map(|(kind, _)| vec![Order::Build { kind }]).collect()
    }

    fn actions(&self, id: ForceId, cadets: &Order) -> Vec<Vec<Order>> {
        let force = self.view.force(id).filter(|force| !self.is_scout(force) && self.is_ready(id));
        let Some(force) = force else { return Vec::new() };
        let mut plans = self.attacks(id);
        let goals = if self.is_army(force) {
            self.army_goals(id, force)
        } else {
            self.fleet_goals(id, force)
        };
        plans.extend(goals.into_iter().map(|to| self.going(id, force, to)));
        let is_moving = matches!(cadets, Order::Move { .. } | Order::Confront { .. });
        if is_moving && self.view.has_warship(force) {
            let stay =
                [Order::Repair { force: id }, Order::Patrol { force: id, beat: vec![force.at] }];
            plans.extend(self.first(stay).map(|order| vec![order]));
        }
        plans
    }

    /// One for each zone, where they would all be the same battle.
    fn attacks(&self, id: ForceId) -> Vec<Vec<Order>> {
        let (view, mut battles) = (self.view, Vec::new());
        let Some(force) = view.force(id).filter(|force| view.has_warship(force)) else {
            return Vec::new();
        };
        let mut attacks = Vec::new();
        for (target, enemy) in self.found() {
            let (attack, zone) =
                (Order::Confront { force: id, target }, view.roster.map.zone(enemy.at));
            if self.may(&attack) && !battles.contains(&zone) && attacks.len() < MOST_GOALS {
                battles.extend(view.roster.options().fight_together.then_some(zone));
                attacks
                    .push(self.detach_transports(id, force).into_iter().chain([attack]).collect());
            }
        }
        attacks
    }

    fn army_goals(&self, id: ForceId, force: &Force) -> Vec<Place> {
        let (view, routes) = (self.view, self.view.roster.map.routes(force.at));
        let best =
            self.conquests(id, force, &routes).into_iter().take(MOST_GOALS).map(|prize| prize.0);
        let objective = view.roster.objectives[self.side.index()].iter().copied().take(1);
        let foreign = |&planet: &usize| view.world.planets[planet].owner != Some(self.side);
        let prizes = best.chain(objective.filter(|_| self.troops(force) > 0)).filter(foreign);
        prizes.map(Place::Orbit).chain(self.home(force, &routes)).collect()
    }

    fn fleet_goals(&self, id: ForceId, force: &Force) -> Vec<Place> {
        let (view, routes) = (self.view, self.view.roster.map.routes(force.at));
        let calls = self.calls(id, force, &routes).into_iter().take(MOST_GOALS).map(|call| call.0);
        let capital = view.roster.yard(self.side).map(|yard| Place::Orbit(yard.capital));
        let mut goals: Vec<_> = calls.chain(capital.or_else(|| self.post(&routes))).collect();
        goals.retain(|&to| !view.roster.map.share_a_zone(to, force.at));
        goals
    }

    /// With a landing, if it gets there this week and may make one.
    fn going(&self, id: ForceId, force: &Force, to: Place) -> Vec<Order> {
        let view = self.view;
        let landing = match to {
            Place::Orbit(planet)
                if self.troops(force) > 0
                    && view.world.planets[planet].owner != Some(self.side)
                    && view.front(self.side, planet).open_in <= view.world.week
                    && self.reaches(force, to) =>
            {
                Some(Order::Assault { force: id, planet })
            }
            _ => None,
        };
        match view.roster.map.share_a_zone(force.at, to) {
            true => vec![landing.unwrap_or(Order::Resupply { force: id, from: None })],
            false => [Order::Move { force: id, to }].into_iter().chain(landing).collect(),
        }
    }
}
