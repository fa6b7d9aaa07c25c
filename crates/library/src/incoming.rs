//! A game that is ready to be kept.

use std::io;
use std::time::Duration;

use rookroll_notation::{GameTree, Reader};
use rookroll_query::{Filter, Fingerprint, Found, GameRow, Search};

use crate::Error;

/// A game with all that the library wants to know of it. Making one is most of the work of an import, and needs no
/// library, so any thread can do it.
#[derive(Clone, Debug)]
pub struct Incoming {
    /// In export format, which reads the same whatever options its file needed.
    pub(crate) pgn: String,
    pub(crate) fingerprint: Fingerprint,
    pub(crate) row: GameRow,
    pub(crate) is_played: bool,
    pub(crate) time: Option<Duration>,
}

impl Incoming {
    /// Makes a search gather what [`of`](Self::of) needs while it plays each game. Without this the result is the same,
    /// but each game has to be read again.
    #[must_use]
    pub fn prepare(search: Search) -> Search {
        search.exporting().with_positions()
    }

    /// A game of a search that keeps all tags and does not skim. The text after a fault becomes a comment. It is
    /// fastest if the search is [prepared](Self::prepare).
    #[must_use]
    pub fn of(game: &Found<'_>) -> Self {
        Self::with_pgn(game, game.to_export_format())
    }

    /// A game that was made or edited in memory.
    ///
    /// # Errors
    ///
    /// If it is past the limits of the reader, so that it could not be read again.
    pub fn of_tree(game: &GameTree) -> Result<Self, Error> {
        let pgn = game.to_string();
        let mut incoming = Err(Error::Unsound("it is empty".to_owned()));
        let make = |found: Found<'_>| Self::with_pgn(&found, pgn.clone());
        Search::new(Filter::new()).run(Reader::new(pgn.as_bytes())?, 1, make, |report, made| {
            incoming = made
                .ok_or_else(|| Error::Unsound(report.error.map(|fault| fault.kind.to_string()).unwrap_or_default()));
            io::Result::Ok(())
        })?;
        incoming
    }

    /// Says when it was played, as the time since 1970. It then takes its place among the kept games by that time, and
    /// not as the newest.
    #[must_use]
    pub fn played_at(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    pub(crate) fn played_here(self) -> Self {
        Self { is_played: true, ..self }
    }

    fn with_pgn(game: &Found<'_>, pgn: String) -> Self {
        Self { pgn, fingerprint: Fingerprint::of(game), row: GameRow::of(game), is_played: false, time: None }
    }
}
