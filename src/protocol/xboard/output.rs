//! The wording of everything that the engine says.

use std::fmt::Display;
use std::time::Duration;

use crate::chess::{FenError, MoveError, Outcome, PieceKind, Position, Variant, Variants};
use crate::engine::Engine;
use crate::engine::player::{Bound, Line, Score};
use crate::protocol::ENGINE_NAME;
use crate::protocol::options::{OptionSpec, OptionType, VARIANT_OPTION, VARIANT_PATH_OPTION};
use crate::protocol::sink::diagnostic;

/// XBoard's name for each variant, and the names under which it knows a board before it is told.
pub fn variant_names(variants: &Variants) -> impl Iterator<Item = (&'static str, Variant)> {
    let known = [
        ("normal", Variant::Chess),
        ("hpmini", Variant::HpMini),
        ("gardner", Variant::Gardner),
        ("losalamos", Variant::LosAlamos),
        ("5x5+0_fairy", Variant::Gardner),
        ("6x6+0_fairy", Variant::LosAlamos),
    ];
    let others = variants.iter().filter(|variant| !Variant::ALL.contains(variant));
    known.into_iter().chain(others.map(|variant| (variant.name(), variant)))
}

pub fn variants_feature(variants: &Variants) -> String {
    format!("variants=\"{}\"", Vec::from_iter(variant_names(variants).map(|(name, _)| name)).join(","))
}

/// Only XBoard knows `xedit`. It also reads past the tab, and so waits for the features in `opening_files.rs`.
const PROBE: &str = "feature xedit=0\tdone=1";
pub const PROBED_FEATURE: &str = "xedit";

pub const UNKNOWN_COMMAND: &str = "unknown command";
/// The lines of an answer to `bk` start with a blank, and an empty one ends it.
pub const NO_BOOK: &str = " pentachess has no opening book.\n";

const FEATURES: &str = "\
feature ping=1 setboard=1 playother=1 usermove=1 time=1 nps=1 analyze=1 exclude=1 memory=1 smp=1
feature debug=1 reuse=1 san=0 colors=0 draw=0 name=0 sigint=0 sigterm=0";

/// UCI's options for which this protocol has commands, or no use.
const NOT_OPTIONS: [&str; 5] = [VARIANT_OPTION, "Hash", "Threads", "Ponder", "UCI_ShowWDL"];

const MATE_SCORE: i32 = 100_000;

// The protocol has no word for the end of an analysis, and a client that wants a depth or a node count reads on until
// a line reaches it. So the last line stands for any depth and any count.
const FINAL_DEPTH: u32 = 999;
const FINAL_NODES: u64 = 999_999_999_999;

pub fn is_option(name: &str) -> bool {
    !NOT_OPTIONS.iter().any(|other| other.eq_ignore_ascii_case(name))
}

/// The answer to `protover`.
pub fn features(engine: &Engine) -> String {
    let variants = variants_feature(engine.variants());
    let options: String = engine
        .options()
        .filter(|option| is_option(option.name))
        .map(|option| format!("feature option=\"{} {}\"\n", option.name, control(&option)))
        .collect();
    format!("feature myname=\"{ENGINE_NAME}\" {variants}\n{FEATURES}\n{options}{PROBE}")
}

fn control(option: &OptionSpec) -> String {
    match &option.option_type {
        OptionType::Button => "-button".to_owned(),
        OptionType::Check { default } => format!("-check {}", u8::from(*default)),
        OptionType::Spin { default, min, max } => format!("-spin {default} {min} {max}"),
        OptionType::Combo { default, choices } => {
            let marked = |choice| format!("{}{choice}", if choice == default { "*" } else { "" });
            format!("-combo {}", choices.iter().map(marked).collect::<Vec<_>>().join(" /// "))
        }
        OptionType::Path => {
            if option.name.ends_with("File") || option.name == VARIANT_PATH_OPTION { "-file " } else { "-path " }
                .to_owned()
        }
    }
}

/// The line from which XBoard learns a board, its pieces and their places. It has standard chess built in.
pub fn setup(variant: Variant) -> Option<String> {
    (variant != Variant::Chess).then(|| setup_under("fairy", &variant.start_position()))
}

pub fn setup_under(parent: &str, position: &Position) -> String {
    let board = position.board();
    let letter = |kind: PieceKind| {
        if kind == PieceKind::King || board.rules().kinds.contains(&kind) { kind.letter() } else { '.' }
    };
    let white = String::from_iter(PieceKind::ALL.map(letter));
    format!("setup ({white}{}) {board}+0_{parent} {}", white.to_lowercase(), position.fen())
}

pub fn error(cause: &str, command: &str) -> String {
    diagnostic(format_args!("Error ({cause}): {command}"))
}

/// XBoard shows this in a window.
pub fn alert(problem: impl Display) -> String {
    format!("tellusererror {}", diagnostic(problem))
}

/// It gives no free text as the reason, as XBoard takes words like "board" there for another kind of error.
pub fn illegal_move(text: &str, error: &MoveError) -> String {
    match error {
        MoveError::Ambiguous => self::error("ambiguous move", text),
        MoveError::NeedsPromotionPiece(_) => diagnostic(format_args!("Illegal move (no such promotion): {text}")),
        _ => diagnostic(format_args!("Illegal move: {text}")),
    }
}

pub fn fen_problem(error: &FenError) -> String {
    match error {
        // Its own text names a UCI option.
        FenError::OtherBoard { found, variant, .. } => {
            format!("the FEN is for the {found} board, but the variant is {variant}")
        }
        _ => error.to_string(),
    }
}

pub fn claim(outcome: Outcome) -> String {
    match outcome {
        Outcome::Checkmate { winner } => format!("{} {{{winner} mates}}", outcome.result()),
        Outcome::Stalemate => format!("{} {{Stalemate}}", outcome.result()),
        _ => match outcome.winner() {
            Some(winner) => format!("{} {{{winner} wins: {}}}", outcome.result(), outcome.reason()),
            None => format!("{} {{Draw by {}}}", outcome.result(), outcome.reason()),
        },
    }
}

pub fn thinking(line: &Line) -> String {
    thinking_at(line, line.depth, line.progress.nodes)
}

/// The best line of an analysis that has nothing left to search.
pub fn final_thinking(line: &Line) -> String {
    thinking_at(line, FINAL_DEPTH, FINAL_NODES)
}

/// The only line of an analysis that cannot start.
pub fn no_analysis(reason: &str) -> String {
    format!("{FINAL_DEPTH} 0 0 {FINAL_NODES} 0 0 0\t({reason})")
}

fn thinking_at(line: &Line, depth: u32, nodes: u64) -> String {
    let score = match line.score {
        Score::Centipawns(centipawns) => centipawns,
        Score::Mate(moves @ 1..) => MATE_SCORE + moves,
        Score::Mate(moves) => -MATE_SCORE + moves,
    };
    let mut words: Vec<String> = line.pv.iter().map(ToString::to_string).collect();
    match line.bound {
        _ if words.is_empty() => words.push("(no legal move)".to_owned()),
        Bound::Lower => words.push("!".to_owned()),
        Bound::Upper => words.push("?".to_owned()),
        Bound::Exact => {}
    }
    let work = &line.progress;
    let required = format!("{depth} {score} {} {nodes}", centiseconds(work.time));
    format!("{required} {} {} {}\t{}", line.selective_depth, work.nodes_per_second(), work.table_hits, words.join(" "))
}

/// The answer to `.`: the work up to the last line, after which none of the `moves` was left at its depth.
pub fn status(line: &Line, moves: usize) -> String {
    format!("stat01: {} {} {} 0 {moves}", centiseconds(line.progress.time), line.progress.nodes, line.depth)
}

fn centiseconds(time: Duration) -> u128 {
    time.as_millis() / 10
}
