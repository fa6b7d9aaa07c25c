//! A position with a move to be found.

use rookroll_core::{Color, Move, Position};
use rookroll_dice::Face;
use rookroll_notation::{AnyPosition, GameTree, Glyph, NodeId, Tags};
use rookroll_render::caption;
use serde::{Deserialize, Serialize};

use super::Lesson;
use super::stored::Stored;
use crate::line;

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
    /// In Dice Chess, the roll at `start`.
    pub(super) roll: Option<Face>,
    /// The moves that are wrong at `start`: the one of the game, or those under EPD's `am`.
    pub(super) avoid: Vec<Move>,
    /// The record names no solution, and any sound move that is not to be avoided is one.
    pub(super) is_open: bool,
    /// The solver has to mate in so many moves.
    pub(super) mate_in: Option<u32>,
}

impl Exercise {
    pub(super) fn new(kind: Kind, tree: GameTree, start: NodeId, roll: Option<Face>) -> Self {
        Self { kind, tree, start, roll, avoid: Vec::new(), is_open: false, mate_in: None }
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
    pub fn roll(&self) -> Option<Face> {
        self.roll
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
        let dice = self.position().dice().zip(self.roll).map(|(position, face)| format!(" {} {face}", position.rule()));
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
        let is_right =
            |&&id: &&NodeId| tree[self.start].next() == Some(id) || tree[id].notes.glyphs.contains(&Glyph::GOOD);
        tree[self.start].children().iter().filter(is_right).filter_map(|&id| tree[id].mv()).collect()
    }

    /// The solution with its move numbers: `1. Nc7+ Kd7 2. Nxa8`.
    #[must_use]
    pub fn solution(&self) -> String {
        self.line_after(self.start)
    }

    /// A null move ends the line.
    pub(super) fn line_after(&self, at: NodeId) -> String {
        let tree = &self.tree;
        let is_real = |&id: &NodeId| tree.before(id).zip(tree[id].mv()).is_some_and(|(before, mv)| before.is_legal(mv));
        let mut words = Vec::new();
        for id in tree.line_after(at).take_while(is_real) {
            if words.is_empty() || tree[id].position().turn() == Color::Black {
                words.push(caption::move_number(tree, id));
            }
            words.extend(tree.san(id).map(|san| san.to_string()));
        }
        words.join(" ")
    }

    /// The one position of a line at this place, where each of the repertoire's moves is right.
    pub(super) fn step(&self, at: NodeId) -> Self {
        let mut tree = line::leading_to(&self.tree, at);
        tree.tags = heading(&self.tree.tags);
        let start = tree.end();
        tree[start].notes = self.tree[at].notes.clone();
        for &child in self.tree[at].children() {
            let Some(id) = line::copy_move(&self.tree, child, &mut tree, start) else { continue };
            if !line::is_blamed(&tree, id) && !tree[id].notes.glyphs.contains(&Glyph::GOOD) {
                tree[id].notes.glyphs.push(Glyph::GOOD);
            }
        }
        let roll = tree[start].next().and_then(|next| line::roll_of(&tree, next));
        Self::new(self.kind, tree, start, roll)
    }

    /// Where it comes from.
    pub(super) fn source(&self) -> String {
        let tags = &self.tree.tags;
        let names = has_names(tags).then(|| Color::ALL.map(|color| caption::player(tags, color)).join(" - "));
        names.into_iter().chain(caption::details(&self.tree)).collect::<Vec<_>>().join(", ")
    }

    /// What the record says at a place, unless that names the solver's next move.
    pub(super) fn comment(&self, at: NodeId) -> Option<String> {
        let text = self.tree[at].notes.text();
        let next = self.tree.line_after(at).find(|&id| self.tree[id].position().turn() != self.solver());
        let answer = next.and_then(|id| self.tree.san(id));
        let is_spoiler = answer.is_some_and(|san| text.contains(san.as_str().trim_end_matches(['+', '#'])));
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
