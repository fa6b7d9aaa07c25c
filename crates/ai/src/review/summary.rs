//! What a review says about the game as a whole.

use rookroll_core::Color;

use super::{Mark, MoveReview, Review};
use crate::Level;

/// The least change of score that makes a turning point.
const TURNING: f32 = 0.1;

/// The least loss a decision for each grade: halfway, by ratio, between what that level and the next lose.
const GRADES: [(f32, Level); 4] =
    [(0.027, Level::Beginner), (0.015, Level::Casual), (0.007, Level::Club), (0.003, Level::Expert)];
/// How many times as much the levels lose by a turn of three dice.
const LOSS_WITH_THREE_DICE: f32 = 1.5;
const FEWEST_DECISIONS: usize = 5;

/// One player's totals in a reviewed game.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct SideReview {
    /// The sum of the luck of the rolls that are known.
    pub luck: f32,
    /// The sum of what the moves lost.
    pub loss: f32,
    /// From 0 to 1, over the moves that were not forced. The best move counts 1, and the count halves with each
    /// loss of 0.05 (0.025 in Dice Chess). A move weighs less the more the game is decided both with and without it.
    pub accuracy: Option<f32>,
    /// How many turns were not forced.
    pub decisions: usize,
    /// How many rolls have no known luck, and so are missing from the sum.
    pub unknown_rolls: usize,
    /// How many inaccuracies, mistakes and blunders there were.
    pub marks: [usize; 3],
}

impl MoveReview {
    fn accuracy(&self, has_dice: bool) -> f32 {
        let halvings = 4.0 * self.loss / Mark::Blunder.least_loss(has_dice);
        // 2^-halvings, by our own logistic function, which is the same on every machine.
        let share = crate::math::logistic(-halvings * std::f32::consts::LN_2);
        (share / (1.0 - share)).min(1.0)
    }

    /// How much was at stake: 1 if the game was level, or the move crossed that line, and near 0 if it was decided.
    fn weight(&self) -> f32 {
        let after = self.mover.pick(self.score, 1.0 - self.score);
        let most_open = 0.5_f32.max(after).min(after + self.loss);
        (4.0 * most_open * (1.0 - most_open)).powi(2).max(1e-3)
    }
}

impl Review {
    /// Whether the game is Dice Chess.
    #[must_use]
    pub fn has_dice(&self) -> bool {
        self.has_dice
    }

    /// One player's totals.
    #[must_use]
    pub fn side(&self, color: Color) -> SideReview {
        let mut side = SideReview::default();
        let mut weights = 0.0;
        let mut weighted_sum = 0.0;
        for reviewed in self.moves.iter().filter(|reviewed| reviewed.mover == color) {
            side.luck += reviewed.luck.unwrap_or(0.0);
            side.unknown_rolls += usize::from(reviewed.luck.is_none());
            side.loss += reviewed.loss;
            if let Some(mark) = reviewed.mark {
                side.marks[mark as usize] += 1;
            }
            if !reviewed.is_forced && !reviewed.continues_turn {
                side.decisions += 1;
                weights += reviewed.weight();
                weighted_sum += reviewed.weight() * reviewed.accuracy(self.has_dice);
            }
        }
        SideReview { accuracy: (side.decisions > 0).then(|| weighted_sum / weights), ..side }
    }

    /// The index of this player's marked move that lost most.
    #[must_use]
    pub fn worst_move(&self, color: Color) -> Option<usize> {
        let marked = self.moves.iter().enumerate().filter(|(_, turn)| turn.mover == color && turn.mark.is_some());
        marked.max_by(|(_, a), (_, b)| a.loss.total_cmp(&b.loss)).map(|(index, _)| index)
    }

    /// In Dice Chess, the level that loses as much for each decision as this player did. Fewer than five decisions
    /// earn no grade.
    #[must_use]
    pub fn grade(&self, color: Color) -> Option<Level> {
        let side = self.side(color);
        let scale = if self.has_three_dice { LOSS_WITH_THREE_DICE } else { 1.0 };
        let loss = side.loss / side.decisions as f32 / scale;
        let grade =
            GRADES.into_iter().find(|&(least_loss, _)| loss >= least_loss).map_or(Level::Master, |(_, level)| level);
        (self.has_dice && side.decisions >= FEWEST_DECISIONS).then_some(grade)
    }

    /// White's points (1, 0.5 or 0), less White's luck, plus Black's.
    #[must_use]
    pub fn adjusted(&self, white_points: f32) -> f32 {
        white_points - self.side(Color::White).luck + self.side(Color::Black).luck
    }

    /// How far White's score changed in the turn with this index, roll and move together.
    #[must_use]
    pub fn swing(&self, index: usize) -> Option<f32> {
        let after = self.moves.get(index)?.score;
        Some(after - index.checked_sub(1).map_or(self.start, |earlier| self.moves[earlier].score))
    }

    /// The indexes of up to three turns that changed the score most, and by at least 0.1, in the game's order.
    #[must_use]
    pub fn turning_points(&self) -> Vec<usize> {
        let size = |index: &usize| self.swing(*index).map_or(0.0, f32::abs);
        // In chess, only a null move changes the score without a loss.
        let counts = |index: &usize| size(index) >= TURNING && (self.has_dice || self.moves[*index].mark.is_some());
        let mut turns: Vec<usize> = (0..self.moves.len()).filter(counts).collect();
        turns.sort_by(|a, b| size(b).total_cmp(&size(a)));
        turns.truncate(3);
        turns.sort_unstable();
        turns
    }
}
