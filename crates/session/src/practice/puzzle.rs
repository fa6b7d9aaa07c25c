//! A record as a puzzle: whose it is, and where it starts.

use rookroll_core::{Color, Move, Position};
use rookroll_notation::{Epd, GameTree, Glyph, NodeId};

use super::exercise::orientation;
use super::{Exercise, Kind};
use crate::play::Settings;
use crate::{line, review};

/// A line that wins so many pawns' worth of material shows whose puzzle it is.
const CLEAR_GAIN: i64 = 2;

pub(super) fn exercise(tree: &GameTree) -> Option<Exercise> {
    let mut tree = tree.clone();
    review::remove_notes(&mut tree);
    let solver = solver(&tree);
    let is_solvers = |&id: &NodeId| tree[id].position().turn() != solver && tree[id].mv() != Some(Move::PASS);
    let (start, roll) = match tree.main_line().find(is_solvers) {
        Some(id) => (tree[id].parent()?, line::roll_of(&tree, id)),
        None if tree.end() == NodeId::ROOT => (NodeId::ROOT, Settings::new(0).resumed(&tree).ok()?.rolls.pop()),
        None => return None,
    };
    let position = tree[start].position();
    let has_roll =
        position.dice().is_none_or(|position| roll.is_some_and(|face| position.standing_faces().contains(face)));
    if !has_roll || position.outcome().is_some() {
        return None;
    }
    let epd = Epd::of_game(&tree);
    let mut exercise = Exercise::new(Kind::Puzzle, tree, start, roll);
    if let Some(epd) = epd {
        take_operations(&mut exercise, &epd);
    }
    Some(exercise)
}

/// Whether the record's tags call it a puzzle.
pub(super) fn is_tagged(tree: &GameTree) -> bool {
    tree.tags.iter().any(|(name, _)| name.starts_with("Puzzle"))
}

/// The side that mates in the main line, or else the one that wins material in it.
pub(super) fn gainer(tree: &GameTree) -> Option<Color> {
    if let Some(outcome) = tree.outcome(tree.end()) {
        return outcome.winner;
    }
    let balance = |id: NodeId| {
        let points = |color| i64::from(tree[id].position().board().material(color).points());
        points(Color::White) - points(Color::Black)
    };
    let gain = balance(tree.end()) - balance(NodeId::ROOT);
    (gain.abs() >= CLEAR_GAIN).then_some(if gain > 0 { Color::White } else { Color::Black })
}

/// Many puzzles begin with the opponent's move, which allows the blow.
fn solver(tree: &GameTree) -> Color {
    let first_mover = tree.start().turn();
    let last_mover = !tree[tree.end()].position().turn();
    let Some(first_move) = tree[NodeId::ROOT].next() else { return first_mover };
    let facing = orientation(&tree.tags);
    if let Some(winner) = tree.outcome(tree.end()).and_then(|outcome| outcome.winner) {
        return winner;
    }
    if is_tagged(tree) {
        return last_mover;
    }
    if line::is_marked_mistake(tree, first_move) {
        return !first_mover;
    }
    if last_mover == first_mover {
        return facing.unwrap_or(first_mover);
    }
    // The line has an even length, so it has either a move too many at its start or one at its end.
    let is_praised =
        tree[first_move].notes.glyphs.iter().any(|glyph| glyph.symbol().is_some_and(|sign| sign.starts_with('!')));
    let winner = tree.result().winner();
    let is_last_movers = match gainer(tree) {
        _ if is_praised => false,
        Some(gainer) => gainer == last_mover && (winner != Some(first_mover) || facing == Some(last_mover)),
        None => winner == Some(last_mover) && facing.is_none(),
    };
    if is_last_movers { last_mover } else { facing.unwrap_or(first_mover) }
}

/// A line of EPD is read as a position with its operations for a comment. This takes its `bm`, `am` and `dm`.
fn take_operations(exercise: &mut Exercise, epd: &Epd) {
    let position = *exercise.position();
    let best = epd.moves("bm", &position).unwrap_or_default();
    exercise.avoid = epd.moves("am", &position).unwrap_or_default();
    exercise.mate_in = epd.mate_in();
    exercise.is_open = best.is_empty() && exercise.mate_in.is_none() && !exercise.avoid.is_empty();
    // Other operations, such as `pv`, would give the answer away too.
    let comment = &mut exercise.tree[NodeId::ROOT].notes.comment;
    if comment.contains(';') || !best.is_empty() || exercise.is_open || exercise.mate_in.is_some() {
        comment.clear();
    }
    for mv in best {
        if let Ok(id) = exercise.tree.add(NodeId::ROOT, mv) {
            exercise.tree[id].notes.glyphs.push(Glyph::GOOD);
        }
    }
}
