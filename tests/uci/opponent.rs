//! The engine with some options set, asked for one move at a time.

use crate::engine::Engine;
use crate::output::best_moves;

pub struct Opponent(pub Engine);

/// What one search printed.
#[derive(Debug)]
pub struct Answer {
    pub best: String,
    pub lines: Vec<String>,
    pub notes: Vec<String>,
}

impl Answer {
    /// The word after `name` in the last line of play.
    pub fn field(&self, name: &str) -> Option<&str> {
        self.lines.last()?.split(' ').skip_while(|word| *word != name).nth(1)
    }
}

impl Opponent {
    pub fn with(options: &[(&str, &str)]) -> Self {
        let mut engine = Engine::start();
        for (name, value) in options {
            engine.send(format!("setoption name {name} value {value}"));
        }
        Self(engine)
    }

    pub fn search(&mut self, position: &str, limits: &str) -> Answer {
        let mut output = self.0.send(format!("position {position}\ngo {limits}")).read_to("bestmove");
        let best = best_moves(&output)[0].to_owned();
        output.pop();
        let (notes, lines) = output.into_iter().partition(|line| line.starts_with("info string"));
        Answer { best, lines, notes }
    }
}
