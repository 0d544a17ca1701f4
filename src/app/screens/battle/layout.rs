//! The panels around the table.

use bevy::{ecs::system::StaticSystemParam, prelude::*};
use bevy_egui::{
    EguiContexts,
    egui::{Key, Margin, Modifiers, Panel, Ui},
};

use super::{
    BattleScreen, Mode, Presentation,
    dialogs::Dialog,
    prompt::{self, Asked},
    table_area::TableArea,
};
use crate::{
    app::{
        Opening, Screen,
        battle::{Battle, Log, Request},
        panels::{
            help::Help,
            hint::HintCard,
            notice::Notice,
            roster,
            save::SaveDialog,
            timeline::Timeline,
            top_bar::{self, Pressed},
        },
        referee::RefereeDialog,
        shell::{idle::Awake, settings::Settings},
        table::{
            pace::Pace,
            units::{Focus, InFormation, ShipData, Ships, SquadronData, Squadrons},
        },
        tabletop::{ControlContext, Controls, Tabletop},
        theme, widgets,
    },
    game::{Status, Unit},
};

fn fixed(panel: Panel, size: f32, margin: Margin) -> Panel {
    panel.exact_size(size).resizable(false).frame(theme::panel(margin))
}

pub fn show<R: Tabletop>(
    mut contexts: EguiContexts,
    mut commands: Commands,
    (mut battle, mut screen, mut presentation): (
        ResMut<Battle<R>>,
        ResMut<BattleScreen<R>>,
        ResMut<Presentation<R>>,
    ),
    (mut pace, mut awake, mut notice, mut next): (
        ResMut<Pace>,
        ResMut<Awake>,
        ResMut<Notice>,
        ResMut<NextState<Screen>>,
    ),
    mut table: TableArea,
    sheets: StaticSystemParam<R::Sheets>,
    (ships, squadrons): (Query<ShipData, Without<InFormation>>, Query<SquadronData>),
    (log, time, settings): (Res<Log>, Res<Time<Real>>, Res<Settings>),
) -> Result {
    let ui = &mut widgets::screen(contexts.ctx_mut()?);
    let (screen, Presentation { mode, coach }) = (&mut *screen, &mut *presentation);
    let view = battle.view();
    let by_id: Ships = ships.iter().map(|ship| (ship.ship.id, ship)).collect();
    let squadrons: Squadrons = squadrons.iter().map(|data| (data.squadron.id, data)).collect();
    // An undone arrival takes its ship from under the controls.
    let Focus { ship, target, .. } = screen.controls.focus();
    let gone = ship.into_iter().chain(target).any(|ship| !by_id.contains_key(&ship));
    let playing = matches!(mode, Mode::Play | Mode::Edit(_));
    // A half-made order is a secret too.
    if playing && screen.recap.follow(&battle) || gone {
        (screen.controls, screen.refreshed) = default();
    }
    let mut context = ControlContext {
        view,
        turn: battle.turn().filter(|_| R::standing(view).draw_offered_by.is_none()),
        // An order that has been undone must not be given again unasked.
        quick: settings.quick_orders && !battle.history().can_redo(),
        people: battle.people().filter(|&seat| playing && battle.may_show(seat)).collect(),
        ships: &by_id,
        squadrons: &squadrons,
        sheets: R::shrink(&sheets),
        rules: &mut screen.rules,
        inputs: Vec::new(),
    };
    let (mut lesson, mut timeline, editing) = (None, None, matches!(mode, Mode::Edit(_)));
    let controls: &mut dyn Controls<R> = match mode {
        Mode::Play => &mut screen.controls,
        Mode::Edit(editor) => &mut **editor,
        Mode::Replay(replay) => {
            timeline = Some(replay);
            &mut screen.controls
        }
        Mode::Lesson(panel) => {
            lesson = Some(panel);
            &mut screen.controls
        }
    };
    let lit = lesson.as_ref().map(|lesson| lesson.slide().units.clone()).unwrap_or_default();
    if !battle.is_busy() && screen.refreshed.replace(battle.revision()) != Some(battle.revision()) {
        controls.refresh(&context);
        screen.tools.cursor = default();
        match lit.first() {
            Some(&Unit::Ship(ship)) if by_id.contains_key(&ship) => {
                controls.pick(ship, &mut context)
            }
            Some(&Unit::Squadron(wing)) => controls.pick_wing(wing, &mut context),
            _ => {}
        }
    }
    let computer_due = playing
        && !battle.paused
        && battle.awaited_person().is_none()
        && battle.history().status() != Status::Over;
    if computer_due || battle.is_busy() || !pace.is_free() {
        awake.stay();
    }

    screen.hint.take_if(|hint| !hint.is_current(&battle) || editing);
    table.take_keys(ui, &mut screen.tools, controls, &mut context);
    let wide = ui.available_width() >= 1500.0;
    let way_out =
        timeline
            .as_ref()
            .map(|replay| {
                if replay.way_out == Screen::Lab { "Back to the lab" } else { "Back to the battle" }
            })
            .or(lesson.as_ref().map(|_| "All lessons"));
    let pressed = fixed(Panel::top("top bar"), 50.0, Margin::symmetric(16, 0))
        .show(ui, |ui| top_bar::show(ui, &battle, &controls.chips(&context), way_out))
        .inner;
    fixed(Panel::left("roster"), if wide { 244.0 } else { 212.0 }, Margin::same(10)).show(
        ui,
        |ui| {
            if let Some(unit) = roster::show::<R>(ui, view, &squadrons, &ships, controls.focus()) {
                controls.pick_unit(unit, &mut context);
            }
        },
    );
    fixed(Panel::right("sheet"), if wide { 340.0 } else { 316.0 }, Margin::symmetric(16, 12)).show(
        ui,
        |ui| {
            lesson.iter_mut().for_each(|lesson| lesson.what_if(ui));
            match screen.hint.as_mut().map(|hint| hint.show(ui, &mut context)) {
                None => controls.sheet(ui, &mut context),
                Some(finished) => drop(screen.hint.take_if(|_| finished)),
            }
        },
    );
    fixed(Panel::bottom("dice and log"), 144.0, Margin::symmetric(16, 7)).show(ui, |ui| {
        if lesson.as_ref().is_some_and(|lesson| lesson.table(ui, context.rules)) {
            theme::panel(Margin { left: 14, ..Margin::ZERO })
                .show(ui, |ui| screen.dice_and_log.log(ui, &log.0, context.rules));
        } else if !controls.chart(ui, &mut context) {
            screen.dice_and_log.show(ui, &log.0, context.rules, time.elapsed_secs());
        }
    });
    let (mut asked, mut opening) = (None, None);
    let banner = |ui: &mut Ui, height, contents: &mut dyn FnMut(&mut Ui)| {
        let frame = theme::panel(Margin::symmetric(14, 8)).fill(theme::CARD);
        Panel::top("banner").exact_size(height).resizable(false).frame(frame).show(ui, contents);
    };
    if let Some(lesson) = &mut lesson {
        banner(ui, if wide { 122.0 } else { 140.0 }, &mut |ui| opening = lesson.caption(ui));
    } else if let Some(timeline) = &mut timeline {
        banner(ui, 82.0, &mut |ui| opening = timeline.show(ui, &battle).map(Ok));
    } else {
        asked = prompt::show(ui, &battle, controls, &mut screen.typed_dice, &mut context, editing);
        if let Some(card) = coach.as_mut().filter(|_| R::standing(view).verdict.is_none()) {
            let mut dismissed = false;
            banner(ui, 120.0, &mut |ui| dismissed = card.show(ui, &battle));
            coach.take_if(|_| dismissed);
        }
    }
    let table_rect = ui.available_rect_before_wrap();
    let hinted = screen.hint.as_ref().map_or(&[][..], HintCard::plan);
    table.show(ui, &mut screen.tools, controls, &mut context, &lit, hinted);
    let inputs = context.inputs;
    let missed =
        playing.then(|| screen.recap.show(ui.ctx(), table_rect, &mut screen.rules)).flatten();

    // A player who goes back to the table needs the record sheet, which holds its buttons.
    let clicked =
        ui.input(|input| input.pointer.any_pressed()) && ui.rect_contains_pointer(table_rect);
    screen.hint.take_if(|_| clicked);
    if screen.hint.as_ref().is_some_and(HintCard::is_thinking) {
        awake.stay();
    }

    // The first frame after a rest is as long as the rest was.
    let seconds = time.delta_secs().min(0.5);
    inputs.into_iter().for_each(|(seat, input)| battle.request(Request::Give(seat, input)));
    if let Some(lesson) = lesson
        && lesson.drive(&mut battle, &mut screen.rules, seconds)
    {
        awake.stay();
    }
    if let Some(timeline) = timeline
        && timeline.drive(&mut battle, &pace, seconds)
    {
        awake.stay();
    }
    match opening {
        Some(Ok(opening)) => commands.insert_resource::<Opening>(opening),
        Some(Err(error)) => notice.warn(error),
        None => {}
    }
    if let Some(position) = missed {
        let timeline = Timeline::begin(&mut battle, Screen::Battle).playing_from(position);
        screen.switch(&mut presentation, Mode::Replay(timeline));
    }
    if widgets::pressed(ui, Modifiers::NONE, Key::F6) {
        commands.insert_resource(Help::Settings);
    }
    match asked {
        Some(Asked::HandOver) => battle.request(Request::Cover),
        Some(Asked::Results) => screen.results_seen = false,
        Some(Asked::Skip) => pace.skipping = true,
        Some(Asked::StopEditing) => screen.switch(&mut presentation, Mode::Play),
        None => {}
    }
    match pressed {
        Some(Pressed::Undo) => battle.request(Request::Undo),
        Some(Pressed::Redo) => battle.request(Request::Redo),
        Some(Pressed::Hint) => match &screen.hint {
            Some(hint) => hint.follow(&mut battle),
            None => screen.hint = HintCard::ask(&battle),
        },
        Some(Pressed::Players) => screen.dialog = Some(Dialog::Players),
        Some(Pressed::Rules) => screen.rules.open(),
        Some(Pressed::Referee) => {
            screen.dialog = Some(Dialog::Referee(Box::new(RefereeDialog::new()?)))
        }
        Some(Pressed::Save) => {
            screen.dialog = Some(Dialog::Save(SaveDialog::new::<R>(battle.view())))
        }
        Some(Pressed::Menu) => screen.dialog = Some(Dialog::Menu(default())),
        Some(Pressed::WayOut) if matches!(presentation.mode, Mode::Lesson(_)) => {
            next.set(Screen::Learn)
        }
        Some(Pressed::WayOut) if matches!(&presentation.mode, Mode::Replay(replay) if replay.way_out == Screen::Lab) => {
            next.set(Screen::Lab)
        }
        Some(Pressed::WayOut) => {
            battle.stop_watching();
            screen.switch(&mut presentation, Mode::Play);
        }
        None => {}
    }
    Ok(())
}
