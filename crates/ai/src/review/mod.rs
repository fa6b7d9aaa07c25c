//! Reviewing a game: what each move lost, and what each roll gave.
//!
//! ```
//! use rookroll_ai::Limits;
//! use rookroll_ai::review::{Mark, Reviewer};
//! use rookroll_core::{Chess, Color, Game};
//!
//! let mut game = Game::new(Chess::new());
//! for uci in ["f2f3", "e7e5", "g2g4", "d8h4"] {
//!     game.play_uci(uci)?;
//! }
//! let mut reviewer = Reviewer::new();
//! reviewer.limits = Some(Limits::depth(5));
//! let review = reviewer.chess(&game, |_done, _all| {});
//! assert_eq!(review.moves[2].mark, Some(Mark::Blunder));
//! assert!(review.side(Color::White).loss > review.side(Color::Black).loss);
//! # Ok::<(), rookroll_core::GameError>(())
//! ```

mod chess;
#[cfg(feature = "dice")]
mod dice;
mod evaluator;
mod flaw;
mod flaw_kind;
mod mark;
mod sentence;
mod summary;

use std::{num::NonZero, thread};

use rookroll_core::{Color, Move};

#[cfg(feature = "dice")]
pub use dice::Threat;
pub use evaluator::Evaluator;
pub use flaw::Flaw;
pub use flaw_kind::FlawKind;
pub use mark::Mark;
pub use summary::SideReview;

use crate::{Curve, Evaluation, Limits, Line, Stop};

/// For the first search of each position. Most moves are in no doubt after it, and the others get more.
const CHESS_NODES: u64 = 11_000;
const DICE_NODES: u64 = 120_000;

/// How to review.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reviewer {
    /// For each position. The default is a number of nodes, so that a review always comes out the same. In chess, the
    /// moves whose verdict is in doubt get more.
    pub limits: Option<Limits>,
    /// How many positions to search at once. It does not change the review.
    pub threads: usize,
    /// Hurries a review to its end, from its callback or another thread. The moves that are left get only a glance.
    pub stop: Stop,
    /// Endgame tables for our own chess engine.
    #[cfg(feature = "syzygy")]
    pub tablebase: Option<std::sync::Arc<crate::syzygy::Tablebase>>,
}

impl Reviewer {
    /// A reviewer with the default limits, on all cores.
    #[must_use]
    pub fn new() -> Self {
        Self {
            limits: None,
            threads: thread::available_parallelism().map_or(1, NonZero::get),
            stop: Stop::new(),
            #[cfg(feature = "syzygy")]
            tablebase: None,
        }
    }

    /// The nodes that each position gets at first, in Dice Chess or in chess, if there is no other limit.
    #[must_use]
    pub fn nodes(&self, has_dice: bool) -> Option<u64> {
        match &self.limits {
            Some(Limits { depth: None, time: None, clock: None, mate: None, nodes, .. }) => *nodes,
            Some(_) => None,
            None => Some(if has_dice { DICE_NODES } else { CHESS_NODES }),
        }
    }

    fn limits_or(&self, nodes: u64) -> Limits {
        let limits = self.limits.clone().unwrap_or_else(|| Limits::nodes(nodes));
        Limits { moves: Vec::new(), lines: 1, stop: self.stop.or(&limits.stop), ..limits }
    }
}

impl Default for Reviewer {
    fn default() -> Self {
        Self::new()
    }
}

/// A reviewed game. Scores, luck and loss are in expected points; in chess, by [`Curve::Human`].
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Review {
    /// White's score before the first move.
    pub start: f32,
    /// One for each move.
    pub moves: Vec<MoveReview>,
    /// The number of the first move, and whose it is.
    first_number: u32,
    first_mover: Color,
    /// Whether the game has dice.
    has_dice: bool,
    /// Whether they are three, so that a turn decides more.
    #[cfg_attr(feature = "serde", serde(default))]
    has_three_dice: bool,
}

impl Review {
    /// Joins on the review of the rest of a chess record, which goes on after a null move. That counts as forced.
    pub fn append_after_null_move(&mut self, rest: Self) {
        let mover = rest.first_mover;
        let evaluation = Curve::Human.evaluation(mover.pick(1.0 - rest.start, rest.start));
        let null = Line { mv: Move::PASS, replies: Vec::new(), score: Curve::Human.score(evaluation), evaluation };
        self.moves.push(MoveReview { score: rest.start, ..MoveReview::compare(!mover, &null, &null, true, false) });
        self.moves.extend(rest.moves);
    }
}

/// A reviewed move.
///
/// With three dice a turn is judged as a whole. Its first move has the turn's luck, loss, mark and flaw, and the others
/// have none.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct MoveReview {
    /// Who moved.
    pub mover: Color,
    /// The move.
    pub played: Move,
    /// Whether it is a later move of a turn.
    #[cfg_attr(feature = "serde", serde(default))]
    pub continues_turn: bool,
    /// The best move or turn for the roll, with its line and the mover's score. It is the one played if that lost
    /// nothing.
    pub best: Line,
    /// With one die the roll: as recorded, or the only one that allows the move. Otherwise it is unknown.
    #[cfg(feature = "dice")]
    pub roll: Option<rookroll_dice::Face>,
    /// The same for any number of dice.
    #[cfg(feature = "dice")]
    #[cfg_attr(feature = "serde", serde(default))]
    pub dice: Option<rookroll_dice::Dice>,
    /// The mover's score after the best move for the roll, less the average of that over the rolls that could have
    /// come. It is 0 in chess, and `None` where the roll is unknown, unless every face that allows the move gives the same choices.
    pub luck: Option<f32>,
    /// The mover's score after the best move, less that after the move played. It is never negative. Where the roll is
    /// unknown, it is judged by the face that is kindest to the player.
    pub loss: f32,
    /// White's score after the move's turn.
    pub score: f32,
    /// The same as a chess GUI shows it. A mate is counted from after the move, unless the move itself wins.
    pub evaluation: Evaluation,
    /// Whether there was no other choice.
    pub is_forced: bool,
    /// How bad the move was, if it was bad enough to mark.
    pub mark: Option<Mark>,
    /// Why it was bad, if there are plain words for that. Only a marked move has one, or one that misses or allows a
    /// short mate.
    pub flaw: Option<Flaw>,
    /// In chess, the best play after a move that lost something, starting with the opponent's reply.
    pub refutation: Vec<Move>,
}

impl MoveReview {
    /// The luck, either way, that makes a roll very lucky or very unlucky.
    pub const GREAT_LUCK: f32 = 0.15;

    /// The luck, if it is great either way.
    #[must_use]
    pub fn great_luck(&self) -> Option<f32> {
        self.luck.filter(|luck| luck.abs() >= Self::GREAT_LUCK)
    }

    /// Compares the move played with the best, both as the mover sees them. There is no luck yet.
    fn compare(mover: Color, played: &Line, best: &Line, is_forced: bool, has_dice: bool) -> Self {
        let is_best = played.mv == best.mv && (!has_dice || played.replies == best.replies);
        let loss = if is_forced || is_best { 0.0 } else { (best.score - played.score).max(0.0) };
        let evaluation = match played.evaluation {
            // The line counts the move itself.
            Evaluation::Mate(moves @ 2..) => Evaluation::Mate(moves - 1),
            other => other,
        };
        Self {
            mover,
            played: played.mv,
            #[cfg(feature = "dice")]
            roll: None,
            #[cfg(feature = "dice")]
            dice: None,
            continues_turn: false,
            luck: Some(0.0),
            loss,
            score: mover.pick(played.score, 1.0 - played.score),
            evaluation: mover.pick(evaluation, -evaluation),
            is_forced,
            mark: Mark::of_loss(loss, has_dice),
            flaw: None,
            refutation: if loss > 0.0 && !has_dice { played.replies.clone() } else { Vec::new() },
            best: if loss > 0.0 { best.clone() } else { played.clone() },
        }
    }
}
