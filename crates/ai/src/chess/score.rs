//! Scores inside the search: centipawns, with mates beyond them.

use crate::Evaluation;

pub(super) const MAX_PLY: usize = 120;
/// Mate on the board. Each ply before it takes one off.
pub(super) const MATE: i32 = 31_000;
pub(super) const INFINITE: i32 = MATE + 1;
/// Every mate reaches this, and nothing else does.
pub(super) const DECISIVE: i32 = 30_000;
/// No evaluation reaches this, and every win by the endgame tables does.
pub(super) const PROVEN: i32 = 18_000;
/// A win by the endgame tables. Each ply before it takes one off.
pub(super) const WON_ENDING: i32 = 20_000;

pub(super) fn to_evaluation(score: i32) -> Evaluation {
    match score.abs() {
        ..PROVEN => Evaluation::Centipawns(score),
        size @ ..DECISIVE => {
            let win = Evaluation::TableWin((WON_ENDING - size).max(0) as u16);
            if score > 0 { win } else { -win }
        }
        size => Evaluation::Mate(score.signum() * ((MATE - size + 1) / 2)),
    }
}

/// Draws a score that fails high back towards beta, the more the shallower its search. A proven result stays.
#[inline(always)]
pub(super) fn temper(score: i32, beta: i32, depth: i32) -> i32 {
    if score > beta && score < PROVEN && beta > -PROVEN { (score * depth + beta) / (depth + 1) } else { score }
}

/// Counts a mate from a node so many plies further down; with negative `plies`, from further up.
#[inline(always)]
pub(super) fn seen_from(score: i32, plies: i32) -> i32 {
    if score.abs() >= DECISIVE { score + score.signum() * plies } else { score }
}
