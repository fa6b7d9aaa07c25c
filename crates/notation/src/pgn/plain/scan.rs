//! Finding bytes in a block of 32, as a mask with one bit for each.

#[derive(Clone, Copy)]
pub(super) struct Block<'a>(&'a [u8; 32]);

impl<'a> Block<'a> {
    #[inline(always)]
    pub(super) fn at(text: &'a [u8], at: usize) -> Option<Self> {
        text.get(narrow(at)..narrow(at) + 32)?.first_chunk().map(Self)
    }

    /// The bytes that are `byte`.
    #[inline(always)]
    pub(super) fn equal(self, byte: u8) -> u32 {
        self.within(byte, byte)
    }

    /// The bytes from `low` to `high`.
    #[cfg(not(target_arch = "x86_64"))]
    #[inline(always)]
    pub(super) fn within(self, low: u8, high: u8) -> u32 {
        self.within_portably(low, high)
    }

    /// The bytes from `low` to `high`. The compiler does not find the mask instruction by itself.
    #[cfg(target_arch = "x86_64")]
    #[allow(unsafe_code)]
    #[inline(always)]
    pub(super) fn within(self, low: u8, high: u8) -> u32 {
        use std::arch::x86_64::{
            _mm_cmpeq_epi8, _mm_loadu_si128, _mm_min_epu8, _mm_movemask_epi8, _mm_set1_epi8, _mm_sub_epi8,
        };
        // SAFETY: every x86-64 CPU has SSE2, and each load takes one half of the 32 bytes, at any alignment.
        let half = |offset: usize| unsafe {
            let bytes = _mm_loadu_si128(self.0[offset..offset + 16].as_ptr().cast());
            let above = _mm_sub_epi8(bytes, _mm_set1_epi8(low as i8));
            _mm_movemask_epi8(_mm_cmpeq_epi8(_mm_min_epu8(above, _mm_set1_epi8((high - low) as i8)), above)) as u32
        };
        half(0) | half(16) << 16
    }

    #[cfg(any(test, not(target_arch = "x86_64")))]
    #[inline(always)]
    fn within_portably(self, low: u8, high: u8) -> u32 {
        let hits = self.0.map(|byte| u8::from(byte.wrapping_sub(low) <= high - low));
        // The product gathers the low bit of each byte in the top byte.
        let gather = |word: &[u8; 8]| (u64::from_le_bytes(*word).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32;
        hits.as_chunks().0.iter().rev().fold(0, |mask, word| mask << 8 | gather(word))
    }
}

/// Offsets in a chunk are small. Telling the compiler spares a test for overflow.
#[inline(always)]
const fn narrow(at: usize) -> usize {
    at as u32 as usize
}

/// The eight bytes at `at`, the first lowest.
#[inline(always)]
pub(super) fn word(text: &[u8], at: usize) -> Option<u64> {
    text.get(narrow(at)..narrow(at) + 8)?.first_chunk().map(|bytes| u64::from_le_bytes(*bytes))
}

/// The first `len` bytes of a word, for a `len` below 8.
#[inline(always)]
pub(super) const fn first_bytes(word: u64, len: usize) -> u64 {
    word & !(!0 << (8 * (len & 7)))
}

/// A text of up to eight bytes as a word.
pub(super) const fn spell(text: &[u8]) -> u64 {
    let (mut word, mut index) = (0, 0);
    while index < text.len() {
        word |= (text[index] as u64) << (8 * index);
        index += 1;
    }
    word
}

#[cfg(test)]
mod tests {
    use super::Block;

    #[test]
    fn both_paths_find_the_same_bytes() {
        let bytes: Vec<u8> = (0..600_u32).map(|index| (index * 37 % 256) as u8).collect();
        for at in 0..256 {
            for (low, high) in [(0, 31), (b'A', b'Z'), (b'}', b'}'), (200, 255)] {
                let block = Block::at(&bytes, at).unwrap();
                let expected = (0..32).filter(|bit| (low..=high).contains(&bytes[at + bit])).map(|bit| 1 << bit).sum();
                assert_eq!((block.within(low, high), block.within_portably(low, high)), (expected, expected));
            }
        }
    }
}
