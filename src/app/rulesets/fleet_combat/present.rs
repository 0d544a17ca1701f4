//! What the table draws, derived from Fleet Combat's components.

use bevy::prelude::*;

use super::{
    components::{
        CommandShip, EngagedWith, Flagship, Initiative, KeyShip, Leaderless, Named, NamedModifiers,
        Orders, Patterns, Size, StartingSize, Status, WingSize,
    },
    layout,
};
use crate::{
    app::{
        battle::{
            Battle,
            steps::{Resolve, StepSystems},
        },
        table::units::{
            Activity, Badges, Bars, Flag, Formation, Insignia, MemberOf, Members, Ship, Squadron,
            Strength, TurnOrder,
        },
        widgets::Gauge,
    },
    game::{Fate, signed},
    rules::fleet_combat::{FleetCombat, maneuver::Grade},
};

pub fn plugin(app: &mut App) {
    let wings = (turn_order, formation, strength, wing_activity, wing_badges);
    let ships = (ship_marks, ship_damage, ship_fates);
    app.add_systems(Resolve::of::<FleetCombat>(), (wings, ships).in_set(StepSystems::Present));
}

fn turn_order(mut wings: Query<(&Initiative, &mut TurnOrder), Changed<Initiative>>) {
    for (initiative, mut order) in &mut wings {
        *order = match initiative.margin {
            Some(margin) => TurnOrder { place: initiative.place.into(), roll: signed(margin) },
            None => TurnOrder { place: usize::MAX, roll: String::new() },
        };
    }
}

fn formation(
    battle: Res<Battle<FleetCombat>>,
    mut wings: Query<(&Squadron, &EngagedWith, &Orders, &mut Formation)>,
) {
    for (wing, engaged, orders, mut formation) in &mut wings {
        let foe = engaged.wings.first().copied();
        formation.set_if_neq(layout::facing(battle.view(), wing.id, foe, orders.withdrawing));
    }
}

fn strength(mut wings: Query<(&WingSize, &StartingSize, &mut Strength), Changed<WingSize>>) {
    for (now, StartingSize(before), mut strength) in &mut wings {
        strength.ships = Gauge::new(now.ships, before.ships);
        strength.size = Gauge::new(now.size as f32, before.size as f32);
    }
}

fn wing_activity(
    mut wings: Query<
        (&Status, &EngagedWith, &Orders, &mut Activity),
        Or<(Changed<Status>, Changed<EngagedWith>, Changed<Orders>)>,
    >,
) {
    for (status, engaged, orders, mut activity) in &mut wings {
        *activity = match status.0 {
            Fate::InAction if engaged.fighting => Activity::Acting("fighting"),
            Fate::InAction if orders.standing => Activity::Acting("standing"),
            Fate::InAction => Activity::Waiting,
            fate => Activity::Out(fate),
        };
    }
}

fn wing_badges(
    battle: Res<Battle<FleetCombat>>,
    mut wings: Query<
        (&Patterns, &Orders, &Initiative, &Leaderless, &NamedModifiers, &mut Badges),
        Or<(
            Changed<Patterns>,
            Changed<Orders>,
            Changed<Initiative>,
            Changed<Leaderless>,
            Changed<NamedModifiers>,
        )>,
    >,
) {
    for (Patterns(posture), orders, initiative, leaderless, modifiers, mut badges) in &mut wings {
        let flown = (posture.attack.into_iter().chain(posture.evasion))
            .filter(|&(_, grade)| grade == Grade::Success)
            .map(|(pattern, _)| battle.view().roster.pattern(pattern).name.clone());
        let racing = orders.sent_to_planet && !orders.withdrawing && initiative.margin.is_none();
        let states = [
            (orders.withdrawing, "withdrawing"),
            (leaderless.0, "leaderless"),
            (racing, "bound for the planet"),
            (initiative.holds_planet, "holds the planet"),
        ];
        let states = states.into_iter().filter(|(has, _)| *has).map(|(_, word)| word.to_owned());
        let modifiers = modifiers.0.iter().map(|(_, modifier)| modifier.to_string());
        badges.0 = flown.chain(states).chain(modifiers).collect();
    }
}

fn ship_marks(
    mut ships: Query<
        (
            &Ship,
            (Has<Named>, Has<CommandShip>, Has<Flagship>, Has<KeyShip>),
            &mut Insignia,
            &mut Badges,
        ),
        Or<(Added<Named>, Added<CommandShip>, Added<KeyShip>)>,
    >,
) {
    for (ship, (named, commands, flagship, key), mut insignia, mut badges) in &mut ships {
        let flag = commands.then_some(if flagship { Flag::Fleet } else { Flag::Squadron });
        *insignia = Insignia { flag, star: key };
        badges.0 = Vec::from_iter(named.then(|| ship.name.clone()));
    }
}

fn ship_damage(
    mut ships: Query<(&Size, &MemberOf, &mut Bars, &mut Activity), Changed<Size>>,
    wings: Query<&Status>,
) {
    for (size, wing, mut bars, mut activity) in &mut ships {
        bars.hull = Gauge::new(size.left, size.full);
        if let Ok(wing) = wings.get(wing.0) {
            *activity = ship_activity(size, wing);
        }
    }
}

/// Ships arrive and withdraw with their wing.
fn ship_fates(
    wings: Query<(&Status, &Members), Changed<Status>>,
    mut ships: Query<(&Size, &mut Activity)>,
) {
    for (wing, members) in &wings {
        let mut members = ships.iter_many_mut(members.iter());
        while let Some((size, mut activity)) = members.fetch_next() {
            *activity = ship_activity(size, wing);
        }
    }
}

fn ship_activity(size: &Size, wing: &Status) -> Activity {
    match wing.0 {
        _ if size.left == 0 => Activity::Out(Fate::Destroyed),
        Fate::InAction => Activity::Waiting,
        fate => Activity::Out(fate),
    }
}
