//! The list of games, and its search.

use std::thread::JoinHandle;

use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use rookroll_notation::Record;

use super::columns;
use super::library::Library;
use super::search::Search;
use crate::tui::field::CLEAR_LINE;
use crate::tui::look::{ALARM, BOLD, CHOSEN, FAINT};
use crate::tui::text::{below, indent, put, put_keys, put_right, put_wrapped, row};
use crate::tui::{Input, Screen, help};
use crate::words::count;

const HELP: &[(&str, &str)] = &[
    ("↓ ↑  j k", "next and previous game"),
    ("PgDn PgUp", "a page on or back"),
    ("Home End  g G", "first and last game"),
    ("Enter  →  l", "open the game (or click it twice)"),
    ("/", "search players, ratings, events, dates, results and openings"),
    ("", "or filter, as elo:2000.. result:win player:anna material:KRvK"),
    ("Esc", "show all games again"),
    ("q", "quit"),
];

pub(super) struct List {
    pub(super) library: Library,
    /// The game that the user chose, once it has been read.
    pub(super) opened: Option<Record>,
    /// Why it could not be read.
    pub(super) error: Option<String>,
    loading: Option<JoinHandle<anyhow::Result<Record>>>,
    query: String,
    is_typing: bool,
    search: Search,
    /// The rows that may be shown, in order, if not all.
    scope: Option<Vec<usize>>,
    /// The rows that the search has found so far.
    matches: Vec<usize>,
    /// Places in `matches`.
    chosen: usize,
    top: usize,
    body: Rect,
    shows_help: bool,
    is_done: bool,
}

impl List {
    pub(super) fn new(library: Library, scope: Option<Vec<usize>>) -> Self {
        let mut list = Self {
            search: Search::default(),
            scope,
            matches: Vec::new(),
            library,
            opened: None,
            error: None,
            loading: None,
            query: String::new(),
            is_typing: false,
            chosen: 0,
            top: 0,
            body: Rect::ZERO,
            shows_help: false,
            is_done: false,
        };
        while list.search() {}
        list
    }

    /// Chooses and reads a game, before there is any search.
    pub(super) fn load_now(&mut self, index: usize) -> anyhow::Result<Record> {
        self.chosen = index;
        self.library.loader(index)()
    }

    /// The name of the chosen game's file.
    pub(super) fn file_name(&self) -> &str {
        let file = self.matches.get(self.chosen).map_or(0, |&index| self.library.rows.place(index).file);
        &self.library.volumes[file as usize].name
    }

    /// Opens the next or the previous game of those that fit the search.
    pub(super) fn open_neighbour(&mut self, step: isize) {
        let before = self.chosen;
        self.step(step);
        if self.chosen != before {
            self.open();
        }
    }

    fn open(&mut self) {
        self.loading = self.matches.get(self.chosen).map(|&index| std::thread::spawn(self.library.loader(index)));
        // A plain file answers at once, and then the keys that follow must reach the game.
        for _ in 0..100 {
            if self.loading.as_ref().is_some_and(|loading| !loading.is_finished()) {
                std::thread::sleep(std::time::Duration::from_millis(2));
            }
        }
    }

    fn step(&mut self, rows: isize) {
        self.chosen = self.chosen.saturating_add_signed(rows).min(self.matches.len().saturating_sub(1));
    }

    fn edit_query(&mut self, edit: impl FnOnce(&mut String)) {
        edit(&mut self.query);
        self.matches.clear();
        self.search = Search::new(&self.query);
        self.chosen = 0;
    }

    /// Searches some more, and says whether there was any more to search.
    fn search(&mut self) -> bool {
        let was_done = self.search.is_done(&self.library);
        let is_in_scope = |index: &usize| self.scope.as_ref().is_none_or(|scope| scope.binary_search(index).is_ok());
        self.matches.extend(self.search.advance(&self.library).into_iter().filter(is_in_scope));
        !was_done
    }

    fn is_complete(&self) -> bool {
        !self.library.is_growing() && self.search.is_done(&self.library)
    }

    fn tally(&self) -> String {
        let all = count(self.scope.as_ref().map_or(self.library.len(), Vec::len) as u64, "game");
        let more = if self.is_complete() { "" } else { " so far" };
        if self.query.is_empty() { format!("{all}{more}") } else { format!("{} of {all}{more}", self.matches.len()) }
    }

    fn draw_rows(&mut self, buffer: &mut Buffer) {
        let height = usize::from(self.body.height.max(1));
        self.top = self.top.clamp((self.chosen + 1).saturating_sub(height), self.chosen);
        let rows = &self.library.rows;
        let shown = &self.matches[self.top.min(self.matches.len())..self.matches.len().min(self.top + height)];
        let highest = shown.iter().map(|&index| rows.place(index).number).max().unwrap_or(0);
        let digits = highest.max(rows.len() as u64).to_string().len().max(2);
        columns::draw_heading(buffer, row(buffer.area, 1), digits);
        for (line, (place, &index)) in (0..self.body.height).zip((self.top..).zip(shown)) {
            let style = if place == self.chosen { CHOSEN } else { Style::new() };
            let number = format!("{:>digits$}", rows.place(index).number);
            columns::draw(buffer, row(self.body, line), &number, &rows.game(index), style);
        }
        if let Some(error) = &self.search.error {
            put_wrapped(buffer, indent(self.body, 1), error, ALARM);
        } else if self.matches.is_empty() && self.is_complete() {
            put(buffer, indent(self.body, 1), "No game fits the search.", FAINT);
        }
    }
}

impl Screen for List {
    fn draw(&mut self, buffer: &mut Buffer) -> Option<Position> {
        let screen = buffer.area;
        let title = put_right(buffer, row(screen, 0), &self.tally(), FAINT);
        put(buffer, indent(title, 1), &self.library.name(), BOLD);
        self.body = Rect { height: screen.height.saturating_sub(4), ..below(screen, 2) };
        self.draw_rows(buffer);
        let foot = indent(below(screen, self.body.bottom()), 1);
        let mut line = row(foot, 0);
        if self.loading.is_some() {
            line = put_right(buffer, line, "Opening the game…", BOLD);
        } else if let Some(trouble) =
            self.error.clone().or(self.library.trouble.as_ref().map(|error| format!("{error:#}")))
        {
            line = put_right(buffer, line, &trouble, ALARM);
        }
        if self.is_typing || !self.query.is_empty() {
            line = put(buffer, line, &format!("Search: {}", self.query), BOLD);
        }
        if let Some(&index) = self.matches.get(self.chosen).filter(|_| !self.is_typing) {
            put_right(buffer, indent(line, 1), &columns::opening(&self.library.rows.game(index)), FAINT);
        }
        let typing = [("Enter", "done"), ("Esc", "cancel"), ("try", "a player, an opening, a year, draw, elo:2000..")];
        let quit = if self.scope.is_some() { "back to the tree" } else { "quit" };
        let browsing = [("↑↓", "choose"), ("Enter", "open"), ("/", "search"), ("?", "help"), ("q", quit)];
        put_keys(buffer, row(foot, 1), if self.is_typing { &typing } else { &browsing });
        if self.shows_help {
            help::draw(buffer, HELP);
        }
        self.is_typing.then_some(line.as_position())
    }

    fn handle(&mut self, input: Input) {
        let page = self.body.height.max(1) as isize;
        match input {
            Input::Release(_) => {}
            _ if self.shows_help => self.shows_help = false,
            Input::Wheel(direction) => self.step(3 * direction),
            Input::Press(at) => {
                let place = self.body.contains(at).then(|| self.top + usize::from(at.y - self.body.y));
                let Some(place) = place.filter(|&place| place < self.matches.len()) else { return };
                if place == self.chosen {
                    self.open();
                }
                self.chosen = place;
            }
            Input::Key(key) => match key {
                KeyCode::Char(c) if self.is_typing => self.edit_query(|query| query.push(c)),
                KeyCode::Backspace if self.is_typing => self.edit_query(|query| _ = query.pop()),
                CLEAR_LINE if self.is_typing => self.edit_query(String::clear),
                KeyCode::Enter if self.is_typing => self.is_typing = false,
                KeyCode::Esc if self.scope.is_some() && !self.is_typing && self.query.is_empty() => self.is_done = true,
                KeyCode::Esc => {
                    self.is_typing = false;
                    if !self.query.is_empty() {
                        self.edit_query(String::clear);
                    }
                }
                KeyCode::Down | KeyCode::Char('j') => self.step(1),
                KeyCode::Up | KeyCode::Char('k') => self.step(-1),
                KeyCode::PageDown | KeyCode::Char(' ') => self.step(page),
                KeyCode::PageUp => self.step(-page),
                KeyCode::Home | KeyCode::Char('g') => self.step(isize::MIN),
                KeyCode::End | KeyCode::Char('G') => self.step(isize::MAX),
                KeyCode::Enter | KeyCode::Right | KeyCode::Char('l') => self.open(),
                KeyCode::Char('/') => self.is_typing = true,
                KeyCode::Char('?') | KeyCode::F(1) => self.shows_help = true,
                KeyCode::Char('q') => self.is_done = true,
                _ => {}
            },
        }
    }

    fn tick(&mut self) -> bool {
        let loaded = self.loading.take_if(|loading| loading.is_finished()).and_then(|loading| loading.join().ok());
        let has_loaded = loaded.is_some();
        match loaded {
            Some(Ok(record)) => {
                self.opened = Some(record);
                self.error = None;
            }
            Some(Err(error)) => self.error = Some(format!("{error:#}")),
            None => {}
        }
        let has_grown = self.library.poll();
        let has_searched = self.search();
        has_loaded || has_grown || has_searched
    }

    fn is_done(&self) -> bool {
        self.is_done
    }
}
