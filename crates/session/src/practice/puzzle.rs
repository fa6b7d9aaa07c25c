//! A record as a puzzle: whose it is, and where it starts.

use rookroll_core::{Color, Move, Position};
use rookroll_dice::Turn;
use rookroll_notation::{Epd, GameTree, Glyph, NodeId};

use super::exercise::orientation;
use super::{Exercise, Kind};
use crate::play::Settings;
use crate::recorded::{self, RecordedTurn};
use crate::{Situation, line, review};

/// A line that wins so many pawns' worth of material shows whose puzzle it is.
const CLEAR_GAIN: i64 = 2;

pub(super) fn exercise(tree: &GameTree) -> Option<Exercise> {
    let mut tree = tree.clone();
    review::remove_notes(&mut tree);
    let solver = solver(&tree);
    let is_solvers = |&id: &NodeId| recorded::mover(&tree, id) == Some(solver) && tree[id].mv() != Some(Move::PASS);
    let (start, rolls) = match tree.main_line().find(is_solvers) {
        Some(id) => (tree[id].parent()?, line::roll_of(&tree, id)),
        None if tree.end() == NodeId::ROOT => {
            (NodeId::ROOT, line::standing(tree.start(), &Settings::new(0).resumed(&tree).ok()?.rolls))
        }
        None => return None,
    };
    let position = tree[start].position();
    if Situation::new(position, &rolls).awaits_roll() || position.outcome().is_some() {
        return None;
    }
    let epd = Epd::of_game(&tree);
    let mut exercise = Exercise::new(Kind::Puzzle, tree, start, rolls);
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
    let Some(last_mover) = recorded::mover(tree, tree.end()) else { return first_mover };
    let Some(&first_turn) = RecordedTurn::all_from(tree, NodeId::ROOT).first() else { return first_mover };
    let facing = orientation(&tree.tags);
    if let Some(winner) = tree.outcome(tree.end()).and_then(|outcome| outcome.winner) {
        return winner;
    }
    if is_tagged(tree) {
        return last_mover;
    }
    if first_turn.any(tree, line::is_marked_mistake) {
        return !first_mover;
    }
    if last_mover == first_mover {
        return facing.unwrap_or(first_mover);
    }
    // The line has an even number of turns, so it has either one too many at its start or at its end.
    let is_praised = first_turn.any(tree, |tree, id| {
        tree[id].notes.glyphs.iter().any(|glyph| glyph.symbol().is_some_and(|sign| sign.starts_with('!')))
    });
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
    exercise.avoid = epd.moves("am", &position).unwrap_or_default().into_iter().map(Turn::from).collect();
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
