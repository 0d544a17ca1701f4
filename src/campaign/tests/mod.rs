mod assaults;
mod battlefields;
mod building;
mod computer;
mod editing;
mod forgeries;
mod odds;
mod old_files;
mod repairs;
mod stealth;
mod together;

use std::collections::BTreeSet;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use super::{
    scenario::{Scenario, Setup},
    state::{Duty, ForceId, Method, Turn},
    *,
};
use crate::{
    ai,
    content::{self, Document, Playable},
    game::{
        Controller, FleetParts, Harm, History, Input, Named, Role, RulesetId, ScriptedDice,
        ShipRules, SquadronId, Terms, conformance,
    },
    host::tests::computer_decides,
    host::{Command, Connection, Host},
    rules::{
        BySystem, Wrapped,
        star_cruiser::map::{Place, Zone},
        with_ruleset,
    },
    workshop::tests::hostile,
};

const FLEET: ForceId = SquadronId(0);
const SCOUT: ForceId = SquadronId(1);
const ENEMY: ForceId = SquadronId(2);
const OUTRIDERS: ForceId = SquadronId(3);
const EARTH: Place = Place::Orbit(0);
const TIRANE: Place = Place::Orbit(2);
const RIME: Place = Place::Orbit(3);

fn campaign(id: &str, change: impl FnOnce(&mut Scenario)) -> Setup {
    let mut scenario = Document::find(id).unwrap().parse().unwrap();
    change(&mut scenario);
    StarCruiser::complete(scenario).unwrap()
}

/// As it was first released, with none of our options, so that balancing the built-in one changes no test.
fn crisis(change: impl FnOnce(&mut Scenario)) -> Setup {
    campaign(&old_files::path("campaign"), change)
}

/// Moves each of these task forces' starts, by side and place in the list.
fn placed(places: &[(usize, usize, &str)]) -> impl FnOnce(&mut Scenario) {
    move |scenario| {
        places
            .iter()
            .for_each(|&(side, force, at)| scenario.sides[side].forces[force].at = at.to_owned())
    }
}

/// The war's present battle, with cadets in command.
fn joined<R: Wrapped>(war: History<StarCruiser>) -> Box<dyn Connection<R>> {
    let mut battle = Host::from(war).join::<R>().unwrap().connect();
    (0..2).for_each(|seat| battle.send(Command::SetPlayer(Seat(seat), Controller::Cadet)).unwrap());
    battle
}

#[derive(Clone)]
struct War(State);

impl War {
    /// In week 1, with the first side to act.
    fn of(setup: &Setup) -> Self {
        let mut war = Self(StarCruiser::start(setup).unwrap());
        war.give(Order::Begin, &[10, 1]);
        war
    }

    fn give(&mut self, order: Order, dice: &[u8]) -> Vec<Event> {
        let mut dice = ScriptedDice(dice.iter().copied().collect());
        let events = conformance::give::<StarCruiser>(&mut self.0, &order, &mut dice);
        assert!(dice.0.is_empty(), "{:?} were not rolled", dice.0);
        events
    }

    /// The first side has the next week's initiative too.
    fn end_week(&mut self, dice: &[u8]) -> Vec<Event> {
        self.give(Order::EndTurn, &[]);
        self.give(Order::EndTurn, &[dice, &[10, 1]].concat())
    }

    fn refusal(&self, order: Order) -> Refusal {
        StarCruiser::check(&self.0, Seat(0), &order).unwrap_err()
    }

    fn force(&self, id: ForceId) -> &state::Force {
        self.0.force(id).unwrap()
    }

    fn view(&self, side: Side) -> State {
        (*StarCruiser::view(&self.0, seat(side))).clone()
    }

    /// What the second side is told of that order of the first's.
    fn heard_of(&mut self, order: Order) -> String {
        let (view, events) = (self.view(Side::Second), self.give(order, &[]));
        self.told(Side::Second, &StarCruiser::redact(&view, Seat(1).into(), &events, &self.0))
    }

    /// The lines of that side's log.
    fn told(&self, side: Side, events: &[Event]) -> String {
        let view = self.view(side);
        events
            .iter()
            .filter_map(|event| StarCruiser::report(&view, event))
            .map(|line| line.in_full())
            .collect()
    }

    /// As a recon that went unnoticed leaves it.
    fn find(&mut self, id: ForceId) {
        self.0.alter(id, |force| force.identified = true);
    }

    /// The first side's fleet confronts the enemy's, and both agree to a quick battle.
    fn quick_battle(&mut self, dice: &[u8]) -> Vec<Event> {
        self.find(ENEMY);
        self.give(Order::Confront { force: FLEET, target: ENEMY }, &[]);
        self.give(Order::Fight(Method::Quick), &[]);
        self.give(Order::Fight(Method::Quick), dice)
    }

    /// Aboard the first side's fleet.
    fn troops(&self) -> u32 {
        self.0.total(self.force(FLEET), |ship| ship.troops)
    }
}

fn played(setup: &Setup, players: [Controller; 2], seed: u64) -> History<StarCruiser> {
    let mut history = History::new(setup.clone(), Terms::new(seed, false, players.into())).unwrap();
    ai::play_on(&mut history).unwrap();
    history
}

#[test]
fn a_move_goes_on_by_itself_and_arrives_when_it_was_foretold() {
    for timed_crossings in [false, true] {
        let mut war =
            War::of(&crisis(|scenario| scenario.options.timed_crossings = timed_crossings));
        let journey = movement::journey(&war.0, war.force(FLEET), TIRANE);
        assert_eq!(journey.last().map(|leg| (leg.week, leg.end)), Some((2, TIRANE)));
        assert_eq!(matches!(journey[0].end, Place::Deep(..)), timed_crossings);
        war.give(Order::Move { force: FLEET, to: TIRANE }, &[]);
        assert_eq!(war.refusal(Order::Move { force: FLEET, to: EARTH }), Refusal::HasActed);
        for leg in journey {
            war.end_week(&[]);
            assert_eq!(war.force(FLEET).at, leg.end);
        }
    }
}

#[test]
fn the_winner_of_the_initiative_takes_the_turn_that_it_prefers_and_is_not_asked() {
    let mut war = War::of(&crisis(|_| {}));
    assert_eq!(war.0.stage, Stage::Orders(Side::First));
    assert_eq!(war.refusal(Order::Prefer(Turn::First)), Refusal::Preferred);
    war.give(Order::Prefer(Turn::Second), &[]);
    assert_eq!(war.view(Side::Second).world.records[0].turn, Turn::First);
    for _ in 0..2 {
        let events = war.end_week(&[]);
        assert_eq!(war.0.stage, Stage::Orders(Side::Second));
        assert!(
            war.told(Side::Second, &events)
                .contains("Earth Union wins the initiative, and acts second")
        );
    }
    // The loser's preference counts for nothing.
    StarCruiser::check(&war.0, Seat(1), &Order::Prefer(Turn::Second)).unwrap();
    war.give(Order::Prefer(Turn::Second), &[]);
    war.give(Order::EndTurn, &[]);
    war.give(Order::EndTurn, &[1, 10]);
    assert_eq!(war.0.stage, Stage::Orders(Side::First));
}

#[test]
fn a_split_gives_no_second_action_and_supplies_pass_between_task_forces() {
    let mut war = War::of(&crisis(placed(&[(0, 0, "Ross 154")])));
    let tender = SquadronId(4);
    war.0.world.ships[2].wear =
        crate::game::ron_text::typed_ron().from_str("BattleCry((salvos: 3))").unwrap();
    war.give(Order::Split { force: FLEET, ships: vec![ShipId(7)] }, &[]);
    war.give(Order::Resupply { force: FLEET, from: Some(tender) }, &[]);
    assert_eq!(war.0.world.ships[7].supplies, 17);
    war.give(Order::Merge { force: FLEET, into: tender }, &[]);
    assert_eq!(war.force(tender).ships.len(), 8);
    assert_eq!(war.refusal(Order::Move { force: tender, to: EARTH }), Refusal::HasActed);
}

#[test]
fn a_quick_battle_needs_both_sides_and_sinks_captures_and_lays_up() {
    let mut war = War::of(&crisis(placed(&[(1, 0, "Earth")])));
    let mut refused = war.clone();
    refused.find(ENEMY);
    refused.give(Order::Confront { force: FLEET, target: ENEMY }, &[]);
    [Method::Table, Method::Quick, Method::Table]
        .into_iter()
        .for_each(|method| _ = refused.give(Order::Fight(method), &[]));
    assert!(refused.0.battle.is_some());

    // D-1 on the enemy, who is one link from port: 2 sinks, and 3 is a capture.
    war.quick_battle(&[10, 9, 2, 3, 4, 9, 9, 9, 9, 9]);
    let (beaten, prize) = (war.force(ENEMY), war.force(SquadronId(4)));
    assert_eq!((beaten.ships.len(), beaten.at, beaten.heading()), (6, EARTH, Some(RIME)));
    assert_eq!(
        (prize.side, &prize.ships[..], prize.at, prize.free_in),
        (Side::First, &[ShipId(10)][..], EARTH, 3)
    );
    assert!(war.0.ship(ShipId(9)).lost && war.0.ship(ShipId(11)).wear.harm().hull == 1);
    assert_eq!(
        war.0.world.records.each_ref().map(|record| record.won_last),
        [Some(true), Some(false)]
    );
    assert_eq!(war.refusal(Order::Move { force: SquadronId(4), to: TIRANE }), Refusal::Held(3));
}

#[test]
fn the_weeks_news_tells_of_a_capture_and_of_who_fought() {
    let mut war = War::of(&crisis(placed(&[(1, 0, "Earth")])));
    let events = war.quick_battle(&[10, 9, 2, 3, 4, 9, 9, 9, 9, 9]);
    let reports = events.iter().filter_map(|event| super::text::report(&war.0, event));
    let news: Vec<_> = reports
        .filter(|line| line.kind == crate::game::LineKind::News)
        .map(|line| line.text)
        .collect();
    let prize = war.0.roster.ship_name(ShipId(10));
    assert!(news[0].ends_with(
        "Earth Union needs 10 or more. It rolls 10, and does damage of rating 1 out of 4."
    ));
    assert!(news[1].ends_with("It rolls 9, and does no harm."));
    assert_eq!(
        news[2],
        format!(
            "Earth Union captures {prize}, which goes into a new detachment of damaged prizes."
        )
    );
    assert!(
        news[3].starts_with("Earth Union wins the battle at Earth, with 2 cruisers, 2 escorts")
    );
}

/// Fights two battles running, each by itself as the screen does, and follows every ship.
fn ships_and_damage_are_conserved<R: ShipRules + Wrapped>() {
    let setup = crisis(|scenario| {
        (scenario.tabletop, scenario.options.battle_rounds) = (R::ID, 3);
        placed(&[(0, 0, "Ross 154"), (1, 0, "Ross 154")])(scenario);
    });
    let (mut war, mut carried) = (conformance::battle::<StarCruiser>(&setup, 3), 0);
    let give = |war: &mut History<StarCruiser>, order| {
        let Status::Awaiting(seat) = war.status() else { panic!("the war is over") };
        war.play(seat, order).unwrap();
    };
    give(&mut war, Order::Begin);
    for _ in 0..2 {
        while war.status() != Status::Awaiting(Seat(0))
            || war.state().ready(Side::First, FLEET).is_err()
        {
            give(&mut war, Order::EndTurn);
        }
        // Its owner may show it out of turn, and is refused if it is known already.
        _ = war.play(Seat(1), Order::Show { force: ENEMY });
        for order in [
            Order::Confront { force: FLEET, target: ENEMY },
            Order::Fight(Method::Table),
            Order::Fight(Method::Table),
        ] {
            give(&mut war, order);
        }
        let before = war.state().clone();
        let ids: Vec<_> =
            [FLEET, ENEMY].iter().flat_map(|&id| before.force(id).unwrap().ships.clone()).collect();
        let mut battle = joined::<R>(war);
        let mut scenario = R::scenario(battle.setup().unwrap()).clone();
        let entries = scenario.sides.iter_mut().flat_map(FleetParts::ships_mut);
        let sent: Vec<_> =
            entries.map(|ship| (ship.name().to_owned(), R::wear_mut(ship).to_string())).collect();
        let on_map = |state: &State, id| {
            (state.roster.ship_name(id).to_owned(), state.ship(id).wear.to_string())
        };
        assert_eq!(sent, ids.iter().map(|&id| on_map(&before, id)).collect::<Vec<_>>());
        carried = ids.iter().map(|&id| before.ship(id).wear.harm().points()).sum();

        (0..12).for_each(|_| assert!(computer_decides(&mut *battle)));
        let entries = battle.branch(None).unwrap().into_history().entries().to_vec();
        let mut resumed = joined::<R>(reloaded(&battle.into_campaign().unwrap().into_history()));
        assert_eq!(resumed.branch(None).unwrap().into_history().entries(), entries);
        while computer_decides(&mut *resumed) {}
        let outcome = R::outcome(resumed.record().view()).unwrap();
        war = reloaded(&resumed.into_campaign().unwrap().into_history());
        give(&mut war, Order::Conclude);

        let after = war.state();
        for (&id, ship) in ids.iter().zip(outcome.ships) {
            assert_eq!(
                (after.ship(id).lost, on_map(after, id).1),
                (!ship.fate.comes_home(), ship.wear.to_string())
            );
        }
        every_ship_is_in_one_place(after);
    }
    assert!(carried > 0, "the first battle did no damage");
}

/// Through a save, which the rules must agree with.
fn reloaded(war: &History<StarCruiser>) -> History<StarCruiser> {
    let file = tempfile::NamedTempFile::new().unwrap();
    crate::game::save::save_as(war, file.path()).unwrap();
    let document = Document::open(file.path()).unwrap();
    document.as_save().unwrap().verify::<StarCruiser>().unwrap();
    document.as_save().unwrap().load().unwrap().history
}

fn every_ship_is_in_one_place(state: &State) {
    let mut afloat: Vec<_> = state
        .forces()
        .flat_map(|(_, force)| force.ships.iter().map(|&ship| (ship, force.side)))
        .collect();
    afloat.sort_by_key(|ship| ship.0);
    let left = state
        .roster
        .ship_ids()
        .filter(|&id| state.ship(id).is_afloat())
        .map(|id| (id, state.ship(id).side));
    assert_eq!(afloat, left.collect::<Vec<_>>());
}

#[test]
fn ships_and_damage_are_conserved_from_map_to_battle_and_back_in_each_system() {
    RulesetId::ALL
        .into_iter()
        .for_each(|ruleset| with_ruleset!(ruleset, R => ships_and_damage_are_conserved::<R>()));
}

/// Few ships at close quarters, so that random orders meet every rule.
fn skirmish(tabletop: RulesetId, seed: u64) -> Setup {
    crisis(|scenario| {
        (scenario.tabletop, scenario.turn_limit, scenario.options.battle_rounds) = (tabletop, 6, 2);
        (scenario.options.land_table, scenario.options.timed_crossings) =
            (seed % 2 == 1, seed % 3 == 1);
        (scenario.options.building, scenario.options.fight_together) = (seed % 4 < 2, seed % 5 < 3);
        scenario.options.terrain = seed % 2 == 1;
        scenario.sides.iter_mut().for_each(|side| _ = side.forces[0].ships.drain(1..=3));
        placed(&[(0, 0, "Tirane"), (1, 1, "Earth")])(scenario);
    })
}

#[test]
fn campaigns_conform() {
    let mut kinds = BTreeSet::new();
    for (tabletop, seed) in RulesetId::ALL.into_iter().cycle().zip(0..12) {
        let war = conformance::check::<StarCruiser>(&skirmish(tabletop, seed), seed);
        every_ship_is_in_one_place(war.state());
        kinds.extend(war.events().filter_map(|event| {
            Some(content::to_value(event).as_object()?.keys().next()?.clone())
        }));
    }
    for kind in [
        "Table",
        "Engaged",
        "Scouted",
        "Assaulted",
        "LandBattle",
        "Merged",
        "Repaired",
        "MinesLaid",
        "Caught",
        "Showed",
        "Built",
        "Joined",
    ] {
        assert!(kinds.contains(kind), "{kind} never happened: {kinds:?}");
    }
}

#[test]
fn a_campaign_takes_typed_dice() {
    let setup = skirmish(RulesetId::FleetCombat, 0);
    let no_edit = |_: &State, _: &mut _| {
        edit::Edit::BattleCry(crate::rules::battle_cry::edit::Edit::Remove(ShipId(0)))
    };
    assert_eq!(conformance::check_refereed::<StarCruiser>(&setup, 1, no_edit), 0);
    let mut war = conformance::battle::<StarCruiser>(&setup, 0);
    war.give(Seat(1), Input::RealDice(true)).unwrap();
    war.play(Seat(0), Order::Begin).unwrap();
    assert_eq!(
        war.wanted().map(|wanted| (wanted.roll.seat, wanted.roll.purpose)),
        Some((Seat(1), "initiative"))
    );
}

#[test]
fn each_typed_die_is_asked_for_with_its_target_and_what_it_needs() {
    let asked = |land_table, orders: &[Order], faces: &[u8]| {
        let setup = crisis(|scenario| {
            scenario.options.land_table = land_table;
            placed(&[(0, 0, "Tirane"), (0, 1, "Tirane"), (1, 0, "Verity")])(scenario);
        });
        let (mut war, mut faces) = (conformance::battle::<StarCruiser>(&setup, 0), faces.iter());
        [Seat(0), Seat(1)]
            .into_iter()
            .for_each(|seat| war.give(seat, Input::RealDice(true)).unwrap());
        let mut prompts = String::new();
        for order in [&[Order::Begin], orders].concat() {
            let Status::Awaiting(by) = war.status() else { panic!("the war is over") };
            war.play(by, order).unwrap();
            while let Some(wanted) = war.wanted() {
                prompts += &war.wanted_in_words(war.state()).unwrap();
                let Some(&face) = faces.next() else { break };
                war.give(wanted.roll.seat, Input::Faces(vec![face])).unwrap();
            }
        }
        prompts
    };
    let beat = vec![TIRANE, Place::Space(1, Zone::Inner)];
    let week = [
        Order::Patrol { force: SCOUT, beat },
        Order::Assault { force: FLEET, planet: 2 },
        Order::EndTurn,
        Order::EndTurn,
    ];
    let raid = [
        Order::Recon { force: SCOUT, target: None },
        Order::Confront { force: FLEET, target: OUTRIDERS },
        Order::Fight(Method::Quick),
        Order::Fight(Method::Quick),
    ];
    let prompts = [
        asked(false, &week, &[10, 1, 99, 5]),
        asked(true, &week, &[10, 1, 99, 5]),
        asked(false, &raid, &[10, 1, 9, 9, 9]),
    ]
    .concat();
    for phrase in [
        "for initiative: week 1, at +1 against +1",
        "for a patrol: 50 or less finds any intruder at Tirane and inner Alpha Centauri",
        "attacking Tirane at +3, to make twice their total at +3",
        "defending Tirane at +3",
        "on Tirane, at 3:2 with +2",
        "for a general: on Tirane, killed on 1 or less",
        "Far Watch, for recon: the contact at Rime, found on 2 or more",
        "at +17, 3 or more damages Outriders",
        "at −17, no roll damages Home Fleet",
        "Whisper, for sinking or capture: it reaches port on 6 or more",
    ] {
        assert!(prompts.contains(phrase), "{phrase:?} in {prompts}");
    }
}

#[test]
fn the_near_stars_are_all_linked_and_a_mistake_is_named_with_its_line() {
    let whole = StarCruiser::start(&campaign(content::CAMPAIGNS[1], |_| {})).unwrap();
    assert_eq!((whole.world.mines.len(), whole.roster.map.links.len()), (21, 42));
    let text = Document::find(content::CAMPAIGNS[0]).unwrap().text().to_owned();
    for (from, to, cause) in [
        ("at: \"Titan\"", "at: \"Titain\"", "did you mean \"Titan\""),
        ("(\"Lynx\", \"Scout\")", "(\"Lynx\", \"Scoot\")", "did you mean \"Scout\""),
        ("\"Heavy Cruiser\"", "\"Heavy Cruser\"", "did you mean \"Heavy Cruiser\""),
        ("speed: 8.0", "speed: 80.0", "from 0.5 to 10"),
        ("turn_limit: 10", "turn_limit: 0", "from 1 to 1000"),
        ("(1.92,", "(192.0,", "no links lead to"),
    ] {
        let line = text[..text.find(from).unwrap()].lines().count();
        let fault = StarCruiser::setup_in(&Document::new("f", &text.replacen(from, to, 1)))
            .unwrap_err()
            .to_string();
        assert!(
            fault.starts_with(&format!("f:{line}:")) && fault.contains(cause),
            "line {line}: {fault}"
        );
    }
}

#[test]
fn extreme_numbers_are_refused_or_playable() {
    let (mut places, mut playable) = (Vec::new(), 0);
    hostile::places(
        &content::to_value(&skirmish(RulesetId::FleetCombat, 0)),
        String::new(),
        &mut places,
    );
    places.retain(|place| {
        !place.starts_with("/theatre")
            && !place.ends_with("turn_limit")
            && !place.ends_with("battle_rounds")
    });
    for seed in 0..hostile::cases(80) {
        let (mut rng, mut tree) = (
            Xoshiro256PlusPlus::seed_from_u64(seed),
            content::to_value(&skirmish(RulesetId::FleetCombat, seed)),
        );
        for place in places.sample(&mut rng, 3) {
            let (extreme, mut tried) =
                (*[0, 1, 127, 255, 65_535].choose(&mut rng).unwrap(), tree.clone());
            let shorten = rng.random();
            tried
                .pointer_mut(place)
                .into_iter()
                .for_each(|value| hostile::spoil(value, extreme, shorten));
            tree =
                if serde_json::from_value::<Setup>(tried.clone()).is_ok() { tried } else { tree };
        }
        let setup = serde_json::from_value(tree).unwrap();
        if StarCruiser::start(&setup).is_ok() {
            let war = played(&setup, [Controller::Cadet, Controller::Random], seed);
            assert!(war.log_text(Role::Referee).contains("Week 1"));
            playable += 1;
        }
    }
    assert!(playable > 30, "{playable}");
}
