//! One go at one position.

use rookroll_core::{Move, Position};
use rookroll_dice::Face;
use rookroll_notation::{GameTree, NodeId};
use rookroll_render::caption;

use super::exercise::heading;
use super::judging::Judging;
use super::{Event, Exercise, Kind, Phase, Recall, Task, Waiting};
use crate::view::Choice;
use crate::{Refusal, Situation, line};

#[derive(Clone, Debug)]
pub(super) struct Attempt {
    pub(super) exercise: Exercise,
    pub(super) task: Task,
    /// The solver's place in the exercise.
    pub(super) at: NodeId,
    pub(super) roll: Option<Face>,
    /// What the solver may see: the moves up to `at`.
    pub(super) shown: GameTree,
    pub(super) judging: Option<Judging>,
    /// There was a wrong move or help.
    pub(super) has_failed: bool,
    /// The same at this place. A repertoire's line tells of each position.
    has_failed_here: bool,
    has_piece_hint: bool,
    /// What the progress calls it.
    pub(super) name: String,
    pub(super) recalls: Vec<Recall>,
}

impl Attempt {
    /// `number` is for a position that has none yet.
    pub(super) fn new(next: Waiting, number: usize, total: Option<usize>) -> Self {
        let exercise = next.exercise;
        let mut attempt = Self {
            task: Task::new(&exercise, next.number.unwrap_or(number), total, next.number.is_some()),
            at: exercise.start,
            roll: exercise.roll,
            shown: GameTree::default(),
            judging: None,
            has_failed: false,
            has_failed_here: false,
            has_piece_hint: false,
            name: next.name,
            recalls: Vec::new(),
            exercise,
        };
        attempt.go(attempt.at);
        attempt
    }

    /// Goes on in a line that is the same up to here, and leaves this one to wait in its place.
    pub(super) fn trade_line(&mut self, other: &mut Waiting) {
        let Some(at) = other.exercise.tree.at_ply(self.exercise.tree[self.at].ply()) else { return };
        std::mem::swap(&mut self.exercise, &mut other.exercise);
        std::mem::swap(&mut self.name, &mut other.name);
        self.task = Task::new(&self.exercise, self.task.number, self.task.total, false);
        self.go(at);
    }

    pub(super) fn opening_events(&self) -> Vec<Event> {
        [Event::Set(self.task.clone())].into_iter().chain(self.turn().roll().map(Event::Rolled)).collect()
    }

    pub(super) fn turn(&self) -> Situation<'_> {
        Situation::new(self.exercise.tree[self.at].position(), self.roll.as_slice())
    }

    /// The solution's next move. A null move ends it.
    pub(super) fn expected(&self) -> Option<(NodeId, Move)> {
        let tree = &self.exercise.tree;
        let id = tree[self.at].next()?;
        Some((id, tree[id].mv().filter(|&mv| tree[self.at].position().is_legal(mv))?))
    }

    pub(super) fn phase(&self) -> Phase {
        match self.expected() {
            _ if self.judging.is_some() => Phase::Thinking,
            Some(_) => Phase::Solving,
            None => Phase::Done,
        }
    }

    fn go(&mut self, to: NodeId) {
        let tree = &self.exercise.tree;
        self.at = to;
        self.roll = tree[to].next().and_then(|next| line::roll_of(tree, next));
        self.has_piece_hint = false;
        self.has_failed_here = false;
        self.shown = line::leading_to(tree, to);
        self.shown.tags = heading(&tree.tags);
        let copies: Vec<NodeId> = self.shown.ancestors(self.shown.end()).collect();
        for (age, (copy, id)) in copies.into_iter().zip(tree.ancestors(to)).enumerate() {
            // Only the last two comments can name a move that is still to be found.
            let comment = if age < 2 { self.exercise.comment(id) } else { Some(tree[id].notes.text()) };
            self.shown[copy].notes.comment = comment.unwrap_or_default();
        }
    }

    pub(super) fn try_move(&mut self, text: &str) -> Result<Vec<Event>, Refusal> {
        let mv = self.turn().read(text)?;
        Ok(match self.expected() {
            Some((id, expected)) if expected == mv => self.accept(id, None, false),
            _ => self.weigh(mv),
        })
    }

    /// Plays a right move of the solver's, and what follows up to their next choice.
    pub(super) fn accept(&mut self, id: NodeId, expected: Option<String>, is_weaker: bool) -> Vec<Event> {
        let choice = |attempt: &Self, mv| Choice::new(attempt.turn().position(), mv);
        let mut events = Vec::new();
        events.extend(self.exercise.tree[id].mv().map(|mv| Event::Right {
            choice: choice(self, mv),
            expected,
            is_weaker,
        }));
        if self.exercise.kind == Kind::Repertoire && !self.has_failed_here {
            self.recall(true);
        }
        self.go(id);
        while let Some((next, mv)) = self.expected() {
            let color = self.turn().position().turn();
            events.extend(self.exercise.comment(self.at).map(|text| Event::Comment { text }));
            events.extend(self.turn().roll().map(Event::Rolled));
            if color == self.task.color && !mv.is_pass() {
                return events;
            }
            events.push(Event::Replied { color, choice: choice(self, mv) });
            self.go(next);
        }
        if self.exercise.kind != Kind::Repertoire && !self.has_failed {
            self.recall(true);
        }
        events.push(Event::Solved { comes_back: self.has_failed, comment: self.exercise.comment(self.at) });
        events
    }

    pub(super) fn reject(&mut self, mv: Move, why: Option<String>) -> Vec<Event> {
        self.fail();
        vec![Event::Wrong { choice: Choice::new(self.turn().position(), mv), why }]
    }

    fn fail(&mut self) {
        let is_known = if self.exercise.kind == Kind::Repertoire { self.has_failed_here } else { self.has_failed };
        if !is_known {
            self.recall(false);
        }
        self.has_failed = true;
        self.has_failed_here = true;
    }

    fn recall(&mut self, is_right: bool) {
        let exercise = match self.exercise.kind {
            Kind::Repertoire => self.exercise.step(self.at),
            _ => self.exercise.clone(),
        };
        self.recalls.push(Recall { exercise, is_right });
    }

    pub(super) fn hint(&mut self) -> Vec<Event> {
        let Some((_, mv)) = self.expected() else { return Vec::new() };
        self.fail();
        // Where only one piece can move, naming it would be no help.
        let is_only_piece = self.turn().choices().iter().all(|other| other.from() == mv.from());
        if std::mem::replace(&mut self.has_piece_hint, true) || is_only_piece {
            vec![Event::MoveHint { choice: Choice::new(self.turn().position(), mv) }]
        } else {
            vec![Event::PieceHint { role: mv.role(), from: mv.from() }]
        }
    }

    pub(super) fn show(&mut self) -> Vec<Event> {
        self.fail();
        let from = self.at;
        let mut comments = Vec::new();
        while let Some((id, _)) = self.expected() {
            let text = self.exercise.tree[id].notes.text();
            if !text.is_empty() {
                comments.push(Event::Comment {
                    text: format!("{}: {text}", caption::numbered_move(&self.exercise.tree, id)),
                });
            }
            self.at = id;
        }
        self.go(self.at);
        [Event::Shown { line: self.exercise.line_after(from) }].into_iter().chain(comments).collect()
    }
}
