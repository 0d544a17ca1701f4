//! All the tables of one server, and the folder that holds them.

use std::{
    collections::HashMap,
    fs::{self, File},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError, RwLock},
    task::Poll,
    time::Duration,
};

use tokio::{runtime::Handle, sync::watch, task::spawn_blocking, time};

use super::{
    game, limits,
    table::{Table, wrong_link},
    table_file::TableFile,
};
use crate::{
    Error,
    content::Document,
    disk,
    game::{Controller, DiceSeed, Role, save::Autosave},
    online::{
        Link,
        link::{KeyHash, new_key},
        protocol::{Code, Links, Refusal, TableOptions},
    },
};

/// The ending of a table's own file. Its save has the same name, and ends in `.ron`.
const ENDING: &str = "table";
/// After the computer's order could not be saved.
const RETRY_AFTER: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub struct SharedTable(Arc<Mutex<Table>>);

impl SharedTable {
    /// On a thread that may wait for the disk, so that no other table does.
    pub async fn with<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Table) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let table = self.0.clone();
        let done = spawn_blocking(move || table.lock().ok().map(|mut table| work(&mut table)));
        let fault = "This table has failed. It will be back when the server is restarted.";
        done.await.ok().flatten().ok_or_else(|| Code::ServerFault.because(fault))
    }

    /// Lets the computer take its turns, and those of players whose clocks run out.
    async fn play_computers(self, mut revisions: watch::Receiver<u64>) -> Result<(), Refusal> {
        loop {
            let revision = *revisions.borrow_and_update();
            let (job, mut wake_at) = self.with(|table| table.work()).await?;
            if let Some(mut job) = job {
                let news = revisions.clone();
                let thinking = spawn_blocking(move || {
                    while !news.has_changed().unwrap_or(true) {
                        if let Poll::Ready(plan) = job.resume() {
                            return Some(plan);
                        }
                    }
                    None
                });
                if let Ok(Some(plan)) = thinking.await
                    && self.with(move |table| table.follow(plan, revision)).await?.is_err()
                {
                    wake_at = Some(std::time::Instant::now() + RETRY_AFTER);
                }
            }
            match wake_at {
                Some(end) => drop(time::timeout_at(end.into(), revisions.changed()).await),
                None => drop(revisions.changed().await),
            }
        }
    }
}

pub struct Tables {
    folder: PathBuf,
    /// One lock for the folder, since one for each table would use up the open files.
    lock: Arc<File>,
    pub url: String,
    /// Each table's id starts with it.
    name: String,
    own_key: KeyHash,
    all: RwLock<HashMap<String, SharedTable>>,
    runtime: Handle,
}

impl Tables {
    /// With the server's own link, and why any table could not be taken up again.
    pub fn take_up(
        folder: &Path,
        url: String,
        name: &str,
        runtime: Handle,
    ) -> Result<(Self, Link, Vec<Error>), Error> {
        let fault = |cause| Error::new(folder.display(), cause);
        fs::create_dir_all(folder).map_err(fault)?;
        let lock = disk::lock(&folder.join("server")).map_err(fault)?;
        let in_use = || Error::new(folder.display(), "another Starboard is serving these tables");
        let (lock, key) = (Arc::new(lock.ok_or_else(in_use)?), new_key());
        let link = Link::new(&url, name, &key);
        let tables = Self {
            folder: folder.to_owned(),
            lock,
            url,
            name: name.to_owned(),
            own_key: KeyHash::of(&key),
            all: RwLock::default(),
            runtime,
        };
        let paths = fs::read_dir(folder).map_err(fault)?.flatten().map(|entry| entry.path());
        let paths = paths.filter(|path| path.extension().is_some_and(|ending| ending == ENDING));
        let faults = paths.filter_map(|path| tables.reopen(&path).err()).collect();
        Ok((tables, link, faults))
    }

    fn reopen(&self, path: &Path) -> Result<(), Error> {
        let id = path.file_stem().unwrap_or_default().to_string_lossy();
        let (file, save) = (TableFile::read(path)?, Document::open(&self.path(&id, "ron"))?);
        let game = game::load(&save, self.autosave(&id))?;
        if file.seats.len() != game.players().len() {
            return Err(Error::new(path.display(), "it does not have its save’s seats"));
        }
        self.add(&id, Table::new((self.url.clone(), id.to_string()), path.to_owned(), file, game));
        Ok(())
    }

    fn path(&self, id: &str, ending: &str) -> PathBuf {
        self.folder.join(format!("{id}.{ending}"))
    }

    fn autosave(&self, id: &str) -> Autosave {
        Autosave::Locked { path: self.path(id, "ron"), _lock: self.lock.clone() }
    }

    fn add(&self, id: &str, table: Table) {
        let revisions = table.revision.subscribe();
        let table = SharedTable(Arc::new(Mutex::new(table)));
        self.runtime.spawn(table.clone().play_computers(revisions));
        self.all.write().unwrap_or_else(PoisonError::into_inner).insert(id.to_owned(), table);
    }

    pub fn count(&self) -> usize {
        self.all.read().unwrap_or_else(PoisonError::into_inner).len()
    }

    pub fn find(&self, id: &str) -> Result<SharedTable, Refusal> {
        let all = self.all.read().unwrap_or_else(PoisonError::into_inner);
        all.get(id).cloned().ok_or_else(wrong_link)
    }

    /// Whether that link is the server's own, or a referee's.
    pub async fn check_opener(&self, id: &str, key: String) -> Result<(), Refusal> {
        if id == self.name && KeyHash::of(&key) == self.own_key {
            return Ok(());
        }
        let role = self.find(id)?.with(move |table| table.role_of(&key)).await??;
        let only = "Only a referee’s link, or the server’s own, opens a table.";
        Code::NotYours.unless(role == Role::Referee, only)
    }

    /// A new table for the battle in that save, which gets dice from that seed.
    pub fn open(
        &self,
        save: &str,
        options: TableOptions,
        seed: DiceSeed,
    ) -> Result<Links, Refusal> {
        Code::Full
            .unless(self.count() < limits::TABLES, "This server has no room for another table.")?;
        let id = format!("{}-{}", self.name, hex::encode(rand::random::<[u8; 6]>()));
        let game = game::load(&Document::new("The battle", save), self.autosave(&id));
        let mut game = game.map_err(|error| Code::NotAllowed.because(error))?;
        game.take_dice(seed, options.typed_dice)?;
        let (players, lineup) = (game.players().to_vec(), game.lineup().clone());
        let is_person = |&player: &Controller| player == Controller::Human;
        let people = lineup.seats().filter(|seat| is_person(&players[seat.index()]));
        let roles: Vec<_> =
            [Role::Watcher, Role::Referee].into_iter().chain(people.map(Role::from)).collect();
        let (address, file) =
            ((self.url.clone(), id.clone()), TableFile::new(options, players.len()));
        let mut table = Table::new(address, self.path(&id, ENDING), file, game);
        let mut links = table.new_links(&roles)?;
        self.add(&id, table);
        let mut of_people = links.split_off(2).into_iter();
        let seats =
            players.iter().map(|player| is_person(player).then(|| of_people.next())?).collect();
        Ok(Links { url: self.url.clone(), seats, referee: links.remove(1), watch: links.remove(0) })
    }
}
