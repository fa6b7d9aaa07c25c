//! Saying so when the player's name fits several.

use std::sync::{Mutex, PoisonError};

use rookroll_query::{Filter, Found, Namesakes};

use crate::words::count;
use crate::{diagnostics, safe_text};

/// How many of the names a message lists.
const LISTED: usize = 5;

/// The names that have fitted the player, on any thread.
#[derive(Default)]
pub(crate) struct Names(Mutex<Namesakes>);

impl Names {
    pub(crate) fn see(&self, filter: &Filter, game: &Found<'_>) {
        if filter.names_player() {
            self.0.lock().unwrap_or_else(PoisonError::into_inner).add(filter, game.header());
        }
    }

    /// The names, the most frequent first, each with its number of games and safe to print.
    fn all(&self) -> Vec<(String, u64)> {
        let namesakes = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        namesakes.names().into_iter().map(|(name, games)| (safe_text::line(name).into_owned(), games)).collect()
    }

    /// Whom a report is on, if any name has fitted.
    pub(crate) fn describe(&self) -> Option<String> {
        let names: Vec<String> = self.all().into_iter().map(|(name, _)| name).collect();
        match names.len() {
            0 => None,
            1..=3 => Some(names.join(" and ")),
            _ => Some(format!("{} and others whose names fit", names[0])),
        }
    }

    /// Prints a note if there are several.
    pub(super) fn tell(&self) {
        let names = self.all();
        if names.len() < 2 {
            return;
        }
        let listed = names.iter().take(LISTED).map(|(name, games)| format!("{name} ({})", count(*games, "game")));
        let listed = listed.collect::<Vec<_>>().join("; ");
        let others = if names.len() > LISTED { "; and others" } else { "" };
        diagnostics::note(format_args!("several names fit the player, and all count: {listed}{others}"));
    }
}
