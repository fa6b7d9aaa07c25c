//! Reading a stream of games.

mod chunks;
pub(crate) mod findings;
mod games;
mod parallel;
mod place;
mod record;
mod visitor;

use std::io::{self, Read};

#[cfg(feature = "dice")]
use rookroll_dice::{DiceChess, Rule};

use chunks::Chunks;
use games::Games;
use place::Place;
pub use record::{Bookmark, Entry, ParseGameError, Record};
use visitor::Builder;
pub use visitor::Visitor;

use crate::{AnyPosition, Decoded, Report};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Options {
    pub(crate) strict: bool,
    /// Where a game starts whose tags say nothing.
    pub(crate) start: AnyPosition,
}

/// Reads the games of a PGN or JSON file, compressed or not, in memory that does not grow with the file.
///
/// As an iterator it gives a [`Record`] for every game, sound or faulty. It fails only when the input cannot be read.
/// It buffers the input itself.
///
/// ```
/// use rookroll_notation::Reader;
///
/// let pgn = "[White \"Morphy, Paul\"]\n\n1. e4 e5 2. Ke3 *\n\n[White \"Anderssen, Adolf\"]\n\n1. a3 1-0\n";
/// for record in Reader::new(pgn.as_bytes())? {
///     let record = record?;
///     match &record.report.error {
///         Some(fault) => assert_eq!((fault.line, fault.token.as_str()), (3, "Ke3")),
///         None => assert_eq!(record.tree.tags.get("White"), Some("Anderssen, Adolf")),
///     }
/// }
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct Reader<'a> {
    chunks: Chunks<'a>,
    current: Option<Games>,
    options: Options,
    /// The number of the last game that was given.
    number: u64,
}

impl<'a> Reader<'a> {
    /// Starts to read a file, standard input, or bytes in memory.
    ///
    /// # Errors
    ///
    /// As [`Decoded::new`].
    pub fn new(input: impl Read + Send + 'a) -> io::Result<Self> {
        Decoded::new(input).map(Self::from)
    }

    /// Goes on at a game that [`skim`](Self::skim) has found. `text` is the [`Decoded`] text from
    /// [`Bookmark::offset`] on; a plain file can simply seek there.
    pub fn resume(text: impl Read + Send + 'a, bookmark: Bookmark) -> Self {
        let chunks = Chunks::new(Decoded::verbatim(text), bookmark.place);
        Self { chunks, current: None, options: Options::default(), number: bookmark.number - 1 }
    }

    /// Makes a fault of all that would be forgiven. Set it before the first game is read.
    #[must_use]
    pub fn strict(mut self, strict: bool) -> Self {
        self.options.strict = strict;
        self
    }

    /// Reads games as Dice Chess under this rule, unless their own tags say otherwise. Set it before the first game
    /// is read.
    #[cfg(feature = "dice")]
    #[must_use]
    pub fn dice(mut self, rule: impl Into<Option<Rule>>) -> Self {
        self.options.start = rule.into().map(|rule| DiceChess::new(rule).into()).unwrap_or_default();
        self
    }

    /// Plays the next game and tells `visitor` about it, without building a tree. Gives `None` after the last.
    ///
    /// # Errors
    ///
    /// If the input cannot be read.
    pub fn visit(&mut self, visitor: &mut impl Visitor) -> io::Result<Option<Report>> {
        let report = self.advance(|games| games.read(Some(visitor)))?;
        Ok(report.map(|report| report.numbered(self.number)))
    }

    /// Finds the next game and reads its tags, without playing it. Gives `None` after the last.
    ///
    /// ```
    /// use rookroll_notation::Reader;
    ///
    /// let pgn = b"[Round \"1\"]\n1. e4 *\n[Round \"2\"]\n1. d4 d5 *\n";
    /// let mut reader = Reader::new(&pgn[..])?;
    /// let entries: Vec<_> = std::iter::from_fn(|| reader.skim().transpose()).collect::<Result<_, _>>()?;
    /// assert_eq!(entries[1].tags.get("Round"), Some("2"));
    ///
    /// let bookmark = entries[1].bookmark;
    /// let record = Reader::resume(&pgn[bookmark.offset() as usize..], bookmark).next().unwrap()?;
    /// assert_eq!((record.report.number, record.report.plies), (2, 2));
    /// # Ok::<(), std::io::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the input cannot be read.
    pub fn skim(&mut self) -> io::Result<Option<Entry>> {
        let found = self.advance(|games| games.skim(true))?;
        Ok(found.map(|(place, span, tags)| Entry { bookmark: Bookmark { number: self.number, place }, span, tags }))
    }

    /// How many games have been read or skipped.
    #[must_use]
    pub fn games_read(&self) -> u64 {
        self.number
    }

    /// Whether the last game has been read or skipped.
    #[must_use]
    pub fn is_at_end(&self) -> bool {
        self.chunks.is_finished() && self.current.as_ref().is_none_or(Games::is_done)
    }

    fn advance<T>(&mut self, take: impl FnOnce(&mut Games) -> Option<T>) -> io::Result<Option<T>> {
        while self.current.as_ref().is_none_or(Games::is_done) {
            let buffer = self.current.take().map(Games::into_buffer).unwrap_or_default();
            let Some(chunk) = self.chunks.next(buffer, self.options)? else { return Ok(None) };
            self.current = Some(Games::new(chunk, self.options));
        }
        self.number += 1;
        Ok(self.current.as_mut().and_then(take))
    }
}

impl<'a> From<Decoded<'a>> for Reader<'a> {
    fn from(text: Decoded<'a>) -> Self {
        Self { chunks: Chunks::new(text, Place::START), current: None, options: Options::default(), number: 0 }
    }
}

impl Iterator for Reader<'_> {
    type Item = io::Result<Record>;

    fn next(&mut self) -> Option<io::Result<Record>> {
        let mut builder = Builder::new();
        Some(self.visit(&mut builder).transpose()?.map(|report| Record { tree: builder.finish(), report }))
    }

    /// Skips games without playing them.
    fn nth(&mut self, skipped: usize) -> Option<io::Result<Record>> {
        for _ in 0..skipped {
            if let Err(error) = self.advance(|games| games.skim(false)).transpose()? {
                return Some(Err(error));
            }
        }
        self.next()
    }
}
