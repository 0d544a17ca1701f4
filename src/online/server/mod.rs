//! The server: a host for each table, and a socket for them all.

mod game;
mod pages;
mod requests;
mod socket;
mod table;
mod table_file;
mod tables;

use std::{
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    path::PathBuf,
    sync::Arc,
    time::Duration,
};

use axum::serve::ListenerExt;
use tokio::{net::TcpListener, runtime::Runtime};

use super::{
    Link, limits,
    protocol::{Links, TableOptions},
};
use crate::{Error, game::DiceSeed};
pub use pages::own_web_build;
use tables::Tables;

pub const USUAL_NAME: &str = "table";

#[derive(Clone, Debug, PartialEq)]
pub struct Config {
    pub address: SocketAddr,
    pub folder: PathBuf,
    /// Where players reach it, if that is through a tunnel or a proxy.
    pub public_url: Option<String>,
    /// Each table's id starts with it.
    pub name: String,
    /// The folder of the web build, which it gives to a browser.
    pub web: Option<PathBuf>,
}

impl Config {
    /// On any free port, for this machine alone.
    pub fn on_loopback(folder: PathBuf) -> Self {
        let address = (Ipv4Addr::LOCALHOST, 0).into();
        Self { address, folder, public_url: None, name: USUAL_NAME.to_owned(), web: None }
    }
}

/// It serves on threads of its own until it is dropped.
pub struct Server {
    runtime: Option<Runtime>,
    tables: Arc<Tables>,
    pub address: SocketAddr,
    /// It opens tables, until the server stops.
    pub own_link: Link,
    /// Why any table could not be taken up again. Its files are left as they are.
    pub faults: Vec<Error>,
}

impl Server {
    pub fn start(config: &Config) -> Result<Self, Error> {
        let is_plain = |letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit();
        if !(1..=20).contains(&config.name.len()) || !config.name.chars().all(is_plain) {
            let rule = "a server’s name is 1 to 20 small letters and digits";
            return Err(Error::new(format!("\"{}\"", config.name), rule));
        }
        let public = config.public_url.as_deref().map(Link::server_at).transpose();
        let public = public.map_err(|cause| Error::new("the public address", cause))?;
        let fault = |cause| Error::new(format!("cannot listen on {}", config.address), cause);
        let pages = pages::routes(config.web.as_deref())?;
        let runtime = Runtime::new().map_err(fault)?;
        let listener = runtime.block_on(TcpListener::bind(config.address)).map_err(fault)?;
        let address = listener.local_addr().map_err(fault)?;
        let url = public.unwrap_or_else(|| format!("http://{}", as_others_reach(address)));
        let (tables, own_link, faults) =
            Tables::take_up(&config.folder, url, &config.name, runtime.handle().clone())?;
        let (tables, listener) =
            (Arc::new(tables), listener.tap_io(|stream| _ = stream.set_nodelay(true)));
        runtime.spawn(axum::serve(listener, socket::routes(tables.clone(), pages)).into_future());
        Ok(Self { runtime: Some(runtime), tables, address, own_link, faults })
    }

    /// As links have it.
    pub fn url(&self) -> &str {
        &self.tables.url
    }

    /// The way to it from this machine.
    pub fn local_url(&self) -> String {
        let ip = match self.address.ip() {
            IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V6(Ipv6Addr::UNSPECIFIED) => Ipv6Addr::LOCALHOST.into(),
            ip => ip,
        };
        format!("http://{}", SocketAddr::new(ip, self.address.port()))
    }

    pub fn table_count(&self) -> usize {
        self.tables.count()
    }

    /// A new table for the battle in that save.
    pub fn open(&self, save: &str, options: TableOptions) -> Result<Links, Error> {
        self.open_with_dice(save, options, DiceSeed(rand::random()))
    }

    pub(super) fn open_with_dice(
        &self,
        save: &str,
        options: TableOptions,
        seed: DiceSeed,
    ) -> Result<Links, Error> {
        let opened = self.tables.open(save, options, seed);
        opened.map_err(|refusal| Error::new("the table cannot be opened", &*refusal.text))
    }

    /// Moves that table's clocks on.
    #[cfg(test)]
    pub fn pass(&self, link: &Link, time: Duration) {
        let table = self.tables.find(link.table()).unwrap();
        self.runtime.as_ref().unwrap().block_on(table.with(move |table| table.pass(time))).unwrap();
    }
}

impl Drop for Server {
    /// Every confirmed order is on disk already, so it need not wait long for a thinking admiral.
    fn drop(&mut self) {
        self.runtime
            .take()
            .into_iter()
            .for_each(|one| one.shutdown_timeout(Duration::from_secs(2)));
    }
}

/// "Every address" is no use in a link, so it gives this machine's address on its network.
fn as_others_reach(address: SocketAddr) -> SocketAddr {
    if !address.ip().is_unspecified() {
        return address;
    }
    let cards = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let own = cards.filter(|card| card.ip().is_ipv4() && !card.is_link_local());
    let best = own.min_by_key(|card| (card.is_loopback(), !card.is_oper_up()));
    SocketAddr::new(best.map_or(Ipv4Addr::LOCALHOST.into(), |card| card.ip()), address.port())
}
