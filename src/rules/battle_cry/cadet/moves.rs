//! Where each ship goes, and in what stance.

use std::cmp::Reverse;

use super::{
    Doctrine, Range,
    deployment::Zones,
    ground::{self, Reaches, Wish},
    rows::{outwards, row},
};
use crate::{
    game::{Area, Edge, ShipId, Side, SquadronId, Terrain, tactics::lead},
    rules::battle_cry::{
        BattleCry,
        armament::Weapon,
        firing,
        map::Cell,
        movement,
        orders::Order,
        stance,
        state::{Stage, State},
        tables::{Counter, Stance, TargetNumber},
        victory,
    },
};

/// A side with less than a twentieth of the enemy's strength makes for its own edge.
const HOPELESS_LEAD: f64 = -0.9;

const NEAR_ROWS: u16 = 3;
const CROWD: usize = 24;

#[derive(Default)]
pub struct Memo {
    /// How many ships are in each hex, so that counters are not stacked without need.
    occupancy: Vec<u16>,
    enemies: Vec<(ShipId, Cell)>,
    reaches: Reaches,
    pub zones: Zones,
}

/// One squadron's moves, as they are chosen.
struct MovePlanner<'a> {
    view: &'a State,
    doctrine: Doctrine,
    side: Side,
    enemies: &'a [(ShipId, Cell)],
    fleeing: bool,
    occupancy: &'a mut Vec<u16>,
    reaches: &'a mut Reaches,
    posts: Vec<(ShipId, Area)>,
}

/// What a ship means to do this turn.
struct Intent {
    to: Cell,
    /// From the nearest enemy, now and at `to`.
    ranges: [u16; 2],
}

impl<'a> MovePlanner<'a> {
    fn new(
        view: &'a State,
        squadron: SquadronId,
        doctrine: Doctrine,
        Memo { occupancy, enemies, reaches, .. }: &'a mut Memo,
    ) -> Self {
        let (side, map) = (view.roster.squadron(squadron).side, view.roster.map);
        occupancy.clear();
        occupancy.resize(map.hexes(), 0);
        enemies.clear();
        enemies.extend(view.fleet(side.enemy()).map(|ship| (ship, view.ship(ship).at)));
        enemies.sort_by_key(|&(_, at)| row(side, at));
        let outnumbered = view.fleet(side).count() < enemies.len();
        let fleeing = outnumbered
            && view.roster.lineup.mission.is_none()
            && lead::<BattleCry>(view, side) < HOPELESS_LEAD
            && has_lost_more(view, side);
        let posts = if doctrine.holds_places { ground::posts(view, side) } else { Vec::new() };
        let mut planner =
            Self { view, doctrine, side, enemies, fleeing, occupancy, reaches, posts };
        for ship in view.roster.ship_ids().map(|id| view.ship(id)).filter(|ship| ship.in_action()) {
            planner.occupy(ship.at, 1);
        }
        planner
    }

    fn place(&self, cell: Cell) -> usize {
        self.view.roster.map.place(cell)
    }

    fn occupy(&mut self, at: Cell, ships: i16) {
        if self.view.roster.map.contains(at) {
            let place = self.place(at);
            self.occupancy[place] = self.occupancy[place].saturating_add_signed(ships);
        }
    }

    fn nearest(&self, at: Cell) -> Option<(ShipId, Cell)> {
        let (mut nearest, mut least) = (None, u16::MAX);
        for (place, rows) in
            outwards(self.enemies, row(self.side, at), |&(_, enemy)| row(self.side, enemy))
        {
            // A ship's own row and the next few nearly always hold the nearest, however long the wall.
            if rows >= least || rows > NEAR_ROWS && nearest.is_some() && self.enemies.len() > CROWD
            {
                break;
            }
            let range = at.distance(self.enemies[place].1);
            if range < least {
                (nearest, least) = (Some(self.enemies[place]), range);
            }
        }
        nearest
    }

    fn intent(&mut self, ship: ShipId) -> Intent {
        let (view, at) = (self.view, self.view.ship(ship).at);
        let speed =
            view.ship(ship).stage.after_moving().map_or(0, |_| movement::speed_left(view, ship));
        let exit = view.roster.lineup.exit_of(ship).or(self.fleeing.then(|| Edge::of(self.side)));
        let Some((foe, foe_at)) = self.nearest(at) else {
            let middle =
                Cell((view.roster.map.columns / 2).into(), (view.roster.map.rows / 2).into());
            let to = match exit {
                Some(edge) => self.leave(ship, edge, speed),
                None if view.reserve.is_lurking(self.side.enemy()) => {
                    self.close(ship, speed, middle, 1)
                }
                None => at,
            };
            return Intent { to, ranges: [u16::MAX; 2] };
        };
        let to = match self.doctrine.range {
            Range::Hold => at,
            Range::Keep(range) => self.close(ship, speed, foe_at, range),
            Range::Best if let Some(edge) = exit => self.leave(ship, edge, speed),
            // It fights from as far off as it can.
            Range::Best if view.roster.lineup.is_at_stake(ship) => {
                let reach = loaded(view, ship).map(|weapon| weapon.row.range.1).max();
                self.close(ship, speed, foe_at, reach.unwrap_or(u8::MAX).into())
            }
            Range::Best => match self.charge(ship, speed, foe_at) {
                Some(to) => to,
                None => self.close(
                    ship,
                    speed,
                    foe_at,
                    best_range(view, ship, foe, at.distance(foe_at)),
                ),
            },
        };
        Intent { to, ranges: [at, to].map(|cell| self.firing_range(cell, foe_at)) }
    }

    /// The range, or the greatest of all if the terrain hides the foe from there.
    fn firing_range(&self, from: Cell, foe: Cell) -> u16 {
        let (range, terrain) = (from.distance(foe), &self.view.roster.terrain);
        if terrain.is_empty() || !self.doctrine.heeds_terrain {
            return range;
        }
        let is_hidden =
            terrain.at(foe).has(Terrain::Nebula) && range > self.view.tables().terrain.nebula_range;
        if is_hidden || self.view.roster.blocks(foe, from) { u16::MAX } else { range }
    }

    fn post(&self, ship: ShipId) -> Option<Area> {
        self.posts.iter().find(|post| post.0 == ship).map(|post| post.1)
    }

    /// Towards that range from `foe`, by way of any cover or place to hold.
    #[inline]
    fn close(&mut self, ship: ShipId, speed: u16, foe: Cell, range: u16) -> Cell {
        match self.view.roster.terrain.is_empty() && self.posts.is_empty() {
            true => self.steer(self.view.ship(ship).at, speed, foe, range),
            false => self.close_over_ground(ship, speed, foe, range),
        }
    }

    // Kept apart, so that it does not slow a battle on an empty table.
    #[inline(never)]
    fn close_over_ground(&mut self, ship: ShipId, speed: u16, foe: Cell, range: u16) -> Cell {
        let (view, at, post) = (self.view, self.view.ship(ship).at, self.post(ship));
        if !self.doctrine.heeds_terrain || view.roster.terrain.is_empty() && post.is_none() {
            return self.within_reach(at, speed, self.steer(at, speed, foe, range));
        }
        let wish =
            Wish { foe, range, post, has_only_missiles: ground::has_only_missiles(view, ship) };
        let crowd = |cell| self.occupancy[view.roster.map.place(cell)] - u16::from(cell == at);
        let reach = self.reaches.around(&view.roster, at, speed);
        wish.choose(view, (at, reach), self.side, crowd).unwrap_or(at)
    }

    /// The hex in reach that is nearest to one which was chosen for an empty table.
    fn within_reach(&mut self, from: Cell, speed: u16, wanted: Cell) -> Cell {
        if self.view.roster.terrain.is_empty() {
            return wanted;
        }
        self.reaches.around(&self.view.roster, from, speed).nearest_to(wanted).unwrap_or(from)
    }

    /// Off that edge, or as near to it as it can get. With terrain it runs from cover to cover.
    fn leave(&mut self, ship: ShipId, edge: Edge, speed: u16) -> Cell {
        let (view, at) = (self.view, self.view.ship(ship).at);
        let straight = self.towards(edge, at, speed);
        if view.roster.terrain.is_empty()
            || !view.roster.map.contains(straight) && movement::check(view, ship, straight).is_ok()
        {
            return straight;
        }
        if !self.doctrine.heeds_terrain {
            return self.within_reach(at, speed, straight);
        }
        let exit = self.towards(edge, at, u16::MAX);
        let reach = self.reaches.around(&view.roster, at, speed);
        ground::on_the_run(view, reach, edge, exit).unwrap_or(at)
    }

    /// As near to that range from `foe` as the speed allows, in a free hex if one is as good.
    fn steer(&self, from: Cell, speed: u16, foe: Cell, range: u16) -> Cell {
        let map = self.view.roster.map;
        let miss = |cell: Cell| cell.distance(foe).abs_diff(range);
        let (mut at, mut off) = (from, miss(from));
        for _ in 0..speed {
            let stacked = at != from && self.occupancy[self.place(at)] > 0;
            if off == 0 && !stacked {
                break;
            }
            let mut best = (off, if stacked { self.occupancy[self.place(at)] } else { 0 }, 0, at);
            let [a, b, c, d, e, f] = at.neighbours();
            // Mirrored, like the second side's rows.
            for cell in
                if self.side == Side::First { [a, b, c, d, e, f] } else { [d, e, f, a, b, c] }
            {
                let off = miss(cell);
                if off <= best.0 && map.contains(cell) {
                    let (crowd, aside) = (self.occupancy[self.place(cell)], cell.1.abs_diff(foe.1));
                    if (off, crowd, aside) < (best.0, best.1, best.2) {
                        best = (off, crowd, aside, cell);
                    }
                }
            }
            if best.3 == at {
                break;
            }
            (off, at) = (best.0, best.3);
        }
        at
    }

    /// The longest run that ends with the foe in reach of its lances, if it has lances and such a run.
    fn charge(&self, ship: ShipId, speed: u16, foe: Cell) -> Option<Cell> {
        let lances = loaded(self.view, ship)
            .find(|weapon| matches!(weapon.row.target, TargetNumber::Charge { .. }))?;
        let (from, (least, most)) = (self.view.ship(ship).at, lances.row.range);
        let (range, post) = (from.distance(foe), self.post(ship));
        if range > speed + u16::from(most) {
            return None;
        }
        let reached = foe.within(u16::from(most).min(speed + range)).filter(|&cell| {
            cell.distance(from) <= speed
                && self.view.roster.map.contains(cell)
                && cell.distance(foe) >= least.into()
                && post.is_none_or(|post| cell.is_in(post))
                && self.view.roster.is_clear(from, cell)
        });
        reached.min_by_key(|&cell| (Reverse(cell.distance(from)), self.occupancy[self.place(cell)]))
    }

    fn towards(&self, edge: Edge, Cell(column, row): Cell, speed: u16) -> Cell {
        let (map, speed) = (self.view.roster.map, speed.min(u8::MAX.into()) as i16);
        match edge {
            Edge::Left => Cell((column - speed).max(-1), row),
            Edge::Right => Cell((column + speed).min(map.columns.into()), row),
            Edge::Top => Cell(column, (row - speed).max(-1)),
            Edge::Bottom => Cell(column, (row + speed).min(map.rows.into())),
        }
    }

    fn is_leaving(&self, ship: ShipId) -> bool {
        self.fleeing || self.view.roster.lineup.exit_of(ship).is_some()
    }

    fn set_course(&mut self, ship: ShipId, to: Cell, moves: &mut Vec<(ShipId, Cell)>) {
        let from = self.view.ship(ship).at;
        if to != from {
            self.occupy(from, -1);
            self.occupy(to, 1);
            moves.push((ship, to));
        }
    }

    fn stance(&self, ship: ShipId, will_fire: bool) -> Stance {
        let (view, allowed) = (self.view, |stance| stance::check(self.view, ship, stance).is_ok());
        let [shields, full] =
            [view.ship(ship).layers, view.spec(ship).full].map(|layers| f32::from(layers.shields));
        if will_fire && shields * 2.0 <= full && allowed(Stance::Zohar) {
            Stance::Zohar
        } else if (!will_fire || shields < full * self.doctrine.rebubbles_below)
            && allowed(Stance::Rebubble)
        {
            Stance::Rebubble
        } else if will_fire && shields == 0.0 {
            Stance::FullAttack
        } else if will_fire {
            self.doctrine.stance
        } else {
            Stance::FullDefense
        }
    }
}

/// Retreating gives up a lead on losses, which would win at the round limit.
fn has_lost_more(view: &State, side: Side) -> bool {
    let [own, theirs] = [side, side.enemy()].map(|side| victory::losses(view, side));
    own.percent() > theirs.percent()
}

/// The weapons that will fire again soon.
fn loaded(view: &State, ship: ShipId) -> impl Iterator<Item = &Weapon> {
    let weapons = view.spec(ship).weapons.iter().zip(&view.ship(ship).weapons);
    let loaded = weapons
        .filter(|(_, state)| state.salvos != Some(0) && state.ready_in_round <= view.round + 1);
    loaded.map(|(weapon, _)| weapon)
}

/// The furthest range at which every weapon bears with all its dice. An unarmed ship keeps away.
fn best_range(view: &State, ship: ShipId, foe: ShipId, range_now: u16) -> u16 {
    let unjammed = view.tables().fire.full_ecm_range.saturating_sub(view.spec(foe).ecm.into());
    let best = |weapon: &Weapon| {
        let (least, most) = (u16::from(weapon.row.range.0), u16::from(weapon.row.range.1));
        let jammed = weapon.row.counter == Some(Counter::Ecm) && view.spec(foe).ecm > 0;
        if jammed { most.min(unjammed).max(least) } else { most }
    };
    loaded(view, ship).map(best).min().unwrap_or(range_now.saturating_add(u8::MAX.into()))
}

fn can_fire(view: &State, ship: ShipId, range: u16, with_missiles: bool) -> bool {
    let mut weapons = view.spec(ship).weapons.iter().zip(0..);
    weapons.any(|(weapon, place)| {
        (with_missiles || weapon.magazine.is_none())
            && range <= weapon.row.range.1.into()
            && firing::check_ready(view, ship, place).is_ok()
    })
}

/// Stances, and the moves that come before firing. A ship that means to retreat fires first.
pub fn open(
    view: &State,
    squadron: SquadronId,
    doctrine: Doctrine,
    memo: &mut Memo,
    plan: &mut Vec<Order>,
) {
    let mut planner = MovePlanner::new(view, squadron, doctrine, memo);
    let (mut stances, mut moves) = (Stance::ALL.map(|_| Vec::new()), Vec::new());
    for ship in view.acting(squadron) {
        let Intent { to, ranges: [now, then] } = planner.intent(ship);
        let fires_first =
            (then > now || planner.is_leaving(ship)) && can_fire(view, ship, now, true);
        let saving = doctrine.saves_missiles
            && then < now
            && loaded(view, ship).any(|weapon| weapon.magazine.is_none());
        let stance = planner.stance(ship, fires_first || can_fire(view, ship, then, !saving));
        if stance != view.ship(ship).stance {
            stances[stance as usize].push(ship);
        }
        if !fires_first {
            planner.set_course(ship, to, &mut moves);
        }
    }
    let changes = stances.into_iter().zip(Stance::ALL).filter(|(ships, _)| !ships.is_empty());
    plan.extend(changes.map(|(ships, stance)| Order::TakeStance(ships, stance)));
    plan.extend((!moves.is_empty()).then_some(Order::Move(moves)));
}

/// The moves of the ships that can still make one.
pub fn last_moves(
    view: &State,
    squadron: SquadronId,
    doctrine: Doctrine,
    memo: &mut Memo,
) -> Vec<(ShipId, Cell)> {
    let free =
        || view.acting(squadron).filter(|&ship| view.ship(ship).stage.after_moving().is_some());
    let mut moves = Vec::new();
    if free().next().is_some() {
        let mut planner = MovePlanner::new(view, squadron, doctrine, memo);
        for ship in free() {
            let Intent { to, ranges: [now, then] } = planner.intent(ship);
            // Once it has fired, closing in only helps the enemy's aim.
            let too_late = doctrine.range == Range::Best
                && view.ship(ship).stage == Stage::FiredFirst
                && then < now;
            if !too_late || planner.is_leaving(ship) || planner.post(ship).is_some() {
                planner.set_course(ship, to, &mut moves);
            }
        }
    }
    moves
}

/// Ranges that are worth trying: at the end of its own weapons' reach, just beyond the enemy's,
/// and as far off as it can get.
pub fn ranges_to_try(view: &State, squadron: SquadronId) -> impl Iterator<Item = u16> {
    let reaches = |ship| loaded(view, ship).map(|weapon| u16::from(weapon.row.range.1));
    let enemies = view.fleet(view.roster.squadron(squadron).side.enemy());
    let mut ranges: Vec<_> = view.acting(squadron).flat_map(reaches).collect();
    ranges.extend(enemies.flat_map(reaches).map(|reach| reach + 1));
    ranges.sort_unstable();
    ranges.dedup();
    ranges.into_iter().take(6).chain([u8::MAX.into()])
}
