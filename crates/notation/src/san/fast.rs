//! The moves that fill nearly all of any game, read and resolved with hardly a branch on the move, as a wrong guess
//! costs the CPU more than the whole reading. It gives up on the rest, which `lenient` reads and `resolve` explains.

use std::hint::select_unpredictable;

use rookroll_core::{Bitboard, Board, CastlingSide, Color, Move, Position, Role, Square, attacks};

use super::resolve::unblocked_among;

/// A move in standard spelling, without its mark. It is no promotion, and names at most half of its origin.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Standard {
    Plain(PlainMove),
    Castle(CastlingSide),
    Pass,
}

/// One piece's move to a square.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlainMove {
    prefix: &'static Prefix,
    /// The target's index. As a `Square` it would make the compiler jump through a table.
    to: u32,
}

/// What stands before a move's target square: `Nbx`, `R1`, `ex`, or nothing at all.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
struct Prefix {
    /// The squares that the piece may come from.
    origins: u64,
    /// The squares that it may go to.
    targets: u64,
    /// See [`key`].
    key: u64,
    /// For each colour, its row of [`REACH`].
    reach: [u8; 2],
    role: Role,
    captures: bool,
}

/// A text of up to eight bytes as a number, the first byte lowest.
pub(crate) const fn spell(text: &[u8]) -> u64 {
    let mut word = 0;
    let mut index = 0;
    while index < text.len() {
        word |= (text[index] as u64) << (8 * index);
        index += 1;
    }
    word
}

/// The first `len` bytes of a word, for a `len` from 1 to 8, moved up so that the last is the top byte.
#[inline(always)]
const fn key(word: u64, len: usize) -> u64 {
    word.wrapping_shl(0_u32.wrapping_sub(8 * len as u32))
}

impl Standard {
    /// The move that the first `len` bytes of `word` spell, for a `len` up to 8. The first must not be zero.
    #[inline(always)]
    pub(crate) fn from_word(word: u64, len: usize) -> Option<Self> {
        if let Some(plain) = PlainMove::from_word(word, len) {
            return Some(Self::Plain(plain));
        }
        match key(word, len) {
            text if text == key(spell(b"O-O"), 3) => Some(Self::Castle(CastlingSide::Kingside)),
            text if text == key(spell(b"O-O-O"), 5) => Some(Self::Castle(CastlingSide::Queenside)),
            text if text == key(spell(b"--"), 2) => Some(Self::Pass),
            _ => None,
        }
    }

    /// The move that the whole of `text` spells.
    #[inline(always)]
    pub(super) fn from_text(text: &[u8]) -> Option<Self> {
        // Three loads that may overlap cover any length from 2 to 5 without a loop.
        let pair = |at: usize| u64::from(u16::from_le_bytes([text[at], text[at + 1]])) << (8 * at);
        let last = text.len().checked_sub(2).filter(|&last| last <= 3 && text[0] != 0)?;
        Self::from_word(pair(0) | pair(last.min(2)) | pair(last), text.len())
    }

    /// The move, if it is legal, and no other piece has a way to its square, and the `x` is right. En passant is not found.
    #[inline(always)]
    pub(crate) fn resolve<P: Position>(self, position: &P) -> Option<Move> {
        let mv = match self {
            Self::Plain(plain) => Move::new(plain.role(), plain.origin(position.board(), position.turn())?, plain.to()),
            Self::Castle(side) => position.state().castle(side).ok()?,
            Self::Pass => Move::PASS,
        };
        position.is_legal(mv).then_some(mv)
    }
}

impl PlainMove {
    #[inline(always)]
    pub(crate) fn from_word(word: u64, len: usize) -> Option<Self> {
        let text = key(word, len);
        let square = ((text >> 48) as u32).wrapping_sub(spell(b"a1") as u32);
        let wanted = text << 16;
        let prefix = &PREFIXES[usize::from(SLOTS[slot(wanted, MULTIPLIER)])];
        (prefix.key == wanted && square & !0x0707 == 0).then_some(Self { prefix, to: square | square >> 5 })
    }

    #[inline(always)]
    pub(crate) fn role(self) -> Role {
        self.prefix.role
    }

    /// Whether an officer's move says where it comes from, which it may do needlessly.
    #[inline(always)]
    pub(crate) fn names_origin(self) -> bool {
        self.prefix.role != Role::Pawn && self.prefix.origins != !0
    }

    #[inline(always)]
    pub(crate) fn to(self) -> Square {
        Square::from_index(self.to as usize % 64).unwrap_or(Square::A1)
    }

    /// The one piece that has a way to the target, pinned or not, if the `x` is right.
    #[inline(always)]
    pub(crate) fn origin(self, board: &Board, us: Color) -> Option<Square> {
        let prefix = self.prefix;
        let to = self.to();
        let reach = REACH[usize::from(prefix.reach[us.index()] % 16)][to.index()];
        let mut pieces = board.pieces(us, prefix.role) & Bitboard(reach & prefix.origins);
        if pieces.several() {
            pieces = unblocked_among(board, pieces, to).single()?.into();
        }
        let from = pieces.first()?;
        let targets = select_unpredictable(prefix.captures, board.by_color(!us), !board.occupied());
        let is_open = (attacks::between(to, from) & board.occupied()).is_empty();
        (is_open && (targets & Bitboard(prefix.targets)).contains(to)).then_some(from)
    }
}

impl Prefix {
    const fn new(role: Role, text: &[u8], origins: u64, captures: bool) -> Self {
        let is_pawn = matches!(role, Role::Pawn);
        let word = if captures { spell(text) | (b'x' as u64) << (8 * text.len()) } else { spell(text) };
        Self {
            origins,
            targets: if is_pawn { !Bitboard::BACK_RANKS.0 } else { !0 },
            key: key(word, text.len() + captures as usize),
            reach: match (is_pawn, captures) {
                (true, true) => [0, BLACK_PAWN_CAPTURE as u8],
                (true, false) => [PUSH as u8, PUSH as u8 + 1],
                _ => [role as u8; 2],
            },
            role,
            captures,
        }
    }
}

const BLACK_PAWN_CAPTURE: usize = 6;
const PUSH: usize = 7;

/// By target, the squares from which a move gets there on an empty board. The rows are White's captures by role, a
/// black pawn's capture, and each side's push. There are enough for any four bits to index them.
static REACH: [[u64; 64]; 16] = {
    let mut reach = [[0; 64]; 16];
    let mut to = 0;
    while to < 64 {
        let mut role = 0;
        while role < 6 {
            reach[role][to] = attacks::unblocked(Role::ALL[role].of(Color::Black), Square::ALL[to]).0;
            role += 1;
        }
        reach[BLACK_PAWN_CAPTURE][to] = attacks::unblocked(Role::Pawn.of(Color::White), Square::ALL[to]).0;
        let target = 1_u64 << to;
        reach[PUSH][to] = target >> 8 | if to / 8 == 3 { target >> 16 } else { 0 };
        reach[PUSH + 1][to] = target << 8 | if to / 8 == 4 { target << 16 } else { 0 };
        to += 1;
    }
    reach
};

const FILE_A: u64 = 0x0101_0101_0101_0101;
const SLOT_BITS: u32 = 11;

/// A push, a pawn's capture from each file, and each officer from each file, rank or anywhere, with and without `x`.
const COUNT: usize = 1 + 8 + 5 * 17 * 2;

/// Long enough for any byte to index it.
static PREFIXES: [Prefix; 256] = {
    let mut prefixes = [Prefix::new(Role::Pawn, b"", !0, false); 256];
    let mut index = 0;
    while index < 8 {
        prefixes[1 + index] = Prefix::new(Role::Pawn, &[b'a' + index as u8], FILE_A << index, true);
        index += 1;
    }
    index = 0;
    while index < COUNT - 9 {
        let role = Role::ALL[1 + index / 34];
        let letter = role.to_char().to_ascii_uppercase() as u8;
        let captures = index % 2 == 1;
        prefixes[9 + index] = match (index / 2 % 17) as u8 {
            file @ 0..8 => Prefix::new(role, &[letter, b'a' + file], FILE_A << file, captures),
            rank @ 8..16 => Prefix::new(role, &[letter, b'1' + rank - 8], 0xff << (8 * (rank - 8)), captures),
            _ => Prefix::new(role, &[letter], !0, captures),
        };
        index += 1;
    }
    prefixes
};

#[inline(always)]
const fn slot(key: u64, multiplier: u32) -> usize {
    (((key >> 40) as u32).wrapping_mul(multiplier) >> (32 - SLOT_BITS)) as usize
}

/// The first multiplier that gives each prefix a slot of its own, and the slots, each a place in [`PREFIXES`].
const PERFECT_HASH: (u32, [u8; 1 << SLOT_BITS]) = {
    let mut multiplier = 0x9e37_79b1_u32;
    loop {
        let mut slots = [u8::MAX; 1 << SLOT_BITS];
        let mut index = 0;
        while index < COUNT && slots[slot(PREFIXES[index].key, multiplier)] == u8::MAX {
            slots[slot(PREFIXES[index].key, multiplier)] = index as u8;
            index += 1;
        }
        if index == COUNT {
            break (multiplier, slots);
        }
        multiplier = multiplier.wrapping_mul(0x2c92_77b5).wrapping_add(0xac56_4b06);
    }
};
const MULTIPLIER: u32 = PERFECT_HASH.0;
static SLOTS: [u8; 1 << SLOT_BITS] = PERFECT_HASH.1;

#[cfg(test)]
mod tests {
    use rookroll_core::Chess;

    use crate::san::{San, parse_fast, parse_slowly};
    use rookroll_core::Position;

    #[test]
    fn what_it_reads_the_full_way_reads_too() {
        let (mut position, mut read) = (Chess::new(), 0);
        for ply in 0..400_usize {
            let moves = position.legal_moves();
            for &mv in moves.iter() {
                let (san, to) = (San::new(&position, mv), mv.to());
                let (first, from) = (&san.as_str()[..1], mv.from());
                let (file, rank) = (from.file(), from.rank());
                let origins = [String::new(), file.to_string(), rank.to_string(), from.to_string(), "x".into()];
                for letter in ["", first, "P", "x", "\0"] {
                    for text in origins.iter().flat_map(|at| ["", "x", "-"].map(|x| format!("{letter}{at}{x}{to}"))) {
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
