//! The networks in a module's memory.

use anyhow::{Context, Result};
use walrus::ir::Value;
use walrus::{ConstExpr, DataKind, Module, RawCustomSection};

/// Zeroes the module's copy of `network`, and returns its address.
pub fn blank(module: &mut Module, network: &[u8]) -> Result<u32> {
    let found = module.data.iter().find_map(|data| {
        let DataKind::Active { offset: ConstExpr::Value(Value::I32(address)), .. } = data.kind else { return None };
        let start = data.value.windows(network.len()).position(|bytes| bytes == network)?;
        Some((data.id(), start, address as u32 + start as u32))
    });
    let (id, start, address) = found.context("a network is not in the module as it is in its file")?;
    module.data.get_mut(id).value[start..][..network.len()].fill(0);
    Ok(address)
}

/// Has the module write `network` at `address` when it starts, in a form that gzip packs a fifth smaller.
///
/// Most weights fit in a signed byte. So all the low bytes come first, and then what each weight has beyond that,
/// which is mostly zero. A custom section tells `src/module.ts` what to restore.
pub fn add(module: &mut Module, network: &[u8], address: u32) -> Result<()> {
    let (weights, odd_byte) = network.as_chunks::<2>();
    let low_plane = weights.iter().map(|&[low, _]| low);
    let high_plane = weights.iter().map(|&[low, high]| high.wrapping_add(low >> 7));
    let bytes = low_plane.chain(high_plane).chain(odd_byte.iter().copied()).collect();

    let memory = module.memories.iter_mut().next().context("the module has no memory")?;
    let offset = ConstExpr::Value(Value::I32(address as i32));
    memory.data_segments.insert(module.data.add(DataKind::Active { memory: memory.id(), offset }, bytes));
    let data = [address, weights.len() as u32].map(u32::to_le_bytes).concat();
    module.customs.add(RawCustomSection { name: "network".into(), data });
    Ok(())
}
