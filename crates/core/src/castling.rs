//! The geometry of castling, which Chess960 shares with chess.

use core::fmt;

use crate::{Bitboard, File, Rank, Square};

/// The wing on which a king castles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "lowercase"))]
pub enum CastlingSide {
    /// Towards the h-file: `O-O`.
    Kingside,
    /// Towards the a-file: `O-O-O`.
    Queenside,
}

impl CastlingSide {
    /// Both wings.
    pub const ALL: [Self; 2] = [Self::Kingside, Self::Queenside];

    #[inline(always)]
    pub(crate) const fn of(king: Square, rook: Square) -> Self {
        if rook.index() > king.index() { Self::Kingside } else { Self::Queenside }
    }

    /// Where the king and the rook land on that rank.
    #[must_use]
    #[inline(always)]
    pub const fn targets(self, rank: Rank) -> (Square, Square) {
        match self {
            Self::Kingside => (Square::new(File::G, rank), Square::new(File::F, rank)),
            Self::Queenside => (Square::new(File::C, rank), Square::new(File::D, rank)),
        }
    }

    /// The squares of the king's rank that lie on this side of it.
    #[inline]
    pub(crate) fn wing(self, king: Square) -> Bitboard {
        let below = Bitboard(Bitboard::from(king).0 - 1);
        (if self == Self::Kingside { !below - king } else { below }) & king.rank()
    }
}

impl fmt::Display for CastlingSide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Kingside { "kingside" } else { "queenside" })
    }
}

/// The squares that the king enters, its target included even if it stands there.
#[inline(always)]
pub(crate) fn king_path(king: Square, rook: Square) -> Bitboard {
    on_rank_of(king, WAYS[king.file().index()][rook.file().index()].king_path)
}

/// The squares that must be empty.
#[inline(always)]
pub(crate) fn clearance(king: Square, rook: Square) -> Bitboard {
    on_rank_of(king, WAYS[king.file().index()][rook.file().index()].clearance)
}

#[inline(always)]
fn on_rank_of(king: Square, files: u8) -> Bitboard {
    Bitboard(u64::from(files) << (king.index() & 56))
}

/// Sets of files, one bit each.
#[derive(Clone, Copy)]
struct Way {
    king_path: u8,
    /// What the king or the rook crosses or reaches, less their own.
    clearance: u8,
}

/// By the king's file, then the rook's.
static WAYS: [[Way; 8]; 8] = {
    const fn span(a: usize, b: usize) -> u32 {
        if a < b { (2 << b) - (1 << a) } else { (2 << a) - (1 << b) }
    }
    let mut table = [[Way { king_path: 0, clearance: 0 }; 8]; 8];
    let mut i = 0;
    while i < 64 {
        let king = i / 8;
        let rook = i % 8;
        let side = CastlingSide::of(Square::wrapping(king as u32), Square::wrapping(rook as u32));
        let (king_to, rook_to) = side.targets(Rank::First);
        let king_path = span(king, king_to.index()) & !(1 << king) | 1 << king_to.index();
        let clearance = (king_path | span(rook, rook_to.index())) & !(1 << king | 1 << rook);
        table[king][rook] = Way { king_path: king_path as u8, clearance: clearance as u8 };
        i += 1;
    }
    table
};
