//! Checking a certificate's file, with those beside it that it rests on.

use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::time::Instant;

use anyhow::{Result, anyhow, ensure};

use super::folder::{Folder, TOP, read};
use super::summary::{Checked, print_summary};
use crate::proof::{Certificate, CertificateError, parts};
use crate::tablebase::Tablebases;
use crate::tools::files::Claims;
use crate::tools::warn;

const CACHE_MEGABYTES: u32 = 512;

pub fn check_with_parts(top: Certificate, folder: &Path, tables: &Tablebases) -> Result<Checked, CertificateError> {
    let mut whole: Option<Checked> = None;
    parts::check(top, &Folder(folder), tables, |checked| match &mut whole {
        Some(whole) => whole.add(&checked),
        None => whole = Some(Checked::alone(checked, tables)),
    })?;
    Ok(whole.expect("the top comes first"))
}

pub fn with_large_cache(tables: &Tablebases) -> Tablebases {
    tables.clone().with_cache_size(CACHE_MEGABYTES)
}

/// `path` is a certificate, or the folder of a split proof.
pub fn check(path: &Path, tables: &Tablebases, lists_moves: bool) -> Result<()> {
    let file = if path.is_dir() { path.join(TOP) } else { path.to_owned() };
    ensure!(file == path || file.exists(), "the proof in {} is not finished: there is no {TOP}", path.display());
    Claims::new([&file])?;
    let (start, tables, folder) = (Instant::now(), with_large_cache(tables), file.with_file_name("."));
    let checked = Certificate::read(&read(&file)?).and_then(|top| check_with_parts(top, &folder, &tables));
    tables.take_problems().iter().for_each(warn);
    let checked = checked.map_err(|fault| anyhow!("{} is refused: {fault}", file.display()))?;
    if !lists_moves {
        return Ok(print_summary(checked.top.game(), Some(&checked), &tables, start.elapsed())?);
    }
    let (mut out, mut written) = (BufWriter::new(io::stdout().lock()), Ok(()));
    let mut list = |proof: Certificate| {
        if written.is_ok() {
            written = proof.moves().try_for_each(|(position, mv)| writeln!(out, "{}\t{mv}", position.fen()));
        }
    };
    // The parts were not kept, as they may not fit in memory together.
    if checked.top.parts.is_empty() {
        list(checked.top)
    } else {
        parts::check(checked.top, &Folder(&folder), &tables, list)?
    }
    Ok(written.and_then(|()| out.flush())?)
}
