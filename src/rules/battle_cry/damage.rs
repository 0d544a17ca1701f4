//! The damage phase: hits go through shields, armor and HP, one at a time.

use std::iter::successors;

use serde::{Deserialize, Serialize};

use super::{
    design::Heirloom,
    events::Event,
    firing,
    numbers::Points,
    state::State,
    tables::{Hit, Stance, Tables},
};
use crate::game::{D10, Dice, Emit, Measure, Pool, ShipId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Layers {
    pub shields: Points,
    pub armor: Points,
    pub hp: u8,
}

impl Layers {
    pub const MEASURES: [Measure; 3] = [["shield", "shields"], ["armor"; 2], ["HP"; 2]];

    /// From the outermost.
    pub fn points(self) -> [f32; 3] {
        [self.shields.into(), self.armor.into(), self.hp.into()]
    }

    pub fn lost_since(self, before: Self) -> [(Measure, f32); 3] {
        let [before, after] = [before, self].map(Self::points);
        [0, 1, 2].map(|layer| (Self::MEASURES[layer], before[layer] - after[layer]))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Condition {
    Sound,
    Degraded,
    Crippled,
}

impl Condition {
    pub fn of(hp: u8, full: u8, tables: &Tables) -> Self {
        if u16::from(hp) <= tables.hull.crippled_at.of(full) {
            Condition::Crippled
        } else if tables.hull.degraded_at.covers(hp, full) {
            Condition::Degraded
        } else {
            Condition::Sound
        }
    }
}

/// How a ship's shields meet a hit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shielding {
    loss: Points,
    /// With a Flux Capacitor, the highest face that saves a point.
    pub(super) flux: Option<u8>,
}

impl Shielding {
    pub fn of(state: &State, ship: ShipId) -> Self {
        let tables = state.tables();
        Self {
            flux: state
                .spec(ship)
                .has(Heirloom::FluxCapacitor)
                .then_some(tables.heirlooms.flux_saves_up_to),
            ..Self::in_stance(tables, state.ship(ship).stance)
        }
    }

    /// For a ship with no heirloom.
    pub fn in_stance(tables: &Tables, stance: Stance) -> Self {
        Self { loss: tables.stances.shield_loss(stance), flux: None }
    }

    /// The shields that the next hit would remove, if they stop it.
    fn loss(self, layers: Layers, hit: Hit) -> Option<Points> {
        (layers.shields > Points::ZERO && !hit.ignores_shields)
            .then(|| self.loss.min(layers.shields))
    }

    /// The Flux Capacitor's dice against the next hit: one for each point, or part of one.
    pub(super) fn flux_dice(self, layers: Layers, hit: Hit) -> u16 {
        self.flux.and(self.loss(layers, hit)).map_or(0, Points::rounded_up)
    }

    /// Its dice against that many hits if it saves nothing. A save may leave shields for more.
    fn fewest_flux_dice(self, layers: Layers, hit: Hit, hits: u16) -> u16 {
        let falling = successors(Some(layers), |&layers| Some(self.after_hit(layers, hit, 0)));
        let dice = falling.take(hits.into()).map(|layers| self.flux_dice(layers, hit));
        dice.take_while(|&dice| dice > 0).sum()
    }

    /// What is left after one hit, of whose shield damage `saved` points are ignored.
    pub(super) fn after_hit(self, layers: Layers, hit: Hit, saved: u8) -> Layers {
        let Layers { shields, armor, hp } = layers;
        if let Some(loss) = self.loss(layers, hit) {
            Layers { shields: shields.less(loss.less(Points::whole(saved))), armor, hp }
        } else if armor > Points::ZERO {
            Layers {
                shields,
                armor: armor.less(hit.armor),
                hp: hp.saturating_sub(hit.hp_through_armor),
            }
        } else {
            Layers { shields, armor, hp: hp.saturating_sub(1) }
        }
    }
}

pub(super) fn step<D: Dice>(
    state: &State,
    dice: &mut D,
    events: &mut Vec<Event>,
) -> Result<(), D::Error> {
    let Some((shot, hits)) = state.hits else { return Ok(()) };
    let (ship, hit) = (shot.target, firing::weapon_of(state, shot).row.hit);
    let (spec, shielding) = (state.spec(ship), Shielding::of(state, ship));
    let before = state.ship(ship).layers;
    let (mut after, mut flux) = (before, Pool::default());
    // Dice that have been asked for, and are still to be read.
    let mut thrown = 0;
    for hits_left in (1..=hits).rev() {
        let mut saved = 0;
        for _ in 0..shielding.flux_dice(after, hit) {
            let roll = state.roster.ship_roll(ship, "the Flux Capacitor");
            if thrown == 0 {
                thrown = shielding.fewest_flux_dice(after, hit, hits_left);
                dice.explain(roll, || {
                    let (next, saves) = (hits - hits_left + 1, shielding.flux.unwrap_or(0));
                    format!("from hit {next} of {hits}, each {saves} or less saves a shield")
                });
                dice.handful(roll, D10, thrown)?;
            }
            thrown -= 1;
            let face = dice.die(roll, D10)?;
            flux.add(face);
            saved += u8::from(Some(face) <= shielding.flux);
        }
        after = shielding.after_hit(after, hit, saved);
    }
    events.emit(Event::Damaged { shot, flux, before, after });

    let condition = Condition::of(after.hp, spec.full.hp, state.tables());
    if after.hp == 0 {
        events.emit(Event::Destroyed { ship });
        firing::end_song(state, ship, events);
    } else if condition != state.condition(ship) {
        events.emit(Event::Impaired { ship, condition });
    }
    Ok(())
}
