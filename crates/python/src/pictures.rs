//! Boards and pieces as SVG.

use pyo3::prelude::*;
use rookroll_core::{self as core, Color, Role, Square, UciMove};
use rookroll_notation::{Arrow, Brush};
use rookroll_render::{Diagram, Style, piece_svg};

use crate::board::{BaseBoard, Stack};
use crate::moves::AnyMove;
use crate::piece::AnyPiece;
use crate::values::{Arg, Mask, positive};

fn width(size: i64) -> PyResult<u32> {
    positive::<u16>("size", size).map(u32::from)
}

pub(crate) fn svg(mut diagram: Diagram, size: i64, orientation: bool) -> PyResult<String> {
    diagram.bottom = if orientation { Color::White } else { Color::Black };
    Ok(diagram.to_svg(width(size)?))
}

fn diagram(stack: &Stack) -> Diagram {
    let setup = stack.setup();
    let mut diagram = stack.rules().map_or_else(|_| Diagram::of_board(setup.board, setup.turn), Diagram::new);
    if let Some((uci, _)) = stack.turns().last() {
        diagram.last_move =
            Some(stack.game().ok().and_then(|game| game.moves().last().copied()).unwrap_or(marked(uci)));
        if let Some(rule) = stack.dice {
            let (rolls, moves) = stack.last_turn();
            diagram.set_turn(rule, rolls, moves);
        }
    }
    diagram
}

/// A move of which only the squares matter.
fn marked(uci: UciMove) -> core::Move {
    match uci {
        UciMove::Move { from, to, .. } => core::Move::new(Role::King, from, to),
        UciMove::Pass => core::Move::PASS,
    }
}

/// `color` is the letter of one of PGN's colours, or a colour of CSS.
fn arrow(from: Square, to: Square, color: String) -> (Arrow, Option<String>) {
    let brushes = [("G", Brush::Green), ("R", Brush::Red), ("Y", Brush::Yellow), ("B", Brush::Blue)];
    match brushes.into_iter().find(|(letter, _)| *letter == color) {
        Some((_, brush)) => (Arrow { brush, from, to }, None),
        None => (Arrow { brush: Brush::Green, from, to }, Some(color)),
    }
}

/// The arguments of `rookroll.svg.board`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Marks {
    orientation: Arg<Color>,
    lastmove: Option<AnyMove>,
    check: Option<Arg<Square>>,
    arrows: Vec<(Arg<Square>, Arg<Square>, String)>,
    squares: Vec<(Arg<Square>, String)>,
    fills: Vec<(Arg<Square>, String)>,
    crosses: Mask,
    size: Option<i64>,
    has_frame: bool,
    frame: Option<String>,
    coordinates: Option<String>,
    css: String,
}

#[pymethods]
impl BaseBoard {
    /// An SVG picture so many pixels wide, with that side at the bottom, the last move and its roll.
    #[pyo3(signature = (*, size=400, orientation=true))]
    fn svg(&self, size: i64, orientation: bool) -> PyResult<String> {
        svg(diagram(&self.lock()), size, orientation)
    }

    fn _styled_svg(&self, marks: Marks) -> PyResult<String> {
        let mut diagram = Diagram::of_board(self.pieces(), Color::White);
        diagram.bottom = marks.orientation.0;
        diagram.last_move = marks.lastmove.map(|mv| marked(mv.uci));
        diagram.check = marks.check.map(|square| square.0);
        let colored =
            |squares: Vec<(Arg<Square>, String)>| squares.into_iter().map(|(at, color)| (at.0, color)).collect();
        let mut style = Style::default();
        style.is_frameless = !marks.has_frame;
        style.frame = marks.frame;
        style.coordinates = marks.coordinates;
        style.squares = colored(marks.squares);
        style.fills = colored(marks.fills);
        style.crosses = marks.crosses.0;
        style.arrows = marks.arrows.into_iter().map(|(from, to, color)| arrow(from.0, to.0, color)).collect();
        style.css = marks.css;
        Ok(diagram.to_styled_svg(marks.size.map(width).transpose()?, &style))
    }
}

#[pyfunction]
pub(crate) fn draw_piece(piece: AnyPiece, size: Option<i64>) -> PyResult<String> {
    Ok(piece_svg(piece.0, size.map(width).transpose()?))
}
