//! Games and moves as rows of typed values.

#[cfg(any(feature = "csv", feature = "parquet"))]
mod batches;
mod cells;
mod columns;
#[cfg(feature = "csv")]
mod csv;
mod fill;
#[cfg(feature = "parquet")]
mod parquet;
mod rows;

#[cfg(feature = "csv")]
pub use self::csv::CsvWriter;
#[cfg(feature = "parquet")]
pub use self::parquet::ParquetWriter;
pub use cells::Value;
use columns::{GAME_COLUMNS, MORE_MOVE_COLUMNS, MOVE_COLUMNS, Source};
pub use rows::Rows;

use crate::search::Reading;
use crate::{Found, Search};

/// What one row of a table stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Unit {
    /// A game.
    #[default]
    Game,
    /// A move of a main line.
    Move,
}

/// The type of a column. Any column may hold nulls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Type {
    /// [`Value::Integer`]s that fit 32 bits.
    Int32,
    /// [`Value::Integer`]s.
    Int64,
    /// [`Value::Float`]s.
    Float,
    /// [`Value::Text`]s.
    Text,
    /// [`Value::Date`]s.
    Date,
}

/// One column of a [`Table`].
#[derive(Clone, Debug)]
pub struct Column {
    name: String,
    kind: Type,
    source: Source,
}

impl Column {
    /// Its name.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The type of its values.
    #[must_use]
    pub fn kind(&self) -> Type {
        self.kind
    }
}

/// Why a list of columns is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ColumnError {
    /// The table has no such column.
    #[error("there is no column {name:?}; there are {known}, and tag:NAME for any tag")]
    Unknown {
        /// The name that was given.
        name: String,
        /// The names that the table has.
        known: String,
    },
    /// Two columns would have this name, whatever the case.
    #[error("two columns would be named {0:?}")]
    Twice(String),
    /// The list is empty.
    #[error("a table needs a column")]
    Empty,
}

/// The columns of a table, and the way to fill them.
///
/// ```
/// use rookroll_notation::Reader;
/// use rookroll_query::{Filter, Search};
/// use rookroll_query::table::{Table, Unit, Value};
///
/// let table = Table::with_columns(Unit::Move, ["game", "clock"])?;
/// let reader = Reader::new("1. e4 { [%clk 0:05:00] } *".as_bytes())?;
/// table.prepare(Search::new(Filter::new())).run(reader, 2, |game| table.rows(&game), |report, rows| {
///     let rows = rows.unwrap().placed("games.pgn", report.number);
///     assert_eq!([rows.value(0, 0), rows.value(0, 1)], [Value::Integer(1), Value::Float(300.0)]);
///     std::io::Result::Ok(())
/// })?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Table {
    unit: Unit,
    columns: Vec<Column>,
}

impl Table {
    /// A table with the usual columns. In one of moves, `game` and `file` lead to the rest.
    #[must_use]
    pub fn new(unit: Unit) -> Self {
        let specs = match unit {
            Unit::Game => GAME_COLUMNS,
            Unit::Move => MOVE_COLUMNS,
        };
        Self { unit, columns: specs.iter().map(Column::from).collect() }
    }

    /// A table with these columns. One of moves may also have those of games, and `emt`, `piece`, `captured`,
    /// `phase`, `loss`, `mark` and `flaw`. `tag:NAME` is a column `NAME` with
    /// that tag's text.
    ///
    /// # Errors
    ///
    /// If a name is unknown or given twice, or there is none.
    pub fn with_columns<'a>(unit: Unit, names: impl IntoIterator<Item = &'a str>) -> Result<Self, ColumnError> {
        let mut known = Self::new(unit).columns;
        if unit == Unit::Move {
            known.extend(MORE_MOVE_COLUMNS.iter().map(Column::from));
        }
        let of_games = Self::new(Unit::Game).columns;
        let more: Vec<Column> =
            of_games.into_iter().filter(|new| known.iter().all(|own| own.name != new.name)).collect();
        known.extend(more);
        let mut columns: Vec<Column> = Vec::new();
        for name in names.into_iter().map(str::trim) {
            let column = match name.strip_prefix("tag:").filter(|tag| !tag.is_empty()) {
                Some(tag) => Some(Column { name: tag.to_owned(), kind: Type::Text, source: Source::OwnTag }),
                None => known.iter().find(|column| column.name == name).cloned(),
            };
            let Some(column) = column else {
                let known = known.iter().map(Column::name).collect::<Vec<_>>().join(", ");
                return Err(ColumnError::Unknown { name: name.to_owned(), known });
            };
            if columns.iter().any(|own| own.name.eq_ignore_ascii_case(&column.name)) {
                return Err(ColumnError::Twice(column.name));
            }
            columns.push(column);
        }
        if columns.is_empty() { Err(ColumnError::Empty) } else { Ok(Self { unit, columns }) }
    }

    /// The columns, in order.
    #[must_use]
    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// Whether it has `loss`, `mark` or `flaw`. They come from a review's notes in the record, or from
    /// [`Rows::set_verdict`].
    #[must_use]
    pub fn has_review_columns(&self) -> bool {
        self.columns.iter().any(|column| matches!(column.source, Source::Loss | Source::Mark | Source::Flaw))
    }

    /// Makes a search keep what the rows need.
    #[must_use]
    pub fn prepare(&self, search: Search) -> Search {
        let sources = || self.columns.iter().map(|column| column.source);
        let reading = Reading {
            measures: sources().any(|source| matches!(source, Source::Clock | Source::Elapsed | Source::Eval(_))),
            reviews: self.has_review_columns(),
        };
        let reads_positions = |column: &Column| match column.source {
            Source::Game(_) => ["opening", "ending"].contains(&column.name()),
            source => matches!(source, Source::Fen | Source::San | Source::Word(_)),
        };
        let search = if self.columns.iter().any(reads_positions) { search.with_positions() } else { search };
        if self.unit == Unit::Move { search.reading(reading).bulky() } else { search }
    }

    /// The rows of one game.
    #[must_use]
    pub fn rows(&self, game: &Found<'_>) -> Rows {
        fill::rows(self, game)
    }
}
