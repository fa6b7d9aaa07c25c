//! UTF-16 and UTF-32, turned into UTF-8 as they are read.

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
        let (mut text, mut at) = (String::new(), 0);
        while let Some(mut code) = self.unit(at) {
            if (0xd800..0xdc00).contains(&code) {
                let Some(low) = self.unit(at + self.units.width) else { break };
                if (0xdc00..0xe000).contains(&low) {
                    code = 0x10000 + ((code - 0xd800) << 10) + (low - 0xdc00);
                    at += self.units.width;
                }
            } else if code == 0xfffe {
                // The mark of a joined file in the other byte order.
                self.units.big_endian = !self.units.big_endian;
                code = 0xfeff;
            }
            text.push(char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER));
            at += self.units.width;
        }
        self.pending.drain(..at);
        text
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
