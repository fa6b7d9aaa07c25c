//! Finding the positions that a run of practice sets.

use rookroll_core::Color;
use rookroll_library::Library;
use rookroll_notation::GameTree;
use rookroll_query::{Query, fold};
use rookroll_session::practice::{Exercise, Lesson};
use rookroll_session::review::{self, GameReview};

use crate::Error;
use crate::games::Games;
use crate::row::owner_side;

/// Of the games that a search finds, no more are looked at.
const MOST_GAMES: usize = 2_000;

/// The puzzles, lines and mistakes of the games that a search finds. The mistakes are those of the player whom it
/// names, or else the owner's.
pub(crate) fn exercises_in(games: &Games, query: &Query, library: &Library) -> Result<Vec<Exercise>, Error> {
    let mut lesson = Lesson::new(None);
    match games {
        Games::Kept(name) => {
            let newest = library.search(name.as_deref(), query)?;
            for &id in newest.iter().take(MOST_GAMES).rev() {
                let game = library.game(id)?;
                let tree = with_review(game.board(), library)?;
                let owner = owner_side(library, &game, &tree)?;
                lesson.add(&tree, side_named(query, &tree).or(owner));
            }
        }
        Games::File(_, file) => {
            let found = query.list(games.reader(library)?, 0..MOST_GAMES).map_err(Error::unreadable)?;
            for (number, _) in found.rows {
                let Ok(tree) = file.game(number as usize)?.into_tree() else { continue };
                let tree = with_review(tree, library)?;
                lesson.add(&tree, side_named(query, &tree));
            }
        }
    }
    Ok(lesson.finish())
}

/// A game with the marks of the review that is kept for it, if there is one.
pub(crate) fn with_review(mut tree: GameTree, library: &Library) -> Result<GameTree, Error> {
    if let Some(kept) = library.review::<GameReview>(&tree)?.filter(|kept| kept.fits(&tree)) {
        // A review that fits is not refused.
        let _ = review::add_notes(&mut tree, &kept);
    }
    Ok(tree)
}

/// The one side whose player a search names, by a filter or by a plain word.
fn side_named(query: &Query, tree: &GameTree) -> Option<Color> {
    let is_named = |color: Color| {
        let name = tree.tags.known(color.pick("White", "Black")).unwrap_or_default();
        let folded = fold(name);
        query.filter.players().any(|player| player.fits(name)) || query.words().iter().any(|word| folded.contains(word))
    };
    Color::ALL.into_iter().find(|&color| is_named(color) && !is_named(!color))
}
