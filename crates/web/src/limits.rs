//! The most that a hub takes on. Past a limit it refuses, and says which.

/// Bytes in a message from a guest or a watcher.
pub const GUEST_MESSAGE_BYTES: usize = 4 << 10;

/// Bytes in a message from the owner, which may hold a piece of a file in Base64.
pub const OWNER_MESSAGE_BYTES: usize = 2 * PIECE_BYTES;

/// Bytes in one piece of a file that a page sends or gets.
pub const PIECE_BYTES: usize = 512 << 10;

/// Bytes of a file that is imported without a server. There the file and the whole library are held in memory.
pub const SITE_FILE_BYTES: usize = 32 << 20;

/// Bytes of a file that the server is given, unpacked. It is held in memory.
pub const GIVEN_FILE_BYTES: usize = 256 << 20;

/// Games that are in play at once.
pub const GAMES_AT_ONCE: usize = 400;

/// Pages that are connected at once. Guests and watchers leave [`OWNER_CONNECTIONS`] of these free.
pub const CONNECTIONS: usize = 900;

/// Connections that only the owner can take.
pub const OWNER_CONNECTIONS: usize = 10;

/// Connections that have shown no key. Past this, the oldest is closed.
pub const KEYLESS_CONNECTIONS: usize = 450;

/// Pages that are connected at once by one watchers' link.
pub const WATCHERS: usize = 50;

/// Pages that are connected at once by one guest's link.
pub const GUEST_PAGES: usize = 5;

/// Searches of the AI at once. A game in play waits its turn; a review or the engine's lines are refused.
pub const SEARCHES: usize = 8;

/// Searches among games, imports and downloads at once.
pub const TASKS: usize = 12;

/// Chapters of one repertoire.
pub const REPERTOIRE_CHAPTERS: usize = 2_000;

/// Moves of a game that is reviewed, each side's counted apart.
pub const REVIEWED_PLIES: usize = 1_000;
