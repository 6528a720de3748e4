//! The prover against the endgame tables, which are worked out backwards from the mates.

use super::*;
use crate::tablebase::{TableValue, Tablebases};

/// Checks the distance of up to `multi_pv` moves, and that each line is best play. Says whether there is a mate.
fn compare(prover: &mut MateProver, position: Position, moves: u32, multi_pv: usize) -> bool {
    let tables = Tablebases::built_in();
    let value_of = |position: &Position, mv| tables.probe(&position.after(mv)).unwrap().before_move();
    let distance = |attack| match value_of(&position, attack) {
        TableValue::Win(plies) if plies < 2 * moves => Some(plies.div_ceil(2)),
        _ => None,
    };
    let mut expected: Vec<u32> = position.legal_moves().into_iter().filter_map(distance).collect();
    expected.sort_unstable();
    expected.truncate(multi_pv);

    let lines = solve(prover, &game_from(position), moves, multi_pv).lines;
    assert_eq!(lines.iter().map(distance_of).collect::<Vec<_>>(), expected, "{}", position.fen());
    for line in &lines {
        let mut reached = position;
        for (ply, &next) in line.pv.iter().enumerate() {
            let plies_left = (line.pv.len() - ply) as u32;
            assert_eq!(value_of(&reached, next), TableValue::mate_in(plies_left), "{} {line:?}", position.fen());
            reached = reached.after(next);
        }
    }
    !lines.is_empty()
}

#[test]
fn four_men_on_the_small_board() {
    let (mut prover, mut random) = (MateProver::new(), fastrand::Rng::with_seed(8));
    let with_mate = (0..200).filter(|n| {
        let ours = 1 + n % 2;
        compare(&mut prover, scattered(Board::Five, ours, 2 - ours, 0, &mut random), 12, 3)
    });
    assert!((80..180).contains(&with_mate.count()));
}

#[test]
fn three_men_on_every_board() {
    let (mut prover, mut random) = (MateProver::new(), fastrand::Rng::with_seed(9));
    for (board, count, moves) in [(Board::Five, 60, 20), (Board::Six, 30, 16), (Board::Eight, 20, 10)] {
        let with_mate = (0..count).filter(|_| compare(&mut prover, scattered(board, 1, 0, 0, &mut random), moves, 2));
        assert!((count / 5..count).contains(&with_mate.count()), "{board}");
    }
}

/// Against a bare king nothing resets the clock, so the table's distance says exactly when the rule bites.
#[test]
fn a_rook_mates_only_if_the_clock_allows() {
    let (mut prover, mut random) = (MateProver::new(), fastrand::Rng::with_seed(10));
    let positions = std::iter::repeat_with(|| scattered(Board::Five, 1, 0, random.u32(84..96), &mut random));
    let mut in_time = 0;
    for position in positions.filter(|position| position.of_kind(PieceKind::Rook).any()).take(100) {
        let value = Tablebases::built_in().probe(&position).unwrap();
        let expected = value.plies().filter(|_| value.is_safe_in(&position)).map(|n| n.div_ceil(2));
        assert_eq!(solve(&mut prover, &game_from(position), 255, 1).distance(), expected, "{}", position.fen());
        in_time += usize::from(expected.is_some());
    }
    assert!((20..80).contains(&in_time), "{in_time}");
}
