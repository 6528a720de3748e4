//! Arrangements: where the men beside the kings stand. Each has a grid for either side to move.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use super::grid::cell;
use crate::chess::PieceKind::{King, Pawn};
use crate::chess::{Bitboard, Board, Color, Piece, Position, Setup, Square, attacks};
use crate::tablebase::MAX_MEN;
use crate::tablebase::layout::{Layout, Placement};

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Arrangement(pub ArrayVec<(Piece, Square), { MAX_MEN - 2 }>);

impl Arrangement {
    #[inline(always)]
    pub fn squares_of(&self, side: Color) -> Bitboard {
        self.0.iter().filter(|(piece, _)| piece.color() == side).map(|&(_, square)| square).collect()
    }

    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.0.iter().map(|&(_, square)| square).collect()
    }

    pub fn pawns(&self) -> impl Iterator<Item = &(Piece, Square)> {
        self.0.iter().filter(|(piece, _)| piece.kind() == Pawn)
    }

    /// Where a man could move, were there no kings.
    #[inline(always)]
    pub fn targets(&self, board: Board, (piece, from): (Piece, Square)) -> Bitboard {
        let (side, occupied) = (piece.color(), self.occupied());
        let attacked = attacks::of_piece(board, piece, from, occupied);
        if piece.kind() != Pawn {
            return attacked & !self.squares_of(side);
        }
        let step = |from| attacks::forward(side, from) & !occupied;
        let single = step(from.bit());
        let may_leap = board.rules().double_steps[side.index()].contains(from);
        attacked & self.squares_of(!side) | if may_leap { single | step(single) } else { single }
    }

    /// The pawns that could take en passant after a quiet move of `side`, were there no kings.
    #[inline(always)]
    pub fn en_passant_takers(&self, board: Board, side: Color, from: Square, to: Square) -> Bitboard {
        let pawn = Piece::new(side, Pawn);
        if !board.has_en_passant() || from.rank().abs_diff(to.rank()) != 2 || !self.0.contains(&(pawn, from)) {
            return Bitboard::EMPTY;
        }
        let theirs: Bitboard = self.pawns().filter(|(man, _)| *man != pawn).map(|&(_, square)| square).collect();
        theirs & attacks::pawn(board, side, from.offset(side.pawn_step()))
    }

    /// The men after a move that takes nothing.
    pub fn after(&self, from: Square, to: Square) -> Self {
        Self(self.0.iter().map(|&(piece, square)| (piece, if square == from { to } else { square })).collect())
    }

    /// The position of a legal cell, whose kings are that of `mover` and the other.
    pub fn position(&self, board: Board, mover: Color, own: Square, other: Square) -> Position {
        let mut setup = Setup::new(board);
        setup.side_to_move = mover;
        let kings = [(Piece::new(mover, King), own), (Piece::new(!mover, King), other)];
        self.0.iter().copied().chain(kings).for_each(|(piece, square)| setup.put(piece, square));
        setup.validate().expect("a legal cell is a valid position")
    }

    /// Visits the kings of every legal position: first that of `mover`, then the other.
    #[inline(always)]
    pub fn for_each_legal(&self, board: Board, mover: Color, mut visit: impl FnMut(Square, Square)) {
        let occupied = self.occupied();
        for own in board.squares() & !occupied {
            let blockers = occupied | own.bit();
            let mut barred = blockers | attacks::king(board, own);
            for &(piece, square) in self.0.iter().filter(|(piece, _)| piece.color() == mover) {
                barred |= attacks::of_piece(board, piece, square, blockers);
            }
            for other in board.squares() & !barred {
                visit(own, other);
            }
        }
    }

    /// Visits the cell and the table's index of every legal position. With `swap_colors`, the table has Black's
    /// men as White's.
    #[inline(always)]
    pub fn for_each_entry(
        &self,
        mover: Color,
        (layout, swap_colors): (&Layout, bool),
        mut visit: impl FnMut(usize, usize),
    ) {
        let board = layout.ending.board();
        let seen_color = |color: Color| if swap_colors { !color } else { color };
        let seen = |square: Square| if swap_colors { board.flip_rank(square) } else { square };
        let mut placement = Placement { squares: [Square::new(0, 0); MAX_MEN], side_to_move: seen_color(mover) };
        let mut unplaced = self.0.clone();
        for (square, wanted) in placement.squares.iter_mut().zip(&layout.men).skip(2) {
            let wanted = Piece::new(seen_color(wanted.color()), wanted.kind());
            let found = unplaced.iter().position(|&(piece, _)| piece == wanted).expect("the table has these men");
            *square = seen(unplaced.swap_remove(found).1);
        }
        self.for_each_legal(
            board,
            mover,
            #[inline(always)]
            |own, other| {
                placement.squares[seen_color(mover).index()] = seen(own);
                placement.squares[seen_color(!mover).index()] = seen(other);
                visit(cell(board, mover, own, other), layout.entry(&placement));
            },
        );
    }
}

/// Leads from any arrangement to the one that stands for it.
#[derive(Clone, Copy, Default)]
pub struct Link {
    pub number: u32,
    /// What turns the first into the second.
    pub symmetry: u8,
}

/// One of each set of an ending's arrangements that are images of each other.
pub struct Arrangements {
    /// Those with the same pawns are together, and every pawn move leads to an earlier one.
    pub list: Vec<Arrangement>,
    /// How many each stands for.
    pub images: Vec<u8>,
    /// By the men's squares, as the digits of a number.
    links: Vec<Link>,
    board: Board,
}

impl Arrangements {
    pub fn new(layout: &Layout) -> Self {
        let board = layout.ending.board();
        let mut all = vec![Arrangement(ArrayVec::new())];
        for &piece in &layout.men[2..] {
            let squares = if piece.kind() == Pawn { board.squares() & !board.end_ranks() } else { board.squares() };
            let extend = |men: Arrangement| {
                let free = squares & !men.occupied();
                free.into_iter()
                    .map(move |square| Arrangement(men.0.iter().copied().chain([(piece, square)]).collect()))
            };
            all = all.into_iter().flat_map(extend).collect();
        }
        let advance = |men: &Arrangement| -> u8 {
            men.pawns().map(|(pawn, square)| board.relative_rank(pawn.color(), square.rank())).sum()
        };
        // The sort is stable, so each set's lowest code still comes before its images.
        all.sort_by_cached_key(|men| Reverse(advance(men)));

        let symmetries = layout.ending.symmetries();
        let links = vec![Link::default(); board.square_count().pow(layout.men.len() as u32 - 2)];
        let mut this = Self { list: Vec::new(), images: Vec::new(), links, board };
        for men in all {
            let code = this.code(&men);
            let images = (0..symmetries).map(|symmetry| (this.code(&this.image(&men, symmetry)), symmetry));
            let (lowest, symmetry) = images.min().expect("the identity is a symmetry");
            let is_in_order = this.image(&men, 0) == men;
            if lowest == code {
                this.links[code].number = this.list.len() as u32;
                this.list.push(men);
                this.images.push(0);
            }
            let number = this.links[lowest].number;
            this.links[code] = Link { number, symmetry };
            this.images[number as usize] += u8::from(is_in_order);
        }
        this
    }

    #[inline(always)]
    fn code(&self, men: &Arrangement) -> usize {
        let board = self.board;
        men.0.iter().fold(0, |code, (_, square)| code * board.square_count() + board.number_of(*square))
    }

    /// The men under a symmetry, with like men in the order of their squares.
    fn image(&self, men: &Arrangement, symmetry: u8) -> Arrangement {
        let mut image = men.clone();
        image.0.iter_mut().for_each(|(_, square)| *square = self.board.image(*square, symmetry));
        image.0.chunk_by_mut(|a, b| a.0 == b.0).for_each(|like| like.sort_unstable_by_key(|&(_, square)| square));
        image
    }

    /// Visits the origin, the target and the result of each move of `side` that neither captures nor promotes.
    #[inline(always)]
    pub fn for_each_quiet_move(&self, number: usize, side: Color, mut visit: impl FnMut(Square, Square, Link)) {
        let (board, men) = (self.board, &self.list[number]);
        let (code, mut stride) = (self.code(men), 1);
        for &(piece, from) in men.0.iter().rev() {
            if piece.color() == side {
                let promotions = if piece.kind() == Pawn { board.end_ranks() } else { Bitboard::EMPTY };
                for to in men.targets(board, (piece, from)) & !men.occupied() & !promotions {
                    visit(from, to, self.links[code + board.number_of(to) * stride - board.number_of(from) * stride]);
                }
            }
            stride *= board.square_count();
        }
    }
}
