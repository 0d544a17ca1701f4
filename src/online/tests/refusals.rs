//! What a server refuses, and that the table goes on as it was.

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{nonsense::mutated, *};
use crate::online::{limits, protocol::ToServer};

#[test]
fn each_wrong_message_gets_its_own_refusal_and_disturbs_no_table() {
    let club = Club::new();
    let links = club.open("battle-cry/mirror");
    let (blue_link, end) = (seat(&links, 0), json!({"Order": "EndDeployment"}));
    let (mut blue, mut watcher) = (Client::at(blue_link), Client::at(&links.watch));
    let turn = blue.turn().clone();

    let nowhere = Link::new(club.server.url(), "..%2Fnowhere", blue_link.key());
    for (link, first, code) in [
        (blue_link, json!({"hello": {"protocol": PROTOCOL, "key": "0".repeat(32)}}), "wrong_link"),
        (&nowhere, json!({"hello": {"protocol": PROTOCOL, "key": blue_link.key()}}), "wrong_link"),
        (
            blue_link,
            json!({"hello": {"protocol": PROTOCOL + 1, "key": blue_link.key(), "novelty": 1}}),
            "version",
        ),
        (
            blue_link,
            json!({"hello": {"protocol": PROTOCOL, "rules": "other", "key": blue_link.key()}}),
            "version",
        ),
        (
            blue_link,
            json!({"hello": {"protocol": PROTOCOL, "key": blue_link.key(), "name": "\u{1b}[2J"}}),
            "malformed",
        ),
        (blue_link, blue.giving(end.clone()), "malformed"),
    ] {
        assert_eq!(Client::connect(link).refusal(first.clone()), code, "{first}");
    }

    let mut amber = Client::at(seat(&links, 1));
    for (message, code) in [
        (json!({"give": {"decision": 0, "seat": 0, "input": end}}), "not_yours"),
        (json!({"give": {"decision": 0, "input": end}}), "not_allowed"),
        (json!({"give": {"decision": 7, "input": end}}), "stale"),
        (json!({"give": {"decision": 0, "input": {"Order": "Win"}}}), "malformed"),
        (json!({"give": {"decision": 0, "input": {"Reseed": 1}}}), "not_allowed"),
        (json!({"give": {"decision": 0, "input": {"Mix": 1}}}), "not_allowed"),
        (json!({"set_deputy": {"squadron": 0, "player": "Random"}}), "not_yours"),
        (json!({"set_player": {"seat": 9, "player": "Cadet"}}), "not_allowed"),
        (json!({"chat": "x".repeat(501)}), "malformed"),
        (json!({"chat": "two\nlines"}), "malformed"),
        (json!({"allow_undo": true}), "stale"),
        (json!([]), "malformed"),
    ] {
        assert_eq!(amber.refusal(message.clone()), code, "{message}");
    }
    assert_eq!(
        watcher.refusal(json!({"give": {"decision": 0, "seat": 0, "input": end}})),
        "not_yours"
    );
    amber.socket.send(Message::binary(vec![0])).unwrap();
    assert_eq!(amber.next("refused")["code"], "malformed");
    // The server may stop reading before all of it is sent.
    amber.socket.send(Message::text("x".repeat(limits::MESSAGE_BYTES + 1))).ok();
    assert_eq!(amber.next("refused")["code"], "too_large");

    let mut flooder = Client::at(&links.watch);
    (0..500).for_each(|_| drop(flooder.socket.send(Message::text(r#"{"point":[0,0]}"#))));
    assert_eq!(flooder.next("refused")["code"], "flooding");

    blue.catch_up();
    assert_eq!(blue.turn(), &turn);
    let twice = blue.giving(end.clone());
    blue.give(end);
    assert_eq!(blue.refusal(twice), "stale");
    assert_eq!(blue.turn()["orders"], 1);
}

#[test]
fn a_seat_mixes_in_one_number_only() {
    let club = Club::new();
    let mut blue = Client::at(seat(&club.open("battle-cry/mirror"), 0));
    blue.send(json!({"mix": 5}));
    blue.send(json!({"mix": 5}));
    blue.catch_up();
    assert_eq!(blue.refusal(json!({"mix": 6})), "number_given");
}

#[test]
fn a_link_that_is_opened_too_often_lets_go_of_its_oldest_screen() {
    let club = Club::new();
    let links = club.open("battle-cry/mirror");
    let mut screens: Vec<_> = (0..=limits::SCREENS).map(|_| Client::at(seat(&links, 0))).collect();
    assert_eq!(screens[0].next("refused")["code"], "displaced");
    screens[1].order(json!("EndDeployment"));
}

#[test]
fn fuzzed_messages_are_answered_and_leave_a_battle_that_verifies() {
    let (club, mut rng) = (Club::new(), Xoshiro256PlusPlus::seed_from_u64(1));
    let others = [
        json!({"set_player": {"seat": 1, "player": "Human"}}),
        json!({"set_deputy": {"squadron": 0, "player": "Human"}}),
        json!({"point": [1.5, 2]}),
        json!({"chat": "Hello"}),
        json!({"mix": 3}),
    ];
    let (mut read, mut unread) = (0, 0);
    for id in [
        "battle-cry/mirror",
        "encounter-one/mirror",
        "fleet-combat/mirror",
        "star-cruiser/centauri-crisis",
    ] {
        let links = club.open(id);
        // Each visit stays within its allowance.
        for visit in 0..24 {
            let mut client = Client::at(seat(&links, visit % 2));
            for count in 0..15 {
                let offers = client.update["offers"].as_array().cloned().unwrap_or_default();
                let order =
                    offers.get((visit + count) % offers.len().max(1)).filter(|_| count % 4 > 0);
                let message = order.map_or(others[count % others.len()].clone(), |order| {
                    client.giving(json!({"Order": order}))
                });
                let text = mutated(&message, &mut rng);
                *if ToServer::read(&text).is_ok() { &mut read } else { &mut unread } += 1;
                client.socket.send(Message::text(text)).unwrap();
                client.send(json!({"replace_link": "watcher"}));
                loop {
                    let refusal = client.next("refused");
                    assert_ne!(refusal["code"], "server_fault", "{message}");
                    if refusal["text"] == "Only the referee may do that." {
                        break;
                    }
                }
            }
        }
        crate::verify(&club.folder.path().join(format!("{}.ron", links.watch.table()))).unwrap();
    }
    assert!(read > 200 && unread > 200, "{read} and {unread}");
}
