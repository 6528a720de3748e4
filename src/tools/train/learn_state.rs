//! How far `learn` has got, in a file beside its games. `docs/internals/networks.md` lists the fields.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::chess::Variant;
use crate::tools::files::{Access, Claims, FileKind};

const NAME: &str = "state.json";
const VERSION: u64 = 1;

#[derive(Clone, Copy, Default)]
pub struct LearnState {
    /// How many are finished.
    pub generation: u32,
    /// Of a run that was cut short.
    pub spent: Duration,
    /// Of the finished runs.
    pub earlier: Duration,
    /// The sum of the matches that were won.
    pub elo: f64,
}

impl LearnState {
    /// The state in a folder, which is made if it is not there.
    pub fn open(folder: &Path, variant: Variant) -> Result<Self> {
        let read = || match fs::read(folder.join(NAME)) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                fs::create_dir_all(folder)?;
                Self::default().save(folder, variant).map(|()| Self::default())
            }
            bytes => Self::parse(&serde_json::from_slice(&bytes?).context("its state is damaged")?, variant),
        };
        read().with_context(|| format!("cannot use the folder {}", folder.display()))
    }

    fn parse(json: &Value, variant: Variant) -> Result<Self> {
        let version = json["version"].as_u64().context("its state is damaged")?;
        ensure!(version <= VERSION, "it has format version {version}, and this release reads up to version {VERSION}");
        let fields = || {
            let stored = Variant::from_keys(json["variant"].as_str()?, json["keys"].as_str()?).ok()?;
            let time = |key: &str| Duration::try_from_secs_f64(json[key].as_f64()?).ok();
            let (spent, earlier) = (time("seconds")?, time("earlier")?);
            Some((
                stored,
                Self {
                    generation: json["generation"].as_u64()?.try_into().ok()?,
                    spent,
                    earlier,
                    elo: json["elo"].as_f64()?,
                },
            ))
        };
        let (stored, state) = fields().context("its state is damaged")?;
        ensure!(stored.board() == variant.board(), "its games are by the rules of {stored}; give another --output");
        Ok(state)
    }

    pub fn save(&self, folder: &Path, variant: Variant) -> Result<()> {
        let (generation, seconds, elo) = (self.generation, self.spent.as_secs_f64(), self.elo);
        let json = json!({
            "version": VERSION, "variant": variant.name(), "keys": variant.keys_line(),
            "generation": generation, "seconds": seconds, "earlier": self.earlier.as_secs_f64(), "elo": elo,
        });
        let mut file = Claims::new(None::<&Path>)?.claim(&folder.join(NAME), FileKind::OtherText, Access::Replace)?;
        Ok(file.replace(format!("{json}\n").as_bytes())?)
    }
}
