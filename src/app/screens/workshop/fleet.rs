//! The fleet builder. Its fleet is the first side of a scenario that has no other.

use std::io::Write;

use bevy_egui::egui::{Button, Panel, RichText, Sense, Ui, vec2};

use super::commander::Commanders;
use super::{
    cards, inspector,
    open_editor::{AnyEditor, FileEditor, OpenEditor, Request, Tools},
    palette::Palette,
};
use crate::game::ShipParts;
use crate::{
    Error,
    app::{
        tabletop::{Buildable, Pick},
        theme,
        widgets::{self, forms},
    },
    content::{Kind, writing},
    disk::NewFile,
    game::{FleetParts, GameId, Named, Scenario, Side, figure},
    workshop::{
        files::{self, Fleet},
        fleets, roster,
        user_files::UserFiles,
    },
};

struct FleetBuilder<R: Buildable> {
    palette: Palette<R>,
    commanders: Commanders<R>,
    picked: Option<Pick>,
}

#[derive(Clone, PartialEq)]
struct Draft<R: Buildable> {
    setup: R::Setup,
    budget: Option<u32>,
}

impl<R: Buildable> Draft<R> {
    fn fleet(&self) -> &R::Fleet {
        &R::scenario(&self.setup).sides[0]
    }

    fn spent(&self) -> f64 {
        fleets::cost::<R>(&self.setup, self.fleet().ships())
    }
}

pub fn open<R: Buildable>(
    fleet: Option<Fleet<R>>,
    user_files: &UserFiles,
) -> Result<Box<dyn AnyEditor>, Error> {
    let draft = match fleet {
        Some(fleet) => Draft { setup: fleet.set_up()?, budget: fleet.budget },
        None => Draft {
            setup: R::set_up(Scenario::<R>::blank("", ["New Fleet", ""]))?,
            budget: Some(R::USUAL_BUDGET),
        },
    };
    Ok(OpenEditor::open(
        FleetBuilder {
            palette: Palette::<R>::of(user_files, &draft.setup)?,
            commanders: Commanders::of(user_files),
            picked: None,
        },
        draft,
    ))
}

impl<R: Buildable> FileEditor for FleetBuilder<R> {
    type Draft = Draft<R>;

    const KIND: Kind = Kind::Fleet;
    const RULESET: GameId = R::GAME;
    const NAME: &str = "Fleet builder";

    fn title(draft: &Draft<R>) -> String {
        draft.fleet().name().to_owned()
    }

    fn retitle(draft: &mut Draft<R>, title: &str) {
        R::scenario_mut(&mut draft.setup).sides[0].rename(title);
    }

    fn text(draft: &Draft<R>) -> String {
        let classes = &R::scenario(&draft.setup).classes;
        writing::file(
            Self::KIND.noun(),
            &Fleet::<R>::new(draft.fleet().clone(), classes, draft.budget),
        )
    }

    fn check(&self, draft: &Draft<R>) -> Result<(), String> {
        widgets::unless(
            draft.fleet().ships().next().is_some(),
            "Click a class on the left to add the first ship.",
        )?;
        files::check_alone::<R>(&draft.setup).map_err(|cause| cause.sentence())?;
        let over = draft.budget.map_or(0.0, |budget| draft.spent() - f64::from(budget));
        widgets::unless(
            over <= 0.0,
            format!("It is {} {} over its budget.", figure(over), R::CURRENCY),
        )
    }

    fn buttons(
        &mut self,
        ui: &mut Ui,
        draft: &Draft<R>,
        _: &Result<(), String>,
        tools: &mut Tools,
    ) {
        let has_ships =
            widgets::unless(draft.fleet().ships().next().is_some(), "It has no ship yet.");
        if widgets::action(ui, Button::new("Export CSV"), has_ships, None) {
            let write = |file: &mut NewFile| file.write_all(&roster::write::<R>(draft.fleet())?);
            tools.notice.exported(tools.storage.export_with(draft.fleet().name(), "csv", write));
        }
        if ui.button("Import CSV…").clicked() {
            tools.request = Some(Request::Browse(&["csv"]));
        }
    }

    fn show(&mut self, ui: &mut Ui, draft: &mut Draft<R>, tools: &mut Tools) {
        cards::refresh::<R>(&draft.setup, &mut self.picked);
        forms::column(ui, Panel::left("classes"), 290.0, |ui| {
            widgets::caption(ui, "Fleet");
            let fleet = &mut R::scenario_mut(&mut draft.setup).sides[0];
            forms::name(ui, "The fleet’s name", fleet);
            R::fleet_form(ui, fleet);
            refit_button::<R>(ui, fleet);
            if let Some(budget) =
                forms::optional(ui, "Keep to a budget", &mut draft.budget, || R::USUAL_BUDGET)
            {
                forms::stepped(
                    ui,
                    R::CURRENCY,
                    budget,
                    1..=10_000_000,
                    (R::USUAL_BUDGET / 20).next_multiple_of(5).into(),
                );
            }
            widgets::caption(ui, "Add a ship");
            self.palette.show(ui, &mut draft.setup, Side::First, &mut self.picked);
        });
        forms::column(ui, Panel::right("inspector"), 300.0, |ui| {
            inspector::show::<R>(
                ui,
                &mut draft.setup,
                &mut self.picked,
                None,
                (&mut self.commanders, tools),
            );
        });
        forms::middle(ui, |ui| {
            let strength = RichText::new(cards::strength::<R>(&draft.setup, draft.fleet().ships()))
                .font(theme::bold(18.0));
            let left = draft.budget.map(|budget| f64::from(budget) - draft.spent());
            let balance = left.map(|left| {
                format!(
                    "{} {}",
                    figure(left.abs().round()),
                    if left < 0.0 { "over" } else { "left" }
                )
            });
            widgets::row(ui, strength, balance.unwrap_or_default());
            if let Some(budget) = draft.budget {
                let (rect, _) =
                    ui.allocate_exact_size(vec2(ui.available_width(), 8.0), Sense::hover());
                let share = draft.spent() as f32 / budget.max(1) as f32;
                widgets::bar(
                    ui.painter(),
                    rect,
                    share.min(1.0),
                    if share > 1.0 { theme::GOLD } else { theme::BLUE },
                );
            }
            cards::show::<R>(ui, &mut draft.setup, Side::First, &mut self.picked);
        });
    }
}

/// It is there while any ship needs it.
pub fn refit_button<R: Buildable>(ui: &mut Ui, fleet: &mut R::Fleet) {
    if fleet.ships().any(ShipParts::is_damaged)
        && ui.button("Repair and rearm every ship").clicked()
    {
        fleets::refit::<R>(fleet);
    }
}
