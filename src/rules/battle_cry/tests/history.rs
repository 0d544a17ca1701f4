use super::*;
use crate::{
    ai,
    game::{Controller, History, Input, Terms, UndoRefusal, conformance},
};

fn duel(friendly: bool, second: Controller) -> History<BattleCry> {
    let terms = Terms::new(1, friendly, vec![Controller::Human, second]);
    History::new(built_in("corsair-duel"), terms).unwrap()
}

#[test]
fn undo_stops_at_rolled_dice_unless_the_game_is_friendly() {
    for (friendly, past_the_dice) in [(false, Err(UndoRefusal::DiceRolled)), (true, Ok(()))] {
        let mut history = duel(friendly, Controller::Human);
        assert_eq!(history.undo(), Err(UndoRefusal::Nothing));
        history.play(Seat(0), Order::EndDeployment).unwrap();
        history.play(Seat(1), Order::EndDeployment).unwrap();
        let seat = history.state().decision().unwrap().0;
        history.play(seat, stance(seat.0, Stance::FullAttack)).unwrap();
        assert_eq!(history.undo(), Ok(()));
        assert_eq!(history.undo(), past_the_dice);
    }
}

#[test]
fn undo_and_redo_take_the_computers_answer_along_and_a_new_order_ends_redo() {
    let mut history = duel(true, Controller::Random);
    history.play(Seat(0), Order::EndDeployment).unwrap();
    ai::play_on(&mut history).unwrap();
    let answered = history.entries().len();
    history.undo().unwrap();
    assert!(answered > 1 && history.entries().is_empty());
    history.redo();
    assert_eq!(history.entries().len(), answered);
    history.undo().unwrap();
    history.play(Seat(0), Order::Deploy(vec![(ShipId(0), Cell(0, 0))])).unwrap();
    assert!(!history.can_redo());
}

#[test]
fn a_typed_attack_names_its_weapon_target_and_tn_and_the_flux_capacitor_asks_by_the_handful() {
    let target = [ship("Battleship", 39).with("heirlooms: [FluxCapacitor], wear: (shields: 7)")];
    let (mut setup, _) = scenario("", [&[("", &[ship("Battleship", 0)])], &[("", &target)]]);
    setup.scenario.setting.columns = 2;
    setup.scenario.sides[1].squadrons[0].ships[0].at = Some(Cell(1, 0));
    let mut history = conformance::battle::<BattleCry>(&setup, 0);
    let mut asks = |seat, input| {
        history.give(Seat(seat), input).unwrap();
        history.wanted_in_words(history.state()).unwrap_or_default()
    };
    for seat in [0, 1] {
        asks(seat, Input::RealDice(true));
        asks(seat, Input::Order(Order::EndDeployment));
    }
    asks(0, Input::Faces(vec![10]));
    asks(1, Input::Faces(vec![1]));
    assert_eq!(asks(0, Input::Order(fire(0, 0, 1))), "12d10 (0, for an attack: Lasers on 1, TN 6)");
    let flux = "(1, for the Flux Capacitor: from hit 1 of 5, each 2 or less saves a shield)";
    assert_eq!(asks(0, Input::Faces(roll(5, 7))), format!("3d10 {flux}"));
    // A point that is saved is there for one more hit.
    assert_eq!(
        asks(1, Input::Faces(vec![9, 1, 9])),
        format!("1d10 {}", flux.replace("hit 1", "hit 4"))
    );
    assert_eq!(asks(1, Input::Faces(vec![9])), "");
}
