//! Knowing what an order will do, what it did, and why the battle ended as it did.

use std::time::Duration;

use bevy::time::TimeUpdateStrategy;

use super::*;
use crate::{
    app::{
        shell::notice::Notice,
        table::{
            camera::TableCamera,
            pace::Pace,
            units::{Position, Ship},
        },
    },
    content::{self, lesson::LessonFile},
    game::{Input, Parley, Ruleset, Seat, ShipId},
    host::Host,
    rules::{
        battle_cry::{BattleCry, edit::Edit, map::Cell, orders::Order},
        encounter_one::EncounterOne,
        fleet_combat::FleetCombat,
    },
};

impl Game {
    fn orders<R: Tabletop>(&self) -> usize {
        self.battle::<R>().situation().inputs
    }

    fn give<R: Tabletop>(&mut self, input: Input<R>) {
        self.0.world_mut().resource_mut::<Battle<R>>().give(Seat(0), input);
        self.settle::<R>();
    }

    /// The guided Battle Cry, at Ghazi's first turn, with no tips.
    fn first_turn(folder: &Path) -> Self {
        let mut game = Self::unanimated(folder);
        game.open(
            Opening::of_lesson(&LessonFile::find("battle-cry/first-battle").unwrap()).unwrap(),
        );
        game.click("Next (Space), Take command, Hide tips, Ready");
        game.settle::<BattleCry>();
        game
    }

    fn point_at_ship(&mut self, ship: ShipId, offset: Vec2) {
        self.frames(30);
        let world = self.0.world_mut();
        let mut ships = world.query::<(&Ship, &Position)>();
        let at = ships.iter(world).find(|(one, _)| one.id == ship).unwrap().1.at;
        let at = world.resource::<TableCamera>().shown.to_screen(at + offset);
        self.send([Event::PointerMoved(at)]);
        self.frames(3);
    }
}

const GHAZI: ShipId = ShipId(0);

#[test]
fn a_hex_shows_the_lances_from_there_and_a_target_its_likely_loss() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::first_turn(folder.path());
    game.give::<BattleCry>(Input::Edit(Edit::Move(GHAZI, Cell(6, 3))));
    game.point_at_ship(GHAZI, Vec2::new(3.0, 0.0));
    // Three hexes of charge lower TN 8 to 5.
    ["Ghazi, from here", "Lances: 9 dice at TN 5", "Orchid strikes back"]
        .iter()
        .for_each(|text| game.expect(text));
    game.give::<BattleCry>(Input::Order(Order::Move(vec![(GHAZI, Cell(9, 3))])));
    game.point_at_ship(ShipId(1), Vec2::ZERO);
    assert!(
        game.texts()
            .iter()
            .any(|text| text.0.contains(" shields · ") && text.0.ends_with("to destroy")),
        "{:?}",
        game.texts()
    );
}

#[test]
fn dice_and_ships_are_not_thrown_away_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::first_turn(folder.path());
    let before = game.orders::<BattleCry>();
    game.keys(&[Key::Space; 6]);
    game.expect("Ghazi will lose this round’s move");
    game.keys(&[Key::Escape]);
    assert!(game.shows("WEAPONS") && game.shows("click a lit hex"));
    game.keys(&[Key::Escape]);
    assert!(!game.shows("WEAPONS") && game.orders::<BattleCry>() == before);

    game.keys(&[Key::N, Key::ArrowLeft, Key::ArrowLeft, Key::ArrowLeft, Key::Enter]);
    game.expect("Ghazi will leave the battle");
    assert_eq!(game.orders::<BattleCry>(), before);

    game.give::<BattleCry>(Input::Edit(Edit::Move(GHAZI, Cell(10, 3))));
    game.keys(&[Key::Space]);
    game.expect("weapons with 15 dice are in range");
    game.keys(&[Key::Y]);
    assert!(game.orders::<BattleCry>() > before + 1);
}

#[test]
fn a_run_of_presses_that_began_in_an_animation_gives_no_order() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::new(folder.path());
    game.0.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(20)));
    game.play("fleet-combat/task-force", AGAINST_THE_CADET);
    game.0.world_mut().resource_mut::<Pace>().hold(0.3);
    game.keys(&[Key::Space; 10]);
    assert!(game.0.world().resource::<Pace>().is_free() && game.orders::<FleetCombat>() == 0);
    game.frames(30);
    game.keys(&[Key::Space]);
    assert!(game.orders::<FleetCombat>() > 0);
}

#[test]
fn a_target_shows_the_pairing_that_it_forces_and_patterns_that_are_alike_share_a_row() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::unanimated(folder.path());
    game.resize(Vec2::new(1600.0, 900.0));
    game.play_seeded("fleet-combat/task-force", 3, AGAINST_THE_CADET);
    for _ in 0..2 {
        game.keys(&[Key::Space]);
        game.settle::<FleetCombat>();
    }
    game.expect("for Vigil to attack");
    game.click("Gleaners");
    game.expect("Ember against Reckoning");
    while !game.shows("Evasion:") {
        game.keys(&[Key::Enter]);
        game.settle::<FleetCombat>();
    }
    game.click("Evasion:");
    assert!(game.shows("Delta (5)") && !game.shows("Lambda-1"), "{:?}", game.texts());
}

#[test]
fn a_move_on_an_open_table_shows_the_fire_from_there() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::unanimated(folder.path());
    game.play("encounter-one/deep-raid", AGAINST_THE_CADET);
    game.keys(&[Key::Space]);
    game.settle::<EncounterOne>();
    game.point_at_ship(ShipId(0), Vec2::new(28.0, 0.0));
    ["Miami, from here", "Leviathon at ", "hits, take"].iter().for_each(|text| game.expect(text));
}

#[test]
fn a_round_ends_with_a_summary_and_the_log_has_rounds_a_filter_and_working() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::first_turn(folder.path());
    game.resize(Vec2::new(1600.0, 900.0));
    game.give::<BattleCry>(Input::Edit(Edit::Move(GHAZI, Cell(10, 3))));
    game.keys(&[Key::A]);
    game.settle::<BattleCry>();
    game.keys(&[Key::Space]);
    game.settle::<BattleCry>();
    game.expect("Round 1 in brief");
    assert!(
        game.texts()
            .iter()
            .any(|text| text.0.contains("Orchid lost ") && text.0.ends_with(" to Ghazi."))
    );

    game.keys(&[Key::L]);
    game.expect("New since the last order");
    assert!(game.shows("for initiative") && !game.shows("each hits on"));
    game.click("All ships, Orchid");
    assert!(!game.shows("for initiative"));
    game.click("Ghazi fires Lances");
    game.expect("each hits on");
    game.click("Round 1");
    assert!(!game.shows("Ghazi fires Lances") && game.shows("Orchid lost "));
}

#[test]
fn a_tip_holds_the_battle_until_it_is_read() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::unanimated(folder.path());
    game.open(Opening::of_lesson(&LessonFile::find("battle-cry/first-battle").unwrap()).unwrap());
    game.click("Next (Space), Take command, Ready");
    game.settle::<BattleCry>();
    game.frames(30);
    assert!(
        game.shows("rolls for extra speed")
            && !game.shows("press Ready")
            && !game.shows("End turn")
    );
    let before = game.orders::<BattleCry>();
    game.keys(&[Key::Space]);
    assert!(game.shows("Point at a lit hex") && !game.shows("rolls for extra speed"));
    assert_eq!(game.orders::<BattleCry>(), before);
    game.click("Menu, Concede, Yes");
    game.click("Next lesson");
    game.expect("Step 1 of");
}

#[test]
fn the_results_say_why_and_replay_a_turning_point_and_swap_the_sides() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::unanimated(folder.path());
    let duel = Document::find("battle-cry/corsair-duel").unwrap();
    let mut history = content::new_battle::<BattleCry>(&duel, 1, &AGAINST_THE_CADET).unwrap();
    history.play(Seat(0), Parley::Concede.into()).unwrap();
    game.open(Opening::new(Host::from(history)));
    assert!(game.shows("You lose to Amber") && game.shows("Blue conceded."));
    while !game.shows("won mainly because") {
        game.frames(5);
    }
    game.click("mostly by its own orders");
    game.expect("computer player, would have ordered");
    game.click("Back to the battle, Swap sides");
    game.settle::<BattleCry>();
    let battle = game.battle::<BattleCry>();
    assert_eq!(battle.situation().terms.controllers, [Controller::Cadet, Controller::Human]);
    assert!(BattleCry::standing(battle.view()).verdict.is_none());
}

#[test]
fn a_notice_covers_no_control_and_goes_by_itself() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::unanimated(folder.path());
    game.0.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(200)));
    let text =
        "A warning that is long enough to need a second line of its card, as many of them do.";
    for screen in ["New battle", "Back, Learn to play", "Back, Battle lab"] {
        game.click(screen);
        game.0.world_mut().resource_mut::<Notice>().warn(text);
        game.frames(4);
        let ctx = game.ctx();
        let (id, card) = (
            egui::Id::new(text),
            ctx.memory(|memory| memory.area_rect(egui::Id::new(text))).unwrap(),
        );
        let covered = ctx.viewport(|viewport| {
            let others = viewport
                .prev_pass
                .widgets
                .layers()
                .filter(|(layer, _)| layer.id != id)
                .flat_map(|(_, widgets)| widgets);
            others
                .filter(|widget| {
                    widget.sense.senses_click()
                        && widget.rect.height() < 60.0
                        && widget.interact_rect.shrink(1.0).intersects(card)
                })
                .count()
        });
        assert_eq!(covered, 0, "{screen}");
        game.expect(text);
        game.frames(100);
        assert!(!game.shows(text));
    }
}

#[test]
fn a_week_opens_with_the_report_of_the_last_even_before_a_battle() {
    use crate::campaign::{StarCruiser, state::Stage};
    let folder = tempfile::tempdir().unwrap();
    let (mut game, mut battles_first) = (super::look::game(folder.path(), super::look::WINDOW), 0);
    for seed in [21, 11] {
        game.play_seeded("star-cruiser/centauri-crisis", seed, AGAINST_THE_CADET);
        let mut reported = 1;
        loop {
            game.settle::<StarCruiser>();
            let view = game.battle::<StarCruiser>().view();
            let (week, is_asked) = (view.world.week, matches!(view.stage, Stage::Asking(..)));
            if view.standing.verdict.is_some() {
                break;
            } else if week > reported {
                game.expect(&format!("Week {} in brief", week - 1));
                game.expect_no_overprinting();
                (reported, battles_first) = (week, battles_first + u32::from(is_asked));
            } else if game.shows("Go on (Enter)") {
                game.expect("read the news on the right");
                game.keys(&[Key::Enter]);
                assert!(!game.shows("in brief") && !game.shows("so far"));
            } else if is_asked {
                game.click("Let the computer command");
            } else {
                game.press_hint();
                game.press_hint();
            }
        }
        game.expect("At the end, planets are worth");
        if battles_first > 0 {
            return;
        }
    }
    panic!("no week opened with a battle");
}
