//! The masks for a CPU without vectors.

use rookroll_core::cpu::Cpu;

#[inline(always)]
pub(super) fn within(_: impl Cpu, bytes: &[u8; 32], low: u8, high: u8) -> u32 {
    gather(&bytes.map(|byte| u8::from(byte.wrapping_sub(low) <= high - low)))
}

#[inline(always)]
pub(super) fn spaces(_: impl Cpu, bytes: &[u8; 32]) -> u32 {
    gather(&bytes.map(|byte| u8::from(matches!(byte, b' ' | b'\t' | b'\n' | b'\r'))))
}

/// One bit for each byte that is 1 rather than 0.
#[inline(always)]
fn gather(hits: &[u8; 32]) -> u32 {
    // The product gathers the low bit of each byte in the top byte.
    let bits = |word: &[u8; 8]| (u64::from_le_bytes(*word).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32;
    hits.as_chunks().0.iter().rev().fold(0, |mask, word| mask << 8 | bits(word))
}
