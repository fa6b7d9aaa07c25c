//! The parts that the sessions' views share. With a record's [moves](rookroll_render::html::moves), they hold all that a
//! page needs to draw, so that it needs no rules.

use rookroll_core::{Color, Move, Position, Role, Square, UciMove};
use rookroll_notation::{AnyPosition, GameTree, NodeId, San};
use rookroll_render::Diagram;
use serde::{Deserialize, Serialize};

use crate::{Danger, Rolls, Situation};

/// A move that can be played. Any session takes its `uci` or its `san` as the text of a move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Choice {
    /// In UCI form. A pass is `0000`.
    pub uci: UciMove,
    /// In SAN. A pass is `--`.
    pub san: String,
    /// Where the piece starts and where it lands. After castling, that is the king's way. A pass has neither.
    pub squares: Option<[Square; 2]>,
    /// What a pawn becomes.
    pub promotion: Option<Role>,
    /// What it takes.
    pub captured: Option<Role>,
    /// In castling, where the rook stands.
    pub rook: Option<Square>,
}

impl Choice {
    pub(crate) fn new(position: &AnyPosition, mv: Move) -> Self {
        Self {
            uci: position.uci(mv),
            san: San::new(position, mv).to_string(),
            squares: (!mv.is_pass()).then(|| [mv.from(), mv.destination()]),
            promotion: mv.promotion(),
            captured: position.captured(mv),
            rook: mv.is_castle().then(|| mv.to()),
        }
    }

    /// The first of a turn's moves, which must be legal, and the rest.
    pub(crate) fn of_turn(turn: Situation<'_>, moves: &[Move]) -> (Self, Vec<Self>) {
        let first = Self::new(&turn.rolled(), moves.first().copied().unwrap_or(Move::PASS));
        let rest = (1..moves.len()).map(|index| Self::new(&turn.after(&moves[..index]), moves[index]));
        (first, rest.collect())
    }

    /// `e4 Nf3 Bc4`: the move, and those that follow it in its turn.
    pub(crate) fn with(&self, rest: &[Self]) -> String {
        let moves: Vec<&str> = [self].into_iter().chain(rest).map(|choice| choice.san.as_str()).collect();
        moves.join(" ")
    }
}

/// The board at one place in a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BoardView {
    /// The position.
    pub fen: String,
    /// The side to move.
    pub turn: Color,
    /// The square of a king in check.
    pub check: Option<Square>,
    /// Where the last move began and ended.
    pub last_move: Option<[Square; 2]>,
    /// The rolls of the side to move.
    pub roll: Option<Rolls>,
    /// What a person may play now.
    pub choices: Vec<Choice>,
    /// In Dice Chess, each king's chance of being taken.
    pub danger: Vec<Danger>,
}

impl BoardView {
    pub(crate) fn new(tree: &GameTree, at: NodeId, turn: Situation<'_>, may_move: bool) -> Self {
        let position = turn.position();
        let rolled = turn.rolled();
        let diagram = Diagram::at(tree, at);
        Self {
            fen: position.to_string(),
            turn: position.turn(),
            check: diagram.check,
            last_move: diagram.last_squares(),
            roll: turn.roll(),
            choices: turn.choices().iter().filter(|_| may_move).map(|&mv| Choice::new(&rolled, mv)).collect(),
            danger: Danger::of(position),
        }
    }
}

/// Where PGN breaks the lines of a comment means nothing.
pub(crate) fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Moves of one turn in SAN, with spaces between.
pub(crate) fn turn_as_san(turn: Situation<'_>, moves: &[Move]) -> String {
    let (first, rest) = Choice::of_turn(turn, moves);
    first.with(&rest)
}
