//! The list of filters, from which every front end makes its own options and help.

use super::Filter;

/// One filter, as help describes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FilterKind {
    /// The name for [`Filter::with`].
    pub name: &'static str,
    /// What kind of value it takes, in a word.
    pub value: &'static str,
    /// When a game passes.
    pub help: &'static str,
    /// A value.
    pub example: &'static str,
}

const fn kind(name: &'static str, value: &'static str, help: &'static str, example: &'static str) -> FilterKind {
    FilterKind { name, value, help, example }
}

impl Filter {
    /// Every filter. Those that name a player come before those that speak of that player.
    pub const KINDS: &[FilterKind] = &[
        kind(
            "player",
            "TEXT",
            "A player's name has these whole words, in any order and case; * is any letters",
            "'paul morphy'",
        ),
        kind("white", "TEXT", "White's name has these words", "morphy"),
        kind("black", "TEXT", "Black's name has these words", "morphy"),
        kind("color", "COLOR", "The player has this colour: white or black", "black"),
        kind("result", "R", "The result is 1-0, 0-1 or draw, or for the player named, win or loss", "draw"),
        kind("elo", "RANGE", "Both ratings are in this range", "2000..2400"),
        kind("date", "RANGE", "The date is in this range of years, months or days", "2024-03..2024-06"),
        kind("eco", "RANGE", "The ECO code is in this range", "B20..B99"),
        kind("opening", "TEXT", "The opening's name holds this text", "najdorf"),
        kind("speed", "S", "The time control is bullet, blitz, rapid, classical or correspondence", "blitz"),
        kind("tag", "NAME=TEXT", "That tag holds this text, in any case", "Event=olympiad"),
        kind("games", "RANGE", "The game's number in its file is in this range", "101..200"),
        kind("plies", "RANGE", "The main line has so many moves, each side's counted apart", "..40"),
        kind("ending", "E", "The last position ends the game in this way", "checkmate"),
        kind(
            "position",
            "FEN",
            "The main line reaches these pieces with this side to move",
            "'rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w'",
        ),
        kind("pattern", "PLACEMENT", "At some time these pieces stand on these squares", "8/8/8/3N4/8/8/8/8"),
        kind("material", "MEN", "At some time White has exactly the first men, and Black the second", "KRPvKR"),
    ];
}
