//! The prover against positions with known answers and against independent judges.

mod exhaustive;
mod limits;
mod problems;
mod tables;

use super::MateProver;
use crate::chess::{Board, Color, Game, Outcome, Piece, PieceKind, Position, Setup, Variant};
use crate::engine::player::{Choice, Control, Limits, Line, Player, Report, Request, Score};

/// All that the prover said to one request.
struct Proved {
    choice: Option<Choice>,
    /// The last line of each rank.
    lines: Vec<Line>,
    notes: Vec<String>,
}

impl Proved {
    fn distance(&self) -> Option<u32> {
        self.lines.first().map(distance_of)
    }
}

fn distance_of(line: &Line) -> u32 {
    let Score::Mate(moves) = line.score else { panic!("{line:?} is no mate") };
    moves.try_into().unwrap()
}

fn mate_in(moves: u32) -> Limits {
    Limits { mate: Some(moves), ..Limits::default() }
}

fn ask(prover: &mut MateProver, request: &Request) -> Proved {
    let (mut lines, mut notes) = (Vec::<Line>::new(), Vec::new());
    let choice = prover.choose(request, &mut |report| match report {
        Report::Line(line) => {
            lines.truncate(line.rank - 1);
            lines.push(line);
        }
        Report::Note(note) => notes.push(note),
        other => panic!("{other:?}"),
    });
    assert_eq!(choice, lines.first().map(Line::choice));
    Proved { choice, lines, notes }
}

/// Proves to the end, and checks that every line mates in as many moves as it says.
fn solve(prover: &mut MateProver, game: &Game, moves: u32, multi_pv: usize) -> Proved {
    let answer = ask(prover, &Request { game, limits: &mate_in(moves), control: &Control::start(), multi_pv });
    for line in &answer.lines {
        let context = format!("{} {line:?}", game.position().fen());
        let mut played = game.clone();
        for (ply, &next) in line.pv.iter().enumerate() {
            assert!(played.position().legal_moves().contains(&next), "{context}");
            assert!(ply == 0 || played.outcome().is_none(), "{context}");
            played.play_unchecked(next);
        }
        let mate = played.outcome().filter(|outcome| outcome.is_mate());
        assert_eq!(mate.and_then(Outcome::winner), Some(game.position().side_to_move()), "{context}");
        assert_eq!(line.pv.len() as u32, 2 * distance_of(line) - 1, "{context}");
    }
    answer
}

fn first_moves(answer: &Proved) -> Vec<String> {
    answer.lines.iter().map(|line| line.pv[0].to_string()).collect()
}

fn game_from(position: Position) -> Game {
    Game::from_position(Variant::of_position(&position, None), position)
}

/// Random men on random squares, with a move to make. The side to move has `ours` men besides its king.
fn scattered(board: Board, ours: usize, theirs: usize, clock: u32, random: &mut fastrand::Rng) -> Position {
    loop {
        let mut squares: Vec<_> = board.squares().into_iter().collect();
        random.shuffle(&mut squares);
        let mut setup = Setup::new(board);
        setup.side_to_move = Color::ALL[random.usize(..2)];
        setup.halfmove_clock = clock;
        for (color, count) in [(setup.side_to_move, ours), (!setup.side_to_move, theirs)] {
            setup.put(Piece::new(color, PieceKind::King), squares.pop().unwrap());
            for _ in 0..count {
                let kind = random.choice([board.promotions(), &[PieceKind::Pawn]].concat()).unwrap();
                setup.put(Piece::new(color, kind), squares.pop().unwrap());
            }
        }
        if let Some(position) = setup.validate().ok().filter(|position| !position.legal_moves().is_empty()) {
            return position;
        }
    }
}
