//! The selected ship, its target, and the orders that clicks make of them.

use bevy::prelude::Vec2;
use bevy_egui::egui::Ui;

use super::{
    ControlContext, View, layout::centre, overlays, prompt, reaction::Reactions, sheet,
    volley::Volley,
};
use crate::{
    app::{
        table::{surface::Surface, units::Focus},
        tabletop::Controls,
    },
    game::{Fate, Seat, ShipId, SquadronId},
    rules::battle_cry::{
        BattleCry, firing,
        map::Cell,
        movement,
        orders::Order,
        prospects::{self, Prospects, can_fire, can_move},
        state::{Attack, Decision},
        tables::WeaponKind,
    },
};

#[derive(Default)]
pub struct BattleCryControls {
    pub ship: Option<ShipId>,
    pub target: Option<ShipId>,
    pub weapons: WeaponChoice,
    /// Orders go to every ship of the squadron that can obey them.
    pub together: bool,

    /// Fire at will has found nothing worth firing.
    pub held_missiles: bool,
    pub reactions: Reactions,
    /// The last volleys weighed, so that their odds are not worked out every frame.
    volleys: Vec<Volley>,
    /// The enemies that can be fired on, and what was selected when they were found.
    marked: Option<((Option<ShipId>, bool, WeaponChoice), Vec<ShipId>)>,
    /// The last move weighed, by its ship and all its courses.
    destination: Option<((ShipId, Moves), Prospects)>,
    turn: Option<(u16, Seat, Decision)>,
}

type Moves = Vec<(ShipId, Cell)>;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum WeaponChoice {
    #[default]
    All,
    Slot(u8),
    Kind(WeaponKind),
}

impl WeaponChoice {
    pub fn includes(self, view: &View, ship: ShipId, slot: u8) -> bool {
        match self {
            WeaponChoice::All => true,
            WeaponChoice::Slot(chosen) => slot == chosen,
            WeaponChoice::Kind(kind) => view.spec(ship).weapons[usize::from(slot)].kind == kind,
        }
    }
}

/// What the awaited person is being asked.
pub fn decision(context: &ControlContext) -> Option<Decision> {
    context.turn.and(context.view.decision()).map(|(_, decision)| decision)
}

fn can_act(view: &View, ship: ShipId) -> bool {
    view.ship(ship).in_action() && (can_move(view, ship) || can_fire(view, ship))
}

impl BattleCryControls {
    /// The selected ship, if it is the awaited person's to order now.
    pub fn commanded(&self, context: &ControlContext) -> Option<ShipId> {
        let (view, ship) = (context.view, self.ship?);
        let ours = match decision(context)? {
            Decision::Deploy => Some(view.spec(ship).seat) == context.turn,
            Decision::Act(squadron) => view.acting(squadron).any(|acting| acting == ship),
            _ => false,
        };
        ours.then_some(ship)
    }

    /// The ships that an order would go to, the selected one first.
    pub fn group(&self, context: &ControlContext) -> Vec<ShipId> {
        let Some(ship) = self.commanded(context) else { return Vec::new() };
        let (view, deploying) = (context.view, decision(context) == Some(Decision::Deploy));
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
        (self.weapons, self.held_missiles) = (WeaponChoice::All, false);
    }

    /// Takes the squadron's next ship that has something left to do.
    pub fn take_next(&mut self, view: &View, squadron: SquadronId) {
        let able = view.acting(squadron).filter(|&ship| can_act(view, ship));
        if let Some(next) = able.min_by_key(|&ship| (Some(ship) <= self.ship, ship)) {
            self.take(next);
        }
    }

    /// The order that a click on this hex would give.
    pub fn order_to(&self, context: &ControlContext, to: Cell) -> Option<Order> {
        let (view, ship) = (context.view, self.commanded(context)?);
        let from = view.ship(ship).at;
        Some(if decision(context) == Some(Decision::Deploy) {
            let shifted = |other| (other, view.ship(other).at.shifted(from, to));
            Order::Deploy(self.group(context).into_iter().map(shifted).collect())
        } else if self.together && movement::check(view, ship, to).is_ok() {
            Order::Move(movement::in_formation(view, ship, to))
        } else {
            Order::Move(vec![(ship, to)])
        })
    }

    /// The chosen weapons that bear on the target, for each ship of the group that has any.
    pub fn attacks(&self, context: &ControlContext, target: ShipId) -> Vec<Attack> {
        let attack = |ship| {
            let all = firing::broadside(context.view, ship, target)?;
            let weapons = all
                .weapons
                .iter()
                .filter(|&slot| self.weapons.includes(context.view, ship, slot))
                .collect();
            Some(Attack { weapons, ..all }).filter(|attack| !attack.weapons.is_empty())
        };
        let attacks = self.group(context).into_iter().filter_map(attack).collect();
        match self.weapons {
            WeaponChoice::All => {
                firing::without_waste(context.view, attacks, context.view.ship(target).at)
            }
            WeaponChoice::Slot(_) | WeaponChoice::Kind(_) => attacks,
        }
    }

    /// The enemies that the chosen weapons bear on.
    pub fn targets(&mut self, context: &ControlContext, ship: ShipId) -> Vec<ShipId> {
        let selected = (self.ship, self.together, self.weapons);
        let (_, targets) =
            self.marked.take().filter(|marked| marked.0 == selected).unwrap_or_else(|| {
                let enemies = context.view.fleet(context.view.spec(ship).side.enemy());
                (
                    selected,
                    enemies.filter(|&target| !self.attacks(context, target).is_empty()).collect(),
                )
            });
        self.marked = Some((selected, targets.clone()));
        targets
    }

    pub fn prospects(&mut self, view: &View, ship: ShipId, moves: &[(ShipId, Cell)]) -> &Prospects {
        let asked = (ship, moves.to_vec());
        self.destination.take_if(|(weighed, _)| *weighed != asked);
        &self
            .destination
            .get_or_insert_with(|| (asked, prospects::after_moves(view, ship, moves)))
            .1
    }

    pub fn volley(&mut self, context: &ControlContext, target: ShipId) -> Option<&Volley> {
        let attacks = self.attacks(context, target);
        if !self.volleys.iter().any(|volley| volley.attacks == attacks) {
            self.volleys.push(Volley::weigh(
                context.view,
                attacks.clone(),
                context.view.ship(target).at,
            )?);
        }
        self.volleys.iter().find(|volley| volley.attacks == attacks)
    }
}

impl Controls<BattleCry> for BattleCryControls {
    fn refresh(&mut self, context: &ControlContext) {
        let view = context.view;
        (self.marked, self.destination, self.held_missiles) = (None, None, false);
        let Some((seat, decision)) = context.turn.and(view.decision()) else { return };
        (self.volleys, self.weapons) = (Vec::new(), WeaponChoice::All);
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
                if !self.commanded(context).is_some_and(|ship| can_act(view, ship)) =>
            {
                self.take_next(view, squadron);
                self.ship = self.commanded(context).or(view.acting(squadron).next());
            }
            _ => {}
        }
        self.target = self.target.filter(|&target| !self.attacks(context, target).is_empty());
    }

    fn focus(&self) -> Focus {
        Focus { ship: self.ship, target: self.target, wing: None }
    }

    fn deselect(&mut self) {
        if self.target.take().is_none() {
            self.ship = None;
        }
    }

    fn pick(&mut self, ship: ShipId, context: &mut ControlContext) {
        let view = context.view;
        let acting = matches!(decision(context), Some(Decision::Act(_)));
        let hostile =
            self.commanded(context).is_some_and(|own| view.spec(own).side != view.spec(ship).side);
        if !(acting && hostile && view.ship(ship).in_action()) {
            self.take(ship);
            if context.check(&Order::Activate(ship)).is_ok() {
                context.give(Order::Activate(ship));
            }
        } else if (self.target.replace(ship) == Some(ship) || context.quick)
            && !self.attacks(context, ship).is_empty()
        {
            context.give(Order::Fire(self.attacks(context, ship)));
        }
    }

    fn chips(&self, context: &ControlContext) -> Vec<(String, bool)> {
        let sheet = self.ship.and_then(|id| Some((id, context.sheets.ship(id)?)));
        let Some((id, ship)) =
            sheet.filter(|(_, ship)| ship.status.0 == Fate::InAction && ship.stage.0.in_turn())
        else {
            return Vec::new();
        };
        let moved = (
            format!("Moved {} of {}", ship.speed.moved + ship.speed.slowed, ship.speed.declared),
            can_move(context.view, id),
        );
        let weapons = context.sheets.weapons(id).take(3).map(|mount| {
            let ready = mount.readiness.can_fire.is_ok() && ship.stage.0.after_firing().is_some();
            (format!("{} {}", mount.weapon.row.name, if ready { "ready" } else { "done" }), ready)
        });
        [moved].into_iter().chain(weapons).collect()
    }

    fn prompt(&mut self, ui: &mut Ui, _: Seat, context: &mut ControlContext) -> String {
        prompt::show(ui, self, context)
    }

    fn sheet(&mut self, ui: &mut Ui, context: &mut ControlContext) {
        match decision(context) {
            Some(Decision::React) => self.reactions.sheet(ui, context),
            _ => sheet::show(ui, self, context),
        }
    }

    fn places(&mut self, context: &ControlContext) -> Vec<Vec2> {
        let (view, Some(ship)) = (context.view, self.commanded(context)) else { return Vec::new() };
        if decision(context) == Some(Decision::Deploy) {
            let zone = view.roster.deployment_zone(view.spec(ship).side);
            return zone.map(centre).collect();
        }
        let ships =
            self.targets(context, ship).into_iter().chain([ship]).map(|ship| view.ship(ship).at);
        movement::destinations(view, ship).chain(ships).map(centre).collect()
    }

    fn table(&mut self, surface: &Surface, context: &mut ControlContext) {
        overlays::show(surface, self, context);
    }
}
