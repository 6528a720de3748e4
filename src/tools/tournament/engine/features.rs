//! What an XBoard engine says about itself in answer to `protover`.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use super::connection::{Connection, RESPONSE_TIMEOUT};
use super::declarations::{Declarations, DeclaredKind, DeclaredOption};
use super::{Fault, Result};
use crate::tools::warn;

/// An engine that declares nothing for so long speaks version 1 of the protocol.
const VERSION_1_SILENCE: Duration = Duration::from_secs(8);
/// What the protocol gives an engine that has said `done=0`.
const UNFINISHED_TIMEOUT: Duration = Duration::from_secs(3600);
/// The features that are on or off, and that are obeyed or ask nothing of a match.
const SWITCHES: [&str; 17] = [
    "analyze", "colors", "debug", "done", "draw", "memory", "name", "nps", "ping", "reuse", "san", "setboard",
    "sigint", "sigterm", "smp", "time", "usermove",
];
/// Features that bring a command, and the UCI option that it stands for.
const COMMANDS: [(&str, &str, &str); 2] = [("memory", "memory", "Hash"), ("smp", "cores", "Threads")];

pub struct Features {
    pub declared: Declarations,
    switched_on: HashSet<String>,
}

impl Features {
    pub fn ask(connection: &mut Connection) -> Result<Self> {
        let declared = Declarations { variants: vec!["normal".into()], can_ponder: true, ..Declarations::default() };
        let mut features = Self { declared, switched_on: ["time", "reuse"].map(String::from).into() };
        connection.request("protover 2")?;
        let deadline = connection.after(VERSION_1_SILENCE);
        while !features.has("done")
            && let Some(line) = connection.next_line(deadline)?
        {
            features.read_line(connection, &line)?;
        }
        features.declared.plays_one_game = !features.has("reuse");
        for (_, command, alias) in COMMANDS.into_iter().filter(|(feature, ..)| features.switched_on.contains(*feature))
        {
            features.declared.options.extend([command, alias].map(|name| DeclaredOption::command(name, command)));
        }
        Ok(features)
    }

    /// Answers any features in the line, and returns whether it had to wait for the `done=1` after a `done=0`.
    pub fn read_line(&mut self, connection: &mut Connection, line: &str) -> Result<bool> {
        if self.answer(connection, line)? != Some(false) {
            return Ok(false);
        }
        let [warning_time, deadline] = [RESPONSE_TIMEOUT, UNFINISHED_TIMEOUT].map(|wait| connection.after(wait));
        if !self.wait_until_done(connection, warning_time)? {
            warn(format!(
                "engine {} has asked for time with feature done=0, and gets up to an hour",
                connection.label()
            ));
            if !self.wait_until_done(connection, deadline)? {
                return Err(connection.fail(Fault::Stalled("no feature done=1".into())));
            }
        }
        Ok(true)
    }

    fn wait_until_done(&mut self, connection: &mut Connection, deadline: Instant) -> Result<bool> {
        while let Some(line) = connection.next_line(deadline)? {
            if self.answer(connection, &line)? == Some(true) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Accepts or rejects each feature in the line. Returns the value of `done`, if it is among them.
    fn answer(&mut self, connection: &mut Connection, line: &str) -> Result<Option<bool>> {
        let mut done = None;
        for (name, value) in line.strip_prefix("feature ").into_iter().flat_map(pairs) {
            connection.send(&format!("{} {name}", if self.accept(name, value) { "accepted" } else { "rejected" }))?;
            done = if name == "done" { Some(value == "1") } else { done };
        }
        Ok(done)
    }

    pub fn has(&self, switch: &str) -> bool {
        self.switched_on.contains(switch)
    }

    fn accept(&mut self, name: &str, value: &str) -> bool {
        let list = || value.split(',').map(str::trim);
        match name {
            "myname" => self.declared.set_name(value),
            "variants" => {
                (self.declared.variants, self.declared.lists_variants) = (list().map(Into::into).collect(), true)
            }
            "option" => self.declared.options.extend(option(value)),
            "egt" => {
                let commands = list().map(|format| format!("egtpath {format}"));
                self.declared.options.extend(commands.map(|command| DeclaredOption::command(&command, &command)));
            }
            _ if !SWITCHES.contains(&name) => return false,
            _ if value == "1" => drop(self.switched_on.insert(name.into())),
            _ => drop(self.switched_on.remove(name)),
        }
        true
    }

    pub fn option_command(&self, name: &str, value: Option<&str>) -> String {
        let option = self.declared.option(name);
        let name = option.map_or(name, |option| &option.name);
        let [is_check, is_button] =
            [DeclaredKind::Check, DeclaredKind::Button].map(|kind| option.is_some_and(|option| option.kind == kind));
        match (option.and_then(|option| option.command.as_ref()), value) {
            (Some(command), value) => format!("{command} {}", value.unwrap_or_default()),
            (_, None) => format!("option {name}"),
            (_, Some("true")) if is_button => format!("option {name}"),
            (_, Some(value @ ("true" | "false"))) if is_check => format!("option {name}={}", u8::from(value == "true")),
            (_, Some(value)) => format!("option {name}={value}"),
        }
    }
}

/// Each `name=value` or `name="some words"`.
fn pairs(mut text: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        let (name, rest) = text.split_once('=')?;
        let value;
        (value, text) = match rest.trim_start().strip_prefix('"') {
            Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
            None => rest.trim_start().split_once(char::is_whitespace).unwrap_or((rest.trim_start(), "")),
        };
        Some((name.split_whitespace().last()?, value))
    })
}

/// Reads `NAME -TYPE DETAILS`.
fn option(text: &str) -> Option<DeclaredOption> {
    const TYPES: [&str; 10] = ["button", "check", "combo", "file", "path", "reset", "save", "slider", "spin", "string"];
    let (name, words) = text.match_indices(" -").find_map(|(at, _)| {
        let words: Vec<_> = text[at + 2..].split_whitespace().collect();
        TYPES.contains(words.first()?).then_some((&text[..at], words))
    })?;
    let range = match words[..] {
        ["spin" | "slider", _, min, max] => min.parse().ok().zip(max.parse().ok()).map(|(min, max)| min..=max),
        _ => None,
    };
    Some(DeclaredOption { name: name.into(), kind: DeclaredKind::named(words[0]), range, command: None })
}
