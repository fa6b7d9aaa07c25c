//! Puzzles to choose from, one at a time.

use rookroll_library::Error;
use rookroll_notation::GameTree;
use rookroll_session::practice::{Event, Exercise, Practice};

use super::{Row, Wish, row};
use crate::cards::Deck;

/// How many puzzles a run takes from a large pool. A pool of no more is set in its own order.
pub const RUN: usize = 20;
/// If no more of a file's puzzles fit, one run sets them all.
const SMALL_FILE: usize = 200;

/// Rated puzzles to choose from. Each is read only when it is chosen, and is chosen once.
#[derive(Clone, Debug)]
pub struct Pool {
    /// Each with its rating.
    rows: Vec<(u16, String)>,
    read: fn(&str) -> Option<GameTree>,
    is_dice: bool,
    /// Whether puzzles that were tried before are set too, as there are no others.
    repeats: bool,
    keeps_order: bool,
    longest_run: usize,
}

impl Pool {
    /// The wished puzzles among lines of Lichess's CSV. Other lines are passed over.
    pub fn of_csv<S: AsRef<str>>(lines: impl IntoIterator<Item = S>, wish: &Wish) -> Self {
        let wished = |line: S| {
            let row = Row::read(line.as_ref()).filter(|row| wish.fits_row(row))?;
            Some((row.rating, line.as_ref().to_owned()))
        };
        let rows = lines.into_iter().filter_map(wished).collect();
        Self { longest_run: SMALL_FILE, ..Self::new(rows, row::game, false) }
    }

    pub(super) fn new(rows: Vec<(u16, String)>, read: fn(&str) -> Option<GameTree>, is_dice: bool) -> Self {
        Self { keeps_order: rows.len() <= RUN, rows, read, is_dice, repeats: false, longest_run: RUN }
    }

    /// How many are left.
    #[must_use]
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Whether none is left.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Whether any is left that the solver has not tried.
    ///
    /// # Errors
    ///
    /// If the library cannot be read, as for each method that takes a deck.
    pub fn has_new(&self, deck: &Deck<'_>) -> Result<bool, Error> {
        for (_, row) in &self.rows {
            if self.if_new(row, deck)?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Starts a run. Call [`feed`](Self::feed) before each step to the next position.
    pub fn start(&mut self, deck: &Deck<'_>) -> Result<(Practice, Vec<Event>), Error> {
        let total = self.plan(deck)?;
        Ok(match self.draw(deck)? {
            Some(first) => Practice::start_with(first, total),
            None => Practice::start(None),
        })
    }

    /// Gives a run its next puzzle if it wants one, near the rating that the solver has by now.
    pub fn feed(&mut self, practice: &mut Practice, deck: &Deck<'_>) -> Result<(), Error> {
        if practice.wants_more()
            && let Some(next) = self.draw(deck)?
        {
            practice.add(next);
        }
        Ok(())
    }

    /// The puzzles of a run all at once, as for a worksheet.
    pub fn draw_run(&mut self, deck: &Deck<'_>) -> Result<Vec<Exercise>, Error> {
        let total = self.plan(deck)?;
        (0..total).filter_map(|_| self.draw(deck).transpose()).collect()
    }

    /// Settles which puzzles a run may set, and gives its length.
    fn plan(&mut self, deck: &Deck<'_>) -> Result<usize, Error> {
        self.repeats = self.keeps_order || !self.has_new(deck)?;
        if self.len() > self.longest_run {
            return Ok(RUN);
        }
        for (rating, row) in std::mem::take(&mut self.rows) {
            if self.if_usable(&row, deck)?.is_some() {
                self.rows.push((rating, row));
            }
        }
        Ok(self.len())
    }

    fn draw(&mut self, deck: &Deck<'_>) -> Result<Option<Exercise>, Error> {
        let aim = deck.rating(self.is_dice)?;
        let keeps_order = self.keeps_order;
        let distance = |rating: u16| if keeps_order { 0 } else { rating.abs_diff(aim) };
        while let Some(nearest) = (0..self.len()).min_by_key(|&index| distance(self.rows[index].0)) {
            let (_, row) = self.rows.remove(nearest);
            if let Some(exercise) = self.if_usable(&row, deck)? {
                return Ok(Some(exercise));
            }
        }
        Ok(None)
    }

    fn if_usable(&self, row: &str, deck: &Deck<'_>) -> Result<Option<Exercise>, Error> {
        if self.repeats { Ok(self.exercise(row)) } else { self.if_new(row, deck) }
    }

    fn if_new(&self, row: &str, deck: &Deck<'_>) -> Result<Option<Exercise>, Error> {
        let Some(exercise) = self.exercise(row) else { return Ok(None) };
        Ok((!deck.has_tried(&exercise)?).then_some(exercise))
    }

    fn exercise(&self, row: &str) -> Option<Exercise> {
        Exercise::all_in(&(self.read)(row)?, None).pop()
    }
}
