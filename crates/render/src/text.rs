//! The board as plain text.

use std::fmt::Write;

use rookroll_core::Piece;

use crate::Diagram;

/// The characters that a text board may use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Charset {
    /// Letters, White's in upper case. They mean the same on a light page and a dark one.
    #[default]
    Ascii,
    /// Figurines, White's hollow.
    Unicode,
}

/// The Unicode figurine of a piece: hollow for White, solid for Black.
#[must_use]
pub fn figurine(piece: Piece) -> char {
    piece.color.pick(['♙', '♘', '♗', '♖', '♕', '♔'], ['♟', '♞', '♝', '♜', '♛', '♚'])[piece.role.index()]
}

impl Diagram {
    /// The pieces and coordinates, in nine lines.
    #[must_use]
    pub fn to_text(&self, charset: Charset) -> String {
        let rows = self.rows();
        let mut text = String::new();
        for row in rows {
            let _ = write!(text, "{} ", row[0].rank());
            for square in row {
                let sign = match (self.board.piece_at(square), charset) {
                    (Some(piece), Charset::Ascii) => piece.to_char(),
                    (Some(piece), Charset::Unicode) => figurine(piece),
                    (None, Charset::Ascii) => '.',
                    (None, Charset::Unicode) => '·',
                };
                text.extend([' ', sign]);
            }
            text.push('\n');
        }
        text.push_str("  ");
        text.extend(rows[7].iter().flat_map(|square| [' ', square.file().to_char()]));
        text + "\n"
    }
}
