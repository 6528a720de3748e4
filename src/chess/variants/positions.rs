//! Reading a position for a variant, and finding the variant of a position. A FEN shows a shape, but no rules.

use super::catalog::Variants;
use super::variant::Variant;
use crate::chess::fen::{parse_setup, without_label};
use crate::chess::{Board, FenError, Position, Setup};

impl Variants {
    fn shaped_like(&self, board: Board) -> impl Iterator<Item = Variant> {
        self.iter().filter(move |variant| variant.board().shape() == board.shape())
    }

    /// The variants that a position may be from: those that start so, or if none does, those that have its shape.
    pub(crate) fn fitting(&self, setup: &Setup) -> Vec<Variant> {
        let (starting, others): (Vec<_>, _) =
            self.shaped_like(setup.board()).partition(|variant| variant.starts_as(setup));
        if starting.is_empty() { others } else { starting }
    }

    /// A FEN of any shape, under `preferred` if that has the shape, or else under the first variant that fits.
    pub(in crate::chess) fn read_fen(
        &self,
        fen: &str,
        preferred: Option<Variant>,
    ) -> Result<(Variant, Position), FenError> {
        let setup = parse_fen_in(fen, preferred.unwrap_or_default())?;
        let preferred = preferred.filter(|variant| variant.board().shape() == setup.board().shape());
        let variant = preferred.or_else(|| self.fitting(&setup).first().copied());
        let variant = variant.ok_or_else(|| FenError::UnknownShape(setup.board()))?;
        Ok((variant, variant.admit(setup)?))
    }
}

impl FenError {
    /// The same error, whose advice on another shape of board names those of `variants` that have it.
    #[must_use]
    pub fn among(self, variants: &Variants) -> Self {
        match self {
            Self::OtherBoard { found, variant, .. } => {
                Self::OtherBoard { found, variant, fitting: variants.shaped_like(found).collect() }
            }
            other => other,
        }
    }
}

impl Variant {
    /// Where its games begin.
    pub fn start_position(self) -> Position {
        self.parse_fen(self.start_fen()).expect("every start position is valid")
    }

    pub(crate) fn starts_as(self, setup: &Setup) -> bool {
        let start = self.start_position().setup();
        (start.side_to_move, start.castling) == (setup.side_to_move, setup.castling)
            && start.placement().eq(setup.placement())
    }

    /// The variant that a position belongs to: `preferred` if it has that board, or the built-in one that starts so,
    /// or the board's usual one. Other rules give a variant of the user's that has them.
    pub fn of_position(position: &Position, preferred: Option<Self>) -> Self {
        let has_board = |variant: &Self| variant.board() == position.board();
        let variants = Variants::default();
        let built_in = || variants.fitting(&position.setup()).into_iter().chain(variants.iter()).find(has_board);
        preferred.filter(has_board).or_else(built_in).unwrap_or_else(|| Self::having(position))
    }

    /// Reads a FEN or EPD line that must have the shape of this variant's board, or `startpos`.
    pub fn parse_fen(self, text: &str) -> Result<Position, FenError> {
        self.admit(parse_fen_in(text, self)?)
    }

    /// The same, whether or not the position is valid.
    pub fn parse_setup(self, text: &str) -> Result<Setup, FenError> {
        self.on_own_board(parse_fen_in(text, self)?)
    }

    /// The position under this variant's rules.
    pub(in crate::chess) fn admit(self, setup: Setup) -> Result<Position, FenError> {
        Ok(self.on_own_board(setup)?.validate()?)
    }

    fn on_own_board(self, setup: Setup) -> Result<Setup, FenError> {
        if setup.board().shape() != self.board().shape() {
            let error = FenError::OtherBoard { found: setup.board(), variant: self, fitting: Vec::new() };
            return Err(error.among(&Variants::default()));
        }
        Ok(setup.with_board(self.board()))
    }
}

/// A FEN or `startpos`. It is read on the board of `variant` if it has that shape.
pub fn parse_fen_in(text: &str, variant: Variant) -> Result<Setup, FenError> {
    let text = without_label(text);
    parse_setup(if text.eq_ignore_ascii_case("startpos") { variant.start_fen() } else { text }, Some(variant.board()))
}

impl Position {
    /// Reads a FEN of two to six fields or an EPD line, with or without quotes round it or `Fen:` before it. It gets the
    /// rules of the built-in variant that starts so, or else of the first that has its shape. [`Variant::parse_fen`]
    /// chooses the rules. `startpos` is the start of the default variant.
    pub fn from_fen(text: &str) -> Result<Self, FenError> {
        Ok(Variants::default().read_fen(text, None)?.1)
    }
}
