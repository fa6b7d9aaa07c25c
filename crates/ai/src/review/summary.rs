//! What a review says about the game as a whole.

use rookroll_core::Color;

use super::{Mark, Review};

/// The least change of score that makes a turning point.
const TURNING: f32 = 0.1;
/// A smaller difference in luck or loss is not worth a word.
const NOTABLE: f32 = 0.03;

/// One player's totals in a reviewed game.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SideReview {
    /// The sum of the luck of the rolls that are known.
    pub luck: f32,
    /// The sum of what the moves lost.
    pub loss: f32,
    /// From 0 to 1, over the moves that were not forced: the best move counts 1, a blunder 0, and the others in
    /// proportion to their loss.
    pub accuracy: Option<f32>,
    /// How many moves were not forced.
    pub decisions: usize,
    /// How many rolls are unknown, and so missing from the luck.
    pub unknown_rolls: usize,
    /// How many inaccuracies, mistakes and blunders there were.
    pub marks: [usize; 3],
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
        let (mut side, mut merit) = (SideReview::default(), 0.0);
        for reviewed in self.moves.iter().filter(|reviewed| reviewed.mover == color) {
            side.luck += reviewed.luck.unwrap_or(0.0);
            side.unknown_rolls += usize::from(reviewed.luck.is_none());
            side.loss += reviewed.loss;
            if let Some(mark) = reviewed.mark {
                side.marks[mark as usize] += 1;
            }
            if !reviewed.is_forced {
                side.decisions += 1;
                merit += (1.0 - reviewed.loss / Mark::Blunder.least_loss(self.has_dice)).max(0.0);
            }
        }
        SideReview { accuracy: (side.decisions > 0).then(|| merit / side.decisions as f32), ..side }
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
        // In chess, a swing that no mistake explains is only the engine seeing further.
        let counts = |index: &usize| size(index) >= TURNING && (self.has_dice || self.moves[*index].mark.is_some());
        let mut turns: Vec<usize> = (0..self.moves.len()).filter(counts).collect();
        turns.sort_by(|a, b| size(b).total_cmp(&size(a)));
        turns.truncate(3);
        turns.sort_unstable();
        turns
    }

    /// The game in a sentence, such as "White won, but Black played better: the dice gave White 0.71 of a point."
    /// Give White's points if the game has a result.
    #[must_use]
    pub fn sentence(&self, white_points: Option<f32>) -> String {
        let (white, black) = (self.side(Color::White), self.side(Color::Black));
        let ahead = |lead: f32| (lead.abs() >= NOTABLE).then_some(if lead > 0.0 { Color::White } else { Color::Black });
        let winner = white_points.and_then(|points| ahead(points - 0.5));
        let result = match (white_points, winner) {
            (None, _) => "The game has no result".to_owned(),
            (_, None) => "The game was drawn".to_owned(),
            (_, Some(winner)) => format!("{winner} won"),
        };
        let play = match ahead(black.loss - white.loss) {
            _ if white.decisions + black.decisions == 0 => return format!("{result}, and there is no move to judge."),
            _ if white.decisions == 0 || black.decisions == 0 => String::new(),
            None => ", and both played about equally well".to_owned(),
            better if better == winner => " and played better".to_owned(),
            Some(better) => format!(", {} {better} played better", if white_points.is_some() { "but" } else { "and" }),
        };
        let (gift, unknown) = (white.luck - black.luck, white.unknown_rolls + black.unknown_rolls);
        let dice = if unknown > 0 { "the known rolls" } else { "the dice" };
        let cause = match ahead(gift) {
            _ if !self.has_dice => format!("White's moves lost {:.2} points and Black's {:.2}", white.loss, black.loss),
            None => format!("{dice} favoured neither"),
            Some(lucky) => format!(
                "{dice} gave {lucky} {:.2} {}",
                gift.abs(),
                if gift.abs() < 0.995 { "of a point" } else { "points" }
            ),
        };
        let despite = self.has_dice && winner.is_some() && ahead(gift) == winner.map(|winner| !winner);
        format!("{result}{play}{} {cause}.", if despite { ", though" } else { ":" })
    }
}
