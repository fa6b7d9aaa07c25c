//! What the comments of a main line say, as far as a search reads them.

use rookroll_dice::Dice;
use rookroll_notation::{Measures, Notes};

/// Which comments a search reads.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Reading {
    pub(crate) measures: bool,
    pub(crate) reviews: bool,
}

impl Reading {
    pub(super) fn is_any(self) -> bool {
        self.measures || self.reviews
    }
}

/// What a review wrote about one move.
#[derive(Clone, Debug, Default)]
pub(crate) struct Verdict {
    pub(crate) loss: Option<f64>,
    pub(crate) mark: Option<String>,
    pub(crate) flaw: Option<String>,
}

impl Verdict {
    pub(super) fn read(&mut self, comment: &str) {
        let mut notes = Notes::default();
        notes.add_comment(comment);
        let text = |name| notes.command(name).map(str::to_owned);
        let loss = notes.command("loss").and_then(|loss| loss.parse::<f64>().ok());
        self.loss = self.loss.or(loss.filter(|loss| loss.is_finite()));
        self.mark = self.mark.take().or_else(|| text("mark"));
        self.flaw = self.flaw.take().or_else(|| text("flaw"));
    }
}

/// Each list has an item for each move, up to the last that has any.
#[derive(Clone, Debug, Default)]
pub(crate) struct Remarks {
    /// The dice that stood, or none.
    pub(crate) rolls: Vec<Dice>,
    pub(crate) measures: Vec<Measures>,
    pub(crate) verdicts: Vec<Verdict>,
}

impl Remarks {
    pub(super) fn clear(&mut self) {
        self.rolls.clear();
        self.measures.clear();
        self.verdicts.clear();
    }
}

/// The item for the last of so many moves.
pub(super) fn last_of<T: Clone + Default>(list: &mut Vec<T>, plies: usize) -> Option<&mut T> {
    list.resize(plies, T::default());
    list.last_mut()
}
