//! Measures the Elo ladder: each rung plays the two above it, and the ratings that fit all the games best are printed.
//!
//!     cargo run --release --example ladder -- BOOK.epd ELO:PAIRS ELO:PAIRS ...
//!
//! The book is of `gardner`. In its place, the name of a variant plays the openings that ratings use there.
//! The rungs come in rising order, each with the pairs of games that it plays against each of the two below it.

use std::error::Error;
use std::{env, fs};

use pentachess::{Color, Engine, Game, Limits, Rater, Setting, Variant};

const RESAMPLES: usize = 400;

/// The stronger rung's share of the points in each pair of games.
struct Match {
    weaker: usize,
    stronger: usize,
    pairs: Vec<f64>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = env::args().skip(1);
    let source = arguments.next().ok_or("give a book or a variant, and rungs as ELO:PAIRS")?;
    let book = match source.parse() {
        Ok(variant) => Rater::openings(variant),
        Err(_) => fs::read_to_string(source)?
            .lines()
            .map(|line| Game::from_fen(Variant::Gardner, line))
            .collect::<Result<_, _>>()?,
    };
    let parse =
        |rung: String| rung.split_once(':').and_then(|(elo, pairs)| Some((elo.parse().ok()?, pairs.parse().ok()?)));
    let rungs: Vec<(u32, usize)> = arguments.map(parse).collect::<Option<_>>().ok_or("write a rung as ELO:PAIRS")?;

    let (mut engine, mut random) = (Engine::for_variant(Variant::Gardner), fastrand::Rng::with_seed(1));
    let mut matches = Vec::new();
    for (stronger, &(elo, pairs)) in rungs.iter().enumerate() {
        for (weaker, &(other, _)) in rungs.iter().enumerate().take(stronger).skip(stronger.saturating_sub(2)) {
            let mut played = Match { weaker, stronger, pairs: Vec::new() };
            for _ in 0..pairs {
                let opening = random.choice(&book).ok_or("the book is empty")?;
                let as_white = white_points(&mut engine, opening, [elo, other], random.u64(..))?;
                let as_black = 1.0 - white_points(&mut engine, opening, [other, elo], random.u64(..))?;
                played.pairs.push((as_white + as_black) / 2.0);
            }
            eprintln!("{elo} scores {:.4} against {other}", played.pairs.iter().sum::<f64>() / pairs as f64);
            matches.push(played);
        }
    }

    let ratings = fit(rungs.len(), &matches, |pairs| pairs.iter().sum());
    let mut resample = |pairs: &[f64]| pairs.iter().map(|_| pairs[random.usize(..pairs.len())]).sum();
    let resampled: Vec<_> = (0..RESAMPLES).map(|_| fit(rungs.len(), &matches, &mut resample)).collect();
    println!("UCI_Elo\tmeasured\t95% error");
    for (rung, (elo, _)) in rungs.iter().enumerate() {
        let variance =
            resampled.iter().map(|other| (other[rung] - ratings[rung]).powi(2)).sum::<f64>() / RESAMPLES as f64;
        println!("{elo}\t{:.0}\t{:.0}", f64::from(rungs[0].0) + ratings[rung], 1.96 * variance.sqrt());
    }
    Ok(())
}

fn white_points(engine: &mut Engine, opening: &Game, elos: [u32; 2], seed: u64) -> Result<f64, pentachess::Error> {
    let mut game = opening.clone();
    engine.set(Setting::Seed(Some(seed)))?;
    while game.outcome().is_none() && game.moves().len() < Rater::MAX_PLIES {
        engine.set_rung(elos[game.position().side_to_move() as usize]);
        engine.set_game(game.clone());
        game.play(engine.search(&Limits::default(), |_| {}).expect("the game goes on").best)?;
    }
    Ok(game.outcome().and_then(|outcome| outcome.winner()).map_or(0.5, |winner| f64::from(winner == Color::White)))
}

/// The ratings above the first rung under which each rung is expected to get the points that it got, by
/// Zermelo's iteration. `points` adds up a match.
fn fit(rungs: usize, matches: &[Match], mut points: impl FnMut(&[f64]) -> f64) -> Vec<f64> {
    let mut won = vec![0.0; rungs];
    for played in matches {
        let points = points(&played.pairs);
        won[played.stronger] += points;
        won[played.weaker] += played.pairs.len() as f64 - points;
    }
    let mut strengths = vec![1.0_f64; rungs];
    for rung in (0..rungs).cycle().take(5000 * rungs) {
        let own = matches.iter().filter(|played| played.weaker == rung || played.stronger == rung);
        let load =
            own.map(|played| played.pairs.len() as f64 / (strengths[played.weaker] + strengths[played.stronger]));
        strengths[rung] = won[rung] / load.sum::<f64>();
    }
    strengths.iter().map(|strength| 400.0 * (strength / strengths[0]).log10()).collect()
}
