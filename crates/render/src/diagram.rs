//! What a picture of one position shows.

use rookroll_core::{Board, Color, File, Move, Position, Rank, Square};
use rookroll_dice::Face;
use rookroll_notation::{Arrow, GameTree, Highlight, NodeId};

/// A position with its marks, ready to be drawn as text, SVG or PNG. Change its fields to change the picture.
///
/// ```
/// use rookroll_core::{Chess, Color};
/// use rookroll_render::Diagram;
///
/// let mut diagram = Diagram::new(&Chess::new());
/// diagram.bottom = Color::Black;
/// assert!(diagram.to_svg(400).starts_with("<svg"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagram {
    /// The pieces.
    pub board: Board,
    /// The side to move.
    pub turn: Color,
    /// Whether a picture says under the board whose move it is.
    pub shows_turn: bool,
    /// The side that sits at the bottom.
    pub bottom: Color,
    /// The move or pass that led here.
    pub last_move: Option<Move>,
    /// The rolls before the last move, the one that stood last.
    pub rolls: Vec<Face>,
    /// The square of a king in check.
    pub check: Option<Square>,
    /// Arrows over the board.
    pub arrows: Vec<Arrow>,
    /// Marked squares.
    pub highlights: Vec<Highlight>,
}

impl Diagram {
    /// A position, seen by White.
    #[must_use]
    pub fn new(position: &impl Position) -> Self {
        let check = position.board().king(position.turn()).filter(|_| position.is_check());
        Self { check, ..Self::of_board(*position.board(), position.turn()) }
    }

    /// Any pieces, seen by White. They need be no position of a game: a lesson's often has no kings.
    #[must_use]
    pub fn of_board(board: Board, turn: Color) -> Self {
        Self {
            board,
            turn,
            shows_turn: false,
            bottom: Color::White,
            last_move: None,
            rolls: Vec::new(),
            check: None,
            arrows: Vec::new(),
            highlights: Vec::new(),
        }
    }

    /// A place in a game, with its move, its rolls, and the arrows and marked squares of its comment.
    #[must_use]
    pub fn at(game: &GameTree, id: NodeId) -> Self {
        let node = &game[id];
        Self {
            last_move: node.mv(),
            rolls: node.rolls().to_vec(),
            arrows: node.notes.arrows(),
            highlights: node.notes.highlights(),
            ..Self::new(node.position())
        }
    }

    /// Where the last move began and ended. After castling, that is the king's way.
    #[must_use]
    pub fn last_squares(&self) -> Option<[Square; 2]> {
        self.last_move.filter(|mv| !mv.is_pass()).map(|mv| [mv.from(), mv.destination()])
    }

    /// The squares as they are seen: rows from the top, each from the left.
    #[must_use]
    pub fn rows(&self) -> [[Square; 8]; 8] {
        let seen = |index: usize| self.bottom.pick(index, 7 - index);
        std::array::from_fn(|row| {
            std::array::from_fn(|column| Square::new(File::ALL[seen(column)], Rank::ALL[seen(7 - row)]))
        })
    }
}
