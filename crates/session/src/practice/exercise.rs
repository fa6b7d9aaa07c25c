//! A position with a move to be found.

use rookroll_core::{Color, Move, Position};
use rookroll_dice::{Dice, Face, Turn};
use rookroll_notation::{AnyPosition, GameTree, Glyph, NodeId, Tags};
use rookroll_render::caption;
use serde::{Deserialize, Serialize};

use super::Lesson;
use super::stored::Stored;
use crate::recorded::{self, RecordedTurn};
use crate::{Participant, Situation, line, numbered_line};

/// What an exercise trains.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Kind {
    /// A puzzle, or a chapter of a study. A move that is as good as the solution's counts.
    Puzzle,
    /// A mistake from a game. Any move that avoids it counts.
    Mistake,
    /// A line of a repertoire, or one of its positions. Only the repertoire's moves count.
    Repertoire,
}

/// A position with a move to be found. With serde it can be kept, and set again without its file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
pub struct Exercise {
    pub(super) kind: Kind,
    /// The moves that lead to `start`, and after it the solution. Without one, the engine has to find it.
    pub(super) tree: GameTree,
    pub(super) start: NodeId,
    /// In Dice Chess, the dice at `start`.
    pub(super) rolls: Vec<Face>,
    /// The turns that are wrong at `start`: the one of the game, or those under EPD's `am`.
    pub(super) avoid: Vec<Turn>,
    /// The record names no solution, and any sound move that is not to be avoided is one.
    pub(super) is_open: bool,
    /// The solver has to mate in so many moves.
    pub(super) mate_in: Option<u32>,
}

impl Exercise {
    pub(super) fn new(kind: Kind, tree: GameTree, start: NodeId, rolls: Vec<Face>) -> Self {
        Self { kind, tree, start, rolls, avoid: Vec::new(), is_open: false, mate_in: None }
    }

    /// What one record offers, as a [`Lesson`] finds it.
    #[must_use]
    pub fn all_in(tree: &GameTree, player: Option<Color>) -> Vec<Self> {
        let mut lesson = Lesson::new(None);
        lesson.add(tree, player);
        lesson.finish()
    }

    /// A record that is known to be a puzzle. There is none if its game is over at the start, or it lacks a roll.
    #[must_use]
    pub fn puzzle(tree: &GameTree) -> Option<Self> {
        super::puzzle::exercise(tree)
    }

    /// What it trains.
    #[must_use]
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The position that is set.
    #[must_use]
    pub fn position(&self) -> &AnyPosition {
        self.tree[self.start].position()
    }

    /// In Dice Chess, the solver's first roll.
    #[must_use]
    pub fn roll(&self) -> Option<Dice> {
        self.turn().dice()
    }

    pub(super) fn turn(&self) -> Situation<'_> {
        Situation::new(self.position(), &self.rolls)
    }

    /// Whether these moves come to the same as a turn that is to be avoided.
    pub(super) fn avoids(&self, moves: Turn) -> bool {
        let reached = self.turn().after(&moves).key();
        self.avoid.iter().any(|wrong| self.turn().after(wrong).key() == reached)
    }

    /// The tags of the record that it comes from.
    #[must_use]
    pub fn tags(&self) -> &Tags {
        &self.tree.tags
    }

    /// A name for its kind, position and roll, whatever moves led there. It is the same in every release.
    #[must_use]
    pub fn id(&self) -> String {
        let kind = match self.kind {
            Kind::Puzzle => "puzzle",
            Kind::Mistake => "mistake",
            Kind::Repertoire => "repertoire",
        };
        let fen = self.position().to_string();
        let without_counters: Vec<&str> = fen.split(' ').take(4).collect();
        let dice =
            self.position().dice().zip(self.roll()).map(|(position, dice)| format!(" {} {dice}", position.rule()));
        format!("{kind} {}{}", without_counters.join(" "), dice.unwrap_or_default())
    }

    pub(super) fn solver(&self) -> Color {
        self.position().turn()
    }

    /// Whether the solution is known, or still has to be asked of the engine.
    #[must_use]
    pub fn has_solution(&self) -> bool {
        self.tree[self.start].next().is_some()
    }

    /// The first moves that the record counts as right.
    #[must_use]
    pub fn answers(&self) -> Vec<Move> {
        let tree = &self.tree;
        let is_right = |&&id: &&NodeId| tree[self.start].next() == Some(id) || line::is_praised(tree, id);
        tree[self.start].children().iter().filter(is_right).filter_map(|&id| tree[id].mv()).collect()
    }

    /// The solution with its move numbers: `1. Nc7+ Kd7 2. Nxa8`.
    #[must_use]
    pub fn solution(&self) -> String {
        self.line_after(self.start)
    }

    /// A null move ends the line.
    pub(super) fn line_after(&self, at: NodeId) -> String {
        let moves: Vec<NodeId> = self.tree.line_after(at).take_while(|&id| !line::is_null(&self.tree, id)).collect();
        numbered_line(&self.tree, &moves)
    }

    /// The one position of a line at this place, where each of the repertoire's moves is right.
    pub(super) fn step(&self, at: NodeId) -> Self {
        let mut tree = line::leading_to(&self.tree, at);
        tree.tags = heading(&self.tree.tags);
        let start = tree.end();
        tree[start].notes = self.tree[at].notes.clone();
        for turn in RecordedTurn::all_from(&self.tree, at) {
            let copy = |at, id| line::copy_move(&self.tree, id, &mut tree, at);
            let last = turn.nodes(&self.tree).into_iter().try_fold(start, copy);
            let Some(copy) = last.and_then(|last| RecordedTurn::up_to(&tree, last)) else { continue };
            if !copy.any(&tree, line::is_blamed) && !line::is_praised(&tree, copy.first) {
                tree[copy.first].notes.glyphs.push(Glyph::GOOD);
            }
        }
        let rolls = tree[start].next().map(|next| line::roll_of(&tree, next)).unwrap_or_default();
        Self::new(self.kind, tree, start, rolls)
    }

    /// Where it comes from.
    pub(super) fn source(&self) -> String {
        let tags = &self.tree.tags;
        let names = has_names(tags).then(|| Color::ALL.map(|color| self.player(color)).join(" - "));
        names.into_iter().chain(caption::details(&self.tree)).collect::<Vec<_>>().join(", ")
    }

    /// A side's name. A person who played here without giving one is the solver, or else goes by their colour.
    fn player(&self, color: Color) -> String {
        let name = caption::player(&self.tree.tags, color);
        if name != Participant::Human.name() {
            name
        } else if color == self.solver() {
            "You".to_owned()
        } else {
            color.to_string()
        }
    }

    /// What the record says at a place, unless that names a move of the solver's next turn.
    pub(super) fn comment(&self, at: NodeId) -> Option<String> {
        let text = self.tree[at].notes.text();
        let next = self.tree.line_after(at).find(|&id| recorded::mover(&self.tree, id) == Some(self.solver()));
        let answer = next.and_then(|id| RecordedTurn::around(&self.tree, id)).map(|turn| turn.nodes(&self.tree));
        let mut moves = answer.into_iter().flatten().filter_map(|id| self.tree.san(id));
        let is_spoiler = moves.any(|san| text.contains(san.as_str().trim_end_matches(['+', '#'])));
        (!text.is_empty() && !is_spoiler).then_some(text)
    }

    /// `mate in 2`, as EPD says with `dm`, and files of puzzles in a tag.
    pub(super) fn goal(&self) -> Option<String> {
        let tag = self.tree.tags.get("Termination").filter(|goal| goal.to_ascii_lowercase().starts_with("mate in"));
        self.mate_in.map(|moves| format!("mate in {moves}")).or(tag.map(str::to_owned))
    }
}

pub(super) fn has_names(tags: &Tags) -> bool {
    tags.known("White").or(tags.known("Black")).is_some()
}

/// The tags that say whose game it is, and not how it went.
pub(super) fn heading(tags: &Tags) -> Tags {
    let names = ["Event", "Site", "Date", "White", "Black", "WhiteElo", "BlackElo", "StudyName", "ChapterName"];
    tags.iter().filter(|(name, _)| names.contains(name)).collect()
}

/// The side that the record is meant to be seen from.
pub(super) fn orientation(tags: &Tags) -> Option<Color> {
    let side = tags.get("Orientation")?.trim();
    Color::ALL.into_iter().find(|color| color.to_string().eq_ignore_ascii_case(side))
}
