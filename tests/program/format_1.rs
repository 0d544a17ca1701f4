//! What players stored with the release that wrote format 1. These files are never rewritten.

use std::{
    fs,
    path::{Path, PathBuf},
};

use tempfile::{TempDir, tempdir};

use crate::{json, starboard};

fn kept(folder: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(folder)
}

fn copy_of(folder: &str) -> (TempDir, Vec<String>) {
    let copy = tempdir().unwrap();
    let copied = fs::read_dir(kept(folder)).unwrap().map(|file| {
        let name = file.unwrap().file_name().into_string().unwrap();
        fs::copy(kept(folder).join(&name), copy.path().join(&name)).unwrap();
        name
    });
    let names = copied.collect();
    (copy, names)
}

#[test]
fn battles_open_as_they_were_left_and_play_on_from_any_order() {
    let (folder, _) = copy_of("format-1/battles");
    let at = folder.path();
    for (name, winner, rounds, half_way) in [
        ("split-mounts", 0, 4, 2),
        ("great-rescheme", 0, 6, 3),
        ("tactical-computers", 1, 15, 7),
        ("first-initiative", 1, 5, 2),
        ("close-maneuvering", 1, 3, 2),
    ] {
        let finished = json(at, &format!("replay {name}.ron"));
        assert!(finished["winner"] == winner && finished["rounds"] == rounds, "{finished}");
        let half = json(at, &format!("replay {name}-half-played.ron"));
        assert!(half["finished"] == false && half["rounds"] == half_way, "{half}");
        let text = fs::read_to_string(at.join(format!("{name}-half-played.ron"))).unwrap();
        let lines: Vec<_> = text.split_inclusive('\n').collect();
        for end in lines.len() - 4..=lines.len() {
            fs::write(at.join("part.ron"), lines[..end].concat()).unwrap();
            json(at, "sim part.ron --battles 1 --save on.ron");
            assert_eq!(json(at, "replay on.ron")["finished"], true);
            let on = fs::read_to_string(at.join("on.ron")).unwrap();
            let body = |line: &str| line.rsplit_once(" // ").unwrap().0.to_owned();
            assert!(
                on.lines().take(end).skip(2).map(body).eq(lines[2..end].iter().copied().map(body))
            );
        }
    }
}

#[test]
fn a_battle_keeps_the_weapons_that_its_slots_meant() {
    for name in ["split-mounts", "great-rescheme"] {
        json(&kept("format-1/battles"), &format!("replay {name}.ron --verify"));
    }
    let log = starboard(&kept("format-1/battles"), "replay great-rescheme.ron --log").stdout;
    assert!(String::from_utf8(log).unwrap().contains("fires QF Beams at"));
}

#[test]
fn workshop_files_are_sound_and_play() {
    let (folder, names) = copy_of("format-1/workshop");
    let at = folder.path();
    let checked = json(at, &format!("check {}", names.join(" ")));
    assert_eq!(checked["files"].as_array().unwrap().len(), 12);
    for system in ["battle-cry", "encounter-one", "fleet-combat"] {
        assert_eq!(json(at, &format!("run scenario-{system}.ron"))["finished"], true);
        json(
            at,
            &format!("export scenario-{system}.ron own.ron --house-rules house-rules-{system}.ron"),
        );
        assert_eq!(json(at, "run own.ron")["finished"], true);
    }
    // Its house rules say 4, which Miami's Mass of 18 takes off 14.
    json(at, "run scenario-encounter-one.ron --save computed.ron");
    assert!(fs::read_to_string(at.join("computed.ron")).unwrap().contains("[(Computer,10)"));
}

#[test]
fn a_battle_with_typed_dice_and_a_referees_edits_opens_and_plays_on() {
    let (folder, names) = copy_of("format-1/refereed");
    assert_eq!(names.len(), 4);
    for name in names {
        let log =
            String::from_utf8(starboard(folder.path(), &format!("replay {name} --log")).stdout);
        assert!(log.unwrap().contains("The referee brings"), "{name}");
        assert_eq!(json(folder.path(), &format!("sim {name} --battles 2"))["battles"], 2);
    }
}
