//! What is drawn with no window, and so with no display.

use std::fs;

use crate::{complaint, json, starboard};

fn pages(pdf: &[u8]) -> usize {
    let text = String::from_utf8_lossy(pdf).replace(' ', "");
    text.matches("/Type/Page").count() - text.matches("/Type/Pages").count()
}

#[test]
fn a_lesson_gives_a_different_picture_for_each_step_and_a_handout() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, lesson) = (folder.path(), "lesson encounter-one/miami-against-leviathon");
    let steps = json(folder, lesson)["steps"].as_array().unwrap().len();
    let written = json(folder, &format!("{lesson} --pictures slides --handout page.pdf"));
    let files: Vec<_> = written["files"]
        .as_array()
        .unwrap()
        .iter()
        .map(|file| folder.join(file.as_str().unwrap()))
        .collect();
    assert_eq!(files.len(), steps + 1);
    assert_eq!(pages(&fs::read(&files[steps]).unwrap()), 2);
    // Below the caption, which would differ in any case.
    let below = |file| image::open(file).unwrap().crop_imm(0, 200, 1600, 700).into_rgb8();
    let pictures: Vec<_> = files[..steps].iter().map(below).collect();
    for (pair, step) in pictures.windows(2).zip(2..) {
        let changed =
            pair[0].pixels().zip(pair[1].pixels()).filter(|(old, new)| old != new).count();
        assert!(changed > 10_000, "step {step}: {changed}");
    }
}

#[test]
fn a_round_is_filmed_with_its_progress_told_and_a_wrong_one_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    json(folder, "run battle-cry/corsair-duel --seed 2 --save duel.ron");
    let filmed = starboard(folder, "replay duel.ron --gif duel.gif --rounds 2");
    assert!(
        filmed.status.success() && String::from_utf8_lossy(&filmed.stderr).contains("100%"),
        "{filmed:?}"
    );
    let film = gif::DecodeOptions::new()
        .read_info(fs::File::open(folder.join("duel.gif")).unwrap())
        .unwrap();
    let moving = film
        .into_iter()
        .flatten()
        .filter(|frame| frame.buffer.iter().any(|&colour| Some(colour) != frame.transparent));
    assert!(moving.count() > 10);
    for (arguments, cause) in [
        ("--gif duel.gif --rounds 3-2", "such as 2-4"),
        ("--gif duel.gif --rounds 40", "has not reached round 40"),
        ("--gif duel.ron", "duel.ron"),
    ] {
        assert!(
            complaint(starboard(folder, &format!("replay duel.ron {arguments}"))).contains(cause),
            "{arguments}"
        );
    }
}

#[test]
fn each_quick_reference_is_one_page() {
    let folder = tempfile::tempdir().unwrap();
    for game in ["battle-cry", "encounter-one", "fleet-combat", "star-cruiser"] {
        json(folder.path(), &format!("reference {game} {game}.pdf"));
        assert_eq!(
            pages(&fs::read(folder.path().join(format!("{game}.pdf"))).unwrap()),
            1,
            "{game}"
        );
    }
}
