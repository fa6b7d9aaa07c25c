//! A list of moves on the stack. Leaving its storage uninitialised, and checking for room once a set, saves 4% of the
//! instructions of listing a position's moves and playing each.
#![allow(unsafe_code)]

use core::{fmt, iter::FusedIterator, mem::MaybeUninit, ops};

use crate::Move;

/// The moves of a position. It derefs to a slice, and never allocates.
///
/// ```
/// use rookroll_core::{Chess, Position, Role};
///
/// let mut moves = Chess::new().legal_moves();
/// moves.retain(|mv| mv.role() == Role::Knight);
/// assert_eq!(moves.len(), 4);
/// ```
pub struct MoveList {
    /// The first `len` moves are initialised, and `len` is at most the capacity.
    len: usize,
    moves: [MaybeUninit<Move>; MoveList::CAPACITY],
}

impl MoveList {
    /// Enough for any placement of any pieces.
    ///
    /// A move that is no jump enters its target from a neighbouring square, and only one piece can come that way: at
    /// most 420 moves. Each of the 168 knight's jumps serves one way at most. Promotions add 72, castling 2 and a pass 1.
    pub const CAPACITY: usize = 420 + 168 + 72 + 2 + 1;

    /// An empty list.
    #[must_use]
    #[inline(always)]
    pub const fn new() -> Self {
        Self { len: 0, moves: [const { MaybeUninit::uninit() }; Self::CAPACITY] }
    }

    /// Adds a move.
    ///
    /// # Panics
    ///
    /// If the list is full, which the moves of one position never make it.
    #[inline(always)]
    pub fn push(&mut self, mv: Move) {
        self.moves[self.len].write(mv);
        self.len += 1;
    }

    /// Adds a move for each square of a set, checking for room only once.
    #[inline(always)]
    pub(crate) fn push_each(&mut self, squares: crate::Bitboard, make: impl Fn(crate::Square) -> Move) {
        let mut len = self.len;
        assert!(len + 64 <= Self::CAPACITY || len + squares.len() <= Self::CAPACITY, "the move list is full");
        for square in squares {
            // SAFETY: the assertion leaves room for every square of the set.
            unsafe { self.moves.get_unchecked_mut(len) }.write(make(square));
            len += 1;
        }
        self.len = len;
    }

    /// Keeps the moves that pass the test, in their order.
    #[inline]
    pub fn retain(&mut self, mut keep: impl FnMut(Move) -> bool) {
        let mut kept = 0;
        for index in 0..self.len {
            let mv = self[index];
            self[kept] = mv;
            kept += usize::from(keep(mv));
        }
        self.len = kept;
    }

    /// Removes every move.
    #[inline]
    pub fn clear(&mut self) {
        self.len = 0;
    }
}

/// It copies only the moves, where moving a list copies all its room.
impl Clone for MoveList {
    #[inline(always)]
    fn clone(&self) -> Self {
        let mut copy = Self::new();
        copy.moves[..self.len].copy_from_slice(&self.moves[..self.len]);
        copy.len = self.len;
        copy
    }
}

impl ops::Deref for MoveList {
    type Target = [Move];

    #[inline(always)]
    fn deref(&self) -> &[Move] {
        // SAFETY: the first `len` moves are initialised and within the array.
        unsafe { core::slice::from_raw_parts(self.moves.as_ptr().cast(), self.len) }
    }
}

impl ops::DerefMut for MoveList {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Move] {
        // SAFETY: as in `deref`.
        unsafe { core::slice::from_raw_parts_mut(self.moves.as_mut_ptr().cast(), self.len) }
    }
}

impl AsRef<[Move]> for MoveList {
    #[inline]
    fn as_ref(&self) -> &[Move] {
        self
    }
}

impl Default for MoveList {
    #[inline]
    fn default() -> Self {
        Self::new()
    }
}

impl PartialEq for MoveList {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Eq for MoveList {}

impl fmt::Debug for MoveList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

impl<'a> IntoIterator for &'a MoveList {
    type Item = &'a Move;
    type IntoIter = core::slice::Iter<'a, Move>;

    #[inline(always)]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl IntoIterator for MoveList {
    type Item = Move;
    type IntoIter = Moves;

    #[inline(always)]
    fn into_iter(self) -> Moves {
        Moves { list: self, next: 0 }
    }
}

/// The moves of a [`MoveList`], by value.
#[derive(Clone, Debug)]
#[must_use]
pub struct Moves {
    list: MoveList,
    next: usize,
}

impl Iterator for Moves {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        let mv = *self.list.get(self.next)?;
        self.next += 1;
        Some(mv)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.list.len - self.next;
        (left, Some(left))
    }
}

impl ExactSizeIterator for Moves {}
impl FusedIterator for Moves {}
