//! What happens in a game with no word from a person: the AI's moves, passes and flags.

use rookroll_library::GameId;
use rookroll_session::Answer;
use rookroll_session::engine::Job;
use rookroll_session::play::{Action, Phase};

use super::Hub;
use super::play::RETRY;
use super::searches::Asker;
use crate::reply::Reply;

impl Hub {
    /// Takes the end of a game's search, or why it failed.
    pub(super) fn answer_table(&mut self, id: GameId, answer: Result<Answer, String>) {
        let Some(table) = self.tables.get_mut(&id) else { return };
        let Some((_, ticket)) = table.search.take() else { return };
        match answer {
            Ok(answer) => table.held = Some((ticket, answer)),
            Err(why) => self.retry_later(id, &why),
        }
        self.go_on(id, true);
    }

    pub(super) fn wake_table(&mut self, id: GameId) {
        self.go_on(id, false);
    }

    fn go_on(&mut self, id: GameId, is_news: bool) {
        let now = self.now;
        let Some(table) = self.tables.get_mut(&id) else { return };
        table.retry.take_if(|retry| *retry <= now);
        let is_seen = table.seen_at(&self.clients, now) <= now;
        let before = table.sitting.clone();
        let play = &mut table.sitting.play;
        // Advice does not wait.
        let done = match table.held.take_if(|_| is_seen || play.phase() != Phase::Ai) {
            Some((ticket, answer)) => play.answer(ticket, answer, now),
            None if is_seen && play.phase() == Phase::Pass => play.apply(Action::Pass, now),
            None => play.apply(Action::Tick, now),
        };
        if let Err(refusal) = &done {
            self.retry_later(id, &refusal.to_string());
        }
        // A failed write has stalled the game, which its pages see.
        let _ = self.commit_table(id, before, &done.unwrap_or_default(), is_news);
    }

    /// Has the AI work on what the game asks now, and on nothing else.
    pub(super) fn ask_for_table(&mut self, id: GameId) {
        let Some(table) = self.tables.get_mut(&id) else { return };
        let question = table.sitting.play.question(self.now);
        let wanted = question.as_ref().map(|question| question.ticket());
        table.held.take_if(|(ticket, _)| Some(*ticket) != wanted);
        table.retry.take_if(|_| wanted.is_none());
        let stale = table.search.take_if(|(_, ticket)| Some(*ticket) != wanted);
        let waits = table.retry.is_some() || table.stalled_until.is_some();
        let is_in_hand = table.search.is_some() || table.held.is_some();
        self.cancel(stale.map(|(search, _)| search));
        let Some(question) = question.filter(|_| !is_in_hand && !waits) else { return };
        let ticket = question.ticket();
        match (self.think(Asker::Table(id), Job::ask(question)), self.tables.get_mut(&id)) {
            (Ok(search), Some(table)) => table.search = Some((search, ticket)),
            (Err(error), _) => self.retry_later(id, &error.to_string()),
            _ => {}
        }
    }

    fn retry_later(&mut self, id: GameId, why: &str) {
        let Some(table) = self.tables.get_mut(&id) else { return };
        table.retry = Some(self.now + RETRY);
        for (viewer, _) in table.viewers.clone() {
            self.send(viewer, &Reply::refusal(format_args!("the AI has to wait: {why}")));
        }
    }
}
