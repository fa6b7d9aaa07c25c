//! Finding what there is to practise in some records.

use rookroll_core::{Color, Position};
use rookroll_notation::{GameResult, GameTree, NodeId};

use super::exercise::{has_names, heading, orientation};
use super::{Exercise, Kind, Repertoire, puzzle};
use crate::play::Settings;
use crate::recorded::RecordedTurn;
use crate::{Participant, Situation, line, review};

/// Gathers the exercises of a file's records.
///
/// A puzzle, a line of EPD or a chapter of a study gives its position. A game gives the moves that a review or an
/// annotator has marked `?` or `??`. Unfinished lines from the opening are a [`Repertoire`].
#[derive(Clone, Debug)]
pub struct Lesson {
    color: Option<Color>,
    exercises: Vec<Exercise>,
    chapters: Vec<GameTree>,
    /// Whether a chapter is plainly one of a repertoire. A study of puzzles may open with a line that is a preface.
    has_repertoire: bool,
    /// Among games that were played, an unfinished one is no line to learn.
    has_played_games: bool,
}

impl Lesson {
    /// One run sets no more positions than this.
    pub const MOST_POSITIONS: usize = 5_000;

    /// An empty lesson. `color` is the side of a repertoire, and the side whose mistakes are set, if the user names one.
    #[must_use]
    pub fn new(color: Option<Color>) -> Self {
        Self { color, exercises: Vec::new(), chapters: Vec::new(), has_repertoire: false, has_played_games: false }
    }

    /// Takes what a record offers. Its mistakes are those of `player`, or else of the people in a saved game, or else all.
    pub fn add(&mut self, tree: &GameTree, player: Option<Color>) {
        let has_moves = tree.end() != NodeId::ROOT;
        let is_opening = Color::ALL.into_iter().all(|color| line::is_unmoved(tree.start(), color));
        let is_saved = Settings::are_in(tree) && has_moves;
        let is_reviewed = tree[NodeId::ROOT].notes.comment.contains(review::OPEN);
        let is_game = is_opening || is_saved;
        let is_study = has_moves && !is_saved && !is_reviewed && !puzzle::is_tagged(tree);
        if is_study && self.is_repertoire(tree, is_opening) {
            self.has_repertoire = true;
            return self.chapters.push(tree.clone());
        }
        self.has_played_games |= is_game && tree.result() != GameResult::Unknown;
        let mistakes = if is_game || is_reviewed { mistakes(tree, player.or(self.color)) } else { Vec::new() };
        if !mistakes.is_empty() {
            self.exercises.extend(mistakes);
        } else if !is_game {
            self.exercises.extend(puzzle::exercise(tree));
        } else if is_study && tree.result() == GameResult::Unknown && !has_marks(tree) {
            self.chapters.push(tree.clone());
        }
    }

    fn is_repertoire(&self, tree: &GameTree, is_opening: bool) -> bool {
        let is_unfinished = tree.result() == GameResult::Unknown;
        let branches = line::has_variations(tree);
        let is_quiet = || puzzle::gainer(tree).is_none();
        if self.color.is_some() {
            return if is_opening {
                is_unfinished || (branches && !has_marks(tree))
            } else {
                is_unfinished && is_quiet()
            };
        }
        let is_early = tree.start().fullmove_number() <= 10 && tree.start().board().occupied().len() >= 30;
        let is_annotated_game = has_names(&tree.tags) && has_marks(tree);
        let is_declared = orientation(&tree.tags).is_some() || branches;
        is_unfinished && is_declared && !is_annotated_game && (is_opening || (is_early && is_quiet()))
    }

    /// How many positions, and chapters of a repertoire, it has so far.
    #[must_use]
    pub fn len(&self) -> usize {
        self.exercises.len() + self.chapters.len()
    }

    /// Whether it has nothing yet.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The repertoire among the records, if there is one.
    #[must_use]
    pub fn repertoire(&self) -> Option<Repertoire> {
        let is_meant = self.has_repertoire || (self.exercises.is_empty() && !self.has_played_games);
        (is_meant && !self.chapters.is_empty()).then(|| Repertoire::new(self.color, &self.chapters))
    }

    /// The puzzles and mistakes in their order, and then every line of the repertoire, up to
    /// [`MOST_POSITIONS`](Self::MOST_POSITIONS).
    #[must_use]
    pub fn finish(self) -> Vec<Exercise> {
        let repertoire = self.repertoire();
        let lines = repertoire.iter().flat_map(Repertoire::lines);
        self.exercises.into_iter().chain(lines).take(Self::MOST_POSITIONS).collect()
    }
}

fn has_marks(tree: &GameTree) -> bool {
    tree.main_line().any(|id| line::is_marked_mistake(tree, id))
}

fn mistakes(tree: &GameTree, player: Option<Color>) -> Vec<Exercise> {
    let seats = Settings::new(0).resumed(tree).ok().filter(|_| Settings::are_in(tree)).map(|saved| saved.players);
    let has_person = |seats: &&[Participant; 2]| seats.contains(&Participant::Human);
    let is_wanted = |color: Color| match (player, seats.as_ref().filter(has_person)) {
        (Some(player), _) => color == player,
        (None, Some(seats)) => seats[color.index()] == Participant::Human,
        (None, None) => true,
    };
    let marked = tree.main_line().filter(|&id| line::is_marked_mistake(tree, id));
    let mut turns: Vec<NodeId> = marked.filter_map(|id| Some(RecordedTurn::up_to(tree, id)?.first)).collect();
    turns.dedup();
    turns
        .into_iter()
        .filter_map(|id| Exercise::mistake(tree, id))
        .filter(|exercise| is_wanted(exercise.solver()))
        .collect()
}

impl Exercise {
    /// The position before the turn that a move belongs to, in which to avoid that turn. There is none if it was the only one.
    #[must_use]
    pub fn mistake(tree: &GameTree, id: NodeId) -> Option<Self> {
        let turn = RecordedTurn::around(tree, id)?;
        let rolls = line::roll_of(tree, turn.first);
        if turn.moves.len() == 1 && Situation::new(tree[turn.start].position(), &rolls).choices().len() < 2 {
            return None;
        }
        let mut line = line::leading_to(tree, turn.start);
        line.tags = heading(&tree.tags);
        let start = line.end();
        Some(Self { avoid: vec![turn.moves], is_open: true, ..Self::new(Kind::Mistake, line, start, rolls) })
    }
}
