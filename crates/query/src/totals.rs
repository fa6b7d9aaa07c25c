//! Checking every game of an archive.

use std::io;

use rookroll_notation::{Reader, Report};

/// What a check of some files has found.
///
/// ```
/// use rookroll_notation::Reader;
/// use rookroll_query::Totals;
///
/// let mut totals = Totals::default();
/// totals.check(Reader::new("1. e4 e5 *  1. e5 *".as_bytes())?, 2, &mut |report| {
///     assert_eq!(report.number, 2);
///     Ok(())
/// })?;
/// assert_eq!((totals.games, totals.plies, totals.errors), (2, 2, 1));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Totals {
    /// All games.
    pub games: u64,
    /// The moves in the main lines of the sound games.
    pub plies: u64,
    /// The faulty games.
    pub errors: u64,
    /// What was forgiven but is worth a look.
    pub warnings: u64,
}

impl Totals {
    /// Plays and counts the rest of a file on up to `threads` threads. `tell` gets the reports that have a fault, a
    /// warning, or text that is not UTF-8, in the order of the file.
    ///
    /// # Errors
    ///
    /// If the input cannot be read, or the first error that `tell` returns.
    pub fn check(
        &mut self,
        reader: Reader<'_>,
        threads: usize,
        tell: &mut (dyn FnMut(&Report) -> io::Result<()> + Send),
    ) -> io::Result<()> {
        reader.check(threads, |report| {
            self.games += 1;
            self.warnings += report.warnings.len() as u64;
            match report.error {
                Some(_) => self.errors += 1,
                None => self.plies += report.plies as u64,
            }
            if report.is_remarkable() { tell(&report) } else { Ok(()) }
        })
    }
}
