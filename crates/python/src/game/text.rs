//! A game as PGN in the layout of python-chess: all moves on one line, and spaces inside brackets.

use rookroll_core::{Color, Position};
use rookroll_notation::{GameTree, Node, NodeId, Step, Tags};

use super::record::ROSTER;

/// The tags with the roster first.
pub(super) fn in_order(tags: &Tags) -> impl Iterator<Item = (&str, &str)> {
    let is_in_roster = |name: &str| ROSTER.get(name).is_some();
    let roster = ROSTER.iter().flat_map(|(name, _)| tags.iter().filter(move |(own, _)| own.eq_ignore_ascii_case(name)));
    roster.chain(tags.iter().filter(move |(name, _)| !is_in_roster(name)))
}

/// The tags, with what a reader needs to find the start, even if a program has removed it.
pub(super) fn written_tags(tree: &GameTree) -> Tags {
    let mut tags = tree.export_tags();
    if tree.tags.get("FEN").is_some() && tree.tags.get("SetUp").is_none() {
        tags.remove("SetUp");
    }
    tags
}

/// A tag's line, on which no text can end the value or the line early.
pub(super) fn tag_line(name: &str, value: &str) -> String {
    let name = name.replace(|c: char| c.is_whitespace() || matches!(c, '"' | '[' | ']'), "_");
    let value = value.replace('\\', "\\\\").replace('"', "\\\"").replace(['\r', '\n'], " ");
    format!("[{name} \"{value}\"]")
}

/// A comment with its brackets. One that holds a `}` can only run to the end of its line.
pub(super) fn comment_token(comment: &str) -> String {
    let comment = comment.trim();
    if comment.contains('}') {
        return format!("; {}\n", comment.replace(['\r', '\n'], " "));
    }
    // A line of it must not look like a tag or an escape.
    format!("{{ {} }}", comment.replace("\n[", " [").replace("\n%", " %"))
}

/// The comment after a move, with its rolls.
pub(super) fn written_comment(node: &Node) -> String {
    if node.rolls().is_empty() {
        return node.notes.comment.clone();
    }
    let rolls: Vec<String> = node.rolls().iter().map(|face| face.number().to_string()).collect();
    format!("[%roll {}] {}", rolls.join(","), node.notes.comment).trim_end().to_owned()
}

#[derive(Default)]
struct Movetext {
    text: String,
    /// Whether a move of Black's would follow its White's move at once, and so needs no number.
    follows_move: bool,
}

impl Movetext {
    fn token(&mut self, token: &str) {
        self.text.push_str(token);
        if !token.ends_with('\n') {
            self.text.push(' ');
        }
    }

    fn interruption(&mut self, token: &str) {
        self.token(token);
        self.follows_move = false;
    }

    fn comment(&mut self, comment: &str) {
        if !comment.is_empty() {
            self.interruption(&comment_token(comment));
        }
    }

    fn turn(&mut self, tree: &GameTree, id: NodeId) {
        let (Some(before), Some(san)) = (tree.before(id), tree.san(id)) else { return };
        self.comment(&tree[id].notes.before);
        let opens_line = tree[id].ply() == 1 || tree[id].parent().is_some_and(|parent| tree[parent].next() != Some(id));
        let is_due = before.turn() == Color::White || !self.follows_move || before.needs_roll();
        if opens_line || (is_due && !before.is_within_turn()) {
            self.token(&format!("{}{}", before.fullmove_number(), before.turn().pick(".", "...")));
        }
        self.token(san.as_str());
        self.follows_move = true;
        let mut glyphs: Vec<u8> = tree[id].notes.glyphs.iter().map(|glyph| glyph.0).collect();
        glyphs.sort_unstable();
        glyphs.dedup();
        glyphs.iter().for_each(|glyph| self.token(&format!("${glyph}")));
        self.comment(&written_comment(&tree[id]));
    }
}

pub(super) fn pgn(tree: &GameTree) -> String {
    let tags = written_tags(tree);
    let mut out = Movetext::default();
    out.text.extend(in_order(&tags).map(|(name, value)| tag_line(name, value) + "\n"));
    if !tags.is_empty() {
        out.text.push('\n');
    }
    let root = &tree[NodeId::ROOT].notes;
    root.glyphs.iter().for_each(|glyph| out.token(&format!("${}", glyph.0)));
    out.comment(&root.before);
    out.comment(&root.comment);
    for step in tree.walk() {
        match step {
            Step::Enter => out.interruption("("),
            Step::Leave => out.interruption(")"),
            Step::Move(id) => out.turn(tree, id),
        }
    }
    out.text + tree.result().as_str()
}
