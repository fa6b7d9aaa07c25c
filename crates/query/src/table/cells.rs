//! The values of one column for one game.

use std::fmt::Display;
use std::io::Write;

use rookroll_notation::Date;

/// One value of a table.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value<'a> {
    /// The game does not say.
    Null,
    /// A whole number.
    Integer(i64),
    /// A number with a fraction.
    Float(f64),
    /// A text.
    Text(&'a str),
    /// A date whose day is known.
    Date(Date),
}

/// A [`Value`] that borrows nothing.
#[derive(Clone, Copy, Debug)]
pub(super) enum Cell {
    Integer(i64),
    Text(Span),
    Date(Date),
}

/// Where a list ends before the rows do, the rest of them are null.
#[derive(Clone, Debug)]
pub(super) enum Cells {
    /// One value for all rows.
    Same(Option<Cell>),
    /// The game's number and its file, which are known only when the games are back in order.
    Number,
    File,
    /// 1, 2, 3 and so on.
    Counting,
    Integers(Vec<Option<i32>>),
    Floats(Vec<Option<f64>>),
    /// An empty text is a null.
    Texts(Vec<Span>),
}

impl Cells {
    /// A list of nothing but nulls takes no memory.
    pub(super) fn integers(values: impl Iterator<Item = Option<i32>> + Clone) -> Self {
        Self::Integers(if values.clone().any(|value| value.is_some()) { values.collect() } else { Vec::new() })
    }

    /// The bytes that it holds.
    #[cfg(any(feature = "csv", feature = "parquet"))]
    pub(super) fn weight(&self) -> usize {
        let list = match self {
            Self::Integers(values) => size_of_val(&values[..]),
            Self::Floats(values) => size_of_val(&values[..]),
            Self::Texts(spans) => size_of_val(&spans[..]),
            _ => 0,
        };
        size_of::<Self>() + list
    }
}

/// Bytes of the [`Texts`], which the limits of a game keep far below 4 GB.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Span {
    start: u32,
    end: u32,
}

impl Span {
    /// Adds a text to those that are finished.
    pub(super) fn appending(texts: &mut String, text: &str) -> Self {
        let start = texts.len() as u32;
        texts.push_str(text);
        Self { start, end: texts.len() as u32 }
    }

    /// A text of one to seven bytes as a number that no other text has.
    #[cfg(feature = "parquet")]
    #[inline(always)]
    pub(super) fn as_word(self, texts: &str) -> Option<u64> {
        let length = Some(self.end - self.start).filter(|length| (1..8).contains(length))?;
        let bytes = texts.as_bytes().get(self.start as usize..)?.first_chunk()?;
        Some(u64::from_le_bytes(*bytes) << (64 - 8 * length) | u64::from(length))
    }

    #[inline]
    pub(super) fn value(self, texts: &str) -> Value<'_> {
        if self.start == self.end { Value::Null } else { Value::Text(&texts[self.start as usize..self.end as usize]) }
    }
}

/// The texts of all cells, end to end. They are bytes, so that they are checked to be UTF-8 only once.
#[derive(Debug, Default)]
pub(super) struct Texts(Vec<u8>);

impl Texts {
    pub(super) fn with_capacity(bytes: usize) -> Self {
        Self(Vec::with_capacity(bytes))
    }

    #[inline]
    pub(super) fn add_with(&mut self, write: impl FnOnce(&mut Vec<u8>)) -> Span {
        let start = self.0.len() as u32;
        write(&mut self.0);
        Span { start, end: self.0.len() as u32 }
    }

    pub(super) fn add(&mut self, text: &str) -> Span {
        self.add_with(|bytes| bytes.extend_from_slice(text.as_bytes()))
    }

    pub(super) fn cell(&mut self, text: &str) -> Cell {
        Cell::Text(self.add(text))
    }

    pub(super) fn show(&mut self, value: &dyn Display) -> Span {
        // Writing to memory cannot fail.
        self.add_with(|bytes| _ = write!(bytes, "{value}"))
    }

    /// The padding lets the last text be read as a word of eight bytes.
    pub(super) fn finish(mut self) -> String {
        self.0.extend_from_slice(&[0; 8]);
        String::from_utf8(self.0).expect("only text is added")
    }
}
