//! Battle Cry's figures, tables and dice, for the rulebook, the lessons and the referee.

use super::{
    BattleCry, diagrams,
    events::Event,
    firing, movement,
    numbers::{Points, Ratio},
    portraits,
    prospects::{can_fire, can_move},
    scenario::Wear,
    state::{Decision, Stage, State},
    tables::{Counter, Part, Stance, Tables, TargetNumber, WeaponKind, WeaponRow},
};
use crate::game::{
    D10, End, Explained, Losses, Luck, PER_POINT, RulesTable, ShipId, Source, TableCell, Unit,
    diagram::{self, Diagram, Mark, Scene},
    ship_by_ship,
};

const WEAPONS: &str = "Weapons";
const ECM: &str = "ECM by range";
const STANCES: &str = "Stances";
const TERRAIN: &str = "Terrain";
const STANCE_ROWS: [Stance; 3] = [Stance::Steady, Stance::FullAttack, Stance::FullDefense];

impl Explained for BattleCry {
    fn units(state: &State) -> Vec<(Unit, String)> {
        state.roster.units()
    }

    fn facts(state: &State, unit: Unit) -> Vec<(&'static str, String)> {
        let Unit::Ship(id) = unit else { return Vec::new() };
        let (spec, layers) = (state.spec(id), state.ship(id).layers);
        vec![
            ("shields", layers.shields.to_string()),
            ("armor", layers.armor.to_string()),
            ("hp", layers.hp.to_string()),
            ("full_hp", spec.full.hp.to_string()),
            ("ecm", spec.ecm.to_string()),
            ("aa", spec.aa.to_string()),
            ("init", spec.init.to_string()),
            ("base_speed", movement::base_speed(state, id).to_string()),
            ("speed", movement::declared_speed(state, id).to_string()),
            ("space", spec.price.space.to_string()),
            ("multiplier", spec.price.multiplier().to_string()),
            ("cost", spec.price.cost.ducats().to_string()),
        ]
    }

    fn question(state: &State) -> Option<&'static str> {
        Some(match state.decision()?.1 {
            Decision::Deploy => "Deploy",
            Decision::Activate(_) => "Activate",
            Decision::Act(_) => "Act",
            Decision::React => "React",
            Decision::Ambush => "Ambush",
            Decision::AnswerDraw => "AnswerDraw",
        })
    }

    fn circumstances(state: &State) -> Vec<&'static str> {
        let Some((_, Decision::Act(squadron))) = state.decision() else { return Vec::new() };
        let any = |holds: &dyn Fn(ShipId) -> bool| state.acting(squadron).any(holds);
        let (moving, firing) =
            (any(&|ship| can_move(state, ship)), any(&|ship| can_fire(state, ship)));
        let bare = |ship| {
            let ship = state.ship(ship);
            ship.stage == Stage::Fresh
                && ship.layers.shields == Points::ZERO
                && !ship.this_round.fired
        };
        let circumstances = [
            ("CanMove", moving),
            ("CanFire", firing),
            ("CanOnlyFire", firing && !moving),
            ("CanTakeStance", any(&|ship| state.ship(ship).stage == Stage::Fresh)),
            ("ShieldsDown", any(&bare)),
        ];
        circumstances.into_iter().filter_map(|(name, holds)| holds.then_some(name)).collect()
    }

    fn note_losses(_: &State, event: &Event, losses: &mut Losses) {
        match *event {
            Event::Damaged { shot, before, after, .. } => {
                for (measure, amount) in after.lost_since(before) {
                    losses.strike(shot.ship, shot.target, amount);
                    losses.lose(shot.target, measure, amount);
                }
            }
            Event::Destroyed { ship } => losses.end(ship, End::Destroyed),
            Event::Withdrew { ship } => losses.end(ship, End::Left),
            _ => {}
        }
    }

    fn tables(state: &State) -> Vec<RulesTable> {
        let Tables { weapons, fire, stances, terrain, .. } = state.tables();
        let stance = |stance| {
            let pool = match stance {
                Stance::FullAttack => stances.full_attack_pool,
                Stance::FullDefense => stances.full_defense_pool,
                _ => Ratio::WHOLE,
            };
            [stance.to_string(), format!("× {pool}"), stances.shield_loss(stance).to_string()]
        };
        let ranges = || 0..=fire.full_ecm_range.min(20);
        let ecm = RulesTable {
            columns: ranges().map(|range| range.to_string()).collect(),
            rows: vec![(
                "ECM lost".to_owned(),
                ranges().map(|range| fire.ecm_lost_at(range).to_string()).collect(),
            )],
            ..RulesTable::new(ECM, fire.source, ["Range"], [])
        };
        vec![
            RulesTable::new(
                WEAPONS,
                Source::Ruling,
                ["Weapon", "Range", "TN", "Countered by", "Armor a hit", "From"],
                weapons.iter().map(|(kind, row)| weapon(*kind, row)),
            ),
            ecm,
            RulesTable::new(
                STANCES,
                stances.source,
                ["Stance", "Base pools", "Shields a hit"],
                STANCE_ROWS.map(stance),
            ),
            components(state.tables()),
            RulesTable::new(
                TERRAIN,
                terrain.source,
                ["Terrain", "Speed to enter", "Fire at a ship there"],
                [
                    [
                        "Asteroids".to_owned(),
                        terrain.asteroid_speed.to_string(),
                        format!("−{} dice", terrain.asteroid_dice),
                    ],
                    [
                        "Nebula".to_owned(),
                        "1".to_owned(),
                        format!("Within {}, no missiles", terrain.nebula_range),
                    ],
                    ["Planet".to_owned(), "Barred".to_owned(), "Blocks the line".to_owned()],
                ],
            ),
        ]
    }

    fn cells(state: &State, event: &Event) -> Vec<TableCell> {
        let cell = |table, row, column| TableCell { table, row, column };
        let stance = |ship| {
            STANCE_ROWS.iter().position(|&stance| stance == state.ship(ship).stance).unwrap_or(0)
        };
        let weapon = |shot| {
            state
                .tables()
                .weapons
                .keys()
                .position(|&kind| kind == firing::weapon_of(state, shot).kind)
                .unwrap_or(0)
        };
        match *event {
            Event::Fired(ref fired) => vec![
                cell(WEAPONS, weapon(fired.shot), 1),
                cell(ECM, 0, fired.range.min(state.tables().fire.full_ecm_range).into()),
                cell(STANCES, stance(fired.shot.ship), 0),
            ],
            Event::Damaged { shot, .. } => {
                vec![cell(WEAPONS, weapon(shot), 3), cell(STANCES, stance(shot.target), 1)]
            }
            _ => Vec::new(),
        }
    }

    fn diagrams(scene: &Scene<Self>) -> Vec<Diagram> {
        diagrams::of_event(scene)
    }

    fn range_between(state: &State, [ship, target]: [ShipId; 2]) -> Option<Mark> {
        Some(diagrams::range(state, ship, target))
    }

    fn portrait(state: &State, unit: Unit, fact: Option<&str>) -> Vec<diagram::Part> {
        portraits::of(state, unit, fact)
    }

    fn tally(state: &State, event: &Event, luck: &mut Luck) {
        let (seat, heirlooms) = (|ship| state.spec(ship).seat, &state.tables().heirlooms);
        match *event {
            Event::InitiativeRolled { squadron, ref roll, .. } => {
                luck.die(state.roster.squadron(squadron).seat, D10, roll.first() as u8)
            }
            Event::SpeedDeclared { squadron, check, .. } => {
                luck.pool(state.roster.squadron(squadron).seat, "Skill dice", check.roll, |face| {
                    face >= check.target
                })
            }
            Event::SpecialOrderTested { ship, check: Some(check), .. } => {
                luck.pool(seat(ship), "Skill dice", check.roll, |face| face >= check.target)
            }
            Event::RolledOff { ship, target, ref defender, ref mover, .. } => {
                luck.die(seat(ship), D10, defender.first() as u8);
                luck.die(seat(target), D10, mover.first() as u8);
            }
            Event::SongRolled { ship, range } => {
                luck.die(seat(ship), heirlooms.song_die.get(), range)
            }
            Event::Fired(ref fired) => {
                luck.pool(seat(fired.shot.ship), "Attack dice", fired.roll, |face| {
                    i32::from(face) >= fired.target_number.total()
                })
            }
            Event::Damaged { shot, flux, .. } => {
                luck.pool(seat(shot.target), "Flux Capacitor", flux, |face| {
                    face <= heirlooms.flux_saves_up_to
                })
            }
            _ => {}
        }
    }

    const DAMAGE_UNIT: &'static str = "points of shields, armor and HP";

    ship_by_ship!();

    fn waiting_labels(state: &State) -> Vec<(crate::game::Side, String)> {
        state.reserve.ship_labels()
    }

    #[inline]
    fn credit_damage(_: &State, event: &Event, dealt: &mut [u64]) {
        if let &Event::Damaged { shot, before, after, .. } = event {
            let lost = Wear::between(before, after);
            let points = f32::from(lost.shields) + f32::from(lost.armor) + f32::from(lost.hp);
            dealt[shot.ship.index()] += (points * PER_POINT as f32) as u64;
        }
    }
}

fn weapon(kind: WeaponKind, row: &WeaponRow) -> [String; 6] {
    let target = match &row.target {
        TargetNumber::Fixed(number) => number.to_string(),
        TargetNumber::Charge { base, .. } => format!("{base} − hexes moved"),
        TargetNumber::BySpace { steps, otherwise } => {
            format!("{} to {otherwise}, by Space", steps.first().map_or(*otherwise, |step| step.1))
        }
        TargetNumber::PlusInit { base, .. } => format!("{base} + Init"),
    };
    let counter = match row.counter {
        Some(Counter::Ecm) => "ECM",
        Some(Counter::AntiAir) => "AA",
        None => "nothing",
    };
    [
        format!("{}{}", row.name, if kind == WeaponKind::EarlyLance { " (early)" } else { "" }),
        format!("{} to {}", row.range.0, row.range.1),
        target,
        counter.to_owned(),
        row.hit.armor.to_string(),
        row.source.to_string(),
    ]
}

fn components(Tables { building, .. }: &Tables) -> RulesTable {
    let plain = [
        ("Armor", building.armor),
        ("Shield", building.shield),
        ("AA", building.anti_air),
        ("2 HP", building.two_hp),
        ("Command", building.command),
        ("Spinal cannon", building.spinal_cannon),
    ];
    let parts = plain
        .into_iter()
        .map(|(name, part)| (name.to_owned(), part))
        .chain(building.weapons.iter().map(|(kind, &part)| (format!("{kind:?} die"), part)))
        .chain(
            building
                .missiles
                .iter()
                .map(|(salvos, &part)| (format!("Missile die, {salvos} salvos"), part)),
        );
    let row = |(name, part): (String, Part)| [name, part.space.to_string(), part.cost.to_string()];
    RulesTable::new("Components", building.source, ["Component", "Space", "Cost"], parts.map(row))
}
