//! The most that a hub takes on. Past a limit it refuses, and says which.

/// Bytes in a message from a guest or a watcher.
pub const GUEST_MESSAGE_BYTES: usize = 4 << 10;

/// Bytes in a message from the owner, which may hold a file in Base64.
pub const OWNER_MESSAGE_BYTES: usize = OPENED_FILE_BYTES / 3 * 4 + GUEST_MESSAGE_BYTES;

/// Bytes of a file that is opened or pasted in the page, packed or unpacked.
pub const OPENED_FILE_BYTES: usize = 8 << 20;

/// How many of those are kept.
pub const OPENED_FILES: usize = 10;

/// Bytes of a file that the server is given, unpacked. It is held in memory.
pub const GIVEN_FILE_BYTES: usize = 256 << 20;

/// Games that are kept.
pub const KEPT_GAMES: usize = 5_000;

/// Games that are in play at once.
pub const GAMES_AT_ONCE: usize = 400;

/// Pages that are connected at once. Guests and watchers leave [`OWNER_CONNECTIONS`] of these free.
pub const CONNECTIONS: usize = 900;

/// Connections that only the owner can take.
pub const OWNER_CONNECTIONS: usize = 10;

/// Pages that are connected at once by one watchers' link.
pub const WATCHERS: usize = 50;

/// Pages that are connected at once by one guest's link.
pub const GUEST_PAGES: usize = 5;

/// Searches of the AI at once. A game in play waits its turn; a review or the engine's lines are refused.
pub const SEARCHES: usize = 8;

/// Moves of a game that is reviewed, each side's counted apart.
pub const REVIEWED_PLIES: usize = 1_000;

/// Positions in one run of practice.
pub const EXERCISES: usize = 500;
