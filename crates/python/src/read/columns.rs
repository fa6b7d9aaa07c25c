//! The rows of a table, gathered into Arrow's columns.

use std::io;
use std::ops::Range;
use std::sync::Arc;

use arrow_array::builder::{Date32Builder, Float64Builder, Int32Builder, Int64Builder, StringBuilder};
use arrow_array::{ArrayRef, RecordBatch};
use arrow_schema::{ArrowError, DataType, Field, Schema, SchemaRef};
use rookroll_query::table::{Rows, Table, Type, Value};

use super::feed::{Batcher, Place};

/// A batch ends early when a column holds this much text, as Arrow's offsets have 31 bits.
const MOST_TEXT: usize = 64 << 20;

/// How many rows are added between two looks at that.
const STEP: usize = 256;

pub(super) type Batch = Result<RecordBatch, ArrowError>;

pub(super) fn schema(table: &Table) -> SchemaRef {
    let fields = table.columns().iter().map(|column| {
        let kind = match column.kind() {
            Type::Int32 => DataType::Int32,
            Type::Int64 => DataType::Int64,
            Type::Float => DataType::Float64,
            Type::Date => DataType::Date32,
            _ => DataType::Utf8,
        };
        Field::new(column.name(), kind, true)
    });
    Arc::new(Schema::new(fields.collect::<Vec<_>>()))
}

enum Column {
    Int32(Int32Builder),
    Int64(Int64Builder),
    Float(Float64Builder),
    Date(Date32Builder),
    Text(StringBuilder),
}

impl Column {
    fn new(kind: &DataType) -> Self {
        match kind {
            DataType::Int32 => Self::Int32(Int32Builder::new()),
            DataType::Int64 => Self::Int64(Int64Builder::new()),
            DataType::Float64 => Self::Float(Float64Builder::new()),
            DataType::Date32 => Self::Date(Date32Builder::new()),
            _ => Self::Text(StringBuilder::new()),
        }
    }

    fn extend(&mut self, rows: &Rows, column: usize, range: Range<usize>) {
        let values = range.map(|row| rows.value(row, column));
        macro_rules! append {
            ($builder:expr, $pattern:pat => $value:expr) => {
                values.for_each(|value| $builder.append_option(if let $pattern = value { $value } else { None }))
            };
        }
        match self {
            Self::Int32(builder) => append!(builder, Value::Integer(number) => i32::try_from(number).ok()),
            Self::Int64(builder) => append!(builder, Value::Integer(number) => Some(number)),
            Self::Float(builder) => append!(builder, Value::Float(number) => Some(number)),
            Self::Date(builder) => append!(builder, Value::Date(date) => date.days_since_1970()),
            Self::Text(builder) => append!(builder, Value::Text(text) => Some(text)),
        }
    }

    fn is_full(&self) -> bool {
        matches!(self, Self::Text(builder) if builder.values_slice().len() >= MOST_TEXT)
    }

    fn finish(&mut self) -> ArrayRef {
        match self {
            Self::Int32(builder) => Arc::new(builder.finish()),
            Self::Int64(builder) => Arc::new(builder.finish()),
            Self::Float(builder) => Arc::new(builder.finish()),
            Self::Date(builder) => Arc::new(builder.finish()),
            Self::Text(builder) => Arc::new(builder.finish()),
        }
    }
}

pub(super) struct Columns {
    schema: SchemaRef,
    columns: Vec<Column>,
    rows: usize,
    batch_size: usize,
}

impl Columns {
    pub(super) fn new(schema: SchemaRef, batch_size: usize) -> Self {
        let columns = schema.fields().iter().map(|field| Column::new(field.data_type())).collect();
        Self { schema, columns, rows: 0, batch_size }
    }

    fn finish(&mut self) -> Batch {
        self.rows = 0;
        RecordBatch::try_new(self.schema.clone(), self.columns.iter_mut().map(Column::finish).collect())
    }
}

impl Batcher for Columns {
    type Made = Rows;
    type Batch = Batch;

    fn add(&mut self, rows: Rows, place: Place<'_>, send: impl Fn(Batch) -> io::Result<()>) -> io::Result<()> {
        let rows = rows.placed(place.file.unwrap_or("-"), place.report.number);
        let mut done = 0;
        while done < rows.len() {
            let count = (rows.len() - done).min(self.batch_size - self.rows).min(STEP);
            for (index, column) in self.columns.iter_mut().enumerate() {
                column.extend(&rows, index, done..done + count);
            }
            done += count;
            self.rows += count;
            if self.rows == self.batch_size || self.columns.iter().any(Column::is_full) {
                send(self.finish())?;
            }
        }
        Ok(())
    }

    fn rest(&mut self) -> Option<Batch> {
        (self.rows > 0).then(|| self.finish())
    }
}
