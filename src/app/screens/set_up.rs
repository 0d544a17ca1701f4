//! Choosing a scenario, its players, its options and its dice.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Button, Frame, Key, Margin, Panel, RichText, ScrollArea, Sides, TextEdit, Ui},
};

use super::{
    Navigation,
    campaign_draft::CampaignDraft,
    draft::{AnyDraft, Draft},
    workshop::{Next, Workshop},
};
use crate::{
    Error, any_file,
    app::{
        battle::opening::fresh_seed,
        panels::save::ON_TRUST,
        screen::{Screen, ScreenSystems},
        shell::{
            file_picker::{self, FilePicker},
            notice::Notice,
            storage::Storage,
            victories::Victories,
        },
        theme,
        widgets::{self, Scrolling, muted},
    },
    content::{Document, Kind, Synopsis},
    game::{Terms, counted, listed},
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
    victories: Victories,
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
            None => Box::new(CampaignDraft::of(file)?),
        };
        Ok(Self { file: file.clone(), synopsis: file.parse()?, draft })
    }

    fn is_battle(&self) -> bool {
        self.draft.as_battle().is_some()
    }

    fn noun(&self) -> &'static str {
        if self.is_battle() { "battle" } else { "campaign" }
    }
}

fn prepare(mut set_up: ResMut<SetUp>, storage: Res<Storage>, mut notice: ResMut<Notice>) -> Result {
    set_up.victories =
        Victories::read(&storage).inspect_err(|error| notice.warn(error)).unwrap_or_default();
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
    let is_listed = |offer: &Offered| offer.is_battle() == (*list == List::Battles);
    if !is_listed(&set_up.drafts[set_up.chosen]) {
        set_up.chosen = set_up.drafts.iter().position(is_listed).unwrap_or(0);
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

/// What the buttons along the bottom can ask for.
enum Pressed {
    Back,
    Browse,
    Edit,
    RecordSheets,
    Start { seed: Option<u64> },
}

fn show(
    mut contexts: EguiContexts,
    mut set_up: ResMut<SetUp>,
    navigation: Navigation,
    storage: Res<Storage>,
    mut workshop: ResMut<Workshop>,
    mut picker: ResMut<FilePicker>,
) -> Result {
    let Navigation { mut commands, mut next, mut notice } = navigation;
    let mut pressed = None;
    super::page(contexts.ctx_mut()?, egui::vec2(1120.0, 750.0), |ui| {
        let margin = |margin| Frame::new().inner_margin(margin);
        let bottom = Panel::bottom("start").frame(margin(Margin { top: 14, ..Margin::ZERO }));
        pressed = bottom.show(ui, |ui| set_up.buttons(ui)).inner;
        let list = Panel::left("scenarios").exact_size(230.0).resizable(false);
        list.frame(margin(Margin { right: 18, ..Margin::ZERO }))
            .show(ui, |ui| set_up.list(ui, &mut notice));
        margin(Margin { left: 22, ..Margin::ZERO }).show(ui, |ui| {
            let area = ScrollArea::vertical().auto_shrink(false);
            area.reaching(ui, |ui| set_up.details(ui, &storage, &mut notice));
        });
    });
    let SetUp { drafts, chosen, friendly, by_file, .. } = &mut *set_up;
    let draft = &mut drafts[*chosen].draft;
    match (pressed, draft.as_battle()) {
        (Some(Pressed::Back), _) => next.set(Screen::Menu),
        (Some(Pressed::Browse), _) => picker.ask(file_picker::ANY),
        (Some(Pressed::Edit), _) => {
            let editor = draft.editor(&storage.user_files).inspect_err(|error| notice.warn(error));
            workshop.next = editor.ok().map(Next::Editor);
        }
        (Some(Pressed::RecordSheets), Some(battle)) => notice.exported(battle.sheets(&storage)),
        (Some(Pressed::Start { seed }), _) => {
            let terms = Terms::new(seed.unwrap_or_else(fresh_seed), *friendly, Vec::new());
            match draft.start(Terms { by_file: *by_file, ..terms }) {
                Ok(opening) => commands.insert_resource(opening),
                Err(error) => notice.warn(error),
            }
        }
        _ => {}
    }
    Ok(())
}

impl SetUp {
    fn buttons(&self, ui: &mut Ui) -> Option<Pressed> {
        let offer = &self.drafts[self.chosen];
        let seed = Some(self.seed.trim()).filter(|typed| !typed.is_empty()).map(str::parse::<u64>);
        let seed =
            seed.transpose().map_err(|_| "The seed must be a whole number, or blank.".to_owned());
        let others = |ui: &mut Ui| {
            let back = widgets::action(ui, Button::new("Back"), Ok(()), Some(Key::Escape));
            let mut pressed = back.then_some(Pressed::Back);
            let buttons = [
                ("Open a file…", Pressed::Browse, true),
                ("Edit a copy", Pressed::Edit, true),
                ("Record sheets", Pressed::RecordSheets, offer.is_battle()),
            ];
            for (label, meaning, shown) in buttons {
                if shown && ui.button(label).clicked() {
                    pressed = Some(meaning);
                }
            }
            pressed
        };
        let start = |ui: &mut Ui| {
            let start = widgets::filled(&format!("Start the {}", offer.noun()), theme::BLUE);
            let start = widgets::action(ui, start, seed.clone().map(drop), Some(Key::Enter));
            let seed = seed.as_ref().inspect_err(|&why| drop(ui.colored_label(theme::GOLD, why)));
            seed.ok().filter(|_| start).map(|&seed| Pressed::Start { seed })
        };
        let (other, start) = Sides::new().height(32.0).show(ui, others, start);
        start.or(other)
    }

    fn list(&mut self, ui: &mut Ui, notice: &mut Notice) {
        let Self { drafts, chosen, faults, victories, .. } = self;
        let battles = drafts[*chosen].is_battle();
        ui.heading(format!("New {}", drafts[*chosen].noun()));
        let mistakes =
            counted(faults.len() as i64, "of yours has a mistake", "of yours have mistakes");
        if !faults.is_empty() && ui.link(RichText::new(mistakes).color(theme::GOLD)).clicked() {
            notice.warn(faults.iter().map(Error::to_string).collect::<Vec<_>>().join("\n"));
        }
        // Campaigns come last.
        let first = if battles { 0 } else { drafts.partition_point(Offered::is_battle) };
        let shown = drafts.iter().filter(|offer| offer.is_battle() == battles);
        *chosen = super::scenario_list(
            ui,
            shown.map(|offer| &offer.synopsis),
            *chosen - first,
            victories,
        )
        .map_or(*chosen, |place| first + place);
    }

    fn details(&mut self, ui: &mut Ui, storage: &Storage, notice: &mut Notice) {
        let Offered { synopsis, draft, .. } = &mut self.drafts[self.chosen];
        ui.heading(&synopsis.title);
        ui.label(RichText::new(&synopsis.summary).color(theme::MUTED));
        let beaten = self.victories.beaten(synopsis.ruleset, &synopsis.title);
        if !beaten.is_empty() {
            let beaten = listed(beaten.iter().map(|player| player.title()));
            ui.label(muted(format!("★ You have won this against: {beaten}.")).color(theme::GOLD));
        }
        ui.add_space(6.0);
        widgets::halves(ui, |[left, right]| {
            draft.preview(left);
            draft.players(right, &storage.user_files).unwrap_or_else(|error| notice.warn(error));
            draft.forecast(right).unwrap_or_else(|error| notice.warn(error));
            draft.options(right, &storage.user_files).unwrap_or_else(|error| notice.warn(error));
            widgets::caption(left, "Dice");
            left.checkbox(&mut self.friendly, "Friendly game");
            left.label(muted("Undo may take back a roll. The same order then gets the same dice."));
            let seed = TextEdit::singleline(&mut self.seed).hint_text("Seed: blank for new dice");
            left.add(seed.margin(6));
            widgets::caption(left, "Apart");
            left.checkbox(&mut self.by_file, "Play by file");
            left.label(muted(format!(
                "Each side sends the save to the other after its turn. {ON_TRUST}"
            )));
        });
    }
}
