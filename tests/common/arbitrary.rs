//! Seeded strategies for FENs, moves and commands: mostly almost right, so that they get far.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(5), failure_persistence: None, max_shrink_iters: 50, ..Config::default() }
}

/// A board of `size` squares a side with both kings, from nearly empty to full. It may be invalid.
pub fn board(size: usize) -> impl Strategy<Value = String> {
    let pieces = select(vec!["QqRrBbNnPp", "Qq", "Q", "Pp", "NnPp"]);
    let squares = (pieces, 0.0..1.0).prop_flat_map(move |(pieces, density)| {
        vec((select(pieces.chars().collect::<Vec<_>>()), proptest::bool::weighted(density)), size * size)
    });
    (squares, 0..size * size, 0..size * size, select(vec!["w", "b"]), 0..120_u32).prop_map(
        move |(squares, white_king, black_king, side, clock)| {
            let letter = |(at, (piece, is_there)): (usize, (char, bool))| match piece {
                _ if at == white_king => 'K',
                _ if at == black_king => 'k',
                'P' | 'p' if at < size || at >= size * (size - 1) => '1',
                _ if is_there => piece,
                _ => '1',
            };
            let letters: Vec<char> = squares.into_iter().enumerate().map(letter).collect();
            let ranks: Vec<String> = letters.chunks(size).map(String::from_iter).collect();
            format!("{} {side} KQkq e6 {clock} 1", ranks.join("/"))
        },
    )
}

/// `text`, or `text` with a character replaced or its end cut off.
fn damaged(text: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    (text, any::<prop::sample::Index>(), any::<char>(), 0..6).prop_map(|(text, place, intruder, harm)| {
        let mut characters: Vec<char> = text.chars().collect();
        let at = place.index(characters.len());
        match harm {
            0 if intruder != '\n' => characters[at] = intruder,
            1 => characters.truncate(at),
            _ => {}
        }
        characters.into_iter().collect()
    })
}

pub fn fen() -> impl Strategy<Value = String> {
    damaged(prop_oneof![3 => board(5), 1 => board(6), 1 => board(8)])
}

pub fn move_text() -> impl Strategy<Value = String> {
    damaged(prop_oneof![
        "[a-eA-E][1-5]-?[a-e][1-5](=?[qrbnkN])?",
        "[a-e]2[a-e]3",
        r"[0-6]{2}-?[0-6]{2}([=(][2-6]\.0[359]\)?)?",
        "[KQRBNb]?[a-h]?[1-8]?x?[a-h][1-8](=[QN])?[+#]?|O-O(-O)?",
    ])
}

fn go() -> impl Strategy<Value = String> {
    let number = "-?[0-9]{1,4}|[0-9]{20}|x|";
    let names = vec!["wtime", "btime", "winc", "binc", "movestogo", "movetime", "depth", "nodes", "mate", "perft"];
    let part = prop_oneof![
        5 => (select(names), number).prop_map(|(name, number)| format!("{name} {number}")),
        1 => "infinite|ponder|joho",
        1 => vec(move_text(), 0..3).prop_map(|moves| format!("searchmoves {}", moves.join(" "))),
    ];
    vec(part, 0..5).prop_map(|parts| format!("go {}", parts.join(" ")))
}

/// One line of input. None of them is `quit`.
pub fn command() -> impl Strategy<Value = String> {
    let start = prop_oneof![Just("startpos".to_owned()), fen().prop_map(|fen| format!("fen {fen}"))];
    prop_oneof![
        4 => go(),
        4 => (start, vec(move_text(), 0..2)).prop_map(|(start, moves)| format!("position {start} moves {}", moves.join(" "))),
        3 => "uci|isready|ucinewgame|stop|ponderhit|d|eval|status|help|debug|debug on",
        1 => "setoption name UCI_Variant value (hpmini|gardner|losalamos|chess|x)",
        1 => "setoption name Style value (Best|MCHESS|SC3|HP67)",
        2 => "setoption name (Hash|Threads|MultiPV|Move Overhead|Level|Skill Level|Tablebases|UCI_ShowWDL|x) value -?[0-9]?",
        1 => "[^\nqQgG]{0,30}",
    ]
}

/// One line of XBoard's protocol, with `ping N` still to be numbered. None of them is `quit`.
#[allow(dead_code)]
pub fn xboard_command() -> impl Strategy<Value = String> {
    let number = "(-?[0-9]{1,4}|[0-9]{20}|0\\.[0-9]|x|)";
    let pattern = |text: String| proptest::string::string_regex(&text).unwrap();
    prop_oneof![
        5 => ("(usermove |usermove |exclude |include |)", move_text()).prop_map(|(name, mv)| name + &mv),
        4 => "usermove ([a-e]2[a-e]3|[a-e]4[a-e]3)",
        6 => r"go|go|\?|ping N|hard|analyze|exit",
        6 => r"force|playother|undo|remove|easy|post|nopost|hint|bk|\.|draw|protover 2|result \*|(ex|in)clude all",
        2 => "new|variant (hpmini|gardner|gardner|losalamos|normal|x)",
        2 => fen().prop_map(|fen| format!("setboard {fen}")),
        3 => pattern(format!("(st|sd|time|otim|nps) {number}|level {number} {number}(:{number})? {number}")),
        1 => "option Style=(Best|MCHESS|SC3|HP67)",
        2 => "(memory |cores |option (MultiPV|Level|Skill Level|Tablebases|Clear Hash|x)=)-?[0-9]?",
        1 => "[^\nqQpP]{0,30}",
    ]
}
