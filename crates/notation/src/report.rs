//! What the reader has to say about a game.

use std::fmt;
use std::ops::Range;

use rookroll_core::{Color, FenError, Outcome};

use crate::{GameResult, Letters, MoveError, San, SanError, limits};

/// What reading one game found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The game's place in the file, from 1.
    pub number: u64,
    /// Its bytes in the [`Decoded`](crate::Decoded) text, from its first token to its last.
    pub span: Range<u64>,
    /// The moves of its main line, up to any fault.
    pub plies: usize,
    /// The record's own result.
    pub result: GameResult,
    /// Whether the [`Visitor`](crate::Visitor) passed over the game or stopped early. What was not played may hold a
    /// fault, and is not counted in `plies`.
    pub partial: bool,
    /// Whether some of its text is not UTF-8, and was read as Windows-1252. If that gives the wrong letters, name the
    /// [`Encoding`](crate::Encoding).
    pub windows_1252: bool,
    /// The text of a faulty game from its fault on, for [`GameTree::salvage`](crate::GameTree::salvage).
    pub(crate) unread: String,
    /// Its first fault, at which reading the game stopped.
    pub error: Option<Box<Diagnostic<Fault>>>,
    /// The faults that ended only a variation, under
    /// [`Reader::past_faulty_variations`](crate::Reader::past_faulty_variations).
    pub variation_faults: Vec<Diagnostic<Fault>>,
    /// What was forgiven but is worth a look.
    pub warnings: Vec<Diagnostic<Warning>>,
}

impl Report {
    /// Whether there is anything to tell the user: a fault, a warning, or text that is not UTF-8.
    #[must_use]
    pub fn is_remarkable(&self) -> bool {
        self.error.is_some() || self.windows_1252 || !self.warnings.is_empty() || !self.variation_faults.is_empty()
    }

    /// Games are played before their places in the file are known.
    #[inline]
    pub(crate) fn numbered(mut self, number: u64) -> Self {
        self.number = number;
        self.error.iter_mut().for_each(|error| error.game = number);
        self.variation_faults.iter_mut().for_each(|fault| fault.game = number);
        self.warnings.iter_mut().for_each(|warning| warning.game = number);
        self
    }
}

/// A [`Fault`] or a [`Warning`], with its place in the file.
///
/// The texts in it come from the file as they are, so they may hold control characters.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic<K> {
    /// What is wrong. It displays as a sentence.
    pub kind: K,
    /// The game's place in the file, from 1.
    pub game: u64,
    /// The line, from 1.
    pub line: u64,
    /// The column in characters, from 1.
    pub column: u64,
    /// The text at fault, cut short if it is long.
    pub token: String,
    /// The line, or the part of a long line round the token.
    pub excerpt: String,
    /// The token's bytes in `excerpt`.
    pub highlight: Range<usize>,
    /// The game's players as `White - Black`, if it names any.
    pub players: Option<String>,
}

impl<K: fmt::Display> fmt::Display for Diagnostic<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "game {}, line {}, column {}, at {:?}: {}", self.game, self.line, self.column, self.token, self.kind)
    }
}

impl<K: fmt::Display + fmt::Debug> std::error::Error for Diagnostic<K> {}

/// What makes a game faulty.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// A move is illegal or ambiguous, or its roll does not allow it.
    #[error(transparent)]
    Move(SanError<MoveError>),
    /// A token is no part of PGN.
    #[error("this is not a move; moves look like e4, Nf3, exd5, O-O or e8=Q, and comments stand in {{braces}}")]
    Junk,
    /// A move is in descriptive notation, such as `P-K4`.
    #[error("this is descriptive notation, which cannot be read; in algebraic notation, P-K4 is e4")]
    Descriptive,
    /// A move starts with `P`, in a game whose pawns move without it.
    #[error(
        "P is no pawn here, as other pawn moves have no letter; name the language with --letters, such as nl or en"
    )]
    PawnLetter,
    /// The piece letters of two languages fit the game, and give different moves.
    #[error(
        "the moves are legal with {0} and with {1} piece letters, but differ; choose with --letters {one} or {other}",
        one = .0.code(), other = .1.code()
    )]
    Letters(Letters, Letters),
    /// A line of a file of positions is not EPD.
    #[error(transparent)]
    Epd(crate::EpdError),
    /// A row of a file of puzzles has too few columns.
    #[error("a puzzle's row starts with its id, its FEN and its moves, with commas between them")]
    PuzzleRow,
    /// A `}` closes nothing.
    #[error("this }} closes no comment")]
    StrayBrace,
    /// A `{` is never closed.
    #[error("this comment is never closed with }}")]
    UnclosedComment,
    /// A `)` closes nothing.
    #[error("this ) closes no variation")]
    StrayParenthesis,
    /// A `(` is never closed.
    #[error("this variation is never closed with )")]
    UnclosedVariation,
    /// A variation comes before the move that it would replace.
    #[error("a variation must follow the move that it replaces")]
    EarlyVariation,
    /// Moves follow the closing marker.
    #[error("the moves go on after the result")]
    AfterResult,
    /// A chess game has a null move outside a variation, and is read strictly.
    #[error("a player cannot pass in chess: a null move may only stand in a variation")]
    NullMove,
    /// A null move would leave the king in check.
    #[error("a null move cannot answer a check")]
    NullMoveInCheck,
    /// A tag cannot be read.
    #[error("this tag cannot be read; a tag looks like [White \"Name\"]")]
    Tag,
    /// The `FEN` tag is no position of the game.
    #[error("the FEN is wrong: {0}")]
    Fen(FenError),
    /// The game is of a variant that is not played here.
    #[error("the variant \"{0}\" is not supported")]
    Variant(String),
    /// The `DiceRule` tag names no rule.
    #[error("\"{0}\" is no dice rule; the rules are pass, reroll, pawn, two and three")]
    DiceRule(String),
    /// A `[%roll]` cannot be read.
    #[error("a roll is a number from 1 to 6, as in [%roll 4] or, with rerolls or several dice, [%roll 5,3,2]")]
    Roll,
    /// A `[%roll]` has no move of its own before it.
    #[error("a roll belongs in the comment after its move, and each move has one")]
    StrayRoll,
    /// With three dice, a turn of this side's has no roll.
    #[error("{0}'s turn starts here, and with three dice its first move needs the roll, as in e4 {{[%roll 1,2,3]}}")]
    MissingRoll(Color),
    /// With three dice, a move has a roll although it does not start a turn.
    #[cfg(feature = "dice")]
    #[error("this move has a roll, but {color}'s turn is not over, with {} left to move", unspent.in_words())]
    RollWithinTurn {
        /// Whose turn it still is.
        color: Color,
        /// The dice that are left.
        unspent: rookroll_dice::Dice,
    },
    /// A game in JSON is not as the format asks.
    #[error("{0}")]
    Json(String),
    /// The game is past one of the [`limits`].
    #[error("{0}")]
    Limit(Limit),
    /// The archive is cut off or damaged here.
    #[error("the archive is cut off or damaged here ({0})")]
    Damaged(String),
    /// Strict reading refuses what is otherwise forgiven.
    #[error("{0}")]
    Strict(Warning),
}

/// One of the [`limits`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Limit {
    /// [`limits::GAME_BYTES`]
    #[error("the game is longer than the limit of {} MiB", limits::GAME_BYTES >> 20)]
    GameBytes,
    /// [`limits::JSON_GAME_BYTES`]
    #[error("the game is longer than the limit of {} MiB of JSON", limits::JSON_GAME_BYTES >> 20)]
    JsonGameBytes,
    /// [`limits::MOVES`]
    #[error("the game has more than the limit of {} moves", limits::MOVES)]
    Moves,
    /// [`limits::NESTING`]
    #[error("the variations are nested deeper than the limit of {}", limits::NESTING)]
    Nesting,
    /// [`limits::TAGS`]
    #[error("the game has more than the limit of {} tags", limits::TAGS)]
    Tags,
    /// [`limits::TAG_BYTES`]
    #[error("the tag is longer than the limit of {} KiB", limits::TAG_BYTES >> 10)]
    TagBytes,
}

/// Something that the reader forgave.
///
/// Those that only concern spelling leave no doubt of what is meant, so only strict reading reports them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Warning {
    /// An `x` or `e.p.` is wrong or missing.
    #[error("the capture mark is wrong or missing: the move is {0}")]
    CaptureMark(San),
    /// A `+` or `#` is wrong or missing.
    #[error("the check mark is wrong or missing: the move is {0}")]
    CheckMark(San),
    /// A move number is out of step, so a move may be missing.
    #[error("the move number is out of step: this is {color}'s move {number}")]
    MoveNumber {
        /// The right number.
        number: u32,
        /// The side to move.
        color: Color,
    },
    /// Play goes on after the game was drawn by rule.
    #[error("play goes on although the game has ended ({0})")]
    PlayAfterDraw(Outcome),
    /// The record gives two results.
    #[error("the record gives both {kept} and {other}; the result is taken to be {kept}")]
    ResultsDisagree {
        /// The tag's, or else the first marker's.
        kept: GameResult,
        /// The other.
        other: GameResult,
    },
    /// The final position decides otherwise than the record.
    #[error("the record's result is {result}, but on the board: {outcome}")]
    BoardDisagrees {
        /// The record's result, which stands.
        result: GameResult,
        /// What the position decides.
        outcome: Outcome,
    },
    /// The `Result` tag holds no result.
    #[error("the Result tag is none of 1-0, 0-1, 1/2-1/2 and *")]
    ResultTag,
    /// A tag lacks a quote or a bracket on its line.
    #[error("this tag lacks a quote or a bracket")]
    MendedTag,
    /// A comment holds a `{`, so it may have swallowed moves.
    #[error("this comment holds another {{, so its }} may be missing")]
    BraceInComment,
    /// A comment holds braces of its own, and ends where they balance.
    #[error("this comment holds braces of its own; it is read up to the }} that balances them")]
    NestedBraces,
    /// The main line of a chess game has a null move.
    #[error("a player cannot pass in chess; this is read as a null move")]
    NullMove,
    /// Brackets hold what would follow a move, not what would replace it.
    #[error("these brackets go on from the move before them, so the variation repeats that move")]
    Continuation,
    /// The game is legal with the piece letters of another language.
    #[error("the piece letters are not English; they are read as {0} (--letters {code})", code = .0.code())]
    Letters(Letters),
    /// The FEN claims a right that the board rules out.
    #[error("the FEN gives a castling right or an en passant square that cannot be; it is ignored")]
    FenRights,
    /// No dice rule is given, and this one was the first to fit.
    #[cfg(feature = "dice")]
    #[error("the record names no dice rule; it is read under the {0} rule, the first that fits")]
    AssumedRule(rookroll_dice::Rule),
    /// Text above the tags was skipped.
    #[error("skipped {} above the tags as a title", Lines(*lines))]
    Title {
        /// How many lines it has.
        lines: u64,
    },
    /// A comment above the tags was skipped.
    #[error("skipped a comment above the tags")]
    Preface,
    /// Text after the last game was skipped.
    #[error("skipped {} after the last game", Lines(*lines))]
    Trailer {
        /// How many lines it has.
        lines: u64,
    },
    /// A tag has the name of an earlier one of its game, whose value counts.
    #[error("the game has a tag of this name already, so this one is left out")]
    RepeatedTag,
    /// A `;` comment holds only moves, and they go on with the game.
    #[error("this ; makes a comment of the rest of its line, so the moves there are not played")]
    MovesInComment,
    /// Spelling: a move is not in standard algebraic notation.
    #[error("this is not standard notation: the move is {0}")]
    MoveSpelling(San),
    /// Spelling: a sign stands for a numeric glyph.
    #[error("this sign is not standard PGN, which has numeric glyphs such as $14")]
    Sign,
    /// Spelling: a result is oddly spelled, repeated, or inside a variation.
    #[error("a game has one result, at its end, written 1-0, 0-1, 1/2-1/2 or *")]
    ResultSpelling,
    /// Spelling: a tag has unusual quotes, or unescaped ones.
    #[error("a tag's value stands in straight quotes, with \\\" for a quote inside it")]
    TagSpelling,
    /// Spelling: a character between tokens is not PGN's.
    #[error("only spaces, tabs and line ends may stand between tokens")]
    Separator,
    /// Spelling: the file has a byte order mark, or is in UTF-16.
    #[error("standard PGN has no byte order mark, and is not UTF-16")]
    Encoding,
    /// Spelling: a variation has a null move, or no move at all.
    #[error("standard PGN has neither null moves nor empty variations")]
    OddVariation,
    /// Spelling: the game has no tags.
    #[error("the game has no tags")]
    NoTags,
    /// Spelling: the moves do not end with a result.
    #[error("the moves do not end with a result")]
    NoResult,
}

impl Warning {
    /// Whether it leaves no doubt of what is meant.
    pub(crate) fn is_spelling(self) -> bool {
        matches!(
            self,
            Self::MoveSpelling(_)
                | Self::Sign
                | Self::ResultSpelling
                | Self::TagSpelling
                | Self::Separator
                | Self::Encoding
                | Self::OddVariation
                | Self::NoTags
                | Self::NoResult
        )
    }
}

struct Lines(u64);

impl fmt::Display for Lines {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} line{} of text", self.0, if self.0 == 1 { "" } else { "s" })
    }
}
