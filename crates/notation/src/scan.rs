//! Finding bytes in a block of 32, as a mask with one bit for each.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use rookroll_core::cpu::Cpu;

#[derive(Clone, Copy)]
pub(crate) struct Block<'a, C>(C, &'a [u8; 32]);

impl<'a, C: Cpu> Block<'a, C> {
    #[inline(always)]
    pub(crate) fn new(cpu: C, bytes: &'a [u8; 32]) -> Self {
        Self(cpu, bytes)
    }

    #[inline(always)]
    pub(crate) fn at(cpu: C, text: &'a [u8], at: usize) -> Option<Self> {
        Some(Self(cpu, text.get(narrow(at)..narrow(at) + 32)?.first_chunk()?))
    }

    /// The bytes that are `byte`.
    #[inline(always)]
    pub(crate) fn equal(self, byte: u8) -> u32 {
        self.within(byte, byte)
    }

    /// The bytes from `low` to `high`.
    #[cfg(not(target_arch = "x86_64"))]
    #[inline(always)]
    pub(crate) fn within(self, low: u8, high: u8) -> u32 {
        self.within_portably(low, high)
    }

    /// The bytes from `low` to `high`. The compiler does not find the mask instruction by itself.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub(crate) fn within(self, low: u8, high: u8) -> u32 {
        let (low, width) = (low as i8, (high - low) as i8);
        if C::AVX2 {
            // SAFETY: a value of `C` exists, which proves AVX2. The load takes the 32 bytes, at any alignment.
            return unsafe {
                let above = _mm256_sub_epi8(_mm256_loadu_si256(self.1.as_ptr().cast()), _mm256_set1_epi8(low));
                _mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_min_epu8(above, _mm256_set1_epi8(width)), above)) as u32
            };
        }
        // SAFETY: every x86-64 CPU has SSE2, and each load takes one half of the 32 bytes, at any alignment.
        let half = |offset: usize| unsafe {
            let above = _mm_sub_epi8(_mm_loadu_si128(self.1[offset..offset + 16].as_ptr().cast()), _mm_set1_epi8(low));
            _mm_movemask_epi8(_mm_cmpeq_epi8(_mm_min_epu8(above, _mm_set1_epi8(width)), above)) as u32
        };
        half(0) | half(16) << 16
    }

    #[cfg(any(test, not(target_arch = "x86_64")))]
    #[inline(always)]
    fn within_portably(self, low: u8, high: u8) -> u32 {
        let hits = self.1.map(|byte| u8::from(byte.wrapping_sub(low) <= high - low));
        // The product gathers the low bit of each byte in the top byte.
        let gather = |word: &[u8; 8]| (u64::from_le_bytes(*word).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32;
        hits.as_chunks().0.iter().rev().fold(0, |mask, word| mask << 8 | gather(word))
    }
}

/// The text from `start` to the first byte that `stops` picks or that is not printable ASCII. With `spans_lines` it may
/// hold line feeds. It gives `None` within a block of the text's end.
#[inline(always)]
pub(crate) fn ascii_until<'a, C: Cpu>(
    cpu: C,
    text: &'a [u8],
    start: usize,
    spans_lines: bool,
    stops: impl Fn(Block<'a, C>) -> u32,
) -> Option<&'a str> {
    let mut at = narrow(start);
    loop {
        let block = Block::at(cpu, text, at)?;
        let ascii = block.within(b' ', b'~') | if spans_lines { block.equal(b'\n') } else { 0 };
        let found = stops(block) | !ascii;
        if found != 0 {
            let run = text.get(narrow(start)..at + found.trailing_zeros() as usize)?;
            // SAFETY: every byte before the first that was found is ASCII.
            return Some(unsafe { std::str::from_utf8_unchecked(run) });
        }
        at = at.checked_add(32).filter(|&next| next == narrow(next))?;
    }
}

/// The printable ASCII from `start` on, up to 64 bytes of it, and the two blocks that it lies in.
#[inline(always)]
pub(crate) fn short_line<C: Cpu>(cpu: C, text: &[u8], start: usize) -> Option<(&str, [Block<'_, C>; 2])> {
    let bytes: &[u8; 64] = text.get(narrow(start)..narrow(start) + 64)?.first_chunk()?;
    let blocks = [Block(cpu, bytes.first_chunk()?), Block(cpu, bytes.last_chunk()?)];
    let printable = u64::from(blocks[0].within(b' ', b'~')) | u64::from(blocks[1].within(b' ', b'~')) << 32;
    // SAFETY: each of these bytes is printable ASCII.
    Some((unsafe { std::str::from_utf8_unchecked(&bytes[..printable.trailing_ones() as usize]) }, blocks))
}

/// Offsets in a chunk are small. Telling the compiler spares a test for overflow.
#[inline(always)]
const fn narrow(at: usize) -> usize {
    at as u32 as usize
}

/// Enough bytes for any usual token and what follows it, so that one test of the bounds serves them all.
pub(crate) type Window = [u8; 16];

#[inline(always)]
pub(crate) fn window(text: &[u8], at: usize) -> Option<&Window> {
    text.get(narrow(at)..narrow(at) + size_of::<Window>())?.first_chunk()
}

/// The first eight bytes, the first lowest.
#[inline(always)]
pub(crate) fn first_word(window: &Window) -> u64 {
    u128::from_le_bytes(*window) as u64
}

/// The first `len` bytes of a word, for a `len` below 8.
#[inline(always)]
pub(crate) const fn first_bytes(word: u64, len: usize) -> u64 {
    word & !(!0 << (8 * (len & 7)))
}

#[cfg(test)]
mod tests {
    use rookroll_core::cpu::{Portable, Task, dispatch};

    use super::*;

    struct Compare;

    impl Task for Compare {
        type Output = ();

        #[inline(always)]
        fn run<C: Cpu>(self, cpu: C) {
            let bytes: Vec<u8> = (0..600_u32).map(|index| (index * 37 % 256) as u8).collect();
            for at in 0..256 {
                let block = Block::at(cpu, &bytes, at).unwrap();
                for (low, high) in [(0, 31), (b'A', b'Z'), (b'}', b'}'), (200, 255)] {
                    let hits = (0..32).filter(|bit| (low..=high).contains(&bytes[at + bit]));
                    let expected = hits.map(|bit| 1 << bit).sum();
                    assert_eq!((block.within(low, high), block.within_portably(low, high)), (expected, expected));
                }
                let text = [&b"a line\nof text. ".repeat(5)[..at % 80], &[at as u8], b"}", &[0; 32]].concat();
                let is_plain = |byte: &&u8| matches!(byte, b' '..=b'|' | b'~' | b'\n');
                let expected = std::str::from_utf8(&text[..text.iter().take_while(is_plain).count()]).ok();
                assert_eq!(ascii_until(cpu, &text, 0, true, |block| block.equal(b'}')), expected);
            }
        }
    }

    #[test]
    fn every_path_finds_the_same_bytes() {
        dispatch(Compare);
        Compare.run(Portable);
    }
}
