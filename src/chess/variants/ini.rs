//! The sections of a file of variants, and what each inherits. Both follow Fairy-Stockfish.

use std::collections::BTreeMap;

use ini_core::{Item, Parser};

const MAX_SECTIONS: usize = 2000;
const MAX_NAME_BYTES: usize = 40;
const MAX_VALUE_BYTES: usize = 500;

pub const PIECES: [&str; 5] = ["pawn", "knight", "bishop", "rook", "queen"];
pub const DOUBLE_STEP_REGIONS: [&str; 2] = ["doubleStepRegionWhite", "doubleStepRegionBlack"];

/// Every key that is played, with its value in a section that has no parent.
const KEYS: [(&str, &str); 30] = [
    ("maxFile", "h"),
    ("maxRank", "8"),
    ("startFen", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"),
    ("pawn", "-"),
    ("knight", "-"),
    ("bishop", "-"),
    ("rook", "-"),
    ("queen", "-"),
    ("king", "-"),
    ("commoner", "-"),
    ("promotionRegionWhite", "*8"),
    ("promotionRegionBlack", "*1"),
    ("promotionPieceTypes", "-"),
    ("doubleStep", "true"),
    ("doubleStepRegionWhite", "*2"),
    ("doubleStepRegionBlack", "*7"),
    ("enPassantRegion", "*1 *2 *3 *4 *5 *6 *7 *8"),
    ("castling", "true"),
    ("castlingKingsideFile", "g"),
    ("castlingQueensideFile", "c"),
    ("castlingKingPiece", "-"),
    ("extinctionValue", "none"),
    ("extinctionPieceTypes", "-"),
    ("stalemateValue", "draw"),
    ("nMoveRule", "50"),
    ("nMoveRuleTypes", "p"),
    ("nFoldRule", "3"),
    ("plyLimit", "0"),
    ("plyLimitMaterial", "-"),
    ("checkmateValue", "loss"),
];
/// These are for GUIs or for Fairy-Stockfish's evaluation, and change no rule.
const IDLE_KEYS: [&str; 5] = ["pieceToCharTable", "variantTemplate", "pocketSize", "pieceValueMg", "pieceValueEg"];
/// Other keys of Fairy-Stockfish, with the value at which they change nothing.
const IDLE_SETTINGS: [(&str, &str); 9] = [
    ("capturesToHand", "false"),
    ("checking", "true"),
    ("chess960", "false"),
    ("extinctionPieceCount", "0"),
    ("extinctionPseudoRoyal", "false"),
    ("mandatoryPawnPromotion", "true"),
    ("mustCapture", "false"),
    ("nFoldValue", "draw"),
    ("pieceDrops", "false"),
];

/// Why a definition, or a whole file of them, cannot be played. Its text names the line and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", .line.map(|line| format!("line {line}: ")).unwrap_or_default())]
#[non_exhaustive]
pub struct DefinitionError {
    /// From 1. There is none if the fault is with the whole file.
    pub line: Option<usize>,
    /// What is wrong there.
    pub cause: String,
    /// Whether the definition is wrong. If not, it is a game with rules that pentachess does not have.
    pub is_mistake: bool,
}

impl DefinitionError {
    pub(super) fn mistake(line: Option<usize>, cause: impl ToString) -> Self {
        Self { line, cause: cause.to_string(), is_mistake: true }
    }

    pub(super) fn unsupported(self) -> Self {
        Self { is_mistake: false, ..self }
    }
}

/// A key's value, and the line of the file that gave it.
#[derive(Clone)]
pub struct Value {
    pub text: String,
    pub line: Option<usize>,
}

/// A definition with all that it inherits.
#[derive(Clone)]
pub struct Section {
    pub name: String,
    pub line: Option<usize>,
    values: BTreeMap<&'static str, Value>,
    /// The first line that cannot be used, here or in a parent.
    pub obstacle: Option<DefinitionError>,
    /// Where Fairy-Stockfish would read the text differently.
    pub notes: Vec<String>,
}

impl Section {
    fn new(header: &str, line: usize, earlier: &[Self], built_in: &[Self]) -> Self {
        let (name, parent) = header.split_once(':').map_or((header, ""), |(name, parent)| (name.trim(), parent.trim()));
        let parent = if ["normal", "standard"].contains(&parent) { "chess" } else { parent };
        let is_parent = |section: &&Self| section.name.eq_ignore_ascii_case(parent);
        let own = earlier.iter().find(is_parent).cloned();
        let found = own.or_else(|| built_in.iter().find(is_parent).map(Self::without_lines));
        let blank = || Self {
            name: String::new(),
            line: None,
            values: KEYS.into_iter().map(|(key, text)| (key, Value { text: text.to_owned(), line: None })).collect(),
            obstacle: None,
            notes: Vec::new(),
        };
        let is_orphan = found.is_none() && !parent.is_empty();
        let mut section = found.map_or_else(blank, Self::passed_on);
        (section.name, section.line) = (name.chars().take(MAX_NAME_BYTES).collect(), Some(line));
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_+.".contains(letter);
        if !(1..=MAX_NAME_BYTES).contains(&name.len()) || !name.chars().all(is_plain) {
            let cause = format!("a variant's name has 1 to {MAX_NAME_BYTES} letters, digits and signs from -_+.");
            section.refuse(DefinitionError::mistake(Some(line), cause));
        } else if is_orphan {
            let cause = format!("its parent '{parent:.40}' is neither built in nor defined above it");
            section.refuse(DefinitionError::mistake(Some(line), cause).unsupported());
        }
        section
    }

    fn without_lines(&self) -> Self {
        let mut section = self.clone();
        section.values.values_mut().for_each(|value| value.line = None);
        section
    }

    /// A parent with no double step passes on empty regions for it.
    fn passed_on(mut self) -> Self {
        if self.value("doubleStep").text.eq_ignore_ascii_case("false") {
            DOUBLE_STEP_REGIONS.into_iter().for_each(|key| self.set(key, "-", None));
        }
        Self { notes: Vec::new(), ..self }
    }

    pub fn value(&self, key: &str) -> &Value {
        &self.values[key]
    }

    fn set(&mut self, key: &'static str, text: &str, line: Option<usize>) {
        self.values.insert(key, Value { text: text.to_owned(), line });
    }

    fn refuse(&mut self, error: DefinitionError) {
        self.obstacle.get_or_insert(error);
    }

    fn read(&mut self, written_key: &str, text: &str, line: usize) {
        let text = text.split(['#', ';']).next().unwrap_or_default().trim();
        let is_key = |key: &str| key.eq_ignore_ascii_case(written_key);
        let mistake = |cause: String| DefinitionError::mistake(Some(line), cause);
        let is_idle = |&(key, idle): &(&str, &str)| is_key(key) && text.eq_ignore_ascii_case(idle);
        let Some((key, _)) = KEYS.into_iter().find(|(key, _)| is_key(key)) else {
            if !IDLE_KEYS.into_iter().any(is_key) && !IDLE_SETTINGS.iter().any(is_idle) {
                self.refuse(mistake(format!("pentachess does not play the key '{written_key:.40}'")).unsupported());
            }
            return;
        };
        if text.is_empty() || text.len() > MAX_VALUE_BYTES {
            return self.refuse(mistake(format!("{key} needs a value, of at most {MAX_VALUE_BYTES} characters")));
        }
        let is_word = ["true", "false", "loss", "draw", "none"].contains(&text.to_ascii_lowercase().as_str());
        if key != written_key || is_word && text.contains(char::is_uppercase) {
            let text = if is_word { text.to_ascii_lowercase() } else { text.to_owned() };
            self.notes.push(format!("line {line}: Fairy-Stockfish reads this line only as '{key} = {text}'"));
        }
        // A pawn cannot become a piece that is taken out of the game, unless the section itself says so.
        let promotions = self.value("promotionPieceTypes").clone();
        if PIECES.contains(&key) && text == "-" && promotions.line <= self.line {
            let letter = if key == "knight" { 'n' } else { key.as_bytes()[0].into() };
            self.set("promotionPieceTypes", &promotions.text.to_ascii_lowercase().replace(letter, ""), promotions.line);
        }
        self.set(key, text, Some(line));
    }
}

/// The sections of numbered lines. Their parents may be earlier ones, or `built_in`.
pub fn sections<'a>(
    lines: impl Iterator<Item = (usize, &'a str)>,
    built_in: &[Section],
) -> Result<Vec<Section>, DefinitionError> {
    let mut sections = Vec::new();
    for (line, text) in lines {
        let mistake = |cause: &str| DefinitionError::mistake(Some(line), cause);
        // A comment may follow a header.
        let text = text.find(']').filter(|_| text.trim_start().starts_with('[')).map_or(text, |end| &text[..=end]);
        let item = Parser::new(text.trim()).comment_char(b'#').auto_trim(true).find(|item| *item != Item::SectionEnd);
        match (item, sections.last_mut()) {
            (Some(Item::Section(header)), _) => {
                if sections.len() == MAX_SECTIONS {
                    return Err(mistake(&format!("a file may define at most {MAX_SECTIONS} variants")));
                }
                sections.push(Section::new(header, line, &sections, built_in));
            }
            (Some(Item::Error(_)), _) => return Err(mistake("a section's header needs its closing ']'")),
            (Some(Item::Property(key, _)), _) if key.starts_with(';') => {}
            (Some(Item::Property(key, Some(value))), Some(section)) => section.read(key, value, line),
            (Some(Item::Property(_, None)), Some(section)) => {
                section.refuse(mistake("write each key as 'name = value'"))
            }
            (Some(Item::Property(_, Some(_))), None) => return Err(mistake("a key comes before any [name:parent]")),
            _ => {}
        }
    }
    Ok(sections)
}
