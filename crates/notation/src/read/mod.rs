//! Reading a stream of games.

mod builder;
mod chunks;
mod collector;
mod games;
mod parallel;
mod place;
mod positions;
mod puzzles;
mod record;

use std::io::{self, Read};
use std::str::FromStr;

#[cfg(feature = "dice")]
use rookroll_dice::{DiceChess, Rule};

pub use builder::TreeBuilder;
use chunks::Chunks;
pub use collector::{Collector, GameText};
use games::Games;
use place::Place;
pub use puzzles::puzzle_fields;
pub use record::{Bookmark, Entry, ParseGameError, Record};

use crate::options::Options;
use crate::visitor::Unheard;
use crate::{Decoded, GameTree, Letters, Report, Visitor};

/// Reads the games of a file of PGN, JSON, positions or puzzles, compressed or not, in memory that does not grow with the file.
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

    /// Lets a wrong move in a variation end only that variation, so that the rest of the game is still read. Such
    /// faults are then in [`Report::variation_faults`]. Set it before the first game is read.
    ///
    /// ```
    /// let pgn = "1. e4 (1. d4 d5 2. Ke3 Nf6 (2... a6)) (1. c5) e5 *";
    /// let record = rookroll_notation::Reader::new(pgn.as_bytes())?.past_faulty_variations().next().unwrap()?;
    /// assert!(record.tree.to_string().ends_with("1. e4 (1. d4 d5) 1... e5 *\n"));
    /// assert_eq!(record.report.variation_faults.len(), 2);
    /// # Ok::<(), std::io::Error>(())
    /// ```
    #[must_use]
    pub fn past_faulty_variations(mut self) -> Self {
        self.options.goes_past_variations = true;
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

    /// Reads all moves with these piece letters. Without them, each game is read with the one language that makes all
    /// of it legal, English first. Set it before the first game is read.
    #[must_use]
    pub fn letters(mut self, letters: impl Into<Option<Letters>>) -> Self {
        self.options.letters = letters.into();
        self
    }

    /// Plays the next game and tells `visitor` about it, without building a tree. Gives `None` after the last.
    ///
    /// # Errors
    ///
    /// If the input cannot be read.
    pub fn visit(&mut self, visitor: &mut impl Visitor) -> io::Result<Option<Report>> {
        let report = self.advance(|games| games.read(visitor))?;
        Ok(report.map(|report| report.numbered(self.number)))
    }

    /// Plays all remaining games on up to `threads` threads, each with a [`Collector`] that `new` makes, and gives
    /// `each` the results in the order of the file. Memory stays bounded.
    ///
    /// With one thread none is started. With more, an archive is unpacked on a further one.
    ///
    /// # Errors
    ///
    /// If the input cannot be read, or the first error that `each` returns, which is the way to stop early.
    pub fn visit_all<C: Collector, E: From<io::Error> + Send>(
        self,
        threads: usize,
        new: impl Fn() -> C + Sync,
        each: impl FnMut(Report, C::Output) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        parallel::collect(self.current, self.chunks, &self.options, self.number, threads, new, each)
    }

    /// [`visit_all`](Self::visit_all) for the reports alone.
    ///
    /// ```
    /// use rookroll_notation::Reader;
    ///
    /// let mut plies = 0;
    /// Reader::new("1. e4 e5 *  1. d4 *".as_bytes())?.check(2, |report| {
    ///     plies += report.plies;
    ///     Ok(())
    /// })?;
    /// assert_eq!(plies, 3);
    /// # Ok::<(), std::io::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the input cannot be read, or the first error that `each` returns.
    pub fn check(self, threads: usize, mut each: impl FnMut(Report) -> io::Result<()> + Send) -> io::Result<()> {
        self.check_all(threads, &mut each)
    }

    /// Without the caller's types, so that it is compiled once, and optimised as this crate is.
    fn check_all(self, threads: usize, each: &mut (dyn FnMut(Report) -> io::Result<()> + Send)) -> io::Result<()> {
        self.visit_all(threads, || Unheard, |report, ()| each(report))
    }

    /// Skips so many games without playing them, or all that are left.
    ///
    /// # Errors
    ///
    /// If the input cannot be read.
    pub fn pass_over(&mut self, games: u64) -> io::Result<()> {
        for _ in 0..games {
            if self.advance(|games| games.skip(false))?.is_none() {
                break;
            }
        }
        Ok(())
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
        let found = self.advance(|games| games.skip(true))?;
        Ok(found.map(|(place, span, tags)| Entry { bookmark: Bookmark { number: self.number, place }, span, tags }))
    }

    /// How many games have been read or skipped.
    #[must_use]
    pub fn games_read(&self) -> u64 {
        self.number
    }

    fn advance<T>(&mut self, take: impl FnOnce(&mut Games) -> Option<T>) -> io::Result<Option<T>> {
        while self.current.as_ref().is_none_or(Games::is_done) {
            let buffer = self.current.take().map(Games::into_buffer).unwrap_or_default();
            let Some(chunk) = self.chunks.next(buffer, &self.options)? else { return Ok(None) };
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
        let mut builder = TreeBuilder::new();
        Some(self.visit(&mut builder).transpose()?.map(|report| Record { tree: builder.finish(), report }))
    }

    /// Skips games without playing them.
    fn nth(&mut self, skipped: usize) -> Option<io::Result<Record>> {
        self.pass_over(skipped as u64).map_or_else(|error| Some(Err(error)), |()| self.next())
    }
}

/// Reads a text that holds exactly one game.
impl FromStr for GameTree {
    type Err = ParseGameError;

    fn from_str(text: &str) -> Result<Self, ParseGameError> {
        let mut records = Reader::from(Decoded::verbatim(text.as_bytes())).flatten();
        let tree = records.next().ok_or(ParseGameError::Empty)?.into_tree()?;
        if records.next().is_some() { Err(ParseGameError::Several) } else { Ok(tree) }
    }
}
