//! A game with its tags, variations and notes.

pub(crate) mod commands;
mod edit;
mod engine_comments;
mod game;
mod glyph;
mod measures;
mod node;
mod nodes;
mod notes;
mod parse;
mod replies;
mod result;
pub(crate) mod tags;
#[cfg(feature = "dice")]
mod turns;
mod walk;

use std::ops::{Index, IndexMut};

use rookroll_core::{Move, Outcome, Position, UciMove};

pub use commands::{Arrow, Brush, Eval, Highlight};
pub use edit::NullMoveError;
pub use game::ToGameError;
pub use glyph::Glyph;
pub(crate) use glyph::SIGNS;
pub use measures::Measures;
#[cfg(feature = "dice")]
pub(crate) use node::Rolls;
pub use node::{Node, NodeId};
pub use notes::Notes;
pub use parse::ParseValueError;
pub use result::GameResult;
pub use tags::Tags;
pub use walk::{Step, Walk};

use self::nodes::Nodes;
use crate::{AnyPosition, San};

/// A game of chess or Dice Chess with its tags, variations and notes. Every move in it is legal.
///
/// It parses from and displays as PGN. Index it with a [`NodeId`] to reach a move.
///
/// ```
/// use rookroll_notation::{GameTree, Glyph};
///
/// let mut game: GameTree = "1. e4 e5 2. Nf3 *".parse()?;
/// let e4 = game.main_line().next().unwrap();
/// let c5 = game.add_san(e4, "c5")?;
/// game[c5].notes.glyphs.push(Glyph::GOOD);
/// game[c5].notes.add_comment("The Sicilian.");
/// game.promote(c5)?;
/// game.tags.set("White", "Anderssen, Adolf");
///
/// assert!(game.to_string().ends_with("1. e4 c5 $1 {The Sicilian.} (1... e5 2. Nf3) *\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct GameTree {
    /// The tags. Those that set up the game (`FEN`, `Variant`, `DiceRule`) are put right when it is written.
    pub tags: Tags,
    nodes: Nodes,
}

impl GameTree {
    /// A game with no tags and no moves yet.
    #[must_use]
    pub fn new(start: impl Into<AnyPosition>) -> Self {
        Self { tags: Tags::new(), nodes: Nodes(vec![Node::new(None, 0, start.into())]) }
    }

    /// Drops all moves for a new start, and makes room for those of a usual game.
    pub(crate) fn restart(&mut self, start: AnyPosition) {
        self.nodes.clear();
        self.nodes.reserve(128);
        self.nodes.push(Node::new(None, 0, start));
    }

    /// About how many bytes it holds on the heap.
    pub(crate) fn weight(&self) -> usize {
        let tags = self.tags.iter().map(|(name, value)| 2 * size_of::<String>() + name.len() + value.len());
        let nodes = self
            .nodes
            .iter()
            .map(|Node { notes, .. }| size_of::<Node>() + notes.before.len() + notes.comment.len() + notes.after.len());
        tags.chain(nodes).sum()
    }

    pub(crate) fn shrink_to_fit(&mut self) {
        self.nodes.shrink_to_fit();
    }

    /// The starting position.
    #[must_use]
    pub fn start(&self) -> &AnyPosition {
        self[NodeId::ROOT].position()
    }

    /// The record's own result, as the `Result` tag gives it.
    #[must_use]
    pub fn result(&self) -> GameResult {
        self.tags.result()
    }

    /// Sets the `Result` tag.
    pub fn set_result(&mut self, result: impl Into<GameResult>) {
        self.tags.set_result(result.into());
    }

    /// The moves of the main line.
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> + Clone {
        self.line_after(NodeId::ROOT)
    }

    /// The main line as plain moves, for a [`Game`](rookroll_core::Game) or an engine.
    pub fn main_moves(&self) -> impl Iterator<Item = Move> + Clone {
        self.main_line().filter_map(|id| self[id].mv())
    }

    /// The moves that go on from `id` to the end of its line.
    pub fn line_after(&self, id: NodeId) -> impl Iterator<Item = NodeId> + Clone {
        std::iter::successors(self[id].next(), |&id| self[id].next())
    }

    /// `id` and the places before it, back to the root.
    pub fn ancestors(&self, id: NodeId) -> impl Iterator<Item = NodeId> + Clone {
        std::iter::successors(Some(id), |&id| self[id].parent())
    }

    /// The last move of the main line, or the root if there is none. This walks the line.
    #[must_use]
    pub fn end(&self) -> NodeId {
        self.main_line().last().unwrap_or(NodeId::ROOT)
    }

    /// The place on the main line after so many moves.
    #[must_use]
    pub fn at_ply(&self, ply: usize) -> Option<NodeId> {
        std::iter::once(NodeId::ROOT).chain(self.main_line()).nth(ply)
    }

    /// Whether `id` is the root or a move of the main line.
    #[must_use]
    pub fn is_main_line(&self, id: NodeId) -> bool {
        self.ancestors(id).all(|id| self[id].parent().is_none_or(|parent| self[parent].next() == Some(id)))
    }

    /// The position before a move, and before any roll of its own. The root has none.
    #[must_use]
    pub fn before(&self, id: NodeId) -> Option<&AnyPosition> {
        self[id].parent().map(|parent| self[parent].position())
    }

    /// A move in SAN. The root has none.
    #[must_use]
    pub fn san(&self, id: NodeId) -> Option<San> {
        self[id].origin.map(|(parent, mv)| San::between(self[parent].position(), mv, self[id].position()))
    }

    /// A move in UCI form. The root has none.
    #[must_use]
    pub fn uci(&self, id: NodeId) -> Option<UciMove> {
        self[id].origin.map(|(parent, mv)| self[parent].position().uci(mv))
    }

    /// How many times the position at `id` has stood in its line, this time included.
    #[must_use]
    pub fn repetitions(&self, id: NodeId) -> usize {
        let position = self[id].position();
        let mut count = 0;
        for earlier in self.ancestors(id).map(|id| &self[id]) {
            count += usize::from(earlier.position().key() == position.key());
            // Nothing from before a capture or a pawn move can come back. A pass leaves the clock as it is.
            if earlier.position().halfmove_clock() == 0 && earlier.mv() != Some(Move::PASS) {
                break;
            }
        }
        count
    }

    /// What the position at `id` decides by itself, whatever the record's result.
    #[must_use]
    pub fn outcome(&self, id: NodeId) -> Option<Outcome> {
        let position = self[id].position();
        position.outcome().or_else(|| position.outcome_after(self.repetitions(id)))
    }

    /// Every move in the order in which PGN writes them.
    pub fn walk(&self) -> Walk<'_> {
        Walk::new(self)
    }
}

/// A game of chess from the usual start.
impl Default for GameTree {
    fn default() -> Self {
        Self::new(AnyPosition::default())
    }
}

impl Index<NodeId> for GameTree {
    type Output = Node;

    #[inline]
    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.0 as usize]
    }
}

impl IndexMut<NodeId> for GameTree {
    #[inline]
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.0 as usize]
    }
}

/// Two trees are equal if they have the same tags, moves and notes, in the same order.
impl PartialEq for GameTree {
    fn eq(&self, other: &Self) -> bool {
        let mut mine = self.walk();
        let mut theirs = other.walk();
        let same = |ours: NodeId, others: NodeId| self[ours].says_the_same(&other[others]);
        let same_moves = mine.all(|step| match (step, theirs.next()) {
            (Step::Move(ours), Some(Step::Move(others))) => same(ours, others),
            (step, others) => Some(step) == others,
        });
        self.tags == other.tags && same(NodeId::ROOT, NodeId::ROOT) && same_moves && theirs.next().is_none()
    }
}

impl Eq for GameTree {}
