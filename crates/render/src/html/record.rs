//! A game's moves as JSON, in the form that `script/game.js` describes and reads.

use std::collections::HashMap;
use std::fmt::{self, Display, Write};

use rookroll_core::{Board, Piece, Position, Square};
use rookroll_notation::{GameTree, Glyph, NodeId, San, Step};

use super::{Mark, Review, ReviewedPly};
use crate::svg::Shapes;
use crate::{Diagram, caption};

/// The glyphs by which ChessBase and Scid ask for a diagram.
const DIAGRAM_GLYPHS: [Glyph; 3] = [Glyph(201), Glyph(220), Glyph(221)];
/// How many moves of a better line are shown.
const LONGEST_ADVICE: usize = 6;

pub(super) struct Record<'a> {
    pub(super) game: &'a GameTree,
    pub(super) review: Option<&'a Review>,
}

impl Display for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let game = self.game;
        let start = game.start();
        let mut list = List { game, entries: Vec::new(), indices: HashMap::new(), paragraph: None };
        list.add(NodeId::ROOT, None, "");
        let mut depth = 0;
        let mut lead = Vec::new();
        let mut walk = game.walk();
        while let Some(step) = walk.next() {
            if let Step::Move(id) = step {
                let review = self.review.filter(|_| depth == 0);
                list.add(id, review.and_then(|review| review.plies.get(game[id].ply() - 1)), &lead.join(" "));
                lead.clear();
            } else {
                depth = if step == Step::Enter { depth + 1 } else { depth - 1 };
                list.paragraph = Some(depth);
            }
            lead.push(walk.comment_after());
        }
        let ending = caption::ending(game).unwrap_or_default();
        write!(
            f,
            r#"{{"cells":"{}","turn":"{}","number":{},"moves":[{}],"lastWords":[{},{},{}]}}"#,
            Diagram::new(start).rows().as_flattened().iter().map(|&at| cell(start.board(), at)).collect::<String>(),
            start.turn(),
            start.fullmove_number(),
            list.entries.join(","),
            Text(lead.join(" ").trim()),
            Text(game.result().as_str().trim_matches('*')),
            Text(&ending),
        )
    }
}

struct List<'a> {
    game: &'a GameTree,
    entries: Vec<String>,
    indices: HashMap<NodeId, usize>,
    /// The depth of the paragraph that the next move starts, if it starts one.
    paragraph: Option<usize>,
}

impl List<'_> {
    fn add(&mut self, id: NodeId, reviewed: Option<&ReviewedPly>, lead: &str) {
        let game = self.game;
        let notes = &game[id].notes;
        let diagram = Diagram::at(game, id);
        let comment = notes.text();
        let drawings = diagram.drawings();
        let facts = [
            caption::turn(!diagram.turn, &diagram.rolls, false),
            reviewed.map(ReviewedPly::describe).or_else(|| caption::evaluation(game, id)),
        ];
        let mut extras = Extras::default();
        extras.text("clock", &notes.clock().map(caption::clock).unwrap_or_default());
        extras.text("drawings", &Shapes(&drawings).to_string());
        extras.text("facts", &facts.into_iter().flatten().collect::<Vec<_>>().join(" · "));
        extras.text("lead", lead.trim());
        extras.text("before", &notes.before);
        extras.text("comment", comment.replace("[#]", "").trim());
        extras.text("why", reviewed.and_then(|ply| ply.why.as_deref()).unwrap_or_default());
        let mark = reviewed.and_then(|ply| Mark::ALL.into_iter().find(|mark| ply.marks.contains(mark)));
        if let Some(mark) = mark {
            extras.add("mark", format_args!("[{},{}]", Text(mark.words().0), Text(mark.sign())));
        }
        let asks_for_diagram =
            comment.contains("[#]") || notes.glyphs.iter().any(|glyph| DIAGRAM_GLYPHS.contains(glyph));
        if asks_for_diagram || !drawings.is_empty() || matches!(mark, Some(Mark::Mistake | Mark::Blunder)) {
            extras.add("diagram", true);
        }
        let parent = game[id].parent().and_then(|parent| self.indices.get(&parent).copied());
        let label = if id == NodeId::ROOT { "Start".to_owned() } else { caption::marked_move(game, id) };
        self.indices.insert(id, self.entries.len());
        self.push(&label, game.before(id).unwrap_or(game.start()).board(), &diagram, parent, extras);
        if let Some(reviewed) = reviewed {
            self.add_advice(id, parent, reviewed);
        }
    }

    /// The review's better line, as far as it is legal.
    fn add_advice(&mut self, id: NodeId, mut parent: Option<usize>, reviewed: &ReviewedPly) {
        let Some(mut position) = self.game.before(id).copied() else { return };
        let mut rolls = self.game[id].rolls().to_vec();
        let count = self.entries.len();
        for &mv in reviewed.better.iter().take(LONGEST_ADVICE) {
            let Ok(next) = position.after(mv) else { break };
            self.paragraph = (self.entries.len() == count).then_some(1);
            let diagram = Diagram { last_move: Some(mv), rolls: std::mem::take(&mut rolls), ..Diagram::new(&next) };
            let mut extras = Extras::default();
            extras.add("advice", true);
            self.push(San::new(&position, mv).as_ref(), position.board(), &diagram, parent.take(), extras);
            self.paragraph = Some(0);
            position = next;
        }
    }

    fn push(&mut self, label: &str, before: &Board, after: &Diagram, parent: Option<usize>, mut extras: Extras) {
        if let Some(parent) = parent.filter(|parent| parent + 1 != self.entries.len()) {
            extras.add("parent", parent);
        }
        if let Some(depth) = self.paragraph.take() {
            extras.add("depth", depth);
        }
        extras.text("changes", &other_changes(before, after));
        extras.text("check", &after.check.map(|square| square.to_string()).unwrap_or_default());
        extras.text("rolls", &after.rolls.iter().map(ToString::to_string).collect::<String>());
        let way = after.last_squares().map(|[from, to]| format!("{from}{to}")).unwrap_or_default();
        let extras = if extras.0.is_empty() { String::new() } else { format!(",{{{}}}", extras.0.join(",")) };
        self.entries.push(format!("[{},\"{way}\"{extras}]", Text(label)));
    }
}

fn cell(board: &Board, square: Square) -> char {
    board.piece_at(square).map_or('.', Piece::to_char)
}

/// What a move does besides carrying its piece from one square to another.
fn other_changes(before: &Board, after: &Diagram) -> String {
    let carried = |square| match after.last_squares() {
        Some([from, to]) if square == to => cell(before, from),
        Some([from, _]) if square == from => '.',
        _ => cell(before, square),
    };
    let changed = Square::ALL.into_iter().filter(|&square| carried(square) != cell(&after.board, square));
    changed.map(|square| format!("{square}{}", cell(&after.board, square))).collect()
}

/// The fields of a JSON object.
#[derive(Default)]
struct Extras(Vec<String>);

impl Extras {
    fn add(&mut self, name: &str, json: impl Display) {
        self.0.push(format!("\"{name}\":{json}"));
    }

    fn text(&mut self, name: &str, text: &str) {
        if !text.is_empty() {
            self.add(name, Text(text));
        }
    }
}

/// A JSON string, without control characters.
struct Text<'a>(&'a str);

impl Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        self.0.chars().try_for_each(|c| match c {
            '"' | '\\' => write!(f, "\\{c}"),
            '\n' | '\r' | '\t' => f.write_char(' '),
            _ if c.is_control() => f.write_char(char::REPLACEMENT_CHARACTER),
            _ => f.write_char(c),
        })?;
        f.write_char('"')
    }
}
