//! Choosing a hex where there is terrain, or a place to hold.

use hexx::Hex;
use rustc_hash::FxHashMap;

use crate::{
    game::{Area, Edge, MOST_PLACES, ShipId, Side, Terrain},
    rules::battle_cry::{
        map::Cell, roster::Roster, state::State, tables::Counter, terrain::Kinds, victory,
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
const MOST_REMEMBERED: usize = 2000;
/// For each of those.
const MOST_WISHES: usize = 512;

/// A hex that a ship might go to.
#[derive(Clone, Copy)]
pub struct Stop {
    pub cell: Cell,
    pub hex: Hex,
    pub kinds: Kinds,
}

impl Stop {
    pub fn at(roster: &Roster, cell: Cell) -> Self {
        Self { cell, hex: cell.hex(), kinds: roster.terrain.at(cell) }
    }
}

/// The hexes that a ship can reach.
pub struct Reach {
    stops: Vec<Stop>,
    /// All the kinds of terrain among them.
    kinds: Kinds,
    /// The best of them for each wish that has been asked about, were no ship in the way.
    chosen: FxHashMap<u64, Option<Cell>>,
    /// By edge: the best of them for a ship that is making for it, once that has been asked.
    runs: [Option<Cell>; 4],
}

/// By where a ship starts and its speed.
#[derive(Default)]
pub struct Reaches(FxHashMap<u64, Reach>);

impl Reaches {
    pub fn around(&mut self, roster: &Roster, from: Cell, speed: u16) -> &mut Reach {
        if self.0.len() > MOST_REMEMBERED {
            self.0.clear();
        }
        let key = (roster.map.place(from) as u64) << u16::BITS | u64::from(speed);
        self.0.entry(key).or_insert_with(|| {
            let stops: Vec<_> =
                roster.in_reach(from, speed).map(|cell| Stop::at(roster, cell)).collect();
            Reach {
                kinds: stops.iter().map(|stop| stop.kinds).collect(),
                stops,
                chosen: FxHashMap::default(),
                runs: [None; 4],
            }
        })
    }
}

impl Reach {
    pub fn nearest_to(&self, wanted: Cell) -> Option<Cell> {
        self.stops.iter().map(|stop| stop.cell).min_by_key(|cell| cell.distance(wanted))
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
    /// The best hex in reach, for a ship that is at `from`.
    pub fn choose(
        &self,
        view: &State,
        (from, reach): (Cell, &mut Reach),
        side: Side,
        crowd: impl Fn(Cell) -> u16,
    ) -> Option<Cell> {
        if self.post.is_none() {
            let flags = 2 * side.index() as u64 + u64::from(self.has_only_missiles);
            let key =
                (view.roster.map.place(self.foe) as u64) << 32 | u64::from(self.range) << 2 | flags;
            let known = reach.chosen.get(&key).copied();
            let best = known.unwrap_or_else(|| self.search(view, (from, reach), side, |_| 0));
            if known.is_none() && reach.chosen.len() < MOST_WISHES {
                reach.chosen.insert(key, best);
            }
            // A crowd only marks other hexes down.
            if best.is_none_or(|cell| crowd(cell) == 0) {
                return best;
            }
        }
        self.search(view, (from, reach), side, crowd)
    }

    fn search(
        &self,
        view: &State,
        (from, Reach { stops, kinds, .. }): (Cell, &Reach),
        side: Side,
        crowd: impl Fn(Cell) -> u16,
    ) -> Option<Cell> {
        let (roster, near) = (&*view.roster, view.tables().terrain.nebula_range);
        let is_hidden = roster.terrain.at(self.foe).has(Terrain::Nebula);
        let wanted = i32::from(if is_hidden { self.range.min(near) } else { self.range });
        let goal = self.post.map_or(self.foe, Cell::centre_of);
        // With a planet in the way, what counts is how far it is round it.
        let longest = (2 * from.distance(goal) + 8).min(LONGEST_WAY);
        let way = roster.blocks(goal, from).then(|| roster.routes(goal, longest));
        let round = |stop: &Stop| way.as_ref()?.cost_within(stop.cell, longest).map(i32::from);
        let (foe, goal) = (self.foe.hex(), goal.hex());
        let (mut best, mut least) = (None, i32::MAX);
        let most_shelter = NEBULA * i32::from(kinds.has(Terrain::Nebula))
            + ASTEROIDS * i32::from(kinds.has(Terrain::Asteroids));
        // Any further from the range that it wants, and no cover could make up for it.
        let mut worst_hope = i32::MAX;
        for place in 0..stops.len() {
            // Mirrored, like the second side's rows.
            let stop = &stops[if side == Side::First { place } else { stops.len() - 1 - place }];
            let range = stop.hex.distance_to(foe);
            let mut mark = match range - wanted {
                beyond @ 1.. => NO_SHOT + TOO_FAR * beyond,
                within => TOO_NEAR * -within,
            };
            if mark >= worst_hope {
                continue;
            }
            if let Some(post) = self.post {
                let outside = stop.hex.distance_to(goal) - i32::from(post.radius);
                let walk = round(stop).map_or(outside, |walk| walk - i32::from(post.radius));
                mark = mark / 2 + if outside > 0 { OUTSIDE_PLACE * (1 + walk.max(1)) } else { 0 };
            }
            mark -= self.shelter(stop.kinds, range, near.into());
            // The line of fire is left until nothing else rules the hex out.
            if 2 * mark >= least {
                continue;
            }
            let needs_line = self.post.is_none() && (way.is_some() || range <= wanted);
            if needs_line && roster.blocks(self.foe, stop.cell) {
                let detour = |walk: i32| walk + TOO_FAR * (walk - range.max(wanted)).max(0);
                mark += NO_SHOT + round(stop).map_or(0, detour);
            }
            let mark = 2 * mark + i32::from(crowd(stop.cell));
            if mark < least {
                (best, least) = (Some(stop.cell), mark);
                if self.post.is_none() {
                    worst_hope = (least + 1).div_euclid(2) + most_shelter;
                }
                if worst_hope <= 0 {
                    break;
                }
            }
        }
        best
    }

    /// What that terrain is worth, at that range from the foe. A nebula hides a ship beyond `near`.
    #[inline]
    fn shelter(&self, kinds: Kinds, range: i32, near: i32) -> i32 {
        let is_nebula = kinds.has(Terrain::Nebula);
        if is_nebula && self.has_only_missiles {
            -NO_SHOT
        } else if range <= THREAT_RANGE.into() {
            NEBULA * i32::from(is_nebula && range > near)
                + ASTEROIDS * i32::from(kinds.has(Terrain::Asteroids))
        } else {
            0
        }
    }
}

/// The best hex in reach for a ship that is making for `exit`, beyond that edge.
pub fn on_the_run(view: &State, reach: &mut Reach, edge: Edge, exit: Cell) -> Option<Cell> {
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
        let blocked = NO_SHOT / 2 * i32::from(view.roster.blocks(stop.cell, ahead));
        (
            TOO_FAR * left + blocked - (NEBULA - 2) * i32::from(stop.kinds.has(Terrain::Nebula)),
            aside,
        )
    };
    let run = &mut reach.runs[edge as usize];
    *run = run.or_else(|| reach.stops.iter().min_by_key(mark).map(|stop| stop.cell));
    *run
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
