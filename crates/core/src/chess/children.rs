//! Making the moves while they are generated.

use super::Chess;
use crate::cpu::Cpu;
use crate::movegen::{Sink, origin};
use crate::{Bitboard, Color, Move, MoveList, Position, Role, Square};

impl Chess {
    /// Calls `visit` with every legal move and the position after it, in no promised order.
    ///
    /// It is faster than listing the moves and playing each: `visit` is compiled once for each kind of piece, so
    /// whatever that piece's quiet moves leave as it was is worked out only once. Mark `visit` `#[inline(always)]`, and
    /// keep it small.
    ///
    /// ```
    /// use rookroll_core::{Chess, cpu::Portable};
    ///
    /// let position: Chess = "6k1/5ppp/8/8/8/8/8/R3K3 w - -".parse()?;
    /// let mut mates = 0;
    /// position.for_each_child(Portable, |_, child| mates += u32::from(child.is_checkmate()));
    /// assert_eq!(mates, 1);
    /// # Ok::<(), rookroll_core::FenError>(())
    /// ```
    #[inline(always)]
    #[doc(alias = "successors")]
    pub fn for_each_child(&self, cpu: impl Cpu, visit: impl FnMut(Move, &Self)) {
        match self.turn() {
            Color::White => self.for_each_child_by(Color::White, cpu, visit),
            Color::Black => self.for_each_child_by(Color::Black, cpu, visit),
        }
    }

    #[inline(always)]
    pub(crate) fn for_each_child_by(&self, us: Color, cpu: impl Cpu, visit: impl FnMut(Move, &Self)) {
        let mut others = MoveList::new();
        let mut player = Player { position: self, us, visit, others: &mut others };
        self.generate_for(us, cpu, Bitboard::FULL, &mut player);
        let mut visit = player.visit;
        for &mv in &others {
            visit(mv, &self.after_by(us, mv));
        }
    }
}

/// Plays the quiet moves as they come, and lists the others.
struct Player<'a, V> {
    position: &'a Chess,
    us: Color,
    visit: V,
    others: &'a mut MoveList,
}

impl<V: FnMut(Move, &Chess)> Player<'_, V> {
    #[inline(always)]
    fn play_quiet(&mut self, role: Role, from: Square, to: Square) {
        let child = Chess { state: self.position.state.after_quiet(role.of(self.us), from, to) };
        (self.visit)(Move::new(role, from, to), &child);
    }
}

impl<V: FnMut(Move, &Chess)> Sink for Player<'_, V> {
    #[inline(always)]
    fn one(&mut self, mv: Move) {
        self.others.push(mv);
    }

    #[inline(always)]
    fn piece(&mut self, role: Role, from: Square, targets: Bitboard) {
        let captures = targets & self.position.board().by_color(!self.us);
        if captures.any() {
            self.others.piece(role, from, captures);
        }
        for to in targets - captures {
            self.play_quiet(role, from, to);
        }
    }

    #[inline(always)]
    fn pawns(&mut self, step: i8, targets: Bitboard) {
        let their_pawns = self.position.board().pieces(!self.us, Role::Pawn);
        let quiet = match step.abs() {
            8 => targets,
            16 => targets - their_pawns.west() - their_pawns.east(),
            _ => Bitboard::EMPTY,
        };
        if targets != quiet {
            self.others.pawns(step, targets - quiet);
        }
        for to in quiet {
            self.play_quiet(Role::Pawn, origin(to, step), to);
        }
    }
}
