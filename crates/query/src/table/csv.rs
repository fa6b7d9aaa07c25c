//! Tables as CSV.

use std::fmt;
use std::io::{self, Write};

use super::batches::{Batches, Encoder};
use super::columns::Source;
use super::{Column, Rows, Table, Value};

/// Writes a [`Table`] as CSV in UTF-8, with a line of names first. A null is an empty cell.
///
/// A text that a spreadsheet would take for a formula gets an apostrophe in front, which keeps it text.
pub struct CsvWriter<W: Write> {
    out: W,
    lines: Lines,
}

impl<W: Write> CsvWriter<W> {
    /// Starts a table.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn new(table: &Table, mut out: W) -> io::Result<Self> {
        Lines::start(table, &mut out).map(|lines| Self { out, lines })
    }

    /// Puts the rows into text on up to so many threads of its own. With one, as by default, none is started.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.lines.0.set_threads(threads);
        self
    }

    /// Adds rows of that table.
    ///
    /// # Errors
    ///
    /// If the output fails.
    pub fn write(&mut self, rows: &Rows) -> io::Result<()> {
        self.lines.write(rows, &mut self.out)
    }

    /// Writes what is still held, and gives the output back.
    ///
    /// # Errors
    ///
    /// If the output fails.
    pub fn finish(mut self) -> io::Result<W> {
        self.lines.finish(&mut self.out).map(|()| self.out)
    }
}

impl<W: Write> fmt::Debug for CsvWriter<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CsvWriter").finish_non_exhaustive()
    }
}

/// The writer without its output's type, so that it is compiled once.
struct Lines(Batches<Records<Vec<u8>>>);

impl Lines {
    fn start(table: &Table, out: &mut dyn Write) -> io::Result<Self> {
        let mut names = csv::Writer::from_writer(out);
        names.write_byte_record(&table.columns().iter().map(Column::name).collect()).map_err(to_io)?;
        names.flush()?;
        Ok(Self(Batches::new(table.columns())))
    }

    fn write(&mut self, rows: &Rows, out: &mut dyn Write) -> io::Result<()> {
        let cell_bytes = |column| if let Value::Text(text) = rows.value(0, column) { text.len() + 1 } else { 4 };
        let line_bytes: usize = (0..self.0.columns().len()).map(cell_bytes).sum();
        let bytes = rows.weight() + line_bytes * rows.len();
        if bytes <= Records::BATCH_BYTES {
            return self.0.add(rows, bytes, &mut |text| out.write_all(&text));
        }
        // A long tag in each row of a long game would fill the memory.
        self.finish(out)?;
        let mut records = Records::to(out, self.0.columns());
        records.write(rows)?;
        records.writer.flush()
    }

    fn finish(&mut self, out: &mut dyn Write) -> io::Result<()> {
        self.0.finish(&mut |text| out.write_all(&text))?;
        out.flush()
    }
}

struct Records<W: Write> {
    writer: csv::Writer<W>,
    /// For each column, whether its text comes from outside.
    is_foreign: Vec<bool>,
    record: csv::ByteRecord,
    cell: Vec<u8>,
}

impl<W: Write> Records<W> {
    fn to(out: W, columns: &[Column]) -> Self {
        let is_own = |column: &Column| matches!(column.source, Source::Fen | Source::San | Source::Word(_));
        let is_foreign = columns.iter().map(|column| !is_own(column)).collect();
        Self { writer: csv::Writer::from_writer(out), is_foreign, record: csv::ByteRecord::new(), cell: Vec::new() }
    }

    fn write(&mut self, rows: &Rows) -> io::Result<()> {
        for row in 0..rows.len() {
            self.record.clear();
            for (column, &is_foreign) in self.is_foreign.iter().enumerate() {
                self.record.push_field(spell(rows.value(row, column), is_foreign, &mut self.cell)?);
            }
            self.writer.write_byte_record(&self.record).map_err(to_io)?;
        }
        Ok(())
    }
}

impl Encoder for Records<Vec<u8>> {
    type Part = Vec<u8>;

    const BATCH_BYTES: usize = 256 << 10;

    fn new(columns: &[Column]) -> io::Result<Self> {
        Ok(Self::to(Vec::new(), columns))
    }

    fn add(&mut self, rows: &Rows) -> io::Result<()> {
        self.write(rows)
    }

    fn finish(self) -> io::Result<Vec<u8>> {
        self.writer.into_inner().map_err(csv::IntoInnerError::into_error)
    }
}

/// The text of a cell. It is made in `buffer` if need be.
fn spell<'a>(value: Value<'a>, is_foreign: bool, buffer: &'a mut Vec<u8>) -> io::Result<&'a [u8]> {
    buffer.clear();
    match value {
        Value::Null => {}
        Value::Integer(number) => write!(buffer, "{number}")?,
        // With a point even if it is whole, so that a reader that guesses types from the first rows is right.
        Value::Float(number) => write!(buffer, "{number:?}")?,
        Value::Date(date) => write!(buffer, "{date}")?,
        Value::Text(text) if is_foreign && is_formula(text) => write!(buffer, "'{text}")?,
        Value::Text(text) => return Ok(text.as_bytes()),
    }
    Ok(buffer)
}

fn is_formula(text: &str) -> bool {
    text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

/// Keeps the kind of the error, by which a caller knows a closed pipe.
fn to_io(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => io::Error::other(error),
    }
}
