//! What the cadet builds.

use super::planner::Planner;
use crate::campaign::{roster::Kind, scenario::Role};

/// It builds warships while it has less than this share of the strength that it expects of the enemy.
const PARITY: f64 = 0.9;
/// It wants berths for this many times the largest garrison that it must beat.
const OVERWHELMING: u32 = 3;

impl Planner<'_> {
    /// The type that it is saving for.
    pub fn wanted_ship(&self) -> Option<usize> {
        let (view, enemy) = (self.view, self.side.enemy());
        view.roster.yard(self.side)?;
        let berths: u32 = self.armies().map(|(_, force)| self.berths(force)).sum();
        let strength: f64 = self.fleets().map(|(_, force)| self.strength(&force.ships)).sum();
        let found: f64 = self.found().map(|(_, force)| self.strength(&force.ships)).sum();
        let garrisons =
            view.planets_of(enemy).map(|planet| u32::from(view.world.planets[planet].troops));
        let lacks_berths = berths < OVERWHELMING * garrisons.max().unwrap_or(0);
        let wants_troops = berths == 0 && strength > 0.0
            || lacks_berths && strength >= PARITY * (found + self.unaccounted());
        let (troopship, warship) = (self.troopship(), self.warship());
        if wants_troops { troopship.or(warship) } else { warship.or(troopship) }
    }

    fn troopship(&self) -> Option<usize> {
        self.best_buy(|kind| f64::from(kind.entry.assault))
    }

    fn warship(&self) -> Option<usize> {
        self.best_buy(|kind| if kind.entry.role == Role::Scout { 0.0 } else { kind.strength })
    }

    /// The type with most merit for its cost, of those that it can afford after the next yield.
    fn best_buy(&self, merit: impl Fn(&Kind) -> f64) -> Option<usize> {
        let (view, side) = (self.view, self.side);
        let means = view.build_points(side) + view.next_yield().map_or(0, |_| view.score(side));
        let kinds = view.roster.kinds.iter().enumerate();
        let open = kinds.filter(|&(number, kind)| {
            merit(kind) > 0.0 && kind.cost <= means && view.unbuilt(side, number).next().is_some()
        });
        let value = |kind: &Kind| merit(kind) / f64::from(kind.cost);
        open.max_by(|a, b| value(a.1).total_cmp(&value(b.1))).map(|(number, _)| number)
    }
}
