//! UTF-16 and UTF-32, turned into UTF-8 as they are read.
//!
//! This stands on the standard library, because `encoding_rs` knows neither UTF-32 nor joined files that differ in
//! their byte order.

use std::io::{self, Cursor, Read};

use super::Source;

/// How a file stores its code units.
#[derive(Clone, Copy, Debug)]
pub(super) struct Units {
    width: usize,
    big_endian: bool,
}

/// Tells wide text by its byte order mark, or else by the zeros beside its first two characters.
pub(super) fn detect(head: &[u8]) -> Option<Units> {
    let (width, big_endian) = match head {
        [0xff, 0xfe, 0, 0, ..] | [1..=0x7f, 0, 0, 0, 1..=0x7f, 0, 0, 0, ..] => (4, false),
        [0, 0, 0xfe, 0xff, ..] | [0, 0, 0, 1..=0x7f, 0, 0, 0, 1..=0x7f, ..] => (4, true),
        [0xff, 0xfe, ..] | [1..=0x7f, 0, 1..=0x7f, 0, ..] => (2, false),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, 0, 1..=0x7f, ..] => (2, true),
        _ => return None,
    };
    Some(Units { width, big_endian })
}

pub(super) struct Wide<'a> {
    source: Source<'a>,
    units: Units,
    /// Bytes of a character that the last read split.
    pending: Vec<u8>,
    ready: Cursor<String>,
}

impl<'a> Wide<'a> {
    pub(super) fn new(source: Source<'a>, units: Units) -> Self {
        Self { source, units, pending: Vec::new(), ready: Cursor::default() }
    }

    fn unit(&self, at: usize) -> Option<u32> {
        let bytes = self.pending.get(at..at + self.units.width)?.iter();
        let join = |unit: u32, &byte: &u8| unit << 8 | u32::from(byte);
        Some(if self.units.big_endian { bytes.fold(0, join) } else { bytes.rev().fold(0, join) })
    }

    /// Decodes the whole characters among the pending bytes.
    fn convert(&mut self) -> String {
        const SWAPPED_MARK: u32 = 0xfffe;
        let mut units = Vec::new();
        while let Some(unit) = self.unit(units.len() * self.units.width) {
            // A joined file in the other byte order starts here.
            self.units.big_endian ^= unit == SWAPPED_MARK;
            units.push(if unit == SWAPPED_MARK { 0xfeff } else { unit });
        }
        // The second half of a surrogate pair is still to come.
        units.pop_if(|unit| (0xd800..0xdc00).contains(unit));
        self.pending.drain(..units.len() * self.units.width);
        if self.units.width == 2 {
            String::from_utf16_lossy(&units.iter().map(|&unit| unit as u16).collect::<Vec<_>>())
        } else {
            units.into_iter().map(|unit| char::from_u32(unit).unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
        }
    }
}

impl Read for Wide<'_> {
    fn read(&mut self, buf: &mut [u8]) -> io::Result<usize> {
        loop {
            let given = self.ready.read(buf)?;
            if given > 0 || buf.is_empty() {
                return Ok(given);
            }
            let mut block = [0; 8192];
            let len = self.source.read(&mut block)?;
            self.pending.extend_from_slice(&block[..len]);
            self.ready = Cursor::new(match (len, self.pending.is_empty()) {
                (0, true) => return Ok(0),
                (0, false) => {
                    self.pending.clear();
                    char::REPLACEMENT_CHARACTER.to_string()
                }
                _ => self.convert(),
            });
        }
    }
}
