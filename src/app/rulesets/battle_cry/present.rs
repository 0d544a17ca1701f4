//! What the table draws, derived from Battle Cry's components.

use bevy::prelude::*;

use super::{
    components::{
        Armor, CommandShip, HexPosition, Hull, Initiative, NamedModifiers, Shields, Speed, Stance,
        Status, TurnStage,
    },
    layout,
};
use crate::{
    app::{
        battle::steps::{Resolve, StepSystems},
        table::units::{Activity, Badges, Bars, Flag, Insignia, Position, Throttle, TurnOrder},
        widgets::Gauge,
    },
    game::{Fate, capitalised},
    rules::battle_cry::{BattleCry, damage::Condition, state::Stage, tables},
};

pub fn plugin(app: &mut App) {
    let systems = (turn_order, position, throttle, bars, insignia, activity, badges);
    app.add_systems(Resolve::of::<BattleCry>(), systems.in_set(StepSystems::Present));
}

fn turn_order(mut squadrons: Query<(&Initiative, &mut TurnOrder), Changed<Initiative>>) {
    for (&Initiative { roll, place }, mut order) in &mut squadrons {
        let roll = roll.map(|(die, total)| format!("{die} + {} = {total}", total - die));
        *order = TurnOrder { place, roll: roll.unwrap_or_default() };
    }
}

fn position(mut ships: Query<(&HexPosition, &mut Position), Changed<HexPosition>>) {
    for (hex, mut position) in &mut ships {
        position.at = layout::centre(hex.0);
    }
}

fn throttle(mut ships: Query<(&Speed, &mut Throttle), Changed<Speed>>) {
    for (speed, mut throttle) in &mut ships {
        throttle.0 =
            (0.3 + 0.7 * f32::from(speed.moved) / f32::from(speed.declared.max(1))).min(1.0);
    }
}

fn bars(
    mut ships: Query<
        (&Shields, &Armor, &Hull, &mut Bars),
        Or<(Changed<Shields>, Changed<Armor>, Changed<Hull>)>,
    >,
) {
    for (shields, armor, hull, mut bars) in &mut ships {
        *bars = Bars {
            shields: Gauge::new(shields.left, shields.full),
            armor: Gauge::new(armor.left, armor.full),
            hull: Gauge::new(hull.left, hull.full),
        };
    }
}

fn insignia(mut ships: Query<(&CommandShip, &mut Insignia), Changed<CommandShip>>) {
    for (command, mut insignia) in &mut ships {
        let squadrons = command.commander_aboard.then_some(Flag::Squadron);
        insignia.flag = command.flagship.then_some(Flag::Fleet).or(squadrons);
    }
}

fn activity(
    mut ships: Query<
        (&Status, &TurnStage, &mut Activity),
        Or<(Changed<Status>, Changed<TurnStage>)>,
    >,
) {
    for (status, stage, mut activity) in &mut ships {
        *activity = match (status.0, stage.0) {
            (Fate::InAction, Stage::Waiting) => Activity::Waiting,
            (Fate::InAction, Stage::Done | Stage::Spent) => Activity::Done,
            (Fate::InAction, Stage::Fresh | Stage::Committed) => Activity::Acting("to act"),
            (Fate::InAction, Stage::FiredFirst) => Activity::Acting("fired"),
            (Fate::InAction, _) => Activity::Acting("moved"),
            (fate, _) => Activity::Out(fate),
        };
    }
}

fn badges(
    mut ships: Query<
        (&Stance, &Hull, &NamedModifiers, &mut Badges),
        Or<(Changed<Stance>, Changed<Hull>, Changed<NamedModifiers>)>,
    >,
) {
    for (&Stance(stance), hull, modifiers, mut badges) in &mut ships {
        let stance = (stance != tables::Stance::Steady).then(|| capitalised(&stance.to_string()));
        let condition = match hull.condition {
            Condition::Sound => None,
            Condition::Degraded => Some("degraded".to_owned()),
            Condition::Crippled => Some("crippled".to_owned()),
        };
        let modifiers = modifiers.0.iter().map(|(_, modifier)| modifier.to_string());
        badges.0 = stance.into_iter().chain(condition).chain(modifiers).collect();
    }
}
