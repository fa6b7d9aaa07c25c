//! Writing FEN.

use core::fmt;
use core::hint::select_unpredictable;

use super::read::outermost_rook;
use crate::{Bitboard, Board, CastlingSide, Color, File, Rank, Setup};

/// What an empty square is in a FEN, until it is joined with its neighbours.
const EMPTY: u8 = b'1';

/// More than the longest FEN takes, with 16 castling rights, 17 passed squares, two numbers of ten digits and dice.
const ROOM: usize = 160;

/// Writes FENs without allocating. It spells only the ranks that differ from the last, so it is several times faster
/// than `to_string` along a game.
///
/// ```
/// use rookroll_core::{Chess, FenWriter, Position};
///
/// let mut writer = FenWriter::new();
/// let mut position = Chess::new();
/// for mv in ["e2e4", "c7c5"] {
///     position.play_uci(mv)?;
///     assert_eq!(writer.write(&position.to_setup()), position.to_string().as_bytes());
/// }
/// # Ok::<(), rookroll_core::IllegalMove>(())
/// ```
#[derive(Clone, Debug)]
pub struct FenWriter {
    board: Board,
    /// The board's letters, by rank and file.
    letters: [[u8; 8]; 8],
    ranks: [RankText; 8],
    text: [u8; ROOM],
}

#[derive(Clone, Copy, Debug)]
struct RankText {
    /// The first is lowest.
    bytes: u64,
    length: u8,
}

impl FenWriter {
    /// A writer that has written nothing.
    #[must_use]
    pub const fn new() -> Self {
        Self {
            board: Board::EMPTY,
            letters: [[EMPTY; 8]; 8],
            ranks: [RankText { bytes: b'8' as u64, length: 1 }; 8],
            text: [0; ROOM],
        }
    }

    /// The FEN of a setup, in ASCII.
    pub fn write(&mut self, setup: &Setup) -> &[u8] {
        let mut text = self.placement(&setup.board);
        text.push(b' ');
        text.push(setup.turn.pick(b'w', b'b'));
        text.push(b' ');
        if (setup.castling_rooks & Bitboard::BACK_RANKS).any() {
            text.push_castling_rights(setup);
        } else {
            text.push(b'-');
        }
        text.push(b' ');
        match setup.en_passant {
            Some(_) => text.push_squares(setup.passed_squares()),
            None => text.push(b'-'),
        }
        text.push(b' ');
        text.push_number(setup.halfmove_clock);
        text.push(b' ');
        text.push_number(setup.fullmove_number);
        if setup.has_unspent_dice() {
            text.push(b' ');
            for role in setup.unspent.iter().flatten() {
                text.push(role.of(setup.turn).to_char() as u8);
            }
        }
        text.finish()
    }

    /// Starts a text with the first field.
    #[inline(always)]
    fn placement(&mut self, board: &Board) -> Text<'_> {
        self.follow(board);
        let mut text = Text { bytes: &mut self.text, length: 0 };
        for &rank in self.ranks.iter().rev() {
            text.bytes[text.length..][..8].copy_from_slice(&rank.bytes.to_le_bytes());
            text.length += usize::from(rank.length);
            text.push(b'/');
        }
        text.length -= 1;
        text
    }

    /// Spells the ranks anew in which this board differs from the last.
    fn follow(&mut self, board: &Board) {
        let old = self.board.by_role.iter().chain(&self.board.by_color);
        let new = board.by_role.iter().chain(&board.by_color);
        let changed = old.zip(new).fold(Bitboard::EMPTY, |changed, (&old, &new)| changed | (old ^ new));
        let mut changed_ranks = 0_u8;
        for square in changed {
            let lower_case = b"pnbrqk"[board.role_of_occupant(square).index()];
            let is_white = board.by_color(Color::White).contains(square);
            let letter = lower_case - u8::from(is_white) * (b'a' - b'A');
            let rank = square.rank().index();
            self.letters[rank][square.file().index()] =
                select_unpredictable(board.occupied().contains(square), letter, EMPTY);
            changed_ranks |= 1 << rank;
        }
        while changed_ranks != 0 {
            let rank = changed_ranks.trailing_zeros() as usize;
            self.ranks[rank] = spell(&self.letters[rank]);
            changed_ranks &= changed_ranks - 1;
        }
        self.board = *board;
    }
}

impl Default for FenWriter {
    fn default() -> Self {
        Self::new()
    }
}

/// Joins the empty squares of a rank, with no branch to mispredict.
fn spell(letters: &[u8; 8]) -> RankText {
    let mut text = RankText { bytes: 0, length: 8 };
    let mut is_in_gap = false;
    for &letter in letters.iter().rev() {
        let widens_gap = is_in_gap & (letter == EMPTY);
        text.bytes = select_unpredictable(widens_gap, text.bytes + 1, text.bytes << 8 | u64::from(letter));
        text.length -= u8::from(widens_gap);
        is_in_gap = letter == EMPTY;
    }
    text
}

struct Text<'a> {
    bytes: &'a mut [u8; ROOM],
    length: usize,
}

impl<'a> Text<'a> {
    #[inline(always)]
    fn push(&mut self, byte: u8) {
        self.bytes[self.length] = byte;
        self.length += 1;
    }

    #[inline(always)]
    fn push_castling_rights(&mut self, setup: &Setup) {
        for color in Color::ALL {
            let mut rooks = setup.castling_rooks & Rank::First.relative_to(color);
            while let Some(rook) = rooks.last() {
                let is_outermost = |side: CastlingSide| outermost_rook(&setup.board, color, side) == Some(rook);
                let letter = match CastlingSide::ALL.map(is_outermost) {
                    [true, _] => b'k',
                    [_, true] => b'q',
                    _ => rook.file().to_char() as u8,
                };
                self.push(color.pick(letter.to_ascii_uppercase(), letter));
                rooks -= rook;
            }
        }
    }

    /// In the order of their names.
    #[inline(always)]
    fn push_squares(&mut self, squares: Bitboard) {
        for square in File::ALL.into_iter().flat_map(|file| squares & file) {
            self.push(square.file().to_char() as u8);
            self.push(square.rank().to_char() as u8);
        }
    }

    #[inline(always)]
    fn push_number(&mut self, mut number: u32) {
        let digits = number.checked_ilog10().unwrap_or(0) as usize + 1;
        for digit in self.bytes[self.length..][..digits].iter_mut().rev() {
            *digit = b'0' + (number % 10) as u8;
            number /= 10;
        }
        self.length += digits;
    }

    fn finish(self) -> &'a [u8] {
        &self.bytes[..self.length]
    }
}

fn write_ascii(f: &mut fmt::Formatter<'_>, ascii: &[u8]) -> fmt::Result {
    f.write_str(core::str::from_utf8(ascii).map_err(|_| fmt::Error)?)
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_ascii(f, FenWriter::new().placement(self).finish())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_ascii(f, FenWriter::new().write(self))
    }
}
