//! Writing FEN.

use core::fmt::{self, Write};

use super::read::outermost_rook;
use crate::{Bitboard, Board, CastlingSide, Color, File, Rank, Setup, Square};

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // One write for the whole board is several times faster than one a square.
        let (mut text, mut length) = ([0; 8 * 9], 0);
        let mut push = |byte: u8| {
            text[length] = byte;
            length += 1;
        };
        for rank in Rank::ALL.into_iter().rev() {
            let mut gap = 0;
            for file in File::ALL {
                let Some(piece) = self.piece_at(Square::new(file, rank)) else {
                    gap += 1;
                    continue;
                };
                if gap > 0 {
                    push(b'0' + core::mem::take(&mut gap));
                }
                push(piece.to_char() as u8);
            }
            if gap > 0 {
                push(b'0' + gap);
            }
            push(b'/');
        }
        f.write_str(core::str::from_utf8(&text[..length - 1]).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} ", self.board, self.turn.pick('w', 'b'))?;
        if (self.castling_rooks & Bitboard::BACK_RANKS).is_empty() {
            f.write_char('-')?;
        }
        for color in Color::ALL {
            let mut rooks = self.castling_rooks & Rank::First.relative_to(color);
            while let Some(rook) = rooks.last() {
                let is_outermost = |side: CastlingSide| outermost_rook(&self.board, color, side) == Some(rook);
                let letter = match CastlingSide::ALL.map(is_outermost) {
                    [true, _] => 'k',
                    [_, true] => 'q',
                    _ => rook.file().to_char(),
                };
                f.write_char(color.pick(letter.to_ascii_uppercase(), letter))?;
                rooks -= rook;
            }
        }
        match self.en_passant {
            Some(_) if self.more_en_passant.any() => write_squares(self.passed_squares(), f)?,
            Some(square) => write!(f, " {square}")?,
            None => f.write_str(" -")?,
        }
        write!(f, " {} {}", self.halfmove_clock, self.fullmove_number)?;
        if self.has_unspent_dice() {
            f.write_char(' ')?;
            self.unspent.iter().flatten().try_for_each(|role| f.write_char(role.of(self.turn).to_char()))?;
        }
        Ok(())
    }
}

/// In the order of their names.
#[cold]
fn write_squares(squares: Bitboard, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    f.write_char(' ')?;
    File::ALL.into_iter().flat_map(|file| squares & file).try_for_each(|square| write!(f, "{square}"))
}
