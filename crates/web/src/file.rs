//! A file of games, held in memory and never written.

use std::io::{self, Read};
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
    pub fn read(name: &str, text: Decoded<'_>, rule: Option<Rule>, letters: Option<Letters>) -> Result<Self, Error> {
        Self::read_within(limits::GIVEN_FILE_BYTES, name, text).map(|file| Self { rule, letters, ..file })
    }

    pub(crate) fn read_within(limit: usize, name: &str, decoded: Decoded<'_>) -> Result<Self, Error> {
        let mut text = Vec::new();
        decoded.take(limit as u64 + 1).read_to_end(&mut text).map_err(Error::unreadable)?;
        if text.len() > limit {
            return Err(Error::LargeFile(limit));
        }
        let bookmarks = bookmarks(&text).map_err(Error::unreadable)?;
        Ok(Self { name: name.to_owned(), text: text.into(), bookmarks, rule: None, letters: None })
    }

    pub(crate) fn len(&self) -> usize {
        self.bookmarks.len()
    }

    pub(crate) fn reader(&self) -> io::Result<Reader<'_>> {
        Ok(Reader::new(&*self.text)?.dice(self.rule).letters(self.letters))
    }

    /// The game of this number, from 1.
    pub(crate) fn game(&self, number: usize) -> Result<Record, Error> {
        let &bookmark = self.bookmarks.get(number.wrapping_sub(1)).ok_or(Error::NoSuchGame)?;
        let rest = self.text.get(bookmark.offset() as usize..).ok_or(Error::NoSuchGame)?;
        let mut reader = Reader::resume(rest, bookmark).dice(self.rule).letters(self.letters);
        reader.next().ok_or(Error::NoSuchGame)?.map_err(Error::unreadable)
    }
}

fn bookmarks(text: &[u8]) -> io::Result<Arc<[Bookmark]>> {
    let mut reader = Reader::new(text)?;
    std::iter::from_fn(|| reader.skim().transpose()).map(|entry| Ok(entry?.bookmark)).collect()
}
