//! Events into the state. Only assignments belong here: a rule would change how old saves load.

use super::{
    deployment::Berth,
    edit::Change,
    events::{Event, Loss},
    sheet::System,
    state::{Placing, Ship, State},
};
use crate::game::{Fate, ShipId};

impl State {
    // The lab applies millions of events a second, and most are one assignment.
    #[inline(always)]
    pub(super) fn apply(&mut self, event: &Event) {
        match *event {
            Event::RoundBegan { round } => {
                self.round = round;
                for ship in &mut self.ships {
                    ship.moved = false;
                    ship.sheet.systems.iter_mut().for_each(|system| system.used = false);
                }
            }
            Event::Arrived { squadron } => {
                for id in self.roster.squadron(squadron).ships() {
                    let ship = &mut self.ships[id.index()];
                    ship.fate = ship.fate_on_arrival();
                }
            }
            Event::StageBegan { stage, first } => {
                (self.stage, self.first_side, self.next_side) = (stage, first, first);
                self.done.fill(false);
            }
            Event::TurnGiven { seat } => self.turn = Some(seat),
            Event::SquadronDone { squadron } => {
                self.done[squadron.index()] = true;
                self.next_side = self.roster.squadron(squadron).side.enemy();
                (self.turn, self.moving) = (None, None);
            }
            Event::StandingOrdersSet { seat, orders } => {
                self.standing_orders[seat.index()] = orders
            }
            Event::Edited(ship, ref change) => self.apply_edit(ship, change),
            Event::Aligned { ship, slot, arc, .. } => self.system_mut(ship, slot).arc = arc,
            Event::Deployed(Berth { ship, at, heading }) => {
                let ship = self.ship_mut(ship);
                (ship.at, ship.heading) = (at, heading);
            }
            Event::Launched { flight, carrier, at } => {
                self.moving = Some(self.spec(flight).squadron);
                let heading = self.ship(carrier).heading;
                let flight = self.ship_mut(flight);
                (flight.fate, flight.at, flight.heading) = (Fate::InAction, at, heading);
            }
            Event::Recovered { flight, carrier } => {
                self.moving = Some(self.spec(flight).squadron);
                let flight = self.ship_mut(flight);
                (flight.fate, flight.carrier, flight.moved) = (Fate::Aboard, Some(carrier), true);
            }
            Event::LostAboard { flight, .. } => {
                let flight = self.ship_mut(flight);
                (flight.fate, flight.sheet.hull) = (Fate::Destroyed, 0);
            }
            Event::Probed { target, .. } => self.ship_mut(target).probed = true,
            Event::CourseSet(ref course) => {
                // A ship adrift moves in no squadron's go.
                self.moving = self.turn.map(|_| self.spec(course.ship).squadron);
                self.courses.push(course.clone());
            }
            Event::Moved(ref course) => {
                self.courses.retain(|set| set.ship != course.ship);
                let ship = self.ship_mut(course.ship);
                (ship.at, ship.heading, ship.speed) = (course.to, course.heading, course.speed);
                (ship.last_move, ship.moved) = (course.evasion, true);
            }
            Event::Withdrew { ship, .. } => self.ship_mut(ship).fate = Fate::Withdrawn,
            Event::SystemUsed { ship, slot } => {
                let system = self.system_mut(ship, slot);
                (system.used, system.seen) = (true, Some(system.arc));
            }
            Event::StrikeOrdered(strike) => self.strikes.push_back(strike),
            Event::StrikeLapsed(_)
            | Event::BeamsFired(_)
            | Event::MissilesFired { .. }
            | Event::FlightClosed(_) => {
                self.strikes.pop_front();
            }
            Event::Threatened(inbound) => self.inbound.push_back(inbound),
            Event::DefenceCalled => self.defence_called = true,
            Event::DefenceAsked { seat } => self.asking.push(seat),
            Event::DefenceAnswered { seat } => self.asking.retain(|&asked| asked != seat),
            Event::MountsAssigned { inbound, mounts } => {
                self.inbound[usize::from(inbound)].mounts = mounts
            }
            Event::Met { .. } | Event::InboundLapsed => {
                self.inbound.pop_front();
                self.defence_called = !self.inbound.is_empty();
            }
            Event::Struck { ship, hits } | Event::StruckRocks { ship, hits, .. } => {
                self.hits = Some((ship, hits))
            }
            Event::HitsTaken { ship, total, .. } => {
                self.hits = None;
                self.ship_mut(ship).hits_taken = total;
            }
            Event::Damaged { ship, loss: Loss::Hull { left }, .. }
            | Event::FightersLost { ship, left, .. } => {
                self.ship_mut(ship).sheet.hull = left;
            }
            Event::Damaged { ship, loss: Loss::System { slot, .. }, .. } => {
                self.system_mut(ship, slot).working = false
            }
            Event::Disabled { ship } => self.ship_mut(ship).fate = Fate::Disabled,
            Event::Destroyed { ship } | Event::Crashed { ship } => {
                self.ship_mut(ship).fate = Fate::Destroyed
            }
            Event::Parley(event) => self.standing.apply(event),
            Event::Reserve(ref event) => self.apply_reserve(event),
            Event::SheetSeen { ship, ref sheet } => self.ship_mut(ship).sheet.clone_from(sheet),
            Event::SheetsShown(ref orders) => {
                self.hidden = [false; 2];
                self.standing_orders.clone_from(orders);
            }
            Event::RolledOff { .. } | Event::FireHeld { .. } | Event::Strafed(_) => {}
        }
    }

    #[cold]
    fn apply_edit(&mut self, id: ShipId, change: &Change) {
        match *change {
            Change::Modified(stat, modifier) => {
                return self.ship_mut(id).factors.set(stat, modifier);
            }
            Change::Placed(Placing { at, heading, speed }) => {
                let ship = self.ship_mut(id);
                (ship.at, ship.heading, ship.speed) = (at, heading, speed);
            }
            Change::Worn { ref sheet, hits_taken, .. } => {
                let ship = self.ship_mut(id);
                (ship.sheet, ship.hits_taken) = (sheet.clone(), hits_taken);
            }
            Change::Removed => self.ship_mut(id).fate = Fate::Removed,
            Change::Arrived(ref spec, ref sheet, placing) => {
                self.ships.push(Ship::new(placing, sheet.clone()));
                self.roster.make_mut().units.enlist(spec.clone());
            }
        }
        // The seat whose go it was may no longer have anything to do.
        self.turn = None;
    }

    fn ship_mut(&mut self, id: ShipId) -> &mut Ship {
        &mut self.ships[id.index()]
    }

    fn system_mut(&mut self, ship: ShipId, slot: u8) -> &mut System {
        &mut self.ship_mut(ship).sheet.systems[usize::from(slot)]
    }
}
