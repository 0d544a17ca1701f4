//! The real window, as the desktop around it changes or ends.

use std::fs;

use crate::desktop::Desktop;

#[test]
fn unsaved_work_outlives_a_signal_and_the_game_goes_quietly() {
    let mut desktop = Desktop::new();
    desktop.launch("");
    for button in ["Scenarios", "New for Battle Cry"] {
        desktop.click(button);
    }
    let mut title = "New Scenario";
    for signal in ["INT", "TERM", "HUP"] {
        desktop.click(title);
        desktop.input(&format!("key ctrl+a type {signal}"));
        title = signal;
        desktop.find(&format!("{title} · Battle Cry"));
        desktop.rest();
        let status = desktop.end_by(signal);
        assert_eq!(status.code(), (signal == "INT").then_some(130), "{status}");
        assert!(!desktop.complaints().contains("starboard:"), "{}", desktop.complaints());
        desktop.launch("");
        desktop.find(&format!("before “{title}” was saved"));
        desktop.click("Recover it");
    }
}

#[test]
fn a_pasted_name_is_one_line() {
    let mut desktop = Desktop::new();
    desktop.launch("");
    for button in ["Scenarios", "New for Battle Cry", "A few words for the players"] {
        desktop.click(button);
    }
    desktop.input("key o n e Return t w o Return ctrl+a ctrl+c");
    desktop.input("key ctrl+End ctrl+v");
    desktop.find("one\ntwo\none\ntwo\n");
    desktop.click("New Scenario");
    desktop.input("key ctrl+a ctrl+v");
    desktop.find("one two · Battle Cry");
}

#[test]
fn a_lost_audio_device_is_let_go_and_the_next_sound_finds_another() {
    let mut desktop = Desktop::new();
    // Each time that it is opened, this device takes a little sound and then fails for good.
    let device =
        r#"pcm.!default { type file slave.pcm null format raw file "|head -c 1000 >> heard" }"#;
    fs::create_dir(desktop.home.path().join("alsa")).unwrap();
    fs::write(desktop.home.path().join("alsa/asoundrc"), device).unwrap();
    desktop.launch("play battle-cry/battle-line --seed 1 --seats cadet,cadet");
    let heard = desktop.home.path().join("heard");
    desktop.until("sound", || heard.metadata().is_ok_and(|heard| heard.len() >= 3000));
    assert!(!desktop.complaints().contains("audio stream error"));
}
