//! Designs, fleets, skirmishes and the player's folders that keep them.

use super::*;
use crate::{
    content::silhouette,
    game::{ClassParts, Fate, Input, Seat, SquadronId},
    rules::battle_cry::{design::Flagship, edit::Edit, scenario::ShipEntry},
    workshop::fleets,
};

fn design<R: ShipRules>(name: &str) -> Design<R> {
    Design::of(R::library().unwrap().into_iter().find(|class| class.name() == name).unwrap())
}

#[test]
fn the_bill_gives_the_sources_four_sizes_and_adds_up() {
    let blank = files::blank::<BattleCry>().unwrap();
    for (name, space) in
        [("Destroyer", 13), ("Heavy Cruiser", 45), ("Battleship", 92), ("Fast Battleship", 82)]
    {
        let bill = design::<BattleCry>(name).bill(&blank).unwrap();
        let sum = |column: usize| {
            bill.lines.iter().filter_map(|line| line.1[column].parse::<f64>().ok()).sum::<f64>()
        };
        assert_eq!((sum(0), &bill.totals[0].1), (f64::from(space), &space.to_string()));
        assert!((sum(1) - bill.cost).abs() < 0.002, "{name}");
    }
    assert_eq!(design::<BattleCry>("Heavy Cavalry").bill(&blank).unwrap().cost, 473.125);
}

#[test]
fn init_follows_space_unless_it_is_given() {
    let building = files::blank::<BattleCry>().unwrap().tables.building;
    let init = |space: u8, init| {
        let class =
            crate::rules::battle_cry::design::Class { hp: space * 2, init, ..Default::default() };
        class.init(&building).unwrap()
    };
    assert_eq!([20, 21, 35, 36, 85, 86].map(|space| init(space, None)), [5, 3, 3, 2, 2, 1]);
    assert_eq!(init(20, Some(0)), 0);
}

#[test]
fn a_flagship_may_spend_five_points_and_no_more() {
    let (mut ship, blank) =
        (design::<BattleCry>("Destroyer"), files::blank::<BattleCry>().unwrap());
    let plain = ship.bill(&blank).unwrap().cost;
    ship.fitting.flagship = Some(Flagship { armor: 3, init: 2, ..Flagship::default() });
    assert_eq!((ship.check(&blank), ship.bill(&blank).unwrap().cost), (Ok(()), plain));
    ship.fitting.flagship = Some(Flagship { armor: 6, ..Flagship::default() });
    assert!(ship.check(&blank).unwrap_err().to_string().contains("5 points to spend, not 6"));
}

#[test]
fn every_built_in_class_is_a_sound_design_and_a_warship_meets_rivals_of_about_its_cost() {
    for ruleset in RulesetId::ALL {
        with_ruleset!(ruleset, R => for class in R::library().unwrap() {
            let design = Design::<R>::of(class);
            assert_eq!(check("a.ron", &writing::file("design", &design)).as_ref(), Ok(&design.design.name));
            if R::is_warship(&design.design) {
                let setup = skirmish::trial(&design).unwrap();
                R::checked(&setup).unwrap();
                let [own, rivals] = [0, 1].map(|side| fleets::cost::<R>(&setup, setup.scenario.sides[side].ships()));
                assert!((own - rivals).abs() <= 0.03 * own, "{}: {own} against {rivals}", design.design.name);
            }
        });
    }
}

#[test]
fn survivors_begin_the_next_battle_as_they_ended_the_last() {
    fn carried<R: ShipRules + Tactics>(name: &str, wear_of: impl Fn(&R::Ship) -> String) {
        let history = played::<R>(&built_in::<R>(name), Controller::Cadet, 3);
        let outcome = R::outcome(history.state()).unwrap();
        let mut expected: Vec<_> = outcome
            .ships
            .iter()
            .filter(|ship| ship.fate.comes_home())
            .map(|ship| ship.wear.to_string())
            .collect();
        assert!(
            expected.iter().any(|wear| wear != "untouched")
                && outcome.ships.iter().any(|ship| ship.fate != Fate::InAction)
        );
        let mut kept = Vec::new();
        for fleet in Side::BOTH.into_iter().filter_map(|side| Fleet::of_survivors(&history, side)) {
            let text = writing::file("fleet", &fleet);
            assert!(check("fleet.ron", &text).unwrap().contains(" after "));
            let fleet = Fleet::<R>::read(&Document::new("fleet.ron", &text), &empty_user_files().1)
                .unwrap()
                .0;
            kept.extend(
                fleet.fleet.ships().flat_map(|ship| {
                    vec![wear_of(ship); crate::game::ShipParts::count(ship).into()]
                }),
            );
        }
        [&mut expected, &mut kept].into_iter().for_each(|wears| wears.sort());
        assert_eq!(kept, expected);
    }
    carried::<BattleCry>("battle-line", |ship| ship.wear.to_string());
    carried::<EncounterOne>("mirror", |ship| ship.wear.to_string());
    carried::<FleetCombat>("task-force", |ship| ship.wear.to_string());
}

#[test]
fn a_commander_whose_ship_is_lost_moves_to_the_next_with_their_name_and_skills() {
    let mut setup = built_in::<BattleCry>("mirror");
    let squadron = &mut setup.scenario.sides[0].squadrons[0];
    (squadron.commander.name, squadron.commander.squadron.formation) = ("Orr".to_owned(), 2);
    let before = squadron.clone();
    let mut history = crate::game::conformance::battle::<BattleCry>(&setup, 0);
    let posts = |history: &History<BattleCry>| {
        let fleet = Fleet::of_survivors(history, Side::First).unwrap().fleet;
        assert_eq!(fleet.squadrons[0].commander, before.commander);
        BattleCry::new_posts(history, Side::First, &fleet)
    };
    assert!(posts(&history).is_empty());
    history.give(Seat(0), Input::Edit(Edit::Remove(crate::game::ShipId(0)))).unwrap();
    let [lost, next] = [0, 1].map(|ship| &before.ships[ship].name);
    assert_eq!(posts(&history), [format!("Orr moves from {lost} to {next}.")]);
}

#[test]
fn a_commander_whose_wing_is_lost_stays_with_the_fleet() {
    let (setup, mut reserved) = (built_in::<FleetCombat>("task-force"), 0);
    for (seed, side) in (0..6).flat_map(|seed| Side::BOTH.map(|side| (seed, side))) {
        let history = played::<FleetCombat>(&setup, Controller::Cadet, seed);
        let Some(Fleet { fleet, .. }) = Fleet::of_survivors(&history, side) else { continue };
        assert_eq!(fleet.commanders, setup.scenario.sides[side.index()].commanders);
        for post in FleetCombat::new_posts(&history, side, &fleet) {
            let name = post.strip_suffix(" has no wing left, and joins the reserve.").unwrap();
            assert!(fleet.wings.iter().all(|wing| wing.commander.as_deref() != Some(name)));
            reserved += 1;
        }
    }
    assert!(reserved > 0);
}

#[test]
fn a_ship_that_the_referee_brought_in_is_among_the_survivors() {
    let mut history =
        crate::game::conformance::battle::<BattleCry>(&built_in::<BattleCry>("mirror"), 0);
    let class = design::<BattleCry>("Siege Monitor").design;
    let entry =
        ShipEntry::new("Latecomer", &class, Some(history.state().ship(crate::game::ShipId(0)).at));
    history
        .give(Seat(0), Input::Edit(Edit::BringIn(SquadronId(0), Box::new((class, entry)))))
        .unwrap();
    let fleet = Fleet::of_survivors(&history, Side::First).unwrap();
    assert!(fleet.fleet.ships().any(|ship| ship.name == "Latecomer"));
    files::check_alone::<BattleCry>(&fleet.set_up().unwrap()).unwrap();
}

#[test]
fn a_fleet_can_face_itself_though_its_class_has_changed() {
    let mut setup = mirrored::<BattleCry>(2, 0).unwrap();
    let mut fleet =
        Fleet::<BattleCry>::new(setup.scenario.sides[0].clone(), &setup.scenario.classes, None);
    fleet.classes.iter_mut().for_each(|class| class.hp = 99);
    fleets::assign(&mut setup.scenario, Side::Second, &fleet);
    let state = BattleCry::checked(&setup).unwrap();
    let changed = state.roster.ship_ids().map(|ship| state.spec(ship).full.hp == 99);
    assert_eq!(changed.collect::<Vec<_>>(), [false, false, true, true]);
}

#[test]
fn a_picture_travels_inside_the_design() {
    let (folder, _) = empty_user_files();
    let (path, mut ship) = (folder.path().join("ship.png"), design::<EncounterOne>("Frigate"));
    image::RgbaImage::from_pixel(400, 100, image::Rgba([9, 99, 199, 255])).save(&path).unwrap();
    *ship.design.silhouette_mut() = silhouette::import(&path).unwrap();
    let text = writing::file("design", &ship);
    let read: Design<EncounterOne> = Document::new("a", &text).parse().unwrap();
    let picture = silhouette::picture(&read.design.silhouette).unwrap().unwrap();
    assert_eq!([picture[(64, 64)].0, picture[(64, 2)].0], [[9, 99, 199, 255], [0; 4]]);
    assert!(
        check("a.ron", &text.replace("base64,i", "base64,j")).unwrap_err().contains("not a PNG")
    );
    std::fs::write(&path, "not a picture").unwrap();
    assert!(silhouette::import(&path).unwrap_err().to_string().contains("must be a PNG"));
}

#[test]
fn one_bad_file_does_not_hide_the_others_and_no_title_leaves_its_folder() {
    let (_folder, user_files) = empty_user_files();
    let mut own = design::<BattleCry>("Destroyer");
    own.design.hp = 7;
    let text = writing::file("design", &own);
    for title in ["../../up", "", "CON", "a/b\\c\0", "Destroyer"] {
        let path = user_files
            .keep(Kind::Design, title, if title == "Destroyer" { &text } else { "(" }, None)
            .unwrap();
        assert_eq!(path.parent(), Some(&*user_files.folder_for(Kind::Design)));
    }
    let items = any_file::items_of(&user_files, Kind::Design);
    assert_eq!(
        items.iter().map(|item| item.fault.is_none()).collect::<Vec<_>>(),
        [true, false, false, false, false]
    );
    let palette = user_files.palette::<BattleCry>().unwrap();
    assert_eq!((&palette[0], palette.len()), (&own, BattleCry::library().unwrap().len()));

    assert_eq!(
        user_files.keep(Kind::Design, "Other", "new", Some(&items[0].path)).unwrap(),
        items[0].path
    );
    assert_eq!(std::fs::read_to_string(items[0].path.with_extension("ron.bak")).unwrap(), text);
    assert!(crate::disk::write(&user_files.folder, b"").is_err());
}
