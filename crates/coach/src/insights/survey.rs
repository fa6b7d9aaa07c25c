//! A player's games while their reviews come in.

use rookroll_library::{Error, Library};
use rookroll_session::practice::{Exercise, Repertoire};
use rookroll_session::review::GameReview;

use super::{Insights, PlayedGame, departures};
use crate::repertoire::Findings;

/// Some games of a player's, with the reviews that a library has of them.
///
/// The caller reviews the [`next`](Self::next) game on a thread of its choice and [keeps](Self::keep) the review, until
/// none is left. It may ask for the [`insights`](Self::insights) at any time.
#[derive(Clone, Debug, Default)]
pub struct Survey {
    games: Vec<PlayedGame>,
    /// The indexes of the games that lack a review. The last is next.
    waiting: Vec<usize>,
}

impl Survey {
    /// Takes games, the oldest first. A kept review serves if it had at least so many nodes.
    ///
    /// # Errors
    ///
    /// If the library cannot be read.
    pub fn new(mut games: Vec<PlayedGame>, nodes: u64, library: &Library) -> Result<Self, Error> {
        let mut waiting = Vec::new();
        for (index, game) in games.iter_mut().enumerate() {
            game.review = library.review(&game.tree)?;
            if game.needs_review(nodes) {
                waiting.push(index);
            }
        }
        Ok(Self { games, waiting })
    }

    /// The games, the oldest first.
    #[must_use]
    pub fn games(&self) -> &[PlayedGame] {
        &self.games
    }

    /// How many games are yet to be reviewed.
    #[must_use]
    pub fn waiting(&self) -> usize {
        self.waiting.len()
    }

    /// The latest game that is yet to be reviewed.
    #[must_use]
    pub fn next(&self) -> Option<&PlayedGame> {
        self.waiting.last().map(|&index| &self.games[index])
    }

    /// Takes the review of the [`next`](Self::next) game, and puts it into the library.
    ///
    /// # Errors
    ///
    /// If the library cannot be written. The review then still counts here.
    pub fn keep(&mut self, review: GameReview, library: &mut Library) -> Result<(), Error> {
        let Some(index) = self.waiting.pop() else { return Ok(()) };
        let game = &mut self.games[index];
        let review = game.review.insert(review);
        library.put_review(&game.tree, review)
    }

    /// Leaves the [`next`](Self::next) game without a review.
    pub fn skip(&mut self) {
        self.waiting.pop();
    }

    /// Leaves all games without a review that have more than so many plies.
    pub fn skip_longer_than(&mut self, plies: usize) {
        self.waiting.retain(|&index| self.games[index].tree.main_line().count() <= plies);
    }

    /// The positions in which the player made a mistake or a blunder, to practise.
    pub fn mistakes(&self) -> impl Iterator<Item = Exercise> {
        self.games.iter().flat_map(PlayedGame::mistakes)
    }

    /// Where the games left a repertoire, by position.
    #[must_use]
    pub fn departures(&self, repertoire: &Repertoire) -> Findings {
        departures::by_position(&self.games, repertoire)
    }

    /// What the games show so far, and where they left a repertoire.
    #[must_use]
    pub fn insights(&self, repertoire: Option<&Repertoire>) -> Insights {
        let mut insights = Insights::of(&self.games);
        if let Some(repertoire) = repertoire {
            insights.add_repertoire(&self.games, repertoire);
        }
        insights
    }
}
