//! The masks in SSE2, or in AVX2 where the CPU has it. The compiler does not find the mask instruction by itself.

use std::arch::x86_64::*;
use std::mem::transmute;

use rookroll_core::cpu::Cpu;

use super::SPACES_BY_LOW_BITS;

#[inline(always)]
pub(super) fn within<C: Cpu>(_proof: C, bytes: &[u8; 32], low: u8, high: u8) -> u32 {
    if !C::AVX2 {
        // SAFETY: any 32 bytes are two vectors.
        let [first, second] = unsafe { transmute::<[u8; 32], [__m128i; 2]>(*bytes) };
        return half_within(first, low, high) | half_within(second, low, high) << 16;
    }
    // SAFETY: a value of `C` proves AVX2, and any 32 bytes are a vector.
    unsafe {
        let above = _mm256_sub_epi8(transmute::<[u8; 32], __m256i>(*bytes), _mm256_set1_epi8(low as i8));
        let clamped = _mm256_min_epu8(above, _mm256_set1_epi8((high - low) as i8));
        _mm256_movemask_epi8(_mm256_cmpeq_epi8(clamped, above)) as u32
    }
}

#[inline(always)]
fn half_within(half: __m128i, low: u8, high: u8) -> u32 {
    // SAFETY: every x86-64 CPU has SSE2.
    unsafe {
        let above = _mm_sub_epi8(half, _mm_set1_epi8(low as i8));
        let clamped = _mm_min_epu8(above, _mm_set1_epi8((high - low) as i8));
        _mm_movemask_epi8(_mm_cmpeq_epi8(clamped, above)) as u32
    }
}

#[inline(always)]
pub(super) fn spaces<C: Cpu>(cpu: C, bytes: &[u8; 32]) -> u32 {
    if !C::AVX2 {
        return within(cpu, bytes, b' ', b' ') | within(cpu, bytes, b'\t', b'\n') | within(cpu, bytes, b'\r', b'\r');
    }
    // SAFETY: a value of `C` proves AVX2, and any 32 bytes are a vector.
    unsafe {
        let vector = transmute::<[u8; 32], __m256i>(*bytes);
        let table = transmute::<[[u8; 16]; 2], __m256i>([SPACES_BY_LOW_BITS; 2]);
        _mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_shuffle_epi8(table, vector), vector)) as u32
    }
}
