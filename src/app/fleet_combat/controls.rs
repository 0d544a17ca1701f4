//! The wing in hand, and the part of the controls that serves the decision at hand.

use bevy_egui::egui::{Frame, Panel, ScrollArea, Ui};

use super::{
    Desk,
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
        table::surface::Surface,
        tabletop::{Controls, Focus},
        widgets::{Scrolling, muted},
    },
    game::Seat,
    rules::fleet_combat::{
        FleetCombat, WingId, pairing, plans,
        state::{Decision, Stage},
    },
};

#[derive(Default)]
pub struct Helm {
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
}

impl Controls<FleetCombat> for Helm {
    fn refresh(&mut self, desk: &Desk) {
        let view = desk.view;
        let earlier = std::mem::take(&mut self.task);
        let Some((seat, decision)) = desk.turn.and(view.decision()) else { return };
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
            Decision::AnswerDraw => (Task::Watching, self.wing),
        };
    }

    fn focus(&self) -> Focus {
        Focus { wing: self.wing, ..Focus::default() }
    }

    fn pick_wing(&mut self, wing: WingId, desk: &mut Desk) {
        match &mut self.task {
            Task::Targeting(targeting)
                if desk.turn.is_some() && targeting.may_attack(desk.view, wing) =>
            {
                self.wing = Some(targeting.wing);
                targeting.aim_at(wing, desk);
            }
            _ => self.wing = Some(wing),
        }
    }

    fn chips(&self, desk: &Desk) -> Vec<(String, bool)> {
        let now = match desk.view.stage {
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

    fn prompt(&mut self, ui: &mut Ui, seat: Seat, desk: &mut Desk) -> String {
        match &mut self.task {
            Task::Watching => String::new(),
            Task::Dividing(dividing) => dividing.prompt(ui, desk),
            Task::Declaring => declaring::prompt(ui, seat, &mut self.autoplay, desk),
            Task::Targeting(targeting) => targeting.prompt(desk.view),
            Task::Combining(combining) => combining.prompt(desk.view),
            Task::Planning(planning) => planning.prompt(ui, &mut self.wing, desk),
        }
    }

    fn sheet(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let task = if desk.turn.is_some() { &mut self.task } else { &mut Task::Watching };
        Panel::bottom("order").frame(Frame::NONE).show_separator_line(false).show(ui, |ui| {
            match task {
                Task::Dividing(dividing) => dividing.dialog(ui.ctx(), desk),
                Task::Targeting(targeting) => targeting.trigger(ui, desk),
                Task::Combining(combining) => combining.trigger(ui, desk),
                Task::Planning(planning) => planning.trigger(ui, desk),
                Task::Watching | Task::Declaring => {}
            }
            self.autoplay.button(ui, matches!(task, Task::Declaring), desk);
        });
        let Some(wing) = self.wing.filter(|wing| desk.squadrons.contains_key(wing)) else {
            ui.label(muted("Click a wing to see its record sheet."));
            return;
        };
        ScrollArea::vertical().auto_shrink(false).reaching(ui, |ui| {
            sheet::record(ui, desk, wing);
            match task {
                Task::Targeting(targeting) if targeting.wing == wing => targeting.sheet(ui, desk),
                Task::Combining(combining) => combining.sheet(ui, desk),
                Task::Planning(planning) => planning.sheet(ui, wing, desk),
                Task::Declaring => declaring::withdrawal(ui, wing, desk),
                _ => {}
            }
            declaring::standing_orders(ui, wing, desk);
            sheet::ships(
                ui,
                desk,
                wing,
                matches!(task, Task::Watching | Task::Declaring | Task::Dividing(_)),
            );
        });
    }

    fn table(&mut self, surface: &Surface, desk: &mut Desk) {
        overlays::pairings(surface, desk.view);
        if let (Some(_), Task::Targeting(targeting)) = (desk.turn, &self.task) {
            targeting.table(surface, desk.view);
        }
        if let Some(wing) = surface.hovered_wing().filter(|_| surface.clicked) {
            self.pick_wing(wing, desk);
        }
    }
}
