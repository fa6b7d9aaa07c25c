//! The chess engine.

mod correction;
mod drawn_endings;
mod draws;
#[cfg(feature = "syzygy")]
mod endgame;
pub mod evaluation;
mod exchange;
mod handicap;
mod history;
mod huge_pages;
mod king_and_pawn;
mod learning;
pub mod nnue;
pub(crate) mod params;
mod picker;
pub mod policy;
mod prefetch;
mod pruning;
mod quiescence;
mod reach;
mod reductions;
mod root;
mod runs;
mod score;
mod search;
mod table;
mod threads;
mod threats;
mod wdl;
mod worker;

use std::{fmt, num::NonZero, sync::Arc, thread};

use rookroll_core::{Chess, Game, Position};

use crate::{Limits, SearchReport, Strength};
use handicap::Handicap;
use nnue::Nnue;
use params::Params;
use policy::Policy;
use table::Table;
use threads::Shared;
use worker::Memory;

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
    memories: Vec<Memory>,
    network: Arc<Nnue>,
    policy: Arc<Policy>,
    params: Params,
    strength: Strength,
    seed: u64,
    #[cfg(feature = "syzygy")]
    tablebase: Option<Arc<Tablebase>>,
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
        Self {
            table: Table::new(mib.max(1)),
            memories: vec![Memory::new()],
            network: evaluation::shipped(),
            policy: Policy::shipped(),
            params: Params::default(),
            strength: Strength::default(),
            seed: 0,
            #[cfg(feature = "syzygy")]
            tablebase: None,
        }
    }

    /// Sets how well it plays: at a [`Level`](crate::Level), a [`Rating`](crate::Rating) or a [`Strength`].
    #[doc(alias("set_strength", "set_elo", "set_rating", "skill"))]
    pub fn set_level(&mut self, level: impl Into<Strength>) {
        self.strength = level.into();
    }

    /// Picks the mistakes below full strength: the same seed makes the same ones.
    pub fn set_seed(&mut self, seed: u64) {
        self.seed = seed;
    }

    /// Sets how many threads search at full strength, from 1 to 256. They share the table. With several, results do
    /// not repeat. It starts no more than there are cores, as they would only keep the search from ending on time.
    pub fn set_threads(&mut self, threads: usize) {
        let cores = if threads > 1 { thread::available_parallelism().map_or(1, NonZero::get) } else { 1 };
        self.memories.resize_with(threads.clamp(1, cores.min(256)), Memory::new);
    }

    /// Forgets earlier searches, so that the next one goes as it would on a new engine.
    pub fn clear(&mut self) {
        self.table.clear();
        self.memories.iter_mut().for_each(Memory::clear);
    }

    /// Plays with another network, another policy or other numbers.
    #[cfg(feature = "training")]
    #[doc(hidden)]
    pub fn set_experiment(&mut self, network: Arc<Nnue>, policy: Arc<Policy>, params: Params) {
        self.network = network;
        self.policy = policy;
        self.params = params;
        self.memories.fill_with(Memory::new);
    }

    /// Lets one node in so many leave samples for the policy, or none.
    #[cfg(feature = "training")]
    #[doc(hidden)]
    pub fn set_sampling(&mut self, one_in: Option<u64>) {
        self.memories.iter_mut().for_each(|memory| memory.sampling = one_in);
    }

    /// Takes the samples that searches have left.
    #[cfg(feature = "training")]
    #[doc(hidden)]
    pub fn take_samples(&mut self) -> Vec<policy::Sample> {
        self.memories.iter_mut().flat_map(|memory| memory.samples.drain(..)).collect()
    }

    /// Searches the game's last position, calling `progress` after each depth. There is no line if there is no move.
    pub fn search(
        &mut self,
        game: &Game<Chess>,
        limits: &Limits,
        mut progress: impl FnMut(&SearchReport),
    ) -> SearchReport {
        #[cfg(feature = "syzygy")]
        if let Some(tablebase) = self.tablebase.clone().filter(|_| self.strength.rating().is_none()) {
            return self.search_with_tables(&tablebase, game, limits, &mut progress);
        }
        self.search_position(game, limits, None, &mut progress)
    }

    /// It probes `tablebase` below the root. It is not generic, so that the search is compiled once, in this crate.
    fn search_position(
        &mut self,
        game: &Game<Chess>,
        limits: &Limits,
        tablebase: Option<&Tablebase>,
        progress: &mut dyn FnMut(&SearchReport),
    ) -> SearchReport {
        let position = game.position();
        let mut moves = position.legal_moves();
        limits.restrict(&mut moves);
        if moves.is_empty() {
            return SearchReport::default();
        }
        self.table.start_search();
        let played = game.moves().len();
        let reversible = played.min(position.halfmove_clock().min(100) as usize);
        let handicap = self.strength.rating().map(|rating| Handicap::new(rating, self.seed, game));
        let shared = Shared {
            position,
            earlier_keys: game.positions()[played - reversible..played].iter().map(Position::key).collect(),
            moves: &moves,
            limits,
            table: &self.table,
            table_salt: handicap.as_ref().map_or(0, |handicap| handicap.salt),
            network: &self.network,
            policy: &self.policy,
            tablebase,
            params: self.params,
            handicap: handicap.as_ref(),
        };
        shared.search(&mut self.memories, progress)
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
