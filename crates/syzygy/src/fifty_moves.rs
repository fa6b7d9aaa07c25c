//! Whether a win comes in time for the 50-move rule.
//!
//! A table that counts whole moves may give a distance one ply too short. That matters only where the distance uses up
//! the clock exactly, and there the moves are tried, along the lines that stay so close.

use std::collections::HashMap;

use rookroll_core::{Chess, Position};

use crate::{Error, Tablebase, Wdl};

/// Judges positions by their halfmove clocks, and remembers the close ones.
pub(crate) struct FiftyMoves<'a> {
    tables: &'a Tablebase,
    /// By a position's key: whether its distance is as short as the tables say.
    is_exact: HashMap<u64, bool>,
}

impl<'a> FiftyMoves<'a> {
    pub(crate) fn new(tables: &'a Tablebase) -> Self {
        Self { tables, is_exact: HashMap::new() }
    }

    pub(crate) fn verdict(&mut self, position: &Chess) -> Result<Wdl, Error> {
        let wdl = self.tables.wdl(position)?;
        let clock = position.halfmove_clock();
        if !matches!(wdl, Wdl::Win | Wdl::Loss) || clock == 0 {
            return Ok(wdl);
        }
        let is_in_time = self.zeroes_within(position, 100_u32.saturating_sub(clock))?;
        Ok(match wdl {
            _ if is_in_time => wdl,
            Wdl::Win => Wdl::CursedWin,
            _ => Wdl::BlessedLoss,
        })
    }

    /// Whether the winner can force a capture, a pawn move or mate within so many plies.
    fn zeroes_within(&mut self, position: &Chess, plies: u32) -> Result<bool, Error> {
        if position.is_checkmate() {
            return Ok(true);
        }
        let dtz = self.tables.dtz(position)?;
        if dtz.unsigned_abs() != plies || plies == 0 {
            return Ok(dtz.unsigned_abs() < plies);
        }
        if let Some(&is_exact) = self.is_exact.get(&position.key()) {
            return Ok(is_exact);
        }
        let is_exact = self.try_moves(position, plies, dtz > 0)?;
        self.is_exact.insert(position.key(), is_exact);
        Ok(is_exact)
    }

    /// The winner needs one move that is in time, and the loser one that is not.
    fn try_moves(&mut self, position: &Chess, plies: u32, is_winner: bool) -> Result<bool, Error> {
        for mv in position.legal_moves() {
            let next = position.after_unchecked(mv);
            if is_winner && self.tables.wdl(&next)? != Wdl::Loss {
                continue;
            }
            let is_in_time = position.is_zeroing(mv) || self.zeroes_within(&next, plies - 1)?;
            if is_in_time == is_winner {
                return Ok(is_in_time);
            }
        }
        Ok(!is_winner)
    }
}
