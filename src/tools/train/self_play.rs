//! One game of the engine against itself. Its seed and number decide every move.

use super::dataset::is_instructive;
use super::game_file::{Ply, StoredGame};
use crate::chess::{Color, Game, Variant};
use crate::engine::eval::Networks;
use crate::engine::player::{Choice, Control, Limits, Player, Report, Request, Score};
use crate::engine::search::Searcher;
use crate::tablebase::{TableValue, Tablebases};

const RANDOM_PLIES: std::ops::RangeInclusive<usize> = 5..=14;
const TRIES_PER_LENGTH: usize = 1000;
const LOPSIDED_KEPT_ONE_IN: u32 = 20;
/// A game is called a draw once so many scores in a row are this close to level.
const LEVEL_PLIES: usize = 10;
const LEVEL_SCORE: i16 = 3;
const PLAYED_OUT_ONE_IN: u32 = 6;
/// The score that is stored for any mate.
pub const MATE_SCORE: i16 = 30_000;
/// An iteration is finished past the node limit, unless it takes this many times as long.
const NODE_OVERRUN: u64 = 8;
/// A search whose score will not be learnt gets only one in so many of the nodes. Its move is mostly plain to see.
const HASTE: u64 = 4;

/// When a game has no more to teach.
struct Adjudication {
    /// Most openings that are more lopsided than this are replaced.
    playable_score: i16,
    /// Most games are called won once both sides agree on such a score. The rest teach how to finish.
    winning_score: i16,
    /// A game is called a draw after so many plies with no capture or pawn move.
    idle_plies: u32,
}

/// For the scale of a network on a small board, where 100 is an even chance of a win.
const IN_CHANCES: Adjudication = Adjudication { playable_score: 130, winning_score: 350, idle_plies: 30 };
const IN_PAWNS: Adjudication = Adjudication { playable_score: 350, winning_score: 750, idle_plies: 40 };

pub struct SelfPlayer {
    variant: Variant,
    adjudication: Adjudication,
    searcher: Searcher,
    tables: Tablebases,
    nodes: u64,
}

impl SelfPlayer {
    pub fn new(variant: Variant, networks: Networks, nodes: u32) -> Self {
        let board = variant.board();
        let counts_pawns = board.is_large() || networks.for_board(board).is_none();
        // A small table stays in the cache.
        let mut searcher = Searcher::with_hash_size(board, 1);
        searcher.set_networks(networks);
        let adjudication = if counts_pawns { IN_PAWNS } else { IN_CHANCES };
        Self { variant, adjudication, searcher, tables: Tablebases::built_in(), nodes: nodes.into() }
    }

    pub fn play(&mut self, seed: u64, number: u64) -> StoredGame {
        let mut random = chance_of_game(seed, number);
        self.searcher.new_game();
        let opening = self.opening(&mut random);
        let (first, may_resign) = (opening.start().side_to_move(), random.u32(..PLAYED_OUT_ONE_IN) > 0);
        let (winner, plies) = self.play_out(opening, None, may_resign);
        StoredGame { number, result: half_points(first, winner), plies }
    }

    /// Plays one opening with each colour. Gives the half points that this player gets, and the games.
    pub fn pair_against(&mut self, opponent: &mut Self, seed: u64, number: u64) -> (usize, [StoredGame; 2]) {
        opponent.searcher.new_game();
        let opening = opponent.opening(&mut chance_of_game(seed, number));
        let mut points = 0;
        let games = Color::ALL.map(|ours| {
            [&mut *self, &mut *opponent].into_iter().for_each(|player| player.searcher.new_game());
            let (winner, plies) = self.play_out(opening.clone(), Some((opponent, !ours)), true);
            points += usize::from(half_points(ours, winner));
            StoredGame { number, result: half_points(opening.start().side_to_move(), winner), plies }
        });
        (points, games)
    }

    /// The winner and all the moves. An opponent plays its colour, and this player the rest.
    fn play_out(
        &mut self,
        mut game: Game,
        mut opponent: Option<(&mut Self, Color)>,
        may_resign: bool,
    ) -> (Option<Color>, Vec<Ply>) {
        let mut plies: Vec<Ply> = game.moves().iter().map(|&played| Ply::new(played, None)).collect();
        loop {
            let resigned =
                || agreed_winner(&game, &plies, self.adjudication.winning_score).filter(|_| may_resign).map(Some);
            if let Some(winner) = self.verdict(&game, &plies).or_else(resigned) {
                return (winner, plies);
            }
            let choice = match &mut opponent {
                Some((opponent, color)) if *color == game.position().side_to_move() => opponent.choose(&game, false),
                _ => self.choose(&game, false),
            };
            plies.push(Ply::new(choice.best, Some(stored_score(choice.score))));
            game.play_unchecked(choice.best);
        }
    }

    fn opening(&mut self, random: &mut fastrand::Rng) -> Game {
        for tries in 0.. {
            // Where few games last that long, shorter ones must do.
            let plies = random.usize(RANDOM_PLIES).saturating_sub(tries / TRIES_PER_LENGTH);
            let has_no_move = |game: &Game| game.position().legal_moves().is_empty();
            let game = Game::random(self.variant, plies, has_no_move, |count| random.u64(..u64::from(count)) as u32);
            let is_kept_anyway = random.u32(..LOPSIDED_KEPT_ONE_IN) == 0;
            if game.outcome().is_none()
                && (!game.position().can_capture_king() || plies == 0)
                && (is_kept_anyway
                    || stored_score(self.choose(&game, true).score).abs() <= self.adjudication.playable_score)
            {
                return game;
            }
        }
        unreachable!("a start position is no finished game")
    }

    /// The winner, if any, of a game that is over or as good as over.
    fn verdict(&self, game: &Game, plies: &[Ply]) -> Option<Option<Color>> {
        let (position, us) = (game.position(), game.position().side_to_move());
        let exact = || {
            self.tables.probe(position).map(|value| match value {
                TableValue::Win(_) => Some(us),
                TableValue::Draw => None,
                TableValue::Loss(_) => Some(!us),
            })
        };
        let level_plies =
            plies.iter().rev().take_while(|ply| ply.score.is_some_and(|score| score.abs() <= LEVEL_SCORE));
        let is_stuck = position.halfmove_clock() >= self.adjudication.idle_plies || level_plies.count() >= LEVEL_PLIES;
        // An idle game is not a draw where material is counted in the end.
        let is_stuck = is_stuck && !position.board().counts_material();
        game.outcome().map(|outcome| outcome.winner()).or_else(exact).or(is_stuck.then_some(None))
    }

    fn choose(&mut self, game: &Game, is_screening: bool) -> Choice {
        let limits = Limits { nodes: Some(NODE_OVERRUN * self.nodes), ..Limits::default() };
        let control = Control::start();
        let request = Request { game, limits: &limits, control: &control, multi_pv: 1 };
        let choice = self.searcher.choose(&request, &mut |report| {
            let Report::Line(line) = report else { return };
            let is_learnt = !is_screening && is_instructive(game.position(), line.pv[0]);
            let nodes = if is_learnt { self.nodes } else { self.nodes / HASTE };
            if line.progress.nodes >= nodes || matches!(line.score, Score::Mate(_)) {
                control.stop();
            }
        });
        choice.expect("the search always has a move")
    }
}

fn chance_of_game(seed: u64, number: u64) -> fastrand::Rng {
    fastrand::Rng::with_seed(fastrand::Rng::with_seed(seed).u64(..) ^ number)
}

fn half_points(side: Color, winner: Option<Color>) -> u8 {
    winner.map_or(1, |winner| if winner == side { 2 } else { 0 })
}

/// The side that the last score of each side shows to be winning.
fn agreed_winner(game: &Game, plies: &[Ply], winning_score: i16) -> Option<Color> {
    let [ours, theirs] = plies.last_chunk()?;
    let (us, ours, theirs) = (game.position().side_to_move(), ours.score?, theirs.score?);
    (ours.min(-theirs) >= winning_score).then_some(us).or((theirs.min(-ours) >= winning_score).then_some(!us))
}

fn stored_score(score: Score) -> i16 {
    score.clamped(MATE_SCORE as u16) as i16
}
