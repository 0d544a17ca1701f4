//! Encounter One's figures, tables and dice, for the rulebook, the lessons and the referee.

use std::fmt::Display;

use super::{
    EncounterOne,
    chart::Table,
    defence::missile_hits,
    design::Weapon,
    diagrams,
    events::{Event, Loss, Rolls},
    firing::Aim,
    portraits,
    state::{Decision, Inbound, State, Strike},
    tactics,
};
use crate::game::{
    D10, D100, End, Explained, Losses, Luck, Measure, PER_POINT, RulesTable, ShipId, Side, Source,
    TableCell, Total, Unit,
    diagram::{self, Diagram, Mark, Scene},
    ship_by_ship,
};

pub const BEAM_RANGE: &str = "Beam range";
const MISSILE_RANGE: &str = "Missile range";
const MASS: &str = "Mass";
const TACTICS: &str = "Tactical Factor";
pub const SHIELDS: &str = "Shields";
pub const LOCK_ON: &str = "Lock-on";
const POINT_DEFENCE: &str = "Point defence";
const SPEED_CHANGE: &str = "Speed change";
pub const DAMAGE: &str = "Damage Allocation";

/// The cells that a strike reads for its range, the target's Mass and the Tactical Factor.
pub fn path(state: &State, aim: &Aim) -> [TableCell; 3] {
    let chart = state.chart();
    let (title, ranges) = match aim.strike.weapon.missile_row() {
        Some(_) => (MISSILE_RANGE, &chart.missile_range),
        None => (BEAM_RANGE, &chart.beam_range),
    };
    [
        cell(title, aim.entry_row, ranges.band(aim.range).unwrap_or(0)),
        cell(MASS, aim.after_range, chart.mass.column(state.spec(aim.strike.target).mass)),
        cell(TACTICS, aim.after_mass, chart.tactics.column(aim.tactical_factor.total() as u16)),
    ]
}

pub(super) fn speed_change(state: &State, change: u16) -> TableCell {
    cell(SPEED_CHANGE, 0_u8, state.chart().speed_change.column(change))
}

pub fn cell(table: &'static str, row: impl Into<usize>, column: usize) -> TableCell {
    TableCell { table, row: row.into(), column }
}

impl Explained for EncounterOne {
    fn units(state: &State) -> Vec<(Unit, String)> {
        state.roster.units()
    }

    fn facts(state: &State, unit: Unit) -> Vec<(&'static str, String)> {
        let Unit::Ship(id) = unit else { return Vec::new() };
        let (ship, sheet) = (state.ship(id), state.sheet(id));
        let facts = [
            ("mass", state.spec(id).mass.into()),
            ("hull", sheet.hull.into()),
            ("speed", ship.speed.into()),
            ("acceleration", sheet.acceleration().into()),
            ("turns", sheet.turns().into()),
            ("tf", tactics::as_target::<Total>(state, id).0),
            ("mounts", sheet.free_mounts().count() as i32),
        ];
        facts.map(|(name, value)| (name, value.to_string())).to_vec()
    }

    fn question(state: &State) -> Option<&'static str> {
        Some(match state.decision()?.1 {
            Decision::Deploy => "Deploy",
            Decision::Align => "Align",
            Decision::Move => "Move",
            Decision::Attack => "Attack",
            Decision::Defend => "Defend",
            Decision::Ambush => "Ambush",
            Decision::AnswerDraw => "AnswerDraw",
        })
    }

    fn note_losses(state: &State, event: &Event, losses: &mut Losses) {
        const BOXES: Measure = ["Hull box", "Hull boxes"];

        const UNSEEN: Measure = ["Hull box or system", "Hull boxes or systems"];
        if let Some((Strike { ship, target, .. }, hits)) = hits_scored(state, event) {
            losses.strike(ship, target, hits.into());
        }
        match *event {
            Event::Met { inbound: Inbound { strike, .. }, stopped, .. }
                if strike.weapon == Weapon::Fighters =>
            {
                losses.strike(strike.target, strike.ship, strike.size.min(stopped.into()).into())
            }
            Event::HitsTaken { ship, hits, .. } if state.hides(ship) => {
                losses.lose(ship, UNSEEN, hits)
            }
            Event::Damaged { ship, loss: Loss::Hull { .. }, .. } => losses.lose(ship, BOXES, 1_u8),
            Event::Damaged { ship, loss: Loss::System { item, .. }, .. } => {
                losses.lose(ship, item.kind(), 1_u8)
            }
            Event::FightersLost { ship, lost, .. } => {
                losses.lose(ship, ["fighter", "fighters"], lost)
            }
            Event::Destroyed { ship }
            | Event::Crashed { ship }
            | Event::LostAboard { flight: ship, .. } => losses.end(ship, End::Destroyed),
            Event::Disabled { ship } => losses.end(ship, End::Disabled),
            Event::Withdrew { ship, .. } => losses.end(ship, End::Left),
            _ => {}
        }
    }

    fn tables(state: &State) -> Vec<RulesTable> {
        let (chart, damage, missiles) = (state.chart(), &state.tables().damage, &["Bolt", "Dart"]);
        let damage = RulesTable {
            columns: (1..=D10).map(|black| black.to_string()).collect(),
            rows: (1..=D10)
                .map(|red| {
                    (
                        red.to_string(),
                        (1..=D10).map(|black| damage.cell(red, black).to_string()).collect(),
                    )
                })
                .collect(),
            printed: damage
                .printed
                .iter()
                .map(|&(red, black)| {
                    (usize::from(red).saturating_sub(1), usize::from(black).saturating_sub(1))
                })
                .collect(),
            ..RulesTable::new(DAMAGE, damage.source, ["Red ↓ black →"], [])
        };
        vec![
            in_words(BEAM_RANGE, &chart.beam_range, "FF", &[]),
            in_words(MISSILE_RANGE, &chart.missile_range, "Range", missiles),
            in_words(MASS, &chart.mass, "FF", &[]),
            in_words(TACTICS, &chart.tactics, "FF", &[]),
            in_words(SHIELDS, &chart.shields, "FF", &[]),
            RulesTable {
                columns: vec!["%".to_owned(); chart.lock_on.columns.len()],
                ..in_words(LOCK_ON, &chart.lock_on, "FF", &[])
            },
            in_words(POINT_DEFENCE, &chart.point_defence, "Range", missiles),
            in_words(SPEED_CHANGE, &chart.speed_change, "By", &["TF"]),
            damage,
        ]
    }

    fn cells(state: &State, event: &Event) -> Vec<TableCell> {
        let chart = state.chart();
        match event {
            Event::Moved(course) => vec![speed_change(state, course.evasion.speed_change)],
            Event::BeamsFired(volley) | Event::Strafed(volley) => {
                let shields = volley.shields.iter().map(|test| {
                    cell(
                        SHIELDS,
                        test.fire_factor,
                        test.strength.map_or(0, |strength| chart.shields.column(strength)),
                    )
                });
                path(state, &volley.aim).into_iter().chain(shields).collect()
            }
            Event::MissilesFired { aim, .. } => {
                [&path(state, aim)[..], &[cell(LOCK_ON, aim.fire_factor, 0)]].concat()
            }
            Event::Met { inbound, .. } => {
                let band = chart
                    .point_defence
                    .band(state.range(inbound.strike.ship, inbound.strike.target));
                Vec::from_iter(
                    inbound
                        .strike
                        .weapon
                        .missile_row()
                        .zip(band)
                        .map(|(row, band)| cell(POINT_DEFENCE, row, band)),
                )
            }
            Event::Damaged { red, black, .. } => {
                vec![cell(DAMAGE, red - 1, usize::from(black - 1))]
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
        let seat = |ship| state.spec(ship).seat;
        let mut percentiles = |ship, purpose, rolls: &Rolls, percent| {
            rolls.iter().for_each(|&roll| {
                luck.test(seat(ship), purpose, (D100, roll), |face| face <= percent)
            })
        };
        match *event {
            Event::MissilesFired { ref aim, percent, ref rolls } => {
                percentiles(aim.strike.ship, "Lock-ons", rolls, percent)
            }
            Event::Met { inbound, ref rolls, .. } => {
                percentiles(inbound.strike.target, "Point defence", rolls, inbound.percent)
            }
            Event::BeamsFired(ref volley) | Event::Strafed(ref volley) => {
                for test in &volley.shields {
                    luck.test(
                        seat(volley.aim.strike.ship),
                        "Beams on shields",
                        (D100, test.roll),
                        |face| face <= test.cell.percent,
                    );
                }
            }
            Event::RolledOff { dice, .. } => {
                for (one, face) in Side::BOTH.into_iter().zip(dice) {
                    state
                        .roster
                        .lineup
                        .seats_of(one)
                        .take(1)
                        .for_each(|first| luck.die(first, D10, face));
                }
            }
            Event::Damaged { ship, red, black, .. } if !state.hides(ship) => {
                [red, black].into_iter().for_each(|face| luck.die(seat(ship), D10, face))
            }
            _ => {}
        }
    }

    const DAMAGE_UNIT: &'static str = "hits";

    ship_by_ship!();

    fn waiting_labels(state: &State) -> Vec<(crate::game::Side, String)> {
        state.reserve.ship_labels()
    }

    #[inline]
    fn credit_damage(state: &State, event: &Event, dealt: &mut [u64]) {
        if let Some((strike, hits)) = hits_scored(state, event) {
            dealt[strike.ship.index()] += u64::from(hits) * PER_POINT;
        }
    }
}

#[inline]
fn hits_scored(state: &State, event: &Event) -> Option<(Strike, u16)> {
    match *event {
        Event::BeamsFired(ref volley) | Event::Strafed(ref volley) => {
            Some((volley.aim.strike, volley.hits))
        }
        Event::Met { inbound: Inbound { strike, .. }, stopped, .. } => {
            Some((strike, missile_hits(state, strike, stopped)?))
        }
        _ => None,
    }
}

/// Rows that are not named are numbered from 0.
fn in_words<Cell: Copy + Display>(
    title: &'static str,
    table: &Table<Cell>,
    corner: &'static str,
    names: &[&str],
) -> RulesTable {
    let row = |(number, cells): (usize, &Vec<Cell>)| {
        (
            names.get(number).map_or(number.to_string(), |&name| name.to_owned()),
            cells.iter().map(Cell::to_string).collect(),
        )
    };
    let places = (0..table.rows.len())
        .flat_map(|row| (0..table.columns.len()).map(move |column| (row, column)));
    let printed = places.filter(|&(row, column)| {
        table.source != Source::Printed && table.source_of(row as u16, column) == Source::Printed
    });
    RulesTable {
        title,
        source: table.source,
        corner,
        columns: table.columns.iter().map(u16::to_string).collect(),
        rows: table.rows.iter().enumerate().map(row).collect(),
        printed: printed.collect(),
    }
}
