//! The masks in wasm's vectors.

use std::arch::wasm32::{u8x16_bitmask, u8x16_eq, u8x16_le, u8x16_splat, u8x16_sub, u8x16_swizzle, v128, v128_and};

use rookroll_core::cpu::Cpu;

use super::SPACES_BY_LOW_BITS;

#[inline(always)]
pub(super) fn within(_: impl Cpu, bytes: &[u8; 32], low: u8, high: u8) -> u32 {
    mask(bytes, |half| u8x16_le(u8x16_sub(half, u8x16_splat(low)), u8x16_splat(high - low)))
}

#[inline(always)]
pub(super) fn spaces(_: impl Cpu, bytes: &[u8; 32]) -> u32 {
    let table = vector(SPACES_BY_LOW_BITS);
    mask(bytes, |half| u8x16_eq(u8x16_swizzle(table, v128_and(half, u8x16_splat(0xf))), half))
}

#[inline(always)]
fn mask(bytes: &[u8; 32], hits: impl Fn(v128) -> v128) -> u32 {
    let halves = bytes.as_chunks().0;
    let first = u8x16_bitmask(hits(vector(halves[0])));
    let second = u8x16_bitmask(hits(vector(halves[1])));
    u32::from(first) | u32::from(second) << 16
}

#[inline(always)]
fn vector(bytes: [u8; 16]) -> v128 {
    // SAFETY: any 16 bytes are a vector.
    unsafe { std::mem::transmute(bytes) }
}
