use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use super::*;
use crate::{
    campaign::StarCruiser,
    content::{self, Document, Playable},
    game::{Controller, Job, Parley, RulesetId, SquadronId, UndoRefusal, conformance},
    rules::{
        battle_cry::{BattleCry, orders::Order},
        fleet_combat::{FleetCombat, state::Decision},
        with_ruleset,
    },
};

const PEOPLE: [Controller; 2] = [Controller::Human; 2];

fn mirror<R: Tactics + Playable>(players: &[Controller]) -> Host<R> {
    Host::of_scenario(&Document::find(&format!("{}/mirror", R::GAME.key())).unwrap(), 3, players)
        .unwrap()
}

fn settle<R: Tactics>(connection: &mut dyn Connection<R>) {
    while connection.situation().due.is_some() {
        connection.run_step();
    }
}

/// Returns whether the battle was waiting for the computer.
pub fn computer_decides<R: Tactics>(connection: &mut dyn Connection<R>) -> bool {
    let Some(mut job) = connection.computer_job() else { return false };
    for command in job.finish() {
        connection.send(command).unwrap();
        settle(connection);
    }
    true
}

/// Gives the order that does least, as that seat's own player.
fn pass<R: Tactics>(host: &mut Host<R>, seat: Seat) {
    let order = R::offers(&R::view(host.state(), seat)).remove(0);
    assert!(host.obey(seat.into(), Command::Give(seat, Input::Order(order))).is_ok());
    host.history.settle();
}

#[test]
fn a_player_gives_only_their_own_orders_and_the_rest_is_the_referees() {
    let mut host = mirror::<BattleCry>(&PEOPLE);
    let (own, other) = (host.awaited()[0], Seat(1 - host.awaited()[0].0));
    pass(&mut host, own);
    let before = host.history.clone();
    let concede = Input::Order(Parley::Concede.into());
    let edit = Input::Edit(crate::rules::battle_cry::edit::Edit::Remove(crate::game::ShipId(0)));
    for (command, refusal) in [
        (Command::Give(own, concede), Refusal::AnothersSeat),
        (Command::Give(own, Input::Faces(vec![1])), Refusal::AnothersSeat),
        (Command::Undo, Refusal::AnothersSeat),
        (Command::Give(other, edit), Refusal::RefereeOnly),
        (Command::Give(other, Input::Reseed(1)), Refusal::RefereeOnly),
        (Command::Give(other, Input::RealDice(true)), Refusal::RefereeOnly),
        (Command::SetPlayer(own, Controller::Random), Refusal::RefereeOnly),
        (Command::SetDeputy(SquadronId(0), Controller::Cadet), Refusal::RefereeOnly),
        (Command::SetByFile(true), Refusal::RefereeOnly),
    ] {
        assert_eq!(host.obey(other.into(), command).err(), Some(refusal));
    }
    assert!(host.history.entries() == before.entries() && host.history.terms() == before.terms());
    assert!(host.obey(own.into(), Command::Undo).is_ok() && host.inputs() == 0);
    let nobody = Command::SetPlayer(Seat(9), Controller::Cadet);
    assert_eq!(host.obey(Role::Referee, nobody).err(), Some(Refusal::NoSuchSeat));
}

#[test]
fn plans_are_sealed_at_the_same_time_and_either_order_gives_the_same_battle() {
    let after = |seats: [Seat; 2]| {
        let mut host = mirror::<FleetCombat>(&PEOPLE);
        while let Some((seat, _)) =
            host.state().decision().filter(|asked| asked.1 != Decision::Patterns)
        {
            assert_eq!(host.awaited(), [seat]);
            pass(&mut host, seat);
        }
        assert_eq!(host.awaited(), [Seat(0), Seat(1)]);
        let round = host.round();
        for seat in seats {
            while host.round() == round && host.awaited().contains(&seat) {
                let wing =
                    crate::rules::fleet_combat::plans::owed(host.state(), seat).next().unwrap();
                let plan =
                    crate::rules::fleet_combat::plans::legal(host.state(), wing).last().unwrap();
                let seal = crate::rules::fleet_combat::orders::Order::Seal(vec![(wing, plan)]);
                assert!(host.obey(seat.into(), Command::Give(seat, Input::Order(seal))).is_ok());
                host.history.settle();
            }
        }
        assert_eq!(host.round(), round + 1);
        host.fingerprint()
    };
    assert_eq!(after([Seat(0), Seat(1)]), after([Seat(1), Seat(0)]));
}

#[test]
fn a_connection_grows_the_record_that_the_plain_loop_would_give() {
    for ruleset in RulesetId::ALL {
        with_ruleset!(ruleset, R => {
            let players = [Controller::Cadet, Controller::Random];
            let (mut plain, mut connection) = (mirror::<R>(&players).history, mirror::<R>(&players).connect());
            crate::ai::play_on(&mut plain).unwrap();
            while computer_decides(&mut *connection) {}
            assert!(connection.situation().is_over() && connection.edition() == 0);
            assert!(*connection.record() == plain.record_for(Seat(0)));
            assert!(mirror::<R>(&players).played_on().unwrap().history.entries() == plain.entries());
        });
    }
}

#[test]
fn a_question_with_one_answer_is_answered_unless_the_last_order_can_be_taken_back() {
    let (mut asked, mut answered) = (0, 0);
    for seed in 0..4 {
        let duel = Document::find("battle-cry/corsair-duel").unwrap();
        let mut connection =
            Host::<BattleCry>::of_scenario(&duel, seed, &[Controller::Human; 2]).unwrap().connect();
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        while let Some(&seat) = connection.situation().awaited.first() {
            let offers = BattleCry::offers(connection.record().view());
            let only_one = offers == [Order::EndTurn];
            match connection.situation().person {
                None => {
                    assert!(only_one && computer_decides(&mut *connection));
                    answered += 1;
                }
                Some(_) => {
                    assert!(!only_one || connection.situation().undo.is_ok());
                    asked += u32::from(only_one);
                    let order = conformance::any_order::<BattleCry>(&offers, &mut rng);
                    connection.send(Command::Give(seat, Input::Order(order))).unwrap();
                    settle(&mut *connection);
                }
            }
        }
    }
    assert!(asked > 0 && answered > 0, "{asked} and {answered}");
}

#[test]
fn the_dice_to_come_are_a_secret_until_they_are_rolled() {
    for ruleset in RulesetId::ALL {
        with_ruleset!(ruleset, R => {
            let setup = mirror::<R>(&PEOPLE).setup;
            let twins = [1, 2].map(|seed| conformance::battle::<R>(&setup, seed));
            let opening = twins[0].state().clone();
            let rolls = |event: &_| R::report(&opening, event).is_some_and(|line| line.roll.is_some());
            assert!(conformance::secret_is_kept(twins, Seat(0), rolls) > 0);
        });
    }
}

/// The short campaign, played by cadets until a battle is on the table.
fn war_at_a_battle(players: [Controller; 2]) -> Host<StarCruiser> {
    let war = Document::find(content::CAMPAIGNS[0]).unwrap();
    let host = Host::<StarCruiser>::of_scenario(&war, 1, &[Controller::Cadet; 2]).unwrap();
    let (host, played) = host.playing_while(|host| host.state().battle.is_none()).finish();
    played.unwrap();
    let mut history = host.history;
    history.terms_mut().controllers = players.to_vec();
    history.terms_mut().friendly = true;
    history.into()
}

#[test]
fn a_campaigns_battle_is_saved_as_the_campaign_and_undo_stops_at_its_start() {
    let (folder, mut rng) = (tempfile::tempdir().unwrap(), Xoshiro256PlusPlus::seed_from_u64(1));
    let mut war = war_at_a_battle(PEOPLE);
    war.autosave_to(Autosave::new(folder.path(), "war"));
    let saved = || {
        let file = Document::open(&folder.path().join("war 1.ron")).unwrap();
        Host::<StarCruiser>::of_save(&file, &[]).unwrap().0
    };
    with_ruleset!(war.setup.scenario.tabletop, R => {
        let mut battle = war.join::<R>().unwrap().connect();
        for _ in 0..5 {
            let seat = battle.situation().person.unwrap();
            battle.look_as(seat.into());
            let order = conformance::any_order::<R>(&R::offers(battle.record().view()), &mut rng);
            battle.send(Command::Give(seat, Input::Order(order))).unwrap();
            settle(&mut *battle);
        }
        let length = saved().inputs();
        assert_eq!(saved().join::<R>().unwrap().inputs(), 5);
        (0..5).for_each(|_| battle.send(Command::Undo).unwrap());
        assert_eq!(battle.send(Command::Undo), Err(UndoRefusal::Nothing.into()));
        assert_eq!(saved().inputs(), length - 5);
        // Who commands a battle is no part of the war.
        battle.send(Command::SetPlayer(Seat(0), Controller::Cadet)).unwrap();
        assert_eq!(battle.into_campaign().unwrap().terms.controllers, PEOPLE);
    });
}

#[test]
fn a_battle_that_is_reopened_by_undo_has_nothing_to_redo() {
    let war = war_at_a_battle(PEOPLE);
    with_ruleset!(war.setup.scenario.tabletop, R => {
        let mut battle = war.join::<R>().unwrap().connect();
        battle.send(Command::Give(Seat(0), Input::Order(Parley::Concede.into()))).unwrap();
        settle(&mut *battle);
        let mut war = battle.into_campaign().unwrap();
        war.conclude_battle().unwrap();
        let mut map = war.connect();
        map.send(Command::Undo).unwrap();
        assert!(map.situation().can_redo);
        let mut battle = map.into_campaign().unwrap().join::<R>().unwrap().connect();
        assert!(!battle.situation().can_redo);
        battle.send(Command::Redo).unwrap();
        assert!(battle.situation().is_over());
    });
}

#[test]
fn a_battle_with_no_person_in_command_is_played_out_by_one_job() {
    let war = war_at_a_battle([Controller::Cadet; 2]);
    let plain =
        war.branch(war.inputs()).playing_while(|war| war.state().battle.is_some()).finish().0;
    let mut map = war.connect();
    assert!(computer_decides(&mut *map) && map.record().view().battle.is_none());
    assert!(map.branch(None).unwrap().history.entries() == plain.history.entries());
}
