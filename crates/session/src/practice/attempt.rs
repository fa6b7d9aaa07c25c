//! One go at one position.

use rookroll_core::{Move, Position};
use rookroll_dice::Face;
use rookroll_notation::{GameTree, NodeId, San};
use rookroll_render::caption;

use super::exercise::heading;
use super::judging::Judging;
use super::{Event, Exercise, Phase, Task};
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
    has_piece_hint: bool,
}

impl Attempt {
    pub(super) fn new(exercise: Exercise, number: usize, total: Option<usize>, is_retry: bool) -> Self {
        let position = exercise.tree[exercise.start].position();
        let task = Task {
            number,
            total,
            is_retry,
            source: exercise.source(),
            color: exercise.solver(),
            goal: exercise.goal().map(str::to_owned),
            played: exercise.mistake.map(|mv| San::new(position, mv).to_string()),
            introduction: exercise.introduction(),
        };
        let mut attempt = Self {
            task,
            at: exercise.start,
            roll: exercise.roll,
            shown: GameTree::default(),
            judging: None,
            has_failed: false,
            has_piece_hint: false,
            exercise,
        };
        attempt.go(attempt.at);
        attempt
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
        self.shown = line::leading_to(tree, to);
        self.shown.tags = heading(&tree.tags);
    }

    pub(super) fn try_move(&mut self, text: &str) -> Result<Vec<Event>, Refusal> {
        let mv = self.turn().read(text)?;
        Ok(match self.expected() {
            Some((id, expected)) if expected == mv => self.accept(id, None),
            _ => self.weigh(mv),
        })
    }

    /// Plays a right move of the solver's, and what follows up to their next choice.
    pub(super) fn accept(&mut self, id: NodeId, expected: Option<String>) -> Vec<Event> {
        let choice = |attempt: &Self, mv| Choice::new(attempt.turn().position(), mv);
        let mut events = Vec::new();
        events.extend(self.exercise.tree[id].mv().map(|mv| Event::Right { choice: choice(self, mv), expected }));
        self.go(id);
        while let Some((next, mv)) = self.expected() {
            let color = self.turn().position().turn();
            events.extend(self.turn().roll().map(Event::Rolled));
            if color == self.task.color && !mv.is_pass() {
                return events;
            }
            events.push(Event::Replied { color, choice: choice(self, mv) });
            self.go(next);
        }
        let comment = Some(self.exercise.tree[self.at].notes.text()).filter(|comment| !comment.is_empty());
        events.push(Event::Solved { comes_back: self.has_failed, comment });
        events
    }

    pub(super) fn reject(&mut self, mv: Move, why: Option<String>) -> Vec<Event> {
        self.has_failed = true;
        vec![Event::Wrong { choice: Choice::new(self.turn().position(), mv), why }]
    }

    pub(super) fn hint(&mut self) -> Vec<Event> {
        let Some((_, mv)) = self.expected() else { return Vec::new() };
        self.has_failed = true;
        // Where only one piece can move, naming it would be no help.
        let is_only_piece = self.turn().choices().iter().all(|other| other.from() == mv.from());
        if std::mem::replace(&mut self.has_piece_hint, true) || is_only_piece {
            vec![Event::MoveHint { choice: Choice::new(self.turn().position(), mv) }]
        } else {
            vec![Event::PieceHint { role: mv.role(), from: mv.from() }]
        }
    }

    pub(super) fn show(&mut self) -> Vec<Event> {
        self.has_failed = true;
        let mut words = Vec::new();
        while let Some((id, _)) = self.expected() {
            let tree = &self.exercise.tree;
            if words.is_empty() || tree[self.at].position().turn() == rookroll_core::Color::White {
                words.push(caption::move_number(tree, id));
            }
            words.extend(tree.san(id).map(|san| san.to_string()));
            self.at = id;
        }
        self.go(self.at);
        vec![Event::Shown { line: words.join(" ") }]
    }
}
