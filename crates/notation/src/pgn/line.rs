//! The state of the line that is being read.

use rookroll_core::{Move, Outcome, Position, Role};

use crate::AnyPosition;
use crate::findings::Span;

/// The main line or a variation, as far as it has been read, inside the lines that it has left.
#[derive(Debug)]
pub(super) struct Line {
    /// The position, the one before it, and room for the next, in a ring: so a move copies none of them.
    positions: [AnyPosition; 4],
    now: usize,
    pub(super) last: Option<Played>,
    outer: Vec<Left>,
}

#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "dice"), allow(dead_code))]
pub(super) struct Played {
    pub(super) mv: Move,
    pub(super) span: Span,
    pub(super) has_rolls: bool,
}

/// A line as it stood when a variation was opened.
#[derive(Debug)]
struct Left {
    before: AnyPosition,
    position: AnyPosition,
    last: Played,
    /// The variation's `(`.
    opening: Span,
}

impl Line {
    pub(super) fn new(start: AnyPosition) -> Self {
        Self { positions: [start; 4], now: 0, last: None, outer: Vec::new() }
    }

    #[inline(always)]
    pub(super) fn position(&self) -> &AnyPosition {
        &self.positions[self.now % 4]
    }

    /// The position before the last move, if there is one.
    #[inline(always)]
    pub(super) fn before(&self) -> &AnyPosition {
        &self.positions[self.now.wrapping_sub(1) % 4]
    }

    /// A copy of the position to play a move on, which [`advance`](Self::advance) then makes the line's own.
    #[inline(always)]
    pub(super) fn copy_to_next(&mut self) -> &mut AnyPosition {
        let next = self.now.wrapping_add(1) % 4;
        self.positions[next] = self.positions[self.now % 4];
        &mut self.positions[next]
    }

    /// Gives the positions before and after the move.
    #[inline(always)]
    pub(super) fn advance(&mut self, mv: Move, span: Span) -> (&AnyPosition, &AnyPosition) {
        self.now = self.now.wrapping_add(1);
        self.last = Some(Played { mv, span, has_rolls: false });
        (self.before(), self.position())
    }

    /// How many variations are open.
    #[inline(always)]
    pub(super) fn depth(&self) -> usize {
        self.outer.len()
    }

    /// The `(` of the innermost open variation.
    pub(super) fn opening(&self) -> Option<&Span> {
        self.outer.last().map(|left| &left.opening)
    }

    /// Starts a variation in the place of the last move.
    #[inline]
    pub(super) fn branch(&mut self, opening: &Span) {
        if let Some(last) = self.last.take() {
            self.outer.push(Left {
                before: *self.before(),
                position: *self.position(),
                last,
                opening: opening.clone(),
            });
            self.now = self.now.wrapping_sub(1);
        }
    }

    /// Goes back to the line that the variation has left.
    #[inline]
    pub(super) fn leave(&mut self) {
        if let Some(left) = self.outer.pop() {
            self.positions[0] = left.before;
            self.positions[1] = left.position;
            self.now = 1;
            self.last = Some(left.last);
        }
    }
}

/// A position can stand for the fifth time only after so many moves that can be taken back.
const FIVEFOLD_PLIES: usize = 16;

/// Watches the main line for the draws that end a game by themselves.
#[derive(Debug)]
pub(super) struct Draws {
    /// The last positions, in a ring that is longer than the 75 moves after which they no longer matter.
    keys: [u64; 256],
    /// How many of them stand since the last capture or pawn move, the current one apart.
    len: usize,
    /// The game has gone past a draw, so the board no longer decides its result.
    pub(super) passed: bool,
}

impl Draws {
    pub(super) fn new() -> Self {
        Self { keys: [0; 256], len: 0, passed: false }
    }

    /// Whether the game may be over in the position from which this move is played.
    #[inline(always)]
    pub(super) fn may_stand(&self, position: &AnyPosition, mv: Move) -> bool {
        match position.chess() {
            Some(chess) => {
                let is_old = self.len >= FIVEFOLD_PLIES && self.repetitions(position) >= 5;
                let is_thin = chess.board().by_role(Role::Pawn).is_empty() && chess.is_insufficient_material();
                is_thin || is_old || chess.halfmove_clock() >= 150
            }
            None => mv.is_pass() || position.halfmove_clock() >= 150,
        }
    }

    /// Notes the move from `before` to `after`.
    #[inline(always)]
    pub(super) fn note(&mut self, before: &AnyPosition, after: &AnyPosition) {
        if let Some(chess) = before.chess() {
            self.keys[self.len % 256] = chess.key();
            self.len = std::hint::select_unpredictable(after.halfmove_clock() == 0, 0, self.len + 1);
        }
    }

    #[inline(never)]
    pub(super) fn outcome(&self, position: &AnyPosition) -> Option<Outcome> {
        position.outcome_after(self.repetitions(position))
    }

    #[inline(never)]
    fn repetitions(&self, position: &AnyPosition) -> usize {
        let key = position.key();
        1 + self.keys[..self.len.min(256)].iter().filter(|&&earlier| earlier == key).count()
    }
}
