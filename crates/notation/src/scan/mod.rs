//! Finding bytes 32 at a time, as a mask with one bit for each.
#![allow(unsafe_code)]

#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
#[allow(dead_code)] // Where there are vectors, only the tests use it.
mod portable;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::ops::Range;

use rookroll_core::cpu::{self, Cpu, Portable, Task};

#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
use neon as native;
#[cfg(not(any(
    all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"),
    all(target_arch = "wasm32", target_feature = "simd128"),
    target_arch = "x86_64"
)))]
use portable as native;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
use simd128 as native;
#[cfg(target_arch = "x86_64")]
use x86 as native;

/// As [`cpu::dispatch`], without the copy for PEXT, which reading never uses.
#[inline(always)]
pub(crate) fn dispatch<T: Task>(task: T) -> T::Output {
    match cpu::common() {
        Some(cpu) => cpu::run_on(cpu, task),
        None => cpu::run_on(Portable, task),
    }
}

/// 32 bytes of text.
#[derive(Clone, Copy)]
pub(crate) struct Block<'a, C> {
    cpu: C,
    pub(crate) bytes: &'a [u8; 32],
}

impl<'a, C: Cpu> Block<'a, C> {
    #[inline(always)]
    pub(crate) fn at(cpu: C, text: &'a [u8], at: usize) -> Option<Self> {
        Some(Self { cpu, bytes: bytes_at(text, at)? })
    }

    /// Eight bytes from `start` on, the first lowest.
    #[inline(always)]
    pub(crate) fn word(self, start: usize) -> u64 {
        self.bytes[start..].first_chunk().map_or(0, |word| u64::from_le_bytes(*word))
    }

    /// How many spaces, tabs and line ends follow one another from `start` on, up to 3.
    #[inline(always)]
    pub(crate) fn spaces_from(self, start: usize) -> usize {
        let others = !native::spaces(self.cpu, self.bytes);
        (others >> start | 1 << 3).trailing_zeros() as usize
    }

    /// The bytes that are `byte`.
    #[inline(always)]
    pub(crate) fn equal(self, byte: u8) -> u32 {
        self.within(byte, byte)
    }

    /// The bytes from `low` to `high`.
    #[inline(always)]
    pub(crate) fn within(self, low: u8, high: u8) -> u32 {
        native::within(self.cpu, self.bytes, low, high)
    }

    /// The bytes before the first that is not from `low` to `high`, which must be ASCII.
    #[inline(always)]
    pub(crate) fn run_within(self, low: u8, high: u8) -> Ascii<'a> {
        assert!(high.is_ascii());
        Ascii(&self.bytes[..self.within(low, high).trailing_ones() as usize])
    }
}

/// Bytes that have been seen to be ASCII, so that any part of them is text without a second check.
#[derive(Clone, Copy)]
pub(crate) struct Ascii<'a>(&'a [u8]);

impl<'a> Ascii<'a> {
    #[inline(always)]
    pub(crate) fn bytes(self) -> &'a [u8] {
        self.0
    }

    #[inline(always)]
    pub(crate) fn get(self, range: Range<usize>) -> Option<&'a str> {
        // SAFETY: this module makes an `Ascii` only of bytes that a mask has shown to be ASCII.
        Some(unsafe { std::str::from_utf8_unchecked(self.0.get(range)?) })
    }
}

/// The text from `start` to the first byte that `stops` picks or that is not ASCII. It gives `None` within a block of
/// the text's end.
#[inline(always)]
pub(crate) fn ascii_until<'a, C: Cpu>(
    cpu: C,
    text: &'a [u8],
    start: usize,
    stops: impl Fn(Block<'a, C>) -> u32,
) -> Option<&'a str> {
    let start = narrow(start);
    let mut at = start;
    loop {
        let block = Block::at(cpu, text, at)?;
        let found = stops(block) | block.within(0x80, 0xff);
        if found != 0 {
            let end = at + found.trailing_zeros() as usize;
            return Ascii(text.get(start..end)?).get(0..end - start);
        }
        at = at.checked_add(32).filter(|&next| next == narrow(next))?;
    }
}

/// The printable ASCII from `start` on, up to 64 bytes of it, and the two blocks that it lies in.
#[inline(always)]
pub(crate) fn short_line<C: Cpu>(cpu: C, text: &[u8], start: usize) -> Option<(Ascii<'_>, [Block<'_, C>; 2])> {
    let bytes: &[u8; 64] = bytes_at(text, start)?;
    let first = Block { cpu, bytes: bytes.first_chunk()? };
    let second = Block { cpu, bytes: bytes.last_chunk()? };
    let printable = u64::from(first.within(b' ', b'~')) | u64::from(second.within(b' ', b'~')) << 32;
    Some((Ascii(&bytes[..printable.trailing_ones() as usize]), [first, second]))
}

#[inline(always)]
fn bytes_at<const N: usize>(text: &[u8], at: usize) -> Option<&[u8; N]> {
    text.get(narrow(at)..narrow(at) + N)?.first_chunk()
}

/// Offsets in a chunk are small. Telling the compiler spares a test for overflow.
#[inline(always)]
const fn narrow(at: usize) -> usize {
    at as u32 as usize
}

/// The first `len` bytes of a word, for a `len` below 8.
#[inline(always)]
pub(crate) const fn first_bytes(word: u64, len: usize) -> u64 {
    word & !(!0 << (8 * (len & 7)))
}

/// At each white space's low four bits, that byte. A vector's bytes look themselves up here, and only white space finds
/// itself.
#[allow(dead_code)] // The portable path has no look-up.
const SPACES_BY_LOW_BITS: [u8; 16] = *b" \0\0\0\0\0\0\0\0\t\n\0\0\r\0\0";

#[cfg(test)]
mod tests {
    use super::*;

    struct Compare;

    fn mask_of(bytes: &[u8], is_hit: impl Fn(u8) -> bool) -> u32 {
        bytes.iter().rev().fold(0, |mask, &byte| mask << 1 | u32::from(is_hit(byte)))
    }

    impl Task for Compare {
        type Output = ();

        #[inline(always)]
        fn run<C: Cpu>(self, cpu: C) {
            // Every byte comes to every place.
            let bytes: Vec<u8> = (0..600_u32).map(|index| (index * 37 % 256) as u8).collect();
            for at in 0..256 {
                let block = Block::at(cpu, &bytes, at).unwrap();
                for (low, high) in [(0, 31), (b'A', b'Z'), (b'}', b'}'), (100, 200), (128, 255)] {
                    let expected = mask_of(block.bytes, |byte| (low..=high).contains(&byte));
                    assert_eq!(block.within(low, high), expected);
                    assert_eq!(portable::within(cpu, block.bytes, low, high), expected);
                }
                let spaces = mask_of(block.bytes, |byte| b" \t\n\r".contains(&byte));
                assert_eq!(native::spaces(cpu, block.bytes), spaces);
                assert_eq!(portable::spaces(cpu, block.bytes), spaces);

                let text = [&b"a line\nof text. ".repeat(5)[..at % 80], &[at as u8], b"}", &[0; 32]].concat();
                let len = text.iter().take_while(|&&byte| byte.is_ascii() && byte != b'}').count();
                let expected = std::str::from_utf8(&text[..len]).ok();
                assert_eq!(ascii_until(cpu, &text, 0, |block| block.equal(b'}')), expected);
            }
        }
    }

    #[test]
    fn every_path_finds_the_same_bytes() {
        cpu::on_every_path(|| Compare).for_each(drop);
    }
}
