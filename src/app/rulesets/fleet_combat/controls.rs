//! The selected wing, and the part of the controls that serves the current decision.

use bevy_egui::egui::{Panel, Ui};

use super::striking::Striking;
use super::{
    ControlContext,
    combining::Combining,
    declaring::{self, Autoplay},
    dividing::Dividing,
    overlays,
    planning::Planning,
    sheet,
    targeting::Targeting,
};
use crate::{
    app::{
        table::{surface::Surface, units::Focus},
        tabletop::Controls,
        widgets::{self, muted},
    },
    game::Seat,
    rules::fleet_combat::{
        FleetCombat, WingId, pairing, plans,
        state::{Decision, Stage},
    },
};

#[derive(Default)]
pub struct FleetCombatControls {
    wing: Option<WingId>,
    task: Task,
    autoplay: Autoplay,
}

#[derive(Default)]
enum Task {
    #[default]
    Watching,
    Dividing(Dividing),
    Declaring,
    Targeting(Targeting),
    Combining(Combining),
    Planning(Planning),
    Striking(Striking),
}

impl Controls<FleetCombat> for FleetCombatControls {
    fn refresh(&mut self, context: &ControlContext) {
        let view = context.view;
        let earlier = std::mem::take(&mut self.task);
        let asked = context.turn.and_then(|seat| Some((seat, view.decision_of(seat)?)));
        let Some((seat, decision)) = asked else { return };
        let own = self.wing.filter(|&wing| view.commanded_by(seat).any(|own| own == wing));
        let own = own.or(view.commanded_by(seat).next());
        (self.task, self.wing) = match decision {
            Decision::Divide => (Task::Dividing(Dividing::new(view, seat)), own),
            Decision::Declare => (Task::Declaring, own),
            Decision::Target(wing) => (Task::Targeting(Targeting::new(view, wing)), Some(wing)),
            Decision::Combine(target) => (
                Task::Combining(Combining::new(view, target)),
                pairing::attackers(view, target).next(),
            ),
            Decision::Patterns => {
                let earlier =
                    if let Task::Planning(earlier) = earlier { Some(earlier) } else { None };
                let wing = if earlier.is_some() { own.filter(|_| own == self.wing) } else { None };
                (
                    Task::Planning(Planning::new(view, seat, earlier)),
                    wing.or(plans::owed(view, seat).next()),
                )
            }
            Decision::Damage(wing) => (Task::Striking(Striking::new(wing)), Some(wing)),
            Decision::AnswerDraw => (Task::Watching, self.wing),
        };
    }

    fn focus(&self) -> Focus {
        Focus { wing: self.wing, ..Focus::default() }
    }

    fn deselect(&mut self) {
        self.wing = None;
    }

    fn pick_wing(&mut self, wing: WingId, context: &mut ControlContext) {
        match &mut self.task {
            Task::Targeting(targeting)
                if context.turn.is_some() && targeting.may_attack(context.view, wing) =>
            {
                self.wing = Some(targeting.wing);
                targeting.aim_at(wing, context);
            }
            _ => self.wing = Some(wing),
        }
    }

    fn chips(&self, context: &ControlContext) -> Vec<(String, bool)> {
        let now = match context.view.stage {
            Stage::Dividing | Stage::Ending => "",
            Stage::Declaring => "Initiative",
            Stage::Pairing | Stage::BreakingOff | Stage::Combining => "Pairing",
            Stage::Planning => "Patterns",
            Stage::Fighting(..) => "Volleys",
        };
        ["Initiative", "Pairing", "Patterns", "Volleys"]
            .map(|name| (name.to_owned(), name == now))
            .to_vec()
    }

    fn prompt(&mut self, ui: &mut Ui, seat: Seat, context: &mut ControlContext) -> String {
        match &mut self.task {
            Task::Watching => String::new(),
            Task::Striking(striking) => striking.prompt(context.view),
            Task::Dividing(dividing) => dividing.prompt(ui, context),
            Task::Declaring => declaring::prompt(ui, seat, self.wing, &mut self.autoplay, context),
            Task::Targeting(targeting) => targeting.prompt(context.view),
            Task::Combining(combining) => combining.prompt(context.view),
            Task::Planning(planning) => planning.prompt(ui, &mut self.wing, context),
        }
    }

    fn sheet(&mut self, ui: &mut Ui, context: &mut ControlContext) {
        let task = if context.turn.is_some() { &mut self.task } else { &mut Task::Watching };
        widgets::foot(ui, Panel::bottom("order").show_separator_line(false), |ui| {
            match task {
                Task::Dividing(dividing) => dividing.dialog(ui.ctx(), context),
                Task::Targeting(targeting) => targeting.trigger(ui, context),
                Task::Combining(combining) => combining.trigger(ui, context),
                Task::Planning(planning) => planning.trigger(ui, context),
                Task::Striking(striking) => striking.trigger(ui, context),
                Task::Watching | Task::Declaring => {}
            }
            self.autoplay.button(ui, matches!(task, Task::Declaring), context);
        });
        let Some(wing) = self.wing.filter(|wing| context.squadrons.contains_key(wing)) else {
            ui.label(muted("Click a wing to see its record sheet."));
            return;
        };
        widgets::body(ui, |ui| {
            sheet::record(ui, context, wing);
            if let Task::Striking(striking) = task
                && striking.wing == wing
            {
                return striking.sheet(ui, context.view);
            }
            match task {
                Task::Targeting(targeting) if targeting.wing == wing => {
                    targeting.sheet(ui, context)
                }
                Task::Combining(combining) => combining.sheet(ui, context),
                Task::Planning(planning) => planning.sheet(ui, wing, context),
                Task::Declaring => declaring::withdrawal(ui, wing, context),
                _ => {}
            }
            declaring::standing_orders(ui, wing, context);
            if !matches!(task, Task::Targeting(targeting) if targeting.wing == wing) {
                sheet::ships(
                    ui,
                    context,
                    wing,
                    matches!(task, Task::Watching | Task::Declaring | Task::Dividing(_)),
                );
            }
        });
    }

    fn table(&mut self, surface: &Surface, context: &mut ControlContext) {
        overlays::pairings(surface, context.view);
        if let (Some(_), Task::Targeting(targeting)) = (context.turn, &mut self.task) {
            targeting.table(surface, context.view);
        }
        if let Some(wing) = surface.hovered_wing().filter(|_| surface.clicked) {
            self.pick_wing(wing, context);
        }
    }
}
