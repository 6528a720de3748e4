//! Something that is wrong with an engine, and how to see it again.

use std::fmt;

use crate::tools::tournament::engine::{EngineError, Fault};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Finding {
    /// Findings of one kind are likely to have one cause, so only the first is told.
    pub kind: String,
    pub text: String,
    pub is_about_rules: bool,
    /// A busy machine could cause it, so it counts only if it happens again.
    pub is_about_time: bool,
    /// Advice, and what the engine said.
    pub details: Vec<String>,
    /// All that a new process must be sent.
    pub commands: Vec<String>,
}

impl Finding {
    pub fn new(kind: &str, text: impl Into<String>) -> Self {
        Self { kind: kind.into(), text: text.into(), ..Self::default() }
    }

    /// Reasons that differ only in their squares and colours are of one kind.
    pub fn of_rules(reason: &str, text: String) -> Self {
        let is_general = |word: &&str| !word.contains(char::is_numeric) && !["white", "black"].contains(word);
        let kind = Vec::from_iter(reason.split(' ').filter(is_general)).join(" ");
        Self { is_about_rules: true, ..Self::new(&kind, text) }
    }

    pub fn of_time(kind: &str, text: impl Into<String>) -> Self {
        Self { is_about_time: true, ..Self::new(kind, text) }
    }

    pub fn of_kind(self, kind: &str) -> Self {
        Self { kind: kind.into(), is_about_rules: false, ..self }
    }

    pub fn with_detail(mut self, detail: impl Into<String>) -> Self {
        self.details.push(detail.into());
        self
    }
}

/// Why a test has ended early.
pub enum Halt {
    Found(Box<Finding>),
    OutOfTime,
}

impl From<Finding> for Halt {
    fn from(finding: Finding) -> Self {
        Self::Found(Box::new(finding))
    }
}

impl From<EngineError> for Halt {
    fn from(error: EngineError) -> Self {
        let (kind, text) = match &error {
            EngineError::Stopped => return Self::OutOfTime,
            EngineError::Fault { fault: Fault::Disconnected(how), .. } => ("crash", format!("It dies: {how}.")),
            other => ("breakdown", format!("It {other}.")),
        };
        Finding { details: error.details().to_vec(), ..Finding::new(kind, text) }.into()
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)?;
        self.details.iter().try_for_each(|line| write!(f, "\n   {line}"))?;
        f.write_str("\n   To repeat it, start the engine and send:")?;
        self.commands.iter().try_for_each(|line| write!(f, "\n      {line}"))
    }
}
