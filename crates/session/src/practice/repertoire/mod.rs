//! The moves that a player means to play in the opening.

mod side;

use std::collections::{HashMap, HashSet};

use rookroll_core::{Color, Move, Position};
use rookroll_dice::{Face, Rule};
use rookroll_notation::{AnyPosition, GameTree, NodeId};

use super::exercise::heading;
use super::{Exercise, Kind};
use crate::recorded::{self, RecordedTurn};
use crate::{Situation, line};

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

/// How many dice a position's game has, and its hash, which the games share.
type Key = (usize, u64);

fn key(position: &AnyPosition) -> Key {
    (position.dice().map_or(0, |position| position.rule().dice()), position.key())
}

/// With three dice, a turn is an answer only to its own roll. In the other games a move answers any that allows it.
fn asked(turn: Situation<'_>) -> AnyPosition {
    let has_three_dice = turn.position().dice().is_some_and(|position| position.rule() == Rule::Three);
    if has_three_dice { turn.rolled() } else { *turn.position() }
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
                let position = chapter.tree[id].position();
                repertoire.moves.entry((chapter.side, key(position))).or_default();
                for child in chapter.choices(id).map(|child| &chapter.tree[child]) {
                    for position in [*position, asked(Situation::new(position, child.rolls()))] {
                        let known = repertoire.moves.entry((chapter.side, key(&position))).or_default();
                        let new = child.mv().filter(|mv| !known.contains(mv));
                        known.extend(new);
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

    /// Those of the [`moves`](Self::moves) that answer the rolls, if there are any.
    #[must_use]
    pub fn answers(&self, side: Color, position: &AnyPosition, rolls: &[Face]) -> Vec<Move> {
        let turn = Situation::new(position, rolls);
        let choices = turn.choices();
        let moves = self.moves(side, &asked(turn)).unwrap_or_default();
        moves.iter().copied().filter(|mv| choices.contains(mv)).collect()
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
            let line = self.line(chapter, RecordedTurn::around(&chapter.tree, id)?.last)?;
            Some(line.step(RecordedTurn::up_to(&line.tree, line.tree.end())?.start))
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
            let tree = &chapter.tree;
            !recorded::continues(tree, id) && seen.insert((tree.before(id).map(key), line::roll_of(tree, id)))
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
        let mut own_turns = Vec::new();
        let mut at = NodeId::ROOT;
        let path: Vec<NodeId> = source.ancestors(end).collect();
        for step in path.windows(2).rev() {
            let next = line::copy_move(source, step[0], &mut tree, at)?;
            if chapter.is_own_move(step[0]) && !recorded::continues(source, step[0]) {
                own_turns.push((step[1], at, line::roll_of(&tree, next)));
            }
            at = next;
        }
        for (place, at, rolls) in &own_turns {
            self.add_others(chapter.side, &mut tree, *at, rolls);
            chapter.add_warnings(*place, &mut tree, *at);
        }
        let (_, start, rolls) = own_turns.into_iter().next()?;
        Some(Exercise::new(Kind::Repertoire, tree, start, rolls))
    }

    /// Adds every turn that the repertoire has at a place of a line.
    fn add_others(&self, side: Color, tree: &mut GameTree, at: NodeId, rolls: &[Face]) {
        let position = *tree[at].position();
        let turn = Situation::new(&position, rolls);
        let asked = asked(turn);
        let rolls = if asked == position { &[] } else { rolls };
        for &mv in self.moves(side, &asked).unwrap_or_default() {
            let id = tree.find(at, mv).or_else(|| tree.add_turn(at, rolls, mv).ok());
            if let Some(id) = id.filter(|&id| recorded::goes_on(tree, id)) {
                self.add_others(side, tree, id, &[]);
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
        self.tree[at].children().iter().copied().filter(|&id| !line::is_null(&self.tree, id) && !self.is_warned_of(id))
    }

    /// Whether a move of the player's is blamed, or every way to finish its turn is.
    fn is_warned_of(&self, id: NodeId) -> bool {
        let tree = &self.tree;
        let has_sequel = recorded::goes_on(tree, id) && tree[id].next().is_some();
        let leads_astray = || has_sequel && tree[id].children().iter().all(|&next| self.is_warned_of(next));
        self.is_own_move(id) && (line::is_blamed(tree, id) || leads_astray())
    }

    /// Copies the turns that it warns of at a place, unless the line has them.
    fn add_warnings(&self, place: NodeId, line: &mut GameTree, at: NodeId) {
        for turn in RecordedTurn::all_from(&self.tree, place) {
            let is_known = RecordedTurn::all_from(line, at).iter().any(|other| other.moves == turn.moves);
            if !is_known && turn.any(&self.tree, line::is_blamed) {
                turn.nodes(&self.tree).into_iter().try_fold(at, |at, id| line::copy_move(&self.tree, id, line, at));
            }
        }
    }

    fn is_own_move(&self, id: NodeId) -> bool {
        recorded::mover(&self.tree, id) == Some(self.side) && self.tree[id].mv() != Some(Move::PASS)
    }

    fn own_move_before(&self, id: NodeId) -> Option<NodeId> {
        self.tree.ancestors(id).skip(1).find(|&earlier| self.is_own_move(earlier))
    }

    /// Tells one line from another, whichever chapters they are in.
    fn path(&self, end: NodeId) -> Vec<Key> {
        let tree = &self.tree;
        let asked_before = |id: NodeId| Some(key(&asked(Situation::new(tree.before(id)?, tree[id].rolls()))));
        [key(tree[end].position())].into_iter().chain(tree.ancestors(end).filter_map(asked_before)).collect()
    }
}
