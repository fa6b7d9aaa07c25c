//! All that a board needs to draw itself. `package/board/session.js` has its type.

use std::fmt::Display;

use rookroll_core::{Color, UciMove};
use rookroll_notation::{GameTree, NodeId, Step};
use rookroll_render::{caption, html};
use rookroll_session::{play, practice};
use serde::Serialize;
use serde_json::value::RawValue;

use crate::json;

#[derive(Serialize)]
pub(crate) struct Screen {
    record: Box<RawValue>,
    /// One for each of the record's entries.
    spots: Vec<Spot>,
    pgn: String,
    /// White and Black, if the record names either.
    players: Option<[String; 2]>,
    details: Vec<String>,
    /// The side that the record or the session wants at the bottom.
    pub(crate) bottom: Color,
    /// How many games the text holds.
    pub(crate) games: u64,
    pub(crate) play: Option<play::View>,
    pub(crate) puzzle: Option<practice::View>,
    pub(crate) events: Vec<Told>,
    /// What the session waits for the engine to do.
    pub(crate) job: Option<String>,
}

#[derive(Serialize)]
struct Spot {
    fen: String,
    san: Option<String>,
    uci: Option<UciMove>,
}

/// An event with its wording.
#[derive(Serialize)]
pub(crate) struct Told {
    event: Box<RawValue>,
    text: String,
}

pub(crate) fn told<E: Serialize + Display>(events: &[E]) -> Vec<Told> {
    events.iter().map(|event| Told { event: raw(json(event)), text: event.to_string() }).collect()
}

fn raw(json: String) -> Box<RawValue> {
    RawValue::from_string(json).unwrap_or_default()
}

impl Screen {
    pub(crate) fn new(tree: &GameTree) -> Self {
        let moves = tree.walk().filter_map(|step| if let Step::Move(id) = step { Some(id) } else { None });
        let spot = |id: NodeId| Spot {
            fen: tree[id].position().to_string(),
            san: tree.san(id).map(|san| san.to_string()),
            uci: tree.uci(id),
        };
        let has_players = tree.tags.known("White").or(tree.tags.known("Black")).is_some();
        let faces_black = tree.tags.get("Orientation").is_some_and(|side| side.eq_ignore_ascii_case("black"));
        Self {
            record: raw(html::moves(tree)),
            spots: [NodeId::ROOT].into_iter().chain(moves).map(spot).collect(),
            pgn: tree.to_string(),
            players: has_players.then(|| Color::ALL.map(|color| caption::player(&tree.tags, color))),
            details: caption::details(tree),
            bottom: if faces_black { Color::Black } else { Color::White },
            games: 1,
            play: None,
            puzzle: None,
            events: Vec::new(),
            job: None,
        }
    }
}
