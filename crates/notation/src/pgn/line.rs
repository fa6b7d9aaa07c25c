//! The state of the line that is being read.

use rookroll_core::{Chess, Color, Move, Position};

use crate::AnyPosition;
use crate::findings::Span;

/// The main line or a variation, as far as it has been read, inside the lines that it has left.
///
/// In chess its positions have stale keys. A visitor gets them through [`replay`](rookroll_core::replay).
#[derive(Debug)]
pub(super) struct Line {
    /// By the side to move: the position and the one before it, which the next move overwrites. With three dice, where
    /// a side moves several times running, `turn` still flips with each move and only names the place.
    positions: [Aligned; 2],
    turn: Color,
    pub(super) last: Option<Played>,
    outer: Vec<Left>,
}

/// A board is stored as vectors and read back at once, which is slow across cache lines.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Aligned(AnyPosition);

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
        Self { positions: [Aligned(start); 2], turn: start.turn(), last: None, outer: Vec::new() }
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
        &self.positions[turn.index()].0
    }

    /// In chess, the position with this side to move, and the place of the next one.
    #[inline(always)]
    pub(super) fn chess_mut(&mut self, us: Color) -> Option<(&Chess, &mut Chess)> {
        #[allow(irrefutable_let_patterns)] // Without dice it is the only game.
        let [Aligned(AnyPosition::Chess(white)), Aligned(AnyPosition::Chess(black))] = &mut self.positions else {
            return None;
        };
        match us {
            Color::White => Some((white, black)),
            Color::Black => Some((black, white)),
        }
    }

    /// Puts the position after the next move in its place.
    #[inline(always)]
    pub(super) fn set_next(&mut self, after: AnyPosition) {
        self.positions[(!self.turn).index()].0 = after;
    }

    /// Goes on to the next position, which is in its place.
    #[inline(always)]
    pub(super) fn advance(&mut self, us: Color, played: Played) {
        self.turn = !us;
        self.last = Some(played);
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
            let positions = [self.positions[0].0, self.positions[1].0];
            self.outer.push(Left { positions, turn: self.turn, last, opening: opening.clone() });
            self.turn = !self.turn;
        }
    }

    /// Goes back to the line that the variation has left.
    #[inline(always)]
    pub(super) fn leave(&mut self) {
        if let Some(left) = self.outer.pop() {
            self.positions[0].0 = left.positions[0];
            self.positions[1].0 = left.positions[1];
            self.turn = left.turn;
            self.last = Some(left.last);
        }
    }
}
