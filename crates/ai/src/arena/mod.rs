//! Matches between two players, in either game: test a bot of your own against ours.
//!
//! Games come in pairs with the colours swapped. Both games of a pair have the same opening, and each colour has the
//! same dice. A draw that may be claimed is drawn.
//!
//! ```
//! use std::ops::ControlFlow;
//! use rookroll_ai::arena::{Choice, EnginePlayer, Match, Player, PlayerError, Seats, Turn};
//! use rookroll_ai::{DiceEngine, Limits};
//! use rookroll_core::Game;
//! use rookroll_dice::{DiceChess, Rule};
//!
//! struct FirstMove;
//!
//! impl Player<DiceChess> for FirstMove {
//!     fn choose(&mut self, turn: &Turn<'_, DiceChess>) -> Result<Choice, PlayerError> {
//!         Ok(turn.choices[0].into())
//!     }
//! }
//!
//! let ours = EnginePlayer::new(DiceEngine::new(), Limits::depth(1));
//! let seats: Seats<DiceChess> = [Box::new(ours), Box::new(FirstMove)];
//! let contest = Match::new(vec![Game::new(DiceChess::new(Rule::Reroll))], 40);
//! let standing = contest.play(&mut [seats], |_, _| ControlFlow::Continue(()));
//! assert!(standing.wins > 30);
//! ```

mod openings;
mod player;
mod referee;
mod standing;
mod tournament;

use std::{num::NonZero, ops::ControlFlow, time::Duration};

use rookroll_core::{Chess, Color, Game, Position};
use rookroll_dice::{DiceChess, Face};

pub use openings::random_opening;
pub use player::{Choice, EnginePlayer, Player, PlayerError, RandomPlayer, Turn};
pub use standing::{Sprt, Standing};
pub use tournament::{Placing, Tournament};

use crate::{DiceEngine, Stop, parallel};

/// The first and the second player of a match, for one thread.
pub type Seats<P> = [Box<dyn Player<P>>; 2];

/// A game that matches can be played in. Only this crate implements it.
pub trait Playable: Position + sealed::Sealed {
    /// The position as one of Dice Chess, if turns start with a roll.
    fn as_dice(&self) -> Option<&DiceChess>;
}

impl Playable for Chess {
    fn as_dice(&self) -> Option<&DiceChess> {
        None
    }
}

impl Playable for DiceChess {
    fn as_dice(&self) -> Option<&DiceChess> {
        Some(self)
    }
}

mod sealed {
    use rookroll_core::{Chess, Position};
    use rookroll_dice::DiceChess;

    use super::{Match, Played, Seats, referee};
    use crate::DiceEngine;

    pub trait Sealed: Position {
        fn as_chess(&self) -> Option<&Chess> {
            None
        }

        /// Plays one game. Each impl has the referee compiled here, so its speed does not depend on the caller's crate.
        fn referee(
            terms: &Match<Self>,
            index: usize,
            seats: &mut Seats<Self>,
            judge: &mut DiceEngine,
        ) -> Option<Played<Self>>;
    }

    impl Sealed for Chess {
        fn as_chess(&self) -> Option<&Chess> {
            Some(self)
        }

        fn referee(
            terms: &Match<Self>,
            index: usize,
            seats: &mut Seats<Self>,
            judge: &mut DiceEngine,
        ) -> Option<Played<Self>> {
            referee::play(terms, index, seats, judge)
        }
    }

    impl Sealed for DiceChess {
        fn referee(
            terms: &Match<Self>,
            index: usize,
            seats: &mut Seats<Self>,
            judge: &mut DiceEngine,
        ) -> Option<Played<Self>> {
            referee::play(terms, index, seats, judge)
        }
    }
}

/// The terms of a match.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Match<P: Position> {
    /// The pairs start from these in turn. With none, no game is played.
    pub openings: Vec<Game<P>>,
    /// How many games to play.
    pub games: usize,
    /// Fixes the dice, and the seed that the players are given for each game.
    pub seed: u64,
    /// Each player's time for the game, and what each turn adds.
    pub clock: Option<(Duration, Duration)>,
    /// With a clock, a player gets its time again after every so many moves. Those of the opening do not count.
    pub moves_per_period: Option<NonZero<u32>>,
    /// In chess, end a game once both players have long agreed that it is won or dead level.
    pub adjudicate: bool,
    /// Ends the match from another thread. The games under way are dropped, and every finished one counts.
    pub stop: Stop,
}

/// A finished game of a match.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Played<P: Position> {
    /// Its number, from 1.
    pub number: usize,
    /// The colour of the first player.
    pub first: Color,
    /// The moves, the opening's included. It has an outcome.
    pub game: Game<P>,
    /// For each move, its rolls. There are none in chess or after the first move of a turn, and an opening has only those
    /// that it was played with.
    pub rolls: Vec<Vec<Face>>,
    /// In Dice Chess, White's luck less Black's, in points.
    pub luck: Option<f32>,
    /// What the loser did, if the game was forfeited.
    pub complaint: Option<String>,
}

impl<P: Playable> Match<P> {
    /// A match without clocks, on seed 0.
    #[must_use]
    pub fn new(openings: Vec<Game<P>>, games: usize) -> Self {
        Self { openings, games, seed: 0, clock: None, moves_per_period: None, adjudicate: false, stop: Stop::new() }
    }

    /// Plays the match, on a thread for each pair of seats. `on_game` gets the games in order, with the standing so
    /// far, and may end the match early. The number of threads does not change the games.
    pub fn play(
        &self,
        seats: &mut [Seats<P>],
        mut on_game: impl FnMut(&Played<P>, &Standing) -> ControlFlow<()>,
    ) -> Standing {
        let mut tables: Vec<_> = seats.iter_mut().map(|seats| (seats, DiceEngine::new())).collect();
        let mut standing = Standing::default();
        let mut dropped = 0;
        let under_way = tables.len();
        parallel::in_order(
            &mut tables,
            if self.openings.is_empty() { 0 } else { self.games },
            |(seats, judge), index| P::referee(self, index, seats, judge),
            |played| match played {
                Some(played) => {
                    standing.add(&played);
                    on_game(&played, &standing)
                }
                // Each table drops at most one game before the last that was finished.
                None if dropped < under_way => {
                    dropped += 1;
                    ControlFlow::Continue(())
                }
                None => ControlFlow::Break(()),
            },
        );
        standing
    }
}
