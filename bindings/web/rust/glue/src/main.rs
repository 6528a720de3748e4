//! Runs wasm-bindgen, and marks the functions in which a job is never suspended.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, bail};
use walrus::ir::{Instr, InstrSeq, Visitor, dfs_in_order};
use walrus::{ElementItems, FunctionId, FunctionKind, Module, TypeId};
use wasm_bindgen_cli_support::Bindgen;

/// What a call leads to. A pointer may lead to any function of the table that has its type.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    Function(FunctionId),
    Pointer(TypeId),
}

/// Collects a function's calls, but for those that never return, which are followed by a trap.
struct Callees(Vec<Node>);

impl Visitor<'_> for Callees {
    fn start_instr_seq(&mut self, block: &InstrSeq) {
        for (at, (instruction, _)) in block.iter().enumerate() {
            match (instruction, block.get(at + 1)) {
                (Instr::Call(_), Some((Instr::Unreachable(_), _))) => {}
                (Instr::Call(call), _) => self.0.push(Node::Function(call.func)),
                (Instr::ReturnCall(call), _) => self.0.push(Node::Function(call.func)),
                (Instr::CallIndirect(call), _) => self.0.push(Node::Pointer(call.ty)),
                (Instr::ReturnCallIndirect(call), _) => self.0.push(Node::Pointer(call.ty)),
                _ => {}
            }
        }
    }
}

/// Each caller with what it calls.
fn calls(module: &Module) -> Result<Vec<(Node, Node)>> {
    let mut calls = Vec::new();
    for element in module.elements.iter() {
        let ElementItems::Functions(functions) = &element.items else { bail!("the table is not a list of functions") };
        calls.extend(functions.iter().map(|&id| (Node::Pointer(module.funcs.get(id).ty()), Node::Function(id))));
    }
    for (id, function) in module.funcs.iter_local() {
        let mut callees = Callees(Vec::new());
        dfs_in_order(&mut callees, function, function.entry_block());
        calls.extend(callees.0.into_iter().map(|callee| (Node::Function(id), callee)));
    }
    Ok(calls)
}

fn reachable(mut pending: Vec<Node>, edges: impl Iterator<Item = (Node, Node)>) -> HashSet<Node> {
    let mut next = HashMap::<_, Vec<_>>::new();
    edges.for_each(|(from, to)| next.entry(from).or_default().push(to));
    let mut reached = HashSet::new();
    while let Some(node) = pending.pop() {
        reached.insert(node);
        pending.extend(next.remove(&node).unwrap_or_default());
    }
    reached
}

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [path, folder, mark, entry, host, pauses @ ..] = &arguments[..] else {
        bail!("give MODULE FOLDER MARK ENTRY HOST PAUSE...")
    };
    let mut output =
        Bindgen::new().input_path(path).out_name("core").bundler(true)?.typescript(true).generate_output()?;
    // Asyncify assumes that any call through a pointer may pause, and both panics and formatting make such calls. Unless
    // it is told which functions to leave out, it takes every bounds check in the search for a place to pause.
    let module = output.wasm_mut();
    let calls = calls(module)?;
    let pauses = pauses.iter().map(|name| module.imports.get_func(host, name).map(Node::Function));
    let above_pauses = reachable(pauses.collect::<Result<_>>()?, calls.iter().map(|&(from, to)| (to, from)));
    let below_entry = reachable(vec![Node::Function(module.exports.get_func(entry)?)], calls.into_iter());
    for function in module.funcs.iter_mut() {
        let node = Node::Function(function.id());
        let is_on_the_way = above_pauses.contains(&node) && below_entry.contains(&node);
        if matches!(function.kind, FunctionKind::Local(_)) && !is_on_the_way {
            function.name = Some(format!("{mark}{}", function.name.as_deref().unwrap_or_default()));
        }
    }
    output.emit(folder)
}
