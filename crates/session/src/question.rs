//! What a session asks of the AI. The front end has it answered where it likes, and hands the answer back.

use rookroll_ai::review::{MoveReview, Reviewer};
use rookroll_ai::{ChessEngine, DiceEngine, Level, Limits, Line, SearchReport, Strength, Survey};
use rookroll_core::{Game, Move};
use rookroll_dice::{Dice, DiceChess};
use rookroll_notation::{AnyPosition, GameTree, NodeId};
use serde::{Deserialize, Serialize};

use crate::Participant;

/// What the AI searches while a person waits: for a hint, to judge a move, or to weigh an offer.
const QUICK_NODES: u64 = 150_000;

/// Ties an answer to its question, so that a session can ignore one that comes too late.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ticket(u64);

impl Ticket {
    pub(crate) fn advance(&mut self) {
        self.0 += 1;
    }
}

/// A search to be made. [`ask`](Self::ask) makes it with a new engine, so the answer does not depend on earlier ones.
///
/// With serde it can be sent to a worker. Of its limits, only the depth, nodes, time, clock and lines go with it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Question {
    /// What ends the search. Its `stop` ends it from outside.
    #[serde(with = "crate::sent_limits")]
    pub limits: Limits,
    subject: Subject,
    task: Task,
    ticket: Ticket,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Subject {
    Chess(Game),
    /// Before the roll, if there are no dice. Within a turn they are those that the position holds.
    Dice(DiceChess, Option<Dice>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Task {
    /// This player's move, with the seed of its choices.
    Move(Participant, u64),
    /// This player's move, which is known already.
    Settled(Participant, Move),
    /// The best lines at full strength, or each roll's best turn.
    Search,
    /// So many of the best moves, with chances as a review gives them.
    Rank(usize),
    /// The moves of a whole turn.
    Judge(Vec<Move>),
}

/// What the AI has found.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Answer {
    /// A search's lines, from our engine or another.
    Moves(SearchReport),
    /// In Dice Chess before the roll, each roll's best turn.
    Faces(Survey),
    /// A move that needed no search, as from a book.
    Move(Move),
    /// A whole turn that came without a search's report.
    Turn(Vec<Move>),
    /// The best few turns, best first.
    Ranking(Vec<Line>),
    /// What a move loses, unless it cannot be played.
    Judgement(Option<MoveReview>),
}

impl Answer {
    /// The expected points of the side to move, if a search gave them.
    #[must_use]
    pub fn score(&self) -> Option<f32> {
        match self {
            Self::Moves(report) => report.best().map(|line| line.score),
            Self::Faces(survey) => (!survey.faces.is_empty()).then_some(survey.score),
            Self::Ranking(lines) => lines.first().map(|line| line.score),
            Self::Move(_) | Self::Turn(_) | Self::Judgement(_) => None,
        }
    }

    /// The move to play, if it gives one.
    #[must_use]
    pub fn best_move(&self) -> Option<Move> {
        self.best_line().first().copied()
    }

    /// That move, and those that are to follow it.
    pub(crate) fn best_line(&self) -> Vec<Move> {
        match self {
            Self::Moves(report) => report.best().into_iter().flat_map(Line::moves).collect(),
            Self::Move(mv) => vec![*mv],
            Self::Turn(moves) => moves.clone(),
            Self::Ranking(lines) => lines.first().into_iter().flat_map(Line::moves).collect(),
            Self::Faces(_) | Self::Judgement(_) => Vec::new(),
        }
    }
}

impl Question {
    pub(crate) fn new(tree: &GameTree, at: NodeId, dice: Option<Dice>, task: Task, ticket: Ticket) -> Self {
        let subject = match tree[at].position().dice() {
            Some(&position) => Subject::Dice(position, dice),
            None => Subject::Chess(history(tree, at)),
        };
        Self { limits: Limits::nodes(QUICK_NODES), subject, task, ticket }
    }

    /// The best lines at a place in a game. In Dice Chess without a roll, the best turn for each roll.
    #[must_use]
    pub fn search(tree: &GameTree, at: NodeId, dice: Option<Dice>, limits: Limits) -> Self {
        Self { limits, ..Self::new(tree, at, dice, Task::Search, Ticket::default()) }
    }

    /// To hand back with the answer.
    #[must_use]
    pub fn ticket(&self) -> Ticket {
        self.ticket
    }

    /// The player whose move is asked for. With none, the question is one of advice.
    #[must_use]
    pub fn player(&self) -> Option<&Participant> {
        match &self.task {
            Task::Move(player, _) | Task::Settled(player, _) => Some(player),
            _ => None,
        }
    }

    /// The seed of the player's choices, if a move is asked for.
    pub(crate) fn seed(&self) -> Option<u64> {
        if let Task::Move(_, seed) = self.task { Some(seed) } else { None }
    }

    /// The move, if no engine needs to be asked for it.
    pub(crate) fn settled_move(&self) -> Option<Move> {
        if let Task::Settled(_, mv) = self.task { Some(mv) } else { None }
    }

    /// Whether it asks only for the best lines, which any engine can give.
    #[cfg(feature = "uci")]
    pub(crate) fn is_search(&self) -> bool {
        matches!(self.task, Task::Search)
    }

    pub(crate) fn position(&self) -> AnyPosition {
        match &self.subject {
            Subject::Chess(game) => (*game.position()).into(),
            Subject::Dice(position, _) => (*position).into(),
        }
    }

    /// The game so far, if it is chess: for a book or another engine.
    #[must_use]
    pub fn chess(&self) -> Option<&Game> {
        match &self.subject {
            Subject::Chess(game) => Some(game),
            Subject::Dice(..) => None,
        }
    }

    /// The position and its roll, if the game is Dice Chess.
    #[must_use]
    pub fn dice(&self) -> Option<(&DiceChess, Option<Dice>)> {
        match &self.subject {
            Subject::Chess(_) => None,
            Subject::Dice(position, dice) => Some((position, *dice)),
        }
    }

    /// Answers with our own engines, on this thread, even for an outside player. `progress` gets a search's answer at each depth.
    pub fn ask(&self, progress: impl FnMut(Answer)) -> Answer {
        self.ask_with(|_| {}, progress)
    }

    /// As [`ask`](Self::ask), but `prepare` first gets the engine of a chess move or search, as to give it endgame tables.
    pub(crate) fn ask_with(&self, prepare: impl FnOnce(&mut ChessEngine), progress: impl FnMut(Answer)) -> Answer {
        let reviewer = || {
            let mut reviewer = Reviewer::new();
            reviewer.limits = Some(self.limits.clone());
            reviewer
        };
        match (&self.task, &self.subject) {
            (&Task::Rank(count), Subject::Chess(game)) => Answer::Ranking(reviewer().rank_chess(game, count)),
            (&Task::Rank(count), Subject::Dice(position, Some(dice))) => {
                Answer::Ranking(reviewer().rank_dice(position, *dice, count))
            }
            (Task::Judge(moves), Subject::Chess(game)) => {
                Answer::Judgement(moves.first().and_then(|&mv| reviewer().judge_chess(game, mv)))
            }
            (Task::Judge(moves), Subject::Dice(position, Some(dice))) => {
                Answer::Judgement(reviewer().judge_turn(position, *dice, moves))
            }
            (&Task::Settled(_, mv), _) => Answer::Move(mv),
            (&Task::Move(Participant::Ai(strength), seed), _) => self.run_engine(strength, seed, prepare, progress),
            _ => self.run_engine(Strength::default(), 0, prepare, progress),
        }
    }

    fn run_engine(
        &self,
        strength: Strength,
        seed: u64,
        prepare: impl FnOnce(&mut ChessEngine),
        mut progress: impl FnMut(Answer),
    ) -> Answer {
        match &self.subject {
            Subject::Chess(game) => {
                let mut engine = ChessEngine::new();
                engine.set_level(strength);
                engine.set_seed(seed);
                prepare(&mut engine);
                Answer::Moves(engine.search(game, &self.limits, |report| progress(Answer::Moves(report.clone()))))
            }
            Subject::Dice(position, Some(dice)) => {
                let mut engine = DiceEngine::new();
                engine.set_level(strength.for_dice().unwrap_or(Level::Club));
                engine.set_seed(seed);
                let progress = |report: &SearchReport| progress(Answer::Moves(report.clone()));
                Answer::Moves(engine.search(position, *dice, &self.limits, progress))
            }
            Subject::Dice(position, None) => {
                let progress = |survey: &Survey| progress(Answer::Faces(survey.clone()));
                Answer::Faces(DiceEngine::new().survey(position, &self.limits, progress))
            }
        }
    }
}

/// The line that leads to `at`, from its last null move on, so that the engine knows repetitions.
fn history(tree: &GameTree, at: NodeId) -> Game {
    let line: Vec<NodeId> = tree.ancestors(at).collect();
    let mut game = Game::default();
    for node in line.into_iter().rev().map(|id| &tree[id]) {
        if node.mv().is_none_or(|mv| game.play_on(mv).is_err()) {
            game = Game::new(node.position().chess().copied().unwrap_or_default());
        }
    }
    game
}
