//! The board, the list of moves and the charts, for a page of another kind. They fit only each other, in one release.

use rookroll_notation::GameTree;

use super::record::Record;
use super::{Review, artwork};

/// The modules that draw a board and list moves, with their style and artwork: each file's name and text.
#[must_use]
pub fn shared_files() -> Vec<(&'static str, String)> {
    vec![
        ("artwork.svg", artwork()),
        ("board.js", include_str!("script/board.js").to_owned()),
        ("chart.js", include_str!("script/chart.js").to_owned()),
        ("dom.js", include_str!("script/dom.js").to_owned()),
        ("elements.css", include_str!("elements.css").to_owned()),
        ("game.js", include_str!("script/game.js").to_owned()),
        ("moves.js", include_str!("script/moves.js").to_owned()),
        ("review.js", include_str!("script/review.js").to_owned()),
        ("shared.css", include_str!("shared.css").to_owned()),
        ("words.js", include_str!("script/words.js").to_owned()),
    ]
}

/// A record's moves as the JSON that `game.js` reads. They are in the order of PGN, after an entry for the start.
#[must_use]
pub fn moves(game: &GameTree) -> String {
    Record { game, review: None }.to_string()
}

/// The same with a review: its verdict, each move's figures, and the better lines, whose moves have an `advice`.
#[must_use]
pub fn reviewed_moves(game: &GameTree, review: &Review) -> String {
    Record { game, review: Some(review) }.to_string()
}
