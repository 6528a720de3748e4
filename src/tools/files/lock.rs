//! Open files that other runs keep away from. A lock ends with its process, however that ends.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{io, thread};

use same_file::Handle;

const DRAFT_PREFIX: &str = ".pentachess-";
const DRAFT_SUFFIX: &str = ".draft";
/// Another run may hold a lock only for a moment, to look at the file.
const ATTEMPTS: u32 = 50;
const PAUSE: Duration = Duration::from_millis(20);
/// How Windows says that another run has the file.
const SHARING_VIOLATION: i32 = 32;

pub struct LockedFile {
    pub path: PathBuf,
    pub file: File,
    /// False if the lock is shared with a run that had it first.
    pub is_alone: bool,
    /// Whether to remove the file at the end, as one that was made for nothing.
    pub is_unwanted: bool,
}

impl LockedFile {
    /// Opens or makes the file. One that `may_share` joins runs that have called [`Self::share`].
    pub fn open(path: &Path, may_share: bool) -> io::Result<Self> {
        let mut options = File::options();
        options.read(true).write(true).append(may_share).create(true);
        // Windows' locks would keep out readers too, so there the file is opened for sharing with all but writers.
        #[cfg(windows)]
        std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, if may_share { 0b111 } else { 0b101 });
        for _ in 0..ATTEMPTS {
            let is_new = !path.exists();
            let file = match options.open(path) {
                Err(error) if cfg!(windows) && error.raw_os_error() == Some(SHARING_VIOLATION) => {
                    thread::sleep(PAUSE);
                    continue;
                }
                opened => opened?,
            };
            let is_alone = takes(&file, File::try_lock);
            // The last holder may have replaced or removed the file before it let go.
            if (is_alone || may_share && takes(&file, File::try_lock_shared)) && is_at(&file, path) {
                let is_unwanted = is_new && file.metadata()?.len() == 0;
                return Ok(Self { path: path.to_owned(), file, is_alone, is_unwanted });
            }
            drop(file);
            thread::sleep(PAUSE);
        }
        Err(busy())
    }

    /// The hidden file in which the next contents of `path` are written. Every run picks the same one.
    pub fn draft_of(path: &Path) -> io::Result<Self> {
        let name = path.file_name().ok_or_else(|| io::Error::other("it names no file"))?;
        let name = format!("{DRAFT_PREFIX}{:08x}{DRAFT_SUFFIX}", crc32fast::hash(name.as_encoded_bytes()));
        let mut draft = Self::open(&path.with_file_name(name), false)?;
        draft.is_unwanted = true;
        Ok(draft)
    }

    pub fn share(&mut self) -> io::Result<()> {
        self.is_alone = false;
        takes(&self.file, File::try_lock_shared).then_some(()).ok_or_else(busy)
    }
}

impl Drop for LockedFile {
    fn drop(&mut self) {
        let is_spare = || is_draft(&self.path) || self.file.metadata().is_ok_and(|file| file.len() == 0);
        if self.is_unwanted && takes(&self.file, File::try_lock) && is_spare() && is_at(&self.file, &self.path) {
            let _ = fs::remove_file(&self.path);
        }
    }
}

fn busy() -> io::Error {
    io::Error::new(io::ErrorKind::ResourceBusy, "another run is writing to it")
}

/// False if another run is in the way. Some file systems have no locks, and there the work goes on without.
fn takes(file: &File, lock: fn(&File) -> Result<(), TryLockError>) -> bool {
    cfg!(windows) || !matches!(lock(file), Err(TryLockError::WouldBlock))
}

fn is_at(file: &File, path: &Path) -> bool {
    let held = file.try_clone().and_then(Handle::from_file);
    !path.is_symlink() && held.is_ok_and(|held| Handle::from_path(path).is_ok_and(|named| named == held))
}

fn is_draft(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let hash = name.strip_prefix(DRAFT_PREFIX).and_then(|rest| rest.strip_suffix(DRAFT_SUFFIX));
    hash.is_some_and(|hash| hash.len() == 8 && hash.bytes().all(|digit| digit.is_ascii_hexdigit()))
}

/// Removes the drafts that killed runs left beside `path`.
pub fn remove_stale_drafts(path: &Path) {
    for entry in fs::read_dir(path.with_file_name(".")).into_iter().flatten().flatten() {
        let draft = entry.path();
        if is_draft(&draft)
            && entry.file_type().is_ok_and(|found| found.is_file())
            && let Ok(file) = File::options().read(true).write(true).open(&draft)
            && takes(&file, File::try_lock)
            && is_at(&file, &draft)
        {
            let _ = fs::remove_file(draft);
        }
    }
}
