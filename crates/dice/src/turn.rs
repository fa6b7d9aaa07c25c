//! Whole turns.

use core::{fmt, ops::Deref};

use rookroll_core::{Move, Position};

use crate::{DiceChess, DiceError, Rule, three};

/// The moves of one turn, in order: up to three, or [`Move::PASS`] alone. It derefs to a slice of them.
///
/// ```
/// use rookroll_dice::{DiceChess, Rule};
///
/// let position = DiceChess::new(Rule::Three).with_dice("1,2,3".parse()?)?;
/// let turn = position.parse_turn("e2e4,g1f3,f1c4")?;
/// assert_eq!(turn.len(), 3);
/// assert_eq!(turn.uci(&position).to_string(), "e2e4,g1f3,f1c4");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Turn {
    /// Filled up with passes.
    moves: [Move; 3],
    len: u8,
}

impl Turn {
    /// No moves yet.
    pub const EMPTY: Self = Self { moves: [Move::PASS; 3], len: 0 };

    /// These moves, or `None` for more than three.
    #[must_use]
    pub fn from_moves(moves: &[Move]) -> Option<Self> {
        (moves.len() <= 3).then(|| moves.iter().fold(Self::EMPTY, |turn, &mv| turn.then(mv)))
    }

    /// With one more move. A turn that has three stays as it is.
    #[must_use]
    #[inline(always)]
    pub fn then(mut self, mv: Move) -> Self {
        if let Some(slot) = self.moves.get_mut(usize::from(self.len)) {
            *slot = mv;
            self.len += 1;
        }
        self
    }

    /// The moves in UCI form, joined by commas.
    #[must_use]
    pub fn uci(self, position: &DiceChess) -> impl fmt::Display + use<> {
        Uci(self, *position)
    }
}

impl From<Move> for Turn {
    #[inline]
    fn from(mv: Move) -> Self {
        Self::EMPTY.then(mv)
    }
}

impl Deref for Turn {
    type Target = [Move];

    #[inline(always)]
    fn deref(&self) -> &[Move] {
        &self.moves[..usize::from(self.len)]
    }
}

impl fmt::Debug for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

struct Uci(Turn, DiceChess);

impl fmt::Display for Uci {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(turn, position) = self;
        for (index, &mv) in turn.iter().enumerate() {
            write!(f, "{}{}", if index == 0 { "" } else { "," }, position.uci(mv))?;
        }
        Ok(())
    }
}

impl DiceChess {
    /// Visits every way to finish the turn, with the position after it. Turns that differ only in the order of their
    /// moves are visited each. With three dice, there are none before the roll.
    pub fn for_each_turn(&self, mut visit: impl FnMut(Turn, &Self)) {
        if self.rule == Rule::Three {
            return three::for_each_turn(self, &mut visit);
        }
        for mv in self.legal_moves() {
            visit(mv.into(), &self.after_unchecked(mv));
        }
    }

    /// The turns that [`for_each_turn`](Self::for_each_turn) visits.
    #[cfg(feature = "alloc")]
    #[must_use]
    pub fn turns(&self) -> alloc::vec::Vec<Turn> {
        let mut turns = alloc::vec::Vec::new();
        self.for_each_turn(|turn, _| turns.push(turn));
        turns
    }

    /// The position after moves that finish the turn.
    ///
    /// # Errors
    ///
    /// If a move is illegal, or the turn ends sooner or later.
    pub fn after_turn(&self, moves: &[Move]) -> Result<Self, DiceError> {
        let mut position = *self;
        for &mv in moves {
            self.check_same_turn(&position)?;
            position.play(mv)?;
        }
        if position.turn() != self.turn() {
            Ok(position)
        } else if position.is_within_turn() {
            Err(DiceError::TurnUnfinished { unspent: position.unspent })
        } else {
            Err(DiceError::RollFirst)
        }
    }

    /// The whole turn that a text such as `e2e4,g1f3,f1c4` means.
    ///
    /// # Errors
    ///
    /// If a part is no move, or as [`after_turn`](Self::after_turn).
    pub fn parse_turn(&self, text: &str) -> Result<Turn, DiceError> {
        let mut position = *self;
        let mut turn = Turn::EMPTY;
        for uci in text.split(',') {
            self.check_same_turn(&position)?;
            turn = turn.then(position.play_uci(uci.trim())?);
        }
        self.after_turn(&turn).map(|_| turn)
    }

    fn check_same_turn(&self, later: &Self) -> Result<(), DiceError> {
        if later.turn() == self.turn() { Ok(()) } else { Err(DiceError::TurnOver) }
    }
}
