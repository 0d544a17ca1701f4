//! Small battles with loaded dice.

mod aftermath;
mod cadet;
mod command;
mod conformance;
mod damage;
mod odds;
mod pairing;
mod patterns;
mod reading;
mod referee;
mod secrets;
mod terrain;
mod wings;

use std::collections::{HashMap, VecDeque};

use super::{
    FleetCombat, WingId,
    events::Event,
    firing::Volley,
    maneuver::{Grade, Test},
    orders::Order,
    patterns::{Complexity, PatternId},
    plans::{self, Plan, StandingOrders},
    refusal::Refusal,
    scenario::Setup,
    state::{Decision, State},
};
use crate::{
    content::{Content, Document},
    game::{
        self, Dice, Fate, Patch, Reason, Roll, Ruleset, Seat, ShipId, Side, SquadronId as W,
        Terrain,
    },
};

/// Offense 10 and Defense 2.
const SMALL: &str = r#"(class: "Small", count: 10)"#;
/// Offense 20 and Defense 5.
const LARGE: &str = r#"(class: "Large", count: 10)"#;

fn built_in(name: &str) -> Setup {
    FleetCombat::read_setup(&Document::find(&format!("fleet-combat/{name}")).unwrap()).unwrap()
}

/// Each side's wings, as lists of ships. Every skill is 60, and command ships add nothing.
fn fleets(first: &[&str], second: &[&str]) -> Setup {
    let side = |name: &str, wings: &[&str]| {
        let wing = |(ships, number)| format!(r#"(name: "{name}{number}", ships: [{ships}]),"#);
        let wings: String = wings.iter().zip(1..).map(wing).collect();
        format!(r#"(name: "{name}", crew: 60, command: 60, wings: [{wings}])"#)
    };
    let text = format!(
        r#"(ruleset: "fleet-combat", title: "Test", round_limit: 30, sides: [{}, {}], classes: [
            (name: "Small", size: 2, threshold: 100, impulse: 90, weapon: (name: "", damage: 200)),
            (name: "Large", size: 8, threshold: 250, impulse: 70, weapon: (name: "", damage: 400)),
        ])"#,
        side("A", first),
        side("B", second),
    );
    let mut setup = FleetCombat::set_up(Document::new("test", &text).parse().unwrap()).unwrap();
    setup.tables.command.bonus = 0;
    setup
}

fn among(mut setup: Setup, terrain: &[Terrain]) -> Setup {
    setup.scenario.terrain =
        terrain.iter().map(|&kind| Patch::new(kind, Default::default())).collect();
    setup
}

/// Faces for each purpose. With none left, a skill roll is 12, and any other die shows 1.
#[derive(Clone, Default)]
struct LoadedDice {
    faces: HashMap<&'static str, VecDeque<u8>>,
    initiative: u8,
}

impl Dice for LoadedDice {
    type Error = ();

    fn die(&mut self, roll: Roll, _: u8) -> Result<u8, ()> {
        let faces = self.faces.entry(roll.purpose).or_default();
        if faces.is_empty() {
            match roll.purpose {
                "a pattern" | "a volley" => faces.extend([1, 2]),
                // Each is worse than the last, so the wings go in the order of their ids.
                "initiative" => {
                    self.initiative += 16;
                    faces.push_back(self.initiative);
                }
                _ => faces.push_back(1),
            }
        }
        faces.pop_front().ok_or(())
    }

    fn lot(&mut self, _: Roll, _: u16) -> Result<u16, ()> {
        Ok(0)
    }
}

#[derive(Clone)]
struct Table {
    state: State,
    dice: LoadedDice,
    /// Since the last round began.
    events: Vec<Event>,
}

impl Table {
    /// At the start of round 1, with the wings as they are listed.
    fn of(setup: &Setup) -> Self {
        let state = FleetCombat::start(setup).unwrap();
        let mut table = Self { state, dice: LoadedDice::default(), events: Vec::new() };
        table.pass_while(|decision| decision == Decision::Divide);
        table
    }

    fn between(first: &[&str], second: &[&str]) -> Self {
        Self::of(&fleets(first, second))
    }

    fn load(&mut self, purpose: &'static str, faces: &[u8]) -> &mut Self {
        self.dice.faces.entry(purpose).or_default().extend(faces);
        self
    }

    /// Skill rolls that are not twins.
    fn load_skill(&mut self, purpose: &'static str, rolls: &[u8]) -> &mut Self {
        let face = |digit| if digit == 0 { 10 } else { digit };
        let faces: Vec<_> =
            rolls.iter().flat_map(|roll| [roll / 10, roll % 10]).map(face).collect();
        self.load(purpose, &faces)
    }

    fn check(&self, order: Order) -> Result<(), Refusal> {
        FleetCombat::check(&self.state, self.state.decision().unwrap().0, &order)
    }

    fn give(&mut self, order: Order) -> &mut Self {
        let events =
            game::conformance::give::<FleetCombat>(&mut self.state, &order, &mut self.dice);
        self.events.extend(events);
        self
    }

    fn pass_while(&mut self, wanted: impl Fn(Decision) -> bool) -> &mut Self {
        while self.state.decision().is_some_and(|(_, decision)| wanted(decision)) {
            self.give(FleetCombat::offers(&self.state).remove(0));
        }
        self
    }

    fn begin_round(&mut self) -> &mut Self {
        let round = self.state.round;
        (self.dice.initiative, self.events) = (0, Vec::new());
        while self.state.round == round
            && matches!(self.state.decision(), Some((_, Decision::Declare)))
        {
            self.give(Order::Ready);
        }
        self
    }

    fn attack(&mut self, wing: u16, target: u16) -> &mut Self {
        self.give(Order::Attack { wing: W(wing), target: W(target) })
    }

    fn pattern(&self, title: &str) -> PatternId {
        let rows = &self.state.tables().patterns.rows;
        PatternId(rows.iter().position(|row| row.title() == title).expect(title) as u8)
    }

    /// A blank name is no pattern.
    fn plan(&self, attack: &str, evasion: &str) -> Plan {
        let named =
            |role, name: &str| (!name.is_empty()).then(|| self.pattern(&format!("{role} {name}")));
        Plan {
            attack: named("Attack", attack),
            evasion: named("Evasive", evasion),
            ..Plan::default()
        }
    }

    fn combine(&mut self, name: &str, wings: u16) -> &mut Self {
        let pattern = self.pattern(&format!("Attack {name}"));
        self.give(Order::Combine { pattern, wings: (0..wings).map(W).collect() })
    }

    /// Ends the round. The wings that are not listed fly no pattern.
    fn fight(&mut self, listed: &[(u16, &str, &str)]) -> &mut Self {
        self.pass_while(|decision| matches!(decision, Decision::Target(_) | Decision::Combine(_)));
        while let Some((seat, Decision::Patterns)) = self.state.decision() {
            let plan = |wing: WingId| {
                let given = listed.iter().find(|given| given.0 == wing.0);
                (wing, given.map_or(Plan::default(), |given| self.plan(given.1, given.2)))
            };
            self.give(Order::Seal(plans::owed(&self.state, seat).map(plan).collect()));
        }
        assert!(
            self.dice.faces.values().all(VecDeque::is_empty),
            "left over: {:?}",
            self.dice.faces
        );
        self
    }

    fn round(&mut self, listed: &[(u16, &str, &str)]) -> &mut Self {
        self.begin_round().fight(listed)
    }

    fn volleys(&self) -> Vec<&Volley> {
        self.events
            .iter()
            .filter_map(
                |event| if let Event::Fired(volley) = event { Some(&**volley) } else { None },
            )
            .collect()
    }

    fn skills(&self) -> Vec<i32> {
        self.volleys().iter().map(|volley| volley.aim.skill.total()).collect()
    }

    fn tests(&self) -> Vec<&Test> {
        self.events
            .iter()
            .filter_map(|event| if let Event::Flown(test) = event { Some(test) } else { None })
            .collect()
    }

    /// The lines of the log since the round began.
    fn log(&self) -> String {
        let reports =
            self.events.iter().filter_map(|event| FleetCombat::report(&self.state, event));
        reports.map(|report| report.in_full() + "\n").collect()
    }

    fn size(&self, wing: u16) -> u32 {
        self.state.figures(W(wing)).size
    }
}
