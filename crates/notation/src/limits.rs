//! The most that the reader accepts. A game past a limit is faulty, and the games after it are still read.

/// Bytes of PGN in one game, tags and comments included. No token can be longer than this either.
pub const GAME_BYTES: usize = 4 << 20;

/// Bytes of JSON in one game.
pub const JSON_GAME_BYTES: usize = 12 << 20;

/// Moves in one game, each side's counted apart, variations included.
pub const MOVES: usize = 100_000;

/// How deep variations may stand inside one another.
pub const NESTING: usize = 10_000;

/// Tags in one game, beside the seven of the roster and `SetUp`, `FEN`, `Variant` and `DiceRule`. Writing a game adds
/// those, which must not take it past the limit.
pub const TAGS: usize = 500;

const STANDARD_TAGS: [&str; 11] =
    ["Event", "Site", "Date", "Round", "White", "Black", "Result", "SetUp", "FEN", "Variant", "DiceRule"];

pub(crate) const ALL_TAGS: usize = TAGS + STANDARD_TAGS.len();

/// The place of the first tag past [`TAGS`].
pub(crate) fn first_excess_tag<'a>(names: impl Iterator<Item = &'a str>) -> Option<usize> {
    names.enumerate().filter(|(_, name)| !STANDARD_TAGS.contains(name)).nth(TAGS).map(|(place, _)| place)
}

/// Bytes in one tag, from bracket to bracket.
pub const TAG_BYTES: usize = 64 << 10;

/// Bytes of text between two games that are skipped as a title.
pub const TITLE_BYTES: usize = 64 << 10;

/// Warnings kept for one game. Further ones are not reported, and do not make the game faulty.
pub const WARNINGS: usize = 100;

/// Bytes that a `.zst` archive may refer back to, and so needs in memory: what `zstd --long=31` makes, or half of that
/// on a 32-bit machine.
pub const ZSTD_WINDOW: usize = if usize::BITS > 32 { 1 << 31 } else { 1 << 30 };
