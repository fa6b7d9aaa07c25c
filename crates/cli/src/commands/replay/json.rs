//! The game object of `replay --json`.

use std::fmt::Display;
use std::io::{self, Write};

use rookroll_core::{Color, UciMove};
use rookroll_notation::{AnyPosition, GameTree, NodeId, Record, Report, San, Tags};
use serde::{Serialize, Serializer};

use crate::diagnostics::FaultObject;
use crate::output::Output;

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

/// Writes an object that was rendered without its place, or the game's fault.
pub(super) fn write(out: &mut Output, file: Option<&str>, report: &Report, rendered: &[u8]) -> io::Result<()> {
    if let Some(mut fault) = FaultObject::of(report) {
        fault.file = file;
        return out.json_line(&fault);
    }
    out.write_all(b"{")?;
    if let Some(file) = file {
        write!(out, "\"file\":{},", serde_json::Value::from(file))?;
    }
    write!(out, "\"game\":{},", report.number)?;
    out.write_all(rendered.strip_prefix(b"{").unwrap_or(rendered))?;
    out.write_all(b"\n")
}

/// The object of a sound game, but for `game` and `file`.
pub(super) fn render(bytes: &mut Vec<u8>, Record { tree, report, .. }: &Record) -> io::Result<()> {
    if report.error.is_some() {
        return Ok(());
    }
    let end = tree.end();
    let object = GameObject {
        tags: &tree.tags,
        variant: tree.start().variant().name(),
        rule: tree.start().dice().map(|start| start.rule().name()),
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
    Ok(serde_json::to_writer(bytes, &object)?)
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
        let rolls = fen.dice().map(|_| tree[id].rolls().iter().map(|face| face.number()).collect());
        Some(MoveObject { san: tree.san(id)?, uci: tree.uci(id)?, rolls, fen })
    };
    serializer.collect_seq(tree.main_line().filter_map(object))
}
