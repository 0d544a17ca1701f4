//! The rules, on tiny battles with scripted dice.

mod conformance;
mod damage;
mod firing;
mod heirlooms;
mod history;
mod initiative;
mod movement;
mod odds;
mod options;
mod reaction;
mod referee;
mod setup;
mod terrain;

use super::{
    BattleCry,
    damage::Layers,
    events::{Event, Fired},
    firing::{Aim, aim_now},
    map::Cell,
    orders::Order,
    refusal::Refusal,
    rule::Rule,
    scenario::Setup,
    state::{Attack, Decision, ReactionPolicy, Shot, State, WeaponSet},
    tables::Stance,
};
use crate::{
    content::{Content, Document},
    game::{Fate, Ruleset, ScriptedDice, Seat, ShipId, Side, SquadronId, Status},
};

const FAIRIKA: &str = "ship: (helmsman: 2, leadership: 2), squadron: (maneuver: 1, command: 1)";
const SHADIYAH: &str = "flagship: (armor: 2, ecm: 1, command: 2)";

fn built_in(name: &str) -> Setup {
    BattleCry::read_setup(&Document::find(&format!("battle-cry/{name}")).unwrap()).unwrap()
}

/// A ship of a test battle: its class, where it starts, and any further fields.
struct Hull(&'static str, (i16, i16), &'static str);

/// A ship on row 4, where the range is the difference in columns.
fn ship(class: &'static str, column: i16) -> Hull {
    Hull(class, (column, 4), "")
}

impl Hull {
    fn with(self, fields: &'static str) -> Self {
        Hull(self.0, self.1, fields)
    }
}

/// A squadron: its commander's skills, and its ships.
type Squad<'a> = (&'a str, &'a [Hull]);

/// A scenario with any further `fields`, and the cells that its ships are meant for.
fn scenario(fields: &str, sides: [&[Squad]; 2]) -> (Setup, Vec<Cell>) {
    let mut cells = Vec::new();
    let mut text = String::new();
    for (squadrons, home) in sides.into_iter().zip([0, 39]) {
        text += "(name: \"Side\", squadrons: [";
        for (skills, hulls) in squadrons {
            let player = cells.len();
            text += &format!(
                "(name: \"S\", player: \"{player}\", commander: (name: \"C\", {skills}), ships: ["
            );
            for Hull(class, at, more) in *hulls {
                text += &format!(
                    "(name: \"{}\", class: \"{class}\", at: ({home}, 0), {more}),",
                    cells.len()
                );
                cells.push(Cell(at.0, at.1));
            }
            text += "]),";
        }
        text += "]),";
    }
    let text = format!(
        "(ruleset: \"battle-cry\", title: \"Test\", round_limit: 12, sides: [{text}],
          map: (columns: 40, rows: 10, deployment_depth: 1), {fields})"
    );
    (BattleCry::read_setup(&Document::new("test", &text)).unwrap(), cells)
}

#[derive(Clone)]
struct Table {
    state: State,
}

impl Table {
    /// Deployed but for the last seat's word, with no ship set to react.
    fn deployed((setup, cells): (Setup, Vec<Cell>)) -> Self {
        let mut table = Table { state: BattleCry::start(&setup).unwrap() };
        for (ship, at) in table.state.roster.ship_ids().zip(cells) {
            table.state.apply(&Event::Deployed { ship, at });
            table.state.apply(&Event::PolicySet { ship, policy: ReactionPolicy::Never });
        }
        for _ in 1..table.state.roster.lineup.seats().len() {
            table.give(Order::EndDeployment, &[]);
        }
        table
    }

    /// Round 1, with unskilled commanders and the first side to act.
    fn new(first: &[Hull], second: &[Hull]) -> Self {
        Self::with("", first, second)
    }

    fn with(fields: &str, first: &[Hull], second: &[Hull]) -> Self {
        Self::deployed(scenario(fields, [&[("", first)], &[("", second)]])).begun(&[10, 1])
    }

    fn begun(mut self, dice: &[u8]) -> Self {
        self.give(Order::EndDeployment, dice);
        self
    }

    fn seat(&self) -> Seat {
        self.state.decision().unwrap().0
    }

    fn check(&self, order: Order) -> Result<(), Refusal> {
        BattleCry::check(&self.state, self.seat(), &order)
    }

    /// Plays an order that must roll exactly these dice.
    #[track_caller]
    fn give(&mut self, order: Order, dice: &[u8]) -> Vec<Event> {
        self.check(order.clone()).unwrap();
        let mut dice = ScriptedDice(dice.iter().copied().collect());
        let (mut events, mut applied) = (Vec::new(), 0);
        BattleCry::accept(&self.state, self.seat(), &order, &mut events);
        loop {
            events[applied..].iter().for_each(|event| self.state.apply(event));
            applied = events.len();
            let Status::Due(phase) = self.state.status() else { break };
            BattleCry::step(&self.state, phase, &mut dice, &mut events).expect("too few dice");
        }
        assert!(dice.0.is_empty(), "dice left over: {:?}", dice.0);
        events
    }

    /// Ends both turns of a two-squadron battle, rolling initiative the same way if it is due.
    #[track_caller]
    fn next_round(&mut self) {
        let round = self.state.round;
        while self.state.round == round && self.state.status() != Status::Over {
            let last = self.seat() == Seat(1);
            self.give(Order::EndTurn, if last && round.is_multiple_of(5) { &[10, 1] } else { &[] });
        }
    }

    #[track_caller]
    fn fire(&mut self, ship: u16, weapon: u8, target: u16, dice: &[u8]) -> Fired {
        let events = self.give(fire(ship, weapon, target), dice);
        let fired = events.into_iter().find_map(|event| match event {
            Event::Fired(fired) => Some(fired),
            _ => None,
        });
        *fired.unwrap()
    }

    fn aim(&self, ship: u16, weapon: u8, target: u16) -> Result<Aim, Refusal> {
        aim_now(&self.state, Shot { ship: ShipId(ship), weapon, target: ShipId(target) })
    }

    /// The dice and the target number.
    #[track_caller]
    fn shot(&self, ship: u16, weapon: u8, target: u16) -> (i32, i32) {
        let aim = self.aim(ship, weapon, target).unwrap();
        (aim.dice.total(), aim.target_number.total())
    }

    /// Shields, armor and HP.
    fn layers(&self, ship: u16) -> (f32, f32, u8) {
        let Layers { shields, armor, hp } = self.state.ship(ShipId(ship)).layers;
        (shields.into(), armor.into(), hp)
    }

    fn set_stance(&mut self, ship: u16, stance: Stance) {
        self.state.ships[usize::from(ship)].stance = stance;
    }
}

fn attack(ship: u16, weapons: &[u8], target: u16) -> Attack {
    let weapons: WeaponSet = weapons.iter().copied().collect();
    Attack { ship: ShipId(ship), weapons, target: ShipId(target) }
}

fn fire(ship: u16, weapon: u8, target: u16) -> Order {
    Order::Fire(vec![attack(ship, &[weapon], target)])
}

fn go(ship: u16, column: i16) -> Order {
    Order::Move(vec![(ShipId(ship), Cell(column, 4))])
}

fn stance(ship: u16, stance: Stance) -> Order {
    Order::TakeStance(vec![ShipId(ship)], stance)
}

/// A pool with so many sure hits and so many sure misses.
fn roll(hits: usize, misses: usize) -> Vec<u8> {
    [vec![10; hits], vec![1; misses]].concat()
}

fn armament(state: &State, ship: u16) -> String {
    let weapons = state.spec(ShipId(ship)).weapons.iter();
    weapons.map(|one| format!("{} {}", one.dice, one.row.name)).collect::<Vec<_>>().join(", ")
}
