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
    Error, any_file,
    app::{
        browser::{self, Browser},
        opening::fresh_seed,
        panels::{notice::Notice, save::ON_TRUST},
        shell::storage::Storage,
        theme,
        widgets::{self, Scrolling, muted},
        workshop::{Next, Workshop},
    },
    content::{Document, Kind, Synopsis},
    game::{Terms, counted},
    rules::with_ruleset,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<SetUp>();
    app.add_systems(OnEnter(Screen::SetUp), prepare);
    app.add_systems(
        Update,
        (
            turn_to_list.run_if(resource_exists::<List>),
            take_offered.run_if(resource_exists::<Offered>),
        )
            .chain()
            .run_if(in_state(Screen::SetUp)),
    );
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(ScreenSystems).run_if(in_state(Screen::SetUp)),
    );
}

/// Kept between battles, so that a rematch needs nothing typed again.
#[derive(Resource, Default)]
struct SetUp {
    drafts: Vec<Offered>,
    chosen: usize,
    seed: String,
    friendly: bool,
    by_file: bool,
    /// Why some of the player's own cannot be played.
    faults: Vec<Error>,
}

/// A scenario on the list. Insert one before entering this screen to add and select it.
#[derive(Resource)]
pub struct Offered {
    file: Document,
    synopsis: Synopsis,
    draft: Box<dyn AnyDraft>,
}

impl Offered {
    pub fn of(file: &Document) -> Result<Self, Error> {
        let draft: Box<dyn AnyDraft> = match file.game()?.tabletop() {
            Some(ruleset) => with_ruleset!(ruleset, R => Box::new(Draft::<R>::of(file)?)),
            None => Box::new(crate::app::rulesets::campaign::CampaignDraft::of(file)?),
        };
        Ok(Self { file: file.clone(), synopsis: file.parse()?, draft })
    }
}

fn prepare(mut set_up: ResMut<SetUp>, storage: Res<Storage>) -> Result {
    let mut earlier = std::mem::take(&mut set_up.drafts);
    let chosen = earlier.get(set_up.chosen).map(|offer| offer.file.name.clone());
    for (file, _) in storage.scenarios()?.into_iter().chain(storage.campaigns()?) {
        let kept =
            earlier.iter().position(|offer| offer.file == file).map(|place| earlier.remove(place));
        set_up.drafts.push(kept.map_or_else(|| Offered::of(&file), Ok)?);
    }
    // Those opened from elsewhere stay on the list.
    let kinds = [Kind::Scenario, Kind::Campaign];
    earlier.retain(|offer| {
        !kinds.iter().any(|&kind| storage.user_files.holds(kind, offer.file.name.as_ref()))
    });
    set_up.drafts.append(&mut earlier);
    set_up.drafts.iter_mut().for_each(|offer| offer.draft.refresh());
    set_up.choose(chosen.as_deref());
    set_up.faults = kinds
        .iter()
        .flat_map(|&kind| any_file::items_of(&storage.user_files, kind))
        .filter_map(|item| item.fault)
        .collect();
    Ok(())
}

impl SetUp {
    fn choose(&mut self, name: Option<&str>) {
        self.drafts.sort_by_key(|offer| offer.synopsis.ruleset.rank());
        self.chosen =
            self.drafts.iter().position(|offer| Some(&*offer.file.name) == name).unwrap_or(0);
    }
}

/// Insert one before entering this screen to show that list.
#[derive(Resource, Clone, Copy, PartialEq)]
pub enum List {
    Battles,
    Campaigns,
}

fn turn_to_list(mut commands: Commands, list: Res<List>, mut set_up: ResMut<SetUp>) {
    let listed = |offer: &Offered| offer.draft.as_battle().is_some() == (*list == List::Battles);
    if !listed(&set_up.drafts[set_up.chosen]) {
        set_up.chosen = set_up.drafts.iter().position(listed).unwrap_or(0);
    }
    commands.remove_resource::<List>();
}

fn take_offered(world: &mut World) {
    let Some(offered) = world.remove_resource::<Offered>() else { return };
    let (mut set_up, name) = (world.resource_mut::<SetUp>(), offered.file.name.clone());
    set_up.drafts.retain(|offer| offer.file.name != name);
    set_up.drafts.push(offered);
    set_up.choose(Some(&name));
}

fn show(
    mut contexts: EguiContexts,
    mut commands: Commands,
    mut set_up: ResMut<SetUp>,
    (mut notice, storage): (ResMut<Notice>, Res<Storage>),
    (mut workshop, mut browser): (ResMut<Workshop>, ResMut<Browser>),
    mut screen: ResMut<NextState<Screen>>,
) -> Result {
    let SetUp { drafts, chosen, seed, friendly, by_file, faults } = &mut *set_up;
    let is_battle = |offer: &Offered| offer.draft.as_battle().is_some();
    let (battles, noun) = match is_battle(&drafts[*chosen]) {
        true => (true, "battle"),
        false => (false, "campaign"),
    };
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
                |ui| {
                    let back = widgets::action(ui, Button::new("Back"), Ok(()), Some(Key::Escape));
                    if ui.button("Open a file…").clicked() {
                        browser.ask(browser::ANY);
                    }
                    let Some(draft) = drafts[*chosen].draft.as_battle() else { return back };
                    if ui.button("Edit a copy").clicked() {
                        let editor = draft
                            .editor(&storage.user_files)
                            .inspect_err(|error| notice.warn(error));
                        workshop.next = editor.ok().map(Next::Editor);
                    }
                    if ui.button("Record sheets").clicked() {
                        notice.exported(draft.sheets(&storage));
                    }
                    back
                },
                |ui| {
                    let start = widgets::filled(&format!("Start the {noun}"), theme::BLUE);
                    let start =
                        widgets::action(ui, start, typed.clone().map(drop), Some(Key::Enter));
                    typed.as_ref().err().map(|why| ui.colored_label(theme::GOLD, why));
                    start
                },
            );
            if back {
                screen.set(Screen::Menu);
            }
            if let (true, Ok(typed)) = (start, typed) {
                let terms = Terms::new(typed.unwrap_or_else(fresh_seed), *friendly, Vec::new());
                match drafts[*chosen].draft.start(Terms { by_file: *by_file, ..terms }) {
                    Ok(opening) => commands.insert_resource(opening),
                    Err(error) => notice.warn(error),
                }
            }
        });
        let list = Panel::left("scenarios").exact_size(230.0).resizable(false);
        list.frame(margin(Margin { right: 18, ..Margin::ZERO })).show(ui, |ui| {
            ui.heading(format!("New {noun}"));
            let mistakes =
                counted(faults.len() as i64, "of yours has a mistake", "of yours have mistakes");
            if !faults.is_empty() && ui.link(RichText::new(mistakes).color(theme::GOLD)).clicked() {
                notice.warn(faults.iter().map(Error::to_string).collect::<Vec<_>>().join("\n"));
            }
            // Campaigns come last.
            let first = if battles { 0 } else { drafts.partition_point(is_battle) };
            let synopses = drafts
                .iter()
                .filter(|offer| is_battle(offer) == battles)
                .map(|offer| &offer.synopsis);
            *chosen = super::scenario_list(ui, synopses, *chosen - first)
                .map_or(*chosen, |place| first + place);
        });
        margin(Margin { left: 22, ..Margin::ZERO }).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).reaching(ui, |ui| {
                let Offered { synopsis, draft, .. } = &mut drafts[*chosen];
                ui.heading(&synopsis.title);
                ui.label(RichText::new(&synopsis.summary).color(theme::MUTED));
                ui.add_space(6.0);
                widgets::halves(ui, |[left, right]| {
                    draft.preview(left);
                    draft.players(right);
                    draft
                        .options(right, &storage.user_files)
                        .unwrap_or_else(|error| notice.warn(error));
                    widgets::caption(left, "Dice");
                    left.checkbox(friendly, "Friendly game");
                    left.label(muted(
                        "Undo may take back a roll. The same order then gets the same dice.",
                    ));
                    left.add(
                        TextEdit::singleline(seed).hint_text("Seed: blank for new dice").margin(6),
                    );
                    widgets::caption(left, "Apart");
                    left.checkbox(by_file, "Play by file");
                    left.label(muted(format!(
                        "Each side sends the save to the other after its turn. {ON_TRUST}"
                    )));
                });
            });
        });
    });
    Ok(())
}
