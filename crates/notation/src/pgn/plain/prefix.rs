//! What stands before a move's target square, looked up in one step.

use rookroll_core::Role;

use super::scan::spell;

/// The meaning of `Nbx`, `R1`, `ex`, or of nothing at all.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Prefix {
    /// All ones for each of the board's four sets that the piece is in.
    pub(super) sets: [u64; 4],
    /// The squares that the piece may come from.
    pub(super) origins: u64,
    /// All ones for a capture.
    pub(super) captures: i32,
    /// All ones if the move does not reset the halfmove clock.
    pub(super) reversible: u32,
    /// The piece is in this set of [`Slim`](super::board::Slim), and but for a queen it is not in its neighbour.
    pub(super) set: u8,
    pub(super) neighbour: u8,
    /// All ones unless the piece is a queen.
    pub(super) not_queen: i8,
    /// The row of [`REACH`](super::geometry::REACH).
    pub(super) reach: u8,
    pub(super) is_king: bool,
    text: u32,
}

/// Places in [`PREFIXES`] that stand for other kinds of move.
pub(super) const KINGSIDE: u8 = 253;
pub(super) const QUEENSIDE: u8 = 254;
pub(super) const UNUSUAL: u8 = 255;

const PAWN_CAPTURE: usize = 6;
const SLOT_BITS: u32 = 11;
const COUNT: usize = 1 + 8 + 5 * 17 * 2;
const FILE_A: u64 = 0x0101_0101_0101_0101;

impl Prefix {
    /// The place in [`PREFIXES`] of the prefix with this text.
    #[inline(always)]
    pub(super) fn find(text: u64) -> Option<u8> {
        let entry = SLOTS[slot(text as u32, MULTIPLIER)];
        (u64::from(entry >> 8) == text).then_some(entry as u8)
    }

    const fn new(role: Role, text: u64, origins: u64, captures: bool) -> Self {
        const fn all(wanted: bool) -> u64 {
            if wanted { !0 } else { 0 }
        }
        let is_pawn = matches!(role, Role::Pawn);
        let diagonal = all(matches!(role, Role::Bishop | Role::Queen));
        let straight = all(matches!(role, Role::Rook | Role::Queen));
        let set = [3, 2, 0, 1, 0, 4][role.index()];
        Self {
            sets: [diagonal, straight, all(matches!(role, Role::Knight)), all(is_pawn)],
            origins,
            captures: all(captures) as i32,
            set,
            neighbour: set ^ 1,
            not_queen: all(!matches!(role, Role::Queen)) as i8,
            text: text as u32,
            reversible: all(!captures && !is_pawn) as u32,
            reach: if is_pawn && captures { PAWN_CAPTURE } else { role.index() } as u8,
            is_king: matches!(role, Role::King),
        }
    }
}

/// Long enough for any byte to index it. Those past the real ones fit no piece.
pub(super) static PREFIXES: [Prefix; 256] = {
    let mut prefixes = [Prefix::new(Role::Pawn, 0, 0, false); 256];
    prefixes[0].origins = !0;
    let mut index = 0;
    while index < 8 {
        prefixes[1 + index] = Prefix::new(Role::Pawn, spell(&[b'a' + index as u8, b'x']), FILE_A << index, true);
        index += 1;
    }
    index = 0;
    while index < COUNT - 9 {
        let (role, origin, captures) = (Role::ALL[1 + index / 34], (index / 2 % 17) as u8, index % 2 == 1);
        let letter = role.to_char().to_ascii_uppercase() as u8;
        let (text, len, origins) = match origin {
            0..8 => (spell(&[letter, b'a' + origin]), 2, FILE_A << origin),
            8..16 => (spell(&[letter, b'1' + origin - 8]), 2, 0xff << (8 * (origin - 8))),
            _ => (letter as u64, 1, !0),
        };
        let text = if captures { text | (b'x' as u64) << (8 * len) } else { text };
        prefixes[9 + index] = Prefix::new(role, text, origins, captures);
        index += 1;
    }
    prefixes
};

#[inline(always)]
const fn slot(text: u32, multiplier: u32) -> usize {
    (text.wrapping_mul(multiplier) >> (32 - SLOT_BITS)) as usize
}

/// The first multiplier that gives each prefix a slot of its own, and the slots, each a text and its place.
const PERFECT_HASH: (u32, [u32; 1 << SLOT_BITS]) = {
    let mut multiplier = 0x9e37_79b1_u32;
    loop {
        let (mut slots, mut index) = ([0; 1 << SLOT_BITS], 1);
        while index < COUNT && slots[slot(PREFIXES[index].text, multiplier)] == 0 {
            slots[slot(PREFIXES[index].text, multiplier)] = PREFIXES[index].text << 8 | index as u32;
            index += 1;
        }
        if index == COUNT && slots[0] == 0 {
            break (multiplier, slots);
        }
        multiplier = multiplier.wrapping_mul(0x2c92_77b5).wrapping_add(0xac56_4b06);
    }
};
const MULTIPLIER: u32 = PERFECT_HASH.0;
static SLOTS: [u32; 1 << SLOT_BITS] = PERFECT_HASH.1;
