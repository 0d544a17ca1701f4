//! Files in a browser. The page holds them all in memory, and keeps them in IndexedDB.

use std::{
    io::{self, Cursor, Write},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use web_time::SystemTime;

use crate::page;

/// What is written in this folder is downloaded, and not kept.
const EXPORTS: &str = "exports";

/// A file that is being written. Nothing at its path changes until it is finished.
pub struct NewFile {
    bytes: Vec<u8>,
    path: PathBuf,
}

impl NewFile {
    pub fn at(path: &Path) -> io::Result<Self> {
        Ok(Self { bytes: Vec::new(), path: path.to_owned() })
    }

    /// A player could not get at a backup here.
    pub fn finish(self) -> io::Result<()> {
        self.finish_with_no_backup()
    }

    pub fn finish_with_no_backup(self) -> io::Result<()> {
        match self.path.strip_prefix(EXPORTS) {
            Ok(name) => page::download(&name.to_string_lossy(), self.bytes),
            Err(_) => page::write_file(&self.path.to_string_lossy(), self.bytes),
        }
        Ok(())
    }
}

impl Write for NewFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn open(path: &Path) -> io::Result<Cursor<Vec<u8>>> {
    let bytes = page::read_file(&path.to_string_lossy());
    bytes.map(Cursor::new).ok_or(io::ErrorKind::NotFound.into())
}

pub fn exists(path: &Path) -> bool {
    time_written(path).is_some()
}

pub fn length(path: &Path) -> Option<u64> {
    open(path).ok().map(|file| file.get_ref().len() as u64)
}

pub fn time_written(path: &Path) -> Option<SystemTime> {
    let milliseconds = page::time_written(&path.to_string_lossy())?;
    Some(SystemTime::UNIX_EPOCH + Duration::from_millis(milliseconds as u64))
}

pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let all = page::all_paths().into_iter().map(PathBuf::from);
    all.filter(|path| path.parent() == Some(folder)).collect()
}

/// A folder is only the start of its files' paths.
pub fn make_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

pub fn remove(path: &Path) -> io::Result<()> {
    page::remove_file(&path.to_string_lossy());
    Ok(())
}

/// Puts those bytes in place of all that follows the first `kept` of the file.
pub fn replace_end(path: &Path, kept: u64, bytes: &[u8]) -> io::Result<()> {
    let mut whole = open(path)?.into_inner();
    whole.truncate(kept as usize);
    super::write(path, &[&whole, bytes].concat())
}

/// It keeps other tabs from a path while it lasts.
#[derive(Debug)]
pub struct Lock(String);

/// `None` if it is taken.
pub fn lock(path: &Path) -> io::Result<Option<Lock>> {
    let path = path.to_string_lossy();
    Ok(page::lock(&path).then(|| Lock(path.into_owned())))
}

impl Drop for Lock {
    fn drop(&mut self) {
        page::unlock(&self.0);
    }
}

pub fn remove_with_lock(path: &Path) -> io::Result<()> {
    remove(path)
}

/// Only the command line names the files that it writes.
pub fn spare(_needed: impl AsRef<Path>, _output: &Path) -> io::Result<()> {
    Ok(())
}

/// Room for what is kept only for now. Its clones share it.
#[derive(Clone)]
pub struct Scratch(Arc<Mutex<Vec<u8>>>);

impl Scratch {
    pub fn new() -> io::Result<Self> {
        Ok(Self(Arc::default()))
    }

    pub fn copy_to(&self, out: &mut impl Write) -> io::Result<()> {
        out.write_all(&self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Write for Scratch {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
