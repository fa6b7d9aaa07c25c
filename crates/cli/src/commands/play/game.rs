//! A game in play, with what the session leaves to a front end: the time, the files, and the AI's searches.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use rookroll_core::{Color, Position};
use rookroll_notation::{GameTree, Letters, NodeId};
use rookroll_session::engine::Thinker;
use rookroll_session::play::{Action, Event, Play, Settings};
use rookroll_session::{Answer, Question, Refusal, Ticket};

use crate::rescue::Unsaved;
use crate::store::Store;

pub(super) struct Game {
    pub(super) play: Play,
    /// What has happened since the screen last looked.
    pub(super) events: Vec<Event>,
    /// Whether each king's chance of being taken is shown.
    pub(super) shows_danger: bool,
    /// The language of typed moves.
    pub(super) letters: Option<Letters>,
    thinkers: [Thinker; 2],
    started: Instant,
    /// Where the game was resumed from, and where it is saved after every turn.
    origin: Option<Store>,
    store: Option<Store>,
    /// The revision of the record that was last saved, or need not be.
    settled: u64,
    save_error: Option<String>,
    unsaved: Unsaved,
}

impl Game {
    pub(super) fn new(tree: GameTree, settings: Settings, thinkers: [Thinker; 2], origin: Option<Store>) -> Self {
        let play = Play::new(tree, settings, Duration::ZERO);
        Self {
            events: play.turn().roll().filter(|_| play.ending().is_none()).map(Event::Rolled).into_iter().collect(),
            shows_danger: play.settings().tutor,
            letters: None,
            thinkers,
            started: Instant::now(),
            origin,
            store: None,
            settled: play.revision(),
            save_error: None,
            unsaved: Unsaved::new(),
            play,
        }
    }

    /// Black sits at the bottom only if it is the one person.
    pub(super) fn usual_bottom(&self) -> Color {
        if self.play.is_human(Color::Black) && !self.play.is_human(Color::White) { Color::Black } else { Color::White }
    }

    pub(super) fn clock(&self, color: Color) -> Option<Duration> {
        self.play.clocks(self.started.elapsed()).map(|clocks| clocks[color.index()])
    }

    pub(super) fn question(&self) -> Option<Question> {
        self.play.question(self.started.elapsed())
    }

    /// Who thinks for the side to move.
    pub(super) fn thinker(&self) -> &Thinker {
        &self.thinkers[self.play.position().turn().index()]
    }

    /// Advice takes only a moment, so it is waited for here. The AI's own move is not.
    pub(super) fn apply(&mut self, action: Action) -> Result<(), Refusal> {
        let events = self.play.apply(action, self.started.elapsed())?;
        self.take_in(events);
        match self.question().filter(|question| question.player().is_none()) {
            Some(question) => self.answer(question.ticket(), question.ask(drop)),
            None => Ok(()),
        }
    }

    pub(super) fn answer(&mut self, ticket: Ticket, answer: Answer) -> Result<(), Refusal> {
        let events = self.play.answer(ticket, answer, self.started.elapsed())?;
        self.take_in(events);
        Ok(())
    }

    fn take_in(&mut self, events: Vec<Event>) {
        if !events.is_empty() {
            self.keep();
        }
        self.events.extend(events);
    }

    fn keep(&mut self) {
        if self.settled == self.play.revision() {
            return;
        }
        match self.store.as_mut().map(|store| store.save_played(self.play.record())) {
            Some(Ok(_)) => self.settle(),
            Some(Err(error)) => self.save_error = Some(format!("{error:#}")),
            None => {}
        }
        self.unsaved.keep(self.is_unsaved().then(|| self.play.record().clone()));
    }

    /// Saves the time that this turn has taken, so that resuming does not give it back.
    pub(super) fn keep_clock(&mut self) {
        if self.store.is_some() && self.save_error.is_none() {
            self.play.note_clock(self.started.elapsed());
            self.keep();
        }
    }

    /// Saves now, and after every turn from now on.
    pub(super) fn save_to(&mut self, path: &Path) -> anyhow::Result<()> {
        let known = [&self.store, &self.origin].into_iter().flatten().find(|store| store.is_in(path));
        let mut store = known.cloned().unwrap_or_else(|| Store::at_end_of(path));
        self.play.note_clock(self.started.elapsed());
        store.save_played(self.play.record())?;
        if let Some(old) = self.store.take().filter(|old| !old.is_in(path)) {
            self.origin = Some(old);
        }
        self.store = Some(store);
        self.settle();
        Ok(())
    }

    /// The file to offer for saving.
    pub(super) fn usual_file(&self) -> PathBuf {
        self.store.as_ref().or(self.origin.as_ref()).map_or("rookroll.pgn".into(), |store| store.path.clone())
    }

    pub(super) fn is_unsaved(&self) -> bool {
        self.settled != self.play.revision() && self.play.end() != NodeId::ROOT
    }

    /// The game is saved, or the player does not want it to be.
    pub(super) fn settle(&mut self) {
        self.settled = self.play.revision();
        self.save_error = None;
        self.unsaved.keep(None);
    }

    /// Why the last turn could not be saved.
    pub(super) fn save_error(&self) -> Option<&str> {
        self.save_error.as_deref()
    }

    /// Hands over the game if it is unsaved, and gives the [`save_error`](Self::save_error).
    pub(super) fn finish(mut self) -> anyhow::Result<Option<String>> {
        self.keep_clock();
        self.unsaved.finish().map(|()| self.save_error)
    }
}
