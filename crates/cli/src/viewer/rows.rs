//! What the list knows of each game.

use std::ops::Range;

use rookroll_notation::Report;
use rookroll_query::{Found, GameList, GameRow};

/// Where a game is.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Place {
    /// Which of the library's files.
    pub(super) file: u32,
    pub(super) number: u64,
    /// Its bytes in the file's text.
    pub(super) offset: u64,
    pub(super) length: u32,
}

/// One game on its way into the list.
pub(crate) struct Row {
    place: Place,
    game: GameRow,
}

impl Row {
    pub(crate) fn of(game: &Found<'_>) -> Self {
        Self { place: Place::default(), game: GameRow::of(game) }
    }

    pub(crate) fn placed(self, file: u32, report: &Report) -> Self {
        let Range { start, end } = report.span;
        Self { place: Place { file, number: report.number, offset: start, length: (end - start) as u32 }, ..self }
    }
}

/// The rows, in the order of the files.
#[derive(Default)]
pub(super) struct Rows {
    places: Vec<Place>,
    pub(super) games: GameList,
}

impl Rows {
    pub(super) fn push(&mut self, row: &Row) {
        self.places.push(row.place);
        self.games.push(&row.game);
    }

    pub(super) fn len(&self) -> usize {
        self.places.len()
    }

    pub(super) fn place(&self, index: usize) -> Place {
        self.places[index]
    }

    /// The index of a game, if it is listed.
    pub(super) fn find(&self, file: u32, number: u64) -> Option<usize> {
        self.places.binary_search_by_key(&(file, number), |place| (place.file, place.number)).ok()
    }

    pub(super) fn game(&self, index: usize) -> GameRow {
        self.games.row(index).unwrap_or_default()
    }
}
