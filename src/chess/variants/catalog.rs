//! The variants that can be chosen by name: the built-in ones, and those of a user's file.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use super::ini::{self, DefinitionError, Section};
use super::keys::interpret;
use super::variant::Variant;
use crate::chess::text::{ReadError, TextLines};

const MAX_FILE_BYTES: u64 = 1 << 20;
/// An error lists no more names than this.
const MAX_NAMES_SHOWN: usize = 40;

static BUILT_IN_SECTIONS: LazyLock<Vec<Section>> = LazyLock::new(|| {
    ini::sections((1..).zip(include_str!("built_in.ini").lines()), &[]).expect("the built-in file is sound")
});

static BUILT_IN: LazyLock<Variants> = LazyLock::new(|| {
    let defined = BUILT_IN_SECTIONS.iter().map(|section| interpret(section).expect("the built-in file is sound").0);
    let all = Variant::ALL.into_iter().chain(defined.filter(|variant| !Variant::ALL.contains(variant)));
    Variants(Arc::new(Catalog { offered: all.collect(), ..Catalog::default() }))
});

/// The variants that can be chosen by name. The default has the built-in ones, and a file in the syntax of
/// Fairy-Stockfish's `variants.ini` adds its own. Clones are cheap.
///
/// ```
/// # use pentachess::*;
/// let variants = Variants::parse("[queens:gardner]\npromotionPieceTypes = q\n[drops:gardner]\npieceDrops = true")?;
/// assert_eq!(variants.get("queens")?.board().promotions(), [PieceKind::Queen]);
/// assert!(variants.get("drops").unwrap_err().to_string().contains("line 4"));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Variants(Arc<Catalog>);

#[derive(Debug, Default)]
struct Catalog {
    offered: Vec<Variant>,
    /// The sections that cannot be played, by name.
    refused: Vec<(String, DefinitionError)>,
    notes: Vec<(Variant, String)>,
}

/// A name that no variant has, or whose definition cannot be played. Its text lists the names, or gives the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct UnknownVariant(String);

impl Default for Variants {
    fn default() -> Self {
        BUILT_IN.clone()
    }
}

impl Variants {
    /// The built-in variants and those of a text of up to 1 MiB. A section that cannot be played is
    /// [refused](Self::refused) alone. It is an error if all are.
    pub fn parse(text: &str) -> Result<Self, DefinitionError> {
        Self::from_bytes(text.as_bytes())
    }

    /// The same from a file, in any encoding.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, DefinitionError> {
        let (path, mut bytes) = (path.as_ref(), Vec::new());
        let unreadable =
            |cause: &dyn ToString| DefinitionError::mistake(None, format!("it cannot be read: {}", cause.to_string()));
        // Opening a pipe or a terminal could wait for ever.
        if !path.metadata().map_err(|error| unreadable(&error))?.is_file() {
            return Err(unreadable(&"it is not a file"));
        }
        let read = File::open(path).and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes));
        read.map_err(|error| unreadable(&error)).and_then(|_| Self::from_bytes(&bytes))
    }

    /// The same from the bytes of a file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, DefinitionError> {
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(DefinitionError::mistake(None, "a file of variants may have at most 1 MiB"));
        }
        let lines = TextLines::new(bytes).collect::<Result<Vec<_>, _>>().map_err(|error| match error {
            ReadError::Bad { line, cause } => DefinitionError::mistake(Some(line), cause),
            ReadError::Io(error) => DefinitionError::mistake(None, error),
        })?;
        let sections = ini::sections(lines.iter().map(|line| (line.number, line.text.as_str())), &BUILT_IN_SECTIONS)?;
        let mut catalog = Catalog { offered: BUILT_IN.0.offered.clone(), ..Catalog::default() };
        for (index, section) in sections.iter().enumerate() {
            catalog.add(section, &sections[..index]);
        }
        match catalog.refused.first() {
            _ if catalog.refused.len() < sections.len() => Ok(Self(Arc::new(catalog))),
            Some((name, error)) => {
                Err(DefinitionError { cause: format!("{} (in {name})", error.cause), ..error.clone() })
            }
            None => Err(DefinitionError::mistake(
                None,
                "it defines no variant; a definition starts with a line such as [mine:gardner]",
            )),
        }
    }

    /// Those that can be played: the built-in ones first.
    pub fn iter(&self) -> impl Iterator<Item = Variant> + use<'_> {
        self.0.offered.iter().copied()
    }

    /// The variant with this name, in any letter case.
    pub fn get(&self, name: &str) -> Result<Variant, UnknownVariant> {
        let is_meant = |known: &str| known.eq_ignore_ascii_case(name.trim());
        self.iter().find(|variant| variant.names().any(is_meant)).ok_or_else(|| {
            UnknownVariant(match self.refused().find(|(known, _)| is_meant(known)) {
                Some((known, error)) => format!("the variant {known} cannot be played: {error}"),
                None => {
                    let names = Vec::from_iter(self.iter().take(MAX_NAMES_SHOWN).map(Variant::name)).join(", ");
                    let rest = if self.0.offered.len() > MAX_NAMES_SHOWN { " and more" } else { "" };
                    format!("unknown variant '{name:.60}'; the variants are {names}{rest}")
                }
            })
        })
    }

    /// The file's sections that cannot be played, each with its name and the cause.
    pub fn refused(&self) -> impl Iterator<Item = (&str, &DefinitionError)> {
        self.0.refused.iter().map(|(name, error)| (name.as_str(), error))
    }

    /// One line for each section that is wrong. A section that has rules which pentachess lacks is not.
    pub fn mistakes(&self) -> impl Iterator<Item = String> {
        let wrong = self.refused().filter(|(_, error)| error.is_mistake);
        wrong.map(|(name, error)| format!("{error} (in {name})"))
    }

    /// What a user who chooses a variant should know about its definition, such as that a key has no effect.
    pub fn notes(&self, variant: Variant) -> impl Iterator<Item = &str> {
        self.0.notes.iter().filter(move |(about, _)| *about == variant).map(|(_, note)| note.as_str())
    }
}

impl Catalog {
    /// A definition takes the place of a built-in one with its name, as Fairy-Stockfish would play it. Only the
    /// four variants that other programs know stay as they are.
    fn add(&mut self, section: &Section, earlier: &[Section]) {
        let is_named = |name: &str| name.eq_ignore_ascii_case(&section.name);
        let taken = |cause: String| DefinitionError::mistake(section.line, cause);
        let fixed = Variant::ALL.into_iter().find(|variant| variant.names().any(is_named));
        let first = earlier.iter().find(|other| is_named(&other.name));
        let read = match (first, interpret(section)) {
            (Some(first), _) => {
                Err(taken(format!("line {} has defined this name already", first.line.unwrap_or_default())))
            }
            (None, Ok((variant, _))) if fixed.is_some_and(|fixed| fixed != variant) => {
                Err(taken("this name is built in with other rules; choose another".to_owned()))
            }
            (None, read) => read,
        };
        let is_kept =
            |known: &Variant| !is_named(known.name()) || read.as_ref().is_ok_and(|(variant, _)| variant == known);
        if first.is_none() && fixed.is_none() {
            self.offered.retain(is_kept);
        }
        match read {
            Ok((variant, notes)) => {
                self.offered.extend(Some(variant).filter(|variant| !self.offered.contains(variant)));
                self.notes.extend(notes.into_iter().map(|note| (variant, note)));
            }
            Err(error) => self.refused.push((section.name.clone(), error)),
        }
    }
}

impl Variant {
    /// Reads back a name and its [`keys_line`](Self::keys_line).
    pub fn from_keys(name: &str, keys: &str) -> Result<Self, DefinitionError> {
        let header = format!("[{}:gardner]", name.replace([':', ']'], " "));
        let lines = [header.as_str()].into_iter().chain(keys.split(';'));
        let read = ini::sections((1..).zip(lines), &BUILT_IN_SECTIONS).and_then(|sections| match &sections[..] {
            [only] => interpret(only),
            _ => Err(DefinitionError::mistake(None, "a definition's keys cannot start another section")),
        });
        read.map(|(variant, _)| variant).map_err(|error| DefinitionError { line: None, ..error })
    }

    /// Whether every copy of pentachess knows it by its name. A stored game of any other carries its definition.
    pub fn is_built_in(self) -> bool {
        Self::ALL.contains(&self) || BUILT_IN.0.offered.contains(&self)
    }
}

impl FromStr for Variant {
    type Err = UnknownVariant;

    fn from_str(name: &str) -> Result<Self, UnknownVariant> {
        Variants::default().get(name)
    }
}
