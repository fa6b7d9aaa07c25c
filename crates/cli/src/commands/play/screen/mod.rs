//! Playing on the full screen.

mod draw;
mod input;

use std::io;
use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::Position as Cell;
use ratatui::style::Style;
use rookroll_core::{Color, Position};
use rookroll_notation::{Arrow, Brush, NodeId};
use rookroll_render::Diagram;
use rookroll_session::engine::Thinker;
use rookroll_session::play::{Action, Event, Phase};
use rookroll_session::sentence;

use super::command::{self, Reply};
use super::game::Game;
use crate::commands::analyze;
use crate::dialogue::Dialogue;
use crate::thinking::Thinking;
use crate::tui::console::Console;
use crate::tui::help::Help;
use crate::tui::look::{ALARM, Look};
use crate::tui::moves::MoveList;
use crate::tui::{self, Input, Screen};
use crate::viewer;

/// How long a turn that nobody has to decide stays on the screen, so that the eye can follow.
const PAUSE: Duration = Duration::from_millis(600);
/// How often a running clock is saved, in case the program is killed.
const CLOCK_SAVES: Duration = Duration::from_secs(5);

pub(super) fn play(game: &mut Game, look: Look) -> anyhow::Result<()> {
    let mut table = Table::new(game, look);
    tui::run(&mut table, look)?;
    while table.exit.take() == Some(Reply::Review) {
        let reviewed = analyze::print_review(table.game.play.record(), look.ascii)?;
        eprint!("\nPress Enter to go through the game with these notes. ");
        io::stdin().read_line(&mut String::new())?;
        viewer::show_game(reviewed, Thinker::default(), look, super::play_on)?;
        tui::run(&mut table, look)?;
    }
    let mut talk = Dialogue::new();
    table.game.play.ending().into_iter().chain(table.farewell).try_for_each(|line| talk.say(line))?;
    talk.finish()
}

/// What the line at the bottom is asking for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Prompt {
    Game,
    WhetherToSave,
    FileName,
}

struct Table<'a> {
    game: &'a mut Game,
    look: Look,
    bottom: Color,
    prompt: Prompt,
    console: Console,
    /// The hint, or the move that the tutor has stopped.
    arrows: Vec<Arrow>,
    /// An earlier position that the player is looking at.
    looking_at: Option<NodeId>,
    thinking: Option<Thinking>,
    /// When the turn began, or its roll came.
    since: Instant,
    clock_saved: Instant,
    moves: MoveList,
    help: Help,
    exit: Option<Reply>,
    /// What to print once the screen is gone.
    farewell: Option<String>,
}

impl<'a> Table<'a> {
    fn new(game: &'a mut Game, look: Look) -> Self {
        Self {
            bottom: game.usual_bottom(),
            game,
            look,
            prompt: Prompt::Game,
            console: Console::default(),
            arrows: Vec::new(),
            looking_at: None,
            thinking: None,
            since: Instant::now(),
            clock_saved: Instant::now(),
            moves: MoveList::default(),
            help: Help::default(),
            exit: None,
            farewell: None,
        }
    }

    fn shown(&self) -> NodeId {
        self.looking_at.unwrap_or(self.game.play.end())
    }

    fn diagram(&self) -> Diagram {
        let mut diagram = Diagram::at(self.game.play.record(), self.shown());
        diagram.bottom = self.bottom;
        diagram.arrows.extend(self.arrows.iter().filter(|_| self.looking_at.is_none()));
        diagram
    }

    /// Does something to the game, shows what came of it, and forgets what belonged to the turn before.
    fn act(&mut self, action: impl FnOnce(&mut Game) -> Result<Reply, String>) {
        let before = self.game.play.revision();
        let reply = action(self.game);
        if self.game.play.revision() != before {
            self.arrows.clear();
            self.looking_at = None;
            self.since = Instant::now();
            self.console.pointer.let_go();
        }
        self.tell_events();
        match reply {
            Ok(Reply::Done) => {}
            Ok(Reply::Say(words)) => self.console.message = (words, Style::new()),
            Ok(Reply::Board) => self.looking_at = None,
            Ok(Reply::Flip) => self.bottom = !self.bottom,
            Ok(Reply::Help) => self.help.open(),
            Ok(Reply::Quit) if self.game.is_unsaved() => self.prompt = Prompt::WhetherToSave,
            Ok(exit @ (Reply::Quit | Reply::Review)) => self.exit = Some(exit),
            Err(reason) => self.console.message = (reason, ALARM),
        }
    }

    fn tell_events(&mut self) {
        let arrow = |brush, squares: Option<[_; 2]>| squares.map(|[from, to]| Arrow { brush, from, to });
        let mut news = Vec::new();
        let mut style = Style::new();
        for event in self.game.events.drain(..) {
            match &event {
                // The die and the ending have places of their own.
                Event::Rolled(_) | Event::Ended { .. } => continue,
                Event::Hint { candidates, .. } => {
                    let moves =
                        candidates.first().into_iter().flat_map(|best| [&best.choice].into_iter().chain(&best.rest));
                    self.arrows = moves.filter_map(|choice| arrow(Brush::Green, choice.squares)).collect();
                }
                Event::Stopped(verdict) => {
                    self.arrows = Vec::from_iter(arrow(Brush::Red, verdict.choice.squares));
                    self.console.pointer.let_go();
                    style = ALARM;
                }
                _ => {}
            }
            news.push(event.to_string());
        }
        self.console.message = (news.join(" "), style);
    }

    fn apply(&mut self, action: Action) {
        self.act(|game| game.apply(action).map(|()| Reply::Done).map_err(sentence));
    }

    /// Lets the AI think, and says whether it has moved.
    fn think(&mut self, pause: Duration) -> bool {
        let Some(question) = self.game.question() else { return false };
        self.thinking.take_if(|thinking| thinking.ticket != question.ticket());
        let thinking = self.thinking.get_or_insert_with(|| Thinking::start(self.game.thinker(), question));
        if thinking.poll()
            && let Some(failure) = &thinking.failure
        {
            self.console.message = (sentence(format!("{failure}; press Enter to try again")), ALARM);
            return true;
        }
        let ticket = thinking.ticket;
        let is_ready = thinking.is_done && self.since.elapsed() >= pause;
        let Some(answer) = thinking.latest.take_if(|_| is_ready) else { return false };
        self.act(|game| game.answer(ticket, answer).map(|()| Reply::Done).map_err(sentence));
        true
    }
}

impl Screen for Table<'_> {
    fn draw(&mut self, buffer: &mut Buffer) -> Option<Cell> {
        self.draw_all(buffer)
    }

    fn handle(&mut self, input: Input) {
        match input {
            _ if self.help.handle(input) => {}
            _ if self.prompt == Prompt::Game => self.handle_in_game(input),
            Input::Key(key) => self.handle_on_leaving(key),
            _ => {}
        }
    }

    fn tick(&mut self) -> bool {
        let phase = self.game.play.phase();
        let clock = self.game.clock(self.game.play.position().turn());
        self.thinking.take_if(|_| phase != Phase::Ai);
        if self.clock_saved.elapsed() >= CLOCK_SAVES {
            self.clock_saved = Instant::now();
            self.game.keep_clock();
        }
        match phase {
            Phase::Over => return false,
            _ if clock.is_some_and(|left| left.is_zero()) => self.apply(Action::Tick),
            Phase::Pass if self.since.elapsed() >= 2 * PAUSE => self.apply(Action::Pass),
            // The AI must not lose on time for the sake of the pause.
            Phase::Ai => return self.think(clock.map_or(PAUSE, |left| PAUSE.min(left / 100))) || clock.is_some(),
            _ => return clock.is_some(),
        }
        true
    }

    fn is_done(&self) -> bool {
        self.exit.is_some()
    }
}
