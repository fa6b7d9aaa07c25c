//! The Dice Chess player.

pub mod inputs;
mod network;
pub mod node;
mod rollout;
mod root;
mod search;
mod survey;
mod table;
mod tactics;
#[cfg(test)]
mod tests;

use std::fmt;

use rookroll_core::cpu::{Cpu, Task, dispatch};
use rookroll_core::{Move, Position, Role};
use rookroll_dice::{DiceChess, Face, Rule};

use crate::budget::Budget;
use crate::{Evaluation, Level, Limits, SearchReport, math};
pub use network::Network;
use node::Node;
pub use rollout::{Rollout, RolloutLine};
use root::Root;
use search::{Filter, MAX_DEPTH, Search};
pub use survey::{FaceReport, Survey};
use table::Table;

/// Plays Dice Chess under any of the three rules. It counts a draw that may be claimed as drawn.
///
/// ```
/// use rookroll_ai::{DiceEngine, Limits};
/// use rookroll_core::Position;
/// use rookroll_dice::{DiceChess, Face, Rule};
///
/// let position = DiceChess::from_fen("4k3/8/8/8/8/8/8/K3R3 w - -", Rule::Pass)?;
/// let mut engine = DiceEngine::new();
///
/// let report = engine.search(&position, Face::Rook, &Limits::depth(3), |_| {});
/// assert_eq!(report.best_move(), Some(position.parse_uci("e1e8")?));
///
/// // Before the roll: the best move for each face, and the average.
/// let survey = engine.survey(&position, &Limits::depth(3), |_| {});
/// assert!(survey.score > 0.6 && survey.faces.len() == 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct DiceEngine {
    table: Table,
    networks: [Option<Network>; 5],
    filter: Filter,
    level: Level,
    seed: u64,
}

impl DiceEngine {
    /// An engine at full strength, with a table of 16 MiB.
    #[must_use]
    pub fn new() -> Self {
        Self::with_hash_mib(16)
    }

    /// An engine with a table of another size, from 1 to 4096 MiB (512 on a 32-bit machine).
    #[must_use]
    pub fn with_hash_mib(mib: usize) -> Self {
        let mib = mib.clamp(1, if usize::BITS > 32 { 4096 } else { 512 });
        let (table, filter) = (Table::new(mib), Filter { margin: 0.02, most: 3 });
        Self { table, networks: [const { None }; 5], filter, level: Level::Full, seed: 0 }
    }

    /// Sets how well [`search`](Self::search) plays.
    pub fn set_level(&mut self, level: Level) {
        self.level = level;
    }

    /// Picks the mistakes of the weak levels: the same seed makes the same ones.
    pub fn set_seed(&mut self, seed: u64) {
        self.seed = seed;
    }

    /// Plays that rule with another network.
    pub fn set_network(&mut self, rule: Rule, network: Network) {
        self.networks[rule.index()] = Some(network);
        self.clear();
    }

    /// Forgets earlier searches, so that the next one goes as it would on a new engine.
    pub fn clear(&mut self) {
        self.table.clear();
    }

    /// Chooses the move for a roll, calling `progress` after each depth. There is no line if the face must be rolled
    /// again or a king has been captured.
    pub fn search(
        &mut self,
        position: &DiceChess,
        face: Face,
        limits: &Limits,
        mut progress: impl FnMut(&SearchReport),
    ) -> SearchReport {
        let mut moves = position.choices(face);
        limits.restrict(&mut moves);
        let mut report = SearchReport::default();
        if moves.is_empty() {
            return report;
        }
        let (depth, error) = self.handicap();
        let mut limits = limits.clone();
        limits.depth = limits.depth.into_iter().chain(depth).min();
        // Nobody overlooks the king.
        let takes_king = |mv: Move| position.captured(mv) == Some(Role::King);
        let salt = math::scramble(self.seed ^ u64::from(position.fullmove_number()) << 40) ^ position.key();
        let misjudge =
            |mv: Move| if takes_king(mv) { 9.0 } else { error * math::noise(salt ^ u64::from(mv.to_bits())) };
        self.deepen(position, vec![Root::new(&moves, limits.lines)], &limits, &mut |roots, depth, budget| {
            let mut root = roots[0].clone();
            root.misjudge(misjudge);
            let depth = depth - u32::from(budget.is_spent());
            report = SearchReport { lines: root.lines(), depth, nodes: budget.nodes, elapsed: budget.elapsed() };
            if report.best_move().is_some_and(takes_king) {
                report.lines[0].evaluation = Evaluation::Mate(1);
            }
            progress(&report);
        });
        report
    }

    /// Finds the best moves for each face, at full strength whatever the level, calling `progress` after each depth.
    pub fn survey(&mut self, position: &DiceChess, limits: &Limits, mut progress: impl FnMut(&Survey)) -> Survey {
        let mut survey = Survey::default();
        if position.is_king_captured() {
            return survey;
        }
        let faces = position.standing_faces();
        let roots = faces.iter().map(|face| Root::new(&position.choices(face), limits.lines)).collect();
        self.deepen(position, roots, limits, &mut |roots, depth, budget| {
            // An average over faces that were searched to different depths would be skewed.
            if !budget.is_spent() {
                let report = |(face, root): (Face, &Root)| {
                    let mut lines = root.lines().into_iter();
                    Some(FaceReport {
                        face,
                        chance: position.chance(face),
                        best: lines.next()?,
                        others: lines.collect(),
                    })
                };
                survey.faces = faces.iter().zip(roots).filter_map(report).collect();
                survey.score = survey.faces.iter().map(|face| face.best.score).sum::<f32>() / faces.len() as f32;
                survey.depth = depth;
            }
            (survey.nodes, survey.elapsed) = (budget.nodes, budget.elapsed());
            progress(&survey);
        });
        survey
    }

    /// The level's most depth, and the deviation of its errors in expected points.
    fn handicap(&self) -> (Option<u32>, f32) {
        match self.level {
            Level::Beginner => (Some(1), 0.16),
            Level::Casual => (Some(1), 0.07),
            Level::Club => (Some(1), 0.035),
            Level::Expert => (Some(1), 0.015),
            Level::Master => (Some(1), 0.0),
            Level::Full => (None, 0.0),
        }
    }

    fn deepen(&mut self, position: &DiceChess, roots: Vec<Root>, limits: &Limits, on_depth: OnDepth<'_>) {
        let network =
            self.networks[position.rule().index()].get_or_insert_with(|| Network::shipped(position.rule())).clone();
        dispatch(Deepening { engine: self, network: &network, position, roots, limits, on_depth });
    }
}

type OnDepth<'a> = &'a mut dyn FnMut(&[Root], u32, &Budget);

struct Deepening<'a, 'b> {
    engine: &'a mut DiceEngine,
    network: &'a Network,
    position: &'a DiceChess,
    roots: Vec<Root>,
    limits: &'a Limits,
    on_depth: OnDepth<'b>,
}

impl Task for Deepening<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<C: Cpu>(mut self, cpu: C) {
        let (layers, limits) = (&*self.network.0, self.limits);
        let node = Node::new(layers, *self.position);
        let mut search = Search::new(cpu, layers, &mut self.engine.table, self.engine.filter, Budget::new(limits));
        for depth in 1..=limits
            .depth
            .or(limits.mate.map(|moves| moves.saturating_mul(2)))
            .unwrap_or(MAX_DEPTH)
            .clamp(1, MAX_DEPTH)
        {
            for root in &mut self.roots {
                root.deepen(&mut search, &node, depth);
            }
            (self.on_depth)(&self.roots, depth, &search.budget);
            // When time counts, a choice that is made need not be valued more exactly.
            let is_timed = limits.time.is_some() || limits.clock.is_some();
            if is_timed && depth >= 3 && matches!(&self.roots[..], [root] if root.is_decided())
                || !search.budget.allows_deeper(0.5)
            {
                break;
            }
        }
    }
}

impl Default for DiceEngine {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for DiceEngine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DiceEngine").field("level", &self.level).field("seed", &self.seed).finish_non_exhaustive()
    }
}
