//! One game as pgx plays it: between two player ids, with rewards, to at most 256 plies.

use pentachess::{Color, Game, Move, Outcome};

use crate::actions::{self, ACTIONS};
use crate::observation::{FLOATS, Frames, MAX_PLIES};

#[derive(Clone)]
pub struct Episode {
    game: Game,
    frames: Frames,
    /// Each legal action with its move.
    legal: Vec<(u16, Move)>,
    pub white_player: u8,
    pub is_over: bool,
    /// An illegal action has ended the game. It passed the turn, but moved nothing.
    pub is_forfeited: bool,
}

impl Episode {
    pub fn new(opening: &Game) -> Self {
        let start = Game::from_setup(opening.variant(), &opening.start().setup());
        let (mut game, mut frames) = (start.expect("the position was valid before"), Frames::default());
        frames.push(&game);
        for &mv in opening.moves() {
            game.play(mv).expect("the move was legal before");
            frames.push(&game);
        }
        let mut episode =
            Self { game, frames, legal: Vec::new(), white_player: 0, is_over: false, is_forfeited: false };
        episode.take_stock();
        episode
    }

    pub fn restart(&mut self, start: &Self, white_player: u8) {
        self.game.clone_from(&start.game);
        self.frames.clone_from(&start.frames);
        self.legal.clone_from(&start.legal);
        (self.white_player, self.is_over, self.is_forfeited) = (white_player, start.is_over, false);
    }

    fn take_stock(&mut self) -> Option<Outcome> {
        let position = self.game.position();
        self.legal.clear();
        self.legal.extend(position.legal_moves().iter().map(|&mv| (actions::encode(mv, position.side_to_move()), mv)));
        let outcome = self.game.outcome();
        self.is_over = outcome.is_some() || self.game.moves().len() >= MAX_PLIES;
        outcome
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn current_player(&self) -> u8 {
        self.white_player ^ self.game.position().side_to_move() as u8 ^ u8::from(self.is_forfeited)
    }

    /// Returns the rewards, by player id.
    pub fn step(&mut self, action: u16) -> [f32; 2] {
        if self.is_over {
            return [0.0; 2];
        }
        let won_by = |player| if player == 0 { [1.0, -1.0] } else { [-1.0, 1.0] };
        let mover = self.current_player();
        let Some(&(_, mv)) = self.legal.iter().find(|&&(legal, _)| legal == action) else {
            (self.is_over, self.is_forfeited) = (true, true);
            return won_by(1 - mover);
        };
        self.game.play(mv).expect("the move is among the legal ones");
        self.frames.push(&self.game);
        self.take_stock().and_then(Outcome::winner).map_or([0.0; 2], |_| won_by(mover))
    }

    pub fn random_action(&self, random: &mut fastrand::Rng) -> u16 {
        if self.is_over { 0 } else { self.legal[random.u32(..self.legal.len() as u32) as usize].0 }
    }

    pub fn write_observation(&self, player: Option<u8>, out: &mut [f32; FLOATS]) {
        let is_white = player.unwrap_or_else(|| self.current_player()) == self.white_player;
        self.frames.write(&self.game, if is_white { Color::White } else { Color::Black }, out);
    }

    pub fn write_mask(&self, out: &mut [bool; ACTIONS]) {
        out.fill(self.is_over);
        self.legal.iter().for_each(|&(action, _)| out[usize::from(action)] = true);
    }
}
