//! The chances of a win, a draw and a loss.

use crate::Line;

impl Line {
    /// The chances in chess of a win, a draw and a loss, in thousandths that add up to 1,000.
    ///
    /// They come to the [expected points](Self::score). How those split is a model: a game counts as two trials, and
    /// is drawn if each side takes one, so half of all level positions are drawn.
    ///
    /// ```
    /// use rookroll_ai::{Evaluation, Line};
    /// use rookroll_core::Move;
    ///
    /// let line = |evaluation| Line::new(Move::PASS, Vec::new(), evaluation);
    /// assert_eq!(line(Evaluation::Centipawns(0)).win_draw_loss(), [250, 500, 250]);
    /// assert_eq!(line(Evaluation::Mate(-2)).win_draw_loss(), [0, 0, 1000]);
    /// ```
    #[must_use]
    #[doc(alias = "wdl")]
    pub fn win_draw_loss(&self) -> [u16; 3] {
        let both_trials = |chance: f32| (1_000.0 * chance * chance + 0.5) as u16;
        let win = both_trials(self.score);
        let loss = both_trials(1.0 - self.score);
        [win, 1_000u16.saturating_sub(win + loss), loss]
    }
}
