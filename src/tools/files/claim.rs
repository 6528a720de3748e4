//! The one way to write a file: claim it before the work starts, and then replace it whole or add to its end.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8};
use same_file::Handle;

use super::kind::{FileKind, encoding_of, head};
use super::lock::{LockedFile, remove_stale_drafts};

/// Names that ask for a stream, even where the shell has turned it into a file.
const STREAMS: [&str; 4] = ["/dev/stdout", "/dev/stderr", "/dev/fd/1", "/dev/fd/2"];
const MAX_LINKS: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Replace,
    Append,
    /// As `Append`, beside other runs that ask for the same and have called [`Output::share`].
    AppendShared,
}

/// The files that a run reads and writes, by identity, each with its role in words.
pub struct Claims {
    held: Vec<(Handle, String)>,
    /// Not kept open, as that could stop Windows from replacing them.
    outputs: Vec<(PathBuf, String)>,
}

impl Claims {
    /// Inputs that are not files are passed over. Fails if standard output goes into an input.
    pub fn new(inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> io::Result<Self> {
        let mut claims = Self { held: Vec::new(), outputs: Vec::new() };
        claims.add(Handle::stdin(), "standard input".to_owned());
        for input in inputs.into_iter().filter(|input| input.as_ref().is_file()) {
            claims.add(Handle::from_path(&input), format!("the input {}", input.as_ref().display()));
        }
        if let Some(role) = claims.role_of(Handle::stdout()) {
            return Err(io::Error::other(format!("standard output is the same file as {role}")));
        }
        claims.add(Handle::stdout(), "standard output".to_owned());
        claims.add(Handle::stderr(), "standard error".to_owned());
        Ok(claims)
    }

    fn add(&mut self, handle: io::Result<Handle>, role: String) {
        let handle = handle.ok().filter(|handle| handle.as_file().metadata().is_ok_and(|found| found.is_file()));
        self.held.extend(handle.map(|handle| (handle, role)));
    }

    fn role_of(&self, handle: io::Result<Handle>) -> Option<&str> {
        let handle = handle.ok()?;
        let held = self.held.iter().find(|(known, _)| *known == handle).map(|(_, role)| role.as_str());
        let output = self.outputs.iter().find(|(path, _)| Handle::from_path(path).is_ok_and(|known| known == handle));
        held.or(output.map(|(_, role)| role.as_str()))
    }

    /// Locks a file for data of this kind, or says why it must be left alone. Errors name the file.
    pub fn claim(&mut self, path: &Path, kind: FileKind, access: Access) -> io::Result<Output> {
        let sink = self.open(path, kind, access).map_err(|error| blame(path, error))?;
        let encoding = match &sink {
            Backing::File(locked) if adds_text(kind, access) => encoding_of(&head(&locked.file)?),
            _ => UTF_8,
        };
        Ok(Output { name: path.to_owned(), sink, encoding })
    }

    fn open(&mut self, name: &Path, kind: FileKind, access: Access) -> io::Result<Backing> {
        let refuse = |cause: String| Err(io::Error::other(cause));
        let is_stream = STREAMS.iter().any(|stream| name == Path::new(stream));
        match fs::metadata(name) {
            Ok(found) if found.is_dir() => return refuse("it is a folder".to_owned()),
            Ok(found) if is_stream || !found.is_file() => {
                return File::options().append(true).open(name).map(Backing::Stream);
            }
            // The system would let an administrator through.
            Ok(found) if found.permissions().readonly() => return refuse("it is write-protected".to_owned()),
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            _ => {}
        }
        if let Some(role) = self.role_of(Handle::from_path(name)) {
            return refuse(format!("it is the same file as {role}"));
        }
        let path = behind_links(name);
        // This also finds a folder that cannot be written to, before the work is done.
        let draft = (access == Access::Replace).then(|| LockedFile::draft_of(&path)).transpose()?;
        let sink = match draft.filter(|_| !path.exists()) {
            Some(draft) => Backing::Absent { path: path.clone(), draft },
            None => {
                let locked = LockedFile::open(&path, access == Access::AppendShared)?;
                check_kind(&head(&locked.file)?, kind, access)?;
                self.outputs.push((path.clone(), format!("the output {}", name.display())));
                Backing::File(locked)
            }
        };
        remove_stale_drafts(&path);
        Ok(sink)
    }
}

fn adds_text(kind: FileKind, access: Access) -> bool {
    access != Access::Replace && matches!(kind, FileKind::Pgn | FileKind::Epd)
}

fn check_kind(head: &[u8], kind: FileKind, access: Access) -> io::Result<()> {
    let (adds_text, found) = (adds_text(kind, access), FileKind::of(head));
    if found != kind && found != FileKind::Empty && !(adds_text && found == FileKind::Remarks) {
        return Err(io::Error::other(format!("it holds {found}, not {kind}")));
    }
    if adds_text && matches!(head, [0xfe | 0xff, 0xfe | 0xff, ..] | [0, ..] | [_, 0, ..]) {
        return Err(io::Error::other("it is UTF-16, to which UTF-8 cannot be added; save it as UTF-8"));
    }
    Ok(())
}

/// Writing there keeps the links, even those to a file that is yet to be made.
fn behind_links(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MAX_LINKS).last().unwrap_or_default()
}

/// A pipe that was named and then closed is a failure like any other, so that kind of error is dropped.
fn blame(path: &Path, error: io::Error) -> io::Error {
    let kind = if error.kind() == io::ErrorKind::BrokenPipe { io::ErrorKind::Other } else { error.kind() };
    io::Error::new(kind, format!("cannot write {}: {error}", path.display()))
}

/// A claimed file, locked until this is dropped. If nothing was written, all is then as it was.
pub struct Output {
    name: PathBuf,
    sink: Backing,
    /// That of the text in the file, which must not become a mixture of two.
    encoding: &'static Encoding,
}

enum Backing {
    /// A pipe or a device.
    Stream(File),
    File(LockedFile),
    /// There is no file to lock until it is whole, so its draft stands in.
    Absent {
        path: PathBuf,
        draft: LockedFile,
    },
}

impl Output {
    /// Replaces the contents, as often as wanted. A crash at any moment leaves the old file or the new.
    pub fn replace(&mut self, contents: &[u8]) -> io::Result<()> {
        self.try_replace(contents).map_err(|error| blame(&self.name, error))
    }

    fn try_replace(&mut self, contents: &[u8]) -> io::Result<()> {
        let mut fresh;
        let (path, draft) = match &mut self.sink {
            Backing::Stream(stream) => return stream.write_all(contents),
            Backing::Absent { path, .. } if path.exists() => {
                return Err(io::Error::other("another program has made it"));
            }
            Backing::Absent { path, draft } => (path.clone(), draft),
            Backing::File(old) => {
                fresh = LockedFile::draft_of(&old.path)?;
                fresh.file.set_permissions(old.file.metadata()?.permissions())?;
                // Windows replaces an open file only on NTFS. The draft keeps other runs away meanwhile.
                if cfg!(windows) {
                    (old.file, old.is_unwanted) = (fresh.file.try_clone()?, false);
                }
                (old.path.clone(), &mut fresh)
            }
        };
        draft.file.set_len(0)?;
        draft.file.rewind()?;
        draft.file.write_all(contents)?;
        draft.file.sync_all()?;
        // A copy of the handle keeps the lock.
        let file = draft.file.try_clone()?;
        fs::rename(&draft.path, &path)?;
        self.sink = Backing::File(LockedFile { path, file, is_alone: true, is_unwanted: false });
        Ok(())
    }

    /// A text as it would be added. Fails if the file's encoding lacks one of its letters.
    pub fn encode<'a>(&self, text: &'a str) -> io::Result<Cow<'a, [u8]>> {
        let (bytes, _, lacks_letters) = self.encoding.encode(text);
        let is_lacking = |letter: &char| self.encoding.encode(&letter.to_string()).2;
        let Some(letter) = text.chars().filter(|_| lacks_letters).find(is_lacking) else { return Ok(bytes) };
        let cause = format!("it is in {}, which has no '{letter}'; save it as UTF-8", self.encoding.name());
        Err(blame(&self.name, io::Error::other(cause)))
    }

    /// Adds to the end in one write. Text is added in the file's own encoding.
    pub fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        let text = str::from_utf8(bytes).ok().map(|text| self.encode(text)).transpose()?;
        let bytes = text.as_deref().unwrap_or(bytes);
        let written = match &mut self.sink {
            Backing::Stream(stream) => stream.write_all(bytes),
            Backing::File(LockedFile { file, .. }) => file.seek(SeekFrom::End(0)).and_then(|_| file.write_all(bytes)),
            Backing::Absent { .. } => self.try_replace(bytes),
        };
        written.map_err(|error| blame(&self.name, error))
    }

    /// The file, to read or to sync. `None` for a pipe, a device, or a file that is yet to be made.
    pub fn file(&self) -> Option<&File> {
        if let Backing::File(locked) = &self.sink { Some(&locked.file) } else { None }
    }

    /// Whether no other run can be writing, so that the end of the file may be mended.
    pub fn is_alone(&self) -> bool {
        matches!(&self.sink, Backing::File(locked) if locked.is_alone)
    }

    /// Cuts off a torn write of ours.
    pub fn truncate(&mut self, length: u64) -> io::Result<()> {
        let Backing::File(LockedFile { file, path, .. }) = &self.sink else { return Ok(()) };
        self.encoding = if length == 0 { UTF_8 } else { self.encoding };
        // Windows does not cut a file through a handle that appends.
        let cut = file.set_len(length).or_else(|_| File::options().write(true).open(path)?.set_len(length));
        cut.map_err(|error| blame(&self.name, error))
    }

    /// Lets in other runs that ask for [`Access::AppendShared`]. They wait a second for this.
    pub fn share(&mut self) -> io::Result<()> {
        let Backing::File(locked) = &mut self.sink else { return Ok(()) };
        locked.share().map_err(|error| blame(&self.name, error))
    }
}
