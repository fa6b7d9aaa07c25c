//! One line of a record, without its notes and variations.

use rookroll_core::{Color, Move, Position};
use rookroll_dice::{Dice, Face};
use rookroll_notation::{AnyPosition, GameTree, Glyph, NodeId};

use crate::Situation;

/// A game of just the moves that lead to `at`. It starts after the last null move, as no game in play has one.
pub(crate) fn leading_to(tree: &GameTree, at: NodeId) -> GameTree {
    let start = tree.ancestors(at).find(|&id| is_null(tree, id)).unwrap_or(NodeId::ROOT);
    let moves: Vec<NodeId> = tree.ancestors(at).take_while(|&id| id != start).collect();
    let mut line = GameTree::new(*tree[start].position());
    moves.iter().rev().try_fold(NodeId::ROOT, |end, &id| line.add_turn(end, tree[id].rolls(), tree[id].mv()?).ok());
    line
}

/// Whether a move is a pass in chess, which only an annotator makes.
pub(crate) fn is_null(tree: &GameTree, id: NodeId) -> bool {
    tree[id].mv() == Some(Move::PASS) && tree[id].position().chess().is_some()
}

/// Whether a side stands as at the start of a game: it is move 1, and all its men are on its first two ranks.
pub(crate) fn is_unmoved(position: &AnyPosition, color: Color) -> bool {
    let men = position.board().by_color(color).into_iter();
    let at_home = men.filter(|square| square.rank().relative_to(color).index() < 2).count();
    let has_had_turn = color == Color::White && position.turn() == Color::Black;
    position.fullmove_number() == 1 && at_home == 16 && !has_had_turn
}

/// The roll to assume for a move that has none: the moving piece's own on every die if that allows it, and else the
/// first that does.
pub(crate) fn likely_roll(position: &AnyPosition, mv: Move) -> Vec<Face> {
    let Some(position) = position.dice() else { return Vec::new() };
    let rolls = position.rule().rolls().iter().copied();
    let is_own = |dice: &Dice| !mv.is_pass() && dice.count(mv.role().into()) == dice.len();
    let allows = |&dice: &Dice| position.with_dice(dice).is_ok_and(|rolled| rolled.is_legal(mv));
    rolls.clone().filter(is_own).chain(rolls).find(allows).unwrap_or_default().iter().collect()
}

/// The dice that stood for a turn's first move, or else the likely ones.
pub(crate) fn roll_of(tree: &GameTree, id: NodeId) -> Vec<Face> {
    let (Some(before), Some(mv)) = (tree.before(id), tree[id].mv()) else { return Vec::new() };
    if tree[id].rolls().is_empty() { likely_roll(before, mv) } else { standing(before, tree[id].rolls()) }
}

/// Rolls without the throws that were made again, from the lowest.
pub(crate) fn standing(position: &AnyPosition, rolls: &[Face]) -> Vec<Face> {
    let dice = Situation::new(position, rolls).dice().filter(|_| !position.is_within_turn());
    dice.unwrap_or_default().iter().collect()
}

/// Whether a glyph calls the move a mistake or a blunder.
pub(crate) fn is_marked_mistake(tree: &GameTree, id: NodeId) -> bool {
    tree[id].notes.glyphs.iter().any(|glyph| [Glyph::MISTAKE, Glyph::BLUNDER].contains(glyph))
}

/// Whether a glyph calls the move good.
pub(crate) fn is_praised(tree: &GameTree, id: NodeId) -> bool {
    tree[id].notes.glyphs.contains(&Glyph::GOOD)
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
