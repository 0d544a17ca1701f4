//! The selected ship, and the part of the controls that serves the current decision.

use bevy::prelude::Vec2;
use bevy_egui::egui::{Panel, Ui};

use super::{
    COUNTER_WIDTH, ControlContext, View, aligning,
    attacking::AttackPlan,
    defending::DefencePlan,
    deploying, fire_chart, overlays, probing,
    shared_table::{self, OpenAttack},
    sheet,
    steering::Steering,
};
use crate::{
    app::{
        panels,
        table::{surface::Surface, units::Focus},
        tabletop::{Controls, Warning},
        widgets::{self, muted},
    },
    game::{Seat, ShipId, counted, listed},
    rules::encounter_one::{
        EncounterOne, deployment, explain,
        geometry::Circle,
        movement,
        orders::Order,
        salvo,
        state::{Decision, Stage},
        terrain::{self, Mishap},
        victory,
    },
};

#[derive(Default)]
pub struct EncounterOneControls {
    ship: Option<ShipId>,
    /// Orders go to the whole squadron.
    together: bool,
    task: Task,
}

#[derive(Default)]
enum Task {
    #[default]
    Watching,
    Deploying,
    Aligning,
    Steering(Steering),
    Attacking(AttackPlan),
    Defending(DefencePlan),
    /// At a shared table, where the player's own sheets are hidden too.
    AttackingOpenly(OpenAttack),
    DefendingOpenly,
}

fn decision(context: &ControlContext) -> Option<(Seat, Decision)> {
    context.turn.and(context.view.decision())
}

/// The seat's ships that can be given an order now.
fn ready(view: &View, seat: Seat) -> impl Iterator<Item = ShipId> {
    let ships = view.waiting(seat).flat_map(|squadron| view.members(squadron));
    ships.filter(|&ship| view.stage != Stage::Moves || !view.ship(ship).moved)
}

fn is_ready(context: &ControlContext, ship: ShipId) -> bool {
    context.turn.is_some_and(|seat| ready(context.view, seat).any(|ready| ready == ship))
}

impl EncounterOneControls {
    /// Selects a ship, and begins its order if it can be given one.
    fn take(&mut self, ship: ShipId, context: &ControlContext) {
        let view = context.view;
        let squadron = view.spec(ship).squadron;
        let same_squadron =
            self.ship.replace(ship).is_some_and(|last| view.spec(last).squadron == squadron);
        let Some((seat, decision)) = decision(context) else { return };
        if decision == Decision::Attack {
            // A squadron attacks once, so a ship that was left out would lose its shot.
            self.together |= !same_squadron;
        } else if !same_squadron {
            let mut ships = view.members(squadron).filter(|&member| !view.spec(member).flight);
            self.together = ships.nth(1).is_some()
                || view.members(squadron).all(|member| view.spec(member).flight);
        }
        match (decision, &mut self.task) {
            (Decision::Deploy | Decision::Defend | Decision::Align, _) => {}
            _ if ready(view, seat).all(|ready| ready != ship) => self.task = Task::Watching,
            (Decision::Move, _) => self.task = Task::Steering(Steering::new(view, ship)),
            (Decision::Attack, _) if context.shared => {
                self.task =
                    OpenAttack::new(view, ship).map_or(Task::Watching, Task::AttackingOpenly)
            }
            (Decision::Attack, Task::Attacking(plan)) if same_squadron => plan.take(ship),
            (Decision::Attack, _) => self.task = Task::Attacking(AttackPlan::new(ship)),
            (Decision::Ambush | Decision::AnswerDraw, _) => {}
        }
    }

    /// The task, while its player can work on it.
    fn task(&mut self, context: &ControlContext) -> Option<&mut Task> {
        context.turn.map(|_| &mut self.task)
    }
}

impl Controls<EncounterOne> for EncounterOneControls {
    fn refresh(&mut self, context: &ControlContext) {
        let view = context.view;
        self.task = Task::Watching;
        let Some((seat, decision)) = decision(context) else { return };
        let can_fire =
            |ship| view.enemies(ship).any(|enemy| salvo::broadside(view, ship, enemy).is_some());
        let idle = |ship| decision == Decision::Attack && !can_fire(ship);
        let first = ready(view, seat)
            .min_by_key(|&ship| (idle(ship), Some(ship) != self.ship, view.spec(ship).flight));
        match decision {
            Decision::Defend if context.shared => return self.task = Task::DefendingOpenly,
            Decision::Defend => return self.task = Task::Defending(DefencePlan::new(view, seat)),
            Decision::Align => self.task = Task::Aligning,
            Decision::Deploy => self.task = Task::Deploying,
            _ => {}
        }
        // Each ship that is placed is an order, and the player goes on with the same choice.
        let goes_on = decision == Decision::Deploy && first == self.ship;
        if view.moving.is_none() && !goes_on {
            self.ship = None;
        }
        first.into_iter().for_each(|ship| self.take(ship, context));
    }

    fn focus(&self) -> Focus {
        let target = match &self.task {
            Task::Attacking(plan) => plan.target(),
            Task::AttackingOpenly(attack) => Some(attack.target),
            _ => None,
        };
        Focus { ship: self.ship, target, wing: None }
    }

    fn deselect(&mut self) {
        self.ship = None;
        if matches!(self.task, Task::Steering(_) | Task::Attacking(_) | Task::AttackingOpenly(_)) {
            self.task = Task::Watching;
        }
    }

    fn pick(&mut self, ship: ShipId, context: &mut ControlContext) {
        let (view, together) = (context.view, self.together);
        let hostile = self.ship.is_some_and(|own| view.enemies(own).any(|enemy| enemy == ship));
        let aimed = match self.task(context).filter(|_| hostile) {
            Some(Task::Attacking(plan)) => plan.aim_at(ship, together, context),
            Some(Task::AttackingOpenly(attack)) => return attack.aim_at(ship, context),
            _ => false,
        };
        if !aimed {
            self.take(ship, context);
        }
    }

    fn chips(&self, context: &ControlContext) -> Vec<(String, bool)> {
        let stages =
            [("Shields", Stage::Shields), ("Moves", Stage::Moves), ("Attacks", Stage::Attacks)];
        let deploying =
            (context.view.stage == Stage::Deployment).then_some(("Deployment", Stage::Deployment));
        let shown = if deploying.is_some() { deploying.as_slice() } else { &stages[..] };
        shown.iter().map(|&(name, stage)| (name.to_owned(), context.view.stage == stage)).collect()
    }

    fn prompt(&mut self, ui: &mut Ui, seat: Seat, context: &mut ControlContext) -> String {
        match &mut self.task {
            Task::Deploying => deploying::prompt(ui, self.ship, self.together, context),
            Task::Aligning => aligning::prompt(ui, seat, context),
            Task::Steering(steering) => steering.prompt(ui, self.together, context),
            Task::Attacking(plan) => plan.prompt(ui, context),
            Task::AttackingOpenly(attack) => attack.prompt(ui, context),
            Task::DefendingOpenly => shared_table::defence_prompt(ui, context),
            Task::Defending(_) => "choose your point defence, on the right.".to_owned(),
            Task::Watching if context.view.stage == Stage::Moves => {
                "click one of your ships that is still to move.".to_owned()
            }
            Task::Watching => "click one of your ships that is still to fire.".to_owned(),
        }
    }

    fn sheet(&mut self, ui: &mut Ui, context: &mut ControlContext) {
        if let Some(Task::Defending(plan)) = self.task(context) {
            return plan.sheet(ui, context);
        }
        let Some(ship) = self.ship else {
            ui.label(muted("Click a ship to see its record sheet."));
            return;
        };
        let Self { together, task, .. } = self;
        let task = if context.turn.is_some() { task } else { &mut Task::Watching };

        match task {
            Task::Steering(steering) => widgets::foot(ui, Panel::bottom("move"), |ui| {
                steering.trigger(ui, *together, context)
            }),
            Task::Attacking(plan) => {
                widgets::foot(ui, Panel::bottom("fire"), |ui| plan.trigger(ui, context))
            }
            _ => {}
        }
        widgets::body(ui, |ui| {
            let lit = if let Task::Attacking(plan) = task { plan.chosen_slot() } else { None };
            let clicked = sheet::record(
                ui,
                context,
                ship,
                lit,
                matches!(task, Task::Attacking(_) | Task::Steering(_)),
            );
            let ordering = matches!(task, Task::Deploying | Task::Steering(_) | Task::Attacking(_));
            if ordering && context.view.members(context.view.spec(ship).squadron).nth(1).is_some() {
                *together = panels::sheet::scope(ui, *together).unwrap_or(*together);
            }
            match task {
                Task::Deploying => deploying::sheet(ui, ship, *together, context),
                Task::Aligning => aligning::sheet(ui, ship, context),
                Task::Steering(steering) => steering.sheet(ui, context),
                Task::Attacking(plan) => plan.sheet(ui, clicked, context),
                _ => {}
            }
            if matches!(task, Task::Attacking(_) | Task::AttackingOpenly(_))
                && is_ready(context, ship)
            {
                probing::buttons(ui, ship, context);
            }
            if !context.shared {
                sheet::standing_orders(ui, context, matches!(task, Task::Aligning));
            }
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 16.0;
                for (label, table) in
                    [("The Fire Chart", explain::BEAM_RANGE), ("The damage table", explain::DAMAGE)]
                {
                    if ui.link(label).clicked() {
                        context.rules.open_table(table, Vec::new());
                    }
                }
            });
        });
    }

    fn chart_name(&mut self, context: &ControlContext) -> Option<&'static str> {
        let Some(Task::Attacking(plan)) = self.task(context) else { return None };
        plan.traced(context.view).map(|_| "Fire Chart")
    }

    fn chart(&mut self, ui: &mut Ui, context: &mut ControlContext) {
        if let Some(Task::Attacking(plan)) = self.task(context)
            && let Some(aim) = plan.traced(context.view)
        {
            fire_chart::trace(ui, context, &aim);
        }
    }

    fn places(&mut self, context: &ControlContext) -> Vec<Vec2> {
        if let Some((seat, Decision::Deploy)) = decision(context) {
            let roster = &context.view.roster;
            let corners = |zone: Circle| {
                [-1.0, 1.0]
                    .map(|way| super::place(zone.centre) + way * f32::from(zone.radius_in_m()))
            };
            return deployment::zones(roster, roster.lineup.side_of(seat))
                .flat_map(corners)
                .collect();
        }
        let (view, steering) =
            (context.view, matches!(self.task(context), Some(Task::Steering(_))));
        let Some(selected) = self.ship.filter(|_| steering) else { return Vec::new() };
        let squadron = view
            .members(view.spec(selected).squadron)
            .filter(|&ship| self.together || ship == selected);
        let course = |ship| {
            let ahead =
                super::place(movement::course(view, ship, &movement::coasting(view, ship)).to);
            [super::place(view.ship(ship).at), ahead - COUNTER_WIDTH, ahead + COUNTER_WIDTH]
        };
        squadron.filter(|&ship| view.ship(ship).in_action()).flat_map(course).collect()
    }

    fn grabs(&self, at: Vec2, context: &ControlContext) -> bool {
        matches!(&self.task, Task::Steering(steering) if context.turn.is_some() && steering.grabs(at, context.view))
    }

    fn table(&mut self, surface: &Surface, context: &mut ControlContext) {
        overlays::table(surface, context);
        let (ship, together) = (self.ship, self.together);
        let mut described = false;
        // In a move, only a click on another ship that could move is a choice of ship.
        let steering = matches!(self.task, Task::Steering(_));
        let to_move = |hovered| Some(hovered) != ship && is_ready(context, hovered);
        let picking = surface.hovered.is_some_and(|hovered| !steering || to_move(hovered));
        match self.task(context) {
            Some(Task::Deploying) => deploying::table(surface, ship, together, context),
            Some(Task::Aligning) => {
                ship.into_iter().for_each(|ship| aligning::table(surface, ship, context))
            }
            Some(Task::Steering(steering)) => steering.table(surface, together, picking, context),
            Some(Task::Attacking(plan)) => described = plan.table(surface, together, context),
            Some(Task::AttackingOpenly(attack)) => attack.table(surface, context.view),
            Some(Task::Defending(_) | Task::DefendingOpenly) => {
                DefencePlan::table(surface, context)
            }
            Some(Task::Watching) | None => {}
        }
        let Some(hovered) = surface.hovered else { return };
        if !described {
            overlays::describe(surface, context, hovered, ship, Vec::new());
        }
        if surface.clicked && picking {
            self.pick(hovered, context);
        }
    }
}

pub fn warning(view: &View, order: &Order) -> Option<Warning> {
    match order {
        Order::Move(moves) => {
            let crashes = |(ship, manoeuvre): &&(ShipId, _)| {
                terrain::mishap(view, &movement::course(view, *ship, manoeuvre))
                    == Some(Mishap::Crash)
            };
            let lost = listed(moves.iter().filter(crashes).map(|(ship, _)| &view.spec(*ship).name));
            if !lost.is_empty() {
                let text = format!("{lost} will crash into a planet, and be lost.");
                return Some(Warning { text, button: "Move anyway" });
            }
            let ends = moves
                .iter()
                .map(|(ship, manoeuvre)| (*ship, movement::course(view, *ship, manoeuvre).to));
            let leaving = ends.filter(|&(ship, to)| {
                !view.roster.extent.contains(to) && !victory::escapes(view, ship, to)
            });
            Warning::of_leaving(leaving.map(|(ship, _)| &view.spec(ship).name))
        }
        // A wish to attack names no weapon, and fires them all.
        Order::Attack(_, salvos) if view.hidden == [true; 2] && !salvos.is_empty() => None,
        Order::Attack(squadron, salvos) => {
            let unused =
                Some(salvo::left_out(view, *squadron, salvos)).filter(|&unused| unused > 0)?;
            let text = format!(
                "{} in range will not fire this round.",
                counted(unused as i64, "weapon that is", "weapons that are")
            );
            Some(Warning {
                text,
                button: if salvos.is_empty() { "Hold fire anyway" } else { "Fire anyway" },
            })
        }
        _ => None,
    }
}
