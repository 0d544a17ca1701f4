//! Ambushes, the referee's view, the grid of house rules, and editing a campaign.

use super::*;
use crate::{campaign::StarCruiser, content::Kind, game::Side, rules::battle_cry::BattleCry};

const AMBUSH: &str = include_str!("../../../tests/cases/ambush.ron");

#[test]
fn only_the_referees_view_shows_an_ambush_until_it_is_revealed() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::unanimated(folder.path());
    game.open(
        Opening::of(&Document::new("ambush.ron", AMBUSH), Some(1), &AGAINST_THE_CADET).unwrap(),
    );
    game.settle::<BattleCry>();
    let shows_raiders = |game: &Game| game.shows("Raiders") || game.shows("Shrike");
    assert!(game.shows("Relief") && !shows_raiders(&game));

    game.keys(&[Key::F2]);
    game.click("Referee’s view");
    game.expect("Raiders · hidden");
    game.expect("Tern calls for help.");
    game.click("Players’ view");
    assert!(!shows_raiders(&game) && !game.shows("Tern calls"));

    game.keys(&[Key::F2]);
    game.click("Referee’s view, Reveal, Players’ view");
    game.settle::<BattleCry>();
    game.expect("Shrike");
    assert!(!game.shows("Pincer"));
}

#[test]
fn cells_from_a_spreadsheet_go_into_a_table_of_house_rules() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::unanimated(folder.path());
    game.click("Scenarios, House rules, New for Encounter One, Point defence, 48");
    game.send([Event::Paste("71\t72\n73\tlots".to_owned())]);
    game.frames(4);
    game.expect("“lots” cannot go in row 1");
    game.send([Event::Paste("71\t72\n73\t74".to_owned())]);
    game.frames(4);
    game.click("Save");
    let saved = fs::read_to_string(
        &UserFiles { folder: folder.path().to_owned() }.paths(Kind::HouseRules)[0],
    )
    .unwrap();
    assert!(saved.contains("36, 71, 72") && saved.contains("9, 73, 74"), "{saved}");
}

#[test]
fn a_campaign_is_built_from_real_stars_and_edited_in_mid_war() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::unanimated(folder.path());
    game.click("Scenarios, Campaigns, New for Star Cruiser, Barnard, Save, Play");
    game.settle::<StarCruiser>();
    assert_eq!(game.battle::<StarCruiser>().connection().setup().unwrap().scenario.stars.len(), 3);
    game.keys(&[Key::F2]);
    game.click("Edit the table, Amber Fleet, Change , Blue, Apply");
    game.settle::<StarCruiser>();
    let planets = &game.battle::<StarCruiser>().view().world.planets;
    assert!(planets.iter().all(|planet| planet.owner != Some(Side::Second)));
}

#[test]
fn a_shared_screen_looks_the_same_with_an_ambush_as_without_one() {
    let start = AMBUSH.find("            (name: \"Raiders\"").unwrap();
    let plain = format!("{}]),],)", &AMBUSH[..start]);
    let [with, without] = [AMBUSH, &plain].map(|text| {
        let folder = tempfile::tempdir().unwrap();
        let mut game = Game::unanimated(folder.path());
        let people = [Controller::Human; 2];
        game.open(Opening::of(&Document::new("ambush.ron", text), Some(1), &people).unwrap());
        [Key::Escape, Key::F10, Key::Escape, Key::F2, Key::Escape, Key::P, Key::I].map(|key| {
            game.keys(&[key]);
            game.settle::<BattleCry>();
            game.frames(10);
            game.texts().to_vec()
        })
    });
    assert_eq!(with, without);
    assert!(with[6].iter().any(|text| text.0 == "In private"));
}
