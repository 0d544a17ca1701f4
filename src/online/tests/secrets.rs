//! Two tables that differ only in a secret send the same bytes to everyone who may not know it.

use super::*;

/// Gives each awaited seat's choice among its offers, until there is none.
pub fn play(seats: &mut [Client; 2], mut choose: impl FnMut(usize, &[Value]) -> Option<Value>) {
    loop {
        let Some(place) = (0..2).rev().find(|&place| seats[place].turn()["yours"] == true) else {
            seats
                .iter_mut()
                .for_each(|client| while client.read(Duration::from_millis(5)).is_some() {});
            continue;
        };
        let Some(order) = choose(place, seats[place].update["offers"].as_array().unwrap()) else {
            return;
        };
        seats[place].give(json!({"Order": order}));
    }
}

/// What the first seat, the second and a watcher are sent.
fn bytes_of(
    scenario: &Document,
    choose: impl FnMut(usize, &[Value]) -> Option<Value>,
) -> [Vec<String>; 3] {
    let club = Club::new();
    let links = club.open_with(scenario, &PEOPLE, Default::default());
    let mut seats = [0, 1].map(|place| Client::at(seat(&links, place)));
    let watcher = Client::at(&links.watch);
    play(&mut seats, choose);
    let [first, second] = seats;
    let mut all = [first, second, watcher];
    all.iter_mut().for_each(Client::catch_up);
    all.each_ref().map(|client| client.heard.clone())
}

#[track_caller]
fn assert_kept_by_second_seat([one, other]: [[Vec<String>; 3]; 2]) {
    assert_ne!(one[1], other[1], "there is no secret");
    assert!(one[0].len() > 8, "too little was played");
    assert_eq!(one[0], other[0]);
    assert_eq!(one[2], other[2]);
    // The dice's seed, as `Club` gives it.
    assert!(one.iter().flatten().all(|message| !message.contains(&"01".repeat(32))));
}

/// Both seats do the least for that many orders of the first's, except where `secret` has one for the second.
fn doing_least(
    mut orders: usize,
    mut secret: impl FnMut(&[Value]) -> Option<Value>,
) -> impl FnMut(usize, &[Value]) -> Option<Value> {
    move |seat, offers| {
        orders = orders.checked_sub(usize::from(seat == 0))?;
        (seat == 1).then(|| secret(offers)).flatten().or(Some(offers[0].clone()))
    }
}

fn of_kind<'a>(offers: &'a [Value], kind: &'a str) -> impl Iterator<Item = Value> + 'a {
    offers.iter().filter(move |offer| offer.get(kind).is_some()).cloned()
}

#[test]
fn an_ambush_in_battle_cry_leaves_no_trace() {
    let start = AMBUSH.find("            (name: \"Raiders\"").unwrap();
    let with_none = format!("{}]),],)", &AMBUSH[..start]);
    let tables = [AMBUSH, &with_none]
        .map(|text| bytes_of(&Document::new("ambush.ron", text), doing_least(5, |_| None)));
    assert!(
        tables[0][0]
            .iter()
            .all(|message| !message.contains("Shrike") && !message.contains("calls for help"))
    );
    assert_kept_by_second_seat(tables);
}

#[test]
fn how_shields_are_aligned_in_encounter_one_leaves_no_trace() {
    let hidden_sheets = Document::find("encounter-one/carrier-strike").unwrap();
    assert_kept_by_second_seat([0, 3].map(|mut changes: usize| {
        let align = move |offers: &[Value]| {
            let order = of_kind(offers, "Align").next()?;
            changes = changes.checked_sub(1)?;
            Some(order)
        };
        bytes_of(&hidden_sheets, doing_least(6, align))
    }));
}

#[test]
fn a_sealed_pattern_in_fleet_combat_leaves_no_trace() {
    let mirror = Document::find("fleet-combat/mirror").unwrap();
    assert_kept_by_second_seat([false, true].map(|takes_last| {
        let club = Club::new();
        let links = club.open_with(&mirror, &PEOPLE, Default::default());
        let mut seats = [0, 1].map(|place| Client::at(seat(&links, place)));
        let watcher = Client::at(&links.watch);
        play(&mut seats, |_, offers| {
            of_kind(offers, "Seal").next().is_none().then(|| offers[0].clone())
        });
        let [first, mut second] = seats;
        second.await_turn();
        let seals: Vec<_> = of_kind(second.update["offers"].as_array().unwrap(), "Seal").collect();
        second.order(seals[if takes_last { seals.len() - 1 } else { 0 }].clone());
        let mut all = [first, second, watcher];
        all.iter_mut().for_each(Client::catch_up);
        all.each_ref().map(|client| client.heard.clone())
    }));
}

#[test]
fn moves_on_a_campaigns_map_leave_no_trace_even_in_their_number() {
    let crisis = Document::find("star-cruiser/centauri-crisis").unwrap();
    assert_kept_by_second_seat([0, 2].map(|mut moves: usize| {
        let sail = move |offers: &[Value]| {
            let order = of_kind(offers, "Move").next()?;
            moves = moves.checked_sub(1)?;
            Some(order)
        };
        bytes_of(&crisis, doing_least(4, sail))
    }));
}
