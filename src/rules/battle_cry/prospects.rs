//! What a ship can still do in its turn, and what a move would lead to.

use super::{
    events::Event,
    firing,
    gun::Guns,
    map::Cell,
    movement,
    odds::{self, Forecast},
    state::{Attack, Stage, State},
    tables::Stance,
};
use crate::game::{ShipId, SquadronId};

/// In a crowd, only the nearest enemies are weighed.
const MOST_WEIGHED: usize = 8;

pub fn can_move(state: &State, ship: ShipId) -> bool {
    movement::destinations(state, ship).next().is_some()
}

pub fn can_fire(state: &State, ship: ShipId) -> bool {
    let (guns, mut enemies) = (Guns::of(state, ship), state.fleet(state.spec(ship).side.enemy()));
    let armed = !guns.0.is_empty() && state.ship(ship).stage.after_firing().is_some();
    armed && enemies.any(|target| !guns.bearing(target, state.ship(target).at).is_empty())
}

/// Whether the squadron has any order left to give, other than to end its turn.
pub fn can_do_anything(state: &State, squadron: SquadronId) -> bool {
    state.acting(squadron).any(|ship| {
        state.ship(ship).stage == Stage::Fresh
            || can_move(state, ship)
            || can_fire(state, ship)
            || movement::check_special_order(state, ship).is_ok()
            || firing::check_song(state, ship).is_ok()
    })
}

/// The dice that the squadron could still throw, with each weapon at its best target.
pub fn unfired_dice(state: &State, squadron: SquadronId) -> u32 {
    let of_ship = |ship| {
        let mut best = vec![0; state.spec(ship).weapons.len()];
        let enemies = state.fleet(state.spec(ship).side.enemy());
        for shot in enemies
            .filter_map(|target| firing::broadside(state, ship, target))
            .flat_map(Attack::shots)
        {
            let (dice, best) = (
                firing::aim_now(state, shot).map_or(0, |aim| aim.pool()),
                &mut best[usize::from(shot.weapon)],
            );
            *best = u32::from(dice).max(*best);
        }
        best.into_iter().sum::<u32>()
    };
    state.acting(squadron).map(of_ship).sum()
}

/// How a ship would stand after a move. Each list has its heaviest first.
#[derive(Clone, Debug, PartialEq)]
pub struct Prospects {
    /// What it could then fire, at each enemy in reach.
    pub attacks: Vec<(ShipId, Forecast)>,
    /// What each enemy could fire at it in its own next turn, if that closed in Full Attack.
    pub threats: Vec<(ShipId, Forecast)>,
}

/// For one ship, after these legal moves.
pub fn after_moves(state: &State, ship: ShipId, moves: &[(ShipId, Cell)]) -> Prospects {
    let (mut after, mut events) = (state.clone(), Vec::new());
    movement::set_courses(state, moves, &mut events);
    events.extend(
        movement::courses(state, moves)
            .iter()
            .map(|course| movement::advance(state, course, course.to, true)),
    );
    events.iter().for_each(|event| after.apply(event));

    let at = after.ship(ship).at;
    let mut enemies: Vec<_> = state.fleet(state.spec(ship).side.enemy()).collect();
    enemies.sort_by_key(|&enemy| state.ship(enemy).at.distance(at));
    enemies.truncate(MOST_WEIGHED);
    let attacks = heaviest_first(&enemies, |enemy| broadside(&after, ship, enemy));
    after.apply(&Event::RoundBegan { round: state.round + 1 });
    Prospects {
        attacks,
        threats: heaviest_first(&enemies, |enemy| closing(&mut after, enemy, ship)),
    }
}

fn heaviest_first(
    enemies: &[ShipId],
    mut weigh: impl FnMut(ShipId) -> Option<Forecast>,
) -> Vec<(ShipId, Forecast)> {
    let mut all: Vec<_> =
        enemies.iter().filter_map(|&enemy| Some((enemy, weigh(enemy)?))).collect();
    all.sort_by(|(_, a), (_, b)| b.mean_hits().total_cmp(&a.mean_hits()));
    all
}

fn broadside(state: &State, ship: ShipId, target: ShipId) -> Option<Forecast> {
    let at = state.ship(target).at;
    let attacks = firing::without_waste(state, vec![firing::broadside(state, ship, target)?], at);
    odds::forecast(state, &attacks, target, at).ok().filter(|forecast| !forecast.aims.is_empty())
}

/// From the best hex on its way to the target, with no extra speed.
fn closing(state: &mut State, ship: ShipId, target: ShipId) -> Option<Forecast> {
    state.apply(&Event::StanceTaken { ship, stance: Stance::FullAttack, stage: Stage::Fresh });
    let (from, speed) = (state.ship(ship).at, movement::declared_speed(state, ship));
    let to = state.ship(target).at;
    let way: Vec<_> = match state.roster.is_clear(from, to) {
        true => from.path_to(to).zip(0..=speed).collect(),
        false => {
            let nearer = state
                .roster
                .in_reach(from, speed)
                .filter(|end| end.distance(to) <= from.distance(to));
            nearer.map(|end| (end, from.distance(end))).collect()
        }
    };
    let forecasts = way.into_iter().filter_map(|(to, moved)| {
        state.apply(&Event::Moved {
            ship,
            to,
            hexes: moved,
            moved,
            arrived: true,
            way: Vec::new(),
            slowed: 0,
        });
        broadside(state, ship, target)
    });
    forecasts.max_by(|a, b| a.mean_hits().total_cmp(&b.mean_hits()))
}
