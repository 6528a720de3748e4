//! The index of an ending: which entry of its table holds which position.
//!
//! An index is a number of mixed radix. Its digits are the side to move, the pair of kings, and the
//! squares of each group of like men, pawns first. A position and its images share one entry.

use arrayvec::ArrayVec;

use super::Ending;
use super::ending::MAX_MEN;
use super::symmetry::{Mapping, Symmetries};
use crate::chess::PieceKind::Pawn;
use crate::chess::{Bitboard, Color, Piece, Position, Setup, Square, attacks};

/// `CHOOSE[k][n]` is the number of ways to pick `k` of `n` squares.
static CHOOSE: [[u32; 65]; MAX_MEN - 1] = {
    let mut choose = [[0; 65]; MAX_MEN - 1];
    choose[0] = [1; 65];
    let mut cell = 0;
    while cell < (MAX_MEN - 2) * 64 {
        let (k, n) = (cell / 64, cell % 64);
        choose[k + 1][n + 1] = choose[k + 1][n] + choose[k][n];
        cell += 1;
    }
    choose
};

/// The squares of an ending's men, in the order of [`Layout::men`].
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub squares: [Square; MAX_MEN],
    pub side_to_move: Color,
}

/// Like men, which make one digit of the index.
#[derive(Clone, Copy)]
struct Group {
    are_pawns: bool,
    /// Its first place in [`Layout::men`].
    first: usize,
    count: usize,
    radix: usize,
}

#[derive(Clone)]
pub struct Layout {
    pub ending: Ending,
    /// White's king, Black's king, then the groups.
    pub men: ArrayVec<Piece, MAX_MEN>,
    groups: ArrayVec<Group, { MAX_MEN - 2 }>,
    symmetries: &'static Symmetries,
    files: usize,
}

impl Layout {
    pub fn new(ending: &Ending) -> Self {
        let mut men = ArrayVec::from_iter([Piece::WhiteKing, Piece::BlackKing]);
        men.extend(ending.others());
        men[2..].sort_by_key(|piece| piece.kind() != Pawn);
        let (files, all) = (usize::from(ending.board().files()), ending.board().square_count());
        let mut groups = ArrayVec::new();
        let mut first = 2;
        for like in men[2..].chunk_by(Piece::eq) {
            let are_pawns = like[0].kind() == Pawn;
            let squares = if are_pawns { all - 2 * files } else { all - first };
            groups.push(Group { are_pawns, first, count: like.len(), radix: CHOOSE[like.len()][squares] as usize });
            first += like.len();
        }
        Self {
            ending: ending.clone(),
            men,
            groups,
            files,
            symmetries: Symmetries::of(ending.board(), ending.symmetries()),
        }
    }

    pub fn entry_count(&self) -> usize {
        2 * self.symmetries.king_pairs.len() * self.groups.iter().map(|group| group.radix).product::<usize>()
    }

    /// The men of a position of this ending. With `swap_colors`, Black's men stand for White's.
    #[inline]
    pub fn placement_of(&self, position: &Position, swap_colors: bool) -> Placement {
        let seen = |color: Color| if swap_colors { !color } else { color };
        let mut squares = [Square::new(0, 0); MAX_MEN];
        let mut unplaced = position.occupied();
        for (square, piece) in squares.iter_mut().zip(&self.men) {
            let found = (position.pieces(seen(piece.color()), piece.kind()) & unplaced).lowest();
            unplaced ^= found.bit();
            *square = if swap_colors { position.board().flip_rank(found) } else { found };
        }
        Placement { squares, side_to_move: seen(position.side_to_move()) }
    }

    /// The entry of men on different squares, whose kings do not touch.
    #[inline]
    pub fn entry(&self, placement: &Placement) -> usize {
        let orientation = self.symmetries.orientation(placement.squares[0], placement.squares[1]);
        let head = placement.side_to_move.index() * self.symmetries.king_pairs.len() + usize::from(orientation.pair);
        let index_under = |mapping: u8| self.index(head, placement, &self.symmetries.mappings[usize::from(mapping)]);
        let [first, second] = orientation.mappings;
        let index = index_under(first);
        if first == second { index } else { index.min(index_under(second)) }
    }

    #[inline(always)]
    fn index(&self, head: usize, placement: &Placement, mapping: &Mapping) -> usize {
        let bit = |place: usize| 1_u64 << mapping[placement.squares[place].index()];
        let mut earlier = bit(0) | bit(1);
        let mut index = head;
        for group in &self.groups {
            let choice = |men: u64| {
                let below = !men & men.wrapping_sub(1);
                let skipped = if group.are_pawns { self.files } else { (earlier & below).count_ones() as usize };
                men.trailing_zeros() as usize - skipped
            };
            let mut men = bit(group.first);
            let mut digit = choice(men);
            if group.count > 1 {
                men = (group.first..group.first + group.count).map(bit).sum();
                let mut rest = men;
                digit = 0;
                for ways in &CHOOSE[1..=group.count] {
                    digit += ways[choice(rest)] as usize;
                    rest &= rest - 1;
                }
            }
            index = index * group.radix + digit;
            earlier |= men;
        }
        index
    }

    /// The men that an index describes. They need not make a legal position.
    fn placement(&self, mut index: usize) -> Placement {
        let mut digits = [0; MAX_MEN - 2];
        for (digit, group) in digits.iter_mut().zip(&self.groups).rev() {
            (index, *digit) = (index / group.radix, (index % group.radix) as u32);
        }
        let pairs = &self.symmetries.king_pairs;
        let mut squares = [Square::new(0, 0); MAX_MEN];
        squares[..2].copy_from_slice(&pairs[index % pairs.len()]);
        for (mut digit, group) in digits.into_iter().zip(&self.groups) {
            for k in (1..=group.count).rev() {
                let choice = if k == 1 { digit as usize } else { CHOOSE[k].partition_point(|&ways| ways <= digit) - 1 };
                digit -= CHOOSE[k][choice];
                squares[group.first + k - 1] = self.chosen_square(group, choice, &squares);
            }
        }
        Placement { squares, side_to_move: Color::ALL[index / pairs.len()] }
    }

    /// A pawn counts the squares from the second rank on, a piece those that earlier men leave free.
    fn chosen_square(&self, group: &Group, choice: usize, men: &[Square]) -> Square {
        let squares = &self.symmetries.squares;
        if group.are_pawns {
            return squares[choice + self.files];
        }
        let taken: Bitboard = men[..group.first].iter().copied().collect();
        squares[taken.into_iter().fold(choice, |number, man| number + usize::from(man <= squares[number]))]
    }

    fn occupied(&self, placement: &Placement) -> Bitboard {
        placement.squares[..self.men.len()].iter().copied().collect()
    }

    /// The men of an entry that holds a legal position. No probe ever reads the other entries.
    pub fn legal_placement(&self, index: usize) -> Option<Placement> {
        Some(self.placement(index)).filter(|placement| self.is_legal(placement) && self.entry(placement) == index)
    }

    fn is_legal(&self, placement: &Placement) -> bool {
        let occupied = self.occupied(placement);
        let mut attacked = Bitboard::EMPTY;
        for (&piece, &square) in self.men.iter().zip(&placement.squares).skip(2) {
            if piece.color() == placement.side_to_move {
                attacked |= attacks::of_piece(self.ending.board(), piece, square, occupied);
            }
        }
        let waiting_king = placement.squares[(!placement.side_to_move).index()];
        occupied.len() as usize == self.men.len() && !attacked.contains(waiting_king)
    }

    /// The position of a legal entry. `swap_colors` undoes that of [`Self::placement_of`].
    pub fn position(&self, placement: &Placement, swap_colors: bool) -> Position {
        let board = self.ending.board();
        let seen = |color: Color| if swap_colors { !color } else { color };
        let mut setup = Setup::new(board);
        setup.side_to_move = seen(placement.side_to_move);
        for (piece, &square) in self.men.iter().zip(&placement.squares) {
            let square = if swap_colors { board.flip_rank(square) } else { square };
            setup.put(Piece::new(seen(piece.color()), piece.kind()), square);
        }
        setup.validate().expect("a legal entry is a valid position")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_index_survives_its_position_and_its_mirror_image_with_up_to_six_men() {
        let mut random = fastrand::Rng::with_seed(5);
        for name in ["KQK", "KPKP", "KRRKB", "KPPPK", "KQRKBN", "KNNNNK", "KRPPKP", "KBBKNN"] {
            let layout = Layout::new(&Ending::on_five(name));
            let mut checked = 0;
            while checked < 2000 {
                let index = random.usize(..layout.entry_count());
                let placement = layout.placement(index);
                if !layout.is_legal(&placement) {
                    continue;
                }
                let entry = layout.entry(&placement);
                let [first, second] =
                    layout.symmetries.orientation(placement.squares[0], placement.squares[1]).mappings;
                assert!(entry == index || first != second && entry < index, "{name} {index}");
                let mirrored = Placement {
                    squares: placement.squares.map(|square| layout.ending.board().flip_file(square)),
                    ..placement
                };
                let swap_colors = random.bool();
                let position = layout.position(&mirrored, swap_colors);
                assert_eq!(layout.entry(&layout.placement_of(&position, swap_colors)), entry, "{}", position.fen());
                checked += 1;
            }
        }
    }
}
