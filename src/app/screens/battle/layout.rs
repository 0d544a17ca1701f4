//! The panels around the table.

use bevy::{
    ecs::system::{StaticSystemParam, SystemParam},
    prelude::*,
};
use bevy_egui::{
    EguiContexts,
    egui::{Key, Margin, Modifiers, Panel, Ui},
};

use super::{
    BattleScreen, Mode, Presentation, Session,
    actions::Actions,
    prompt,
    table_area::{TableArea, TableTools},
};
use crate::{
    app::{
        battle::{Battle, Log},
        panels::{
            coach::CoachCard,
            hint::HintCard,
            lesson::LessonPanel,
            log::DiceAndLog,
            referee::typed_dice::TypedDice,
            roster,
            timeline::Timeline,
            top_bar::{self, Pressed},
        },
        screen::Screen,
        shell::settings::Settings,
        table::units::{Focus, InFormation, ShipData, Ships, SquadronData, Squadrons, UnitIndex},
        tabletop::{ControlContext, Controls, Tabletop},
        theme, widgets,
    },
    game::Unit,
};

/// From this width of window on, the panels are roomier.
const WIDE: f32 = 1500.0;

#[derive(SystemParam)]
pub struct Units<'w, 's, R: Tabletop> {
    ships: Query<'w, 's, ShipData, Without<InFormation>>,
    squadrons: Query<'w, 's, SquadronData>,
    sheets: StaticSystemParam<'w, 's, <R as Tabletop>::Sheets>,
}

/// Drops a half-made order that must not be seen, or can no longer be given.
pub fn reset_controls<R: Tabletop>(mut session: Session<R>, index: Res<UnitIndex>) {
    let (battle, screen, presentation) = session.parts();
    let changed_hands = presentation.mode.is_playing() && screen.recap.follow(battle);
    // Undoing an arrival removes a ship that may be selected.
    let Focus { ship, target, .. } = screen.controls.focus();
    let gone = ship.into_iter().chain(target).any(|ship| !index.ships.contains_key(&ship));
    if changed_hands || gone {
        (screen.controls, screen.refreshed) = default();
    }
    screen
        .hint
        .take_if(|hint| !hint.is_current(battle) || matches!(presentation.mode, Mode::Edit(_)));
}

pub fn show<R: Tabletop>(
    mut contexts: EguiContexts,
    mut session: Session<R>,
    mut table: TableArea,
    units: Units<R>,
    log: Res<Log>,
    time: Res<Time<Real>>,
    settings: Res<Settings>,
) -> Result {
    let ui = &mut widgets::screen(contexts.ctx_mut()?);
    let (battle, screen, Presentation { mode, coach }) = session.parts();
    let BattleScreen { controls, rules, tools, hint, actions, .. } = screen;
    let ships: Ships = units.ships.iter().map(|ship| (ship.ship.id, ship)).collect();
    let squadrons: Squadrons =
        units.squadrons.iter().map(|data| (data.squadron.id, data)).collect();
    let (view, playing) = (battle.view(), mode.is_playing());
    let context = ControlContext::<R> {
        view,
        turn: battle.turn().filter(|_| R::standing(view).draw_offered_by.is_none()),
        // An order that has been undone must not be given again unasked.
        quick: settings.quick_orders && !battle.situation().can_redo,
        people: battle.people().filter(|&seat| playing && battle.may_show(seat)).collect(),
        ships: &ships,
        squadrons: &squadrons,
        sheets: R::shrink(&units.sheets),
        rules,
        inputs: Vec::new(),
    };
    let mut panels = Panels::new(ui, battle, context, controls, mode);
    let lit = panels.lesson.as_ref().map(|lesson| lesson.slide().units.clone()).unwrap_or_default();
    if !battle.is_busy() && screen.refreshed.replace(battle.revision()) != Some(battle.revision()) {
        panels.begin_decision(tools, lit.first().copied());
    }
    table.take_keys(ui, tools, panels.controls, &mut panels.context);
    actions.pressed = panels.top_bar(ui);
    panels.roster(ui, &units.ships);
    panels.sheet(ui, hint);
    panels.dice_and_log(ui, &mut screen.dice_and_log, &log, time.elapsed_secs());
    panels.over_table(ui, &mut screen.typed_dice, coach, actions);

    let table_rect = ui.available_rect_before_wrap();
    let hinted = hint.as_ref().map_or(&[][..], HintCard::plan);
    table.show(ui, tools, panels.controls, &mut panels.context, &lit, hinted);
    let ControlContext { inputs, rules, .. } = panels.context;
    actions.replay_from = playing.then(|| screen.recap.show(ui.ctx(), table_rect, rules)).flatten();
    actions.settings = widgets::pressed(ui, Modifiers::NONE, Key::F6);
    // A player who goes back to the table needs the record sheet, which holds its buttons.
    let clicked =
        ui.input(|input| input.pointer.any_pressed()) && ui.rect_contains_pointer(table_rect);
    hint.take_if(|_| clicked);
    inputs.into_iter().for_each(|(seat, input)| battle.give(seat, input));
    Ok(())
}

/// What the panels share in one frame.
struct Panels<'a, R: Tabletop> {
    battle: &'a Battle<R>,
    context: ControlContext<'a, R>,
    controls: &'a mut dyn Controls<R>,
    lesson: Option<&'a mut LessonPanel<R>>,
    timeline: Option<&'a mut Timeline>,
    editing: bool,
    wide: bool,
}

impl<'a, R: Tabletop> Panels<'a, R> {
    fn new(
        ui: &Ui,
        battle: &'a Battle<R>,
        context: ControlContext<'a, R>,
        controls: &'a mut R::Controls,
        mode: &'a mut Mode<R>,
    ) -> Self {
        let wide = ui.available_width() >= WIDE;
        let play =
            Self { battle, context, controls, lesson: None, timeline: None, editing: false, wide };
        match mode {
            Mode::Play => play,
            Mode::Edit(editor) => Self { controls: &mut **editor, editing: true, ..play },
            Mode::Replay(timeline) => Self { timeline: Some(timeline), ..play },
            Mode::Lesson(lesson) => Self { lesson: Some(lesson), ..play },
        }
    }

    /// `subject` is the unit that a lesson speaks of.
    fn begin_decision(&mut self, tools: &mut TableTools, subject: Option<Unit>) {
        self.controls.refresh(&self.context);
        tools.cursor = default();
        match subject {
            Some(Unit::Ship(ship)) if !self.context.ships.contains_key(&ship) => {}
            Some(unit) => self.controls.pick_unit(unit, &mut self.context),
            None => {}
        }
    }

    fn top_bar(&self, ui: &mut Ui) -> Option<Pressed> {
        let way_out = match self.timeline.as_ref().map(|timeline| timeline.way_out) {
            Some(Screen::Lab) => Some("Back to the lab"),
            Some(_) => Some("Back to the battle"),
            None => self.lesson.as_ref().map(|_| "All lessons"),
        };
        let chips = self.controls.chips(&self.context);
        fixed(Panel::top("top bar"), 50.0, Margin::symmetric(16, 0))
            .show(ui, |ui| top_bar::show(ui, self.battle, &chips, way_out))
            .inner
    }

    fn roster(&mut self, ui: &mut Ui, ships: &Query<ShipData, Without<InFormation>>) {
        let width = if self.wide { 244.0 } else { 212.0 };
        fixed(Panel::left("roster"), width, Margin::same(10)).show(ui, |ui| {
            let ControlContext { view, squadrons, .. } = self.context;
            if let Some(unit) = roster::show::<R>(ui, view, squadrons, ships, self.controls.focus())
            {
                self.controls.pick_unit(unit, &mut self.context);
            }
        });
    }

    fn sheet(&mut self, ui: &mut Ui, hint: &mut Option<HintCard<R>>) {
        let width = if self.wide { 340.0 } else { 316.0 };
        fixed(Panel::right("sheet"), width, Margin::symmetric(16, 12)).show(ui, |ui| {
            self.lesson.iter_mut().for_each(|lesson| lesson.what_if(ui));
            match hint.as_mut().map(|hint| hint.show(ui, &mut self.context)) {
                None => self.controls.sheet(ui, &mut self.context),
                Some(finished) => drop(hint.take_if(|_| finished)),
            }
        });
    }

    fn dice_and_log(&mut self, ui: &mut Ui, panel: &mut DiceAndLog, log: &Log, now: f32) {
        let context = &mut self.context;
        fixed(Panel::bottom("dice and log"), 144.0, Margin::symmetric(16, 7)).show(ui, |ui| {
            if self.lesson.as_ref().is_some_and(|lesson| lesson.table(ui, context.rules)) {
                theme::panel(Margin { left: 14, ..Margin::ZERO })
                    .show(ui, |ui| panel.log(ui, &log.0, context.rules));
            } else if !self.controls.chart(ui, context) {
                panel.show(ui, &log.0, context.rules, now);
            }
        });
    }

    /// A lesson's caption, a replay's timeline, or the prompt and any tips.
    fn over_table(
        &mut self,
        ui: &mut Ui,
        typed_dice: &mut TypedDice,
        coach: &mut Option<CoachCard>,
        actions: &mut Actions,
    ) {
        let battle = self.battle;
        if let Some(lesson) = &mut self.lesson {
            let height = if self.wide { 122.0 } else { 140.0 };
            actions.opening = banner(ui, height, |ui| lesson.caption(ui));
        } else if let Some(timeline) = &mut self.timeline {
            actions.opening = banner(ui, 82.0, |ui| timeline.show(ui, battle).map(Ok));
        } else {
            actions.asked = prompt::show(
                ui,
                battle,
                self.controls,
                typed_dice,
                &mut self.context,
                self.editing,
            );
            let under_way = R::standing(self.context.view).verdict.is_none();
            coach.take_if(|card| under_way && banner(ui, 120.0, |ui| card.show(ui, battle)));
        }
    }
}

fn fixed(panel: Panel, size: f32, margin: Margin) -> Panel {
    panel.exact_size(size).resizable(false).frame(theme::panel(margin))
}

fn banner<T>(ui: &mut Ui, height: f32, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let frame = theme::panel(Margin::symmetric(14, 8)).fill(theme::CARD);
    Panel::top("banner").exact_size(height).resizable(false).frame(frame).show(ui, contents).inner
}
