//! The window's visit to a table, on its own server or any other.

use std::time::Duration;

use bevy::{
    ecs::system::SystemParam,
    prelude::*,
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};

use super::{idle::Redraw, known_tables::KnownTable, storage::Storage};
use crate::{
    Error,
    online::{
        Link,
        client::{Guest, SharedGuest},
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, hear);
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

#[derive(SystemParam)]
pub struct Network<'w> {
    #[cfg(desktop)]
    pub(super) server: ResMut<'w, super::own_server::OwnServer>,
    pub storage: Res<'w, Storage>,
    /// There is none without a window.
    event_loop: Option<Res<'w, EventLoopProxyWrapper>>,
}

impl Network<'_> {
    /// For another thread to call, since a window at rest runs no frame.
    pub fn waker(&self) -> impl Fn() + Send + use<> {
        let proxy = self.event_loop.as_ref().map(|proxy| (***proxy).clone());
        move || proxy.iter().for_each(|proxy| _ = proxy.send_event(WinitUserEvent::WakeUp))
    }

    /// The link by which this window reaches that table.
    pub fn way_to(&mut self, table: &KnownTable) -> Result<Link, Error> {
        #[cfg(desktop)]
        if let Some(reach) = &table.hosted {
            return self.way_to_own(&table.link, reach);
        }
        Ok(table.link.clone())
    }

    pub fn join(&mut self, table: KnownTable, name: &str) -> Result<Visit, Error> {
        #[cfg(desktop)]
        if let Some(reach) = &table.hosted {
            self.serve(reach)?;
        }
        let (link, wake) = (self.way_to(&table)?, self.waker());
        Ok(Visit { guest: Guest::join(link, name, wake), table, is_new: false })
    }
}

fn hear(visit: Option<Res<Visit>>, arriving: Option<Res<Arriving>>, mut redraw: ResMut<Redraw>) {
    for visit in visit.as_deref().into_iter().chain(arriving.as_ref().map(|arriving| &arriving.0)) {
        if visit.guest.lock().hear(Duration::ZERO, |_| {}) {
            redraw.request();
        }
    }
}
