//! The calculators, as forms whose answers follow every change.

use std::ops::RangeInclusive;

use bevy_egui::egui::{Context, DragValue, ScrollArea, Ui, emath::Numeric};
use clap::ValueEnum;

use crate::{
    Error,
    app::{
        panels::odds,
        theme,
        widgets::{
            self, Scrolling,
            forms::{number, one_of, stepped},
            muted,
        },
    },
    calc::{
        Answer,
        battle_cry::{self, TargetStance, Weapon},
        encounter_one, fleet_combat,
    },
    content::Content,
    game::{D10, SetupError},
    rules::{
        self,
        battle_cry::BattleCry,
        encounter_one::{EncounterOne, design::MOST_SHIELDS},
        fleet_combat::{FleetCombat, patterns::Complexity},
    },
};

const MOST_POOLS: usize = 12;

#[derive(Clone, PartialEq)]
enum Question {
    Volley(battle_cry::Volley),
    Design(battle_cry::Design),
    Beam(encounter_one::Beam),
    Maneuver(fleet_combat::Maneuver),
    WingVolley(fleet_combat::Volley),
}

pub struct Calculators {
    questions: [(&'static str, Question); 5],
    chosen: usize,
    answered: Option<(Question, Result<Answer, SetupError>)>,
    /// Battles that hold the built-in tables.
    battle_cry: rules::battle_cry::state::State,
    encounter_one: rules::encounter_one::state::State,
    fleet_combat: rules::fleet_combat::state::State,
}

impl Calculators {
    pub fn new() -> Result<Self, Error> {
        let volley = battle_cry::Volley {
            dice: vec![6, 6],
            tn: 6,
            weapon: Weapon::Laser,
            shields: 2.0,
            armor: 1.0,
            hp: 4,
            stance: None,
        };
        let design = battle_cry::Design {
            armor: 2,
            lasers: 4,
            shields: 2,
            hp: 4,
            speed: 3,
            ..Default::default()
        };
        let beam =
            encounter_one::Beam { strength: 12, range: 40, mass: 12, tf: 8, shields: vec![3] };
        let maneuver =
            fleet_combat::Maneuver { skill: 60, complexity: Complexity::ALL[1], small: false };
        Ok(Self {
            questions: [
                ("Battle Cry volley", Question::Volley(volley)),
                ("Battle Cry design", Question::Design(design)),
                ("Encounter One beam", Question::Beam(beam)),
                ("Fleet Combat pattern", Question::Maneuver(maneuver)),
                (
                    "Fleet Combat volley",
                    Question::WingVolley(fleet_combat::Volley {
                        skill: 60,
                        offense: 50,
                        defense: 8,
                    }),
                ),
            ],
            chosen: 0,
            answered: None,
            battle_cry: BattleCry::specimen()?,
            encounter_one: EncounterOne::specimen()?,
            fleet_combat: FleetCombat::specimen()?,
        })
    }

    /// Shows them on their own, and returns whether they were closed.
    pub fn dialog(&mut self, ctx: &Context) -> bool {
        let mut closed = false;
        let dismissed = widgets::dialog(ctx, "Calculators", 860.0, |ui| {
            ui.vertical(|ui| {
                ui.set_height((ctx.viewport_rect().height() - 200.0).min(500.0));
                self.show(ui);
            });
            closed = ui.button("Close").clicked();
        });
        closed || dismissed
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let titles: Vec<_> = self.questions.iter().map(|(title, _)| *title).enumerate().collect();
        one_of(ui, &mut self.chosen, &titles);
        ScrollArea::vertical().auto_shrink(false).reaching(ui, |ui| {
            widgets::halves(ui, |[left, right]| {
                form(left, &mut self.questions[self.chosen].1);
                left.label(muted("The odds are exact, and use the built-in tables."));
                let question = &self.questions[self.chosen].1;
                let answered = self.answered.take().filter(|(asked, _)| asked == question);
                let answered =
                    answered.unwrap_or_else(|| (question.clone(), self.answer(question)));
                match &self.answered.insert(answered).1 {
                    Ok(answer) => show_answer(right, answer),
                    Err(cause) => drop(right.colored_label(theme::GOLD, cause.sentence())),
                }
            })
        });
    }

    fn answer(&self, question: &Question) -> Result<Answer, SetupError> {
        match question {
            Question::Volley(volley) => volley.answer(self.battle_cry.tables()),
            Question::Design(design) => design.answer(self.battle_cry.tables()),
            Question::Beam(beam) => beam.answer(self.encounter_one.chart()),
            Question::Maneuver(maneuver) => Ok(maneuver.answer(self.fleet_combat.tables())),
            Question::WingVolley(volley) => Ok(volley.answer(self.fleet_combat.tables())),
        }
    }
}

fn show_answer(ui: &mut Ui, answer: &Answer) {
    ui.spacing_mut().item_spacing.y = 3.0;
    for (name, value) in &answer.lines {
        widgets::row(ui, name, widgets::strong(value));
    }
    for plot in &answer.plots {
        widgets::caption(ui, plot.title);
        odds::histogram(ui, &plot.chances, 130.0, |_| ("", theme::BLUE));
    }
}

fn form(ui: &mut Ui, question: &mut Question) {
    match question {
        Question::Volley(volley) => {
            list(
                ui,
                "Each ship’s dice, in the order that they fire",
                &mut volley.dice,
                1..=MOST_POOLS,
                1..=battle_cry::MOST_DICE,
            );
            let weapons = Weapon::value_variants().iter().map(|&one| (one, format!("{one:?}")));
            one_of(ui, &mut volley.weapon, &Vec::from_iter(weapons));
            number(ui, "target number", &mut volley.tn, 1..=D10);
            widgets::caption(ui, "The target");
            for (label, points) in [("shields", &mut volley.shields), ("armor", &mut volley.armor)]
            {
                stepped(ui, label, points, 0.0..=u8::MAX.into(), 0.5);
                *points = (*points * 2.0).round() / 2.0;
            }
            number(ui, "HP", &mut volley.hp, 1..=u8::MAX);
            let stances = [
                (None, "No stance"),
                (Some(TargetStance::FullAttack), "Full Attack"),
                (Some(TargetStance::FullDefense), "Full Defense"),
            ];
            one_of(ui, &mut volley.stance, &stances);
        }
        Question::Design(battle_cry::Design {
            armor,
            lasers,
            lances,
            missiles,
            shields,
            aa,
            hp,
            ecm,
            speed,
        }) => {
            let parts = [
                ("laser dice", lasers),
                ("lance dice", lances),
                ("missile dice", missiles),
                ("shields", shields),
                ("armor", armor),
                ("HP", hp),
                ("AA", aa),
                ("ECM", ecm),
                ("speed", speed),
            ];
            parts.into_iter().for_each(|(label, count)| number(ui, label, count, 0..=u8::MAX));
        }
        Question::Beam(beam) => {
            number(ui, "strength of the volley", &mut beam.strength, 1..=u8::MAX);
            number(ui, "range, in M", &mut beam.range, 0..=u16::MAX);
            number(ui, "the target’s Mass", &mut beam.mass, 1..=u8::MAX);
            number(ui, "Tactical Factor", &mut beam.tf, 0..=u16::MAX);
            list(ui, "Shields in the way", &mut beam.shields, 0..=MOST_SHIELDS, 1..=u8::MAX);
        }
        Question::Maneuver(maneuver) => {
            number(ui, "Fleet skill", &mut maneuver.skill, 0..=u8::MAX);
            one_of(
                ui,
                &mut maneuver.complexity,
                &Complexity::ALL.map(|complexity| (complexity, format!("{complexity:?}"))),
            );
            ui.checkbox(&mut maneuver.small, "The wing’s ships are small");
        }
        Question::WingVolley(volley) => {
            number(ui, "Fleet skill, with its modifiers", &mut volley.skill, -200..=300);
            number(ui, "Offense", &mut volley.offense, 0..=u16::MAX);
            number(ui, "the target’s Defense", &mut volley.defense, 1..=u16::MAX);
        }
    }
}

fn list<N: Numeric>(
    ui: &mut Ui,
    label: &str,
    numbers: &mut Vec<N>,
    lengths: RangeInclusive<usize>,
    range: RangeInclusive<N>,
) {
    widgets::caption(ui, label);
    ui.horizontal_wrapped(|ui| {
        for number in numbers.iter_mut() {
            ui.add(DragValue::new(number).range(range.clone()).speed(0.1));
        }
        if numbers.len() < *lengths.end() && ui.button("More").clicked() {
            numbers.push(*numbers.last().unwrap_or(range.start()));
        }
        if numbers.len() > *lengths.start() && ui.button("Fewer").clicked() {
            numbers.pop();
        }
    });
}
