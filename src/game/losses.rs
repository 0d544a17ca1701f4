//! Who lost what, and to whom, over any stretch of a battle.

use std::collections::BTreeMap;

use super::{LineKind, Report, Side, Unit, listed};

/// What a loss is counted in: the word for one, and for any other number.
pub type Measure = [&'static str; 2];

#[derive(Clone, Debug, Default)]
pub struct Losses {
    units: BTreeMap<Unit, UnitLosses>,
    /// Those whose fire is yet to be sent, as one.
    pooled: Vec<Unit>,
    /// Each volley that has yet to do its damage, oldest first: its target, and who fired it.
    sent: Vec<(Unit, Vec<Unit>)>,
}

#[derive(Clone, Debug, Default)]
struct UnitLosses {
    dealt: f32,
    taken: f32,
    attackers: Vec<Unit>,
    last_attacker: Option<Unit>,
    lost: Vec<(Measure, f32)>,
    end: Option<End>,
}

/// How a unit has left the fight, from the gravest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum End {
    Destroyed,
    Disabled,
    Left,
}

impl Losses {
    /// `damage` is in the rule system's own measure.
    pub fn strike(&mut self, by: impl Into<Unit>, target: impl Into<Unit>, damage: f32) {
        if damage > 0.0 {
            let by = by.into();
            self.of(by).dealt += damage;
            let target = self.of(target);
            target.taken += damage;
            target.last_attacker = Some(by);
            target.attackers.extend((!target.attackers.contains(&by)).then_some(by));
        }
    }

    pub fn join_pool(&mut self, unit: impl Into<Unit>) {
        self.pooled.push(unit.into());
    }

    /// Takes who fired the volley, or else it is the pool's.
    pub fn send(&mut self, by: Option<Unit>, target: impl Into<Unit>, damage: u32) {
        let by = by.map_or_else(|| std::mem::take(&mut self.pooled), |by| vec![by]);
        self.sent.extend((damage > 0).then_some((target.into(), by)));
    }

    /// Damage by the oldest volley at that target. Those who fired it share the credit.
    pub fn strike_by_volley(&mut self, target: impl Into<Unit>, damage: f32) {
        let target = target.into();
        let by = self
            .sent
            .iter()
            .find(|volley| volley.0 == target)
            .map_or(Vec::new(), |volley| volley.1.clone());
        by.iter().for_each(|&one| self.strike(one, target, damage / by.len() as f32));
    }

    /// The oldest volley at that target has done all its damage.
    pub fn spend_volley(&mut self, target: impl Into<Unit>) {
        let target = target.into();
        if let Some(oldest) = self.sent.iter().position(|volley| volley.0 == target) {
            self.sent.remove(oldest);
        }
    }

    pub fn lose(&mut self, unit: impl Into<Unit>, measure: Measure, amount: impl Into<f32>) {
        let (lost, amount) = (&mut self.of(unit).lost, amount.into());
        match lost.iter_mut().find(|(known, _)| *known == measure) {
            Some((_, total)) => *total += amount,
            None => lost.push((measure, amount)),
        }
    }

    pub fn end(&mut self, unit: impl Into<Unit>, end: End) {
        self.of(unit).end = Some(end);
    }

    fn of(&mut self, unit: impl Into<Unit>) -> &mut UnitLosses {
        self.units.entry(unit.into()).or_default()
    }

    pub fn dealt_and_taken(&self, unit: Unit) -> [f32; 2] {
        self.units.get(&unit).map_or([0.0; 2], |unit| [unit.dealt, unit.taken])
    }

    /// Those that were destroyed or disabled, with the last blow struck by one of these.
    pub fn kills_by(&self, units: &[Unit]) -> impl Iterator<Item = Unit> {
        let is_theirs =
            |losses: &UnitLosses| losses.last_attacker.is_some_and(|by| units.contains(&by));
        let killed = self
            .units
            .iter()
            .filter(|(_, losses)| matches!(losses.end, Some(End::Destroyed | End::Disabled)));
        killed.filter(move |(_, losses)| is_theirs(losses)).map(|(&unit, _)| unit)
    }

    pub fn dealt_by(&self, counts: impl Fn(Unit) -> bool) -> f32 {
        self.units
            .iter()
            .filter(|&(&unit, _)| counts(unit))
            .fold(0.0, |sum, (_, unit)| sum + unit.dealt)
    }

    /// A line for each unit that has lost anything, the gravest first. `who` gives a unit's side and name.
    pub fn summary(&self, who: impl Fn(Unit) -> (Side, String)) -> Vec<Report> {
        let mut units: Vec<_> = self.units.iter().collect();
        units.sort_by(|(_, a), (_, b)| {
            (a.end.is_none(), a.end)
                .cmp(&(b.end.is_none(), b.end))
                .then(b.taken.total_cmp(&a.taken))
        });
        let line = |(&unit, losses): (&Unit, &UnitLosses)| {
            let attackers = listed(losses.attackers.iter().map(|&attacker| who(attacker).1));
            let (side, name) = who(unit);
            let report = Report::by(side, format!("{name} {}.", losses.in_words(&attackers)?));
            let units = [&[unit], &losses.attackers[..]].concat();
            Some(Report { kind: LineKind::Summary, units, ..report })
        };
        units.into_iter().filter_map(line).collect()
    }
}

impl UnitLosses {
    fn in_words(&self, attackers: &str) -> Option<String> {
        let blame = |word| {
            if attackers.is_empty() { String::new() } else { format!(" {word} {attackers}") }
        };
        let lost =
            amounts(self.lost.iter().copied()).map(|lost| format!("lost {lost}{}", blame("to")));
        match self.end {
            Some(End::Destroyed) => Some(format!("was destroyed{}", blame("by"))),
            Some(End::Disabled) => Some(format!("was disabled{}", blame("by"))),
            Some(End::Left) => {
                Some(lost.map_or(String::new(), |lost| lost + ", and ") + "left the battle")
            }
            None => lost,
        }
    }
}

/// As in "2 shields, ½ armor and 1 HP", unless all are nothing.
pub fn amounts(all: impl Iterator<Item = (Measure, f32)>) -> Option<String> {
    let words = all.filter(|&(_, amount)| amount > 0.0).map(|([one, many], amount)| {
        let figure = match (amount.trunc(), amount.fract() > 0.0) {
            (whole, false) => whole.to_string(),
            (0.0, true) => "½".to_owned(),
            (whole, true) => format!("{whole}½"),
        };
        format!("{figure} {}", if amount <= 1.0 { one } else { many })
    });
    Some(listed(words)).filter(|words| !words.is_empty())
}
