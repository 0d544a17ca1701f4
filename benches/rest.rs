//! How soon the real window shows, and what it costs while it waits for a player. It reads Linux's `/proc`.

use std::{
    error::Error,
    fs,
    process::Command,
    thread::sleep,
    time::{Duration, Instant},
};

/// Each screen, with the seconds that it has to come to rest.
const SCREENS: [(&str, u64); 5] = [
    ("", 60),
    ("play battle-cry/first-contact", 15),
    ("play battle-cry/wall", 15),
    ("play fleet-combat/armada", 15),
    ("play benches/largest-map.ron", 15),
];
const WATCHED_SECONDS: u64 = 20;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    for (arguments, settling) in SCREENS {
        let (texts, started) = (folder.path().join("screen.json"), Instant::now());
        fs::write(&texts, "")?;
        let mut game = Command::new(env!("CARGO_BIN_EXE_starboard"))
            .args(arguments.split_whitespace())
            .env("XDG_DATA_HOME", folder.path())
            .env("STARBOARD_SCREEN_TEXT", &texts)
            .spawn()?;
        // Text is listed before it is drawn, so the first frame is out once the list has been rewritten.
        let mut lists = Vec::new();
        while lists.len() < 3 && game.try_wait()?.is_none() {
            let list = fs::read_to_string(&texts)?;
            if list.contains("STARBOARD") && !lists.contains(&list) {
                lists.push(list);
            }
            sleep(Duration::from_millis(10));
        }
        let first_frame = started.elapsed().as_secs_f64();
        sleep(Duration::from_secs(settling));
        let before = hundredths_used(game.id())?;
        sleep(Duration::from_secs(WATCHED_SECONDS));
        let percent = (hundredths_used(game.id())? - before) as f64 / WATCHED_SECONDS as f64;
        let status = fs::read_to_string(format!("/proc/{}/status", game.id()))?;
        game.kill()?;
        game.wait()?;
        let megabytes = |name| {
            let line = status.lines().find_map(|line| line.strip_prefix(name))?;
            Some(line.trim().strip_suffix(" kB")?.parse::<f64>().ok()? * 1.024e-3)
        };
        let (now, most) =
            megabytes("VmRSS:").zip(megabytes("VmHWM:")).ok_or("the game has quit")?;
        println!(
            "starboard {arguments:30} first frame after {first_frame:.1} s, {percent:.2}% of a core, {now:.0} MB, at most {most:.0} MB"
        );
    }
    Ok(())
}

/// Of a second, by all its threads.
fn hundredths_used(process: u32) -> Result<u64, Box<dyn Error>> {
    let stat = fs::read_to_string(format!("/proc/{process}/stat"))?;
    let user_and_system = stat.split_whitespace().skip(13).take(2);
    Ok(user_and_system.map(str::parse::<u64>).sum::<Result<_, _>>()?)
}
