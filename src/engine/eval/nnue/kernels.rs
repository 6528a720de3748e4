//! The network's inner loops, in the best instructions that this processor has.
//!
//! All arithmetic is on wrapping integers, so every back end gives exactly the same result.

use pulp::Arch;

use super::{BLOCK, Block, HIDDEN_ONE};

/// Chosen at run time: AVX-512 or AVX2 on x86-64, NEON on ARM, or else portable code.
#[derive(Clone, Copy, Debug)]
pub struct Backend(Arch);

impl Backend {
    pub fn best() -> Self {
        Self(Arch::new())
    }

    #[cfg(test)]
    pub fn all() -> impl Iterator<Item = Self> {
        let architectures = [Arch::new(), Arch::Scalar].into_iter();
        #[cfg(target_arch = "x86_64")]
        let architectures = architectures.chain(pulp::x86::V3::try_new().map(Arch::V3));
        architectures.map(Self)
    }

    /// Compiles `work` once for each back end, and runs it on this one.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        self.0.dispatch(work)
    }

    /// The sum of each weight times its clipped and squared activation. Call it inside [`run`](Self::run).
    #[inline(always)]
    pub fn weigh(self, sums: [&[Block]; 2], weights: [&[Block]; 2]) -> i32 {
        match self.0 {
            // The compiler does not find the paired multiply-add by itself.
            #[cfg(target_arch = "x86_64")]
            Arch::V3(avx2) => weigh_with_avx2(avx2, sums, weights),
            #[cfg(target_arch = "x86_64")]
            Arch::V4(avx512) => weigh_with_avx512(avx512, sums, weights),
            #[cfg(target_arch = "aarch64")]
            Arch::Neon(neon) => weigh_with_neon(neon, sums, weights),
            _ => weigh(sums[0], weights[0]).wrapping_add(weigh(sums[1], weights[1])),
        }
    }
}

/// `target = source + added - removed[0] - removed[1]`
#[inline(always)]
pub fn update(target: &mut [Block], source: &[Block], added: &[Block], removed: [&[Block]; 2]) {
    for (index, target) in target.iter_mut().enumerate() {
        let [source, added, first, second] = [source[index], added[index], removed[0][index], removed[1][index]];
        let mut sums = source;
        for lane in 0..BLOCK {
            sums.0[lane] =
                sums.0[lane].wrapping_add(added.0[lane]).wrapping_sub(first.0[lane]).wrapping_sub(second.0[lane]);
        }
        *target = sums;
    }
}

#[inline(always)]
pub fn add(target: &mut [Block], added: &[Block]) {
    for (target, &added) in target.iter_mut().zip(added) {
        let mut sums = *target;
        for lane in 0..BLOCK {
            sums.0[lane] = sums.0[lane].wrapping_add(added.0[lane]);
        }
        *target = sums;
    }
}

#[inline(always)]
fn weigh(sums: &[Block], weights: &[Block]) -> i32 {
    let (sums, weights): (&[i16], &[i16]) = (bytemuck::cast_slice(sums), bytemuck::cast_slice(weights));
    sums.iter().zip(weights).fold(0, |total: i32, (&sum, &weight)| {
        let activation = sum.clamp(0, HIDDEN_ONE);
        total.wrapping_add(i32::from(activation.wrapping_mul(weight)) * i32::from(activation))
    })
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn weigh_with_avx2(simd: pulp::x86::V3, sums: [&[Block]; 2], weights: [&[Block]; 2]) -> i32 {
    use std::arch::x86_64::__m256i;

    let (avx, avx2) = (simd.avx, simd.avx2);
    let (zero, one) = (avx._mm256_setzero_si256(), avx._mm256_set1_epi16(HIDDEN_ONE));
    let mut totals = [zero; 2];
    for index in 0..sums[0].len() {
        for side in 0..2 {
            let sums: [__m256i; 2] = bytemuck::cast(sums[side][index]);
            let weights: [__m256i; 2] = bytemuck::cast(weights[side][index]);
            for half in 0..2 {
                let activation = avx2._mm256_min_epi16(avx2._mm256_max_epi16(sums[half], zero), one);
                let products = avx2._mm256_madd_epi16(avx2._mm256_mullo_epi16(activation, weights[half]), activation);
                totals[half] = avx2._mm256_add_epi32(totals[half], products);
            }
        }
    }
    let lanes: [i32; 8] = bytemuck::cast(avx2._mm256_add_epi32(totals[0], totals[1]));
    lanes.into_iter().fold(0, i32::wrapping_add)
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn weigh_with_avx512(simd: pulp::x86::V4, sums: [&[Block]; 2], weights: [&[Block]; 2]) -> i32 {
    let (whole, words) = (simd.avx512f, simd.avx512bw);
    let (zero, one) = (whole._mm512_setzero_si512(), whole._mm512_set1_epi16(HIDDEN_ONE));
    let mut totals = [zero; 2];
    for index in 0..sums[0].len() {
        for side in 0..2 {
            let (sums, weights) = (bytemuck::cast(sums[side][index]), bytemuck::cast(weights[side][index]));
            let activation = words._mm512_min_epi16(words._mm512_max_epi16(sums, zero), one);
            let products = words._mm512_madd_epi16(words._mm512_mullo_epi16(activation, weights), activation);
            totals[side] = whole._mm512_add_epi32(totals[side], products);
        }
    }
    whole._mm512_reduce_add_epi32(whole._mm512_add_epi32(totals[0], totals[1]))
}

#[cfg(target_arch = "aarch64")]
#[inline(always)]
fn weigh_with_neon(simd: pulp::aarch64::Neon, sums: [&[Block]; 2], weights: [&[Block]; 2]) -> i32 {
    use std::arch::aarch64::int16x8_t;

    let neon = simd.neon;
    let (zero, one) = (neon.vdupq_n_s16(0), neon.vdupq_n_s16(HIDDEN_ONE));
    let mut totals = [neon.vdupq_n_s32(0); 4];
    for side in 0..2 {
        for (&sums, &weights) in sums[side].iter().zip(weights[side]) {
            let [sums, weights]: [[int16x8_t; 4]; 2] = [bytemuck::cast(sums), bytemuck::cast(weights)];
            for (quarter, total) in totals.iter_mut().enumerate() {
                let activation = neon.vminq_s16(neon.vmaxq_s16(sums[quarter], zero), one);
                let weighed = neon.vmulq_s16(activation, weights[quarter]);
                *total = neon.vmlal_s16(*total, neon.vget_low_s16(weighed), neon.vget_low_s16(activation));
                *total = neon.vmlal_high_s16(*total, weighed, activation);
            }
        }
    }
    bytemuck::cast::<_, [i32; 16]>(totals).into_iter().fold(0, i32::wrapping_add)
}
