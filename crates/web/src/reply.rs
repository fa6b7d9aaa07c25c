//! What the page is told. `page/messages.d.ts` is made from these types.

use std::fmt::Display;

use rookroll_coach::cards::{Count, Summary};
use rookroll_coach::repertoire::Findings;
use rookroll_core::Color;
use rookroll_dice::Rule;
use rookroll_library::GameId;
use rookroll_notation::GameTree;
use rookroll_query::{Exploration, Preparation};
use rookroll_render::html;
use rookroll_session::engine::Lines;
use rookroll_session::{analysis, play, practice, rules, sentence};
use serde::Serialize;
use serde_json::value::RawValue;

use crate::games::{Chapters, Collection};
use crate::request::{Kind, Scope, Source};
use crate::row::{Fortune, Row};

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub(crate) enum Reply<'a> {
    Welcome(Welcome),
    Pong {
        n: u64,
    },
    /// Nothing has changed.
    Refused {
        text: String,
    },
    /// What the page shows or has asked for does not exist.
    Gone {
        text: String,
    },
    /// A refusal after which the connection ends.
    Closed {
        text: String,
    },
    /// Why nothing can be saved, or that it can again.
    Storage {
        trouble: Option<&'a str>,
    },
    /// To a player who is away from the table: the friend asks for a rematch, or it has begun.
    Call {
        id: GameId,
        is_started: bool,
    },

    Found(Found),
    /// How much of a file has come.
    Uploaded {
        bytes: u64,
    },
    Imported(Imported),
    /// Games or collections are deleted, moved or renamed.
    Changed,
    Download {
        pgn: String,
        is_last: bool,
    },

    Play(PlayScreen<'a>),
    Analysis(AnalysisScreen<'a>),
    Lines {
        lines: &'a Lines,
    },
    /// How far a review has come, from 0 to 1.
    Progress {
        share: f32,
    },
    Exported {
        pgn: String,
    },
    Explored(Explored),
    Report(OpponentReport),
    Practice(PracticeScreen<'a>),

    Overview(Overview),
    /// A repertoire is kept, or cards are added, with so many positions.
    Trained {
        positions: usize,
    },
    ProgressFile {
        json: String,
    },
    Insights(InsightsScreen<'a>),
    /// One more game of the insights is reviewed, and so many are not.
    Surveyed {
        waiting: usize,
    },
    Fetching(Fetching),
    /// A study's chapters, or else where the page gets them.
    Study {
        pgn: Option<String>,
        request: Option<Errand>,
    },
}

impl Reply<'_> {
    pub(crate) fn refusal(why: impl Display) -> Self {
        Self::Refused { text: sentence(why) }
    }

    pub(crate) fn to_json(&self) -> String {
        // Only a map with keys that are no strings could fail, and there is none.
        serde_json::to_string(self).unwrap_or_default()
    }
}

#[derive(Serialize)]
pub(crate) struct Welcome {
    pub(crate) is_owner: bool,
    /// The owner's lasting key, for a page that came by a ticket.
    pub(crate) key: Option<String>,
    /// Where a guest finds the server, if there is one.
    pub(crate) address: Option<String>,
    pub(crate) rules: Vec<KnownRule>,
    pub(crate) levels: Vec<(&'static str, Option<u16>)>,
    /// The least and the most that the AI can be set to in chess.
    pub(crate) ratings: [u16; 2],
    /// The collection of the games that are played here.
    pub(crate) played: &'static str,
    pub(crate) piece_bytes: usize,
}

/// A rule of Dice Chess.
#[derive(Serialize)]
pub(crate) struct KnownRule {
    pub(crate) rule: Rule,
    /// How many are rolled together.
    pub(crate) dice: usize,
    /// Its line of explanation.
    pub(crate) words: String,
}

impl KnownRule {
    pub(crate) fn new(rule: Rule) -> Self {
        Self { rule, dice: rule.dice(), words: rules::rule(rule).replace('\n', " ") }
    }
}

#[derive(Serialize)]
pub(crate) struct Found {
    pub(crate) collections: Vec<Collection>,
    pub(crate) collection: Option<String>,
    pub(crate) query: String,
    pub(crate) skip: usize,
    /// How many games fit, of which `rows` has some.
    pub(crate) count: usize,
    pub(crate) rows: Vec<Row>,
}

#[derive(Serialize)]
pub(crate) struct Imported {
    pub(crate) collection: String,
    pub(crate) added: u64,
    pub(crate) updated: u64,
    pub(crate) skipped: u64,
    /// How many games have a fault. Each is kept as far as it can be read.
    pub(crate) faulty: u64,
    /// The game, if the file had just one.
    pub(crate) only: Option<Source>,
}

#[derive(Serialize)]
pub(crate) struct PlayScreen<'a> {
    pub(crate) id: GameId,
    pub(crate) game: Kind,
    pub(crate) rule: Option<Rule>,
    pub(crate) view: &'a play::View,
    pub(crate) record: &'a RawValue,
    pub(crate) events: &'a [Told<'a, play::Event>],
    pub(crate) network: &'static str,
    /// The roll of the side to move, in words.
    pub(crate) rolled: Option<String>,
    /// The offer that stands, as a sentence.
    pub(crate) offer: Option<String>,
    pub(crate) is_thinking: bool,
    /// The sides that this page moves for.
    pub(crate) sides: Vec<Color>,
    /// If that is one side.
    pub(crate) verdict: Option<Fortune>,
    pub(crate) opening: Option<&'a str>,
    pub(crate) series: Option<Series>,
    pub(crate) remote: Option<Remote<'a>>,
}

/// A game and its rematches, up to this one.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct Series {
    pub(crate) games: u32,
    /// Of this game's White and Black.
    pub(crate) points: [f32; 2],
    pub(crate) latest: GameId,
}

/// What only a game between two devices has.
#[derive(Serialize)]
pub(crate) struct Remote<'a> {
    /// For the owner alone, while they work: the guest's key and the watchers'.
    pub(crate) keys: Option<[&'a str; 2]>,
    pub(crate) has_joined: bool,
    pub(crate) watchers: usize,
    /// Who has asked for another game.
    pub(crate) rematch: Option<Color>,
}

#[derive(Serialize)]
pub(crate) struct AnalysisScreen<'a> {
    pub(crate) source: Option<&'a Source>,
    /// The moves that lead to the current one. It stays true when others edit the record.
    pub(crate) line: String,
    pub(crate) game: Kind,
    pub(crate) rule: Option<Rule>,
    /// The side that this person played.
    pub(crate) side: Option<Color>,
    pub(crate) view: analysis::View,
    pub(crate) record: Box<RawValue>,
    pub(crate) tags: Vec<(&'a str, &'a str)>,
    pub(crate) opening: Option<String>,
    pub(crate) news: Vec<String>,
    /// Why the rest of the record could not be read.
    pub(crate) fault: Option<&'a str>,
    /// Whether edits are kept. A guest's are not.
    pub(crate) is_kept: bool,
    pub(crate) chapters: Option<&'a Chapters>,
    pub(crate) is_engine_on: bool,
    pub(crate) lines: Option<&'a Lines>,
    /// How far a review has come, while one is made.
    pub(crate) progress: Option<f32>,
    /// Whether the review is one of the insights', so that asking for a review gives a better one.
    pub(crate) is_review_quick: bool,
}

#[derive(Serialize)]
pub(crate) struct PracticeScreen<'a> {
    pub(crate) view: practice::View,
    pub(crate) record: Option<Box<RawValue>>,
    pub(crate) rule: Option<Rule>,
    pub(crate) events: Vec<Told<'a, practice::Event>>,
    pub(crate) title: Option<String>,
    pub(crate) task: Option<String>,
    pub(crate) score: String,
}

#[derive(Serialize)]
pub(crate) struct Overview {
    pub(crate) count: Count,
    /// The solver's, in chess and in Dice Chess.
    pub(crate) ratings: [u16; 2],
    pub(crate) repertoires: Vec<Summary>,
    pub(crate) collections: Vec<Collection>,
}

#[derive(Serialize)]
pub(crate) struct Explored {
    pub(crate) scope: Scope,
    pub(crate) exploration: Exploration,
    /// What else could be explored.
    pub(crate) collections: Vec<Collection>,
}

#[derive(Serialize)]
pub(crate) struct OpponentReport {
    pub(crate) collection: Option<String>,
    pub(crate) player: String,
    pub(crate) white: Preparation,
    pub(crate) black: Preparation,
}

/// How a download stands.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Fetching {
    pub(crate) collection: String,
    /// How many games it has.
    pub(crate) kept: u64,
    pub(crate) added: u64,
    /// Games of other variants.
    pub(crate) passed_over: u64,
    /// How long the site has to be left alone.
    pub(crate) wait_ms: u64,
    /// What the page has to ask the site after that.
    pub(crate) request: Option<Errand>,
    pub(crate) is_done: bool,
    /// Why it has ended early.
    pub(crate) trouble: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Errand {
    pub(crate) url: String,
    pub(crate) accept: &'static str,
}

/// As `<rookroll-digest>` takes it.
type DigestJson = Box<RawValue>;

#[derive(Serialize)]
pub(crate) struct InsightsScreen<'a> {
    pub(crate) digest: DigestJson,
    /// The game of each number that an example has, from 1.
    pub(crate) sources: &'a [Source],
    pub(crate) departures: &'a Findings,
    /// How many games are yet to be reviewed.
    pub(crate) waiting: usize,
    pub(crate) is_reviewing: bool,
}

/// An event with its wording.
#[derive(Serialize)]
pub(crate) struct Told<'a, E> {
    event: &'a E,
    text: String,
}

pub(crate) fn told<E: Display>(events: &[E]) -> Vec<Told<'_, E>> {
    events.iter().map(|event| Told { event, text: event.to_string() }).collect()
}

/// The moves, as the exported pages hold them.
pub(crate) fn record(tree: &GameTree) -> Box<RawValue> {
    RawValue::from_string(html::moves(tree)).unwrap_or_default()
}
