//! Choosing a scenario, its players, its options and its dice.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Button, Frame, Key, Margin, Panel, RichText, ScrollArea, Sides, TextEdit},
};

use super::{
    Screen, ScreenSystems,
    draft::{AnyDraft, Draft},
};
use crate::{
    Error,
    app::{
        opening::fresh_seed,
        panels::notice::Notice,
        theme,
        widgets::{self, muted},
    },
    content::{self, Cover, Document},
    rules::with_ruleset,
};

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::SetUp), prepare);
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(ScreenSystems).run_if(in_state(Screen::SetUp)),
    );
}

/// Kept between battles, so that a rematch needs nothing typed again.
#[derive(Resource)]
struct SetUp {
    drafts: Vec<(Cover, Box<dyn AnyDraft>)>,
    chosen: usize,
    seed: String,
    friendly: bool,
}

fn prepare(mut commands: Commands, earlier: Option<Res<SetUp>>) -> Result {
    let draft =
        |(scenario, cover): (Document, Cover)| -> Result<(Cover, Box<dyn AnyDraft>), Error> {
            with_ruleset!(cover.ruleset, R => Ok((cover, Box::new(Draft::<R>::of(&scenario)?))))
        };
    if earlier.is_none() {
        let drafts =
            content::built_in_scenarios()?.into_iter().map(draft).collect::<Result<_, _>>()?;
        commands.insert_resource(SetUp { drafts, chosen: 0, seed: String::new(), friendly: false });
    }
    Ok(())
}

fn show(
    mut contexts: EguiContexts,
    mut commands: Commands,
    mut set_up: ResMut<SetUp>,
    mut notice: ResMut<Notice>,
    mut screen: ResMut<NextState<Screen>>,
) -> Result {
    let SetUp { drafts, chosen, seed, friendly } = &mut *set_up;
    super::page(contexts.ctx_mut()?, egui::vec2(1120.0, 750.0), |ui| {
        let margin = |margin| Frame::new().inner_margin(margin);
        Panel::bottom("start").frame(margin(Margin { top: 14, ..Margin::ZERO })).show(ui, |ui| {
            let typed = Some(seed.trim())
                .filter(|typed| !typed.is_empty())
                .map(str::parse::<u64>)
                .transpose();
            let typed = typed.map_err(|_| "The seed must be a whole number, or blank.".to_owned());
            let (back, start) = Sides::new().height(32.0).show(
                ui,
                |ui| widgets::action(ui, Button::new("Back"), Ok(()), Some(Key::Escape)),
                |ui| {
                    let start = widgets::filled("Start the battle", theme::BLUE);
                    let start = widgets::action(ui, start, typed.clone().map(drop), None);
                    typed.as_ref().err().map(|why| ui.colored_label(theme::GOLD, why));
                    start
                },
            );
            if back {
                screen.set(Screen::Menu);
            }
            if let (true, Ok(typed)) = (start, typed) {
                match drafts[*chosen].1.start(typed.unwrap_or_else(fresh_seed), *friendly) {
                    Ok(opening) => commands.insert_resource(opening),
                    Err(error) => notice.warn(error),
                }
            }
        });
        let list = Panel::left("scenarios").exact_size(230.0).resizable(false);
        list.frame(margin(Margin { right: 18, ..Margin::ZERO })).show(ui, |ui| {
            ui.heading("New battle");
            *chosen = super::scenario_list(ui, drafts.iter().map(|(cover, _)| cover), *chosen)
                .unwrap_or(*chosen);
        });
        margin(Margin { left: 22, ..Margin::ZERO }).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                let (cover, draft) = &mut drafts[*chosen];
                ui.heading(&cover.title);
                ui.label(RichText::new(&cover.summary).color(theme::MUTED));
                ui.add_space(6.0);
                widgets::halves(ui, |[left, right]| {
                    draft.preview(left);
                    draft.players(left);
                    draft.options(right);
                    widgets::caption(right, "Dice");
                    right.checkbox(friendly, "Friendly game");
                    right.label(muted(
                        "Undo may take back a roll. The same order then gets the same dice.",
                    ));
                    right.add(
                        TextEdit::singleline(seed).hint_text("Seed: blank for new dice").margin(6),
                    );
                });
            });
        });
    });
    Ok(())
}
