//! Files on a disk.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    sync::Arc,
    time::SystemTime,
};

use tempfile::NamedTempFile;

/// A file that is being written. Nothing at its path changes until it is finished.
pub struct NewFile {
    draft: NamedTempFile,
    path: PathBuf,
}

impl NewFile {
    /// A link stays a link, and the file that it leads to keeps its permissions.
    pub fn at(path: &Path) -> io::Result<Self> {
        let earlier = replaceable(path)?;
        let path = if earlier.is_some() { path.canonicalize()? } else { path.to_owned() };
        // Made as any file is, since a usual temporary one is for its owner alone.
        let draft =
            tempfile::Builder::new().make_in(folder_of(&path), |at| File::create_new(at))?;
        earlier.map_or(Ok(()), |permissions| draft.as_file().set_permissions(permissions))?;
        Ok(Self { draft, path })
    }

    /// Puts it in place. Anything else that the file held is kept, with `.bak` after its name.
    pub fn finish(self) -> io::Result<()> {
        if self.loses_something()? {
            let backup = backup_of(&self.path);
            let named = |cause| io::Error::other(format!("{}: {cause}", backup.display()));
            let mut copy = Self::at(&backup).map_err(named)?;
            copy.draft.as_file().set_permissions(self.path.metadata()?.permissions())?;
            io::copy(&mut File::open(&self.path)?, &mut copy)?;
            copy.finish_with_no_backup()?;
        }
        self.finish_with_no_backup()
    }

    /// For a file whose earlier contents are of no use.
    pub fn finish_with_no_backup(self) -> io::Result<()> {
        self.draft.as_file().sync_data()?;
        Ok(self.draft.into_temp_path().persist(&self.path)?)
    }

    fn loses_something(&self) -> io::Result<bool> {
        let held = self.path.metadata().map_or(0, |file| file.len());
        let same_size = held == self.draft.as_file().metadata()?.len();
        Ok(held > 0 && !(same_size && fs::read(&self.path)? == fs::read(self.draft.path())?))
    }
}

impl Write for NewFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.draft.as_file_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.draft.as_file_mut().flush()
    }
}

pub fn make_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}

pub fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
}

pub fn open(path: &Path) -> io::Result<File> {
    File::open(path)
}

pub fn exists(path: &Path) -> bool {
    path.exists()
}

pub fn length(path: &Path) -> Option<u64> {
    path.metadata().ok().map(|file| file.len())
}

pub fn time_written(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

/// There are none in a folder that cannot be read.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).filter(|path| path.is_file()).collect()
}

/// Puts those bytes in place of all that follows the first `kept` of the file.
pub fn replace_end(path: &Path, kept: u64, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::options().write(true).open(path)?;
    file.set_len(kept)?;
    file.seek(SeekFrom::Start(kept))?;
    file.write_all(bytes)?;
    file.sync_data()
}

/// Room for what is kept only for now, and would take too much memory. Its clones share it.
#[derive(Clone)]
pub struct Scratch(Arc<File>);

impl Scratch {
    pub fn new() -> io::Result<Self> {
        tempfile::tempfile().map(Arc::new).map(Self)
    }

    pub fn copy_to(&self, out: &mut impl Write) -> io::Result<()> {
        (&*self.0).rewind()?;
        io::copy(&mut &*self.0, out).map(drop)
    }
}

impl Write for Scratch {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// An empty file that others may read as it grows. What it held is kept, as by [`NewFile::finish`].
pub fn begin_log(path: &Path) -> io::Result<File> {
    stream(path)?.map_or_else(
        || super::write(path, b"").and_then(|()| File::options().append(true).open(path)),
        Ok,
    )
}

pub type Lock = File;

/// Keeps other copies of the game from `path` while the result lasts. `None` if one of them has it.
pub fn lock(path: &Path) -> io::Result<Option<Lock>> {
    let lock = File::options().append(true).read(true).create(true).open(lock_file(path))?;
    match lock.try_lock() {
        Ok(()) => Ok(Some(lock)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(cause)) => Err(cause),
    }
}

pub fn remove_with_lock(path: &Path) -> io::Result<()> {
    remove(path).and_then(|()| remove(&lock_file(path)))
}

/// A file cannot hold its own lock: it gets replaced, and Windows would let nobody read it.
pub fn lock_file(path: &Path) -> PathBuf {
    path.with_added_extension("lock")
}

/// Opens what is at `path` for writing, if it is a terminal or a pipe. A pipe with no reader is an
/// error, where a plain open would wait for ever.
#[cfg(unix)]
pub fn stream(path: &Path) -> io::Result<Option<File>> {
    use std::os::unix::fs::{FileTypeExt, OpenOptionsExt};

    let flows = |kind: fs::FileType| kind.is_fifo() || kind.is_char_device();
    if !path.metadata().is_ok_and(|found| flows(found.file_type())) {
        return Ok(None);
    }
    let _reader_found = (File::options().write(true).custom_flags(libc::O_NONBLOCK).open(path))
        .map_err(|cause| match cause.raw_os_error() {
            Some(libc::ENXIO) => io::Error::other("it is not a file, and nothing is reading it"),
            _ => cause,
        })?;
    File::options().write(true).open(path).map(Some)
}

#[cfg(not(unix))]
pub fn stream(_: &Path) -> io::Result<Option<File>> {
    Ok(None)
}

/// Refuses an `output` that would take the place of a file that the same command needs.
pub fn spare(needed: impl AsRef<Path>, output: &Path) -> io::Result<()> {
    let (needed, output) = (resolved(needed.as_ref()), resolved(output));
    let clashes = |(needed, output): (PathBuf, PathBuf)| {
        needed == output || output.exists() && needed == backup_of(&output)
    };
    match needed.zip(output).is_some_and(clashes) {
        true => Err(io::Error::other("that would replace a file that this command also uses")),
        false => Ok(()),
    }
}

/// The one name of a file, which need not exist yet.
fn resolved(path: &Path) -> Option<PathBuf> {
    let in_its_folder = || Some(folder_of(path).canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_its_folder)
}

/// The permissions of the file that is there, if there is one.
fn replaceable(path: &Path) -> io::Result<Option<fs::Permissions>> {
    match path.metadata() {
        Err(absent) if absent.kind() == io::ErrorKind::NotFound && !path.is_symlink() => Ok(None),
        Err(cause) => Err(cause),
        Ok(found) if !found.is_file() => Err(io::Error::other("it is not a file")),
        Ok(found) if found.permissions().readonly() => Err(io::Error::other("it is read-only")),
        Ok(found) => Ok(Some(found.permissions())),
    }
}

fn backup_of(path: &Path) -> PathBuf {
    path.with_added_extension("bak")
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
