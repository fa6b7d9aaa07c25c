//! A board as text and as a picture.

use pyo3::prelude::*;
use rookroll_core::Color;
use rookroll_render::{Charset, Diagram};

use super::Board;
use crate::values::{Arg, positive};

pub(crate) fn svg(mut diagram: Diagram, size: i64, orientation: bool) -> PyResult<String> {
    diagram.bottom = if orientation { Color::White } else { Color::Black };
    Ok(diagram.to_svg(positive::<u16>("size", size)?.into()))
}

impl Board {
    fn diagram(&self) -> Diagram {
        let setup = self.setup();
        let mut diagram = self.position().map_or_else(|_| Diagram::of_board(setup.board, setup.turn), Diagram::new);
        if let Some((mv, rolls)) = self.turns().last() {
            diagram.last_move = Some(mv);
            diagram.rolls = rolls.to_vec();
        }
        diagram
    }
}

#[pymethods]
impl Board {
    /// The position as FEN. It names an en passant square only if the capture can be played.
    fn fen(&self) -> String {
        self.setup().to_string()
    }

    /// The FEN's first field.
    fn board_fen(&self) -> String {
        self.setup().board.to_string()
    }

    /// The FEN without its two counters.
    fn epd(&self) -> String {
        self.fen().split(' ').take(4).collect::<Vec<_>>().join(" ")
    }

    /// The turns since the start of the game, by the move number.
    pub(crate) fn ply(&self) -> u64 {
        let setup = self.setup();
        2 * u64::from(setup.fullmove_number.saturating_sub(1)) + setup.turn.pick(0, 1)
    }

    /// The position's key in Polyglot books. It is the same in other programs, so it may be stored.
    fn zobrist_hash(&self) -> u64 {
        self.position()
            .ok()
            .and_then(|any| any.chess())
            .map_or_else(|| self.setup().polyglot_key(), |chess| chess.polyglot_key())
    }

    /// The pieces as figurines, with coordinates.
    #[pyo3(signature = (*, orientation=Arg(Color::White)))]
    fn unicode(&self, orientation: Arg<Color>) -> String {
        let mut diagram = self.diagram();
        diagram.bottom = orientation.0;
        diagram.to_text(Charset::Unicode)
    }

    /// An SVG picture so many pixels wide, with that side at the bottom.
    #[pyo3(signature = (*, size=400, orientation=true))]
    fn svg(&self, size: i64, orientation: bool) -> PyResult<String> {
        svg(self.diagram(), size, orientation)
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        self.svg(400, true)
    }

    fn __str__(&self) -> String {
        let diagram = self.diagram();
        let letter = |square| diagram.board.piece_at(square).map_or('.', |piece| piece.to_char()).to_string();
        diagram.rows().map(|row| row.map(letter).join(" ")).join("\n")
    }

    fn __repr__(&self) -> String {
        let chess960 = if self.chess960() { ", chess960=True" } else { "" };
        let dice = self.dice().map(|rule| format!(", dice='{rule}'")).unwrap_or_default();
        format!("Board('{}'{chess960}{dice})", self.fen())
    }
}
