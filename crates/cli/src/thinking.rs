//! Asking the engine of either game about a place in a game, in the background if need be.

use std::sync::mpsc::{self, Receiver, TryRecvError};

use rookroll_ai::{ChessEngine, DiceEngine, Level, Limits, Report, Stop, Survey};
use rookroll_core::Game;
use rookroll_dice::{DiceChess, Face};
use rookroll_notation::{GameTree, NodeId};

/// What to search. Each question gets a new engine, so the answer does not depend on earlier ones.
pub(crate) struct Question {
    subject: Subject,
    pub(crate) limits: Limits,
    pub(crate) level: Level,
    pub(crate) seed: u64,
}

enum Subject {
    Chess(Game),
    /// Before the roll, if there is no face.
    Dice(DiceChess, Option<Face>),
}

#[derive(Clone, Debug)]
pub(crate) enum Answer {
    Moves(Report),
    Faces(Survey),
}

impl Answer {
    /// The expected points of the side to move.
    pub(crate) fn score(&self) -> Option<f32> {
        match self {
            Self::Moves(report) => report.best().map(|line| line.score),
            Self::Faces(survey) => (!survey.faces.is_empty()).then_some(survey.score),
        }
    }

    pub(crate) fn best(&self) -> Option<&rookroll_ai::Line> {
        match self {
            Self::Moves(report) => report.best(),
            Self::Faces(_) => None,
        }
    }
}

impl Question {
    /// At full strength.
    pub(crate) fn new(tree: &GameTree, at: NodeId, face: Option<Face>, limits: Limits) -> Self {
        let subject = match tree[at].position().dice() {
            Some(&position) => Subject::Dice(position, face),
            None => Subject::Chess(history(tree, at)),
        };
        Self { subject, limits, level: Level::Full, seed: 0 }
    }

    pub(crate) fn ask(&self, mut progress: impl FnMut(Answer)) -> Answer {
        match &self.subject {
            Subject::Chess(game) => {
                let mut engine = ChessEngine::new();
                engine.set_level(self.level);
                engine.set_seed(self.seed);
                Answer::Moves(engine.search(game, &self.limits, |report| progress(Answer::Moves(report.clone()))))
            }
            Subject::Dice(position, Some(face)) => {
                let mut engine = DiceEngine::new();
                engine.set_level(self.level);
                engine.set_seed(self.seed);
                let progress = |report: &Report| progress(Answer::Moves(report.clone()));
                Answer::Moves(engine.search(position, *face, &self.limits, progress))
            }
            Subject::Dice(position, None) => {
                let progress = |survey: &Survey| progress(Answer::Faces(survey.clone()));
                Answer::Faces(DiceEngine::new().survey(position, &self.limits, progress))
            }
        }
    }

    pub(crate) fn ask_in_background(mut self) -> Thinking {
        let (sender, answers) = mpsc::channel();
        let stop = Stop::new();
        self.limits.stop = stop.clone();
        std::thread::spawn(move || {
            // Nobody may be listening any more.
            let tell = |answer| drop(sender.send(answer));
            tell(self.ask(tell));
        });
        Thinking { answers, stop, latest: None, is_done: false }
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

/// A search in the background. Dropping it stops it.
pub(crate) struct Thinking {
    answers: Receiver<Answer>,
    stop: Stop,
    pub(crate) latest: Option<Answer>,
    pub(crate) is_done: bool,
}

impl Thinking {
    /// Takes in what has been found, and says whether there was anything.
    pub(crate) fn poll(&mut self) -> bool {
        let mut changed = false;
        loop {
            match self.answers.try_recv() {
                Ok(answer) => (self.latest, changed) = (Some(answer), true),
                Err(TryRecvError::Empty) => return changed,
                Err(TryRecvError::Disconnected) => return changed | !std::mem::replace(&mut self.is_done, true),
            }
        }
    }
}

impl Drop for Thinking {
    fn drop(&mut self) {
        self.stop.stop();
    }
}
