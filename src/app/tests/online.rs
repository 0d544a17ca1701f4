//! Windows at one table, on the loopback address.

use std::{thread, time::Duration};

use super::*;
use crate::{
    app::{
        screens::online::Join,
        shell::{known_tables::KnownTables, network::Visit, storage::Storage},
        table::sound::YourTurn,
    },
    campaign::{StarCruiser, with_game},
    game::GameId,
    online::{
        Link,
        client::bot::Bot,
        protocol::Links,
        server::{Config, Server},
        timing::save_after,
    },
    rules::{battle_cry::BattleCry, encounter_one::EncounterOne, fleet_combat::FleetCombat},
};

impl Game {
    fn joining(folder: &Path, link: &Link, name: &str) -> Self {
        let mut game = Self::unanimated(folder);
        game.0.insert_resource(Join { link: link.clone(), name: Some(name.to_owned()) });
        game.await_text("Chat");
        game
    }

    /// Only a test that has gone wrong runs out of frames.
    #[track_caller]
    fn wait_until(&mut self, mut holds: impl FnMut(&mut Self) -> bool) {
        for _ in 0..5000 {
            if holds(self) {
                return self.frames(3);
            }
            thread::sleep(Duration::from_millis(2));
            self.frames(1);
        }
        panic!("it never came: {:?}", self.texts());
    }

    #[track_caller]
    fn await_text(&mut self, text: &str) {
        self.wait_until(|game| game.shows(text));
    }

    fn title(&mut self) -> String {
        let world = self.0.world_mut();
        world.query::<&Window>().single(world).unwrap().title.clone()
    }

    /// Gives the cadet's next order, if the window is asked for one in that game.
    fn answer<R: Tabletop>(&mut self) -> bool {
        let Some(mut battle) = self.0.world_mut().get_resource_mut::<Battle<R>>() else {
            return false;
        };
        let Some(seat) = battle.turn() else { return false };
        let seed = crate::game::RandomSeed { seed: 0, inputs: 0 };
        let plan = crate::ai::Question::on(battle.view(), seat, Controller::Cadet, seed).answer();
        plan.into_iter().for_each(|order| battle.give(seat, crate::game::Input::Order(order)));
        true
    }

    /// As [`Self::answer`], in whichever game is on the table.
    pub(super) fn answer_any(&mut self) {
        GameId::ALL.into_iter().for_each(|game| _ = with_game!(game, R => self.answer::<R>()));
    }
}

fn table(folder: &Path, id: &str) -> (Server, Links) {
    let server = Server::start(&Config::on_loopback(folder.join("served"))).unwrap();
    let links = server.open(&save_after(id, 0, false).unwrap(), default()).unwrap();
    (server, links)
}

fn bot_at(link: &Option<Link>) -> thread::JoinHandle<bool> {
    let link = link.clone().unwrap();
    thread::spawn(move || {
        let mut bot = Bot {
            player: Controller::Cadet,
            name: "Bot",
            pause: Duration::ZERO,
            record: &mut |_| {},
        };
        bot.play(link).unwrap().verified
    })
}

#[test]
fn one_player_invites_and_another_pastes_the_link_talks_and_allows_an_undo() {
    let [home, away] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let mut host = Game::unanimated(home.path());
    host.play("battle-cry/mirror", AGAINST_THE_CADET);
    host.click("Invite");
    host.expect("can read the battle’s secrets");
    host.retype("Your name", "Ada");
    host.click("Open the table");
    host.await_text("Send a link");
    let known = KnownTables::read(host.0.world().resource::<Storage>()).unwrap();
    assert!(known.tables[0].hosted.as_ref().unwrap().address.ip().is_loopback());
    let link = host.texts().iter().find(|text| text.0.starts_with("http://")).unwrap().0.clone();
    host.click("Back to the battle");
    host.expect("is yet to join");
    assert_eq!(host.title(), "Your turn · Starboard");

    let mut guest = Game::unanimated(away.path());
    guest.click("Play online");
    guest.retype("Your name", "Lin");
    guest.retype("Paste the link", &link);
    guest.keys(&[Key::Enter]);
    guest.await_text("Waiting for");
    assert_eq!(guest.title(), "Starboard");
    guest.keys(&[Key::F7]);
    guest.send([Event::Text("<b>Good luck</b>".to_owned())]);
    guest.keys(&[Key::Enter]);
    host.await_text("Lin: <b>Good luck</b>");
    guest.await_text("Lin: <b>Good luck</b>");
    let marker = guest.place_of("To point, drag this or press X");
    let middle = guest.ctx().viewport_rect().center();
    guest.drag(PointerButton::Primary, marker, middle);
    for game in [&mut guest, &mut host] {
        game.wait_until(|game| {
            !game.0.world().resource::<Visit>().guest.lock().pointings.is_empty()
        });
    }
    guest.keys(&[Key::F7]);

    for game in [&mut host, &mut guest] {
        game.wait_until(|game| game.battle::<BattleCry>().turn().is_some());
        game.keys(&[Key::Space]);
    }
    guest.await_text("Round 1");
    guest.wait_until(|game| !game.battle::<BattleCry>().is_busy());
    guest.click("Undo");
    host.await_text("Lin would like to take back");
    host.click("Allow it");
    guest.await_text("Before round 1");

    // The host's window closes, and opens again another day.
    drop(host);
    guest.await_text("The connection is lost");
    let mut host = Game::unanimated(home.path());
    host.click("Play online");
    host.await_text("Waiting for others · on this machine");
    host.click("Sit down");
    host.await_text("Waiting for ◆");
    guest.wait_until(|game| game.battle::<BattleCry>().turn().is_some());
    guest.click("Menu, Leave for the main menu, Play online");
    guest.await_text("Your turn · http");
}

fn play_to_the_end<R: Tabletop>(id: &str) {
    let folder = tempfile::tempdir().unwrap();
    let (_server, links) = table(folder.path(), id);
    let mut player =
        Game::joining(&folder.path().join("player"), links.seats[0].as_ref().unwrap(), "Ada");
    let mut watcher = Game::joining(&folder.path().join("watcher"), &links.watch, "Kim");
    let bot = bot_at(&links.seats[1]);
    player.wait_until(|game| !game.answer::<R>() && game.shows("Every roll has been checked"));
    player.await_text("Watch the replay");
    watcher.await_text("Watch the replay");
    assert!(bot.join().unwrap() && player.shows("CHANCE OF WINNING"));
}

#[test]
fn each_system_is_played_and_watched_to_its_results() {
    play_to_the_end::<BattleCry>("battle-cry/corsair-duel");
    play_to_the_end::<EncounterOne>("encounter-one/deep-raid");
    play_to_the_end::<FleetCombat>("fleet-combat/task-force");
}

#[test]
fn a_war_goes_from_the_map_to_its_battles_and_back() {
    let folder = tempfile::tempdir().unwrap();
    let (_server, links) = table(folder.path(), "star-cruiser/centauri-crisis");
    let mut player = Game::joining(folder.path(), links.seats[0].as_ref().unwrap(), "Ada");
    let bot = bot_at(&links.seats[1]);
    let mut orders_on_the_table = 0;
    while !player.shows("Every roll has been checked") {
        player.wait_until(|game| {
            let on_table = game.answer::<BattleCry>();
            orders_on_the_table += u32::from(on_table);
            if game.shows("Back to the campaign") {
                game.click("Back to the campaign");
            }
            let has_battle = game
                .0
                .world()
                .get_resource::<Battle<StarCruiser>>()
                .is_some_and(|map| map.view().battle.is_some());
            on_table
                || !has_battle && game.answer::<StarCruiser>()
                || game.shows("Every roll has been checked")
        });
    }
    assert!(bot.join().unwrap() && orders_on_the_table > 0);
}

#[test]
fn a_referee_sees_an_ambush_and_reveals_it_to_a_player_who_cannot() {
    let folder = tempfile::tempdir().unwrap();
    let (_server, links) = table(folder.path(), "tests/cases/ambush.ron");
    let mut player =
        Game::joining(&folder.path().join("player"), links.seats[0].as_ref().unwrap(), "Ada");
    player.keys(&[Key::F2]);
    player.click("Referee’s view");
    assert!(!player.shows("Raiders") && player.shows("does not allow them"));
    player.keys(&[Key::Escape]);
    let mut referee = Game::joining(&folder.path().join("referee"), &links.referee, "Kim");
    referee.keys(&[Key::F2]);
    referee.click("Referee’s view, Reveal");
    player.await_text("Shrike");
}

#[test]
fn a_player_who_has_looked_away_is_called_by_a_chime() {
    #[derive(Resource, Default)]
    struct Chimes(u32);
    let folder = tempfile::tempdir().unwrap();
    let (_server, links) = table(folder.path(), "battle-cry/corsair-duel");
    let [mut first, mut second] = [0, 1].map(|seat: usize| {
        Game::joining(
            &folder.path().join(seat.to_string()),
            links.seats[seat].as_ref().unwrap(),
            "Ada",
        )
    });
    let world = second.0.world_mut();
    world.query::<&mut Window>().single_mut(world).unwrap().focused = false;
    world.init_resource::<Chimes>();
    world.add_observer(|_: On<YourTurn>, mut chimes: ResMut<Chimes>| chimes.0 += 1);
    second.frames(3);
    assert_eq!((&*second.title(), second.0.world().resource::<Chimes>().0), ("Starboard", 0));
    first.wait_until(|game| game.answer::<BattleCry>());
    second.wait_until(|game| game.title().starts_with("Your turn"));
    assert_eq!(second.0.world().resource::<Chimes>().0, 1);
}

#[test]
fn a_wrong_link_is_explained() {
    let folder = tempfile::tempdir().unwrap();
    let (server, _) = table(folder.path(), "battle-cry/mirror");
    let mut game = Game::unanimated(folder.path());
    game.click("Play online");
    game.retype("Paste the link", &format!("{}/table", server.url()));
    game.expect("It may have been cut short");
    game.send([Event::Text(format!("#{}", "0".repeat(32)))]);
    game.keys(&[Key::Enter]);
    game.await_text("This link leads to no table here");
}
