//! The parts that the sessions' views share. They hold all that a page needs to draw, so that it needs no rules.

use rookroll_core::{Color, Move, Position, Role, Square, UciMove};
use rookroll_dice::Face;
use rookroll_notation::{AnyPosition, GameTree, NodeId, San, Step};
use rookroll_render::{Diagram, caption};
use serde::{Deserialize, Serialize};

use crate::{Danger, Roll, Turn};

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
}

impl Choice {
    pub(crate) fn new(position: &AnyPosition, mv: Move) -> Self {
        Self {
            uci: position.uci(mv),
            san: San::new(position, mv).to_string(),
            squares: (!mv.is_pass()).then(|| [mv.from(), mv.destination()]),
            promotion: mv.promotion(),
        }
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
    pub roll: Option<Roll>,
    /// What a person may play now.
    pub choices: Vec<Choice>,
    /// In Dice Chess, each king's chance of being taken.
    pub danger: Vec<Danger>,
}

impl BoardView {
    pub(crate) fn new(tree: &GameTree, at: NodeId, turn: Turn<'_>, may_move: bool) -> Self {
        let position = turn.position();
        let diagram = Diagram::at(tree, at);
        Self {
            fen: position.to_string(),
            turn: position.turn(),
            check: diagram.check,
            last_move: diagram.last_squares(),
            roll: turn.roll(),
            choices: turn.choices().iter().filter(|_| may_move).map(|&mv| Choice::new(position, mv)).collect(),
            danger: Danger::of(position),
        }
    }
}

/// A move of a record. A list of them is in the order of PGN: place 1 is its first move, and place 0 the start.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MoveView {
    /// How many variations it stands in.
    pub depth: usize,
    /// Whether a variation starts with it.
    pub opens_variation: bool,
    /// `12.` or `12...`
    pub number: String,
    /// The move with its glyphs: `Nf6?!`
    pub text: String,
    /// Its rolls, the one that stood last.
    pub rolls: Vec<Face>,
    /// The comment before it.
    pub before: String,
    /// The comment after it, without commands.
    pub comment: String,
    /// If it opens a variation, the comment that follows the variation.
    pub after: String,
    /// The position after it.
    pub fen: String,
}

impl MoveView {
    pub(crate) fn all(tree: &GameTree) -> Vec<Self> {
        let mut moves = Vec::new();
        let mut depth = 0;
        let mut opens_variation = false;
        for step in tree.walk() {
            match step {
                Step::Enter => depth += 1,
                Step::Leave => depth -= 1,
                Step::Move(id) => moves.push(Self {
                    depth,
                    opens_variation,
                    number: caption::move_number(tree, id),
                    text: caption::marked_move(tree, id),
                    rolls: tree[id].rolls().to_vec(),
                    before: one_line(&tree[id].notes.before),
                    comment: one_line(&tree[id].notes.text()),
                    after: one_line(&tree[id].notes.after),
                    fen: tree[id].position().to_string(),
                }),
            }
            opens_variation = step == Step::Enter;
        }
        moves
    }
}

/// Where PGN breaks the lines of a comment means nothing.
pub(crate) fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
