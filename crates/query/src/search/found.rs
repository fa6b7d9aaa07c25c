//! A game that has passed.

use std::borrow::Cow;
use std::time::Duration;

use rookroll_core::{Move, Outcome, Position};
use rookroll_dice::Face;
use rookroll_notation::{AnyPosition, Evaluation, GameResult, GameText, Record, Report};

use crate::{Header, Opening};

/// A main line. Its memory serves game after game.
#[derive(Clone, Debug, Default)]
pub(super) struct Line {
    pub(super) start: AnyPosition,
    pub(super) moves: Vec<Move>,
    /// One for each move, up to the last that has any.
    pub(super) remarks: Vec<Remarks>,
}

/// What the comments say of one move.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Remarks {
    pub(crate) roll: Option<Face>,
    pub(crate) clock: Option<Duration>,
    pub(crate) eval: Option<Evaluation>,
}

impl Line {
    /// Those of the last move.
    pub(super) fn last_remarks(&mut self) -> Option<&mut Remarks> {
        self.remarks.resize(self.moves.len(), Remarks::default());
        self.remarks.last_mut()
    }

    fn positions(&self) -> impl Iterator<Item = AnyPosition> {
        positions(self.start, &self.moves)
    }

    pub(super) fn outcome(&self) -> Option<Outcome> {
        let mut keys = Vec::with_capacity(self.moves.len() + 1);
        let end = self.positions().inspect(|position| keys.push(position.key())).last()?;
        end.outcome_after(keys.iter().filter(|&&key| key == end.key()).count())
    }
}

/// The start, then the position after each move.
pub(crate) fn positions(start: AnyPosition, moves: &[Move]) -> impl Iterator<Item = AnyPosition> {
    let after = moves.iter().scan(start, |position, &mv| {
        *position = position.after_unchecked(mv);
        Some(*position)
    });
    std::iter::once(start).chain(after)
}

/// One move of a main line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ply {
    /// The position before it.
    pub before: AnyPosition,
    /// The move.
    pub mv: Move,
    /// The roll that stood, if it was written down.
    pub roll: Option<Face>,
    /// The mover's time left, if the search was [`with_clocks`](crate::Search::with_clocks).
    pub clock: Option<Duration>,
    /// The evaluation after it, from White's side, on the same condition.
    pub eval: Option<Evaluation>,
}

/// A game that has passed a [`Search`](crate::Search).
#[derive(Debug)]
pub struct Found<'a> {
    pub(super) header: &'a Header,
    pub(super) line: &'a Line,
    pub(super) report: &'a Report,
    pub(super) text: GameText<'a>,
}

impl<'a> Found<'a> {
    /// The tags that the search keeps.
    #[must_use]
    pub fn header(&self) -> &'a Header {
        self.header
    }

    /// The position that it starts from.
    #[must_use]
    pub fn start(&self) -> &'a AnyPosition {
        &self.line.start
    }

    /// The main line.
    #[must_use]
    pub fn moves(&self) -> &'a [Move] {
        &self.line.moves
    }

    /// The start, then the position after each move of the main line.
    pub fn positions(&self) -> impl Iterator<Item = AnyPosition> {
        self.line.positions()
    }

    /// The main line, with its positions and what its comments say.
    pub fn plies(&self) -> impl Iterator<Item = Ply> {
        self.positions().zip(self.moves()).enumerate().map(|(index, (before, &mv))| {
            let Remarks { roll, clock, eval } = self.line.remarks.get(index).copied().unwrap_or_default();
            Ply { before, mv, roll, clock, eval }
        })
    }

    /// One for each move, up to the last that has any.
    pub(crate) fn remarks(&self) -> &'a [Remarks] {
        &self.line.remarks
    }

    /// The record's own result.
    #[must_use]
    pub fn result(&self) -> GameResult {
        self.report.result
    }

    /// What the last position decides by itself.
    #[must_use]
    pub fn outcome(&self) -> Option<Outcome> {
        self.line.outcome()
    }

    /// Its opening, by the tags or else by the moves. The search must keep [`Opening::TAGS`].
    #[must_use]
    pub fn opening(&self) -> Option<Opening> {
        Opening::of(self.header, self.positions())
    }

    /// What the reader found. The game's number is not known yet, and is 0.
    #[must_use]
    pub fn report(&self) -> &'a Report {
        self.report
    }

    /// The game as it stands in the file.
    #[must_use]
    pub fn text(&self) -> GameText<'a> {
        self.text
    }

    /// The game as it stood in the file, in UTF-8. One that was not read from PGN is written as PGN.
    #[must_use]
    pub fn to_pgn(&self) -> Cow<'a, str> {
        if self.text.is_pgn() { self.text.to_str() } else { Cow::Owned(self.text.to_tree().to_string()) }
    }

    /// The whole game, with its variations and comments, and its [`report`](Self::report). It is read again for this.
    #[must_use]
    pub fn to_record(&self) -> Record {
        Record::new(self.text.to_tree(), self.report.clone())
    }
}
