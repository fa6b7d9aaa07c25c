//! Short texts as numbers, which are compared in one step.

/// A text of one to eight bytes as a number whose top byte is the last. The first byte is not zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Word(pub(super) u64);

/// A text of up to eight bytes as a number, the first byte lowest.
pub(crate) const fn spell(text: &[u8]) -> u64 {
    let mut bytes = 0;
    let mut index = 0;
    while index < text.len() {
        bytes |= (text[index] as u64) << (8 * index);
        index += 1;
    }
    bytes
}

impl Word {
    /// The first `len` of these bytes, of which the first is lowest.
    #[inline(always)]
    pub(crate) const fn new(bytes: u64, len: usize) -> Self {
        Self(bytes.wrapping_shl(0_u32.wrapping_sub(8 * len as u32)))
    }

    pub(super) const fn of(text: &[u8]) -> Self {
        Self::new(spell(text), text.len())
    }
}
