//! A row group, and its chunk of each column.

use std::io;

use super::dictionary::Dictionary;
use super::pages::{Encoding, NULL, Packer, Page, Pages, write_indices, write_levels, write_plain};
use crate::table::batches::Encoder;
use crate::table::cells::Cells;
use crate::table::columns::Source;
use crate::table::{Column, Rows, Type, Value};

/// A page ends with the game that gives it so many rows.
const PAGE_ROWS: usize = 16_000;

#[derive(Default)]
pub(super) struct Chunk {
    /// Empty if the values are plain.
    pub(super) dictionary: Pages,
    pub(super) data: Pages,
    pub(super) rows: usize,
    pub(super) nulls: usize,
    /// The least and the greatest value.
    pub(super) bounds: Option<[Vec<u8>; 2]>,
}

/// A row group that is being filled.
pub(super) struct Group {
    columns: Vec<ChunkEncoder>,
    packer: Packer,
}

impl Encoder for Group {
    type Part = Vec<Chunk>;

    /// About 120,000 moves.
    const BATCH_BYTES: usize = 14 << 20;

    fn new(columns: &[Column]) -> io::Result<Self> {
        Ok(Self { columns: columns.iter().enumerate().map(ChunkEncoder::new).collect(), packer: Packer::new()? })
    }

    fn add(&mut self, rows: &Rows) -> io::Result<()> {
        for column in &mut self.columns {
            if column.indices.len() >= PAGE_ROWS {
                column.end_page(&mut self.packer)?;
            }
            match column.encoding {
                Encoding::Plain => column.add_plainly(rows),
                _ => column.add_by_dictionary(rows),
            }
        }
        Ok(())
    }

    fn finish(mut self) -> io::Result<Vec<Chunk>> {
        self.columns.into_iter().map(|column| column.finish(&mut self.packer)).collect()
    }
}

struct ChunkEncoder {
    column: usize,
    kind: Type,
    encoding: Encoding,
    dictionary: Dictionary,
    /// For each row of the page that is being filled, its index in the dictionary or [`NULL`].
    indices: Vec<u32>,
    /// The page's values as they will be compressed.
    values: Vec<u8>,
    chunk: Chunk,
}

impl ChunkEncoder {
    fn new((index, column): (usize, &Column)) -> Self {
        Self {
            column: index,
            kind: column.kind,
            // Positions hardly ever come again, so a dictionary would gain nothing.
            encoding: if matches!(column.source, Source::Fen) { Encoding::Plain } else { Encoding::RleDictionary },
            dictionary: Dictionary::new(column.kind),
            indices: Vec::new(),
            values: Vec::new(),
            chunk: Chunk::default(),
        }
    }

    fn finish(mut self, packer: &mut Packer) -> io::Result<Chunk> {
        self.end_page(packer)?;
        if self.encoding == Encoding::RleDictionary {
            let page = Page::Dictionary { entries: self.dictionary.len() };
            packer.add(&mut self.chunk.dictionary, page, self.dictionary.as_bytes())?;
            self.chunk.bounds = self.dictionary.bounds();
        }
        Ok(self.chunk)
    }

    fn add_plainly(&mut self, rows: &Rows) {
        self.indices.extend((0..rows.len()).map(|row| {
            let value = rows.value(row, self.column);
            write_plain(&mut self.values, self.kind, value);
            if matches!(value, Value::Null) { NULL } else { 0 }
        }));
    }

    fn add_by_dictionary(&mut self, rows: &Rows) {
        let Self { dictionary, indices, .. } = self;
        let end = indices.len() + rows.len();
        let (cells, texts) = rows.column(self.column);
        let mut rest = NULL;
        match cells {
            Cells::Same(_) | Cells::Number | Cells::File => {
                rest = dictionary.index(rows.value(0, self.column)).unwrap_or(NULL);
            }
            // The numbers enter the dictionary in their order, so each one's index is its row.
            Cells::Counting => {
                for row in dictionary.len()..rows.len() {
                    dictionary.index(rows.value(row, self.column));
                }
                indices.extend(0..rows.len() as u32);
            }
            Cells::Integers(numbers) => indices.extend(numbers.iter().map(|number| {
                number.and_then(|number| dictionary.index(Value::Integer(number.into()))).unwrap_or(NULL)
            })),
            Cells::Floats(numbers) => indices.extend(numbers.iter().map(|number| {
                number.map_or(NULL, |number| dictionary.index_of_word(number.to_bits(), || Value::Float(number)))
            })),
            Cells::Texts(spans) => indices.extend(spans.iter().map(|span| match span.as_word(texts) {
                Some(word) => dictionary.index_of_word(word, || span.value(texts)),
                None => dictionary.index(span.value(texts)).unwrap_or(NULL),
            })),
        }
        indices.resize(end, rest);
    }

    fn end_page(&mut self, packer: &mut Packer) -> io::Result<()> {
        let rows = self.indices.len();
        let nulls = self.indices.iter().filter(|&&index| index == NULL).count();
        let mut levels = Vec::new();
        write_levels(&mut levels, &self.indices, nulls);
        if self.encoding == Encoding::RleDictionary {
            if nulls == rows {
                self.indices.clear();
            } else if nulls > 0 {
                self.indices.retain(|&index| index != NULL);
            }
            write_indices(&mut self.values, &self.indices, self.dictionary.len());
        }
        self.values.splice(..0, levels);
        packer.add(&mut self.chunk.data, Page::Data { rows, encoding: self.encoding }, &self.values)?;
        self.chunk.rows += rows;
        self.chunk.nulls += nulls;
        self.indices.clear();
        self.values.clear();
        Ok(())
    }
}
