//! The masks in NEON. It has no mask instruction, so each hit keeps the value of its bit, and neighbours are added.

use std::arch::aarch64::*;
use std::mem::transmute;

use rookroll_core::cpu::Cpu;

use super::SPACES_BY_LOW_BITS;

const BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128];

#[inline(always)]
pub(super) fn within(_: impl Cpu, bytes: &[u8; 32], low: u8, high: u8) -> u32 {
    // SAFETY: this module is compiled only for a target with NEON.
    mask(bytes, |half| unsafe { vcleq_u8(vsubq_u8(half, vdupq_n_u8(low)), vdupq_n_u8(high - low)) })
}

#[inline(always)]
pub(super) fn spaces(_: impl Cpu, bytes: &[u8; 32]) -> u32 {
    let table = vector(SPACES_BY_LOW_BITS);
    // SAFETY: this module is compiled only for a target with NEON.
    mask(bytes, |half| unsafe { vceqq_u8(vqtbl1q_u8(table, vandq_u8(half, vdupq_n_u8(0xf))), half) })
}

#[inline(always)]
fn mask(bytes: &[u8; 32], hits: impl Fn(uint8x16_t) -> uint8x16_t) -> u32 {
    let halves = bytes.as_chunks().0;
    // SAFETY: this module is compiled only for a target with NEON.
    unsafe {
        let first = vandq_u8(hits(vector(halves[0])), vector(BITS));
        let second = vandq_u8(hits(vector(halves[1])), vector(BITS));
        let twos = vpaddq_u8(first, second);
        let fours = vpaddq_u8(twos, twos);
        let eights = vpaddq_u8(fours, fours);
        vgetq_lane_u32::<0>(vreinterpretq_u32_u8(eights))
    }
}

#[inline(always)]
fn vector(bytes: [u8; 16]) -> uint8x16_t {
    // SAFETY: any 16 bytes are a vector.
    unsafe { transmute(bytes) }
}
