//! A board that need not be a position of any game: what it can tell, and how it is edited.

use rookroll_core::{Bitboard, CastlingSide, Color, Piece, Rank, Role, Setup, Square};
use rookroll_js::{Answer, why};
use rookroll_loose::{checkers, with_possible_rights};

use crate::fields::{Reply, Request};
use crate::rules::{Rules, Variant};

/// Follows a FEN whose side to move must capture the king next, which no field of a FEN can say.
const MUST_CAPTURE_KING: char = '!';

pub(crate) struct AnyBoard {
    pub(crate) setup: Setup,
    pub(crate) variant: Variant,
}

pub(crate) fn write_fen(setup: &Setup, reply: &mut Reply) {
    if setup.must_capture_king {
        reply.value(&format_args!("{setup}{MUST_CAPTURE_KING}"));
    } else {
        reply.value(setup);
    }
}

impl AnyBoard {
    /// Takes a variant, and a FEN that this module has written.
    pub(crate) fn read(request: &mut Request<'_>) -> Answer<Self> {
        let variant = Variant::read(request)?;
        let text = request.text();
        let fen = text.strip_suffix(MUST_CAPTURE_KING);
        let mut setup: Setup = fen.unwrap_or(text).parse().map_err(why)?;
        setup.chess960 = variant.chess960;
        setup.must_capture_king = fen.is_some();
        Ok(Self { setup, variant })
    }

    pub(crate) fn rules(&self) -> Answer<Rules> {
        Rules::new(&self.setup, self.variant).map_err(why)
    }

    /// Writes the FEN, without the rights that cannot be used.
    pub(crate) fn write(&self, reply: &mut Reply) {
        write_fen(&self.rules().map_or(self.setup, Rules::to_setup), reply);
    }

    pub(crate) fn check(&self, reply: &mut Reply) -> Answer {
        reply.flag(match self.variant.dice {
            Some(_) => self.rules().is_ok_and(|rules| rules.is_check()),
            None => checkers(&self.setup.board, self.setup.turn).any(),
        });
        Ok(())
    }

    /// FNV-1a of the FEN with its counters at their start, so it is the same in every release.
    pub(crate) fn hash(mut self, reply: &mut Reply) -> Answer {
        self.setup.halfmove_clock = 0;
        self.setup.fullmove_number = 1;
        let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        let hash = self.setup.to_string().bytes().fold(0xcbf2_9ce4_8422_2325, mix);
        reply.value(&format_args!("{hash:x}"));
        Ok(())
    }

    /// In the order of a FEN.
    pub(crate) fn attackers(&self, request: &mut Request<'_>, reply: &mut Reply) -> Answer {
        let attackers = self.setup.board.attackers(request.value()?, request.color()?);
        for square in Rank::ALL.into_iter().rev().flat_map(|rank| attackers & rank) {
            reply.value(&square);
        }
        Ok(())
    }

    pub(crate) fn rights(&self, request: &mut Request<'_>, reply: &mut Reply) -> Answer {
        let color = request.color()?;
        for side in CastlingSide::ALL {
            reply.flag((self.rooks_on_wing(color, side) & self.setup.castling_rooks).any());
        }
        Ok(())
    }

    pub(crate) fn set_right(mut self, request: &mut Request<'_>, reply: &mut Reply) -> Answer {
        let color = request.color()?;
        let side = if request.text() == "k" { CastlingSide::Kingside } else { CastlingSide::Queenside };
        let rooks = self.rooks_on_wing(color, side);
        if !request.flag() {
            self.setup.castling_rooks -= rooks;
        } else if (self.setup.castling_rooks & rooks).is_empty() {
            self.setup.castling_rooks |= rooks;
        }
        self.finish_edit(reply)
    }

    /// Without a letter, it empties the square. As in chess.js, any edit ends a right to capture en passant.
    pub(crate) fn put(mut self, request: &mut Request<'_>, reply: &mut Reply) -> Answer {
        let square = request.value()?;
        self.setup.board.set(square, request.text().chars().next().and_then(Piece::from_char));
        self.setup.set_passed_squares(Bitboard::EMPTY);
        self.finish_edit(reply)
    }

    fn finish_edit(mut self, reply: &mut Reply) -> Answer {
        self.setup = with_possible_rights(self.setup);
        self.write(reply);
        Ok(())
    }

    fn rooks_on_wing(&self, color: Color, side: CastlingSide) -> Bitboard {
        let Some(king) = self.setup.board.king(color) else { return Bitboard::EMPTY };
        let is_on_wing = |rook: &Square| (rook.file() > king.file()) == (side == CastlingSide::Kingside);
        let rooks = self.setup.board.pieces(color, Role::Rook) & Rank::First.relative_to(color);
        rooks.into_iter().filter(is_on_wing).collect()
    }
}
