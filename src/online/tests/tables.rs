//! Whole games, and what a table does between orders.

use std::{fs, num::NonZeroU32, sync::mpsc, thread};

use super::*;
use crate::{
    ai::Question,
    campaign::{StarCruiser, orders::Order},
    game::{Input, RandomSeed, Ruleset, Seat, save::SaveText},
    online::client::{self, reseated},
};

/// A bot for each link, watchers and the referee too.
fn play_out(links: &Links, player: Controller) -> Vec<Played> {
    let all = links.seats.iter().flatten().chain([&links.watch, &links.referee]);
    let (sender, results) = mpsc::channel();
    for (place, link) in all.cloned().enumerate() {
        let sender = sender.clone();
        thread::spawn(move || sender.send((place, bot(&link, player))).ok());
    }
    drop(sender);
    // One that fails would leave the others waiting, so each is looked at as it ends.
    let mut played: Vec<_> =
        results.iter().map(|(place, result)| (place, result.unwrap())).collect();
    played.sort_by_key(|one| one.0);
    let played: Vec<_> = played.into_iter().map(|one| one.1).collect();
    for one in &played {
        assert_eq!((&one.doubt, one.finished, &one.save), (&None, true, &played[0].save));
    }
    played
}

#[test]
fn every_game_is_played_to_its_end_and_everyone_verifies_its_save() {
    let club = Club::new();
    let crisis = Document::find("star-cruiser/centauri-crisis").unwrap();
    let in_system =
        |key: &str| Document::new("war.ron", &crisis.text().replace("\"battle-cry\"", key));
    let ids = [
        "battle-cry/rockfall",
        "encounter-one/deep-raid",
        "encounter-one/carrier-strike",
        "fleet-combat/task-force",
        "fleet-combat/blockade",
    ];
    let wars = ["\"battle-cry\"", "\"encounter-one\"", "\"fleet-combat\""].map(in_system);
    let all = ids
        .map(|id| Document::find(id).unwrap())
        .into_iter()
        .chain(wars)
        .chain([Document::new("ambush.ron", AMBUSH)]);
    for scenario in all {
        for player in [Controller::Cadet, Controller::Random] {
            let played = play_out(&club.open_with(&scenario, &PEOPLE, Default::default()), player);
            assert!(
                played[0].orders > 0 && played[1].orders > 0 && played[2].orders == 0,
                "{}",
                scenario.name
            );
            assert!(played[0].save.contains("HostedDice(") && played[0].save.contains("drawn:"));
        }
    }
}

#[test]
fn two_people_share_a_side_against_the_computer() {
    let shared = AMBUSH.replace(
        "(name: \"Relief\", arrives_when: Lost(\"Tern\"),",
        "(name: \"Relief\", player: \"Lin\", arrives: 2,",
    );
    let players = [Controller::Human, Controller::Human, Controller::Cadet];
    let club = Club::new();
    let links = club.open_with(&Document::new("shared.ron", &shared), &players, Default::default());
    assert_eq!(Vec::from_iter(links.seats.iter().map(Option::is_some)), [true, true, false]);
    let played = play_out(&links, Controller::Cadet);
    assert!(played[0].orders > 0 && played[1].orders > 0);
}

#[test]
fn a_half_played_save_from_the_first_release_goes_on_at_a_table() {
    let club = Club::new();
    let saves = [
        // This one is over, so no number is mixed into its dice.
        "saves/format-1-battle-cry",
        "format-1/battles/close-maneuvering-half-played",
        "format-1/battles/first-initiative-half-played",
        "format-1/battles/great-rescheme-half-played",
        "format-1/battles/split-mounts-half-played",
        "format-1/battles/tactical-computers-half-played",
        "format-1/campaign/mid-battle",
    ];
    let (file, mut older_rules) = (club.folder.path().join("finished.txt"), 0);
    for name in saves {
        let text = fs::read_to_string(format!("tests/{name}.ron")).unwrap();
        let save = reseated(&text, &[Controller::Human, Controller::Cadet]).unwrap();
        let links = club.server.open(&save, Default::default()).unwrap();
        let played = bot(seat(&links, 0), Controller::Cadet).unwrap();
        assert_eq!((played.finished, played.doubt), (true, None), "{name}");
        fs::write(&file, played.save).unwrap();
        older_rules += usize::from(crate::verify(&file).unwrap().notice.is_some());
    }
    assert!((1..saves.len()).contains(&older_rules));
}

#[test]
fn the_servers_computer_fights_a_wars_battles_at_its_own_level() {
    let (club, crisis) = (Club::new(), Document::find("star-cruiser/centauri-crisis").unwrap());
    let links =
        club.open_with(&crisis, &[Controller::Human, Controller::Recruit], Default::default());
    let save = bot(seat(&links, 0), Controller::Cadet).unwrap().save;
    let war = SaveText::new(&save).unwrap().load::<StarCruiser>().unwrap().history;
    let (mut state, mut rest_of_plan, mut own) = (war.opening().clone(), Vec::new(), 0);
    for entry in war.entries() {
        if let (Seat(1), Input::Order(order @ Order::Table(_))) = (entry.seat, &entry.input) {
            if rest_of_plan.is_empty() {
                let seed = RandomSeed { seed: 0, inputs: 0 };
                rest_of_plan = Question::<StarCruiser>::for_cadet(&state, seed).unwrap().answer();
            }
            if rest_of_plan.remove(0) != *order {
                (rest_of_plan, own) = (Vec::new(), own + 1);
            }
        }
        entry.events().for_each(|event| StarCruiser::apply(&mut state, event));
    }
    assert!(own > 0, "every order on the table was the cadet's");
}

#[test]
fn a_restarted_server_has_every_table_with_its_links_its_numbers_and_its_chat() {
    let club = Club::new();
    let links = club.open("battle-cry/mirror");
    let mut blue = Client::at(seat(&links, 0));
    blue.order(json!("EndDeployment"));
    blue.send(json!("undo"));
    blue.await_turn();
    blue.send(json!({"chat": "<b>Back soon</b>"}));
    blue.next("chat");
    let (turn, Club { server, folder }) = (blue.turn().clone(), club);
    assert!(Server::start(&Config::on_loopback(folder.path().to_owned())).is_err());
    drop(server);
    fs::write(folder.path().join("broken.table"), "(").unwrap();

    let club = Club::in_folder(folder);
    assert_eq!((club.server.table_count(), club.server.faults.len()), (1, 1));
    let link = seat(&links, 0).through(club.server.url());
    let back = Client::at(&link);
    assert_eq!((back.turn(), &turn["decision"]), (&turn, &json!(2)));
    assert!(back.heard[0].contains("<b>Back soon</b>"));
    assert!(client::Request::glance(&link, || {}).wait().unwrap().yours);
    for file in fs::read_dir(club.folder.path()).unwrap() {
        assert!(!fs::read_to_string(file.unwrap().path()).unwrap().contains(link.key()));
    }
}

#[test]
fn both_sides_seal_their_patterns_at_the_same_time() {
    let club = Club::new();
    let links = club.open("fleet-combat/mirror");
    let mut seats = [0, 1].map(|place| Client::at(seat(&links, place)));
    secrets::play(&mut seats, |_, offers| {
        (!offers[0].to_string().contains("Seal")).then(|| offers[0].clone())
    });
    seats.iter_mut().for_each(Client::await_turn);
    assert_eq!(seats[1].turn()["awaited"], json!([0, 1]));
    // Neither waits for an answer, and the one that is asked second goes first.
    for client in seats.iter_mut().rev() {
        client.send(client.giving(json!({"Order": client.update["offers"][0]})));
    }
    seats.iter_mut().for_each(|client| drop(client.next("confirmed")));
}

#[test]
fn an_undo_past_a_roll_waits_for_the_opponents_consent() {
    let club = Club::new();
    let links = club.open("battle-cry/mirror");
    let [mut blue, mut amber] = [0, 1].map(|place| Client::at(seat(&links, place)));
    blue.order(json!("EndDeployment"));
    amber.await_turn();
    let before = amber.giving(json!({"Order": "EndDeployment"}));
    amber.order(json!("EndDeployment"));
    assert_eq!(amber.turn()["round"], 1);
    for allowed in [false, true] {
        amber.send(json!("undo"));
        blue.until(|turn| turn["undo_asked_by"] == 1);
        assert_eq!(amber.refusal(json!({"allow_undo": true})), "not_yours");
        blue.send(json!({"allow_undo": allowed}));
        blue.until(|turn| turn["undo_asked_by"].is_null());
        amber.until(|turn| turn["undo_asked_by"].is_null());
        assert_eq!(amber.turn()["round"], if allowed { 0 } else { 1 });
    }
    // A copy of the order that was taken back is not taken again.
    assert_eq!(amber.refusal(before), "stale");
}

#[test]
fn the_cadet_finishes_a_turn_that_runs_out_of_time_once_everyone_has_come() {
    let (club, mirror) = (Club::new(), Document::find("battle-cry/mirror").unwrap());
    let links = club.open_with(
        &mirror,
        &PEOPLE,
        TableOptions { clock: NonZeroU32::new(300), ..Default::default() },
    );
    let mut blue = Client::at(seat(&links, 0));
    assert!(blue.update["seconds_left"].is_null());
    let mut amber = Client::at(seat(&links, 1));
    assert!(amber.update["seconds_left"].is_number() && amber.turn()["yours"] == false);
    assert!(blue.next("update")["seconds_left"].is_number());
    club.server.pass(&links.watch, Duration::from_secs(301));
    amber.await_turn();
    assert_eq!(amber.turn()["players"], json!(["Human", "Human"]));
}

#[test]
fn the_computer_stands_in_only_for_an_absent_player_and_only_until_they_return() {
    let (club, mirror) = (Club::new(), Document::find("battle-cry/mirror").unwrap());
    let stand_in = json!({"set_player": {"seat": 0, "player": "Cadet"}});
    assert_eq!(
        Client::at(seat(&club.open("battle-cry/mirror"), 1)).refusal(stand_in.clone()),
        "not_yours"
    );
    let links =
        club.open_with(&mirror, &PEOPLE, TableOptions { stand_ins: true, ..Default::default() });
    let mut amber = Client::at(seat(&links, 1));
    assert_eq!(amber.refusal(stand_in.clone()), "not_allowed");
    club.server.pass(&links.watch, Duration::from_secs(31));
    amber.send(stand_in);
    amber.await_turn();
    assert_eq!(Client::at(seat(&links, 0)).turn()["players"], json!(["Human", "Human"]));
}

#[test]
fn dice_are_typed_only_where_the_table_allows_it() {
    let (club, mirror) = (Club::new(), Document::find("battle-cry/mirror").unwrap());
    let mut strict = Client::at(seat(&club.open("battle-cry/mirror"), 0));
    assert_eq!(strict.refusal(strict.giving(json!({"RealDice": true}))), "not_allowed");
    let players = [Controller::Human, Controller::Cadet];
    let links =
        club.open_with(&mirror, &players, TableOptions { typed_dice: true, ..Default::default() });
    let mut blue = Client::at(seat(&links, 0));
    blue.give(json!({"RealDice": true}));
    blue.order(json!("EndDeployment"));
    blue.until(|turn| turn["throw"]["sides"] == 10);
    assert_eq!(blue.refusal(blue.giving(json!({"Faces": [11]}))), "not_allowed");
    blue.give(json!({"Faces": [7]}));
}

#[test]
fn only_a_referee_or_the_servers_own_link_opens_a_table() {
    let club = Club::new();
    let (links, save) = (
        club.open("battle-cry/mirror"),
        save_of(&Document::find("fleet-combat/mirror").unwrap(), &PEOPLE),
    );
    let open = |link: &Link, save: &str| {
        client::Request::open_table(link, save.to_owned(), Default::default(), || {}).wait()
    };
    let guessed = Link::new(club.server.url(), club.server.own_link.table(), &"0".repeat(32));
    for (link, cause) in [
        (seat(&links, 0), "Only a referee"),
        (&links.watch, "Only a referee"),
        (&guessed, "no table here"),
    ] {
        assert!(open(link, &save).unwrap_err().to_string().contains(cause));
    }
    assert!(open(&links.referee, "(").unwrap_err().to_string().contains("not a Starboard save"));
    assert_eq!(club.server.table_count(), 1);
    for link in [&links.referee, &club.server.own_link] {
        assert!(Client::at(seat(&open(link, &save).unwrap(), 0)).heard[0].contains("fleet-combat"));
    }
}

#[test]
fn a_replaced_link_stops_working_at_once() {
    let club = Club::new();
    let links = club.open("battle-cry/mirror");
    let (mut blue, mut referee) = (Client::at(seat(&links, 0)), Client::at(&links.referee));
    assert_eq!(blue.refusal(json!({"replace_link": {"player": 1}})), "not_yours");
    referee.send(json!({"replace_link": {"player": 0}}));
    let new: Link = serde_json::from_value(referee.next("new_link")["link"].clone()).unwrap();
    assert_eq!(blue.next("refused")["code"], "wrong_link");
    assert!(
        bot(seat(&links, 0), Controller::Cadet).unwrap_err().to_string().contains("no table here")
    );
    assert_eq!(Client::at(&new).turn()["yours"], true);
}

#[test]
fn an_order_that_cannot_be_saved_is_not_confirmed_and_nobody_hears_of_it() {
    let club = Club::new();
    let links = club.open("battle-cry/mirror");
    let [mut blue, mut amber] = [0, 1].map(|place| Client::at(seat(&links, place)));
    let save = club.folder.path().join(format!("{}.ron", links.watch.table()));
    fs::remove_file(&save).and_then(|()| fs::create_dir(&save)).unwrap();
    assert_eq!(blue.refusal(blue.giving(json!({"Order": "EndDeployment"}))), "server_fault");
    amber.catch_up();
    assert_eq!(amber.turn()["yours"], false);
    fs::remove_dir(&save).unwrap();
    blue.order(json!("EndDeployment"));
    amber.await_turn();
    crate::verify(&save).unwrap();
}
