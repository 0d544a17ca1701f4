//! Times the orders of a very long armada battle, autosave included, for the benchmark.

use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::headless;
use crate::{
    Error,
    app::{
        battle::{Battle, Opening},
        shell::settings::{Animation, Settings},
    },
    content::{Document, Playable},
    game::{Controller, Input, Ruleset, Terms},
    host::Host,
    rules::fleet_combat::{FleetCombat, orders::Order, plans::StandingOrders, state::Decision},
    workshop::user_files::UserFiles,
};

/// For each round: the time for a change of standing orders, which is always the same work, and
/// for the order that sets off the round, with all its volleys.
pub fn order_times(rounds: u16) -> Result<Vec<[Duration; 2]>, Error> {
    let mut setup = FleetCombat::setup_in(&Document::find("fleet-combat/armada")?)?;
    // Without massed fire the armada lasts for about a hundred rounds.
    (setup.scenario.round_limit, setup.scenario.options.massed_fire) = (rounds, false);
    let folder =
        tempfile::tempdir().map_err(|cause| Error::new("no folder for autosaves", cause))?;
    let mut game = headless::game(UserFiles { folder: folder.path().to_owned() });
    game.world_mut().resource_mut::<Settings>().animation = Animation::Off;
    let host = Host::<FleetCombat>::new(setup, Terms::new(1, false, vec![Controller::Human; 2]));
    game.insert_resource(Opening::new(host.map_err(|cause| Error::new("the armada", cause))?));
    (0..5).for_each(|_| game.update());
    let mut times = Vec::new();
    while let Some((seat, decision)) = battle(&mut game).view().decision() {
        let view = battle(&mut game).view().clone();
        let mut give = |order| {
            let began = Instant::now();
            battle(&mut game).give(seat, Input::Order(order));
            while battle(&mut game).is_busy() {
                game.update();
            }
            began.elapsed()
        };
        if decision != Decision::Declare {
            give(FleetCombat::offers(&view).remove(0));
            continue;
        }
        let orders = view.commanded_by(seat).map(|wing| (wing, Some(StandingOrders::BY_THE_ODDS)));
        let both = [give(Order::SetStandingOrders(orders.collect())), give(Order::Ready)];
        times.extend((battle(&mut game).view().round > view.round).then_some(both));
    }
    Ok(times)
}

fn battle(game: &mut App) -> Mut<'_, Battle<FleetCombat>> {
    game.world_mut().resource_mut()
}
