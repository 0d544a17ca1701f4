//! Each ship's speed and turns.

use arrayvec::ArrayVec;

use super::{
    MOST_WEIGHED,
    gunnery::{Battery, shielded},
    is_runner, near_enemies, worth,
};
use crate::{
    game::{Edge, ShipId, Side, SquadronId, tactics::best},
    rules::encounter_one::{
        geometry::{PER_M, Point},
        movement::{self, Course, Manoeuvre, Turns},
        state::State,
    },
};

/// Beams and Bolts are best at close quarters, where point defence is worst.
const FIGHTING_RANGE: i32 = 5;
/// A side with less than one part in this many of the enemy's strength leaves the table.
const HOPELESS_ODDS: f32 = 3.0;

#[derive(Clone, Copy)]
pub struct Steering {
    pub pace: Pace,
    /// Steps to starboard of the course to the enemy.
    pub swerve: i8,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    Judged,
    Fastest,
    Slowest,
}

impl Steering {
    pub const CADET: Self = Self { pace: Pace::Judged, swerve: 0 };
}

/// An enemy, and where it is likely to be after this round's moves.
pub struct Contact {
    pub ship: ShipId,
    pub flight: bool,
    pub at: Point,
    /// How far it goes in a round.
    drift: (i32, i32),
    /// Its distance counts this many times in choosing whom to chase.
    disregard: i64,
}

pub fn contacts(view: &State, squadron: SquadronId) -> ArrayVec<Contact, MOST_WEIGHED> {
    let contact = |id| {
        let (ship, flight) = (view.ship(id), view.spec(id).flight);
        let next =
            ship.at.advanced(ship.heading, if flight { 0 } else { i32::from(ship.speed) * PER_M });
        let disregard = if view.roster.lineup.is_at_stake(id) {
            1
        } else if flight {
            1000
        } else {
            30
        };
        let drift = (next.0 - ship.at.0, next.1 - ship.at.1);
        Contact { ship: id, flight, at: if ship.moved { ship.at } else { next }, drift, disregard }
    };
    let mut contacts = ArrayVec::new();
    near_enemies(view, squadron).iter().for_each(|&id| contacts.push(contact(id)));
    contacts
}

/// The enemy that a ship at that point goes after.
pub fn chased(contacts: &[Contact], at: Point) -> Option<&Contact> {
    contacts.iter().min_by_key(|contact| at.square_to(contact.at).wrapping_mul(contact.disregard))
}

pub fn moves(view: &State, squadron: SquadronId, steering: Steering) -> Vec<(ShipId, Manoeuvre)> {
    let side = view.roster.squadron(squadron).side;
    let contacts = contacts(view, squadron);
    // A side with more ships left than there are enemies in view is not yet beaten.
    let fleeing = view.fleet(side).nth(contacts.len()).is_none() && is_hopeless(view, side);
    let mut moves = Vec::new();
    for ship in view.members(squadron).filter(|&ship| !view.ship(ship).moved) {
        moves.push((ship, manoeuvre(view, ship, &contacts, fleeing, steering)));
    }
    moves
}

fn is_hopeless(view: &State, side: Side) -> bool {
    let strength = |side| view.fleet(side).map(|ship| worth(view, ship)).sum::<f32>();
    // A side that began as the weaker may still win on the share that it has lost.
    let was_there = |side| {
        let ships =
            view.roster.ship_ids().map(|ship| view.spec(ship)).filter(|spec| spec.side == side);
        ships.map(|spec| f32::from(spec.full_hull)).sum::<f32>()
    };
    let (own, theirs) = (strength(side), strength(side.enemy()));
    view.roster.lineup.mission.is_none()
        && own * HOPELESS_ODDS < theirs
        && own / was_there(side) * 2.0 < theirs / was_there(side.enemy())
}

fn manoeuvre(
    view: &State,
    id: ShipId,
    contacts: &[Contact],
    fleeing: bool,
    steering: Steering,
) -> Manoeuvre {
    let ship = view.ship(id);
    let chased = chased(contacts, ship.at);
    if view.spec(id).flight {
        return chased
            .map_or_else(|| movement::coasting(view, id), |it| strafing_run(view, id, it));
    }
    let (acceleration, turns) = ship.sheet.agility();
    let (slowest, fastest) = movement::speeds_from(ship.speed, acceleration).into_inner();
    let planner = MovePlanner { view, ship: id, turns };
    let exit = view.roster.lineup.exit_of(id);
    if let Some(edge) = exit.or_else(|| fleeing.then(|| nearest_edge(view, ship.at))) {
        return planner.towards(beyond(view, edge, ship.at), fastest, 0);
    }
    let centre = Point::at(view.roster.extent.width / 2, view.roster.extent.height / 2);
    // The enemy's reinforcements are still to come.
    let Some(chased) = chased else { return planner.towards(centre, slowest, 0) };

    // The greatest change of speed, either way, is the hardest to hit.
    let (range, change) = (i32::from(ship.at.range_to(chased.at)), i32::from(fastest - ship.speed));
    let receding = i32::from(
        ship.at.range_to(Point(chased.at.0 + chased.drift.0, chased.at.1 + chased.drift.1)),
    ) - range;
    let closing = i64::from(i32::from(fastest) - receding.max(0)).max(0);
    let braking = closing * (closing + i64::from(change)) / i64::from(2 * change).max(1);
    let ahead = ship.heading.steps_to(ship.at, chased.at).abs() <= 4;
    let hurry =
        ahead && braking <= (range - FIGHTING_RANGE).into() || i32::from(ship.speed) <= change;
    let speed = if steering.pace == Pace::Fastest || steering.pace == Pace::Judged && hurry {
        fastest
    } else {
        slowest
    };
    let wanted = planner.towards(chased.at, speed, steering.swerve);
    let room =
        Point(ship.at.0.min(corner(view).0 - ship.at.0), ship.at.1.min(corner(view).1 - ship.at.1));
    if room.0.min(room.1) > (2 * i32::from(speed)) * PER_M
        || planner.is_safe(&movement::course(view, id, &wanted), change)
    {
        return wanted;
    }
    let slowly = planner.towards(chased.at, slowest, 0);
    if planner.is_safe(&movement::course(view, id, &slowly), change) {
        slowly
    } else {
        planner.towards(centre, slowest, 0)
    }
}

struct MovePlanner<'a> {
    view: &'a State,
    ship: ShipId,
    turns: u8,
}

impl MovePlanner<'_> {
    /// Ends by facing `goal` as nearly as it can.
    fn towards(&self, goal: Point, speed: u16, swerve: i8) -> Manoeuvre {
        let ship = self.view.ship(self.ship);
        let halfway = ship.at.advanced(ship.heading, i32::from(speed) * PER_M / 2);
        Manoeuvre::Steer { speed, turns: self.weave(ship.heading.steps_to(halfway, goal) + swerve) }
    }

    /// Uses every turn, since each spoils the enemy's aim, to come round by about that many steps.
    fn weave(&self, mut steps: i8) -> Turns {
        let sharpest = movement::sharpest_turn(self.view);
        let mut turns = Turns::new();
        for to_come in (0..self.turns).rev() {
            let mut turn = steps.clamp(-sharpest, sharpest);
            if turn == 0 && to_come > 0 {
                turn = sharpest.min(1);
            }
            // The last turn needs something left to do.
            if turn == steps && to_come == 1 {
                turn += if turn.abs() < sharpest { turn.signum() } else { -turn.signum() };
            }
            turns.extend((turn != 0).then_some(turn));
            steps -= turn;
        }
        turns
    }

    /// Whether it stays on the table, with room to slow down or turn in the next round.
    fn is_safe(&self, course: &Course, change: i32) -> bool {
        let least = (i32::from(course.speed) - change).max(0) * PER_M;
        let extent = self.view.roster.extent;
        extent.contains(course.to) && extent.contains(course.to.advanced(course.heading, least))
    }
}

/// Just inside its own range, which is where a flight attacks from.
fn strafing_run(view: &State, flight: ShipId, chased: &Contact) -> Manoeuvre {
    let stand_off = view.tables().fighters.range / 3;
    movement::flying_towards(view, flight, chased.at.towards(view.ship(flight).at, stand_off))
}

fn corner(view: &State) -> Point {
    Point::at(view.roster.extent.width, view.roster.extent.height)
}

fn beyond(view: &State, edge: Edge, Point(x, y): Point) -> Point {
    let Point(width, height) = corner(view);
    match edge {
        Edge::Left => Point(-width, y),
        Edge::Right => Point(2 * width, y),
        Edge::Top => Point(x, -height),
        Edge::Bottom => Point(x, 2 * height),
    }
}

fn nearest_edge(view: &State, Point(x, y): Point) -> Edge {
    let Point(width, height) = corner(view);
    let gaps =
        [(x, Edge::Left), (width - x, Edge::Right), (y, Edge::Top), (height - y, Edge::Bottom)];
    gaps.into_iter().min_by_key(|gap| gap.0).map_or(Edge::Left, |gap| gap.1)
}

/// For each ship, the best of many manoeuvres by what it could fire from there, and what could be
/// fired at it. It is too slow for the cadet.
pub fn weighed_moves(view: &State, squadron: SquadronId) -> Vec<(ShipId, Manoeuvre)> {
    let contacts = contacts(view, squadron);
    let mut moves = moves(view, squadron, Steering::CADET);
    for (id, chosen) in
        moves.iter_mut().filter(|(id, _)| !view.spec(*id).flight && !is_runner(view, *id))
    {
        let planner = MovePlanner { view, ship: *id, turns: view.sheet(*id).turns() };
        let near: Vec<_> =
            contacts.iter().map(|contact| (contact, Battery::of(view, contact.ship))).collect();
        let (own, (slowest, fastest)) =
            (Battery::of(view, *id), movement::speeds(view, *id).into_inner());
        let value = |manoeuvre: &Manoeuvre| {
            let course = movement::course(view, *id, manoeuvre);
            let (mut dealt, mut taken) = (0.0_f32, 0.0);
            for (contact, theirs) in &near {
                let (range, heading) =
                    (course.to.square_to(contact.at), view.ship(contact.ship).heading);
                let arcs = [
                    course.heading.arc_to(course.to, contact.at),
                    heading.arc_to(contact.at, course.to),
                ];
                dealt = dealt.max(own.hits(
                    arcs[0],
                    range,
                    shielded(view, contact.ship)[arcs[1] as usize],
                ));
                taken += theirs.hits(arcs[1], range, shielded(view, *id)[arcs[0] as usize]);
            }
            let safe = planner.is_safe(&course, (fastest - view.ship(*id).speed).into());
            if safe { dealt - taken / near.len() as f32 } else { f32::MIN }
        };
        let steer = |steps| {
            [slowest, fastest].map(|speed| Manoeuvre::Steer { speed, turns: planner.weave(steps) })
        };
        let others: ArrayVec<_, 50> = (-12..=12).flat_map(steer).collect();
        if let Some((better, _)) = best([chosen.clone()].into_iter().chain(others), value) {
            *chosen = better;
        }
    }
    moves
}
