//! Reading what the engine said.

pub fn after_prefix<'a>(lines: &'a [String], prefix: &str) -> Vec<&'a str> {
    lines.iter().filter_map(|line| line.strip_prefix(prefix)).collect()
}

pub fn diagnostics(lines: &[String]) -> Vec<&str> {
    after_prefix(lines, "info string ERROR: ")
}

pub fn best_moves(lines: &[String]) -> Vec<&str> {
    after_prefix(lines, "bestmove ").into_iter().map(|rest| rest.split(' ').next().unwrap()).collect()
}

/// The `info` lines that hold a line of play.
pub fn infos(lines: &[String]) -> Vec<Info<'_>> {
    lines.iter().filter(|line| line.starts_with("info depth") && line.contains(" pv ")).map(|line| Info(line)).collect()
}

pub fn last_info(lines: &[String]) -> Info<'_> {
    infos(lines).pop().unwrap_or_else(|| panic!("no line of play in {lines:#?}"))
}

#[derive(Clone, Copy, Debug)]
pub struct Info<'a>(pub &'a str);

impl<'a> Info<'a> {
    pub fn words_after(self, name: &str) -> Vec<&'a str> {
        self.0.split(' ').skip_while(|&word| word != name).skip(1).collect()
    }

    pub fn number(self, name: &str) -> i64 {
        self.words_after(name).first().unwrap_or_else(|| panic!("no {name} in {self:?}")).parse().unwrap()
    }

    pub fn score(self) -> String {
        self.words_after("score")[..2].join(" ")
    }

    pub fn moves(self) -> Vec<&'a str> {
        self.words_after("pv")
    }
}

/// The output without the figures that depend on the clock.
pub fn without_timing(lines: &[String]) -> Vec<String> {
    let untimed = |line: &String| {
        let words: Vec<&str> = line.split(' ').collect();
        let kept = (0..words.len()).filter(|&at| at == 0 || !["nps", "time"].contains(&words[at - 1]));
        kept.map(|at| words[at]).collect::<Vec<_>>().join(" ")
    };
    lines.iter().map(untimed).collect()
}
