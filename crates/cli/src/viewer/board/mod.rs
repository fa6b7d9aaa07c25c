//! The analysis board: one game, to step through and to edit.

mod draw;
mod keys;
mod prompts;

use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::Position as Cell;
use ratatui::style::Style;
use rookroll_core::Color;
use rookroll_notation::{GameTree, Letters};
use rookroll_render::Diagram;
use rookroll_session::analysis::{Action, Analysis, Event};
use rookroll_session::engine::{Finding, Thinker};
use rookroll_session::review::GameReview;
use rookroll_session::{Participant, Refusal, sentence};

use self::prompts::Prompt;
use super::engine::Engine;
use crate::rescue::Unsaved;
use crate::store::Store;
use crate::tui::console::Console;
use crate::tui::help::Help;
use crate::tui::look::{ALARM, Look};
use crate::tui::moves::MoveList;
use crate::tui::{Input, Screen};

/// Why the board is left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Exit {
    Quit,
    List,
    Search,
    /// For the next or the previous game of the file.
    Neighbour(isize),
    /// To play on against this opponent, and then come back.
    Play(Participant),
}

pub(super) struct Board {
    pub(super) analysis: Analysis,
    /// Its place in a file of many games.
    pub(super) number: Option<u64>,
    /// The language of typed moves.
    pub(super) letters: Option<Letters>,
    /// Where `s` saves it.
    pub(super) store: Option<Store>,
    /// Raised by each save, for whoever keeps the list of games.
    pub(super) was_saved: bool,
    pub(super) exit: Option<Exit>,
    pub(super) unsaved: Unsaved,
    fault: Option<String>,
    bottom: Color,
    engine: Engine,
    /// A review that waits to be written into the record.
    review: Option<Box<GameReview>>,
    /// When autoplay takes its next step.
    next_step: Option<Instant>,
    pace: Duration,
    prompt: Option<Prompt>,
    console: Console,
    moves: MoveList,
    help: Help,
    look: Look,
}

impl Board {
    pub(super) fn new(
        tree: GameTree,
        fault: Option<String>,
        store: Option<Store>,
        thinker: Thinker,
        look: Look,
    ) -> Self {
        Self {
            analysis: Analysis::new(tree),
            number: None,
            letters: None,
            store,
            was_saved: false,
            exit: None,
            unsaved: Unsaved::new(),
            fault,
            bottom: Color::White,
            engine: Engine::new(thinker),
            review: None,
            next_step: None,
            pace: Duration::from_secs(1),
            prompt: None,
            console: Console::default(),
            moves: MoveList::default(),
            help: Help::default(),
            look,
        }
    }

    pub(super) fn go_to_ply(&mut self, ply: usize) {
        self.apply(Action::Step { plies: ply.try_into().unwrap_or(isize::MAX) });
    }

    pub(super) fn keep_settings_of(&mut self, other: &mut Self) {
        self.bottom = other.bottom;
        self.pace = other.pace;
        std::mem::swap(&mut self.engine, &mut other.engine);
        self.engine.assistant.cancel_review();
        self.engine.follow(&self.analysis);
    }

    /// Lets the engine rest while another screen is up, or sets it going again.
    pub(super) fn set_resting(&mut self, is_resting: bool) {
        self.engine.assistant.set_resting(is_resting);
        self.engine.follow(&self.analysis);
    }

    fn diagram(&self) -> Diagram {
        let mut diagram = Diagram::at(self.analysis.record(), self.analysis.at());
        diagram.bottom = self.bottom;
        diagram
    }

    fn apply(&mut self, action: Action) {
        self.act(|analysis| analysis.apply(action));
    }

    /// Does something on the board, says what came of it, and forgets what belonged to the place before.
    fn act(&mut self, action: impl FnOnce(&mut Analysis) -> Result<Vec<Event>, Refusal>) {
        let place = |analysis: &Analysis| (analysis.at(), *analysis.turn().position(), analysis.turn().dice());
        let before = place(&self.analysis);
        match action(&mut self.analysis) {
            Ok(events) => {
                self.say(events.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "));
                if !events.is_empty() {
                    self.save_in_library();
                    self.keep_unsaved();
                }
            }
            Err(refusal) => self.alarm(refusal),
        }
        if place(&self.analysis) != before {
            self.moves.scroll = 0;
            self.next_step = None;
            self.console.pointer.let_go();
        }
        self.engine.follow(&self.analysis);
    }

    /// An edit that cannot be saved stays unsaved, so leaving the board asks about it.
    fn save_in_library(&mut self) {
        let Some(store) = self.store.as_mut().filter(|store| store.is_kept()) else { return };
        match store.save(self.analysis.record()) {
            Ok(_) => {
                self.analysis.mark_saved();
                self.was_saved = true;
            }
            Err(error) => self.alarm(format!("{error:#}")),
        }
    }

    fn keep_unsaved(&self) {
        self.unsaved.keep(self.analysis.is_changed().then(|| self.analysis.record().clone()));
    }

    fn say(&mut self, words: String) {
        self.console.message = (words, Style::new());
    }

    pub(super) fn alarm(&mut self, reason: impl std::fmt::Display) {
        self.console.message = (sentence(reason), ALARM);
    }

    /// Takes in what the engine has told, and says whether there was anything.
    fn hear_engine(&mut self) -> bool {
        let mut has_news = false;
        let was_reviewing = self.engine.assistant.review_progress().is_some();
        while let Some(finding) = self.engine.poll() {
            has_news = true;
            match finding {
                Finding::Review(review) => self.review = Some(review),
                Finding::Failure(why) if was_reviewing => self.alarm(why),
                Finding::Failure(why) => self.alarm(format!("{why}; e starts it again")),
                _ => {}
            }
        }
        self.engine.follow(&self.analysis);
        has_news
    }

    /// Says whether there was one to add.
    fn add_review(&mut self) -> bool {
        // The notes must not change under a question that is being asked about them.
        let is_free = matches!(self.prompt, None | Some(Prompt::Move));
        let Some(review) = self.review.take_if(|_| is_free) else { return false };
        self.act(|analysis| analysis.add_review(&review));
        if !self.console.is_alarmed() {
            self.say("The game is reviewed. ] goes to the next mistake, and [ to the one before.".to_owned());
        }
        true
    }
}

impl Screen for Board {
    fn draw(&mut self, buffer: &mut Buffer) -> Option<Cell> {
        self.draw_all(buffer)
    }

    fn handle(&mut self, input: Input) {
        match self.prompt.take() {
            Some(prompt) => self.answer(prompt, input),
            None if self.help.handle(input) => {}
            None => self.browse(input),
        }
        self.engine.follow(&self.analysis);
    }

    fn tick(&mut self) -> bool {
        let is_due = self.prompt.is_none() && self.next_step.is_some_and(|due| due <= Instant::now());
        if is_due {
            self.apply(Action::Step { plies: 1 });
            self.next_step = self.analysis.record()[self.analysis.at()].next().map(|_| Instant::now() + self.pace);
        }
        let has_news = self.hear_engine();
        let has_review = self.add_review();
        has_news || has_review || is_due
    }

    fn is_done(&self) -> bool {
        self.exit.is_some()
    }
}
