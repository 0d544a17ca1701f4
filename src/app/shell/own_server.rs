//! The window's own server.

use std::net::{IpAddr, Ipv4Addr};

use bevy::prelude::*;

use super::{
    known_tables::{KnownTables, Reach},
    network::Network,
};
use crate::{
    Error,
    online::{
        Link, USUAL_PORT,
        server::{self, Config, Server},
    },
};

pub fn plugin(app: &mut App) {
    app.init_resource::<OwnServer>();
}

/// It runs until the window closes, so that others can play on while its player does something else.
#[derive(Resource, Default)]
pub struct OwnServer(Option<(Reach, Server)>);

impl Network<'_> {
    /// A server that is reached in another way is restarted, and its guests come back by themselves.
    pub fn serve(&mut self, reach: &Reach) -> Result<&Server, Error> {
        let running = self.server.0.take().filter(|(running, _)| running == reach);
        let server = match running {
            Some((_, server)) => server,
            None => Server::start(&Config {
                address: reach.address,
                public_url: reach.public_url.clone(),
                web: server::own_web_build(),
                ..Config::on_loopback(self.storage.user_files.tables())
            })?,
        };
        let reach = Reach { address: server.address, ..reach.clone() };
        Ok(&self.server.0.insert((reach, server)).1)
    }

    /// On the port that it has used before, or else the usual one, or else any.
    pub fn serve_on(
        &mut self,
        ip: IpAddr,
        public_url: Option<String>,
    ) -> Result<(Reach, &Server), Error> {
        let known = KnownTables::read(&self.storage)?.tables;
        let used = self.server.0.as_ref().map(|running| running.0.clone());
        let used = used.or_else(|| known.into_iter().find_map(|table| table.hosted));
        // A tunnel has been pointed at the usual port.
        let used = used.filter(|_| public_url.is_none());
        let mut reach = Reach {
            address: (ip, used.as_ref().map_or(USUAL_PORT, |used| used.address.port())).into(),
            public_url,
        };
        if used.is_none() && reach.public_url.is_none() && self.serve(&reach).is_err() {
            reach.address.set_port(0);
        }
        let server = self.serve(&reach)?;
        Ok((Reach { address: server.address, ..reach }, server))
    }

    /// To look at a table of its own, it listens on this machine alone, unless it is serving already.
    pub(super) fn way_to_own(&mut self, link: &Link, reach: &Reach) -> Result<Link, Error> {
        let here =
            Reach { address: (Ipv4Addr::LOCALHOST, reach.address.port()).into(), public_url: None };
        let running = self.server.0.as_ref().map_or(here, |running| running.0.clone());
        Ok(link.through(&self.serve(&running)?.local_url()))
    }
}
