//! Choosing each wing's patterns, with the chance and the worth of every one.

use bevy_egui::egui::{Button, Key, Ui};

use super::{
    ControlContext, View, guessing,
    pattern_rows::{self, Choice},
    sheet,
};
use crate::{
    app::widgets,
    game::{Ruleset, Seat},
    rules::fleet_combat::{
        FleetCombat, WingId, advice,
        figures::Weapon,
        firing::Shot,
        odds::Prospects,
        orders::Order,
        pairing,
        patterns::{PatternId, Role},
        plans::{self, Habit, Plan, StandingOrders},
        reading,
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
        match reading::is_on(context.view) {
            true => format!(
                "guess which way the enemy goes, on the right. They may expect what is set.{watch}"
            ),
            false => format!("choose patterns on the right. The best by the odds are set.{watch}"),
        }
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
        let (_, list) =
            self.list.get_or_insert_with(|| (key, pattern_rows::choices(view, wing, *plan, role)));
        if reading::is_on(view) {
            guessing::clues(ui, view, wing, role);
        }
        pattern_rows::headings(ui, view, wing, role);
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            match reading::is_on(view) {
                true => guessing::rows(ui, (wing, role), list, plan, context),
                false => list.iter().for_each(|choice| choice.show(ui, wing, plan, context)),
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
        // No pattern can be flown in every round while the enemy is being read.
        if !reading::is_on(view)
            && ui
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
            _ => "Seal all your wings’ patterns".to_owned(),
        };
        if widgets::confirm(ui, &label, context.check(&order)) {
            context.give(order);
        }
        context
            .rules
            .link(ui, if reading::is_on(context.view) { "Reading the enemy" } else { "Patterns" });
    }
}
