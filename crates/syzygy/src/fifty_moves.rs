//! Whether a win comes in time for the 50-move rule.
//!
//! A table that counts whole moves may give a distance one ply too short. That matters only where the distance uses up
//! the clock exactly, and there the moves are tried, along the lines that stay so close.

use std::collections::HashMap;

use rookroll_core::{Chess, Color, Position, Role};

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
        if is_ended_by_winner(position, if dtz > 0 { position.turn() } else { !position.turn() }) {
            // The winner's own moves are an odd number of plies away, and the loser's an even number.
            return Ok((plies % 2 == 1) == (dtz > 0));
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

/// Whether only a move of the winner's can reset the clock: the loser has no pawn, and any capture would save the game.
/// That spares the search in the longest endings of few men.
fn is_ended_by_winner(position: &Chess, winner: Color) -> bool {
    let board = position.board();
    let men = board.by_color(winner) - board.by_role(Role::King);
    let minors = board.by_role(Role::Knight) | board.by_role(Role::Bishop);
    let has_two_minors_alone = men.len() == 2 && (men - minors).is_empty() && !board.by_color(!winner).several();
    board.pieces(!winner, Role::Pawn).is_empty() && (men.len() == 1 || has_two_minors_alone)
}
