//! The server on the loopback address: waiting tables, the time for an order, and joining a huge battle.

use std::{
    env,
    error::Error,
    fs::{self, File},
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Child, Command, Stdio},
    sync::Arc,
    time::{Duration, Instant},
};

use futures_util::{SinkExt, StreamExt, future::try_join_all};
use serde_json::{Value, json};
use starboard::bench::{save_after, time_to_join};
use tokio::{
    net::{TcpListener, TcpStream},
    task::spawn_blocking,
    time::sleep,
};
use tokio_tungstenite::{
    MaybeTlsStream, WebSocketStream, accept_async, connect_async_with_config,
    tungstenite::{ClientRequestBuilder, Message, protocol::WebSocketConfig},
};

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;
type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

const GAMES: [&str; 4] = [
    "battle-cry/mirror",
    "encounter-one/mirror",
    "fleet-combat/task-force",
    "star-cruiser/centauri-crisis",
];
const WAITING: usize = 1000;
const PLAYING: usize = 200;
/// At each table, about a second apart.
const ORDERS: usize = 25;
const RESTING: Duration = Duration::from_secs(40);

struct Program(Child);

impl Drop for Program {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

impl Program {
    fn start(command: &mut Command) -> Result<(Self, Value)> {
        let (mut child, mut line) = (command.stdout(Stdio::piped()).spawn()?, String::new());
        BufReader::new(child.stdout.take().ok_or("no output")?).read_line(&mut line)?;
        Ok((Self(child), serde_json::from_str(&line)?))
    }

    fn about(&self, file: &str) -> Result<String> {
        Ok(fs::read_to_string(format!("/proc/{}/{file}", self.0.id()))?)
    }

    /// In hundredths of a second.
    fn cpu_time(&self) -> Result<u64> {
        Ok(self.about("stat")?.split(' ').skip(13).take(2).flat_map(str::parse::<u64>).sum())
    }
}

fn parts(link: &Value) -> Result<(String, &str)> {
    let (address, key) = link.as_str().and_then(|link| link.split_once('#')).ok_or("no link")?;
    Ok((address.replacen("http", "ws", 1), key))
}

async fn connect(address: &str, key: &str) -> Result<Socket> {
    let request = ClientRequestBuilder::new(address.parse()?)
        .with_header("Authorization", format!("Bearer {key}"));
    let config = WebSocketConfig::default().read_buffer_size(4096);
    Ok(connect_async_with_config(request, Some(config), true).await?.0)
}

async fn send(socket: &mut Socket, message: Value) -> Result<()> {
    Ok(socket.send(Message::text(message.to_string())).await?)
}

/// The next message of that kind, and when it came.
async fn next(socket: &mut Socket, kind: &str) -> Result<(Value, Instant)> {
    loop {
        let Message::Text(text) = socket.next().await.ok_or("closed")?? else { continue };
        let (came, mut message) = (Instant::now(), serde_json::from_str::<Value>(&text)?);
        if let Some(body) = message.get_mut(kind) {
            return Ok((body.take(), came));
        } else if message.get("refused").is_some() {
            return Err(text.as_str().into());
        }
    }
}

async fn open(own: &Value, save: &str) -> Result<Value> {
    let (address, key) = parts(own)?;
    let mut socket = connect(&format!("{address}/open"), key).await?;
    send(&mut socket, json!({"open": {"protocol": 1, "save": save}})).await?;
    Ok(next(&mut socket, "opened").await?.0)
}

/// A socket and its turn.
async fn sit(link: &Value) -> Result<(Socket, Value)> {
    let (address, key) = parts(link)?;
    let mut socket = connect(&address, "").await?;
    send(&mut socket, json!({"hello": {"protocol": 1, "key": key}})).await?;
    let turn = next(&mut socket, "update").await?.0["turn"].take();
    Ok((socket, turn))
}

async fn pause() {
    sleep(Duration::from_millis(rand::random_range(500..1500))).await;
}

/// Each seat ends its turn, which sets off the rolls for initiative and speed.
async fn play(mut seats: [(Socket, Value); 2]) -> Result<Vec<Duration>> {
    let mut times = Vec::new();
    for _ in 0..ORDERS {
        pause().await;
        seats.sort_by_key(|seat| seat.1["yours"] != true);
        let [(own, turn), (other, others_turn)] = &mut seats;
        let order = if turn["round"] == 0 { "EndDeployment" } else { "EndTurn" };
        let sent = Instant::now();
        send(own, json!({"give": {"decision": turn["decision"], "input": {"Order": order}}}))
            .await?;
        let (mut update, came) = next(other, "update").await?;
        times.push(came - sent);
        (*others_turn, *turn) =
            (update["turn"].take(), next(own, "update").await?.0["turn"].take());
    }
    Ok(times)
}

/// Each two connections are a table. What the first sends is synced to a file, and passed to the second.
async fn serve_echo(folder: &Path) -> Result<()> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    println!("{}", json!(format!("ws://{}", listener.local_addr()?)));
    let accept = async || -> Result<_> {
        let (stream, _) = listener.accept().await?;
        stream.set_nodelay(true)?;
        Ok(accept_async(stream).await?)
    };
    for table in 0.. {
        let (mut from, mut to) = (accept().await?, accept().await?);
        let file = Arc::new(File::create(folder.join(format!("echo-{table}")))?);
        tokio::spawn(async move {
            while let Some(Ok(Message::Text(text))) = from.next().await {
                let (file, line) = (file.clone(), text.clone());
                spawn_blocking(move || {
                    (&*file).write_all(line.as_bytes()).and_then(|()| file.sync_data())
                })
                .await??;
                to.send(Message::Text(text)).await?;
            }
            Result::Ok(())
        });
    }
    Ok(())
}

async fn play_echo([mut from, mut to]: [Socket; 2], lines: &[String]) -> Result<Vec<Duration>> {
    let mut times = Vec::new();
    for line in lines {
        pause().await;
        let sent = Instant::now();
        send(&mut from, json!({"update": line})).await?;
        times.push(next(&mut to, "update").await?.1 - sent);
    }
    Ok(times)
}

/// The median and the 99th percentile, in milliseconds.
fn spread(times: Vec<Vec<Duration>>) -> [f64; 2] {
    let mut all = times.concat();
    all.sort_unstable();
    [50, 99].map(|percent| all[all.len() * percent / 100].as_secs_f64() * 1000.0)
}

async fn in_play(tables: &[Value]) -> Result<[f64; 2]> {
    let mut seated = Vec::new();
    for links in tables {
        seated.push([sit(&links["seats"][0]).await?, sit(&links["seats"][1]).await?]);
    }
    Ok(spread(try_join_all(seated.into_iter().map(play)).await?))
}

/// One war after another, since each is over in a few seconds.
async fn keep_admirals_playing(own: Value, war: String) -> Result<()> {
    loop {
        let (mut watcher, _) = sit(&open(&own, &war).await?["watch"]).await?;
        next(&mut watcher, "save").await?;
    }
}

async fn measure() -> Result<()> {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let mut serve = Command::new(env!("CARGO_BIN_EXE_starboard"));
    let (server, listening) = Program::start(
        serve.args(["serve", "--port", "0", "--json", "--data"]).arg(folder.path()),
    )?;
    let (own, mirror) = (&listening["server"], save_after("battle-cry/mirror", 0, false)?);
    let under_way = GAMES.map(|id| save_after(id, 2, false));

    let mut waiting = Vec::new();
    for table in 0..WAITING {
        let links = open(own, &under_way[table % GAMES.len()].clone()?).await?;
        for seat in 0..2 {
            let (mut socket, _) = sit(&links["seats"][seat]).await?;
            // It answers pings for as long as it is read.
            waiting.push(tokio::spawn(async move { while socket.next().await.is_some() {} }));
        }
    }
    let before = server.cpu_time()?;
    sleep(RESTING).await;
    let share = (server.cpu_time()? - before) as f64 / RESTING.as_secs_f64();
    let memory =
        server.about("status")?.lines().find(|line| line.starts_with("VmHWM")).map(str::to_owned);
    println!(
        "{WAITING} tables, with both seats connected: {share:.2}% of a core, {}",
        memory.unwrap_or_default()
    );
    waiting.iter().for_each(|socket| socket.abort());

    let mut tables = Vec::new();
    for _ in 0..2 * PLAYING {
        tables.push(open(own, &mirror).await?);
    }
    let ours = in_play(&tables[..PLAYING]).await?;
    let id = parts(&tables[0]["watch"])?.0.rsplit('/').next().unwrap_or_default().to_owned();
    let saved = fs::read_to_string(folder.path().join(format!("{id}.ron")))?;
    let lines: Vec<_> = saved.lines().rev().take(ORDERS).map(str::to_owned).collect();
    let (_echo, address) =
        Program::start(Command::new(env::current_exe()?).arg("--echo").arg(folder.path()))?;
    let (address, mut pairs) = (address.as_str().unwrap_or_default(), Vec::new());
    for _ in 0..PLAYING {
        pairs.push([connect(address, "").await?, connect(address, "").await?]);
    }
    let bare = spread(try_join_all(pairs.into_iter().map(|pair| play_echo(pair, &lines))).await?);
    println!(
        "An order, at the median and the 99th percentile: {ours:.2?} ms, and by the echo server {bare:.2?} ms"
    );

    let armada = open(own, &save_after("fleet-combat/armada", 5, false)?).await?;
    let link = armada["seats"][0].as_str().unwrap_or_default().to_owned();
    println!(
        "Joining the armada in round 6: {:.0?}",
        spawn_blocking(move || time_to_join(&link)).await??
    );

    let (own, war) = (own.clone(), save_after("star-cruiser/near-stars", 0, true)?);
    let admirals = tokio::spawn(keep_admirals_playing(own, war));
    let before = server.cpu_time()?;
    let beside = in_play(&tables[PLAYING..]).await?;
    admirals.abort();
    let seconds = (server.cpu_time()? - before) as f64 / 100.0;
    println!(
        "The same beside a table of admirals, in {seconds:.0} s of the server's CPU time: {beside:.2?} ms"
    );
    Ok(())
}

#[tokio::main]
async fn main() -> Result<()> {
    match env::args().skip_while(|argument| argument != "--echo").nth(1) {
        Some(folder) => serve_echo(folder.as_ref()).await,
        None => measure().await,
    }
}
