//! A game's moves and its review as JSON, in the form that `script/game.js` describes and reads.

use std::collections::HashMap;
use std::fmt::{self, Display};

use rookroll_core::{Board, Color, Move, Piece, Position, Square};
use rookroll_dice::Face;
use rookroll_notation::{AnyPosition, GameTree, NodeId, San, Step};

use super::json::{Object, Text, array};
use super::{Review, ReviewedPly, remarks};
use crate::{Diagram, caption};

/// How many moves of a better line are shown.
const LONGEST_ADVICE: usize = 6;

pub(super) struct Record<'a> {
    pub(super) game: &'a GameTree,
    pub(super) review: Option<&'a Review>,
}

impl Display for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let game = self.game;
        let mut list = List { game, entries: Vec::new(), indices: HashMap::new(), paragraph: None };
        let mut opening = remarks::of_move(game, NodeId::ROOT, None);
        opening.number("chance", self.review.map(|review| review.start));
        list.add(NodeId::ROOT, None, opening);
        let mut depth = 0;
        let mut lead = Vec::new();
        let mut walk = game.walk();
        while let Some(step) = walk.next() {
            if let Step::Move(id) = step {
                let review = self.review.filter(|_| depth == 0);
                let reviewed = review.and_then(|review| review.plies.get(game[id].ply() - 1));
                let mut extras = remarks::of_move(game, id, reviewed);
                extras.text("lead", lead.join(" ").trim());
                list.add(id, reviewed, extras);
                lead.clear();
            } else {
                depth = if step == Step::Enter { depth + 1 } else { depth - 1 };
                list.paragraph = Some(depth);
            }
            lead.push(walk.comment_after());
        }

        let start = game.start();
        let ending = caption::ending(game).unwrap_or_default();
        let last_comment = lead.join(" ");
        let last_words = [last_comment.trim(), game.result().as_str().trim_matches('*'), &ending];
        let mut record = Object::default();
        record.text("cells", &cells(start.board()));
        record.text("turn", &start.turn().to_string());
        record.add("number", start.fullmove_number());
        if let Some(dice) = start.dice().map(|position| position.rule().dice()).filter(|&dice| dice > 1) {
            record.add("dice", dice);
        }
        record.add("moves", array(list.entries));
        record.add("lastWords", array(last_words.map(Text)));
        if let Some(review) = self.review {
            record.add("review", review.verdict());
        }
        record.fmt(f)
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
    fn add(&mut self, id: NodeId, reviewed: Option<&ReviewedPly>, mut extras: Object) {
        let game = self.game;
        let parent = game[id].parent().and_then(|parent| self.indices.get(&parent).copied());
        let label = if id == NodeId::ROOT { "Start".to_owned() } else { remarks::label(game, id, reviewed) };
        let better = reviewed.map_or(&[][..], |reviewed| better_line(game, id, reviewed));
        let recorded = game[id].parent().and_then(|parent| way_to_turn(game, parent, better));
        if !better.is_empty() {
            // A line that the record lacks is listed right after the move, before the record's own variations.
            extras.add("better", array(recorded.as_deref().unwrap_or(&[1])));
        }
        self.indices.insert(id, self.entries.len());
        add_dice(&mut extras, game[id].rolls(), game[id].position());
        self.push(&label, game.before(id).unwrap_or(game.start()).board(), &Diagram::at(game, id), parent, extras);
        if recorded.is_none() {
            self.add_advice(id, parent, better);
        }
    }

    /// The review's better line, as far as it is legal.
    fn add_advice(&mut self, id: NodeId, mut parent: Option<usize>, line: &[Move]) {
        let Some(mut position) = self.game.rolled_before(id) else { return };
        let mut rolls = self.game[id].rolls();
        let count = self.entries.len();
        for &mv in line.iter().take(LONGEST_ADVICE) {
            let Ok(next) = position.after(mv) else { break };
            self.paragraph = (self.entries.len() == count).then_some(1);
            let diagram = Diagram { last_move: Some(mv), ..Diagram::new(&next) };
            let mut extras = Object::default();
            add_dice(&mut extras, std::mem::take(&mut rolls), &next);
            extras.text("advice", &position.uci(mv).to_string());
            self.push(San::new(&position, mv).as_ref(), position.board(), &diagram, parent.take(), extras);
            self.paragraph = Some(0);
            position = next;
        }
    }

    fn push(&mut self, label: &str, before: &Board, after: &Diagram, parent: Option<usize>, mut extras: Object) {
        if let Some(parent) = parent.filter(|parent| parent + 1 != self.entries.len()) {
            extras.add("parent", parent);
        }
        if let Some(depth) = self.paragraph.take() {
            extras.add("depth", depth);
        }
        extras.text("changes", &other_changes(before, after));
        extras.text("check", &after.check.map(|square| square.to_string()).unwrap_or_default());
        let way = after.last_squares().map(|[from, to]| format!("{from}{to}")).unwrap_or_default();
        let extras = if extras.is_empty() { String::new() } else { format!(",{extras}") };
        self.entries.push(format!("[{},\"{way}\"{extras}]", Text(label)));
    }
}

/// A move's own rolls, and the dice that are left after it. Several dice are shown from the lowest.
fn add_dice(extras: &mut Object, rolls: &[Face], after: &AnyPosition) {
    let Some(position) = after.dice() else { return };
    let mut rolls = rolls.to_vec();
    if position.rule().dice() > 1 {
        rolls.sort_unstable_by_key(|face| face.index());
    }
    extras.text("rolls", &digits(rolls));
    extras.text("unspent", &digits(position.unspent().iter()));
}

pub(super) fn digits(faces: impl IntoIterator<Item = Face>) -> String {
    faces.into_iter().map(|face| face.to_string()).collect()
}

/// Whether a line begins with this move and the rest of its turn.
fn begins_with_turn(line: &[Move], game: &GameTree, id: NodeId) -> bool {
    line.starts_with(&game.rest_of_turn(id).filter_map(|id| game[id].mv()).collect::<Vec<_>>())
}

/// The review's line in place of a turn. No turn is better than itself.
fn better_line<'a>(game: &GameTree, id: NodeId, reviewed: &'a ReviewedPly) -> &'a [Move] {
    let line = &reviewed.better;
    let is_legal = line.first().zip(game.rolled_before(id)).is_some_and(|(&mv, before)| before.is_legal(mv));
    if is_legal && !begins_with_turn(line, game, id) { line } else { &[] }
}

/// Where the record has the first turn of a line: which alternative to take at each move, until that turn is the main
/// continuation. With three dice it may share its first moves with another turn, and branch off later.
fn way_to_turn(game: &GameTree, at: NodeId, line: &[Move]) -> Option<Vec<usize>> {
    let (&mv, rest) = line.split_first()?;
    for (index, &id) in game[at].children().iter().enumerate() {
        if game[id].mv() != Some(mv) {
            continue;
        }
        if begins_with_turn(line, game, id) {
            return Some(vec![index]);
        }
        if let Some(mut way) = way_to_turn(game, id, rest) {
            way.insert(0, index);
            return Some(way);
        }
    }
    None
}

fn cell(board: &Board, square: Square) -> char {
    board.piece_at(square).map_or('.', Piece::to_char)
}

/// A board as 64 letters and dots, from a8 to h1.
pub(super) fn cells(board: &Board) -> String {
    let rows = Diagram::of_board(*board, Color::White).rows();
    rows.as_flattened().iter().map(|&square| cell(board, square)).collect()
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
