use std::collections::BTreeSet;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use super::{
    excerpt::{Surroundings, Wrapped},
    scenario::{Scenario, Setup},
    state::{Duty, ForceId, Method},
    theatre::{Harm, Theatre},
    *,
};
use crate::{
    ai::{self, Question},
    content::{self, Document, FleetParts, Named, Playable, ScenarioParts},
    game::{Controller, History, Input, RulesetId, ScriptedDice, SquadronId, Terms, conformance},
    rules::{
        star_cruiser::map::{Place, Zone},
        with_ruleset,
    },
    workshop::tests::hostile,
};

const FLEET: ForceId = SquadronId(0);
const SCOUT: ForceId = SquadronId(1);
const ENEMY: ForceId = SquadronId(2);
const EARTH: Place = Place::Orbit(0);
const TIRANE: Place = Place::Orbit(2);

fn campaign(id: &str, change: impl FnOnce(&mut Scenario)) -> Setup {
    let mut scenario = Document::find(id).unwrap().parse().unwrap();
    change(&mut scenario);
    StarCruiser::arranged(scenario).unwrap()
}

fn crisis(change: impl FnOnce(&mut Scenario)) -> Setup {
    campaign(content::CAMPAIGNS[0], change)
}

/// Moves each of these task forces' starts, by side and place in the list.
fn placed(places: &[(usize, usize, &str)]) -> impl FnOnce(&mut Scenario) {
    move |scenario| {
        places
            .iter()
            .for_each(|&(side, force, at)| scenario.sides[side].forces[force].at = at.to_owned())
    }
}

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
        StarCruiser::view(&self.0, seat(side))
    }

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
fn an_enemy_is_unseen_then_a_contact_then_identified() {
    let mut war = War::of(&crisis(|_| {}));
    let recon = Order::Recon { force: SCOUT, target: ENEMY };
    assert!(war.view(Side::First).force(ENEMY).is_none());
    assert_eq!(war.refusal(recon.clone()), Refusal::Unseen);
    let moved = war.give(Order::Move { force: SCOUT, to: Place::Space(1, Zone::Outer) }, &[]);
    let told = |side| {
        moved
            .iter()
            .filter_map(|event| StarCruiser::report(&war.view(side), event))
            .map(|line| line.text)
            .collect::<String>()
    };
    assert!(told(Side::First).contains("Far Watch") && told(Side::Second).starts_with("Sensors"));
    assert!(!told(Side::Second).contains("Far Watch"));
    war.end_week(&[]);
    let view = war.view(Side::First);
    assert!(view.force(ENEMY).unwrap().ships.is_empty());
    // Sensor 12, crew quality 1 and an average signature of 4.6 need a 6.
    assert_eq!(detection::recon_chance(&view, war.force(SCOUT), ENEMY), 0.5);
    let known = |war: &War| {
        [(Side::First, ENEMY), (Side::Second, SCOUT)]
            .map(|(side, id)| war.view(side).force(id).unwrap().ships.len())
    };
    for (die, identified) in [(5, [0, 1]), (6, [8, 0])] {
        let mut war = War(war.0.clone());
        war.give(recon.clone(), &[die]);
        assert_eq!(known(&war), identified);
        assert!(!war.view(Side::Second).force(ENEMY).unwrap().identified);
    }
}

#[test]
fn what_is_out_of_sight_changes_neither_the_view_nor_the_cadets_choice() {
    let wars = ["Tirane", "Verity"].map(|at| War::of(&crisis(placed(&[(1, 0, at)]))));
    let [one, mut other] = wars;
    *other.0.world.ships[9].wear.hull_lost() = 3;
    other.0.world.mines[2][1] = true;
    let views = [one, other].map(|war| war.view(Side::First));
    assert_eq!((&views[0].world, &views[0].veil), (&views[1].world, &views[1].veil));
    let plans = views.map(|view| {
        <StarCruiser as ai::Tactics>::plans(&view, ai::Charge::whole(Seat(0)), &mut ())
    });
    assert_eq!(plans[0], plans[1]);
}

#[test]
fn a_patrol_of_two_places_finds_on_fifty_and_clears_mines() {
    let mut war = War::of(&crisis(placed(&[(1, 1, "Earth")])));
    war.0.world.mines[0][1] = true;
    let mines = |war: &War| week::initiative_test(&war.0, Side::Second, 0).total();
    let before = mines(&war);
    war.give(Order::Patrol { force: FLEET, beat: vec![EARTH, Place::Space(0, Zone::Inner)] }, &[]);
    war.end_week(&[51]);
    assert!(!war.force(SquadronId(3)).identified && mines(&war) == before - 2);
    war.end_week(&[50]);
    assert!(war.force(SquadronId(3)).identified);
}

#[test]
fn repairs_take_weeks_supplies_and_crew() {
    let mut war = War::of(&crisis(placed(&[(0, 0, "Ross 154")])));
    let wear = |hp, armor| {
        let wear = format!("BattleCry((hp: {hp}, armor: {armor}, salvos: 2))");
        content::typed_ron().from_str(&wear).unwrap()
    };
    (war.0.world.ships[0].wear, war.0.world.ships[7].supplies) = (wear(8, 5.0), 3);
    (war.0.world.ships[1].wear, war.0.world.ships[1].short_handed) = (wear(9, 0.0), true);
    let harm = |war: &War, ship: usize| war.0.world.ships[ship].wear.harm();
    war.give(Order::Repair { force: FLEET }, &[]);
    war.end_week(&[]);
    assert_eq!(harm(&war, 0), Harm { hull: 0, systems: 0, fixtures: 3, ammunition: 2 });
    assert_eq!((harm(&war, 1).hull, war.0.world.ships[1].has_team), (4, false));
    war.end_week(&[]);
    assert_eq!((harm(&war, 0).fixtures, harm(&war, 1).hull), (2, 0));
    assert_eq!(war.refusal(Order::Repair { force: FLEET }), Refusal::NothingToRepair);
    assert_eq!(war.refusal(Order::Resupply { force: FLEET, from: None }), Refusal::NothingToLoad);
    war.0.alter(FLEET, |force| force.at = EARTH);
    war.give(Order::Resupply { force: FLEET, from: None }, &[]);
    assert_eq!((harm(&war, 0).ammunition, war.0.world.ships[7].supplies), (0, 20));
}

#[test]
fn a_split_gives_no_second_action_and_supplies_pass_between_task_forces() {
    let mut war = War::of(&crisis(placed(&[(0, 0, "Ross 154")])));
    let tender = SquadronId(4);
    war.0.world.ships[2].wear = content::typed_ron().from_str("BattleCry((salvos: 3))").unwrap();
    war.give(Order::Split { force: FLEET, ships: vec![ShipId(7)] }, &[]);
    war.give(Order::Resupply { force: FLEET, from: Some(tender) }, &[]);
    assert_eq!(war.0.world.ships[7].supplies, 17);
    war.give(Order::Merge { force: FLEET, into: tender }, &[]);
    assert_eq!(war.force(tender).ships.len(), 8);
    assert_eq!(war.refusal(Order::Move { force: tender, to: EARTH }), Refusal::HasActed);
}

#[test]
fn an_assault_goes_on_until_one_total_is_twice_the_other() {
    let mut war = War::of(&crisis(placed(&[(0, 0, "Tirane"), (1, 0, "Verity")])));
    war.give(Order::Assault { force: FLEET, planet: 2 }, &[]);
    let mut beaten = War(war.0.clone());
    beaten.end_week(&[1, 5]);
    assert_eq!((beaten.troops(), &beaten.force(FLEET).duty), (0, &Duty::Idle));
    war.end_week(&[4, 4]);
    assert_eq!(assault::landing(&war.0, Side::First, 2, None).tie, Some(0));
    war.give(Order::EndTurn, &[]);
    war.give(Order::EndTurn, &[3, 1]);
    assert_eq!((war.troops(), war.0.world.planets[2].troops), (1000, 500));
    assert_eq!(war.0.standing.verdict.unwrap().winner, Some(Side::First));
}

#[test]
fn the_land_table_costs_troops_and_a_general_for_a_season() {
    let mut war = War::of(&crisis(|scenario| {
        scenario.options.land_table = true;
        placed(&[(0, 0, "Tirane"), (1, 0, "Verity")])(scenario);
    }));
    war.give(Order::Assault { force: FLEET, planet: 2 }, &[]);
    // At 3:2, an 8 with 2 for the base is a questionable win for the defender.
    war.end_week(&[8, 1, 5]);
    assert_eq!((war.troops(), war.0.world.planets[2].troops), (1320, 910));
    let modifier = |war: &War| {
        let landing = assault::landing(&war.0, Side::First, 2, Some(FLEET));
        assault::land_battle(&war.0, Side::First, 2, &landing).modifier(&war.0.roster.setup.quick)
    };
    assert_eq!(modifier(&war), 5);
    war.end_week(&[]);
    assert_eq!(modifier(&war), 2);
}

#[test]
fn a_quick_battle_needs_both_sides_and_sinks_captures_and_lays_up() {
    let mut war = War::of(&crisis(placed(&[(1, 0, "Earth")])));
    war.give(Order::Confront { force: FLEET, target: ENEMY }, &[]);
    let mut refused = War(war.0.clone());
    [Method::Table, Method::Quick, Method::Table]
        .into_iter()
        .for_each(|method| _ = refused.give(Order::Fight(method), &[]));
    assert!(refused.0.battle.is_some());

    war.give(Order::Fight(Method::Quick), &[]);
    // D-1 on the enemy, who is one link from port: 2 sinks, and 3 is a capture.
    war.give(Order::Fight(Method::Quick), &[10, 9, 2, 3, 4, 9, 9, 9, 9, 9]);
    let (beaten, prize) = (war.force(ENEMY), war.force(SquadronId(4)));
    assert_eq!((beaten.ships.len(), beaten.at, beaten.free_in), (6, Place::Orbit(3), 3));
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

/// Fights two battles running, each by itself as the screen does, and follows every ship.
fn ships_and_damage_are_conserved<R: Theatre + Wrapped>() {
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
        let (mut around, mut battle) = Surroundings::of::<R>(war).unwrap();
        let mut scenario = R::scenario(battle.setup()).clone();
        let entries = scenario.outline().fleets.iter_mut().flat_map(FleetParts::ships_mut);
        let sent: Vec<_> =
            entries.map(|ship| (ship.name().to_owned(), R::wear_mut(ship).to_string())).collect();
        let on_map = |state: &State, id| {
            (state.roster.ship_name(id).to_owned(), state.ship(id).wear.to_string())
        };
        assert_eq!(sent, ids.iter().map(|&id| on_map(&before, id)).collect::<Vec<_>>());
        carried = ids.iter().map(|&id| before.ship(id).wear.harm().points()).sum();

        [Seat(0), Seat(1)]
            .into_iter()
            .for_each(|seat| battle.set_controller(seat, Controller::Cadet));
        for _ in 0..12 {
            let question = Question::of(&battle).unwrap();
            question
                .answer()
                .into_iter()
                .for_each(|order| battle.play(question.seat, order).unwrap());
        }
        around.follow(&battle);
        let (mut around, mut resumed) = Surroundings::of::<R>(reloaded(&around.war)).unwrap();
        assert_eq!(resumed.entries(), battle.entries());
        [Seat(0), Seat(1)]
            .into_iter()
            .for_each(|seat| resumed.set_controller(seat, Controller::Cadet));
        ai::play_on(&mut resumed).unwrap();
        around.follow(&resumed);
        war = reloaded(&around.war);
        give(&mut war, Order::Conclude);

        let after = war.state();
        for (&id, ship) in ids.iter().zip(R::outcome(resumed.state()).unwrap().ships) {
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
        .filter(|&id| !state.ship(id).lost)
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
    for kind in ["Table", "Engaged", "Scouted", "Assaulted", "LandBattle", "Merged", "Repaired"] {
        assert!(kinds.contains(kind), "{kind} never happened: {kinds:?}");
    }
}

#[test]
fn a_campaign_takes_typed_dice() {
    let setup = skirmish(RulesetId::FleetCombat, 0);
    let no_edit = |_: &State, _: &mut _| {
        BySystem::BattleCry(crate::rules::battle_cry::edit::Edit::Remove(ShipId(0)))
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
fn the_cadet_scouts_concentrates_repairs_invades_and_beats_random() {
    let (mut score, mut orders) = (0.0, BTreeSet::new());
    for (seed, side) in (0..20).zip(Side::BOTH.into_iter().cycle()) {
        let setup = campaign(content::CAMPAIGNS[usize::from(seed >= 16)], |scenario| {
            scenario.tabletop = RulesetId::FleetCombat
        });
        let war = played(
            &setup,
            Side::BOTH.map(|of| if of == side { Controller::Cadet } else { Controller::Random }),
            seed,
        );
        score += war
            .state()
            .standing
            .verdict
            .unwrap()
            .winner
            .map_or(0.5, |winner| f64::from(winner == side));
        let own = war.entries().iter().filter(|entry| entry.seat == seat(side));
        orders.extend(
            own.map(|entry| format!("{:?}", entry.input).split(' ').next().unwrap().to_owned()),
        );
    }
    assert!(score >= 16.0, "{score} of 20");
    for kind in ["Recon", "Merge", "Repair", "Assault", "Confront"] {
        assert!(orders.contains(&format!("Order({kind}")), "it never gave {kind}");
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
            assert!(war.log_text(war.state()).contains("Week 1"));
            playable += 1;
        }
    }
    assert!(playable > 30, "{playable}");
}
