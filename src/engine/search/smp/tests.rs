//! Several workers on one tree.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use crate::chess::{FiveByFive, Game, Variant};
use crate::engine::eval::value;
use crate::engine::eval::{Network, Value};
use crate::engine::host::Host;
use crate::engine::player::{Control, Limits, Request};
use crate::engine::search::smp::Rounds;
use crate::engine::search::table_probe::TableProber;
use crate::engine::search::tt::TranspositionTable;
use crate::engine::search::types::{RootMove, SearchArgs, Searched};
use crate::engine::search::worker::{Shared, ThreadData, Worker};

type TestWorker<'a> = Worker<'a, FiveByFive>;

const ARGS: SearchArgs =
    SearchArgs { alpha: -value::INFINITE, beta: value::INFINITE, depth: 8, ply: 0, cut_node: false };

/// Two workers in one round. They take turns on this thread, so every run is the same.
fn with_two_workers(test: impl for<'a> FnOnce(&mut TestWorker<'a>, &mut TestWorker<'a>)) {
    let (game, limits, control) = (Game::new(Variant::Gardner), Limits::default(), Control::start());
    let request = Request { game: &game, limits: &limits, control: &control, multi_pv: 1 };
    let (mut tt, rounds, mut memories) =
        (TranspositionTable::new(1 << 16), Rounds::new(), [(); 2].map(|()| ThreadData::new()));
    let shared =
        Shared::new(request, tt.for_new_search(), TableProber::new(None, crate::chess::Board::Five), &rounds, true);
    let [mut first, mut second] = memories.each_mut().map(|data| Worker::new(&shared, data, None));
    let number = rounds.announce(None);
    for worker in [&mut first, &mut second] {
        worker.root_depth = ARGS.depth;
        worker.enter_round(number);
    }
    test(&mut first, &mut second);
}

fn search_start(worker: &mut TestWorker) -> Searched<(Value, Vec<RootMove>)> {
    let request = worker.shared.request;
    let mut moves: Vec<_> = request.root_moves().into_iter().map(RootMove::new).collect();
    Ok((worker.search_root(&request.game.position().on(), &mut moves, ARGS)?, moves))
}

#[test]
fn a_latecomer_gets_the_value_and_the_whole_line_without_searching() {
    with_two_workers(|first, second| {
        let [(found, found_moves), (adopted, adopted_moves)] =
            [search_start(first), search_start(second)].map(Result::unwrap);
        assert!(first.nodes > 1000 && found_moves[0].pv.len() > 4);
        assert_eq!((adopted, &adopted_moves[0].pv, second.nodes), (found, &found_moves[0].pv, 0));
    });
}

#[test]
fn a_thread_backs_out_of_a_move_that_another_has_finished() {
    with_two_workers(|first, second| {
        let request = first.shared.request;
        let claim = first.smp.deferral_at(request.game.position(), ARGS).claim(request.root_moves()[0]).unwrap();
        let (inner, inner_task) = (first.smp.deferral_at(request.game.position(), ARGS.child(7)), ARGS.child(7));
        let inner = inner.claim(request.root_moves()[0]).unwrap();
        for worker in [&mut *first, &mut *second] {
            assert_eq!(worker.adopt_or_claim(claim, ARGS).unwrap(), None);
        }
        assert_eq!(second.adopt_or_claim(inner, inner_task).unwrap(), None);
        assert_eq!(first.settle_claim(Ok(17)).unwrap(), 17);

        let aborted = second.smp.check_work_is_needed().map(|()| value::DRAW);
        let inner_result = second.settle_claim(aborted);
        assert!(inner_result.is_err());
        assert_eq!(second.settle_claim(inner_result).unwrap(), 17);
    });
}

#[test]
fn a_new_round_ends_the_old_one_and_owes_nothing_to_it() {
    with_two_workers(|first, second| {
        search_start(first).unwrap();
        let nodes_before = first.nodes;
        first.start_round(ARGS, &[]);
        assert!(search_start(second).is_err());
        search_start(first).unwrap();
        assert!(first.nodes > nodes_before);
    });
}

/// Lets two threads take turns even on one busy core.
struct Yielding;

impl Host for Yielding {
    fn pause(&self) {
        thread::yield_now();
    }
}

/// The nodes of the main thread and of its helper, if it has one, in a search to depth 10.
fn nodes_by_thread(game: &Game, has_helper: bool) -> [u64; 2] {
    let (limits, control, network) = (
        Limits::default().depth(10),
        Control::new(Arc::new(Yielding), false),
        Network::embedded(Variant::Gardner.board()),
    );
    let request = Request { game, limits: &limits, control: &control, multi_pv: 1 };
    let (mut tt, rounds, mut data) =
        (TranspositionTable::new(1 << 20), Rounds::new(), [(); 2].map(|()| ThreadData::new()));
    let shared = Shared::new(
        request,
        tt.for_new_search(),
        TableProber::new(None, crate::chess::Board::Five),
        &rounds,
        has_helper,
    );
    let [mut main, mut helper] = data.each_mut().map(|data| TestWorker::new(&shared, data, network));
    thread::scope(|scope| {
        if has_helper {
            scope.spawn(|| helper.run_helper());
        }
        main.iterative_deepening(&mut |_| {});
        shared.finished.store(true, Relaxed);
        rounds.announce(None);
    });
    [main.nodes, helper.nodes]
}

/// Threads that share only the transposition table need about 1.6 times the nodes. A search counts only
/// if the helper did a real share of it, as an idle one repeats nothing.
#[test]
fn a_second_thread_takes_a_share_of_the_work_and_repeats_little_of_it() {
    const SEARCHES: usize = 48;
    let mut random = fastrand::Rng::with_seed(1);
    let games = (0..100 * SEARCHES).map(|_| Game::random(Variant::Gardner, 2, |_| false, |count| random.u32(..count)));
    let log_ratio = |game| {
        let [main, helper] = nodes_by_thread(&game, true);
        (2 * helper > main).then(|| ((main + helper) as f64 / nodes_by_thread(&game, false)[0] as f64).ln())
    };
    let logs: Vec<f64> = games.filter_map(log_ratio).take(SEARCHES).collect();
    assert_eq!(logs.len(), SEARCHES, "the helper is mostly idle");
    let ratio = (logs.iter().sum::<f64>() / SEARCHES as f64).exp();
    assert!(ratio < 1.4, "{ratio}");
}
