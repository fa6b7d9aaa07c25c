//! A table's compression: values are paired into symbols again and again, and the symbols are Huffman-coded in blocks.

use std::ops::Range;

use crate::bytes::{Cursor, array, nth_u16};
use crate::error::Fault;

/// In place of a symbol's right half: the left half is a value.
const LEAF: usize = 0xfff;
const LONGEST_CODE: u8 = 32;

/// The values of one part of a table. Its ranges are places in the file.
pub(crate) struct Pairs {
    /// A block has 2 to this power of bytes.
    block_bits: u8,
    /// There is a signpost for every 2 to this power of values.
    span_bits: u8,
    block_count: u64,
    spare_lengths: u64,
    /// From the shortest on.
    codes: Vec<CodeLength>,
    /// Three bytes for each symbol: its halves.
    symbols: Range<usize>,
    /// How many values each symbol stands for, less one.
    widths: Vec<u8>,
    /// Six bytes each: the block of the value in the middle of a span, and its place there.
    signposts: Range<usize>,
    /// Two bytes for each block: how many values it has, less one.
    block_lengths: Range<usize>,
    blocks: Range<usize>,
}

/// The codes of one length. They are consecutive, and lower than all shorter ones.
struct CodeLength {
    bits: u32,
    /// The lowest, in the top bits.
    first_code: u64,
    first_symbol: u16,
}

impl Pairs {
    /// Reads the description. The three kinds of data come later in the file, each for all parts together.
    pub(crate) fn read(cursor: &mut Cursor<'_>, file: &[u8]) -> Result<Self, Fault> {
        let [block_bits, span_bits, spare_lengths] = cursor.array()?;
        let block_count = u32::from_le_bytes(cursor.array()?).into();
        let [longest, shortest] = cursor.array()?;
        let has_codes = (1..=longest).contains(&shortest) && longest <= LONGEST_CODE;
        if !has_codes || block_bits > 20 || !(1..=40).contains(&span_bits) {
            return Err(Fault::Damaged);
        }
        let mut codes = Vec::new();
        for bits in shortest..=longest {
            codes.push(CodeLength { bits: bits.into(), first_code: 0, first_symbol: cursor.u16()? });
        }
        let mut code = 0;
        for longer in (1..codes.len()).rev() {
            let count = codes[longer - 1].first_symbol.checked_sub(codes[longer].first_symbol).ok_or(Fault::Damaged)?;
            code = (code + u64::from(count)) / 2;
            codes[longer - 1].first_code = code << (64 - codes[longer - 1].bits);
        }
        let symbol_count = cursor.u16()?;
        let symbols = cursor.skip(3 * u64::from(symbol_count))?;
        cursor.skip(u64::from(symbol_count % 2))?;
        Ok(Self {
            block_bits,
            span_bits,
            block_count,
            spare_lengths: spare_lengths.into(),
            codes,
            widths: widths(&file[symbols.clone()]).ok_or(Fault::Damaged)?,
            symbols,
            signposts: 0..0,
            block_lengths: 0..0,
            blocks: 0..0,
        })
    }

    pub(crate) fn place_signposts(&mut self, cursor: &mut Cursor<'_>, values: u64) -> Result<(), Fault> {
        self.signposts = cursor.skip(6 * values.div_ceil(1 << self.span_bits))?;
        Ok(())
    }

    pub(crate) fn place_block_lengths(&mut self, cursor: &mut Cursor<'_>) -> Result<(), Fault> {
        self.block_lengths = cursor.skip(2 * (self.block_count + self.spare_lengths))?;
        Ok(())
    }

    pub(crate) fn place_blocks(&mut self, cursor: &mut Cursor<'_>) -> Result<(), Fault> {
        cursor.align(64)?;
        self.blocks = cursor.skip(self.block_count << self.block_bits)?;
        Ok(())
    }

    /// The value with this number, or `None` if the data makes no sense.
    pub(crate) fn value(&self, file: &[u8], number: u64) -> Option<usize> {
        let (block, place) = self.locate(file, number)?;
        let block = file[self.blocks.clone()].chunks_exact(1 << self.block_bits).nth(block)?;
        let (mut symbol, mut place) = self.decode(block, place)?;
        loop {
            let (left, right) = halves(&file[self.symbols.clone()], symbol)?;
            if right == LEAF {
                return Some(left);
            }
            match place.checked_sub(self.width(left)?) {
                Some(rest) => (symbol, place) = (right, rest),
                None => symbol = left,
            }
        }
    }

    fn width(&self, symbol: usize) -> Option<usize> {
        self.widths.get(symbol).map(|&width| usize::from(width) + 1)
    }

    /// A value's block, and how many come before it there.
    fn locate(&self, file: &[u8], number: u64) -> Option<(usize, usize)> {
        let span = 1 << self.span_bits;
        let signpost = file[self.signposts.clone()].chunks_exact(6).nth((number / span) as usize)?;
        let mut block = u32::from_le_bytes(array(signpost, 0)?) as usize;
        let mut place = i64::from(nth_u16(signpost, 2)?) + (number % span) as i64 - (span / 2) as i64;
        let length = |block: usize| Some(i64::from(nth_u16(&file[self.block_lengths.clone()], block)?) + 1);
        while place < 0 {
            block = block.checked_sub(1)?;
            place += length(block)?;
        }
        while place >= length(block)? {
            place -= length(block)?;
            block += 1;
        }
        Some((block, place as usize))
    }

    /// The symbol that holds a block's value, and how many come before it there.
    fn decode(&self, block: &[u8], mut place: usize) -> Option<(usize, usize)> {
        let mut words = block.as_chunks().0.iter().map(|&word| u64::from(u32::from_be_bytes(word)));
        let mut buffer = words.next()? << 32;
        let mut filled = 32;
        loop {
            if filled <= 32
                && let Some(word) = words.next()
            {
                buffer |= word << (32 - filled);
                filled += 32;
            }
            let length = self.codes.iter().find(|length| buffer >= length.first_code)?;
            let symbol =
                usize::from(length.first_symbol) + ((buffer - length.first_code) >> (64 - length.bits)) as usize;
            let Some(rest) = place.checked_sub(self.width(symbol)?) else { return Some((symbol, place)) };
            place = rest;
            buffer <<= length.bits;
            filled = u32::checked_sub(filled, length.bits)?;
        }
    }
}

fn halves(symbols: &[u8], symbol: usize) -> Option<(usize, usize)> {
    let [low, middle, high] = array(symbols, 3 * symbol)?.map(usize::from);
    Some((low | (middle & 15) << 8, middle >> 4 | high << 4))
}

/// How many values each symbol stands for, less one. Gives `None` if one is too wide, which a cycle also is.
fn widths(symbols: &[u8]) -> Option<Vec<u8>> {
    fn width(symbols: &[u8], symbol: usize, known: &mut [Option<u8>], room: u8) -> Option<u8> {
        if known.get(symbol)?.is_none() {
            let (left, right) = halves(symbols, symbol)?;
            let mut half = |half: usize| width(symbols, half, known, room.checked_sub(1)?);
            let own = if right == LEAF { 0 } else { half(left)?.checked_add(half(right)?)?.checked_add(1)? };
            known[symbol] = Some(own);
        }
        known[symbol]
    }

    let mut known = vec![None; symbols.len() / 3];
    (0..known.len()).map(|symbol| width(symbols, symbol, &mut known, u8::MAX)).collect()
}
