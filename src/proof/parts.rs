//! Checking a certificate that rests on others, with only one of them in memory at a time.
//!
//! A part's own claim counts for nothing. Play goes on in its records from wherever another certificate left off,
//! with the same halfmove clock, so the whole is checked as if it were one file.

use std::collections::BTreeMap;

use super::checker::Task;
use super::record::Record;
use super::{Certificate, CertificateError};
use crate::tablebase::Tablebases;

/// Where the parts are. An error says what is wrong with the one that was named.
pub trait Parts {
    /// The names of the parts that this one rests on.
    fn parts_of(&self, name: &str) -> Result<Vec<String>, String>;
    fn load(&self, name: &str) -> Result<Certificate, String>;
}

/// A [`Task`] of the side to move, in less room: its position, its halfmove clock, and whether it must win.
type PackedTask = (Record, u32, bool);

/// Checks `top` and all that it rests on. Each goes to `checked` when it has passed, less what play cannot reach.
pub fn check(
    top: Certificate,
    parts: &impl Parts,
    tables: &Tablebases,
    mut checked: impl FnMut(Certificate),
) -> Result<(), CertificateError> {
    let (board, order) = (top.game.variant().board(), in_order(&top, parts)?);
    let mut waiting: BTreeMap<String, Vec<PackedTask>> = order.iter().map(|name| (name.clone(), Vec::new())).collect();
    let mut play_out =
        |mut certificate: Certificate, tasks: &mut dyn Iterator<Item = Task>, waiting: &mut BTreeMap<_, Vec<_>>| {
            let names = certificate.parts.clone();
            certificate.play_out(tasks, tables, |part, Task { position, must_win, .. }| {
                let task = (Record::of(&position), position.halfmove_clock(), must_win);
                names.get(part).and_then(|name| waiting.get_mut(name)).map(|tasks| tasks.push(task)).is_some()
            })?;
            checked(certificate);
            Ok::<_, CertificateError>(())
        };
    let tasks = top.tasks();
    play_out(top, &mut tasks.into_iter(), &mut waiting)?;
    for name in &order {
        let mut tasks = waiting.remove(name).unwrap_or_default().into_iter().map(|(record, clock, must_win)| {
            let position = record.position_at(board, clock).expect("it was made from a position");
            Task { position, side: position.side_to_move(), must_win }
        });
        let part = parts.load(name).map_err(|cause| fault_in(name, cause))?;
        if part.game.variant().board() != board {
            return Err(fault_in(name, format_args!("it is for the rules of {}", part.game.variant())));
        }
        play_out(part, &mut tasks, &mut waiting).map_err(|fault| fault_in(name, fault))?;
    }
    Ok(())
}

/// Every part, after all that rest on it.
fn in_order(top: &Certificate, parts: &impl Parts) -> Result<Vec<String>, CertificateError> {
    // For each part: how many rest on it, and those that it rests on.
    let mut found: BTreeMap<String, (usize, Vec<String>)> = BTreeMap::new();
    let mut unread = top.parts.clone();
    while let Some(name) = unread.pop() {
        if !found.contains_key(&name) {
            let below = parts.parts_of(&name).map_err(|cause| fault_in(&name, cause))?;
            unread.extend(below.iter().cloned());
            found.insert(name.clone(), (0, below));
        }
        found.entry(name).and_modify(|(users, _)| *users += 1);
    }
    let (mut order, mut released) = (Vec::new(), top.parts.clone());
    while let Some(name) = released.pop() {
        let (users, below) = found.get_mut(&name).expect("every part was read");
        *users -= 1;
        if *users == 0 {
            released.append(below);
            order.push(name);
        }
    }
    match found.iter().find(|(_, (users, _))| *users > 0) {
        Some((name, _)) => {
            Err(CertificateError(format!("its parts rest on each other in a cycle, at or above {name}")))
        }
        None => Ok(order),
    }
}

fn fault_in(name: &str, cause: impl std::fmt::Display) -> CertificateError {
    CertificateError(format!("in its part {name}, {cause}"))
}
