//! Players' own fleets and commanders, from one battle to the next.

use super::*;
use crate::{
    game::{Entrance, ShipParts, StoryLine, Trigger},
    workshop::{
        commanders::{Fortune, Homecoming, Lot},
        fleets,
    },
};

#[test]
fn a_fleet_takes_one_groups_place_with_its_player_its_entrance_and_its_part_in_the_story() {
    for ruleset in RulesetId::ALL {
        with_ruleset!(ruleset, R => {
            let mut own = mirrored::<R>(3, 5).unwrap().scenario;
            own.sides[0].ships_mut().zip(1..).for_each(|(ship, number)| ship.rename(&format!("Mine {number}")));
            R::appoint(&mut own.sides[0], 0, "Captain Orr", &Default::default());
            let file = Fleet::<R>::new(own.sides[0].clone(), &own.classes, None);

            let mut scenario = mirrored::<R>(6, 1).unwrap().scenario;
            let (kept, hidden) = (scenario.sides[0].groups()[0].clone(), Entrance { hidden: true, ..Entrance::default() });
            let group = &mut scenario.sides[0].groups_mut()[1];
            *group.player_mut() = "Ana".to_owned();
            group.set_entrance(hidden.clone());
            let when = Trigger::Lost(group.ships()[0].name().to_owned());
            scenario.story.push(StoryLine { when, text: "Gone.".to_owned() });
            fleets::assign_to_group(&mut scenario, Side::First, 1, &file);

            let groups = scenario.sides[0].groups();
            assert!(groups.len() == 2 && groups[0] == kept, "{ruleset:?}");
            assert_eq!((groups[1].player(), groups[1].entrance(), groups[1].ships()[0].name()), ("Ana", hidden, "Mine 1"));
            assert_eq!(R::commander(&scenario.sides[0], 1).unwrap().0, "Captain Orr");
            assert_eq!(scenario.story[0].when, Trigger::Lost("Mine 1".to_owned()));
            played::<R>(&R::set_up(scenario).unwrap(), Controller::Cadet, 1);
        });
    }
}

#[test]
fn a_commander_has_a_record_and_a_fate_and_survivors_can_be_refitted() {
    for ruleset in RulesetId::ALL {
        with_ruleset!(ruleset, R => {
            let (_folder, user_files) = empty_user_files();
            let mut scenario = mirrored::<R>(6, 1).unwrap().scenario;
            R::appoint(&mut scenario.sides[0], 0, "Captain Orr", &Default::default());
            let setup = R::set_up(scenario).unwrap();
            let orr = ("Captain Orr", &Default::default());
            let path = user_files.update_character::<R>(orr, |character| character.if_ship_is_lost = Lot::Captured).unwrap();

            let mut homecomings = (0..200).map(|seed| Homecoming::of(&played::<R>(&setup, Controller::Cadet, seed), Side::First, &user_files));
            let is_worn = |home: &Homecoming<R>| home.fleet.as_ref().is_some_and(|file| file.fleet.ships().any(ShipParts::is_damaged));
            let mut won = homecomings.find(|home| {
                let action = &home.commanders[0].action;
                action.result == Fortune::Won && !action.kills.is_empty() && !action.lost_their_ship && is_worn(home)
            }).unwrap();
            let mut sunk = homecomings.find(|home| home.commanders[0].action.lost_their_ship && home.fleet.is_some()).unwrap();
            assert_eq!([won.commanders[0].lot, sunk.commanders[0].lot], [Lot::Serving, Lot::Captured]);

            won.is_refitted = true;
            for _ in 0..2 {
                won.keep(&user_files).unwrap();
            }
            sunk.keep(&user_files).unwrap();
            let (_, character) = user_files.characters::<R>().remove(0);
            assert_eq!((character.record.len(), character.now), (2, Lot::Captured));
            assert_eq!(check("orr.ron", &std::fs::read_to_string(path).unwrap()).unwrap(), "Captain Orr");

            let read = |path: &std::path::PathBuf| Document::open(path).unwrap().parse::<Fleet<R>>().unwrap().fleet;
            let fleets: Vec<_> = user_files.paths(Kind::Fleet).iter().map(read).collect();
            let has_orr = |fleet| format!("{fleet:?}").contains("Captain Orr");
            assert_eq!(fleets.iter().map(has_orr).collect::<Vec<_>>(), [true, false], "{ruleset:?}");
            assert!(!fleets[0].ships().any(ShipParts::is_damaged));
        });
    }
}

#[test]
fn each_player_of_a_side_takes_home_a_fleet_of_their_own() {
    for ruleset in RulesetId::ALL {
        with_ruleset!(ruleset, R => {
            // Enough ships that neither player loses them all in a round.
            let (mut setup, (_folder, user_files)) = (mirrored::<R>(24, 1).unwrap(), empty_user_files());
            let players = ["Ana", "Ben"].into_iter().cycle();
            for (group, player) in setup.scenario.sides[0].groups_mut().iter_mut().zip(players) {
                *group.player_mut() = player.to_owned();
            }
            setup.scenario.round_limit = 1;
            let home = Homecoming::of(&played::<R>(&setup, Controller::Cadet, 1), Side::First, &user_files);
            let kept = home.fleets_to_keep();
            assert_eq!(Vec::from_iter(kept.iter().map(|file| file.fleet.name())), ["Ana after Skirmish", "Ben after Skirmish"], "{ruleset:?}");
            kept.iter().for_each(|file| files::check_alone::<R>(&file.set_up().unwrap()).unwrap());
        });
    }
}
