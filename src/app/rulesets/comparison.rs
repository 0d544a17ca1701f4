//! Holds one world's units to another's, component by component.

use std::{
    any::{TypeId, type_name},
    fmt::Debug,
};

use bevy::{platform::collections::HashMap, prelude::*};

use super::{
    battle_cry, campaign,
    encounter_one::{
        self,
        components::{InFlight, Launched},
    },
    fleet_combat,
};
use crate::app::{
    battle::components::{MountedOn, Mounts},
    table::units::{self, MemberOf, Members, UnitIndex},
};

type Check = fn(EntityRef, EntityRef, &str);

fn same<C: Component + PartialEq + Debug>(one: EntityRef, other: EntityRef, moment: &str) {
    assert_eq!(one.get::<C>(), other.get::<C>(), "{} {moment}", type_name::<C>());
}

macro_rules! checks {
    ($($($module:ident)::+ => $components:tt)*) => {
        [$(checks!(@each [$($module)::+] $components)),*].concat()
    };
    (@each [$module:path] [$($component:ident),*]) => {{
        use $module as module;
        vec![$((TypeId::of::<module::$component>(), same::<module::$component> as Check)),*]
    }};
}

/// A component that is missing here fails the comparison, so none goes unchecked.
fn checks() -> HashMap<TypeId, Check> {
    let checks = checks! {
        units => [
            Squadron, TurnOrder, Ship, Allegiance, Position, Bars, Insignia, Activity, Badges,
            Formation, Strength, InFormation, Throttle
        ]
        battle_cry::components => [
            Initiative, HexPosition, Speed, Stance, TurnStage, Status, Shields, Armor, Hull,
            ReactionFire, Ecm, AntiAir, Init, CommandShip, Heirlooms, NamedModifiers, Weapon,
            DicePool, Readiness
        ]
        encounter_one::components => [
            GoesFirst, Course, Mass, Drives, TacticalFactor, ShieldArcs, HullBoxes, Status,
            Progress, NamedModifiers, Flagship, Flight, HiddenSheet, Equipment, Condition, Beam,
            Launcher, PointDefence, Shield
        ]
        fleet_combat::components => [
            Size, Threshold, Weapons, Named, CommandShip, Flagship, KeyShip, Status, WingSize,
            StartingSize, Offense, Defense, Handling, Skills, Initiative, Patterns, EngagedWith,
            Orders, Leaderless, NamedModifiers
        ]
        campaign::components => [
            Location, Assignment, Unavailable, ActsSecond, Hull
        ]
    };
    checks.into_iter().collect()
}

pub fn assert_same_units(world: &World, fresh: &World, moment: &str) {
    let comparison = Comparison { worlds: [world, fresh], checks: checks(), moment };
    let [own, expected] = comparison.worlds.map(World::resource::<UnitIndex>);
    assert!(own.squadrons.keys().eq(expected.squadrons.keys()), "{moment}");
    assert!(own.ships.keys().eq(expected.ships.keys()), "{moment}");
    for (&own, &expected) in own.squadrons.values().zip(expected.squadrons.values()) {
        comparison.entities([own, expected]);
    }
    let [own, expected] = comparison.worlds.map(|world| {
        [count::<units::Ship>(world), count::<MountedOn>(world), count::<InFlight>(world)]
    });
    assert_eq!(own, expected, "ships, mounts and missiles {moment}");
}

fn count<C: Component>(world: &World) -> usize {
    world.try_query::<&C>().map_or(0, |mut query| query.iter(world).len())
}

struct Comparison<'a> {
    worlds: [&'a World; 2],
    checks: HashMap<TypeId, Check>,
    moment: &'a str,
}

impl Comparison<'_> {
    fn entities(&self, entities: [Entity; 2]) {
        let pair = [0, 1].map(|place| self.worlds[place].entity(entities[place]));
        let relationships = [
            TypeId::of::<MemberOf>(),
            TypeId::of::<Members>(),
            TypeId::of::<MountedOn>(),
            TypeId::of::<Mounts>(),
            TypeId::of::<Launched>(),
        ];
        for (world, entity) in self.worlds.into_iter().zip(entities) {
            for component in world.inspect_entity(entity).unwrap() {
                let id = component.type_id().unwrap();
                if !relationships.contains(&id) {
                    self.checks.get(&id).expect("every component has a check")(
                        pair[0],
                        pair[1],
                        self.moment,
                    );
                }
            }
        }
        self.related::<Members>(pair);
        self.related::<Mounts>(pair);
        // Missiles are alike but for their strikes, and have no order.
        let [own, expected] = [0, 1].map(|place| {
            let launched = pair[place].get::<Launched>().into_iter().flat_map(Launched::iter);
            let mut missiles: Vec<_> = launched
                .map(|missile| format!("{:?}", self.worlds[place].get::<InFlight>(missile)))
                .collect();
            missiles.sort();
            missiles
        });
        assert_eq!(own, expected, "{}", self.moment);
    }

    fn related<T: RelationshipTarget>(&self, pair: [EntityRef; 2]) {
        let [own, expected] = pair
            .map(|entity| entity.get::<T>().map_or(Vec::new(), |related| related.iter().collect()));
        assert_eq!(own.len(), expected.len(), "{} {}", type_name::<T>(), self.moment);
        own.into_iter().zip(expected).for_each(|pair| self.entities(pair.into()));
    }
}
