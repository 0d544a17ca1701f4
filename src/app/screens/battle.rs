//! The battle screen: the panels around the table, and the dialogs over it.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{Align, Button, Context, Key, Label, Layout, Margin, Panel, RichText, Ui},
};

use super::{
    Screen, ScreenSystems,
    hand_over::{self, Recap},
    table_area::{Ruler, TableArea},
};
use crate::{
    app::{
        battle::{
            Battle, BattleSystems, Log, Request,
            components::{InFormation, ShipData, SquadronData},
            cue::Pace,
            units::Units,
        },
        panels::{
            game_menu::{self, Choice, GameMenu},
            log::DiceAndLog,
            notice::Notice,
            results::{Next, Results},
            roster::{self, Picked},
            rules::RulesWindow,
            save::SaveDialog,
            top_bar::{self, Pressed},
        },
        shell::{idle::Awake, storage::Storage},
        table::{board::Board, camera::Lens},
        tabletop::{Controls, Desk, Ships, Squadrons, Tabletop},
        theme, widgets,
    },
    content::rulebook::Rulebook,
    game::Status,
};

pub fn plugin<R: Tabletop>(app: &mut App) {
    let on_table = resource_exists::<Battle<R>>;
    app.configure_sets(Update, BattleSystems.run_if(in_state(Screen::Battle)));
    app.add_systems(OnEnter(Screen::Battle), enter::<R>.run_if(on_table));
    app.add_systems(OnExit(Screen::Battle), leave::<R>.run_if(on_table));
    app.add_systems(Last, finish_order::<R>.run_if(on_table.and_then(on_message::<AppExit>)));
    let covered = |battle: Option<Res<Battle<R>>>| battle.is_some_and(|battle| battle.is_covered());
    let seated = resource_exists::<BattleScreen<R>>;
    app.add_systems(
        EguiPrimaryContextPass,
        (
            hand_over::cover::<R>.run_if(covered),
            (panels::<R>, dialogs::<R>).chain().run_if(not(covered)),
        )
            .in_set(ScreenSystems)
            .run_if(seated),
    );
}

#[derive(Resource)]
struct BattleScreen<R: Tabletop> {
    controls: R::Controls,
    /// The battle's revision when the controls were last refreshed.
    refreshed: Option<u64>,
    recap: Recap,
    rules: RulesWindow,
    dice_and_log: DiceAndLog,
    ruler: Ruler,
    dialog: Option<Dialog>,
    results: Option<Results<R>>,
    results_seen: bool,
}

enum Dialog {
    Menu(GameMenu),
    Save(SaveDialog),
}

fn enter<R: Tabletop>(
    mut commands: Commands,
    battle: Res<Battle<R>>,
    mut lens: ResMut<Lens>,
) -> Result {
    lens.steered = false;
    commands.insert_resource(R::board(battle.view()));
    commands.insert_resource(BattleScreen::<R> {
        controls: default(),
        refreshed: None,
        recap: default(),
        rules: RulesWindow::new(Rulebook::of(R::ID)?),
        dice_and_log: default(),
        ruler: default(),
        dialog: None,
        results: None,
        results_seen: false,
    });
    Ok(())
}

fn finish_order<R: Tabletop>(mut battle: ResMut<Battle<R>>) {
    battle.finish_order();
}

fn leave<R: Tabletop>(mut commands: Commands, mut battle: ResMut<Battle<R>>, mut units: Units) {
    battle.finish_order();
    units.rebuild(Vec::new());
    commands.remove_resource::<Battle<R>>();
    commands.remove_resource::<BattleScreen<R>>();
    commands.remove_resource::<Board>();
}

fn panels<R: Tabletop>(
    mut contexts: EguiContexts,
    mut battle: ResMut<Battle<R>>,
    mut screen: ResMut<BattleScreen<R>>,
    mut pace: ResMut<Pace>,
    mut awake: ResMut<Awake>,
    mut table: TableArea,
    (ships, squadrons): (Query<ShipData, Without<InFormation>>, Query<SquadronData>),
    (log, time): (Res<Log>, Res<Time>),
) -> Result {
    let ui = &mut widgets::screen(contexts.ctx_mut()?);
    let BattleScreen {
        controls,
        refreshed,
        recap,
        rules,
        ruler,
        dice_and_log,
        dialog,
        results_seen,
        ..
    } = &mut *screen;
    if recap.follow(&battle) {
        // A half-made order is a secret too.
        *controls = default();
    }
    let view = battle.view();
    let by_id: Ships = ships.iter().map(|ship| (ship.ship.id, ship)).collect();
    let squadrons: Squadrons = squadrons.iter().map(|data| (data.squadron.id, data)).collect();
    let turn = battle.turn().filter(|_| R::standing(view).draw_offered_by.is_none());
    let mut desk = Desk {
        view,
        turn,
        people: battle.people().filter(|&seat| battle.may_show(seat)).collect(),
        ships: &by_id,
        squadrons: &squadrons,
        rules,
        orders: Vec::new(),
    };
    if !battle.is_busy() && refreshed.replace(battle.revision()) != Some(battle.revision()) {
        controls.refresh(&desk);
    }
    if battle.awaited_person().is_none() && battle.history().status() != Status::Over
        || battle.is_busy()
        || !pace.is_free()
    {
        awake.stay();
    }

    let fixed = |panel: Panel, size, margin| {
        panel.exact_size(size).resizable(false).frame(theme::panel(margin))
    };
    let wide = ui.available_width() >= 1500.0;
    let pressed = fixed(Panel::top("top bar"), 50.0, Margin::symmetric(16, 0))
        .show(ui, |ui| top_bar::show(ui, &battle, &controls.chips(&desk)))
        .inner;
    fixed(Panel::left("roster"), if wide { 244.0 } else { 212.0 }, Margin::same(10)).show(
        ui,
        |ui| match roster::show(ui, &squadrons, &ships, controls.focus()) {
            Some(Picked::Ship(ship)) => controls.pick(ship, &mut desk),
            Some(Picked::Wing(wing)) => controls.pick_wing(wing, &mut desk),
            None => {}
        },
    );
    fixed(Panel::right("sheet"), if wide { 340.0 } else { 316.0 }, Margin::symmetric(16, 12))
        .show(ui, |ui| controls.sheet(ui, &mut desk));
    fixed(Panel::bottom("dice and log"), 144.0, Margin::symmetric(16, 7)).show(ui, |ui| {
        if !controls.chart(ui, &mut desk) {
            dice_and_log.show(ui, &log.0, time.elapsed_secs());
        }
    });
    let mut handing_over = false;
    let tint = turn.map_or(theme::MUTED, |seat| theme::side_colour(R::lineup(view).side_of(seat)));
    let prompt_frame =
        theme::panel(Margin::symmetric(14, 0)).fill(theme::PANEL.lerp_to_gamma(tint, 0.18));
    Panel::top("prompt").exact_size(46.0).frame(prompt_frame).show(ui, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let text = match battle.hand_over() {
                Some(seat) => hand_over::prompt(ui, R::lineup(view), seat, &mut handing_over),
                None => prompt(ui, &battle, controls, &mut desk, &mut pace, results_seen),
            };
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(
                    Label::new(RichText::new(text).font(theme::bold(if wide {
                        14.5
                    } else {
                        13.0
                    })))
                    .wrap(),
                );
            });
        });
    });
    let table_rect = ui.available_rect_before_wrap();
    table.show(ui, ruler, controls, &mut desk);
    recap.show(ui.ctx(), table_rect);

    for (seat, order) in desk.orders {
        battle.request(Request::Order(seat, order));
    }
    if handing_over {
        battle.request(Request::Cover);
    }
    match pressed {
        Some(Pressed::Undo) => battle.request(Request::Undo),
        Some(Pressed::Redo) => battle.request(Request::Redo),
        Some(Pressed::Rules) => rules.open(),
        Some(Pressed::Save) => *dialog = Some(Dialog::Save(SaveDialog::new::<R>(battle.view()))),
        Some(Pressed::Menu) => *dialog = Some(Dialog::Menu(default())),
        None => {}
    }
    Ok(())
}

/// Adds the prompt line's buttons, and says whose turn it is and what to do.
fn prompt<R: Tabletop>(
    ui: &mut Ui,
    battle: &Battle<R>,
    controls: &mut R::Controls,
    desk: &mut Desk<R>,
    pace: &mut Pace,
    results_seen: &mut bool,
) -> String {
    let lineup = R::lineup(desk.view);
    let player =
        |seat| format!("{} {}", theme::side_mark(lineup.side_of(seat)), lineup.player(seat));
    if let Some(seat) = desk.turn {
        return format!("{}: {}", player(seat), controls.prompt(ui, seat, desk));
    }
    if let Some(verdict) = R::standing(desk.view).verdict {
        *results_seen &= !ui.button("Results").clicked();
        return format!("{}.", verdict.headline(lineup));
    }
    pace.skipping |=
        widgets::action(ui, Button::new("Skip ahead (Esc)"), Ok(()), Some(Key::Escape));
    match battle.history().entries().last() {
        Some(entry) => format!("{}’s order is being carried out.", player(entry.seat)),
        None => "The battle is about to begin.".to_owned(),
    }
}

fn dialogs<R: Tabletop>(
    mut contexts: EguiContexts,
    mut battle: ResMut<Battle<R>>,
    mut screen: ResMut<BattleScreen<R>>,
    mut notice: ResMut<Notice>,
    mut next: ResMut<NextState<Screen>>,
    mut commands: Commands,
    (storage, pace): (Res<Storage>, Res<Pace>),
    mut autosave_failing: Local<bool>,
) -> Result {
    let ctx: &Context = contexts.ctx_mut()?;
    if let Some(refusal) = battle.refusal.take() {
        notice.tell(refusal);
    }
    let was_failing = std::mem::replace(&mut *autosave_failing, battle.autosave_failure.is_some());
    if let Some(failure) = battle.autosave_failure.as_ref().filter(|_| !was_failing) {
        notice.warn(format!("{failure} The game goes on, and tries again after each order."));
    }
    screen.rules.show(ctx);
    let standing = R::standing(battle.view());
    screen.results_seen &= standing.verdict.is_some();
    let finished = match &mut screen.dialog {
        Some(Dialog::Save(dialog)) => {
            battle.finish_order();
            dialog.show(ctx, battle.history(), &storage, &mut notice)
        }
        Some(Dialog::Menu(menu)) => {
            let choice = menu.show(ctx, &mut battle);
            if matches!(choice, Some(Choice::Leave)) {
                next.set(Screen::Menu);
            }
            choice.is_some()
        }
        None => false,
    };
    screen.dialog.take_if(|_| finished);
    if let Some((seat, offered_by)) = battle.turn().zip(standing.draw_offered_by) {
        game_menu::answer_draw(ctx, &mut battle, seat, offered_by);
    }
    screen.results.take_if(|_| standing.verdict.is_none());
    if standing.verdict.is_some() && pace.is_free() && !battle.is_busy() && !screen.results_seen {
        let results = screen.results.get_or_insert_with(|| Results::of(battle.history()));
        match results.show(ctx, battle.history(), &storage, &mut notice) {
            Some(Next::Screen(Screen::Battle)) => screen.results_seen = true,
            Some(Next::Screen(elsewhere)) => next.set(elsewhere),
            Some(Next::Battle(opening)) => commands.insert_resource(opening),
            None => {}
        }
    }
    Ok(())
}
