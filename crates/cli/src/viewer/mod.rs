//! The full-screen viewer: a list of a file's games, and one game at a time on the analysis board.

mod board;
mod columns;
mod engine;
mod library;
mod list;
mod rows;
mod search;
mod source;

use std::collections::BTreeMap;

use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Position;
use rookroll_core::Position as _;
use rookroll_notation::{AnyPosition, GameTree, NodeId, Record, Report};
use rookroll_session::Participant;
use rookroll_session::analysis::Analysis;
use rookroll_session::engine::Thinker;

use self::board::{Board, Exit};
pub(crate) use self::library::Library;
use self::list::List;
pub(crate) use self::rows::Row;
use crate::diagnostics::{self, Reporter};
use crate::input::{no_such_game, no_such_ply};
use crate::select::GamesArgs;
use crate::status::Status;
use crate::store::{self, Store};
use crate::tui::look::Look;
use crate::tui::{self, Input, Screen};

/// Plays a game on from a board's position, against an opponent. The command that opens the viewer supplies it.
pub(crate) type PlayOn = fn(&Analysis, Participant, Look) -> anyhow::Result<Status>;

/// Shows the games of a file. The faults of those that were opened are reported afterwards.
pub(crate) fn show_file(
    args: &GamesArgs,
    ply: Option<usize>,
    thinker: Thinker,
    look: Look,
    play_on: PlayOn,
) -> anyhow::Result<Status> {
    let library = Library::open(args)?;
    let count = library.len();
    let asked = args.game.filter(|_| args.is_one_whole_file());
    let is_all = !library.is_growing();
    match asked {
        Some(number) if number > count => return Err(no_such_game(&library.name(), number, count as u64)),
        None if count == 0 && is_all => {
            let none =
                if args.filter().is_empty() { "holds no games" } else { "holds no game that passes the filters" };
            diagnostics::note(format_args!("{} {none}", library.name()));
            return Ok(Status::Success);
        }
        _ => {}
    }
    let is_only_game = count == 1 && is_all;
    let wants_a_ply = count > 0 && ply.is_some();
    let first = match asked {
        None if is_only_game || wants_a_ply => Some(1),
        asked => asked,
    };
    let mut viewer = Viewer::new(List::new(library, None), thinker, look);
    if let Some(number) = first {
        let record = viewer.list.load_now(number - 1)?;
        let ply = ply.unwrap_or(0);
        if ply > record.report.plies && record.report.error.is_none() {
            return Err(no_such_ply(ply, record.report.plies));
        }
        viewer.open(record, ply);
    }
    viewer.run(play_on)?;
    let mut reporter = Reporter::default();
    viewer.faults.iter().for_each(|((file, _), report)| reporter.report(file, report));
    reporter.finish();
    Ok(if viewer.faults.is_empty() { Status::Success } else { Status::Faulty })
}

/// Shows some rows of a library, and opens their games where they reach a position. Gives the library back.
pub(crate) fn show_some(
    library: Library,
    rows: Vec<usize>,
    position: AnyPosition,
    look: Look,
    play_on: PlayOn,
) -> anyhow::Result<Library> {
    let mut viewer =
        Viewer { opens_at: Some(position), ..Viewer::new(List::new(library, Some(rows)), Thinker::default(), look) };
    viewer.run(play_on)?;
    Ok(viewer.list.library)
}

/// Shows one game that is in no file.
pub(crate) fn show_game(tree: GameTree, thinker: Thinker, look: Look, play_on: PlayOn) -> anyhow::Result<()> {
    let mut board = Board::new(tree, None, None, thinker, look);
    let shown = show(&mut board, |board| Some(board), look, play_on);
    board.unsaved.finish().and(shown)
}

/// Runs a screen, and the games that are played on from its board.
fn show<S: Screen>(
    screen: &mut S,
    board_of: fn(&mut S) -> Option<&mut Board>,
    look: Look,
    play_on: PlayOn,
) -> anyhow::Result<()> {
    loop {
        tui::run(screen, look)?;
        let Some(board) = board_of(screen) else { return Ok(()) };
        let Some(Exit::Play(opponent)) = board.exit.take() else { return Ok(()) };
        board.set_resting(true);
        if let Err(error) = play_on(&board.analysis, opponent, look) {
            board.alarm(format!("{error:#}"));
        }
        board.set_resting(false);
    }
}

struct Viewer {
    list: List,
    board: Option<Board>,
    /// The games that have been saved with changes, by file and number. The list goes on reading the file as it was.
    saved: BTreeMap<(String, u64), (GameTree, Option<Store>)>,
    faults: BTreeMap<(String, u64), Report>,
    /// The file of the game on the board.
    file: String,
    thinker: Thinker,
    /// A game opens where it reaches this position.
    opens_at: Option<AnyPosition>,
    look: Look,
}

impl Viewer {
    fn new(list: List, thinker: Thinker, look: Look) -> Self {
        Self {
            list,
            opens_at: None,
            board: None,
            saved: BTreeMap::new(),
            faults: BTreeMap::new(),
            file: String::new(),
            thinker,
            look,
        }
    }

    fn run(&mut self, play_on: PlayOn) -> anyhow::Result<()> {
        let look = self.look;
        let shown = show(self, |viewer| viewer.board.as_mut(), look, play_on);
        self.board.take().map_or(Ok(()), |board| board.unsaved.finish()).and(shown)
    }

    fn open(&mut self, record: Record, ply: usize) {
        self.file = self.list.file_name().to_owned();
        let args = &self.list.library.args;
        let path = args.files.iter().find(|path| path.display().to_string() == self.file);
        let store =
            path.map(|path| Store::of(path, &record)).filter(|store| store.is_kept() || store::is_utf8(args.read));
        let Record { tree, report, .. } = record;
        let key = (self.file.clone(), report.number);
        let thinker = self.thinker.clone();
        let mut board = match self.saved.get(&key).cloned() {
            Some((tree, store)) => Board::new(tree, None, store, thinker, self.look),
            None => Board::new(
                tree,
                report.error.as_deref().map(rookroll_render::caption::record_stops),
                store,
                thinker,
                self.look,
            ),
        };
        board.letters = args.read.letters;
        board.number = (self.list.library.len() > 1).then_some(report.number);
        board.go_to_ply(ply);
        if let Some(mut previous) = self.board.take() {
            board.keep_settings_of(&mut previous);
        }
        self.board = Some(board);
        if report.error.is_some() {
            self.faults.insert(key, report);
        }
    }

    fn has_changes(&self) -> bool {
        self.board.as_ref().is_some_and(|board| board.analysis.is_changed())
    }
}

impl Screen for Viewer {
    fn draw(&mut self, buffer: &mut Buffer) -> Option<Position> {
        match &mut self.board {
            Some(board) => board.draw(buffer),
            None => self.list.draw(buffer),
        }
    }

    fn handle(&mut self, input: Input) {
        let Some(board) = &mut self.board else { return self.list.handle(input) };
        board.handle(input);
        if let Some(number) = board.number.filter(|_| std::mem::take(&mut board.was_saved)) {
            self.saved.insert((self.file.clone(), number), (board.analysis.record().clone(), board.store.clone()));
        }
        match board.exit.take() {
            Some(Exit::List) => self.board = None,
            Some(Exit::Search) => {
                self.board = None;
                self.list.handle(Input::Key(KeyCode::Char('/')));
            }
            Some(Exit::Neighbour(step)) => self.list.open_neighbour(step),
            exit => board.exit = exit,
        }
    }

    fn tick(&mut self) -> bool {
        let list_changed = self.list.tick();
        // A game from an archive may arrive after the one on the board has been edited again.
        if let Some(record) = self.list.opened.take().filter(|_| !self.has_changes()) {
            let is_wanted = |id| self.opens_at.is_some_and(|at| at.key() == record.tree[id].position().key());
            let ply = [NodeId::ROOT].into_iter().chain(record.tree.main_line()).position(is_wanted);
            self.open(record, ply.unwrap_or(0));
            return true;
        }
        if self.list.error.is_some() && list_changed && !self.has_changes() {
            self.board = None;
        }
        self.board.as_mut().map_or(list_changed, Screen::tick)
    }

    fn is_done(&self) -> bool {
        self.list.is_done() || self.board.as_ref().is_some_and(Screen::is_done)
    }
}
