//! Pages: a header, and compressed values.

use std::io;

use super::thrift::{self, varint};
use crate::table::{Type, Value};

/// The index of a row that has no value.
pub(super) const NULL: u32 = u32::MAX;

/// How values are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Encoding {
    /// One after another.
    Plain = 0,
    /// Runs of small numbers, which are repeated or bit-packed.
    Rle = 3,
    /// The same, for indices into a dictionary.
    RleDictionary = 8,
}

#[derive(Clone, Copy)]
pub(super) enum Page {
    Dictionary { entries: usize },
    Data { rows: usize, encoding: Encoding },
}

/// Pages as they stand in the file.
#[derive(Default)]
pub(super) struct Pages {
    pub(super) bytes: Vec<u8>,
    /// What they would take without compression.
    pub(super) full_size: usize,
}

pub(super) struct Packer {
    zstd: zstd::bulk::Compressor<'static>,
    packed: Vec<u8>,
}

impl Packer {
    pub(super) fn new() -> io::Result<Self> {
        const LEVEL: i32 = 1;
        let mut zstd = zstd::bulk::Compressor::new(LEVEL)?;
        // A row is most like the one before it. A small table finds that sooner, and even packs a little better.
        zstd.set_parameter(zstd::zstd_safe::CParameter::HashLog(10))?;
        Ok(Self { zstd, packed: Vec::new() })
    }

    pub(super) fn add(&mut self, pages: &mut Pages, page: Page, body: &[u8]) -> io::Result<()> {
        const DATA_PAGE: usize = 0;
        const DICTIONARY_PAGE: usize = 2;
        self.packed.clear();
        self.packed.reserve(zstd::zstd_safe::compress_bound(body.len()));
        self.zstd.compress_to_buffer(body, &mut self.packed)?;
        let start = pages.bytes.len();
        // PageHeader
        thrift::write(&mut pages.bytes, |header| {
            header.i32(1, if matches!(page, Page::Data { .. }) { DATA_PAGE } else { DICTIONARY_PAGE });
            header.i32(2, body.len());
            header.i32(3, self.packed.len());
            match page {
                Page::Data { rows, encoding } => header.nested(5, |data| {
                    data.i32(1, rows);
                    data.i32(2, encoding as usize);
                    // Those of the levels of definition and of repetition.
                    data.i32(3, Encoding::Rle as usize);
                    data.i32(4, Encoding::Rle as usize);
                }),
                Page::Dictionary { entries } => header.nested(7, |dictionary| {
                    dictionary.i32(1, entries);
                    dictionary.i32(2, Encoding::Plain as usize);
                }),
            }
        });
        pages.full_size += pages.bytes.len() - start + body.len();
        pages.bytes.extend_from_slice(&self.packed);
        Ok(())
    }
}

/// Writes a value in the plain encoding, where a null takes no room.
#[inline(always)]
pub(super) fn write_plain(out: &mut Vec<u8>, kind: Type, value: Value<'_>) {
    match value {
        Value::Null => {}
        Value::Integer(number) if kind == Type::Int64 => out.extend_from_slice(&number.to_le_bytes()),
        Value::Integer(number) => out.extend_from_slice(&(number as i32).to_le_bytes()),
        Value::Date(date) => out.extend_from_slice(&date.days_since_1970().unwrap_or(0).to_le_bytes()),
        Value::Float(number) => out.extend_from_slice(&number.to_le_bytes()),
        Value::Text(text) => {
            out.extend_from_slice(&(text.len() as u32).to_le_bytes());
            out.extend_from_slice(text.as_bytes());
        }
    }
}

/// Writes which rows have a value, which the format calls their definition levels.
pub(super) fn write_levels(out: &mut Vec<u8>, indices: &[u32], nulls: usize) {
    let mut run = Vec::new();
    if nulls == 0 || nulls == indices.len() {
        start_repeated_run(&mut run, indices.len());
        run.push((nulls == 0).into());
    } else {
        start_packed_run(&mut run, indices.len());
        let byte = |eight: &[u32]| eight.iter().rev().fold(0, |byte, &index| byte << 1 | u8::from(index != NULL));
        run.extend(indices.chunks(8).map(byte));
    }
    out.extend_from_slice(&(run.len() as u32).to_le_bytes());
    out.extend_from_slice(&run);
}

/// Writes indices into a dictionary of so many entries. Each takes whole bytes, in which Zstandard finds the repeats.
pub(super) fn write_indices(out: &mut Vec<u8>, indices: &[u32], entries: usize) {
    let width = (entries.max(2) - 1).ilog2() as usize / 8 + 1;
    out.push(8 * width as u8);
    if indices.is_empty() {
        return;
    }
    if entries == 1 {
        start_repeated_run(out, indices.len());
        out.push(0);
        return;
    }
    start_packed_run(out, indices.len());
    let end = out.len() + width * indices.len().next_multiple_of(8);
    match width {
        1 => out.extend(indices.iter().map(|&index| index as u8)),
        2 => out.extend(indices.iter().flat_map(|&index| (index as u16).to_le_bytes())),
        _ => indices.iter().for_each(|index| out.extend_from_slice(&index.to_le_bytes()[..width])),
    }
    out.resize(end, 0);
}

fn start_repeated_run(out: &mut Vec<u8>, count: usize) {
    varint(out, (count as u64) << 1);
}

/// Packed numbers come in groups of eight.
fn start_packed_run(out: &mut Vec<u8>, count: usize) {
    varint(out, (count.div_ceil(8) as u64) << 1 | 1);
}
