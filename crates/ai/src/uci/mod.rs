//! Another program's engine, spoken to over UCI. One that crashes or hangs gives an error, and is started afresh by
//! the next request.
//!
//! ```no_run
//! use rookroll_ai::{Limits, uci};
//! use rookroll_core::{Chess, Game};
//!
//! let mut settings: uci::Settings = "stockfish".parse()?;
//! settings.options.push(("Threads".into(), "2".into()));
//! let mut engine = uci::Engine::start(&settings)?;
//! let report = engine.search(&Game::new(Chess::new()), None, &Limits::depth(12), |_| {})?;
//! println!("{:?}", report.best());
//! # Ok::<(), uci::Error>(())
//! ```

mod connection;
mod error;
pub mod lines;
mod options;
mod process;
mod request;
mod search;
mod settings;

use rookroll_core::{Chess, Game, Move};
use rookroll_dice::{Dice, Face};

use self::connection::Connection;
pub use self::error::Error;
pub use self::process::end_all;
use self::request::Request;
pub use self::settings::Settings;
use crate::arena::{Choice, Playable};
use crate::review::Evaluator;
use crate::{Clock, Limits, SearchReport};

/// An outside engine. Dropping it ends its process, and on Unix all that the process has started.
#[derive(Debug)]
pub struct Engine {
    settings: Settings,
    connection: Option<Connection>,
}

impl Engine {
    /// An engine that is started by its first request.
    #[must_use]
    pub fn new(settings: &Settings) -> Self {
        Self { settings: settings.clone(), connection: None }
    }

    /// Starts the engine, and sets its options.
    ///
    /// # Errors
    ///
    /// If it does not start or answer, lacks one of the options, or declares that it does not take the value.
    pub fn start(settings: &Settings) -> Result<Self, Error> {
        Ok(Self { settings: settings.clone(), connection: Some(Connection::open(settings)?) })
    }

    /// What it was started with.
    #[must_use]
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The name that it gives itself, while it is running.
    #[must_use]
    pub fn name(&self) -> Option<&str> {
        self.connection.as_ref()?.name.as_deref()
    }

    /// Makes it forget earlier games, and get ready for one from this position.
    ///
    /// # Errors
    ///
    /// If it does not play that game, or fails.
    pub fn new_game<P: Playable>(&mut self, start: &P) -> Result<(), Error> {
        self.talk(|connection| connection.new_game(start))
    }

    /// Searches the game's last position, as our own engines do. `roll` is the face that stands with one die.
    /// `progress` gets the report so far whenever it changes.
    ///
    /// # Errors
    ///
    /// As [`choose`](Self::choose), and if it gives no score.
    pub fn search<P: Playable>(
        &mut self,
        game: &Game<P>,
        roll: Option<Face>,
        limits: &Limits,
        progress: impl FnMut(&SearchReport),
    ) -> Result<SearchReport, Error> {
        self.search_turn(game, roll.map(Dice::from).unwrap_or_default(), limits, progress)
    }

    /// As [`search`](Self::search), for a roll of any number of dice. Within a turn, the unspent dice count instead.
    ///
    /// # Errors
    ///
    /// As `search`.
    pub fn search_turn<P: Playable>(
        &mut self,
        game: &Game<P>,
        roll: Dice,
        limits: &Limits,
        progress: impl FnMut(&SearchReport),
    ) -> Result<SearchReport, Error> {
        let request = Request { game, roll, limits, clocks: None, hides_nodes: false };
        if request.position().legal_moves().is_empty() {
            return Ok(SearchReport::default());
        }
        let (_, report) = self.talk(|connection| connection.search(&request, progress))?;
        if report.lines.is_empty() { Err(Error::NoScore) } else { Ok(report) }
    }

    /// Asks for a move to play, which needs no score. `clocks` are White's and Black's, and win over the limits' own.
    ///
    /// # Errors
    ///
    /// If it does not play that game, fails, or answers with an illegal move.
    pub fn choose<P: Playable>(
        &mut self,
        game: &Game<P>,
        roll: Option<Face>,
        limits: &Limits,
        clocks: Option<[Clock; 2]>,
    ) -> Result<Choice, Error> {
        let roll = roll.map(Dice::from).unwrap_or_default();
        let request = Request { game, roll, limits, clocks, hides_nodes: false };
        let (turn, report) = self.talk(|connection| connection.search(&request, |_| {}))?;
        Ok(Choice { mv: turn[0], evaluation: report.best().map(|line| line.evaluation) })
    }

    /// As [`choose`](Self::choose), for a roll of any number of dice. It gives the moves of the whole turn. Within a
    /// turn, the unspent dice count instead of the roll.
    ///
    /// # Errors
    ///
    /// As `choose`, and if the turn is not whole.
    pub fn choose_turn<P: Playable>(
        &mut self,
        game: &Game<P>,
        roll: Dice,
        limits: &Limits,
        clocks: Option<[Clock; 2]>,
    ) -> Result<Vec<Move>, Error> {
        let request = Request { game, roll, limits, clocks, hides_nodes: false };
        Ok(self.talk(|connection| connection.search(&request, |_| {}))?.0.to_vec())
    }

    /// After a failure nothing is known of the process's state, so it is ended.
    fn talk<T>(&mut self, talk: impl FnOnce(&mut Connection) -> Result<T, Error>) -> Result<T, Error> {
        let mut connection = self.connection.take().map_or_else(|| Connection::open(&self.settings), Ok)?;
        let answer = talk(&mut connection)?;
        self.connection = Some(connection);
        Ok(answer)
    }
}

impl Evaluator for Engine {
    type Error = Error;

    fn new_game(&mut self) -> Result<(), Error> {
        self.talk(|connection| connection.forget())
    }

    fn search(&mut self, game: &Game<Chess>, limits: &Limits) -> Result<SearchReport, Error> {
        Engine::search(self, game, None, limits, |_| {})
    }
}
