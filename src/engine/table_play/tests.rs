use std::collections::HashMap;

use super::TablePlayer;
use crate::chess::testing::game_after;
use crate::chess::{Board, Color, Game, Outcome, Piece, Position, Setup, Variant};
use crate::engine::player::{Control, Limits, Line, Player, Report, Request, Score};
use crate::tablebase::{TableValue, Tablebases};

const ROOK_AGAINST_BISHOP: &str = "5/1b3/5/3R1/K1k2 w - -";
const ALL_MOVES: usize = usize::MAX;

fn lines_within(player: &mut TablePlayer, game: &Game, multi_pv: usize, limits: &Limits) -> Vec<Line> {
    let request = Request { game, limits, control: &Control::start(), multi_pv };
    let mut lines = Vec::new();
    let choice = player.choose(&request, &mut |report| {
        if let Report::Line(line) = report {
            lines.push(line);
        }
    });
    assert_eq!(choice, lines.first().map(Line::choice));
    lines
}

fn lines(game: &Game, multi_pv: usize) -> Vec<Line> {
    lines_within(&mut TablePlayer::new(Tablebases::built_in()), game, multi_pv, &Limits::default())
}

fn score(fen: &str, moves: &str) -> Score {
    lines(&game_after(fen, moves), 1)[0].score
}

/// A mate's line ends in that mate, a draw's line in none, and neither goes past the end of the game.
fn check_line(game: &Game, line: &Line) {
    let mut end = game.clone();
    for (ply, &played) in line.pv.iter().enumerate() {
        assert!(ply == 0 || end.outcome().is_none(), "{} {line:?}", game.position().fen());
        assert!(end.position().legal_moves().contains(&played));
        end.play_unchecked(played);
    }
    let mate = matches!(end.outcome(), Some(Outcome::Checkmate { .. }));
    let is_right = match line.score {
        Score::Mate(moves) => mate && line.pv.len() as i32 == if moves > 0 { 2 * moves - 1 } else { -2 * moves },
        Score::Centipawns(_) => !mate && (line.pv.len() > 1 || end.outcome().is_some()),
    };
    assert!(is_right, "{} {line:?}", game.position().fen());
}

fn random_position(men: &str, clock: u32, random: &mut fastrand::Rng) -> Position {
    loop {
        let mut setup = Setup::new(Board::Five);
        setup.side_to_move = Color::ALL[random.usize(..2)];
        setup.halfmove_clock = clock;
        let mut squares: Vec<_> = Board::Five.squares().into_iter().collect();
        random.shuffle(&mut squares);
        for (letter, square) in men.chars().zip(squares) {
            setup.put(Piece::from_letter(letter).unwrap(), square);
        }
        if let Some(position) = setup.validate().ok().filter(|position| !position.legal_moves().is_empty()) {
            return position;
        }
    }
}

/// Plain minimax under the fifty-move rule, which takes the tables' word only once the clock is reset.
fn minimax(position: &Position, drawn: &[u64], known: &mut HashMap<(u64, u32), TableValue>) -> TableValue {
    let (moves, clock) = (position.legal_moves(), position.halfmove_clock());
    if clock == 0 || moves.is_empty() {
        return Tablebases::built_in().probe(position).unwrap();
    } else if clock >= 100 || drawn.contains(&position.key()) {
        return TableValue::Draw;
    } else if let Some(&value) = known.get(&(position.key(), clock)) {
        return value;
    }
    let value = moves.iter().map(|&mv| minimax(&position.after(mv), drawn, known).before_move()).max().unwrap();
    known.insert((position.key(), clock), value);
    value
}

/// Returns how many moves the rules gave another value than the tables.
fn check_against_minimax(player: &mut TablePlayer, game: &Game, drawn: &[u64]) -> usize {
    let (root, mut known, mut changed) = (game.position(), HashMap::new(), 0);
    let lines = lines_within(player, game, ALL_MOVES, &Limits::default());
    assert_eq!(lines.len(), root.legal_moves().len());
    let mut values = Vec::new();
    for line in &lines {
        let after = root.after(line.pv[0]);
        let value = minimax(&after, drawn, &mut known).before_move();
        let expected = match value {
            TableValue::Win(plies) => Score::Mate(plies.div_ceil(2) as i32),
            TableValue::Draw => Score::Centipawns(0),
            TableValue::Loss(plies) => Score::Mate(-(plies as i32) / 2),
        };
        assert_eq!(line.score, expected, "{} {}", root.fen(), line.pv[0]);
        check_line(game, line);
        changed += usize::from(Tablebases::built_in().probe(&after).unwrap().before_move() != value);
        values.push(value);
    }
    assert!(values.iter().rev().is_sorted(), "{}", root.fen());
    assert_eq!(self::lines(game, 1)[0].score, lines[0].score, "{}", root.fen());
    changed
}

#[test]
fn long_mates_come_with_their_whole_line_on_every_board() {
    for (fen, moves) in [(ROOK_AGAINST_BISHOP, 31), ("8/8/8/5k2/8/8/1Q6/K7 w", 10), ("k5/6/1K4/6/6/5R w", 1)] {
        let game = game_after(fen, "");
        let lines = lines(&game, ALL_MOVES);
        assert_eq!(lines[0].score, Score::Mate(moves));
        lines.iter().for_each(|line| check_line(&game, line));
    }
}

#[test]
fn a_mate_is_announced_only_if_it_comes_by_the_hundredth_ply() {
    assert_eq!(score("5/5/2k2/5/KQ3 w - - 89 60", ""), Score::Mate(6));
    assert_eq!(score("5/5/2k2/5/KQ3 w - - 90 60", ""), Score::Centipawns(0));
    assert_eq!(score("k4/5/1K3/5/4R w - - 99 60", ""), Score::Mate(1));
}

#[test]
fn late_on_the_clock_every_move_has_the_value_of_plain_minimax() {
    let (mut random, mut player) = (fastrand::Rng::with_seed(50), TablePlayer::new(Tablebases::built_in()));
    let mut changed = 0;
    for men in ["KRk", "KPk", "KRkb", "KQkr", "KPkp", "KNPk", "Kpkr"].repeat(12) {
        let position = random_position(men, random.u32(91..100), &mut random);
        changed += check_against_minimax(&mut player, &Game::from_position(Variant::Gardner, position), &[]);
    }
    assert!(changed > 100, "{changed}");
}

#[test]
fn positions_that_stood_twice_count_as_draws() {
    let (mut random, mut player) = (fastrand::Rng::with_seed(3), TablePlayer::new(Tablebases::built_in()));
    let (mut games, mut changed) = (0, 0);
    while games < 25 {
        let mut game = Game::from_position(Variant::Gardner, random_position("KQk", 70, &mut random));
        let start = *game.position();
        for _ in 0..4 {
            random.choice(game.position().legal_moves()).into_iter().for_each(|mv| game.play_unchecked(mv));
        }
        if game.position().key() == start.key() {
            let cycle = game.moves().to_vec();
            cycle[..random.usize(..4)].iter().for_each(|&mv| game.play_unchecked(mv));
            let drawn = game.repeatable_keys()[..game.moves().len() - 3].to_vec();
            changed += check_against_minimax(&mut player, &game, &drawn);
            games += 1;
        }
    }
    assert!(changed > 10, "{changed}");
}

#[test]
fn a_mate_announced_late_on_the_clock_is_delivered() {
    let mut player = TablePlayer::new(Tablebases::built_in());
    let mut game = game_after(&format!("{ROOK_AGAINST_BISHOP} 45 60"), "");
    assert!(!Tablebases::built_in().probe(game.position()).unwrap().is_safe_in(game.position()));
    assert_eq!(lines(&game, 1)[0].score, Score::Mate(31));
    while game.outcome().is_none() {
        game.play_unchecked(lines_within(&mut player, &game, 1, &Limits::default())[0].pv[0]);
    }
    assert_eq!((game.outcome().unwrap().winner(), game.moves().len()), (Some(Color::White), 61));
}

#[test]
fn a_search_cut_short_keeps_the_win_but_announces_no_mate() {
    let game = game_after(&format!("{ROOK_AGAINST_BISHOP} 45 60"), "");
    let limits = Limits::default().move_time(std::time::Duration::ZERO);
    let line = lines_within(&mut TablePlayer::new(Tablebases::built_in()), &game, 1, &limits).remove(0);
    assert_eq!(line.score, Score::Centipawns(1000));
    assert_eq!(Tablebases::built_in().probe(&game.position().after(line.pv[0])), Some(TableValue::Loss(60)));
}

#[test]
fn a_drawn_ending_is_played_on_with_its_men() {
    let (mut random, tables) = (fastrand::Rng::with_seed(8), Tablebases::built_in());
    let can_hold_by_capture = |position: &Position| {
        let holds = |reply| tables.probe(&position.after(reply)) == Some(TableValue::Draw);
        position.legal_moves().into_iter().any(|reply| position.captured(reply).is_some() && holds(reply))
    };
    for _ in 0..200 {
        let game = Game::from_position(Variant::Gardner, random_position("KRkn", 0, &mut random));
        let mut draws = lines(&game, ALL_MOVES);
        draws.retain(|line| line.score == Score::Centipawns(0));
        let lively = |line: &Line| {
            let after = game.position().after(line.pv[0]);
            !after.legal_moves().is_empty() && !can_hold_by_capture(&after)
        };
        assert!(draws.iter().map(lively).rev().is_sorted(), "{}", game.position().fen());
    }
}

#[test]
fn only_the_named_moves_are_chosen_from() {
    let game = game_after("k4/5/1K3/5/4R w", "");
    let limits = Limits { search_moves: vec![game.position().parse_move("e1d1").unwrap()], ..Limits::default() };
    let lines = lines_within(&mut TablePlayer::new(Tablebases::built_in()), &game, ALL_MOVES, &limits);
    assert_eq!(lines.iter().map(|line| line.pv[0]).collect::<Vec<_>>(), limits.search_moves);
}

#[test]
fn positions_outside_the_tables_are_left_to_the_search() {
    for fen in ["4k3/8/8/8/8/8/8/4K2R w K", "4k3/8/8/8/8/8/8/3QK2R w -", "k4/p4/5/PP3/K4 w"] {
        assert_eq!(lines(&game_after(fen, ""), 1), []);
    }
}
