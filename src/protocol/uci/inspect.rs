//! The answers to the commands that only look: `d`, `eval`, `status` and `help`.

use serde_json::json;

use crate::chess::{Color, Game, Piece, Position, Square};
use crate::engine::Engine;

pub const HELP: &str = "\
pentachess speaks UCI, the Universal Chess Interface. Its commands:
  uci                                      the engine's name and options
  isready                                  answers readyok
  setoption name NAME [value VALUE]        UCI_Variant is hpmini, gardner, losalamos or chess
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
    let size = position.board().size();
    let row = |cell: &dyn Fn(u8) -> char| (0..size).flat_map(|file| [' ', cell(file)]).collect::<String>();
    let mut lines: Vec<String> = (0..size)
        .rev()
        .map(|rank| {
            let letter = |file| position.piece_on(Square::new(file, rank)).map_or('.', Piece::letter);
            format!("{} |{}", rank + 1, row(&letter))
        })
        .collect();
    lines.push(format!("  +{}", "--".repeat(size.into())));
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
    let side = engine.game().position().side_to_move();
    format!("Evaluation: {:+} cp for {side}, the side to move (network)", engine.evaluate())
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
        "files": position.board().size(),
        "ranks": position.board().size(),
        "fen": position.fen(),
        "side_to_move": color_name(position.side_to_move()),
        "legal_moves": moves.iter().map(|(uci, san)| json!({ "uci": uci, "san": san })).collect::<Vec<_>>(),
        "checkers": checkers(position),
        "outcome": outcome,
        "position_rejected": position_rejected,
    })
    .to_string()
}
