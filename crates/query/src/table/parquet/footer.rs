//! The end of a file, which says what columns it has and where their chunks are.

use super::chunk::Chunk;
use super::pages::Encoding;
use super::thrift::{self, Fields, Kind};
use crate::table::{Column, Type};

pub(super) struct Footer {
    columns: Vec<Column>,
    /// Where the next chunk starts in the file.
    offset: u64,
    rows: u64,
    group_count: usize,
    /// A `RowGroup` for each.
    groups: Vec<u8>,
}

impl Footer {
    pub(super) fn new(columns: &[Column], offset: usize) -> Self {
        Self { columns: columns.to_vec(), offset: offset as u64, rows: 0, group_count: 0, groups: Vec::new() }
    }

    /// Notes the group that comes next in the file.
    pub(super) fn add_group(&mut self, chunks: &[Chunk]) {
        let start = self.offset;
        let rows = chunks.first().map_or(0, |chunk| chunk.rows as u64);
        thrift::write(&mut self.groups, |group| {
            let list = group.list(1, Kind::Struct, chunks.len());
            for (chunk, column) in chunks.iter().zip(&self.columns) {
                // ColumnChunk, whose first offset is no longer used
                thrift::write(list, |fields| {
                    fields.i64(2, 0);
                    fields.nested(3, |fields| describe_chunk(fields, chunk, column, self.offset));
                });
                self.offset += packed_size(chunk);
            }
            group.i64(2, chunks.iter().map(full_size).sum());
            group.i64(3, rows);
            group.i64(5, start);
            group.i64(6, self.offset - start);
        });
        self.group_count += 1;
        self.rows += rows;
    }

    /// The `FileMetaData`.
    pub(super) fn to_bytes(&self) -> Vec<u8> {
        const FORMAT_VERSION: usize = 1;
        let mut bytes = Vec::new();
        thrift::write(&mut bytes, |file| {
            file.i32(1, FORMAT_VERSION);
            let schema = file.list(2, Kind::Struct, 1 + self.columns.len());
            thrift::write(schema, |root| {
                root.binary(4, b"schema");
                root.i32(5, self.columns.len());
            });
            for column in &self.columns {
                thrift::write(schema, |fields| describe_column(fields, column));
            }
            file.i64(3, self.rows);
            file.list(4, Kind::Struct, self.group_count).extend_from_slice(&self.groups);
            file.binary(6, concat!("rookroll version ", env!("CARGO_PKG_VERSION")).as_bytes());
            // The bounds of each column are in the order that its type defines.
            let orders = file.list(7, Kind::Struct, self.columns.len());
            for _ in &self.columns {
                thrift::write(orders, |order| order.nested(1, |_| {}));
            }
        });
        bytes
    }
}

fn packed_size(chunk: &Chunk) -> u64 {
    (chunk.dictionary.bytes.len() + chunk.data.bytes.len()) as u64
}

fn full_size(chunk: &Chunk) -> u64 {
    (chunk.dictionary.full_size + chunk.data.full_size) as u64
}

/// The codes of `INT32`, `INT64`, `DOUBLE` and `BYTE_ARRAY`.
fn physical_type(kind: Type) -> usize {
    match kind {
        Type::Int32 | Type::Date => 1,
        Type::Int64 => 2,
        Type::Float => 5,
        Type::Text => 6,
    }
}

/// A `SchemaElement`.
fn describe_column(fields: &mut Fields<'_>, column: &Column) {
    const OPTIONAL: usize = 1;
    fields.i32(1, physical_type(column.kind));
    fields.i32(3, OPTIONAL);
    fields.binary(4, column.name.as_bytes());
    // Old readers know only the first of the two codes for what the bytes mean.
    let (converted_type, logical_type) = match column.kind {
        Type::Text => (0, 1),
        Type::Date => (6, 6),
        _ => return,
    };
    fields.i32(6, converted_type);
    fields.nested(10, |logical| logical.nested(logical_type, |_| {}));
}

/// A `ColumnMetaData`.
fn describe_chunk(fields: &mut Fields<'_>, chunk: &Chunk, column: &Column, offset: u64) {
    const ZSTD: usize = 6;
    let has_dictionary = !chunk.dictionary.bytes.is_empty();
    fields.i32(1, physical_type(column.kind));
    let encodings = &[Encoding::Plain, Encoding::Rle, Encoding::RleDictionary][..2 + usize::from(has_dictionary)];
    let list = fields.list(2, Kind::I32, encodings.len());
    encodings.iter().for_each(|&encoding| thrift::integer(list, encoding as u64));
    thrift::binary(fields.list(3, Kind::Binary, 1), column.name.as_bytes());
    fields.i32(4, ZSTD);
    fields.i64(5, chunk.rows as u64);
    fields.i64(6, full_size(chunk));
    fields.i64(7, packed_size(chunk));
    fields.i64(9, offset + chunk.dictionary.bytes.len() as u64);
    if has_dictionary {
        fields.i64(11, offset);
    }
    fields.nested(12, |statistics| {
        statistics.i64(3, chunk.nulls as u64);
        if let Some([least, greatest]) = &chunk.bounds {
            statistics.binary(5, greatest);
            statistics.binary(6, least);
        }
    });
}
