//! What a server keeps of a table besides its save.

use std::{collections::VecDeque, io::Write, path::Path};

use serde::{Deserialize, Serialize};

use crate::{
    Error,
    content::Document,
    disk::NewFile,
    game::{Role, Seat, save::to_line},
    online::{
        link::KeyHash,
        protocol::{ChatLine, Code, Name, Refusal, TableOptions},
    },
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TableFile {
    pub options: TableOptions,
    pub seats: Vec<Place>,
    pub watchers: Place,
    pub referee: Place,
    pub chat: VecDeque<ChatLine>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Place {
    pub key: Option<KeyHash>,
    /// Of whoever sat there last.
    pub name: Option<Name>,
    /// The decision numbers that undo has used up.
    pub numbers_lost: u64,
    /// The computer has it only until its player returns.
    pub has_stand_in: bool,
}

impl TableFile {
    pub fn new(options: TableOptions, seats: usize) -> Self {
        Self {
            options,
            seats: vec![Place::default(); seats],
            watchers: Place::default(),
            referee: Place::default(),
            chat: VecDeque::new(),
        }
    }

    pub fn read(path: &Path) -> Result<Self, Error> {
        Document::open(path)?.parse()
    }

    pub fn write(&self, path: &Path) -> Result<(), Refusal> {
        let written = NewFile::at(path).and_then(|mut file| {
            file.write_all(to_line(self).as_bytes())?;
            file.finish_with_no_backup()
        });
        let fault =
            |kind| Code::ServerFault.because(format!("The server cannot save it ({kind})."));
        written.map_err(|cause| fault(cause.kind()))
    }

    pub fn roles(&self) -> impl Iterator<Item = Role> + use<> {
        let seats = (0..self.seats.len() as u16).map(|seat| Seat(seat).into());
        seats.chain([Role::Watcher, Role::Referee])
    }

    /// Takes one of [`Self::roles`].
    pub fn place(&self, role: Role) -> &Place {
        match role {
            Role::Player(seat) => &self.seats[seat.index()],
            Role::Watcher => &self.watchers,
            Role::Referee => &self.referee,
        }
    }

    pub fn place_mut(&mut self, role: Role) -> &mut Place {
        match role {
            Role::Player(seat) => &mut self.seats[seat.index()],
            Role::Watcher => &mut self.watchers,
            Role::Referee => &mut self.referee,
        }
    }

    pub fn role_of(&self, key: &str) -> Option<Role> {
        let hash = Some(KeyHash::of(key));
        self.roles().find(|&role| self.place(role).key == hash)
    }
}
