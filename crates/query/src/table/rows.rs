//! The rows of one game.

use std::sync::Arc;

use super::Table;
use super::cells::{Cell, Cells, Span, Value};
use super::columns::Source;

/// The rows of one game. Call [`placed`](Self::placed) to fill in the columns `file` and `game`. A clone shares their
/// memory.
#[derive(Clone, Debug)]
pub struct Rows {
    body: Arc<Body>,
    /// The file, and the game's number in it.
    place: Option<(Arc<str>, u64)>,
}

#[derive(Clone, Debug)]
struct Body {
    height: usize,
    columns: Vec<Cells>,
    texts: String,
}

impl Rows {
    pub(super) fn new(height: usize, columns: Vec<Cells>, texts: String) -> Self {
        Self { body: Arc::new(Body { height, columns, texts }), place: None }
    }

    /// Says which game of which file they are.
    #[must_use]
    pub fn placed(self, file: &str, number: u64) -> Self {
        Self { place: Some((file.into(), number)), ..self }
    }

    /// Fills in one move's `loss`, `mark` and `flaw`, from a review that is kept outside the record.
    pub fn set_verdict(&mut self, table: &Table, row: usize, loss: f64, mark: Option<&str>, flaw: Option<&str>) {
        let Body { height, columns, texts } = Arc::make_mut(&mut self.body);
        if row >= *height {
            return;
        }
        for (cells, column) in columns.iter_mut().zip(&table.columns) {
            match (cells, column.source) {
                (Cells::Floats(losses), Source::Loss) => {
                    losses.resize(*height, None);
                    losses[row] = Some(loss);
                }
                (Cells::Texts(spans), Source::Mark | Source::Flaw) => {
                    let text = if matches!(column.source, Source::Mark) { mark } else { flaw };
                    spans.resize(*height, Span::default());
                    spans[row] = Span::appending(texts, text.unwrap_or_default());
                }
                _ => {}
            }
        }
    }

    /// How many rows there are.
    #[must_use]
    pub fn len(&self) -> usize {
        self.body.height
    }

    /// Whether there is none, as for the moves of a game without any.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// One value. Outside the table it is null.
    #[must_use]
    #[inline(always)]
    pub fn value(&self, row: usize, column: usize) -> Value<'_> {
        let cells = self.body.columns.get(column).filter(|_| row < self.len());
        cells.and_then(|cells| self.value_in(cells, row)).unwrap_or(Value::Null)
    }

    #[inline(always)]
    fn value_in(&self, cells: &Cells, row: usize) -> Option<Value<'_>> {
        Some(match cells {
            Cells::Same(cell) => match (*cell)? {
                Cell::Integer(number) => Value::Integer(number),
                Cell::Text(span) => span.value(&self.body.texts),
                Cell::Date(date) => Value::Date(date),
            },
            Cells::Number => Value::Integer(self.place.as_ref()?.1 as i64),
            Cells::File => Value::Text(&self.place.as_ref()?.0),
            Cells::Counting => Value::Integer(row as i64 + 1),
            Cells::Integers(values) => Value::Integer((*values.get(row)?)?.into()),
            Cells::Floats(values) => Value::Float((*values.get(row)?)?),
            Cells::Texts(spans) => spans.get(row)?.value(&self.body.texts),
        })
    }
}

#[cfg(any(feature = "csv", feature = "parquet"))]
impl Rows {
    /// About how many bytes they hold.
    pub(super) fn weight(&self) -> usize {
        const BOOKKEEPING: usize = 200;
        BOOKKEEPING + self.body.texts.capacity() + self.body.columns.iter().map(Cells::weight).sum::<usize>()
    }

    /// The cells of a column, and the texts that they point into.
    #[cfg(feature = "parquet")]
    pub(super) fn column(&self, column: usize) -> (&Cells, &str) {
        (self.body.columns.get(column).unwrap_or(&Cells::Same(None)), &self.body.texts)
    }
}
