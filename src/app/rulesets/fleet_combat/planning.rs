//! Choosing each wing's patterns, with the chance and the worth of every one.

use bevy_egui::egui::{Button, Key, Ui, vec2};

use super::{ControlContext, View, sheet};
use crate::{
    app::{
        theme,
        widgets::{self, muted, percent},
    },
    game::{Citation, Ruleset, Seat},
    rules::fleet_combat::{
        FleetCombat, WingId, advice,
        figures::Weapon,
        firing::Shot,
        maneuver::{self, Difficulty},
        odds::{Forecast, Prospects},
        orders::Order,
        pairing,
        patterns::{PatternId, Role},
        plans::{self, Habit, Plan, StandingOrders},
        refusal::Refusal,
    },
};

pub struct Planning {
    round: u16,
    /// Each starts as the one with the best odds.
    plans: Vec<(WingId, Plan)>,
    role: Role,
    /// The list on show, which is worked out only when its wing, plan or role changes.
    list: Option<((WingId, Plan, Role), Vec<Choice>)>,
}

struct Choice {
    pattern: Option<PatternId>,
    /// It and the other patterns that have the same effect.
    alike: Vec<PatternId>,
    /// The plan that has it, and what that is worth.
    outcome: Result<(Plan, Forecast), String>,
    difficulty: Option<Difficulty>,
}

fn choices(view: &View, wing: WingId, plan: Plan, role: Role) -> Vec<Choice> {
    let prospects = Prospects::of(view, wing);
    let held = if role == Role::Attack { plan.attack } else { plan.evasion };
    let choice = |alike: Vec<PatternId>| {
        let pattern = held.filter(|held| alike.contains(held)).or(alike.first().copied());
        // A pattern that allows no other takes the other's place.
        let (both, alone) = match role {
            Role::Attack => {
                (Plan { attack: pattern, ..plan }, Plan { attack: pattern, evasion: None, ..plan })
            }
            Role::Evasion => {
                (Plan { evasion: pattern, ..plan }, Plan { attack: None, evasion: pattern, ..plan })
            }
        };
        let legal =
            |plan| plans::check(view, wing, plan).map(|()| (plan, prospects.forecast(plan)));
        let difficulty = pattern.map(|pattern| match role {
            Role::Attack => {
                Difficulty::of(view, wing, view.roster.pattern(pattern).complexity_for(1))
            }
            Role::Evasion => maneuver::evasion_difficulty(
                view,
                wing,
                pattern,
                prospects.first_evasion(pattern).unwrap_or(0),
            ),
        });
        Choice {
            pattern,
            alike,
            outcome: legal(both).or_else(|_| legal(alone)).map_err(|why| why.to_string()),
            difficulty,
        }
    };
    let mut choices: Vec<_> =
        [Vec::new()].into_iter().chain(plans::known_alike(view, wing, role)).map(choice).collect();
    let worth = |choice: &Choice| {
        choice.outcome.as_ref().map_or(f64::MIN, |(_, forecast)| forecast.dealt - forecast.taken)
    };
    choices.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
    choices
}

impl Planning {
    /// What was chosen `earlier` in the same round is kept.
    pub fn new(view: &View, seat: Seat, earlier: Option<Self>) -> Self {
        let kept = earlier
            .filter(|earlier| earlier.round == view.round)
            .map_or(Vec::new(), |earlier| earlier.plans);
        let plan = |wing| {
            let kept = kept
                .iter()
                .copied()
                .find(|&(own, plan)| own == wing && plans::check(view, wing, plan).is_ok());
            kept.unwrap_or_else(|| (wing, advice::plan(view, wing, StandingOrders::BY_THE_ODDS)))
        };
        Self {
            round: view.round,
            plans: plans::owed(view, seat).map(plan).collect(),
            role: Role::Attack,
            list: None,
        }
    }

    pub fn prompt(
        &mut self,
        ui: &mut Ui,
        wing: &mut Option<WingId>,
        context: &ControlContext,
    ) -> String {
        if self.plans.len() > 1
            && widgets::action(ui, Button::new("Next wing (N)"), Ok(()), Some(Key::N))
        {
            let wings = || self.plans.iter().map(|&(wing, _)| wing);
            (*wing, self.role) =
                (wings().find(|&next| Some(next) > *wing).or(wings().next()), Role::Attack);
        }
        let mut others =
            context.view.roster.lineup.seats().filter(|&seat| Some(seat) != context.turn);
        let last = others.all(|seat| plans::owed(context.view, seat).next().is_none());
        let watch = if last && FleetCombat::has_secrets(context.view) {
            " Everyone may watch once you have sealed them."
        } else {
            ""
        };
        format!("choose patterns on the right. The best by the odds are set.{watch}")
    }

    pub fn sheet(&mut self, ui: &mut Ui, wing: WingId, context: &mut ControlContext) {
        let view = context.view;
        let Some((_, plan)) = self.plans.iter_mut().find(|(own, _)| *own == wing) else { return };
        let attacks =
            pairing::attack_of(view, wing).is_some_and(|(_, attack)| attack.combined.is_none());
        let role = if attacks { self.role } else { Role::Evasion };
        let name = |pattern: Option<PatternId>| {
            pattern.map_or("none", |pattern| &view.roster.pattern(pattern).name)
        };
        ui.add_space(4.0);
        let tabs = [
            (Role::Attack, format!("Attack: {}", name(plan.attack))),
            (Role::Evasion, format!("Evasion: {}", name(plan.evasion))),
        ];
        widgets::cells(ui, &tabs, |ui, (tab, label)| {
            let allowed = widgets::unless(attacks || *tab == Role::Evasion, Refusal::NotAttacking);
            if widgets::action(ui, widgets::choice(label, role == *tab).truncate(), allowed, None) {
                self.role = *tab;
            }
        });
        let key = (wing, *plan, role);
        self.list.take_if(|(listed, _)| *listed != key);
        let (_, list) = self.list.get_or_insert_with(|| (key, choices(view, wing, *plan, role)));
        widgets::row(
            ui,
            muted(if role == Role::Attack {
                "To its aim, chance to fly"
            } else {
                "To their aim, chance to fly"
            })
            .size(11.0),
            muted("deal · take  ").size(11.0),
        );
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let held = if role == Role::Attack { plan.attack } else { plan.evasion };
            for choice in &*list {
                if let Some(chosen) = choice.row(ui, view, wing, held == choice.pattern) {
                    *plan = chosen;
                }
                if let Some(difficulty) =
                    choice.difficulty.as_ref().filter(|_| held == choice.pattern)
                {
                    ui.indent("working", |ui| {
                        context.rules.small_print(
                            ui,
                            &working(difficulty),
                            Citation::all_in(&difficulty.skill),
                        );
                        let flown =
                            if role == Role::Attack { &mut plan.attack } else { &mut plan.evasion };
                        *flown = choice.other_names(ui, view).or(*flown);
                    });
                }
            }
        });
        let figures = view.figures(wing);
        if figures.has_second_weapon() {
            widgets::cells(ui, &[Weapon::Main, Weapon::Second], |ui, &weapon| {
                let label = format!("{weapon:?} weapon: {}", figures.offense[weapon as usize]);
                if ui.add(widgets::choice(&label, plan.weapon == weapon)).clicked() {
                    plan.weapon = weapon;
                }
            });
        }
        if ui
            .button("Fly these from now on")
            .on_hover_text("Makes them this wing’s standing orders.")
            .clicked()
        {
            let attack = if attacks { Habit::Always(plan.attack) } else { Habit::BestOdds };
            let orders = StandingOrders {
                chooses_target: false,
                attack,
                evasion: Habit::Always(plan.evasion),
            };
            context.give(Order::SetStandingOrders(vec![(wing, Some(orders))]));
        }
        if let Some(target) = Prospects::of(view, wing).mark() {
            sheet::volley(
                ui,
                context,
                Shot { weapon: plan.weapon, ..Shot::plain(view, wing, target) },
            );
        }
    }

    pub fn trigger(&self, ui: &mut Ui, context: &mut ControlContext) {
        let order = Order::Seal(self.plans.clone());
        ui.add_space(4.0);
        let label = match self.plans[..] {
            [(wing, _)] => format!("Seal {}’s patterns", context.view.name(wing)),
            _ => format!("Seal all {} wings’ patterns", self.plans.len()),
        };
        if widgets::confirm(ui, &label, context.check(&order)) {
            context.give(order);
        }
        context.rules.link(ui, "Patterns");
    }
}

/// As in "Challenging: it must roll 55 − 14 complexity = 41 or less."
fn working(Difficulty { complexity, skill, off_roll }: &Difficulty) -> String {
    match off_roll {
        0 => format!("{complexity:?}: it must roll {skill} or less."),
        _ => format!("{complexity:?}: it must roll {skill} or less, with {off_roll} off the roll."),
    }
}

impl Choice {
    /// The patterns that are alike differ in how they look. Returns the one that was clicked.
    fn other_names(&self, ui: &mut Ui, view: &View) -> Option<PatternId> {
        let mut clicked = None;
        if self.alike.len() > 1 {
            ui.horizontal_wrapped(|ui| {
                (ui.spacing_mut().item_spacing, ui.spacing_mut().button_padding) =
                    (vec2(3.0, 3.0), vec2(5.0, 1.0));
                for &id in &self.alike {
                    let pattern = view.roster.pattern(id);
                    let button =
                        ui.add(widgets::choice(&pattern.name, self.pattern == Some(id)).small());
                    clicked = clicked
                        .or(button.on_hover_text(&pattern.description).clicked().then_some(id));
                }
            });
        }
        clicked
    }

    /// Returns its plan if it was clicked.
    fn row(&self, ui: &mut Ui, view: &View, wing: WingId, held: bool) -> Option<Plan> {
        let flown = self.pattern.zip(self.difficulty.as_ref());
        let chances =
            |difficulty: &Difficulty| difficulty.chances(&view.tables().maneuvers).map(percent);
        let name = flown.map_or("No pattern".to_owned(), |(pattern, difficulty)| {
            let benefit = match maneuver::plain_benefit(view, wing, pattern) {
                0 => String::new(),
                benefit => format!(
                    "{}{benefit}, ",
                    if view.roster.pattern(pattern).role == Role::Attack { '+' } else { '−' }
                ),
            };
            let others = match self.alike.len() {
                ..=1 => String::new(),
                all => format!(" ({all})"),
            };
            format!(
                "{benefit}{} · {}{others}",
                chances(difficulty)[0],
                view.roster.pattern(pattern).name
            )
        });
        let figures = self.outcome.as_ref().map_or(String::new(), |(_, forecast)| {
            format!("{:.1} · {:.1}", forecast.dealt, forecast.taken)
        });
        let row = ui
            .add_enabled_ui(self.outcome.is_ok(), |ui| widgets::option(ui, held, name, figures))
            .inner;
        let explain = |ui: &mut Ui| {
            let Some((pattern, difficulty)) = flown else {
                return drop(
                    ui.label("A target that does not evade fires back before it takes damage."),
                );
            };
            let [success, _, dramatic] = chances(difficulty);
            ui.label(&view.roster.pattern(pattern).description);
            ui.label(muted(working(difficulty)));
            ui.label(muted(format!(
                "It succeeds {success} of the time, and fails dramatically {dramatic}."
            )));
            ui.label(muted(format!(
                "This wing can gain at most {} a round.",
                maneuver::cap(view, wing)
            )));
            self.outcome.as_ref().err().map(|why| ui.colored_label(theme::GOLD, why));
        };
        let clicked = row.on_hover_ui(explain).on_disabled_hover_ui(explain).clicked();
        self.outcome.as_ref().ok().filter(|_| clicked).map(|&(plan, _)| plan)
    }
}
