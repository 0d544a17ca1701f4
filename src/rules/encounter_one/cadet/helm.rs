//! Turning a wish to go somewhere into a manoeuvre that keeps to the table, and clear of terrain.

use crate::{
    game::ShipId,
    rules::encounter_one::{
        geometry::{Circle, Heading, PER_M, Point},
        movement::{self, Course, Manoeuvre, Turns},
        state::{Placing, State},
        terrain::{self, Mishap},
    },
};

/// The room that a ship leaves a planet, in M.
const SEA_ROOM: u16 = 8;

// What the helm weighs, in steps of heading off the course that was wanted.
const CRASH: i32 = 1000;
const DOOMED: i32 = 400;
const OFF_THE_TABLE: i32 = 200;
const HIT: i32 = 12;
const HIT_NEXT_ROUND: i32 = 8;
/// Only a hard turn would miss the planet, and a hit on a Drive may forbid one.
const CLOSE_CALL: i32 = 8;
const OTHER_SPEED: i32 = 1;
const COVER: i32 = -2;

/// Where a ship wants to go.
#[derive(Clone, Copy)]
pub struct Intent {
    pub goal: Point,
    pub speed: u16,
    /// Steps to starboard of the course to the goal.
    pub swerve: i8,
    pub purpose: Purpose,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Travel,
    /// An enemy is near enough for cover to matter.
    Fight,
    Leave,
}

impl Intent {
    pub fn travel(goal: Point, speed: u16) -> Self {
        Self { goal, speed, swerve: 0, purpose: Purpose::Travel }
    }
}

pub struct Helm<'a> {
    view: &'a State,
    ship: ShipId,
    turns: u8,
    acceleration: u16,
    /// If not, it minds planets alone.
    heeds_terrain: bool,
    pub slowest: u16,
    pub fastest: u16,
}

impl<'a> Helm<'a> {
    #[inline]
    pub fn of(view: &'a State, ship: ShipId, heeds_terrain: bool) -> Self {
        let (acceleration, turns) = view.sheet(ship).agility();
        let (slowest, fastest) =
            movement::speeds_from(view.ship(ship).speed, acceleration).into_inner();
        Self {
            view,
            ship,
            turns,
            acceleration: acceleration.into(),
            heeds_terrain,
            slowest,
            fastest,
        }
    }

    /// Ends by facing the goal as nearly as it can.
    #[inline]
    pub fn steer(&self, Intent { goal, speed, swerve, .. }: Intent) -> Manoeuvre {
        let ship = self.view.ship(self.ship);
        let halfway = ship.at.advanced(ship.heading, i32::from(speed) * PER_M / 2);
        Manoeuvre::Steer { speed, turns: self.weave(ship.heading.steps_to(halfway, goal) + swerve) }
    }

    pub fn course(&self, intent: Intent) -> Course {
        movement::course(self.view, self.ship, &self.steer(intent))
    }

    /// Uses every turn, since each spoils the enemy's aim, to come round by about that many steps.
    pub fn weave(&self, mut steps: i8) -> Turns {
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

    /// Where the ship would be a round after that course, if it went straight on and slowed.
    fn next(&self, course: &Course) -> Point {
        let least = course.speed.saturating_sub(self.acceleration);
        course.to.advanced(course.heading, i32::from(least) * PER_M)
    }

    /// Whether it stays on the table, with room to slow down or turn in the next round.
    pub fn stays_on_table(&self, course: &Course) -> bool {
        let extent = self.view.roster.extent;
        extent.contains(course.to) && extent.contains(self.next(course))
    }

    /// How far the ship runs on, in M, after a move at that speed. It looks only so many rounds ahead.
    pub fn run_on(&self, speed: u16) -> i32 {
        let slower = |rounds: u16| i32::from(speed.saturating_sub(rounds * self.acceleration));
        (1..=6).map(slower).sum()
    }

    pub fn stopping_point(&self, course: &Course) -> Point {
        course.to.advanced(course.heading, self.run_on(course.speed) * PER_M)
    }

    /// The goal, or else a point on the shorter way round the planet that hides it.
    #[inline]
    pub fn way_to(&self, goal: Point) -> Point {
        let (from, planets) = (self.view.ship(self.ship).at, &self.view.ground().planets);
        if planets.is_empty() {
            return goal;
        }
        let in_the_way = planets.circles().iter().filter(|planet| planet.meets(from, goal));
        let Some(planet) = in_the_way.min_by_key(|planet| from.square_to(planet.centre)) else {
            return goal;
        };
        let to_planet = Heading::towards(from, planet.centre);
        // With nothing to choose between them, both sides take the upper way, and so meet.
        let way = match from.side_of(planet.centre, goal) {
            0 if from.0 < planet.centre.0 => -1,
            0 => 1,
            way => way,
        };
        let reach = i32::from(from.range_to(planet.centre)) * PER_M;
        let is_clear = |to| {
            let grazes = |other: &Circle| other.meets(from, to);
            !planet.widened(SEA_ROOM).meets(from, to) && !planets.circles().iter().any(grazes)
        };
        let ray = |steps: i8| from.advanced(to_planet.turned(steps * way), reach);
        (1..7).map(ray).find(|&to| is_clear(to)).unwrap_or_else(|| ray(7))
    }

    /// The manoeuvre for the intent, or the nearest to it that terrain makes better.
    #[inline]
    pub fn pilot(&self, intent: Intent) -> Manoeuvre {
        match self.view.roster.lineup.terrain.is_empty() {
            true => self.steer(intent),
            false => self.among_terrain(intent),
        }
    }

    fn among_terrain(&self, intent: Intent) -> Manoeuvre {
        let (ground, wanted) = (self.view.ground(), self.steer(intent));
        let (at, reach) =
            (self.view.ship(self.ship).at, i32::from(self.fastest) + self.run_on(self.fastest));
        let is_near =
            |circle: &Circle| circle.widened(reach.min(u16::MAX.into()) as u16).contains(at);
        let minds_rocks = self.heeds_terrain && ground.asteroids.circles().iter().any(is_near);
        if !minds_rocks && !ground.planets.circles().iter().any(is_near) {
            return wanted;
        }
        let seeks_cover = minds_rocks && intent.purpose == Purpose::Fight;
        let cost = |manoeuvre: &Manoeuvre| {
            let course = movement::course(self.view, self.ship, manoeuvre);
            let strays = intent.purpose != Purpose::Leave && !self.stays_on_table(&course);
            let is_covered = seeks_cover && ground.asteroids.contains(course.to);
            self.danger(&course) + i32::from(strays) * OFF_THE_TABLE + i32::from(is_covered) * COVER
        };
        let safe =
            self.view.tables().terrain.fastest_safe_speed().clamp(self.slowest, self.fastest);
        let other = if intent.speed == self.slowest { safe } else { self.slowest };
        let floor = i32::from(seeks_cover) * COVER;
        let mut best = (cost(&wanted), wanted);
        for swerve in [0_i8, 2, -2, 4, -4, 7, -7, 12, -12] {
            for (place, speed) in
                [intent.speed, safe.min(intent.speed), other].into_iter().enumerate()
            {
                let detour = i32::from(swerve.abs()) + i32::from(place > 0) * OTHER_SPEED;
                let is_new = if place == 0 { swerve != 0 } else { speed != intent.speed };
                if is_new && detour + floor < best.0 {
                    let tried =
                        self.steer(Intent { speed, swerve: intent.swerve + swerve, ..intent });
                    let cost = cost(&tried) + detour;
                    if cost < best.0 {
                        best = (cost, tried);
                    }
                }
            }
        }
        // These are the ways out that the last round counted on.
        for way in [1, -1, 0].into_iter().filter(|_| !ground.planets.is_empty()) {
            if best.0 >= OFF_THE_TABLE {
                let tried = Manoeuvre::Steer { speed: self.slowest, turns: self.hard_over(way) };
                best = std::cmp::min_by_key(best, (cost(&tried), tried), |choice| choice.0);
            }
        }
        best.1
    }

    /// Every turn to starboard for 1, or to port for −1, and none for 0.
    fn hard_over(&self, way: i8) -> Turns {
        let turn = way * movement::sharpest_turn(self.view);
        std::iter::repeat_n(turn, self.turns.into()).filter(|&turn| turn != 0).collect()
    }

    /// What terrain would do to the ship on that course, and after it. It is 0 if nothing.
    pub fn danger(&self, course: &Course) -> i32 {
        let now = match terrain::mishap(self.view, course) {
            Some(Mishap::Crash) => return CRASH,
            Some(Mishap::Rocks { hits }) if self.heeds_terrain => i32::from(hits) * HIT,
            _ => 0,
        };
        let least = course.speed.saturating_sub(self.acceleration);
        let hits = self.view.tables().terrain.asteroid_hits(least);
        let is_caught = self.heeds_terrain
            && hits > 0
            && self.view.ground().asteroids.meets(course.to, self.next(course));
        now + i32::from(is_caught) * i32::from(hits) * HIT_NEXT_ROUND
            + self.danger_from_planets(course)
    }

    /// By what it would take to miss them after that course: slowing, or turning hard as well.
    fn danger_from_planets(&self, course: &Course) -> i32 {
        let planets = &self.view.ground().planets;
        let is_clear = |course: &Course| !planets.meets(course.to, self.stopping_point(course));
        let by_turning = |way: i8| {
            let (turns, mut last) = (self.hard_over(way), course.clone());
            for _ in 0..3 {
                let from = Placing { at: last.to, heading: last.heading, speed: last.speed };
                let speed = last.speed.saturating_sub(self.acceleration);
                last = movement::steered(self.ship, from, speed, &turns);
                if planets.meets_course(from.at, &last) {
                    return false;
                } else if is_clear(&last) {
                    return true;
                }
            }
            false
        };
        if planets.is_empty() || is_clear(course) {
            0
        } else if by_turning(1) || by_turning(-1) {
            CLOSE_CALL
        } else {
            DOOMED
        }
    }
}
