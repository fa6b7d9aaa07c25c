//! Tables as Parquet.

use std::fmt;
use std::io::{self, Write};
use std::sync::Arc;

use parquet::basic::{Compression, LogicalType, Repetition, Type as Physical, ZstdLevel};
use parquet::column::writer::ColumnWriter;
use parquet::data_type::ByteArray;
use parquet::errors::ParquetError;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::Type as Field;

use super::{Column, Rows, Table, Type, Value};

/// A row group ends when its values take this much memory.
const GROUP_BYTES: usize = 48 << 20;

/// How many rows go to the encoder at once.
const BATCH: usize = 8192;

/// Writes a [`Table`] as Parquet, compressed with Zstandard, in row groups of bounded size.
pub struct ParquetWriter<W: Write + Send> {
    writer: SerializedFileWriter<W>,
    columns: Vec<Pending>,
}

/// The values of one column that wait for their row group to end. Only those of its type are filled.
#[derive(Default)]
struct Pending {
    /// For each row, 1 if it has a value and 0 for a null.
    levels: Vec<i16>,
    integers: Vec<i64>,
    floats: Vec<f64>,
    text: Vec<u8>,
    text_lengths: Vec<u32>,
}

impl<W: Write + Send> ParquetWriter<W> {
    /// Starts a table.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn new(table: &Table, out: W) -> io::Result<Self> {
        let fields = table.columns().iter().map(field).collect::<Result<_, _>>()?;
        let schema = Field::group_type_builder("schema").with_fields(fields).build()?;
        let properties = WriterProperties::builder().set_compression(Compression::ZSTD(ZstdLevel::default())).build();
        let writer = SerializedFileWriter::new(out, Arc::new(schema), Arc::new(properties)).map_err(to_io)?;
        Ok(Self { writer, columns: table.columns().iter().map(|_| Pending::default()).collect() })
    }

    /// Adds rows of that table.
    ///
    /// # Errors
    ///
    /// If the output fails.
    pub fn write(&mut self, rows: &Rows) -> io::Result<()> {
        for row in 0..rows.len() {
            self.columns.iter_mut().enumerate().for_each(|(column, pending)| pending.push(rows.value(row, column)));
            if self.columns.iter().map(Pending::bytes).sum::<usize>() >= GROUP_BYTES {
                self.end_group().map_err(to_io)?;
            }
        }
        Ok(())
    }

    /// Ends the file, which is unreadable until then, and gives the output back.
    ///
    /// # Errors
    ///
    /// If the output fails.
    pub fn finish(mut self) -> io::Result<W> {
        if self.columns.iter().any(|pending| !pending.levels.is_empty()) {
            self.end_group().map_err(to_io)?;
        }
        self.writer.into_inner().map_err(to_io)
    }

    fn end_group(&mut self) -> Result<(), ParquetError> {
        let mut group = self.writer.next_row_group()?;
        for pending in &mut self.columns {
            let Some(mut column) = group.next_column()? else { break };
            std::mem::take(pending).write_to(column.untyped())?;
            column.close()?;
        }
        group.close().map(drop)
    }
}

impl<W: Write + Send> fmt::Debug for ParquetWriter<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ParquetWriter").finish_non_exhaustive()
    }
}

impl Pending {
    fn push(&mut self, value: Value<'_>) {
        self.levels.push((value != Value::Null).into());
        match value {
            Value::Null => {}
            Value::Integer(number) => self.integers.push(number),
            Value::Date(date) => self.integers.push(date.days_since_1970().unwrap_or(0).into()),
            Value::Float(number) => self.floats.push(number),
            Value::Text(text) => {
                self.text.extend(text.as_bytes());
                self.text_lengths.push(text.len() as u32);
            }
        }
    }

    fn bytes(&self) -> usize {
        2 * self.levels.len()
            + 8 * (self.integers.len() + self.floats.len())
            + self.text.len()
            + 4 * self.text_lengths.len()
    }

    fn write_to(self, column: &mut ColumnWriter<'_>) -> Result<(), ParquetError> {
        let text = ByteArray::from(self.text);
        let mut text_at = 0;
        let mut next_text = |&length: &u32| {
            text_at += length as usize;
            text.slice(text_at - length as usize, length as usize)
        };
        let mut values = 0..0;
        for levels in self.levels.chunks(BATCH) {
            values = values.end..values.end + levels.iter().filter(|&&level| level == 1).count();
            match column {
                ColumnWriter::Int64ColumnWriter(column) => {
                    column.write_batch(&self.integers[values.clone()], Some(levels), None)
                }
                ColumnWriter::Int32ColumnWriter(column) => {
                    let numbers: Vec<i32> = self.integers[values.clone()].iter().map(|&number| number as i32).collect();
                    column.write_batch(&numbers, Some(levels), None)
                }
                ColumnWriter::DoubleColumnWriter(column) => {
                    column.write_batch(&self.floats[values.clone()], Some(levels), None)
                }
                ColumnWriter::ByteArrayColumnWriter(column) => {
                    let texts: Vec<ByteArray> = self.text_lengths[values.clone()].iter().map(&mut next_text).collect();
                    column.write_batch(&texts, Some(levels), None)
                }
                _ => Err(ParquetError::General("no column has this type".to_owned())),
            }?;
        }
        Ok(())
    }
}

fn field(column: &Column) -> Result<Arc<Field>, ParquetError> {
    let (physical, logical) = match column.kind() {
        Type::Int32 => (Physical::INT32, None),
        Type::Int64 => (Physical::INT64, None),
        Type::Float => (Physical::DOUBLE, None),
        Type::Text => (Physical::BYTE_ARRAY, Some(LogicalType::String)),
        Type::Date => (Physical::INT32, Some(LogicalType::Date)),
    };
    let builder = Field::primitive_type_builder(column.name(), physical).with_logical_type(logical);
    builder.with_repetition(Repetition::OPTIONAL).build().map(Arc::new)
}

/// Gives back the output's own error, by whose kind a caller knows a closed pipe.
fn to_io(error: ParquetError) -> io::Error {
    match error {
        ParquetError::External(cause) => cause.downcast().map_or_else(io::Error::other, |cause| *cause),
        _ => io::Error::other(error),
    }
}
