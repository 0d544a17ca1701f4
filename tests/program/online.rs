//! `serve`, `open` and `join`, on the loopback address.

use std::{
    env, fs,
    io::{BufRead, BufReader, Read, Write},
    net::{Shutdown, TcpListener, TcpStream},
    path::Path,
    process::{Child, Command, Stdio},
    sync::{Arc, Mutex},
    thread,
    time::Duration,
};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use serde_json::Value;

use super::{PROGRAM, complaint, json, starboard};

/// It is killed when it is dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

impl Running {
    fn start(folder: &Path, arguments: &str) -> Self {
        let mut command = Command::new(PROGRAM);
        command
            .args(arguments.split_whitespace())
            .arg("--json")
            .current_dir(folder)
            .env_remove("DISPLAY");
        Self(command.stdout(Stdio::piped()).spawn().unwrap())
    }

    fn line(&mut self) -> Value {
        let mut line = String::new();
        BufReader::new(self.0.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        serde_json::from_str(&line).unwrap()
    }
}

fn serve(folder: &Path, arguments: &str) -> (Running, Value) {
    let mut server = Running::start(folder, &format!("serve --port 0 --data tables {arguments}"));
    let listening = server.line();
    (server, listening)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn save_of(link: &Value) -> String {
    format!("tables/{}.ron", text(link).split(['/', '#']).nth(3).unwrap())
}

#[test]
fn a_bot_plays_the_servers_cadet_and_the_dice_are_those_that_were_promised() {
    let folder = tempfile::tempdir().unwrap();
    let at = folder.path();
    let (_server, links) = serve(at, "--open fleet-combat/task-force --seats human,cadet");
    assert!(text(&links["url"]).starts_with("http://127.0.0.1:") && links["seats"][1].is_null());
    let played = json(
        at,
        &format!("join {} --ai cadet --record heard.txt --save own.ron", text(&links["seats"][0])),
    );
    assert!(
        played["finished"] == true
            && played["verified"] == true
            && played["orders"].as_u64() > Some(0)
    );
    let heard = fs::read_to_string(at.join("heard.txt")).unwrap();
    let heard: Vec<Value> = heard.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let replayed = json(at, "replay own.ron --verify");
    assert_eq!((&replayed["winner"], &replayed["rounds"]), (&played["winner"], &played["rounds"]));
    assert!(text(&replayed["description"]).contains(text(&heard[0]["welcome"]["dice"])));
    assert_eq!(replayed, json(at, &format!("replay {} --verify", save_of(&links["watch"]))));
}

#[test]
fn a_browser_is_given_the_web_build_compressed_at_a_tables_link_too() {
    let folder = tempfile::tempdir().unwrap();
    let at = folder.path();
    assert!(complaint(starboard(at, "serve --port 0 --web nowhere")).contains("no web build"));
    fs::create_dir(at.join("web")).unwrap();
    for (name, text) in [
        ("web/index.html", "page"),
        ("web/game.wasm", "plain"),
        ("web/game.wasm.gz", "packed"),
        ("beside", "private"),
    ] {
        fs::write(at.join(name), text).unwrap();
    }
    let (_server, links) = serve(at, "--web web --open battle-cry/mirror");
    let get = |path: &str| {
        let mut stream = TcpStream::connect(&text(&links["url"])["http://".len()..]).unwrap();
        write!(stream, "GET /{path} HTTP/1.0\r\nAccept-Encoding: gzip\r\n\r\n").unwrap();
        std::io::read_to_string(stream).unwrap()
    };
    let table = text(&links["watch"]).split(['/', '#']).nth(3).unwrap();
    assert!(["", table].into_iter().all(|path| get(path).ends_with("page")));
    let program = get("game.wasm");
    assert!(
        ["application/wasm", "encoding: gzip", "packed"].iter().all(|part| program.contains(part))
    );
    assert!(!get("../beside").contains("private"));
}

#[test]
fn the_documented_python_bot_plays_each_game() {
    let bot = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/bot.py");
    assert!(fs::read_to_string(&bot).unwrap().lines().count() < 60);
    let folder = tempfile::tempdir().unwrap();
    let (_server, listening) = serve(folder.path(), "");
    for id in [
        "battle-cry/corsair-duel",
        "encounter-one/deep-raid",
        "fleet-combat/task-force",
        "star-cruiser/centauri-crisis",
    ] {
        let links = json(
            folder.path(),
            &format!("open {} {id} --seats human,cadet", text(&listening["server"])),
        );
        // The system's own Python, for which `scripts/test` installs the package.
        let played = Command::new("/usr/bin/python3")
            .arg(&bot)
            .arg(text(&links["seats"][0]))
            .output()
            .unwrap();
        assert!(played.status.success(), "{id}: {}", String::from_utf8_lossy(&played.stderr));
        let (played, saved) =
            (serde_json::from_slice::<Value>(&played.stdout).unwrap(), save_of(&links["watch"]));
        assert_eq!(
            played["winner"],
            json(folder.path(), &format!("replay {saved} --verify"))["winner"]
        );
    }
}

#[test]
fn a_mistake_in_serving_or_joining_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let (_server, links) = serve(folder.path(), "--open battle-cry/mirror");
    let (url, seat) = (text(&links["url"]), text(&links["seats"][0]));
    for (arguments, cause) in [
        ("serve --port 0 --data tables".to_owned(), "another Starboard is serving"),
        (
            format!("serve --data other --port {}", url.rsplit(':').next().unwrap()),
            "cannot listen on",
        ),
        ("serve --port 0 --public-url example.org".to_owned(), "starts with http"),
        ("serve --port 0 --name ../x".to_owned(), "small letters and digits"),
        ("serve --port 0 --seats human,cadet".to_owned(), "need --open"),
        ("serve --port 0 --open battle-cry/miror".to_owned(), "battle-cry/mirror"),
        (format!("join {url}/table --ai cadet"), "cut short"),
        (format!("join {url}/table#{} --ai cadet", "0".repeat(32)), "no table here"),
        (format!("join {seat} --ai human"), "no such computer player"),
        (format!("open {seat} battle-cry/mirror"), "Only a referee"),
    ] {
        let message = complaint(starboard(folder.path(), &arguments));
        assert!(message.contains(cause), "{arguments}: {message}");
    }
}

/// Passes connections on to wherever the server now is, delays what it carries, and cuts some of them.
fn rough_proxy(server: Arc<Mutex<String>>) -> String {
    fn carry(mut from: TcpStream, mut to: TcpStream, seed: u64) {
        let (mut rng, mut bytes) = (Xoshiro256PlusPlus::seed_from_u64(seed), [0; 16_384]);
        while let Ok(count @ 1..) = from.read(&mut bytes) {
            thread::sleep(Duration::from_millis(rng.random_range(0..8)));
            // Often in the middle of a message.
            let kept = if rng.random_ratio(1, 60) { rng.random_range(0..count) } else { count };
            if to.write_all(&bytes[..kept]).is_err() || kept < count {
                break;
            }
        }
        [from, to].iter().for_each(|end| drop(end.shutdown(Shutdown::Both)));
    }
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for (client, seed) in listener.incoming().flatten().zip((0..).step_by(2)) {
            let Ok(server) = TcpStream::connect(&*server.lock().unwrap()) else { continue };
            [&client, &server].iter().for_each(|end| end.set_nodelay(true).unwrap());
            let (back, forth) = (server.try_clone().unwrap(), client.try_clone().unwrap());
            thread::spawn(move || carry(client, server, seed));
            thread::spawn(move || carry(back, forth, seed + 1));
        }
    });
    url
}

/// `STARBOARD_SOAK=100` makes that many battles of it.
#[test]
fn no_confirmed_order_is_lost_or_repeated_though_lines_are_cut_and_the_server_is_killed() {
    const SCENARIOS: [&str; 4] = [
        "battle-cry/first-contact",
        "encounter-one/deep-raid",
        "fleet-combat/task-force",
        "star-cruiser/centauri-crisis",
    ];
    let battles =
        env::var("STARBOARD_SOAK").map_or(SCENARIOS.len(), |count| count.parse().unwrap());
    let (folder, address) = (tempfile::tempdir().unwrap(), Arc::<Mutex<String>>::default());
    let (at, mut rng) = (folder.path(), Xoshiro256PlusPlus::seed_from_u64(1));
    let proxy = rough_proxy(address.clone());
    let restart = || {
        let (server, listening) = serve(at, "");
        *address.lock().unwrap() = text(&listening["url"]).replace("http://", "");
        (server, listening)
    };
    let ((mut server, mut listening), mut kills) = (restart(), 0);
    for batch in Vec::from_iter(0..battles).chunks(10) {
        let open = |battle: &usize| {
            let links = json(
                at,
                &format!(
                    "open {} {}",
                    text(&listening["server"]),
                    SCENARIOS[battle % SCENARIOS.len()]
                ),
            );
            let join = |seat: usize| {
                let link = text(&links["seats"][seat]).replace(text(&links["url"]), &proxy);
                Running::start(at, &format!("join {link} --ai cadet --record {battle}-{seat}.txt"))
            };
            (*battle, save_of(&links["watch"]), [join(0), join(1)])
        };
        let mut tables: Vec<_> = batch.iter().map(open).collect();
        while tables
            .iter_mut()
            .flat_map(|table| &mut table.2)
            .any(|bot| bot.0.try_wait().unwrap().is_none())
        {
            thread::sleep(Duration::from_millis(rng.random_range(100..3000)));
            drop(server);
            ((server, listening), kills) = (restart(), kills + 1);
        }
        for (battle, save, bots) in &mut tables {
            let (replayed, saved) = (
                json(at, &format!("replay {save} --verify")),
                fs::read_to_string(at.join(&*save)).unwrap(),
            );
            for (seat, bot) in bots.iter_mut().enumerate() {
                let played = bot.line();
                assert!(
                    played["verified"] == true && played["winner"] == replayed["winner"],
                    "{played}"
                );
                let own = format!("(seat:{seat},input:Order(");
                let kept = saved
                    .lines()
                    .filter(|line| line.starts_with(&own) && !line.contains("automatic:true"));
                assert_eq!(played["orders"], kept.count());
                // A lost order would have its number confirmed a second time.
                let heard = fs::read_to_string(at.join(format!("{battle}-{seat}.txt"))).unwrap();
                let confirmed =
                    |line| serde_json::from_str::<Value>(line).unwrap()["confirmed"].as_u64();
                let confirmed: Vec<_> = heard.lines().filter_map(confirmed).collect();
                assert!(
                    !confirmed.is_empty() && confirmed.is_sorted_by(|a, b| a < b),
                    "{confirmed:?}"
                );
            }
        }
    }
    println!("{battles} battles, and the server was killed {kills} times");
}
