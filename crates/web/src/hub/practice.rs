//! A page's run of practice. How far it has come is kept, so a reload goes on with it.

use rookroll_library::{Library, Shelf};
use rookroll_notation::GameTree;
use rookroll_query::Query;
use rookroll_session::engine::Job;
use rookroll_session::practice::{Event, Exercise, Phase, Practice, Progress, Task};
use rookroll_session::{Answer, Refusal, Ticket};

use super::access::Role;
use super::searches::Asker;
use super::{ClientId, Hub, Screen, SearchId};
use crate::Error;
use crate::reply::{self, PracticeScreen, Reply};
use crate::request::rule_of;
use crate::syllabus::{Syllabus, exercises_in, with_review};

#[derive(Debug)]
pub(super) struct Drill {
    pub(super) practice: Practice,
    pub(super) search: Option<(SearchId, Ticket)>,
    /// Where its progress is kept. A guest's is not.
    key: Option<String>,
    /// What is kept there.
    kept: Progress,
}

impl Hub {
    pub(super) fn practise(&mut self, client: ClientId, syllabus: Syllabus, is_fresh: bool) -> Result<(), Error> {
        let is_owner = self.client(client)?.role == Role::Owner;
        let key = is_owner.then(|| format!("practice {}", serde_json::to_string(&syllabus).unwrap_or_default()));
        let wait = self.wait(client);
        let begin = move |hub: &mut Self, exercises| hub.begin_drill(client, wait, exercises, key, is_fresh);
        match syllabus {
            Syllabus::Game { source } => {
                let board = self.load_board(client, Some(source), GameTree::default())?;
                let tree = with_review(board.analysis.record().clone(), &self.library)?;
                begin(self, Exercise::all_in(&tree, board.side))
            }
            _ if !is_owner => Err(Error::OwnerOnly),
            Syllabus::Games { collection, query } => {
                let games = self.games(collection.as_deref())?;
                let query: Query = query.parse()?;
                self.later(client, move |library: &mut Library| exercises_in(&games, &query, library), begin)
            }
        }
    }

    fn begin_drill(
        &mut self,
        client: ClientId,
        wait: u32,
        exercises: Vec<Exercise>,
        key: Option<String>,
        is_fresh: bool,
    ) -> Result<(), Error> {
        if !self.is_waiting(client, wait) {
            return Ok(());
        }
        if exercises.is_empty() {
            return Err(Error::NothingToPractise);
        }
        let kept = key.as_ref().map(|key| self.library.get(Shelf::Settings, key)).transpose()?;
        let kept: Progress = kept.flatten().unwrap_or_default();
        let (practice, events) = Practice::resume(exercises, if is_fresh { Progress::default() } else { kept.clone() });
        self.show(client, Screen::Drill(Box::new(Drill { practice, search: None, key, kept })));
        self.with_drill(client, |_| Ok(events))
    }

    pub(super) fn answer_drill(&mut self, client: ClientId, answer: Answer) -> Result<(), Error> {
        self.with_drill(client, |drill| match drill.search.take() {
            Some((_, ticket)) => drill.practice.answer(ticket, answer),
            None => Ok(Vec::new()),
        })
    }

    /// Works on a page's practice, keeps its progress, shows it, and asks the AI what it needs.
    pub(super) fn with_drill(
        &mut self,
        client: ClientId,
        work: impl FnOnce(&mut Drill) -> Result<Vec<Event>, Refusal>,
    ) -> Result<(), Error> {
        let events = work(self.drill(client)?)?;
        let kept = self.keep_progress(client);
        let drill = self.drill(client)?;
        let stale = drill.search.take();
        let practice = &drill.practice;
        let question = practice.question();
        let shown = practice.shown().map(|(tree, _)| tree);
        let screen = PracticeScreen {
            view: practice.view(),
            record: shown.map(reply::record),
            rule: shown.and_then(|tree| rule_of(tree.start())),
            events: reply::told(&events),
            title: practice.task().map(Task::title),
            task: practice.task().map(ToString::to_string),
            score: practice.score().to_string(),
        };
        self.send(client, &Reply::Practice(screen));
        self.cancel(stale.map(|(search, _)| search));
        if let Some(question) = question {
            let ticket = question.ticket();
            let search = self.think(Asker::Drill(client), Job::ask(question))?;
            self.drill(client)?.search = Some((search, ticket));
        }
        kept
    }

    /// A run that is over leaves none, so the next begins at the beginning.
    fn keep_progress(&mut self, client: ClientId) -> Result<(), Error> {
        let drill = self.drill(client)?;
        let is_over = drill.practice.phase() == Phase::Over;
        let progress = if is_over { Progress::default() } else { drill.practice.progress() };
        let Some(key) = drill.key.clone().filter(|_| progress != drill.kept) else { return Ok(()) };
        if progress == Progress::default() {
            self.write(|library| library.remove(Shelf::Settings, &key))?;
        } else {
            self.write(|library| library.put(Shelf::Settings, &key, &progress))?;
        }
        self.drill(client)?.kept = progress;
        Ok(())
    }

    fn drill(&mut self, client: ClientId) -> Result<&mut Drill, Error> {
        if let Screen::Drill(drill) = &mut self.client(client)?.screen { Ok(drill) } else { Err(Error::NotHere) }
    }
}
