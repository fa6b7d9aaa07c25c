//! A file of games, held in memory and never written.

use std::io::{self, Cursor, Read};
use std::sync::Arc;

use rookroll_dice::Rule;
use rookroll_notation::{Bookmark, Decoded, Letters, Reader, Record};

use crate::{Error, limits};

/// A file of games that the owner can search and open.
#[derive(Clone, Debug)]
pub struct GameFile {
    pub(crate) name: String,
    text: Arc<[u8]>,
    bookmarks: Arc<[Bookmark]>,
    rule: Option<Rule>,
    letters: Option<Letters>,
}

impl GameFile {
    /// Reads a file whole. `rule` and `letters` are as for a [`Reader`].
    ///
    /// # Errors
    ///
    /// If it cannot be read, or its text is longer than [`limits::GIVEN_FILE_BYTES`].
    pub fn read(name: &str, decoded: Decoded<'_>, rule: Option<Rule>, letters: Option<Letters>) -> Result<Self, Error> {
        let limit = limits::GIVEN_FILE_BYTES;
        let mut text = Vec::new();
        decoded.take(limit as u64 + 1).read_to_end(&mut text).map_err(Error::unreadable)?;
        if text.len() > limit {
            return Err(Error::LargeFile(limit));
        }
        let bookmarks = bookmarks(&text).map_err(Error::unreadable)?;
        Ok(Self { name: name.to_owned(), text: text.into(), bookmarks, rule, letters })
    }

    pub(crate) fn len(&self) -> usize {
        self.bookmarks.len()
    }

    pub(crate) fn text(&self) -> Cursor<Arc<[u8]>> {
        Cursor::new(Arc::clone(&self.text))
    }

    pub(crate) fn reader(&self) -> io::Result<Reader<'static>> {
        Ok(Reader::new(self.text())?.dice(self.rule).letters(self.letters))
    }

    /// The games from this index on, and no more than `most`.
    pub(crate) fn part(&self, first: usize, most: usize) -> Option<Reader<'_>> {
        let &bookmark = self.bookmarks.get(first)?;
        let end = self.bookmarks.get(first + most).map_or(self.text.len(), |next| next.offset() as usize);
        let text = self.text.get(bookmark.offset() as usize..end)?;
        Some(Reader::resume(text, bookmark).dice(self.rule).letters(self.letters))
    }

    /// The game of this number, from 1.
    pub(crate) fn game(&self, number: usize) -> Result<Record, Error> {
        let mut reader = number.checked_sub(1).and_then(|index| self.part(index, 1)).ok_or(Error::NoSuchGame)?;
        reader.next().ok_or(Error::NoSuchGame)?.map_err(Error::unreadable)
    }
}

fn bookmarks(text: &[u8]) -> io::Result<Arc<[Bookmark]>> {
    let mut reader = Reader::new(text)?;
    std::iter::from_fn(|| reader.skim().transpose()).map(|entry| Ok(entry?.bookmark)).collect()
}
