//! The luck and the loss of one turn.

use rookroll_core::{Move, Position};
use rookroll_dice::{Dice, DiceChess, Rule};

use super::flaws;
use crate::dice::{one_face, rolled};
use crate::review::{DICE_NODES, MoveReview};
use crate::{DiceEngine, FaceReport, Limits, Line, Survey};

/// A position whose rolls have been valued.
pub(super) struct Judge<'a> {
    engine: &'a mut DiceEngine,
    position: DiceChess,
    limits: &'a Limits,
    survey: Survey,
}

/// A roll that allows the turn.
struct Case {
    rolled: DiceChess,
    best: Line,
}

impl<'a> Judge<'a> {
    pub(super) fn new(engine: &'a mut DiceEngine, position: &DiceChess, limits: &'a Limits) -> Self {
        let position = if position.rule() == Rule::Three { *position } else { position.without_dice() };
        // A second turn for each of 56 rolls takes most of a second. The luck averages zero at any depth.
        let depth = if position.rule() == Rule::Three { Some(1) } else { limits.depth };
        let survey = engine.survey(&position, &Limits { depth, ..limits.clone() }, |_| {});
        Self { engine, position, limits, survey }
    }

    /// The mover's score before the roll.
    pub(super) fn score(&self) -> f32 {
        self.survey.score
    }

    /// Only an illegal turn, which no game holds, has no review.
    pub(super) fn review(&mut self, roll: Option<Dice>, moves: &[Move]) -> Option<MoveReview> {
        let cases = self.cases(roll, moves);
        // A turn is worth the same on any roll, so the kindest is the one whose best turn is worst.
        let choices = |case: &Case| case.rolled.legal_moves();
        let kindness =
            |a: &&Case, b: &&Case| a.best.score.total_cmp(&b.best.score).then(choices(a).len().cmp(&choices(b).len()));
        let kindest = cases.iter().min_by(kindness)?;
        let rolled = &kindest.rolled;
        let (played, best) = match rolled.rule() {
            Rule::Three => self.weigh_turn(rolled, moves)?,
            _ => (self.weigh_move(kindest, *moves.first()?)?, kindest.best.clone()),
        };
        let compared = MoveReview::compare(rolled.turn(), &played, &best, is_forced(rolled), true);
        let flaw = compared.mark.and_then(|_| flaws::find(rolled, &whole(&played), &whole(&best)));
        // Rolls that give the same choices, as all dead ones do, bring the same luck. So it needs no roll.
        let is_like_kindest = |case: &Case| choices(case) == choices(kindest);
        let luck = self.survey.luck(rolled.unspent()).filter(|_| cases.iter().all(is_like_kindest));
        let known = Some(rolled).filter(|_| cases.len() == 1);
        Some(MoveReview { roll: known.and_then(one_face), dice: known.map(DiceChess::unspent), luck, flaw, ..compared })
    }

    /// The roll that came if it allows the moves, and otherwise all that do.
    fn cases(&self, roll: Option<Dice>, moves: &[Move]) -> Vec<Case> {
        let allowing = |report: &FaceReport| {
            let rolled = rolled(&self.position, report.roll).filter(|rolled| after(rolled, moves).is_some())?;
            Some(Case { rolled, best: report.best.clone() })
        };
        match roll.and_then(|roll| self.survey.of_roll(roll)).and_then(allowing) {
            Some(case) => vec![case],
            None => self.survey.faces.iter().filter_map(allowing).collect(),
        }
    }

    /// The line of a turn of one move, as deep as the survey.
    fn weigh_move(&mut self, case: &Case, mv: Move) -> Option<Line> {
        if case.best.mv == mv {
            return Some(case.best.clone());
        }
        // Where every best move ends the game, the survey goes far deeper than any other move could be searched.
        let limits = self.to_depth(self.survey.depth, self.survey.nodes);
        self.engine.compare(&case.rolled, Dice::NONE, &[vec![mv]], &limits).lines.pop()
    }

    /// The lines of the turn played and of the best, with three dice. Both are searched equally deep.
    fn weigh_turn(&mut self, rolled: &DiceChess, moves: &[Move]) -> Option<(Line, Line)> {
        let mut played = moves.to_vec();
        let reached = after(rolled, moves)?;
        if reached.is_within_turn() {
            played.extend(self.engine.search(&reached, Dice::NONE, self.limits, |_| {}).best()?.moves());
        }
        let report = self.engine.search(rolled, Dice::NONE, self.limits, |_| {});
        let best = report.best()?;
        if after(rolled, &played)?.key() == after(rolled, &whole(best))?.key() {
            let same = Line { mv: played[0], replies: played[1..].to_vec(), ..best.clone() };
            return Some((same.clone(), same));
        }
        // A turn that takes the king is searched to any depth at no cost, and the other is not.
        let depth = if best.score == 1.0 { report.depth.min(2) } else { report.depth };
        let limits = self.to_depth(depth, report.nodes);
        let lines = self.engine.compare(rolled, Dice::NONE, &[played.clone(), whole(best)], &limits).lines;
        Some((lines.iter().find(|line| whole(line) == played)?.clone(), lines.first()?.clone()))
    }

    /// Limits that reach this depth again, unless that takes far more than so many nodes.
    fn to_depth(&self, depth: u32, nodes: u64) -> Limits {
        let nodes = Some(nodes.max(DICE_NODES).saturating_mul(4));
        Limits { nodes, stop: self.limits.stop.clone(), ..Limits::depth(depth) }
    }
}

fn whole(line: &Line) -> Vec<Move> {
    line.moves().collect()
}

/// The position after moves that begin or make up the turn, if they are legal.
pub(super) fn after(rolled: &DiceChess, moves: &[Move]) -> Option<DiceChess> {
    let play = |position: DiceChess, &mv: &Move| position.after(mv).ok().filter(|_| position.is_within_turn());
    moves.iter().try_fold(*rolled, play).filter(|_| !moves.is_empty())
}

/// Whether every turn leads to one position.
fn is_forced(rolled: &DiceChess) -> bool {
    fn agree(position: &DiceChess, end: &mut Option<u64>) -> bool {
        if !position.is_within_turn() {
            return *end.get_or_insert(position.key()) == position.key();
        }
        position.legal_moves().iter().all(|&mv| agree(&position.after_unchecked(mv), end))
    }
    agree(rolled, &mut None)
}
