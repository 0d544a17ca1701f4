//! The chances of this week's assault on a planet.

use super::{
    assault::{self, Fighting},
    landing,
    state::{ForceId, Stage, State},
    week::WeekEndTask,
};
use crate::{
    game::{D10, Side},
    rules::{
        quick_battle::land,
        star_cruiser::{Decision, Landing},
    },
};

pub struct Forecast {
    pub taken: f64,
    pub repulsed: f64,
    /// If the enemy has landed too and rolls first: the chance that the planet is theirs by then.
    pub forestalled: Option<f64>,
    /// The likeliest way for it to stand when it is rolled, and the same for the land table.
    pub landing: Landing,
    pub battle: land::Battle,
}

impl Forecast {
    /// As things stand, once any task force that is `joining` has landed.
    pub fn of(state: &State, side: Side, planet: usize, joining: Option<ForceId>) -> Self {
        let (mut state, rival) = (state.clone(), side.enemy());
        joining.and_then(|id| landing::land(&mut state, id, planet));
        let [own, theirs] = [side, rival].map(|side| WeekEndTask::assault(&state, side, planet));
        let is_done = matches!(state.stage, Stage::After(done) if done >= Some(theirs));
        let comes_second = state.front(rival, planet).troops > 0 && theirs < own && !is_done;
        let after = |(chance, fighting)| {
            let mut state = state.clone();
            assault::settle(&mut state, rival, planet, &fighting, &mut Vec::new());
            (chance, state)
        };
        let futures: Vec<_> = match comes_second {
            true => endings(&state, rival, planet).into_iter().map(after).collect(),
            false => vec![(1.0, state.clone())],
        };
        let (mut taken, mut repulsed, mut forestalled) = (0.0, 0.0, 0.0);
        let mut cases: Vec<(f64, _)> = Vec::new();
        for (chance, state) in &futures {
            let landing = assault::landing(state, side, planet, 0);
            let then = chances(state, side, planet, &landing);
            (taken, repulsed) = (taken + chance * then[0], repulsed + chance * then[1]);
            forestalled += chance * f64::from(state.world.planets[planet].owner == Some(rival));
            let case = (landing, assault::land_battle(state, side, planet, &landing));
            match cases.iter_mut().find(|known| known.1 == case) {
                Some(known) => known.0 += chance,
                None => cases.push((*chance, case)),
            }
        }
        let (_, (landing, battle)) =
            cases.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
        Self { taken, repulsed, forestalled: comes_second.then_some(forestalled), landing, battle }
    }
}

/// The chances that a roll for this landing takes the planet, and that it is beaten off.
pub(super) fn chances(state: &State, side: Side, planet: usize, landing: &Landing) -> [f64; 2] {
    let setup = &state.roster.setup;
    if landing.troops[1] == 0 {
        [1.0, 0.0]
    } else if setup.scenario.options.land_table {
        let chances = assault::land_battle(state, side, planet, landing).chances(&setup.quick);
        let won_by = |army| chances.iter().filter(move |(cell, _)| cell.winner() == Some(army));
        [0, 1].map(|army| won_by(army).fold(0.0, |sum, (_, chance)| sum + chance))
    } else {
        let modifiers = setup.tables.assault.tests([0; 2], landing).map(|test| test.total());
        [Decision::Taken, Decision::Repulsed].map(|decision| decision.chance(modifiers))
    }
}

/// Each way in which the side's roll can leave a neutral planet, with its chance.
fn endings(state: &State, side: Side, planet: usize) -> Vec<(f64, Fighting)> {
    let (landing, setup) = (assault::landing(state, side, planet, 0), &state.roster.setup);
    if landing.troops[1] > 0 && setup.scenario.options.land_table {
        let battle = assault::land_battle(state, side, planet, &landing);
        // A neutral's general is of no account afterwards.
        let dice = (1..=D10).flat_map(|die| (1..=D10).map(move |general| (die, [general, D10])));
        let fought = dice.map(|(die, generals)| battle.with_dice(&setup.quick, die, generals));
        let each = 1.0 / f64::from(D10 * D10);
        return fought.map(|fought| (each, Fighting::OnTheTable(Box::new(fought)))).collect();
    }
    let [taken, repulsed] = chances(state, side, planet, &landing);
    [
        (taken, Decision::Taken),
        (repulsed, Decision::Repulsed),
        (1.0 - taken - repulsed, Decision::GoesOn),
    ]
    .map(|(chance, decision)| (chance, Fighting::Opposed(decision)))
    .into()
}
