//! One line of a record, without its notes and variations.

use rookroll_core::{Color, Move, Position};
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

/// Whether a side stands as at the start of a game: it is move 1, and all its men are on its first two ranks.
pub(crate) fn is_unmoved(position: &AnyPosition, color: Color) -> bool {
    let men = position.board().by_color(color).into_iter();
    let at_home = men.filter(|square| square.rank().relative_to(color).index() < 2).count();
    let has_had_turn = color == Color::White && position.turn() == Color::Black;
    position.fullmove_number() == 1 && at_home == 16 && !has_had_turn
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

/// Whether a glyph calls the move dubious, or worse.
pub(crate) fn is_blamed(tree: &GameTree, id: NodeId) -> bool {
    is_marked_mistake(tree, id) || tree[id].notes.glyphs.contains(&Glyph::DUBIOUS)
}

pub(crate) fn has_variations(tree: &GameTree) -> bool {
    tree.ancestors(tree.end()).any(|id| tree[id].children().len() > 1)
}

/// Adds a move of one record to another, with its rolls, its glyphs and the words of its comment.
pub(crate) fn copy_move(source: &GameTree, id: NodeId, tree: &mut GameTree, at: NodeId) -> Option<NodeId> {
    let copy = tree.add_turn(at, source[id].rolls(), source[id].mv()?).ok()?;
    tree[copy].notes.glyphs.clone_from(&source[id].notes.glyphs);
    tree[copy].notes.comment = source[id].notes.text();
    Some(copy)
}
