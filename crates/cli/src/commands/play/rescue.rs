//! Printing an unsaved game on a signal, while the program waits for a line or for the AI and cannot look up.

use std::io::Write;

use super::session::Session;
use crate::{interrupt, output::Output};

/// Holds what to print.
pub(super) struct Rescue(interrupt::Rescue<String>);

impl Rescue {
    pub(super) fn start() -> Self {
        Self(interrupt::Rescue::new(String::new(), |record| {
            let _ = print(&record);
            interrupt::exit()
        }))
    }

    /// Call it before anything that takes time.
    pub(super) fn keep(&self, session: &Session) {
        self.0.with(|record| *record = unsaved_record(session));
    }
}

/// However play ends, a game that is in no file and was not given up is at least on the screen.
pub(super) fn print_if_unsaved(session: &Session) -> anyhow::Result<()> {
    print(&unsaved_record(session))
}

fn unsaved_record(session: &Session) -> String {
    if session.is_unsaved() { format!("\n{}\n", session.tree()) } else { String::new() }
}

fn print(record: &str) -> anyhow::Result<()> {
    let mut out = Output::stdout();
    out.write_all(record.as_bytes())?;
    out.finish()
}
