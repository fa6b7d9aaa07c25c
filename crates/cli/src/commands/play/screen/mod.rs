//! Playing on the full screen.

mod draw;

use std::io::Write;
use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Position as Cell, Rect};
use ratatui::style::Style;
use rookroll_core::{Color, Move, Role};
use rookroll_notation::{Arrow, Brush, NodeId};
use rookroll_render::Diagram;

use super::command::{self, Reply, sentence};
use super::pointer::Pointer;
use super::review;
use super::session::{Phase, Session};
use crate::output::Output;
use crate::thinking::Thinking;
use crate::tui::board::Grid;

use crate::tui::look::{ALARM, Look};
use crate::tui::moves::MoveList;

use crate::tui::{self, Input, Screen};

/// How long a turn that nobody has to decide stays on the screen, so that the eye can follow.
const PAUSE: Duration = Duration::from_millis(600);
const LONGEST_LINE: usize = 400;

pub(super) fn play(session: &mut Session, look: Look) -> anyhow::Result<()> {
    let mut table = Table::new(session, look);
    tui::run(&mut table, look)?;
    while table.exit.take() == Some(Reply::Review) {
        review::show(table.session, look)?;
        tui::run(&mut table, look)?;
    }
    let mut out = Output::stdout();
    if session.phase() == Phase::Over {
        session.news.insert(0, session.ending());
    }
    session.news.iter().try_for_each(|news| writeln!(out, "{news}"))?;
    out.finish()
}

/// What the line at the bottom is asking for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Prompt {
    Game,
    WhetherToSave,
    FileName,
}

struct Table<'a> {
    session: &'a mut Session,
    look: Look,
    bottom: Color,
    prompt: Prompt,
    typed: String,
    message: (String, Style),
    pointer: Pointer,
    hint: Option<Move>,
    /// An earlier position that the player is looking at.
    looking_at: Option<NodeId>,
    thinking: Option<Thinking>,
    /// When the turn began, or its roll came.
    since: Instant,
    /// Where things were last drawn, for the mouse.
    grid: Grid,
    buttons: Vec<(Rect, Move)>,
    moves: MoveList,
    shows_help: bool,
    exit: Option<Reply>,
}

impl<'a> Table<'a> {
    fn new(session: &'a mut Session, look: Look) -> Self {
        Self {
            bottom: session.usual_bottom(),
            session,
            look,
            prompt: Prompt::Game,
            typed: String::new(),
            message: (String::new(), Style::new()),
            pointer: Pointer::default(),
            hint: None,
            looking_at: None,
            thinking: None,
            since: Instant::now(),
            grid: Grid::default(),
            buttons: Vec::new(),
            moves: MoveList::default(),
            shows_help: false,
            exit: None,
        }
    }

    fn shown(&self) -> NodeId {
        self.looking_at.unwrap_or(self.session.end())
    }

    fn diagram(&self) -> Diagram {
        let mut diagram = Diagram::at(self.session.tree(), self.shown());
        diagram.bottom = self.bottom;
        let hint = self.hint.filter(|_| self.looking_at.is_none());
        diagram.arrows.extend(hint.map(|mv| Arrow { brush: Brush::Green, from: mv.from(), to: mv.destination() }));
        diagram
    }

    /// Does something to the game, shows what came of it, and forgets what belonged to the turn before.
    fn act(&mut self, action: impl FnOnce(&mut Self) -> Result<(), String>) {
        let state = |session: &Session| (session.end(), session.phase(), session.rolls().len());
        let before = state(self.session);
        let result = action(self);
        if self.exit == Some(Reply::Quit) {
            return;
        }
        self.message = match result {
            Ok(()) => (std::mem::take(&mut self.session.news).join(" "), Style::new()),
            Err(reason) => (reason, ALARM),
        };
        if state(self.session) != before {
            (self.thinking, self.hint, self.looking_at, self.since) = (None, None, None, Instant::now());
            self.pointer.let_go();
        }
    }

    fn touch(&mut self, square: Option<rookroll_core::Square>) {
        if let Some(square) = square.filter(|_| self.looking_at.take().is_none()) {
            self.act(|table| table.pointer.touch(square, table.session).map_err(|reason| sentence(&reason)));
        }
    }

    fn play(&mut self, mv: Option<Move>) {
        if let Some(mv) = mv {
            self.act(|table| command::play_move(table.session, mv).map_err(|reason| sentence(&reason)));
        }
    }

    fn enter(&mut self) -> Result<(), String> {
        let line = std::mem::take(&mut self.typed);
        if self.prompt == Prompt::FileName {
            command::save(self.session, &line).map_err(|reason| sentence(&reason))?;
            self.exit = Some(Reply::Quit);
            return Ok(());
        }
        match command::obey(self.session, &line)? {
            Reply::Done => {}
            Reply::Board => self.looking_at = None,
            Reply::Hint(mv) => self.hint = Some(mv),
            Reply::Flip => self.bottom = !self.bottom,
            Reply::Help => self.shows_help = true,
            Reply::Quit if self.session.is_unsaved() => self.prompt = Prompt::WhetherToSave,
            exit @ (Reply::Quit | Reply::Review) => self.exit = Some(exit),
        }
        Ok(())
    }

    fn look_at(&mut self, id: Option<NodeId>) {
        self.looking_at = id.or(self.looking_at).filter(|&id| id != self.session.end());
    }

    fn browse(&mut self, step: isize) {
        let node = &self.session.tree()[self.shown()];
        self.look_at(if step < 0 { node.parent() } else { node.next() });
    }

    fn key(&mut self, key: KeyCode) {
        let is_idle = self.typed.is_empty() && self.prompt == Prompt::Game;
        match key {
            KeyCode::Esc => {
                (self.prompt, self.looking_at, self.pointer) = (Prompt::Game, None, Pointer::default());
                self.typed.clear();
            }
            KeyCode::Char('y' | 'Y') | KeyCode::Enter if self.prompt == Prompt::WhetherToSave => {
                self.prompt = Prompt::FileName
            }
            KeyCode::Char('n' | 'N') if self.prompt == Prompt::WhetherToSave => {
                self.session.discard();
                self.exit = Some(Reply::Quit);
            }
            _ if self.prompt == Prompt::WhetherToSave => {}
            KeyCode::Char(letter) if !self.pointer.promotions.is_empty() => {
                let role = Role::from_char(letter.to_ascii_lowercase());
                self.play(self.pointer.promotions.iter().copied().find(|mv| mv.promotion() == role));
            }
            KeyCode::Enter if !self.pointer.promotions.is_empty() => {
                self.play(self.pointer.promotions.first().copied())
            }
            KeyCode::Enter | KeyCode::Char(' ') if is_idle => self.touch(self.pointer.cursor),
            KeyCode::Char('?') | KeyCode::F(1) if is_idle => self.shows_help = true,
            KeyCode::Enter => self.act(Self::enter),
            KeyCode::Char(c) if self.typed.len() < LONGEST_LINE => self.typed.push(c),
            KeyCode::Backspace => _ = self.typed.pop(),
            KeyCode::Delete => self.typed.clear(),
            KeyCode::Left => self.pointer.step(-1, 0, &self.diagram()),
            KeyCode::Right => self.pointer.step(1, 0, &self.diagram()),
            KeyCode::Up => self.pointer.step(0, 1, &self.diagram()),
            KeyCode::Down => self.pointer.step(0, -1, &self.diagram()),
            KeyCode::PageUp => self.browse(-1),
            KeyCode::PageDown => self.browse(1),
            _ => {}
        }
    }
}

impl Screen for Table<'_> {
    fn draw(&mut self, buffer: &mut Buffer) -> Option<Cell> {
        self.draw_all(buffer)
    }

    fn handle(&mut self, input: Input) {
        match input {
            Input::Key(_) | Input::Press(_) if self.shows_help => self.shows_help = false,
            Input::Key(key) => self.key(key),
            _ if self.prompt != Prompt::Game => {}
            Input::Wheel(step) => self.browse(step),
            Input::Press(at) => {
                self.pointer.cursor = None;
                self.play(self.buttons.iter().find(|(place, _)| place.contains(at)).map(|&(_, mv)| mv));
                self.touch(self.grid.square_at(at, &self.diagram()));
                self.look_at(self.moves.move_at(at));
            }
            // A piece that was picked up and let go elsewhere was dragged.
            Input::Release(at) if self.pointer.selected.is_some() && self.pointer.promotions.is_empty() => {
                self.touch(self.grid.square_at(at, &self.diagram()).filter(|&to| Some(to) != self.pointer.selected));
            }
            Input::Release(_) => {}
        }
    }

    fn tick(&mut self) -> bool {
        let (phase, clock) = (self.session.phase(), self.session.clocks()[self.session.turn().index()]);
        // The AI must not lose on time for the sake of the pause.
        let pause = clock.map_or(PAUSE, |left| PAUSE.min(left / 100));
        match phase {
            Phase::Over => return false,
            _ if clock.is_some_and(|left| left.is_zero()) => self.act(|table| {
                table.session.check_flag();
                Ok(())
            }),
            Phase::Pass if self.since.elapsed() >= 2 * PAUSE => self.play(Some(Move::PASS)),
            Phase::Ai => {
                let thinking = self.thinking.get_or_insert_with(|| self.session.question().ask_in_background());
                thinking.poll();
                let is_ready = thinking.is_done && self.since.elapsed() >= pause;
                let Some(answer) = thinking.latest.take_if(|_| is_ready) else { return clock.is_some() };
                self.act(|table| table.session.play_answer(&answer));
            }
            _ => return clock.is_some(),
        }
        true
    }

    fn is_done(&self) -> bool {
        self.exit.is_some()
    }
}
