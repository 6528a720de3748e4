//! The network's inner loops in WebAssembly's vector instructions, with exactly the results of `kernels.rs`.
//!
//! A module cannot choose its instructions at run time, so there is one back end. The loops are written out,
//! as the module is compiled for size and nothing would vectorise them.

use std::arch::wasm32::{
    i16x8_add, i16x8_max, i16x8_min, i16x8_mul, i16x8_splat, i16x8_sub, i32x4_add, i32x4_dot_i16x8, i32x4_splat, v128,
};

use bytemuck::cast_ref;

use super::{Block, HIDDEN_ONE};

#[derive(Clone, Copy, Debug)]
pub struct Backend;

impl Backend {
    pub fn best() -> Self {
        Self
    }

    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    /// The sum of each weight times its clipped and squared activation.
    #[inline(always)]
    pub fn weigh(self, sums: [&[Block]; 2], weights: [&[Block]; 2]) -> i32 {
        let total = i32x4_add(weigh(sums[0], weights[0]), weigh(sums[1], weights[1]));
        bytemuck::cast::<_, [i32; 4]>(total).into_iter().fold(0, i32::wrapping_add)
    }
}

/// `target = source + added - removed[0] - removed[1]`
#[inline(always)]
pub fn update(target: &mut [Block], source: &[Block], added: &[Block], removed: [&[Block]; 2]) {
    update_with(target, source, added, removed[0], removed[1]);
}

#[inline(never)]
fn update_with(target: &mut [Block], source: &[Block], added: &[Block], first: &[Block], second: &[Block]) {
    let width = target.len();
    let (source, added, first, second) = (&source[..width], &added[..width], &first[..width], &second[..width]);
    for index in 0..width {
        let gained = combine(*vectors(&source[index]), *vectors(&added[index]), |a, b| i16x8_add(a, b));
        let lost = combine(*vectors(&first[index]), *vectors(&second[index]), |a, b| i16x8_add(a, b));
        target[index] = bytemuck::cast(combine(gained, lost, |a, b| i16x8_sub(a, b)));
    }
}

#[inline(always)]
pub fn add(target: &mut [Block], added: &[Block]) {
    for (target, added) in target.iter_mut().zip(added) {
        *target = bytemuck::cast(combine(*vectors(target), *vectors(added), |a, b| i16x8_add(a, b)));
    }
}

#[inline(never)]
fn weigh(sums: &[Block], weights: &[Block]) -> v128 {
    let (zero, one) = (i16x8_splat(0), i16x8_splat(HIDDEN_ONE));
    let mut total = i32x4_splat(0);
    for (sums, weights) in sums.iter().zip(weights) {
        let [a, b, c, d] = combine(*vectors(sums), *vectors(weights), |sum, weight| {
            let activation = i16x8_min(i16x8_max(sum, zero), one);
            i32x4_dot_i16x8(i16x8_mul(activation, weight), activation)
        });
        total = i32x4_add(total, i32x4_add(i32x4_add(a, b), i32x4_add(c, d)));
    }
    total
}

#[inline(always)]
fn vectors(block: &Block) -> &[v128; 4] {
    cast_ref(block)
}

#[inline(always)]
fn combine(a: [v128; 4], b: [v128; 4], operation: impl Fn(v128, v128) -> v128) -> [v128; 4] {
    [operation(a[0], b[0]), operation(a[1], b[1]), operation(a[2], b[2]), operation(a[3], b[3])]
}
