//! The Dice Chess player.

pub mod inputs;
mod network;
pub mod node;
mod one_die;
mod outlook;
mod race;
mod rollout;
mod root;
mod search;
pub mod several;
mod survey;
mod table;
mod tactics;
#[cfg(test)]
mod tests;
mod trial;
mod whole_turns;

use std::fmt;

use rookroll_core::{Move, Position};
use rookroll_dice::{Dice, DiceChess, Face, Rule};

use crate::{Level, Limits, SearchReport, math};
pub use network::Network;
pub use rollout::{Rollout, RolloutLine};
use search::{Filter, MAX_DEPTH};
pub use survey::{FaceReport, Survey};
use table::Table;

/// Plays Dice Chess under any rule. It counts a draw that may be claimed as drawn.
///
/// A [`Line`](crate::Line) holds a whole turn: with three dice, its [`moves`](crate::Line::moves) are up to three.
///
/// ```
/// use rookroll_ai::{DiceEngine, Limits};
/// use rookroll_core::Position;
/// use rookroll_dice::{Dice, DiceChess, Face, Rule};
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
///
/// let start = DiceChess::new(Rule::Three);
/// let report = engine.search(&start, "1,2,3".parse::<Dice>()?, &Limits::depth(1), |_| {});
/// assert_eq!(report.lines[0].moves().count(), 3);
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
        let table = Table::new(mib);
        let filter = Filter { margin: 0.02, most: 3 };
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

    /// Chooses the turn for a face or a roll, calling `progress` after each depth. If the position has unspent dice, it
    /// finishes their turn instead. There is no line if the roll does not stand under the rule, or no move is left.
    ///
    /// With one die and no limit of depth, it also plays short rollouts of the moves that are close, except in small
    /// endings.
    pub fn search(
        &mut self,
        position: &DiceChess,
        roll: impl Into<Dice>,
        limits: &Limits,
        mut progress: impl FnMut(&SearchReport),
    ) -> SearchReport {
        let Some(rolled) = rolled(position, roll.into()) else { return SearchReport::default() };
        match one_face(&rolled) {
            Some(face) => self.search_face(&rolled.without_dice(), face, limits, &mut progress),
            None => self.search_rolled(&rolled, limits, &mut progress),
        }
    }

    /// Values those of the turns that the roll allows, at full strength whatever the level, and gives them best first.
    /// Each is the list of its moves.
    pub fn compare(
        &mut self,
        position: &DiceChess,
        roll: impl Into<Dice>,
        turns: &[Vec<Move>],
        limits: &Limits,
    ) -> SearchReport {
        let Some(rolled) = rolled(position, roll.into()) else { return SearchReport::default() };
        self.compare_rolled(&rolled, turns, limits)
    }

    /// Finds the best turns for each roll, at full strength whatever the level, calling `progress` after each depth.
    /// Within a turn of several dice, the unspent ones are the only roll.
    pub fn survey(&mut self, position: &DiceChess, limits: &Limits, mut progress: impl FnMut(&Survey)) -> Survey {
        match position.rule().dice() {
            1 => self.survey_faces(&position.without_dice(), limits, &mut progress),
            _ => self.survey_rolls(position, limits, &mut progress),
        }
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

    fn network(&mut self, rule: Rule) -> Network {
        self.networks[rule.index()].get_or_insert_with(|| Network::shipped(rule)).clone()
    }

    /// What fixes the mistakes in this position.
    fn salt(&self, position: &DiceChess) -> u64 {
        math::scramble(self.seed ^ u64::from(position.fullmove_number()) << 40) ^ position.key()
    }
}

/// The position with its dice: those that it has, or else this roll if it stands.
pub(crate) fn rolled(position: &DiceChess, roll: Dice) -> Option<DiceChess> {
    if position.is_within_turn() { Some(*position) } else { position.with_dice(roll).ok() }
}

/// The face of a rolled position, if the rule has one die.
pub(crate) fn one_face(rolled: &DiceChess) -> Option<Face> {
    rolled.unspent().iter().next().filter(|_| rolled.rule().dice() == 1)
}

fn most_depth(limits: &Limits) -> u32 {
    limits.depth.or(limits.mate.map(|moves| moves.saturating_mul(2))).unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH)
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
