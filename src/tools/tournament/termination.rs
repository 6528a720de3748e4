//! Why a game ended, in the words that scripts written for cutechess-cli look for.

use std::fmt;

use super::engine::Fault;
use super::tags::DOUBLE_FORFEIT;
use crate::chess::pgn::GameResult;
use crate::chess::{Color, Outcome, Position};

/// How far forced moves are followed, to see whether they take away the last chance of a mate.
const FORCED_PLIES: u32 = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Termination {
    Rules(Outcome),
    Adjudicated {
        winner: Option<Color>,
    },
    Tables {
        winner: Option<Color>,
    },
    MoveLimit,
    /// Neither engine has started, so neither scores.
    DoubleForfeit,
    Forfeit {
        side: Color,
        fault: Fault,
        is_drawn: bool,
    },
}

impl Termination {
    /// As in the laws of chess, a side that cannot mate does not win by the other's late or illegal move.
    pub fn forfeit(side: Color, fault: Fault, position: &Position) -> Self {
        let is_drawn = name_as_draw(&fault).is_some() && !may_mate(position, !side, FORCED_PLIES);
        Self::Forfeit { side, fault, is_drawn }
    }

    pub fn result(&self) -> GameResult {
        match *self {
            Self::Rules(outcome) => outcome.into(),
            Self::Adjudicated { winner } | Self::Tables { winner } => winner.map_or(GameResult::Draw, GameResult::Win),
            Self::MoveLimit | Self::Forfeit { is_drawn: true, .. } => GameResult::Draw,
            Self::Forfeit { side, .. } => GameResult::Win(!side),
            Self::DoubleForfeit => GameResult::Unknown,
        }
    }

    /// The side whose engine broke down, after which a match goes on only with `-recover`.
    pub fn crashed_side(&self) -> Option<Color> {
        match self {
            Self::Forfeit { side, fault: Fault::Disconnected(_) | Fault::Stalled(_) | Fault::Flooded(_), .. } => {
                Some(*side)
            }
            _ => None,
        }
    }

    /// The value of the PGN tag `Termination`.
    pub fn tag_value(&self) -> &'static str {
        match self {
            Self::Rules(_) => "normal",
            Self::Adjudicated { .. } | Self::Tables { .. } | Self::MoveLimit => "adjudication",
            Self::DoubleForfeit => "abandoned",
            Self::Forfeit { fault, .. } => match fault {
                Fault::TimeForfeit(_) => "time forfeit",
                Fault::IllegalMove(_) => "illegal move",
                Fault::Disconnected(_) => "abandoned",
                Fault::Stalled(_) => "stalled connection",
                Fault::Flooded(_) | Fault::FalseClaim(_) => "rules infraction",
                Fault::Resigned => "normal",
            },
        }
    }
}

/// The kind of ending, then any details after a colon.
impl fmt::Display for Termination {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Rules(Outcome::Checkmate { winner }) => write!(f, "{winner} mates"),
            Self::Rules(Outcome::Stalemate) => f.write_str("Draw by stalemate"),
            Self::Rules(Outcome::InsufficientMaterial) => f.write_str("Draw by insufficient mating material"),
            Self::Rules(Outcome::FiftyMoves) => f.write_str("Draw by fifty moves rule"),
            Self::Rules(Outcome::Repetition) => f.write_str("Draw by 3-fold repetition"),
            Self::Rules(Outcome::KingCaptured { winner }) => write!(f, "{winner} captures the king"),
            Self::Rules(Outcome::NoMove { winner }) => write!(f, "{} has no legal move", !*winner),
            Self::Rules(Outcome::PlyLimit { winner: Some(winner) }) => {
                write!(f, "{winner} wins on material at the move limit")
            }
            Self::Rules(draw) => write!(f, "Draw by {}", draw.reason()),
            Self::Adjudicated { winner: Some(winner) } => write!(f, "{winner} wins by adjudication"),
            Self::Adjudicated { winner: None } => f.write_str("Draw by adjudication"),
            Self::MoveLimit => f.write_str("Draw by adjudication: maximal game length"),
            Self::DoubleForfeit => f.write_str(DOUBLE_FORFEIT),
            Self::Tables { winner } => write!(f, "{}: endgame tables", Self::Adjudicated { winner: *winner }),
            Self::Forfeit { side, fault, is_drawn } => match (name_as_draw(fault), fault) {
                (Some(name), Fault::IllegalMove(what)) if *is_drawn => {
                    write!(f, "Draw by {name}: {} cannot mate, and {side} played {what}", !*side)
                }
                (Some(name), _) if *is_drawn => write!(f, "Draw by {name}: {} cannot mate", !*side),
                (_, Fault::Stalled(how)) => write!(f, "{side}'s connection stalls: {how}"),
                _ => write!(f, "{side} {fault}"),
            },
        }
    }
}

fn name_as_draw(fault: &Fault) -> Option<&'static str> {
    match fault {
        Fault::TimeForfeit(_) => Some("timeout"),
        Fault::IllegalMove(_) => Some("illegal move"),
        Fault::Stalled(_) => Some("stalled connection"),
        _ => None,
    }
}

/// False if `color` cannot mate by any series of moves: it lacks the pieces, now or after `plies` of any play.
fn may_mate(position: &Position, color: Color, plies: u32) -> bool {
    if let Some(outcome) = position.outcome().filter(|outcome| !outcome.must_be_claimed()) {
        return outcome.winner() == Some(color);
    }
    position.can_mate(color)
        && (plies == 0 || position.legal_moves().iter().any(|&mv| may_mate(&position.after(mv), color, plies - 1)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_side_that_cannot_mate_does_not_win_on_time() {
        for (fen, ending) in [
            ("k4/5/5/5/KQ3 w", "Draw by timeout: Black cannot mate"),
            ("kn3/5/5/5/KQ3 w", "Draw by timeout: Black cannot mate"),
            ("k4/5/5/1q3/K3R w", "Draw by timeout: Black cannot mate"),
            ("kn3/5/5/5/KR3 w", "White loses on time"),
            ("k4/p4/5/5/KQ3 w", "White loses on time"),
        ] {
            let forfeit = |fault| Termination::forfeit(Color::White, fault, &Position::from_fen(fen).unwrap());
            assert!(forfeit(Fault::TimeForfeit(None)).to_string().starts_with(ending), "{fen}");
            assert_eq!(forfeit(Fault::Disconnected(String::new())).result(), GameResult::Win(Color::Black));
        }
    }

    /// Sets up every position with the black king in a corner, where a minor piece mates if it can at all.
    #[test]
    fn the_pieces_suffice_just_when_a_mate_exists() {
        for [own, other] in ['N', 'B'].into_iter().flat_map(|own| ['n', 'b', 'r', 'q'].map(|other| [own, other])) {
            // For the two pieces on squares of unlike and of like colour.
            let (mut can_mate, mut is_said_to) = ([false; 2], [false; 2]);
            for [king, one, two] in (0..25 * 25 * 25).map(|index| [index / 625, index / 25 % 25, index % 25]) {
                let mut squares = ['1'; 25];
                (squares[0], squares[king], squares[one], squares[two]) = ('k', 'K', own, other);
                let ranks: Vec<String> = squares.chunks(5).map(String::from_iter).collect();
                let position = Position::from_fen(&format!("{} b", ranks.join("/")));
                let Some(position) = position.ok().filter(|position| position.occupied().len() == 4) else { continue };
                let likeness = usize::from(own == 'B' && other == 'b' && one % 2 == two % 2);
                can_mate[likeness] |= matches!(position.outcome(), Some(Outcome::Checkmate { .. }));
                is_said_to[likeness] |= position.can_mate(Color::White);
            }
            assert_eq!(can_mate, is_said_to, "{own} against {other}");
        }
    }
}
