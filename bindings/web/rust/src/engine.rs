//! The engine with typed settings, limits and reports. A task emits `{"item": ...}` any number of times, and
//! then its answer.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use pentachess::{
    Bound, Clock, Engine, Limits, Line, Position, Report, Score, Search, SearchResult, Setting, Tablebases,
};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::board::{describe_move, read_game, read_move};
use crate::host::{self, WebHost};
use crate::pgn::read_pgn_game;
use crate::{Answer, Refusal, reply, review};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum SettingRecord {
    Elo(Option<u32>),
    Seed(Option<u64>),
    Style(String),
    Level(u32),
    MultiPv(u32),
    Hash(u32),
    MoveOverhead(f64),
    Tables(bool),
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct LimitsRecord {
    depth: Option<u32>,
    nodes: Option<u64>,
    move_time: Option<f64>,
    clock: Option<ClockRecord>,
    mate: Option<u32>,
    infinite: bool,
    search_moves: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct ClockRecord {
    remaining: f64,
    #[serde(default)]
    increment: f64,
    moves_to_go: Option<u32>,
}

/// A clock that has run out counts as empty.
fn milliseconds(count: f64) -> Duration {
    Duration::from_micros((count * 1000.0) as u64)
}

fn read_limits(json: &str, position: &Position) -> Result<Limits, Refusal> {
    let record: LimitsRecord = serde_json::from_str(json)?;
    let mut limits = Limits::default();
    (limits.depth, limits.nodes, limits.mate) = (record.depth, record.nodes, record.mate);
    limits.infinite = record.infinite;
    limits.move_time = record.move_time.map(milliseconds);
    limits.clock = record.clock.map(|clock| Clock {
        remaining: milliseconds(clock.remaining),
        increment: milliseconds(clock.increment),
        moves_to_go: clock.moves_to_go,
    });
    limits.search_moves = record.search_moves.iter().map(|text| read_move(position, text)).collect::<Result<_, _>>()?;
    Ok(limits)
}

fn describe_line(root: &Position, line: &Line) -> Answer {
    let (mut position, mut san) = (*root, Vec::new());
    for &mv in &line.pv {
        san.push(position.to_san(mv)?);
        position = position.play(mv)?;
    }
    let (unit, value) = match line.score {
        Score::Centipawns(centipawns) => ("cp", centipawns),
        Score::Mate(moves) => ("mate", moves),
    };
    let bound = match line.bound {
        Bound::Exact => "exact",
        Bound::Lower => "lower",
        Bound::Upper => "upper",
    };
    Ok(json!({
        "rank": line.rank,
        "depth": line.depth,
        "selectiveDepth": line.selective_depth,
        "score": { "unit": unit, "value": value },
        "bound": bound,
        "chances": line.chances(),
        "wdl": { "wins": line.wdl.wins, "draws": line.wdl.draws, "losses": line.wdl.losses },
        "pv": line.pv.iter().map(ToString::to_string).collect::<Value>(),
        "san": san,
        "nodes": line.progress.nodes,
        "time": line.progress.time.as_millis() as u64,
    }))
}

pub fn describe_lines(root: &Position, lines: &[Line]) -> Answer {
    lines.iter().map(|line| describe_line(root, line)).collect()
}

fn describe_result(root: &Position, result: &SearchResult, notes: &[String]) -> Answer {
    Ok(json!({
        "best": describe_move(root, result.best)?,
        "ponder": result.ponder.map(|mv| mv.to_string()),
        "lines": describe_lines(root, &result.lines)?,
        "notes": notes,
    }))
}

pub fn emit_item(item: Answer) {
    host::emit(&item.map_or_else(|refusal| reply(|| Err(refusal)), |item| json!({ "item": item }).to_string()));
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

    pub fn set(&mut self, setting: &str) -> String {
        reply(|| {
            self.engine.borrow_mut().set(match serde_json::from_str(setting)? {
                SettingRecord::Elo(elo) => Setting::Elo(elo),
                SettingRecord::Seed(seed) => Setting::Seed(seed),
                SettingRecord::Style(name) => Setting::Style(name.parse()?),
                SettingRecord::Level(level) => Setting::Level(level),
                SettingRecord::MultiPv(count) => Setting::MultiPv(count),
                SettingRecord::Hash(megabytes) => Setting::Hash(megabytes),
                SettingRecord::MoveOverhead(time) => Setting::MoveOverhead(milliseconds(time)),
                SettingRecord::Tables(on) => Setting::UseTables(on),
            })?;
            Ok(Value::Null)
        })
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
                Report::Finished(None) => host::emit(&reply(|| Ok(Value::Null))),
                Report::Finished(Some(result)) => host::emit(&reply(|| describe_result(&root, &result, &notes))),
                _ => {}
            };
            self.host.set_interrupted(false);
            self.search = Some(engine.go(read_limits(limits, &root)?, report)?);
            Ok(Value::Null)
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
                host::emit(&reply(|| review::run(&mut engine.borrow_mut(), pgn, &limits, &*web_host)));
            }));
            Ok(Value::Null)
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
        Tablebases::built_in()
            .rank_moves(&game)
            .map_or(Ok(Value::Null), |lines| describe_lines(game.position(), &lines))
    })
}

#[wasm_bindgen(js_name = maxElo)]
pub fn max_elo() -> u32 {
    Setting::MAX_ELO
}
