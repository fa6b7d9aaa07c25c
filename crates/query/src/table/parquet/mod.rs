//! Tables as Parquet: flat columns that may hold nulls, which is a small part of the format.
//!
//! A file is a row of groups and then a `footer`. A group has a `chunk` for each column, made of `pages`. Nothing in a
//! group depends on its place in the file, so any thread can encode it.

mod chunk;
mod dictionary;
mod footer;
mod pages;
mod thrift;

use std::fmt;
use std::io::{self, Write};

use self::chunk::{Chunk, Group};
use self::footer::Footer;
use super::batches::Batches;
use super::{Rows, Table};

/// What a file starts and ends with.
const MAGIC: &[u8] = b"PAR1";

/// Writes a [`Table`] as Parquet, compressed with Zstandard, in row groups of bounded size.
pub struct ParquetWriter<W: Write + Send> {
    out: W,
    groups: Groups,
}

impl<W: Write + Send> ParquetWriter<W> {
    /// Starts a table.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn new(table: &Table, mut out: W) -> io::Result<Self> {
        out.write_all(MAGIC)?;
        Ok(Self { out, groups: Groups::new(table) })
    }

    /// Encodes and compresses on up to so many threads of its own. With one, as by default, none is started. The file
    /// is the same with any number.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.groups.batches.set_threads(threads);
        self
    }

    /// Adds rows of that table.
    ///
    /// # Errors
    ///
    /// If the output fails.
    pub fn write(&mut self, rows: &Rows) -> io::Result<()> {
        self.groups.write(rows, &mut self.out)
    }

    /// Ends the file, which is unreadable until then, and gives the output back.
    ///
    /// # Errors
    ///
    /// If the output fails.
    pub fn finish(mut self) -> io::Result<W> {
        self.groups.finish(&mut self.out).map(|()| self.out)
    }
}

impl<W: Write + Send> fmt::Debug for ParquetWriter<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ParquetWriter").finish_non_exhaustive()
    }
}

/// The writer without its output's type, so that it is compiled once.
struct Groups {
    batches: Batches<Group>,
    footer: Footer,
}

impl Groups {
    fn new(table: &Table) -> Self {
        Self { batches: Batches::new(table.columns()), footer: Footer::new(table.columns(), MAGIC.len()) }
    }

    fn write(&mut self, rows: &Rows, out: &mut dyn Write) -> io::Result<()> {
        // Even a row that holds nothing counts, so that a group has an end.
        let bytes = rows.weight() + 8 * rows.len();
        self.batches.add(rows, bytes, &mut |group| write_group(&group, &mut self.footer, out))
    }

    fn finish(&mut self, out: &mut dyn Write) -> io::Result<()> {
        self.batches.finish(&mut |group| write_group(&group, &mut self.footer, out))?;
        let footer = self.footer.to_bytes();
        let length = u32::try_from(footer.len()).map_err(io::Error::other)?;
        out.write_all(&footer)?;
        out.write_all(&length.to_le_bytes())?;
        out.write_all(MAGIC)?;
        out.flush()
    }
}

fn write_group(group: &[Chunk], footer: &mut Footer, out: &mut dyn Write) -> io::Result<()> {
    footer.add_group(group);
    for chunk in group {
        out.write_all(&chunk.dictionary.bytes)?;
        out.write_all(&chunk.data.bytes)?;
    }
    Ok(())
}
