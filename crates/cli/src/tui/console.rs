//! The foot of a screen on which moves are typed or pointed at: a message, a line to type on, and the words to type.

use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Position as Cell, Rect};
use ratatui::style::Style;
use rookroll_core::Position;
use rookroll_render::Diagram;
use rookroll_session::{Situation, sentence};

use super::Input;
use super::board::LABELS;
use super::field::Field;
use super::layout::Layout;
use super::look::ALARM;
use super::pointer::{Gesture, Pointer};
use super::text::{below, indent, put_keys, put_wrapped, row, width};

#[derive(Debug, Default)]
pub(crate) struct Console {
    pub(crate) pointer: Pointer,
    pub(crate) field: Field,
    pub(crate) message: (String, Style),
}

impl Console {
    /// Whether the message is a refusal or a warning.
    pub(crate) fn is_alarmed(&self) -> bool {
        self.message.1 == ALARM
    }

    /// Gives a line to obey, once one is entered or a move is made on the board. `turn` is the turn in which a move
    /// may be made, or the reason why none may.
    pub(crate) fn handle(
        &mut self,
        input: Input,
        diagram: &Diagram,
        turn: Result<Situation<'_>, &str>,
    ) -> Option<String> {
        let gesture = self.pointer.gesture(input, diagram, self.field.is_empty());
        let moved = match (gesture, turn, input) {
            (Some(Gesture::Handled), ..) => Ok(None),
            (Some(_), Err(reason), _) => Err(reason.to_owned()),
            (Some(Gesture::Touch(square)), Ok(turn), _) => {
                self.message = Default::default();
                self.pointer.touch(square, turn)
            }
            (Some(Gesture::Promote(mv)), Ok(turn), _) => Ok(Some(turn.position().uci(mv))),
            (None, _, Input::Key(KeyCode::Enter)) => return Some(self.field.take()),
            (None, _, Input::Key(KeyCode::Esc)) => {
                self.pointer.put_away();
                self.field.take();
                Ok(None)
            }
            (None, _, Input::Key(key)) => {
                self.field.edit(key);
                Ok(None)
            }
            (None, ..) => Ok(None),
        };
        moved.map_err(|reason| self.message = (sentence(&reason), ALARM)).ok()?.map(|mv| mv.to_string())
    }

    /// Draws `message`, which may be the console's own, and says where text is being typed.
    pub(crate) fn draw(
        &mut self,
        buffer: &mut Buffer,
        layout: &Layout,
        message: &(String, Style),
        prompt: &str,
        keys: &[(&str, &str)],
    ) -> Option<Cell> {
        self.pointer.grid = layout.grid;
        let foot = indent(layout.foot, LABELS);
        // A long message takes the place of the keys.
        let rest = below(foot, 1 + u16::from(width(&message.0) > foot.width));
        put_wrapped(buffer, Rect { height: rest.y - foot.y, ..foot }, &message.0, message.1);
        put_keys(buffer, row(rest, 1), keys);
        if self.pointer.is_promoting() {
            self.pointer.draw_promotions(buffer, row(rest, 0));
            return None;
        }
        Some(self.field.draw(buffer, row(rest, 0), prompt))
    }
}
