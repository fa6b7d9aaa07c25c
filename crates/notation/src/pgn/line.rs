//! The state of the line that is being read.

use rookroll_core::{Color, Move, Outcome, Position, Role};

use crate::AnyPosition;
use crate::findings::Span;

/// The main line or a variation, as far as it has been read, inside the lines that it has left.
#[derive(Debug)]
pub(super) struct Line {
    /// By the side to move: the position and the one before it, which the next move overwrites. With three dice, where
    /// a side moves several times running, `turn` still flips with each move and only names the place.
    positions: [AnyPosition; 2],
    turn: Color,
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
    positions: [AnyPosition; 2],
    turn: Color,
    last: Played,
    /// The variation's `(`.
    opening: Span,
}

impl Line {
    pub(super) fn new(start: AnyPosition) -> Self {
        Self { positions: [start; 2], turn: start.turn(), last: None, outer: Vec::new() }
    }

    #[inline(always)]
    pub(super) fn turn(&self) -> Color {
        self.turn
    }

    #[inline(always)]
    pub(super) fn position(&self) -> &AnyPosition {
        self.position_of(self.turn)
    }

    /// The position before the last move, if there is one.
    #[inline(always)]
    pub(super) fn before(&self) -> &AnyPosition {
        self.position_of(!self.turn)
    }

    /// The last position with this side to move. A caller that knows the side has its place compiled in.
    #[inline(always)]
    pub(super) fn position_of(&self, turn: Color) -> &AnyPosition {
        &self.positions[turn.index()]
    }

    /// Gives the positions before and after the move.
    #[inline(always)]
    pub(super) fn advance(&mut self, us: Color, played: Played, after: AnyPosition) -> (&AnyPosition, &AnyPosition) {
        self.positions[(!us).index()] = after;
        self.turn = !us;
        self.last = Some(played);
        (self.position_of(us), self.position_of(!us))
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
    #[inline(always)]
    pub(super) fn branch(&mut self, opening: &Span) {
        if let Some(last) = self.last.take() {
            self.outer.push(Left { positions: self.positions, turn: self.turn, last, opening: opening.clone() });
            self.turn = !self.turn;
        }
    }

    /// Goes back to the line that the variation has left.
    #[inline(always)]
    pub(super) fn leave(&mut self) {
        if let Some(left) = self.outer.pop() {
            self.positions = left.positions;
            self.turn = left.turn;
            self.last = Some(left.last);
        }
    }
}

/// A position can stand for the fifth time only after so many moves that can be taken back.
const FIVEFOLD_PLIES: usize = 16;

/// After so many the game is drawn, and repetitions no longer matter.
const SEVENTY_FIVE_PLIES: usize = 150;

/// Watches the main line for the draws that end a game by themselves.
#[derive(Debug)]
pub(super) struct Draws {
    /// The positions since the last capture or pawn move, the current one apart.
    keys: [u64; SEVENTY_FIVE_PLIES + 1],
    /// How many of them there are.
    len: usize,
    /// The game has gone past a draw, so the board no longer decides its result.
    pub(super) passed: bool,
}

impl Draws {
    pub(super) fn new() -> Self {
        Self { keys: [0; SEVENTY_FIVE_PLIES + 1], len: 0, passed: false }
    }

    /// Whether the game may be over in the position from which this move is played.
    #[inline(always)]
    pub(super) fn may_stand(&self, position: &AnyPosition, mv: Move) -> bool {
        match position.chess() {
            Some(chess) => {
                let is_old = self.len >= FIVEFOLD_PLIES && self.repetitions(position) >= 5;
                let is_thin = chess.board().by_role(Role::Pawn).is_empty() && chess.is_insufficient_material();
                is_thin || is_old || chess.halfmove_clock() >= SEVENTY_FIVE_PLIES as u32
            }
            None => mv.is_pass() || position.halfmove_clock() >= SEVENTY_FIVE_PLIES as u32,
        }
    }

    /// Notes the move from `before` to `after`.
    #[inline(always)]
    pub(super) fn note(&mut self, before: &AnyPosition, after: &AnyPosition) {
        if let Some(chess) = before.chess() {
            self.keys[self.len.min(SEVENTY_FIVE_PLIES)] = chess.key();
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
        1 + self.keys[..self.len.min(SEVENTY_FIVE_PLIES)].iter().filter(|&&earlier| earlier == key).count()
    }
}
