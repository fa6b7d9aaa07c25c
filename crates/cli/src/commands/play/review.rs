//! The review that is offered when a game ends.

use std::io;

use rookroll_notation::GameTree;

use super::session::Session;
use crate::commands::analyze;
use crate::tui::look::Look;
use crate::viewer;

/// Prints the report, and gives the game with the review's notes.
pub(super) fn print(session: &Session, ascii: bool) -> anyhow::Result<GameTree> {
    // A review takes some seconds, in which Ctrl-C would end the program with no offer to save.
    super::print_if_unsaved(session)?;
    analyze::print_review(session.tree(), ascii)
}

/// Prints the report, and then opens the reviewed game in the viewer.
pub(super) fn show(session: &Session, look: Look) -> anyhow::Result<()> {
    let reviewed = print(session, look.ascii)?;
    eprint!("\nPress Enter to go through the game with these notes. ");
    io::stdin().read_line(&mut String::new())?;
    Ok(viewer::show_game(reviewed, look)?)
}
