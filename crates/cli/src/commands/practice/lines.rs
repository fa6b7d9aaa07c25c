//! Practice in plain lines.

use std::io;

use rookroll_core::{Color, Position};
use rookroll_render::Diagram;
use rookroll_session::practice::{Action, Event, Phase};
use rookroll_session::sentence;

use super::command::{self, HELP, Reply};
use super::sitting::Sitting;
use crate::dialogue::Dialogue;

pub(super) fn run(sitting: &mut Sitting, mut events: Vec<Event>) -> anyhow::Result<()> {
    let mut desk = Desk { sitting, talk: Dialogue::new(), bottom: Color::White };
    loop {
        events.iter().try_for_each(|event| desk.tell(event))?;
        desk.talk.flush()?;
        events = match (desk.sitting.practice.phase(), desk.sitting.practice.question()) {
            (_, Some(question)) => desk.sitting.answer(question.ticket(), question.ask(drop))?,
            (Phase::Over, _) => return desk.talk.finish(),
            (Phase::Done, _) => desk.sitting.apply(Action::Next)?,
            _ => desk.ask()?,
        };
    }
}

struct Desk<'a> {
    sitting: &'a mut Sitting,
    talk: Dialogue,
    bottom: Color,
}

impl Desk<'_> {
    fn tell(&mut self, event: &Event) -> io::Result<()> {
        match event {
            Event::Set(task) => {
                if task.number > 1 || task.is_retry {
                    self.talk.say("")?;
                }
                self.talk.say(format!(
                    "{}{}{}",
                    task.title(),
                    if task.source.is_empty() { "" } else { ": " },
                    task.source
                ))?;
                self.bottom = task.color;
                self.board()?;
            }
            Event::Finished(_) => self.talk.say("")?,
            _ => {}
        }
        self.talk.say(event)
    }

    fn board(&mut self) -> io::Result<()> {
        let Some((_, turn)) = self.sitting.practice.shown() else { return Ok(()) };
        let mut diagram = Diagram::new(turn.position());
        diagram.bottom = self.bottom;
        self.talk.board(&diagram)
    }

    /// Reads a line and does what it says. The end of the input ends practice.
    fn ask(&mut self) -> anyhow::Result<Vec<Event>> {
        let position = self.sitting.practice.shown().map(|(_, turn)| *turn.position()).unwrap_or_default();
        let line = self.talk.ask(&format!("{} to move:", position.turn()))?;
        match command::obey(self.sitting, line.as_deref().unwrap_or("quit")) {
            Ok(Reply::Tell(events)) => return Ok(events),
            Ok(Reply::Say(words)) => self.talk.say(words)?,
            Ok(Reply::Board) => self.board()?,
            Ok(Reply::Flip) => {
                self.bottom = !self.bottom;
                self.board()?;
            }
            Ok(Reply::Help) => self.talk.help(HELP, &position)?,
            Err(refusal) => self.talk.refuse(sentence(refusal))?,
        }
        Ok(Vec::new())
    }
}
