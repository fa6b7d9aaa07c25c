//! What stands before a move's target square, such as `Nbx`, `R1`, `ex` or nothing at all, in a perfect hash table.

use rookroll_core::{Bitboard, Color, Role, Square, attacks};

use super::word::{Word, spell};

#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub(super) struct Prefix {
    word: Word,
    /// The file or rank that it names, or else all squares.
    pub(super) origins: Bitboard,
    /// For each colour, its row of [`REACH`].
    rows: [u8; 2],
    pub(super) role: Role,
    pub(super) captures: bool,
    pub(super) is_zeroing: bool,
}

/// What one kind of move to one square has to do with other squares.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reach {
    /// From where it gets there on an empty board.
    pub(super) origins: Bitboard,
    /// From where a pawn might then capture en passant.
    pub(super) neighbours: Bitboard,
}

impl Prefix {
    /// No move leaves this word when its square is taken off.
    const VACANT: Self = Self { word: Word(1), ..Self::new(Role::Pawn, b"", !0, false) };

    const fn new(role: Role, text: &[u8], origins: u64, captures: bool) -> Self {
        let bytes = if captures { spell(text) | (b'x' as u64) << (8 * text.len()) } else { spell(text) };
        let rows = match role {
            Role::Pawn if captures => PAWN_CAPTURES,
            Role::Pawn => PUSHES,
            _ => [role as u8; 2],
        };
        let word = Word::new(bytes, text.len() + captures as usize);
        let is_zeroing = captures || matches!(role, Role::Pawn);
        Self { word, origins: Bitboard(origins), rows, role, captures, is_zeroing }
    }

    #[inline(always)]
    pub(super) fn find(word: Word) -> Option<&'static Self> {
        Some(&PREFIXES[slot(word)]).filter(|prefix| prefix.word == word)
    }

    #[inline(always)]
    pub(super) fn reach(&self, us: Color, to: Square) -> &'static Reach {
        &REACH[usize::from(self.rows[us.index()]) % REACH.len()][to.index()]
    }
}

/// The rows of [`REACH`] for White's and Black's pawns. An officer's row is its role's index.
const PAWN_CAPTURES: [u8; 2] = [6, 7];
const PUSHES: [u8; 2] = [8, 9];

/// By the kind of move and its target. No pawn gets to a back rank, as it would promote. There are enough rows for any
/// four bits to index them.
static REACH: [[Reach; 64]; 16] = {
    let mut table = [[Reach { origins: Bitboard::EMPTY, neighbours: Bitboard::EMPTY }; 64]; 16];
    let mut to = 0;
    while to < 64 {
        let square = Square::ALL[to];
        let mut role = Role::Knight.index();
        while role < 6 {
            table[role][to].origins = attacks::unblocked(Role::ALL[role].of(Color::White), square);
            role += 1;
        }
        if !Bitboard::BACK_RANKS.contains(square) {
            table[PAWN_CAPTURES[0] as usize][to].origins = attacks::unblocked(Role::Pawn.of(Color::Black), square);
            table[PAWN_CAPTURES[1] as usize][to].origins = attacks::unblocked(Role::Pawn.of(Color::White), square);
            table[PUSHES[0] as usize][to] = push(Bitboard(1 << to), Color::Black, to / 8 == 3);
            table[PUSHES[1] as usize][to] = push(Bitboard(1 << to), Color::White, to / 8 == 4);
        }
        to += 1;
    }
    table
};

const fn push(target: Bitboard, opponent: Color, is_fourth_rank: bool) -> Reach {
    let behind = target.forward(opponent);
    if is_fourth_rank {
        let origins = Bitboard(behind.0 | behind.forward(opponent).0);
        Reach { origins, neighbours: Bitboard(target.west().0 | target.east().0) }
    } else {
        Reach { origins: behind, neighbours: Bitboard::EMPTY }
    }
}

const SLOT_BITS: u32 = 9;

/// Found by trying random numbers. The build fails if it gives two prefixes one slot.
const MULTIPLIER: u32 = 0xad14_d693;

/// It looks at the last three bytes, which is all that a prefix has.
#[inline(always)]
const fn slot(word: Word) -> usize {
    (((word.0 >> 40) as u32).wrapping_mul(MULTIPLIER) >> (32 - SLOT_BITS)) as usize
}

/// A push, a pawn's capture from each file, and each officer from each file, rank or anywhere, with and without `x`.
static PREFIXES: [Prefix; 1 << SLOT_BITS] = {
    const FILE_A: u64 = 0x0101_0101_0101_0101;

    const fn add(table: &mut [Prefix], prefix: Prefix) {
        assert!(table[slot(prefix.word)].word.0 == Prefix::VACANT.word.0);
        table[slot(prefix.word)] = prefix;
    }

    const fn add_officer(table: &mut [Prefix], role: Role, text: &[u8], origins: u64) {
        add(table, Prefix::new(role, text, origins, false));
        add(table, Prefix::new(role, text, origins, true));
    }

    let mut table = [Prefix::VACANT; 1 << SLOT_BITS];
    add(&mut table, Prefix::new(Role::Pawn, b"", !0, false));
    let mut file = 0;
    while file < 8 {
        add(&mut table, Prefix::new(Role::Pawn, &[b'a' + file], FILE_A << file, true));
        file += 1;
    }
    let mut index = Role::Knight.index();
    while index < 6 {
        let role = Role::ALL[index];
        let letter = role.to_char().to_ascii_uppercase() as u8;
        add_officer(&mut table, role, &[letter], !0);
        let mut line = 0;
        while line < 8 {
            add_officer(&mut table, role, &[letter, b'a' + line], FILE_A << line);
            add_officer(&mut table, role, &[letter, b'1' + line], 0xff << (8 * line));
            line += 1;
        }
        index += 1;
    }
    table
};
