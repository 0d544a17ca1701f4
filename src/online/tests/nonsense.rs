//! A client that is sent nonsense, or a save that is not what was promised.

use std::{net::TcpListener, thread};

use rand::{Rng, RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use super::*;
use crate::online::client::{Guest, Remote};

/// The message with one value in it changed, or else with its text cut or garbled.
pub fn mutated(message: &Value, rng: &mut impl Rng) -> String {
    let mut changed = message.clone();
    let mut part = &mut changed;
    while let count @ 1.. =
        part.as_array().map(Vec::len).or(part.as_object().map(|map| map.len())).unwrap_or(0)
        && rng.random_ratio(19, 20)
    {
        let place = rng.random_range(0..count);
        part = match part {
            Value::Array(items) => &mut items[place],
            other => other.as_object_mut().unwrap().values_mut().nth(place).unwrap(),
        };
    }
    let numbers = [
        json!(0),
        json!(1),
        json!(2),
        json!(9),
        json!(255),
        json!(65_535),
        json!(-1),
        json!(u64::MAX),
        json!(1e39),
    ];
    let others = [json!(null), json!([]), json!({}), json!(""), json!("Second"), json!(true)];
    *part =
        if part.is_number() { numbers.choose(rng) } else { others.choose(rng) }.unwrap().clone();
    let mut letters: Vec<_> = changed.to_string().chars().collect();
    let place = rng.random_range(0..letters.len());
    match rng.random_range(0..10) {
        0 => letters.truncate(place),
        1 => letters[place] = rng.random(),
        _ => {}
    }
    letters.into_iter().collect()
}

/// A server that sends one client these messages, and then waits for it to go.
pub fn impostor(messages: Vec<String>) -> Link {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let link =
        Link::new(&format!("http://{}", listener.local_addr().unwrap()), "table", &"0".repeat(32));
    thread::spawn(move || {
        let mut socket = tungstenite::accept(listener.accept().ok()?.0).ok()?;
        messages.into_iter().try_for_each(|message| socket.send(Message::text(message))).ok()?;
        while socket.read().is_ok() {}
        Some(())
    });
    link
}

/// All that a watcher is sent of a battle between cadets, once it is over.
fn as_watched(id: &str) -> Vec<String> {
    let club = Club::new();
    let links =
        club.open_with(&Document::find(id).unwrap(), &[Controller::Cadet; 2], Default::default());
    Client::at(&links.watch).until(|turn| turn["finished"] == true);
    let mut late = Client::at(&links.watch);
    late.next("save");
    late.heard
}

/// What a player is sent on joining that scenario once cadets have played its first round.
#[cfg(feature = "gui")]
pub fn as_joined(id: &str) -> Vec<String> {
    let (club, save) = (Club::new(), crate::online::timing::save_after(id, 1, false).unwrap());
    let links = club.server.open_with_dice(&save, Default::default(), DiceSeed([1; 32])).unwrap();
    Client::at(seat(&links, 0)).heard
}

#[test]
fn no_built_in_scenarios_opening_is_taken_for_nonsense() {
    use crate::game::{Ruleset, View};
    for scenario in crate::scenarios().unwrap() {
        let file = Document::find(&scenario.id).unwrap();
        with_game!(file.game().unwrap(), R => {
            let host = Host::<R>::of_scenario(&file, 1, &PEOPLE).unwrap();
            let sent = serde_json::to_string(&View::<R>::opening(host.setup()).unwrap()).unwrap();
            let read: View<R> = serde_json::from_str(&sent).unwrap();
            assert_eq!(R::vet_opening(&read), Ok(()), "{}", scenario.id);
        });
    }
}

#[test]
fn a_bot_says_what_is_wrong_with_its_server() {
    let real = as_watched("battle-cry/corsair-duel");
    let changed = |from: &str, to: &str| {
        Vec::from_iter(real.iter().map(|message| message.replacen(from, to, 1)))
    };
    for (messages, cause) in [
        (vec!["<html>".to_owned()], "makes no sense"),
        (real[1..].to_vec(), "makes no sense"),
        (changed("\"protocol\":1", "\"protocol\":2"), "speaks protocol 2"),
        (changed("\"rules\":\"", "\"rules\":\"x"), "has other rules"),
        (changed("\"keep\":0", "\"keep\":5"), "makes no sense"),
        (changed("\"ship\":0", "\"ship\":99"), "makes no sense"),
        (changed("\"role\":\"watcher\"", "\"role\":{\"player\":7}"), "makes no sense"),
    ] {
        let error = bot(&impostor(messages), Controller::Cadet).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let hash = DiceSeed([1; 32]).hash();
    for (messages, doubt) in [
        (real.clone(), None),
        (changed(&hash, &"0".repeat(64)), Some("not those that the server promised")),
        (
            changed("\"tie_break\":false", "\"tie_break\":true"),
            Some("not the battle that was shown"),
        ),
    ] {
        let found = bot(&impostor(messages), Controller::Cadet)
            .unwrap()
            .doubt
            .map(|doubt| doubt.to_string());
        assert!(
            found.is_some() == doubt.is_some()
                && found.unwrap_or_default().contains(doubt.unwrap_or_default())
        );
    }
}

#[test]
fn a_fuzzed_record_is_refused_or_can_be_told_in_full() {
    use crate::host::Connection;
    let (mut rng, mut counts) = (Xoshiro256PlusPlus::seed_from_u64(1), [0; 2]);
    for id in [
        "battle-cry/corsair-duel",
        "encounter-one/deep-raid",
        "fleet-combat/task-force",
        "star-cruiser/centauri-crisis",
    ] {
        let real = as_watched(id);
        for _ in 0..60 {
            let (mut messages, place) = (real.clone(), *[0, 2].choose(&mut rng).unwrap());
            messages[place] = mutated(&serde_json::from_str(&real[place]).unwrap(), &mut rng);
            let guest = Guest::join(impostor(messages), "", || {});
            let mut heard = 0;
            while heard < real.len() && guest.lock().failure.is_none() {
                guest.lock().hear(AT_MOST, |_| heard += 1);
            }
            let game = guest.lock().seated_at().ok().flatten();
            let told = game.and_then(|game| {
                with_game!(game, R => Remote::<R>::new(&guest).ok().map(|table| table.record().log_text(0)))
            });
            counts[usize::from(told.is_some())] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 20), "{counts:?}");
}
