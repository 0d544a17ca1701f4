//! Planning a move by dragging a ghost of the ship.

use std::{collections::BTreeMap, ops::RangeInclusive, sync::Arc};

use bevy::prelude::Vec2;
use bevy_egui::egui::{Key, Modifiers, Slider, Stroke, Ui};

use super::{
    COUNTER_WIDTH, ControlContext, View, flights, outlook, place, point, radians, waypoints,
};
use crate::{
    app::{
        table::{ghosts::Ghost, surface::Surface},
        theme,
        widgets::{self, muted},
    },
    game::{ShipId, capitalised},
    rules::encounter_one::{
        geometry::STEP,
        movement::{self, Course, Manoeuvre, Turns},
        orders::Order,
        tactics, wishes,
    },
};

/// The speed at which a curve's shape is measured.
const SAMPLE_SPEED: u16 = 100;

pub struct Steering {
    ship: ShipId,
    /// At a shared table: the view, with Drives that can do anything in place of the hidden ones.
    supposed: Option<Arc<View>>,
    plan: Manoeuvre,
    /// A drag uses every turn that it can, and not the fewest.
    weaving: bool,
    /// The smoothest way to make each whole change of heading, by each number of turns.
    curves: BTreeMap<i8, BTreeMap<usize, Curve>>,
}

struct Curve {
    turns: Turns,
    /// Where it ends, for each M of speed.
    reach: Vec2,
}

fn total(turns: &Turns) -> i8 {
    turns.iter().sum()
}

impl Steering {
    pub fn new(view: &View, ship: ShipId) -> Self {
        let is_hidden = view.members(view.spec(ship).squadron).any(|member| view.hides(member));
        let supposed = (is_hidden && !view.spec(ship).flight).then(|| {
            let mut supposed = view.clone();
            supposed.apply(&wishes::supposing_agility(view, view.spec(ship).squadron));
            Arc::new(supposed)
        });
        let mut patterns =
            movement::runs_of_turns(view, supposed.as_deref().unwrap_or(view).sheet(ship).turns());
        // The smoothest has the gentlest turns, and strays least from an even curve.
        patterns.sort_by_cached_key(|turns| {
            let (count, whole) = (turns.len() as i32 + 1, i32::from(total(turns)));
            let headings = turns.iter().scan(0, |heading, &turn| {
                *heading += i32::from(turn);
                Some(*heading)
            });
            let lean = 2 * headings.sum::<i32>() - whole * count;
            (turns.iter().map(|&turn| i32::from(turn).pow(2)).sum::<i32>(), lean.abs())
        });
        let mut curves = BTreeMap::<i8, BTreeMap<usize, Curve>>::new();
        for turns in patterns {
            curves.entry(total(&turns)).or_default().entry(turns.len()).or_insert_with(|| {
                let course = movement::course(
                    view,
                    ship,
                    &Manoeuvre::Steer { speed: SAMPLE_SPEED, turns: turns.clone() },
                );
                Curve {
                    turns,
                    reach: (place(course.to) - place(view.ship(ship).at)) / f32::from(SAMPLE_SPEED),
                }
            });
        }
        Self { ship, supposed, plan: movement::coasting(view, ship), weaving: false, curves }
    }

    /// One for each change of heading, from hard to port to hard to starboard.
    fn curves(&self) -> impl Iterator<Item = &Curve> {
        self.curves.values().filter_map(|ways| {
            if self.weaving { ways.values().next_back() } else { ways.values().next() }
        })
    }

    fn speeds(&self, view: &View) -> RangeInclusive<u16> {
        movement::speeds(self.supposed.as_deref().unwrap_or(view), self.ship)
    }

    fn towards(&self, view: &View, goal: Vec2) -> Manoeuvre {
        if view.spec(self.ship).flight {
            return movement::flying_towards(view, self.ship, point(goal));
        }
        let (offset, speeds) = (goal - place(view.ship(self.ship).at), self.speeds(view));
        let bearing = |curve: &&Curve| curve.reach.angle_to(offset).abs();
        let Some(curve) = self.curves().min_by(|a, b| bearing(a).total_cmp(&bearing(b))) else {
            return self.plan.clone();
        };
        let speed = (offset.length() / curve.reach.length()).round() as u16;
        Manoeuvre::Steer {
            speed: speed.clamp(*speeds.start(), *speeds.end()),
            turns: curve.turns.clone(),
        }
    }

    /// Changes the final heading by that many steps, if the ship can.
    fn swing(&mut self, steps: i8) {
        let Manoeuvre::Steer { speed, turns } = &self.plan else { return };
        let curve = self.curves().find(|curve| total(&curve.turns) == total(turns) + steps);
        if let Some(plan) =
            curve.map(|curve| Manoeuvre::Steer { speed: *speed, turns: curve.turns.clone() })
        {
            self.plan = plan;
        }
    }

    fn moves(&self, view: &View, together: bool) -> Vec<(ShipId, Manoeuvre)> {
        if together {
            movement::in_formation(self.supposed.as_deref().unwrap_or(view), self.ship, &self.plan)
        } else {
            vec![(self.ship, self.plan.clone())]
        }
    }

    fn courses(&self, view: &View, together: bool) -> Vec<Course> {
        self.moves(view, together)
            .iter()
            .map(|(ship, manoeuvre)| movement::course(view, *ship, manoeuvre))
            .collect()
    }

    pub fn grabs(&self, at: Vec2, view: &View) -> bool {
        let flight = view.spec(self.ship).flight;
        let furthest = if flight { view.tables().fighters.speed } else { *self.speeds(view).end() };
        at.distance(place(view.ship(self.ship).at)) <= f32::from(furthest) + COUNTER_WIDTH / 2.0
    }

    pub fn prompt(&mut self, ui: &mut Ui, together: bool, context: &mut ControlContext) -> String {
        flights::launch_button(ui, self.ship, context);
        for (key, steps) in [(Key::Q, -1), (Key::E, 1)] {
            if widgets::pressed(ui, Modifiers::NONE, key) {
                self.swing(steps);
            }
        }
        let view = context.view;
        let leaving: Vec<_> = (self.courses(view, together).into_iter())
            .filter(|course| !view.roster.extent.contains(course.to))
            .map(|course| context.name(course.ship))
            .collect();
        match leaving[..] {
            [] if self.supposed.is_some() => format!(
                "drag {}’s ghost, and press Enter. Asking more than its hidden Drives can do gives them away.",
                context.name(self.ship)
            ),
            [] if context.quick => {
                format!("click in the lit region to move {}.", context.name(self.ship))
            }
            [] if view.spec(self.ship).flight => format!(
                "click in the ring to place {}’s ghost, and confirm the move with Enter.",
                context.name(self.ship)
            ),
            [] => format!(
                "drag {}’s ghost within the lit region, and confirm the move with Enter.",
                context.name(self.ship)
            ),
            _ => format!("this move takes {} off the table for good.", leaving.join(", ")),
        }
    }

    pub fn sheet(&mut self, ui: &mut Ui, context: &mut ControlContext) {
        let (view, ship, speeds) = (context.view, self.ship, self.speeds(context.view));
        let most = usize::from(self.supposed.as_deref().unwrap_or(view).sheet(ship).turns());
        let Manoeuvre::Steer { speed, turns } = &mut self.plan else {
            return flights::recovery_buttons(ui, ship, context);
        };
        widgets::caption(ui, &format!("Speed · now {}", view.ship(ship).speed));
        ui.spacing_mut().slider_width = ui.available_width() - 64.0;
        ui.add(Slider::new(speed, speeds).trailing_fill(true));

        if most > 0 {
            widgets::caption(ui, "Turns · port (Q), starboard (E)");
        }
        let mut choices: Vec<i8> = movement::possible_turns(view).chain([0]).collect();
        choices.sort();
        for row in 0..most.min(turns.len() + 1) {
            widgets::cells(ui, &choices, |ui, &steps| {
                let label = if steps == 0 {
                    "–".to_owned()
                } else {
                    format!("{}°", i16::from(steps.abs()) * STEP)
                };
                if ui
                    .add(
                        widgets::choice(&label, turns.get(row).copied().unwrap_or(0) == steps)
                            .small(),
                    )
                    .clicked()
                {
                    match turns.get_mut(row) {
                        Some(turn) => *turn = steps,
                        None => turns.push(steps),
                    }
                    turns.retain(|turn| *turn != 0);
                }
            });
        }
        if most > 1 && !view.roster.options.ships_tactical_factor {
            let by_key = widgets::pressed(ui, Modifiers::NONE, Key::W);
            self.weaving ^= by_key;
            if ui.checkbox(&mut self.weaving, "Weave with every turn (W)").changed() || by_key {
                self.swing(0);
            }
        }
    }

    pub fn trigger(&mut self, ui: &mut Ui, together: bool, context: &mut ControlContext) {
        let view = context.view;
        let course = movement::course(view, self.ship, &self.plan);
        let evasion = course.evasion;
        widgets::caption(ui, "As a target, after this move");
        context.rules.working(ui, &tactics::as_target_after(view, &course), "Tactical Factor", "");
        if view.enemies(self.ship).any(|enemy| tactics::computed(view, enemy).is_some()) {
            ui.label(muted("An enemy with a Tactical Computer uses that instead.").size(12.0));
        }
        if let spoilt @ 1.. = tactics::as_shooter(view, self.ship, evasion) {
            ui.label(
                muted(format!("Its turns also add {spoilt} to the TF of its own shots."))
                    .size(12.0),
            );
        }
        for course in self.courses(view, together) {
            if let Some(mishap) = outlook::mishap(view, &course) {
                let text = format!("{}: {mishap}.", view.spec(course.ship).name);
                ui.label(muted(text).size(12.0).color(theme::LOSS));
            }
        }
        let moves = self.moves(view, together);
        let who = if moves.len() > 1 {
            &view.roster.squadron(view.spec(self.ship).squadron).name
        } else {
            &view.spec(self.ship).name
        };
        let (button, order) =
            (widgets::filled(&format!("Move {who} (Enter)"), theme::BLUE), Order::Move(moves));
        let allowed = if context.shared { Ok(()) } else { context.check(&order) };
        if widgets::wide(ui, |ui| widgets::action(ui, button, allowed, Some(Key::Enter))) {
            context.give(order);
        }
        context.rules.link(ui, "Moving");
    }

    /// `picking` is whether a click would choose another ship.
    pub fn table(
        &mut self,
        surface: &Surface,
        together: bool,
        picking: bool,
        context: &mut ControlContext,
    ) {
        let view = context.view;
        let clicked = surface.pointer.filter(|_| surface.clicked && !picking);
        let in_reach = |&at: &Vec2| context.quick && !picking && self.grabs(at, view);
        let followed = surface.pointer.filter(in_reach);
        if let Some(goal) = surface.dragged.or(clicked).or(followed) {
            self.plan = self.towards(view, goal);
        }
        if surface.right_clicked || followed.and(clicked).is_some() {
            context.give(Order::Move(self.moves(view, together)));
        }
        let colour = theme::side_colour(view.spec(self.ship).side);
        if self.supposed.is_none() {
            self.region(surface, view);
        }
        if let Some(at) = surface
            .pointer
            .filter(|&at| !picking && surface.hovered.is_none() && self.grabs(at, view))
        {
            let course = movement::course(view, self.ship, &self.towards(view, at));
            surface.course(
                [place(view.ship(self.ship).at)].into_iter().chain(waypoints(&course)),
                theme::TEXT,
            );
            outlook::from_there(surface, view, &course, at);
        }
        for course in self.courses(view, together) {
            let from = place(view.ship(course.ship).at);
            let mishap = outlook::mishap(view, &course);
            let stroke = Stroke::new(1.5, if mishap.is_some() { theme::LOSS } else { colour });
            surface.line([from].into_iter().chain(waypoints(&course)), stroke);
            if let Some(mishap) = mishap {
                surface.tag_above(course.ship, &capitalised(&mishap), theme::LOSS);
            }
            surface.points(course.via.iter().copied().map(place)).into_iter().for_each(|turn| {
                surface.painter.circle_filled(turn, 2.5, theme::TEXT);
            });
            surface.ghosts.borrow_mut().push(Ghost {
                ship: course.ship,
                at: place(course.to),
                heading: radians(course.heading),
            });
            if course.ship == self.ship {
                outlook::at_ghost(surface, view, &course);
            }
        }
    }

    fn region(&self, surface: &Surface, view: &View) {
        let from = place(view.ship(self.ship).at);
        let colour = theme::side_colour(view.spec(self.ship).side);
        if view.spec(self.ship).flight {
            let radius = f32::from(view.tables().fighters.speed) * surface.framing.zoom;
            surface.painter.circle(
                surface.framing.to_screen(from),
                radius,
                colour.gamma_multiply(0.08),
                (1.0, colour.gamma_multiply(0.5)),
            );
            return;
        }
        let (slowest, fastest) = movement::speeds(view, self.ship).into_inner();
        let edges: Vec<_> = self
            .curves()
            .map(|curve| [slowest, fastest].map(|speed| from + curve.reach * f32::from(speed)))
            .collect();
        surface.band(&edges, colour.gamma_multiply(0.18));
        let outline =
            edges.iter().map(|edge| edge[0]).chain(edges.iter().rev().map(|edge| edge[1]));
        surface.line(
            outline.chain(edges.first().map(|edge| edge[0])),
            Stroke::new(1.0, colour.gamma_multiply(0.5)),
        );
    }
}
