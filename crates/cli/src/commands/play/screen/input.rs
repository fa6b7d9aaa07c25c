//! What keys and the mouse do in a game.

use ratatui::crossterm::event::KeyCode;
use rookroll_notation::NodeId;

use super::{Phase, Prompt, Reply, Table, command};
use crate::tui::Input;
use crate::tui::look::ALARM;

impl Table<'_> {
    fn look_at(&mut self, id: Option<NodeId>) {
        self.looking_at = id.or(self.looking_at).filter(|&id| id != self.game.play.end());
    }

    fn browse(&mut self, step: isize) {
        let node = &self.game.play.record()[self.shown()];
        self.look_at(if step < 0 { node.parent() } else { node.next() });
    }

    pub(super) fn handle_in_game(&mut self, input: Input) {
        match input {
            Input::Wheel(step) => return self.browse(step),
            Input::Key(KeyCode::PageUp) => return self.browse(-1),
            Input::Key(KeyCode::PageDown) => return self.browse(1),
            Input::Key(KeyCode::Char('?') | KeyCode::F(1)) if self.console.field.is_empty() => return self.help.open(),
            Input::Key(KeyCode::Esc) => self.looking_at = None,
            Input::Press(at) if self.moves.move_at(at).is_some() => return self.look_at(self.moves.move_at(at)),
            Input::Press(_) if self.looking_at.is_some() => return self.looking_at = None,
            _ => {}
        }
        let turn = match self.game.play.phase() {
            _ if self.looking_at.is_some() => Err("this is an earlier position; Esc goes back to the game"),
            Phase::Human => Ok(self.game.play.turn()),
            Phase::Roll => Err("type the roll first"),
            Phase::Over => Err("the game is over"),
            Phase::Ai | Phase::Pass => Err("it is not your turn"),
        };
        if let Some(line) = self.console.handle(input, &self.diagram(), turn) {
            self.thinking.take_if(|thinking| thinking.failure.is_some());
            self.act(|game| command::obey(game, &line));
        }
    }

    pub(super) fn handle_on_leaving(&mut self, key: KeyCode) {
        match (self.prompt, key) {
            (_, KeyCode::Esc) => {
                self.prompt = Prompt::Game;
                self.console.field.take();
            }
            (Prompt::FileName, KeyCode::Enter) => match command::save(self.game, &self.console.field.take()) {
                Ok(news) => {
                    self.farewell = Some(news);
                    self.exit = Some(Reply::Quit);
                }
                Err(reason) => self.console.message = (reason, ALARM),
            },
            (Prompt::FileName, _) => self.console.field.edit(key),
            (_, KeyCode::Char('y' | 'Y') | KeyCode::Enter) => self.prompt = Prompt::FileName,
            (_, KeyCode::Char('n' | 'N')) => {
                self.game.settle();
                self.exit = Some(Reply::Quit);
            }
            _ => {}
        }
    }
}
