//! Cute Chess's `engines.json`, for `conf=`.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::{FlagError, Result};
use crate::chess::pgn::TextLines;

const FILE_NAME: &str = "engines.json";
const LARGEST_FILE: u64 = 16 << 20;
/// Each field of an engine, and the setting that it stands for.
const FIELDS: [(&str, &str); 11] = [
    ("name", "name"),
    ("command", "cmd"),
    ("workingDirectory", "dir"),
    ("stderrFile", "stderr"),
    ("protocol", "proto"),
    ("initStrings", "initstr"),
    ("whitepov", "whitepov"),
    ("ponder", "ponder"),
    ("restart", "restart"),
    ("timeoutScaleFactor", "tscale"),
    ("debug", "debug"),
];
/// The match itself sets these.
const RESERVED_OPTIONS: [&str; 2] = ["UCI_Variant", "Ponder"];

pub struct EnginesJson {
    pub path: PathBuf,
    engines: Vec<Value>,
}

impl EnginesJson {
    /// Looks in the current folder, then where the Cute Chess GUI keeps the file.
    pub fn load() -> Result<Self> {
        let settings = if cfg!(target_os = "macos") {
            dirs::home_dir().map(|home| home.join(".config"))
        } else {
            dirs::config_dir()
        };
        let mut places =
            [FILE_NAME.into()].into_iter().chain(settings.map(|folder| folder.join("cutechess").join(FILE_NAME)));
        let missing = || FlagError(format!("there is no {FILE_NAME} in this folder or among Cute Chess's settings"));
        let path: PathBuf = places.find(|place: &PathBuf| place.is_file()).ok_or_else(missing)?;
        let engines = read(&path).map_err(|error| FlagError(format!("{}: {error}", path.display())))?;
        Ok(Self { path, engines })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.engines.iter().filter_map(|engine| engine["name"].as_str())
    }

    /// The settings of an engine, each as the key that it has after `-engine`, and its value.
    pub fn settings(&self, name: &str) -> Option<Vec<(String, String)>> {
        let engine = self.engines.iter().find(|engine| engine["name"] == name)?;
        let options = engine["options"].as_array().into_iter().flatten().filter(|option| option["type"] != "button");
        let options = options.filter_map(|option| {
            let name = option["name"].as_str().filter(|name| !RESERVED_OPTIONS.contains(name))?;
            Some((format!("option.{name}"), &option["value"]))
        });
        let fields =
            FIELDS.into_iter().map(|(field, key)| (key.to_owned(), &engine[field])).filter(|&(_, value)| value != "");
        let pairs = fields.chain(options).flat_map(|(key, value)| {
            let values = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
            let values = values.iter().filter(|&value| !value.is_null());
            values.map(move |value| (key.clone(), value.as_str().map_or_else(|| value.to_string(), Into::into)))
        });
        Some(pairs.collect())
    }
}

fn read(path: &Path) -> std::result::Result<Vec<Value>, Box<dyn std::error::Error>> {
    if path.metadata()?.len() > LARGEST_FILE {
        return Err(format!("the file is larger than {} MiB", LARGEST_FILE >> 20).into());
    }
    let lines = TextLines::open(path)?.map(|line| line.map(|line| line.text + "\n"));
    Ok(serde_json::from_str(&lines.collect::<std::result::Result<String, _>>()?)?)
}
