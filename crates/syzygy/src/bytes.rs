//! Reading numbers from a file that may end anywhere. They are stored lowest byte first.

use std::ops::Range;

use crate::error::Fault;

pub(crate) fn array<const N: usize>(bytes: &[u8], at: usize) -> Option<[u8; N]> {
    bytes.get(at..)?.first_chunk().copied()
}

/// The `index`th of a row of 16-bit numbers.
pub(crate) fn nth_u16(bytes: &[u8], index: usize) -> Option<u16> {
    array(bytes, index.checked_mul(2)?).map(u16::from_le_bytes)
}

/// A place in a file.
pub(crate) struct Cursor<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, at: 0 }
    }

    /// Passes over some bytes, and says where they are.
    pub(crate) fn skip(&mut self, length: u64) -> Result<Range<usize>, Fault> {
        let start = self.at;
        let end = usize::try_from(length).ok().and_then(|length| start.checked_add(length));
        self.at = end.filter(|&end| end <= self.bytes.len()).ok_or(Fault::CutOff)?;
        Ok(start..self.at)
    }

    pub(crate) fn take(&mut self, length: usize) -> Result<&'a [u8], Fault> {
        self.skip(length as u64).map(|range| &self.bytes[range])
    }

    pub(crate) fn array<const N: usize>(&mut self) -> Result<[u8; N], Fault> {
        array(self.take(N)?, 0).ok_or(Fault::CutOff)
    }

    pub(crate) fn u8(&mut self) -> Result<u8, Fault> {
        self.array().map(u8::from_le_bytes)
    }

    pub(crate) fn u16(&mut self) -> Result<u16, Fault> {
        self.array().map(u16::from_le_bytes)
    }

    pub(crate) fn align(&mut self, unit: usize) -> Result<(), Fault> {
        self.skip((self.at.next_multiple_of(unit) - self.at) as u64).map(drop)
    }
}
