//! Tables as CSV.

use std::fmt::Write as _;
use std::io::{self, Write};

use super::columns::Source;
use super::{Rows, Table, Value};

/// Writes a [`Table`] as CSV in UTF-8, with a line of names first. A null is an empty cell.
///
/// A text that a spreadsheet would take for a formula gets an apostrophe in front, which keeps it text.
#[derive(Debug)]
pub struct CsvWriter<W: Write> {
    writer: csv::Writer<W>,
    /// For each column, whether its text comes from outside.
    is_foreign: Vec<bool>,
    cell: String,
}

impl<W: Write> CsvWriter<W> {
    /// Starts a table.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn new(table: &Table, out: W) -> io::Result<Self> {
        let mut writer = csv::Writer::from_writer(out);
        writer.write_record(table.columns().iter().map(|column| column.name())).map_err(to_io)?;
        let is_foreign = table.columns().iter().map(|column| !matches!(column.source, Source::Ply(_))).collect();
        Ok(Self { writer, is_foreign, cell: String::new() })
    }

    /// Adds rows of that table.
    ///
    /// # Errors
    ///
    /// If the output fails.
    pub fn write(&mut self, rows: &Rows) -> io::Result<()> {
        for row in 0..rows.len() {
            for (column, &is_foreign) in self.is_foreign.iter().enumerate() {
                self.cell.clear();
                let shown = match rows.value(row, column) {
                    Value::Null => Ok(()),
                    Value::Integer(number) => write!(self.cell, "{number}"),
                    // With a point even if it is whole, so that a reader that guesses types from the first rows is right.
                    Value::Float(number) => write!(self.cell, "{number:?}"),
                    Value::Date(date) => write!(self.cell, "{date}"),
                    Value::Text(text) if is_foreign && is_formula(text) => write!(self.cell, "'{text}"),
                    Value::Text(text) => self.cell.write_str(text),
                };
                shown.map_err(io::Error::other)?;
                self.writer.write_field(&self.cell).map_err(to_io)?;
            }
            self.writer.write_record(None::<&[u8]>).map_err(to_io)?;
        }
        Ok(())
    }

    /// Writes what is still held, and gives the output back.
    ///
    /// # Errors
    ///
    /// If the output fails.
    pub fn finish(self) -> io::Result<W> {
        self.writer.into_inner().map_err(csv::IntoInnerError::into_error)
    }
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
