//! The words that the person can type.

pub const HELP: &str = "\
Type a move as Nc3 or d1c3, or on 5x5 by row and column as 54-33. Promote with =N, or a code: 23-14(3.03).
While the machine thinks, Enter makes it move at once.

  moves [SQUARE]         mark the legal moves, of all pieces or of one
  attackers SQUARE       list a square's attackers and defenders
  why                    in check: the checker, the squares between, and every answer
  hint                   suggest a move
  review                 go over the game: each bad move with a better line, and a tally
  undo                   take back your last move
  flip                   turn the board round
  board [every|machine]  draw the board, or choose after whose moves it is drawn
  fen                    show the position as a FEN
  new                    start again; the present game stays saved
  resign                 give up
  save [FILE]            write the game as PGN; save! FILE replaces other games
  load FILE [NUMBER]     go on with a game from a PGN file
  games                  list the games that were saved last
  quit                   leave; pentachess play --resume goes on with the game";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayCommand<'a> {
    Moves(&'a str),
    Attackers(&'a str),
    Why,
    Hint,
    Review,
    Undo,
    Flip,
    Board(&'a str),
    Fen,
    New,
    Resign,
    Save {
        file: &'a str,
        replace: bool,
    },
    Load(&'a str),
    Games,
    Help,
    Quit,
    Nothing,
    /// Anything else is taken for a move.
    Move(&'a str),
}

impl<'a> PlayCommand<'a> {
    pub fn parse(line: &'a str) -> Self {
        let line = line.trim();
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match (word.to_lowercase().as_str(), rest.trim()) {
            ("moves", square) => Self::Moves(square),
            ("attackers", square) => Self::Attackers(square),
            ("why", "") => Self::Why,
            ("hint", "") => Self::Hint,
            ("review", "") => Self::Review,
            ("undo" | "takeback", "") => Self::Undo,
            ("flip", "") => Self::Flip,
            ("board", when) => Self::Board(when),
            ("fen", "") => Self::Fen,
            ("new", "") => Self::New,
            ("resign", "") => Self::Resign,
            ("save", file) => Self::Save { file, replace: false },
            ("save!", file) => Self::Save { file, replace: true },
            ("load", file) => Self::Load(file),
            ("games", "") => Self::Games,
            ("help" | "?", _) => Self::Help,
            ("quit" | "exit", "") => Self::Quit,
            ("", _) => Self::Nothing,
            _ => Self::Move(line),
        }
    }
}
