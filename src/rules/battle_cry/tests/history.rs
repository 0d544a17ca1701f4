use super::*;
use crate::{
    ai,
    game::{Controller, History, Terms, UndoRefusal},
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
