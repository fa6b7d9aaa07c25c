//! Many games, wherever they are: in the library, or in a file that the server was given.

use std::io::Read;

use rookroll_library::{GameId, Library};
use rookroll_notation::Reader;
use rookroll_query::{GameRow, Query};
use serde::Serialize;

use crate::row::Row;
use crate::{Error, GameFile};

const ROWS_AT_ONCE: usize = 50;
/// A study of Lichess has no more.
const CHAPTERS_AT_ONCE: usize = 64;

#[derive(Clone, Debug)]
pub(crate) enum Games {
    /// The collection of this name, or else all.
    Kept(Option<String>),
    /// With its id.
    File(String, GameFile),
}

#[derive(Debug, Serialize)]
pub(crate) struct Collection {
    id: String,
    name: String,
    games: u64,
    /// Whether the server was given it, so that the page cannot change it.
    is_file: bool,
}

impl Collection {
    pub(crate) fn kept(collection: rookroll_library::Collection) -> Self {
        Self { id: collection.name.clone(), name: collection.name, games: collection.games, is_file: false }
    }

    pub(crate) fn file(id: &str, file: &GameFile) -> Self {
        Self { id: id.to_owned(), name: file.name.clone(), games: file.len() as u64, is_file: true }
    }
}

impl Games {
    /// Kept games come with their notes, oldest first.
    pub(crate) fn reader(&self, library: &Library) -> Result<Reader<'static>, Error> {
        let reader = match self {
            Self::Kept(name) => Reader::new(library.pgn(name.as_deref())?),
            Self::File(_, file) => file.reader(),
        };
        reader.map_err(Error::unreadable)
    }

    /// Their text, in UTF-8.
    pub(crate) fn text(&self, library: &Library) -> Result<Box<dyn Read + Send>, Error> {
        Ok(match self {
            Self::Kept(name) => Box::new(library.pgn(name.as_deref())?),
            Self::File(_, file) => Box::new(file.text()),
        })
    }

    /// How many fit, and the rows of some.
    pub(crate) fn list(&self, library: &Library, query: &Query, skip: usize) -> Result<(usize, Vec<Row>), Error> {
        match self {
            Self::Kept(name) => {
                let ids = library.search(name.as_deref(), query)?;
                Ok((ids.len(), listed_rows(library, &ids, skip)?))
            }
            Self::File(id, file) => {
                let wanted = skip..skip.saturating_add(ROWS_AT_ONCE);
                let page = query.list(self.reader(library)?, wanted).map_err(Error::unreadable)?;
                let rows = page.rows.into_iter().map(|(number, row)| Row::in_file(id, file, number as usize, row));
                Ok((page.count, rows.collect::<Result<_, _>>()?))
            }
        }
    }
}

/// A game's neighbours in its collection.
#[derive(Debug, Serialize)]
pub(crate) struct Chapters {
    pub(crate) collection: Collection,
    /// Which of the rows the game is.
    pub(crate) index: usize,
    /// The first row's number in the collection, from 1.
    pub(crate) first: usize,
    pub(crate) rows: Vec<Row>,
}

impl Chapters {
    /// Those of a kept game, in the smallest of its collections.
    pub(crate) fn kept(library: &Library, id: GameId) -> Result<Option<Self>, Error> {
        let smallest = library.collections_of(id)?.into_iter().min_by_key(|collection| collection.games);
        let Some(collection) = smallest else { return Ok(None) };
        let ids = library.ids(Some(&collection.name))?;
        let Ok(index) = ids.binary_search(&id) else { return Ok(None) };
        let first = first_shown(index, ids.len());
        let rows = kept_rows(library, ids[first..].iter().take(CHAPTERS_AT_ONCE))?;
        Ok(Some(Self { collection: Collection::kept(collection), index: index - first, first: first + 1, rows }))
    }

    pub(crate) fn in_file(id: &str, file: &GameFile, number: usize) -> Result<Option<Self>, Error> {
        let index = number - 1;
        let first = first_shown(index, file.len());
        let Some(reader) = file.part(first, CHAPTERS_AT_ONCE) else { return Ok(None) };
        let page = Query::default().list(reader, 0..CHAPTERS_AT_ONCE).map_err(Error::unreadable)?;
        let rows = page.rows.into_iter().map(|(number, row)| Row::in_file(id, file, number as usize, row));
        let rows = rows.collect::<Result<_, _>>()?;
        Ok(Some(Self { collection: Collection::file(id, file), index: index - first, first: first + 1, rows }))
    }
}

fn first_shown(index: usize, count: usize) -> usize {
    index.saturating_sub(CHAPTERS_AT_ONCE / 2).min(count.saturating_sub(CHAPTERS_AT_ONCE))
}

/// Some rows of a list that has the newest first. The chapters of a study are read in their own order, though.
fn listed_rows(library: &Library, ids: &[GameId], skip: usize) -> Result<Vec<Row>, Error> {
    let study_at = |index: usize| study_of(library.listed(*ids.get(index)?).ok()?.row);
    let mut listed = Vec::new();
    let mut index = skip;
    while index < ids.len() && listed.len() < ROWS_AT_ONCE {
        let study = study_at(index);
        let is_same = |&other: &usize| study.is_some() && study_at(other) == study;
        let first = (0..index).rev().take_while(is_same).last().unwrap_or(index);
        let last = (index + 1..ids.len()).take_while(is_same).last().unwrap_or(index);
        listed.extend(ids[first..=last].iter().rev().skip(index - first));
        index = last + 1;
    }
    kept_rows(library, listed.into_iter().take(ROWS_AT_ONCE))
}

/// The name of the study that a record is a chapter of. Lichess writes the event as `Study: Chapter`.
fn study_of(row: GameRow) -> Option<String> {
    let has_players = row.white.is_some() || row.black.is_some();
    let name = row.event.as_deref().and_then(|event| event.split_once(": ")).map(|(study, _)| study.to_owned());
    if row.chapter.is_some() { Some(name.unwrap_or_default()) } else { name.filter(|_| !has_players) }
}

/// A game that is deleted meanwhile is left out.
fn kept_rows<'a>(library: &Library, ids: impl Iterator<Item = &'a GameId>) -> Result<Vec<Row>, Error> {
    ids.map(|&id| Row::kept(library, id)).filter(|row| !row.as_ref().is_err_and(Error::is_absence)).collect()
}
