//! The board, the list of moves and the charts, for a page of another kind. They fit only each other, in one release.

use rookroll_notation::GameTree;

use super::record::Record;
use super::{Review, artwork};

macro_rules! modules {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("script/", $name)))),*] };
}

/// The elements, as ES modules. Each stands after those that it imports.
const ELEMENTS: &[(&str, &str)] = modules! {
    "draw.js" "board-shapes.js" "board-moves.js" "board-input.js" "board-style.js" "board-view.js" "board-element.js"
    "dom.js" "game.js" "words.js" "diagram.js" "moves.js" "chart.js" "review.js" "digest.js"
};
/// The rest of an exported page's script, in the same order.
const PAGE: &[(&str, &str)] = modules! { "address.js" "search.js" "handout.js" "view.js" "page.js" };
const STYLES: [(&str, &str); 2] =
    [("tokens.css", include_str!("tokens.css")), ("elements.css", include_str!("elements.css"))];

/// The modules that define the elements, with their styles and artwork: each file's name and text.
#[must_use]
pub fn shared_files() -> Vec<(&'static str, String)> {
    let files = ELEMENTS.iter().chain(&STYLES).map(|&(name, text)| (name, text.to_owned()));
    files.chain([("artwork.svg", artwork())]).collect()
}

/// All modules as one, since a page that is a single file cannot import. So an import stands on one line, and no two
/// modules declare the same name.
pub(super) fn joined_script() -> String {
    let lines = ELEMENTS.iter().chain(PAGE).flat_map(|(_, text)| text.lines());
    let own = lines.filter(|line| !line.starts_with("import "));
    own.flat_map(|line| [line.strip_prefix("export ").unwrap_or(line), "\n"]).collect()
}

pub(super) fn joined_style() -> String {
    STYLES.iter().map(|(_, text)| *text).chain([include_str!("page.css")]).collect()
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
