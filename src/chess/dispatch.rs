//! Hot loops in the best instructions that this processor has.

/// Compiles `work` once for each set of instructions, and runs it in this processor's.
#[inline(always)]
pub fn with_best_instructions<T>(work: impl FnOnce() -> T) -> T {
    // A WebAssembly module is refused whole if it holds one instruction that the browser lacks.
    // A debug build has one copy too, as three would take most of its time to compile.
    if cfg!(any(target_family = "wasm", debug_assertions)) { work() } else { pulp::Arch::new().dispatch(work) }
}
