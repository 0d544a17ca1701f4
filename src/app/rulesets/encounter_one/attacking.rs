//! Putting a squadron's attack together.

use bevy_egui::egui::{Button, Key, Stroke, Ui};

use super::{ControlContext, View, outlook, overlays, place};
use crate::{
    app::{
        panels,
        table::surface::Surface,
        theme,
        widgets::{self, muted, percent},
    },
    game::{ShipId, SquadronId, chance, counted},
    rules::encounter_one::{
        design::Weapon,
        firing::{self, Aim},
        odds,
        orders::Order,
        refusal::Refusal,
        salvo::{self, Salvo},
        state::Strike,
        tactics::Rule,
    },
};

pub struct AttackPlan {
    /// The selected ship.
    ship: ShipId,
    choice: Choice,
    salvos: Vec<Salvo>,
    /// The strike whose working and odds are shown.
    traced: Option<Strike>,
    losses: outlook::Losses,
}

/// Which weapons a click on an enemy aims.
#[derive(Clone, Copy, PartialEq)]
enum Choice {
    All,
    Kind(Weapon),
    Slot(u8),
}

/// As in "Beams 15" and "2 Bolts".
pub fn name(strike: Strike) -> String {
    match strike.weapon {
        Weapon::Beam => format!("Beams {}", strike.size),
        Weapon::Bolt => counted(strike.size, "Bolt", "Bolts"),
        Weapon::Dart => counted(strike.size, "Dart", "Darts"),
        Weapon::Fighters => counted(strike.size, "fighter", "fighters"),
    }
}

fn expected_hits(view: &View, strike: Strike) -> f64 {
    firing::aim(view, strike).map_or(0.0, |aim| chance::mean(&odds::of_strike(view, &aim)))
}

impl AttackPlan {
    pub fn new(ship: ShipId) -> Self {
        Self {
            ship,
            choice: Choice::All,
            salvos: Vec::new(),
            traced: None,
            losses: Default::default(),
        }
    }

    /// Another ship of the same squadron, whose attack is still being put together.
    pub fn take(&mut self, ship: ShipId) {
        (self.ship, self.choice) = (ship, Choice::All);
    }

    pub fn target(&self) -> Option<ShipId> {
        self.traced.map(|strike| strike.target)
    }

    pub fn traced(&self, view: &View) -> Option<Aim> {
        firing::aim(view, self.traced?).ok()
    }

    pub fn chosen_slot(&self) -> Option<u8> {
        if let Choice::Slot(slot) = self.choice { Some(slot) } else { None }
    }

    fn squadron(&self, view: &View) -> SquadronId {
        view.spec(self.ship).squadron
    }

    fn order(&self, view: &View) -> Order {
        Order::Attack(self.squadron(view), self.salvos.clone())
    }

    /// The chosen weapons that can hurt the target.
    fn bearing(&self, view: &View, target: ShipId, together: bool) -> Vec<Salvo> {
        let together = together && self.chosen_slot().is_none();
        let ships = view.members(self.squadron(view)).filter(|&ship| together || ship == self.ship);
        let salvo = |ship| {
            let chosen = |slot| match self.choice {
                Choice::All => true,
                Choice::Kind(kind) => {
                    view.sheet(ship).system(slot).item.weapon().is_some_and(|mount| mount.0 == kind)
                }
                Choice::Slot(chosen) => slot == chosen,
            };
            salvo::of_chosen(view, ship, target, chosen)
                .filter(|_| self.choice == Choice::All || !view.spec(ship).flight)
        };
        ships.filter_map(salvo).collect()
    }

    /// Turns the chosen weapons on the target, and fires if they already are. Returns whether any bears.
    pub fn aim_at(&mut self, target: ShipId, together: bool, context: &mut ControlContext) -> bool {
        let (view, before) = (context.view, self.salvos.clone());
        let bearing = self.bearing(view, target, together);
        for new in &bearing {
            let mut slots = new.slots.to_vec();
            for old in self.salvos.iter_mut().filter(|old| old.ship == new.ship) {
                if old.target == target {
                    slots.extend(old.slots.take());
                }
                old.slots.retain(|slot| !new.slots.contains(slot));
            }
            // What is left of a split volley may be too weak to fire.
            let rest = |old: &Salvo| match old.ship == new.ship {
                true if view.spec(old.ship).flight => None,
                true => {
                    salvo::of_chosen(view, old.ship, old.target, |slot| old.slots.contains(&slot))
                }
                false => Some(old.clone()),
            };
            self.salvos = self.salvos.iter().filter_map(rest).collect();
            self.salvos
                .extend(salvo::of_chosen(view, new.ship, target, |slot| slots.contains(&slot)));
        }
        self.salvos.sort_by_key(|salvo| (salvo.ship, salvo.target));
        let again = self.salvos == before && self.target() == Some(target);
        // With only some weapons chosen, the rest are still to be aimed.
        let whole = context.quick && together && self.choice == Choice::All;
        if !bearing.is_empty() && (again || whole) {
            context.give(self.order(view));
        }
        self.trace_first(view, |strike| strike.target == target);
        !bearing.is_empty() || !self.salvos.is_empty()
    }

    fn trace_first(&mut self, view: &View, wanted: impl Fn(Strike) -> bool) {
        let strikes = salvo::sequence(view, &self.salvos).into_iter();
        self.traced = strikes.min_by_key(|&strike| (!wanted(strike), strike.ship != self.ship));
    }

    pub fn prompt(&mut self, ui: &mut Ui, context: &mut ControlContext) -> String {
        let (view, squadron) = (context.view, self.squadron(context.view));
        let name = &view.roster.squadron(squadron).name;
        if let Some(target) = self.target() {
            if widgets::action(ui, Button::new("Start again (Esc)"), Ok(()), Some(Key::Escape)) {
                *self = Self::new(self.ship);
            }
            return format!(
                "aim more of {name}’s weapons, or click {} again to fire all that are aimed.",
                context.name(target)
            );
        }
        let at_will = salvo::at_will(view, squadron);
        if widgets::action(ui, Button::new("Hold fire (H)"), Ok(()), Some(Key::H))
            || context.quick && at_will.is_empty()
        {
            context.give(self.order(view));
        }
        if at_will.is_empty() {
            return format!("{name} has nothing in its arcs and in range.");
        }
        if widgets::action(ui, Button::new("Aim all at nearest (A)"), Ok(()), Some(Key::A)) {
            self.salvos = at_will;
            self.trace_first(view, |_| true);
        }
        format!(
            "click a marked enemy to {} with {name}.",
            if context.quick { "fire" } else { "aim" }
        )
    }

    /// `clicked` is a weapon that was clicked on the record sheet.
    pub fn sheet(&mut self, ui: &mut Ui, clicked: Option<u8>, context: &mut ControlContext) {
        let view = context.view;
        if let Some(slot) = clicked {
            self.choice =
                if self.chosen_slot() == Some(slot) { Choice::All } else { Choice::Slot(slot) };
        }
        let choices = [
            ("All", Choice::All, Key::Num0),
            ("Beams", Choice::Kind(Weapon::Beam), Key::Num1),
            ("Bolts", Choice::Kind(Weapon::Bolt), Key::Num2),
            ("Darts", Choice::Kind(Weapon::Dart), Key::Num3),
        ];
        widgets::cells(ui, &choices, |ui, &(label, choice, key)| {
            if widgets::action(ui, widgets::choice(label, self.choice == choice), Ok(()), Some(key))
            {
                self.choice = choice;
            }
        });
        let Some(aim) = self.traced(view) else { return };
        widgets::caption(
            ui,
            &format!(
                "{} on {}, {} M",
                name(aim.strike),
                context.name(aim.strike.target),
                aim.range
            ),
        );
        context.rules.working(ui, &aim.tactical_factor, "Tactical Factor", "");
        widgets::caption(ui, "The attack, and hits expected");
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;

            for strike in salvo::sequence(view, &self.salvos) {
                let text = format!(
                    "{}: {} on {}",
                    context.name(strike.ship),
                    name(strike),
                    context.name(strike.target)
                );
                let hits = format!("{:.1}", expected_hits(view, strike));
                if widgets::option(ui, self.traced == Some(strike), text, hits).clicked() {
                    self.traced = Some(strike);
                }
            }
            let idle = view.members(self.squadron(view)).filter(|&ship| {
                view.enemies(ship).all(|enemy| salvo::broadside(view, ship, enemy).is_none())
            });
            for ship in idle {
                ui.label(
                    muted(format!("{} has no enemy in its arcs and in range.", context.name(ship)))
                        .size(12.0),
                );
            }
        });
    }

    pub fn trigger(&mut self, ui: &mut Ui, context: &mut ControlContext) {
        let view = context.view;
        let Some(aim) = self.traced(view) else { return context.rules.link(ui, "Attacking") };
        let (hits, Strike { weapon, target, .. }) = (odds::of_strike(view, &aim), aim.strike);
        let kind = if view.hides(target) { "Odds by what you know" } else { "Exact odds of hits" };
        widgets::caption(ui, &format!("{kind} · {}", name(aim.strike)));
        let height = (ui.ctx().viewport_rect().height() * 0.13).min(130.0);
        panels::odds::histogram(ui, &hits, height, |hits| {
            ("", if hits == 0 { theme::MUTED } else { theme::HULL })
        });
        let proviso = match weapon {
            Weapon::Beam if view.hides(target) => ", against the shields that you know of",
            Weapon::Beam => "",
            _ => ", before point defence",
        };
        let summary = format!(
            "{} to hit, {:.2} hits expected{proviso}",
            percent(1.0 - hits[0]),
            chance::mean(&hits)
        );
        ui.label(muted(summary).size(12.0).color(theme::TEXT));
        let order = self.order(view);
        if widgets::confirm(ui, "Fire all that are aimed", context.check(&order)) {
            context.give(order);
        }
        let topic = ["Beams", "Missiles", "Missiles", "Fighters"][weapon as usize];
        context.rules.link(ui, topic);
    }

    /// Returns whether it has described the ship under the pointer.
    pub fn table(&mut self, surface: &Surface, together: bool, context: &ControlContext) -> bool {
        let (view, ship) = (context.view, context.view.ship(self.ship));
        if !view.spec(self.ship).flight {
            overlays::arcs(
                surface,
                ship.at,
                ship.heading,
                firing::reach(view, Weapon::Beam).into(),
            );
        }
        for weapon in [Weapon::Beam, Weapon::Bolt, Weapon::Dart, Weapon::Fighters] {
            let mounted = context.sheets.equipment(self.ship).any(|mount| {
                mount.condition.working && mount.weapon().is_some_and(|(fired, _)| fired == weapon)
            });
            if mounted || weapon == Weapon::Fighters && view.spec(self.ship).flight {
                overlays::range_ring(surface, view, place(ship.at), weapon);
            }
        }
        for target in view
            .enemies(self.ship)
            .filter(|&target| !self.bearing(view, target, together).is_empty())
        {
            surface.reticle(
                target,
                Stroke::new(if self.target() == Some(target) { 3.0 } else { 1.5 }, theme::GOLD),
            );
        }
        self.salvos.iter().for_each(|salvo| surface.line_of_fire(salvo.ship, salvo.target));

        let pointed_at = surface
            .hovered
            .filter(|&hovered| view.enemies(self.ship).any(|enemy| enemy == hovered));
        if let Some(target) = pointed_at.or(self.target()) {
            let salvos = if self.target() == Some(target) {
                self.salvos.clone()
            } else {
                self.bearing(view, target, together)
            };
            self.losses.show(surface, view, salvos, target);
        }
        let Some(target) = pointed_at else { return false };
        let strikes = salvo::sequence(view, &self.bearing(view, target, together));
        let line = |alike: &[Strike]| {
            let expected: f64 = alike.iter().map(|&strike| expected_hits(view, strike)).sum();
            let all = Strike { size: alike.iter().map(|strike| strike.size).sum(), ..alike[0] };
            format!("{}: {expected:.1} hits expected", name(all))
        };
        let mut lines: Vec<_> = strikes.chunk_by(|a, b| a.weapon == b.weapon).map(line).collect();
        if let Some(aim) = strikes.first().and_then(|&strike| firing::aim(view, strike).ok()) {
            let terms = aim.tactical_factor.lines().into_iter();
            let terrain = terms.filter(|term| matches!(term.rule, Rule::Asteroids | Rule::Nebula));
            lines.extend(terrain.map(|term| format!("TF +{} for the {}", term.value, term.label)));
        } else {
            lines = self.obstacles(view, target);
        }
        overlays::describe(surface, context, target, Some(self.ship), lines);
        true
    }

    /// Why none of the ship's weapons can fire on the target.
    fn obstacles(&self, view: &View, target: ShipId) -> Vec<String> {
        let (ship, mut reasons) = (self.ship, Vec::new());
        if view.ground().planets.meets(view.ship(ship).at, view.ship(target).at) {
            return vec![Refusal::Blocked.to_string()];
        }
        let alone = |slots: Vec<u8>| {
            salvo::check(view, &Salvo { ship, target, slots: slots.into_iter().collect() }).err()
        };
        for (slot, system) in
            view.sheet(ship).working().filter(|(_, system)| system.item.weapon().is_some())
        {
            reasons.extend(
                alone(vec![slot]).map(|refusal| format!("{}: {refusal}", system.item.name())),
            );
        }
        reasons.extend(
            alone(Vec::new()).filter(|_| view.spec(ship).flight).map(|refusal| refusal.to_string()),
        );
        reasons.dedup();
        reasons
    }
}
