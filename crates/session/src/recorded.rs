//! The turns of a record. With three dice a turn has several moves, and in every other game one.

use rookroll_core::{Color, Move, Position};
use rookroll_dice::{Face, Rule, Turn};
use rookroll_notation::{GameTree, MoveError, NodeId};
use rookroll_render::caption;

use crate::Situation;
use crate::view::one_line;

/// The moves of one turn, or its first few.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RecordedTurn {
    /// The place before it.
    pub(crate) start: NodeId,
    /// The move that has its rolls.
    pub(crate) first: NodeId,
    pub(crate) last: NodeId,
    pub(crate) moves: Turn,
}

/// Whether this is a move after which its turn goes on.
pub(crate) fn goes_on(tree: &GameTree, id: NodeId) -> bool {
    id != NodeId::ROOT && tree[id].position().is_within_turn()
}

/// Whether this move is not the first of its turn.
pub(crate) fn continues(tree: &GameTree, id: NodeId) -> bool {
    tree[id].parent().is_some_and(|parent| goes_on(tree, parent))
}

pub(crate) fn mover(tree: &GameTree, id: NodeId) -> Option<Color> {
    tree.before(id).map(Position::turn)
}

impl RecordedTurn {
    /// The turn of a move, as far as that move.
    pub(crate) fn up_to(tree: &GameTree, id: NodeId) -> Option<Self> {
        let start = tree[id].parent()?;
        let mv = tree[id].mv()?;
        if !goes_on(tree, start) {
            return Some(Self { start, first: id, last: id, moves: mv.into() });
        }
        let earlier = Self::up_to(tree, start)?;
        Some(Self { last: id, moves: earlier.moves.then(mv), ..earlier })
    }

    /// The turn of a move, as its line goes on.
    pub(crate) fn around(tree: &GameTree, id: NodeId) -> Option<Self> {
        Self::up_to(tree, tree.rest_of_turn(id).last()?)
    }

    /// The turn that is under way at a place, if one is.
    pub(crate) fn begun(tree: &GameTree, at: NodeId) -> Option<Self> {
        Self::up_to(tree, at).filter(|_| goes_on(tree, at))
    }

    /// Every turn that the record has from a place, the main one first.
    pub(crate) fn all_from(tree: &GameTree, at: NodeId) -> Vec<Self> {
        let mut turns = Vec::new();
        for &child in tree[at].children() {
            if goes_on(tree, child) && tree[child].next().is_some() {
                turns.extend(Self::all_from(tree, child));
            } else {
                turns.extend(Self::up_to(tree, child));
            }
        }
        turns
    }

    /// Adds moves of one turn to a record, as a line of their own. Gives the last.
    pub(crate) fn add(tree: &mut GameTree, at: NodeId, rolls: &[Face], moves: &[Move]) -> Result<NodeId, MoveError> {
        moves.iter().try_fold(at, |at, &mv| {
            let rolls = if tree[at].position().is_within_turn() { &[] } else { rolls };
            tree.add_turn(at, rolls, mv)
        })
    }

    /// Its moves, in order.
    pub(crate) fn nodes(self, tree: &GameTree) -> Vec<NodeId> {
        let mut nodes: Vec<NodeId> = tree.ancestors(self.last).take(self.moves.len()).collect();
        nodes.reverse();
        nodes
    }

    pub(crate) fn rolls(self, tree: &GameTree) -> &[Face] {
        tree[self.first].rolls()
    }

    pub(crate) fn mover(self, tree: &GameTree) -> Color {
        tree[self.start].position().turn()
    }

    pub(crate) fn is_pass(self) -> bool {
        *self.moves == [Move::PASS]
    }

    /// What its player had to choose from.
    pub(crate) fn situation(self, tree: &GameTree) -> Situation<'_> {
        Situation::new(tree[self.start].position(), self.rolls(tree))
    }

    /// The words of its moves' comments, if there are any.
    pub(crate) fn comment(self, tree: &GameTree) -> Option<String> {
        let words: Vec<String> = self.nodes(tree).into_iter().map(|id| tree[id].notes.text()).collect();
        Some(one_line(&words.join(" "))).filter(|words| !words.is_empty())
    }

    /// Whether one of its moves is so.
    pub(crate) fn any(self, tree: &GameTree, is_so: fn(&GameTree, NodeId) -> bool) -> bool {
        self.nodes(tree).into_iter().any(|id| is_so(tree, id))
    }

    /// `1. e4 Nf3?! Bc4`
    pub(crate) fn numbered(self, tree: &GameTree) -> String {
        let moves: Vec<String> = self.nodes(tree).into_iter().map(|id| caption::marked_move(tree, id)).collect();
        format!("{} {}", caption::move_number(tree, self.first), moves.join(" "))
    }
}

impl<'a> Situation<'a> {
    /// At a place in a record. Within a turn the rolls are that turn's, and between turns the `pending` ones.
    #[must_use]
    pub fn at(tree: &'a GameTree, at: NodeId, pending: &'a [Face]) -> Self {
        let position = tree[at].position();
        if !position.is_within_turn() {
            return Self::new(position, pending);
        }
        Self::new(position, RecordedTurn::up_to(tree, at).map_or(&[], |turn| turn.rolls(tree)))
    }

    /// What the player of a record's move had to choose from, at the start of that turn.
    #[must_use]
    pub fn before_turn(tree: &'a GameTree, id: NodeId) -> Option<Self> {
        RecordedTurn::up_to(tree, id).map(|turn| turn.situation(tree))
    }
}

/// Moves that follow one another in a record, with their numbers: `1. Nc7+ Kd7 2. Nxa8`.
#[must_use]
pub fn numbered_line(tree: &GameTree, line: &[NodeId]) -> String {
    // Where a turn has several moves, only its number shows that Black's begins.
    let numbers_black = tree.start().dice().is_some_and(|position| position.rule() == Rule::Three);
    let mut words = Vec::new();
    for &id in line {
        let is_numbered = !continues(tree, id) && (numbers_black || mover(tree, id) == Some(Color::White));
        if words.is_empty() || is_numbered {
            words.push(caption::move_number(tree, id));
        }
        words.extend(tree.san(id).map(|san| san.to_string()));
    }
    words.join(" ")
}
