//! What the page asks. `page/messages.d.ts` is made from these types.

use rookroll_core::{Chess, Color};
use rookroll_dice::{DiceChess, Rule};
use rookroll_library::GameId;
use rookroll_notation::{AnyPosition, Variant};
use rookroll_session::{Participant, TimeControl, analysis, play, practice};
use serde::{Deserialize, Serialize};

use crate::Error;

#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub(crate) enum Request {
    /// Its answer shows that the link is alive, and that the hub has had all that was sent before.
    Ping {
        n: u64,
    },
    /// Whether the AI and passes wait for the die to be seen.
    Pace {
        is_brisk: bool,
        /// In minutes. It tells on which day cards are due.
        utc_offset: Option<i32>,
    },
    /// Closes what is open.
    Leave,

    /// Lists the games of a collection, or else all that are kept.
    Find {
        collection: Option<String>,
        query: String,
        skip: usize,
    },
    /// A piece of a file.
    Upload {
        base64: String,
        is_first: bool,
    },
    /// Keeps the games of the uploaded file in the collection of this name.
    Import {
        name: String,
    },
    /// One game, a collection, or else all.
    Download {
        game: Option<GameId>,
        collection: Option<String>,
    },
    /// Asks for the next piece.
    DownloadMore,
    Delete {
        game: GameId,
    },
    /// Into the collection of this name, out of `from` or else out of all.
    MoveGame {
        game: GameId,
        name: String,
        from: Option<String>,
    },
    DeleteCollection {
        collection: String,
    },
    RenameCollection {
        collection: String,
        name: String,
    },

    New {
        setup: Setup,
    },
    /// A guest or a watcher who names no game of their link gets its latest.
    Open {
        id: String,
    },
    Play {
        action: play::Action,
    },
    /// Asks for another game, or accepts it.
    Rematch {
        date: Option<String>,
    },
    /// Withdraws the wish for another game, or declines it.
    NoRematch,

    /// With no source, the board has the moves of `line`, from `fen` or from the start of a new game.
    Analyze {
        source: Option<Source>,
        rule: Option<Rule>,
        fen: Option<String>,
        line: Option<String>,
        /// The page's name for a fresh board. If an edit has made a game of that board, it opens the game.
        token: Option<String>,
    },
    Edit {
        action: analysis::Action,
    },
    /// It names its move, so it can be sent again after the link was lost.
    Comment {
        source: Option<Source>,
        line: String,
        text: String,
    },
    Engine {
        is_on: bool,
    },
    Review,
    /// The analysis board's record, as it stands.
    Export,
    /// What was played from the analysis board's position.
    Explore {
        scope: Scope,
    },
    /// What a player usually plays, in a collection or else in all kept games.
    Report {
        collection: Option<String>,
        player: String,
    },

    /// It goes on where the last run stood, unless it is to be fresh.
    Practise {
        syllabus: Syllabus,
        #[serde(default)]
        is_fresh: bool,
    },
    Try {
        action: practice::Action,
    },

    Coach {
        action: CoachAction,
    },
    /// The weaknesses of a player, or else of the owner, in a collection. Its games are reviewed while it is open.
    Insights {
        collection: String,
        player: Option<String>,
    },
    /// Goes on with those reviews, or stops them.
    Survey {
        is_on: bool,
    },
    /// Makes cards of the mistakes that they have found.
    TrainMistakes,
    Fetch {
        action: FetchAction,
    },
    FetchStudy {
        address: String,
    },
}

#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub(crate) enum CoachAction {
    Overview,
    /// Keeps the games of a collection, or else of the uploaded file, in place of any repertoire of that name.
    KeepRepertoire {
        name: String,
        color: Option<Color>,
        collection: Option<String>,
    },
    /// Adds the moves that lead to the board's position to the repertoire that is made on the board.
    AddLine {
        color: Color,
    },
    ExportRepertoire {
        name: String,
    },
    ForgetRepertoire {
        name: String,
    },
    ExportProgress,
    /// From the uploaded file.
    ImportProgress,
}

/// The games that the explorer counts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Scope {
    /// Or else all that are kept.
    pub(crate) collection: Option<String>,
    pub(crate) player: Option<String>,
    /// The player's.
    pub(crate) color: Option<Color>,
}

#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub(crate) enum FetchAction {
    /// `account` is as `lichess:name`.
    Start {
        account: String,
    },
    /// Asks how far the server has come.
    Poll,
    /// The start of the answer to the page's request.
    Head {
        status: u16,
    },
    Body {
        base64: String,
    },
    End {
        is_whole: bool,
    },
    Stop,
}

/// What a run of practice is about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub(crate) enum Syllabus {
    /// One game or chapter.
    Game { source: Source },
    /// The games of a collection, or else all that are kept, that a search finds.
    Games { collection: Option<String>, query: String },
    /// The cards that are due today.
    Due,
    /// The built-in puzzles, near the solver's rating.
    Puzzles { is_dice: bool },
    /// Every line of a repertoire that is kept.
    Repertoire { name: String },
}

/// A kept game, or with a number one game of a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Source {
    pub(crate) id: String,
    pub(crate) number: Option<usize>,
}

impl From<GameId> for Source {
    fn from(id: GameId) -> Self {
        Self { id: id.to_string(), number: None }
    }
}

#[derive(Debug, Deserialize)]
pub(crate) struct Setup {
    pub(crate) game: Kind,
    /// For Dice Chess.
    pub(crate) rule: Option<Rule>,
    pub(crate) opponent: Opponent,
    /// The owner's side, or else one by lot.
    pub(crate) color: Option<Color>,
    pub(crate) clock: Option<TimeControl>,
    #[serde(default)]
    pub(crate) own_dice: bool,
    #[serde(default)]
    pub(crate) tutor: bool,
    pub(crate) name: Option<String>,
    pub(crate) opponent_name: Option<String>,
    /// Where the game starts, if not at the usual start.
    pub(crate) fen: Option<String>,
    /// Today where the person is, as the `Date` tag has it.
    pub(crate) date: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Kind {
    Dice,
    Chess,
    Chess960,
}

impl Kind {
    pub(crate) fn of(position: &AnyPosition) -> Self {
        match position.variant() {
            Variant::Chess => Self::Chess,
            _ if position.dice().is_some() => Self::Dice,
            _ => Self::Chess960,
        }
    }
}

pub(crate) fn rule_of(position: &AnyPosition) -> Option<Rule> {
    position.dice().map(DiceChess::rule)
}

/// The position of a FEN, or else the usual start: in Dice Chess if there is a rule.
pub(crate) fn position_of(fen: Option<&str>, rule: Option<Rule>) -> Result<AnyPosition, Error> {
    let start: AnyPosition = rule.map_or_else(|| Chess::new().into(), |rule| DiceChess::new(rule).into());
    let Some(fen) = fen else { return Ok(start) };
    let setup = fen.trim().parse().map_err(Error::setup)?;
    start.with_setup(&setup).map_err(Error::setup)
}

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Opponent {
    /// A friend at the same screen.
    Beside,
    /// A friend on another device.
    Invited,
    #[serde(untagged)]
    Ai(Participant),
}
