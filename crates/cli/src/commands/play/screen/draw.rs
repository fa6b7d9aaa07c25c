//! What the full screen shows of a game in progress.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position as Cell, Rect};
use ratatui::style::Style;
use rookroll_core::Position;
use rookroll_notation::NodeId;

use super::{Phase, Prompt, Table};
use crate::commands::play::command::{HELP, sentence};
use crate::tui::board::{LABELS, Marks};
use crate::tui::layout::{Layout, Scene};
use crate::tui::look::{ALARM, BOLD, CHOSEN, FAINT};
use crate::tui::text::{self, indent, put, put_keys, put_wrapped, row};
use crate::tui::{die, help};

const SCREEN_HELP: &[(&str, &str)] = &[
    ("mouse", "click or drag a piece to where it goes"),
    ("arrows, Enter", "the same with the cursor; Esc lets go"),
    ("PgUp, PgDn", "look at earlier positions"),
];

impl Table<'_> {
    pub(super) fn draw_all(&mut self, buffer: &mut Buffer) -> Option<Cell> {
        let layout = Layout::fit(buffer, self.look)?;
        let (session, at, diagram) = (&*self.session, self.shown(), self.diagram());
        let (tree, is_over) = (session.tree(), session.phase() == Phase::Over);
        let marks = if self.looking_at.is_some() { Marks::default() } else { self.pointer.marks(session) };
        layout.draw(buffer, &Scene { tree, at, diagram: &diagram, marks, clocks: session.clocks() }, "", self.look);
        let mut panel = layout.panel;
        if session.position().dice().is_some() {
            panel = if is_over || self.looking_at.is_some() {
                die::draw_recorded(buffer, panel, &diagram, self.look)
            } else {
                die::draw(buffer, panel, session.rolls(), &session.roll_in_words(), self.look)
            };
        }
        if at == NodeId::ROOT && tree[at].next().is_none() && !is_over {
            put(buffer, row(panel, 0), "No moves yet.", FAINT);
        }
        self.moves.draw(buffer, panel, tree, at, is_over.then(|| session.ending()).as_deref());
        self.grid = layout.grid;
        let cursor = self.draw_foot(buffer, indent(layout.foot, LABELS));
        if self.shows_help {
            help::draw(buffer, &[&HELP[..1], SCREEN_HELP, &HELP[1..]].concat());
        }
        cursor.filter(|_| !self.shows_help)
    }

    fn question(&self) -> String {
        let turn = self.session.turn();
        match (self.prompt, self.session.phase()) {
            (Prompt::WhetherToSave, _) => "Save the game before you go? (y/n) ".to_owned(),
            (Prompt::FileName, _) => format!("File name [{}]: ", self.session.usual_file().display()),
            _ if !self.pointer.promotions.is_empty() => "Promote to: ".to_owned(),
            (_, Phase::Roll) => format!("{turn}'s roll, 1 to 6 > "),
            (_, Phase::Human) if self.session.position().is_check() => format!("{turn} is in check > "),
            (_, Phase::Human) => format!("{turn} to move > "),
            (_, Phase::Ai) => format!("{turn} is thinking… > "),
            (_, Phase::Pass) => format!("{turn} cannot move > "),
            (_, Phase::Over) => "Game over > ".to_owned(),
        }
    }

    fn draw_foot(&mut self, buffer: &mut Buffer, foot: Rect) -> Option<Cell> {
        let session = &*self.session;
        let claim = session.claimable_draw().filter(|_| session.phase() == Phase::Human);
        let (message, style) = match (session.save_error(), claim) {
            _ if self.message.1 == ALARM => self.message.clone(),
            (Some(error), _) => (sentence(error), ALARM),
            _ if self.looking_at.is_some() => {
                ("This is an earlier position. Esc goes back to the game.".to_owned(), BOLD)
            }
            _ if session.phase() == Phase::Over => {
                (format!("{} Type review to see what decided it.", session.ending()), BOLD)
            }
            (_, Some(reason)) => (format!("{} Type draw to claim one by {reason}.", self.message.0), self.message.1),
            _ => self.message.clone(),
        };
        // A long message takes the place of the keys.
        let is_long = text::width(&message) > foot.width;
        let rest = text::below(foot, 1 + u16::from(is_long));
        put_wrapped(buffer, Rect { height: rest.y - foot.y, ..foot }, &message, style);
        let keys = match (self.prompt, session.phase()) {
            (Prompt::Game, Phase::Over) => ["review", "undo", "save", "help", "quit"].map(|word| (word, "")).to_vec(),
            (Prompt::Game, _) => {
                let words = ["hint", "undo", "draw", "resign", "save", "help", "quit"].map(|word| (word, ""));
                [&[("", "Type or click a move, or type:")], &words[..]].concat()
            }
            _ => vec![("Esc", "back to the game")],
        };
        put_keys(buffer, row(rest, 1), &keys);

        let mut line = put(buffer, row(rest, 0), &self.question(), BOLD);
        self.buttons.clear();
        for &mv in &self.pointer.promotions {
            let label = mv.promotion().map_or(String::new(), |role| format!(" {} {role} ", role.to_char()));
            self.buttons.push((Rect { width: text::width(&label), ..line }, mv));
            line = indent(put(buffer, line, &label, CHOSEN), 1);
        }
        let mut typed = self.typed.chars();
        while text::width(typed.as_str()) >= line.width && typed.next().is_some() {}
        self.buttons.is_empty().then(|| put(buffer, line, typed.as_str(), Style::new()).as_position())
    }
}
