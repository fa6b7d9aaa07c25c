//! The chess engine.

#[cfg(feature = "syzygy")]
mod endgame;
pub mod evaluation;
mod exchange;
mod history;
pub(crate) mod ideas;
pub mod inputs;
mod picker;
mod pruning;
mod quiescence;
mod root;
mod score;
mod search;
mod table;
mod worker;

use std::{fmt, sync::Arc, thread};

use rookroll_core::cpu::{Cpu, Task, dispatch};
use rookroll_core::{Chess, Game, Move, Position};

use crate::budget::Budget;
use crate::network::layers::Layers;
use crate::{Evaluation, Level, Limits, Line, Report, Strength, math};
use history::History;
use ideas::Idea;
use table::Table;
use worker::Worker;

#[cfg(feature = "syzygy")]
use crate::syzygy::Tablebase;

/// Without its feature there are no tables.
#[cfg(not(feature = "syzygy"))]
type Tablebase = std::convert::Infallible;

/// Plays chess and Chess960. It counts a draw that may be claimed as drawn.
///
/// ```
/// use rookroll_ai::{ChessEngine, Evaluation, Limits};
/// use rookroll_core::{Game, Position};
///
/// let game = Game::new("6k1/5ppp/8/8/8/8/8/R3K3 w - -".parse()?);
/// let report = ChessEngine::new().search(&game, &Limits::depth(6), |report| println!("depth {}", report.depth));
/// let best = report.best().unwrap();
/// assert_eq!((game.position().uci(best.mv).to_string().as_str(), best.evaluation), ("a1a8", Evaluation::Mate(1)));
/// # Ok::<(), rookroll_core::FenError>(())
/// ```
pub struct ChessEngine {
    table: Table,
    /// One for each thread.
    histories: Vec<History>,
    network: Arc<Layers>,
    without: Option<Idea>,
    strength: Strength,
    seed: u64,
    #[cfg(feature = "syzygy")]
    tablebase: Option<Arc<Tablebase>>,
}

/// What all threads of a search share.
struct Setting<'a> {
    position: &'a Chess,
    /// Of the game's positions before this one, as far back as they could repeat.
    earlier_keys: Vec<u64>,
    moves: &'a [Move],
    limits: &'a Limits,
    table: &'a Table,
    network: &'a Layers,
    #[cfg_attr(not(feature = "syzygy"), expect(dead_code))]
    tablebase: Option<&'a Tablebase>,
    without: Option<Idea>,
}

impl ChessEngine {
    /// An engine at full strength, on one thread, with a table of 16 MiB.
    #[must_use]
    pub fn new() -> Self {
        Self::with_hash_mib(16)
    }

    /// An engine with a table of another size, at least 1 MiB. If there is less memory, it takes what there is.
    #[must_use]
    pub fn with_hash_mib(mib: usize) -> Self {
        let (table, histories) = (Table::new(mib.max(1)), vec![History::new()]);
        Self {
            table,
            histories,
            network: evaluation::shipped(),
            without: None,
            strength: Strength::default(),
            seed: 0,
            #[cfg(feature = "syzygy")]
            tablebase: None,
        }
    }

    /// Sets how well it plays.
    pub fn set_level(&mut self, level: Level) {
        self.strength = level.into();
    }

    /// Sets how well it plays, by name or by rating.
    pub fn set_strength(&mut self, strength: Strength) {
        self.strength = strength;
    }

    /// Picks the mistakes of the weak levels: the same seed makes the same ones.
    pub fn set_seed(&mut self, seed: u64) {
        self.seed = seed;
    }

    /// Sets how many threads search, from 1 to 256. They share the table. With several, results do not repeat.
    pub fn set_threads(&mut self, threads: usize) {
        self.histories.resize_with(threads.clamp(1, 256), History::new);
    }

    /// Forgets earlier searches, so that the next one goes as it would on a new engine.
    pub fn clear(&mut self) {
        self.table.clear();
        self.histories.fill_with(History::new);
    }

    /// Plays with another network, or without one idea.
    #[cfg(feature = "training")]
    #[doc(hidden)]
    pub fn set_experiment(&mut self, network: Arc<Layers>, without: Option<Idea>) {
        (self.network, self.without) = (network, without);
    }

    /// Searches the game's last position, calling `progress` after each depth. There is no line if there is no move.
    pub fn search(&mut self, game: &Game<Chess>, limits: &Limits, mut progress: impl FnMut(&Report)) -> Report {
        #[cfg(feature = "syzygy")]
        if let Some(tablebase) = self.tablebase.clone().filter(|_| self.strength.rating().is_none()) {
            return self.search_with_tables(&tablebase, game, limits, &mut progress);
        }
        let (depth, nodes, error) = self.handicap();
        let mut capped = limits.clone();
        capped.depth = limits.depth.into_iter().chain(depth).min();
        capped.nodes = limits.nodes.into_iter().chain(nodes).min();
        if error == 0.0 {
            return self.search_position(game, &capped, None, &mut progress);
        }
        capped.lines = usize::MAX;
        let mut report = self.search_position(game, &capped, None, &mut |_| {});
        let salt = math::scramble(self.seed ^ (game.moves().len() as u64) << 40) ^ game.position().key();
        let judged = |line: &Line| match line.evaluation {
            Evaluation::Centipawns(lead) => lead as f32 + error * math::noise(salt ^ u64::from(line.mv.to_bits())),
            Evaluation::Mate(moves) => 1e7 / moves as f32,
        };
        report.lines.sort_by(|a, b| judged(b).total_cmp(&judged(a)));
        report.lines.truncate(limits.lines.max(1));
        progress(&report);
        report
    }

    /// The level's most depth and nodes, and the deviation of its errors in centipawns.
    fn handicap(&self) -> (Option<u32>, Option<u64>, f32) {
        match self.strength.rating().map(crate::Rating::get) {
            None => (None, None, 0.0),
            Some(points @ 2_200..) => (None, Some(100 * u64::from(points - 2_000)), 0.0),
            Some(points) => {
                let errors = [220.0, 90.0, 40.0, 15.0, 0.0];
                let step = usize::from(points.saturating_sub(600) / 400);
                let beyond = (f32::from(points) - 600.0) / 400.0 - step as f32;
                (Some([1, 2, 3, 5][step]), None, errors[step] + (errors[step + 1] - errors[step]) * beyond)
            }
        }
    }

    /// It probes `tablebase` below the root.
    fn search_position(
        &mut self,
        game: &Game<Chess>,
        limits: &Limits,
        tablebase: Option<&Tablebase>,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        let (position, budget) = (game.position(), Budget::new(limits));
        let mut moves = position.legal_moves();
        limits.restrict(&mut moves);
        let Some((history, helpers)) = self.histories.split_first_mut().filter(|_| !moves.is_empty()) else {
            return Report::default();
        };
        self.table.start_search();
        let played = game.moves().len();
        let earlier_keys = game.positions()[played.saturating_sub(100)..played].iter().map(Position::key).collect();
        let (table, network, without) = (&self.table, &*self.network, self.without);
        let setting = &Setting { position, earlier_keys, moves: &moves, limits, table, network, without, tablebase };
        // The helpers only fill the table, until the main thread is done.
        let open_ended = &Limits::default();
        thread::scope(|scope| {
            let spawn = |history| {
                let help = move || {
                    dispatch(Thread { setting, history, budget: Budget::new(open_ended), progress: &mut |_| {} })
                };
                thread::Builder::new().spawn_scoped(scope, help).ok()
            };
            let helpers: Vec<_> = helpers.iter_mut().filter_map(spawn).collect();
            let stop_helpers = StopOnDrop(open_ended);
            let mut report = dispatch(Thread { setting, history, budget, progress });
            drop(stop_helpers);
            report.nodes +=
                helpers.into_iter().filter_map(|helper| helper.join().ok()).map(|help| help.nodes).sum::<u64>();
            report
        })
    }
}

/// Ends the helpers even if the caller's callback panics.
struct StopOnDrop<'a>(&'a Limits);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.stop.stop();
    }
}

struct Thread<'a> {
    setting: &'a Setting<'a>,
    history: &'a mut History,
    budget: Budget,
    progress: &'a mut dyn FnMut(&Report),
}

impl Task for Thread<'_> {
    type Output = Report;

    fn run<C: Cpu>(self, cpu: C) -> Report {
        Worker::new(cpu, self.setting, self.history, self.budget).deepen(self.progress)
    }
}

impl Default for ChessEngine {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for ChessEngine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ChessEngine")
            .field("strength", &self.strength)
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}
