//! What the full screen shows of a game in progress.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position as Cell, Rect};
use ratatui::style::Style;
use rookroll_core::{Color, Position};
use rookroll_notation::NodeId;
use rookroll_session::sentence;

use super::{Phase, Prompt, Table};
use crate::commands::play::command::HELP;
use crate::tui::board::Marks;
use crate::tui::die;
use crate::tui::layout::{Layout, Scene};
use crate::tui::look::{ALARM, BOLD, FAINT};
use crate::tui::text::{put, row};

const SCREEN_HELP: &[(&str, &str)] = &[
    ("mouse", "click or drag a piece to where it goes"),
    ("arrows, Enter", "the same with the cursor; Esc lets go"),
    ("PgUp, PgDn", "look at earlier positions"),
];

impl Table<'_> {
    pub(super) fn draw_all(&mut self, buffer: &mut Buffer) -> Option<Cell> {
        let layout = Layout::fit(buffer, self.look)?;
        let play = &self.game.play;
        let diagram = self.diagram();
        let turn = (play.phase() == Phase::Human).then(|| play.turn());
        let marks = if self.looking_at.is_some() { Marks::default() } else { self.console.pointer.marks(turn) };
        let clocks = Color::ALL.map(|color| self.game.clock(color));
        let scene = Scene { tree: play.record(), at: self.shown(), diagram: &diagram, marks, clocks };
        layout.draw(buffer, &scene, if play.settings().tutor { "tutor" } else { "" }, self.look);
        self.draw_panel(buffer, layout.panel);
        let cursor = self.console.draw(buffer, &layout, &self.message(), &self.question(), &self.keys());
        self.help.draw(buffer, &[&HELP[..1], SCREEN_HELP, &HELP[1..]].concat(), Some(self.game.play.position()));
        cursor.filter(|_| !self.help.is_open())
    }

    fn draw_panel(&mut self, buffer: &mut Buffer, mut panel: Rect) {
        let play = &self.game.play;
        let at = self.shown();
        let ending = play.ending();
        if play.position().dice().is_some() {
            panel = if ending.is_some() || self.looking_at.is_some() {
                die::draw_recorded(buffer, panel, play.record(), at, self.look)
            } else {
                die::draw_turn(buffer, panel, play.turn(), self.look)
            };
            if self.game.shows_danger && ending.is_none() {
                panel = die::draw_danger(buffer, panel, play.record()[at].position());
            }
        }
        if play.end() == NodeId::ROOT && ending.is_none() {
            put(buffer, row(panel, 0), "No moves yet.", FAINT);
        }
        self.moves.draw(buffer, panel, play.record(), at, ending.as_deref());
    }

    fn question(&self) -> String {
        let play = &self.game.play;
        let turn = play.position().turn();
        match (self.prompt, play.phase()) {
            (Prompt::WhetherToSave, _) => "Save the game before you go? (y/n) ".to_owned(),
            (Prompt::FileName, _) => format!("File name [{}]: ", self.game.usual_file().display()),
            (_, Phase::Roll) if play.turn().dice_count() > 1 => format!("{turn}'s roll, 1 to 6 for each die > "),
            (_, Phase::Roll) => format!("{turn}'s roll, 1 to 6 > "),
            (_, Phase::Human) if play.position().is_check() => format!("{turn} is in check > "),
            (_, Phase::Human) => format!("{turn} to move > "),
            (_, Phase::Ai) => format!("{turn} is thinking… > "),
            (_, Phase::Pass) => format!("{turn} cannot move > "),
            (_, Phase::Over) => "Game over > ".to_owned(),
        }
    }

    fn message(&self) -> (String, Style) {
        let play = &self.game.play;
        let (news, style) = self.console.message.clone();
        let claim = play.claimable_draw().filter(|_| play.phase() == Phase::Human);
        match (self.game.save_error(), play.ending(), claim) {
            _ if style == ALARM => (news, style),
            (Some(error), ..) => (sentence(error), ALARM),
            _ if self.looking_at.is_some() => {
                ("This is an earlier position. Esc goes back to the game.".to_owned(), BOLD)
            }
            (_, Some(ending), _) if news.is_empty() => (format!("{ending} Type review to see what decided it."), BOLD),
            (_, Some(ending), _) => (format!("{news} {ending} Type review to see what decided it."), BOLD),
            (.., Some(reason)) => (format!("{news} Type draw to claim one by {reason}."), style),
            _ => (news, style),
        }
    }

    fn keys(&self) -> Vec<(&'static str, &'static str)> {
        match (self.prompt, self.game.play.phase()) {
            (Prompt::Game, Phase::Over) => ["review", "undo", "save", "help", "quit"].map(|word| (word, "")).to_vec(),
            (Prompt::Game, _) => {
                let words = ["hint", "undo", "draw", "resign", "save", "help", "quit"].map(|word| (word, ""));
                [&[("", "Type or click a move, or type:")], &words[..]].concat()
            }
            _ => vec![("Esc", "back to the game")],
        }
    }
}
