//! Walking the tree beside a board.

use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Position as Cell, Rect};
use ratatui::style::Style;
use rookroll_core::{Color, Move};
use rookroll_query::{Branches, Line, OpeningTree};
use rookroll_render::Diagram;

use super::preparation::{self, Player};
use super::table::{Columns, Row, WITHOUT_BAR};
use crate::commands::play;
use crate::tui::board::{LABELS, Marks};
use crate::tui::layout::Layout;
use crate::tui::look::{BOLD, CHOSEN, FAINT, Look};
use crate::tui::text::{below, indent, put, put_keys, put_right, put_wrapped, row};
use crate::tui::{self, Input, Screen, help};
use crate::viewer::{self, Library};
use crate::words::count;

const HELP: &[(&str, &str)] = &[
    ("↓ ↑  j k", "choose a move"),
    ("→  Enter  l", "play it (or click it)"),
    ("←  h", "take a move back"),
    ("Home", "take all moves back"),
    ("g", "list the games that reach this position, to open them"),
    ("r", "the report on the player, if one is named with a colour"),
    ("f", "flip the board"),
    ("q", "quit"),
];

/// Shows the tree, and in between the games that the user asks for.
pub(super) fn show(
    tree: &OpeningTree,
    mut library: Library,
    line: Line,
    player: Option<&Player>,
    look: Look,
) -> anyhow::Result<()> {
    let mut walk = Walk::new(tree, line, player, look);
    walk.toggle_report();
    loop {
        tui::run(&mut walk, look)?;
        if walk.leave.take() != Some(Leave::ForGames) {
            return Ok(());
        }
        let position = *walk.line.position();
        let games = tree.games(&position);
        library = viewer::show_some(library, games, position, look, play::play_on)?;
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Leave {
    ForGames,
    ForGood,
}

struct Walk<'a> {
    tree: &'a OpeningTree,
    player: Option<&'a Player>,
    line: Line,
    branches: Branches,
    opening: String,
    columns: Columns,
    rows: Vec<Row>,
    /// Places in `rows`.
    chosen: usize,
    top: usize,
    body: Rect,
    /// The report while it is shown, and its first line on the screen.
    report: Option<(Vec<String>, usize)>,
    bottom: Color,
    look: Look,
    shows_help: bool,
    leave: Option<Leave>,
}

impl<'a> Walk<'a> {
    fn new(tree: &'a OpeningTree, line: Line, player: Option<&'a Player>, look: Look) -> Self {
        let mut walk = Self {
            tree,
            player,
            line,
            branches: Branches::new(),
            opening: String::new(),
            columns: Columns { side: player.map_or(Color::White, |player| player.color), bar: 0, ascii: look.ascii },
            rows: Vec::new(),
            chosen: 0,
            top: 0,
            body: Rect::ZERO,
            report: None,
            // Whoever prepares sits on the other side.
            bottom: player.map_or(Color::White, |player| !player.color),
            look,
            shows_help: false,
            leave: None,
        };
        walk.arrive(None);
        walk
    }

    /// Looks up the position, and chooses that move or else the first.
    fn arrive(&mut self, mv: Option<Move>) {
        self.branches = self.tree.branches(self.line.position());
        self.opening = self.line.opening().map(|opening| opening.to_string()).unwrap_or_default();
        self.rows = self.columns.rows(self.line.position(), &self.branches);
        let first = self.rows.iter().position(|row| row.mv.is_some());
        self.chosen = self.rows.iter().position(|row| mv.is_some() && row.mv == mv).or(first).unwrap_or(0);
        self.top = 0;
    }

    fn play(&mut self, place: usize) {
        if let Some(&Row { mv: Some(mv), roll, .. }) = self.rows.get(place) {
            self.line.push_rolled(roll, mv);
            self.arrive(None);
        }
    }

    fn take_back(&mut self, plies: usize) {
        if let Some(mv) = std::iter::from_fn(|| self.line.pop()).take(plies).last() {
            self.arrive(Some(mv));
        }
    }

    fn step(&mut self, rows: isize) {
        if let Some((text, top)) = &mut self.report {
            *top = top.saturating_add_signed(rows).min(text.len().saturating_sub(self.body.height.into()));
            return;
        }
        let moves: Vec<usize> = (0..self.rows.len()).filter(|&place| self.rows[place].mv.is_some()).collect();
        let rank = moves.partition_point(|&place| place < self.chosen).saturating_add_signed(rows);
        self.chosen = moves.get(rank).or(moves.last()).copied().unwrap_or(0);
    }

    fn toggle_report(&mut self) {
        let player = self.player.filter(|_| self.report.is_none());
        self.report = player.map(|player| (preparation::report(self.tree, &self.line, player, self.look.ascii), 0));
    }

    fn draw_report(&mut self, buffer: &mut Buffer) {
        let Some((text, top)) = &self.report else { return };
        let screen = indent(buffer.area, 1);
        self.body = Rect { height: screen.height.saturating_sub(1), ..screen };
        for (y, (index, line)) in (0..self.body.height).zip(text.iter().enumerate().skip(*top)) {
            put(buffer, row(self.body, y), line, if index == 0 { BOLD } else { Style::new() });
        }
        put_keys(
            buffer,
            below(screen, self.body.height),
            &[("↑↓", "scroll"), ("Enter", "walk the tree"), ("q", "quit")],
        );
    }

    fn draw_moves(&mut self, buffer: &mut Buffer, panel: Rect) {
        let bar = usize::from(panel.width).saturating_sub(WITHOUT_BAR).min(24);
        if self.columns.bar != bar {
            self.columns.bar = bar;
            self.rows = self.columns.rows(self.line.position(), &self.branches);
        }
        put(buffer, row(panel, 0), &self.columns.heading(), FAINT);
        self.body = Rect { height: panel.height.saturating_sub(2), ..below(panel, 1) };
        let height = usize::from(self.body.height.max(2));
        // One row above the chosen one stays in view, which may be its roll.
        self.top = self.top.clamp((self.chosen + 1).saturating_sub(height), self.chosen.saturating_sub(1));
        for (y, (place, Row { mv, text, .. })) in (0..self.body.height).zip(self.rows.iter().enumerate().skip(self.top))
        {
            let area = row(self.body, y);
            put(buffer, area, text, if mv.is_some() { Style::new() } else { BOLD });
            if place == self.chosen {
                // Reversed, the bar would swap wins and losses.
                buffer.set_style(Rect { width: 7, ..area }.intersection(buffer.area), CHOSEN);
            }
        }
        if self.rows.is_empty() {
            put_wrapped(buffer, self.body, "No game goes on from here.", FAINT);
        }
        put(buffer, below(panel, self.body.height + 1), &self.columns.text("all", self.branches.total()), FAINT);
    }

    fn draw_walk(&mut self, buffer: &mut Buffer) {
        let Some(layout) = Layout::fit(buffer, self.look) else { return };
        let whose = self.player.map_or("Results as White sees them".to_owned(), Player::describe);
        let title = put_right(buffer, layout.title, &count(self.branches.total().games, "game"), FAINT);
        put(buffer, indent(title, LABELS), &whose, FAINT);
        let mut diagram = Diagram::new(self.line.position());
        diagram.bottom = self.bottom;
        diagram.last_move = self.line.moves().last().copied();
        layout.grid.draw(buffer, &diagram, Marks::default(), self.look);
        self.draw_moves(buffer, layout.panel);

        let foot = indent(layout.foot, LABELS);
        let fits = |moves: &String| moves.len() <= foot.width.into();
        let moves = (0..=self.line.moves().len()).map(|plies| self.line.san_after(plies)).find(fits);
        put(buffer, row(foot, 0), &moves.unwrap_or_default(), BOLD);
        put(buffer, row(foot, 1), &self.opening, FAINT);
        let keys = [
            ("↑↓", "choose"),
            ("→", "play"),
            ("←", "back"),
            ("g", "games"),
            ("?", "help"),
            ("q", "quit"),
            ("r", "report"),
        ];
        put_keys(buffer, row(foot, 2), &keys[..keys.len() - usize::from(self.player.is_none())]);
    }
}

impl Screen for Walk<'_> {
    fn draw(&mut self, buffer: &mut Buffer) -> Option<Cell> {
        if self.report.is_some() {
            self.draw_report(buffer);
        } else {
            self.draw_walk(buffer);
        }
        if self.shows_help {
            help::draw(buffer, HELP);
        }
        None
    }

    fn handle(&mut self, input: Input) {
        match input {
            Input::Release(_) => {}
            _ if self.shows_help => self.shows_help = false,
            Input::Wheel(direction) => self.step(direction),
            Input::Press(at) if self.report.is_none() && self.body.contains(at) => {
                self.play(self.top + usize::from(at.y - self.body.y));
            }
            Input::Key(key) => match key {
                KeyCode::Down | KeyCode::Char('j') => self.step(1),
                KeyCode::Up | KeyCode::Char('k') => self.step(-1),
                KeyCode::PageDown => self.step(self.body.height as isize),
                KeyCode::PageUp => self.step(-(self.body.height as isize)),
                KeyCode::Char('r') => self.toggle_report(),
                KeyCode::Char('?') | KeyCode::F(1) => self.shows_help = true,
                KeyCode::Char('q') => self.leave = Some(Leave::ForGood),
                KeyCode::Enter | KeyCode::Esc | KeyCode::Right if self.report.is_some() => self.report = None,
                _ if self.report.is_some() => {}
                KeyCode::Right | KeyCode::Enter | KeyCode::Char('l') => self.play(self.chosen),
                KeyCode::Left | KeyCode::Backspace | KeyCode::Char('h') => self.take_back(1),
                KeyCode::Home => self.take_back(usize::MAX),
                KeyCode::Char('g') if self.branches.total().games > 0 => self.leave = Some(Leave::ForGames),
                KeyCode::Char('f') => self.bottom = !self.bottom,
                _ => {}
            },
            _ => {}
        }
    }

    fn tick(&mut self) -> bool {
        false
    }

    fn is_done(&self) -> bool {
        self.leave.is_some()
    }
}
