//! Runs wasm-bindgen, and marks the functions that never return.

use std::collections::HashSet;

use anyhow::bail;
use walrus::ir::{Instr, InstrSeq, Visitor, dfs_in_order};
use walrus::{ElementItems, ExportItem, FunctionId, Module};
use wasm_bindgen_cli_support::Bindgen;

/// The functions that some caller expects to return: a call that does not is followed by a trap.
#[derive(Default)]
struct Returning(HashSet<FunctionId>);

impl Visitor<'_> for Returning {
    fn start_instr_seq(&mut self, block: &InstrSeq) {
        for (at, (instruction, _)) in block.iter().enumerate() {
            if let Instr::Call(call) = instruction
                && !matches!(block.get(at + 1), Some((Instr::Unreachable(_), _)))
            {
                self.0.insert(call.func);
            }
        }
    }
}

/// Puts `mark` before the name of each function that runs only on the way to a trap, as those of a panic do.
///
/// Asyncify must assume that any call through a pointer may pause, and a panic makes such calls. Unless it is told to
/// leave these functions out, it takes every bounds check in the search for a place to pause.
fn mark_diverging(module: &mut Module, mark: &str) {
    let mut returning = Returning::default();
    for (_, function) in module.funcs.iter_local() {
        dfs_in_order(&mut returning, function, function.entry_block());
    }
    // Nothing is known of the callers of these.
    for element in module.elements.iter() {
        match &element.items {
            ElementItems::Functions(functions) => returning.0.extend(functions),
            ElementItems::Expressions(..) => return,
        }
    }
    for export in module.exports.iter() {
        if let ExportItem::Function(function) = export.item {
            returning.0.insert(function);
        }
    }
    let diverging: Vec<_> =
        module.funcs.iter_local().map(|(id, _)| id).filter(|id| !returning.0.contains(id)).collect();
    for id in diverging {
        let name = &mut module.funcs.get_mut(id).name;
        *name = Some(format!("{mark}{}", name.as_deref().unwrap_or_default()));
    }
}

fn main() -> anyhow::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [module, folder, mark] = &arguments[..] else { bail!("give MODULE FOLDER MARK") };
    let mut output =
        Bindgen::new().input_path(module).out_name("core").bundler(true)?.typescript(true).generate_output()?;
    mark_diverging(output.wasm_mut(), mark);
    output.emit(folder)
}
