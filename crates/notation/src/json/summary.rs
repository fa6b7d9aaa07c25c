//! A game's main line as JSON, with every position.

use std::fmt::Display;

use rookroll_core::{Color, UciMove};
use serde::{Serialize, Serializer};

use crate::{AnyPosition, GameTree, NodeId, Record, San, Tags};

#[derive(Serialize)]
struct GameObject<'a> {
    #[serde(serialize_with = "tags")]
    tags: &'a Tags,
    variant: &'static str,
    rule: Option<&'static str>,
    plies: usize,
    result: &'static str,
    ending: Option<&'static str>,
    /// Only in chess.
    #[serde(skip_serializing_if = "Option::is_none")]
    can_mate: Option<CanMate>,
    #[serde(serialize_with = "text")]
    fen: &'a AnyPosition,
    #[serde(serialize_with = "main_line")]
    moves: &'a GameTree,
}

#[derive(Serialize)]
struct CanMate {
    white: bool,
    black: bool,
}

#[derive(Serialize)]
struct MoveObject<'a> {
    #[serde(serialize_with = "text")]
    san: San,
    #[serde(serialize_with = "text")]
    uci: UciMove,
    /// Only in Dice Chess, and empty if they were not written down.
    #[serde(skip_serializing_if = "Option::is_none")]
    rolls: Option<Vec<u8>>,
    #[serde(serialize_with = "text")]
    fen: &'a AnyPosition,
}

impl Record {
    /// Its tags, result and main line as one JSON object, with the SAN, UCI and FEN of each move. It is the game object of
    /// `rookroll replay --json`, without the game's number.
    #[must_use]
    pub fn main_line_json(&self) -> String {
        let Self { tree, report } = self;
        let end = tree.end();
        let object = GameObject {
            tags: &tree.tags,
            variant: tree.start().variant().name(),
            #[cfg(feature = "dice")]
            rule: tree.start().dice().map(|start| start.rule().name()),
            #[cfg(not(feature = "dice"))]
            rule: None,
            plies: tree[end].ply(),
            result: report.result.as_str(),
            ending: tree.outcome(end).map(|outcome| outcome.reason.name()),
            can_mate: tree[end]
                .position()
                .chess()
                .map(|last| CanMate { white: last.can_mate(Color::White), black: last.can_mate(Color::Black) }),
            fen: tree[end].position(),
            moves: tree,
        };
        // Only a map whose keys are no text could be refused.
        serde_json::to_string(&object).unwrap_or_default()
    }
}

fn text<S: Serializer>(value: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

fn tags<S: Serializer>(tags: &Tags, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(tags.iter())
}

fn main_line<S: Serializer>(tree: &GameTree, serializer: S) -> Result<S::Ok, S::Error> {
    let object = |id: NodeId| {
        let fen = tree[id].position();
        #[cfg(not(feature = "dice"))]
        let rolls = None;
        #[cfg(feature = "dice")]
        let rolls = fen.dice().map(|_| tree[id].rolls().iter().map(|face| face.number()).collect());
        Some(MoveObject { san: tree.san(id)?, uci: tree.uci(id)?, rolls, fen })
    };
    serializer.collect_seq(tree.main_line().filter_map(object))
}
