//! Rolls and whole turns in a tree of Dice Chess. With three dice a turn has up to three plies, and the first has the
//! roll.

use rookroll_core::{Move, Position};
use rookroll_dice::{Dice, Face, Rolling};

use super::{GameTree, NodeId};
use crate::{AnyPosition, MoveError};

impl GameTree {
    /// As [`add`](Self::add), for a move of Dice Chess with its rolls: every throw of one die, or all of several dice.
    /// A move that goes on with a turn has none. Chess ignores them.
    ///
    /// ```
    /// use rookroll_core::Position;
    /// use rookroll_dice::{DiceChess, Face, Rolling, Rule};
    /// use rookroll_notation::{GameTree, NodeId};
    ///
    /// let mut game = GameTree::new(DiceChess::new(Rule::Three));
    /// let rolls = [Face::Pawn, Face::Knight, Face::Bishop];
    /// let e4 = game.add_turn(NodeId::ROOT, &rolls, game.start().rolled(&rolls)?.parse_uci("e2e4")?)?;
    /// let bc4 = game.add_san(e4, "Bc4")?;
    /// assert_eq!(game.turn_start(bc4), e4);
    /// assert!(game.to_string().ends_with("1. e4 {[%roll 1,2,3]} Bc4 *\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the move is illegal, or the rolls do not fit it.
    pub fn add_turn(&mut self, at: NodeId, rolls: &[Face], mv: Move) -> Result<NodeId, MoveError> {
        let Some(position) = self[at].position().dice() else { return self.add(at, mv) };
        let id = self.attach(at, mv, position.after_ply(rolls, mv)?.into());
        self.attach_rolls(id, rolls);
        Ok(id)
    }

    /// As [`find`](Self::find), for the reply that leads where these rolls and this move do. With three dice, the same
    /// move after another roll may not.
    #[must_use]
    pub fn find_turn(&self, at: NodeId, rolls: &[Face], mv: Move) -> Option<NodeId> {
        let Some(position) = self[at].position().dice() else { return self.find(at, mv) };
        let after = AnyPosition::from(position.after_ply(rolls, mv).ok()?);
        self[at].children().iter().copied().find(|&id| self[id].mv() == Some(mv) && *self[id].position() == after)
    }

    /// The position in which a move was chosen: the one [`before`](Self::before) it, with the move's roll if that is
    /// known. The root has none.
    #[must_use]
    pub fn rolled_before(&self, id: NodeId) -> Option<AnyPosition> {
        self.before(id)?.rolled(self[id].rolls()).ok()
    }

    /// The dice that stood before a move, in no order, if it has [`rolls`](super::Node::rolls).
    #[must_use]
    pub fn dice(&self, id: NodeId) -> Option<Dice> {
        let rolls = self[id].rolls();
        Dice::from_faces(&rolls[rolls.len().checked_sub(self.start().dice()?.rule().dice())?..])
    }

    /// The first move of the turn that holds `id`. That one has the turn's rolls.
    #[must_use]
    pub fn turn_start(&self, id: NodeId) -> NodeId {
        let is_first = |&id: &NodeId| self[id].ply() <= 1 || !self.before(id).is_some_and(Position::is_within_turn);
        self.ancestors(id).find(is_first).unwrap_or(id)
    }

    /// `id` and the moves of its line that go on with its turn.
    pub fn rest_of_turn(&self, id: NodeId) -> impl Iterator<Item = NodeId> + Clone {
        std::iter::successors(Some(id), |&id| self[id].next().filter(|_| self[id].position().is_within_turn()))
    }

    pub(crate) fn attach_rolls(&mut self, id: NodeId, rolls: &[Face]) {
        self[id].rolls = super::Rolls::from_slice(rolls);
    }
}
