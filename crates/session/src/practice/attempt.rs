//! One go at one position.

use rookroll_core::Position;
use rookroll_dice::{Face, Turn};
use rookroll_notation::{GameTree, NodeId};

use super::exercise::heading;
use super::judging::Judging;
use super::{Event, Exercise, Kind, Phase, Recall, Task, Waiting};
use crate::recorded::RecordedTurn;
use crate::view::Choice;
use crate::{Refusal, Situation, line};

#[derive(Clone, Debug)]
pub(super) struct Attempt {
    pub(super) exercise: Exercise,
    pub(super) task: Task,
    /// The solver's place in the exercise.
    pub(super) at: NodeId,
    pub(super) rolls: Vec<Face>,
    /// The moves that the solver has made from there, while their turn is not finished.
    pub(super) begun: Turn,
    /// What the solver may see: the moves up to `at`, and those.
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
            rolls: Vec::new(),
            begun: Turn::EMPTY,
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
        let begun = self.begun;
        self.go(at);
        self.begin(begun);
    }

    pub(super) fn opening_events(&self) -> Vec<Event> {
        [Event::Set(self.task.clone())].into_iter().chain(self.turn().roll().map(Event::Rolled)).collect()
    }

    /// As the board stands.
    pub(super) fn turn(&self) -> Situation<'_> {
        Situation::at(&self.shown, self.shown.end(), &self.rolls)
    }

    /// Before any move of the turn.
    pub(super) fn turn_start(&self) -> Situation<'_> {
        Situation::new(self.exercise.tree[self.at].position(), &self.rolls)
    }

    /// The solution's next turn. A null move ends it.
    pub(super) fn expected(&self) -> Option<RecordedTurn> {
        let tree = &self.exercise.tree;
        RecordedTurn::around(tree, tree[self.at].next().filter(|&id| !line::is_null(tree, id))?)
    }

    /// The record's own turn that comes to the same as these moves, in whatever order.
    pub(super) fn recorded(&self, moves: Turn) -> Option<RecordedTurn> {
        let tree = &self.exercise.tree;
        let reached = self.turn_start().after(&moves).key();
        RecordedTurn::all_from(tree, self.at).into_iter().find(|turn| tree[turn.last].position().key() == reached)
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
        self.rolls = tree[to].next().map(|next| line::roll_of(tree, next)).unwrap_or_default();
        self.has_piece_hint = false;
        self.has_failed_here = false;
        self.begin(Turn::EMPTY);
    }

    /// Shows the solver's place, with these moves of the turn made.
    fn begin(&mut self, moves: Turn) {
        let tree = &self.exercise.tree;
        self.shown = line::leading_to(tree, self.at);
        self.shown.tags = heading(&tree.tags);
        let copies: Vec<NodeId> = self.shown.ancestors(self.shown.end()).collect();
        for (age, (copy, id)) in copies.into_iter().zip(tree.ancestors(self.at)).enumerate() {
            // Only the last two comments can name a move that is still to be found.
            let comment = if age < 2 { self.exercise.comment(id) } else { Some(tree[id].notes.text()) };
            self.shown[copy].notes.comment = comment.unwrap_or_default();
        }
        let end = self.shown.end();
        self.begun = RecordedTurn::add(&mut self.shown, end, &self.rolls, &moves).map_or(Turn::EMPTY, |_| moves);
    }

    /// The turn so far, with the moves of a text.
    pub(super) fn read(&self, text: &str) -> Result<Turn, Refusal> {
        Ok(self.turn().read(text)?.iter().fold(self.begun, |moves, &mv| moves.then(mv)))
    }

    /// A turn is judged only when it is finished.
    pub(super) fn try_move(&mut self, text: &str) -> Result<Vec<Event>, Refusal> {
        let moves = self.read(text)?;
        if let Some(expected) = self.expected().filter(|&expected| self.recorded(moves) == Some(expected)) {
            return Ok(self.accept(moves, expected.last, None, false));
        }
        if !self.turn_start().after(&moves).is_within_turn() {
            return Ok(self.weigh(moves));
        }
        let (choice, rest) = Choice::of_turn(self.turn(), &moves[self.begun.len()..]);
        self.has_piece_hint = false;
        self.begin(moves);
        Ok([choice].into_iter().chain(rest).map(|choice| Event::Played { choice }).collect())
    }

    pub(super) fn undo(&mut self) -> Result<Vec<Event>, Refusal> {
        let (_, earlier) = self.begun.split_last().ok_or(Refusal::TurnNotBegun)?;
        self.begin(Turn::from_moves(earlier).unwrap_or(Turn::EMPTY));
        Ok(vec![Event::Undone])
    }

    /// Plays a right turn of the solver's, which leads to `last`, and what follows up to their next choice.
    pub(super) fn accept(
        &mut self,
        moves: Turn,
        last: NodeId,
        expected: Option<String>,
        is_weaker: bool,
    ) -> Vec<Event> {
        let (choice, rest) = Choice::of_turn(self.turn_start(), &moves);
        let mut events = vec![Event::Right { choice, rest, expected, is_weaker }];
        if self.exercise.kind == Kind::Repertoire && !self.has_failed_here {
            self.recall(true);
        }
        self.go(last);
        while let Some(next) = self.expected() {
            let color = self.turn().position().turn();
            events.extend(self.exercise.comment(self.at).map(|text| Event::Comment { text }));
            events.extend(self.turn().roll().map(Event::Rolled));
            if color == self.task.color && !next.is_pass() {
                return events;
            }
            let (choice, rest) = Choice::of_turn(self.turn(), &next.moves);
            events.push(Event::Replied { color, choice, rest });
            self.go(next.last);
        }
        if self.exercise.kind != Kind::Repertoire && !self.has_failed {
            self.recall(true);
        }
        events.push(Event::Solved { comes_back: self.has_failed, comment: self.exercise.comment(self.at) });
        events
    }

    pub(super) fn reject(&mut self, moves: Turn, why: Option<String>) -> Vec<Event> {
        self.fail();
        let (choice, rest) = self.take_back(moves);
        vec![Event::Wrong { choice, rest, why }]
    }

    /// Goes back to the start of a turn that is not to be played, and gives its moves.
    pub(super) fn take_back(&mut self, moves: Turn) -> (Choice, Vec<Choice>) {
        self.begin(Turn::EMPTY);
        Choice::of_turn(self.turn(), &moves)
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

    /// A hint is for the solution's next move, so moves that lead elsewhere are taken back first.
    pub(super) fn hint(&mut self) -> Vec<Event> {
        let Some(expected) = self.expected() else { return Vec::new() };
        self.fail();
        let mut events = Vec::new();
        if !expected.moves.starts_with(&self.begun) {
            self.begin(Turn::EMPTY);
            events.push(Event::Undone);
        }
        let Some(&mv) = expected.moves.get(self.begun.len()) else { return events };
        // Where only one piece can move, naming it would be no help.
        let is_only_piece = self.turn().choices().iter().all(|other| other.from() == mv.from());
        let tells_move = self.has_piece_hint || is_only_piece;
        self.has_piece_hint = true;
        events.push(if tells_move {
            Event::MoveHint { choice: Choice::new(&self.turn().rolled(), mv) }
        } else {
            Event::PieceHint { role: mv.role(), from: mv.from() }
        });
        events
    }

    pub(super) fn show(&mut self) -> Vec<Event> {
        self.fail();
        let from = self.at;
        let mut comments = Vec::new();
        while let Some(turn) = self.expected() {
            let tree = &self.exercise.tree;
            comments.extend(
                turn.comment(tree).map(|text| Event::Comment { text: format!("{}: {text}", turn.numbered(tree)) }),
            );
            self.at = turn.last;
        }
        self.go(self.at);
        [Event::Shown { line: self.exercise.line_after(from) }].into_iter().chain(comments).collect()
    }
}
