//! Reviewing a record, and writing the review into it.
//!
//! ```
//! use rookroll_ai::review::Reviewer;
//! use rookroll_notation::GameTree;
//! use rookroll_session::review;
//!
//! let mut tree: GameTree = "1. f3 e5 2. g4 Qh4# 0-1".parse()?;
//! let mut reviewer = Reviewer::new();
//! reviewer.limits = Some(rookroll_ai::Limits::depth(4));
//! let reviewed = review::review(&reviewer, &tree, |_done, _all| {})?;
//! review::add_notes(&mut tree, &reviewed)?;
//! assert!(tree.main_line().any(|id| tree[id].notes.comment.contains("it allows mate in 1")));
//!
//! review::remove_notes(&mut tree);
//! assert!(tree.main_line().all(|id| tree[id].notes.is_empty()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod notes;
mod page;
mod record;
mod remarks;

use std::convert::Infallible;

use rookroll_ai::review::{Evaluator, Review, Reviewer};
use rookroll_core::{Chess, Game};
use rookroll_dice::PlayPly;
use rookroll_notation::GameTree;

pub(crate) use notes::{CLOSE, OPEN};
pub use notes::{add_notes, remove_notes};
pub use page::for_page;
pub use record::{GameReview, ReviewedMove, ReviewedSide};
pub use remarks::why;

/// Why a record cannot be reviewed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReviewError<E = Infallible> {
    /// The game is neither chess nor Dice Chess.
    #[error("there is no engine for this game")]
    UnknownGame,
    /// An outside engine failed.
    #[error(transparent)]
    Engine(E),
}

/// Reviews the main line. `progress` gets how much is done, and how much there is. With [`Reviewer::threads`] at 1,
/// no thread is started.
///
/// # Errors
///
/// If there is no engine for the game.
pub fn review(
    reviewer: &Reviewer,
    tree: &GameTree,
    progress: impl FnMut(usize, usize),
) -> Result<GameReview, ReviewError> {
    let review = review_by(reviewer, tree, |game, progress| Ok(reviewer.chess(game, progress)), progress)?;
    Ok(GameReview::new(tree, &review, reviewer.nodes(review.has_dice())))
}

/// As [`review`], with another engine for chess. Dice Chess is still reviewed by ours.
///
/// # Errors
///
/// If there is no engine for the game, or this one fails.
pub fn review_with<E: Evaluator>(
    reviewer: &Reviewer,
    engine: &mut E,
    tree: &GameTree,
    progress: impl FnMut(usize, usize),
) -> Result<GameReview, ReviewError<E::Error>> {
    let review = review_by(reviewer, tree, |game, progress| reviewer.chess_with(engine, game, progress), progress)?;
    Ok(GameReview::new(tree, &review, None))
}

fn review_by<E>(
    reviewer: &Reviewer,
    tree: &GameTree,
    mut review_chess: impl FnMut(&Game<Chess>, &mut dyn FnMut(usize, usize)) -> Result<Review, E>,
    mut progress: impl FnMut(usize, usize),
) -> Result<Review, ReviewError<E>> {
    if let Some(&start) = tree.start().dice() {
        let mut game = Game::new(start);
        for (id, mv) in tree.main_line().zip(tree.main_moves()) {
            game.play_ply(tree[id].rolls(), mv).map_err(|_| ReviewError::UnknownGame)?;
        }
        return Ok(reviewer.dice(&game, &[], progress));
    }
    let parts = between_null_moves(tree).ok_or(ReviewError::UnknownGame)?;
    let all = parts.iter().map(|part| part.positions().len()).sum();
    let mut done = 0;
    let mut whole: Option<Review> = None;
    for part in &parts {
        let review = review_chess(part, &mut |more, _| progress(done + more, all)).map_err(ReviewError::Engine)?;
        done += part.positions().len();
        match &mut whole {
            Some(whole) => whole.append_after_null_move(review),
            None => whole = Some(review),
        }
    }
    whole.ok_or(ReviewError::UnknownGame)
}

/// A record of chess may hold null moves, which a game cannot.
fn between_null_moves(tree: &GameTree) -> Option<Vec<Game<Chess>>> {
    let mut parts = vec![Game::new(*tree.start().chess()?)];
    for id in tree.main_line() {
        match tree[id].mv()? {
            mv if mv.is_pass() => parts.push(Game::new(*tree[id].position().chess()?)),
            mv => parts.last_mut()?.play_on(mv).ok()?,
        }
    }
    Some(parts)
}
