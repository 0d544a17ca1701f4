//! The firing phase: a shot's path through the Fire Chart, and the rolls that end it.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::{
    chart::Chart,
    defence,
    design::{MOST_SHIELDS, Weapon},
    events::{Event, Rolls, ShieldTest, Volley},
    orders,
    refusal::Refusal,
    shields,
    state::{Inbound, State, Strike},
    tables::Tables,
    tactics::{self, Rule},
};
use crate::game::{D100, Dice, Emit, Refusing, Roll, ShipId, Sum, Total};

/// A strike, traced through the chart up to the roll. Resolution, previews and odds all start from this.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Aim {
    pub strike: Strike,
    pub range: u16,
    /// The row at which the range table is entered.
    pub entry_row: u16,
    pub after_range: u8,
    pub after_mass: u8,
    pub tactical_factor: Sum<Rule>,
    pub fire_factor: u8,
}

pub(super) fn step<D: Dice>(
    state: &State,
    dice: &mut D,
    events: &mut Vec<Event>,
) -> Result<(), D::Error> {
    // Every missile of a type is rolled before point defence meets any, and before the next type.
    let same_wave = |strike: &&Strike| {
        state.inbound.front().is_none_or(|first| first.strike.weapon == strike.weapon)
    };
    let Some(&strike) = state.strikes.front().filter(same_wave) else {
        return defence::step(state, dice, events);
    };
    let Ok(aim) = aim(state, strike) else {
        events.emit(Event::StrikeLapsed(strike));
        return Ok(());
    };
    let percent = if strike.weapon == Weapon::Beam { 0 } else { defence::percent(state, &aim) };
    let inbound = Inbound { strike, percent, mounts: 0 };
    match strike.weapon {
        Weapon::Beam => fire_beams(state, aim, dice, Event::BeamsFired, events)?,
        Weapon::Fighters => {
            events.extend([Event::FlightClosed(strike), Event::Threatened(inbound)])
        }
        Weapon::Bolt | Weapon::Dart => {
            let percent = lock_on_percent(state, &aim);
            let roll = state.roster.ship_roll(strike.ship, "a lock-on");
            dice.explain(roll, || format!("{}, {percent} or less", on_target(state, strike)));
            let rolls = percentiles(roll, strike.size, dice)?;
            let locks = locks(&rolls, percent);
            events.emit(Event::MissilesFired { aim: Box::new(aim), percent, rolls });
            (0..locks).for_each(|_| events.emit(Event::Threatened(inbound)));
        }
    }
    Ok(())
}

fn on_target(state: &State, strike: Strike) -> String {
    format!("{} on {}", strike.weapon.plural(), state.spec(strike.target).name)
}

pub(super) fn percentiles<D: Dice>(
    roll: Roll,
    count: u16,
    dice: &mut D,
) -> Result<Rolls, D::Error> {
    dice.handful(roll, D100, count)?;
    let mut rolls = Rolls::new();
    for _ in 0..count {
        rolls.push(dice.die(roll, D100)?);
    }
    Ok(rolls)
}

/// Takes a beam through the shields one by one. `report` makes the event.
pub(super) fn fire_beams<D: Dice>(
    state: &State,
    aim: Aim,
    dice: &mut D,
    report: fn(Box<Volley>) -> Event,
    events: &mut Vec<Event>,
) -> Result<(), D::Error> {
    let Strike { ship, target, .. } = aim.strike;
    let (barriers, mut row) = (barriers(state, aim.strike), aim.fire_factor);
    let mut volley = Box::new(Volley { aim, shields: ArrayVec::new(), hits: 0 });
    for (met, barrier) in barriers.iter().enumerate() {
        let cell = state.chart().shields.cell(row, barrier.column);
        let roll = state.roster.ship_roll(ship, "a beam against a shield");
        dice.explain(roll, || {
            let strike = on_target(state, volley.aim.strike);
            match barrier.shield {
                // The cell would give away a shield that has not been met yet.
                _ if state.roster.options.hidden_sheets => strike,
                None => format!("{strike}, no shield, {} or less", cell.percent),
                Some(_) => format!(
                    "{strike}, shield {} of {}, {} or less",
                    met + 1,
                    barriers.len(),
                    cell.percent
                ),
            }
        });
        let roll = dice.die(roll, D100)?;
        volley.shields.push(ShieldTest {
            strength: barrier.shield.map(|(_, strength)| strength),
            fire_factor: row,
            cell,
            roll,
        });
        events.extend(barrier.shield.map(|(slot, _)| Event::SystemUsed { ship: target, slot }));
        match barrier.meet(state.chart(), row, roll <= cell.percent, met + 1 == barriers.len()) {
            Passage::Through(lower) => row = lower,
            Passage::Hits(hits) => {
                volley.hits = hits;
                break;
            }
        }
    }
    let struck = (volley.hits > 0).then_some(Event::Struck { ship: target, hits: volley.hits });
    events.emit(report(volley));
    events.extend(struck);
    Ok(())
}

/// A column of the shield table that a beam must pass.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Barrier {
    /// Its slot and strength. With no shield in the way, a beam reads the weakest column.
    pub shield: Option<(u8, u8)>,
    pub column: usize,
}

pub(super) enum Passage {
    /// On to the next shield, on this row.
    Through(u8),
    Hits(u16),
}

impl Barrier {
    pub(super) fn meet(self, chart: &Chart, row: u8, roll_succeeded: bool, last: bool) -> Passage {
        match (last, roll_succeeded) {
            (true, extra) => Passage::Hits(
                u16::from(chart.shields.cell(row, self.column).sure_hits) + u16::from(extra),
            ),
            (false, true) => Passage::Through(row),
            (false, false) => {
                chart.starred_below(row, self.column).map_or(Passage::Hits(0), Passage::Through)
            }
        }
    }
}

/// What stands between a beam or a flight and its target: always at least one column.
pub fn barriers(
    state: &State,
    Strike { ship, target, weapon, .. }: Strike,
) -> ArrayVec<Barrier, MOST_SHIELDS> {
    let facing = shields::in_arc(state, target, state.ship(target).arc_to(state.ship(ship).at));
    barriers_of(state.chart(), if weapon == Weapon::Fighters { &[] } else { &facing })
}

/// `shields` has each one's slot and strength, weakest first.
#[inline]
pub fn barriers_of(chart: &Chart, shields: &[(u8, u8)]) -> ArrayVec<Barrier, MOST_SHIELDS> {
    let mut barriers = ArrayVec::new();
    for &shield in shields {
        barriers.push(Barrier { shield: Some(shield), column: chart.shields.column(shield.1) });
    }
    barriers.extend(shields.is_empty().then_some(Barrier { shield: None, column: 0 }));
    barriers
}

pub fn lock_on_percent(state: &State, aim: &Aim) -> u8 {
    state.chart().lock_on.cell(aim.fire_factor, 0)
}

pub fn reach(state: &State, weapon: Weapon) -> u16 {
    state.roster.reaches[weapon as usize]
}

pub(super) fn reach_in(chart: &Chart, tables: &Tables, weapon: Weapon) -> u16 {
    let furthest = match weapon.missile_row() {
        Some(row) => (0..chart.missile_range.columns.len())
            .rfind(|&band| chart.missile_range.cell(row, band) > 0)
            .map(|band| chart.missile_range.columns[band]),
        None => chart.beam_range.columns.last().copied(),
    };
    let limit = if weapon == Weapon::Fighters { tables.fighters.range } else { u16::MAX };
    furthest.unwrap_or(0).min(limit)
}

#[inline]
pub fn aim(state: &State, strike: Strike) -> Result<Aim, Refusal> {
    let Strike { ship, target, weapon, size } = strike;
    let line = LineOfFire::between(state, ship, target)?;
    let tactical_factor: Sum<Rule> = tactics::of_shot(state, ship, target, weapon);
    let (entry_row, [after_range, after_mass, fire_factor]) =
        line.trace(weapon, size, tactical_factor.total())?;
    Ok(Aim {
        strike,
        range: line.range,
        entry_row,
        after_range,
        after_mass,
        tactical_factor,
        fire_factor,
    })
}

/// What all of one ship's strikes at one target share.
pub(super) struct LineOfFire<'a> {
    state: &'a State,
    ship: ShipId,
    target: ShipId,
    range: u16,
}

impl<'a> LineOfFire<'a> {
    #[inline]
    pub fn between(state: &'a State, ship: ShipId, target: ShipId) -> Result<Self, Refusal> {
        orders::check_in_action(state, target)?;
        Refusal::Friendly.unless(state.spec(ship).side != state.spec(target).side)?;
        Refusal::Blocked
            .unless(!state.ground().planets.meets(state.ship(ship).at, state.ship(target).at))?;
        Ok(Self { state, ship, target, range: state.range(ship, target) })
    }

    /// Whether a strike of that size could hurt the target.
    #[inline]
    pub fn check(&self, weapon: Weapon, size: u16) -> Result<(), Refusal> {
        let Total(tactical_factor) = tactics::of_shot(self.state, self.ship, self.target, weapon);
        self.trace(weapon, size, tactical_factor).map(drop)
    }

    /// The row at which it enters the chart, and its Fire Factor after range, Mass and tactics.
    #[inline(always)]
    fn trace(
        &self,
        weapon: Weapon,
        size: u16,
        tactical_factor: i32,
    ) -> Result<(u16, [u8; 3]), Refusal> {
        let Self { state, target, range, .. } = *self;
        let (chart, reach) = (state.chart(), reach(state, weapon));
        let (table, entry_row) = match (weapon.missile_row(), weapon) {
            (Some(row), _) => (&chart.missile_range, row),
            (None, Weapon::Fighters) => {
                (&chart.beam_range, size * u16::from(state.tables().fighters.strength))
            }
            (None, _) => (&chart.beam_range, size),
        };
        let band = table
            .band(range)
            .filter(|_| range <= reach)
            .ok_or(Refusal::OutOfRange { range, reach })?;
        let after_range = table.cell(entry_row, band);
        let [after_mass, fire_factor] =
            chart.reduce(after_range, state.spec(target).mass, tactical_factor as u16);
        Refusal::NoEffect.unless(fire_factor > 0)?;
        Ok((entry_row, [after_range, after_mass, fire_factor]))
    }
}

/// How many missiles those rolls lock on.
pub fn locks(rolls: &[u8], percent: u8) -> usize {
    rolls.iter().filter(|&&roll| roll <= percent).count()
}
