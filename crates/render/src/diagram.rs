//! What a picture of one position shows.

use rookroll_core::{Board, Color, File, Move, Position, Rank, Square};
use rookroll_dice::{Dice, Face, Rule};
use rookroll_notation::{Arrow, GameTree, Highlight, NodeId};

use crate::caption;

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
    /// The rolls of the last move's turn: with one die, the one that stood last.
    pub rolls: Vec<Face>,
    /// Whether the `rolls` are dice that were thrown together.
    pub several_dice: bool,
    /// Those of them that the turn has spent so far, which are greyed out.
    pub spent: Dice,
    /// Whether the turn of the `rolls` goes on.
    pub within_turn: bool,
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
        let mut diagram = Self { check, ..Self::of_board(*position.board(), position.turn()) };
        if position.is_within_turn() {
            diagram.rolls = position.to_setup().unspent.into_iter().flatten().map(Face::from).collect();
            diagram.several_dice = true;
            diagram.within_turn = true;
        }
        diagram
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
            several_dice: false,
            spent: Dice::NONE,
            within_turn: false,
            check: None,
            arrows: Vec::new(),
            highlights: Vec::new(),
        }
    }

    /// A place in a game, with its move, its rolls, and the arrows and marked squares of its comment.
    #[must_use]
    pub fn at(game: &GameTree, id: NodeId) -> Self {
        let node = &game[id];
        let mut diagram = Self {
            last_move: node.mv(),
            arrows: node.notes.arrows(),
            highlights: node.notes.highlights(),
            ..Self::new(node.position())
        };
        let Some(start) = game.start().dice().filter(|_| id != NodeId::ROOT) else { return diagram };
        let first = game.turn_start(id);
        let rolls = match game.before(first).filter(|before| before.is_within_turn()) {
            Some(_) => start.unspent().iter().collect(),
            None => game[first].rolls().to_vec(),
        };
        let turn = game.ancestors(id).take(1 + node.ply() - game[first].ply());
        let moves: Vec<Move> = turn.filter_map(|id| game[id].mv()).collect();
        diagram.set_turn(start.rule(), rolls, &moves);
        diagram
    }

    /// Shows the rolls of a turn of Dice Chess, in which these moves have been made.
    pub fn set_turn(&mut self, rule: Rule, rolls: Vec<Face>, moves: &[Move]) {
        self.rolls = rolls;
        self.several_dice = rule.dice() > 1;
        let spending = moves.iter().filter(|mv| rule == Rule::Three && !mv.is_pass());
        let faces = spending.flat_map(|mv| [Some(mv.role().into()), mv.is_castle().then_some(Face::Rook)]).flatten();
        self.spent = faces.fold(Dice::NONE, |spent, face| spent.with(face).unwrap_or(spent));
    }

    /// The side that has made the last move, or whose dice are shown.
    #[must_use]
    pub fn mover(&self) -> Color {
        if self.within_turn { self.turn } else { !self.turn }
    }

    /// Each of the `rolls`, and whether it is spent.
    pub fn dice(&self) -> impl Iterator<Item = (Face, bool)> {
        self.rolls.iter().scan(self.spent, |spent, &face| {
            let is_spent = spent.contains(face);
            *spent = spent.without(face);
            Some((face, is_spent))
        })
    }

    /// A few words on the rolls and on a pass, short enough to stand beside the dice.
    #[must_use]
    pub fn roll_caption(&self) -> Option<String> {
        let mover = self.mover();
        let passed = self.last_move.is_some_and(|mv| mv.is_pass());
        if !self.several_dice || self.rolls.is_empty() {
            return caption::turn(mover, &self.rolls, passed);
        }
        let named = self.dice().filter(|&(_, is_spent)| !(self.within_turn && is_spent));
        let pieces = named.map(|(face, _)| face.role().name()).collect::<Vec<_>>().join(", ");
        Some(match (self.within_turn, passed) {
            (true, _) => format!("{mover} to move: {pieces}"),
            (false, true) => format!("{mover} passes: {pieces}"),
            (false, false) => format!("{mover} rolled {pieces}"),
        })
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
