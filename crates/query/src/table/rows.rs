//! The rows of one game.

use std::fmt::{Display, Write};
use std::iter::repeat;
use std::time::Duration;

use rookroll_core::{Position, UciMove};
use rookroll_notation::Date;

use super::columns::Source;
use super::{Table, Unit};
use crate::Found;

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
    Float(f64),
    /// Bytes of the [`Texts`], which the limits of a game keep far below 4 GB.
    Text(u32, u32),
    Date(Date),
    Number,
    File,
}

/// The texts of all cells, end to end.
#[derive(Clone, Debug, Default)]
pub(super) struct Texts(String);

impl Texts {
    pub(super) fn add(&mut self, text: &str) -> Cell {
        let start = self.0.len();
        self.0.push_str(text);
        Cell::Text(start as u32, self.0.len() as u32)
    }

    /// As [`show`](Self::show), in a fraction of the time.
    fn uci(&mut self, uci: UciMove) -> Cell {
        let UciMove::Move { from, to, promotion: None } = uci else { return self.show(uci) };
        let start = self.0.len();
        for square in [from, to] {
            self.0.push(square.file().to_char());
            self.0.push(square.rank().to_char());
        }
        Cell::Text(start as u32, self.0.len() as u32)
    }

    pub(super) fn show(&mut self, value: impl Display) -> Cell {
        let start = self.0.len();
        // Writing to a string cannot fail.
        let _ = write!(self.0, "{value}");
        Cell::Text(start as u32, self.0.len() as u32)
    }
}

/// Where the values end first, the rest of the column stays null.
fn fill<'a>(column: impl Iterator<Item = &'a mut Option<Cell>>, values: impl Iterator<Item = Option<Cell>>) {
    column.zip(values).for_each(|(cell, value)| *cell = value);
}

/// One division gives the float that is nearest to the decimal, where adding up seconds and a fraction may not.
fn seconds(time: Duration) -> Cell {
    Cell::Float((time.as_secs() as f64 * 1e6 + f64::from(time.subsec_micros())) / 1e6)
}

/// The rows of one game. Call [`placed`](Self::placed) to fill in the columns `file` and `game`.
#[derive(Clone, Debug)]
pub struct Rows {
    /// Row after row.
    cells: Vec<Option<Cell>>,
    width: usize,
    texts: Texts,
    file: Option<Cell>,
    number: Option<Cell>,
}

impl Rows {
    pub(super) fn of(table: &Table, game: &Found<'_>) -> Self {
        let mut texts = Texts::default();
        let width = table.columns.len();
        let height = if table.unit == Unit::Move { game.moves().len() } else { 1 };
        let mut cells = vec![None; width * height];
        for (index, column) in table.columns.iter().enumerate() {
            let cells = cells.chunks_exact_mut(width).map(|row| &mut row[index]);
            let rolls = game.remarks().rolls.iter();
            let measures = game.remarks().measures.iter();
            let verdicts = game.remarks().verdicts.iter();
            match column.source {
                Source::Number => fill(cells, repeat(Some(Cell::Number))),
                Source::File => fill(cells, repeat(Some(Cell::File))),
                Source::Tag(name) => fill(cells, repeat(game.header().known(name).map(|value| texts.add(value)))),
                Source::OwnTag => fill(cells, repeat(game.header().known(&column.name).map(|value| texts.add(value)))),
                Source::Game(cell) => fill(cells, repeat(cell(game, &mut texts))),
                Source::PlyNumber => fill(cells, (1..).map(|number| Some(Cell::Integer(number)))),
                Source::Uci => {
                    texts.0.reserve(5 * height);
                    fill(cells, game.moves().iter().map(|&mv| Some(texts.uci(game.start().uci(mv)))));
                }
                Source::Roll => fill(cells, rolls.map(|&roll| Some(Cell::Integer(roll?.number().into())))),
                Source::Clock => fill(cells, measures.map(|said| said.clock.map(seconds))),
                Source::Elapsed => fill(cells, measures.map(|said| said.elapsed.map(seconds))),
                Source::Eval(part) => {
                    fill(cells, measures.map(|said| Some(Cell::Integer(part(said.eval?.advantage)?.into()))));
                }
                Source::Loss => fill(cells, verdicts.map(|said| said.loss.map(Cell::Float))),
                Source::Mark => fill(cells, verdicts.map(|said| Some(texts.add(said.mark.as_ref()?)))),
                Source::Flaw => fill(cells, verdicts.map(|said| Some(texts.add(said.flaw.as_ref()?)))),
                Source::Ply(cell) => fill(cells, game.plies().map(|ply| cell(&ply, &mut texts))),
            }
        }
        Self { cells, width, texts, file: None, number: None }
    }

    /// Says which game of which file they are.
    #[must_use]
    pub fn placed(mut self, file: &str, number: u64) -> Self {
        self.file = Some(self.texts.add(file));
        self.number = Some(Cell::Integer(number as i64));
        self
    }

    /// Fills in one move's `loss`, `mark` and `flaw`, from a review that is kept outside the record.
    pub fn set_verdict(&mut self, table: &Table, row: usize, loss: f64, mark: Option<&str>, flaw: Option<&str>) {
        let Some(cells) = self.cells.chunks_exact_mut(self.width).nth(row) else { return };
        for (cell, column) in cells.iter_mut().zip(&table.columns) {
            match column.source {
                Source::Loss => *cell = Some(Cell::Float(loss)),
                Source::Mark => *cell = mark.map(|mark| self.texts.add(mark)),
                Source::Flaw => *cell = flaw.map(|flaw| self.texts.add(flaw)),
                _ => {}
            }
        }
    }

    /// How many rows there are.
    #[must_use]
    pub fn len(&self) -> usize {
        self.cells.len() / self.width
    }

    /// Whether there is none, as for the moves of a game without any.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// One value. Outside the table it is null.
    #[must_use]
    #[inline]
    pub fn value(&self, row: usize, column: usize) -> Value<'_> {
        let index = row.saturating_mul(self.width).saturating_add(column);
        let cell = match self.cells.get(index).filter(|_| column < self.width).copied().flatten() {
            Some(Cell::Number) => self.number,
            Some(Cell::File) => self.file,
            cell => cell,
        };
        match cell {
            Some(Cell::Integer(number)) => Value::Integer(number),
            Some(Cell::Float(number)) => Value::Float(number),
            Some(Cell::Text(start, end)) => Value::Text(&self.texts.0[start as usize..end as usize]),
            Some(Cell::Date(date)) => Value::Date(date),
            _ => Value::Null,
        }
    }
}
