//! Choosing a hex where there is terrain, or a place to hold.

use std::collections::BTreeMap;

use hexx::Hex;

use crate::{
    game::{Area, Edge, MOST_PLACES, ShipId, Side, Terrain},
    rules::battle_cry::{
        map::Cell, roster::Roster, routes::Routes, state::State, tables::Counter, terrain::Kinds,
        victory,
    },
};

// What a hex is marked down or up for. The first three are for each hex of distance.
const TOO_FAR: i32 = 4;
const TOO_NEAR: i32 = 1;
const OUTSIDE_PLACE: i32 = 12;
const NO_SHOT: i32 = 10;
const ASTEROIDS: i32 = 7;
const NEBULA: i32 = 9;
/// Cover is worth nothing with no enemy this near.
const THREAT_RANGE: u16 = 12;
/// How far the way round a planet is looked for.
const LONGEST_WAY: u16 = 40;
/// More than this many remembered searches are forgotten, so that a huge map does not fill memory.
const MOST_REMEMBERED: usize = 4000;

/// A hex in reach.
#[derive(Clone, Copy)]
pub struct Stop {
    pub cell: Cell,
    hex: Hex,
    kinds: Kinds,
}

impl Stop {
    pub fn at(roster: &Roster, cell: Cell) -> Self {
        Self { cell, hex: cell.hex(), kinds: roster.terrain.at(cell) }
    }
}

/// Searches that have been made, by their start and their speed.
#[derive(Default)]
pub struct Searches {
    stops: BTreeMap<(i16, i16, u16), Vec<Stop>>,
    ways: BTreeMap<(i16, i16), Routes>,
}

impl Searches {
    /// The hexes of the map within that speed, and what it takes to get from each to `goal`, if a
    /// planet is in the way.
    pub fn around(
        &mut self,
        roster: &Roster,
        (from, speed): (Cell, u16),
        goal: Cell,
    ) -> (&[Stop], Option<&Routes>) {
        if self.stops.len() + 10 * self.ways.len() > MOST_REMEMBERED {
            *self = Self::default();
        }
        let stops = self.stops.entry((from.0, from.1, speed)).or_insert_with(|| {
            let routes = Routes::new(roster, from, speed);
            let ends = routes.ends().filter(|&cell| roster.map.contains(cell));
            ends.map(|cell| Stop::at(roster, cell)).collect()
        });
        let way = || Routes::new(roster, goal, LONGEST_WAY);
        let goes_round = from.distance(goal) < LONGEST_WAY / 2 && roster.terrain.blocks(from, goal);
        (stops, goes_round.then(|| &*self.ways.entry((goal.0, goal.1)).or_insert_with(way)))
    }
}

/// What a ship wants of the hex that it ends in.
pub struct Wish {
    pub foe: Cell,
    pub range: u16,
    /// The place that it is to be in.
    pub post: Option<Area>,
    /// Whether a nebula would silence it.
    pub has_only_missiles: bool,
}

impl Wish {
    /// Where it is making for.
    pub fn goal(&self) -> Cell {
        self.post.map_or(self.foe, Cell::centre_of)
    }

    /// The best of the `stops`. `way` gives distances to the goal, where a planet makes them longer.
    pub fn choose(
        &self,
        view: &State,
        (stops, way): (&[Stop], Option<&Routes>),
        side: Side,
        crowd: impl Fn(Cell) -> u16,
    ) -> Option<Cell> {
        let (terrain, near) = (&view.roster.terrain, view.tables().terrain.nebula_range);
        let is_hidden = terrain.at(self.foe).has(Terrain::Nebula);
        let wanted = i32::from(if is_hidden { self.range.min(near) } else { self.range });
        let (foe, goal) = (self.foe.hex(), self.goal().hex());
        let mut best = None;
        let mut least = i32::MAX;
        let mut weigh = |stop: &Stop| {
            let range = stop.hex.distance_to(foe);
            let round = || way.and_then(|way| way.cost(stop.cell)).map(i32::from);
            let mut mark = match range - wanted {
                beyond @ 1.. => NO_SHOT + TOO_FAR * beyond,
                within => TOO_NEAR * -within,
            };
            if let Some(post) = self.post {
                let outside = stop.hex.distance_to(goal) - i32::from(post.radius);
                let walk = round().map_or(outside, |walk| walk - i32::from(post.radius));
                mark = mark / 2 + if outside > 0 { OUTSIDE_PLACE * (1 + walk.max(1)) } else { 0 };
            }
            if stop.kinds.has(Terrain::Nebula) && self.has_only_missiles {
                mark += NO_SHOT;
            } else if range <= THREAT_RANGE.into() {
                mark -= NEBULA * i32::from(stop.kinds.has(Terrain::Nebula) && range > near.into());
                mark -= ASTEROIDS * i32::from(stop.kinds.has(Terrain::Asteroids));
            }
            // The line of fire is slow to find, so it is left until nothing else rules the hex out.
            if 2 * mark >= least {
                return;
            }
            if self.post.is_none()
                && way.is_some() | (range <= wanted)
                && terrain.blocks(stop.cell, self.foe)
            {
                mark += NO_SHOT
                    + round().map_or(0, |walk| TOO_FAR * (walk - range.max(wanted)).max(0) + walk);
            }
            let mark = 2 * mark + i32::from(crowd(stop.cell));
            if mark < least {
                (best, least) = (Some(stop.cell), mark);
            }
        };
        // Mirrored, like the second side's rows.
        match side {
            Side::First => stops.iter().for_each(&mut weigh),
            Side::Second => stops.iter().rev().for_each(&mut weigh),
        }
        best
    }
}

/// The best of the `stops` for a ship that is making for `exit`, beyond that edge.
pub fn on_the_run(view: &State, stops: &[Stop], edge: Edge, exit: Cell) -> Option<Cell> {
    let mark = |stop: &&Stop| {
        let [along, across] =
            [stop.cell.0.abs_diff(exit.0), stop.cell.1.abs_diff(exit.1)].map(i32::from);
        let (left, aside) = if matches!(edge, Edge::Left | Edge::Right) {
            (along, across)
        } else {
            (across, along)
        };
        let ahead = if matches!(edge, Edge::Left | Edge::Right) {
            Cell(exit.0, stop.cell.1)
        } else {
            Cell(stop.cell.0, exit.1)
        };
        let blocked = NO_SHOT / 2 * i32::from(view.roster.terrain.blocks(stop.cell, ahead));
        (
            TOO_FAR * left + blocked - (NEBULA - 2) * i32::from(stop.kinds.has(Terrain::Nebula)),
            aside,
        )
    };
    stops.iter().min_by_key(mark).map(|stop| stop.cell)
}

pub fn has_only_missiles(view: &State, ship: ShipId) -> bool {
    let weapons = &view.spec(ship).weapons;
    !weapons.is_empty() && weapons.iter().all(|weapon| weapon.row.counter == Some(Counter::AntiAir))
}

/// The place that each of the side's ships is to go to. Each place gets the ship that is soonest
/// there, and one more for each enemy that is near it. The rest fight.
pub fn posts(view: &State, side: Side) -> Vec<(ShipId, Area)> {
    const NEAR: u16 = 2;
    const MOST_SENT: usize = 3;
    let (places, mut posts) = (view.roster.lineup.places(), Vec::new());
    if places.is_empty() {
        return posts;
    }
    let mut ways = Vec::new();
    let mut wanted = Vec::new();
    for (number, area) in places.iter().map(|place| place.area()).enumerate() {
        let around = Area { radius: area.radius.saturating_add(NEAR), ..area };
        let rivals = view.fleet(side.enemy()).filter(|&enemy| view.ship(enemy).at.is_in(around));
        let is_contested = victory::has_ship_in(view, side.enemy(), area);
        wanted.push((1 + rivals.count().saturating_sub(usize::from(is_contested))).min(MOST_SENT));
        ways.extend(view.fleet(side).map(|ship| {
            let hexes =
                view.ship(ship).at.distance(Cell::centre_of(area)).saturating_sub(area.radius);
            let rounds = 60 * u32::from(hexes) / u32::from(view.spec(ship).speed.max(1));
            (rounds, ship, number)
        }));
    }
    ways.sort_unstable();
    // Every place gets one ship before any gets two.
    for sent in 0..MOST_SENT {
        let mut served = [false; MOST_PLACES];
        for &(_, ship, number) in &ways {
            if sent < wanted[number]
                && !served[number]
                && posts.iter().all(|&(busy, _)| busy != ship)
            {
                served[number] = true;
                posts.push((ship, places[number].area()));
            }
        }
    }
    posts
}
