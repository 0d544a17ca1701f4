use std::{
    net::{IpAddr, Ipv4Addr},
    path::PathBuf,
    thread,
};

use serde::Serialize;

use super::Output;
use crate::{
    Error,
    campaign::with_game,
    content::Document,
    game::{Controller, Ruleset, counted},
    host::Host,
    online::{
        Link, client,
        protocol::{Links, TableOptions},
        server::{self, Config, Server},
    },
    workshop::user_files::UserFiles,
};

#[derive(clap::Args)]
pub struct Args {
    /// The address to listen on. 0.0.0.0 lets other machines in
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    bind: IpAddr,
    /// 0 takes any that is free
    #[arg(long, value_name = "N", default_value_t = crate::online::USUAL_PORT)]
    port: u16,
    /// The folder of its tables [default: "tables", in your data folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// The address for links, if players come through a tunnel or a proxy
    #[arg(long, value_name = "URL")]
    public_url: Option<String>,
    /// The folder of the web build, so that links open in a browser [default: "web", beside the program]
    #[arg(long, value_name = "DIR")]
    web: Option<PathBuf>,
    /// Each new table's id starts with it, so that a proxy can tell servers apart
    #[arg(long, default_value = server::USUAL_NAME)]
    name: String,
    /// Also open a table, for a built-in scenario's id, a scenario file, or a save
    #[arg(long, value_name = "SCENARIO|SAVE")]
    open: Option<String>,
    #[command(flatten)]
    table: NewTable,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
pub struct OpenArgs {
    /// A referee's link, or the server's own
    link: String,
    /// A built-in scenario's id, a scenario file, or a save
    #[arg(value_name = "SCENARIO|SAVE")]
    battle: String,
    #[command(flatten)]
    table: NewTable,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args, Default, PartialEq)]
struct NewTable {
    /// Who plays each side, or each seat [default: people, or as saved]
    #[arg(long, value_name = "A,B", value_delimiter = ',', ignore_case = true)]
    seats: Vec<Controller>,
    #[command(flatten)]
    options: TableOptions,
}

impl NewTable {
    /// The battle's save, and the name of each seat.
    fn prepare(&self, battle: &str) -> Result<(String, Vec<String>), Error> {
        let file = Document::find(battle)?;
        let game = if file.is_save() { file.as_save()?.ruleset } else { file.game()? };
        with_game!(game, R => {
            let host = match (file.is_save(), &self.seats[..]) {
                (true, seats) => Host::<R>::of_save(&file, seats)?.0,
                (false, []) => Host::of_scenario(&file, rand::random(), &[Controller::Human; 2])?,
                (false, seats) => Host::of_scenario(&file, rand::random(), seats)?,
            };
            let lineup = R::lineup(&host.view()).clone();
            Ok((host.save_text(), lineup.seats().map(|seat| lineup.player(seat).to_owned()).collect()))
        })
    }
}

fn in_words(links: &Links, players: &[String]) -> String {
    let seats = players.iter().zip(&links.seats);
    let seats = seats.filter_map(|(player, link)| Some((&**player, link.as_ref()?)));
    let all = seats.chain([("Watchers", &links.watch), ("Referee", &links.referee)]);
    Vec::from_iter(all.map(|(who, link)| format!("{who}: {link}"))).join("\n")
}

pub fn read_link(text: &str) -> Result<Link, Error> {
    text.parse().map_err(|cause| Error::new("that is no link to a table", cause))
}

pub fn run(args: &Args) -> Result<(), Error> {
    #[derive(Serialize)]
    struct Listening<'a> {
        url: &'a str,
        seats: Option<&'a [Option<Link>]>,
        watch: Option<&'a Link>,
        referee: Option<&'a Link>,
        server: &'a Link,
    }
    if args.open.is_none() && args.table != NewTable::default() {
        return Err(Error::new("a table’s options", "they need --open"));
    }
    let prepared = args.open.as_deref().map(|battle| args.table.prepare(battle)).transpose()?;
    let folder =
        args.data.clone().map_or_else(|| UserFiles::of_user().map(|own| own.tables()), Ok)?;
    let server = Server::start(&Config {
        address: (args.bind, args.port).into(),
        folder,
        public_url: args.public_url.clone(),
        name: args.name.clone(),
        web: args.web.clone().or_else(server::own_web_build),
    })?;
    server.faults.iter().for_each(|fault| eprintln!("starboard: a table is left closed: {fault}"));
    let links =
        prepared.as_ref().map(|(save, _)| server.open(save, args.table.options)).transpose()?;
    let mut text = format!(
        "Serving {} at {}.\nTo open more, until it stops: {}",
        counted(server.table_count() as i64, "table", "tables"),
        server.url(),
        server.own_link
    );
    if let Some((links, (_, players))) = links.as_ref().zip(prepared) {
        text = format!("{text}\n{}", in_words(links, &players));
    }
    let listening = Listening {
        url: server.url(),
        seats: links.as_ref().map(|links| &links.seats[..]),
        watch: links.as_ref().map(|links| &links.watch),
        referee: links.as_ref().map(|links| &links.referee),
        server: &server.own_link,
    };
    args.output.print(&listening, &text)?;
    // Every confirmed order is on disk, so it may be stopped in any way.
    loop {
        thread::park();
    }
}

pub fn open(args: &OpenArgs) -> Result<(), Error> {
    let (link, (save, players)) = (read_link(&args.link)?, args.table.prepare(&args.battle)?);
    let links = client::Request::open_table(&link, save, args.table.options, || {}).wait()?;
    args.output.print(&links, &in_words(&links, &players))
}
