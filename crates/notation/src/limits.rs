//! The most that the reader accepts. A game past a limit is faulty, and the games after it are still read.

/// Bytes of PGN in one game, tags and comments included. No token can be longer than this either.
pub const GAME_BYTES: usize = 4 << 20;

/// Bytes of JSON in one game.
pub const JSON_GAME_BYTES: usize = 12 << 20;

/// Moves in one game, each side's counted apart, variations included.
pub const MOVES: usize = 100_000;

/// How deep variations may stand inside one another.
pub const NESTING: usize = 10_000;

/// Tags in one game.
pub const TAGS: usize = 500;

/// Bytes in one tag, from bracket to bracket.
pub const TAG_BYTES: usize = 64 << 10;

/// Bytes of text between two games that are skipped as a title.
pub const TITLE_BYTES: usize = 64 << 10;

/// Warnings kept for one game. Further ones are not reported, and do not make the game faulty.
pub const WARNINGS: usize = 100;
