//! Cuts a module into a first download and the rest.
//!
//! A first part has all the state: memory, tables and globals. It imports each late function from `rest`. The rest
//! imports the state from `first`, and has the late networks and its own copy of whatever it calls.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hasher};
use std::path::Path;

use anyhow::{Result, ensure};
use walrus::{
    ExportItem, Function, FunctionKind, GlobalKind, ImportKind, ImportedFunction, Module, ModuleConfig,
    RawCustomSection, ValType,
};

use crate::networks;

/// How the names of exports begin. A GUI's Worker calls only these, and the typed API all but the session's.
const FOR_ALL: [&str; 5] = ["asyncify_", "__wbindgen_", "setUp", "runJob", "reserve"];
const FOR_UCI: &str = "ucisession_";
/// What only one of them calls, but through pointers, which would keep it in the other's download.
const CODE_OF_UCI: &str = "pentachess::protocol::";
const CODE_OF_TYPED_API: &str = "pentachess_web::engine::";

pub struct Whole<'a> {
    pub module: Vec<u8>,
    /// A function is late if its name holds every word of one of these.
    pub late_names: Vec<&'a str>,
    pub first_network: Vec<u8>,
    pub late_networks: Vec<Vec<u8>>,
}

impl Whole<'_> {
    pub fn write_parts(&self, folder: &Path) -> Result<()> {
        self.check_names()?;
        let mut late = BTreeSet::new();
        for (file, speaks_uci) in [("pentachess.wasm", true), ("pentachess-api.wasm", false)] {
            let mut module = self.first_part(speaks_uci)?;
            late.extend(module.imports.iter().filter_map(|import| match import.kind {
                ImportKind::Function(id) if import.module == "rest" => Some(id.index()),
                _ => None,
            }));
            module.emit_wasm_file(folder.join(file))?;
        }
        self.rest(&late)?.emit_wasm_file(folder.join("pentachess-rest.wasm"))
    }

    /// Only our own names must be found, as those of the standard library change with the compiler.
    fn check_names(&self) -> Result<()> {
        let module = self.parse()?;
        let names = self.late_names.iter().chain(&[CODE_OF_UCI, CODE_OF_TYPED_API]);
        for name in names.filter(|name| name.contains("pentachess")) {
            let is_found = module.funcs.iter().any(|function| is_late(&module, function, &[name]));
            ensure!(is_found, "no function is named like `{name}`, which is listed as late code");
        }
        Ok(())
    }

    /// A fresh copy, marked so that parts of two builds are never joined.
    fn parse(&self) -> Result<Module> {
        let mut config = ModuleConfig::new();
        let mut module = config
            .generate_name_section(std::env::var_os("NAMES").is_some())
            .generate_producers_section(false)
            .parse(&self.module)?;
        let mut hasher = DefaultHasher::new();
        hasher.write(&self.module);
        module.customs.add(RawCustomSection { name: "build".into(), data: hasher.finish().to_le_bytes().into() });
        Ok(module)
    }

    fn first_part(&self, speaks_uci: bool) -> Result<Module> {
        let mut module = self.parse()?;
        let is_used =
            |name: &str| FOR_ALL.iter().any(|start| name.starts_with(start)) || name.starts_with(FOR_UCI) == speaks_uci;
        let functions = module.exports.iter().filter(|export| matches!(export.item, ExportItem::Function(_)));
        for id in functions.filter(|export| !is_used(&export.name)).map(|export| export.id()).collect::<Vec<_>>() {
            module.exports.delete(id);
        }
        let late_names = [&self.late_names[..], &[if speaks_uci { CODE_OF_TYPED_API } else { CODE_OF_UCI }]].concat();
        let late = module.funcs.iter().filter(|function| is_late(&module, function, &late_names));
        for id in late.map(Function::id).collect::<Vec<_>>() {
            let import = module.imports.add("rest", &id.index().to_string(), id);
            let function = module.funcs.get_mut(id);
            function.kind = FunctionKind::Import(ImportedFunction { import, ty: function.ty() });
        }
        for (name, item) in state_of(&module) {
            module.exports.add(&name, item);
        }
        for network in &self.late_networks {
            networks::blank(&mut module, network)?;
        }
        let address = networks::blank(&mut module, &self.first_network)?;
        networks::add(&mut module, &self.first_network, address)?;
        walrus::passes::gc::run(&mut module);
        Ok(module)
    }

    fn rest(&self, late: &BTreeSet<usize>) -> Result<Module> {
        let mut module = self.parse()?;
        let addresses = self.late_networks.iter().map(|network| networks::blank(&mut module, network));
        let addresses = addresses.collect::<Result<Vec<_>>>()?;
        import_state(&mut module);
        for (network, address) in self.late_networks.iter().zip(addresses) {
            networks::add(&mut module, network, address)?;
        }
        for id in module.exports.iter().map(|export| export.id()).collect::<Vec<_>>() {
            module.exports.delete(id);
        }
        for id in module.funcs.iter().map(Function::id).filter(|id| late.contains(&id.index())) {
            module.exports.add(&id.index().to_string(), id);
        }
        walrus::passes::gc::run(&mut module);
        Ok(module)
    }
}

fn is_late(module: &Module, function: &Function, late_names: &[&str]) -> bool {
    let (FunctionKind::Local(_), Some(name)) = (&function.kind, &function.name) else { return false };
    let (parameters, results) = module.types.params_results(function.ty());
    // A call to the rest passes through JavaScript, which has no vectors.
    !parameters.contains(&ValType::V128)
        && !results.contains(&ValType::V128)
        && late_names.iter().any(|words| words.split_whitespace().all(|word| name.contains(word)))
}

/// Makes the module share a first part's state, and leave it as it is.
fn import_state(module: &mut Module) {
    for id in module.data.iter().map(|data| data.id()).collect::<Vec<_>>() {
        module.data.delete(id);
    }
    for id in module.elements.iter().map(|element| element.id()).collect::<Vec<_>>() {
        module.elements.delete(id);
    }
    for (name, item) in state_of(module) {
        match item {
            ExportItem::Memory(id) => {
                let memory = module.memories.get_mut(id);
                memory.import = Some(module.imports.add("first", &name, id));
                memory.data_segments = Default::default();
            }
            ExportItem::Table(id) => {
                let table = module.tables.get_mut(id);
                table.import = Some(module.imports.add("first", &name, id));
                table.elem_segments = Default::default();
            }
            ExportItem::Global(id) => {
                module.globals.get_mut(id).kind = GlobalKind::Import(module.imports.add("first", &name, id));
            }
            _ => {}
        }
    }
}

fn state_of(module: &Module) -> Vec<(String, ExportItem)> {
    let memories = module.memories.iter().map(|memory| memory.id().into());
    let tables = module.tables.iter().map(|table| table.id().into());
    let globals = module.globals.iter().map(|global| global.id().into());
    memories.chain(tables).chain(globals).enumerate().map(|(place, item)| (format!("state{place}"), item)).collect()
}
