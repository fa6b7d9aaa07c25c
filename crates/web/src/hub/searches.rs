//! The searches that are running, and who waits for each.

use std::time::Duration;

use rookroll_library::GameId;
use rookroll_session::engine::{Finding, Job};

use super::{ClientId, Effect, Hub, SearchId};
use crate::reply::Reply;
use crate::{Error, limits};

#[derive(Clone, Debug)]
pub(super) enum Asker {
    Table(GameId),
    Board(ClientId),
    Drill(ClientId),
    Survey(ClientId),
}

impl Hub {
    /// Takes what a job tells. What a cancelled job still tells is ignored.
    pub fn found(&mut self, search: SearchId, finding: Finding, now: Duration) {
        self.catch_up(now);
        let Some(asker) = self.searches.get(&search).cloned() else { return };
        if finding.is_last() {
            self.searches.remove(&search);
        }
        let (client, taken) = match (asker, finding) {
            (Asker::Table(id), Finding::Answer(answer)) => return self.answer_table(id, Ok(answer)),
            (Asker::Table(id), Finding::Failure(why)) => return self.answer_table(id, Err(why)),
            (Asker::Board(client), finding) => (client, self.answer_board(client, finding)),
            (Asker::Drill(client), Finding::Answer(answer)) => (client, self.answer_drill(client, answer)),
            (Asker::Drill(client), Finding::Failure(why)) => return self.send(client, &Reply::refusal(why)),
            (Asker::Survey(client), finding) => (client, self.answer_survey(client, finding)),
            _ => return,
        };
        if let Err(error) = taken {
            self.refuse(client, error);
        }
    }

    #[cfg(feature = "server")]
    pub(crate) fn is_for_a_board(&self, search: SearchId) -> bool {
        matches!(self.searches.get(&search), Some(Asker::Board(_)))
    }

    pub(super) fn think(&mut self, asker: Asker, job: Job) -> Result<SearchId, Error> {
        if self.searches.len() >= limits::SEARCHES {
            return Err(Error::TooMany(limits::SEARCHES, "searches at once"));
        }
        let search = self.next_id();
        self.searches.insert(search, asker);
        self.effects.push(Effect::Think(search, job));
        Ok(search)
    }

    pub(super) fn cancel(&mut self, search: Option<SearchId>) {
        self.effects.extend(search.filter(|search| self.searches.remove(search).is_some()).map(Effect::Cancel));
    }
}
