//! The reader that every front end uses: from lines of PGN, FEN or EPD, told apart by their content, to games.

use std::collections::VecDeque;
use std::io;

use super::draft::{Draft, Place, Rejection};
use super::evidence::{Choice, Evidence};
use super::game::{PgnError, PgnGame};
use super::splitter::Splitter;
use crate::chess::text::{ReadError, TextLine, TextLines};
use crate::chess::variants::parse_fen_in;
use crate::chess::{FenError, Game, Setup, Variant, Variants, epd_id, without_label};

/// How many lines of titles and the like may come before one that shows the format.
const MAX_TITLE_LINES: usize = 32;
/// How far the reader looks ahead for the variant of a game.
const LOOKAHEAD_BYTES: u64 = 1 << 20;
/// A game this long is not legal in a variant by a slip of the finger, whatever the rest of its file is.
const CONVINCING_PLIES: usize = 8;

/// A game or a position from a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The line on which it starts, from 1.
    pub line: usize,
    pub(crate) content: Content,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    /// A FEN or EPD line, as a game without moves, with the EPD `id` if it has one.
    Position { game: Game, id: Option<String>, warning: Option<PgnError> },
    /// A PGN game. It is closed if a result follows its moves, which shows that it was not cut short.
    Game { pgn: PgnGame, is_closed: bool },
}

impl Record {
    /// The game. A position is a game without moves, whose `Event` is the EPD `id`.
    pub fn into_pgn(self) -> PgnGame {
        match self.content {
            Content::Game { pgn, .. } => pgn,
            Content::Position { game, id, warning } => {
                let tags = Vec::from_iter(id.map(|id| ("Event".to_owned(), id)));
                PgnGame { tags, warnings: Vec::from_iter(warning), ..PgnGame::new(game) }
            }
        }
    }

    pub(crate) fn game(&self) -> &Game {
        match &self.content {
            Content::Position { game, .. } => game,
            Content::Game { pgn, .. } => &pgn.game,
        }
    }

    pub(crate) fn into_game(self) -> Game {
        self.into_pgn().game
    }

    pub(crate) fn warnings(&self) -> &[PgnError] {
        match &self.content {
            Content::Position { warning, .. } => warning.as_slice(),
            Content::Game { pgn, .. } => &pgn.warnings,
        }
    }
}

/// Reads the games of a file one at a time: PGN, or lines of FEN, EPD or UCI's `position`. Reading goes on after a
/// [`ReadError::Bad`].
///
/// A game that names no variant gets the one that the file as a whole shows. If that leaves a choice, the game has a
/// [warning](PgnGame::warnings).
///
/// ```
/// # use pentachess::*;
/// let file: &[u8] = b"[White \"M\xfcller\"] 1. d3 exd3 *\n1. Na3 *";
/// let mut games = PgnReader::new(TextLines::new(file), None);
/// let first = games.next().unwrap()?.into_pgn();
/// assert_eq!((first.tag("White"), first.game.variant()), (Some("Müller"), Variant::Gardner));
/// # Ok::<(), ReadError>(())
/// ```
pub struct PgnReader<'a> {
    lines: TextLines<'a>,
    variants: Variants,
    preferred: Option<Variant>,
    option_name: &'static str,
    may_wait: bool,
    evidence: Evidence,
    progress: Progress,
}

/// What has been read ahead.
#[derive(Default)]
struct Progress {
    /// `None` until a line shows the format.
    is_pgn: Option<bool>,
    titles: Vec<TextLine>,
    splitter: Splitter,
    /// Each with its offset in the source.
    queue: VecDeque<(u64, Entry)>,
    has_ended: bool,
}

enum Entry {
    Done(Box<Result<Record, ReadError>>),
    /// A game whose variant depends on the rest of the file, and the variants in which it is legal.
    Open(Draft, Vec<Variant>),
}

impl<'a> PgnReader<'a> {
    /// `variant` is that of every game whose tags give neither a variant nor a position.
    pub fn new(lines: TextLines<'a>, variant: Option<Variant>) -> Self {
        let mut progress = Progress::default();
        progress.splitter.variant = variant;
        Self {
            lines,
            variants: Variants::default(),
            preferred: None,
            option_name: "the variant",
            may_wait: true,
            evidence: Evidence::default(),
            progress,
        }
    }

    /// Sets the variants that a `Variant` tag may name. A game that carries its own definition needs none.
    #[must_use]
    pub fn with_variants(self, variants: Variants) -> Self {
        Self { variants, ..self }
    }

    /// Sets the variant to take where the file leaves a choice that includes it.
    #[must_use]
    pub fn preferring(self, preferred: Option<Variant>) -> Self {
        Self { preferred, ..self }
    }

    /// Sets what a warning calls the user's way to give the variant, such as `--variant`.
    #[must_use]
    pub fn with_option_name(self, option_name: &'static str) -> Self {
        Self { option_name, ..self }
    }

    /// For a person at a terminal: an ambiguous game does not wait for those that may follow.
    pub(crate) fn interactive(self, is_interactive: bool) -> Self {
        Self { may_wait: !is_interactive, ..self }
    }

    /// Cuts each PGN game short, so that a bad move later in it does not matter.
    pub(crate) fn main_line_up_to(mut self, plies: usize) -> Self {
        self.progress.splitter.plies = Some(plies);
        self
    }

    /// How many bytes of the source the games so far take up. The reader itself may have read further.
    pub fn offset(&self) -> u64 {
        let Progress { queue, splitter, .. } = &self.progress;
        queue.front().map(|&(offset, _)| offset).or(splitter.offset()).unwrap_or(self.lines.offset())
    }

    /// Starts again after the source has been moved to the start of another game. Lines and bytes count from there.
    /// What the file has shown of its encoding and its variant still holds.
    pub fn restart(&mut self) {
        let old = std::mem::take(&mut self.progress).splitter;
        (self.progress.splitter.variant, self.progress.splitter.plies) = (old.variant, old.plies);
        self.lines.restart();
    }

    fn expected(&self) -> Option<Variant> {
        self.progress.splitter.variant.or(self.preferred)
    }

    /// The variant of a position, with a warning if one with other rules fits as well. It does not wait for the rest of the file.
    fn variant_of(&mut self, setup: &Setup, line: usize) -> Result<(Variant, Option<PgnError>), FenError> {
        let has_shape = |variant: &Variant| variant.board().shape() == setup.board().shape();
        if let Some(given) = self.progress.splitter.variant.filter(has_shape) {
            return Ok((given, None));
        }
        let fitting = self.variants.fitting(setup);
        let &first = fitting.first().ok_or_else(|| FenError::UnknownShape(setup.board()))?;
        if first.starts_as(setup) {
            self.evidence.add_tagged(first);
        }
        let Choice { variant, mut rivals } = self.evidence.choose(&fitting, false, self.preferred);
        // 5x5, 6x6 and 8x8 have usual rules, which a position has unless something says otherwise.
        rivals.retain(|rival| rival.board() != variant.board() && variant.board().classic().is_none());
        Ok((variant, self.ambiguity(line, variant, &rivals).filter(|_| Some(variant) != self.preferred)))
    }

    fn ambiguity(&self, line: usize, variant: Variant, rivals: &[Variant]) -> Option<PgnError> {
        let names = Vec::from_iter(rivals.iter().map(|rival| rival.name())).join(" or ");
        let cause = format!(
            "the variant is ambiguous: the game is read as {variant}, but it could be {names}; add a Variant tag, or give {}",
            self.option_name
        );
        (!rivals.is_empty()).then(|| PgnError::new(line, cause))
    }

    fn should_read_on(&self) -> bool {
        match self.progress.queue.front() {
            _ if self.progress.has_ended => false,
            None => true,
            Some((offset, Entry::Open(_, legal))) => {
                let can_read = self.lines.is_ready() || self.may_wait && legal.len() > 1;
                can_read && !self.evidence.is_enough() && self.lines.offset().saturating_sub(*offset) < LOOKAHEAD_BYTES
            }
            Some(_) => false,
        }
    }

    fn read_line(&mut self) {
        let offset = self.lines.offset();
        let failure = match self.lines.next() {
            Some(Ok(line)) => {
                self.accept(line);
                None
            }
            Some(Err(ReadError::Bad { line, cause })) if self.progress.is_pgn == Some(true) => {
                self.progress.splitter.reject_game(Place { line, offset }, cause);
                None
            }
            Some(Err(error)) => Some(error),
            None => {
                self.settle_format(!self.progress.titles.is_empty());
                self.progress.splitter.finish();
                self.progress.has_ended = true;
                None
            }
        };
        if failure.is_some() || !self.lines.is_ready() || self.progress.is_pgn == Some(false) {
            self.progress.splitter.pause();
        }
        self.collect_drafts();
        if let Some(error) = failure {
            self.progress.has_ended = matches!(error, ReadError::Io(_));
            self.progress.queue.push_back((offset, Entry::Done(Box::new(Err(error)))));
        }
    }

    fn accept(&mut self, line: TextLine) {
        let Progress { is_pgn, titles, splitter, .. } = &mut self.progress;
        match is_pgn {
            Some(true) => splitter.push_line(line),
            Some(false) => self.accept_position(&line),
            None if titles.is_empty() && line.text.trim_start().starts_with(';') => splitter.push_line(line),
            None if is_blank_or_remark(&line.text) => {}
            None => {
                let shown = shows_pgn(&line.text).or((titles.len() == MAX_TITLE_LINES).then_some(true));
                titles.push(line);
                shown.into_iter().for_each(|is_pgn| self.settle_format(is_pgn));
            }
        }
    }

    fn settle_format(&mut self, is_pgn: bool) {
        if self.progress.is_pgn.is_none() {
            self.progress.is_pgn = Some(is_pgn);
            if !is_pgn {
                self.progress.splitter.forget_comments();
            }
            std::mem::take(&mut self.progress.titles).into_iter().for_each(|line| self.accept(line));
        }
    }

    /// Reads a FEN or EPD line, or the argument of UCI's `position`, whose moves make it a game.
    fn accept_position(&mut self, line: &TextLine) {
        if is_blank_or_remark(&line.text) || is_diagram(&line.text) {
            return;
        }
        let text = without_label(&line.text);
        let content = parse_fen_in(text, self.expected().unwrap_or_default()).and_then(|setup| {
            let (variant, warning) = self.variant_of(&setup, line.number)?;
            Ok(Content::Position { game: Game::from_setup(variant, &setup)?, id: epd_id(text), warning })
        });
        let record = match content {
            Ok(content) => Ok(Record { line: line.number, content }),
            Err(_) if text.split_whitespace().any(|word| word == "moves") => {
                self.progress.splitter.push_position_command(line, text);
                self.progress.splitter.pause();
                return self.collect_drafts();
            }
            Err(error) => Err(ReadError::Bad { line: line.number, cause: error.to_string() }),
        };
        self.progress.queue.push_back((line.start, Entry::Done(Box::new(record))));
    }

    fn collect_drafts(&mut self) {
        while let Some(draft) = self.progress.splitter.next_draft() {
            let (offset, entry) = (draft.place.offset, self.weigh(draft));
            self.progress.queue.push_back((offset, entry));
        }
    }

    /// Adds a game to the evidence, and reads it if the rest of the file cannot change it.
    fn weigh(&mut self, mut draft: Draft) -> Entry {
        let (named, mut warning) = (draft.named_variant(&self.variants), None);
        if let Ok(Some(variant)) = named {
            self.evidence.add_tagged(variant);
        }
        let start = draft.error.take().map_or(named, Err).and_then(|named| {
            draft.start(named, self.expected(), |setup| {
                let variant;
                (variant, warning) = self.variant_of(setup, draft.place.line)?;
                Ok(variant)
            })
        });
        draft.warnings.splice(..0, warning);
        let read = match start.map(|start| start.or(self.progress.splitter.variant.map(Game::new))) {
            Ok(Some(start)) => self.play(&draft, start).map_err(|rejection| rejection.error),
            Ok(None) => {
                let games = Variant::ALL.into_iter().filter_map(|variant| self.play(&draft, Game::new(variant)).ok());
                let mut games = Vec::from_iter(games);
                let legal = Vec::from_iter(games.iter().map(|pgn| pgn.game.variant()));
                self.evidence.add_untagged(&legal);
                match games.pop() {
                    Some(only) if games.is_empty() && only.plies() >= CONVINCING_PLIES => Ok(only),
                    _ => return Entry::Open(draft, legal),
                }
            }
            Err(error) => Err(error),
        };
        Entry::Done(Box::new(record_of(&draft, read)))
    }

    fn play(&self, draft: &Draft, start: Game) -> Result<PgnGame, Rejection> {
        draft.to_game(start, self.progress.splitter.plies.unwrap_or(usize::MAX))
    }

    /// Reads a game in the variant that the evidence points to.
    fn decide(&self, draft: &Draft, legal: &[Variant]) -> Result<PgnGame, PgnError> {
        let play = |variant| self.play(draft, Game::new(variant));
        let reach = |variant| play(variant).map_or_else(|rejection| rejection.plies, |pgn| pgn.plies());
        let is_convincing = |variant| reach(variant) >= CONVINCING_PLIES;
        let fitting = match self.evidence.leader() {
            Some(leader) if legal.contains(&leader) || !Variant::ALL.into_iter().any(is_convincing) => vec![leader],
            _ if !legal.is_empty() => legal.to_vec(),
            // A game that is legal nowhere gets its error from a variant in which it goes furthest.
            _ => {
                let furthest = Variant::ALL.into_iter().map(reach).max();
                Variant::ALL.into_iter().filter(|&variant| Some(reach(variant)) == furthest).collect()
            }
        };
        let Choice { variant, rivals } = self.evidence.choose(&fitting, draft.has_tags_of_chess(), self.preferred);
        let mut pgn = play(variant).map_err(|rejection| rejection.error)?;
        pgn.warnings.splice(..0, self.ambiguity(draft.place.line, variant, &rivals));
        Ok(pgn)
    }
}

fn record_of(draft: &Draft, read: Result<PgnGame, PgnError>) -> Result<Record, ReadError> {
    let pgn = read.map_err(|PgnError { line, cause }| ReadError::Bad { line, cause })?;
    Ok(Record { line: draft.place.line, content: Content::Game { pgn, is_closed: draft.result.is_some() } })
}

impl Iterator for PgnReader<'_> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.should_read_on() {
            self.read_line();
        }
        Some(match self.progress.queue.pop_front()?.1 {
            Entry::Done(record) => *record,
            Entry::Open(draft, legal) => record_of(&draft, self.decide(&draft, &legal)),
        })
    }
}

impl PgnGame {
    /// The games in a text, as a [`PgnReader`] reads them. A bad one gives an error, and the next is read as usual.
    ///
    /// ```
    /// # use pentachess::*;
    /// let mut games = PgnGame::parse_all("1. d3 exd3 *\n1. d9 *", Some(Variant::Gardner));
    /// assert_eq!(games.next().unwrap()?.game.moves().len(), 2);
    /// assert_eq!(games.next().unwrap().unwrap_err().line, 2);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn parse_all(text: &str, variant: Option<Variant>) -> impl Iterator<Item = Result<Self, PgnError>> {
        PgnReader::new(TextLines::new(io::Cursor::new(text)), variant).map(|record| match record {
            Ok(record) => Ok(record.into_pgn()),
            Err(ReadError::Bad { line, cause }) => Err(PgnError { line, cause }),
            Err(ReadError::Io(error)) => Err(PgnError::new(1, error)),
        })
    }
}

pub fn is_blank_or_remark(text: &str) -> bool {
    let text = text.trim_start();
    text.is_empty() || text.starts_with(['#', ';', '%']) || text.starts_with("//")
}

/// What the command `d` prints round its FEN, here and in other engines.
fn is_diagram(text: &str) -> bool {
    let text = text.trim_start();
    text.contains(" | ") && !text.contains('/')
        || text.replace(' ', "").starts_with("abcde")
        || ["+--", "Key:", "Checkers:", "Sfen:", "Chased:", "Legal uci moves:", "Tablebases "]
            .iter()
            .any(|start| text.starts_with(start))
}

/// Whether a line is PGN or a position, if it is clearly one of them.
fn shows_pgn(text: &str) -> Option<bool> {
    let first_word = without_label(text).split_whitespace().next()?;
    if first_word.starts_with(['[', '{']) || first_word.starts_with("1.") {
        return Some(true);
    }
    (first_word.matches('/').count() >= 3 || first_word.eq_ignore_ascii_case("startpos")).then_some(false)
}
