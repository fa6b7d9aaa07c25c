//! The page's script.

/// ES modules, each after those that it imports.
const MODULES: &[&str] = &[
    include_str!("script/dom.js"),
    include_str!("script/game.js"),
    include_str!("script/address.js"),
    include_str!("script/board.js"),
    include_str!("script/words.js"),
    include_str!("script/moves.js"),
    include_str!("script/chart.js"),
    include_str!("script/review.js"),
    include_str!("script/search.js"),
    include_str!("script/handout.js"),
    include_str!("script/view.js"),
    include_str!("script/page.js"),
];

/// The modules as one, since a page that is a single file cannot import. So an import stands on one line, and no two
/// modules declare the same name.
pub(super) fn joined() -> String {
    let lines = MODULES.iter().flat_map(|module| module.lines()).filter(|line| !line.starts_with("import "));
    lines.flat_map(|line| [line.strip_prefix("export ").unwrap_or(line), "\n"]).collect()
}
