//! Having a session's questions answered, in the background if need be.

use std::sync::mpsc::{self, Receiver, TryRecvError};

use rookroll_ai::Stop;
use rookroll_session::{Answer, Question, Ticket};

/// A search in the background. Dropping it stops it.
pub(crate) struct Thinking {
    answers: Receiver<Answer>,
    stop: Stop,
    pub(crate) ticket: Ticket,
    pub(crate) latest: Option<Answer>,
    pub(crate) is_done: bool,
}

impl Thinking {
    pub(crate) fn start(mut question: Question) -> Self {
        let (sender, answers) = mpsc::channel();
        let stop = Stop::new();
        let ticket = question.ticket();
        question.limits.stop = stop.clone();
        std::thread::spawn(move || {
            // Nobody may be listening any more.
            let tell = |answer| drop(sender.send(answer));
            tell(question.ask(tell));
        });
        Self { answers, stop, ticket, latest: None, is_done: false }
    }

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
