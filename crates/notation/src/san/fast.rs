//! The fast path for the moves that fill nearly all of any game. It hardly branches on the move, as a wrong guess costs
//! the CPU more than the whole reading. It gives up on the rest, which `lenient` reads and `resolve` explains.

use std::hint::select_unpredictable;

use rookroll_core::{Bitboard, Board, CastlingSide, Color, Move, Role, Square, State, UciMove, attacks};

use super::prefix::Prefix;
use super::resolve::unblocked_among;
use super::spelling::officer;
use super::word::{Word, spell};

/// A move in standard spelling, without its mark. It names at most half of its origin.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Standard {
    Plain(PlainSan),
    Promotion(PlainSan, Role),
    Castle(CastlingSide),
    Pass,
}

/// One piece's move to a square.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlainSan {
    prefix: &'static Prefix,
    /// The target's index. As a `Square` it would make the compiler jump through a table.
    to: u32,
}

impl Standard {
    #[inline(always)]
    pub(crate) fn read(word: Word) -> Option<Self> {
        const KINGSIDE: Word = Word::of(b"O-O");
        const QUEENSIDE: Word = Word::of(b"O-O-O");
        const PASS: Word = Word::of(b"--");
        if let Some(plain) = PlainSan::read(word) {
            return Some(Self::Plain(plain));
        }
        match word {
            KINGSIDE => Some(Self::Castle(CastlingSide::Kingside)),
            QUEENSIDE => Some(Self::Castle(CastlingSide::Queenside)),
            PASS => Some(Self::Pass),
            _ => Self::read_promotion(word),
        }
    }

    #[cold]
    fn read_promotion(word: Word) -> Option<Self> {
        let [.., b'=', letter] = word.0.to_le_bytes() else { return None };
        let pawn = PlainSan::read(Word(word.0 << 16)).filter(|plain| plain.role() == Role::Pawn)?;
        Some(Self::Promotion(pawn, officer(letter)?))
    }

    /// As [`PlainSan::names_origin`].
    #[inline(always)]
    pub(crate) fn names_origin(self) -> bool {
        matches!(self, Self::Plain(plain) if plain.names_origin())
    }

    /// The move that the whole of `text` spells.
    #[inline(always)]
    pub(super) fn from_text(text: &[u8]) -> Option<Self> {
        // Three loads that may overlap cover any length from 2 to 5 without a loop.
        let pair = |at: usize| u64::from(u16::from_le_bytes([text[at], text[at + 1]])) << (8 * at);
        let last = text.len().checked_sub(2).filter(|&last| last <= 3 && text[0] != 0)?;
        Self::read(Word::new(pair(0) | pair(last.min(2)) | pair(last), text.len()))
    }

    /// The move, judged only by how the pieces go, if no other piece has a way to its square and the `x` is right.
    #[inline(always)]
    pub(crate) fn interpret(self, state: &State) -> Option<Move> {
        match self {
            Self::Plain(plain) => match plain.origin(state.board(), state.turn()) {
                Some(from) => Some(Move::new(plain.role(), from, plain.to())),
                None => plain.special_pawn_move(state, None),
            },
            Self::Promotion(pawn, role) => pawn.special_pawn_move(state, Some(role)),
            Self::Castle(side) => state.castle(side).ok(),
            Self::Pass => Some(Move::PASS),
        }
    }
}

impl PlainSan {
    #[inline(always)]
    pub(crate) fn read(word: Word) -> Option<Self> {
        // The file is the low byte and the rank the high one, each from 0 to 7.
        let square = ((word.0 >> 48) as u32).wrapping_sub(spell(b"a1") as u32);
        let prefix = Prefix::find(Word(word.0 << 16))?;
        (square & !0x0707 == 0).then_some(Self { prefix, to: square | square >> 5 })
    }

    #[inline(always)]
    pub(crate) fn role(self) -> Role {
        self.prefix.role
    }

    /// Whether an officer's move says where it comes from, which it may do needlessly.
    #[inline(always)]
    pub(crate) fn names_origin(self) -> bool {
        self.prefix.role != Role::Pawn && self.prefix.origins != Bitboard::FULL
    }

    #[inline(always)]
    pub(crate) fn to(self) -> Square {
        Square::from_index(self.to as usize % 64).unwrap_or(Square::A1)
    }

    /// The one piece that has a way to the target, pinned or not, if the `x` is right.
    #[inline(always)]
    pub(crate) fn origin(self, board: &Board, us: Color) -> Option<Square> {
        let to = self.to();
        let mut pieces = board.pieces(us, self.role()) & self.prefix.reach(us, to).origins & self.prefix.origins;
        if pieces.several() {
            pieces = unblocked_among(board, pieces, to).single()?.into();
        }
        let from = pieces.first()?;
        let targets = select_unpredictable(self.prefix.captures, board.by_color(!us), !board.occupied());
        let is_open = (attacks::between(to, from) & board.occupied()).is_empty();
        (is_open && targets.contains(to)).then_some(from)
    }

    /// Whether it is a capture or a pawn's move.
    #[inline(always)]
    pub(crate) fn is_zeroing(self) -> bool {
        self.prefix.is_zeroing
    }

    /// Whether it is a push to the fourth rank beside an enemy pawn, which may allow a capture en passant.
    #[inline(always)]
    pub(crate) fn lands_beside_pawn(self, board: &Board, us: Color) -> bool {
        (self.prefix.reach(us, self.to()).neighbours & board.pieces(!us, Role::Pawn)).any()
    }

    /// A promotion or a capture en passant.
    #[cold]
    fn special_pawn_move(self, state: &State, promotion: Option<Role>) -> Option<Move> {
        let to = self.to();
        let them = !state.turn();
        let behind = if self.prefix.captures { attacks::pawn(them, to) } else { Bitboard::from(to).forward(them) };
        let from = (behind & self.prefix.origins).single().filter(|_| self.role() == Role::Pawn)?;
        state.interpret(UciMove::Move { from, to, promotion }).ok().filter(|mv| mv.role() == Role::Pawn)
    }
}

#[cfg(test)]
mod tests {
    use rookroll_core::Chess;

    use crate::san::{San, parse_fast, parse_slowly};
    use rookroll_core::Position;

    #[test]
    fn what_it_reads_the_full_way_reads_too() {
        let mut position = Chess::new();
        let mut read = 0;
        for ply in 0..400_usize {
            let moves = position.legal_moves();
            for &mv in moves.iter() {
                let san = San::new(&position, mv);
                let to = mv.to();
                let first = &san.as_str()[..1];
                let from = mv.from();
                let file = from.file();
                let rank = from.rank();
                let origins = [String::new(), file.to_string(), rank.to_string(), from.to_string(), "x".into()];
                for letter in ["", first, "P", "x", "\0"] {
                    let joints = [("", ""), ("x", ""), ("-", ""), ("", "=Q"), ("x", "=K")];
                    for text in origins.iter().flat_map(|at| joints.map(|(x, end)| format!("{letter}{at}{x}{to}{end}")))
                    {
                        if let Some(found) = parse_fast(&position, text.as_bytes()) {
                            assert_eq!(parse_slowly(&position, text.as_bytes()), Ok(found), "{text} in {position}");
                            read += 1;
                        }
                    }
                }
            }
            let pick = (ply * 7_919).checked_rem(moves.len());
            position = pick.map_or_else(Chess::new, |pick| position.after_unchecked(moves[pick]));
        }
        assert!(read > 10_000, "{read}");
    }
}
