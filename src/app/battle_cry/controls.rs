//! The ship in hand, its target, and the orders that clicks make of them.

use bevy_egui::egui::Ui;

use super::{Desk, overlays, prompt, reaction::Reactions, sheet, volley::Volley};
use crate::{
    app::{
        table::surface::Surface,
        tabletop::{Controls, Focus},
    },
    game::{Seat, ShipId, SquadronId},
    rules::battle_cry::{
        BattleCry, firing,
        gun::Guns,
        map::Cell,
        movement,
        orders::Order,
        state::{Attack, Decision, State},
        tables::WeaponKind,
    },
};

#[derive(Default)]
pub struct Helm {
    pub ship: Option<ShipId>,
    pub target: Option<ShipId>,
    pub weapons: WeaponChoice,
    /// Orders go to every ship of the squadron that can obey them.
    pub together: bool,
    /// End Turn has been pressed once, with something left undone.
    pub ending: bool,
    /// Fire at will has found nothing worth firing.
    pub held_missiles: bool,
    pub reactions: Reactions,
    /// The last volleys weighed, so that their odds are not worked out every frame.
    volleys: Vec<Volley>,
    /// The enemies that can be fired on, and what was in hand when they were found.
    marked: Option<((Option<ShipId>, bool, WeaponChoice), Vec<ShipId>)>,
    turn: Option<(u16, Seat, Decision)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum WeaponChoice {
    #[default]
    All,
    Slot(u8),
    Kind(WeaponKind),
}

impl WeaponChoice {
    pub fn includes(self, view: &State, ship: ShipId, slot: u8) -> bool {
        match self {
            WeaponChoice::All => true,
            WeaponChoice::Slot(chosen) => slot == chosen,
            WeaponChoice::Kind(kind) => view.spec(ship).weapons[usize::from(slot)].kind == kind,
        }
    }
}

/// What the awaited person is being asked.
pub fn decision(desk: &Desk) -> Option<Decision> {
    desk.turn.and(desk.view.decision()).map(|(_, decision)| decision)
}

pub fn can_move(view: &State, ship: ShipId) -> bool {
    movement::destinations(view, ship).next().is_some()
}

pub fn can_fire(view: &State, ship: ShipId) -> bool {
    let (guns, mut enemies) = (Guns::of(view, ship), view.fleet(view.spec(ship).side.enemy()));
    let armed = !guns.0.is_empty() && view.ship(ship).stage.after_firing().is_some();
    armed && enemies.any(|target| !guns.bearing(target, view.ship(target).at).is_empty())
}

fn can_act(view: &State, ship: ShipId) -> bool {
    view.ship(ship).in_action() && (can_move(view, ship) || can_fire(view, ship))
}

impl Helm {
    /// The ship in hand, if it is the awaited person's to order now.
    pub fn commanded(&self, desk: &Desk) -> Option<ShipId> {
        let (view, ship) = (desk.view, self.ship?);
        let ours = match decision(desk)? {
            Decision::Deploy => Some(view.spec(ship).seat) == desk.turn,
            Decision::Act(squadron) => view.acting(squadron).any(|acting| acting == ship),
            _ => false,
        };
        ours.then_some(ship)
    }

    /// The ships that an order would go to, the one in hand first.
    pub fn group(&self, desk: &Desk) -> Vec<ShipId> {
        let Some(ship) = self.commanded(desk) else { return Vec::new() };
        let (view, deploying) = (desk.view, decision(desk) == Some(Decision::Deploy));
        let follows = |&other: &ShipId| {
            self.together && other != ship && (deploying || view.ship(other).stage.in_turn())
        };
        [ship].into_iter().chain(view.members(view.spec(ship).squadron).filter(follows)).collect()
    }

    pub fn set_together(&mut self, together: bool) {
        (self.together, self.weapons) = (together, WeaponChoice::All);
    }

    pub fn take(&mut self, ship: ShipId) {
        (self.ship, self.target) = (Some(ship), None);
        (self.weapons, self.ending, self.held_missiles) = (WeaponChoice::All, false, false);
    }

    /// Takes the squadron's next ship that has something left to do.
    pub fn take_next(&mut self, view: &State, squadron: SquadronId) {
        let able = view.acting(squadron).filter(|&ship| can_act(view, ship));
        if let Some(next) = able.min_by_key(|&ship| (Some(ship) <= self.ship, ship)) {
            self.take(next);
        }
    }

    /// The order that a click on this hex would give.
    pub fn order_to(&self, desk: &Desk, to: Cell) -> Option<Order> {
        let (view, ship) = (desk.view, self.commanded(desk)?);
        let from = view.ship(ship).at;
        Some(if decision(desk) == Some(Decision::Deploy) {
            let shifted = |other| (other, view.ship(other).at.shifted(from, to));
            Order::Deploy(self.group(desk).into_iter().map(shifted).collect())
        } else if self.together && movement::check(view, ship, to).is_ok() {
            Order::Move(movement::in_formation(view, ship, to))
        } else {
            Order::Move(vec![(ship, to)])
        })
    }

    /// The chosen weapons that bear on the target, for each ship of the group that has any.
    pub fn attacks(&self, desk: &Desk, target: ShipId) -> Vec<Attack> {
        let attack = |ship| {
            let all = firing::broadside(desk.view, ship, target)?;
            let weapons = all
                .weapons
                .iter()
                .filter(|&slot| self.weapons.includes(desk.view, ship, slot))
                .collect();
            Some(Attack { weapons, ..all }).filter(|attack| !attack.weapons.is_empty())
        };
        let attacks = self.group(desk).into_iter().filter_map(attack).collect();
        match self.weapons {
            WeaponChoice::All => {
                firing::without_waste(desk.view, attacks, desk.view.ship(target).at)
            }
            WeaponChoice::Slot(_) | WeaponChoice::Kind(_) => attacks,
        }
    }

    /// The enemies that the chosen weapons bear on.
    pub fn targets(&mut self, desk: &Desk, ship: ShipId) -> Vec<ShipId> {
        let in_hand = (self.ship, self.together, self.weapons);
        let (_, targets) =
            self.marked.take().filter(|marked| marked.0 == in_hand).unwrap_or_else(|| {
                let enemies = desk.view.fleet(desk.view.spec(ship).side.enemy());
                (
                    in_hand,
                    enemies.filter(|&target| !self.attacks(desk, target).is_empty()).collect(),
                )
            });
        self.marked = Some((in_hand, targets.clone()));
        targets
    }

    pub fn volley(&mut self, desk: &Desk, target: ShipId) -> Option<&Volley> {
        let attacks = self.attacks(desk, target);
        if !self.volleys.iter().any(|volley| volley.attacks == attacks) {
            self.volleys.push(Volley::weigh(
                desk.view,
                attacks.clone(),
                desk.view.ship(target).at,
            )?);
        }
        self.volleys.iter().find(|volley| volley.attacks == attacks)
    }
}

impl Controls<BattleCry> for Helm {
    fn refresh(&mut self, desk: &Desk) {
        let view = desk.view;
        (self.marked, self.held_missiles) = (None, false);
        let Some((seat, decision)) = desk.turn.and(view.decision()) else { return };
        (self.volleys, self.ending, self.weapons) = (Vec::new(), false, WeaponChoice::All);
        if decision == Decision::React {
            self.reactions = Reactions::offered_to(view, seat);
            return;
        }
        let turn = Some((view.round, seat, decision));
        if std::mem::replace(&mut self.turn, turn) != turn {
            (self.ship, self.target, self.together) = (None, None, false);
        }
        match decision {
            Decision::Deploy => {
                self.ship =
                    self.ship.or(view.roster.ship_ids().find(|&ship| view.spec(ship).seat == seat))
            }
            Decision::Act(squadron)
                if !self.commanded(desk).is_some_and(|ship| can_act(view, ship)) =>
            {
                self.take_next(view, squadron);
                self.ship = self.commanded(desk).or(view.acting(squadron).next());
            }
            _ => {}
        }
        self.target = self.target.filter(|&target| !self.attacks(desk, target).is_empty());
    }

    fn focus(&self) -> Focus {
        Focus { ship: self.ship, target: self.target, wing: None }
    }

    fn pick(&mut self, ship: ShipId, desk: &mut Desk) {
        let view = desk.view;
        let acting = matches!(decision(desk), Some(Decision::Act(_)));
        let hostile =
            self.commanded(desk).is_some_and(|own| view.spec(own).side != view.spec(ship).side);
        if !(acting && hostile && view.ship(ship).in_action()) {
            self.take(ship);
            if desk.check(&Order::Activate(ship)).is_ok() {
                desk.give(Order::Activate(ship));
            }
        } else if (self.target.replace(ship) == Some(ship) || desk.quick)
            && !self.attacks(desk, ship).is_empty()
        {
            desk.give(Order::Fire(self.attacks(desk, ship)));
        }
    }

    fn chips(&self, desk: &Desk) -> Vec<(String, bool)> {
        let view = desk.view;
        let Some(id) = self
            .ship
            .filter(|&ship| view.ship(ship).in_action() && view.ship(ship).stage.in_turn())
        else {
            return Vec::new();
        };
        let ship = view.ship(id);
        let moved = (
            format!("Moved {} of {}", ship.moved, movement::declared_speed(view, id)),
            can_move(view, id),
        );
        let weapons = desk.ships[&id].weapons.0.iter().take(3).map(|mount| {
            let ready = mount.ready.is_ok() && ship.stage.after_firing().is_some();
            (format!("{} {}", mount.name, if ready { "ready" } else { "done" }), ready)
        });
        [moved].into_iter().chain(weapons).collect()
    }

    fn prompt(&mut self, ui: &mut Ui, _: Seat, desk: &mut Desk) -> String {
        prompt::show(ui, self, desk)
    }

    fn sheet(&mut self, ui: &mut Ui, desk: &mut Desk) {
        match decision(desk) {
            Some(Decision::React) => self.reactions.sheet(ui, desk),
            _ => sheet::show(ui, self, desk),
        }
    }

    fn table(&mut self, surface: &Surface, desk: &mut Desk) {
        overlays::show(surface, self, desk);
    }
}
