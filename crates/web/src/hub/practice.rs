//! A page's run of practice: a game's mistakes, or a file's puzzles.

use rookroll_notation::{GameTree, Reader};
use rookroll_session::engine::Job;
use rookroll_session::practice::{Event, Exercise, Practice, Task};
use rookroll_session::{Answer, Refusal, Ticket};

use super::access::Role;
use super::searches::Asker;
use super::{ClientId, Hub, Screen, SearchId};
use crate::reply::{self, PracticeScreen, Reply};
use crate::request::Source;
use crate::{Error, limits};

/// A file's games after so many are not looked at for puzzles.
const MOST_GAMES_READ: usize = 2_000;

#[derive(Debug)]
pub(super) struct Drill {
    pub(super) practice: Practice,
    pub(super) search: Option<(SearchId, Ticket)>,
}

impl Hub {
    pub(super) fn practise(&mut self, client: ClientId, source: Source) -> Result<(), Error> {
        let entry = self.clients.get(&client).ok_or(Error::NotHere)?;
        let games = self.games(Some(&source.id)).ok().filter(|_| source.number.is_none() && entry.role == Role::Owner);
        let exercises = match games {
            Some(games) => exercises_in(games.reader(&self.library)?),
            None => {
                let mut board = self.load_board(client, Some(source), GameTree::default())?;
                board.review = self.library.review(board.analysis.record())?;
                Exercise::all_in(&board.reviewed_record(), board.side)
            }
        };
        if exercises.is_empty() {
            return Err(Error::NothingToPractise);
        }
        let (practice, events) = Practice::start(exercises);
        self.show(client, Screen::Drill(Box::new(Drill { practice, search: None })));
        self.with_drill(client, |_| Ok(events))
    }

    pub(super) fn answer_drill(&mut self, client: ClientId, answer: Answer) -> Result<(), Error> {
        self.with_drill(client, |drill| match drill.search.take() {
            Some((_, ticket)) => drill.practice.answer(ticket, answer),
            None => Ok(Vec::new()),
        })
    }

    /// Works on a page's practice, shows it, and asks the AI what it needs.
    pub(super) fn with_drill(
        &mut self,
        client: ClientId,
        work: impl FnOnce(&mut Drill) -> Result<Vec<Event>, Refusal>,
    ) -> Result<(), Error> {
        let drill = self.drill(client)?;
        let events = work(drill)?;
        let stale = drill.search.take();
        let practice = &drill.practice;
        let question = practice.question();
        let screen = PracticeScreen {
            view: practice.view(),
            record: practice.shown().map(|(tree, _)| reply::record(tree)),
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
        Ok(())
    }

    fn drill(&mut self, client: ClientId) -> Result<&mut Drill, Error> {
        if let Screen::Drill(drill) = &mut self.client(client)?.screen { Ok(drill) } else { Err(Error::NotHere) }
    }
}

fn exercises_in(reader: Reader<'_>) -> Vec<Exercise> {
    let trees = reader.take(MOST_GAMES_READ).filter_map(|record| record.ok()?.into_tree().ok());
    trees.flat_map(|tree| Exercise::all_in(&tree, None)).take(limits::EXERCISES).collect()
}
