//! Simulated matches, to check that the statistics err as often as they say.

use fastrand::Rng;

use super::{Hypothesis, Sample, Sprt, expected_score};

/// Half-points from both sides of an opening that favours one colour, as those of a real book do.
fn play_pair(elo: f64, rng: &mut Rng) -> [usize; 2] {
    let bias = 0.3 * rng.f64();
    [bias, -bias].map(|bias| {
        let (score, draws) = (expected_score(elo) + bias, 0.25);
        match rng.f64() {
            roll if roll < draws => 1,
            roll if roll < score + draws / 2.0 => 2,
            _ => 0,
        }
    })
}

#[test]
fn the_interval_holds_the_truth_19_times_in_20() {
    let mut rng = Rng::with_seed(1);
    let (mut by_pairs, mut by_games) = (0, 0);
    for _ in 0..4000 {
        let (mut pairs, mut games) = ([0; 5], [0; 3]);
        for [first, second] in (0..200).map(|_| play_pair(30.0, &mut rng)) {
            pairs[first + second] += 1;
            games[first] += 1;
            games[second] += 1;
        }
        let holds = |counts| Sample(counts).estimate().is_some_and(|it| (it.low..it.high).contains(&30.0));
        by_pairs += u32::from(holds(&pairs[..]));
        by_games += u32::from(holds(&games[..]));
    }
    assert!((3755..=3845).contains(&by_pairs), "{by_pairs}");
    assert!(by_games > by_pairs + 30, "counting paired games singly gives too wide an interval: {by_games}");
}

#[test]
fn the_sprt_errs_at_its_stated_rates() {
    let test = Sprt { elo0: 0.0, elo1: 40.0, alpha: 0.05, beta: 0.1, is_normalized: false };
    let mut rng = Rng::with_seed(2);
    let mut errors_in_2000 = |elo, wrong| {
        let run = |_: &u32| {
            let mut pairs = [0; 5];
            loop {
                pairs[play_pair(elo, &mut rng).iter().sum::<usize>()] += 1;
                if let Some(accepted) = test.accepted(Sample(&pairs)) {
                    return accepted == wrong;
                }
            }
        };
        (0..2000).filter(run).count()
    };
    let (false_gains, missed_gains) = (errors_in_2000(0.0, Hypothesis::H1), errors_in_2000(40.0, Hypothesis::H0));
    assert!((65..=125).contains(&false_gains), "{false_gains}");
    assert!((145..=235).contains(&missed_gains), "{missed_gains}");
}
