//! What the first release stored. These files are never rewritten.

use super::*;
use crate::{content::lesson::LessonFile, game::Role, game::save::SaveText, lesson};

pub(super) fn path(name: &str) -> String {
    format!("{}/tests/format-1/campaign/{name}.ron", env!("CARGO_MANIFEST_DIR"))
}

pub(super) fn text(name: &str) -> String {
    std::fs::read_to_string(path(name)).unwrap()
}

pub(super) fn load(text: &str) -> History<StarCruiser> {
    let loaded = SaveText::new(text).unwrap().load().unwrap();
    assert_eq!(loaded.notice, None);
    loaded.history
}

fn opened(name: &str) -> War {
    War(load(&text(name)).state().clone())
}

#[test]
fn every_part_of_an_old_save_opens_and_plays_on_to_the_end() {
    for name in ["finished", "mid-assault", "mid-battle", "laid-up", "mid-recon"] {
        let text = text(name);
        let lines: Vec<_> = text.split_inclusive('\n').collect();
        for end in 2..=lines.len() {
            let mut war = load(&lines[..end].concat());
            assert_eq!(war.entries().len(), end - 2);
            for seat in [Seat(0), Seat(1)] {
                assert!(war.log_text(seat).contains("Centauri"));
                war.set_controller(
                    seat,
                    [Controller::Cadet, Controller::Random][end % 2 * seat.index()],
                );
                war.give(seat, Input::RealDice(false)).unwrap();
            }
            ai::play_on(&mut war).unwrap();
            assert_eq!(war.status(), Status::Over, "{name}, line {end}");
            every_ship_is_in_one_place(war.state());
        }
    }
}

#[test]
fn an_old_saves_orders_and_events_are_written_back_as_they_were() {
    for name in ["finished", "mid-assault", "laid-up", "mid-recon"] {
        let text = text(name);
        for (entry, line) in load(&text).entries().iter().zip(text.lines().skip(2)) {
            assert_eq!(crate::game::save::to_line(entry), line.rsplit_once(" // ").unwrap().0);
        }
    }
}

#[test]
fn an_old_war_ends_as_it_did() {
    let war = load(&text("finished"));
    let (state, log) = (war.state(), war.log_text(Role::Referee));
    assert_eq!((state.world.week, Side::BOTH.map(|side| state.score(side))), (8, [8, 5]));
    let told = log.lines().filter(|line| !line.starts_with("  * "));
    assert!(told.count() == 159 && log.contains("\nVictory for Earth Union."), "{log}");
}

#[test]
fn troops_that_were_left_aboard_in_an_assault_are_on_the_ground_with_their_tie() {
    let mut war = opened("mid-assault");
    for side in Side::BOTH {
        let landing = assault::landing(&war.view(side), Side::First, 2, 0);
        assert_eq!((landing.troops, landing.tie), ([1500, 1000], Some(0)));
    }
    assert_eq!(war.refusal(Order::Assault { force: FLEET, planet: 2 }), Refusal::NoTroops);
    war.give(Order::Move { force: FLEET, to: EARTH }, &[]);
    war.give(Order::EndTurn, &[]);
    // It wins only with the tie's 2.
    war.give(Order::EndTurn, &[3, 1]);
    assert_eq!((war.troops(), war.0.world.planets[2].troops), (0, 1500));
}

#[test]
fn a_fleet_that_was_laid_up_is_repaired_and_leaves_on_time() {
    let mut war = opened("laid-up");
    (0..2).for_each(|_| _ = war.end_week(&[]));
    assert_eq!(war.0.total(war.force(ENEMY), |ship| ship.wear.harm().points()), 0);
    assert_eq!(war.0.ready(Side::Second, ENEMY).err(), Some(Refusal::Held(4)));
    war.end_week(&[]);
    assert_eq!(war.0.ready(Side::Second, ENEMY).map(|force| force.at), Ok(RIME));
}

#[test]
fn a_recon_that_waited_for_its_die_takes_it() {
    let mut war = load(&text("mid-recon"));
    war.step(Phase::Movement);
    war.give(Seat(0), Input::Faces(vec![6])).unwrap();
    assert!(war.state().force(ENEMY).unwrap().identified);
}

#[test]
fn an_old_campaign_file_plays() {
    let setup = StarCruiser::setup_in(&Document::new("old", &text("campaign"))).unwrap();
    assert_eq!(played(&setup, [Controller::Cadet; 2], 0).status(), Status::Over);
    // An old save has no table for mines, and takes the usual one.
    assert_eq!(opened("finished").0.roster.setup.tables.mines, setup.tables.mines);
}

#[test]
fn a_players_copies_of_the_old_lessons_give_the_same_figures() {
    for (name, phrases) in [
        ("first-campaign", &["Each week begins with a roll"][..]),
        ("transit", &["3.5 transit points", "as far as outer Alpha Centauri", "is at Tirane"]),
        (
            "recon",
            &["signature is 4", "rates 10", "adds 6", "finds Kennedy I, Kennedy II and Bismarck"],
        ),
        (
            "assault",
            &["1000 troops aboard", "adds 6", "the defender 3", "a tie", "the defence breaks"],
        ),
        ("naval", &["comes to 10.5", "Guard to 6", "D-2"]),
        ("land", &["lands 1000 troops", "adds 2", "reads aL", "and their general"]),
    ] {
        let file = LessonFile::find(&path(&format!("lessons/{name}"))).unwrap();
        let performance =
            lesson::perform::<StarCruiser>(&file.read().unwrap(), &Default::default()).unwrap();
        let told: String = performance.slides.iter().map(|slide| slide.caption.as_str()).collect();
        phrases.iter().for_each(|phrase| assert!(told.contains(phrase), "{phrase:?} in {told}"));
    }
}
