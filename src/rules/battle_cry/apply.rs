//! Events into the state. Only assignments belong here: a rule would change how old saves load.

use super::{
    edit::Change,
    events::{Event, Fired},
    state::{Flow, Ship, Stage, State, ThisRound},
    tables::Stance,
};
use crate::game::{Fate, ShipId};

impl State {
    // The lab applies millions of events a second, and most are one assignment.
    #[inline(always)]
    pub(super) fn apply(&mut self, event: &Event) {
        match *event {
            Event::Deployed { ship, at } => self.ship_mut(ship).at = at,
            Event::DeploymentEnded { next, .. } => {
                self.flow = next.map_or(Flow::BetweenTurns(None), Flow::Deploying);
            }
            Event::Arrived { squadron } => {
                for id in self.roster.squadron(squadron).ships() {
                    let ship = &mut self.ships[id.index()];
                    (ship.fate, ship.stage) = (Fate::InAction, Stage::Done);
                }
            }
            Event::RoundBegan { round } => {
                self.round = round;
                self.flow = Flow::BetweenTurns(None);
                self.squadrons.iter_mut().for_each(|squadron| squadron.speed_bonus = None);
                for ship in &mut self.ships {
                    ship.stage = Stage::Waiting;
                    ship.this_round = ThisRound::default();
                }
            }
            Event::InitiativeRolled { squadron, ref roll, tie_break: false } => {
                self.squadrons[squadron.index()].initiative = Some((roll.first(), roll.total()));
            }
            Event::Ranked { squadron, place } => self.squadrons[squadron.index()].place = place,
            Event::TurnBegan { squadron } => {
                self.flow = Flow::Opening(squadron);
                self.squadrons[squadron.index()].has_surprise = false;
            }
            Event::Readied { ship, stance } => {
                self.flow = Flow::Acting(self.spec(ship).squadron);
                let ship = self.ship_mut(ship);
                ship.stage = Stage::Fresh;
                ship.stance = stance;
            }
            Event::Restored { ship, after, shields_owed, .. } => {
                let ship = self.ship_mut(ship);
                ship.layers = after;
                ship.shields_owed = shields_owed;
            }
            Event::TurnEnded { squadron } => {
                self.flow = Flow::BetweenTurns(Some(squadron));
                for id in self.roster.squadron(squadron).ships() {
                    let ship = &mut self.ships[id.index()];
                    if ship.stage.in_turn() {
                        ship.stage = Stage::Done;
                        (ship.moved, ship.slowed) = (0, 0);
                    }
                }
            }
            Event::StanceTaken { ship, stance, stage } => {
                let ship = self.ship_mut(ship);
                ship.stance = stance;
                ship.stage = stage;
                ship.zohar_spent |= stance == Stance::Zohar;
                ship.this_round.rebubbling = stance == Stance::Rebubble;
            }
            Event::PolicySet { ship, policy } => self.ship_mut(ship).policy = policy,
            Event::SpeedDeclared { squadron, bonus, .. } => {
                self.squadrons[squadron.index()].speed_bonus = Some(bonus);
            }
            Event::CourseSet { ref course, stage } => {
                self.courses.push(course.clone());
                self.ship_mut(course.ship).stage = stage;
            }
            Event::Moved { ship, to, moved, slowed, arrived, .. } => {
                if let Some(place) =
                    self.courses.iter().position(|course| course.ship == ship).filter(|_| arrived)
                {
                    self.courses.remove(place);
                }
                let ship = self.ship_mut(ship);
                ship.at = to;
                (ship.moved, ship.slowed) = (moved, slowed);
            }
            Event::Withdrew { ship } => self.remove(ship, Fate::Withdrawn),
            Event::SpecialOrderGiven { ship } => self.special_order = Some(ship),
            Event::SpecialOrderTested { ship, passed, .. } => {
                self.special_order = None;
                self.ship_mut(ship).stage =
                    if passed { Stage::PassedSpecialOrder } else { Stage::FailedSpecialOrder };
            }
            Event::ReactionAsked { seat } => self.asking.push(seat),
            Event::ReactionAnswered { seat } => self.asking.retain(|&asked| asked != seat),
            Event::ReactionDeclared(reaction) => self.reactions.push(reaction),
            Event::RolledOff { ship, .. } | Event::ReactionLapsed { ship } => {
                self.reactions.retain(|reaction| reaction.attack.ship != ship);
            }
            Event::SongBegun { ship } => {
                self.singer = Some(ship);
                self.ship_mut(ship).song_spent = true;
            }
            Event::SongRolled { ship, range } => {
                self.singer = None;
                self.songs.push((ship, range));
            }
            Event::SongEnded { ship } => self.songs.retain(|&(singer, _)| singer != ship),
            Event::ShotOrdered(shot) => self.shots.push_back(shot),
            Event::ShotHeld(_) => drop(self.shots.pop_front()),
            Event::Fired(ref fired) => self.apply_shot(fired),
            Event::Damaged { shot, after, .. } => {
                self.hits = None;
                self.ship_mut(shot.target).layers = after;
            }
            Event::Destroyed { ship } => self.remove(ship, Fate::Destroyed),
            Event::Edited(ship, ref change) => self.apply_edit(ship, change),
            Event::Parley(event) => self.standing.apply(event),
            Event::Reserve(ref event) => self.apply_reserve(event),
            Event::InitiativeRolled { tie_break: true, .. } | Event::Impaired { .. } => {}
        }
    }

    #[cold]
    fn apply_edit(&mut self, id: ShipId, change: &Change) {
        match *change {
            Change::Moved(at) => self.ship_mut(id).at = at,
            Change::Worn(wear) => {
                let worn = Ship::new(self.spec(id), self.ship(id).at, wear);
                let ship = self.ship_mut(id);
                ship.layers = worn.layers;
                ship.weapons
                    .iter_mut()
                    .zip(worn.weapons)
                    .for_each(|(weapon, worn)| weapon.salvos = worn.salvos);
            }
            Change::Modified(stat, modifier) => self.ship_mut(id).modifiers.set(stat, modifier),
            Change::Removed => self.remove(id, Fate::Removed),
            Change::Arrived(ref spec, at, wear) => {
                self.ships.push(Ship::new(spec, at, wear));
                self.squadrons[spec.squadron.index()].size += 1;
                self.roster.make_mut().units.enlist(spec.clone());
            }
        }
    }

    fn apply_shot(&mut self, fired: &Fired) {
        let Fired { shot, hits, .. } = *fired;
        self.shots.pop_front();
        self.hits = (hits > 0).then_some((shot, hits));
        let shooter = self.ship_mut(shot.ship);
        shooter.weapons[usize::from(shot.weapon)] = fired.weapon;
        shooter.stage = fired.stage;
        shooter.this_round.fired = true;
        let target = &mut self.ship_mut(shot.target).this_round;
        target.aa_spent = fired.aa_spent;
        if hits > 0 && !target.hit_by.contains(&shot.ship) && !target.hit_by.is_full() {
            target.hit_by.push(shot.ship);
        }
    }

    fn remove(&mut self, ship: ShipId, fate: Fate) {
        let squadron = self.spec(ship).squadron;
        self.squadrons[squadron.index()].size -= 1;
        self.ship_mut(ship).fate = fate;
        self.courses.retain(|course| course.ship != ship);
    }

    fn ship_mut(&mut self, id: ShipId) -> &mut Ship {
        &mut self.ships[id.index()]
    }
}
