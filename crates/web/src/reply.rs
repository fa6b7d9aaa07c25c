//! What the page is told. `page/messages.js` has the same types.

use std::fmt::Display;

use rookroll_core::{Color, Role, UciMove};
use rookroll_dice::{Face, Rule};
use rookroll_notation::GameTree;
use rookroll_render::html;
use rookroll_session::{analysis, play, practice, sentence};
use serde::Serialize;
use serde_json::value::RawValue;

use crate::request::Source;

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub(crate) enum Reply<'a> {
    Welcome(Welcome<'a>),
    Found(Found<'a>),
    Imported {
        id: &'a str,
        games: usize,
    },
    Deleted,
    Download {
        pgn: String,
    },
    Play(PlayScreen<'a>),
    Analysis(AnalysisScreen<'a>),
    Lines(Lines),
    /// How far a review has come, from 0 to 1.
    Progress {
        share: f32,
    },
    Practice(PracticeScreen<'a>),
    Refused {
        text: String,
    },
    /// A refusal after which the connection ends.
    #[cfg(feature = "server")]
    Closed {
        text: String,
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
pub(crate) struct Welcome<'a> {
    pub(crate) is_owner: bool,
    /// Where a guest finds the server, if there is one.
    pub(crate) address: Option<&'a str>,
    /// Each rule of Dice Chess, with its line of explanation.
    pub(crate) rules: [(Rule, String); 3],
    pub(crate) levels: Vec<(&'static str, Option<u16>)>,
    pub(crate) file_bytes: usize,
}

#[derive(Serialize)]
pub(crate) struct Found<'a> {
    pub(crate) files: &'a [FileRow],
    pub(crate) query: &'a str,
    pub(crate) skip: usize,
    /// How many games fit, of which `rows` has some.
    pub(crate) count: usize,
    pub(crate) rows: Vec<Row>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct FileRow {
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) games: usize,
    /// Whether the server was given it, so that the page cannot close it.
    pub(crate) is_given: bool,
}

#[derive(Serialize)]
pub(crate) struct Row {
    pub(crate) source: Source,
    pub(crate) title: String,
    pub(crate) details: String,
    pub(crate) result: &'static str,
    /// Whether it was played here, and so opens as a game and not on the analysis board.
    pub(crate) was_played: bool,
}

#[derive(Serialize)]
pub(crate) struct PlayScreen<'a> {
    pub(crate) id: &'a str,
    pub(crate) view: &'a play::View,
    pub(crate) record: &'a RawValue,
    pub(crate) events: &'a [Told<'a, play::Event>],
    pub(crate) network: &'static str,
    /// What each side has taken.
    pub(crate) captured: &'a [Vec<Role>; 2],
    /// The roll of the side to move, in words.
    pub(crate) rolled: Option<String>,
    /// The offer that stands, as a sentence.
    pub(crate) offer: Option<String>,
    pub(crate) is_thinking: bool,
    /// The sides that this page moves for.
    pub(crate) sides: Vec<Color>,
    pub(crate) remote: Option<Remote<'a>>,
}

/// What only a game between two devices has.
#[derive(Serialize)]
pub(crate) struct Remote<'a> {
    /// For the owner alone: the guest's key and the watchers'.
    pub(crate) keys: Option<[&'a str; 2]>,
    pub(crate) has_joined: bool,
    pub(crate) is_present: [bool; 2],
    pub(crate) watchers: usize,
    /// Who has asked for another game.
    pub(crate) rematch: Option<Color>,
}

#[derive(Serialize)]
pub(crate) struct AnalysisScreen<'a> {
    pub(crate) source: Option<&'a Source>,
    /// How many games its file has.
    pub(crate) games: Option<usize>,
    /// The side that this person played.
    pub(crate) side: Option<Color>,
    pub(crate) view: analysis::View,
    pub(crate) record: Box<RawValue>,
    pub(crate) has_dice: bool,
    pub(crate) news: Vec<String>,
    /// Why the rest of the record could not be read.
    pub(crate) fault: Option<&'a str>,
    /// The review, as HTML.
    pub(crate) charts: Option<&'a str>,
    pub(crate) is_engine_on: bool,
    pub(crate) is_reviewing: bool,
}

#[derive(Serialize)]
pub(crate) struct Lines {
    pub(crate) depth: u32,
    /// White's expected points.
    pub(crate) score: f32,
    pub(crate) lines: Vec<EngineLine>,
}

#[derive(Serialize)]
pub(crate) struct EngineLine {
    pub(crate) face: Option<Face>,
    pub(crate) uci: UciMove,
    pub(crate) value: String,
    pub(crate) text: String,
}

#[derive(Serialize)]
pub(crate) struct PracticeScreen<'a> {
    pub(crate) view: practice::View,
    pub(crate) record: Option<Box<RawValue>>,
    pub(crate) events: Vec<Told<'a, practice::Event>>,
    pub(crate) title: Option<String>,
    pub(crate) task: Option<String>,
    pub(crate) score: String,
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
