//! Running the session's engine jobs behind a screen.

use std::sync::mpsc::{self, Receiver, TryRecvError};

use rookroll_ai::{Stop, uci};
use rookroll_notation::AnyPosition;
use rookroll_session::engine::{Finding, Job, Thinker};
use rookroll_session::{Answer, Question, Ticket};

use crate::outside;

/// Starts an outside engine, and gets it ready for a game from this position.
pub(crate) fn outside(settings: &uci::Settings, start: &AnyPosition) -> anyhow::Result<Thinker> {
    let mut engine = outside::start(settings)?;
    let ready = match start.dice() {
        Some(start) => engine.new_game(start),
        None => engine.new_game(&start.chess().copied().unwrap_or_default()),
    };
    ready.map_err(|error| outside::failure(settings, error))?;
    Ok(Thinker::default().with_engine(engine))
}

/// A job on a thread of its own. Dropping it stops it.
pub(crate) struct Running {
    findings: Receiver<Finding>,
    stop: Stop,
    is_over: bool,
}

impl Running {
    pub(crate) fn start(thinker: &Thinker, job: Job) -> Self {
        let (sender, findings) = mpsc::channel();
        let stop = Stop::new();
        let jobs_stop = stop.clone();
        let thinker = thinker.clone();
        // Nobody may be listening any more.
        std::thread::spawn(move || thinker.run(job, jobs_stop, |finding| drop(sender.send(finding))));
        Self { findings, stop, is_over: false }
    }

    /// The next thing that it has told, without waiting.
    pub(crate) fn poll(&mut self) -> Option<Finding> {
        let finding = match self.findings.try_recv() {
            Ok(finding) => finding,
            Err(TryRecvError::Disconnected) if !self.is_over => Finding::Failure("the engine failed".to_owned()),
            Err(_) => return None,
        };
        self.is_over = finding.is_last();
        Some(finding)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.stop.stop();
    }
}

/// A session's question that is being answered.
pub(crate) struct Thinking {
    running: Running,
    pub(crate) ticket: Ticket,
    pub(crate) latest: Option<Answer>,
    pub(crate) failure: Option<String>,
    pub(crate) is_done: bool,
}

impl Thinking {
    pub(crate) fn start(thinker: &Thinker, question: Question) -> Self {
        let ticket = question.ticket();
        Self {
            running: Running::start(thinker, Job::ask(question)),
            ticket,
            latest: None,
            failure: None,
            is_done: false,
        }
    }

    /// Takes in the answer or the failure, and says whether one has just come.
    pub(crate) fn poll(&mut self) -> bool {
        match self.running.poll() {
            Some(Finding::Answer(answer)) => self.latest = Some(answer),
            Some(Finding::Failure(why)) => self.failure = Some(why),
            _ => return false,
        }
        self.is_done = true;
        true
    }
}
