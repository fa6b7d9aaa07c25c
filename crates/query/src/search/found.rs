//! A game that has passed.

use std::borrow::Cow;
use std::time::Duration;

use rookroll_core::{Color, Move, Outcome};
use rookroll_dice::{Dice, Face};
use rookroll_notation::{
    AnyPosition, Evaluation, GameResult, GameText, Measures, PgnWriter, Record, Report, Speed, TimeControlTag,
};

use super::main_line::MainLine;
use super::remarks::Remarks;
use crate::{Header, Opening};

/// One move of a main line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ply {
    /// The position before it.
    pub before: AnyPosition,
    /// The move.
    pub mv: Move,
    /// With one die, the roll that stood, if it was written down.
    pub roll: Option<Face>,
    /// The same with any number of dice, or else [`Dice::NONE`]. Only the first move of a turn has them.
    pub dice: Dice,
    /// The mover's time left, if the search was [`with_clocks`](crate::Search::with_clocks).
    pub clock: Option<Duration>,
    /// The time spent on it, on the same condition.
    pub elapsed: Option<Duration>,
    /// The evaluation after it, from White's side, on the same condition.
    pub eval: Option<Evaluation>,
}

/// A game that has passed a [`Search`](crate::Search).
#[derive(Debug)]
pub struct Found<'a> {
    pub(super) header: &'a Header,
    pub(super) line: &'a MainLine,
    pub(super) report: &'a Report,
    pub(super) text: GameText<'a>,
    pub(super) writer: Option<&'a PgnWriter>,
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
            let dice = self.remarks().rolls.get(index).copied().unwrap_or(Dice::NONE);
            let roll = dice.iter().next().filter(|_| dice.len() == 1);
            let Measures { clock, elapsed, eval, .. } = self.remarks().measures.get(index).copied().unwrap_or_default();
            Ply { before, mv, roll, dice, clock, elapsed, eval: eval.map(|eval| eval.advantage) }
        })
    }

    /// The same positions, up to the one after so many moves.
    pub(crate) fn positions_up_to(&self, plies: usize) -> Cow<'a, [AnyPosition]> {
        self.line.positions_up_to(plies)
    }

    pub(crate) fn remarks(&self) -> &'a Remarks {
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

    /// Its opening, by the moves or else by the tags. The search must keep [`Opening::TAGS`].
    #[must_use]
    pub fn opening(&self) -> Option<Opening> {
        Opening::of(self.header, &self.positions_up_to(Opening::plies_to_name()))
    }

    /// The `TimeControl` tag, read in minutes if the clocks show that it is.
    #[must_use]
    pub fn time_control(&self) -> Option<TimeControlTag> {
        let tag = self.header.time_control()?;
        if tag.in_minutes().is_none() {
            return Some(tag);
        }
        // The first clock in the text clears nearly every game, which then need not be read again.
        let mut first = [self.first_clock()];
        if self.text.is_pgn() && Measures::settle(tag, &mut first) == tag {
            return Some(tag);
        }
        self.text.to_tree().time_control()
    }

    /// The class of its [`time_control`](Self::time_control).
    #[must_use]
    pub fn speed(&self) -> Option<Speed> {
        self.time_control().map(TimeControlTag::speed)
    }

    fn first_clock(&self) -> Measures {
        let mut measures = Measures::default();
        let after_braces = self.text.as_bytes().split(|&byte| byte == b'{').skip(1);
        for comment in after_braces.filter_map(|rest| rest.split(|&byte| byte == b'}').next()) {
            measures.read(&String::from_utf8_lossy(comment), Color::White);
            if measures.clock.is_some() {
                break;
            }
        }
        measures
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

    /// The game as it stood in the file, with the blank line that parts it from the next.
    #[must_use]
    pub fn to_pgn_block(&self) -> String {
        [self.to_pgn().trim_end(), "\n\n"].concat()
    }

    /// The game in export format, as its tree displays. A faulty one is
    /// [salvaged](rookroll_notation::GameTree::salvage). See [`Search::exporting`](crate::Search::exporting).
    #[must_use]
    pub fn to_export_format(&self) -> String {
        if let Some(writer) = self.writer.filter(|_| self.report.error.is_none()) {
            return writer.to_pgn(self.text);
        }
        let mut tree = self.text.to_tree();
        tree.salvage(self.report);
        tree.to_string()
    }

    /// The whole game, with its variations and comments, and its [`report`](Self::report). It is read again for this.
    #[must_use]
    pub fn to_record(&self) -> Record {
        Record::new(self.text.to_tree(), self.report.clone())
    }
}
