//! One line of a record, without its notes and variations.

use rookroll_core::Move;
use rookroll_dice::Face;
use rookroll_notation::{AnyPosition, GameTree, Glyph, NodeId};

/// A game of just the moves that lead to `at`. It starts after the last null move, as no game in play has one.
pub(crate) fn leading_to(tree: &GameTree, at: NodeId) -> GameTree {
    let is_null = |id: NodeId| tree[id].mv() == Some(Move::PASS) && tree[id].position().chess().is_some();
    let start = tree.ancestors(at).find(|&id| is_null(id)).unwrap_or(NodeId::ROOT);
    let moves: Vec<NodeId> = tree.ancestors(at).take_while(|&id| id != start).collect();
    let mut line = GameTree::new(*tree[start].position());
    moves.iter().rev().try_fold(NodeId::ROOT, |end, &id| line.add_turn(end, tree[id].rolls(), tree[id].mv()?).ok());
    line
}

/// The roll to assume for a move that has none: the moving piece's own if that allows it, and else the first that does.
pub(crate) fn likely_roll(position: &AnyPosition, mv: Move) -> Option<Face> {
    let faces = position.dice()?.faces_allowing(mv);
    let own = (!mv.is_pass()).then(|| Face::from(mv.role()));
    own.filter(|&face| faces.contains(face)).or(faces.iter().next())
}

/// The roll of a recorded move, or else the likely one.
pub(crate) fn roll_of(tree: &GameTree, id: NodeId) -> Option<Face> {
    tree[id].rolls().last().copied().or_else(|| likely_roll(tree.before(id)?, tree[id].mv()?))
}

/// Whether a glyph calls the move a mistake or a blunder.
pub(crate) fn is_marked_mistake(tree: &GameTree, id: NodeId) -> bool {
    tree[id].notes.glyphs.iter().any(|glyph| [Glyph::MISTAKE, Glyph::BLUNDER].contains(glyph))
}
