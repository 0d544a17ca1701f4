//! The window's own server, and its visit to a table on that or any other.

use std::{
    net::{IpAddr, Ipv4Addr},
    sync::{Arc, OnceLock},
    thread,
    time::Duration,
};

use bevy::{
    ecs::system::SystemParam,
    prelude::*,
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};

use super::{
    idle::Redraw,
    known_tables::{KnownTable, KnownTables, Reach},
    storage::Storage,
};
use crate::{
    Error,
    online::{
        Link,
        client::{Guest, SharedGuest},
        server::{Config, Server, USUAL_PORT},
    },
};

pub fn plugin(app: &mut App) {
    app.init_resource::<OwnServer>().add_systems(PreUpdate, hear);
}

/// The table that is on the screen, if it is online.
#[derive(Resource, Clone)]
pub struct Visit {
    pub guest: SharedGuest,
    pub table: KnownTable,
    /// The table has just been opened, so its links are what the player wants first.
    pub is_new: bool,
}

/// A table that has yet to answer.
#[derive(Resource)]
pub struct Arriving(pub Visit);

/// It runs until the window closes, so that others can play on while its player does something else.
#[derive(Resource, Default)]
pub struct OwnServer(Option<(Reach, Server)>);

/// A question to a server, on a thread of its own.
pub struct Errand<T>(Arc<OnceLock<T>>);

impl<T> Errand<T> {
    pub fn result(&self) -> Option<&T> {
        self.0.get()
    }
}

#[derive(SystemParam)]
pub struct Network<'w> {
    server: ResMut<'w, OwnServer>,
    pub storage: Res<'w, Storage>,
    /// There is none without a window.
    event_loop: Option<Res<'w, EventLoopProxyWrapper>>,
}

impl Network<'_> {
    /// For another thread to call, since a window at rest runs no frame.
    fn waker(&self) -> Arc<dyn Fn() + Send + Sync> {
        let proxy = self.event_loop.as_ref().map(|proxy| (***proxy).clone());
        Arc::new(move || {
            proxy.iter().for_each(|proxy| _ = proxy.send_event(WinitUserEvent::WakeUp))
        })
    }

    pub fn errand<T: Send + Sync + 'static>(
        &self,
        ask: impl FnOnce() -> T + Send + 'static,
    ) -> Errand<T> {
        let (errand, wake) = (Errand(Arc::default()), self.waker());
        let result = errand.0.clone();
        thread::spawn(move || result.set(ask()).map(|()| wake()).ok());
        errand
    }

    /// A server that is reached in another way is restarted, and its guests come back by themselves.
    pub fn serve(&mut self, reach: &Reach) -> Result<&Server, Error> {
        let running = self.server.0.take().filter(|(running, _)| running == reach);
        let server = match running {
            Some((_, server)) => server,
            None => Server::start(&Config {
                address: reach.address,
                public_url: reach.public_url.clone(),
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

    /// The link by which this window reaches that table. To look at one of its own, it listens on this
    /// machine alone, unless it is serving already.
    pub fn way_to(&mut self, table: &KnownTable) -> Result<Link, Error> {
        let Some(reach) = &table.hosted else { return Ok(table.link.clone()) };
        let here =
            Reach { address: (Ipv4Addr::LOCALHOST, reach.address.port()).into(), public_url: None };
        let running = self.server.0.as_ref().map_or(here, |running| running.0.clone());
        Ok(table.link.through(&self.serve(&running)?.local_url()))
    }

    pub fn join(&mut self, table: KnownTable, name: &str) -> Result<Visit, Error> {
        if let Some(reach) = &table.hosted {
            self.serve(reach)?;
        }
        let (link, wake) = (self.way_to(&table)?, self.waker());
        Ok(Visit { guest: Guest::join(link, name, move || wake()), table, is_new: false })
    }
}

fn hear(visit: Option<Res<Visit>>, arriving: Option<Res<Arriving>>, mut redraw: ResMut<Redraw>) {
    for visit in visit.as_deref().into_iter().chain(arriving.as_ref().map(|arriving| &arriving.0)) {
        if visit.guest.lock().hear(Duration::ZERO, |_| {}) {
            redraw.request();
        }
    }
}
