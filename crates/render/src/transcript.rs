//! A game as plain text: one move a line, which also suits a screen reader.

use std::fmt::{self, Write};

use rookroll_core::{Position, Reason};
use rookroll_notation::{AnyPosition, GameResult, GameTree, NodeId, Record};

use crate::{Charset, Diagram, caption, safe_text};

/// A record as text that is safe for a terminal: its players, its main line with a move on each line, the last position,
/// and how the game ended or why the record stops.
///
/// ```
/// let record = rookroll_notation::Reader::new("1. f3 e5 2. g4 Qh4# 0-1".as_bytes())?.next().unwrap()?;
/// assert!(rookroll_render::transcript(&record).contains("2... Qh4#      checkmate"));
/// # Ok::<(), std::io::Error>(())
/// ```
#[must_use]
pub fn transcript(record: &Record) -> String {
    let mut text = String::new();
    // Writing to a string cannot fail.
    let _ = write(&mut text, record);
    text
}

fn write(out: &mut String, record: &Record) -> fmt::Result {
    let tree = &record.tree;
    heading(out, tree)?;
    if let (Some(fault), None) = (&record.report.error, tree[NodeId::ROOT].next()) {
        return writeln!(out, "The game cannot be read: {}.", safe_text::line(&fault.kind.to_string()));
    }
    let preface = tree[NodeId::ROOT].notes.text();
    if !preface.is_empty() {
        writeln!(out, "{}\n", prose(&preface))?;
    }
    let mut end = NodeId::ROOT;
    for id in tree.main_line() {
        writeln!(out, "{}", turn(tree, id).unwrap_or_default().trim_end())?;
        end = id;
    }
    out.push_str(if end == NodeId::ROOT { "" } else { "\n" });
    board(out, tree[end].position())?;
    writeln!(out, "\n{}", safe_text::line(&ending(record, end)))
}

fn heading(out: &mut String, tree: &GameTree) -> fmt::Result {
    let player = |color| safe_text::line(tree.tags.known(color).unwrap_or(color));
    writeln!(out, "{} - {}", player("White"), player("Black"))?;
    let details = caption::details(tree);
    if !details.is_empty() {
        writeln!(out, "{}", safe_text::line(&details.join(", ")))?;
    }
    if tree.start().state() != AnyPosition::default().state() || tree.start().is_within_turn() {
        writeln!(out, "From {}", tree.start())?;
    }
    writeln!(out)
}

fn turn(tree: &GameTree, id: NodeId) -> Option<String> {
    let node = &tree[id];
    let before = tree.before(id)?;
    let mut san = tree.san(id)?.to_string();
    for glyph in &node.notes.glyphs {
        san += if glyph.judges_move() { "" } else { " " };
        san += &glyph.symbol().map_or_else(|| glyph.to_string(), str::to_owned);
    }
    let mut remarks = Vec::new();
    if !node.rolls().is_empty() {
        let rolls: Vec<String> =
            node.rolls().iter().map(|face| format!("{} ({})", face.number(), face.role())).collect();
        let is_one_die = before.dice()?.rule().dice() == 1;
        remarks.push(format!("rolled {}", rolls.join(if is_one_die { ", then " } else { ", " })));
    }
    let after = node.position();
    let event = match after.outcome().map(|outcome| outcome.reason) {
        Some(Reason::Checkmate) => Some("checkmate"),
        Some(Reason::KingCaptured) => Some("takes the king"),
        _ if node.mv()?.is_pass() => Some("passes"),
        _ => after.is_check().then_some("check"),
    };
    remarks.extend(event.map(str::to_owned));
    let remarks = remarks.join(", ");
    // The variations are left out, but not the words that follow them.
    let afterwords = tree[node.parent()?].children().iter().map(|&sibling| &tree[sibling].notes.after);
    let comment =
        afterwords.filter(|words| !words.is_empty()).fold(node.notes.text(), |text, words| text + " " + words);
    let gap = if remarks.is_empty() { "" } else { " " };
    let comment = if comment.is_empty() { comment } else { format!("{gap}{{{}}}", prose(&comment)) };
    let number = format!("{:>4}{:<4}", before.fullmove_number(), before.turn().pick(".", "..."));
    let number = if tree.turn_start(id) == id { number } else { " ".repeat(number.len()) };
    Some(format!("{number}{san:<9} {remarks}{comment}"))
}

fn prose(comment: &str) -> String {
    safe_text::line(&comment.split_ascii_whitespace().collect::<Vec<_>>().join(" ")).into_owned()
}

fn board(out: &mut String, position: &AnyPosition) -> fmt::Result {
    Diagram::new(position).to_text(Charset::Ascii).lines().try_for_each(|line| writeln!(out, "   {line}"))?;
    writeln!(out, "\n{position}")
}

fn ending(Record { tree, report, .. }: &Record, end: NodeId) -> String {
    let result = report.result;
    let position = tree[end].position();
    let to_move = || match position.dice().filter(|dice| dice.is_within_turn()) {
        Some(dice) => format!("{} to move, with {} left", position.turn(), dice.unspent().in_words()),
        None => format!("{} to move{}", position.turn(), if position.is_check() { ", in check" } else { "" }),
    };
    if tree[end].ply() < report.plies {
        return format!("After ply {} of {}: {}.", tree[end].ply(), report.plies, to_move());
    }
    match (&report.error, tree.outcome(end)) {
        (Some(fault), _) => caption::record_stops(fault),
        (_, Some(outcome)) if result == outcome.into() || result == GameResult::Unknown => {
            format!("{outcome} ({}).", outcome.result())
        }
        (_, Some(outcome)) => format!("{outcome} on the board, but the record says {result}."),
        _ => match caption::ending(tree) {
            Some(ending) => format!("{ending} ({result})."),
            None => format!("The game is unfinished (*): {}.", to_move()),
        },
    }
}
