//! The steps of the build that need a library of Rust's.

mod networks;
mod split;

use std::fs;

use anyhow::bail;
use wasm_bindgen_cli_support::Bindgen;

const USAGE: &str = "give `bind MODULE FOLDER`, or `split MODULE FOLDER LATE_NAMES FIRST_NETWORK LATE_NETWORK...`";

/// Runs wasm-bindgen, and names each function as the source does, for the later steps to choose by.
fn bind(module: &str, folder: &str) -> anyhow::Result<()> {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("core").bundler(true)?.typescript(true).demangle(false);
    let mut output = bindgen.generate_output()?;
    for name in output.wasm_mut().funcs.iter_mut().filter_map(|function| function.name.as_mut()) {
        *name = format!("{:#}", rustc_demangle::demangle(name));
    }
    output.emit(folder)
}

fn main() -> anyhow::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match &arguments[..] {
        [step, module, folder] if step == "bind" => bind(module, folder),
        [step, module, folder, late_names, first_network, late_networks @ ..] if step == "split" => {
            let late_names = fs::read_to_string(late_names)?;
            let whole = split::Whole {
                module: fs::read(module)?,
                late_names: late_names.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect(),
                first_network: fs::read(first_network)?,
                late_networks: late_networks.iter().map(fs::read).collect::<Result<_, _>>()?,
            };
            whole.write_parts(folder.as_ref())
        }
        _ => bail!(USAGE),
    }
}
