//! What the two wasm modules of the npm package share. `rules` is the package's main import, and `engine` holds the
//! engines and the sessions of its board.

use std::fmt::Display;
use std::io::Read;

use rookroll_notation::{Bookmark, Reader};

/// What JavaScript asked for, or why it is refused, as a clause.
pub type Answer<T = ()> = Result<T, String>;

/// An error as the reason for a refusal.
pub fn why(error: impl Display) -> String {
    error.to_string()
}

/// Where a game starts in its file.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    /// The game's number, from 1.
    pub game: u64,
    /// In bytes, from 0.
    pub offset: u64,
    /// From 1.
    pub line: u64,
    /// From 1.
    pub column: u64,
}

impl Place {
    /// The start of a file.
    pub const START: Self = Self { game: 1, offset: 0, line: 1, column: 1 };

    /// A reader of the text from here on. JavaScript has decoded it, so the tables of the encodings are not linked.
    ///
    /// # Errors
    ///
    /// If no file has such a place.
    pub fn reader<'a>(self, text: impl Read + Send + 'a) -> Answer<Reader<'a>> {
        let fields = [self.game, self.offset, self.line, self.column].map(u64::to_le_bytes);
        let bookmark = Bookmark::from_bytes(std::array::from_fn(|index| fields[index / 8][index % 8]));
        Ok(Reader::resume(text, bookmark.ok_or("no game starts there")?))
    }
}

impl From<Bookmark> for Place {
    fn from(bookmark: Bookmark) -> Self {
        // A bookmark tells its column only as the last of its four stored numbers.
        let bytes = bookmark.to_bytes();
        let column = u64::from_le_bytes(bytes.as_chunks::<8>().0[3]);
        Self { game: bookmark.number(), offset: bookmark.offset(), line: bookmark.line(), column }
    }
}
