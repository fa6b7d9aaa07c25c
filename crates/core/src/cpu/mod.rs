//! Choosing the fast instructions at run time.
//!
//! Every method of a position does this by itself. This module is for inner loops, such as a search, that would
//! rather ask once: write the loop as a [`Task`], mark what it calls `#[inline(always)]`, and [`dispatch`] compiles
//! it once for each kind of CPU.
//!
//! ```
//! use rookroll_core::cpu::{Cpu, Task, dispatch};
//! use rookroll_core::{Board, Role};
//!
//! struct RookReach(Board);
//!
//! impl Task for RookReach {
//!     type Output = usize;
//!
//!     #[inline(always)]
//!     fn run<C: Cpu>(self, cpu: C) -> usize {
//!         let mut reach = 0;
//!         for rook in self.0.by_role(Role::Rook) {
//!             reach += cpu.rook_attacks(rook, self.0.occupied()).len();
//!         }
//!         reach
//!     }
//! }
//!
//! assert_eq!(dispatch(RookReach(Board::START)), 8);
//! ```

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod x86;

use crate::{Bitboard, Board, Color, Piece, Square, attacks};

/// Work that is compiled once for each [`Cpu`].
pub trait Task {
    /// What the work gives.
    type Output;

    /// Does the work. Mark it `#[inline(always)]`, or it will not get the fast instructions.
    fn run<C: Cpu>(self, cpu: C) -> Self::Output;
}

/// Runs the task on the fastest path that this CPU has.
#[inline(always)]
pub fn dispatch<T: Task>(task: T) -> T::Output {
    #[cfg(target_arch = "x86_64")]
    if let Some(cpu) = x86::V3::<true>::if_fastest() {
        return run_on(cpu, task);
    } else if let Some(cpu) = x86::V3::<false>::if_fastest() {
        return run_on(cpu, task);
    }
    run_on(Portable, task)
}

/// The one path that suits nearly every CPU of this architecture, if this CPU can take it. It has the widest vectors,
/// and no large tables. Work that seldom asks for a slider's attacks need be compiled only for this path.
#[must_use]
#[inline(always)]
pub fn common() -> Option<impl Cpu> {
    #[cfg(target_arch = "x86_64")]
    return x86::V3::<false>::if_possible();
    #[cfg(not(target_arch = "x86_64"))]
    Some(Portable)
}

/// Runs a task on every path that this CPU can take, for tests that compare them. It gives each path's
/// [name](Cpu::NAME) and result, the portable one first. On some CPUs that is the only one.
pub fn on_every_path<T: Task>(mut task: impl FnMut() -> T) -> impl Iterator<Item = (&'static str, T::Output)> {
    fn named<C: Cpu, T: Task>(cpu: C, task: T) -> (&'static str, T::Output) {
        (C::NAME, run_on(cpu, task))
    }

    [
        Some(named(Portable, task())),
        #[cfg(target_arch = "x86_64")]
        x86::V3::<false>::if_possible().map(|cpu| named(cpu, task())),
        #[cfg(target_arch = "x86_64")]
        x86::V3::<true>::if_possible().map(|cpu| named(cpu, task())),
    ]
    .into_iter()
    .flatten()
}

/// Runs the task on this path.
#[inline(always)]
pub fn run_on<C: Cpu, T: Task>(cpu: C, task: T) -> T::Output {
    cpu.enter(
        #[inline(always)]
        move || task.run(cpu),
    )
}

/// Proof that the CPU has a set of instructions. All paths give the same results.
pub trait Cpu: Copy + Send + Sync + sealed::Sealed + 'static {
    /// The name of the path, for reports.
    const NAME: &'static str;

    /// Whether holding this value proves that AVX2 is there.
    const AVX2: bool;

    /// As [`attacks::bishop`].
    fn bishop_attacks(self, square: Square, occupied: Bitboard) -> Bitboard;

    /// As [`attacks::rook`].
    fn rook_attacks(self, square: Square, occupied: Bitboard) -> Bitboard;

    /// The board after a piece has gone from one square to another, and taken whatever stood there.
    #[doc(hidden)]
    #[inline(always)]
    fn moved(self, board: &Board, piece: Piece, from: Square, to: Square) -> Board {
        let both = Bitboard::from(from) | to;
        let mut next =
            Board { by_role: board.by_role.map(|set| set - both), by_color: board.by_color.map(|set| set - both) };
        next.toggle(piece, to.into());
        next
    }

    /// Whether that side attacks a square. It needs no large table, and so suits a loop that has other work for the
    /// cache.
    #[inline(always)]
    fn is_attacked(self, board: &Board, square: Square, by: Color) -> bool {
        board.attackers(square, by).any()
    }

    /// Runs `work` in a function of its own that is compiled for this CPU. A recursive function cannot be inlined, so
    /// it calls itself through this. Mark the closure `#[inline(always)]`.
    fn enter<R>(self, work: impl FnOnce() -> R) -> R;
}

/// The path for any CPU.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Portable;

impl Cpu for Portable {
    const NAME: &'static str = "portable";
    const AVX2: bool = false;

    #[inline(always)]
    fn bishop_attacks(self, square: Square, occupied: Bitboard) -> Bitboard {
        attacks::bishop(square, occupied)
    }

    #[inline(always)]
    fn rook_attacks(self, square: Square, occupied: Bitboard) -> Bitboard {
        attacks::rook(square, occupied)
    }

    #[inline(never)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

mod sealed {
    pub trait Sealed {}

    impl Sealed for super::Portable {}
    #[cfg(target_arch = "x86_64")]
    impl<const PEXT: bool> Sealed for super::x86::V3<PEXT> {}
}
