//! Hidden ships, reinforcements on a trigger, and story, in every rule system.

use std::sync::atomic::AtomicBool;

use rand::RngExt;

use super::*;
use crate::{
    game::{
        AmbushOrder, Detachment, Edge, Entrance, Input, ReserveEdit, Role, Seat, ShipId, Status,
        StoryLine, Trigger, conformance,
    },
    lab::{AnyStudy, Study},
    rules::battle_cry::{edit::Edit, map::Cell, orders::Order, refusal::Refusal, state::Decision},
    sheets,
    workshop::fleets,
};

const AMBUSH: &str = include_str!("../../../tests/cases/ambush.ron");

const HIDDEN: Entrance = Entrance { hidden: true, when: None, by: None };

/// The second side's second group, which is called "Raiders", has that entrance.
fn with_raiders<R: Content>(entrance: impl FnOnce(&Scenario<R>) -> Entrance) -> R::Setup {
    let mut scenario = R::scenario(&mirrored::<R>(6, 1).unwrap()).clone();
    let entrance = entrance(&scenario);
    let raiders = &mut scenario.sides[1].groups_mut()[1];
    raiders.rename("Raiders");
    raiders.set_entrance(entrance);
    raiders.ships_mut()[0].rename("Shrike");
    scenario.story.push(StoryLine { when: Trigger::Round(2), text: "A signal, faint.".to_owned() });
    R::set_up(scenario).unwrap()
}

/// One with each kind of entrance. In the last, nothing of the second side is in sight.
fn ambushes<R: Content>() -> Vec<R::Setup> {
    let by = R::HAS_TABLE.then_some(Edge::Top);
    let mut all = vec![
        with_raiders::<R>(|_| HIDDEN),
        with_raiders::<R>(|_| Entrance { when: Some(Trigger::Round(3)), by, ..HIDDEN }),
        with_raiders::<R>(|scenario| {
            let lost = scenario.sides[1].ships().next().unwrap().name().to_owned();
            Entrance { hidden: false, when: Some(Trigger::Lost(lost)), by }
        }),
        with_raiders::<R>(|_| Entrance { when: Some(Trigger::Referee), ..HIDDEN }),
    ];
    if R::HAS_TABLE {
        let mut unseen = all[0].clone();
        R::scenario_mut(&mut unseen).sides[1].groups_mut()[0].set_entrance(HIDDEN);
        all.push(unseen);
    }
    all
}

fn log<R: Tactics + crate::game::Explained>(history: &History<R>) -> String {
    history.log_text(Role::Watcher)
}

#[test]
fn a_battle_with_any_entrance_conforms_and_is_played_out_by_cadets() {
    for ruleset in RulesetId::ALL {
        with_ruleset!(ruleset, R => {
            for (kind, setup) in ambushes::<R>().into_iter().enumerate() {
                let text = files::scenario_text::<R>(&setup);
                assert!(R::read_setup(&Document::new("ambush.ron", &text)).unwrap() == setup);
                (0..2).for_each(|seed| drop(conformance::check::<R>(&setup, seed)));
                let entered = (0..8).filter(|&seed| log(&played::<R>(&setup, Controller::Cadet, seed)).contains("Raiders")).count();
                assert_eq!(entered == 0, kind == 3, "{ruleset:?} {kind}: only the referee's call never comes");
            }
        });
    }
}

#[test]
fn nothing_of_a_hidden_group_reaches_its_enemy_until_it_enters() {
    for ruleset in RulesetId::ALL {
        with_ruleset!(ruleset, R => {
            let late = Entrance { when: Some(Trigger::Round(3)), ..HIDDEN };
            for entrance in [HIDDEN, late] {
                let setup = with_raiders::<R>(|_| entrance);
                let mut none = setup.clone();
                let scenario = R::scenario_mut(&mut none);
                scenario.sides[1].groups_mut().pop();
                scenario.story[0].when = Trigger::Referee;
                fleets::drop_unused_classes(scenario);
                let mut secret = setup;
                R::scenario_mut(&mut secret).story[0].when = Trigger::Referee;
                let twins = [&secret, &none].map(|setup| conformance::battle::<R>(setup, 4));
                let kept = conformance::secret_is_kept(twins, Seat(0), |event| ["Raiders", "Lurks"].iter().any(|word| format!("{event:?}").contains(word)));
                assert!(kept > 3, "{ruleset:?}: {kept}");
                let state = R::start(&secret).unwrap();
                let knows = |role: Role| R::reserve(&R::view(&state, role)).waiting().count();
                assert_eq!([Seat(0).into(), Seat(1).into(), Role::Watcher, Role::Referee].map(knows), [0, 1, 0, 1]);
            }
        });
    }
}

#[test]
fn a_referee_reveals_calls_adds_and_tells() {
    for ruleset in RulesetId::ALL {
        with_ruleset!(ruleset, R => {
            let mut edits = 0;
            for (seed, setup) in ambushes::<R>().iter().cycle().take(10).enumerate() {
                let scenario = R::scenario(setup);
                edits += conformance::check_refereed::<R>(setup, seed as u64, |_, rng| {
                    let mut group = scenario.sides[0].groups()[0].clone();
                    let number = rng.random_range(0..3);
                    group.rename(&format!("Group {number}"));
                    group.ships_mut().iter_mut().for_each(|ship| {
                        ship.rename(&format!("{} {number}", ship.name()));
                        R::set_place(ship, None);
                    });
                    let by = R::HAS_TABLE.then_some(Edge::Bottom).filter(|_| rng.random());
                    R::reserve_edit(match rng.random_range(0..2) {
                        0 => ReserveEdit::Call { side: Side::Second, name: "Raiders".to_owned(), by },
                        _ => ReserveEdit::Add(Seat(rng.random_range(0..3)), Detachment::new(&scenario.sides[0], group, &scenario.classes)),
                    })
                });
            }
            assert!(edits >= 5, "{ruleset:?}: {edits}");
        });
    }
}

#[test]
fn the_lab_and_the_record_sheets_count_ships_that_wait() {
    for ruleset in RulesetId::ALL {
        with_ruleset!(ruleset, R => {
            for setup in ambushes::<R>() {
                let study = Study::new(conformance::battle::<R>(&setup, 0), &[Controller::Cadet; 2], 1).unwrap();
                let tally = study.run(0..20, &AtomicBool::new(false), &mut |_, _| Ok(())).unwrap();
                let shrike = tally.ships.iter().find(|row| row.name == "Shrike").unwrap();
                assert_eq!((tally.ships.len(), shrike.ships), (12, 1));
                assert!((0.0..=1.0).contains(&shrike.survival(20)));
                assert!(sheets::pdf::<R>(&setup, sheets::no_hulls).unwrap().starts_with(b"%PDF"));
            }
        });
    }
}

/// At Blue's first turn, with Auk to act.
fn in_the_lane() -> History<BattleCry> {
    let mut setup = BattleCry::read_setup(&Document::new("ambush.ron", AMBUSH)).unwrap();
    setup.scenario.first_initiative = Some(Side::First);
    let mut history = conformance::battle::<BattleCry>(&setup, 1);
    let skua = Order::Deploy(vec![(ShipId(2), Cell(19, 0))]);
    history.play(Seat(0), Order::EndDeployment).unwrap();
    assert_eq!(BattleCry::check(history.state(), Seat(1), &skua), Err(Refusal::Stationed));
    history.play(Seat(1), Order::EndDeployment).unwrap();
    history
}

#[test]
fn each_trigger_brings_on_its_squadron_and_its_story() {
    let after = |edit: Edit| {
        let mut history = in_the_lane();
        assert!(
            log(&history).contains("The lane is quiet.") && !log(&history).contains("Tern calls")
        );
        history.give(Seat(0), Input::Edit(edit)).unwrap();
        (log(&history), history)
    };
    assert!(!after(Edit::Move(ShipId(0), Cell(4, 5))).0.contains("Raiders"));
    assert!(
        after(Edit::Move(ShipId(0), Cell(5, 5))).0.contains("Raiders is sighted, with Shrike.")
    );
    let (told, history) = after(Edit::Move(ShipId(0), Cell(3, 7)));
    assert!(told.contains("Pincer arrives, with Kite."), "{told}");
    assert_eq!(history.state().ship(ShipId(3)).at.1, 10);
    let tell = BattleCry::reserve_edit(ReserveEdit::Tell("Tern calls for help.".to_owned()));
    assert_eq!(BattleCry::reserve(after(tell).1.state()).story().count(), 0);

    let setup = BattleCry::read_setup(&Document::new("ambush.ron", AMBUSH)).unwrap();
    let logs = (0..20).map(|seed| log(&played::<BattleCry>(&setup, Controller::Cadet, seed)));
    let relieved: Vec<_> = logs.filter(|log| log.contains("Relief arrives")).collect();
    assert!(!relieved.is_empty());
    assert!(
        relieved
            .iter()
            .all(|log| log.find("Tern calls for help.").unwrap()
                < log.find("Relief arrives").unwrap())
    );
}

#[test]
fn an_ambush_that_is_sprung_has_the_next_turn() {
    let mut history = in_the_lane();
    let spring = Order::Ambush(AmbushOrder::Spring("Raiders".to_owned()));
    assert!(BattleCry::check(history.state(), Seat(0), &spring).is_err());
    let pass = |history: &mut History<BattleCry>, seat| {
        while history.status() == Status::Awaiting(seat) && history.state().round == 1 {
            let is_raiders = |decision| matches!(decision, Decision::Activate(squadron) | Decision::Act(squadron) if history.state().roster.squadron(squadron).name == "Raiders");
            if is_raiders(history.state().decision().unwrap().1) {
                return true;
            }
            history
                .play(seat, BattleCry::offers(&BattleCry::view(history.state(), seat)).remove(0))
                .unwrap();
        }
        false
    };
    pass(&mut history, Seat(0));
    history.play(Seat(1), spring).unwrap();
    assert!(log(&history).contains("Raiders springs an ambush") && pass(&mut history, Seat(1)));
}

#[test]
fn mistakes_in_an_ambush_are_named() {
    for (old, new, message) in [
        ("arrives_when: Lost(\"Tern\")", "arrives_when: Lost(\"Turn\")", "did you mean \"Tern\""),
        ("arrives_by: Top", "arrives: 3", "arrives_when"),
        ("at: (3, 7)", "at: (30, 7)", "must be on the table"),
        ("\"The lane is quiet.\"", "\" \"", "story"),
        ("at: (7, 5)", "at: (70, 5)", "off the map"),
        ("name: \"Shrike\"", "name: \"Auk\"", "Auk"),
        ("sighting_range: 2", "objective: Destroy(ships: [\"Shrike\"], needed: 1)", "Shrike"),
    ] {
        let fault = check("ambush.ron", &AMBUSH.replacen(old, new, 1)).unwrap_err();
        assert!(fault.contains(message), "{fault}");
    }
    assert_eq!(check("ambush.ron", AMBUSH).unwrap(), "Ambush");
}
