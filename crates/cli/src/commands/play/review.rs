//! The review that the full screen offers when a game ends.

use std::io;

use super::session::Session;
use crate::commands::analyze;
use crate::tui::look::Look;
use crate::viewer;

/// Prints the report, and then opens the reviewed game in the viewer.
pub(super) fn show(session: &Session, look: Look) -> anyhow::Result<()> {
    // A review takes some seconds, in which Ctrl-C would end the program with no offer to save.
    super::rescue::print_if_unsaved(session)?;
    let reviewed = analyze::print_review(session.tree(), look.ascii)?;
    eprint!("\nPress Enter to go through the game with these notes. ");
    io::stdin().read_line(&mut String::new())?;
    Ok(viewer::show_game(reviewed, look)?)
}
