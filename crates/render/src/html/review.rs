//! A game's review, as the page takes it.

use rookroll_core::Move;

use crate::caption::signed;

/// What a review found in a game. Scores, luck and loss are in expected points, from 0 to 1.
///
/// ```
/// use rookroll_render::html::{Mark, Review, ReviewedPly, Totals};
///
/// let mut review = Review::new("White played better.", 0.5, Totals::new(None, 0.0), Totals::new(None, 0.4));
/// review.plies.push(ReviewedPly::new(0.52, None, 0.0));
/// review.plies.push(ReviewedPly::new(0.92, None, 0.4).marked(Mark::Blunder));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Review {
    /// The verdict, as a sentence.
    pub summary: String,
    /// White's winning chance before the first move.
    pub start: f32,
    /// White's totals.
    pub white: Totals,
    /// Black's totals.
    pub black: Totals,
    /// One entry for each ply of the main line.
    pub plies: Vec<ReviewedPly>,
}

impl Review {
    /// A review with no plies yet.
    #[must_use]
    pub fn new(summary: impl Into<String>, start: f32, white: Totals, black: Totals) -> Self {
        Self { summary: summary.into(), start, white, black, plies: Vec::new() }
    }
}

/// One player's sums over a game.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Totals {
    /// What the dice gave, in a game with dice.
    pub luck: Option<f32>,
    /// What the moves lost.
    pub loss: f32,
    /// How well the player chose, from 0 to 1.
    pub accuracy: Option<f32>,
}

impl Totals {
    /// Totals without an accuracy.
    #[must_use]
    pub const fn new(luck: Option<f32>, loss: f32) -> Self {
        Self { luck, loss, accuracy: None }
    }
}

/// What a review found in one ply.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ReviewedPly {
    /// White's winning chance after it.
    pub score: f32,
    /// What the roll gave the mover, if there was one and it is known.
    pub luck: Option<f32>,
    /// What the move lost.
    pub loss: f32,
    /// What stands out in the move and the roll.
    pub marks: Vec<Mark>,
    /// Why the move was bad, as a sentence.
    pub why: Option<String>,
    /// The line to show in its place, if there is one.
    pub better: Vec<Move>,
}

impl ReviewedPly {
    /// A ply without a mark.
    #[must_use]
    pub const fn new(score: f32, luck: Option<f32>, loss: f32) -> Self {
        Self { score, luck, loss, marks: Vec::new(), why: None, better: Vec::new() }
    }

    /// The same with one more mark.
    #[must_use]
    pub fn marked(mut self, mark: Mark) -> Self {
        self.marks.push(mark);
        self
    }

    /// Its figures, for the line under the board.
    pub(super) fn describe(&self) -> String {
        let luck = self.luck.map(|luck| format!("luck {}", signed(luck)));
        let figures = [Some(format!("White {:.0}%", self.score * 100.0)), luck, Some(format!("loss {:.2}", self.loss))];
        let marks = self.marks.iter().map(|mark| mark.words().1.to_owned());
        figures.into_iter().flatten().chain(marks).collect::<Vec<_>>().join(" · ")
    }
}

/// What stands out in a ply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mark {
    /// A small loss.
    Inaccuracy,
    /// A clear loss.
    Mistake,
    /// A great loss.
    Blunder,
    /// A very lucky roll.
    Lucky,
    /// A very unlucky roll.
    Unlucky,
}

impl Mark {
    pub(super) const ALL: [Self; 5] = [Self::Inaccuracy, Self::Mistake, Self::Blunder, Self::Lucky, Self::Unlucky];

    pub(super) const fn sign(self) -> &'static str {
        match self {
            Self::Inaccuracy => "?!",
            Self::Mistake => "?",
            Self::Blunder => "??",
            Self::Lucky => "lucky",
            Self::Unlucky => "unlucky",
        }
    }

    /// Its class in the page, and its name.
    pub(super) const fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Inaccuracy => ("inaccuracy", "inaccuracy"),
            Self::Mistake => ("mistake", "mistake"),
            Self::Blunder => ("blunder", "blunder"),
            Self::Lucky => ("lucky", "lucky roll"),
            Self::Unlucky => ("unlucky", "unlucky roll"),
        }
    }
}
