//! One frame of the battle screen: the panels, and then the table under them.

use bevy::{
    ecs::system::{StaticSystemParam, SystemParam},
    prelude::*,
};
use bevy_egui::{
    EguiContexts,
    egui::{Key, Modifiers},
};

use super::{
    BattleScreen, Mode, Presentation, Session,
    key_guard::Meeting,
    panels::Panels,
    presenting,
    table_area::{TableArea, TableTools},
};
use crate::{
    app::{
        battle::{Battle, ShownLog},
        panels::{clicker::Turn, hint::HintCard},
        shell::{
            presenting::{Presenting, SMALLEST_TEXT},
            settings::Settings,
        },
        table::{
            pace::Pace,
            throw::Throw,
            units::{Focus, InFormation, ShipData, Ships, SquadronData, Squadrons, UnitIndex},
        },
        tabletop::{ControlContext, Controls, Tabletop},
        widgets,
    },
    game::Unit,
};

#[derive(SystemParam)]
pub struct Units<'w, 's, R: Tabletop> {
    ships: Query<'w, 's, ShipData, Without<InFormation>>,
    squadrons: Query<'w, 's, SquadronData>,
    sheets: StaticSystemParam<'w, 's, <R as Tabletop>::Sheets>,
}

/// Drops a half-made order that must not be seen, or can no longer be given.
pub fn reset_controls<R: Tabletop>(
    mut session: Session<R>,
    index: Res<UnitIndex>,
    mut throw: ResMut<Throw>,
) {
    let (battle, screen, presentation) = session.parts();
    let changed_hands = screen.role.replace(battle.role()) != Some(battle.role());
    if changed_hands && battle.is_guarded() {
        *throw = default();
    }
    throw.kept = battle.is_held();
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
    (mut log, pace): (ResMut<ShownLog>, Res<Pace>),
    time: Res<Time<Real>>,
    (settings, presenting): (Res<Settings>, Option<Res<Presenting>>),
) -> Result {
    let ui = &mut widgets::screen(contexts.ctx_mut()?);
    let (battle, screen, Presentation { mode }) = session.parts();
    let BattleScreen {
        controls, rules, tools, hint, actions, doubted, logs, explainer, folds, ..
    } = screen;
    let ships: Ships = units.ships.iter().map(|ship| (ship.ship.id, ship)).collect();
    let squadrons: Squadrons =
        units.squadrons.iter().map(|data| (data.squadron.id, data)).collect();
    let (view, playing) = (battle.view(), mode.is_playing());
    if playing && !pace.unanimated && presenting.is_none() {
        screen.key_guard.filter(ui, key_meets(battle, &pace), time.elapsed_secs());
    }
    let new_decision = !battle.is_busy()
        && !battle.is_held()
        && screen.refreshed.replace(battle.decision()) != Some(battle.decision());
    let context = ControlContext::<R> {
        view,
        turn: battle.turn().filter(|_| R::standing(view).draw_offered_by.is_none()),
        // An order that has been undone must not be given again unasked.
        quick: settings.quick_orders && !battle.situation().can_redo,
        shared: battle.is_known_to_be_shared(),
        people: battle.people().filter(|&seat| playing && battle.may_show(seat)).collect(),
        ships: &ships,
        squadrons: &squadrons,
        sheets: R::shrink(&units.sheets),
        rules,
        inputs: Vec::new(),
        doubted,
    };
    let mut panels = Panels::new(ui.ctx(), battle, context, controls, mode);
    let lit = panels.lesson.as_ref().map(|lesson| lesson.slide().units.clone()).unwrap_or_default();
    if new_decision {
        begin_decision(&mut panels, tools, lit.first().copied());
    }
    let choice = |panels: &Panels<R>| {
        (panels.controls.focus(), panels.controls.is_weighing(&panels.context))
    };
    let (chosen, mut is_news_read) = (choice(&panels), false);
    let dispatches = panels.dispatches(&log);
    let covers_sheet = dispatches.as_ref().is_some_and(|dispatches| !dispatches.is_quiet());
    table.take_keys(ui, tools, panels.controls, &mut panels.context);
    actions.turn = Turn::pressed(ui, presenting.is_some());
    let marks;
    if let Some(presenting) = presenting {
        actions.pressed = presenting::key_to_leave(ui);
        presenting.captions.then(|| panels.caption(&log));
        marks =
            presenting.diagrams.then(|| panels.diagram(explainer, (&log, &pace), SMALLEST_TEXT));
    } else {
        actions.pressed = panels.top_bar();
        let em = (ui.ctx().viewport_rect().height() / 44.0).clamp(14.0, 20.0).round();
        marks = (!playing).then(|| panels.diagram(explainer, (&log, &pace), em));
        if !(playing && panels.working(explainer, &log, (&table.throw, &pace))) {
            is_news_read =
                panels.right_panel(hint, (dispatches.as_ref(), &mut logs.brief.opened), folds);
        }
        panels.foot(logs, &log, dispatches.is_some(), folds);
        panels.roster_or_log(&units.ships, logs, &log, folds);
        let is_reading = covers_sheet && hint.is_none() && folds.sheet.is_none();
        panels.banner(&mut screen.typed_dice, is_reading, actions);
        panels.story(&log, folds);
        table.buttons(&mut panels, tools, &mut folds.chart_open);
    }

    let advised = if panels.is_at_turning_point() { &screen.admirals_plan[..] } else { &[] };
    let (table_rect, hinted) = (panels.clear, hint.as_ref().map_or(advised, HintCard::plan));
    table.show(ui, tools, &mut panels, (&lit, marks), hinted);
    if widgets::pressed(ui, Modifiers::NONE, Key::Escape) {
        panels.controls.deselect();
    }
    // A player who has begun on an order needs the sheet that the dispatches cover.
    if is_news_read || covers_sheet && choice(&panels) != chosen {
        log.old = log.log.lines().len();
    }
    let (reader, inputs) = (panels.reader(), panels.context.inputs);
    if !inputs.is_empty() {
        logs.brief.mark_read(reader);
    }
    actions.settings = widgets::pressed(ui, Modifiers::NONE, Key::F6);
    // A player who goes back to the table needs the record sheet, which holds its buttons.
    let clicked =
        ui.input(|input| input.pointer.any_pressed()) && ui.rect_contains_pointer(table_rect);
    hint.take_if(|_| clicked);
    doubted.take_if(|_| clicked);
    inputs.into_iter().for_each(|(seat, input)| battle.give(seat, input));
    Ok(())
}

fn key_meets<R: Tabletop>(battle: &Battle<R>, pace: &Pace) -> Meeting {
    if battle.is_held() {
        Meeting::Tip
    } else if pace.is_free() && !battle.is_busy() && battle.awaited_person().is_some() {
        Meeting::Decision
    } else {
        Meeting::Animation
    }
}

/// `subject` is the unit that a lesson speaks of.
fn begin_decision<R: Tabletop>(
    panels: &mut Panels<R>,
    tools: &mut TableTools,
    subject: Option<Unit>,
) {
    panels.controls.refresh(&panels.context);
    (tools.cursor, *panels.context.doubted) = (default(), None);
    match subject {
        Some(Unit::Ship(ship)) if !panels.context.ships.contains_key(&ship) => {}
        Some(unit) => panels.controls.pick_unit(unit, &mut panels.context),
        None => {}
    }
}
