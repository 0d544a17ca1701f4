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
    pub fn surcharges(&self, prices: &Points) -> [(&'static str, u64); 3] {
        let more = &prices.surcharges;
        let pairs = |is_kind: fn(&Item) -> bool, price: u8| {
            let count = self.each_item().filter(is_kind).count() as u64;
            count * count.saturating_sub(1) / 2 * u64::from(price)
        };
        // Like items are worth more together: they swamp point defence, or cover every arc.
        let massed = pairs(|item| matches!(item, Item::Turret(..)), more.turret_pair)
            + pairs(|item| matches!(item, Item::Bolt(_)), more.bolt_pair)
            + pairs(|item| matches!(item, Item::Shield(_)), more.shield_pair);
        // Agility makes all the rest last longer, so it costs a share of that.
        let rest = (self.item_points(prices) + massed).min(DEAREST.into());
        let percent = u64::from(self.acceleration) * u64::from(more.per_acceleration);
        [
            ("Pairs of like items", massed),
            ("Acc/Dec", hundredths(rest * percent)),
            ("Turns", hundredths(rest * u64::from(self.turns) * u64::from(more.per_turn))),
        ]
    }
}
