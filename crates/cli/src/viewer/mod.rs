//! The full-screen viewer: a list of a file's games, and one game at a time.

mod engine;
mod game;
mod library;
mod list;
mod source;

use std::collections::BTreeMap;

use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Position;
use rookroll_notation::{GameTree, Record, Report};

use self::game::GameView;
use self::library::Library;
use self::list::List;
use crate::diagnostics::{self, Reporter};
use crate::input::{no_such_game, no_such_ply};
use crate::select::GamesArgs;
use crate::status::Status;
use crate::tui::look::Look;
use crate::tui::{self, Input, Screen};

/// Shows the games of a file. The faults of those that were opened are reported afterwards.
pub(crate) fn show_file(args: &GamesArgs, ply: Option<usize>, look: Look) -> anyhow::Result<Status> {
    let library = Library::open(args)?;
    let count = library.len();
    let first = args.game.or((count == 1 || ply.is_some()).then_some(1));
    match args.game {
        Some(number) if number > count => {
            return Err(no_such_game(&library.name, number, count as u64));
        }
        None if count == 0 => {
            diagnostics::note(format_args!("{} holds no games", library.name));
            return Ok(Status::Success);
        }
        _ => {}
    }
    let mut viewer = Viewer { list: List::new(library), game: None, faults: BTreeMap::new(), look };
    if let Some(number) = first {
        let record = viewer.list.load_now(number - 1)?;
        let ply = ply.unwrap_or(0);
        if ply > record.report.plies && record.report.error.is_none() {
            return Err(no_such_ply(ply, record.report.plies));
        }
        viewer.open(record, ply);
    }
    tui::run(&mut viewer, look)?;
    let mut reporter = Reporter::default();
    viewer.faults.values().for_each(|report| reporter.report(&viewer.list.library.name, report));
    reporter.finish();
    Ok(if viewer.faults.is_empty() { Status::Success } else { Status::Faulty })
}

/// Shows one game that is in no file.
pub(crate) fn show_game(tree: GameTree, look: Look) -> std::io::Result<()> {
    tui::run(&mut GameView::new(tree, None, look), look)
}

struct Viewer {
    list: List,
    game: Option<GameView>,
    /// By the game's number.
    faults: BTreeMap<u64, Report>,
    look: Look,
}

impl Viewer {
    fn open(&mut self, Record { tree, report, .. }: Record, ply: usize) {
        let fault = report.error.as_deref().map(crate::words::record_stops);
        let mut game = GameView::new(tree, fault, self.look);
        game.number = (self.list.library.len() > 1).then_some(report.number);
        game.go_to_ply(ply);
        if let Some(previous) = self.game.take() {
            game.keep_settings_of(&previous);
        }
        self.game = Some(game);
        if report.error.is_some() {
            self.faults.insert(report.number, report);
        }
    }
}

impl Screen for Viewer {
    fn draw(&mut self, buffer: &mut Buffer) -> Option<Position> {
        match &mut self.game {
            Some(game) => game.draw(buffer),
            None => self.list.draw(buffer),
        }
    }

    fn handle(&mut self, input: Input) {
        let Some(game) = &mut self.game else { return self.list.handle(input) };
        match input {
            _ if game.number.is_none() || game.shows_help => game.handle(input),
            Input::Key(KeyCode::Esc | KeyCode::Backspace) => self.game = None,
            Input::Key(KeyCode::Char('/')) => {
                self.game = None;
                self.list.handle(input);
            }
            Input::Key(KeyCode::Char('n')) => self.list.open_neighbour(1),
            Input::Key(KeyCode::Char('p')) => self.list.open_neighbour(-1),
            _ => game.handle(input),
        }
    }

    fn tick(&mut self) -> bool {
        let list_changed = self.list.tick();
        if let Some(record) = self.list.opened.take() {
            self.open(record, 0);
            return true;
        }
        if self.list.error.is_some() && list_changed {
            self.game = None;
        }
        self.game.as_mut().map_or(list_changed, Screen::tick)
    }

    fn is_done(&self) -> bool {
        self.list.is_done() || self.game.as_ref().is_some_and(Screen::is_done)
    }
}
