//! Practice on the full screen.

use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Position as Cell, Rect};
use ratatui::style::Style;
use rookroll_core::{Color, Position};
use rookroll_notation::{Arrow, Brush};
use rookroll_render::Diagram;
use rookroll_session::engine::Thinker;
use rookroll_session::practice::{Action, Event, Phase};
use rookroll_session::sentence;

use super::command::{self, HELP, Reply};
use super::sitting::Sitting;
use crate::dialogue::Dialogue;
use crate::thinking::Thinking;
use crate::tui::console::Console;
use crate::tui::help::Help;
use crate::tui::layout::{Layout, Scene};
use crate::tui::look::{ALARM, BOLD, FAINT, Look, PRAISE};
use crate::tui::text::{below, put_wrapped, wrap};
use crate::tui::{self, Input, Screen, die};

pub(super) fn run(sitting: &mut Sitting, events: Vec<Event>, look: Look) -> anyhow::Result<()> {
    let mut desk = Desk {
        sitting,
        look,
        bottom: Color::White,
        console: Console::default(),
        story: Vec::new(),
        arrow: None,
        thinking: None,
        help: Help::default(),
    };
    desk.tell(events);
    tui::run(&mut desk, look)?;
    if sitting.practice.phase() != Phase::Over {
        sitting.apply(Action::Stop)?;
    }
    let mut talk = Dialogue::new();
    talk.say(sitting.practice.score())?;
    talk.finish()
}

struct Desk<'a> {
    sitting: &'a mut Sitting,
    look: Look,
    bottom: Color,
    console: Console,
    /// All that has been said about this position.
    story: Vec<(String, Style)>,
    /// A hint, or a wrong move.
    arrow: Option<Arrow>,
    /// The search for the next position that has a clearly best move.
    thinking: Option<Thinking>,
    help: Help,
}

impl Desk<'_> {
    fn tell(&mut self, events: Vec<Event>) {
        let arrow = |brush, squares: Option<[_; 2]>| squares.map(|[from, to]| Arrow { brush, from, to });
        for event in events {
            self.console.pointer.let_go();
            self.arrow = match &event {
                Event::Wrong { choice, .. } => arrow(Brush::Red, choice.squares),
                Event::MoveHint { choice, .. } => arrow(Brush::Green, choice.squares),
                &Event::PieceHint { from, .. } => arrow(Brush::Green, Some([from, from])),
                _ => None,
            };
            let style = match &event {
                Event::Set(task) => {
                    self.bottom = task.color;
                    self.story.clear();
                    BOLD
                }
                // The dice and the board show these.
                Event::Rolled(_) | Event::Played { .. } | Event::Undone => continue,
                Event::Right { .. } | Event::Solved { .. } => PRAISE,
                Event::Wrong { .. } => ALARM,
                _ => Style::new(),
            };
            self.story.push((event.to_string(), style));
        }
    }

    fn diagram(&self) -> Option<Diagram> {
        let (tree, _) = self.sitting.practice.shown()?;
        let mut diagram = Diagram::at(tree, tree.end());
        diagram.bottom = self.bottom;
        diagram.arrows.extend(self.arrow);
        Some(diagram)
    }

    fn obey(&mut self, line: &str) {
        self.console.message = Default::default();
        match command::obey(self.sitting, line) {
            Ok(Reply::Tell(events)) => self.tell(events),
            Ok(Reply::Say(words)) => self.console.message.0 = words,
            Ok(Reply::Board) => {}
            Ok(Reply::Flip) => self.bottom = !self.bottom,
            Ok(Reply::Help) => self.help.open(),
            Err(refusal) => self.console.message = (sentence(refusal), ALARM),
        }
    }

    /// Draws as much of the story's end as fits.
    fn draw_story(&self, buffer: &mut Buffer, mut area: Rect) {
        let mut rows = 0;
        let fits = |(words, _): &&(String, Style)| {
            rows += wrap(area, words).len() + 1;
            rows <= usize::from(area.height) + 1
        };
        let count = self.story.iter().rev().take_while(fits).count().max(1);
        for (words, style) in &self.story[self.story.len().saturating_sub(count)..] {
            area = below(put_wrapped(buffer, area, words, *style), 1);
        }
    }
}

impl Screen for Desk<'_> {
    fn draw(&mut self, buffer: &mut Buffer) -> Option<Cell> {
        let layout = Layout::fit(buffer, self.look)?;
        let (Some((tree, turn)), Some(task), Some(diagram)) =
            (self.sitting.practice.shown(), self.sitting.practice.task(), self.diagram())
        else {
            put_wrapped(buffer, layout.panel, "Looking for a position with one clearly best move… Esc ends.", FAINT);
            return None;
        };
        let is_solving = self.sitting.practice.phase() == Phase::Solving;
        let marks = self.console.pointer.marks(is_solving.then_some(turn));
        let scene = Scene { tree, at: tree.end(), diagram: &diagram, marks, clocks: [None; 2] };
        layout.draw(buffer, &scene, &task.title(), self.look);
        let panel = match turn.position().dice() {
            Some(_) if is_solving => die::draw_turn(buffer, layout.panel, turn, self.look),
            Some(_) => die::draw_recorded(buffer, layout.panel, tree, tree.end(), self.look),
            None => layout.panel,
        };
        self.draw_story(buffer, panel);

        let mut message = self.console.message.clone();
        if message.0.is_empty() && self.sitting.practice.score().tried > 0 {
            message = (self.sitting.practice.score().to_string(), FAINT);
        }
        let cursor = if is_solving {
            let words = ["hint", "solution", "skip", "help", "quit"].map(|word| (word, ""));
            let keys = [&[("", "Type or click a move, or type:")], &words[..]].concat();
            self.console.draw(buffer, &layout, &message, &format!("{} to move > ", turn.position().turn()), &keys)
        } else {
            self.console.draw(buffer, &layout, &message, "Press Enter to go on > ", &[("help", ""), ("quit", "")])
        };
        self.help.draw(buffer, HELP, Some(turn.position()));
        cursor.filter(|_| !self.help.is_open())
    }

    fn handle(&mut self, input: Input) {
        let (Some((_, turn)), Some(diagram)) = (self.sitting.practice.shown(), self.diagram()) else {
            if input == Input::Key(KeyCode::Esc) {
                self.obey("quit");
            }
            return;
        };
        let is_done = self.sitting.practice.phase() == Phase::Done;
        match input {
            _ if self.help.handle(input) => {}
            Input::Key(KeyCode::Char('?') | KeyCode::F(1)) if self.console.field.is_empty() => self.help.open(),
            Input::Key(KeyCode::Enter) if is_done && self.console.field.is_empty() => self.obey("next"),
            Input::Press(_) if is_done => self.obey("next"),
            _ => {
                let turn = if is_done { Err("Enter goes on to the next position") } else { Ok(turn) };
                if let Some(line) = self.console.handle(input, &diagram, turn) {
                    self.obey(&line);
                }
            }
        }
    }

    fn tick(&mut self) -> bool {
        let Some(question) = self.sitting.practice.question() else { return false };
        let thinking = self.thinking.get_or_insert_with(|| Thinking::start(&Thinker::default(), question));
        thinking.poll();
        let Some(mut thinking) = self.thinking.take_if(|thinking| thinking.is_done) else { return false };
        match thinking.latest.take().map(|answer| self.sitting.answer(thinking.ticket, answer)) {
            Some(Ok(events)) => self.tell(events),
            _ => self.obey("quit"),
        }
        true
    }

    fn is_done(&self) -> bool {
        self.sitting.practice.phase() == Phase::Over
    }
}
