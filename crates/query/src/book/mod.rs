//! Opening books in the Polyglot format, which most engines and interfaces read.
//!
//! ```
//! use rookroll_core::{Chess, Position};
//! use rookroll_query::book::{Book, BookBuilder};
//!
//! let mut builder = BookBuilder::new();
//! for pgn in ["1. e4 e5 *", "1. e4 c5 *", "1. d4 d5 *"] {
//!     builder.add_game(&pgn.parse()?);
//! }
//! let mut file = Vec::new();
//! builder.build().write(&mut file)?;
//!
//! let moves = Book::read(&file[..])?.moves(&Chess::new());
//! assert_eq!(Chess::new().uci(moves[0].mv).to_string(), "e2e4");
//! assert_eq!(moves[0].weight, 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod builder;
mod entry;

use std::cmp::Reverse;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::{fmt, fs::File, path::Path};

use rookroll_core::{Chess, Move};

pub use builder::BookBuilder;
use entry::Entry;

/// A file of 1 GiB.
const MAX_ENTRIES: usize = 1 << 26;

/// A Polyglot book, held in memory.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Book {
    /// In the order of their keys.
    entries: Vec<Entry>,
}

/// A move that a book gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct BookMove {
    /// The move, which is legal.
    pub mv: Move,
    /// How often to play it, against the position's other moves. 0 means never.
    pub weight: u16,
}

impl Book {
    /// Reads a book's file. It may be compressed, if that feature of `rookroll-notation` is on.
    ///
    /// # Errors
    ///
    /// As [`read`](Self::read).
    pub fn open(path: impl AsRef<Path>) -> Result<Self, BookError> {
        Self::read(rookroll_notation::unpack(File::open(path)?)?)
    }

    /// Reads a book of up to 1 GiB.
    ///
    /// # Errors
    ///
    /// If the source fails, or what it gives is no book, is cut off, or is too large.
    pub fn read(mut source: impl Read) -> Result<Self, BookError> {
        Self::read_entries(&mut source)
    }

    fn read_entries(source: &mut dyn Read) -> Result<Self, BookError> {
        let mut source = BufReader::new(source);
        let mut entries: Vec<Entry> = Vec::new();
        while !source.fill_buf()?.is_empty() {
            let mut bytes = [0; 16];
            source.read_exact(&mut bytes).map_err(|error| match error.kind() {
                io::ErrorKind::UnexpectedEof => BookError::CutOff,
                _ => BookError::Io(error),
            })?;
            let entry = Entry::from_bytes(bytes);
            if entries.last().is_some_and(|last| last.key > entry.key) {
                return Err(BookError::NotABook);
            }
            if entries.len() == MAX_ENTRIES {
                return Err(BookError::TooLarge);
            }
            entries.push(entry);
        }
        Ok(Self { entries })
    }

    /// Writes the book's file.
    ///
    /// # Errors
    ///
    /// If writing fails.
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        self.write_entries(&mut out)
    }

    fn write_entries(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut out = io::BufWriter::new(out);
        self.entries.iter().try_for_each(|entry| out.write_all(&entry.to_bytes()))?;
        out.flush()
    }

    /// How many moves it holds, for all positions together.
    #[must_use]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether it holds no move.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Its moves for a position, the heaviest first. An entry that is no legal move there is left out.
    #[must_use]
    #[doc(alias = "find_all")]
    pub fn moves(&self, position: &Chess) -> Vec<BookMove> {
        let key = position.polyglot_key();
        let first = self.entries.partition_point(|entry| entry.key < key);
        let entries = self.entries[first..].iter().take_while(|entry| entry.key == key);
        let legal = |entry: &Entry| Some(BookMove { mv: entry::decode(position, entry.mv)?, weight: entry.weight });
        let mut moves: Vec<BookMove> = entries.filter_map(legal).collect();
        moves.sort_by_key(|found| Reverse(found.weight));
        moves
    }

    /// One of its moves for a position, each as likely as its weight says. The same `random` number picks the same.
    #[must_use]
    #[doc(alias = "weighted_choice")]
    pub fn choose(&self, position: &Chess, random: u64) -> Option<Move> {
        let moves = self.moves(position);
        let mut ticket = random.checked_rem(moves.iter().map(|found| u64::from(found.weight)).sum())?;
        for found in moves {
            match ticket.checked_sub(found.weight.into()) {
                Some(rest) => ticket = rest,
                None => return Some(found.mv),
            }
        }
        None
    }
}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Book").field("len", &self.len()).finish()
    }
}

/// Why a book cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BookError {
    /// The source failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// Its entries are out of order, as those of any other kind of file soon are.
    #[error("it is not a Polyglot book")]
    NotABook,
    /// It ends within an entry.
    #[error("it is cut off, or not a Polyglot book")]
    CutOff,
    /// It is over the limit.
    #[error("a book may have up to 1 GiB")]
    TooLarge,
}
