//! The moves that a player means to play in the opening.

mod side;

use std::collections::{HashMap, HashSet};

use rookroll_core::{Color, Move, Position};
use rookroll_notation::{AnyPosition, GameTree, NodeId};

use super::exercise::heading;
use super::{Exercise, Kind};
use crate::line;

/// Opening lines for White, for Black or for both. A position is the same by whichever moves it is reached.
///
/// Every variation belongs to it, but for the player's own moves that are marked `?`, `??` or `?!`.
///
/// ```
/// use rookroll_core::Color;
/// use rookroll_session::practice::Repertoire;
///
/// let caro = "1. e4 c6 2. d4 (2. Nc3 d5) 2... d5 *".parse()?;
/// let repertoire = Repertoire::new(None, &[caro]);
/// assert_eq!(repertoire.chapters()[0].side, Color::Black);
/// assert_eq!((repertoire.lines().count(), repertoire.positions().count()), (2, 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Repertoire {
    chapters: Vec<Chapter>,
    /// For each side's repertoire, the moves in each position by its key. Where a line ends there are none.
    moves: HashMap<(Color, Key), Vec<Move>>,
}

/// Whether a position is of Dice Chess, and its hash, which the two games share.
type Key = (bool, u64);

fn key(position: &AnyPosition) -> Key {
    (position.dice().is_some(), position.key())
}

/// One record of a repertoire.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Chapter {
    /// Its lines.
    pub tree: GameTree,
    /// Who plays them.
    pub side: Color,
}

impl Repertoire {
    /// Without a `color`, a record is for the side that its `Orientation` names, or else that its shape suggests.
    #[must_use]
    pub fn new(color: Option<Color>, trees: &[GameTree]) -> Self {
        let sides = side::of_each(color, trees);
        let chapters = trees.iter().zip(sides).map(|(tree, side)| Chapter { tree: tree.clone(), side }).collect();
        let mut repertoire = Self { chapters, moves: HashMap::new() };
        for chapter in &repertoire.chapters {
            for id in chapter.places() {
                let known = repertoire.moves.entry((chapter.side, key(chapter.tree[id].position()))).or_default();
                for mv in chapter.choices(id).filter_map(|child| chapter.tree[child].mv()) {
                    if !known.contains(&mv) {
                        known.push(mv);
                    }
                }
            }
        }
        repertoire
    }

    /// Its records.
    #[must_use]
    pub fn chapters(&self) -> &[Chapter] {
        &self.chapters
    }

    /// The moves that one side's repertoire has in a position, be they the player's or the opponent's.
    /// They are empty where a line ends, and `None` in a position that it does not have.
    #[must_use]
    pub fn moves(&self, side: Color, position: &AnyPosition) -> Option<&[Move]> {
        self.moves.get(&(side, key(position))).map(Vec::as_slice)
    }

    /// Each line once, from its start to the player's last move.
    pub fn lines(&self) -> impl Iterator<Item = Exercise> {
        // A line that goes on somewhere counts as seen from the start.
        let mut seen: HashSet<Vec<Key>> = self
            .own_moves()
            .filter_map(|(chapter, id)| chapter.own_move_before(id).map(|id| chapter.path(id)))
            .collect();
        let ends = self.own_moves().filter(move |&(chapter, id)| seen.insert(chapter.path(id)));
        ends.filter_map(|(chapter, end)| self.line(chapter, end))
    }

    /// Each position in which the player has a move to know, once.
    pub fn positions(&self) -> impl Iterator<Item = Exercise> {
        self.first_moves().filter_map(|(chapter, id)| {
            let line = self.line(chapter, id)?;
            Some(line.step(line.tree[line.tree.end()].parent()?))
        })
    }

    /// How many [`positions`](Self::positions) there are.
    #[must_use]
    pub fn position_count(&self) -> usize {
        self.first_moves().count()
    }

    /// The first of the player's moves in each position, or in Dice Chess for each roll there.
    fn first_moves(&self) -> impl Iterator<Item = (&Chapter, NodeId)> {
        let mut seen = HashSet::new();
        self.own_moves().filter(move |&(chapter, id)| {
            seen.insert((chapter.tree.before(id).map(key), line::roll_of(&chapter.tree, id)))
        })
    }

    fn own_moves(&self) -> impl Iterator<Item = (&Chapter, NodeId)> {
        let places = self.chapters.iter().flat_map(|chapter| chapter.places().map(move |id| (chapter, id)));
        places.filter(|&(chapter, id)| chapter.is_own_move(id))
    }

    /// The line to a move. Beside each of the player's moves stand the repertoire's others, and those that it warns of.
    fn line(&self, chapter: &Chapter, end: NodeId) -> Option<Exercise> {
        let source = &chapter.tree;
        let mut tree = GameTree::new(*source.start());
        tree.tags = heading(&source.tags);
        tree[NodeId::ROOT].notes.add_comment(&source[NodeId::ROOT].notes.text());
        let mut first = None;
        let mut at = NodeId::ROOT;
        let path: Vec<NodeId> = source.ancestors(end).collect();
        for step in path.windows(2).rev() {
            let next = line::copy_move(source, step[0], &mut tree, at)?;
            if chapter.is_own_move(step[0]) {
                first.get_or_insert((at, line::roll_of(&tree, next)));
                self.add_others(chapter, step[1], &mut tree, at);
            }
            at = next;
        }
        let (start, roll) = first?;
        Some(Exercise::new(Kind::Repertoire, tree, start, roll))
    }

    fn add_others(&self, chapter: &Chapter, place: NodeId, tree: &mut GameTree, at: NodeId) {
        let source = &chapter.tree;
        for &mv in self.moves(chapter.side, source[place].position()).unwrap_or_default() {
            if tree.find(at, mv).is_none() {
                tree.add(at, mv).ok();
            }
        }
        for &child in source[place].children() {
            if source[child].mv().is_some_and(|mv| tree.find(at, mv).is_none()) && line::is_blamed(source, child) {
                line::copy_move(source, child, tree, at);
            }
        }
    }
}

impl Chapter {
    /// The start and every move that belongs to the repertoire, each line before its variations.
    pub fn places(&self) -> impl Iterator<Item = NodeId> {
        let mut waiting = vec![NodeId::ROOT];
        std::iter::from_fn(move || {
            let id = waiting.pop()?;
            waiting.extend(self.choices(id).rev());
            Some(id)
        })
    }

    fn choices(&self, at: NodeId) -> impl DoubleEndedIterator<Item = NodeId> {
        let is_null = move |id: NodeId| self.tree[id].mv().is_none_or(|mv| !self.tree[at].position().is_legal(mv));
        let is_warned_of = |id: NodeId| self.is_own_move(id) && line::is_blamed(&self.tree, id);
        self.tree[at].children().iter().copied().filter(move |&id| !is_null(id) && !is_warned_of(id))
    }

    fn is_own_move(&self, id: NodeId) -> bool {
        self.tree[id].position().turn() != self.side && self.tree[id].mv().is_some_and(|mv| !mv.is_pass())
    }

    fn own_move_before(&self, id: NodeId) -> Option<NodeId> {
        self.tree.ancestors(id).skip(1).find(|&earlier| self.is_own_move(earlier))
    }

    /// Tells one line from another, whichever chapters they are in.
    fn path(&self, end: NodeId) -> Vec<Key> {
        self.tree.ancestors(end).map(|id| key(self.tree[id].position())).collect()
    }
}
