//! A game's review, as the page takes it.

use rookroll_core::Move;
use rookroll_notation::Glyph;

use super::json::Object;

/// What a review found in a game. Scores, luck and loss are in expected points, from 0 to 1.
///
/// ```
/// use rookroll_render::html::{Badge, Review, ReviewedPly, Totals};
///
/// let mut review = Review::new("White played better.", 0.5, Totals::new(None, 0.0), Totals::new(None, 0.4));
/// review.plies.push(ReviewedPly::new(0.52, None, 0.0));
/// review.plies.push(ReviewedPly::new(0.92, None, 0.4).marked(Badge::Blunder));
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

    /// What it says of the whole game. The rest goes with each move.
    pub(super) fn verdict(&self) -> Object {
        let mut verdict = Object::default();
        verdict.text("summary", &self.summary);
        for (side, totals) in [("White", self.white), ("Black", self.black)] {
            let mut figures = Object::default();
            figures.number("luck", totals.luck);
            figures.number("loss", Some(totals.loss));
            figures.number("accuracy", totals.accuracy);
            verdict.add(side, figures);
        }
        verdict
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
    pub marks: Vec<Badge>,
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
    pub fn marked(mut self, mark: Badge) -> Self {
        self.marks.push(mark);
        self
    }

    pub(super) fn add_figures(&self, extras: &mut Object) {
        extras.number("chance", Some(self.score));
        extras.number("luck", self.luck);
        extras.number("loss", Some(self.loss));
        extras.text("why", self.why.as_deref().unwrap_or_default());
        let roll = self.marks.iter().find(|badge| matches!(badge, Badge::Lucky | Badge::Unlucky));
        extras.text("fortune", roll.map_or("", |badge| badge.name()));
    }
}

/// What stands out in a ply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Badge {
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

impl Badge {
    pub(super) const ALL: [Self; 5] = [Self::Inaccuracy, Self::Mistake, Self::Blunder, Self::Lucky, Self::Unlucky];

    /// The badge that says the same as `?!`, `?` or `??`.
    pub(super) const fn of_glyph(glyph: Glyph) -> Option<Self> {
        match glyph.0 {
            6 => Some(Self::Inaccuracy),
            2 => Some(Self::Mistake),
            4 => Some(Self::Blunder),
            _ => None,
        }
    }

    /// Its name in the page's data.
    pub(super) const fn name(self) -> &'static str {
        match self {
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
            Self::Lucky => "lucky",
            Self::Unlucky => "unlucky",
        }
    }
}
