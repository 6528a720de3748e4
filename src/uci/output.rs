//! Everything that the engine says, and the one place where it is written.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use vampirc_uci::{UciInfoAttribute, UciMessage, UciMove, UciOptionConfig, UciPiece, UciSquare};

use crate::chess::{Move, PieceKind, Square, Variant};
use crate::engine::{Engine, OPTIONS, OptionKind};
use crate::eval::Odds;
use crate::player::{Choice, Line, Report, Score};

/// Users' words are quoted in diagnostics, and may be as long as a whole line.
const MAX_QUOTED_CHARACTERS: usize = 200;
const MAX_DIAGNOSTIC_CHARACTERS: usize = 900;

const PLACE_AFTER_SCORE: usize = 4;

static IS_CLOSED: AtomicBool = AtomicBool::new(false);

/// Whether nobody is reading any more.
pub fn is_closed() -> bool {
    IS_CLOSED.load(Relaxed)
}

/// Writes one or more lines in one piece, so that two threads' lines never mix.
pub fn say(text: impl Display) {
    let text = format!("{text}\n");
    log::trace!("> {}", text.trim_end());
    let mut stdout = io::stdout().lock();
    if stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()).is_err() {
        IS_CLOSED.store(true, Relaxed);
    }
}

pub fn note(text: impl Display) {
    say(UciMessage::info_string(text.to_string()));
}

/// One line, of bounded length, whatever `problem` quotes.
pub fn diagnose(problem: impl Display) {
    let text = problem.to_string().replace(|c: char| c.is_control() || c.is_whitespace(), " ");
    let words: Vec<String> = text.split(' ').map(|word| shortened(word, MAX_QUOTED_CHARACTERS)).take(500).collect();
    let text = shortened(&words.join(" "), MAX_DIAGNOSTIC_CHARACTERS);
    log::warn!("{text}");
    note(format_args!("ERROR: {text}"));
}

fn shortened(text: &str, characters: usize) -> String {
    text.char_indices().nth(characters).map_or_else(|| text.to_owned(), |(end, _)| format!("{}...", &text[..end]))
}

/// The answer to `uci`.
pub fn introduce(engine: &Engine) {
    say(UciMessage::id_name(concat!("pentachess ", env!("CARGO_PKG_VERSION"))));
    say(UciMessage::id_author("the pentachess contributors"));
    for (name, kind) in OPTIONS {
        say(UciMessage::Option(option_config(engine, (*name).to_owned(), kind)));
    }
    #[cfg(feature = "tune")]
    for (name, value) in crate::tuning::values() {
        say(format_args!("option name {name} type spin default {value} min -100000 max 100000"));
    }
    say(UciMessage::UciOk);
}

fn option_config(engine: &Engine, name: String, kind: &OptionKind) -> UciOptionConfig {
    match *kind {
        OptionKind::Button { .. } => UciOptionConfig::Button { name },
        OptionKind::Check { default, .. } => UciOptionConfig::Check { name, default: Some(default) },
        OptionKind::Spin { default, min, max, .. } => {
            UciOptionConfig::Spin { name, default: Some(default.into()), min: Some(min.into()), max: Some(max.into()) }
        }
        OptionKind::Combo { current, choices, .. } => {
            let var = choices().into_iter().map(str::to_owned).collect();
            UciOptionConfig::Combo { name, default: Some(current(engine).to_owned()), var }
        }
        OptionKind::Path { .. } => UciOptionConfig::String { name, default: Some("<empty>".to_owned()) },
    }
}

/// The line from which XBoard learns the board.
pub fn announce_variant(variant: Variant) {
    let (size, start) = (variant.board().size(), variant.start_fen());
    note(format_args!("variant {variant} files {size} ranks {size} pocket 0 template fairy startpos {start}"));
}

pub fn report(report: &Report, odds: Option<Odds>) {
    match report {
        Report::Line(line) => say(UciMessage::Info(attributes(line, odds))),
        Report::Note(text) => note(text),
        Report::Problem(text) => diagnose(text),
    }
}

fn attributes(line: &Line, odds: Option<Odds>) -> Vec<UciInfoAttribute> {
    let small = |number: u32| number.try_into().unwrap_or(u8::MAX);
    let depth = UciInfoAttribute::Depth(small(line.depth));
    let score = match line.score {
        Score::Centipawns(centipawns) => UciInfoAttribute::from_centipawns(centipawns),
        // vampirc-uci's own mates end at 127 moves.
        Score::Mate(moves) => UciInfoAttribute::Any("score".to_owned(), format!("mate {moves}")),
    };
    if line.moves.is_empty() {
        return vec![depth, score];
    }
    let mut attributes = vec![
        depth,
        UciInfoAttribute::SelDepth(small(line.selective_depth)),
        UciInfoAttribute::MultiPv(line.rank as u16),
        score,
        UciInfoAttribute::Nodes(line.progress.nodes),
        UciInfoAttribute::Nps(line.progress.nodes_per_second()),
        UciInfoAttribute::HashFull(line.progress.hash_full),
        UciInfoAttribute::TbHits(line.progress.table_hits),
        UciInfoAttribute::Time(vampirc_uci::Duration::milliseconds(line.progress.time.as_millis() as i64)),
        UciInfoAttribute::Pv(line.moves.iter().copied().map(uci_move).collect()),
    ];
    if let Some(odds) = odds {
        let [wins, draws, losses] = match line.score {
            Score::Centipawns(centipawns) => odds.per_mille(centipawns),
            Score::Mate(moves) => {
                if moves > 0 {
                    [1000, 0, 0]
                } else {
                    [0, 0, 1000]
                }
            }
        };
        attributes
            .insert(PLACE_AFTER_SCORE, UciInfoAttribute::Any("wdl".to_owned(), format!("{wins} {draws} {losses}")));
    }
    attributes
}

pub fn best_move(choice: Option<Choice>) {
    match choice {
        Some(Choice { best, ponder, .. }) => {
            say(UciMessage::BestMove { best_move: uci_move(best), ponder: ponder.map(uci_move) });
        }
        None => say("bestmove (none)"),
    }
}

fn uci_move(legal: Move) -> UciMove {
    let square = |square: Square| UciSquare::from(square.file_letter(), square.rank() + 1);
    let promotion = legal.promotion().map(|kind| match kind {
        PieceKind::Knight => UciPiece::Knight,
        PieceKind::Bishop => UciPiece::Bishop,
        PieceKind::Rook => UciPiece::Rook,
        _ => UciPiece::Queen,
    });
    UciMove { from: square(legal.from()), to: square(legal.to()), promotion }
}
