//! Each ship's speed and turns.

use arrayvec::ArrayVec;

use super::{
    MOST_WEIGHED, flights,
    gunnery::{Battery, share_past_terrain, shielded},
    helm::{Helm, Intent, Purpose},
    is_runner, near_enemies,
    posts::{self, Posts},
    worth,
};
use crate::{
    game::{Edge, ShipId, Side, SquadronId, tactics::best},
    rules::encounter_one::{
        geometry::{Circle, PER_M, Point},
        movement::{self, Manoeuvre},
        state::State,
    },
};

/// Beams and Bolts are best at close quarters, where point defence is worst.
const FIGHTING_RANGE: i32 = 5;
/// With an enemy as near as this, a ship looks for cover.
const DANGEROUS_RANGE: i32 = 150;
/// A side with less than one part in this many of the enemy's strength leaves the table.
const HOPELESS_ODDS: f32 = 3.0;

#[derive(Clone, Copy)]
pub struct Steering {
    pub pace: Pace,
    /// Steps to starboard of the course to the enemy.
    pub swerve: i8,
    pub heeds_terrain: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    Judged,
    Fastest,
    Slowest,
    /// Every ship makes for the nearest place to hold, and stays there.
    Holding,
}

impl Steering {
    pub fn cadet(heeds_terrain: bool) -> Self {
        Self { pace: Pace::Judged, swerve: 0, heeds_terrain }
    }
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
    let has_posts = steering.heeds_terrain
        && steering.pace == Pace::Judged
        && !view.roster.lineup.places().is_empty();
    let posts = if has_posts { posts::of(view, side) } else { Posts::new() };
    let mut moves = Vec::with_capacity(MOST_WEIGHED);
    for ship in view.members(squadron).filter(|&ship| !view.ship(ship).moved) {
        let at = view.ship(ship).at;
        let chased = chased(&contacts, at);
        if view.spec(ship).flight {
            moves.push((ship, flights::manoeuvre(view, ship, chased)));
            continue;
        }
        let helm = Helm::of(view, ship, steering.heeds_terrain);
        let exit =
            view.roster.lineup.exit_of(ship).or_else(|| fleeing.then(|| nearest_edge(view, at)));
        let post = match steering.pace {
            Pace::Holding => posts::nearest_place(view, at),
            _ => post_of(&posts, ship),
        };
        let intent = match (exit, post, chased) {
            (Some(edge), ..) => {
                let goal = helm.way_to(beyond(view, edge, at));
                Intent { purpose: Purpose::Leave, ..Intent::travel(goal, helm.fastest) }
            }
            (_, Some(place), _) => posts::keep(view, ship, &helm, place, chased.map(|it| it.at)),
            (_, _, Some(chased)) => pursuit(view, ship, &helm, chased, steering),
            // The enemy's reinforcements are still to come.
            (None, None, None) => Intent::travel(centre(view), helm.slowest),
        };
        moves.push((ship, helm.pilot(intent)));
    }
    moves
}

fn post_of(posts: &Posts, ship: ShipId) -> Option<Circle> {
    posts.iter().find(|post| post.0 == ship).map(|post| post.1)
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

#[inline]
fn pursuit(view: &State, id: ShipId, helm: &Helm, chased: &Contact, steering: Steering) -> Intent {
    let (ship, goal, slowest, fastest) =
        (view.ship(id), helm.way_to(chased.at), helm.slowest, helm.fastest);
    // The greatest change of speed, either way, is the hardest to hit.
    let (range, change) = (i32::from(ship.at.range_to(chased.at)), i32::from(fastest - ship.speed));
    let receding = i32::from(
        ship.at.range_to(Point(chased.at.0 + chased.drift.0, chased.at.1 + chased.drift.1)),
    ) - range;
    let closing = i64::from(i32::from(fastest) - receding.max(0)).max(0);
    let braking = closing * (closing + i64::from(change)) / i64::from(2 * change).max(1);
    let ahead = ship.heading.steps_to(ship.at, goal).abs() <= 4;
    let hurry =
        ahead && braking <= (range - FIGHTING_RANGE).into() || i32::from(ship.speed) <= change;
    let speed = if steering.pace == Pace::Fastest || steering.pace == Pace::Judged && hurry {
        fastest
    } else {
        slowest
    };
    let purpose = if range <= DANGEROUS_RANGE { Purpose::Fight } else { Purpose::Travel };
    let wanted = Intent { goal, speed, swerve: steering.swerve, purpose };
    let room =
        Point(ship.at.0.min(corner(view).0 - ship.at.0), ship.at.1.min(corner(view).1 - ship.at.1));
    if room.0.min(room.1) > (2 * i32::from(speed)) * PER_M
        || helm.stays_on_table(&helm.course(wanted))
    {
        return wanted;
    }
    let slowly = Intent::travel(goal, slowest);
    if helm.stays_on_table(&helm.course(slowly)) {
        slowly
    } else {
        Intent::travel(centre(view), slowest)
    }
}

fn centre(view: &State) -> Point {
    Point::at(view.roster.extent.width / 2, view.roster.extent.height / 2)
}

fn corner(view: &State) -> Point {
    Point::at(view.roster.extent.width, view.roster.extent.height)
}

pub fn beyond(view: &State, edge: Edge, Point(x, y): Point) -> Point {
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
    let posts = posts::of(view, view.roster.squadron(squadron).side);
    let is_free =
        |id| !view.spec(id).flight && !is_runner(view, id) && post_of(&posts, id).is_none();
    let mut moves = moves(view, squadron, Steering::cadet(true));
    for (id, chosen) in moves.iter_mut().filter(|(id, _)| is_free(*id)) {
        let helm = Helm::of(view, *id, true);
        let near: Vec<_> =
            contacts.iter().map(|contact| (contact, Battery::of(view, contact.ship))).collect();
        let own = Battery::of(view, *id);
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
                dealt = dealt.max(
                    own.hits(arcs[0], range, shielded(view, contact.ship)[arcs[1] as usize])
                        * share_past_terrain(view, course.to, contact.at),
                );
                taken += theirs.hits(arcs[1], range, shielded(view, *id)[arcs[0] as usize])
                    * share_past_terrain(view, contact.at, course.to);
            }
            let safe = helm.stays_on_table(&course) && helm.danger(&course) == 0;
            if safe { dealt - taken / near.len() as f32 } else { f32::MIN }
        };
        let steer = |steps| {
            [helm.slowest, helm.fastest]
                .map(|speed| Manoeuvre::Steer { speed, turns: helm.weave(steps) })
        };
        let others: ArrayVec<_, 50> = (-12..=12).flat_map(steer).collect();
        if let Some((better, _)) = best([chosen.clone()].into_iter().chain(others), value) {
            *chosen = better;
        }
    }
    moves
}
