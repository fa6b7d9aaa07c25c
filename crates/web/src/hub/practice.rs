//! A page's run of practice. How far it has come is kept, so a reload goes on with it.

use rookroll_coach::cards::{Day, Deck};
use rookroll_coach::puzzles::{Pool, Wish};
use rookroll_library::{Library, Shelf};
use rookroll_notation::GameTree;
use rookroll_query::Query;
use rookroll_session::engine::Job;
use rookroll_session::practice::{Action, Event, Exercise, Phase, Practice, Progress, Repertoire, Task};
use rookroll_session::{Answer, Refusal, Ticket};

use super::access::Role;
use super::coach::kept_chapters;
use super::searches::Asker;
use super::{ClientId, Hub, Screen, SearchId};
use crate::Error;
use crate::reply::{self, PracticeScreen, Reply};
use crate::request::{Syllabus, rule_of};
use crate::syllabus::{exercises_in, with_review};

#[derive(Debug)]
pub(super) struct Drill {
    practice: Practice,
    pub(super) search: Option<(SearchId, Ticket)>,
    /// Where its progress is kept. A guest's is not, and that of cards and puzzles is in their schedule.
    key: Option<String>,
    /// What is kept there.
    kept: Progress,
    /// Where the next puzzle comes from.
    pool: Option<Pool>,
}

/// A run, with the events that open it.
type Begun = Result<(Drill, Vec<Event>), Error>;

impl Drill {
    fn new(practice: Practice) -> Self {
        Self { practice, search: None, key: None, kept: Progress::default(), pool: None }
    }

    fn resume(exercises: Vec<Exercise>, key: Option<String>, is_fresh: bool, library: &Library) -> Begun {
        if exercises.is_empty() {
            return Err(Error::NothingToPractise);
        }
        let kept = key.as_ref().map(|key| library.get(Shelf::Settings, key)).transpose()?;
        let kept: Progress = kept.flatten().unwrap_or_default();
        let (practice, events) = Practice::resume(exercises, if is_fresh { Progress::default() } else { kept.clone() });
        Ok((Self { key, kept, ..Self::new(practice) }, events))
    }

    fn due(library: &mut Library, today: Day) -> Begun {
        let exercises = Deck::new(library, today).due()?;
        if exercises.is_empty() {
            return Err(Error::NothingDue);
        }
        let (practice, events) = Practice::start(exercises);
        Ok((Self::new(practice), events))
    }

    fn puzzles(is_dice: bool, library: &mut Library, today: Day) -> Begun {
        let mut pool = Pool::own(is_dice, &Wish::default());
        let (practice, events) = pool.start(&Deck::new(library, today))?;
        Ok((Self { pool: Some(pool), ..Self::new(practice) }, events))
    }
}

impl Hub {
    pub(super) fn practise(&mut self, client: ClientId, syllabus: Syllabus, is_fresh: bool) -> Result<(), Error> {
        let is_owner = self.client(client)?.role == Role::Owner;
        let key = is_owner.then(|| format!("practice {}", serde_json::to_string(&syllabus).unwrap_or_default()));
        let today = self.today(client)?;
        let wait = self.wait(client);
        let show = move |hub: &mut Self, (drill, events): (Drill, Vec<Event>)| {
            if !hub.is_waiting(client, wait) {
                return Ok(());
            }
            hub.show(client, Screen::Drill(Box::new(drill)));
            hub.with_drill(client, |_| Ok(events))
        };
        let begin: Box<dyn FnOnce(&mut Library) -> Begun + Send> = match syllabus {
            Syllabus::Game { source } => {
                let board = self.load_board(client, Some(source), GameTree::default())?;
                let tree = with_review(board.analysis.record().clone(), &self.library)?;
                let begun = Drill::resume(Exercise::all_in(&tree, board.side), key, is_fresh, &self.library)?;
                return show(self, begun);
            }
            _ if !is_owner => return Err(Error::OwnerOnly),
            Syllabus::Games { collection, query } => {
                let games = self.games(collection.as_deref())?;
                let query: Query = query.parse()?;
                Box::new(move |library| Drill::resume(exercises_in(&games, &query, library)?, key, is_fresh, library))
            }
            Syllabus::Due => Box::new(move |library| Drill::due(library, today)),
            Syllabus::Puzzles { is_dice } => Box::new(move |library| Drill::puzzles(is_dice, library, today)),
            Syllabus::Repertoire { name } => Box::new(move |library| {
                let chapters = kept_chapters(&Deck::new(library, today), &name)?;
                Drill::resume(Repertoire::new(None, &chapters).lines().collect(), key, is_fresh, library)
            }),
        };
        self.later(client, begin, show)
    }

    pub(super) fn attempt(&mut self, client: ClientId, action: Action) -> Result<(), Error> {
        let today = self.today(client)?;
        if let Some(Screen::Drill(drill)) = self.clients.get_mut(&client).map(|entry| &mut entry.screen)
            && let Some(pool) = drill.pool.as_mut().filter(|_| action == Action::Next)
        {
            pool.feed(&mut drill.practice, &Deck::new(&mut self.library, today))?;
        }
        self.with_drill(client, |drill| drill.practice.apply(action))
    }

    pub(super) fn answer_drill(&mut self, client: ClientId, answer: Answer) -> Result<(), Error> {
        self.with_drill(client, |drill| match drill.search.take() {
            Some((_, ticket)) => drill.practice.answer(ticket, answer),
            None => Ok(Vec::new()),
        })
    }

    /// Works on a page's practice, keeps its progress, shows it, and asks the AI what it needs.
    fn with_drill(
        &mut self,
        client: ClientId,
        work: impl FnOnce(&mut Drill) -> Result<Vec<Event>, Refusal>,
    ) -> Result<(), Error> {
        let events = work(self.drill(client)?)?;
        let kept = self.keep_progress(client).and(self.schedule_recalls(client));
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

    /// What a guest knows is not the owner's to repeat.
    fn schedule_recalls(&mut self, client: ClientId) -> Result<(), Error> {
        let recalls = self.drill(client)?.practice.take_recalls();
        if recalls.is_empty() || self.client(client)?.role != Role::Owner {
            return Ok(());
        }
        let today = self.today(client)?;
        self.write(|library| Deck::new(library, today).record(&recalls))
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
