//! Words grouped into flags, and their values read with errors that name them.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::{FlagError, Result};

/// The largest number of games, moves and the like.
pub const MOST: u32 = 1_000_000_000;

#[derive(Clone, Copy)]
pub struct Flag<'a> {
    /// Without the dash.
    pub name: &'a str,
    pub values: &'a [String],
}

/// A flag's only value, or one of its `key=value` settings.
#[derive(Clone, Copy)]
pub struct FlagValue<'a> {
    pub flag: &'a str,
    /// As the user wrote it.
    pub word: &'a str,
    pub key: &'a str,
    pub text: &'a str,
}

/// The name of `-flag` or `--flag`. A negative number is no flag.
pub fn flag_name(word: &str) -> Option<&str> {
    let name = word.strip_prefix("--").or(word.strip_prefix('-'))?;
    name.starts_with(char::is_alphabetic).then_some(name)
}

/// The words before the first flag, and the flags.
pub fn split(words: &[String]) -> (&[String], Vec<Flag<'_>>) {
    let (loose, rest) = words.split_at(words.iter().take_while(|word| flag_name(word).is_none()).count());
    let groups = rest.chunk_by(|_, next| flag_name(next).is_none());
    (loose, groups.filter_map(|group| Some(Flag { name: flag_name(&group[0])?, values: &group[1..] })).collect())
}

impl<'a> Flag<'a> {
    pub fn error(self, problem: impl Display) -> FlagError {
        FlagError(format!("-{} {problem}", self.name))
    }

    pub fn unknown(self, command: &str) -> FlagError {
        self.error(format_args!("is not supported; see pentachess {command} -help"))
    }

    /// True, for a flag that takes no value.
    pub fn switch(self) -> Result<bool> {
        self.values.first().map_or(Ok(true), |word| Err(self.error(format_args!("takes no value, but has '{word}'"))))
    }

    pub fn single(self) -> Result<FlagValue<'a>> {
        match self.values {
            [word] => Ok(FlagValue { flag: self.name, word, key: "", text: word }),
            [] => Err(self.error("needs a value")),
            [_, extra, ..] => Err(self.error(format_args!("takes one value, but also has '{extra}'"))),
        }
    }

    pub fn settings(self) -> impl Iterator<Item = FlagValue<'a>> {
        self.values.iter().filter(|word| !word.is_empty()).map(move |word| {
            let (key, text) = word.split_once('=').unwrap_or((word, ""));
            FlagValue { flag: self.name, word, key, text }
        })
    }

    /// Refuses any setting whose key is not among `keys`.
    pub fn allow_only(self, keys: &[&str]) -> Result<()> {
        let stray = self.settings().find(|value| !keys.contains(&value.key));
        stray.map_or(Ok(()), |value| Err(value.error(format_args!("not supported; it takes {}=", keys.join("=, ")))))
    }

    pub fn optional(self, key: &str) -> Option<FlagValue<'a>> {
        self.settings().filter(|value| value.key == key).last()
    }

    pub fn is_on(self, key: &str) -> Result<bool> {
        self.optional(key).map_or(Ok(false), FlagValue::is_on)
    }

    pub fn required(self, key: &str) -> Result<FlagValue<'a>> {
        self.optional(key).ok_or_else(|| self.error(format_args!("needs {key}=")))
    }
}

impl FlagValue<'_> {
    pub fn error(self, problem: impl Display) -> FlagError {
        FlagError(format!("-{} {}: {problem}", self.flag, self.word))
    }

    pub fn number<T: FromStr + PartialOrd + Display>(self, range: RangeInclusive<T>) -> Result<T> {
        let number = self.text.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| self.error(format_args!("expected a number from {} to {}", range.start(), range.end())))
    }

    pub fn choice<T: Copy>(self, choices: &[(&str, T)]) -> Result<T> {
        let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(self.text)).map(|&(_, chosen)| chosen);
        let names = || choices.iter().map(|&(name, _)| name).collect::<Vec<_>>().join(" or ");
        chosen.ok_or_else(|| self.error(format_args!("not supported; use {}", names())))
    }

    /// A setting alone, as cutechess-cli has it, or with `=true` or `=false`.
    pub fn is_on(self) -> Result<bool> {
        if self.word == self.key { Ok(true) } else { self.choice(&[("true", true), ("false", false)]) }
    }

    /// Text for a line of UCI or a PGN tag.
    pub fn line(self) -> Result<String> {
        if self.word.contains(char::is_control) {
            return Err(FlagError(format!("-{} {:?}: must not have control characters", self.flag, self.word)));
        }
        Ok(self.text.to_owned())
    }
}
