//! Small battles with scripted dice.

mod chart;
mod conformance;
mod example;
mod firing;
mod foresight;
mod hangars;
mod movement;
mod odds;
mod prices;
mod referee;
mod secrets;
mod setup;
mod terrain;

use super::{
    EncounterOne,
    design::{Item, Weapon},
    events::{Event, Loss},
    firing::Aim,
    geometry::{Arc, Point},
    movement::Manoeuvre,
    orders::Order,
    refusal::Refusal,
    salvo::{self, Salvo},
    scenario::{Options, Setup},
    state::{Decision, Stage, StandingOrders, State},
};
use crate::{
    ai::Trial,
    content::{Content, Document},
    game::{
        Controller, Fate, Reason, Ruleset, ScriptedDice, Seat, SeededDice, ShipId, Side,
        SquadronId, Status,
    },
};

const HIDDEN: Options = Options {
    hidden_sheets: true,
    open_table: false,
    ships_tactical_factor: false,
    no_missile_factor: false,
    tactical_computers: false,
};

const MIAMI: ShipId = ShipId(0);
const FLIGHT: ShipId = ShipId(1);
const LEVIATHON: ShipId = ShipId(2);

fn built_in(name: &str) -> Setup {
    EncounterOne::read_setup(&Document::find(&format!("encounter-one/{name}")).unwrap()).unwrap()
}

fn steer(ship: ShipId, speed: u16, turns: &[i8]) -> (ShipId, Manoeuvre) {
    (ship, Manoeuvre::Steer { speed, turns: turns.try_into().unwrap() })
}

/// The end of a battle between cadets. `watch` sees each event before it is applied.
fn by_cadets(opening: &State, seed: u64, mut watch: impl FnMut(&State, &Event)) -> State {
    let (mut trial, mut dice) =
        (Trial::<EncounterOne>::new(opening.clone()), SeededDice::new(seed));
    let mut status = trial.settle(&mut dice, &mut watch);
    while let Status::Awaiting(seat) = status {
        status = trial.play((seat, Controller::Cadet), &mut dice, &mut watch).unwrap();
    }
    trial.state
}

#[derive(Clone)]
struct Table {
    state: State,
}

impl Table {
    fn of(setup: &Setup) -> Self {
        Self { state: EncounterOne::start(setup).unwrap() }
    }

    /// The Deep Raid at its first moves, with the Empire to go.
    fn moving(options: Options) -> Self {
        let mut setup = built_in("deep-raid");
        setup.scenario.options = options;
        Self::moving_in(&setup)
    }

    fn moving_in(setup: &Setup) -> Self {
        let mut table = Self::of(setup);
        table.give(Order::EndAlignment, &[]);
        table.give(Order::EndAlignment, &[1, 2]);
        table
    }

    /// The Deep Raid after the example's moves, with the Empire to attack.
    fn example(options: Options) -> Self {
        Self::moving(options).after_the_examples_moves()
    }

    fn example_in(setup: &Setup) -> Self {
        Self::moving_in(setup).after_the_examples_moves()
    }

    fn after_the_examples_moves(self) -> Self {
        let mut table = self;
        let station = (FLIGHT, Manoeuvre::Fly(Point::at(120, 145)));
        table.give(Order::Move(vec![steer(MIAMI, 24, &[1]), station]), &[]);
        table.give(Order::Move(vec![steer(LEVIATHON, 14, &[1, -1])]), &[2, 1]);
        table
    }

    fn seat(&self) -> Seat {
        self.state.decision().unwrap().0
    }

    fn check(&self, order: Order) -> Result<(), Refusal> {
        EncounterOne::check(&self.state, self.seat(), &order)
    }

    /// Gives the awaited seat's order, which must use exactly these dice.
    fn give(&mut self, order: Order, dice: &[u8]) -> Vec<Event> {
        let mut dice = ScriptedDice(dice.iter().copied().collect());
        let events =
            crate::game::conformance::give::<EncounterOne>(&mut self.state, &order, &mut dice);
        assert!(dice.0.is_empty(), "dice left over: {:?}", dice.0);
        events
    }

    fn salvo(&self, ship: ShipId, target: ShipId, weapons: &[Weapon]) -> Salvo {
        let chosen = |slot| {
            self.state
                .sheet(ship)
                .system(slot)
                .item
                .weapon()
                .is_some_and(|mount| weapons.contains(&mount.0))
        };
        salvo::of_chosen(&self.state, ship, target, chosen).unwrap()
    }

    fn attack(&self, ship: ShipId, target: ShipId, weapons: &[Weapon]) -> Order {
        Order::Attack(self.state.spec(ship).squadron, vec![self.salvo(ship, target, weapons)])
    }

    fn aim(&self, ship: ShipId, target: ShipId, weapon: Weapon) -> Aim {
        super::firing::aim(
            &self.state,
            salvo::strikes(&self.state, &self.salvo(ship, target, &[weapon]))[0],
        )
        .unwrap()
    }

    fn hold(&mut self) {
        let squadron = self.state.waiting(self.seat()).next().unwrap();
        self.give(Order::Attack(squadron, Vec::new()), &[]);
    }

    fn knock_out(&mut self, ship: ShipId, item: Item, count: usize) {
        let systems = self.state.ships[ship.index()].sheet.systems.iter_mut();
        systems
            .filter(|system| system.item == item)
            .take(count)
            .for_each(|system| system.working = false);
    }

    fn log(&self, seat: Seat, events: &[Event]) -> Vec<String> {
        let view = EncounterOne::view(&self.state, seat);
        events
            .iter()
            .filter_map(|event| EncounterOne::report(&view, event))
            .map(|report| report.in_full())
            .collect()
    }
}

fn assert_close(found: &[f64], expected: &[f64]) {
    let close = found.len() == expected.len()
        && found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-12);
    assert!(close, "{found:?} is not {expected:?}");
}
