//! The rows of the pattern chooser: what each pattern needs, and what it is worth.

use bevy_egui::egui::{Ui, vec2};

use super::{ControlContext, View};
use crate::{
    app::{
        theme,
        widgets::{self, muted, percent},
    },
    game::Citation,
    rules::fleet_combat::{
        WingId,
        maneuver::{self, Difficulty},
        odds::{Forecast, Prospects},
        patterns::{PatternId, Role},
        plans::{self, Plan},
        reading, terrain,
    },
};

pub struct Choice {
    role: Role,
    pub pattern: Option<PatternId>,
    /// It and the other patterns that have the same effect.
    alike: Vec<PatternId>,
    /// The plan that has it, and what that is worth.
    outcome: Result<(Plan, Forecast), String>,
    /// What it deals if this attack reads the enemy, or takes if this evasion is read.
    if_read: Option<f64>,
    difficulty: Option<Difficulty>,
}

/// Whether a reading turns on the wing's choice in that role.
pub fn is_guess(view: &View, wing: WingId, role: Role) -> bool {
    reading::is_on(view) && (role == Role::Attack || reading::guessers(view, wing).next().is_some())
}

/// The line above the rows, which says what their figures are.
pub fn headings(ui: &mut Ui, view: &View, wing: WingId, role: Role) {
    let name = ["To its aim, chance to fly", "To their aim, chance to fly"][role as usize];
    let figures = match is_guess(view, wing, role) {
        true => ["deal (if it reads) · take  ", "deal · take (if read)  "][role as usize],
        false => "deal · take  ",
    };
    widgets::row(ui, muted(name).size(11.0), muted(figures).size(11.0));
}

/// The best first.
pub fn choices(view: &View, wing: WingId, plan: Plan, role: Role) -> Vec<Choice> {
    let prospects = Prospects::of(view, wing);
    let (held, is_guess) = (plan.of_role(role), is_guess(view, wing, role));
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
        let outcome = legal(both).or_else(|_| legal(alone)).map_err(|why| why.to_string());
        let if_read = outcome.as_ref().ok().filter(|_| is_guess).and_then(|&(plan, _)| {
            let Forecast { dealt, taken } = prospects.forecast_if_read(plan);
            if role == Role::Attack { pattern.map(|_| dealt) } else { Some(taken) }
        });
        Choice { role, pattern, alike, outcome, if_read, difficulty }
    };
    let mut choices: Vec<_> =
        [Vec::new()].into_iter().chain(plans::known_alike(view, wing, role)).map(choice).collect();
    let worth = |choice: &Choice| {
        choice.outcome.as_ref().map_or(f64::MIN, |(_, forecast)| forecast.dealt - forecast.taken)
    };
    choices.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
    choices
}

/// As in "Challenging: it must roll 55 − 14 complexity = 41 or less."
fn working(Difficulty { complexity, skill, off_roll }: &Difficulty) -> String {
    match off_roll {
        0 => format!("{complexity:?}: it must roll {skill} or less."),
        _ => format!("{complexity:?}: it must roll {skill} or less, with {off_roll} off the roll."),
    }
}

impl Choice {
    pub fn is_legal(&self) -> bool {
        self.outcome.is_ok()
    }

    /// Its row, which a click puts in the `plan`, and its working while it is there.
    pub fn show(&self, ui: &mut Ui, wing: WingId, plan: &mut Plan, context: &mut ControlContext) {
        let (view, held) = (context.view, plan.of_role(self.role) == self.pattern);
        *plan = self.row(ui, view, wing, held).unwrap_or(*plan);
        let Some(difficulty) = self.difficulty.as_ref().filter(|_| held) else { return };
        ui.indent("working", |ui| {
            context.rules.small_print(
                ui,
                &working(difficulty),
                Citation::all_in(&difficulty.skill),
            );
            if let damage @ 1.. = terrain::collision_damage(view, wing) {
                ui.label(
                    muted(format!("If it fails, asteroids do it {damage} damage."))
                        .size(12.0)
                        .color(theme::GOLD),
                );
            }
            let flown =
                if self.role == Role::Attack { &mut plan.attack } else { &mut plan.evasion };
            *flown = self.other_names(ui, view).or(*flown);
        });
    }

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
            let Forecast { dealt, taken } = forecast;
            match (self.if_read, self.role) {
                (None, _) => format!("{dealt:.1} · {taken:.1}"),
                (Some(read), Role::Attack) => format!("{dealt:.1} ({read:.1}) · {taken:.1}"),
                (Some(read), Role::Evasion) => format!("{dealt:.1} · {taken:.1} ({read:.1})"),
            }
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
