//! What a design costs.

use super::{
    design::{Class, Item},
    tables::Points,
};

/// No ship costs more, whatever the house rules.
pub(super) const DEAREST: u32 = 4_000_000;

fn hundredths(count: u64) -> u64 {
    (count + 50) / 100
}

impl Item {
    pub fn points(self, prices: &Points) -> u64 {
        let (price, times) = match self {
            Item::Beam(strength, _) => (prices.beam_per_strength, strength),
            Item::Turret(strength, _) => (prices.turret_per_strength, strength),
            Item::Shield(strength) => (prices.shield_per_strength, strength),
            Item::Bolt(_) => (prices.bolt, 1),
            Item::Dart(_) => (prices.dart, 1),
            Item::PointDefence => (prices.point_defence, 1),
            Item::Drive => (prices.drive, 1),
            Item::Reactor => (prices.reactor, 1),
            Item::Bridge => (prices.bridge, 1),
            Item::Hangar | Item::Probe | Item::Cargo => (prices.other, 1),
        };
        let (times, more) = (u64::from(times), &prices.surcharges);
        let squared = if let Item::Shield(_) = self { more.shield_squared } else { 0 };
        u64::from(price) * times + hundredths(u64::from(squared) * times * times)
    }
}

impl Class {
    pub fn points(&self, prices: &Points) -> u32 {
        let fighters = u64::from(self.fighters) * u64::from(prices.fighter);
        let surcharges: u64 = self.surcharges(prices).into_iter().map(|(_, points)| points).sum();
        (self.item_points(prices) + surcharges + fighters).min(DEAREST.into()) as u32
    }

    fn item_points(&self, prices: &Points) -> u64 {
        self.each_item().map(|item| item.points(prices)).sum()
    }

    /// What it costs beyond its items, each by its name on a bill.
    pub fn surcharges(&self, prices: &Points) -> [(&'static str, u64); 4] {
        let more = &prices.surcharges;
        let pairs = |is_kind: fn(&Item) -> bool, price: u8| {
            let count = self.each_item().filter(is_kind).count() as u64;
            count * count.saturating_sub(1) / 2 * u64::from(price)
        };
        // Like items are worth more together: they swamp point defence, or cover every arc.
        let massed = pairs(|item| matches!(item, Item::Turret(..)), more.turret_pair)
            + pairs(|item| matches!(item, Item::Bolt(_)), more.bolt_pair)
            + pairs(|item| matches!(item, Item::Dart(_)), more.dart_pair)
            + pairs(|item| matches!(item, Item::Shield(_)), more.shield_pair);
        // Agility makes all the rest last longer, so it costs a share of that.
        let rest = (self.item_points(prices) + massed).min(DEAREST.into());
        let share =
            |steps: u8, percent: u8| hundredths(rest * u64::from(steps) * u64::from(percent));
        let (acceleration, turns) =
            (share(self.acceleration, more.per_acceleration), share(self.turns, more.per_turn));

        // No sum of parts prices every mix truly, and a designer will find the mixes that are cheap.
        // So the further a design is from a class that has been measured, the more it pays.
        let own = self.points_by_kind(prices);
        let distance = |standard: &Class| {
            let parts = own.iter().zip(standard.points_by_kind(prices));
            let agility =
                share(self.acceleration.abs_diff(standard.acceleration), more.per_acceleration)
                    + share(self.turns.abs_diff(standard.turns), more.per_turn);
            parts.map(|(own, theirs)| own.abs_diff(theirs)).sum::<u64>() + 2 * agility
        };
        let nearest = more
            .standards
            .iter()
            .filter(|class| class.fighters == 0)
            .map(distance)
            .min()
            .unwrap_or(0);
        let most = (rest + acceleration + turns) * u64::from(more.new_design_at_most);
        [
            ("Pairs of like items", massed),
            ("Acc/Dec", acceleration),
            ("Turns", turns),
            ("A new design", hundredths(nearest.saturating_mul(more.new_design.into()).min(most))),
        ]
    }

    /// What it spends on each kind of item, and last its Mass.
    fn points_by_kind(&self, prices: &Points) -> [u64; 11] {
        let mut sums = [0; 11];
        for &(count, item) in &self.items {
            let kind = match item {
                Item::Beam(..) => 0,
                Item::Turret(..) => 1,
                Item::Bolt(_) => 2,
                Item::Dart(_) => 3,
                Item::Shield(_) => 4,
                Item::PointDefence => 5,
                Item::Drive => 6,
                Item::Reactor => 7,
                Item::Bridge => 8,
                Item::Hangar | Item::Probe | Item::Cargo => 9,
            };
            sums[kind] += u64::from(count) * item.points(prices);
            sums[10] += u64::from(count);
        }
        sums
    }
}
