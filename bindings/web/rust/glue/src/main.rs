//! Runs wasm-bindgen, and marks the functions in which a job is never suspended.

use std::collections::HashSet;

use anyhow::{Result, bail};
use walrus::ir::{Instr, InstrSeq, Visitor, dfs_in_order};
use walrus::{ElementItems, FunctionId, FunctionKind, Module};
use wasm_bindgen_cli_support::Bindgen;

/// Collects the functions that are called, but for calls that never return, which are followed by a trap.
struct Callees<'a>(&'a mut Vec<FunctionId>);

impl Visitor<'_> for Callees<'_> {
    fn start_instr_seq(&mut self, block: &InstrSeq) {
        for (at, (instruction, _)) in block.iter().enumerate() {
            match (instruction, block.get(at + 1)) {
                (Instr::Call(_), Some((Instr::Unreachable(_), _))) => {}
                (Instr::Call(call), _) => self.0.push(call.func),
                (Instr::ReturnCall(call), _) => self.0.push(call.func),
                _ => {}
            }
        }
    }
}

/// The functions that may run under the export `entry`, except on the way to a trap. A pointer may lead to any
/// function of the table.
fn reachable(module: &Module, entry: &str) -> Result<HashSet<FunctionId>> {
    let mut pending = vec![module.exports.get_func(entry)?];
    for element in module.elements.iter() {
        let ElementItems::Functions(functions) = &element.items else { bail!("the table is not a list of functions") };
        pending.extend(functions);
    }
    let mut reached = HashSet::new();
    while let Some(id) = pending.pop() {
        if reached.insert(id)
            && let FunctionKind::Local(function) = &module.funcs.get(id).kind
        {
            dfs_in_order(&mut Callees(&mut pending), function, function.entry_block());
        }
    }
    Ok(reached)
}

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [path, folder, entry, mark] = &arguments[..] else { bail!("give MODULE FOLDER ENTRY MARK") };
    let mut output =
        Bindgen::new().input_path(path).out_name("core").bundler(true)?.typescript(true).generate_output()?;
    // Asyncify must assume that any call through a pointer may pause, and a panic makes such calls. Unless it is told
    // which functions to leave out, it takes every bounds check in the search for a place to pause.
    let module = output.wasm_mut();
    let reached = reachable(module, entry)?;
    for function in module.funcs.iter_mut() {
        if matches!(function.kind, FunctionKind::Local(_)) && !reached.contains(&function.id()) {
            function.name = Some(format!("{mark}{}", function.name.as_deref().unwrap_or_default()));
        }
    }
    output.emit(folder)
}
