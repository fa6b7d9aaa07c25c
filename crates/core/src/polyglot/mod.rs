//! The key by which Polyglot opening books know a position.

mod random;

use crate::{CastlingSide, Chess, Color, Position, Role, Setup, attacks};
use random::RANDOM;

const CASTLING: usize = 768;
const EN_PASSANT: usize = 772;
const WHITE_TO_MOVE: usize = 780;

impl Setup {
    /// As [`Chess::polyglot_key`].
    #[must_use]
    pub fn polyglot_key(&self) -> u64 {
        let mut key = self.turn.pick(RANDOM[WHITE_TO_MOVE], 0);
        for color in Color::ALL {
            for role in Role::ALL {
                let kind = 2 * role.index() + color.pick(1, 0);
                for square in self.board.pieces(color, role) {
                    key ^= RANDOM[64 * kind + square.index()];
                }
            }
            let Some(king) = self.board.king(color) else { continue };
            for rook in self.castling_rooks & self.board.by_color(color) {
                key ^= RANDOM[CASTLING + 2 * color.index() + CastlingSide::of(king, rook) as usize];
            }
        }
        if let Some(target) = self.en_passant
            && (attacks::pawn(!self.turn, target) & self.board.pieces(self.turn, Role::Pawn)).any()
        {
            key ^= RANDOM[EN_PASSANT + target.file().index()];
        }
        key
    }
}

impl Chess {
    /// The key by which Polyglot opening books know this position. Unlike [`key`](Position::key), it is the same in
    /// every release and in other programs, so it may be stored. It is worked out afresh on each call.
    ///
    /// The format counts a capture en passant even if it would expose the king. A position remembers that from the move
    /// or the FEN that made it, but leaves it out of its own FEN, its packed form and `==`.
    ///
    /// ```
    /// assert_eq!(rookroll_core::Chess::new().polyglot_key(), 0x463b_9618_1691_fc9c);
    /// ```
    #[must_use]
    #[doc(alias = "zobrist_hash")]
    pub fn polyglot_key(&self) -> u64 {
        let mut setup = self.to_setup();
        setup.en_passant = setup.en_passant.or(self.state().barred_en_passant.0);
        setup.polyglot_key()
    }
}
