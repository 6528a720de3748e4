//! The wording of everything that the engine says.

use std::fmt::Display;

use serde_json::json;
use vampirc_uci::{UciInfoAttribute, UciMessage, UciMove, UciOptionConfig, UciPiece, UciSquare};

use crate::chess::{Color, Game, Move, Piece, PieceKind, Position, Square, Variant};
use crate::engine::Engine;
use crate::engine::player::{Bound, Line, Report, Score, Wdl};
use crate::protocol::ENGINE_NAME;
use crate::protocol::options::{OptionSpec, OptionType};
use crate::protocol::sink::diagnostic;

const PLACE_AFTER_SCORE: usize = 4;

pub fn note(text: impl Display) -> String {
    UciMessage::info_string(text.to_string()).to_string()
}

pub fn diagnosis(problem: impl Display) -> String {
    note(format_args!("ERROR: {}", diagnostic(problem)))
}

/// The answer to `uci`.
pub fn introduction(engine: &Engine) -> String {
    let mut messages = vec![UciMessage::id_name(ENGINE_NAME), UciMessage::id_author("the pentachess contributors")];
    messages.extend(engine.options().map(|option| UciMessage::Option(option_config(option))));
    #[cfg(feature = "tune")]
    messages.extend(crate::engine::tuning::values().map(|(name, value)| {
        let [default, min, max] = [value.into(), -100_000, 100_000].map(Some);
        UciMessage::Option(UciOptionConfig::Spin { name: name.to_owned(), default, min, max })
    }));
    messages.iter().map(|message| format!("{message}\n")).chain([UciMessage::UciOk.to_string()]).collect()
}

fn option_config(OptionSpec { name, option_type }: OptionSpec) -> UciOptionConfig {
    let name = name.to_owned();
    match option_type {
        OptionType::Button => UciOptionConfig::Button { name },
        OptionType::Check { default } => UciOptionConfig::Check { name, default: Some(default) },
        OptionType::Spin { default, min, max } => {
            let [default, min, max] = [default, min, max].map(|number| Some(number.into()));
            UciOptionConfig::Spin { name, default, min, max }
        }
        OptionType::Combo { default, choices } => {
            let var = choices.into_iter().map(str::to_owned).collect();
            UciOptionConfig::Combo { name, default: Some(default.to_owned()), var }
        }
        OptionType::Path => UciOptionConfig::String { name, default: Some("<empty>".to_owned()) },
    }
}

/// The line from which XBoard learns the board.
pub fn variant(variant: Variant) -> String {
    let ((files, ranks), start) = (variant.board().shape(), variant.start_fen());
    note(format_args!("variant {variant} files {files} ranks {ranks} pocket 0 template fairy startpos {start}"))
}

pub fn report(report: &Report, shows_wdl: bool) -> String {
    match report {
        Report::Line(line) => UciMessage::Info(attributes(line, shows_wdl)).to_string(),
        Report::Note(text) => note(text),
        Report::Problem(text) => diagnosis(text),
        Report::Finished(Some(result)) => {
            UciMessage::BestMove { best_move: uci_move(result.best), ponder: result.ponder.map(uci_move) }.to_string()
        }
        Report::Finished(None) => "bestmove (none)".to_owned(),
    }
}

fn attributes(line: &Line, shows_wdl: bool) -> Vec<UciInfoAttribute> {
    let small = |number: u32| number.try_into().unwrap_or(u8::MAX);
    let depth = UciInfoAttribute::Depth(small(line.depth));
    let bound = match line.bound {
        Bound::Exact => "",
        Bound::Lower => " lowerbound",
        Bound::Upper => " upperbound",
    };
    // vampirc-uci's own mates end at 127 moves.
    let score = match line.score {
        Score::Centipawns(centipawns) => format!("cp {centipawns}{bound}"),
        Score::Mate(moves) => format!("mate {moves}{bound}"),
    };
    let score = UciInfoAttribute::Any("score".to_owned(), score);
    if line.pv.is_empty() {
        return vec![depth, score];
    }
    let mut attributes = vec![
        depth,
        UciInfoAttribute::SelDepth(small(line.selective_depth)),
        UciInfoAttribute::MultiPv(line.rank as u16),
        score,
        UciInfoAttribute::Nodes(line.progress.nodes),
        UciInfoAttribute::Nps(line.progress.nodes_per_second()),
        UciInfoAttribute::HashFull(line.progress.hashfull),
        UciInfoAttribute::TbHits(line.progress.table_hits),
        UciInfoAttribute::Time(vampirc_uci::Duration::milliseconds(line.progress.time.as_millis() as i64)),
        UciInfoAttribute::Pv(line.pv.iter().copied().map(uci_move).collect()),
    ];
    if shows_wdl {
        let Wdl { wins, draws, losses } = line.wdl;
        attributes
            .insert(PLACE_AFTER_SCORE, UciInfoAttribute::Any("wdl".to_owned(), format!("{wins} {draws} {losses}")));
    }
    attributes
}

fn uci_move(mv: Move) -> UciMove {
    let square = |square: Square| UciSquare::from(square.file_letter(), square.rank() + 1);
    let promotion = mv.promotion().map(|kind| match kind {
        PieceKind::Knight => UciPiece::Knight,
        PieceKind::Bishop => UciPiece::Bishop,
        PieceKind::Rook => UciPiece::Rook,
        _ => UciPiece::Queen,
    });
    UciMove { from: square(mv.from()), to: square(mv.to()), promotion }
}

pub const HELP: &str = "\
pentachess speaks UCI, the Universal Chess Interface. Its commands:
  uci                                      the engine's name and options
  isready                                  answers readyok
  setoption name NAME [value VALUE]        UCI_Variant is a name from the answer to uci
  ucinewgame                               forgets earlier searches
  position startpos|fen FEN [moves ...]    moves as d2d3, c4d5q or Nc3, and on 5x5 as 44-34 or 23-14(5.09)
  go [LIMIT ...]                           searches, and answers bestmove. The limits:
      wtime MS btime MS winc MS binc MS movestogo N movetime MS
      depth N nodes N mate N searchmoves MOVE ... infinite ponder
  stop                                     forces the move
  ponderhit                                starts the clock of a go ponder
  go perft N                               counts the move sequences of N plies
  d                                        shows the board, its FEN and the pieces that give check
  eval                                     judges the position without a search
  status                                   the position, its legal moves and its outcome, as JSON
  help                                     this text
  quit                                     exits at once; a script should end its input instead
If the first command is 'xboard', it speaks XBoard's protocol instead.
To play a game by hand, run 'pentachess play'.";

pub fn diagram(position: &Position) -> String {
    let (files, ranks) = position.board().shape();
    let row = |cell: &dyn Fn(u8) -> char| (0..files).flat_map(|file| [' ', cell(file)]).collect::<String>();
    let mut lines: Vec<String> = (0..ranks)
        .rev()
        .map(|rank| {
            let letter = |file| position.piece_on(Square::new(file, rank)).map_or('.', Piece::letter);
            format!("{} |{}", rank + 1, row(&letter))
        })
        .collect();
    lines.push(format!("  +{}", "--".repeat(files.into())));
    lines.push(format!("   {}", row(&|file| Square::new(file, 0).file_letter())));
    lines.push(format!("Fen: {}", position.fen()));
    // Scripts written for Stockfish read up to this line.
    lines.push(format!("Checkers: {}", checkers(position).join(" ")));
    lines.join("\n")
}

fn checkers(position: &Position) -> Vec<String> {
    position.checkers().into_iter().map(|square| square.to_string()).collect()
}

pub fn evaluation(engine: &Engine) -> String {
    let position = engine.game().position();
    if position.king_square(position.side_to_move()).is_none() {
        return "Evaluation: none, as the king is captured".to_owned();
    }
    let judge =
        if engine.settings().networks.for_board(position.board()).is_some() { "network" } else { "hand-written" };
    format!("Evaluation: {:+} cp for {}, the side to move ({judge})", engine.evaluate(), position.side_to_move())
}

pub fn status(game: &Game, position_rejected: bool) -> String {
    let position = game.position();
    let color_name = |color: Color| color.to_string().to_lowercase();
    let mut moves: Vec<_> = position.legal_moves().into_iter().map(|mv| (mv.to_string(), position.san(mv))).collect();
    moves.sort();
    let outcome = game.outcome().map(|outcome| {
        json!({ "result": outcome.result(), "winner": outcome.winner().map(color_name), "reason": outcome.reason() })
    });
    json!({
        "variant": game.variant().name(),
        "files": position.board().files(),
        "ranks": position.board().ranks(),
        "fen": position.fen(),
        "side_to_move": color_name(position.side_to_move()),
        "legal_moves": moves.iter().map(|(uci, san)| json!({ "uci": uci, "san": san })).collect::<Vec<_>>(),
        "checkers": checkers(position),
        "outcome": outcome,
        "position_rejected": position_rejected,
    })
    .to_string()
}
