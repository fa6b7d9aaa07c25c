//! The second layer in AVX2, which the compiler does not find by itself.
#![allow(unsafe_code)]

use std::arch::x86_64::{
    __m256i, _mm256_add_epi32, _mm256_hadd_epi32, _mm256_madd_epi16, _mm256_permute2x128_si256, _mm256_setzero_si256,
};
use std::mem::transmute;

use rookroll_core::cpu::Cpu;

use super::layers::{HIDDEN, Row, WIDTH};

/// The dot product of `inputs` with each row of weights, if the CPU has AVX2.
#[inline(always)]
pub(super) fn dots<C: Cpu>(_proof: C, inputs: &Row, weights: &[Row; HIDDEN]) -> Option<[i32; HIDDEN]> {
    if !C::AVX2 {
        return None;
    }
    let mut dots = [[0; 8]; HIDDEN / 8];
    for (dots, weights) in dots.iter_mut().zip(weights.as_chunks::<8>().0) {
        // SAFETY: a value of `C` proves AVX2, and a vector is as good as eight `i32`.
        *dots = unsafe {
            let mut sums = [_mm256_setzero_si256(); 8];
            for part in 0..WIDTH / 16 {
                let input = vectors(inputs)[part];
                for (sum, row) in sums.iter_mut().zip(weights) {
                    *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(input, vectors(row)[part]));
                }
            }
            let [a, b, c, d, e, f, g, h] = sums;
            let low = _mm256_hadd_epi32(_mm256_hadd_epi32(a, b), _mm256_hadd_epi32(c, d));
            let high = _mm256_hadd_epi32(_mm256_hadd_epi32(e, f), _mm256_hadd_epi32(g, h));
            let lanes = (_mm256_permute2x128_si256::<0x20>(low, high), _mm256_permute2x128_si256::<0x31>(low, high));
            transmute::<__m256i, [i32; 8]>(_mm256_add_epi32(lanes.0, lanes.1))
        };
    }
    dots.as_flattened().try_into().ok()
}

#[inline(always)]
fn vectors(row: &Row) -> &[__m256i; WIDTH / 16] {
    // SAFETY: a row has the same size, is aligned to 64 bytes, and any bits are a valid vector.
    unsafe { &*std::ptr::from_ref(row).cast() }
}
