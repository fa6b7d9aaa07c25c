//! PGN in the standard's export format.

use std::fmt::{self, Write};

use rookroll_core::{Chess, Color, Position, Setup};

use super::lenient::tag;
use crate::fen::{self, Forgiven};
use crate::variant::variant_named;
use crate::{AnyPosition, GameResult, GameTree, Node, NodeId, Step, Tags, Variant};

/// The export format keeps lines under 80 characters.
const WIDTH: usize = 79;

const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];

/// PGN in export format, ending with a line end. Put a blank line between two games.
impl fmt::Display for GameTree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut out = String::new();
        write_tags(&mut out, &self.export_tags());
        out.push('\n');
        let mut page = Page { out, ..Page::default() };
        page.movetext(self)?;
        f.write_str(&page.out)
    }
}

impl GameTree {
    /// The tags, with those that set up the game made to agree with it.
    #[must_use]
    pub fn export_tags(&self) -> Tags {
        let (mut tags, start) = (self.tags.clone(), self.start());
        let variant = start.variant();
        let is_right = |name: &str| variant_named(name) == Some(variant) && is_widely_known(name);
        if !tags.get("Variant").map_or(variant == Variant::Chess, is_right) {
            tags.set("Variant", if variant == Variant::Chess { "Standard".to_owned() } else { variant.to_string() });
        }
        #[cfg(feature = "dice")]
        if let Some(position) = start.dice() {
            tags.set("DiceRule", position.rule().name());
        }
        if tags.known("DiceRule").is_some() && tags.known("Variant").is_none() {
            tags.remove("DiceRule");
        }
        let fen = start.to_string();
        if tags.get("FEN").is_some() || fen != Chess::new().to_string() {
            tags.set("SetUp", "1");
            let value = tags.get("FEN").filter(|given| is_full_fen_of(given, start)).map_or(fen, str::to_owned);
            tags.set("FEN", value);
        }
        if tags.get("Result").is_some_and(|result| !GameResult::is_arbiters_score(result)) {
            tags.set("Result", self.result().as_str());
        }
        tags
    }
}

/// Whether other programs know a variant by this name.
fn is_widely_known(name: &str) -> bool {
    let names = ["Standard", "Normal", "Chess", "From Position", "Chess960", "Chess 960", "Fischerandom", "Dice Chess"];
    names.iter().any(|known| known.eq_ignore_ascii_case(name))
}

/// Whether a FEN has all six fields and means just this position, to any reader. It then stays as its author spelled it.
fn is_full_fen_of(fen: &str, start: &AnyPosition) -> bool {
    let is_exact =
        fen.parse::<Setup>().is_ok() && fen.split(' ').filter(|field| !field.is_empty()).eq(fen.split_whitespace());
    let Ok(Forgiven { mut setup, dropped_rights, .. }) = fen::parse_forgiving(fen, start.variant()) else {
        return false;
    };
    let own = start.to_setup();
    setup.en_passant = own.en_passant.and(setup.en_passant);
    setup.chess960 = own.chess960;
    is_exact && fen.split(' ').count() == 6 && !dropped_rights && setup == own
}

fn write_tags(out: &mut String, tags: &Tags) {
    let mut rest: Vec<Option<(&str, &str)>> = tags.iter().map(Some).collect();
    for (name, default) in ROSTER {
        let value = tags.position(name).and_then(|index| rest[index].take());
        write_tag(out, name, value.map_or(default, |(_, value)| value));
    }
    for (name, value) in rest.into_iter().flatten() {
        // Other readers know these only in their exact spelling.
        let exact = ["FEN", "SetUp", "Variant"].into_iter().find(|exact| exact.eq_ignore_ascii_case(name));
        write_tag(out, exact.filter(|&exact| tags.iter().all(|(other, _)| other != exact)).unwrap_or(name), value);
    }
}

fn write_tag(out: &mut String, name: &str, value: &str) {
    out.push('[');
    if !name.starts_with(|c: char| c.is_ascii_alphanumeric()) {
        out.push('X');
    }
    out.extend(name.bytes().map(|byte| if tag::is_name_byte(byte) { char::from(byte) } else { '_' }));
    out.push_str(" \"");
    for c in value.chars() {
        if matches!(c, '"' | '\\') {
            out.push('\\');
        }
        out.push(if c.is_control() && c.is_whitespace() { ' ' } else { c });
    }
    out.push_str("\"]\n");
}

/// Movetext, wrapped as it is written.
#[derive(Default)]
struct Page {
    out: String,
    column: usize,
    /// What has to stay together on a line, and is not placed yet.
    word: String,
}

impl Page {
    fn movetext(&mut self, tree: &GameTree) -> fmt::Result {
        self.comment(&tree[NodeId::ROOT].notes.before);
        self.notes(&tree[NodeId::ROOT])?;
        let mut numbered = true;
        let mut opening = false;
        let mut walk = tree.walk();
        while let Some(step) = walk.next() {
            match step {
                Step::Enter => {
                    self.place();
                    self.word.push('(');
                    (numbered, opening) = (true, true);
                }
                Step::Leave => {
                    if self.column + self.word.len() >= WIDTH && self.word.ends_with("))") {
                        self.place();
                    }
                    self.word.push(')');
                    numbered = true;
                }
                Step::Move(id) => {
                    let (Some(before), Some(san)) = (tree.before(id), tree.san(id)) else { continue };
                    if !opening {
                        self.place();
                    }
                    if self.comment(&tree[id].notes.before) {
                        self.place();
                        numbered = true;
                    }
                    // A turn of several moves has one number, and Black's has its own.
                    let is_due = numbered || before.turn() == Color::White || before.needs_roll();
                    if opening || tree[id].ply() == 1 || (is_due && !before.is_within_turn()) {
                        write!(self.word, "{}{} ", before.fullmove_number(), before.turn().pick(".", "..."))?;
                    }
                    self.word.push_str(san.as_str());
                    numbered = self.notes(&tree[id])?;
                    opening = false;
                }
            }
            numbered |= self.comment(walk.comment_after());
        }
        self.place();
        self.word.push_str(tree.result().as_str());
        self.end_line();
        Ok(())
    }

    /// Writes what follows a move, and says whether that holds a comment.
    fn notes(&mut self, node: &Node) -> Result<bool, fmt::Error> {
        for glyph in &node.notes.glyphs {
            self.place();
            write!(self.word, "{glyph}")?;
        }
        #[cfg(feature = "dice")]
        if !node.rolls().is_empty() {
            let rolls: String =
                node.rolls().iter().flat_map(|face| [',', char::from(b'0' + face.number())]).skip(1).collect();
            return Ok(self.comment(&format!("[%roll {rolls}] {}", node.notes.comment)));
        }
        Ok(self.comment(&node.notes.comment))
    }

    /// Writes a comment unless it is blank, and says whether it did.
    fn comment(&mut self, comment: &str) -> bool {
        let is_break = |c: char| c.is_ascii_whitespace() || matches!(c, '\u{85}' | '\u{2028}' | '\u{2029}');
        let mut words = comment.trim().split(is_break).filter(|word| !word.is_empty());
        let Some(first) = words.next() else { return false };
        if self.word != "(" {
            self.place();
        }
        if comment.contains('}') {
            self.word.extend(["; ", first]);
            words.for_each(|word| self.word.extend([" ", word]));
            self.end_line();
            return true;
        }
        self.word.extend(["{", first]);
        let opens_command = |word: &str| word.rfind("[%").is_some_and(|open| !word[open..].contains(']'));
        let mut in_command = opens_command(first);
        for word in words {
            // A line of a comment must not look like a tag or an escape, and some readers miss a wrapped command.
            if (in_command && self.word.len() < WIDTH)
                || word.starts_with('%')
                || (word.contains('[') && !word.starts_with("[%"))
            {
                self.word.push(' ');
            } else {
                self.place();
            }
            self.word.push_str(word);
            in_command = opens_command(word) || (in_command && !word.contains(']'));
        }
        self.word.push('}');
        true
    }

    fn place(&mut self) {
        if self.word.is_empty() {
            return;
        }
        if self.column > 0 {
            let fits = self.column + 1 + self.word.len() <= WIDTH;
            self.out.push(if fits { ' ' } else { '\n' });
            self.column = if fits { self.column + 1 } else { 0 };
        }
        self.column += self.word.len();
        self.out.push_str(&self.word);
        self.word.clear();
    }

    fn end_line(&mut self) {
        self.place();
        self.out.push('\n');
        self.column = 0;
    }
}
