//! The way from the map to a battle on the table, and back.

use bevy::prelude::*;

use crate::{
    ai::Question,
    app::{
        Opening, Screen,
        battle::{Battle, BattleSystems, Enclosure, thought::Thought},
        screens::battle::{Mode, Presentation},
        shell::idle::Awake,
        tabletop::Tabletop,
    },
    campaign::{
        StarCruiser,
        excerpt::{Surroundings, commanders},
        orders::Order,
    },
    game::{Controller, History, Status},
    rules::with_ruleset,
};

pub fn plugin(app: &mut App) {
    let on_the_map = resource_exists::<Battle<StarCruiser>>.and_then(in_state(Screen::Battle));
    app.add_systems(Update, join_battle.before(BattleSystems).run_if(on_the_map));
}

/// Opens the battle if a person commands in it. Otherwise the computer plays it out unseen.
fn join_battle(
    mut commands: Commands,
    (mut map, presentation): (ResMut<Battle<StarCruiser>>, Res<Presentation<StarCruiser>>),
    (opening, mut awake): (Option<Res<Opening>>, ResMut<Awake>),
    mut thought: Local<Option<Thought<History<StarCruiser>>>>,
) {
    let playing = matches!(presentation.mode, Mode::Play) && map.history().wanted().is_none();
    let Some(players) = commanders(map.history()).filter(|_| playing) else {
        return *thought = None;
    };
    map.paused = true;
    awake.stay();
    if map.is_busy() || opening.is_some() {
        return;
    }
    if players.contains(&Controller::Human) {
        let coach = presentation.coach.as_ref().map(|card| card.coach.clone());
        let table = with_ruleset!(map.history().setup().scenario.tabletop, R => {
            Surroundings::of::<R>(map.history().clone()).map(|(around, battle)| {
                Opening::within(battle, None, Some(Enclosure { around, follow: Surroundings::follow::<R>, coach }))
            })
        });
        table.into_iter().for_each(|table| commands.insert_resource(table.following(&map)));
    } else if let Some(war) = Thought::collect(&mut thought, map.revision()) {
        map.catch_up(war);
    } else if thought.is_none() {
        let war = map.history().clone();
        *thought = Some(Thought::begin(map.revision(), || played_out(war)));
    }
}

fn played_out(mut war: History<StarCruiser>) -> History<StarCruiser> {
    while let Some(question) = commanders(&war).and_then(|_| Question::of(&war)) {
        for order in question.answer() {
            if war.play(question.seat, order).is_err() {
                return war;
            }
            war.mark_automatic();
        }
    }
    war
}

/// The campaign, with this finished battle's outcome on its map.
pub fn way_back<R: Tabletop>(battle: &Battle<R>) -> Option<Opening> {
    let campaign = battle.campaign.as_ref()?;
    let mut war = campaign.around.war.clone();
    let Status::Awaiting(seat) = war.status() else { return None };
    war.play(seat, Order::Conclude).ok()?;
    Some(Opening::coached(war, campaign.coach.clone()).following(battle))
}
