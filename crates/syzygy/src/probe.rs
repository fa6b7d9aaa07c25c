//! From stored values to true ones. To compress well, a table stores any value where a capture is best, and knows
//! nothing of en passant, so a probe looks at those moves itself.

use std::cmp::Reverse;

use rookroll_core::{Chess, Move, Position};

use crate::fifty_moves::FiftyMoves;
use crate::{Error, Tablebase, Wdl};

/// A move with what the tables say of it, for the side that plays it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct RankedMove {
    /// The move.
    pub mv: Move,
    /// The result after it, with the halfmove clock as it stands.
    pub wdl: Wdl,
    /// The plies to the next capture, pawn move or mate, this move included, signed as by [`Tablebase::dtz`].
    pub dtz: i32,
}

/// A result, and whether a zeroing move is known to be the way to it.
struct Searched {
    wdl: Wdl,
    by_zeroing: bool,
}

impl Tablebase {
    /// The result with best play, as if the halfmove clock were at 0.
    ///
    /// # Errors
    ///
    /// If the position is not [covered](Self::covers), or a table that it needs is missing or damaged.
    #[doc(alias = "probe_wdl")]
    pub fn wdl(&self, position: &Chess) -> Result<Wdl, Error> {
        if !self.covers(position) {
            return Err(Error::NotCovered);
        }
        self.search(position, Chess::is_capture).map(|searched| searched.wdl)
    }

    /// The distance to zeroing: the plies to the next capture, pawn move or mate with best play, as if the halfmove
    /// clock were at 0.
    ///
    /// It is positive for a win, negative for a loss (-1 if mated), and 0 for a draw. It is beyond 100 if the 50-move
    /// rule spoils the result. A table that counts whole moves may give one ply too few.
    ///
    /// # Errors
    ///
    /// As [`wdl`](Self::wdl).
    #[doc(alias = "probe_dtz")]
    pub fn dtz(&self, position: &Chess) -> Result<i32, Error> {
        if !self.covers(position) {
            return Err(Error::NotCovered);
        }
        self.distance(position, true)
    }

    /// The result with best play and the halfmove clock as it stands: a win that comes too late is a cursed one.
    /// It is exact even where [`dtz`](Self::dtz) is a ply short.
    ///
    /// # Errors
    ///
    /// As [`wdl`](Self::wdl).
    pub fn verdict(&self, position: &Chess) -> Result<Wdl, Error> {
        FiftyMoves::new(self).verdict(position)
    }

    /// Every legal move, the best first: by result, then the quickest win or the slowest loss. Playing the first each
    /// time wins every won position within the 50-move rule.
    ///
    /// # Errors
    ///
    /// As [`wdl`](Self::wdl).
    #[doc(alias("probe_root", "best_move"))]
    pub fn rank_moves(&self, position: &Chess) -> Result<Vec<RankedMove>, Error> {
        if !self.covers(position) {
            return Err(Error::NotCovered);
        }
        let mut fifty_moves = FiftyMoves::new(self);
        let mut moves = Vec::new();
        for mv in position.legal_moves() {
            let next = position.after_unchecked(mv);
            let wdl = -fifty_moves.verdict(&next)?;
            moves.push(RankedMove { mv, wdl, dtz: self.distance_by(position, mv, true)? });
        }
        moves.sort_by_key(|ranked| {
            (Reverse(ranked.wdl), ranked.dtz, !position.after_unchecked(ranked.mv).is_checkmate())
        });
        Ok(moves)
    }

    /// The better of the stored result and that of the moves which the table cannot be trusted with.
    fn search(&self, position: &Chess, is_tried: fn(&Chess, Move) -> bool) -> Result<Searched, Error> {
        if position.is_insufficient_material() {
            return Ok(Searched { wdl: Wdl::Draw, by_zeroing: false });
        }
        let moves = position.legal_moves();
        if moves.is_empty() {
            return Ok(Searched { wdl: if position.is_check() { Wdl::Loss } else { Wdl::Draw }, by_zeroing: true });
        }
        let mut best = Wdl::Loss;
        let mut has_others = false;
        for &mv in &moves {
            if !is_tried(position, mv) {
                has_others = true;
                continue;
            }
            best = best.max(-self.search(&position.after_unchecked(mv), Chess::is_capture)?.wdl);
            if best == Wdl::Win {
                break;
            }
        }
        if best == Wdl::Win || !has_others {
            return Ok(Searched { wdl: best, by_zeroing: true });
        }
        let stored = self.stored_wdl(position)?;
        Ok(Searched { wdl: best.max(stored), by_zeroing: best >= stored && best > Wdl::Draw })
    }

    /// A table has distances for one side to move only. For the other it may `look_ahead` by one ply.
    fn distance(&self, position: &Chess, look_ahead: bool) -> Result<i32, Error> {
        let Searched { wdl, by_zeroing } = self.search(position, Chess::is_zeroing)?;
        if wdl == Wdl::Draw || by_zeroing {
            return Ok(wdl.zeroing_distance());
        }
        if let Some(distance) = self.stored_dtz(position, wdl)? {
            return Ok(distance);
        }
        if !look_ahead {
            return Err(self.damaged_dtz(position));
        }
        let mut best = None;
        for mv in position.legal_moves() {
            let distance = self.distance_by(position, mv, false)?;
            if distance.signum() == wdl.sign() && best.is_none_or(|best| distance < best) {
                best = Some(distance);
            }
        }
        best.ok_or_else(|| self.damaged_dtz(position))
    }

    fn distance_by(&self, position: &Chess, mv: Move, look_ahead: bool) -> Result<i32, Error> {
        let next = position.after_unchecked(mv);
        if position.is_zeroing(mv) || next.is_checkmate() {
            return Ok((-self.wdl(&next)?).zeroing_distance());
        }
        let distance = -self.distance(&next, look_ahead)?;
        Ok(distance + distance.signum())
    }
}
