//! What a player's games show: the mistakes that cost most, and when they happen.
//!
//! ```
//! use rookroll_ai::{Limits, review::Reviewer};
//! use rookroll_coach::insights::{Insights, PlayedGame};
//! use rookroll_core::Color;
//!
//! let mut reviewer = Reviewer::new();
//! reviewer.limits = Some(Limits::nodes(1_000));
//! let mut games = Vec::new();
//! for number in 1..=3 {
//!     let mut game = PlayedGame::new(number, "1. f3 e5 2. g4 Qh4# 0-1".parse()?, Color::White);
//!     game.review = Some(rookroll_session::review::review(&reviewer, &game.tree, |_, _| {})?);
//!     games.push(game);
//! }
//! let insights = Insights::of(&games);
//! assert_eq!(insights.losses, 3);
//! assert_eq!(insights.weaknesses[0].kind.name(), "allows-mate");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod departures;
mod digest;
mod game;
mod latest;
mod months;
mod motif;
mod openings;
mod outcomes;
mod page;
mod rates;
mod survey;
mod weakness;
mod words;

use serde::Serialize;

use crate::repertoire::Findings;

pub use departures::GameDeparture;
pub use game::{Example, PlayedGame};
pub use latest::{Latest, Moment};
pub use months::Month;
pub use motif::Motif;
pub use openings::OpeningScore;
pub use outcomes::{Luck, WonPositions};
pub use rates::MistakeRate;
pub use survey::Survey;
pub use weakness::{Kind, Weakness};
pub use words::Remark;

/// The usual nodes for each position of a review. They are fewer than for one game, and enough to find its mistakes.
pub const NODES: u64 = 10_000;
/// How many of a player's latest games are usually taken.
pub const GAMES: usize = 100;

/// A difference is claimed only if it is this many standard errors wide. That is more than the usual two, as several
/// comparisons are made at once.
const CLEAR: f64 = 2.5;

/// What some games show about the player. Its JSON is what `rookroll insights --json` prints. Costs are in expected points.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Insights {
    /// How many games there are, finished or not.
    pub games: usize,
    /// How many the player won.
    pub wins: usize,
    /// How many were drawn.
    pub draws: usize,
    /// How many the player lost.
    pub losses: usize,
    /// How many of those were lost on time.
    pub lost_on_time: usize,
    /// How many games have a review. All that needs one comes from these alone.
    pub reviewed: usize,
    /// The kinds of mistake that are too frequent to be accidents, the most costly first.
    pub weaknesses: Vec<Weakness>,
    /// The other kinds, in the same order.
    pub rare_mistakes: Vec<Weakness>,
    /// How often the player errs in each phase of the game.
    pub phases: Vec<MistakeRate>,
    /// The same by the time that is left.
    pub clock: Vec<MistakeRate>,
    /// What became of won positions, in chess.
    pub won_positions: WonPositions,
    /// The score in each opening, the most costly first.
    pub openings: Vec<OpeningScore>,
    /// Each month's figures, in order.
    pub months: Vec<Month>,
    /// What the dice gave, if there are reviewed games of Dice Chess with a result.
    pub luck: Option<Luck>,
    /// Where each game left the repertoire, once one has been [added](Self::add_repertoire).
    pub departures: Vec<GameDeparture>,
    /// The same by position, the most frequent first.
    pub repertoire: Option<Findings>,
}

impl Insights {
    /// It searches nothing, so it can be made again whenever a review has come in.
    #[must_use]
    pub fn of(games: &[PlayedGame]) -> Self {
        let scoring = |points: f32| games.iter().filter(|game| game.points() == Some(points)).count();
        let (weaknesses, rare_mistakes) = weakness::all(games).into_iter().partition(Weakness::is_habit);
        Self {
            games: games.len(),
            wins: scoring(1.0),
            draws: scoring(0.5),
            losses: scoring(0.0),
            lost_on_time: games.iter().filter(|game| game.is_lost_on_time()).count(),
            reviewed: games.iter().filter(|game| game.own_review().is_some()).count(),
            weaknesses,
            rare_mistakes,
            phases: rates::by_phase(games),
            clock: rates::by_clock(games),
            won_positions: WonPositions::of(games),
            openings: openings::all(games),
            months: months::all(games),
            luck: Luck::of(games),
            departures: Vec::new(),
            repertoire: None,
        }
    }
}

/// For JSON: three decimals.
fn rounded(number: f32) -> f32 {
    (number * 1e3).round() / 1e3 + 0.0
}
