//! The way from the map to a battle on the table, and back. Both screens play one history.

use bevy::prelude::*;

use super::{Mode, Presentation};
use crate::{
    Error,
    app::{
        battle::{Battle, BattleSystems, Guidance, Opening},
        screen::Screen,
        shell::{network::Visit, notice::Notice},
        tabletop::Tabletop,
    },
    campaign::{StarCruiser, battle::commanders},
    game::Controller,
    rules::with_ruleset,
};

/// The campaign's tips, which wait while a battle is fought.
#[derive(Resource)]
struct TipsForLater(Guidance);

pub fn plugin(app: &mut App) {
    let on_the_map = resource_exists::<Battle<StarCruiser>>.and_then(in_state(Screen::Battle));
    app.add_systems(Update, join_battle.before(BattleSystems).run_if(on_the_map));
}

/// Opens the battle if a person commands in it. Otherwise the host plays it out unseen.
fn join_battle(
    mut commands: Commands,
    mut map: ResMut<Battle<StarCruiser>>,
    presentation: Res<Presentation<StarCruiser>>,
    opening: Option<Res<Opening>>,
) {
    let playing = matches!(presentation.mode, Mode::Play) && opening.is_none();
    let players = commanders(map.view(), &map.situation().terms.controllers).unwrap_or_default();
    if !playing || !players.contains(&Controller::Human) {
        return;
    }
    map.paused = true;
    if !map.is_busy() && !map.is_held() {
        commands.insert_resource(TipsForLater(map.guidance.clone()));
        commands.queue(open_table);
    }
}

fn open_table(world: &mut World) {
    let Some(map) = world.remove_resource::<Battle<StarCruiser>>() else { return };
    let tabletop = map.view().roster.setup.scenario.tabletop;
    if let Some(visit) = world.get_resource::<Visit>() {
        let opening = with_ruleset!(tabletop, R => Opening::visiting::<R, StarCruiser>(visit));
        return open(world, opening);
    }
    let Some(war) = map.into_connection().into_campaign() else { return };
    let opening = with_ruleset!(tabletop, R => war.join::<R>().map(Opening::new));
    match opening {
        Some(opening) => world.insert_resource(opening),
        None => leave(
            world,
            "This battle cannot be put on the table: its orders are mixed with the map’s.",
        ),
    }
}

/// Opens the campaign, with the finished battle's outcome on its map.
pub fn way_back<R: Tabletop>(world: &mut World) {
    let battle = world.remove_resource::<Battle<R>>();
    if let Some(visit) = world.get_resource::<Visit>() {
        return open(world, Opening::visiting::<StarCruiser, StarCruiser>(visit));
    }
    let Some(mut war) = battle.and_then(|battle| battle.into_connection().into_campaign()) else {
        return;
    };
    let tips = world.remove_resource::<TipsForLater>().map(|tips| tips.0).unwrap_or_default();
    match war.conclude_battle() {
        Ok(()) => world.insert_resource(Opening::new(war).guided(tips)),
        Err(refusal) => leave(world, &refusal.to_string()),
    }
}

fn open(world: &mut World, opening: Result<Opening, Error>) {
    match opening {
        Ok(opening) => world.insert_resource(opening),
        Err(error) => leave(world, &error.to_string()),
    }
}

fn leave(world: &mut World, cause: &str) {
    world.resource_mut::<Notice>().warn(cause);
    world.resource_mut::<NextState<Screen>>().set(Screen::Menu);
}
