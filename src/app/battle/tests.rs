//! The windowless app against the plain loop.

use bevy::prelude::*;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    steps::{PHASES, Resolve, StepSystems},
    *,
};
use crate::{
    app::rulesets::comparison,
    campaign::with_game,
    content::{self, Document},
    game::{
        Controller, History, Input, LineKind, Role, Ruleset, RulesetId, Seat, SquadronId, Tactics,
        View, conformance,
        save::{Autosave, SaveText},
    },
    host::{Command, Host},
    rules::with_ruleset,
};

#[derive(Resource, Default)]
struct Comparisons(usize);

/// A second world, which takes no steps and only spawns what a view holds.
#[derive(Resource)]
struct Reference(World);

fn bare_app<R: Tabletop>() -> App {
    let mut app = App::new();
    app.init_resource::<Time>().add_plugins(plugin::<R>);
    app
}

/// An app that compares its components with those of the viewer's view after every step.
fn windowless<R: Tabletop>(battle: Battle<R>) -> App {
    let (mut app, mut reference) = (bare_app::<R>(), bare_app::<R>());
    for set in PHASES.map(StepSystems::Phase).into_iter().chain([StepSystems::Order]) {
        reference.configure_sets(Resolve::of::<R>(), set.run_if(|| false));
    }
    app.insert_resource(Reference(std::mem::take(reference.world_mut())));
    app.init_resource::<Comparisons>().insert_resource(battle);
    app.add_systems(Resolve::of::<R>(), compare::<R>.after(StepSystems::Present));
    app.update();
    app
}

fn compare<R: Tabletop>(world: &mut World, mut compared: Local<Option<(u64, usize)>>) {
    let battle = world.resource::<Battle<R>>();
    let progress = Some((battle.revision, battle.shown));
    if std::mem::replace(&mut *compared, progress) == progress {
        return;
    }
    let moment = format!("after {:?}", battle.connection.record().steps()[..battle.shown].last());
    world.resource_scope(|world, mut reference: Mut<Reference>| {
        let fresh = &mut reference.0;
        fresh.insert_resource(world.remove_resource::<Battle<R>>().unwrap());
        fresh.run_system_cached(spawn::respawn_units::<R>).unwrap();
        fresh.run_schedule(Resolve::of::<R>());
        world.insert_resource(fresh.remove_resource::<Battle<R>>().unwrap());
        comparison::assert_same_units(world, fresh, &moment);
    });
    world.resource_mut::<Comparisons>().0 += 1;
}

fn hosted<R: Tabletop>(history: History<R>) -> Battle<R> {
    Battle::new(Host::from(history).connect())
}

fn battle<R: Tabletop>(app: &App) -> &Battle<R> {
    app.world().resource()
}

/// Lets each animation run out, until the battle is quiet or has stalled.
fn ask<R: Tabletop>(app: &mut App, request: Request<R>) {
    app.world_mut().resource_mut::<Battle<R>>().request(request);
    settle::<R>(app);
}

fn settle<R: Tabletop>(app: &mut App) {
    for _ in 0..5000 {
        app.world_mut().resource_mut::<Pace>().pass(f32::MAX);
        app.update();
        if !battle::<R>(app).is_busy() {
            return;
        }
    }
}

/// Gives both the same random orders, and stops early if the app stalls.
fn play_both<R: Tabletop>(app: &mut App, plain: &mut History<R>, seed: u64) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    // A campaign's player may leave a battle to the computer, whose orders are given here too.
    app.world_mut().resource_mut::<Battle<R>>().paused = true;
    while let Some(&seat) = battle::<R>(app).situation().awaited.first() {
        assert!(*battle::<R>(app).view() == R::view(plain.state(), battle::<R>(app).role()));
        let unasked = battle::<R>(app).awaited_person().is_none()
            && R::has_one_answer(&R::view(plain.state(), seat));
        let asked = (!R::is_delegated(plain.state(), seat) && !unasked).then_some(seat);
        let order =
            conformance::any_order::<R>(&R::offers(&R::view(plain.state(), seat)), &mut rng);
        plain.play(seat, order.clone()).unwrap();
        if battle::<R>(app).turn().is_none() {
            ask::<R>(app, Request::TakeSeat);
        }
        assert_eq!(battle::<R>(app).turn(), asked);
        ask::<R>(app, Request::Host(Command::Give(seat, Input::Order(order))));
        if rng.random_ratio(1, 40) && !battle::<R>(app).is_busy() {
            ask::<R>(app, Request::Host(Command::Undo));
            ask::<R>(app, Request::Host(Command::Redo));
        }
    }
}

fn setup<R: Tabletop>(scenario: &Document, every_option: bool) -> R::Setup {
    let mut setup = R::setup_in(scenario).unwrap();
    let mut options = R::options(&mut setup);
    // An open table would undo hidden sheets, which need the test more.
    if options.iter().any(|option| option.title.starts_with("Hidden")) {
        options.retain(|option| option.title != "Open table");
    }
    options.into_iter().for_each(|option| *option.on = every_option);
    setup
}

fn equals_the_plain_loop<R: Tabletop>(scenario: &Document, seed: u64) {
    let mut plain = conformance::battle::<R>(&setup::<R>(scenario, seed % 2 == 1), seed);
    let mut app = windowless(hosted(plain.clone()));
    play_both(&mut app, &mut plain, seed);
    let ecs = battle::<R>(&app);
    assert!(ecs.situation().is_over());
    assert!(ecs.history().entries() == plain.entries(), "{}, seed {seed}", scenario.name);
    assert!(app.world().resource::<Comparisons>().0 > plain.entries().len());
    let log: Vec<_> = plain.events().filter_map(|event| R::report(&ecs.view, event)).collect();
    let shown = app.world().resource::<ShownLog>().log.lines();
    assert!(shown == ecs.log().log.lines());
    assert!(
        Vec::from_iter(shown.iter().filter(|line| line.kind != LineKind::Summary).cloned())
            .ends_with(&log)
    );
}

impl<R: Tactics> Battle<R> {
    /// A copy of the truth, for a test to compare with.
    pub fn history(&self) -> History<R> {
        self.connection.branch(None).unwrap().into_history()
    }
}

#[test]
fn the_ecs_and_the_plain_loop_give_the_same_events() {
    let short_campaign = content::built_in_campaigns().unwrap().into_iter().take(1);
    for (scenario, cover) in
        content::built_in_scenarios().unwrap().into_iter().chain(short_campaign)
    {
        with_game!(cover.ruleset, R => {
            let opening = View::opening(&setup::<R>(&scenario, false)).unwrap();
            let ships: u64 = R::forces(&opening).iter().map(|force| force.ships.len() as u64).sum();
            // A wall of ships would take thousands of random orders, and show nothing new.
            let wall = cover.title == "The Wall";
            (0..(48 / ships).max((!wall).into())).for_each(|seed| equals_the_plain_loop::<R>(&scenario, seed));
        });
    }
}

#[test]
fn the_ecs_and_the_plain_loop_agree_as_hidden_ships_enter() {
    let ambush = Document::new("ambush.ron", include_str!("../../../tests/cases/ambush.ron"));
    (0..6).for_each(|seed| {
        equals_the_plain_loop::<crate::rules::battle_cry::BattleCry>(&ambush, seed)
    });
}

fn mirror<R: Tabletop>() -> History<R> {
    let scenario = Document::find(&format!("{}/mirror", R::GAME.key())).unwrap();
    conformance::battle::<R>(&setup::<R>(&scenario, false), 3)
}

#[test]
fn the_battle_stops_without_any_one_of_its_systems() {
    for (ruleset, phase) in
        RulesetId::ALL.into_iter().flat_map(|id| PHASES.map(|phase| (id, phase)))
    {
        with_ruleset!(ruleset, R => {
            let mut plain = mirror::<R>();
            let mut app = windowless(hosted(plain.clone()));
            app.configure_sets(Resolve::of::<R>(), StepSystems::Phase(phase).run_if(|| false));
            play_both(&mut app, &mut plain, 3);
            assert_eq!(battle::<R>(&app).situation().due, Some(phase));
        });
    }
}

#[test]
fn a_failed_autosave_is_reported_and_made_good_by_the_next_order() {
    type R = crate::rules::battle_cry::BattleCry;
    let folder = tempfile::tempdir().unwrap();
    let obstacle = folder.path().join("autosaves");
    std::fs::write(&obstacle, "a file, where the folder should be").unwrap();
    let path = obstacle.join("battle 1.ron");
    let mut connection = Host::from(mirror::<R>()).connect();
    connection.autosave_to(Autosave::new(&obstacle, "battle"));
    let mut app = windowless(Battle::new(connection));
    let pass = |app: &mut App| {
        let (seat, view) = (battle::<R>(app).turn().unwrap(), battle::<R>(app).view());
        let order = R::offers(view).remove(0);
        ask::<R>(app, Request::Host(Command::Give(seat, Input::Order(order))));
    };
    pass(&mut app);
    assert!(battle::<R>(&app).situation().autosave_failure.as_ref().unwrap().contains("autosaves"));

    std::fs::remove_file(&obstacle).unwrap();
    for orders in 2..5 {
        pass(&mut app);
        let text = std::fs::read_to_string(&path).unwrap();
        let saved = SaveText::new(&text).unwrap().load::<R>().unwrap().history;
        assert_eq!(
            (saved.entries().len(), saved.state()),
            (orders, battle::<R>(&app).history().state())
        );
        assert_eq!(battle::<R>(&app).situation().autosave_failure, None);
    }
}

#[test]
fn the_computer_plays_a_seat_or_a_squadron_on_the_task_pool_as_it_would_in_the_plain_loop() {
    for ruleset in RulesetId::ALL {
        with_ruleset!(ruleset, R => {
            let mut app = windowless(hosted(mirror::<R>()));
            let mut on_table = app.world_mut().resource_mut::<Battle<R>>();
            on_table.set_player(Seat(1), Controller::Cadet);
            (0..3).for_each(|squadron| on_table.set_deputy(SquadronId(squadron), Controller::Cadet));
            let mut plain = on_table.history();
            crate::ai::play_on(&mut plain).unwrap();
            while !battle::<R>(&app).situation().is_over() {
                assert!(battle::<R>(&app).turn().is_none() && battle::<R>(&app).refusal.is_none());
                assert!(!battle::<R>(&app).is_covered());
                settle::<R>(&mut app);
            }
            assert!(battle::<R>(&app).history().entries() == plain.entries());
        });
    }
}

fn replays<R: Tabletop>() {
    let mut played = mirror::<R>();
    for seat in R::lineup(played.state()).seats() {
        played.set_controller(seat, Controller::Random);
    }
    crate::ai::play_on(&mut played).unwrap();
    let (steps, log) = (played.steps().count(), played.record_for(Role::Referee));
    let lines_after = |steps| {
        let mut told = log.blank_log();
        log.tell(0..steps, log.view(), &mut told);
        told.lines().len()
    };
    let mut app = windowless(hosted(played.clone()));
    let mut after = |change: &dyn Fn(&mut Battle<R>)| {
        change(&mut app.world_mut().resource_mut());
        settle::<R>(&mut app);
        (battle::<R>(&app).view().clone(), app.world().resource::<ShownLog>().log.lines().len())
    };
    assert!(after(&Battle::replay) == (View::opening(played.setup()).unwrap(), lines_after(0)));
    let halfway = after(&|battle| battle.run_to(steps / 2));
    assert!((1..lines_after(steps)).contains(&halfway.1));
    assert!(
        after(&|battle| battle.run_to(steps))
            == (R::view(played.state(), Role::Referee), lines_after(steps))
    );
    assert!(after(&|battle| battle.run_to(steps / 2)) == halfway);
    assert_eq!(after(&Battle::stop_watching).1, lines_after(steps));
    assert!(battle::<R>(&app).history().entries() == played.entries());
}

#[test]
fn a_replay_shows_the_same_battle_forwards_and_backwards() {
    for ruleset in RulesetId::ALL {
        with_ruleset!(ruleset, R => replays::<R>());
    }
}

#[test]
fn a_replay_of_an_unfinished_battle_keeps_its_secrets() {
    type R = crate::rules::encounter_one::EncounterOne;
    let hidden = setup::<R>(&Document::find("encounter-one/mirror").unwrap(), true);
    let mut battle = hosted(conformance::battle::<R>(&hidden, 1));
    battle.replay();
    assert!(battle.is_covered());
    assert_eq!(battle.view().hidden, [false, true]);
}
