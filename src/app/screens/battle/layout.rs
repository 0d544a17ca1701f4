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
    panels::Panels,
    table_area::{TableArea, TableTools},
};
use crate::{
    app::{
        battle::Log,
        panels::hint::HintCard,
        shell::settings::Settings,
        table::units::{Focus, InFormation, ShipData, Ships, SquadronData, Squadrons, UnitIndex},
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
    let mut panels = Panels::new(ui.ctx(), battle, context, controls, mode);
    let lit = panels.lesson.as_ref().map(|lesson| lesson.slide().units.clone()).unwrap_or_default();
    if !battle.is_busy() && screen.refreshed.replace(battle.revision()) != Some(battle.revision()) {
        begin_decision(&mut panels, tools, lit.first().copied());
    }
    table.take_keys(ui, tools, panels.controls, &mut panels.context);
    actions.pressed = panels.top_bar();
    panels.sheet(hint, &mut screen.folds);
    panels.foot(&mut screen.dice_and_log, &log, time.elapsed_secs(), &mut screen.folds);
    panels.roster(&units.ships, &mut screen.folds);
    panels.banner(&mut screen.typed_dice, coach, actions);
    table.buttons(&mut panels, tools, &mut screen.folds.chart_open);

    let (table_rect, hinted) = (panels.clear, hint.as_ref().map_or(&[][..], HintCard::plan));
    table.show(ui, tools, &mut panels, &lit, hinted);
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

/// `subject` is the unit that a lesson speaks of.
fn begin_decision<R: Tabletop>(
    panels: &mut Panels<R>,
    tools: &mut TableTools,
    subject: Option<Unit>,
) {
    panels.controls.refresh(&panels.context);
    tools.cursor = default();
    match subject {
        Some(Unit::Ship(ship)) if !panels.context.ships.contains_key(&ship) => {}
        Some(unit) => panels.controls.pick_unit(unit, &mut panels.context),
        None => {}
    }
}
