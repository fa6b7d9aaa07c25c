//! The draws that end a game by themselves.

use rookroll_core::{Bitboard, Chess, Move, Outcome, Position, Role};

use crate::AnyPosition;

/// A position can stand for the fifth time only after so many moves that can be taken back.
const FIVEFOLD_PLIES: u32 = 16;

/// After so many the game is drawn, and repetitions no longer matter.
const SEVENTY_FIVE_PLIES: usize = 150;

/// Watches the main line. It needs no keys: it finds repetitions by taking moves back.
#[derive(Debug)]
pub(super) struct Draws {
    /// By the halfmove clock, the [`outline`] of each position since the last capture or pawn move. It is empty for those
    /// before the record's start.
    outlines: [Bitboard; SEVENTY_FIVE_PLIES],
    /// The move that led to each.
    moves: [Move; SEVENTY_FIVE_PLIES],
    /// The game has gone past a draw, so the board no longer decides its result.
    pub(super) passed: bool,
}

/// It rules out most repetitions at a glance. Where the pieces are the same too, so are the rights.
#[inline(always)]
fn outline(position: &Chess) -> Bitboard {
    position.board().occupied() ^ (position.castling_rooks() | position.en_passant())
}

impl Draws {
    pub(super) const NONE: Self = Self {
        outlines: [Bitboard::EMPTY; SEVENTY_FIVE_PLIES],
        moves: [Move::PASS; SEVENTY_FIVE_PLIES],
        passed: false,
    };

    /// Notes a position that no earlier one counts for: the start, or the one after a null move.
    pub(super) fn restart(&mut self, position: &AnyPosition) {
        let clock = SEVENTY_FIVE_PLIES.min(position.halfmove_clock() as usize);
        self.outlines[..clock].fill(Bitboard::EMPTY);
        self.note(Move::PASS, position);
    }

    /// Notes a move and the position after it.
    #[inline(always)]
    pub(super) fn note(&mut self, mv: Move, after: &AnyPosition) {
        let clock = after.halfmove_clock() as usize;
        if let Some(chess) = after.chess()
            && clock < SEVENTY_FIVE_PLIES
        {
            self.outlines[clock] = outline(chess);
            self.moves[clock] = mv;
        }
    }

    /// A quick look at whether the game may be over in this position, from which a move or a pass is played.
    #[inline(always)]
    pub(super) fn may_stand(position: &AnyPosition, is_pass: bool) -> bool {
        is_pass || position.halfmove_clock() >= FIVEFOLD_PLIES || position.board().by_role(Role::Pawn).is_empty()
    }

    /// The [`outcome`](Self::outcome), where the game goes on from this position. The next move rules out stalemate.
    #[cold]
    pub(super) fn outcome_before_move(&self, position: &AnyPosition, is_pass: bool) -> Option<Outcome> {
        let is_likely = match position.chess() {
            _ if position.halfmove_clock() as usize >= SEVENTY_FIVE_PLIES => true,
            Some(chess) => chess.is_insufficient_material() || self.is_fivefold(chess),
            None => is_pass,
        };
        if is_likely { self.outcome(position) } else { None }
    }

    /// How the game has ended, if this is the last position that was noted.
    pub(super) fn outcome(&self, position: &AnyPosition) -> Option<Outcome> {
        let is_fivefold = position.chess().is_some_and(|chess| self.is_fivefold(chess));
        position.outcome_after(if is_fivefold { 5 } else { 1 })
    }

    #[inline(always)]
    fn is_fivefold(&self, position: &Chess) -> bool {
        let clock = position.halfmove_clock() as usize;
        let Some(latest_first) = clock.checked_sub(FIVEFOLD_PLIES as usize) else { return false };
        // The first of five stood long ago, which rules out nearly all after a look at a few.
        clock < SEVENTY_FIVE_PLIES
            && self.outlines[..=latest_first].contains(&self.outlines[clock])
            && self.outlines[..clock].iter().filter(|&&earlier| earlier == self.outlines[clock]).count() >= 4
            && self.repetitions(position, clock) >= 5
    }

    #[cold]
    fn repetitions(&self, position: &Chess, clock: usize) -> usize {
        let mut board = *position.board();
        let mut repetitions = 1;
        for earlier in (0..clock).rev().take_while(|&earlier| self.outlines[earlier].any()) {
            let mv = self.moves[earlier + 1];
            // Nothing before castling can stand again.
            if mv.is_castle() {
                break;
            }
            let piece = board.set(mv.to(), None);
            board.set(mv.from(), piece);
            let has_same_turn = (clock - earlier).is_multiple_of(2);
            if has_same_turn && self.outlines[earlier] == self.outlines[clock] && board == *position.board() {
                repetitions += 1;
            }
        }
        repetitions
    }
}
