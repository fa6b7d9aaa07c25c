//! Lichess's catalogue of openings, built in or given at run time.

use std::collections::HashMap;
use std::sync::OnceLock;

use rookroll_core::{Chess, Position};
use rookroll_notation::GameTree;

use super::Opening;

/// By the keys of their positions.
static INSTALLED: OnceLock<HashMap<u64, Opening>> = OnceLock::new();

const SIEVE_BYTES: usize = 8192;

/// The names of positions. With the feature `openings` it is Lichess's catalogue, built in. A program that must stay
/// small, such as a web page, leaves the feature off and calls [`install`](Self::install) when it needs names.
#[derive(Debug)]
#[non_exhaustive]
pub struct Catalogue;

impl Catalogue {
    /// Takes the catalogue for the whole process, unless it has one already. Each line of the text holds a code, a name
    /// and the moves in SAN, with tabs between them. Any other line is passed over.
    ///
    /// ```
    /// use rookroll_query::{Catalogue, Opening};
    ///
    /// Catalogue::install("C00\tFrench Defense\t1. e4 e6\n");
    /// let opening = Opening::of_tree(&"1. e4 e6 *".parse()?);
    /// assert_eq!(opening.unwrap().to_string(), "C00 French Defense");
    /// # Ok::<(), rookroll_notation::ParseGameError>(())
    /// ```
    pub fn install(text: &str) {
        INSTALLED.get_or_init(|| read(text));
    }

    /// Whether there is one, built in or installed.
    #[must_use]
    pub fn is_present() -> bool {
        cfg!(feature = "openings") || INSTALLED.get().is_some()
    }

    /// The Bloom filter of a catalogue's positions, as `cargo xtask openings` writes it for the built-in one.
    #[doc(hidden)]
    #[must_use]
    pub fn sieve_of(text: &str) -> Vec<u8> {
        let mut sieve = vec![0; SIEVE_BYTES];
        for (byte, bit) in read(text).into_keys().flat_map(sieve_bits) {
            sieve[byte] |= bit;
        }
        sieve
    }

    /// A quick test that every named position passes, and few others.
    pub(super) fn may_name(position: &Chess) -> bool {
        #[cfg(feature = "openings")]
        let is_listed = super::built_in::may_name(position);
        #[cfg(not(feature = "openings"))]
        let is_listed = INSTALLED.get().is_some_and(|names| names.contains_key(&position.key()));
        is_listed && !position.is_chess960()
    }

    pub(super) fn look_up(position: &Chess) -> Option<Opening> {
        #[cfg(feature = "openings")]
        return super::built_in::look_up(position);
        #[cfg(not(feature = "openings"))]
        INSTALLED.get()?.get(&position.key()).cloned()
    }
}

/// The bytes and bits of the sieve that stand for a position's key.
pub(super) fn sieve_bits(key: u64) -> [(usize, u8); 4] {
    [0, 16, 32, 48].map(|shift| {
        let index = usize::from((key >> shift) as u16);
        (index / 8, 1 << (index % 8))
    })
}

/// Where a position is named twice, the first name holds.
fn read(text: &str) -> HashMap<u64, Opening> {
    let mut names = HashMap::new();
    for (key, opening) in text.lines().filter_map(read_line) {
        names.entry(key).or_insert(opening);
    }
    names
}

fn read_line(line: &str) -> Option<(u64, Opening)> {
    let (eco, rest) = line.split_once('\t')?;
    let (name, moves) = rest.split_once('\t')?;
    let game: GameTree = moves.parse().ok()?;
    let end = game.main_line().last()?;
    Some((game[end].position().key(), Opening { eco: Some(eco.to_owned()), name: name.to_owned() }))
}
