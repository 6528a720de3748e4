//! The engine with typed settings and limits, and its tasks: searches and reviews.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use pentachess::{Clock, Engine, Host, Limits, PgnGame, Position, Report, Review, Search, Setting, Tablebases};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::board::{read_game, read_move};
use crate::host::{self, WebHost};
use crate::pgn::read_pgn_game;
use crate::reports::{describe_line, describe_lines, describe_result, describe_review, describe_verdict};
use crate::{Answer, Refusal, Reply, from_json, reply, types};

/// A clock that has run out counts as empty.
fn milliseconds(count: f64) -> Duration {
    Duration::from_micros((count * 1000.0) as u64)
}

fn read_limits(json: &str, position: &Position) -> Answer<Limits> {
    let given: types::Limits = from_json(json)?;
    let mut limits = Limits::default();
    (limits.depth, limits.nodes, limits.mate) = (given.depth, given.nodes, given.mate);
    limits.infinite = given.infinite;
    limits.move_time = given.move_time.map(milliseconds);
    limits.clock = given.clock.map(|clock| Clock {
        remaining: milliseconds(clock.remaining),
        increment: milliseconds(clock.increment),
        moves_to_go: clock.moves_to_go,
    });
    limits.search_moves = given.search_moves.iter().map(|text| read_move(position, text)).collect::<Answer<_>>()?;
    Ok(limits)
}

fn read_settings(json: &str) -> Answer<impl Iterator<Item = Setting>> {
    let types::Settings { elo, seed, style, level, multi_pv, hash, move_overhead, tables } = from_json(json)?;
    let settings = [
        elo.map(Setting::Elo),
        seed.map(Setting::Seed),
        style.map(|name| name.0.parse()).transpose()?.map(Setting::Style),
        level.map(Setting::Level),
        multi_pv.map(Setting::MultiPv),
        hash.map(Setting::Hash),
        move_overhead.map(milliseconds).map(Setting::MoveOverhead),
        tables.map(Setting::UseTables),
    ];
    Ok(settings.into_iter().flatten())
}

fn emit_item(item: Answer<impl Serialize>) {
    host::emit(&Reply::to_json(item, Reply::Item));
}

/// Emits each verdict as it is found. There is no review if the host is interrupted.
fn review(engine: &mut Engine, pgn: PgnGame, limits: &Limits, host: &WebHost) -> Answer<Option<types::Review>> {
    let mut verdicts = Vec::new();
    for verdict in engine.review(&pgn.game, limits) {
        if host.is_interrupted() {
            return Ok(None);
        }
        emit_item(describe_verdict(verdicts.len(), &verdict));
        verdicts.push(verdict);
    }
    describe_review(&Review::from_iter(verdicts), pgn).map(Some)
}

/// It must be given one task at a time, as nothing here can wait for another to end.
#[wasm_bindgen]
pub struct TypedEngine {
    /// A review borrows it for as long as it runs.
    engine: Rc<RefCell<Engine>>,
    /// Dropping it would stop the search.
    search: Option<Search>,
    host: Arc<WebHost>,
}

#[wasm_bindgen]
impl TypedEngine {
    pub fn open() -> Self {
        let host = Arc::<WebHost>::default();
        Self { engine: Rc::new(host.new_engine().into()), search: None, host }
    }

    pub fn set(&mut self, settings: &str) -> String {
        reply(|| Ok(read_settings(settings)?.try_for_each(|setting| self.engine.borrow_mut().set(setting))?))
    }

    #[wasm_bindgen(js_name = newGame)]
    pub fn new_game(&mut self) {
        self.engine.borrow_mut().new_game();
    }

    pub fn search(&mut self, game: &str, limits: &str) -> String {
        reply(|| {
            let mut engine = self.engine.borrow_mut();
            engine.set_game(read_game(game)?);
            let (root, mut notes) = (*engine.game().position(), Vec::new());
            let report = move |report| match report {
                Report::Line(line) => emit_item(describe_line(&root, &line)),
                Report::Note(text) | Report::Problem(text) => notes.push(text),
                Report::Finished(result) => {
                    host::emit(&reply(|| result.map(|result| describe_result(&root, &result, &notes)).transpose()));
                }
                _ => {}
            };
            self.host.set_interrupted(false);
            self.search = Some(engine.go(read_limits(limits, &root)?, report)?);
            Ok(())
        })
    }

    pub fn review(&mut self, game: &str, limits: &str) -> String {
        reply(|| {
            let pgn = read_pgn_game(game)?;
            let limits = read_limits(limits, pgn.game.start())?;
            if !self.engine.borrow().ends_by_itself(&limits) {
                return Err(Refusal("a review needs a limit, such as nodes or moveTime".into()));
            }
            self.host.set_interrupted(false);
            let (engine, web_host) = (Rc::clone(&self.engine), Arc::clone(&self.host));
            host::queue(Box::new(move || {
                host::emit(&reply(|| review(&mut engine.borrow_mut(), pgn, &limits, &web_host)));
            }));
            Ok(())
        })
    }

    pub fn stop(&mut self) {
        self.search = None;
        self.host.set_interrupted(true);
    }
}

#[wasm_bindgen(js_name = tableMoves)]
pub fn table_moves(game: &str) -> String {
    reply(|| {
        let game = read_game(game)?;
        Tablebases::built_in().rank_moves(&game).map(|lines| describe_lines(game.position(), &lines)).transpose()
    })
}

#[wasm_bindgen(js_name = levelTimes)]
pub fn level_times() -> String {
    reply(|| Ok((1..).map_while(Setting::level_time).map(|time| time.as_millis() as u64).collect::<Vec<_>>()))
}

#[wasm_bindgen(js_name = maxElo)]
pub fn max_elo() -> u32 {
    Setting::MAX_ELO
}
